"""A tiled maze as text: drawn in `#`, under a line that holds it exactly."""

import base64
import zlib
from typing import TYPE_CHECKING

import numpy as np

from clew.jit import Array
from clew.maze.tiled import _outline as outline
from clew.maze.tiling import tiling_of

if TYPE_CHECKING:
    from clew.maze.tiled import TiledMaze

# Characters to a corridor, across and down. With fewer, some doors would be drawn shut.
SCALES = {"hex": (8, 2 * 3**0.5), "triangle": (16 / 3, 16 / 27**0.5), "circle": (9, 4.5)}
DECIMALS = 3
VERSION = 1


def header(maze: "TiledMaze") -> str:
    """The shape, size, start and goal; then a bit for each cell of the whole tiling, and each
    edge."""
    tiling = maze.tiling
    whole = tiling_of(tiling.shape, tiling.size)
    kept = np.isin(whole.centres @ (1, 1j), tiling.centres @ (1, 1j))
    is_open = np.isin(
        np.sort(tiling.sides, axis=1) @ (len(tiling), 1), maze.passages @ (len(tiling), 1)
    )
    code = base64.b64encode(zlib.compress(np.packbits(np.concatenate([kept, is_open])).tobytes()))
    size = "x".join(map(str, tiling.size))
    return (
        f"// {maze.shape} maze, version {VERSION}: {size} {maze.start} {maze.goal} {code.decode()}"
    )


def _dense(lines: Array, step: float) -> Array:
    """Points along some straight lines, no further apart than a step."""
    longest = np.hypot(*(lines[:, 2:] - lines[:, :2]).T).max(initial=0)
    shares = np.linspace(0, 1, int(longest / step) + 2)[:, None, None]
    points: Array = (lines[:, :2] * (1 - shares) + lines[:, 2:] * shares).reshape(-1, 2)
    return points


def drawing(maze: "TiledMaze", path: Array | None = None, tried: Array | None = None) -> str:
    """The maze in `#`, with `*` on a path and `x` in the cells that were tried."""
    scale = np.array(SCALES[maze.shape])
    step = 0.5 / scale.max()
    low, high = maze.tiling.bounds
    cols, rows = np.round((high - low) * scale).astype(int) + 1
    characters = np.full((rows, cols), ord(" "), np.uint8)

    def write(points: Array, character: str) -> None:
        x, y = np.floor((points - low) * scale + 0.499).astype(int).T
        characters[y.clip(0, rows - 1), x.clip(0, cols - 1)] = ord(character)

    if tried is not None:
        write(maze.cells[tried], "x")
    if path is not None and len(path):
        way = outline.way_through(maze, path)
        write(_dense(np.column_stack([way[:-1], way[1:]]), step), "*")
    write(_dense(outline.straight_walls(maze), step), "#")
    for arc in outline.curved_walls(maze):
        write(outline.points_along(*arc, step), "#")
    write(maze.cells[[maze.start]], "S")
    write(maze.cells[[maze.goal]], "E")
    return "\n".join(row.tobytes().decode().rstrip() for row in characters)
