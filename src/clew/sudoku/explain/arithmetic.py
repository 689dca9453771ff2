"""What some cells with a known sum can hold. Sets of digits are bits, the lowest for 1."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from clew.sudoku.explain.board import Board
from clew.sudoku.geometry import Geometry, bits, set_of
from clew.sudoku.sums import Zone, combinations_of, implied_sums

MOST_CELLS = 8  # in an implied sum
_CACHE_SIZE = 1 << 14


class Total(NamedTuple):
    """The cells of `added`, less those of `taken`, make `value`. It has a zone unless it is a
    cage."""

    added: int
    taken: int
    value: int
    name: str = ""
    zone: Zone | None = None
    is_plain: bool = True

    @property
    def cells(self) -> int:
        return self.added | self.taken

    def left_on(self, board: Board) -> "Total":
        """The same, for the cells that are still empty."""
        value = self.value
        value -= sum(board.cells[cell] for cell in bits(self.added))
        value += sum(board.cells[cell] for cell in bits(self.taken))
        added = self.added & board.open
        taken = self.taken & board.open
        if not added:
            return Total(taken, 0, -value, self.name, self.zone, self.is_plain)
        return Total(added, taken, value, self.name, self.zone, self.is_plain)


@lru_cache(maxsize=16)
def cage_totals(geometry: Geometry) -> list[Total]:
    """The cages that have sums, the smallest first."""
    cages = sorted(geometry.cages, key=lambda cage: len(cage.cells))
    return [Total(cage.mask, 0, cage.total, cage.name) for cage in cages if cage.total]


@lru_cache(maxsize=16)
def implied_totals(geometry: Geometry) -> list[Total]:
    """The innies (added) and the outies (taken) of the rule of 45."""
    if not cage_totals(geometry):
        return []
    totals = []
    for signs, value, zone, is_plain in zip(*implied_sums(geometry, MOST_CELLS), strict=True):
        added = set_of((signs > 0).nonzero()[0].tolist())
        taken = set_of((signs < 0).nonzero()[0].tolist())
        totals.append(Total(added, taken, int(value), zone=zone, is_plain=bool(is_plain)))
    return totals


@lru_cache(maxsize=_CACHE_SIZE)
def combinations_for(size: int, options: tuple[int, ...], value: int) -> tuple[int, ...]:
    """The sets of different digits with a sum, of which each cell has one and each has a cell."""
    offered = reduce(or_, options, 0)
    return tuple(
        combination
        for combination in combinations_of(size).get((len(options), value), ())
        if not combination & ~offered and all(digits & combination for digits in options)
    )


@lru_cache(maxsize=_CACHE_SIZE)
def arranged(options: tuple[int, ...], combinations: tuple[int, ...]) -> tuple[int, ...]:
    """The digits that each cell takes in some arrangement of one of the combinations."""
    # Going back from the last cell: the sets of digits that may be left for the cells before.
    left = [set(combinations)]
    for digits in reversed(options):
        left.append({rest ^ 1 << digit for rest in left[-1] for digit in bits(rest & digits)})
    used = left.pop()  # the empty set, if there is any arrangement
    taken = []
    for digits in options:
        wanted = left.pop()
        steps = [(rest, 1 << digit) for rest in used for digit in bits(digits & ~rest)]
        steps = [(rest, single) for rest, single in steps if rest | single in wanted]
        used = {rest | single for rest, single in steps}
        taken.append(sum({single for _, single in steps}))
    return tuple(taken)


def _fillings(
    values: list[list[int]], rivals: tuple[int, ...], value: int, chosen: tuple[int, ...] = ()
) -> Iterator[tuple[int, ...]]:
    """Each way to go on from the `chosen` values, so that the rest make `value`."""
    at = len(chosen)
    if at == len(values):
        yield chosen
        return
    least = sum(min(choices) for choices in values[at + 1 :])
    most = sum(max(choices) for choices in values[at + 1 :])
    taken = {abs(chosen[other]) for other in bits(rivals[at]) if other < at}
    for term in values[at]:
        if least <= value - term <= most and abs(term) not in taken:
            yield from _fillings(values, rivals, value - term, (*chosen, term))


@lru_cache(maxsize=_CACHE_SIZE)
def _supported(
    options: tuple[int, ...], signs: tuple[int, ...], rivals: tuple[int, ...], value: int
) -> tuple[int, ...]:
    """As `arranged`, where a cell must differ only from its `rivals`, and may count negatively."""
    supported = [0] * len(options)
    if not all(options):
        return tuple(supported)
    values = [
        [sign * (digit + 1) for digit in bits(digits)]
        for digits, sign in zip(options, signs, strict=True)
    ]
    for at, choices in enumerate(values):
        for term in choices:
            if not supported[at] >> abs(term) - 1 & 1:
                trial = [*values[:at], [term], *values[at + 1 :]]
                for cell, filled in enumerate(next(_fillings(trial, rivals, value), ())):
                    supported[cell] |= 1 << abs(filled) - 1
    return tuple(supported)


def is_like_a_cage(geometry: Geometry, total: Total) -> bool:
    return not total.taken and geometry.are_all_peers(total.added)


def possible(geometry: Geometry, total: Total, options: tuple[int, ...]) -> tuple[int, ...]:
    """Of the options of a total's cells, those that some way of making it uses."""
    if is_like_a_cage(geometry, total):
        return arranged(options, combinations_for(geometry.size, options, total.value))
    cells = list(bits(total.cells))
    signs = tuple(1 if total.added >> cell & 1 else -1 for cell in cells)
    rivals = tuple(
        set_of(at for at, other in enumerate(cells) if geometry.peers[cell] >> other & 1)
        for cell in cells
    )
    return _supported(options, signs, rivals, total.value)


def equation(geometry: Geometry, total: Total) -> str:
    """A total in signs: `r1c1 + r1c2 - r2c3 = 7`."""
    if not total.added:
        return equation(geometry, Total(total.taken, 0, -total.value))
    added = " + ".join(map(geometry.name, bits(total.added)))
    taken = "".join(f" - {geometry.name(cell)}" for cell in bits(total.taken))
    return f"{added}{taken} = {total.value}"
