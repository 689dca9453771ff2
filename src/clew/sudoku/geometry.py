"""The vocabulary of the rules.

A *cell* is numbered from 0 in reading order. A *unit* holds every digit once: a box, a row, a
column or an extra one. A cell's *peers* must differ from it. A set of cells is an integer with a
bit for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from clew.sudoku.rules import Place, Places, Rules, diagonals_of, windows_of, with_cages
from clew.text import listed

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
_CACHE_SIZE = 1 << 14  # sets whose answers are kept, since the same ones recur
_SMALL_SET = 81  # bits
_GEOMETRIES = 64  # that are kept


class Unit(NamedTuple):
    """Cells that must hold every digit once: as a tuple, and as a set in `mask`."""

    kind: str
    number: int
    cells: tuple[int, ...]
    mask: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" if self.number else f"the {self.kind}"


class CageCells(NamedTuple):
    """A cage's cells, as a tuple and as a set. Its `total` may be unknown."""

    total: int | None
    cells: tuple[int, ...]
    mask: int
    name: str


def bits(mask: int) -> Iterable[int]:
    """The positions of the set bits, lowest first. Small sets recur, so they are cached."""
    return _each_bit(mask) if mask >> _SMALL_SET else _few_bits(mask)


@lru_cache(maxsize=_CACHE_SIZE)
def _few_bits(mask: int) -> tuple[int, ...]:
    return tuple(_each_bit(mask))


def _each_bit(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def set_of(cells: Iterable[int]) -> int:
    """Cells, or digits from 0, as bits."""
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def only_bit(mask: int) -> int:
    """The position of a set's one bit; of the highest, if it has several."""
    return mask.bit_length() - 1


class Geometry:
    """The units, cages and peers that some rules make."""

    def __init__(self, rules: Rules) -> None:
        """For rules that have no cages; `with_cages` adds those."""
        size = rules.size
        self.rules = rules
        self.size = size
        self.area = size * size
        cells = range(self.area)
        box_kind = "region" if "jigsaw" in rules.variants else "box"
        self.boxes = self._units(box_kind, [number - 1 for number in rules.regions])
        self.rows = self._units("row", [cell // size for cell in cells])
        self.columns = self._units("column", [cell % size for cell in cells])
        self.extras = [self._extra(number, places) for number, places in enumerate(rules.units, 1)]
        self.lines = self.rows + self.columns
        self.units = self.boxes + self.lines + self.extras
        self.units_of: list[list[Unit]] = [[] for _ in cells]  # its box, row and column come first
        self.peers = [0] * self.area
        for unit in self.units:
            for cell in unit.cells:
                self.units_of[cell].append(unit)
            self._make_peers(unit.cells)
        for pair in rules.pairs:
            self._make_peers(self.cells_at(pair))
        shares = ((one.mask & other.mask).bit_count() for one, other in combinations(self.units, 2))
        self.most_shared = max(shares)  # cells, by any two units
        self.cages: list[CageCells] = []
        self.seen_by_all = lru_cache(maxsize=_CACHE_SIZE)(self._seen_by_all)

    def with_cages(self, rules: Rules) -> "Geometry":
        """The geometry of rules that differ from these only in having cages."""
        caged = copy(self)
        caged.rules = rules
        caged.peers = list(self.peers)
        caged.cages = []
        caged.seen_by_all = lru_cache(maxsize=_CACHE_SIZE)(caged._seen_by_all)
        for total, places in rules.cages:
            cells = self.cells_at(places)
            title = "cage" if total is None else f"{total} cage"
            name = f"the {title} at {self.name(cells[0])}"
            caged.cages.append(CageCells(total=total, cells=cells, mask=set_of(cells), name=name))
            caged._make_peers(cells)
        return caged

    def _make_peers(self, cells: tuple[int, ...]) -> None:
        mask = set_of(cells)
        for cell in cells:
            self.peers[cell] |= mask ^ 1 << cell

    def _extra(self, number: int, places: Places) -> Unit:
        falling, rising = diagonals_of(self.size)
        windows = windows_of(self.size)
        kind = "extra unit"
        if places in (falling, rising):
            kind = "falling diagonal" if places == falling else "rising diagonal"
            number = 0
        elif places in windows:
            kind = "window"
            number = windows.index(places) + 1
        cells = self.cells_at(places)
        return Unit(kind=kind, number=number, cells=cells, mask=set_of(cells))

    def _units(self, kind: str, index_of: list[int]) -> list[Unit]:
        """The units of one kind, from which of them each cell is in."""
        units = []
        for index in range(self.size):
            cells = tuple(cell for cell in range(self.area) if index_of[cell] == index)
            units.append(Unit(kind=kind, number=index + 1, cells=cells, mask=set_of(cells)))
        return units

    def _seen_by_all(self, cells: int) -> int:
        """The cells that are peers of every one of these."""
        seen = (1 << self.area) - 1
        for cell in bits(cells):
            seen &= self.peers[cell]
        return seen

    def units_holding(self, cells: int) -> list[Unit]:
        """The units that hold all of these cells."""
        return [unit for unit in self.units_of[only_bit(cells)] if not cells & ~unit.mask]

    def are_all_peers(self, cells: int) -> bool:
        """Whether these cells must all differ."""
        return all(cells & ~self.peers[cell] == 1 << cell for cell in bits(cells))

    def cells_at(self, places: Iterable[Place]) -> tuple[int, ...]:
        return tuple([(row - 1) * self.size + col - 1 for row, col in places])

    def place(self, cell: int) -> tuple[int, int]:
        """A cell's row and column, from 1."""
        return cell // self.size + 1, cell % self.size + 1

    def name(self, cell: int) -> str:
        return cell_name(self.size, cell)

    def names(self, cells: int, last: str = "and") -> str:
        return listed([self.name(cell) for cell in bits(cells)], self.area, last)


@lru_cache(maxsize=_GEOMETRIES)
def geometry_of(rules: Rules) -> Geometry:
    if rules.cages:
        return geometry_of(with_cages(rules, ())).with_cages(rules)
    return Geometry(rules)


def units_named(units: Sequence[Unit]) -> str:
    """Units of one kind in words: `row 3`, or `boxes 1 and 2`."""
    first, *more = units
    if not more:
        return str(first)
    kinds = "boxes" if first.kind == "box" else f"{first.kind}s"
    return f"{kinds} {listed([str(unit.number) for unit in units])}"


def cell_name(size: int, cell: int) -> str:
    """A cell as solvers write it: `r1c2`."""
    return f"r{cell // size + 1}c{cell % size + 1}"
