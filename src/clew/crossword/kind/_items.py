"""A crossword as what the pages need of it."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from clew.crossword import Crossword, Fill, Slot
from clew.crossword.arrowword.setting import Page, page_on_paper, remark_on
from clew.crossword.banks import alphabet_of, theme_of
from clew.crossword.grid import EMPTY
from clew.crossword.kind import _page
from clew.crossword.kind._varieties import (
    arrowword_figure,
    by_length,
    fill_in_lists,
    in_list_order,
    variety_of,
)
from clew.crossword.picture import blank_for_print, key_for_print
from clew.crossword.picture.grid import (
    CELL,
    KEY_LETTER_SIZE,
    PRINT_MARGIN,
    abbreviations,
    is_long_rebus,
)
from clew.crossword.puzzle import Puzzle, as_crossword, with_enumeration
from clew.crossword.recast.fill_in import with_one_solution
from clew.crossword.recast.head_start import with_starters
from clew.draw import Label, Picture, Shape
from clew.errors import InputError, warn
from clew.messages import Index, Message
from clew.publishing.items import Figure, Item, Paragraph, dotted
from clew.publishing.prose import curled
from clew.publishing.style import Style
from clew.text import counted, listed, rich
from clew.words.spelling import Spelling, alphabetical, spaced

Lists = list[tuple[str, list[Paragraph]]]
# The most of a square's side that a number may take, and still leave room to write.
NUMBER_SHARE = 0.42
LARGE_NUMBER_SHARE = 0.52
CODE_DETAIL = 8.5
FEW_LINES = 250  # characters
SHORT_NOTE = 60  # characters
RISE = 0.07  # of its size: a small letter is set higher, to leave room for its tail
PAIR_SIZE = 14.0  # of two letters in a square of an answer key


def why_no_answer(subject: Puzzle) -> str | None:
    grid = as_crossword(subject).grid
    empty = {(r, c) for slot in grid.slots for r, c in slot.cells if grid.rows[r][c] == EMPTY}
    if not empty:
        return None
    row, col = min(empty)
    first = "" if len(empty) == 1 else "the first "
    squares = f"the grid has {counted(len(empty), 'empty square')}"
    return Message(f"{squares}, {first}at row ", Index(row), ", column ", Index(col))


def _in_language(puzzle: Crossword, style: Style) -> Crossword:
    """The puzzle with its headings, and each "See 2", in the book's words."""
    headings = {way: puzzle.headings.get(way, style.say(way)) for way in ("across", "down")}
    puzzle = replace(puzzle, headings=headings)
    pointers = {
        name: style.say("see", puzzle.reference(puzzle.grid.slot(head)))
        for head, further in puzzle.links.items()
        for name in further
    }
    return replace(puzzle, clues={**pointers, **puzzle.clues})


def _clue(puzzle: Crossword, slot: Slot) -> Paragraph:
    """A clue and its number. The further slots of a linked one start its text, in bold."""
    label = puzzle.label(slot)
    further = [puzzle.reference(part) for part in puzzle.further_slots(slot)]
    if not further:
        return label or "•", puzzle.clue(slot)
    numbers = rich.styled(", ".join(further), rich.BOLD)
    return f"{label},", rich.joined(" ", [numbers, puzzle.clue(slot)])


def _order(paragraph: Paragraph) -> float:
    """Clues go by their numbers, and those with none come last."""
    number = re.match(r"[0-9]+", paragraph[0])
    return int(number[0]) if number else math.inf


def _clue_lists(puzzle: Crossword, slots: list[Slot]) -> Lists:
    """The clues of these slots, and those that have no slot, under their headings."""
    lists: dict[str, list[Paragraph]] = {"across": [], "down": []}
    for slot in slots:
        if puzzle.clue(slot):
            lists[slot.direction].append(_clue(puzzle, slot))
    for other in puzzle.other_clues:
        text = with_enumeration(other.text, other.enumeration)
        lists.setdefault(other.heading, []).append((other.label, text))
    return [
        (puzzle.headings.get(heading, heading), sorted(paragraphs, key=_order))
        for heading, paragraphs in lists.items()
    ]


def _credit(puzzle: Crossword, style: Style) -> str:
    author = puzzle.author
    if author and not re.match(r"(?i)by\b|.*:", author):
        author = style.say("by", author)
    editor = style.say("edited_by", puzzle.editor) if puzzle.editor else ""
    return rich.joined(" · ", filter(None, [author, editor, puzzle.date, puzzle.copyright]))


def _written(puzzle: Crossword, slot: Slot) -> str:
    """An answer with its spaces, which no line breaks at, and any apostrophe."""
    if re.search("['’]", spelling := puzzle.spellings.get(slot.name, "")):
        return Spelling().capitals(spelling).replace(" ", "\xa0")
    return spaced(puzzle.answer(slot), puzzle.enumerations.get(slot.name, "")).replace(" ", "\xa0")


