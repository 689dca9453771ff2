"""A tiled maze as a picture."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from clew.draw import Arc, Circle, Label, Paths, Picture, Shape, palette
from clew.jit import Array
from clew.maze import marks
from clew.maze.tiled import _outline as outline

if TYPE_CHECKING:
    from clew.maze.tiled import TiledMaze

LEAST_MARK = 0.36  # of the words' size: a printed mark's radius, so that it is found at once
MARK_OUT = 0.6  # how far outside its gate a large mark stands, as a share of the way to there
CLEARANCE = 0.6  # of a corridor, between a word and the centre of any cell
MARK_SHARES = {"hex": 0.2, "triangle": 0.3, "circle": 0.25}  # of a corridor; each fits in a gate


class _Drawing:
    """The parts of a picture, in points."""

    def __init__(self, maze: "TiledMaze", margin: float) -> None:
        self.maze = maze
        self.corridor = maze.corridor
        low, high = maze.tiling.bounds
        self._origin = margin - low * self.corridor
        self.width, self.height = ((high - low) * self.corridor + 2 * margin).tolist()

    def at(self, points: Array) -> Array:
        placed: Array = points * self.corridor + self._origin
        return placed

    def walls(self, ink: str = palette.INK) -> Iterator[Shape]:
        width = marks.wall_width(self.corridor)
        points = self.at(outline.straight_walls(self.maze).reshape(-1, 2))
        if len(points):
            yield Paths(points, np.arange(0, len(points), 2), ink, width)
        x, y = self._origin.tolist()
        for radius, start, end in outline.curved_walls(self.maze):
            yield Arc(x, y, radius * self.corridor, start, end, ink, width)

    def tried(self, cells: Array) -> Iterator[Shape]:
        for x, y in self.at(self.maze.cells[cells]).tolist():
            yield Circle(x, y, 0.3 * self.corridor, palette.SHADE)

    def path(self, cells: Array, ink: str, share: float) -> Iterator[Shape]:
        points = self.at(outline.way_through(self.maze, cells))
        yield Paths(points, np.zeros(1, int), ink, share * self.corridor)

    def ends(self, path: Array | None = None, least: float = 0) -> Iterator[Shape]:
        """The maze's own ends, or those of a path. A mark too large for its gate stands outside
        it."""
        points = outline.end_points(self.maze)
        if path is not None and len(path):
            points = list(outline.way_through(self.maze, path)[[0, -1]])
        radius = MARK_SHARES[self.maze.shape] * self.corridor
        if least > radius:
            radius = min(least, 0.45 * self.corridor)
            centres = self.maze.cells[[self.maze.start, self.maze.goal]]
            points = [
                point + MARK_OUT * (point - centre)
                for point, centre in zip(points, centres, strict=True)
            ]
        (x, y), (to_x, to_y) = self.at(np.array(points)).tolist()
        yield from marks.start_mark(x, y, radius)
        is_in_a_room = not points[1].any() and self.maze.shape == "circle"
        yield from marks.goal_mark(to_x, to_y, 1.8 * radius if is_in_a_room else radius)

    def distances(self, distances: Array) -> Iterator[Shape]:
        size = 0.34 * self.corridor
        for (x, y), far in zip(self.at(self.maze.cells).tolist(), distances.tolist(), strict=True):
            if far >= 0:
                yield Label(x, y + 0.36 * size, str(far), size, anchor="middle")

    def name(self, gate: int | None, word: str, size: float) -> list[Shape]:
        """An end's word, outside its gate; or nothing, if it has none."""
        if gate is None:
            return []
        tiling = self.maze.tiling
        middle = tiling.middles[gate]
        way_out = middle - tiling.centres[tiling.sides[gate, 0]]
        mark = middle + MARK_OUT * way_out
        cells = self.at(np.vstack([tiling.centres, mark]))
        room = marks.Room((0, 0), (self.width, self.height), cells, CLEARANCE * self.corridor)
        return marks.word_at_gate(self.at(mark), way_out, word, size, room)


def picture(
    maze: "TiledMaze",
    path: Array | None = None,
    tried: Array | None = None,
    distances: Array | None = None,
) -> Picture:
    drawing = _Drawing(maze, maze.corridor)
    shapes: list[Shape] = []
    if tried is not None:
        shapes += drawing.tried(tried)
    shapes += drawing.walls()
    if path is not None and len(path):
        ink, share = (palette.ACCENT, 0.2) if distances is None else (palette.ACCENT_TINT, 0.45)
        shapes += drawing.path(path, ink, share)
    if distances is None:
        shapes += drawing.ends(path)
    else:
        shapes += drawing.distances(distances)
    return Picture(drawing.width, drawing.height, tuple(shapes))


def for_print(
    maze: "TiledMaze", path: Array, words: marks.Words | None, size: float = 0
) -> Picture:
    corridor = maze.corridor
    drawing = _Drawing(maze, corridor / 2)
    if words is None:
        shapes = [*drawing.walls(palette.GREY), *drawing.path(path, palette.INK, 0.3)]
        return Picture(drawing.width, drawing.height, tuple(shapes))
    band = marks.WORD_BAND * max(drawing.width, drawing.height)
    drawing = _Drawing(maze, corridor + band)
    shapes = [*drawing.walls(), *drawing.ends(least=LEAST_MARK * size)]
    above = Label(
        drawing.width / 2, 0.8 * band, words.start_inside, size, anchor="middle", bold=True
    )
    below = above._replace(y=drawing.height - 0.25 * band, text=words.finish_inside)
    entrance, way_out = maze.gates()
    shapes += drawing.name(entrance, words.start, size) or [above]
    shapes += drawing.name(way_out, words.finish, size) or [below]
    return Picture(drawing.width, drawing.height, tuple(shapes))
