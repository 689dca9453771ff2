"""Mazes as text: classic digits, `#` drawings, line drawings, micromouse `.num`, Moving AI maps."""

import os
import re
from collections import Counter
from pathlib import Path

import numpy as np

from clew import files, text
from clew.errors import InputError
from clew.jit import Array
from clew.maze import _images
from clew.maze.grid import MAX_TILES, Cell, Look, Maze, check_size

MAX_BYTES = 3 * MAX_TILES
Lines = list[tuple[int, str]]
_BETWEEN = " \t,;[]{}()\"'"
_DIGIT_ROW = re.compile(
    r"""(?:[A-Za-z][^=]*=)?[\s\[{("']*(?:\d[\d\s,;.\[\]{}()"']*)(?:(?:#|//).*)?"""
)
_RULED_ROW = re.compile(r"\s*([+o])((?:-+| +))\1(?:(?:-+| +)\1)*\s*")
_SOLID = str.maketrans(dict.fromkeys("█▓■", "#") | {"·": "."})
_PROSE = re.compile(r"\s*//|.*(?![xX]+\b)[^\W\d_]{3}")


def read(path: files.FilePath, *, encoding: str | None = None) -> Maze:
    """Read a maze in any of the text formats, or from a picture."""
    name = files.name_of(path)
    if path != "-" and Path(path).is_file():
        with files.reading(path) as stream:
            head = stream.read(1 << 16)
        if not _images.is_picture(head) and head:  # judge the whole by its start, before reading
            is_classic = sum(map(head.count, b"01")) > len(head) / 5
            tiles = len(head.translate(None, b"\r\n\0" + _BETWEEN.encode() * is_classic))
            check_size(os.path.getsize(path) * tiles // len(head) * 999 // 1000, name)  # noqa: PTH202
    return from_bytes(files.read_bytes(path, MAX_BYTES), name, encoding)


def from_bytes(data: bytes, name: str, encoding: str | None = None) -> Maze:
    if _images.is_picture(data[:4096]):
        from clew.maze.pixels import maze_in

        return maze_in(_images.decode(data, name), name)
    return _parse(text.decode(data, name, encoding))


def parse(content: str) -> Maze:
    """Read a maze in any of the text formats from a string."""
    return _parse(text.of(content))


def _parse(source: text.Text) -> Maze:
    content = (
        re.sub(r"\]\s*,\s*\[|\}\s*,\s*\{", "\n", source.content)
        if source.content.count("\n") < 3
        else source.content
    )
    lines = list(text.Text(content).lines())
    filled = [(number, line) for number, line in lines if line.strip(_BETWEEN)]
    if not filled:
        raise source.error("there is no maze here: the file is empty")
    head = [line for _, line in filled[:40]]
    try:
        if head[0].split()[:1] == ["type"]:
            return _moving_ai(source, filled)
        if any(_RULED_ROW.fullmatch(line) and "-" in line for line in head):
            return _line_drawing(source, [each for each in lines if each[1].strip()])
        if any(_DIGIT_ROW.fullmatch(line[:200]) for line in head) and not any(
            "##" in line for line in head
        ):
            return _digits(source, filled)
        return _drawing(source, lines)
    except InputError as error:
        error.file = source.name
        raise


def _untitled(source: text.Text, lines: Lines, is_row: re.Pattern[str] | None = None) -> Lines:
    """Without comments, and without a title above."""
    for number, line in lines[:1] if is_row and not is_row.fullmatch(lines[0][1][:200]) else ():
        if re.search(r"([,; \t]+[019]\b){3}", line):
            raise source.error(
                f"{text.excerpt(line.strip())} has a cell that is not a digit", number
            )
    is_comment = re.compile(r"\s*(//|#+ *[^\W\d_]{3})" if is_row is None else r"\s*(//|#)")
    lines = [
        each
        for each in lines
        if not is_comment.match(each[1]) or not (is_row or _PROSE.match(each[1]))
    ]
    while lines and (
        not is_row.fullmatch(lines[0][1][:200]) if is_row else _PROSE.match(lines[0][1][:200])
    ):
        number, line = lines.pop(0)
        if not re.search(r"[^\W\d_]{2}|=", line):
            raise source.error(f"{text.excerpt(line.strip())} is not a row of this maze", number)
        if "=" not in line:
            source.warn(f"line {number} ({text.excerpt(line.strip())}) was taken as a title")
    return lines


def _characters(source: text.Text, rows: Lines, allowed: str, hint: str) -> Array:
    """Rows of equal length as an array of their character codes."""
    width = Counter(len(row) for _, row in rows).most_common(1)[0][0]
    check_size(width * len(rows), source.name)
    stray = re.compile(f"[^{re.escape(allowed)}]")
    for number, row in rows:
        if found := stray.search(row):
            raise source.error(f"cell {found.start() + 1} is {found[0]!r}", number, hint=hint)
        if len(row) != width:
            raise source.error(f"this row has {len(row)} cells, but others have {width}", number)
    return np.frombuffer("".join(row for _, row in rows).encode(), np.uint8).reshape(-1, width)


def _any_of(characters: Array, wanted: str) -> Array:
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    found: Array = table[characters]
    return found


def _cells(found: Array) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(found).tolist()]


