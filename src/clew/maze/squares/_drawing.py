"""A maze as a picture: thin lines if its walls lie between cells, and otherwise solid tiles."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.draw import Label, Paths, Picture, Shape, palette
from clew.draw.shapes import placed
from clew.errors import InputError
from clew.jit import Array
from clew.maze import marks
from clew.maze.model import Cell

if TYPE_CHECKING:
    from clew.maze.squares import Maze

MAX_TILES = 4_100_000
MOST_GOALS = 9  # a maze with more, such as a whole open row, has none marked
SMALLEST, LARGEST = 2.0, 14.0


def _runs(flags: Array) -> tuple[Array, Array, Array]:
    """The row, first column and end column of each horizontal run."""
    rows, edges = np.nonzero(np.diff(np.pad(flags, ((0, 0), (1, 1))), axis=1))
    return rows[::2], edges[::2], edges[1::2]


def _wall_lines(walls: Array) -> Array:
    """Pairs of points, in tiles. A wall between two solid cells is not drawn."""
    pairs = []
    for grid, axes in ((walls, [0, 1]), (walls.T, [1, 0])):
        is_open = np.pad(~grid[1::2, 1::2], ((1, 1), (0, 0)))
        line, first, end = _runs(grid[::2, 1::2] & (is_open[:-1] | is_open[1:]))
        pairs.append(2.0 * np.stack([first, line, end, line], axis=1).reshape(-1, 2)[:, axes])
    return np.concatenate(pairs)


def _blocks(flags: Array, size: float = 1.0) -> Array:
    """Four corners for each run of cells that are `size` tiles across."""
    row, first, end = _runs(flags)
    corners = np.stack([first, row, end, row, end, row + 1, first, row + 1], axis=1).reshape(-1, 2)
    scaled: Array = corners * size
    if size == 1:  # a single tile's place is its centre
        scaled = scaled - 0.5
    return scaled


def _corners(points: Array) -> Array:
    """A path without the points where it goes straight on."""
    keep = np.ones(len(points), bool)
    keep[1:-1] = np.diff(points, 2, axis=0).any(axis=1)
    kept: Array = points[keep]
    return kept


class Drawing:
    """The parts of a maze's picture, in points. The `margin` is given in corridors."""

    def __init__(self, maze: "Maze", margin: float = 1) -> None:
        self.maze = maze
        self.is_thin = maze.is_thin
        largest = LARGEST if self.is_thin else 2 * LARGEST
        self.tile = min(max(marks.PAGE / max(maze.walls.shape), SMALLEST), largest)
        self.corridor = 2 * self.tile if self.is_thin else self.tile
        self.scan = maze.scan if maze.is_pixels else None
        if self.scan:
            self.corridor = self.scan.corridor * self.tile
        self.margin = margin * self.corridor
        rows, cols = maze.walls.shape
        self.width = (cols - 1) * self.tile + 2 * self.margin
        self.height = (rows - 1) * self.tile + 2 * self.margin

    def _paths(self, points: Array, length: int, **style: Any) -> Iterator[Paths]:
        """Paths of `length` points, given in tiles."""
        if len(points):
            starts = np.arange(0, len(points), length)
            yield Paths(points * self.tile + self.margin, starts, **style)

    def _centre(self, cell: Cell) -> tuple[float, float]:
        y, x = self.maze.places(cell) * self.tile + self.margin
        return x, y

    def tried(self, cells: Array) -> Iterator[Shape]:
        if self.maze.has_doorways:
            cells = cells[1::2, 1::2]
        corners = _blocks(cells, 2.0 if self.is_thin else 1.0)
        return self._paths(corners, 4, stroke=None, fill=palette.SHADE)

    def walls(self, ink: str = palette.INK) -> Iterator[Shape]:
        if not self.is_thin:
            walls = self.maze.walls & ~self.scan.outside if self.scan else self.maze.walls
            return self._paths(_blocks(walls), 4, stroke=None, fill=ink)
        width = marks.wall_width(self.corridor)
        return self._paths(_wall_lines(self.maze.walls), 2, stroke=ink, line_width=width)

    def path(self, cells: Array, colour: str, width: float) -> Iterator[Shape]:
        tiles = self.scan.clear_of_walls(cells) if self.scan else self.maze.places(cells)
        line = _corners(tiles[:, ::-1])
        return self._paths(line, len(line), stroke=colour, line_width=width)

    def ends(
        self, start: Cell | None, goals: Sequence[Cell], share: float = 0.28
    ) -> Iterator[Shape]:
        """Marks whose radius is this share of a corridor."""
        if start is not None:
            yield from marks.start_mark(*self._centre(start), share * self.corridor)
        for goal in goals:
            yield from marks.goal_mark(*self._centre(goal), share * self.corridor)

    def way_out(self, end: Cell) -> Cell | None:
        """The step, down and right, from an end to the outside; or None if it is not at a gate."""
        walls = self.maze.walls
        rows, cols = (side - 1 for side in walls.shape)
        row, col = self.maze.places(end).tolist()
        if row in (0, rows):
            return (-1 if row == 0 else 1), 0
        if col in (0, cols):
            return 0, (-1 if col == 0 else 1)
        if self.is_thin and row % 2 != col % 2:  # between two cells, of which one may be masked off
            down, right = col % 2, row % 2
            for sign in (1, -1):
                if walls[row + sign * down, col + sign * right]:
                    return sign * down, sign * right
        return None

    def _word_on_the_rim(self, end: Cell, way_out: Cell, word: str, size: float) -> Iterator[Shape]:
        x, y = self._centre(end)
        down, right = way_out
        if right:
            x += right * (self.margin + 0.5 * size)
            yield from marks.word_downwards(x, y, word, size, self.height - self.margin)
            return
        y = -0.25 * size if down < 0 else self.height + 0.85 * size
        is_left = x < self.width / 2
        x += -self.corridor / 2 if is_left else self.corridor / 2
        yield Label(x, y, word, size, anchor="start" if is_left else "end", bold=True)

    def name(self, end: Cell, word: str, size: float, band: float) -> list[Shape]:
        """An end's word, next to its gate; or nothing, if it has none."""
        way_out = self.way_out(end)
        if way_out is None:
            return []
        is_masked = self.is_thin and self.maze.walls[1::2, 1::2].any()
        if not is_masked:
            return list(self._word_on_the_rim(end, way_out, word, size))
        tiles = 2 * np.argwhere(~self.maze.walls[1::2, 1::2])[:, ::-1] + 1
        side = band if way_out[1] else 0
        corner = self.width + side, self.height + band
        room = marks.Room((-side, -band), corner, tiles * self.tile + self.margin, self.tile * 1.1)
        return marks.word_at_gate(
            np.array(self._centre(end)), np.array(way_out[::-1]), word, size, room
        )

    def distances(self, distances: Array) -> Iterator[Shape]:
        size = 0.36 * self.corridor
        for row, col in np.argwhere(distances >= 0).tolist():
            is_doorway = self.maze.has_doorways and not row % 2 == col % 2 == 1
            if not is_doorway:
                x, y = self._centre((row, col))
                number = f"{round(float(distances[row, col]), 1):g}"
                yield Label(x, y + 0.36 * size, number, size, anchor="middle")


