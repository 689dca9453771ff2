"""A crossword as editors ask for it: the filled grid, and then each clue beside its answer."""

from collections.abc import Iterable, Iterator
from functools import partial

from clew import crossword
from clew.book.layout.pages import LEADING, Box, Pages
from clew.book.plan import MAX_HEADING
from clew.crossword import Crossword, Slot
from clew.crossword.banks import theme_of
from clew.crossword.formats.listing import notes_with_other_clues
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.draw import Label, Shape, palette, pdf
from clew.draw.shapes import placed
from clew.errors import InputError
from clew.files import FilePath
from clew.publishing.items import dotted
from clew.publishing.languages import code_of
from clew.publishing.style import Style, size_of_paper
from clew.text import rich

SIZE = 11
SPACING = 2.0  # in font sizes, from one clue to the next: room for an editor's pencil
NUMBER_WIDTH = 28
ANSWER_SHARE = 0.36  # of the width
GAP = 14
MAX_CONTACT = 1000


def _theme(puzzle: Crossword, style: Style) -> str:
    """The theme's entries in order, each with its slot and its length; or nothing."""
    slots = [
        slot for answer in puzzle.theme for slot in puzzle.slots if puzzle.answer(slot) == answer
    ]
    entries = [f"{slot.name}\xa0{puzzle.answer(slot)}\xa0({slot.length})" for slot in slots]
    return style.say("theme", ", ".join(entries)) if entries else ""


def _grid_page(pages: Pages, puzzle: Crossword, contact: list[str]) -> None:
    """The credits, the counts, the theme, and the numbered grid with its letters."""
    grid = puzzle.grid
    say = pages.style.say
    pages.running_title = dotted(puzzle.title, puzzle.author)
    box = pages.new_page(puzzle.title or say("a_crossword"))
    blocks = "" if grid.bars else say("blocks", grid.blocks)
    counts = dotted(f"{grid.height} × {grid.width}", say("entries", len(grid.slots)), blocks)
    shapes: list[Shape] = []
    y = box.y
    for paragraph in (
        say("by", puzzle.author) if puzzle.author else "",
        *contact,
        puzzle.copyright,
        counts,
        _theme(puzzle, pages.style),
        theme.idea if (theme := theme_of(puzzle)) else "",
        *rich.lines(notes_with_other_clues(puzzle)),
    ):
        for line in pages.style.wrap(paragraph, SIZE, box.width):
            if y > box.y + box.height / 3:  # long notes: the grid gets the next page
                pages.draw(partial(list, shapes))
                box = pages.new_page()
                shapes = []
                y = box.y
            shapes.append(Label(box.x, y + SIZE, line, SIZE))
            y += LEADING * SIZE + 2
    picture = crossword.picture(puzzle)
    y += GAP
    scale = min(box.width / picture.width, (box.y + box.height - y) / picture.height, 1.5)
    shapes += placed(picture.shapes, box.x + (box.width - scale * picture.width) / 2, y, scale)
    pages.draw(partial(list, shapes))


def _entry(puzzle: Crossword, slot: Slot, style: Style, box: Box) -> Iterator[list[Shape]]:
    """The lines of one clue and its answer, each with its baseline at 0."""
    answer_width = ANSWER_SHARE * box.width
    clue_x = box.x + NUMBER_WIDTH
    answer_x = box.x + box.width - answer_width
    words = puzzle.clue(slot)
    if further := [puzzle.reference(other) for other in puzzle.further_slots(slot)]:
        words = rich.joined(" ", [style.say("with", ", ".join(further)), words])
    clue = style.wrap(words or style.say("no_clue"), SIZE, answer_x - clue_x - GAP)
    answer = style.wrap(puzzle.answer(slot), SIZE, answer_width)
    colour = palette.INK if words else palette.ALERT
    for at in range(max(len(clue), len(answer))):
        line: list[Shape] = []
        if at == 0:
            line.append(Label(clue_x - 8, 0, puzzle.label(slot), SIZE, anchor="end", bold=True))
        if at < len(clue):
            line.append(Label(clue_x, 0, clue[at], SIZE, colour))
        if at < len(answer):
            line.append(Label(answer_x, 0, answer[at], SIZE))
        yield line


def _clue_pages(pages: Pages, puzzle: Crossword, direction: str) -> None:
    """One direction's clues, starting on a new page."""
    box = pages.new_page(pages.style.say(direction))
    y = box.y
    for slot in puzzle.slots:
        if slot.direction != direction:
            continue
        lines = list(_entry(puzzle, slot, pages.style, box))
        for at, line in enumerate(lines):
            needed = LEADING * SIZE * (len(lines) if at == 0 else 1)
            if y + needed > box.y + box.height and y > box.y:
                box = pages.new_page()
                y = box.y
            pages.draw(partial(placed, line, 0, y + SIZE, 1))
            y += LEADING * SIZE
        y += (SPACING - LEADING) * SIZE


def submission(
    puzzles: Iterable[Puzzle],
    *,
    address: str = "",
    email: str = "",
    paper: str = "a4",
    font: FilePath | None = None,
    language: str = "en",
) -> bytes:
    """Filled `puzzles` as a PDF for an editor: each grid, then its clues beside their answers.

    The setter's `address`, which may have several lines, and `email` go under the name.
    `paper`, `font` and `language` are as for `sheet`.
    """
    size_of_paper(paper)
    crosswords = list(map(as_crossword, puzzles))
    if not crosswords:
        raise InputError("expected one or more crosswords")
    if len(address) + len(email) > MAX_CONTACT:
        raise InputError(f"an address and an email may have {MAX_CONTACT} characters in all")
    contact = [line.strip() for line in [*address.splitlines(), email] if line.strip()]
    pages = Pages(Style(paper, font=font, language=code_of(language)), numbered=True)
    for puzzle in crosswords:
        if len(puzzle.title) > MAX_HEADING:
            raise InputError(f"a title may have at most {MAX_HEADING} characters")
        for slot in puzzle.slots:
            if not puzzle.grid.is_full(slot):
                raise InputError(
                    f"a submission needs a full grid, and {slot.name} has empty squares"
                )
        _grid_page(pages, puzzle, contact)
        _clue_pages(pages, puzzle, "across")
        _clue_pages(pages, puzzle, "down")
    return pdf.render(pages.pictures(), pages.style.face, crosswords[0].title, crosswords[0].author)
