"""Crosswords in a book."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from clew import crossword
from clew.book.items import (
    COUNT,
    MAX_PUZZLES,
    Figure,
    Item,
    Kind,
    Order,
    Paragraph,
    Supply,
    blaming,
)
from clew.book.kinds import _crossword_page
from clew.book.prose import curled
from clew.book.style import Style
from clew.crossword import Crossword, Grid, Layout, Made, Slot
from clew.crossword.formats import from_bytes
from clew.crossword.grid import MAX_SIDE
from clew.crossword.layout import MAX_WORDS
from clew.crossword.make import SIDES
from clew.crossword.picture import (
    CELL,
    KEY_LETTER_SIZE,
    abbreviations,
    blank_for_print,
    is_long_rebus,
    key_for_print,
)
from clew.crossword.puzzle import with_enumeration
from clew.crossword.rules import STYLES
from clew.errors import InputError, warn
from clew.text import counted, listed, rich
from clew.words.clue_lists import ClueList, Reading, read_answers
from clew.words.spelling import Spelling, spaced

Subject = Crossword | Layout | Grid
Lists = list[tuple[str, list[Paragraph]]]
# The most of a square's side that a number may take, and still leave room to write.
NUMBER_SHARE = 0.42
LARGE_NUMBER_SHARE = 0.52
PAIR_SIZE = 14.0  # of two letters in a square of an answer key
LARGE_PRINT_SIZE = 13  # of a made puzzle: a larger one's clues overrun two small pages


def _as_crossword(subject: Subject) -> Crossword:
    if isinstance(subject, Layout):
        return subject.crossword
    if isinstance(subject, Grid):
        return Crossword(subject)
    return subject


def _has_answer(subject: Subject) -> bool:
    grid = _as_crossword(subject).grid
    return all(grid.is_full(slot) for slot in grid.slots)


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
    further = [puzzle.reference(each) for each in puzzle.further_slots(slot)]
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
    """An answer with its spaces, which no line breaks at."""
    return spaced(puzzle.answer(slot), puzzle.enumerations.get(slot.name, "")).replace(" ", "\xa0")


def _as_spelt(puzzle: Crossword, slots: list[Slot]) -> list[str]:
    """Answers as their words are spelt. If that is not known of them all, they are in capitals."""
    words = [puzzle.spellings.get(slot.name) or _written(puzzle, slot) for slot in slots]
    if not all(slot.name in puzzle.spellings for slot in slots):
        words = list(map(Spelling().suited_to(words).capitals, words))
    return [word.replace(" ", "\xa0") for word in words]


def _alphabetical(word: str) -> str:
    """A key that sorts Á with A and Ё with Е; but Ñ and Й are letters of their own."""
    own_letters = {"Ñ": "N\uffff", "Й": "И\uffff"}
    letters = [
        own_letters.get(letter) or unicodedata.normalize("NFD", letter)[0]
        for letter in word.upper()
    ]
    return "".join(letters).replace("\xa0", "")


def _words_to_fit_in(puzzle: Crossword, style: Style) -> list[Paragraph]:
    """The words that have no clue, with a paragraph for each length."""
    slots = puzzle.unclued()
    if slots and puzzle.clues:
        names = listed([slot.name for slot in slots])
        words = counted(len(slots), "word")
        warn(f"{words} with no clue ({names}) will be listed as words to fit in")
    paragraphs = []
    by_length = [(slot.length, _written(puzzle, slot)) for slot in slots]
    by_length.sort(key=lambda pair: (pair[0], _alphabetical(pair[1])))
    for length, group in groupby(by_length, lambda pair: pair[0]):
        size = rich.styled(style.say("letters", length), rich.ITALIC)
        paragraphs.append(("", rich.joined(" ", [size, ", ".join(word for _, word in group)])))
    return paragraphs


def _word_lists(puzzle: Crossword, style: Style) -> Lists:
    """The words to fit in, and if it is asked for, a bank of the other answers."""
    bare = set(puzzle.unclued())
    slots = [slot for slot in puzzle.slots if puzzle.grid.is_full(slot) and slot not in bare]
    bank = ", ".join(sorted(_as_spelt(puzzle, slots), key=_alphabetical))
    return [
        (style.say("words"), _words_to_fit_in(puzzle, style)),
        (style.say("word_bank"), [("", bank)] if style.word_bank and bank else []),
    ]


def _number_share(style: Style) -> float:
    return LARGE_NUMBER_SHARE if style.large_print else NUMBER_SHARE


def _legend(puzzle: Crossword, style: Style, least: float) -> str:
    """What each rebus is, that an answer key with text of this size has no room for."""
    pairs = [f"{short} = {content}" for content, short in abbreviations(puzzle, least).items()]
    return style.say("ringed", ", ".join(pairs)) if pairs else ""


def _item_of(subject: Subject, style: Style) -> Item:
    puzzle = _in_language(_as_crossword(subject), style)
    notes = ("", [("", line) for line in rich.lines(puzzle.notes) if line])
    words = _word_lists(puzzle, style)
    lists = [notes, *_clue_lists(puzzle, puzzle.slots), *words]
    beside_clues = [own for own in (notes, *_clue_lists(puzzle, []), *words) if own[1]]
    figure = Figure.of(partial(blank_for_print, puzzle), _number_share(style) * CELL)
    # A key is not made so small that two letters cannot be read in a square.
    detail = PAIR_SIZE if any(map(is_long_rebus, puzzle.rebus.values())) else KEY_LETTER_SIZE
    answer = figure._replace(draw=partial(key_for_print, puzzle), detail=detail)
    return Item(
        figure=figure,
        answer=answer if _has_answer(puzzle) else None,
        play=partial(_crossword_page.data_of, puzzle, beside_clues, style),
        label=puzzle.title,
        lists=tuple((heading, paragraphs) for heading, paragraphs in lists if paragraphs),
        credit=_credit(puzzle, style),
        letters="".join(map(puzzle.answer, puzzle.slots)),
        answer_note=partial(_legend, puzzle, style),
        difficulty=(len(puzzle.slots),),
    )


def _read(data: bytes, name: str, encoding: str | None, style: Style) -> Iterator[Item]:
    with blaming(name):
        yield _item_of(from_bytes(data, name, encoding), style)


def layout_for_print(clues: dict[str, str], style: Style, **options: Any) -> Layout:
    """A layout that is no wider than readable numbers allow, or as near that as keeps its words."""
    made = crossword.layout(clues, **options)
    if options.get("max_size"):
        return made
    fitting = int(style.text_width * _number_share(style) / style.least)
    shortest = max(slot.length for slot in made.crossword.slots)
    for side in range(max(fitting, shortest), made.crossword.grid.width, 2):
        smaller = crossword.layout(clues, **{**options, "max_size": side, "seed": made.seed})
        if len(smaller.crossword.slots) >= len(made.crossword.slots):
            return smaller
    return made


def _laid_out(path: Path, words: ClueList, order: Order) -> Item:
    options = order.options("max_size", "take") | {"language": order.style.language}
    with blaming(path):
        made = layout_for_print(words.clues, order.style, seed=order.new_seed(), **options)
    if made.unplaced:
        warn(f"{path}: not placed: {listed(list(made.unplaced), len(made.unplaced))}")
    return _item_of(replace(made.crossword, title=words.title), order.style)


def _lists_named(order: Order, key: str) -> list[tuple[Path, ClueList]]:
    """The lists of clues that a key names, and then the same again as far as the count asks."""
    paths = [order.folder / name for name in order.section[key]]
    is_long = "take" in order.section
    reading = Reading(order.encoding, **order.options("columns", "sheet"))
    lists = [(path, read_answers(path, reading, is_long=is_long)) for path in paths]
    return [lists[at % len(lists)] for at in range(order.section.get("count", len(lists)))]


def _finished(batch: Iterator[Made], order: Order) -> Iterator[Item]:
    for made in batch:
        if made.crossword is None:
            raise InputError(str(made))
        clues = {name: curled(clue) for name, clue in made.crossword.clues.items()}
        yield _item_of(replace(made.crossword, clues=clues), order.style)


def _made(order: Order, count: int, theme: ClueList | None) -> Iterator[Item]:
    """The request is checked at once, and the puzzles are made as they are taken."""
    options = order.options("size", "style")
    if order.style.large_print and theme is None:
        options.setdefault("size", LARGE_PRINT_SIZE)
    with blaming(order.plan_name, order.section["line"]):
        batch = crossword.make_many(
            count,
            theme.clues if theme else (),
            title=theme.title if theme else "",
            seed=order.new_seed(),
            jobs=order.jobs,
            **options,
        )
    return _finished(batch, order)


def _check_keys(order: Order) -> None:
    section = order.section
    others = {"make", "themes", "size", "style"} if "words" in section else {"max_size", "take"}
    if stray := others & section.keys():
        cause = f"{min(stray)} is {'not ' if 'words' in section else ''}for a section with words"
        raise InputError(cause, file=order.plan_name, line=section["line"])


def _make(order: Order) -> Supply:
    _check_keys(order)
    section = order.section
    if "words" not in section and "themes" not in section:
        count = section.get("count", section["make"])
        return Supply(size=count, items=_made(order, count, None), texts=[])
    lists = _lists_named(order, "words" if "words" in section else "themes")
    texts = [
        (str(path), word + word.upper() + clue)
        for path, own in lists
        for word, clue in own.clues.items()
    ]
    if "words" in section:
        return Supply(len(lists), (_laid_out(path, own, order) for path, own in lists), texts)
    batches = [_made(order, 1, theme) for _, theme in lists]
    return Supply(len(lists), (item for batch in batches for item in batch), texts)


def _how_many(value: object) -> int:
    """`make = 100`; or `make = true`, beside any `count`."""
    if not isinstance(value, int) or not 1 <= value <= MAX_PUZZLES:
        raise ValueError(f"true, or how many to make, up to {MAX_PUZZLES:,}")
    return int(value)


def _size(value: object) -> tuple[int, int]:
    found = re.fullmatch(r"(\d\d?)(?: ?[x×] ?(\d\d?))?", str(value).lower())
    if not found or not all(int(side) in SIDES for side in filter(None, found.groups())):
        raise ValueError(f'a size such as 15 or "13x15", from {SIDES[0]} to {SIDES[-1]} a side')
    return int(found[1]), int(found[2] or found[1])


KIND = Kind(
    per_page=2,
    types=(Crossword, Layout, Grid),
    item_of=_item_of,
    read=_read,
    make=_make,
    keys={
        "make": _how_many,
        "count": COUNT,
        "size": _size,
        "style": STYLES,
        "themes": Path,
        "words": Path,
        "columns": str,
        "sheet": str,
        "max_size": range(2, MAX_SIDE + 1),
        "take": range(1, MAX_WORDS + 1),
    },
    needs=("words", "make", "themes"),
    has_answer=_has_answer,
)
