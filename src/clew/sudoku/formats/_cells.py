"""One line of text as cells: a whole puzzle, a row of one, or neither."""

import math
import re
from collections.abc import Iterator

from clew import text
from clew.errors import InputError
from clew.pasted import tables
from clew.sudoku.geometry import SYMBOLS, cell_name
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.rules import BOXES, Rules

BLANKS = frozenset([*".0_*?-xXoO·•□–", "", "-1", "None", "null", "nan", "NaN", "NA", "0.0"])
AREAS = sorted((size * size for size in BOXES), reverse=True)
HEXADECIMAL = "0123456789ABCDEF"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
BARS = "|!│┃║"
_LONGEST_ROW = 80  # characters
_BAR = re.compile(f"[{BARS}]")
_CELL = re.compile(r"[0-9A-Za-z._*?·•□-]+")
_CANDIDATES = re.compile("([1.0][2.0][3.0][4.0][5.0][6.0][7.0][8.0][9.0]){81}")
_MARKS = re.compile(r"[1-9]{2,9}")


def _is_value(cell: str, size: int) -> bool:
    """Whether a cell is a blank, a digit or some pencil marks."""
    if cell in BLANKS or re.fullmatch(r"u?\d{1,2}(\.0)?", cell, re.ASCII):
        return True
    return bool(_MARKS.fullmatch(cell)) if size <= 9 else len(cell) == 1 and cell.upper() in LETTERS


def _readings(line: str) -> Iterator[list[str]]:
    """The ways to cut a line into cells, the likeliest first."""
    for separator in "\t,;":
        if separator in line:
            fields = [field.strip(BARS + " ") for field in tables.cells(line, separator)]
            yield fields
            if not fields[-1]:
                yield fields[:-1]
    if len(groups := _BAR.split(line.strip())) > 2:
        if not groups[0]:  # the frame's left side
            groups.pop(0)
        if not groups[-1]:
            groups.pop()
        if all(len(group.split()) <= 1 for group in groups) and len(groups) > 5:
            yield [group.strip() for group in groups]  # a table
    if len(groups) == 3 and len({len(group) for group in groups}) == 1:  # spaces for blanks
        spaced = [group[1::2] if not group[::2].strip() else group for group in groups]
        yield [cell.strip() for cell in "".join(spaced)]
    tokens = re.sub(f"[{BARS}+/:]", " ", line).split()
    if not (len(tokens) == 4 and all(len(token) == 4 for token in tokens)):
        yield tokens
    yield list("".join(tokens))
    if len(line) > _LONGEST_ROW:
        # A whole puzzle, with one separator for cells and another for rows.
        tokens = re.sub(rf"\\[rn]|<br ?/?>|[{BARS}+/:,;'\"\\~]", " ", line).split()
        yield tokens
        yield list("".join(tokens))
        if len(rows := re.split("[-_]", line.strip())) == len(rows[0]):
            yield list("".join(rows))


def is_one_cell(line: str) -> bool:
    cell = line.strip(" \t,;\"'")
    is_cell = (cell in BLANKS and cell != "") or re.fullmatch(r"\d\d?", cell, re.ASCII)
    return bool(is_cell) and len(re.findall("[\t,;]", line.lstrip("\t"))) <= 1


def row_of(line: str) -> list[str] | None:
    """The cells of a line that is a sound row of some size of grid."""
    for cells in _readings(line):
        if len(cells) in BOXES and all(_is_value(cell, len(cells)) for cell in cells):
            return cells
    return None


def rough_row(line: str) -> list[str] | None:
    """The cells of a line that is meant as a row, though it is not a sound one."""
    packed = re.sub(rf"[\s,;{BARS}]", "", line)
    cells = next(_readings(line))
    if len(cells) <= 3 or any(len(cell) > 3 for cell in cells):
        cells = list(packed)
    odd = [cell for cell in cells if cell not in BLANKS and not cell.isdigit()]
    has_one_odd_symbol = len(cells) in BOXES and len(set(odd)) == 1 and len(odd[0]) == 1
    if has_one_odd_symbol and (len(odd) < len(cells) or " " in line.strip() or packed[0].isalpha()):
        return cells
    return cells if len(cells) > 2 and len(odd) < 0.3 * len(cells) else None


def _is_a_marked_row(line: str) -> bool:
    """Whether a line is nine cells with pencil marks, whose digits might pass for a small
    puzzle."""
    cells = re.sub(f"[{BARS},;]", " ", line).split()
    are_marks = all(
        re.fullmatch("u?[1-9]+", cell) and len(set(cell)) == len(cell) for cell in cells
    )
    return len(cells) == 9 and are_marks and (min(map(len, cells)) < 9 or len(set(cells)) == 1)


