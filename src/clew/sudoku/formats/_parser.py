"""Lines of text into puzzles: one to a line, or drawn as grids among titles and rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clew import text
from clew.errors import InputError
from clew.pasted import Lines, arrays, titles
from clew.sudoku.formats import _cells, _coded, _rows, unread
from clew.sudoku.formats._rows import Row
from clew.sudoku.formats.records import Found
from clew.sudoku.formats.unread import Unread
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.rules import BOXES

MAX_LINE = 10_000
_LONGEST_ROW = 30  # cells; a line with more is meant as a whole puzzle
_LONGEST_WORD = 60  # characters; a longer run is meant as a puzzle too, not as a title
_RULE = re.compile(r"(?=.*(--|==|[─━═]))[-=+*.:'|\s\u2500-\u257f]+")
_TABLE_RULE = re.compile(r"\s*\|(\s*:?-+:?\s*\|){4,}\s*")  # as under a header in Markdown
_COMMENT = re.compile(r"\s*(#|//|%|```|\[(?!None|null|nan)[A-Za-z]{2}|<)")
_SIZE_OR_DATE = re.compile(r"(\d\d?) ?x ?\1|\d{4}-\d\d-\d\d")
_HASHED_ROW = re.compile(r"([\s|,]*[#1-9]){9}[\s|]*")  # with # for a blank
_FEWEST_IN_A_COLUMN = 12  # cells, one to a line, that are meant as a puzzle
_HISTORY = re.compile(r"[IE]\d{3,6}")  # the moves that Simple Sudoku keeps under the grid


class Entry(NamedTuple):
    """A puzzle, or what is wrong with it, and the line where it starts."""

    line: int
    puzzle: Sudoku | InputError


Item = Entry | Progress | Unread  # a player's progress is on the puzzle of the entry before


class Parser:
    """Turns lines into entries. Whatever is meant as a puzzle gives one, so a bad one keeps its
    place."""

    def __init__(self, source: text.Text, head: list[str], size: int | None) -> None:
        self._source = source  # for its name: the lines come one at a time
        hashed = [line for line in head if 1 < line.count("#") < 9 and _HASHED_ROW.fullmatch(line)]
        self._hash_is_blank = len(hashed) > 3
        head = [
            arrays.unwrapped(line)
            for line in head
            if len(line) < MAX_LINE and not _COMMENT.match(line)
        ]
        head = [line for line in head if not _TABLE_RULE.fullmatch(line)]
        rows = [row for line in head if not _RULE.fullmatch(line) and (row := _cells.row_of(line))]
        self._size = size
        self._dash_is_blank = any("-" in row for row in rows)
        self._fours = size == 4 if size else _are_fours([row for row in rows if len(row) == 16])
        self._rows: list[Row] = []
        self._column: list[Row] = []  # lines of one cell each
        self._double_spaced = False
        self._framed = False
        self.one_a_line = False
        self._last_grid: Sudoku | None = None
        self._warned_of: set[str] = set()

    def feed(self, number: int, line: str) -> Iterator[Item]:
        """Take the next line, and give any entries that it completes."""
        if found := _coded.found_on(line):
            yield from self.close()
            yield from self.entries_of(number, found)
            return
        if len(line) > MAX_LINE:
            yield self._error(number, f"this line is longer than the limit of {MAX_LINE:,}")
            return
        if game := re.search(r"""<game\b.*\bdata=["']([^"']*)""", line):
            line = game[1]
            self.one_a_line = True
        if self._is_hashed_row(line):
            self._warn_once("hash", f"line {number}: '#' was taken for a blank")
            line = line.replace("#", ".")
        if _COMMENT.match(line):
            yield from unread.in_title(line, lasts=True)
            return
        label = line
        rows = [arrays.unwrapped(part) for part in arrays.bracketed_parts(line)]
        line = arrays.unwrapped(line) if len(rows) > 1 else rows[0]
        if len(rows) > 1 and _are_some_rows(rows):
            for row in rows:
                yield from self._row_or_title(number, row)
        elif self._column and not line.strip(" \t[](){},;"):
            return  # the brackets round a column of cells
        elif not line.strip(" ") or (not line.strip(" \t,;") and self.one_a_line):
            yield from self._gap()
        elif (_RULE.fullmatch(line) or _TABLE_RULE.fullmatch(line)) and not self._is_dashed_row(
            line
        ):
            if line.strip().startswith("*-"):
                self._framed = True
        elif cells := _cells.puzzle_of(line, fours=self._fours and not self._rows):
            yield from self.close()
            self.one_a_line = True
            yield from unread.in_title(label)
            for puzzle in _cells.puzzles_on(line, cells):
                yield self._entry([Row(number, puzzle)])
        elif not self._rows and _cells.is_one_cell(line):
            self._column.append(Row(number, [line.strip(" \t,;\"'")]))
        elif not _HISTORY.fullmatch(line.strip()):
            yield from unread.in_title(label.partition("#")[2])
            yield from self._row_or_title(number, line)

    def entries_of(self, number: int, found: Iterable[Found]) -> Iterator[Item]:
        """The entries for what was found in JSON, or in another code, at a line."""
        for each in found:
            if isinstance(each, InputError):
                yield self._error(number, each.cause, each.hint)
            elif isinstance(each, Unread):
                yield each
            elif isinstance(each, Sudoku):
                yield Entry(number, each)
            else:
                entries = list(
                    entries_in(self._source, [(number, line) for line in each], self._size)
                )
                cause = f"{text.excerpt(' '.join(each))} is not a puzzle"
                yield from entries or [self._error(number, cause)]

    def _is_hashed_row(self, line: str) -> bool:
        """Whether a line is a row with # for its blanks, and so no comment."""
        return self._hash_is_blank and bool(_HASHED_ROW.fullmatch(line))

    def _close_column(self) -> Iterator[Item]:
        """End any run of lines with one cell each. A few are only a size, or a puzzle's number."""
        lines = self._column
        self._column = []
        if len(lines) < _FEWEST_IN_A_COLUMN and not self.one_a_line:
            return
        area = len(lines) if len(lines) in _cells.AREAS else 81
        for start in range(0, len(lines), area):
            column = lines[start : start + area]
            if len(lines) % area == 0:
                yield self._entry([Row(column[0].line, [row.cells[0] for row in column])])
            elif start == 0:
                cause = f"these {len(lines):,} lines of one cell each are not a whole puzzle"
                yield self._error(column[0].line, cause)

    def _is_dashed_row(self, line: str) -> bool:
        return self._dash_is_blank and "+" not in line and line.count("-") in BOXES

    def _row_or_title(self, number: int, line: str) -> Iterator[Item]:
        """Take a line that is not a whole puzzle: a row, a damaged puzzle or a title."""
        row = _cells.row_of(line)
        rough = row
        if not row and not _SIZE_OR_DATE.fullmatch(line.strip()):
            rough = _cells.rough_row(line)
        longest = max(map(len, re.findall(r"[^\s,;:]+", line)), default=0)
        labelled = _rows.row_at(number, line, rough)
        if (
            (self.one_a_line and not row and not self._rows and not (labelled and labelled.bare))
            or (rough and len(rough) > _LONGEST_ROW)
            or longest > _LONGEST_WORD
        ):
            yield from self.close()
            yield self._error(number, _what_is_wrong(line))
        elif labelled:
            yield from self._close_column()
            self._rows.append(labelled)
            yield from self._close_if_whole()
        else:
            yield from self.close()
            yield from unread.in_title(line, lasts=True)

    def _close_if_whole(self) -> Iterator[Item]:
        """End the grid if it has all its rows.

        Only the rows after it can tell if the first is a spreadsheet's gap or its header.
        """
        first = self._rows[0].cells
        width = self._width()
        if self._trim():
            yield from self.close()
        elif _is_header(first):
            if len(self._rows) > width + 1:  # no header, and the next grid has begun
                following = self._rows[width:]
                self._rows = self._rows[:width]
                double_spaced = self._double_spaced
                yield from self.close()
                self._rows = following
                self._double_spaced = double_spaced
        elif (any(first) and len(self._rows) >= width) or len(self._rows) >= 3 * width:
            yield from self.close()

    def _trim(self, is_ending: bool = False) -> bool:
        """If the rows are a whole grid once labels and spare columns are left out, leave those
        out."""
        has_header = _is_header(self._rows[0].cells)
        rows = _rows.trimmed(self._rows[1:] if has_header else self._rows, is_ending)
        # The first rows of a 9x9 could pass for a smaller grid with spare columns.
        if rows is None or (len(rows) < min(self._width(), 9) and not is_ending):
            return False
        self._warn_once(
            "trim", f"line {rows[0].line}: labels or empty columns round the grid were left out"
        )
        self._rows = rows
        return True

    def _width(self) -> int:
        widths = Counter(len(row.cells) for row in self._rows)
        return max(widths, key=lambda width: (widths[width], width in BOXES, width))

    def _gap(self) -> Iterator[Item]:
        """Take an empty line. It may part a grid's bands, or all its rows; elsewhere it ends the
        grid."""
        if len(self._rows) == 1:
            self._double_spaced = True
        if self._rows and not self._double_spaced:
            height = BOXES.get(self._width(), (3, 3))[0]
            if len(self._rows) % height or len(self._rows) == self._width():
                yield from self.close()

    def close(self) -> Iterator[Item]:
        """End the grid that is being read, if any."""
        yield from self._close_column()
        if not self._rows:
            return
        if self._width() != 9:  # for then it is more likely a 9x9 that lacks a row
            self._trim(is_ending=True)
        rows = self._rows
        width = self._width()
        self._rows = []
        self._double_spaced = False
        if len(rows) == width + 1 and titles.numbers_columns(rows[0].cells):
            self._warn_once(
                "header", f"line {rows[0].line} was taken as the numbers of the columns"
            )
            rows = rows[1:]
        odd = next((row for row in rows if len(row.cells) != width), None)
        filled = [at for at, row in enumerate(rows) if any(row.cells)]
        if len(rows) != width and not filled:
            return  # a spreadsheet's empty rows
        if len(rows) > width and filled[-1] - filled[0] < width:
            earliest = max(0, filled[-1] + 1 - width)  # that still takes in the last filled row
            latest = min(filled[0], len(rows) - width)
            starts = range(earliest, latest + 1)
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
        elif isinstance(entry.puzzle, Sudoku) and self._last_grid and not all(entry.puzzle.cells):
            yield _progress_from(self._last_grid, entry.puzzle)

    def _follows_on(self, entry: Entry, rows: list[Row]) -> bool:
        """Whether this grid is the last one's solution, pencil marks or progress."""
        last = self._last_grid
        grid = entry.puzzle
        if isinstance(grid, Sudoku):
            is_later_state = (
                self._framed or all(grid.cells) or any(_cells.has_marks(row.cells) for row in rows)
            )
            if last and is_later_state and _continues(last, grid):
                self._warn_once(
                    "solution",
                    f"the grid at line {entry.line} continues the one before,"
                    " so it and any like it were not taken for new puzzles",
                )
                return True
        self._last_grid = grid if isinstance(grid, Sudoku) else None
        return False

    def _entry(self, rows: list[Row]) -> Entry:
        cells = [cell for row in rows for cell in row.cells]
        if blank := _cells.odd_blank(cells):
            self._warn_once("blank", f"line {rows[0].line}: {blank!r} was taken for a blank")
            cells = ["." if cell == blank else cell for cell in cells]
        try:
            puzzle = _cells.sudoku_of(cells)
        except _cells.BadCell as error:
            return self._error(rows[min(error.row, len(rows) - 1)].line, error.cause)
        if _cells.has_marks(cells):
            self._warn_once(
                "marks", f"line {rows[0].line}: several digits in a cell were read as pencil marks"
            )
        return Entry(rows[0].line, puzzle)

    def _error(self, line: int, cause: str, hint: str | None = None) -> Entry:
        return Entry(line, self._source.error(cause, line, hint=hint))

    def _warn_once(self, topic: str, message: str) -> None:
        """Give a note, unless one on this topic has been given."""
        if topic not in self._warned_of:
            self._warned_of.add(topic)
            self._source.warn(message)


def entries_in(source: text.Text, lines: Lines, size: int | None) -> Iterator[Entry]:
    """The puzzles of a few numbered lines."""
    parser = Parser(source, [line for _, line in lines], size)
    for number, line in lines:
        yield from (each for each in parser.feed(number, line) if isinstance(each, Entry))
    yield from (each for each in parser.close() if isinstance(each, Entry))


def _is_header(cells: list[str]) -> bool:
    """Whether a row numbers the columns. That of a 9x9 may have empty cells round the numbers."""
    return titles.numbers_columns(cells) or "".join(cells) in ("123456789", "012345678")


def _progress_from(puzzle: Sudoku, later: Sudoku) -> Progress:
    pairs = zip(puzzle.cells, later.cells, strict=True)
    digits = tuple(0 if given else digit for given, digit in pairs)
    return Progress(digits, later.progress.marks if later.progress else ((),) * len(digits))


def _continues(earlier: Sudoku, later: Sudoku) -> bool:
    is_partly_filled = any(earlier.cells) and not all(earlier.cells)
    return (
        is_partly_filled
        and earlier.size == later.size
        and all(old in (0, new) for old, new in zip(earlier.cells, later.cells, strict=True))
    )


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
    cells = list(run) if len(run) > _LONGEST_ROW else _cells.rough_row(line)
    if not cells:
        return f"{text.excerpt(line.strip())} is not a puzzle"
    nearest = min(_cells.AREAS, key=lambda area: abs(area - len(cells)))
    return f"this puzzle has {len(cells)} cells, not {nearest}"
