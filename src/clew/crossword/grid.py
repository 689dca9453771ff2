"""The crossword's model: a grid of cells, and the slots that words go in."""

import copy
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType
from typing import Literal, NamedTuple

from clew.errors import InputError
from clew.words.spelling import Spelling

BLOCK, EMPTY = "#", "."
MAX_SIDE = 128
Cell = tuple[int, int]
Direction = Literal["across", "down"]
Bar = tuple[int, int, str]  # a cell's row and column, and "right" or "below"
_RUN = re.compile("[^#]{2,}")
_NUMBER = re.compile("[0-9]{1,6}")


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
        """The row and column of each of its letters, in order."""
        if self.direction == "across":
            return [(self.row, self.col + step) for step in range(self.length)]
        return [(self.row + step, self.col) for step in range(self.length)]


def place_of(slot: Slot) -> Slot:
    """A slot without its number, which another pattern may change."""
    return slot._replace(number=0)


def check_size(height: int, width: int) -> None:
    """Refuse a grid with no cells, or too many."""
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
    """A grid of `rows`, each a string of `#` (block), `.` (empty) and letters.

    Every run of two or more cells between blocks and `bars` is a slot, unless `slots` lists them:
    then cells that merely touch form no word. `rebus` has the content of each cell that holds
    something other than one letter. `labels` replace the usual numbers of the squares.
    """

    def __init__(
        self,
        rows: Iterable[str],
        slots: Iterable[Slot] | None = None,
        *,
        bars: Iterable[Bar] = (),
        rebus: Mapping[Cell, str] | None = None,
        labels: Mapping[Cell, str] | None = None,
    ) -> None:
        self._rows = _checked_rows(rows.split() if isinstance(rows, str) else rows)
        self._rebus: dict[Cell, str] = {}
        self._set_rebus(rebus or {})
        self._bars = frozenset(map(self._checked_bar, bars))
        self._is_listed = slots is not None
        unnumbered = self._runs() if slots is None else self._checked(slots)
        if labels is None:
            labels = _usual_labels(unnumbered)
        self._labels = {self._checked_cell(cell): str(label) for cell, label in labels.items()}
        self._slots = _numbered(unnumbered, self._labels)

    @property
    def rows(self) -> tuple[str, ...]:
        """One character for each cell. A rebus square shows its first letter, or else X."""
        return self._rows

    @property
    def slots(self) -> tuple[Slot, ...]:
        """In the order listed; for a drawn grid by number, across before down."""
        return self._slots

    @property
    def bars(self) -> frozenset[Bar]:
        """Each as `(row, col, "right")` or `(row, col, "below")`, for the cell that it follows."""
        if self._is_listed:
            return self._bars | _bars_between(self)
        return self._bars

    @property
    def rebus(self) -> Mapping[Cell, str]:
        return MappingProxyType(self._rebus)

    @property
    def labels(self) -> Mapping[Cell, str]:
        """What is printed in the corner of each numbered square."""
        return MappingProxyType(self._labels)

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

    def answer(self, slot: Slot) -> str:
        """The slot's pattern with each rebus square in full."""
        return "".join(self._rebus.get((r, c), self._rows[r][c]) for r, c in slot.cells)

    def with_words(self, words: Mapping[Slot, str]) -> "Grid":
        """A copy with these words written in, over whatever was there.

        A word may spell its rebus squares in full. One that is given another letter is lost.
        """
        cells = [list(row) for row in self._rows]
        for slot, word in words.items():
            for (row, col), letter in zip(slot.cells, self._fitted(slot, word), strict=True):
                cells[row][col] = letter
        grid = copy.copy(self)
        grid._rows = _checked_rows(map("".join, cells))
        grid._rebus = {
            (row, col): content
            for (row, col), content in self._rebus.items()
            if grid._rows[row][col] == self._rows[row][col]
        }
        for slot in words:
            grid._check_open(slot)
        return grid

    def with_rebus(self, rebus: Mapping[Cell, str]) -> "Grid":
        """A copy with these rebus squares in place of its own."""
        grid = copy.copy(self)
        grid._set_rebus(rebus)
        return grid

    def open_cells(self) -> set[Cell]:
        rows = enumerate(self.rows)
        return {
            (row, col) for row, cells in rows for col, cell in enumerate(cells) if cell != BLOCK
        }

    @property
    def blocks(self) -> int:
        return "".join(self.rows).count(BLOCK)

    def label(self, slot: Slot) -> str:
        """What is printed in a slot's first square; empty if it is not numbered."""
        return self.labels.get((slot.row, slot.col), "")

    @property
    def has_custom_labels(self) -> bool:
        """Whether its squares are not numbered in the usual way."""
        return self.labels != _usual_labels(self.slots)

    def is_full(self, slot: Slot) -> bool:
        """Whether every cell of a slot has its letter."""
        return EMPTY not in self.pattern(slot)

    @property
    def has_bars(self) -> bool:
        """Whether some cells touch without making a word."""
        return bool(self.bars and _bars_between(self))

    @property
    def is_listed(self) -> bool:
        """Whether its slots were listed, as in a slot file, and not drawn."""
        return self._is_listed

    def folded(self, spelling: Spelling) -> "Grid":
        """The grid with its accents off. A letter that becomes two, as Æ does, is a rebus."""
        contents = {
            cell: spelling.capitals(self.rebus.get(cell, letter))
            for slot in self.slots
            for cell, letter in zip(slot.cells, self.pattern(slot), strict=True)
        }
        words = {slot: "".join(contents[cell][0] for cell in slot.cells) for slot in self.slots}
        rebus = {
            cell: text for cell, text in contents.items() if len(text) > 1 or cell in self.rebus
        }
        return self.with_words(words).with_rebus(rebus)

    def _fitted(self, slot: Slot, word: str) -> str:
        """A word as one character for each cell of a slot."""
        if len(word) == slot.length:
            return word
        form = "".join(
            f"({re.escape(self._rebus[cell])})" if cell in self._rebus else "(.)"
            for cell in slot.cells
        )
        found = re.fullmatch(form, word, re.IGNORECASE)
        if found is None:
            raise InputError(f"{word!r} does not fit the {slot.length} cells of {slot.name}")
        return "".join(
            self._rows[row][col] if (row, col) in self._rebus else letter
            for (row, col), letter in zip(slot.cells, found.groups(), strict=True)
        )

    def _set_rebus(self, rebus: Mapping[Cell, str]) -> None:
        self._rebus = {}
        if not rebus:
            return
        cells = [list(row) for row in self._rows]
        for cell, content in rebus.items():
            row, col = self._checked_cell(cell)
            if not isinstance(content, str) or content in ("", BLOCK, EMPTY):
                raise InputError(f"the rebus square at ({row}, {col}) cannot hold {content!r}")
            if cells[row][col] == BLOCK:
                continue
            content = "".join(map(capital, content))
            cells[row][col] = next(filter(str.isalpha, content), "X")
            if content != cells[row][col]:
                self._rebus[row, col] = content
        self._rows = tuple(map("".join, cells))

    def _checked_cell(self, cell: Cell) -> Cell:
        row, col = cell
        if not (0 <= row < self.height and 0 <= col < self.width):
            raise InputError(f"the cell ({row}, {col}) is outside the grid")
        return row, col

    def _checked_bar(self, bar: Bar) -> Bar:
        row, col, side = bar
        if side not in ("right", "below"):
            raise InputError(f"a bar is 'right' of its cell or 'below' it, not {side!r}")
        self._checked_cell((row, col))
        if beyond(bar)[0] == self.height or beyond(bar)[1] == self.width:
            raise InputError(f"the bar {side} of ({row}, {col}) is on the edge of the grid")
        return row, col, side

    def _check_open(self, slot: Slot) -> None:
        if BLOCK in self.pattern(slot):
            raise InputError(f"the slot at column {slot.col}, row {slot.row} crosses a block")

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
        """A slot for every run of two or more cells, not yet numbered."""
        slots: list[Slot] = []
        for row, line in enumerate(self._rows):
            cuts = [c + 1 for r, c, side in self._bars if r == row and side == "right"]
            slots += (Slot(row, col, length, "across") for col, length in _runs_in(line, cuts))
        for col, line in enumerate(map("".join, zip(*self._rows, strict=True))):
            cuts = [r + 1 for r, c, side in self._bars if c == col and side == "below"]
            slots += (Slot(row, col, length, "down") for row, length in _runs_in(line, cuts))
        return sorted(slots, key=lambda slot: (slot.row, slot.col, slot.direction))

    def _checked(self, slots: Iterable[Slot]) -> list[Slot]:
        listed = list(slots)
        taken: dict[tuple[Cell, str], Slot] = {}
        for slot in listed:
            claim(slot, self.height, self.width, taken)
            self._check_open(slot)
            side = "right" if slot.direction == "across" else "below"
            if any((*cell, side) in self._bars for cell in slot.cells[:-1]):
                raise InputError(f"the slot at column {slot.col}, row {slot.row} crosses a bar")
        return listed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        if (self._rows, self._slots) != (other._rows, other._slots):
            return False
        return (self.bars, self._rebus, self._labels) == (other.bars, other._rebus, other._labels)

    def __hash__(self) -> int:
        return hash((self._rows, self._slots))

    def __str__(self) -> str:
        from clew.crossword.formats import drawing

        if self._bars or self._rebus:
            return drawing.of_grid(self)
        return "\n".join(self._rows)

    def __repr__(self) -> str:
        arguments = [repr(list(self._rows))]
        if self._slots != _numbered(self._runs(), self._labels):
            arguments.append(repr(list(self._slots)))
        if self._bars:
            arguments.append(f"bars={sorted(self._bars)!r}")
        if self._rebus:
            arguments.append(f"rebus={self._rebus!r}")
        if self.has_custom_labels:
            arguments.append(f"labels={self._labels!r}")
        return f"Grid({', '.join(arguments)})"

    def _repr_svg_(self) -> str:
        from clew.crossword.picture import picture

        return picture(self).svg()


