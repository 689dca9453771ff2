"""A new maze of squares, as tiles."""

import numpy as np

from clew.draw.masks import stretched
from clew.errors import InputError, warn
from clew.jit import Array
from clew.maze.generate import _kernel as kernel
from clew.maze.generate._carving import ALGORITHMS, Algorithm, Plot
from clew.maze.generate._gates import gates
from clew.maze.squares import Maze
from clew.rng import Random
from clew.text import counted


class _Squares(Plot):
    def __init__(self, inside: Array, random: Random) -> None:
        padded = np.pad(inside, 1)
        self._shape = padded.shape
        super().__init__(padded.ravel(), padded.shape[1], np.zeros((0, 0), np.int64), random)

    def walls(self) -> Array:
        inside = self.state.cells != kernel.OUTSIDE
        below_and_right = [inside & np.roll(inside, -step) for step in (self._shape[1], 1)]
        is_wall = np.zeros((len(inside), kernel.MOST_SIDES), bool)
        is_wall[:, kernel.DOWN], is_wall[:, kernel.RIGHT] = below_and_right
        return np.flatnonzero(is_wall)

    def grid(self, flat: Array) -> Array:
        """One of the kernel's flat arrays as rows and columns, without the ring outside."""
        return flat.reshape(self._shape)[1:-1, 1:-1]


def largest_piece(inside: Array, pieces: Array) -> Array:
    """Those of the cells inside a mask that are in its largest piece."""
    largest: Array = inside & (pieces == np.bincount(pieces[inside]).argmax())
    if lost := int(inside.sum() - largest.sum()):
        warn(f"the mask is in pieces; {counted(lost, 'cell')} outside the largest were left out")
    return largest


def inside_of(mask: Array, rows: int, cols: int) -> Array:
    """The mask stretched to the size, and cut down to its largest piece."""
    inside = stretched(mask, rows, cols)
    if not inside.any():
        raise InputError(f"the mask leaves no cell of {rows}x{cols}")
    plot = _Squares(inside, Random(0))
    plot.run(kernel.KRUSKAL)
    return largest_piece(inside, plot.grid(plot.state.scratch))


def carved(
    inside: Array, is_masked: bool, braid: float, algorithm: Algorithm, random: Random
) -> Maze:
    rows, cols = inside.shape
    plot = _Squares(inside, random)
    row = random.choice(np.flatnonzero(inside.any(axis=1)).tolist())
    col = random.choice(np.flatnonzero(inside[row]).tolist())
    plot.run(ALGORITHMS[algorithm], (row + 1) * (cols + 2) + col + 1)
    if algorithm == "division" and is_masked:  # the mask took some doors away
        plot.run(kernel.KRUSKAL)
    plot.braid(braid)
    doors = plot.grid(plot.state.doors)
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[1::2, 1::2] = ~inside
    walls[2::2, 1::2] = doors >> kernel.DOWN & 1 == 0
    walls[1::2, 2::2] = doors >> kernel.RIGHT & 1 == 0
    start, goal = gates(walls, inside)
    walls[start] = False
    walls[goal] = False
    return Maze(walls, start, [goal])
