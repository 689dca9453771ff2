"""List placements, watch the search for them, or construct one."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from typing import Any

import numpy as np

from clew import search
from clew.errors import InputError, whole_number
from clew.jit import Array, Kernel, Slice
from clew.queens._kernel import listing
from clew.queens.rules import attack, attacker
from clew.search.budget import Budget, checked_limit

MAX_LISTED = 62  # a column's rows are the bits of one machine word
MAX_CONSTRUCTED = 10_000_000
SLICE = Slice(interpreted=2_000, compiled=3_000_000)
BATCH = 4096
Fixed = Mapping[int, int] | None  # from column to row, both from 1
Placement = tuple[int, ...]

_advance = Kernel(listing.advance, "the queens lister")


def _rows_allowed(n: int, fixed: Fixed) -> list[list[int]]:
    """For each column, the rows that no fixed queen in another column attacks."""
    n = whole_number("N", n, 1, MAX_LISTED)
    queens = {}
    for col, row in (fixed or {}).items():
        col = whole_number("a fixed queen's column", col, 1, n)
        queens[col] = whole_number("a fixed queen's row", row, 1, n)
    placed = sorted(queens.items())
    for first, second in combinations(placed, 2):
        if attack(first, second):
            places = " and ".join(f"row {row}, column {col}" for col, row in (first, second))
            raise InputError(f"the fixed queens at {places} attack each other")

    def safe_rows(col: int) -> list[int]:
        if col in queens:
            return [queens[col]]
        rows = range(1, n + 1)
        return [row for row in rows if not any(attack((col, row), queen) for queen in placed)]

    return [safe_rows(col) for col in range(1, n + 1)]


def _images(batch: Array) -> Iterator[Array]:
    """Some placements under each of the board's eight symmetries."""
    n = batch.shape[1]
    transposed = np.argsort(batch, axis=1) + 1
    for base in (batch, transposed):
        upside_down = n + 1 - base
        yield from (base, base[:, ::-1], upside_down, upside_down[:, ::-1])


def _is_least(batch: Array, fixed: Fixed) -> Array:
    """Which placements come first among their turns and mirror images that keep `fixed`."""
    keep = np.ones(len(batch), bool)
    for image in _images(batch):
        difference = image - batch
        first_change = np.argmax(difference != 0, axis=1)
        is_earlier = difference[np.arange(len(batch)), first_change] < 0
        for col, row in (fixed or {}).items():
            is_earlier &= image[:, col - 1] == row
        keep &= ~is_earlier
    return keep


def _search(allowed: list[list[int]], fixed: Fixed, unique: bool) -> Iterator[Placement | None]:
    """The placements in order, and None between the kernel's slices."""
    if not all(allowed):  # the search would take for ever to reach a late column with no row
        return
    masks = np.array([sum(1 << row - 1 for row in rows) for rows in allowed], np.int64)
    columns = np.zeros(len(masks), listing.COLUMN)
    depth = np.zeros(1, np.int64)
    columns["untried"][0] = masks[0]
    out = np.zeros((BATCH, len(masks)), np.int64)
    while depth[0] >= 0:
        found = _advance.run(masks, columns, depth, SLICE, out)
        batch = out[:found]
        if unique:
            batch = batch[_is_least(batch, fixed)]
        yield from map(tuple, batch.tolist())
        if depth[0] >= 0:
            yield None


def placements(
    n: int,
    *,
    fixed: Fixed = None,
    unique: bool = False,
    limit: int | None = None,
    timeout: float | None = None,
) -> Iterator[Placement]:
    """Every placement of `n` queens up to a `limit`, lazily, in lexicographic order.

    `fixed` maps columns to rows. With `unique`, only the first of each symmetric family is given.
    Raises `OutOfTime` after `timeout` seconds.
    """
    budget = Budget(timeout)
    found = budget.limiting(_search(_rows_allowed(n, fixed), fixed, unique))
    return islice(found, checked_limit(limit))


def _is_safe(x: list[Any], k: int) -> bool:
    return attacker(x[: k + 1]) is None


def trace(n: int, *, fixed: Fixed = None) -> Iterator[search.Step]:
    """Each step of the textbook search for `n` queens. `fixed` maps columns to rows."""
    _rows_allowed(n, fixed)
    rows = range(1, n + 1)
    sets = [[fixed[col]] if fixed and col in fixed else rows for col in rows]
    return search.trace(sets, _is_safe)


def one(n: int) -> tuple[int, ...] | None:
    """One placement of `n` queens, built in linear time; None for 2 and 3, which have none."""
    rows = staircase(n)
    return None if rows is None else tuple(rows.tolist())


def staircase(n: int) -> Array | None:
    """One placement as an array, which takes a fifth of a tuple's memory.

    The even rows and then the odd ones are a staircase of knight's moves. It needs a small repair
    when n leaves 2 or 3 on division by 6.
    """
    n = whole_number("N", n, 1, MAX_CONSTRUCTED)
    if n < 4:
        found = next(placements(n), None)
        return None if found is None else np.array(found)
    even, odd = np.arange(2, n + 1, 2), np.arange(1, n + 1, 2)
    if n % 6 == 2:
        odd = np.concatenate([[3, 1], odd[3:], [5]])
    elif n % 6 == 3:
        even, odd = np.roll(even, -1), np.roll(odd, -2)
    return np.concatenate([even, odd])
