"""Many puzzles at once, as arrays."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clew.errors import InputError, whole_number
from clew.jit import Array
from clew.records import Record, record
from clew.search.budget import MOST_RESULTS, Budget
from clew.search.workers import Scheduler, Stop, Workers
from clew.sudoku.rules import BOXES, classic
from clew.sudoku.solve import _lanes
from clew.sudoku.solve.finding import find
from clew.sudoku.solve.results import Results

UNFINISHED = -1  # the count that users see for a timeout
PART = {9: 4096}  # puzzles in one part of the work, by size
SMALL_PART = 16


class Batch(NamedTuple):
    """For each puzzle a solution (zeros if none), and how many it has, up to the limit.

    A count of -1 means that the time ran out first.
    """

    solutions: Array
    counts: Array

    def to_dict(self) -> Record:
        return record(**self._asdict())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Batch) and all(map(np.array_equal, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other


def _checked(puzzles: ArrayLike) -> Array:
    """The puzzles as an array, or an InputError that says what is wrong with them."""
    try:
        array = np.asarray(puzzles)
    except ValueError:
        raise InputError("the puzzles must all have the same size") from None
    size = math.isqrt(math.prod(array.shape[1:]))
    if size not in BOXES or array.shape[1:] not in ((size * size,), (size, size)):
        raise InputError(
            f"expected an array of shape (n, 81), (n, 9, 9) or the like, not {array.shape}"
        )
    if array.dtype.kind not in "iu":
        raise InputError(f"the cells must be whole numbers, not {array.dtype}")
    if array.size and (array.max() > size or (array.dtype.kind == "i" and array.min() < 0)):
        index = tuple(np.argwhere((array < 0) | (array > size))[0].tolist())
        raise InputError(f"the cell at index {index} is {array[index]}, not 0 to {size}")
    return array


def solve_part(limit: int, puzzles: Array, stop: Stop) -> Results:
    """Solve checked puzzles, one to a row. Those that the lanes leave are solved one at a time."""
    size = math.isqrt(puzzles.shape[1])
    results = Results.none_yet(puzzles)
    if size == 9:
        counts, is_settled = _lanes.solve_all(puzzles, results.solutions, limit, stop)
        results.counts[:] = counts
        results.is_settled[:] = is_settled
    budget = Budget(stop=stop)
    for row in np.flatnonzero(~results.is_settled).tolist():
        if budget.spent:
            break
        results.put(row, find(puzzles[row].tolist(), classic(size), limit, budget))
    return results


def prepare(size: int, scheduler: Scheduler) -> None:
    """Load the kernel before any worker needs it."""
    if size == 9 and scheduler is None:
        solve_part(2, np.zeros((1, 81), np.uint8), lambda: False)


def solve_batch(
    puzzles: ArrayLike,
    *,
    limit: int = 2,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: Scheduler = None,
) -> Batch:
    """Solve an array of `puzzles`, of shape (n, 81) or (n, 9, 9), 0 for a blank; or of other sizes.

    Solutions are counted up to the `limit`, so by default 1 means unique. It runs for at most
    `timeout` seconds, on `jobs` cores or on the Dask cluster of a `scheduler`.
    """
    array = _checked(puzzles)
    limit = min(whole_number("the limit", limit, 1), MOST_RESULTS)
    area = math.prod(array.shape[1:])
    flat = array.reshape(-1, area)
    size = math.isqrt(area)
    budget = Budget(timeout)
    workers = Workers(jobs, scheduler, threads=size == 9)
    step = PART.get(size, SMALL_PART)
    prepare(size, scheduler)
    solutions = np.zeros(flat.shape, np.uint8)
    counts = np.full(len(flat), UNFINISHED, np.int64)
    pieces = (flat[at : at + step] for at in range(0, len(flat), step))
    for number, part in workers.map(partial(solve_part, limit), pieces, lambda: budget.spent):
        rows = slice(number * step, (number + 1) * step)
        solutions[rows] = part.solutions
        counts[rows] = np.where(part.is_settled, part.counts, UNFINISHED)
    return Batch(solutions.reshape(array.shape), counts)