def _one_start(starts: list[Cell]) -> Cell | None:
    if len(starts) > 1:
        raise InputError(f"there is a start at {starts[0]} and another at {starts[1]}")
    return starts[0] if starts else None


def _digits(source: text.Text, lines: Lines) -> Maze:
    lines = _untitled(source, lines, re.compile(_DIGIT_ROW.pattern))
    lines = [
        (
            number,
            re.sub(r"^[A-Za-z][^=]*=|(#|//).*|(?<=\d)\.0*(?!\d)", "", line).strip(_BETWEEN)
            if re.search("[=#/.]", line)
            else line.strip(_BETWEEN),
        )
        for number, line in lines
    ]
    if micromouse := _wall_list(source, lines):
        return micromouse
    between = str.maketrans("", "", _BETWEEN)
    rows = [(number, line.translate(between)) for number, line in lines]
    if len(rows) > 1 and sorted(re.findall(r"\d+", lines[0][1][:30])) == sorted(
        map(str, (len(rows) - 1, len(rows[1][1])))
    ):
        if len(rows[0][1]) != len(rows[1][1]) or (" " in lines[0][1] and " " not in lines[1][1]):
            rows, lines = rows[1:], lines[1:]  # the size, written above the maze
    separator = re.match(r"\d([^\d]*)", lines[0][1])
    gap = re.sub("[\"']", "", separator[1]) if separator else ""
    for number, line in lines if gap.strip(" ") else ():
        if re.search(r"[,;\t] *[,;\t]|\d\d", line):
            raise source.error("a cell is empty, or has more than one digit", number)
    characters = _characters(
        source, rows, "01239", "use 0 for open, 1 for a wall and 9 for the exit"
    )
    walls, exits = characters == ord("1"), _cells(characters == ord("9"))
    last_row = [(len(walls) - 1, col) for col in np.flatnonzero(~walls[-1]).tolist()]
    if (marked := _any_of(characters, "23")).any():
        source.warn("cells marked 2 or 3, as in an earlier answer, were read as open")
    maze = Maze(walls, None, exits or last_row)
    maze._look = Look(np.where(marked, np.uint8(ord("0")), characters), gap)
    return maze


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
    for side, (down, right) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1)), 2):
        x, y = table[table[:, side] == 1, :2].T
        walls[2 * (rows - y) - 1 + down, 2 * x + 1 + right] = True
    return Maze(walls, lattice=True)


def _moving_ai(source: text.Text, lines: Lines) -> Maze:
    header = [line.split() for _, line in lines[:4]]
    sizes = {fields[0]: fields[-1] for fields in header if fields}
    if header[-1] != ["map"] or len(lines) < 5:
        raise source.error("a Moving AI map starts with type, height, width and map", lines[0][0])
    rows = [(number, line.strip()) for number, line in lines[4:]]
    characters = _characters(
        source, rows, ".G@OTSW", "Moving AI maps use . G S for ground and @ O T W for the rest"
    )
    if (sizes.get("height"), sizes.get("width")) != tuple(map(str, characters.shape)):
        raise source.error(
            "the map has {} rows of {}, which is not what its header says".format(
                *characters.shape
            ),
            lines[1][0],
        )
    maze = Maze(_any_of(characters, "@OTW"))
    maze._look = Look(characters)
    return maze


