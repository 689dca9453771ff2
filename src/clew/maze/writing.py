"""A maze and its answer as text, in the style that it was read in."""

import numpy as np

from clew.jit import Array
from clew.maze.grid import Maze


def _joined(characters: Array, separator: str) -> str:
    gap = list(separator.encode())
    lines = np.empty((*characters.shape, 1 + len(gap)), np.uint8)
    lines[:, :, 0], lines[:, :, 1:] = characters, gap
    rows = lines.reshape(len(lines), -1)[:, : lines[0].size - len(gap)]
    return str(np.pad(rows, ((0, 0), (0, 1)), constant_values=ord("\n")).ravel()[:-1].data, "ascii")


def _ruled(maze: Maze, cells: list[list[str]], width: int) -> str:
    lines = []
    for number, walls in enumerate(maze.walls.tolist()):
        if number % 2:
            edges = ["|" if wall else " " for wall in walls[::2]]
            lines.append(
                "".join(
                    edge + cell.center(width)
                    for edge, cell in zip(edges, cells[number // 2], strict=False)
                )
                + edges[-1]
            )
        else:
            lines.append(
                "+" + "".join(("-" if wall else " ") * width + "+" for wall in walls[1::2])
            )
    return "\n".join(lines)


def as_text(maze: Maze, path: Array | None = None, tried: Array | None = None) -> str:
    """The path is `3` in a classic maze and `*` in a drawing; tried cells are `2` or `x`."""
    look = maze._look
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
    is_plain = (
        characters == ord("0")
        if is_classic
        else (characters == ord(" ")) | (characters == ord("."))
    )
    if tried is not None:
        characters[tried & is_plain] = ord("2" if is_classic else "x")
    if path is not None:
        on_path = path[is_plain[path[:, 0], path[:, 1]]]
        characters[on_path[:, 0], on_path[:, 1]] = ord("3" if is_classic else "*")
    if maze.lattice:
        return _ruled(maze, [list(row.tobytes().decode()) for row in characters], 3)
    return _joined(characters, look.separator or "")


def distances_as_text(maze: Maze, distances: Array) -> str:
    """Each cell's distance from the start, `#` for a wall, and `.` where there is no way."""
    places = 1 if distances.dtype.kind == "f" else 0
    cells = [
        [f"{each:.{places}f}" if each >= 0 else "." for each in row] for row in distances.tolist()
    ]
    width = max(len(cell) for row in cells for cell in row)
    if maze.lattice:
        return _ruled(maze, cells, max(3, width))
    return "\n".join(
        " ".join(
            "#" * width if wall else cell.rjust(width) for wall, cell in zip(*pair, strict=True)
        )
        for pair in zip(maze.walls.tolist(), cells, strict=True)
    )
