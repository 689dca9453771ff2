"""A curve fitted to a page."""

import math

import numpy as np

from clew.draw import Paths, Picture, palette
from clew.draw.shapes import MM
from clew.errors import InputError
from clew.fractal.curve import Curve

MARGIN = 0.04  # of the longer side
_COLOURS = ("#1c1f26", "#1d5fbf", "#17794a", "#0e7f8c", "#c2331f", "#8a3fa0", "#b36b00", "#6b7280")


def picture(
    curve: Curve,
    *,
    size: float | tuple[float, float] = 180,
    colour: str | None = None,
    line_width: float | None = None,
) -> Picture:
    """Lengths are in millimetres. `size` is the longer side, or a page's width and height.

    By default, lines are thin enough to stay apart.
    """
    page = (size, size) if isinstance(size, int | float) else size
    if not all(1 <= side <= 5000 for side in page) or not 0 < (line_width or 1) <= 100:
        raise InputError("the size must be 1 to 5,000 mm, and the line width at most 100 mm")
    if not curve.segments:
        raise InputError("nothing is drawn at this order")
    low, high = ([pick(axis) for axis in curve.points.T] for pick in (np.min, np.max))
    spans, room = np.subtract(high, low), np.multiply(page, MM)
    margin = MARGIN * room.min()
    scale = min(
        (side - 2 * margin) / span if span else math.inf
        for side, span in zip(room, spans, strict=True)
    )
    scale = scale if math.isfinite(scale) else 1
    if isinstance(size, int | float):
        room = spans * scale + 2 * margin
    points = curve.points - np.add(low, high) / 2
    points *= scale, -scale
    points += room / 2
    step = np.median(np.hypot(*np.diff(points[:2000], axis=0).T))
    width = line_width * MM if line_width else float(np.clip(step / 3, 0.1, 1.0))
    ink = palette.named(colour) if colour else palette.INK
    if curve.filled:
        shapes = [Paths(points, curve.starts, None, fill=ink)]
    elif colour or curve.colours is None:
        shapes = [Paths(points, curve.starts, ink, width)]
    else:
        lengths, pens = np.diff(curve.starts, append=len(points)), curve.colours % len(_COLOURS)
        shapes = [
            Paths(
                points[np.repeat(own, lengths)],
                np.cumsum(lengths[own]) - lengths[own],
                _COLOURS[pen],
                width,
            )
            for pen in np.unique(pens)
            for own in [pens == pen]
        ]
    return Picture(float(room[0]), float(room[1]), tuple(shapes), ground=False)
