"""Crosswords in the table of kinds."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from clew import crossword
from clew.crossword import Crossword, Fill, Grid, Layout, Made, Pattern
from clew.crossword.formats import from_bytes, state, to_bytes
from clew.crossword.grid import MAX_SIDE
from clew.crossword.kind._items import item_of, number_share, why_no_answer
from clew.crossword.layout import MAX_WORDS
from clew.crossword.make import SIDES
from clew.crossword.rules import STYLES
from clew.errors import InputError, blaming, warn
from clew.publishing.items import Item
from clew.publishing.kind import (
    COUNT,
    MAX_PUZZLES,
    Field,
    Form,
    Kind,
    Order,
    SectionItems,
    how_many,
    named,
)
from clew.publishing.prose import curled
from clew.publishing.style import Style
from clew.records import Record
from clew.text import listed
from clew.words.clue_lists import ClueList, Reading, read_answers

LARGE_PRINT_SIZE = 13  # of a made puzzle: a larger one's clues overrun two small pages


def layout_for_print(clues: dict[str, str], style: Style, **options: Any) -> Layout:
    """A layout that is no wider than readable numbers allow, or as near that as keeps its words."""
    made = crossword.layout(clues, **options)
    if options.get("max_size"):
        return made
    fitting = int(style.text_width * number_share(style) / style.least)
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
    return item_of(replace(made.crossword, title=words.title), order.style)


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
            raise InputError(made.message)
        for remark in made.remarks:
            warn(f"{made.crossword.title or 'a themed crossword'}: {remark}")
        clues = {name: curled(clue) for name, clue in made.crossword.clues.items()}
        yield item_of(replace(made.crossword, clues=clues), order.style)


def _made(order: Order, count: int, theme: ClueList | None) -> Iterator[Item]:
    """The request is checked at once, and the puzzles are made as they are taken."""
    options = order.options("size", "style")
    if order.style.large_print and theme is None:
        options.setdefault("size", LARGE_PRINT_SIZE)
    if theme:
        options |= {"theme": theme.clues, "title": theme.title}
    batch = crossword.make_many(count, seed=order.new_seed(), jobs=order.jobs, **options)
    return _finished(batch, order)


def _check_keys(order: Order) -> None:
    section = order.section
    others = {"make", "themes", "size", "style"} if "words" in section else {"max_size", "take"}
    if stray := others & section.keys():
        cause = f"{min(stray)} is {'not ' if 'words' in section else ''}for a section with words"
        raise InputError(cause)


def _make(order: Order) -> SectionItems:
    _check_keys(order)
    section = order.section
    if "words" not in section and order.style.language != "en":
        warn("the crosswords that Clew makes have English words and clues")
    if "words" not in section and "themes" not in section:
        count = section.get("count", section["make"])
        return SectionItems(size=count, items=_made(order, count, None))
    lists = _lists_named(order, "words" if "words" in section else "themes")
    texts = [
        (str(path), word + word.upper() + clue)
        for path, words in lists
        for word, clue in words.clues.items()
    ]
    if "words" in section:
        items = (_laid_out(path, words, order) for path, words in lists)
        return SectionItems(len(lists), items, texts)
    batches = [_made(order, 1, theme) for _, theme in lists]
    return SectionItems(len(lists), (item for batch in batches for item in batch), texts)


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


def _of_state(item: Record) -> Crossword:
    """No file holds the spellings, and a book must be the same as its plan makes."""
    return replace(state.of_json(item["puzzle"]), spellings={})


_FORM = Form(
    name="New crosswords",
    fields={
        "count": how_many(2),
        "size": Field("Size", 13, range=(SIDES[0], SIDES[-1])),
        "style": Field("Style", "american", named(STYLES)),
    },
    keys=lambda values: {"make": values["count"], "size": values["size"], "style": values["style"]},
    seconds=3,
)

CROSSWORD = Kind(
    types=(Crossword, Grid, Fill, Layout, Made, Pattern),
    item_of=item_of,
    per_page=2,
    read=lambda *file: iter([(from_bytes(*file), None)]),
    write=lambda puzzle: to_bytes(puzzle, ".ipuz").decode(),
    of_state=_of_state,
    make=_make,
    form=_FORM,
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
    why_no_answer=why_no_answer,
)
