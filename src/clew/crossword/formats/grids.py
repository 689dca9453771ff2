"""Grids as text: the classic slot file, and drawings."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from clew import text
from clew.crossword.grid import BLOCK, EMPTY, MAX_SIDE, Cell, Direction, Grid, Slot
from clew.crossword.grid import check_size as check_grid_size
from clew.crossword.grid import claim as claim_cells
from clew.errors import InputError

_DIRECTIONS: dict[str, Direction] = {"h": "across", "v": "down"}
_SYMBOLS = {**dict.fromkeys("#■█", BLOCK), **dict.fromkeys("._?□", EMPTY), "": EMPTY}
_NUMBER = re.compile(r"[+-]?\d{1,9}(\.0+)?", re.ASCII)
Lines = list[tuple[int, str]]


def parse(source: text.Text) -> Grid:
    lines = [(number, line) for number, line in source.lines() if line.strip(" ")]
    # Word processors turn three typed dots into one character.
    lines = [(number, line.replace("…", "...")) for number, line in lines]
    lines = [(number, line) for number, line in lines if not line.lstrip().startswith("//")]
    if not any(line.strip() for _, line in lines):
        raise source.error("there is no grid here: the file is empty")
    # A drawing has no digits, so a line that starts with two numbers settles which format it is.
    for index, (_, line) in enumerate(lines):
        fields = _fields(line)
        if len(fields) >= 2 and all(map(_NUMBER.fullmatch, fields[:2])):
            _skip_titles(source, [each for each in lines[:index] if _fields(each[1])])
            return _slot_file(source, lines[index:])
    return _drawing(source, lines)


@contextmanager
def _blame(source: text.Text, line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise source.error(error.cause, line, hint=error.hint) from None


def _skip_titles(source: text.Text, titles: Lines) -> None:
    for number, line in titles[:5]:
        source.warn(f"line {number} ({text.excerpt(line.strip())}) was taken as a title")
    if len(titles) > 5:
        raise source.error("this is not part of a grid or a slot file", titles[5][0])


def _fields(line: str) -> list[str]:
    return re.findall(r"""[^\s,;"']+""", re.split("#|//", line, maxsplit=1)[0])


def _integers(fields: list[str], names: list[str]) -> list[int]:
    for field, name in zip(fields, names, strict=False):
        if not _NUMBER.fullmatch(field):
            raise InputError(f"{name} must be a whole number, not {text.excerpt(field)}")
    return [int(field.partition(".")[0]) for field in fields[: len(names)]]


def _slot(fields: list[str]) -> Slot:
    if len(fields) != 4:
        raise InputError(
            f"expected X Y LENGTH DIRECTION, found {text.counted(len(fields), 'field')}"
        )
    col, row, length = _integers(fields, ["X", "Y", "LENGTH"])
    if fields[3].lower() not in _DIRECTIONS:
        raise InputError(
            f"unknown direction {text.excerpt(fields[3])}", hint="use h (right) or v (down)"
        )
    return Slot(row, col, length, _DIRECTIONS[fields[3].lower()])


def _slot_file(source: text.Text, lines: Lines) -> Grid:
    (first, size), *rest = ((number, _fields(line)) for number, line in lines)
    with _blame(source, first):
        if len(size) != 2:
            raise InputError("a slot file starts with the line WIDTH HEIGHT")
        width, height = _integers(size, ["WIDTH", "HEIGHT"])
        check_grid_size(max(height, 0), max(width, 0))
    slots: list[Slot] = []
    taken: dict[tuple[Cell, str], Slot] = {}
    for number, fields in rest:
        is_header = not slots and [field.lower() for field in fields[:2]] == ["x", "y"]
        if fields and not is_header:
            with _blame(source, number):
                slots.append(_slot(fields))
                claim_cells(slots[-1], height, width, taken)
    if not slots:
        raise source.error("no slots follow the size", first, hint="add X Y LENGTH DIRECTION lines")
    used = {cell for cell, _ in taken}
    rows = ([EMPTY if (r, c) in used else BLOCK for c in range(width)] for r in range(height))
    return Grid(map("".join, rows), slots)


def _is_prose(line: str) -> bool:
    """Whether the line has several words, which a row of single cells never has."""
    words = re.split(r"[\s:]+", line.strip(' \t,;"'))
    return len(words) > 1 and any(re.search(r"[^\W\d_]{2}", word) for word in words)


def _row(line: str, separator: str | None) -> list[str]:
    if separator:
        return text.cells(line, separator)
    line = line.strip().strip('"')
    spaced = line.split()
    return spaced if all(len(cell) == 1 for cell in spaced) else list(line)


def _separator(lines: Lines) -> str | None:
    """The character between cells, if the grid came from a spreadsheet with a cell for each."""
    for separator in "\t,;":
        if any(separator in line for _, line in lines):
            rows = [text.cells(line, separator) for _, line in lines]
            if sum(max(map(len, row)) <= 1 for row in rows) > len(rows) / 2:
                return separator
    return None


def _drawing(source: text.Text, lines: Lines) -> Grid:
    if len(lines) > 4 * MAX_SIDE:
        raise source.error(f"the grid has more than {MAX_SIDE} rows, which is the limit")
    comments = [each for each in lines if each[1].lstrip()[:2] == "# " and _is_prose(each[1])]
    lines = [each for each in lines if each not in comments]
    start = next((index for index, (_, line) in enumerate(lines) if not _is_prose(line)), 0)
    titles, lines = lines[:start], lines[start:]
    separator = _separator(lines)
    if not separator:
        lines = [(number, line.rstrip("\t,;")) for number, line in lines if line.strip(" \t,;")]
    rows = [(number, _row(line, separator)) for number, line in lines]
    if not rows:
        raise source.error("there is no grid here, only comments")
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    # A line as wide as the grid, with nothing but cells and spaces, may be a mistyped row.
    for number, line in titles + comments:
        if len(line.rstrip()) == width and re.search(r"[.#]", line[1:]):
            raise source.error("a space is not a cell", number, hint="use . for an empty cell")
    _skip_titles(source, titles)
    if (top := lines[0][1].strip()).isalpha() and top.istitle() and len(top) == width > 1:
        source.warn(
            f"line {lines[0][0]} ({text.excerpt(top)}) was taken as a row;"
            " if it is a title, start it with //"
        )
    for number, cells in rows:
        for column, cell in enumerate(cells, 1):
            if cell not in _SYMBOLS and not (len(cell) == 1 and cell.isalpha()):
                raise source.error(
                    f"{text.excerpt(cell)} is not a cell",
                    number,
                    column,
                    hint="use # for a block, . for an empty cell, or one letter",
                )
        if len(cells) != width:
            cause = f"this row has {text.counted(len(cells), 'cell')}, but others have {width}"
            raise source.error(cause, number)
    with _blame(source, rows[0][0]):
        grid = Grid("".join(_SYMBOLS.get(cell, cell) for cell in cells) for _, cells in rows)
        if not grid.slots:
            raise InputError("the grid has no slots", hint="a slot is a run of two or more cells")
    return grid
