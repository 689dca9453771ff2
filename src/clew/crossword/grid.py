"""The crossword's model: a grid of cells, and the slots that words go in."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from clew.errors import InputError

BLOCK, EMPTY = "#", "."
MAX_SIDE = 128
Cell = tuple[int, int]
Direction = Literal["across", "down"]


class Slot(NamedTuple):
    """A place for one word. Rows and columns count from 0; a `Grid` gives the number."""

    row: int
    col: int
    length: int
    direction: Direction
    number: int = 0

    @property
    def name(self) -> str:
        """As setters write it: `17A`, `3D`."""
        return f"{self.number}{self.direction[0].upper()}"

    @property
    def cells(self) -> list[Cell]:
        if self.direction == "across":
            return [(self.row, self.col + step) for step in range(self.length)]
        return [(self.row + step, self.col) for step in range(self.length)]


def check_size(height: int, width: int) -> None:
    if not height or not width:
        raise InputError("the grid has no cells")
    if max(height, width) > MAX_SIDE:
        raise InputError(f"the grid is {width}x{height}, past the limit of {MAX_SIDE}x{MAX_SIDE}")


def capital(letter: str) -> str:
    """One cell in upper case; ß and its like, which would become two letters, stay."""
    upper = letter.upper()
    return upper if len(upper) == 1 else letter


def claim(slot: Slot, height: int, width: int, taken: dict[tuple[Cell, str], Slot]) -> None:
    """Record a slot's cells in `taken`, unless it leaves the grid or overlaps another."""
    if slot.direction not in ("across", "down"):
        raise InputError(f"a slot runs 'across' or 'down', not {slot.direction!r}")
    if slot.length < 1:
        raise InputError(f"a slot's length must be at least 1, not {slot.length}")
    room = width - slot.col if slot.direction == "across" else height - slot.row
    where = f"the slot at column {slot.col}, row {slot.row}"
    if not (0 <= slot.row < height and 0 <= slot.col < width):
        raise InputError(f"{where} starts outside the {width}x{height} grid", hint="count from 0")
    if slot.length > room:
        raise InputError(f"{where} has length {slot.length} and leaves the {width}x{height} grid")
    for cell in slot.cells:
        if other := taken.get((cell, slot.direction)):
            raise InputError(
                f"{where} overlaps the one at column {other.col}, row {other.row},"
                f" which also runs {slot.direction}"
            )
        taken[cell, slot.direction] = slot


class Grid:
    """Rows of `#` (block), `.` (empty) and letters.

    Every run of two or more cells is a slot, unless `slots` lists them: then cells that merely
    touch form no word.
    """

    def __init__(self, rows: Iterable[str], slots: Iterable[Slot] | None = None) -> None:
        if isinstance(rows, str):
            rows = rows.split()
        self._rows = tuple("".join(map(capital, unicodedata.normalize("NFC", row))) for row in rows)
        check_size(self.height, self.width if self._rows else 0)
        for number, row in enumerate(self._rows):
            if len(row) != self.width:
                raise InputError(f"row {number} has {len(row)} cells, but row 0 has {self.width}")
            for cell in row:
                if cell not in (BLOCK, EMPTY) and not cell.isalpha():
                    raise InputError(f"row {number} has {cell!r}, which is not #, . or a letter")
        self._slots = _numbered(self._runs() if slots is None else self._checked(slots))

    @property
    def rows(self) -> tuple[str, ...]:
        return self._rows

    @property
    def slots(self) -> tuple[Slot, ...]:
        """In the order listed; for a drawn grid by number, across before down."""
        return self._slots

    @property
    def height(self) -> int:
        return len(self._rows)

    @property
    def width(self) -> int:
        return len(self._rows[0])

    def slot(self, name: str) -> Slot:
        """The slot called `17A`, `17 across` or `17-Down`."""
        match = re.fullmatch(r"0*(\d+)[ -]?(?:(A)(?:CROSS)?|(D)(?:OWN)?)", name.strip().upper())
        wanted = match and match[1] + (match[2] or match[3])
        for slot in self._slots:
            if slot.name == wanted:
                return slot
        raise InputError(f"the grid has no slot {name!r}", hint="name one like 1A or 2D")

    def pattern(self, slot: Slot) -> str:
        """What the slot holds so far, with `.` for each empty cell."""
        return "".join(self._rows[row][col] for row, col in slot.cells)

    def with_words(self, words: Mapping[Slot, str]) -> "Grid":
        """A copy with these words written in, over whatever was there."""
        cells = [list(row) for row in self._rows]
        for slot, word in words.items():
            if len(word) != slot.length:
                raise InputError(f"{word!r} does not fit the {slot.length} cells of {slot.name}")
            for (row, col), letter in zip(slot.cells, word, strict=True):
                cells[row][col] = letter
        return Grid(map("".join, cells), self._slots)

    @cached_property
    def _slots_at(self) -> dict[Cell, list[Slot]]:
        slots: dict[Cell, list[Slot]] = {}
        for slot in self._slots:
            for cell in slot.cells:
                slots.setdefault(cell, []).append(slot)
        return slots

    def crossings(self, slot: Slot) -> list[Slot]:
        """The slots that share a cell with this one, from its first letter to its last."""
        return [other for cell in slot.cells for other in self._slots_at[cell] if other != slot]

    def _runs(self) -> list[Slot]:
        def runs(lines: Iterable[str]) -> Iterator[tuple[int, int, int]]:
            for index, line in enumerate(lines):
                for run in re.finditer("[^#]{2,}", line):
                    yield index, run.start(), len(run[0])

        columns = map("".join, zip(*self._rows, strict=True))
        slots = [Slot(row, col, length, "across") for row, col, length in runs(self._rows)]
        slots += [Slot(row, col, length, "down") for col, row, length in runs(columns)]
        return sorted(slots, key=lambda slot: (slot.row, slot.col, slot.direction))

    def _checked(self, slots: Iterable[Slot]) -> list[Slot]:
        listed, taken = list(slots), dict[tuple[Cell, str], Slot]()
        for slot in listed:
            claim(slot, self.height, self.width, taken)
            if BLOCK in self.pattern(slot):
                raise InputError(f"the slot at column {slot.col}, row {slot.row} crosses a block")
        return listed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self._rows, self._slots) == (other._rows, other._slots)

    def __hash__(self) -> int:
        return hash((self._rows, self._slots))

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def __repr__(self) -> str:
        if self._slots == _numbered(self._runs()):
            return f"Grid({list(self._rows)!r})"
        return f"Grid({list(self._rows)!r}, {list(self._slots)!r})"

    def _repr_svg_(self) -> str:
        from clew.crossword.picture import picture

        return picture(self).svg()


def _numbered(slots: list[Slot]) -> tuple[Slot, ...]:
    """Each cell that starts a slot takes the next number, in reading order."""
    starts = sorted({(slot.row, slot.col) for slot in slots})
    numbers = {start: number for number, start in enumerate(starts, 1)}
    return tuple(slot._replace(number=numbers[slot.row, slot.col]) for slot in slots)
