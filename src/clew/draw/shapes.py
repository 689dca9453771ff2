"""Shapes, measured in points from the top left corner. Colours are `#rrggbb`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from clew.draw.palette import INK

MM = 72 / 25.4

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    line_width: float = 1.0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    line_width: float = 1.0


class Line(NamedTuple):
    """Straight segments through the points."""

    points: Sequence[Point]
    stroke: str = INK
    line_width: float = 1.0
    dash: float = 0.0


class Paths(NamedTuple):
    """Many paths end to end: an (n, 2) array of points, and where each path starts in it."""

    points: Any
    starts: Any
    stroke: str | None = INK
    line_width: float = 1.0
    fill: str | None = None


class Label(NamedTuple):
    """One line of text; `y` is its baseline."""

    x: float
    y: float
    text: str
    size: float
    fill: str = INK
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False


Shape = Rect | Circle | Line | Paths | Label


def placed(shapes: Iterable[Shape], x: float, y: float, scale: float) -> Iterator[Shape]:
    """Scaled, and moved to (x, y). Lines are scaled less, so that they still print well."""
    weight = math.sqrt(scale)
    for shape in shapes:
        match shape:
            case Rect():
                yield Rect(
                    x + shape.x * scale,
                    y + shape.y * scale,
                    shape.width * scale,
                    shape.height * scale,
                    shape.fill,
                    shape.stroke,
                    shape.line_width * weight,
                )
            case Circle():
                yield Circle(
                    x + shape.x * scale,
                    y + shape.y * scale,
                    shape.radius * scale,
                    shape.fill,
                    shape.stroke,
                    shape.line_width * weight,
                )
            case Line():
                points = [(x + across * scale, y + down * scale) for across, down in shape.points]
                yield shape._replace(points=points, line_width=shape.line_width * weight)
            case Paths():
                yield shape._replace(
                    points=shape.points * scale + (x, y), line_width=shape.line_width * scale
                )
            case Label():
                yield shape._replace(
                    x=x + shape.x * scale, y=y + shape.y * scale, size=shape.size * scale
                )
