"""The maze in a picture: its walls, its outside, and its ends. Each pixel is a tile."""

from typing import TYPE_CHECKING

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.maze._flood import Flood
from clew.maze.grid import Cell, Look, Maze, clusters
from clew.search.budget import Budget

if TYPE_CHECKING:
    from PIL.Image import Image

VIVID = 70  # a pixel whose channels differ by more has a colour
GAP = 0.8  # gaps in the outer wall are up to twice this many corridors wide


def grown(pixels: Array, radius: int) -> Array:
    """Everything within a square of this radius of a true pixel."""
    for _ in range(2):
        pixels, reach = pixels.copy(), 0
        while reach < radius:
            step = min(reach + 1, radius - reach)
            before = pixels.copy()
            pixels[step:] |= before[:-step]
            pixels[:-step] |= before[step:]
            reach += step
        pixels = pixels.T
    return pixels


def ink(image: "Image") -> Array:
    """What is clearly darker than the paper. A thin line is often no more than grey."""
    grey = image.convert("L")
    darkest, lightest = map(float, grey.getextrema())  # type: ignore[arg-type]
    dark: Array = np.asarray(grey) < darkest + 0.7 * (lightest - darkest)
    return dark


def _corridor(walls: Array) -> int:
    """The usual distance from wall to wall, in some of the rows and columns."""
    gaps = []
    for grid in (walls, walls.T):
        for line in grid[:: max(1, len(grid) // 199) | 1]:
            runs = np.diff(np.flatnonzero(line)) - 1
            gaps.append(runs[runs > 0])
    every = np.concatenate(gaps)
    return int(np.percentile(every, 30, method="lower")) if len(every) else 1


def _reached(walls: Array, starts: Array) -> Array:
    flood = Flood(walls, starts)
    flood.run(Budget())
    return flood.seen()


def _cut_sides(walls: Array) -> list[int]:
    """Of top, bottom, left and right, those where the picture's edge cuts through many walls."""
    edges = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    cuts = [np.count_nonzero(np.diff(edge)) for edge in edges]
    return [int(count > 20 and min(cuts) <= 20) for count in cuts]


def _outside(walls: Array, corridor: int) -> Array:
    """Where a square too wide for any gap can go, coming from beyond the picture's edge."""
    radius = max(1, round(GAP * corridor))
    blocked = grown(np.pad(walls, radius + 1), radius)
    outside: Array = grown(_reached(blocked, np.zeros((1, 2), int)), radius)[
        radius:-radius, radius:-radius
    ]
    return outside  # with a ring of one pixel round the picture


def _middle(cells: Array) -> Cell:
    row, col = cells[np.abs(cells - np.median(cells, axis=0)).sum(axis=1).argmin()].tolist()
    return row, col


def _openings(walls: Array, outside: Array, corridor: int) -> list[Cell]:
    """Where the outside touches the inside. A dent in a wobbly wall leads nowhere, and is none."""
    touching = np.argwhere(grown(outside, 1)[1:-1, 1:-1] & ~walls)
    deep = ~walls & ~grown(outside, corridor + (corridor > 1))[1:-1, 1:-1]
    connected = (
        _reached(walls, np.argwhere(deep)[:: max(1, corridor**2 // 4)]) if corridor > 1 else ~walls
    )
    gaps = clusters({(row, col) for row, col in touching.tolist() if connected[row, col]}, 2)
    return [_middle(np.array(gap)) for gap in gaps if len(gap) >= corridor / 2]


def maze_in(image: "Image", name: str) -> Maze:
    """A green mark is the start and a red one the goal; failing those, gaps in the outer wall."""
    red, green, blue = (np.asarray(band) for band in image.split())
    coloured = (
        np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue) > VIVID
    )
    dark = ink(image)
    if not dark.any():
        raise InputError("there are no walls in this picture", file=name)
    marks: list[Cell | None] = [None, None]
    walls = dark
    if (
        coloured.any() and np.count_nonzero(dark & ~coloured) > np.count_nonzero(dark) / 4
    ):  # else the walls are coloured
        # A mark's blurred rim is pale and colourless, but a wall beside it is truly dark.
        walls = dark & ~coloured & ~(grown(coloured, 2) & (np.asarray(image.convert("L")) > 110))
        for index, (own, other) in enumerate(((green, red), (red, green))):
            found = coloured & (own.astype(np.int16) - np.maximum(other, blue) > VIVID // 2)
            marks[index] = _middle(np.argwhere(found)) if found.any() else None
    corridor = _corridor(walls)
    top, bottom, left, right = _cut_sides(walls)
    framed = np.pad(walls, ((top, bottom), (left, right)), constant_values=True)
    outside = _outside(framed, corridor)
    framed |= outside[1:-1, 1:-1]
    sealed = framed[top : top + walls.shape[0], left : left + walls.shape[1]]
    if None in marks:
        gaps = [(row - top, col - left) for row, col in _openings(framed, outside, corridor)]
        if len(gaps) == marks.count(None):
            marks = [mark or gaps.pop(0) for mark in marks]
    if sealed.all():
        raise InputError("no maze with an outer wall was found in this picture", file=name)
    start, goal = (mark and _nearest_open(sealed, mark) for mark in marks)
    maze = Maze(sealed, start, [goal] if goal else [])
    maze._look = Look(image=image, corridor=corridor)
    return maze


def _nearest_open(walls: Array, cell: Cell) -> Cell:
    """A mark may lie just outside its gap."""
    if not walls[cell]:
        return cell
    reach = 1
    while True:
        top, left = max(0, cell[0] - reach), max(0, cell[1] - reach)
        near = np.argwhere(
            ~walls[top : cell[0] + reach + 1, left : cell[1] + reach + 1]
        ) + np.array([top, left])
        if len(near):
            row, col = near[np.abs(near - cell).sum(axis=1).argmin()].tolist()
            return row, col
        reach *= 2


def with_path(maze: Maze, path: Array, tried: Array | None, shortest: bool) -> "Image":
    """The maze's own picture with the path on it; a shortest one is kept clear of the walls."""
    from PIL import Image, ImageDraw

    from clew.draw import palette

    image, corridor = maze._look.image.copy(), maze._look.corridor
    if tried is not None:
        image.paste(palette.ALERT_TINT, mask=Image.fromarray(tried))
    for clearance in (
        (corridor * 2 // 5, corridor // 4) if len(path) and shortest and corridor > 3 else ()
    ):
        narrowed = grown(maze.walls, clearance)
        if narrowed.all():
            continue
        first, last = (
            np.array([_nearest_open(narrowed, tuple(end))]) for end in path[[0, -1]].tolist()
        )
        flood = Flood(narrowed, first, last)
        flood.run(Budget())
        if (
            len(clear := flood.path())
            and np.abs(clear[[0, -1]] - path[[0, -1]]).max() <= 2 * clearance + 1
        ):
            path = np.concatenate([path[:1], clear, path[-1:]])
            break
    if len(path):
        points = np.concatenate([path, path[-1:]])[:, ::-1].ravel().tolist()
        ImageDraw.Draw(image).line(points, palette.ACCENT, max(1, corridor // 6))
    result: Image.Image = image
    return result
