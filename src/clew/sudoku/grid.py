"""The sudoku's model."""

import math
import operator
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.records import Record, record
from clew.sudoku.geometry import SYMBOLS, CageCells, bits, cell_name, geometry_of
from clew.sudoku.rules import BOXES, SIZES, Place, Rules, classic, named

_RULING = re.compile(r"^[-+]*\+[-+]*$|[\s|]", re.MULTILINE)  # what `ruled` adds to the cells
_NUMBER_WORDS = {2: "two", 3: "three", 4: "four"}


class Progress(NamedTuple):
    """How far a player has got. For each cell: their own digit or else 0, and its pencil marks.

    The marks count only if every empty cell has some; fewer are notes, which rule nothing out.
    """

    digits: tuple[int, ...]
    marks: tuple[tuple[int, ...], ...]


def _flat(cells: Iterable[Any]) -> tuple[int, ...]:
    """The cells of rows, or of a flat sequence."""
    if isinstance(cells, bytes):
        return tuple(cells)
    try:
        items: list[Any] = list(cells)
        if items and isinstance(items[0], Iterable):
            if any(len(row) != len(items) for row in items):
                raise InputError(f"each of the {len(items)} rows must have {len(items)} cells")
            items = [cell for row in items for cell in row]
        return tuple(map(operator.index, items))
    except TypeError:
        raise InputError("a sudoku's cells must be whole numbers, 0 for a blank") from None


def _digits_of(line: str, symbols: str) -> list[int]:
    """The digits of a line that has a symbol for each cell, and `.` or `0` for a blank."""
    digits = {".": 0, "0": 0} | {symbol: digit for digit, symbol in enumerate(symbols, 1)}
    try:
        return [digits[symbol] for symbol in line]
    except KeyError as error:
        raise InputError(f"{error} is no cell", hint="read other text with sudoku.parse") from None


def _check_digits(cells: tuple[int, ...], size: int) -> None:
    used = set(cells)
    if not 0 <= min(used) <= max(used) <= size:
        cell = next(at for at, digit in enumerate(cells) if not 0 <= digit <= size)
        raise InputError(f"{cell_name(size, cell)} is {cells[cell]}, not 0 to {size}")


def _checked_progress(progress: Progress, size: int) -> Progress:
    digits = _flat(progress.digits)
    marks = tuple(tuple(sorted(set(cell_marks))) for cell_marks in progress.marks)
    if not len(digits) == len(marks) == size**2:
        raise InputError(f"a player's digits and marks must be given for each of {size**2} cells")
    _check_digits(digits, size)
    for cell, cell_marks in enumerate(marks):
        if not set(cell_marks) <= set(range(1, size + 1)):
            raise InputError(f"the marks of {cell_name(size, cell)} must be from 1 to {size}")
    return Progress(digits, marks)


