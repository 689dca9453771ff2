"""The direct constructions. Points are complex numbers, so multiplying turns and scales.

Each is its own definition: order n is order n - 1 with one rule applied to every piece at once.
"""

import cmath
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from clew.fractal.curve import Curve, checked_order
from clew.jit import Array

SIXTH_TURN = cmath.rect(1, cmath.pi / 3)


def _koch(points: Array, order: int) -> Array:
    """The middle third of each segment becomes two sides of an equilateral triangle."""
    if order == 0:
        return points
    start = points[:-1]
    third = np.diff(points) / 3
    corners = start, start + third, start + third + third * SIXTH_TURN, start + 2 * third
    return _koch(np.append(np.column_stack(corners), points[-1]), order - 1)


def _dragon(points: Array, order: int) -> Array:
    """Each segment becomes two at a right angle, to its left and to its right in turn."""
    if order == 0:
        return points
    start = points[:-1]
    half = np.diff(points) / 2
    side = np.where(np.arange(len(half)) % 2 == 0, 1j, -1j)
    corners = start, start + half + half * side
    return _dragon(np.append(np.column_stack(corners), points[-1]), order - 1)


def _sierpinski(triangles: Array, order: int) -> Array:
    """Each triangle loses its middle one, which leaves a half-size copy at each corner."""
    if order == 0:
        return triangles
    copies = [(triangles + triangles[:, [corner]]) / 2 for corner in range(3)]
    return _sierpinski(np.concatenate(copies), order - 1)


def _curve(points: Array, filled: bool = False) -> Curve:
    """A curve from one path of complex points, or from a row for each path."""
    starts = np.arange(0, points.size, points.shape[-1])
    return Curve(points.reshape(-1, 1).view(np.float64), starts, filled)


def koch(order: int) -> Curve:
    """4^`order` segments from (0, 0) to (1, 0)."""
    return _curve(_koch(np.array([0, 1], complex), checked_order(order, lambda n: 4**n)))


def snowflake(order: int) -> Curve:
    """Three Koch curves of this `order`, round a triangle of side 1."""
    return _curve(_koch(np.array([0, SIXTH_TURN, 1, 0]), checked_order(order, lambda n: 3 * 4**n)))


def dragon(order: int) -> Curve:
    """2^`order` segments from (0, 0) to (1, 0)."""
    return _curve(_dragon(np.array([0, 1], complex), checked_order(order, lambda n: 2**n)))


def sierpinski(order: int) -> Curve:
    """3^`order` filled triangles within one of side 1."""
    outline = np.array([[0, 1, SIXTH_TURN, 0]])
    return _curve(_sierpinski(outline, checked_order(order, lambda n: 3 * 3**n)), filled=True)


class Classic(NamedTuple):
    """A direct construction, and an order that shows it well."""

    curve: Callable[[int], Curve]
    good_order: int

    def drawable_sizes(self, most: int) -> list[int]:
        """The segments of each order from 0, as far as there are at most `most`."""
        segments = self.curve(0).segments
        growth = self.curve(1).segments // segments
        sizes = []
        while segments <= most:
            sizes.append(segments)
            segments *= growth
        return sizes


CLASSICS = {
    "koch": Classic(koch, good_order=4),
    "snowflake": Classic(snowflake, good_order=4),
    "sierpinski": Classic(sierpinski, good_order=5),
    "dragon": Classic(dragon, good_order=12),
}
