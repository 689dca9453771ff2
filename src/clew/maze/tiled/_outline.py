"""The lines of a tiled maze and of a way through it, in its tiling's own units."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.jit import Array

if TYPE_CHECKING:
    from clew.maze.tiled import TiledMaze


PAGE_UNITS = 40  # to a corridor, on a web page, where every number is whole
ARC_STEP = 0.2  # the longest straight piece of a curved way


def straight_walls(maze: "TiledMaze") -> Array:
    """A row of x, y, x, y for each."""
    tiling = maze.tiling
    lines: Array = tiling.lines[maze.walls() & (tiling.radii == 0)]
    return lines


def curved_walls(maze: "TiledMaze") -> Iterator[tuple[float, float, float]]:
    """The radius and the two angles of each, with those that run on joined up to half a turn."""
    tiling = maze.tiling
    chosen = maze.walls() & (tiling.radii > 0)
    x, y, to_x, to_y = tiling.lines[chosen].T
    starts = np.arctan2(y, x)
    lengths = (np.arctan2(to_y, to_x) - starts) % math.tau
    arc = None
    for radius, start, length in sorted(
        zip(tiling.radii[chosen].tolist(), starts.tolist(), lengths.tolist(), strict=True)
    ):
        if arc and arc[0] == radius and abs(arc[2] - start) < 1e-9 and start + length - arc[1] < 3:
            arc = (radius, arc[1], start + length)
            continue
        if arc:
            yield arc
        arc = (radius, start, start + length)
    if arc:
        yield arc


def points_along(radius: float, start: float, end: float, step: float = ARC_STEP) -> Array:
    """Points on an arc about (0, 0), both of its ends among them."""
    angles = np.linspace(start, end, 2 + int(abs(end - start) * radius / step))
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def end_points(maze: "TiledMaze") -> list[Array]:
    """Where the start and the goal are marked: in their gates, or else at their centres."""
    tiling = maze.tiling
    ends = zip(maze.gates(), (maze.start, maze.goal), strict=True)
    return [tiling.centres[cell] if gate is None else tiling.middles[gate] for gate, cell in ends]


def _round_the_rings(centres: Array) -> Iterator[Array]:
    """A way keeps to the middle of each ring, and crosses to the next at the outer cell's angle."""
    radii = np.hypot(*centres.T)
    angles = np.arctan2(centres[:, 1], centres[:, 0])
    crossings = {}  # for each move between rings, its angle
    for one, other in pairwise(range(len(centres))):
        if abs(radii[one] - radii[other]) > 0.5:
            crossings[one] = angles[one if radii[one] > radii[other] else other]
    for cell, radius in enumerate(radii.tolist()):
        entered = crossings.get(cell - 1, angles[max(cell - 1, 0)])
        left = crossings.get(cell, angles[cell])
        turn = (left - entered + math.pi) % math.tau - math.pi
        yield points_along(radius, entered, entered + turn)


def way_through(maze: "TiledMaze", path: Sequence[int] | Array) -> Array:
    """The points of a line along some cells, from gate to gate if it has those."""
    tiling = maze.tiling
    centres = tiling.centres[np.asarray(path, int)]
    if maze.shape == "circle":
        pieces = list(_round_the_rings(centres))
    elif maze.shape == "triangle":
        # From door to door, since the centres zigzag along a straight row.
        pieces = [centres[:1], (centres[:-1] + centres[1:]) / 2, centres[-1:]]
    else:
        pieces = [centres]
    first, last = end_points(maze)
    before = [first[None]] if path[0] == maze.start else []
    after = [last[None]] if path[-1] == maze.goal else []
    return np.concatenate([*before, *pieces, *after])


def layout_of(maze: "TiledMaze") -> dict[str, Any]:
    """What a web page needs to draw a maze and walk in it. Its `walls` are an SVG path."""

    def whole(points: Array) -> Any:
        return np.round(points * PAGE_UNITS).astype(int).tolist()

    walls = [f"M{x} {y}l{to_x - x} {to_y - y}" for x, y, to_x, to_y in whole(straight_walls(maze))]
    for radius, start, end in curved_walls(maze):
        # In parts, which round better.
        first, *points = whole(points_along(radius, start, end, radius))
        size = round(radius * PAGE_UNITS)
        walls.append(
            "M{} {}".format(*first) + "".join(f"A{size} {size} 0 0 1 {x} {y}" for x, y in points)
        )
    return {
        "shape": maze.shape,
        "corridor": PAGE_UNITS,
        "bounds": whole(np.concatenate(maze.tiling.bounds)),
        "cells": whole(maze.cells),
        "passages": maze.passages.tolist(),
        "walls": "".join(walls),
        "start": maze.start,
        "goal": maze.goal,
        "marks": whole(np.array(end_points(maze))),
    }
