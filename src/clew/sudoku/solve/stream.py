"""Solve a stream of puzzles of any length, in order and in bounded memory."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.search import Status
from clew.search.budget import Budget
from clew.search.workers import Stop, Workers
from clew.sudoku.formats import Block, Entry, count_of, entries
from clew.sudoku.grid import Sudoku
from clew.sudoku.solve import batch
from clew.sudoku.solve.finding import Found, find
from clew.sudoku.solve.results import Results

FEW = 20  # up to here, the bitwise solver is done in a moment, and spares a compiling
LONG_COUNT = 100_000  # solutions, past which even one puzzle is worth the lanes
_FILLER = np.ones((1, 81), np.uint8)  # takes the row of a puzzle that is not for the lanes


class Part(NamedTuple):
    """Consecutive puzzles as rows; `others` holds, by row, errors and those not for the lanes."""

    puzzles: Array
    others: dict[int, Sudoku | InputError]


class Solved(NamedTuple):
    """A part with its results: those of the lanes, and by row those of its other puzzles."""

    part: Part
    results: Results
    others: dict[int, Found]

    def answer(self, row: int) -> tuple[Sudoku, Found] | InputError:
        """One row's puzzle and what was found, or why it could not be read."""
        other = self.part.others.get(row)
        if other is None:
            return Sudoku(self.part.puzzles[row].tolist()), self.results.get(row)
        if isinstance(other, InputError):
            return other
        return other, self.others[row]


def _parts(items: Iterator[Entry | Block], use_lanes: bool) -> Iterator[Part]:
    """Gather puzzles into parts of a good size for one worker."""
    arrays: list[Array] = []
    others: dict[int, Sudoku | InputError] = {}
    rows = 0
    for item in items if use_lanes else entries(items):
        if isinstance(item, Block):
            arrays.append(item.puzzles)
        elif use_lanes and isinstance(item.puzzle, Sudoku) and _has_nines(item):
            arrays.append(np.array([item.puzzle.cells], np.uint8))
        else:
            arrays.append(_FILLER)
            others[rows] = item.puzzle
        rows += len(arrays[-1])
        if rows >= batch.PART[9] or len(others) >= batch.SMALL_PART:
            yield Part(np.concatenate(arrays), others)
            arrays = []
            others = {}
            rows = 0
    if arrays:
        yield Part(np.concatenate(arrays), others)


def _solve(limit: int, part: Part, stop: Stop) -> Solved:
    if len(part.others) < len(part.puzzles):
        result = batch.solve_part(limit, part.puzzles, stop)
    else:
        result = Results.none_yet(part.puzzles)
    budget = Budget(stop=stop)
    others = {
        row: find(puzzle.cells, puzzle.rules, limit, budget)
        for row, puzzle in part.others.items()
        if isinstance(puzzle, Sudoku)
    }
    return Solved(part, result, others)


def _has_nines(item: Entry | Block) -> bool:
    """Whether it is for the lanes, which take classic 9x9s."""
    if isinstance(item, Block):
        return True
    puzzle = item.puzzle
    return isinstance(puzzle, Sudoku) and puzzle.size == 9 and puzzle.rules.is_classic


class Stream:
    """Gives its puzzles' results in order. `status` is TIMEOUT until every part has been given."""

    def __init__(
        self, items: Iterator[Entry | Block], limit: int, workers: Workers, budget: Budget
    ) -> None:
        self._items = items
        self._limit = limit
        self._workers = workers
        self._budget = budget
        self._pending = 0  # parts taken, and not yet given
        self.status = Status.TIMEOUT

    def _waiting(self) -> Iterator[Part]:
        """The parts. The first few puzzles settle whether the lanes are worth loading."""
        head: list[Entry | Block] = []
        is_large = self._limit > LONG_COUNT
        for item in self._items:
            head.append(item)
            if sum(map(count_of, head)) > FEW:
                is_large = True
                break
        if is_large and any(map(_has_nines, head)):
            batch.prepare(9, self._workers.scheduler)
        return self._counted(_parts(chain(head, self._items), is_large))

    def _counted(self, parts: Iterator[Part]) -> Iterator[Part]:
        for part in parts:
            self._pending += 1
            yield part

    def __iter__(self) -> Iterator[Solved]:
        waiting = self._waiting()
        work = partial(_solve, self._limit)
        results = self._workers.map(work, waiting, lambda: self._budget.spent, ordered=True)
        with closing(results):
            for _, solved in results:
                self._pending -= 1
                yield solved
        if not self._pending and next(waiting, None) is None:
            self.status = Status.SOLVED
