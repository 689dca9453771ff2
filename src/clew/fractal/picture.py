"""A curve fitted to a page."""

import math

import numpy as np

from clew.draw import Paths, Picture, palette
from clew.draw.shapes import MM
from clew.errors import InputError
from clew.fractal.curve import Curve
from clew.jit import Array

MARGIN = 0.04  # of the longer side
# In millimetres.
LARGEST_SIDE = 5000
WIDEST_LINE = 100

# In points.
LONE_LINE = 0.7
FINEST_STEP = 0.1
# Halving a grid's squares doubles how many a line is in, and quadruples how many an area is in.
FILLING = 2.8
MOST_SAMPLED = 200_000  # points
_COLOURS = ("#1c1f26", "#1d5fbf", "#17794a", "#0e7f8c", "#c2331f", "#8a3fa0", "#b36b00", "#6b7280")


def _by_pen(points: Array, starts: Array, pens: Array, width: float) -> list[Paths]:
    """The paths of each colour together, as a plotter would draw them."""
    lengths = np.diff(starts, append=len(points))
    shapes = []
    for pen in np.unique(pens):
        has_pen = pens == pen
        pen_points = points[np.repeat(has_pen, lengths)]
        pen_starts = np.cumsum(lengths[has_pen]) - lengths[has_pen]
        shapes.append(Paths(pen_points, pen_starts, _COLOURS[pen], width))
    return shapes


def _usual_width(points: Array, step: float) -> float:
    """Thin enough for lines to stay apart; but a curve that fills no area must not fade away."""
    if step / 3 >= LONE_LINE:
        return min(float(step) / 3, 1.0)
    sample = points[:: 1 + len(points) // MOST_SAMPLED]
    fine, coarse = (len(np.unique(np.floor(sample / side) @ (1, 1j))) for side in (4, 8))
    if fine < FILLING * coarse:
        return LONE_LINE
    return max(float(step) / 3, 0.1)


def _thinned(points: Array, starts: Array) -> tuple[Array, Array]:
    """Paths without the points that are too near the last to see. Viewers drop such tiny lines."""
    squares = np.floor(points / (2 * FINEST_STEP))
    is_kept = np.append(True, (squares[1:] != squares[:-1]).any(axis=1))
    is_kept[starts] = True
    is_kept[starts - 1] = True  # each path's last point
    return points[is_kept], np.cumsum(is_kept)[starts] - 1


def picture(
    curve: Curve,
    *,
    size: float | tuple[float, float] = 180,
    colour: str | None = None,
    line_width: float | None = None,
) -> Picture:
    """Draw a `curve` in a `colour`. Its `size` is the longer side, or a page's two, in millimetres.

    So is the `line_width`. By default, lines are thin enough to stay apart.
    """
    page = (size, size) if isinstance(size, int | float) else size
    if (
        not all(1 <= side <= LARGEST_SIDE for side in page)
        or not 0 < (line_width or 1) <= WIDEST_LINE
    ):
        raise InputError("the size must be 1 to 5,000 mm, and the line width at most 100 mm")
    if not curve.segments:
        raise InputError("nothing is drawn at this order")
    low, high = ([pick(axis) for axis in curve.points.T] for pick in (np.min, np.max))
    spans = np.subtract(high, low)
    room = np.multiply(page, MM)
    margin = MARGIN * room.min()
    scale = min(
        (side - 2 * margin) / span if span else math.inf
        for side, span in zip(room, spans, strict=True)
    )
    if not math.isfinite(scale):  # the curve is a single point
        scale = 1
    if isinstance(size, int | float):
        room = spans * scale + 2 * margin
    points = curve.points - np.add(low, high) / 2
    points *= scale, -scale
    points += room / 2
    step = np.median(np.hypot(*np.diff(points[:2000], axis=0).T))
    width = line_width * MM if line_width else _usual_width(points, step)
    starts = curve.starts
    if step < FINEST_STEP and not curve.filled:
        points, starts = _thinned(points, starts)
    ink = palette.named(colour) if colour else palette.INK
    if curve.filled:
        shapes = [Paths(points, starts, None, fill=ink)]
    elif colour or curve.colours is None:
        shapes = [Paths(points, starts, ink, width)]
    else:
        shapes = _by_pen(points, starts, curve.colours % len(_COLOURS), width)
    return Picture(float(room[0]), float(room[1]), tuple(shapes), ground=False)
