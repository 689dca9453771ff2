"""Run the 9x9 vector solver over a batch, a slice at a time."""

import threading
from collections.abc import Sequence

import numpy as np

from clew.jit import Array, Kernel, lanes
from clew.search.workers import Stop
from clew.sudoku.geometry import geometry_of
from clew.sudoku.rules import classic
from clew.sudoku.solve._kernel import search, sweep
from clew.sudoku.solve._kernel.sweep import BAND_CELLS, BANDS

SLICE = 500_000  # sweeps between looks at the clock
UNSET = -1  # a count that the kernel has not written

advance = Kernel(search.advance, "the sudoku solver")
_PEERS = np.array(
    [
        [peers >> BAND_CELLS * band & sweep.BAND for band in range(BANDS)]
        for peers in geometry_of(classic(9)).peers
    ],
    np.uint32,
)


def _work(puzzles: Array, solutions: Array) -> search.Work:
    return search.Work(
        puzzles=np.require(puzzles, np.uint8, ["C", "W"]),
        solutions=solutions,
        counts=np.full(len(puzzles), UNSET, np.int64),
        run=np.zeros(1, search.RUN),
        lanes=np.zeros(lanes.WIDTH, search.LANE),
        state=lanes.aligned(sweep.ROWS * lanes.WIDTH).reshape(-1, lanes.WIDTH),
        stack=np.empty((lanes.WIDTH, search.DEEPEST, sweep.ROWS + 1), np.uint32),
        givens=np.zeros(search.GIVENS, np.uint32),
        peers=_PEERS,
    )


def solve_all(puzzles: Array, solutions: Array, limit: int, stop: Stop) -> tuple[Array, Array]:
    """Write a solution of each puzzle. Returns their counts so far, and which are settled.

    A puzzle that needs too many guesses is left unsettled.
    """
    work = _work(puzzles, solutions)
    is_over = advance(work, limit, SLICE)
    while not is_over and not stop():
        is_over = advance(work, limit, SLICE)
    counts = np.maximum(work.counts, 0)
    if not is_over:
        for lane, task in enumerate(work.lanes):
            if work.run["busy"][0] >> lane & 1:
                counts[task["puzzle"]] = task["found"]
    return counts, work.counts != UNSET


class _Workspace(threading.local):
    """A thread's arrays for one puzzle at a time. Making them takes as long as solving it."""

    limit: int | None = None

    def prepare(self, limit: int) -> None:
        self.cells = bytearray(81)
        puzzle = np.frombuffer(self.cells, np.uint8).reshape(1, -1)
        self.work = _work(puzzle, np.zeros_like(puzzle))
        self.run = self.work.run.view(np.int64)
        self.advance = advance.bound(self.work, limit, SLICE)
        self.limit = limit


_workspace = _Workspace()


def solve_one(cells: Sequence[int], limit: int) -> tuple[int, list[int]] | None:
    """How many solutions a puzzle has, and one of them; or None if one slice leaves it open."""
    if _workspace.limit != limit:
        _workspace.prepare(limit)
    work = _workspace.work
    _workspace.cells[:] = cells
    _workspace.run.fill(0)
    work.counts[0] = UNSET
    _workspace.advance()
    count = int(work.counts[0])
    return None if count == UNSET else (count, work.solutions[0].tolist())
