"""The results for many puzzles, as arrays."""

from typing import NamedTuple

import numpy as np

from clew.jit import Array
from clew.search import Status
from clew.sudoku.solve.finding import Found, settled


class Results(NamedTuple):
    """A `Found` for each of many puzzles, a row each."""

    solutions: Array  # the first, or zeros
    counts: Array  # the solutions found so far
    is_settled: Array  # false where the status is TIMEOUT

    @classmethod
    def none_yet(cls, puzzles: Array) -> "Results":
        return cls(
            solutions=np.zeros(puzzles.shape, np.uint8),
            counts=np.zeros(len(puzzles), np.int64),
            is_settled=np.zeros(len(puzzles), bool),
        )

    def get(self, row: int) -> Found:
        count = int(self.counts[row])
        first = self.solutions[row].tolist() if self.solutions[row, 0] else None
        if self.is_settled[row]:
            return settled(count, first)
        return Found(Status.TIMEOUT, count, first)

    def put(self, row: int, found: Found) -> None:
        self.solutions[row] = found.first or 0
        self.counts[row] = found.solutions
        self.is_settled[row] = found.status is not Status.TIMEOUT
