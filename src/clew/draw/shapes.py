"""Shapes, measured in points from the top left corner. Colours are `#rrggbb`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from clew.draw.palette import INK

if TYPE_CHECKING:
    from clew.draw.illustration import Illustration

POINTS_AN_INCH = 72
MM = POINTS_AN_INCH / 25.4  # a millimetre, in points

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


class Arc(NamedTuple):
    """Part of a circle, of less than a whole turn. Angles are in radians, clockwise from the
    right."""

    x: float
    y: float
    radius: float
    start: float
    end: float
    stroke: str = INK
    line_width: float = 1.0

    def point_at(self, angle: float) -> Point:
        return self.x + self.radius * math.cos(angle), self.y + self.radius * math.sin(angle)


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

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Paths):
            return NotImplemented
        if self[2:] != other[2:] or self.points.shape != other.points.shape:
            return False
        return bool((self.points == other.points).all()) and list(self.starts) == list(other.starts)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self[2:])


class Label(NamedTuple):
    """One line of text, which may have emphasis; `y` is its baseline.

    The text is in reading order. `right_to_left` is its paragraph's direction, if that is known.
    """

    x: float
    y: float
    text: str
    size: float
    fill: str = INK
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    right_to_left: bool | None = None


class Bitmap(NamedTuple):
    """A picture of the user's, stretched to a box."""

    x: float
    y: float
    width: float
    height: float
    illustration: "Illustration"


class Turned(NamedTuple):
    """Shapes turned about (x, y), by some degrees clockwise."""

    x: float
    y: float
    degrees: float
    shapes: "Sequence[Shape]"


Shape = Rect | Circle | Arc | Line | Paths | Label | Bitmap | Turned


def placed(shapes: Iterable[Shape], x: float, y: float, scale: float) -> Iterator[Shape]:
    """Shapes scaled, and moved to (x, y). Lines are scaled less, so that they still print well."""
    weight = math.sqrt(scale)
    for shape in shapes:
        match shape:
            case Rect():
                yield shape._replace(
                    x=x + shape.x * scale,
                    y=y + shape.y * scale,
                    width=shape.width * scale,
                    height=shape.height * scale,
                    line_width=shape.line_width * weight,
                )
            case Circle() | Arc():
                yield shape._replace(
                    x=x + shape.x * scale,
                    y=y + shape.y * scale,
                    radius=shape.radius * scale,
                    line_width=shape.line_width * weight,
                )
            case Line():
                points = [(x + across * scale, y + down * scale) for across, down in shape.points]
                yield shape._replace(points=points, line_width=shape.line_width * weight)
            case Paths():
                yield shape._replace(
                    points=shape.points * scale + (x, y), line_width=shape.line_width * scale
                )
            case Bitmap():
                yield shape._replace(
                    x=x + shape.x * scale,
                    y=y + shape.y * scale,
                    width=shape.width * scale,
                    height=shape.height * scale,
                )
            case Turned():
                parts = tuple(placed(shape.shapes, x, y, scale))
                yield Turned(x + shape.x * scale, y + shape.y * scale, shape.degrees, parts)
            case Label():
                yield shape._replace(
                    x=x + shape.x * scale, y=y + shape.y * scale, size=shape.size * scale
                )
