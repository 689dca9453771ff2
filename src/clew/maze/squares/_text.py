"""A maze and its answer as text, in the style that it was read in."""

from typing import TYPE_CHECKING

import numpy as np

from clew.jit import Array

if TYPE_CHECKING:
    from clew.maze.squares import Maze


def _joined(characters: Array, separator: str) -> str:
    """An array of character codes as lines of text, with a separator between the cells."""
    gap = list(separator.encode())
    lines = np.empty((*characters.shape, 1 + len(gap)), np.uint8)
    lines[:, :, 0] = characters
    lines[:, :, 1:] = gap
    rows = lines.reshape(len(lines), -1)[:, : lines[0].size - len(gap)]
    return str(np.pad(rows, ((0, 0), (0, 1)), constant_values=ord("\n")).ravel()[:-1].data, "ascii")


def _ruled(maze: "Maze", cells: list[list[str]], width: int) -> str:
    """A lattice maze as a line drawing, with some text in each cell."""
    lines = []
    for number, walls in enumerate(maze.walls.tolist()):
        if number % 2 == 0:
            line = "+"
            for is_wall in walls[1::2]:
                line += ("-" if is_wall else " ") * width + "+"
        else:
            line, *edges = ("|" if is_wall else " " for is_wall in walls[::2])
            for cell, edge in zip(cells[number // 2], edges, strict=True):
                line += cell.center(width) + edge
        lines.append(line)
    return "\n".join(lines)


def drawing(maze: "Maze", path: Array | None = None, tried: Array | None = None) -> str:
    """A maze as text. The path is `3` in a classic maze and `*` in a drawing; tried cells are
    `2` or `x`."""
    look = maze.look
    if look.characters is not None:
        characters = look.characters.copy()
    else:
        walls = maze.walls[1::2, 1::2] if maze.lattice else maze.walls
        characters = np.where(walls, np.uint8(ord("#")), np.uint8(ord(" ")))
        for goal in maze.goals:
            characters[goal] = ord("G" if maze.lattice else "E")
        if maze.start is not None:
            characters[maze.start] = ord("S")
    is_classic = look.separator is not None
    if is_classic:
        is_plain = characters == ord("0")
    else:
        is_plain = (characters == ord(" ")) | (characters == ord("."))
    if tried is not None:
        characters[tried & is_plain] = ord("2" if is_classic else "x")
    if path is not None:
        on_path = path[is_plain[path[:, 0], path[:, 1]]]
        characters[on_path[:, 0], on_path[:, 1]] = ord("3" if is_classic else "*")
    if maze.lattice:
        return _ruled(maze, [list(row.tobytes().decode()) for row in characters], 3)
    return _joined(characters, look.separator or "")


def distances_text(maze: "Maze", distances: Array) -> str:
    """Each cell's distance from the start, `#` for a wall, and `.` where there is no way."""
    places = 1 if distances.dtype.kind == "f" else 0
    cells = [
        [f"{distance:.{places}f}" if distance >= 0 else "." for distance in row]
        for row in distances.tolist()
    ]
    width = max(len(cell) for row in cells for cell in row)
    if maze.lattice:
        return _ruled(maze, cells, max(3, width))
    lines = []
    for walls, row in zip(maze.walls.tolist(), cells, strict=True):
        tiles = zip(walls, row, strict=True)
        lines.append(" ".join("#" * width if wall else cell.rjust(width) for wall, cell in tiles))
    return "\n".join(lines)
