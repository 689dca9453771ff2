"""List placements, watch the search for them, or construct one."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from typing import Any

import numpy as np

from clew import search
from clew.errors import InputError, whole_number
from clew.jit import Array, Kernel
from clew.queens._kernel import listing
from clew.search.budget import Budget, checked_limit

MAX_LISTED = 62  # a column's rows are the bits of one machine word
MAX_CONSTRUCTED = 10_000_000
SLICE, INTERPRETED_SLICE, BATCH = 3_000_000, 2_000, 4096
Fixed = Mapping[int, int] | None  # from column to row, both from 1
Placement = tuple[int, ...]

_advance = Kernel(listing.advance, "the queens lister")


def _rows_allowed(n: int, fixed: Fixed) -> list[list[int]]:
    """For each column, the rows that no fixed queen in another column attacks."""
    n = whole_number("N", n, 1, MAX_LISTED)
    queens = {
        whole_number("a fixed queen's column", col, 1, n): whole_number(
            "a fixed queen's row", row, 1, n
        )
        for col, row in (fixed or {}).items()
    }

    def attack(col: int, row: int, other_col: int, other_row: int) -> bool:
        return abs(row - other_row) in (0, abs(col - other_col))

    for first, second in combinations(sorted(queens.items()), 2):
        if attack(*first, *second):
            places = " and ".join(f"row {row}, column {col}" for col, row in (first, second))
            raise InputError(f"the fixed queens at {places} attack each other")
    rows = range(1, n + 1)
    return [
        [queens[col]]
        if col in queens
        else [row for row in rows if not any(attack(col, row, *queen) for queen in queens.items())]
        for col in rows
    ]


def _is_least(batch: Array, fixed: Fixed) -> Array:
    """Which placements come first among their turns and mirror images that keep `fixed`."""
    n, keep = batch.shape[1], np.ones(len(batch), bool)
    for base in (batch, np.argsort(batch, axis=1) + 1):
        for image in (base, base[:, ::-1], n + 1 - base, n + 1 - base[:, ::-1]):
            difference = image - batch
            earlier = difference[np.arange(len(batch)), np.argmax(difference != 0, axis=1)] < 0
            for col, row in (fixed or {}).items():
                earlier &= image[:, col - 1] == row
            keep &= ~earlier
    return keep


def _search(
    allowed: list[list[int]], fixed: Fixed, unique: bool, budget: Budget
) -> Iterator[Placement | None]:
    if not all(allowed):  # the search would take for ever to reach a late column with no row
        return
    masks = np.array([sum(1 << row - 1 for row in rows) for rows in allowed], np.int64)
    columns, depth = np.zeros(len(masks), listing.COLUMN), np.zeros(1, np.int64)
    columns["untried"][0] = masks[0]
    out = np.zeros((BATCH, len(masks)), np.int64)
    while depth[0] >= 0:
        if _advance.may_interpret:
            found = _advance.interpreted(masks, columns, depth, INTERPRETED_SLICE, out)
        else:
            with budget.paused():
                advance = _advance.load(masks, columns, depth, SLICE, out)
            found = advance(masks, columns, depth, SLICE, out)
        batch = out[:found]
        yield from map(tuple, (batch[_is_least(batch, fixed)] if unique else batch).tolist())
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
    """Every placement, lazily, in lexicographic order. Raises `OutOfTime` if the time runs out.

    `fixed` maps columns to rows. With `unique`, only the first of each symmetric family is given.
    """
    budget = Budget(timeout)
    found = budget.limiting(_search(_rows_allowed(n, fixed), fixed, unique, budget))
    return islice(found, checked_limit(limit))


def _is_safe(x: list[Any], k: int) -> bool:
    return all(abs(x[i] - x[k]) not in (0, k - i) for i in range(k))


def trace(n: int, *, fixed: Fixed = None) -> Iterator[search.Step]:
    """Each step of the textbook search: a queen is tried, then rejected or later taken back."""
    _rows_allowed(n, fixed)
    rows = range(1, n + 1)
    return search.trace(
        [[fixed[col]] if fixed and col in fixed else rows for col in rows], _is_safe
    )


def one(n: int) -> Array | None:
    """One placement, as an array, built in linear time; None for 2 and 3, which have none.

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
