"""One line of text as cells: a whole puzzle, a row of one, or neither."""

import math
import re
from collections.abc import Iterator

from clew import text
from clew.errors import InputError
from clew.sudoku.geometry import BOXES, SYMBOLS, geometry
from clew.sudoku.grid import Sudoku

BLANKS = frozenset([*".0_*?-xX·•□–", "", "-1", "None", "null", "nan", "NaN", "0.0"])
AREAS = sorted((size * size for size in BOXES), reverse=True)
HEXADECIMAL, LETTERS = "0123456789ABCDEF", "ABCDEFGHIJKLMNOPQRSTUVWXY"
BARS = "|!│┃║"
_BAR = re.compile(f"[{BARS}]")
_CELL = re.compile(r"[0-9A-Za-z._*?·•□-]+")
_MARKS = re.compile(r"[1-9]{2,9}")
_NOTE = re.compile(r"(?i)\[/?code\]|(\s|(?<=[\]})])|(?<=[\]})],))(#|//).*|/\*.*?\*/")
_CALL = re.compile(r"dtype=[\w.]+|\b(np|numpy)\.\w+|\barray\b|\bnew \w+")
_NAME = re.compile(r"""^[^=]*\w[^=]*=|^\s*\{\s*"\w+"\s*:(?=\s*\[)""")


def unwrapped(line: str) -> str:
    """Without a trailing comment, a forum's tags, or the brackets and name of a program's data."""
    line = _NOTE.sub("", line)
    if re.search(r"[\[\]{}()]", line):
        inside = _NAME.sub("", _CALL.sub("", line))
        if not re.search(r"[A-Za-z]{2}", re.sub("None|null|nan", "", inside)):
            inside = re.sub(r"""(?<![^\s,\[{(])(["']) ?\1""", ".", inside)  # an empty string
            inside = re.sub(r"(?<![\w.])(\d\d?)\.(?=[\s,\]])", r"\1", inside)  # NumPy's floats
            return re.sub(r"""[\[\]{}()'"]""", " ", inside).strip(" \t,;")
    return re.sub(r"""^\s*(['"])([^,;\t'"]*)\1,?\s*$""", r"\2", line)


def _is_value(cell: str, size: int) -> bool:
    if cell in BLANKS or re.fullmatch(r"u?\d{1,2}(\.0)?", cell, re.ASCII):
        return True
    return bool(_MARKS.fullmatch(cell)) if size <= 9 else len(cell) == 1 and cell.upper() in LETTERS


def _readings(line: str) -> Iterator[list[str]]:
    """The ways to cut a line into cells, the likeliest first."""
    for separator in "\t,;":
        if separator in line:
            fields = [field.strip(BARS + " ") for field in text.cells(line, separator)]
            yield fields
            if not fields[-1]:
                yield fields[:-1]
    if len(groups := _BAR.split(line.strip())) > 2:
        groups = groups[not groups[0] : -1 if not groups[-1] else None]
        if all(len(group.split()) <= 1 for group in groups) and len(groups) > 5:
            yield [group.strip() for group in groups]  # a table
    if len(groups) == 3 and len({len(group) for group in groups}) == 1:  # spaces for blanks
        spaced = [group[1::2] if not group[::2].strip() else group for group in groups]
        yield [cell.strip() for cell in "".join(spaced)]
    tokens = re.sub(f"[{BARS}+/:]", " ", line).split()
    if not (len(tokens) == 4 and all(len(token) == 4 for token in tokens)):
        yield tokens
    yield list("".join(tokens))


def row_of(line: str) -> list[str] | None:
    for cells in _readings(line):
        if len(cells) in BOXES and all(_is_value(cell, len(cells)) for cell in cells):
            return cells
    return None


def rough_row(line: str) -> list[str] | None:
    """The cells of a line that is meant as a row, though it is not a sound one."""
    packed = re.sub(rf"[\s,;{BARS}]", "", line)
    cells = next(_readings(line))
    cells = cells if all(len(cell) <= 3 for cell in cells) and len(cells) > 3 else list(packed)
    sound = sum(cell in BLANKS or cell.isdigit() for cell in cells)
    return cells if len(cells) > 2 and sound > 0.7 * len(cells) else None


def puzzle_of(line: str, *, fours: bool) -> list[str] | None:
    """The cells of a line that holds a whole puzzle, perhaps with a label or solution beside it."""
    areas = AREAS if fours else AREAS[:-1]
    if re.match(r"([vg]\d|c\d+){81}(\s|$)", line):  # given, solved and candidate cells
        cells = re.findall(r"([vgc])(\d+)", line)[:81]
        return ["." if kind == "c" else digits for kind, digits in cells]
    words = line.split()
    lists = [word.split(",") for word in words if word.count(",") >= 15]
    runs = [list(run) for run in _CELL.findall(line) if len(run) >= 16]
    runs.sort(key=lambda run: (-len(run), BLANKS.isdisjoint(run)))  # a puzzle before its solution
    for cells in [*lists, *runs, *_readings(line)]:
        size = math.isqrt(len(cells))
        is_label = len(cells) < 81 and any(len(run) > len(cells) for run in runs)
        if len(cells) in areas and not is_label and all(_is_value(cell, size) for cell in cells):
            return cells
    return None


def has_marks(cells: list[str]) -> bool:
    return len(cells) <= 81 and any(map(_MARKS.fullmatch, cells))


def _symbols(cells: list[str], size: int) -> str:
    """Large grids are written 1-9 then A-P, or in hexadecimal, or in letters alone."""
    used = {cell.upper() for cell in cells if cell not in BLANKS or cell in "0xX"} - {""}
    if size == 16 and "0" in used and "G" not in used and max(map(len, used)) == 1:
        if any(cell in BLANKS and cell != "0" for cell in cells) or cells.count("0") == size:
            return HEXADECIMAL
    if size > 9 and used - {"X", "0"} and not any(cell.isdigit() for cell in used - {"0"}):
        if not used - {"X", "0"} <= set(SYMBOLS[9:size]):
            return LETTERS[:size]
    return SYMBOLS[:size]


class BadCell(InputError):  # noqa: N818 (never leaves the reader)
    def __init__(self, cause: str, row: int) -> None:
        super().__init__(cause)
        self.row = row


def sudoku_of(cells: list[str]) -> Sudoku:
    """Where there are pencil marks, every cell has a digit or several, and several are a blank."""
    size = math.isqrt(len(cells))
    symbols, digits = _symbols(cells, size), []
    marked = has_marks(cells) and BLANKS.isdisjoint(cells)
    for index, cell in enumerate(cells):
        number = re.fullmatch(r"u?(\d{1,2})(\.0)?", cell, re.ASCII)
        if len(cell) == 1 and cell.upper() in symbols:
            digits.append(symbols.index(cell.upper()) + 1)
        elif cell in BLANKS or (marked and _MARKS.fullmatch(cell)):
            digits.append(0)
        elif number and int(number[1]) <= size:
            digits.append(int(number[1]))
        else:
            cause = f"{geometry(size).name(index)} is {text.excerpt(cell)}"
            raise BadCell(f"{cause}, not a digit from 1 to {size} or a blank", index // size)
    return Sudoku(digits, symbols)
