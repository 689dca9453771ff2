"""The crossword desk's jobs. A grid is a list of rows, as in a drawing."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from clew import book, crossword, text
from clew.crossword import Crossword, Grid, Slot, WordList, formats
from clew.crossword.design import Style
from clew.crossword.formats import clue_lists
from clew.crossword.formats._assembly import FIELDS
from clew.crossword.word_files import words_of
from clew.errors import InputError, whole_number
from clew.search import OutOfTime, Status
from clew.web.jobs.shared import SEARCH_SECONDS, Answer, bytes_of, file_of

MAX_SIDE, SUGGESTIONS = 50, 60


class Lists:
    folder = Path()  # where the server keeps uploaded lists, each under its digest


@lru_cache(maxsize=2)
def _uploaded(key: str) -> WordList:
    return words_of(text.decode((Lists.folder / key).read_bytes(), "the word list"))


@lru_cache(maxsize=2)
def _words(key: str | None, banned: tuple[str, ...]) -> WordList:
    words = _uploaded(key) if key else crossword.read_words()
    return words.without(banned) if banned else words


def warm_up() -> None:
    crossword.suggest(Grid(["." * 5] * 5), "1A")
    crossword.read_words()._lexicon.catalogue(range(2, 16)).words()


def _grid(rows: list[str]) -> Grid:
    if max((grid := Grid(rows)).height, grid.width) > MAX_SIDE:
        raise InputError(f"the desk takes grids of up to {MAX_SIDE}x{MAX_SIDE}")
    return grid


def slot_json(slot: Slot) -> Answer:
    return {
        "name": slot.name,
        "number": slot.number,
        "direction": slot.direction,
        "cells": slot.cells,
    }


def look(rows: list[str]) -> Answer:
    return {"slots": list(map(slot_json, Crossword(_grid(rows)).slots))}


def count_words(word_list: str) -> Answer:
    return {"count": len(_uploaded(word_list))}


def suggest(rows: list[str], slot: str, word_list: str | None, banned: list[str]) -> Answer:
    found = crossword.suggest(_grid(rows), slot, _words(word_list, tuple(banned)))
    return {"words": found[:SUGGESTIONS], "count": len(found)}


def fill(rows: list[str], word_list: str | None, banned: list[str], improve: int) -> Answer:
    words, seconds = _words(word_list, tuple(banned)), whole_number("improve", improve, 0, 30)
    result = crossword.fill(_grid(rows), words, improve=seconds, timeout=SEARCH_SECONDS)
    return {
        "status": result.status,
        "rows": result.grid.rows if result.status is Status.SOLVED else None,
        "reason": result.reason,
        "culprits": [slot.cells for slot in result.culprits],
        "mean": result.mean_score,
        "worst": [f"{entry.word} {entry.score}" for entry in result.worst(3)],
    }


def _puzzle_json(puzzle: Crossword) -> Answer:
    """Clues are keyed by their first square, so that they outlast a change of numbering."""
    grid = _grid(list(puzzle.grid.rows))
    if set(grid.slots) != set(puzzle.grid.slots):
        raise InputError(
            "squares of this grid touch without making a word, which the desk cannot show"
        )
    return {
        "rows": grid.rows,
        "clues": {
            _key(slot): puzzle.clues[slot.name] for slot in grid.slots if slot.name in puzzle.clues
        },
        "circles": sorted(puzzle.circles),
        "rebus": {f"{row},{col}": content for (row, col), content in puzzle.rebus.items()},
        **{key: getattr(puzzle, key) for key in FIELDS},
    }


def _key(slot: Slot) -> str:
    return f"{slot.row},{slot.col},{slot.direction}"


def pattern(size: int, style: Style, word_list: str | None, banned: list[str]) -> Answer:
    try:
        made = crossword.pattern(
            size, _words(word_list, tuple(banned)), style=style, timeout=SEARCH_SECONDS
        )
    except OutOfTime:
        raise InputError("no pattern was found that these words fill") from None
    return {"puzzle": _puzzle_json(Crossword(made.grid))}


def layout(words: str) -> Answer:
    made = crossword.layout(
        clue_lists.parse(text.of(words)), max_size=MAX_SIDE, timeout=SEARCH_SECONDS
    )
    return {"puzzle": _puzzle_json(made.crossword), "unplaced": made.unplaced}


def opened(file: str, name: str) -> Answer:
    return {"puzzle": _puzzle_json(formats.from_bytes(bytes_of(file), name[:200]))}


def saved(puzzle: dict[str, Any], suffix: str) -> Answer:
    grid, fields = _grid(puzzle["rows"]), {key: str(puzzle[key]) for key in FIELDS}
    places = (
        (*map(int, place.split(",")), str(content)) for place, content in puzzle["rebus"].items()
    )
    whole = Crossword(
        grid,
        {slot.name: str(clue) for slot in grid.slots if (clue := puzzle["clues"].get(_key(slot)))},
        circles=frozenset((int(row), int(col)) for row, col in puzzle["circles"]),
        rebus={(row, col): content for row, col, content in places},  # type: ignore[misc]
        **fields,
    )
    return file_of(book.sheet([whole]) if suffix == ".pdf" else formats.to_bytes(whole, suffix))
