"""Fractal curves, by direct recursion and by L-systems."""

from clew.draw import Picture
from clew.errors import InputError
from clew.fractal.classic import dragon, koch, sierpinski, snowflake
from clew.fractal.curve import Curve
from clew.fractal.formats import read
from clew.fractal.lsystem import PRESETS, LSystem
from clew.fractal.picture import picture

__all__ = [
    "PRESETS",
    "Curve",
    "InputError",
    "LSystem",
    "Picture",
    "dragon",
    "koch",
    "picture",
    "read",
    "sierpinski",
    "snowflake",
]
