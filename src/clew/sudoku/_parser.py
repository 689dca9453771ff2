"""Lines of text into puzzles: one to a line, or drawn as grids among titles and rules."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clew import text
from clew.errors import InputError
from clew.sudoku import _cells
from clew.sudoku.geometry import BOXES
from clew.sudoku.grid import Sudoku

MAX_LINE = 10_000
_RULE = re.compile(r"(?=.*(--|==|[─━═]))[-=+*.:'|\s\u2500-\u257f]+")
_COMMENT = re.compile(r"\s*(#|//|%|```|\[(?!None|null|nan)[A-Za-z]{2}|<)")
_BETWEEN_ROWS = re.compile(r"(?<=[\]})]),\s*(?=[\[{(])")
_SIZE_OR_DATE = re.compile(r"(\d\d?) ?x ?\1|\d{4}-\d\d-\d\d")
_HISTORY = re.compile(r"[IE]\d{3,6}")  # the moves that Simple Sudoku keeps under the grid


class Entry(NamedTuple):
    line: int
    puzzle: Sudoku | InputError


class _Row(NamedTuple):
    line: int
    cells: list[str]


class Parser:
    """Whatever is meant as a puzzle gives one entry, so a bad one keeps its place."""

    def __init__(self, name: str | None, head: list[str], size: int | None = None) -> None:
        self._source = text.Text("", name)
        head = [
            _cells.unwrapped(line)
            for line in head
            if len(line) < MAX_LINE and not _COMMENT.match(line)
        ]
        rows = [row for line in head if not _RULE.fullmatch(line) and (row := _cells.row_of(line))]
        self._dash_is_blank = any("-" in row for row in rows)
        self._fours = size == 4 if size else _are_fours([row for row in rows if len(row) == 16])
        self._rows: list[_Row] = []
        self._double_spaced = self._framed = self.one_a_line = False
        self._last_grid: Sudoku | None = None
        self._said: set[str] = set()

    def feed(self, number: int, line: str) -> Iterator[Entry]:
        if len(line) > MAX_LINE:
            yield self._error(number, f"this line is longer than the limit of {MAX_LINE:,}")
            return
        if game := re.search(r"""<game\b.*\bdata=["']([^"']*)""", line):
            line, self.one_a_line = game[1], True
        if _COMMENT.match(line):
            return
        rows = [_cells.unwrapped(part) for part in _BETWEEN_ROWS.split(line)]
        line = _cells.unwrapped(line) if len(rows) > 1 else rows[0]
        if len(rows) > 1 and _are_some_rows(rows):
            for row in rows:
                yield from self._other(number, row)
        elif not line.strip(" ") or (not line.strip(" \t,;") and self.one_a_line):
            yield from self._gap()
        elif _RULE.fullmatch(line) and not self._is_dashed_row(line):
            self._framed |= line.strip().startswith("*-")
        elif cells := _cells.puzzle_of(line, fours=self._fours and not self._rows):
            yield from self.close()
            self.one_a_line = True
            yield self._entry([_Row(number, cells)])
        elif not _HISTORY.fullmatch(line.strip()):
            yield from self._other(number, line)

    def _is_dashed_row(self, line: str) -> bool:
        return self._dash_is_blank and "+" not in line and line.count("-") in BOXES

    def _other(self, number: int, line: str) -> Iterator[Entry]:
        row = _cells.row_of(line)
        rough = row or (None if _SIZE_OR_DATE.fullmatch(line.strip()) else _cells.rough_row(line))
        longest = max(map(len, re.findall(r"[^\s,;:]+", line)), default=0)
        if (
            (self.one_a_line and not row and not self._rows)
            or (rough and len(rough) > 30)
            or longest > 60
        ):
            yield from self.close()
            yield self._error(number, _what_is_wrong(line))
        elif rough:
            self._rows.append(_Row(number, rough))
            yield from self._close_if_whole()
        else:  # a title
            yield from self.close()

    def _close_if_whole(self) -> Iterator[Entry]:
        """Only the rows after it can tell if the first is a spreadsheet's gap or its header."""
        first, width = self._rows[0].cells, self._width()
        if _numbers_columns(first):
            if len(self._rows) > width + 1:  # no header, and the next grid has begun
                self._rows, following = self._rows[:width], self._rows[width:]
                double_spaced = self._double_spaced
                yield from self.close()
                self._rows, self._double_spaced = following, double_spaced
        elif len(self._rows) >= (width if any(first) else 3 * width):
            yield from self.close()

    def _width(self) -> int:
        widths = Counter(len(row.cells) for row in self._rows)
        return max(widths, key=lambda width: (widths[width], width in BOXES, width))

    def _gap(self) -> Iterator[Entry]:
        """An empty line may part a grid's bands, or all of its rows; elsewhere it ends the grid."""
        self._double_spaced |= len(self._rows) == 1
        if self._rows and not self._double_spaced:
            height = BOXES.get(self._width(), (3, 3))[0]
            if len(self._rows) % height or len(self._rows) == self._width():
                yield from self.close()

    def close(self) -> Iterator[Entry]:
        """End the grid that is being read, if any."""
        if not self._rows:
            return
        rows, width = self._rows, self._width()
        self._rows, self._double_spaced = [], False
        if len(rows) == width + 1 and _numbers_columns(rows[0].cells):
            self._say("header", f"line {rows[0].line} was taken as the numbers of the columns")
            rows = rows[1:]
        odd = next((row for row in rows if len(row.cells) != width), None)
        filled = [at for at, row in enumerate(rows) if any(row.cells)]
        if len(rows) != width and not filled:
            return  # a spreadsheet's empty rows
        if len(rows) > width and filled[-1] - filled[0] < width:
            starts = range(max(0, filled[-1] + 1 - width), min(filled[0], len(rows) - width) + 1)
            if len(starts) > 1:
                cause = "it is not clear which of the empty rows belong to this grid"
                yield self._error(rows[0].line, cause, "delete the others, or write 0 for a blank")
                return
            rows = rows[starts[0] : starts[0] + width]
        if odd:
            yield self._error(
                odd.line, f"this row has {len(odd.cells)} cells, but others have {width}"
            )
        elif width not in BOXES or len(rows) != width:
            cause = f"this grid has {text.counted(len(rows), 'row')} of {width} cells"
            yield self._error(
                rows[0].line,
                cause,
                f"a sudoku is a square of {text.listed(list(map(str, BOXES)), last='or')}",
            )
        elif not self._follows_on(entry := self._entry(rows), rows):
            yield entry

    def _follows_on(self, entry: Entry, rows: list[_Row]) -> bool:
        """Whether this grid is the last one's solution, pencil marks or progress."""
        last, grid = self._last_grid, entry.puzzle
        if isinstance(grid, Sudoku):
            is_later_state = (
                self._framed or all(grid.cells) or any(_cells.has_marks(row.cells) for row in rows)
            )
            if last and is_later_state and _continues(last, grid):
                self._say(
                    "solution",
                    f"the grid at line {entry.line} continues the one before,"
                    " so it and any like it were skipped",
                )
                return True
        self._last_grid = grid if isinstance(grid, Sudoku) else None
        return False

    def _entry(self, rows: list[_Row]) -> Entry:
        cells = [cell for row in rows for cell in row.cells]
        try:
            puzzle = _cells.sudoku_of(cells)
        except _cells.BadCell as error:
            return self._error(rows[min(error.row, len(rows) - 1)].line, error.cause)
        if _cells.has_marks(cells):
            self._say(
                "marks", f"line {rows[0].line}: cells with several pencil marks were read as blanks"
            )
        return Entry(rows[0].line, puzzle)

    def _error(self, line: int, cause: str, hint: str | None = None) -> Entry:
        return Entry(line, self._source.error(cause, line, hint=hint))

    def _say(self, topic: str, message: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            self._source.warn(message)


def _continues(earlier: Sudoku, later: Sudoku) -> bool:
    is_partly_filled = any(earlier.cells) and not all(earlier.cells)
    return (
        is_partly_filled
        and earlier.size == later.size
        and all(old in (0, new) for old, new in zip(earlier.cells, later.cells, strict=True))
    )


def _numbers_columns(cells: list[str]) -> bool:
    return any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1))


