"""Run the 9x9 vector solver over a batch, a slice at a time. Importing this imports Numba."""

import numpy as np

from clew.jit import Array, Kernel, lanes
from clew.search.workers import Stop
from clew.sudoku._kernel import search, sweep
from clew.sudoku.geometry import geometry

SLICE = 500_000  # sweeps between looks at the clock

_advance = Kernel(search.advance, "the sudoku solver")
_PEERS = np.array(
    [[peers >> 27 * band & sweep.BAND for band in range(3)] for peers in geometry(9).peers],
    np.uint32,
)


def solve_on_lanes(puzzles: Array, solutions: Array, counts: Array, limit: int, stop: Stop) -> None:
    """Fill in `solutions` and `counts`, except for puzzles that need too many guesses.

    A count that `stop` cuts short is stored as its complement, `~found`.
    """
    work = search.Work(
        puzzles=np.require(puzzles, np.uint8, ["C", "W"]),
        solutions=solutions,
        counts=counts,
        run=np.zeros(1, search.RUN),
        lanes=np.zeros(lanes.WIDTH, search.LANE),
        state=lanes.aligned(sweep.ROWS * lanes.WIDTH).reshape(-1, lanes.WIDTH),
        stack=np.empty((lanes.WIDTH, 81, 64), np.uint32),
        givens=np.zeros(30, np.uint32),
        peers=_PEERS,
    )
    while not _advance(work, limit, SLICE):
        if stop():
            for lane, own in enumerate(work.lanes):
                if work.run["busy"][0] >> lane & 1:
                    counts[own["puzzle"]] = ~own["found"]
            return