def puzzle_of(line: str, *, fours: bool) -> list[str] | None:
    """The cells of a line that holds a whole puzzle, perhaps with a label or solution beside it."""
    areas = AREAS if fours else AREAS[:-1]
    if re.match(r"([vg]\d|c\d+){81}(\s|$)", line):  # given, solved and candidate cells
        cells = re.findall(r"([vgc])(\d+)", line)[:81]
        prefixes = {"g": "", "v": "u", "c": "m"}  # as `sudoku_of` reads them
        return [prefixes[kind] + digits for kind, digits in cells]
    if _CANDIDATES.fullmatch(line.strip()):
        digits = [re.sub("[.0]", "", cell) for cell in re.findall(".{9}", line.strip())]
        return [marks if len(marks) == 1 else f"m{marks}" for marks in digits]
    if _is_a_marked_row(line):
        return None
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


def puzzles_on(line: str, first: list[str]) -> list[list[str]]:
    """Every puzzle of a line whose `first` has been found. Solutions and progress are left out."""
    runs = [list(run) for run in _CELL.findall(line) if len(run) == len(first)]
    if first not in runs:
        return [first]
    puzzles: list[list[str]] = []
    for run in runs:
        is_unsolved = run == first or not BLANKS.isdisjoint(run)
        is_sound = all(_is_value(cell, math.isqrt(len(run))) for cell in run)
        if is_unsolved and is_sound and not (puzzles and _adds_to(puzzles[-1], run)):
            puzzles.append(run)
    return puzzles


def _adds_to(earlier: list[str], later: list[str]) -> bool:
    return all(old in BLANKS or old == new for old, new in zip(earlier, later, strict=True))


def odd_blank(cells: list[str]) -> str | None:
    """The one unusual symbol of a grid that has no usual blanks, if it stands in many cells."""
    odd = [cell for cell in cells if not cell.isdigit() or cell == "0"]
    is_alone = len(cells) <= 81 and len(set(odd)) == 1 and len(odd[0]) == 1
    return odd[0] if is_alone and odd[0] not in BLANKS and len(odd) ** 2 > len(cells) else None


def has_marks(cells: list[str]) -> bool:
    """Whether any cell holds several digits, as pencil marks."""
    return len(cells) <= 81 and any(_MARKS.fullmatch(cell) or cell[:1] == "m" for cell in cells)


def _symbols(cells: list[str], size: int) -> str:
    """How the digits are written: 1-9 then A-P, or in hexadecimal, or in letters alone."""
    used = {cell.upper() for cell in cells if cell not in BLANKS or cell in "0xXoO"} - {""}
    if size == 16 and "0" in used and "G" not in used and max(map(len, used)) == 1:
        if any(cell in BLANKS and cell != "0" for cell in cells) or cells.count("0") == size:
            return HEXADECIMAL
    if size > 9 and used - {"X", "O", "0"} and not any(cell.isdigit() for cell in used - {"0"}):
        if not used - {"X", "O", "0"} <= set(SYMBOLS[9:size]):
            return LETTERS[:size]
    return SYMBOLS[:size]


class BadCell(InputError):  # noqa: N818 (never leaves the reader)
    def __init__(self, cause: str, row: int) -> None:
        super().__init__(cause)
        self.row = row


def sudoku_of(cells: list[str], rules: Rules | None = None) -> Sudoku:
    """A puzzle from its cells as written.

    Where there are pencil marks, every cell has a digit or several. A `u` is before a digit that
    the player placed, and an `m` may be before marks.
    """
    size = math.isqrt(len(cells))
    symbols = _symbols(cells, size)
    digits = [0] * len(cells)
    placed = [0] * len(cells)
    marks: list[tuple[int, ...]] = [()] * len(cells)
    is_marked = has_marks(cells) and BLANKS.isdisjoint(cells)
    for index, cell in enumerate(cells):
        number = re.fullmatch(r"u?(\d{1,2})(\.0)?", cell, re.ASCII)
        if len(cell) == 1 and cell.upper() in symbols:
            digits[index] = symbols.index(cell.upper()) + 1
        elif is_marked and re.fullmatch(f"m[{symbols}]+|[{symbols}]{{2,}}", cell):
            marks[index] = tuple(map(int, cell.removeprefix("m")))
        elif number and int(number[1]) <= size:
            digits[index] = int(number[1])
            placed[index] = digits[index] if cell[0] == "u" else 0
        elif cell not in BLANKS:
            cause = f"{cell_name(size, index)} is {text.excerpt(cell)}"
            raise BadCell(f"{cause}, not a digit from 1 to {size} or a blank", index // size)
    progress = Progress(tuple(placed), tuple(marks)) if is_marked or any(placed) else None
    has_numbers = size > 9 and any(len(cell) > 1 and cell.isdigit() for cell in cells)
    return Sudoku(digits, None if has_numbers else symbols, rules=rules, progress=progress)