def _lowered(word: str, style: Style) -> str:
    return Spelling(style.language).suited_to([word]).lower_case(word)


def _as_listed(puzzle: Crossword, slot: Slot, style: Style) -> str:
    """A word to fit in. Among lower case, a name keeps its capital."""
    if not style.lower_case:
        return _written(puzzle, slot)
    (word,) = _as_spelt(puzzle, [slot], style)
    return word


def _in_its_case(figure: Figure, puzzle: Crossword, style: Style) -> Figure:
    """A grid, with its letters in lower case if the style has them so."""
    if not style.lower_case:
        return figure
    letters = {*chain(*puzzle.cells), *(alphabet_of(puzzle) if puzzle.code else "")}

    def lowered(shape: Shape) -> Shape:
        if not (isinstance(shape, Label) and shape.text in letters):
            return shape
        return shape._replace(text=_lowered(shape.text, style), y=shape.y - RISE * shape.size)

    def draw(least: float) -> Picture:
        picture = figure.draw(least)
        return replace(picture, shapes=tuple(map(lowered, picture.shapes)))

    return figure._replace(draw=draw)


def _as_spelt(puzzle: Crossword, slots: list[Slot], style: Style) -> list[str]:
    """Answers as their words are spelt. If that is not known of them all, they are in capitals."""
    words = [puzzle.spellings.get(slot.name) or _written(puzzle, slot) for slot in slots]
    if not all(slot.name in puzzle.spellings for slot in slots):
        words = list(map(Spelling().suited_to(words).capitals, words))
    if style.lower_case:
        words = [_lowered(word, style) if word.isupper() else word for word in words]
    return [word.replace(" ", "\xa0") for word in words]


def _words_to_fit_in(puzzle: Crossword, style: Style) -> list[Paragraph]:
    """The words that have no clue, with a paragraph for each length."""
    slots = puzzle.unclued()
    if slots and puzzle.clues:
        names = listed(sorted(map(puzzle.answer, slots)))
        words = counted(len(slots), "word")
        warn(f"{words} with no clue ({names}) will be listed as words to fit in, until given one")
    paragraphs = []
    for length, alike in by_length({slot: _as_listed(puzzle, slot, style) for slot in slots}):
        size = rich.styled(style.say("letters", length), rich.ITALIC)
        paragraphs.append(("", rich.joined(" ", [size, ", ".join(alike)])))
    return paragraphs


def _word_lists(puzzle: Crossword, style: Style) -> Lists:
    """The words to fit in, and if it is asked for, a bank of the other answers."""
    if puzzle.is_fill_in:
        return fill_in_lists(
            {slot: _as_listed(puzzle, slot, style) for slot in puzzle.slots}, style
        )
    bare = set(puzzle.unclued())
    slots = [slot for slot in puzzle.slots if puzzle.grid.is_full(slot) and slot not in bare]
    bank = ", ".join(sorted(_as_spelt(puzzle, slots, style), key=alphabetical))
    return [
        (style.say("words"), _words_to_fit_in(puzzle, style)),
        (style.say("word_bank"), [("", bank)] if style.word_bank and bank else []),
    ]


def number_share(style: Style) -> float:
    return LARGE_NUMBER_SHARE if style.large_print else NUMBER_SHARE


def _key_legend(puzzle: Crossword, style: Style, least: float) -> str:
    """Any solution word; and what each rebus is, that a key with text of this size has no room
    for."""
    pairs = [f"{short} = {content}" for content, short in abbreviations(puzzle, least).items()]
    legend = style.say("ringed", ", ".join(pairs)) if pairs else ""
    solution = puzzle.solution_word and f"{style.say('solution_word')}: {puzzle.solution_word}"
    return dotted(solution, legend)


def _rules(puzzle: Crossword, style: Style) -> list[str]:
    """What a sheet must tell its solver, beyond how to do a crossword."""
    rules = [style.say("rule_solution_word")] if puzzle.solution_cells else []
    if puzzle.code:
        rules.append(style.say("rule_codeword"))
    if puzzle.is_fill_in:
        rules.append(style.say("rule_fill-in"))
    return rules


def _grid_figure(puzzle: Crossword, style: Style) -> Figure:
    """A codeword is read by its numbers, so it is not made as small as they would allow."""
    detail = CODE_DETAIL if puzzle.code and not style.large_print else number_share(style) * CELL
    return Figure.of(partial(blank_for_print, puzzle), detail)


class Printed(NamedTuple):
    """A puzzle as it is printed: its figure, the lists of its clues, and any clues above it."""

    puzzle: Crossword
    figure: Figure
    lists: Lists
    above: Sequence[str] = ()


