"""Solve a stream of puzzles of any length, in order and in bounded memory."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.search.workers import Stop, Workers
from clew.sudoku import batch
from clew.sudoku._parser import Entry
from clew.sudoku.formats import Block, entries
from clew.sudoku.grid import Sudoku
from clew.sudoku.solve import Found, find

FEW = 20  # up to here, the plain solver is done before Numba would have loaded
_FILLER = np.ones((1, 81), np.uint8)  # takes the row of a puzzle that is not for the lanes


class Part(NamedTuple):
    """Consecutive puzzles as rows; `others` holds, by row, errors and those not for the lanes."""

    puzzles: Array
    others: dict[int, Sudoku | InputError]


class Solved(NamedTuple):
    part: Part
    batch: batch.Batch
    others: dict[int, Found]

    def answer(self, row: int) -> tuple[Sudoku, Found] | InputError:
        other = self.part.others.get(row)
        if other is not None:
            return other if isinstance(other, InputError) else (other, self.others[row])
        count, cells = int(self.batch.counts[row]), self.batch.solutions[row].tolist()
        found = Found(max(count, ~count), cells if cells[0] else None, count >= 0)
        return Sudoku(self.part.puzzles[row].tolist()), found


def _parts(items: Iterator[Entry | Block], use_lanes: bool) -> Iterator[Part]:
    arrays: list[Array] = []
    others: dict[int, Sudoku | InputError] = {}
    rows = 0
    for item in items if use_lanes else entries(items):
        if isinstance(item, Block):
            arrays.append(item.puzzles)
        elif use_lanes and isinstance(item.puzzle, Sudoku) and item.puzzle.size == 9:
            arrays.append(np.array([item.puzzle.cells], np.uint8))
        else:
            arrays.append(_FILLER)
            others[rows] = item.puzzle
        rows += len(arrays[-1])
        if rows >= batch.PART[9] or len(others) >= batch.SMALL_PART:
            yield Part(np.concatenate(arrays), others)
            arrays, others, rows = [], {}, 0
    if arrays:
        yield Part(np.concatenate(arrays), others)


def _solve(limit: int, part: Part, stop: Stop) -> Solved:
    if len(part.others) < len(part.puzzles):
        result = batch.solve_part(limit, part.puzzles, stop)
    else:
        result = batch.Batch(np.zeros_like(part.puzzles), np.zeros(len(part.puzzles), np.int64))
    budget = Budget(stop=stop)
    others = {
        row: find(puzzle.cells, puzzle.size, limit, budget)
        for row, puzzle in part.others.items()
        if isinstance(puzzle, Sudoku)
    }
    return Solved(part, result, others)


def count_of(item: Entry | Block) -> int:
    return len(item.puzzles) if isinstance(item, Block) else 1


def solve_stream(
    items: Iterator[Entry | Block], limit: int, workers: Workers, budget: Budget
) -> Iterator[Solved]:
    """Raises `OutOfTime` if the budget is spent before every part has been started."""
    head: list[Entry | Block] = []
    for item in items:
        head.append(item)
        if sum(map(count_of, head)) > FEW:
            break
    is_large = sum(map(count_of, head)) > FEW or limit > 100_000
    if is_large and any(
        isinstance(item, Block) or (isinstance(item.puzzle, Sudoku) and item.puzzle.size == 9)
        for item in head
    ):
        batch.prepare(9, workers.scheduler, budget)
    taken = given = 0

    def parts() -> Iterator[Part]:
        nonlocal taken
        for taken, part in enumerate(_parts(chain(head, items), is_large), 1):  # noqa: B007
            yield part

    waiting = parts()
    results = workers.map(partial(_solve, limit), waiting, lambda: budget.spent, ordered=True)
    with closing(results):
        for _, solved in results:
            given += 1
            yield solved
    if given < taken or next(waiting, None):
        raise OutOfTime(0)
