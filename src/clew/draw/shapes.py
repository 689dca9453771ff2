"""Shapes, measured in points from the top left corner. Colours are `#rrggbb`."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from clew.draw.palette import INK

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