def _as_arrowword(puzzle: Crossword, page: Page, style: Style) -> Printed:
    """A few long clues go above the grid, so that it keeps its size."""
    figure = arrowword_figure(puzzle, page, style)
    housed = page.housed
    lists = _clue_lists(puzzle, [slot for slot in page.listed if slot not in housed])
    long = [(puzzle.label(slot), puzzle.clue(slot)) for slot in page.listed if slot in housed]
    long.sort(key=_order)
    if style.is_on_paper and sum(len(clue) for _, clue in long) <= FEW_LINES:
        return Printed(puzzle, figure, lists, [f"[{number}]\xa0{clue}" for number, clue in long])
    return Printed(puzzle, figure, [(style.say("long_clues"), long), *lists])


def _on_paper(puzzle: Crossword, style: Style) -> Printed:
    """An arrowword whose squares are too small for its clues becomes an ordinary crossword."""
    if puzzle.clue_squares:
        page = page_on_paper(puzzle, style)
        if (remark := remark_on(puzzle, page, style)) and style.is_on_paper:
            warn(remark)
        if page:
            return _as_arrowword(puzzle, page, style)
        puzzle = replace(puzzle, clue_squares={})
    return Printed(puzzle, _grid_figure(puzzle, style), _clue_lists(puzzle, puzzle.slots))


def _key_figure(puzzle: Crossword) -> Figure:
    """A key is not made so small that two letters cannot be read in a square."""
    detail = PAIR_SIZE if any(map(is_long_rebus, puzzle.rebus.values())) else KEY_LETTER_SIZE
    width, height = (
        side * CELL + 2 * PRINT_MARGIN for side in (puzzle.grid.width, puzzle.grid.height)
    )
    return Figure(partial(key_for_print, puzzle), width, height, detail)


def _play(puzzle: Crossword, lists: Lists, style: Style, has_answers: bool) -> dict[str, Any]:
    data = _page.data_of(puzzle, lists, style, has_answers)
    if style.lower_case:
        data["isLowerCase"] = True
    if puzzle.is_fill_in:
        cells = puzzle.cells
        written = {slot: _as_listed(puzzle, slot, style) for slot in puzzle.slots}
        slots = in_list_order(written)
        data["toFit"] = [[written[slot], [cells[r][c] for r, c in slot.cells]] for slot in slots]
    return data


def with_idea(puzzle: Crossword) -> Crossword:
    """One with a theme of Clew's gets that theme's idea, unless it has its own."""
    theme = None if puzzle.idea else theme_of(puzzle)
    return replace(puzzle, idea=curled(theme.idea)) if theme else puzzle


def item_of(subject: Puzzle, style: Style) -> Item:
    if isinstance(subject, Fill) and not subject:
        raise InputError(Message("this grid was not filled: ", subject.reason or subject.status))
    puzzle = with_starters(_in_language(as_crossword(subject), style), style.starters)
    puzzle = with_one_solution(puzzle)
    printed, figure, clues, clues_above = _on_paper(puzzle, style)
    notes = ("", [("", line) for line in rich.lines(puzzle.notes) if line])
    words = _word_lists(puzzle, style)
    asides = [notes, *_clue_lists(puzzle, []), *([] if puzzle.is_fill_in else words)]
    beside_clues = [section for section in asides if section[1]]
    rules = _rules(puzzle, style)
    # A short note goes above a grid that has no list of clues, so that the grid keeps its size.
    has_note_above = bool(variety_of(printed)) and 0 < len(puzzle.notes) <= SHORT_NOTE
    if has_note_above:
        rules.insert(0, puzzle.notes + ("." if rules and puzzle.notes[-1].isalnum() else ""))
    rules += clues_above
    lists = [*([] if has_note_above else [notes]), *clues, *words]
    return Item(
        figure=_in_its_case(figure, puzzle, style),
        answer=None if why_no_answer(puzzle) else _in_its_case(_key_figure(printed), puzzle, style),
        play=partial(_play, puzzle, beside_clues, style),
        label=puzzle.title,
        lists=tuple((heading, paragraphs) for heading, paragraphs in lists if paragraphs),
        credit=_credit(puzzle, style),
        letters="".join(map(puzzle.answer, puzzle.slots)),
        text_inside="".join(
            [*rules, *(puzzle.clues.get(name, "") for name in printed.clue_squares)]
        ),
        note=with_idea(puzzle).idea,
        answer_legend=partial(_key_legend, puzzle, style),
        difficulty=(len(puzzle.slots),),
        rules=tuple(rules),
        has_unseen_rules=has_note_above or bool(clues_above or puzzle.solution_cells),
        variety=variety_of(printed if style.is_on_paper else puzzle),
    )
