"""Where a new maze's entrance and exit go."""

import numpy as np

from clew.jit import Array
from clew.maze.generate._kernel import DOWN, LEFT, RIGHT, UP
from clew.maze.model import DIRECTIONS, Cell
from clew.maze.solve.flood import Flood
from clew.search.budget import Budget


def _rim(inside: Array, side: int) -> Array:
    """The tiles of the cells that can be seen from one side."""
    axis = 0 if side in (DOWN, UP) else 1
    lines = np.flatnonzero(inside.any(axis))
    if side in (DOWN, RIGHT):
        depth = inside.shape[axis] - 1 - np.flip(inside, axis).argmax(axis)[lines]
    else:
        depth = inside.argmax(axis)[lines]
    cells = np.column_stack([depth, lines] if axis == 0 else [lines, depth])
    tiles: Array = 2 * cells + 1
    return tiles


def _near_corner(inside: Array, sides: tuple[int, int]) -> tuple[Array, Array]:
    """The third of two sides' cells that is nearest to their corner, and the wall beyond each."""
    rims = {side: _rim(inside, side) for side in sides}
    cells = np.concatenate(list(rims.values()))
    gaps = np.concatenate([rim + DIRECTIONS[side] for side, rim in rims.items()])
    distances = cells.sum(axis=1)  # from the top left
    if DOWN in sides:
        distances = -distances
    nearest = np.argsort(distances, kind="stable")[: max(1, len(cells) // 3)]
    return cells[nearest], gaps[nearest]


def gates(walls: Array, inside: Array) -> tuple[Cell, Cell]:
    """Two tiles of the outer wall, towards opposite corners, with a long way between them."""
    firsts, entrances = _near_corner(inside, (UP, LEFT))
    lasts, exits = _near_corner(inside, (DOWN, RIGHT))
    flood = Flood(walls, firsts[:1], measure=True)
    flood.run(Budget())
    furthest = flood.distances()[lasts[:, 0], lasts[:, 1]].argmax()
    return tuple(entrances[0].tolist()), tuple(exits[furthest].tolist())
