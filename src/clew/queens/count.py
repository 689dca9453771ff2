"""Count placements, using all eight symmetries of the board.

Two rows beside the middle and the two matching columns form a cross that every symmetry maps to
itself. A *start* is a way to put the queens of those four lines. Of each symmetric family of starts
only one is completed, and its count is multiplied by the family's size. Queens in the middle attack
the most squares, which also leaves a smaller tree than a start at the edge would.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from clew.errors import whole_number
from clew.files import FilePath
from clew.jit import Array
from clew.search import Stats, Status, parts
from clew.search.budget import Budget
from clew.search.parts import Tally
from clew.search.workers import Scheduler, Stop, Workers

MAX_COUNTED = 27  # the largest board that anyone has counted
FIRST_COMPILED = 11  # smaller boards take Python only a moment
PAUSE_EVERY = 4096  # nodes of the plain search between looks at the clock
SYMMETRIES = 8


class Starts(NamedTuple):
    rows: Array  # [start, queen]; a queen where two of the lines meet is listed twice
    cols: Array
    symmetries: Array  # how many of the eight leave the start as it is


@lru_cache(maxsize=2)
def starts(n: int) -> Starts:
    """One start of each family. Checkpoints rely on this order."""
    last = n - 1
    near = max(0, n // 2 - 1)
    a, b, c, d = np.indices((n,) * 4).reshape(4, -1)
    rows = np.stack([np.full_like(a, near), np.full_like(a, last - near), c, d], axis=1)
    cols = np.stack([a, b, np.full_like(a, near), np.full_like(a, last - near)], axis=1)
    for i, j in combinations(range(4), 2):
        down, across = abs(rows[:, i] - rows[:, j]), abs(cols[:, i] - cols[:, j])
        peaceful = (down + across == 0) | ((down != 0) & (across != 0) & (down != across))
        rows, cols = rows[peaceful], cols[peaceful]
    keys = []
    for a, b, c, d in ((*cols.T[:2], *rows.T[2:]), (*rows.T[2:], *cols.T[:2])):
        for p, q, r, s in ((a, b, c, d), (last - a, last - b, d, c)):
            for image in ((p, q, r, s), (q, p, last - r, last - s)):
                # The image whose column queens are highest wins: it has the smallest tree.
                keys.append(
                    np.ravel_multi_index((image[2] + image[3], *image), (2 * n, n, n, n, n))
                )
    least = keys[0] == np.min(keys, axis=0)
    return Starts(rows[least], cols[least], np.sum(np.equal(keys, keys[0]), axis=0)[least])


def _lines(n: int, row: int, col: int) -> int:
    """A bit for each of a square's four lines, the rows lowest."""
    rising = 2 * n + row + col
    falling = 5 * n + row - col
    return (1 << row) | (1 << n + col) | (1 << rising) | (1 << falling)


@lru_cache(maxsize=4)
def _orbits(n: int, turns: int) -> list[list[int]]:
    """By row, the lines of each peaceful set of squares that 1/`turns` of a turn maps to itself."""
    by_row: list[list[int]] = [[] for _ in range(n)]
    for row, col in np.ndindex(n, n):
        turned = [(row, col), (n - 1 - row, n - 1 - col), (col, n - 1 - row), (n - 1 - col, row)]
        masks = [_lines(n, *square) for square in set(turned[:turns])]
        if not any(first & second for first, second in combinations(masks, 2)):
            by_row[row].append(sum(masks))
    return by_row


def _completions(orbits: list[list[int]], taken: int) -> Iterator[bool]:
    """For each node of the plain search that fills the free rows, whether it is a placement."""
    row = (~taken & taken + 1).bit_length() - 1  # the lowest bit that is not set
    yield row >= len(orbits)
    if row < len(orbits):
        for lines in orbits[row]:
            if not lines & taken:
                yield from _completions(orbits, taken | lines)


def _count_plainly(n: int, start: int, turns: int, stop: Stop) -> Tally:
    """Count the completions of a start that 1/`turns` of a turn leaves unchanged."""
    rows, cols, _ = starts(n)
    squares = set(zip(rows[start].tolist(), cols[start].tolist(), strict=True))
    taken = sum(_lines(n, *square) for square in squares)
    found = 0
    nodes = 0
    for is_placement in _completions(_orbits(n, turns), taken):
        nodes += 1
        if is_placement:
            found += 1
        if nodes % PAUSE_EVERY == 0 and stop():
            return Tally(found, nodes, Status.TIMEOUT)
    return Tally(found, nodes)


def _count_part(n: int, unique: bool, numbers: Sequence[int], stop: Stop) -> Tally:
    """Count the placements, or the families, that these starts stand for."""
    rows, cols, symmetries = (field[list(numbers)] for field in starts(n))
    if n < FIRST_COMPILED:
        tallies = [_count_plainly(n, start, 1, stop) for start in numbers]
        counts = [tally.solutions for tally in tallies]
        nodes = sum(tally.nodes for tally in tallies)
        was_stopped = any(tally.status is Status.TIMEOUT for tally in tallies)
        status = Status.TIMEOUT if was_stopped else Status.SOLVED
    else:
        from clew.queens._lanes import count_completions

        counts, nodes, status = count_completions(n, rows, cols, stop)
    total = 0
    for start, found, symmetry in zip(numbers, counts, symmetries.tolist(), strict=True):
        if not unique:
            total += found * SYMMETRIES // symmetry
            continue
        # Burnside's lemma: the families number the mean of what each symmetry leaves in place.
        # Only turns can: a mirror image of a queen attacks it.
        order = min(symmetry, 4)
        for turns in (2, 4):
            if turns <= order and status is not Status.TIMEOUT:
                fixed = _count_plainly(n, start, turns, stop)
                found += fixed.solutions * turns // 2
                status = fixed.status
        total += found // order
    return Tally(total, nodes, status)


def count(
    n: int,
    *,
    unique: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    checkpoint: FilePath | None = None,
    progress: Callable[[float], None] | None = None,
    stats: Stats | None = None,
) -> int:
    """The number of placements of `n` queens, or if `unique`, of their symmetric families.

    It runs on every core unless `jobs` is given. The other arguments are those of `search.count`.
    """
    n = whole_number("N", n, 1, MAX_COUNTED)
    budget = Budget(timeout)
    workers = Workers(jobs, scheduler, threads=True)
    if n >= FIRST_COMPILED and scheduler is None:
        with budget.paused():
            from clew.queens._lanes import count_completions

            count_completions(n, starts(n).rows[:0], starts(n).cols[:0], lambda: False)
    # Few parts for a quick count, and for a long one so many that little is lost with each.
    pieces = parts.deal(range(len(starts(n).rows)), 16 << 2 * max(0, n - 16))
    identity = f"{n} queens up to symmetry" if unique else f"{n} queens"
    job = parts.Job(identity, partial(_count_part, n, unique), pieces)
    return parts.add_up(job, workers, budget, checkpoint, progress, stats or Stats())
