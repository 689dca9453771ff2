"""Mazes in digits: the classic grid, and micromouse's list of walls."""

import re

import numpy as np

from clew import text
from clew.maze.formats._rows import any_of, cells_of, tiles_of
from clew.maze.squares import Look, Maze
from clew.pasted import Lines, markers, titles
from clew.pasted.drawings import GLANCE, untitled

BETWEEN = " \t,;[]{}()\"'"
_NAME = r"\s*[^\W\d][^=]*=(?=\s*[\[{(])"  # of a program's flat array
_ROW = re.compile(rf"""(?:{_NAME})?[\s\[{{("']*\d[\d\s,;.\[\]{{}}()"']*(?:(?:#|//).*)?""")
_NOT_CELLS = re.compile(rf"^{_NAME}|(#|//).*|(?<=\d)\.0*(?!\d)")
_NORTH_EAST_SOUTH_WEST = ((-1, 0), (0, 1), (1, 0), (0, -1))


def is_digit_row(line: str) -> bool:
    return bool(_ROW.fullmatch(line[:GLANCE]))


def _is_title(line: str) -> bool:
    """Whether a line is words, a date, `5x6`, or a header that names or numbers the columns."""
    line = line[:GLANCE]
    numbers = [str(int(number)) for number in re.findall(r"\d+", line)]
    if len(numbers) > 3 and titles.numbers_columns(numbers):
        return True
    if is_digit_row(line):
        return False
    return bool(re.search(r"[^\W\d_]{2}|=|\dx\d|\d-\d\d-\d|^\W*([A-Za-z]\W+){2}[A-Za-z]", line))


def _bare_rows(source: text.Text, lines: Lines) -> Lines:
    """Only the rows, and of each only its cells and what parts them."""
    number, line = lines[0]
    if not is_digit_row(line) and re.search(r"([,; \t]+[019]\b){3}", line):
        raise source.error(f"{text.excerpt(line.strip())} has a cell that is not a digit", number)
    lines = markers.without_comments(lines, lambda line: line.lstrip().startswith("#"))
    rows = []
    for number, line in untitled(source, lines, _is_title):
        if re.search("[=#/.]", line):
            line = _NOT_CELLS.sub("", line)
        row = line.strip(BETWEEN)
        if any(bracket in row for bracket in "]})"):
            raise source.error("the brackets here do not make a list of rows", number)
        rows.append((number, row))
    if not rows:
        raise source.error("there is no maze here, only a title")
    return rows


def _starts_with_size(lines: Lines, rows: Lines) -> bool:
    """Whether the first line is the height and width. `rows` are `lines` without separators."""
    if len(rows) < 2:
        return False
    height, width = len(rows) - 1, len(rows[1][1])
    if sorted(re.findall(r"\d+", lines[0][1][:30])) != sorted([str(height), str(width)]):
        return False
    return len(rows[0][1]) != width or (" " in lines[0][1] and " " not in lines[1][1])


def read_digits(source: text.Text, lines: Lines) -> Maze:
    """A maze of 0 for open, 1 for a wall and 9 for an exit; or a micromouse file."""
    lines = _bare_rows(source, lines)
    if micromouse := _wall_list(source, lines):
        return micromouse
    between = str.maketrans("", "", BETWEEN)
    rows = [(number, line.translate(between)) for number, line in lines]
    if _starts_with_size(lines, rows):
        rows, lines = rows[1:], lines[1:]
    separator = re.match(r"\d([^\d]*)", lines[0][1])
    gap = re.sub("[\"']", "", separator[1]) if separator else ""
    for number, line in lines:
        if gap.strip(" ") and re.search(r"[,;\t] *[,;\t]|\d\d", line):
            raise source.error("a cell is empty, or has more than one digit", number)
    characters = tiles_of(source, rows, "01239", "use 0 for open, 1 for a wall and 9 for the exit")
    walls = characters == ord("1")
    exits = cells_of(characters == ord("9"))
    last_row = [(len(walls) - 1, col) for col in np.flatnonzero(~walls[-1]).tolist()]
    if (marked := any_of(characters, "23")).any():
        source.warn("cells marked 2 or 3, as in an earlier answer, were read as open")
    look = Look(characters=np.where(marked, np.uint8(ord("0")), characters), separator=gap)
    return Maze(walls, None, exits or last_row).written_as(look)


def _wall_list(source: text.Text, lines: Lines) -> Maze | None:
    """Micromouse's `x y N E S W`, with y counted from the bottom."""
    is_named = (source.name or "").lower().endswith(".num")
    form = re.compile(r"(\d{1,4})\W+(\d{1,4})" + r"\W+([01])" * 4)
    odd = next((number for number, line in lines if not form.fullmatch(line)), None)
    if odd is not None:
        if is_named:
            raise source.error("expected x y N E S W, with 0 or 1 for each wall", odd)
        return None
    table = np.array([form.findall(line)[0] for _, line in lines], int)
    cols, rows = (table[:, :2].max(axis=0) + 1).tolist()
    if not len(table) == len(np.unique(table[:, :2], axis=0)) == rows * cols:
        if is_named:
            raise source.error(
                f"{rows} rows of {cols} cells need one line each, and there are {len(table)} lines"
            )
        return None
    if not is_named and min(rows, cols) < 3:  # as likely a classic maze of six columns
        return None
    walls = np.zeros((2 * rows + 1, 2 * cols + 1), bool)
    walls[::2, ::2] = True
    for side, (down, right) in enumerate(_NORTH_EAST_SOUTH_WEST, 2):  # after x and y
        x, y = table[table[:, side] == 1, :2].T
        walls[2 * (rows - y) - 1 + down, 2 * x + 1 + right] = True
    return Maze(walls, lattice=True)