def picture(
    maze: "Maze",
    path: Array | None = None,
    tried: Array | None = None,
    distances: Array | None = None,
) -> Picture:
    if maze.walls.size > MAX_TILES:
        raise InputError(f"a drawing takes {MAX_TILES:,} tiles", hint="write .txt")
    drawing = Drawing(maze)
    shapes: list[Shape] = []
    if tried is not None:
        shapes += drawing.tried(tried)
    shapes += drawing.walls()
    start = maze.start
    goals = maze.goals if len(maze.goals) <= MOST_GOALS else ()
    if path is not None and len(path):
        start = path[0].tolist()
        goals = (path[-1].tolist(),)
        if distances is None:
            shapes += drawing.path(path, palette.ACCENT, drawing.corridor / 5)
        else:  # pale and wide, to lie behind the numbers
            shapes += drawing.path(path, palette.ACCENT_TINT, drawing.corridor / 2)
    if distances is None:
        shapes += drawing.ends(start, goals)
    else:
        shapes += drawing.distances(distances)
    return Picture(drawing.width, drawing.height, tuple(shapes))


def for_print(maze: "Maze", path: Array, words: marks.Words | None, size: float = 0) -> Picture:
    drawing = Drawing(maze, margin=0.5)
    start, goal = path[[0, -1]].tolist()
    width, height = drawing.width, drawing.height
    if words is None:
        line = drawing.path(path, palette.INK, 0.36 * drawing.corridor)
        return Picture(width, height, (*drawing.walls(palette.GREY), *line))
    shapes = [*drawing.walls(), *drawing.ends(start, [goal], 0.36)]
    band = marks.WORD_BAND * max(width, height)
    above = Label(width / 2, -0.25 * size, words.start_inside, size, anchor="middle", bold=True)
    below = above._replace(y=height + 0.85 * size, text=words.finish_inside)
    shapes += drawing.name(start, words.start, size, band) or [above]
    shapes += drawing.name(goal, words.finish, size, band) or [below]
    has_side_gate = any(way and way[1] for way in map(drawing.way_out, (start, goal)))
    side = band if has_side_gate else 0
    return Picture(width + 2 * side, height + 2 * band, tuple(placed(shapes, side, band, 1)))
