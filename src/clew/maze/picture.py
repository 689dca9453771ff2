"""A maze as a picture: thin lines if its walls lie between cells, and otherwise solid tiles."""

from collections.abc import Iterator

import numpy as np

from clew.draw import Circle, Label, Paths, Picture, Shape, palette
from clew.errors import InputError
from clew.jit import Array
from clew.maze.grid import Maze
from clew.maze.solve import Route

MAX_TILES = 4_100_000
MAX_LABELS = 20_000
PAGE = 480.0  # the longer side, unless that would make the tiles too large or too small
SMALLEST, LARGEST = 2.0, 14.0


def _runs(flags: Array) -> tuple[Array, Array, Array]:
    """The row, first column and end column of each horizontal run."""
    rows, edges = np.nonzero(np.diff(np.pad(flags, ((0, 0), (1, 1))), axis=1))
    return rows[::2], edges[::2], edges[1::2]


def _is_thin(maze: Maze) -> bool:
    walls = maze.walls
    return maze.lattice or (
        min(walls.shape) > 2
        and walls.shape[0] % 2 == walls.shape[1] % 2 == 1
        and bool(walls[::2, ::2].all())
    )


def _wall_lines(walls: Array) -> Array:
    """Pairs of points, in tiles. A wall between two solid cells is not drawn."""
    pairs = []
    for grid, axes in ((walls, [0, 1]), (walls.T, [1, 0])):
        is_open = np.pad(~grid[1::2, 1::2], ((1, 1), (0, 0)))
        line, first, end = _runs(grid[::2, 1::2] & (is_open[:-1] | is_open[1:]))
        pairs.append(2.0 * np.stack([first, line, end, line], axis=1).reshape(-1, 2)[:, axes])
    return np.concatenate(pairs)


def _blocks(flags: Array, size: float = 1) -> Array:
    """Four corners for each run of cells that are `size` tiles across."""
    row, first, end = _runs(flags)
    corners = np.stack([first, row, end, row, end, row + 1, first, row + 1], axis=1).reshape(-1, 2)
    placed: Array = corners * size - (size == 1) / 2
    return placed


def _corners(points: Array) -> Array:
    keep = np.ones(len(points), bool)
    keep[1:-1] = np.diff(points, 2, axis=0).any(axis=1)
    kept: Array = points[keep]
    return kept


def picture(
    subject: Maze | Route, *, tried: bool = False, distances: Array | None = None
) -> Picture:
    """A maze, or a route through one; perhaps with the cells `tried`, or each one's distance.

    The start is a green dot and each goal a red ring.
    """
    route, maze = (subject, subject.maze) if isinstance(subject, Route) else (None, subject)
    walls, is_thin = maze.walls, _is_thin(maze)
    if walls.size > MAX_TILES or (distances is not None and distances.size > MAX_LABELS):
        raise InputError(
            f"a drawing takes {MAX_TILES:,} tiles, or {MAX_LABELS:,} with distances",
            hint="write .txt",
        )
    tile = min(max(PAGE / max(walls.shape), SMALLEST), LARGEST * (1 if is_thin else 2))
    corridor = tile * (2 if is_thin else 1)
    margin = corridor

    def paths(points: Array, each: int, **style: str | float | None) -> Iterator[Paths]:
        if len(points):
            yield Paths(points * tile + margin, np.arange(0, len(points), each), **style)  # type: ignore[arg-type]

    shapes: list[Shape] = []
    if route and tried:
        cells = route.tried[1::2, 1::2] if is_thin and not maze.lattice else route.tried
        shapes += paths(_blocks(cells, 2 if is_thin else 1), 4, stroke=None, fill=palette.SHADE)
    if is_thin:
        shapes += paths(
            _wall_lines(walls), 2, stroke=palette.INK, line_width=min(max(corridor / 10, 0.7), 1.6)
        )
    else:
        shapes += paths(_blocks(walls), 4, stroke=None, fill=palette.INK)
    start, goals = maze.start, maze.goals if len(maze.goals) < 10 else ()
    if route and len(route.path):
        start, goals = route.path[0].tolist(), (route.path[-1].tolist(),)
        line = _corners(maze._tile(route.path)[:, ::-1])
        shapes += paths(
            line,
            len(line),
            stroke=palette.ACCENT if distances is None else palette.ACCENT_TINT,
            line_width=corridor / (5 if distances is None else 2),
        )
    for cell, colour in [(start, palette.GOOD), *((goal, palette.ALERT) for goal in goals)]:
        if cell is not None and distances is None:
            y, x = maze._tile(cell) * tile + margin
            shapes.append(Circle(x, y, 0.28 * corridor, colour))
            shapes += [Circle(x, y, 0.12 * corridor, palette.PAPER)] * (colour == palette.ALERT)
    if distances is not None:
        for row, col in np.argwhere(distances >= 0).tolist():
            (y, x), size = maze._tile((row, col)) * tile + margin, 0.36 * corridor
            if maze.lattice or not is_thin or row % 2 == col % 2 == 1:
                number = f"{round(float(distances[row, col]), 1):g}"
                shapes.append(Label(x, y + 0.36 * size, number, size, anchor="middle"))
    height, width = ((side - 1) * tile + 2 * margin for side in walls.shape)
    return Picture(width, height, tuple(shapes))
