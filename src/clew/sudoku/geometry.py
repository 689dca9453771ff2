"""The vocabulary. A *cell* is numbered from 0 in reading order. A *unit* is a box, row or column.
A cell's *peers* share a unit with it. A set of cells is an integer with a bit for each."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from clew.errors import InputError
from clew.text import listed

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"


class Unit(NamedTuple):
    kind: str
    number: int
    cells: tuple[int, ...]
    mask: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


def bits(mask: int) -> Iterable[int]:
    """The positions of the set bits, lowest first. Small sets recur, so they are remembered."""
    return _each_bit(mask) if mask >> 81 else _few_bits(mask)


@lru_cache(maxsize=1 << 14)
def _few_bits(mask: int) -> tuple[int, ...]:
    return tuple(_each_bit(mask))


def _each_bit(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def only_bit(mask: int) -> int:
    return mask.bit_length() - 1


def check_size(size: int) -> None:
    if size not in BOXES:
        raise InputError(f"the size must be one of {', '.join(map(str, BOXES))}, not {size!r}")


class Geometry:
    def __init__(self, size: int) -> None:
        self.size, self.area = size, size * size
        self.box_height, self.box_width = height, width = BOXES[size]
        places = [
            (cell // size // height * height + cell % size // width, cell // size, cell % size)
            for cell in range(self.area)
        ]

        def units(kind: str, axis: int) -> list[Unit]:
            groups = [[c for c in range(self.area) if places[c][axis] == n] for n in range(size)]
            return [
                Unit(kind, number, tuple(cells), sum(1 << cell for cell in cells))
                for number, cells in enumerate(groups, 1)
            ]

        self.boxes, self.rows, self.columns = units("box", 0), units("row", 1), units("column", 2)
        self.lines = self.rows + self.columns
        self.units = self.boxes + self.lines
        self.units_of = [(self.boxes[b], self.rows[r], self.columns[c]) for b, r, c in places]
        self.peers = [
            (box.mask | row.mask | column.mask) ^ 1 << cell
            for cell, (box, row, column) in enumerate(self.units_of)
        ]
        self.seen_by_all = lru_cache(maxsize=1 << 14)(self._seen_by_all)

    def _seen_by_all(self, cells: int) -> int:
        """The cells that are peers of every one of these."""
        seen = (1 << self.area) - 1
        for cell in bits(cells):
            seen &= self.peers[cell]
        return seen

    def units_holding(self, cells: int) -> list[Unit]:
        return [unit for unit in self.units_of[only_bit(cells)] if not cells & ~unit.mask]

    def place(self, cell: int) -> tuple[int, int]:
        return cell // self.size + 1, cell % self.size + 1

    def name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def names(self, cells: int, last: str = "and") -> str:
        return listed([self.name(cell) for cell in bits(cells)], self.area, last)


@cache
def geometry(size: int) -> Geometry:
    check_size(size)
    return Geometry(size)