def _checked_rows(rows: Iterable[str]) -> tuple[str, ...]:
    checked = tuple("".join(map(capital, unicodedata.normalize("NFC", row))) for row in rows)
    width = len(checked[0]) if checked else 0
    check_size(len(checked), width)
    for number, row in enumerate(checked):
        if len(row) != width:
            raise InputError(f"row {number} has {len(row)} cells, but row 0 has {width}")
        for cell in row:
            if cell not in (BLOCK, EMPTY) and not cell.isalpha():
                raise InputError(f"row {number} has {cell!r}, which is not #, . or a letter")
    return checked


def _runs_in(line: str, cuts: list[int]) -> Iterator[tuple[int, int]]:
    """The start and length of each run of a row or column. `cuts` are the places after its bars."""
    for start, end in pairwise([0, *sorted(cuts), len(line)]):
        for run in _RUN.finditer(line, start, end):
            yield run.start(), len(run[0])


def _usual_labels(slots: Iterable[Slot]) -> dict[Cell, str]:
    """Each cell that starts a slot takes the next number, in reading order."""
    starts = sorted({(slot.row, slot.col) for slot in slots})
    return {start: str(number) for number, start in enumerate(starts, 1)}


def _numbered(slots: list[Slot], labels: Mapping[Cell, str]) -> tuple[Slot, ...]:
    """The slots with their numbers. One whose label is no number of its own gets a spare one."""
    starts = sorted({(slot.row, slot.col) for slot in slots})
    owners: dict[int, Cell] = {}
    for start in starts:
        if _NUMBER.fullmatch(label := labels.get(start, "")):
            owners.setdefault(int(label), start)
    numbers = {start: number for number, start in owners.items()}
    spare = max(owners, default=0)
    for start in starts:
        if start not in numbers:
            spare += 1
            numbers[start] = spare
    return tuple(slot._replace(number=numbers[slot.row, slot.col]) for slot in slots)


def _bars_between(grid: Grid) -> set[Bar]:
    """A bar wherever two open cells touch but are in no one slot."""
    joined = {pair for slot in grid.slots for pair in pairwise(slot.cells)}
    cells = grid.open_cells()
    bars = {(row, col, side) for row, col in cells for side in ("right", "below")}
    return {bar for bar in bars if beyond(bar) in cells and (bar[:2], beyond(bar)) not in joined}


def beyond(bar: Bar) -> Cell:
    """The cell on the far side of a bar."""
    row, col, side = bar
    return (row, col + 1) if side == "right" else (row + 1, col)


def of_cells(cells: Sequence[Sequence[str]], bars: Iterable[Bar] = ()) -> Grid:
    """The grid for cells of any content."""
    rebus = {
        (row, col): content
        for row, contents in enumerate(cells)
        for col, content in enumerate(contents)
        if content not in (BLOCK, EMPTY)
    }
    rows = ["".join(BLOCK if content == BLOCK else EMPTY for content in row) for row in cells]
    return Grid(rows, bars=bars, rebus=rebus)
