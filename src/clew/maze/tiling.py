"""Tilings: cells, and the edges that part them. A corridor is about one unit wide; y goes down."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

import numpy as np

from clew.errors import InputError
from clew.jit import Array

Shape = Literal["square", "hex", "triangle", "circle"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
MAX_CELLS = 250_000
BEYOND = -1  # what is on the other side of an outer edge
FIRST_RING = 8  # cells round the centre
WIDEST_CELL = math.sqrt(2)  # a ring whose cells would be wider has twice as many
TRIANGLE_SIDE = 1.5
_DECIMALS = 4  # to which two cells agree on where their edge is


@dataclass(frozen=True, eq=False)
class Tiling:
    """Cells, numbered from 0, and edges. `size` is the rows and columns, or a circle's rings.

    An edge goes from (x, y) to (x, y) in `lines`, and parts the two cells in `sides`. If it has a
    radius, it is an arc about (0, 0), which goes clockwise.
    """

    shape: str
    size: tuple[int, ...]
    centres: Array  # [cell]: x and y
    bands: Array  # [cell]: its row or ring, and how far along that it is, from 0 to 1
    sides: Array  # [edge]: two cells, of which the second may be BEYOND
    lines: Array  # [edge]
    radii: Array  # [edge]

    def __len__(self) -> int:
        return len(self.centres)

    @cached_property
    def neighbours(self) -> Array:
        """For each cell, those beside it, and then BEYOND to the end of its row of the table."""
        pairs = self.sides[self.sides[:, 1] != BEYOND]
        both_ways = np.concatenate([pairs, pairs[:, ::-1]])
        cells, others = both_ways[np.lexsort(both_ways.T[::-1])].T
        turns = np.arange(len(cells)) - np.searchsorted(cells, cells)
        table = np.full((len(self), turns.max(initial=0) + 1), BEYOND)
        table[cells, turns] = others
        return table

    @property
    def middles(self) -> Array:
        """The middle of each edge."""
        middles: Array = (self.lines[:, :2] + self.lines[:, 2:]) / 2
        arcs = self.radii > 0
        middles[arcs] *= (self.radii[arcs] / np.hypot(*middles[arcs].T))[:, None]
        return middles

    @property
    def bounds(self) -> tuple[Array, Array]:
        """The top left and the bottom right of all that it covers."""
        points = np.concatenate([self.lines.reshape(-1, 2), self.middles])
        return points.min(axis=0), points.max(axis=0)

    def part(self, kept: Array) -> "Tiling":
        """Only the cells for which `kept` is true, numbered afresh."""
        numbers = np.append(np.where(kept, np.cumsum(kept) - 1, BEYOND), BEYOND)
        sides = numbers[self.sides]
        is_turned = sides[:, 0] == BEYOND
        sides[is_turned] = sides[is_turned, ::-1]
        edges = sides[:, 0] != BEYOND
        return replace(
            self,
            centres=self.centres[kept],
            bands=self.bands[kept],
            sides=sides[edges],
            lines=self.lines[edges],
            radii=self.radii[edges],
        )


def _of_polygons(shape: str, rows: int, cols: int, corners: Array) -> Tiling:
    """A tiling from each cell's corners, row by row. An edge that two cells have is between
    them."""
    lines = np.concatenate([corners, np.roll(corners, -1, axis=1)], axis=2).reshape(-1, 4)
    owners = np.repeat(np.arange(len(corners)), corners.shape[1])
    middles = np.round((lines[:, :2] + lines[:, 2:]) / 2 * 10**_DECIMALS + 0.25)
    _, firsts, edges = np.unique(middles[:, 0] + 1j * middles[:, 1], True, True)
    sides = np.column_stack([owners[firsts], np.full(len(firsts), BEYOND)])
    is_second = firsts[edges] != np.arange(len(lines))
    sides[edges[is_second], 1] = owners[is_second]
    row, col = np.divmod(np.arange(len(corners)), cols)
    return Tiling(
        shape=shape,
        size=(rows, cols),
        centres=corners.mean(axis=1),
        bands=np.column_stack([row, (col + 0.5) / cols]),
        sides=sides,
        lines=lines[firsts],
        radii=np.zeros(len(firsts)),
    )


def _hexagons(rows: int, cols: int) -> Tiling:
    """Each has a corner at its top, and every other row is half a cell to the right."""
    row, col = np.divmod(np.arange(rows * cols), cols)
    side = 1 / math.sqrt(3)
    centres = np.column_stack([col + row % 2 / 2, 1.5 * side * row])
    corners = np.array([(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]) * (0.5, side / 2)
    return _of_polygons("hex", rows, cols, centres[:, None] + corners)


def _triangles(rows: int, cols: int) -> Tiling:
    """They point up and down in turn, the first one up."""
    row, col = np.divmod(np.arange(rows * cols), cols)
    points_up = (row + col) % 2 == 0
    tip = np.where(points_up, row, row + 1)
    base = np.where(points_up, row + 1, row)
    corners = np.stack([col, base, col + 1, tip, col + 2, base], axis=1).reshape(-1, 3, 2)
    scale = np.array([0.5, math.sqrt(3) / 2]) * TRIANGLE_SIDE
    return _of_polygons("triangle", rows, cols, corners * scale)


def _ring_counts(rings: int) -> list[int]:
    """How many cells each ring has, the centre first. Doubling keeps them near to square."""
    counts = [1, FIRST_RING]
    for ring in range(2, rings + 1):
        is_too_wide = math.tau * (ring + 0.5) / counts[-1] > WIDEST_CELL
        counts.append(2 * counts[-1] if is_too_wide else counts[-1])
    return counts


def _polar(radius: float, turns: Array) -> Array:
    """The points that are some shares of a turn clockwise from the top."""
    return np.column_stack([radius * np.sin(math.tau * turns), -radius * np.cos(math.tau * turns)])


def _circle(rings: int) -> Tiling:
    """Cell 0 is the centre. Ring n lies from n to n + 1 out, and is numbered clockwise from the
    top."""
    counts = _ring_counts(rings)
    firsts = np.cumsum([0, *counts])
    centres = [np.zeros((1, 2))]
    bands = [np.zeros((1, 2))]
    edges = []  # rows of two cells, a line and a radius
    for ring, count in enumerate(counts[1:], 1):
        at = np.arange(count)
        cells = firsts[ring] + at
        starts = at / count
        ends = (at + 1) / count
        centres.append(_polar(ring + 0.5, (starts + ends) / 2))
        bands.append(np.column_stack([np.full(count, ring), (starts + ends) / 2]))
        spokes = [cells, np.roll(cells, 1), _polar(ring, starts), _polar(ring + 1, starts)]
        edges.append(np.column_stack([*spokes, np.zeros(count)]))
        beyond_arcs = {ring: firsts[ring - 1] + at * counts[ring - 1] // count}
        if ring == rings:
            beyond_arcs[ring + 1] = np.full(count, BEYOND)
        for radius, others in beyond_arcs.items():
            arcs = [cells, others, _polar(radius, starts), _polar(radius, ends)]
            edges.append(np.column_stack([*arcs, np.full(count, radius)]))
    table = np.concatenate(edges)
    return Tiling(
        shape="circle",
        size=(rings,),
        centres=np.concatenate(centres),
        bands=np.concatenate(bands),
        sides=table[:, :2].astype(np.int64),
        lines=table[:, 2:6],
        radii=table[:, 6],
    )


def tiling_of(shape: str, size: tuple[int, ...]) -> Tiling:
    """The whole tiling of a shape other than square."""
    if shape not in SHAPES[1:] or len(size) != (1 if shape == "circle" else 2) or min(size) < 1:
        raise InputError(f"there is no {shape} maze of the size {'x'.join(map(str, size))}")
    cells = math.ceil(math.pi * (size[0] + 1) ** 2) if shape == "circle" else math.prod(size)
    if cells > MAX_CELLS:
        raise InputError(f"about {cells:,} cells is past a {shape} maze's limit of {MAX_CELLS:,}")
    if shape == "circle":
        return _circle(*size)
    if shape == "hex":
        return _hexagons(*size)
    if size[1] == 1 and size[0] > 2:
        raise InputError("a single column of triangles is in pieces", hint="give at least two")
    return _triangles(*size)
