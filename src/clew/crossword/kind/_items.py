"""A crossword as what the pages need of it."""

import math
import re
from dataclasses import replace
from functools import partial
from itertools import groupby

from clew.crossword import Crossword, Fill, Slot
from clew.crossword.banks import idea_of
from clew.crossword.grid import EMPTY
from clew.crossword.kind import _page
from clew.crossword.picture import (
    CELL,
    KEY_LETTER_SIZE,
    abbreviations,
    blank_for_print,
    is_long_rebus,
    key_for_print,
)
from clew.crossword.puzzle import Puzzle, as_crossword, with_enumeration
from clew.errors import InputError, warn
from clew.messages import Index, Message
from clew.publishing.items import Figure, Item, Paragraph
from clew.publishing.prose import curled
from clew.publishing.style import Style
from clew.text import counted, listed, rich
from clew.words.spelling import Spelling, alphabetical, spaced

Lists = list[tuple[str, list[Paragraph]]]
# The most of a square's side that a number may take, and still leave room to write.
NUMBER_SHARE = 0.42
LARGE_NUMBER_SHARE = 0.52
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


def _as_spelt(puzzle: Crossword, slots: list[Slot]) -> list[str]:
    """Answers as their words are spelt. If that is not known of them all, they are in capitals."""
    words = [puzzle.spellings.get(slot.name) or _written(puzzle, slot) for slot in slots]
    if not all(slot.name in puzzle.spellings for slot in slots):
        words = list(map(Spelling().suited_to(words).capitals, words))
    return [word.replace(" ", "\xa0") for word in words]


def _words_to_fit_in(puzzle: Crossword, style: Style) -> list[Paragraph]:
    """The words that have no clue, with a paragraph for each length."""
    slots = puzzle.unclued()
    if slots and puzzle.clues:
        names = listed([slot.name for slot in slots])
        words = counted(len(slots), "word")
        warn(f"{words} with no clue ({names}) will be listed as words to fit in")
    paragraphs = []
    by_length = [(slot.length, _written(puzzle, slot)) for slot in slots]
    by_length.sort(key=lambda pair: (pair[0], alphabetical(pair[1])))
    for length, group in groupby(by_length, lambda pair: pair[0]):
        size = rich.styled(style.say("letters", length), rich.ITALIC)
        paragraphs.append(("", rich.joined(" ", [size, ", ".join(word for _, word in group)])))
    return paragraphs


def _word_lists(puzzle: Crossword, style: Style) -> Lists:
    """The words to fit in, and if it is asked for, a bank of the other answers."""
    bare = set(puzzle.unclued())
    slots = [slot for slot in puzzle.slots if puzzle.grid.is_full(slot) and slot not in bare]
    bank = ", ".join(sorted(_as_spelt(puzzle, slots), key=alphabetical))
    return [
        (style.say("words"), _words_to_fit_in(puzzle, style)),
        (style.say("word_bank"), [("", bank)] if style.word_bank and bank else []),
    ]


def number_share(style: Style) -> float:
    return LARGE_NUMBER_SHARE if style.large_print else NUMBER_SHARE


def _key_note(puzzle: Crossword, style: Style, least: float) -> str:
    """The idea of a theme of Clew's; and what each rebus is, that an answer key with text of this
    size has no room for."""
    pairs = [f"{short} = {content}" for content, short in abbreviations(puzzle, least).items()]
    legend = style.say("ringed", ", ".join(pairs)) if pairs else ""
    return " · ".join(filter(None, [curled(idea_of(puzzle) or ""), legend]))


def item_of(subject: Puzzle, style: Style) -> Item:
    if isinstance(subject, Fill) and not subject:
        raise InputError(Message("this grid was not filled: ", subject.reason or subject.status))
    puzzle = _in_language(as_crossword(subject), style)
    notes = ("", [("", line) for line in rich.lines(puzzle.notes) if line])
    words = _word_lists(puzzle, style)
    lists = [notes, *_clue_lists(puzzle, puzzle.slots), *words]
    beside_clues = [section for section in (notes, *_clue_lists(puzzle, []), *words) if section[1]]
    figure = Figure.of(partial(blank_for_print, puzzle), number_share(style) * CELL)
    # A key is not made so small that two letters cannot be read in a square.
    detail = PAIR_SIZE if any(map(is_long_rebus, puzzle.rebus.values())) else KEY_LETTER_SIZE
    answer = figure._replace(draw=partial(key_for_print, puzzle), detail=detail)
    return Item(
        figure=figure,
        answer=None if why_no_answer(puzzle) else answer,
        play=partial(_page.data_of, puzzle, beside_clues, style),
        label=puzzle.title,
        lists=tuple((heading, paragraphs) for heading, paragraphs in lists if paragraphs),
        credit=_credit(puzzle, style),
        letters="".join(map(puzzle.answer, puzzle.slots)),
        answer_note=partial(_key_note, puzzle, style),
        difficulty=(len(puzzle.slots),),
    )
