"""A route, or what was seen, drawn on the picture that its maze was read from."""

import io
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clew.draw import palette
from clew.jit import Array
from clew.maze.formats.pixels import dilate, nearest_open
from clew.maze.model import Cell
from clew.maze.solve.flood import Flood, reached
from clew.search.budget import Budget

if TYPE_CHECKING:
    from PIL.Image import Image

FAINT = 0.18
NARROW = 3  # pixels; in such a corridor there is no room to keep clear of the walls


class Scan(NamedTuple):
    """The picture that a maze was read from, and what was made of it."""

    image: "Image"
    walls: Array
    outside: Array  # the pixels that were taken to be no part of the maze
    corridor: int  # in pixels
    ends: str  # what was taken for the start and the goal, in words

    def open_pixel_at(self, shares: tuple[float, float]) -> Cell:
        """The open pixel nearest to a place that is so far down the picture, and so far across."""
        sides = np.array(self.walls.shape)
        row, col = np.clip(sides * shares, 0, sides - 1).astype(int).tolist()
        return nearest_open(self.walls, (row, col))

    def what_was_seen(self, start: Cell | None, goals: tuple[Cell, ...]) -> bytes:
        """A PNG with the walls black, the outside grey, all else faint, and the ends green and red.

        Where the start leads is tinted, so that a wall which was misread can be found.
        """
        from PIL import Image

        image = Image.new("RGB", self.image.size, palette.PAPER)
        image.paste(palette.BLACK, mask=Image.fromarray(self.walls))
        image.paste(palette.SHADE, mask=Image.fromarray(self.outside))
        if start:
            seen = reached(self.walls, np.array([start]))
            image.paste(palette.NOTICE_TINT, mask=Image.fromarray(seen))
        image = Image.blend(image, self.image, FAINT)
        for cell, colour in ((start, palette.GOOD), (next(iter(goals), None), palette.ALERT)):
            if cell:
                _mark(image, cell, self.corridor, colour)
        return _png(image)

    def with_path(self, path: Array, tried: Array | None) -> bytes:
        """A PNG of the picture with the path on it, and perhaps the cells `tried`."""
        from PIL import Image, ImageDraw

        image = self.image.copy()
        if tried is not None:
            image.paste(palette.ALERT_TINT, mask=Image.fromarray(tried))
        if len(path):
            path = self.clear_of_walls(path)
            points = np.concatenate([path, path[-1:]])[:, ::-1].ravel().tolist()
            ImageDraw.Draw(image).line(points, palette.ACCENT, max(1, self.corridor // 6))
            if self.corridor > NARROW:
                _mark(image, tuple(path[0].tolist()), self.corridor, palette.GOOD)
                _mark(image, tuple(path[-1].tolist()), self.corridor, palette.ALERT)
        return _png(image)

    def clear_of_walls(self, path: Array) -> Array:
        """A shortest path hugs the walls. This finds it again with the walls made thicker."""
        if self.corridor <= NARROW or len(path) > len(_shortest(self.walls, path)):
            return path
        corridor = self.corridor
        for clearance in (corridor * 2 // 5, corridor // 4, corridor // 6, corridor // 10):
            narrowed = dilate(self.walls, clearance)
            if narrowed.all():
                continue
            clear = _shortest(narrowed, path)
            if len(clear) and np.abs(clear[[0, -1]] - path[[0, -1]]).max() <= 2 * clearance + 1:
                return np.concatenate([path[:1], clear, path[-1:]])
        return path


def _png(image: "Image") -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def _mark(image: "Image", cell: Cell, corridor: int, colour: str) -> None:
    from PIL import ImageDraw

    ImageDraw.Draw(image).circle(
        cell[::-1], corridor * 0.3, colour, palette.PAPER if corridor > 8 else None
    )


def _shortest(walls: Array, path: Array) -> Array:
    """The shortest way between the open pixels that are nearest to a path's ends."""
    first, last = (nearest_open(walls, tuple(end)) for end in path[[0, -1]].tolist())
    flood = Flood(walls, np.array([first]), np.array([last]))
    flood.run(Budget())
    return flood.path()
