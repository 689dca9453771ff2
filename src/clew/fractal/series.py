"""Several orders of a fractal, side by side on one page."""

import math
from collections.abc import Sequence

from clew.draw import Label, Picture, Shape
from clew.draw.shapes import MM, placed
from clew.fractal.curve import Curve
from clew.fractal.picture import picture

MARGIN = 40.0
TITLE_SIZE = 20.0
CAPTION_SIZE = 11.0
CAPTION_BAND = 26.0


def _aspect(curve: Curve) -> float:
    """Its height over its width."""
    width, height = (float(axis.max() - axis.min()) for axis in curve.points.T)
    return max(height, 1e-9) / max(width, 1e-9)


def _arrangement(count: int, aspect: float, width: float, height: float) -> tuple[int, int]:
    """The columns and rows that make figures of this shape largest."""

    def figure_width(across: int) -> float:
        return min(width / across, (height / math.ceil(count / across) - CAPTION_BAND) / aspect)

    across = max(range(min(2, count), count + 1), key=figure_width)
    return across, math.ceil(count / across)


def series(
    curves: Sequence[tuple[str, Curve]],
    page: tuple[float, float],
    title: str,
    colour: str | None,
    line_width: float | None,
) -> Picture:
    """Curves with their captions, in reading order, on a page of this size in millimetres."""
    width, height = (side * MM for side in page)
    margin = min(MARGIN, width / 12, height / 12)
    top = margin + (2 * TITLE_SIZE if title else 0)
    shapes: list[Shape] = []
    if title:
        shapes.append(
            Label(width / 2, margin + TITLE_SIZE, title, TITLE_SIZE, anchor="middle", bold=True)
        )
    room = width - 2 * margin, height - top - margin
    aspect = _aspect(curves[-1][1])
    across, down = _arrangement(len(curves), aspect, *room)
    box_width = room[0] / across
    box_height = min(room[1] / down - CAPTION_BAND, (aspect + 0.3) * box_width)
    for at, (caption, curve) in enumerate(curves):
        row, col = divmod(at, across)
        x, y = margin + col * box_width, top + row * (box_height + CAPTION_BAND)
        size = box_width / MM, box_height / MM
        shapes += placed(
            picture(curve, size=size, colour=colour, line_width=line_width).shapes, x, y, 1
        )
        baseline = y + box_height + CAPTION_SIZE
        shapes.append(Label(x + box_width / 2, baseline, caption, CAPTION_SIZE, anchor="middle"))
    return Picture(width, height, tuple(shapes))
