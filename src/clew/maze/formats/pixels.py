"""Morphology on arrays of pixels: dilation, erosion, closing and connected-component labelling.

SciPy has these too, but is a large thing to install and slow to import.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from clew.jit import Array
from clew.maze.model import Cell

SAMPLED_LINES = 199


def _square_filter(pixels: Array, radius: int, best: Callable[..., Array]) -> Array:
    """For each pixel, the best value within a square of this radius. The reach doubles each
    time."""
    for _ in range(2):
        pixels = pixels.copy()
        reach = 0
        while reach < radius:
            step = min(reach + 1, radius - reach)
            before = pixels.copy()
            best(pixels[step:], before[:-step], out=pixels[step:])
            best(pixels[:-step], before[step:], out=pixels[:-step])
            reach += step
        pixels = pixels.swapaxes(0, 1)
    return pixels


def dilate(pixels: Array, radius: int) -> Array:
    """Everything within a square of this radius of a true pixel; or of greys, the lightest
    there."""
    return _square_filter(pixels, radius, np.maximum)


def erode(pixels: Array, radius: int) -> Array:
    """The pixels with only true ones in a square of this radius; or of greys, the darkest there."""
    return _square_filter(pixels, radius, np.minimum)


def closing(pixels: Array, radius: int) -> Array:
    """True shapes with their cracks and holes filled, up to twice the radius wide."""
    if radius == 0:
        return pixels
    padded = np.pad(pixels, radius)
    return erode(dilate(padded, radius), radius)[radius:-radius, radius:-radius]


def run_lengths(pixels: Array) -> Array:
    """The lengths of the true runs that lie between false pixels, in some of the rows and
    columns."""
    lengths = []
    for grid in (pixels, pixels.T):
        step = max(1, len(grid) // SAMPLED_LINES) | 1  # odd, to meet rows of cells and of walls
        for line in grid[::step]:
            runs = np.diff(np.flatnonzero(~line)) - 1
            lengths.append(runs[runs > 0])
    return np.concatenate(lengths)


class Components(NamedTuple):
    """A shape's connected components, numbered from 1. Row 0 of each table is the background."""

    labels: Array  # [row, col]
    areas: Array
    boxes: Array  # top, left, and the row and the column after its last

    @property
    def sides(self) -> Array:
        """Each one's height and width."""
        sides: Array = self.boxes[:, 2:] - self.boxes[:, :2]
        return sides

    @property
    def lengths(self) -> Array:
        """Each one's longer side."""
        lengths: Array = self.sides.max(axis=1)
        return lengths

    def mask(self, number: int) -> Array:
        """One component's pixels, within its box."""
        top, left, bottom, right = self.boxes[number]
        pixels: Array = self.labels[top:bottom, left:right] == number
        return pixels


def _roots(count: int, ones: Array, others: Array) -> Array:
    """For each of some things, the lowest that it is joined to by these pairs."""
    roots = np.arange(count)
    while len(ones):
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(further := roots[roots], roots):
            roots = further
        is_apart = roots[ones] != roots[others]
        ones, others = roots[ones][is_apart], roots[others][is_apart]
    return roots


def label(pixels: Array, *, diagonal: bool = True) -> Components:
    """The connected components: 8-connected if `diagonal`, and otherwise 4-connected.

    Each run of true pixels in a row is joined to those that it touches in the row above.
    """
    width = pixels.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(pixels, ((0, 0), (1, 1))).ravel()))
    starts, ends = changes[::2], changes[1::2]
    reach = 1 if diagonal else 0
    firsts = np.searchsorted(ends, starts - width - reach, side="right")
    counts = np.maximum(np.searchsorted(starts, ends - width + reach) - firsts, 0)
    ones = np.repeat(np.arange(len(starts)), counts)
    others = np.arange(len(ones)) - np.repeat(np.cumsum(counts) - counts - firsts, counts)
    _, of_run = np.unique(_roots(len(starts), ones, others), return_inverse=True)
    of_run += 1
    labels = np.zeros(pixels.shape, np.int32)
    labels[pixels] = np.repeat(of_run, ends - starts)
    count = of_run.max(initial=0) + 1
    boxes = np.tile([*pixels.shape, 0, 0], (count, 1))
    boxes[0] = 0
    np.minimum.at(boxes[:, 0], of_run, starts // width)
    np.minimum.at(boxes[:, 1], of_run, starts % width)
    np.maximum.at(boxes[:, 2], of_run, starts // width + 1)
    np.maximum.at(boxes[:, 3], of_run, ends % width)
    return Components(labels, np.bincount(of_run, ends - starts, count).astype(int), boxes)


def middle_of(cells: Array) -> Cell:
    """The cell that is nearest to the middle of some."""
    row, col = cells[np.abs(cells - np.median(cells, axis=0)).sum(axis=1).argmin()].tolist()
    return row, col


def is_round(pixels: Array) -> bool:
    """Whether a shape is a disc, or a thick ring."""
    height, width = pixels.shape
    row, col = np.indices(pixels.shape)
    out = np.hypot((row + 0.5) / height - 0.5, (col + 0.5) / width - 0.5)
    rim = pixels[(out > 0.3) & (out < 0.42)]
    if not 0.8 < height / width < 1.25 or pixels[out > 0.58].any():
        return False
    return bool(rim.size > 0 and rim.mean() > 0.85)


def nearest_open(walls: Array, cell: Cell) -> Cell:
    """The open tile nearest to this one, as for a mark that lies just outside its gap."""
    if not walls[cell]:
        return cell
    reach = 1
    while True:
        top, left = max(0, cell[0] - reach), max(0, cell[1] - reach)
        window = walls[top : cell[0] + reach + 1, left : cell[1] + reach + 1]
        near = np.argwhere(~window) + np.array([top, left])
        if len(near):
            row, col = near[np.abs(near - cell).sum(axis=1).argmin()].tolist()
            return row, col
        reach *= 2