def _marks(characters: Array) -> tuple[Cell | None, list[Cell]]:
    return _one_start(_cells(_any_of(characters, "SsAa"))), _cells(_any_of(characters, "EeGgBb"))


def _line_drawing(source: text.Text, lines: Lines) -> Maze:
    lines = _untitled(source, lines)
    first = _RULED_ROW.fullmatch(lines[0][1])
    if not first or len(lines) % 2 == 0:
        cause = "a line drawing has rows of walls and of cells in turn, with walls first and last"
        raise source.error(cause, lines[-1 if first else 0][0])
    left, right, pitch = first.start(1), len(lines[0][1].rstrip()), len(first[2]) + 1
    rows = [
        (number, line.expandtabs().rstrip()[left:].ljust(right - left)) for number, line in lines
    ]
    characters = _characters(
        source, rows, "+o-| .*xSsAaEeGgBb", "use - and | for walls, S for the start and G for goals"
    )
    row, col = np.indices(characters.shape)
    is_post, is_level = col % pitch == 0, row % 2 == 0
    misplaced = (
        _any_of(characters, "|") & ~is_post
        | _any_of(characters, "-") & ~is_level
        | _any_of(characters, "+o") & ~(is_post & is_level)
    )
    if misplaced.any() or (right - left) % pitch != 1:
        at, column = (
            np.argwhere(misplaced)[0].tolist() if misplaced.any() else (0, right - left - 1)
        )
        raise source.error(
            "this wall is out of line with the others", rows[at][0], left + column + 1
        )
    walls = np.ones((len(rows), 2 * ((right - left) // pitch) + 1), bool)
    walls[1::2, ::2] = characters[1::2, ::pitch] == ord("|")
    walls[:, 1::2] = characters[:, 1::pitch] == ord("-")
    start, goals = _marks(characters)

    def cell_of(place: Cell) -> Cell:
        return min(place[0], len(rows) - 2) // 2, min(place[1], right - left - 2) // pitch

    return Maze(walls, start and cell_of(start), map(cell_of, goals), lattice=True)


def _drawing(source: text.Text, lines: Lines) -> Maze:
    """A space is an open cell, even at the end of a line."""
    lines = _untitled(
        source,
        [
            (number, line if line.isascii() else line.translate(_SOLID))
            for number, line in lines
            if line
        ],
    )
    for separator in ",;\t":  # from a spreadsheet
        if sum(separator in line.strip() for _, line in lines[:9]) > len(lines[:9]) / 2:
            lines = [
                (number, "".join(cell or " " for cell in text.cells(line, separator)))
                for number, line in lines
            ]
    width = max((len(line.rstrip()) for _, line in lines), default=0)
    lines = [(number, line) for number, line in lines if line.strip() or len(line) >= width]
    solid = next((each for each in "#X*" if any(each in line for _, line in lines)), None)
    if solid is None:
        raise source.error("there is no maze here", hint="draw walls with #, or write 0 and 1")
    is_closed = sum(line[width - 1 : width] == solid for _, line in lines) >= max(2, len(lines) - 2)
    if not is_closed:  # so spaces to the right of the last wall may be part of the maze
        width = max(width, Counter(len(line) for _, line in lines).most_common(1)[0][0])
    if short := [number for number, line in lines if len(line) < width]:
        source.warn(
            f"{text.counted(len(short), 'short row')} (from line {short[0]}) went on as open cells"
        )
    indent = min(len(line) - len(line.lstrip(" ")) for _, line in lines) * is_closed
    rows = [(number, line[indent:width].ljust(width - indent)) for number, line in lines]
    characters = _characters(
        source,
        rows,
        solid + " .*xSsAaEeGgBb",
        "use # for a wall, a space for open, and S and E for the ends",
    )
    maze = Maze(characters == ord(solid), *_marks(characters))
    marked = _any_of(characters, "*x") & ~maze.walls
    maze._look = Look(
        np.where(marked, np.uint8(ord(" ")), np.where(maze.walls, np.uint8(ord("#")), characters))
    )
    return maze
