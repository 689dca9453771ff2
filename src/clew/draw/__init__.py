"""One picture model for screen, paper and notebook. Only `Picture` is public."""

from clew.draw import palette as palette
from clew.draw.picture import Picture
from clew.draw.shapes import Arc as Arc
from clew.draw.shapes import Bitmap as Bitmap
from clew.draw.shapes import Circle as Circle
from clew.draw.shapes import Label as Label
from clew.draw.shapes import Line as Line
from clew.draw.shapes import Paths as Paths
from clew.draw.shapes import Rect as Rect
from clew.draw.shapes import Shape as Shape
from clew.draw.shapes import Turned as Turned

__all__ = ["Picture"]
