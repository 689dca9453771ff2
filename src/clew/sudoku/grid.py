"""The sudoku's model."""

import math
import operator
from collections.abc import Iterable
from typing import Any

from clew.errors import InputError
from clew.sudoku.geometry import BOXES, SYMBOLS, bits, geometry

_NUMBER_WORDS = {2: "two", 3: "three", 4: "four"}


class Sudoku:
    """A grid of digits from 1, with 0 for a blank: from text, rows, or a flat sequence.

    `symbols` are how the digits are written, by default 1-9 and then A-P.
    """

    __slots__ = ("_cells", "_symbols")
    _cells: tuple[int, ...]
    _symbols: str

    def __init__(self, cells: str | Iterable[Any], symbols: str | None = None) -> None:
        if isinstance(cells, str):
            from clew.sudoku.formats import parse

            parsed = parse(cells)
            cells, symbols = parsed.cells, symbols or parsed.symbols
        try:
            items: list[Any] = list(cells)
            if items and isinstance(items[0], Iterable):
                if any(len(row) != len(items) for row in items):
                    raise InputError(f"each of the {len(items)} rows must have {len(items)} cells")
                items = [cell for row in items for cell in row]
            self._cells = tuple(map(operator.index, items))
        except TypeError:
            raise InputError("a sudoku's cells must be whole numbers, 0 for a blank") from None
        size = self.size
        if size not in BOXES or size * size != len(self._cells):
            counts = ", ".join(str(each * each) for each in BOXES)
            raise InputError(f"a sudoku has one of {counts} cells, not {len(self._cells):,}")
        if not 0 <= min(self._cells) <= max(self._cells) <= size:
            cell = next(at for at, digit in enumerate(self._cells) if not 0 <= digit <= size)
            raise InputError(f"{geometry(size).name(cell)} is {self._cells[cell]}, not 0 to {size}")
        self._symbols = symbols or SYMBOLS[:size]
        if not len(set(self._symbols) - {"."}) == len(self._symbols) == size:
            raise InputError(f"a sudoku of size {size} needs {size} different symbols")

    @property
    def cells(self) -> tuple[int, ...]:
        return self._cells

    @property
    def symbols(self) -> str:
        return self._symbols

    @property
    def size(self) -> int:
        return math.isqrt(len(self._cells))

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        size = self.size
        return tuple(self._cells[at : at + size] for at in range(0, size * size, size))

    @property
    def line(self) -> str:
        """All the cells on one line, with `.` for a blank."""
        return "".join(map(f".{self._symbols}".__getitem__, self._cells))

    def clash(self) -> str | None:
        """A digit that is given twice in one unit, in words: `two 5s in row 3`."""
        shape = geometry(self.size)
        for unit in shape.lines + shape.boxes:
            digits = [self._cells[cell] for cell in unit.cells if self._cells[cell]]
            if len(set(digits)) < len(digits):
                digit = max(digits, key=digits.count)
                times = digits.count(digit)
                return f"{_NUMBER_WORDS.get(times, times)} {self._symbols[digit - 1]}s in {unit}"
        return None

    def clashing_cells(self) -> list[tuple[int, int]]:
        """The row and column of every digit that one of its peers repeats."""
        shape, cells = geometry(self.size), self._cells
        return [
            shape.place(cell)
            for cell, digit in enumerate(cells)
            if digit and any(cells[peer] == digit for peer in bits(shape.peers[cell]))
        ]

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Sudoku) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __repr__(self) -> str:
        if self._symbols == SYMBOLS[: self.size]:
            return f"Sudoku({self.line!r})"
        return f"Sudoku({self._cells!r}, {self._symbols!r})"

    def __str__(self) -> str:
        return ruled(self.size, list(self.line))

    def _repr_svg_(self) -> str:
        from clew.sudoku.picture import picture

        return picture(self).svg()


Puzzle = Sudoku | str | Iterable[Any]


def as_sudoku(puzzle: Puzzle) -> Sudoku:
    return puzzle if isinstance(puzzle, Sudoku) else Sudoku(puzzle)


def ruled(size: int, cells: list[str], *, padded: bool = False) -> str:
    """Cells in rows, with lines between the boxes. A `padded` cell is three characters wide."""
    (height, width), lines = BOXES[size], []
    rule = (
        "+".join(["-" * 3 * width] * height)
        if padded
        else "-+-".join(["-" * (2 * width - 1)] * height)
    )
    for row in range(size):
        if row and row % height == 0:
            lines.append(rule)
        starts = range(row * size, (row + 1) * size, width)
        groups = (("" if padded else " ").join(cells[at : at + width]) for at in starts)
        lines.append(("|" if padded else " | ").join(groups))
    return "\n".join(lines)
