"""Mazes drawn in characters: `#` drawings, line drawings and Moving AI maps."""

import re
from collections import Counter

import numpy as np

from clew import text
from clew.jit import Array
from clew.maze.formats._rows import any_of, cells_of, only_start, tiles_of
from clew.maze.model import Cell
from clew.maze.squares import Look, Maze
from clew.pasted import Lines
from clew.pasted.drawings import is_spaced, is_words, joined, untitled

MAP_TYPE = re.compile(r"\s*type\s+\w+\s*")
RULED_ROW = re.compile(r"\s*([+o])((?:-+| +))\1(?:(?:-+| +)\1)*\s*")
_SOLID = str.maketrans(dict.fromkeys("█▓■", "#") | {"·": "."})


def read_moving_ai(source: text.Text, lines: Lines) -> Maze:
    """A map from the Moving AI benchmarks: four lines of header, then the tiles."""
    lines = untitled(source, lines, lambda line: not MAP_TYPE.fullmatch(line))
    header = [line.split() for _, line in lines[:4]]
    sizes = {fields[0]: fields[-1] for fields in header if fields}
    if header[-1] != ["map"] or len(lines) < 5:
        raise source.error("a Moving AI map starts with type, height, width and map", lines[0][0])
    rows = [(number, line.strip()) for number, line in lines[4:]]
    characters = tiles_of(
        source, rows, ".G@OTSW", "Moving AI maps use . G S for ground and @ O T W for the rest"
    )
    if (sizes.get("height"), sizes.get("width")) != tuple(map(str, characters.shape)):
        cause = "the map has {} rows of {}, which is not what its header says"
        raise source.error(cause.format(*characters.shape), lines[1][0])
    return Maze(any_of(characters, "@OTW")).written_as(Look(characters=characters))


def _marks(characters: Array) -> tuple[Cell | None, list[Cell]]:
    """The start and the goals that letters mark."""
    start = only_start(any_of(characters, "SsAa"))
    goals = cells_of(any_of(characters, "EeGgBb"))
    return start, goals


def read_line_drawing(source: text.Text, lines: Lines) -> Maze:
    """A maze drawn as `+--+` and `|`, whose walls lie between its cells."""
    lines = untitled(source, lines, lambda line: is_words(line) and not RULED_ROW.fullmatch(line))
    first = RULED_ROW.fullmatch(lines[0][1])
    if not first or len(lines) % 2 == 0:
        cause = "a line drawing has rows of walls and of cells in turn, with walls first and last"
        raise source.error(cause, lines[-1 if first else 0][0])
    left = first.start(1)
    right = len(lines[0][1].rstrip())
    pitch = len(first[2]) + 1
    rows = [
        (number, line.expandtabs().rstrip()[left:].ljust(right - left)) for number, line in lines
    ]
    characters = tiles_of(
        source, rows, "+o-| .*xSsAaEeGgBb", "use - and | for walls, S for the start and G for goals"
    )
    row, col = np.indices(characters.shape)
    is_post = col % pitch == 0
    is_level = row % 2 == 0
    misplaced = (
        any_of(characters, "|") & ~is_post
        | any_of(characters, "-") & ~is_level
        | any_of(characters, "+o") & ~(is_post & is_level)
    )
    if misplaced.any() or (right - left) % pitch != 1:
        at = 0
        column = right - left - 1
        if misplaced.any():
            at, column = np.argwhere(misplaced)[0].tolist()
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


def read_drawing(source: text.Text, lines: Lines) -> Maze:
    """A maze drawn in `#`, `X` or `*`. A space is an open cell, even at the end of a line."""
    lines = [
        (number, line if line.isascii() else line.translate(_SOLID))
        for number, line in lines
        if line
    ]
    lines = joined(untitled(source, lines))
    if is_spaced(lines):
        source.warn("every other column is empty, and was taken as the space between tiles")
        lines = [(number, line[::2]) for number, line in lines]
    width = max((len(line.rstrip()) for _, line in lines), default=0)
    lines = [(number, line) for number, line in lines if line.strip() or len(line) >= width]
    solid = next((symbol for symbol in "#X*" if any(symbol in line for _, line in lines)), None)
    if solid is None:
        raise source.error("there is no maze here", hint="draw walls with #, or write 0 and 1")
    right_wall = [line for _, line in lines if line[width - 1 : width] == solid]
    is_closed = len(right_wall) >= max(2, len(lines) - 2)  # but for an entrance and an exit
    if not is_closed:  # so spaces to the right of the last wall may be part of the maze
        usual_width, _ = Counter(len(line) for _, line in lines).most_common(1)[0]
        width = max(width, usual_width)
    if short := [number for number, line in lines if len(line) < width]:
        source.warn(
            f"{text.counted(len(short), 'short row')} (from line {short[0]}) went on as open cells"
        )
    indent = min(len(line) - len(line.lstrip(" ")) for _, line in lines) if is_closed else 0
    rows = [(number, line[indent:width].ljust(width - indent)) for number, line in lines]
    characters = tiles_of(
        source,
        rows,
        solid + " .*xSsAaEeGgBb",
        "use # for a wall, a space for open, and S and E for the ends",
    )
    maze = Maze(characters == ord(solid), *_marks(characters))
    shown = np.where(any_of(characters, "*x"), np.uint8(ord(" ")), characters)  # an old answer
    shown[maze.walls] = ord("#")
    return maze.written_as(Look(characters=shown))
