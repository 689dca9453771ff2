"""Whole textbook searches, packed small, for the page to grow a tree from.

`actions` has a letter for each step: `t` tries a value, `x` refuses it and `u` takes it back,
`d` is a dead end, and `s` a solution. `values` has the value of each try.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from clew import crossword, queens, sudoku
from clew.crossword.formats.state import slot_json
from clew.errors import InputError, whole_number
from clew.search import Action
from clew.sudoku.outlines import layout_of
from clew.web.jobs.shared import Answer

MOST_STEPS = 750_000  # all of ten queens
MOST_WORD_STEPS = 100_000  # each may look through a whole list
MAX_QUEENS = 16
MAX_WORD_GRID = 21
_LETTERS = {Action.TRY: "t", Action.UNDO: "u", Action.SOLUTION: "s"}
Steps = Iterable[tuple[Action, object]]


def _packed(steps: Steps, rejection: str, most: int) -> Answer:
    actions = []
    values = []
    for action, value in islice(steps, most + 1):
        actions.append(_LETTERS.get(action, rejection))
        if action is Action.TRY:
            values.append(value)
    return {"actions": "".join(actions[:most]), "values": values, "cut": len(actions) > most}


def _until_solved(steps: Steps) -> Iterator[tuple[Action, object]]:
    for action, value in steps:
        yield action, value
        if action is Action.SOLUTION:
            return


def of_queens(n: int) -> Answer:
    steps = queens.trace(whole_number("N", n, 1, MAX_QUEENS))
    return _packed(((step.action, step.x[-1]) for step in steps), "x", MOST_STEPS)


def _one_a_line(vocabulary: str, lengths: set[int]) -> str:
    """Words as they are typed in a box. Spaces part them, unless they join a phrase that fits."""
    pieces = [piece for piece in re.split(r"[\n,;]", vocabulary) if piece.strip()]
    lines: list[str] = []
    for piece in pieces:
        parts = piece.split()
        is_phrase = len(pieces) > 1 and sum(map(str.isalpha, piece)) in lengths
        lines += [piece] if is_phrase else parts
    words = [line for line in lines if not line.strip().isdecimal()]  # a score changes nothing here
    return "\n".join(words)


def of_words(grid: str, vocabulary: str) -> Answer:
    """`order` has the slot that is filled at each depth."""
    parsed = crossword.parse_grid(grid)
    if max(parsed.height, parsed.width) > MAX_WORD_GRID:
        raise InputError(f"a grid to watch may be up to {MAX_WORD_GRID}x{MAX_WORD_GRID}")
    if parsed.rebus:
        raise InputError("a grid to watch has one letter to a square")
    words = crossword.parse_words(_one_a_line(vocabulary, {slot.length for slot in parsed.slots}))
    steps = crossword.trace(parsed, words)
    return {
        "count": len(words),
        "rows": parsed.rows,
        "bars": sorted(parsed.bars),
        "labels": [[*cell, label] for cell, label in parsed.labels.items()],
        "order": [slot_json(slot) for slot in parsed.slots if not parsed.is_full(slot)],
        **_packed(_until_solved((step.action, step.word) for step in steps), "d", MOST_WORD_STEPS),
    }


def of_sudoku(puzzle: str) -> Answer:
    """The empty cells are filled in reading order."""
    grid = sudoku.parse(puzzle)
    if grid.size != 9:
        raise InputError(f"a sudoku to watch is 9x9, and this one is {grid.size}x{grid.size}")
    if clash := grid.clash():
        raise InputError(f"there are {clash}")
    steps = _until_solved((step.action, step.digit) for step in sudoku.trace(grid))
    return {"cells": grid.cells, "layout": layout_of(grid.rules), **_packed(steps, "d", MOST_STEPS)}