class Sudoku:
    """A grid of digits from 1, with 0 for a blank: its `cells` as printed, in rows, or flat.

    `symbols` are how the digits are written, by default 1-9 and then A-P. The `rules` are by
    default the classic ones. Hints and explanations start from any `progress`.
    """

    __slots__ = ("_cells", "_progress", "_rules", "_symbols")
    _cells: tuple[int, ...]
    _symbols: str | None  # None if the digits were given as numbers
    _rules: Rules
    _progress: Progress | None

    def __init__(
        self,
        cells: str | Iterable[Any],
        symbols: str | None = None,
        *,
        rules: Rules | None = None,
        progress: Progress | None = None,
    ) -> None:
        if isinstance(cells, str):
            line = _RULING.sub("", cells)
            symbols = symbols or SYMBOLS[: math.isqrt(len(line))]
            cells = _digits_of(line, symbols)
        self._cells = _flat(cells)
        size = self.size
        if rules is None and (size not in BOXES or size**2 != len(self._cells)):
            counts = ", ".join(str(each * each) for each in BOXES)
            hint = (
                "a 5x5 or a 7x7 needs a jigsaw's regions" if size in {*SIZES} - {*BOXES} else None
            )
            cause = f"a sudoku has one of {counts} cells, not {len(self._cells):,}"
            raise InputError(cause, hint=hint)
        self._rules = rules or classic(size)
        if self._rules.size**2 != len(self._cells):
            cause = (
                f"the rules are for {self._rules.size**2} cells, but there are {len(self._cells):,}"
            )
            raise InputError(cause)
        _check_digits(self._cells, size)
        self._symbols = symbols or None
        if symbols and not len(set(symbols) - {"."}) == len(symbols) == size:
            raise InputError(f"a sudoku of size {size} needs {size} different symbols")
        self._progress = progress and _checked_progress(progress, size)

    @property
    def cells(self) -> tuple[int, ...]:
        return self._cells

    @property
    def symbols(self) -> str:
        return self._symbols or SYMBOLS[: self.size]

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def progress(self) -> Progress | None:
        return self._progress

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
        return "".join(map(f".{self.symbols}".__getitem__, self._cells))

    def with_cells(self, cells: Iterable[Any], progress: Progress | None = None) -> "Sudoku":
        """Other digits, with the same rules and symbols."""
        return Sudoku(cells, self._symbols, rules=self._rules, progress=progress)

    def with_rules(self, rules: Rules) -> "Sudoku":
        return Sudoku(self._cells, self._symbols, rules=rules, progress=self._progress)

    def givens(self) -> "Sudoku":
        """A puzzle as it was set, without any player's digits."""
        if self.progress is None:
            return self
        pairs = zip(self.cells, self.progress.digits, strict=True)
        return self.with_cells([0 if entered else given for given, entered in pairs])

    def position(self) -> "Sudoku":
        """A puzzle with any player's digits written in."""
        if self.progress is None:
            return self
        pairs = zip(self.cells, self.progress.digits, strict=True)
        return self.with_cells([entered or given for given, entered in pairs])

    def written(self, digit: int) -> str:
        """A digit as it was given: `11` or `B`."""
        return self._symbols[digit - 1] if self._symbols else str(digit)

    def clash(self) -> str | None:
        """A rule that the digits break, in words: `two 5s in row 3`."""
        geometry = geometry_of(self._rules)
        units = geometry.lines + geometry.boxes + geometry.extras
        groups = [(unit.cells, str(unit)) for unit in units]
        groups += ((cage.cells, cage.name) for cage in geometry.cages)
        for cells, name in groups:
            digits = self._digits_in(cells)
            if len(set(digits)) < len(digits):
                digit = max(digits, key=digits.count)
                times = digits.count(digit)
                return f"{_NUMBER_WORDS.get(times, times)} {self.written(digit)}s in {name}"
        for pair in sorted(self._rules.pairs):
            one, other = (self._cells[cell] for cell in geometry.cells_at(pair))
            if one and one == other:
                return f"two {self.written(one)}s at {named(pair)}, which must differ"
        for cage in filter(self._is_missed, geometry.cages):
            digits = self._digits_in(cage.cells)
            return f"digits that add up to {sum(digits)} in {cage.name}"
        return None

    def _digits_in(self, cells: tuple[int, ...]) -> list[int]:
        return [self._cells[cell] for cell in cells if self._cells[cell]]

    def _is_missed(self, cage: CageCells) -> bool:
        """Whether a cage is full and has the wrong sum, or has reached its sum too soon."""
        digits = self._digits_in(cage.cells)
        if cage.total is None:
            return False
        if len(digits) == len(cage.cells):
            return sum(digits) != cage.total
        return sum(digits) >= cage.total

    def clashing_cells(self) -> list[Place]:
        """The row and column of every digit that a peer repeats, or whose cage misses its sum."""
        geometry = geometry_of(self._rules)
        cells = self._cells
        missed = {cell for cage in filter(self._is_missed, geometry.cages) for cell in cage.cells}
        clashing = []
        for cell, digit in enumerate(cells):
            is_repeated = any(cells[peer] == digit for peer in bits(geometry.peers[cell]))
            if digit and (is_repeated or cell in missed):
                clashing.append(geometry.place(cell))
        return clashing

    def to_dict(self) -> Record:
        """What `clew sudoku convert --json` prints."""
        return record(puzzle=self.line, **self._rules.to_dict())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sudoku):
            return NotImplemented
        return self._cells == other._cells and self._rules == other._rules

    def __hash__(self) -> int:
        return hash((self._cells, self._rules))

    def __repr__(self) -> str:
        parts = [repr(self.line)]
        if self.symbols != SYMBOLS[: self.size]:
            parts = [repr(self._cells), repr(self._symbols)]
        if not self._rules.is_classic:
            parts.append(f"rules={self._rules!r}")
        if self._progress:
            parts.append(f"progress={self._progress!r}")
        return f"Sudoku({', '.join(parts)})"

    def __str__(self) -> str:
        return ruled(self._rules, list(self.line))

    def _repr_svg_(self) -> str:
        from clew.sudoku.picture import picture

        return picture(self).svg()


def ruled(rules: Rules, cells: list[str], *, padded: bool = False) -> str:
    """Cells in rows, with lines between any boxes. A `padded` cell is three characters wide."""
    size = rules.size
    height, width = (size, size) if "jigsaw" in rules.variants else BOXES[size]
    gap = "" if padded else " "
    lines = []
    for row in range(size):
        starts = range(row * size, (row + 1) * size, width)
        groups = [gap.join(cells[at : at + width]) for at in starts]
        if row > 0 and row % height == 0:
            box_width = len(groups[0])
            corner = "+" if padded else "-+-"
            lines.append(corner.join(["-" * box_width] * len(groups)))
        lines.append(f"{gap}|{gap}".join(groups))
    return "\n".join(lines)
