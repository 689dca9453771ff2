"""A new maze on a tiling of hexagons, triangles or rings."""

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.maze.generate import _kernel as kernel
from clew.maze.generate._carving import ALGORITHMS, Algorithm, Plot
from clew.maze.generate._squares import largest_piece
from clew.maze.tiled import TiledMaze
from clew.maze.tiling import BEYOND, Tiling
from clew.rng import Random


class _Tiles(Plot):
    """The kernel's cells are numbered one higher than the tiling's, since its 0 is the outside."""

    def __init__(self, tiling: Tiling, random: Random) -> None:
        self._tiling = tiling
        table = np.pad(tiling.neighbours + 1, ((1, 0), (0, 0)))
        super().__init__(np.arange(len(table)) > 0, 0, table, random)

    def walls(self) -> Array:
        table = self.state.table
        cells, sides = np.nonzero(table > np.arange(len(table))[:, None])
        walls: Array = kernel.MOST_SIDES * cells + sides
        return walls

    def divide(self, random: Random) -> None:
        """Split the room with a wall that has one door, then each half.

        A wall follows a row or a ring, or goes across them. It may leave a half in pieces.
        """
        neighbours = self._tiling.neighbours
        is_beyond = np.zeros(len(neighbours) + 1, bool)  # the last stands for BEYOND
        rooms = [np.arange(len(neighbours))]
        while rooms:
            room = rooms.pop()
            if len(room) == 1:
                continue
            bands, alongs = self._tiling.bands[room].T
            depth = len(np.unique(bands))
            places = bands if depth * depth > len(room) else alongs
            is_near = places <= random.choice(np.unique(places)[:-1].tolist())
            near, far = room[is_near], room[~is_near]
            is_beyond[far] = True
            doors = np.argwhere(is_beyond[neighbours[near]]).tolist()
            is_beyond[far] = False
            if doors:
                at, side = random.choice(doors)
                kernel.open_door(self.state, near[at] + 1, side)
            rooms += [near, far]

    def passages(self) -> Array:
        table = self.state.table
        cells, sides = np.nonzero(self.state.doors[:, None] >> np.arange(table.shape[1]) & 1)
        return np.column_stack([cells - 1, table[cells, sides] - 1])


def in_a_circle(mask: Array) -> Array:
    """A mask in the middle of the least square whose circle holds all of it."""
    inside = np.argwhere(mask) + 0.5 - np.divide(mask.shape, 2)
    radius = np.hypot(*inside.T).max(initial=0)
    margins = [max(0, round(radius - side / 2)) for side in mask.shape]
    return np.pad(mask, [(margin, margin) for margin in margins])


def masked(tiling: Tiling, mask: Array) -> Tiling:
    """The cells whose centres are in the mask, which is stretched to fit; and of those, one
    piece."""
    if tiling.shape == "circle":
        mask = in_a_circle(mask)
    low, high = tiling.bounds
    cols, rows = ((tiling.centres - low) / (high - low) * mask.shape[::-1]).astype(int).T
    inside = mask[rows, cols] != 0
    if not inside.any():
        raise InputError("the mask leaves no cell")
    tiling = tiling.part(inside)
    plot = _Tiles(tiling, Random(0))
    plot.run(kernel.KRUSKAL)
    return tiling.part(largest_piece(np.ones(len(tiling), bool), plot.state.scratch[1:]))


def _ends(tiling: Tiling, unfinished: TiledMaze) -> tuple[int, int]:
    """A round maze leads from the top of its rim to its centre. Any other leads from the top left
    to the bottom right. Of the cells that would do, it is the one with the longest way."""
    rim = np.unique(tiling.sides[tiling.sides[:, 1] == BEYOND, 0])
    x, y = tiling.centres[rim].T
    if tiling.shape == "circle" and not tiling.centres[0].any():
        top = rim[np.argsort(y, kind="stable")[: max(1, len(rim) // 4)]]
        return int(top[unfinished.distances(0, diagonal=False)[top].argmax()]), 0
    by_corner = rim[np.argsort(np.round(x + y, 6), kind="stable")]
    lasts = by_corner[-max(1, len(rim) // 6) :]
    start = int(by_corner[0])
    return start, int(lasts[unfinished.distances(start, diagonal=False)[lasts].argmax()])


def carved(tiling: Tiling, braid: float, algorithm: Algorithm, random: Random) -> TiledMaze:
    plot = _Tiles(tiling, random)
    if algorithm == "division":
        plot.divide(random)
        plot.run(kernel.KRUSKAL)  # joins any pieces
    else:
        plot.run(ALGORITHMS[algorithm], 1 + random.below(len(tiling)))
    plot.braid(braid)
    passages = plot.passages()
    return TiledMaze(tiling, passages, *_ends(tiling, TiledMaze(tiling, passages, 0, 0)))