def _are_some_rows(parts: list[str]) -> bool:
    """Whether the bracketed parts of a line are rows of a grid, but not all of them."""
    rows = [_cells.row_of(part) for part in parts]
    return all(row and len(row) > len(rows) for row in rows)


def _are_fours(lines: list[list[str]]) -> bool:
    """Whether lines of 16 cells are 4x4 puzzles, not the rows of a 16x16."""
    givens = [[cell for cell in line if cell not in _cells.BLANKS] for line in lines]
    high = sum(not set(line) <= set("1234") for line in givens)
    repeats = any(len(set(line)) < len(line) for line in givens)
    if high:
        return repeats and high <= len(lines) / 4
    return repeats or len(lines) % 16 != 0 or not lines


def _what_is_wrong(line: str) -> str:
    run = max(re.findall(r"[^\s,;:]+", line), key=len, default="")
    if len(run) in _cells.AREAS and (stray := re.search(r"[^0-9._*?xX-]", run)):
        return f"cell {stray.start() + 1} is {stray[0]!r}, not a digit or a blank"
    cells = list(run) if len(run) > 30 else _cells.rough_row(line)
    if not cells:
        return f"{text.excerpt(line.strip())} is not a puzzle"
    nearest = min(_cells.AREAS, key=lambda area: abs(area - len(cells)))
    return f"this puzzle has {len(cells)} cells, not {nearest}"
