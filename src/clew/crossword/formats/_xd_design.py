"""The Design section of an xd file: a style sheet, and a grid of the styles' letters."""

import re
import string

from clew.crossword.formats._parts import GREY, Parts, Square, colour_of
from clew.crossword.grid import BLOCK, EMPTY
from clew.errors import InputError

_RULE = re.compile(r"((?:[^\s,{}<>]\s*,\s*)*[^\s,{}<>])\s*\{([^{}]*)\}")
_BARS = {"bar-top": "T", "bar-right": "R", "bar-bottom": "B", "bar-left": "L"}
_BACKGROUNDS = ("background", "background-light", "background-color")
_KEYS = string.ascii_letters + string.digits


def rows_of(lines: list[str]) -> list[str]:
    """The section's grid."""
    rest = re.sub(r"(?s)<style>.*</style>", "", "\n".join(lines))
    return [line for line in rest.split("\n") if re.fullmatch(r"[\w.#]+", line)]


def _apply(name: str, value: str, square: Square, parts: Parts) -> None:
    colour = colour_of(value)
    if name in _BARS:
        square.bars += _BARS[name] if value == "true" else ""
    elif name in _BACKGROUNDS and value == "circle":
        square.is_circled = True
    elif name in _BACKGROUNDS and (colour or value == "shaded"):
        square.shade = colour or GREY
    else:
        square.extra[name] = value
        parts.names.add(f"squares' {name}")


def read(lines: list[str], parts: Parts) -> None:
    """Give the squares their styles."""
    styles: dict[str, list[tuple[str, str]]] = {}
    for keys, body in _RULE.findall("\n".join(lines)):
        for key in keys.split(","):
            styles.setdefault(key.strip(), []).extend(re.findall(r"([\w-]+)\s*:\s*([^;\s]+)", body))
    rows = rows_of(lines)
    if styles and list(map(len, rows)) != list(map(len, parts.squares)):
        raise InputError("the grid in the Design section is not the size of the puzzle's")
    for row, squares in zip(rows, parts.squares, strict=False):
        for key, square in zip(row, squares, strict=False):
            for name, value in styles.get(key, []):
                _apply(name, value, square, parts)


def _style(square: Square) -> str:
    declarations = [f"{name}: true" for name, side in _BARS.items() if side in square.bars]
    if square.is_circled:
        declarations.append("background: circle")
    if square.shade:
        declarations.append(f"background-light: {square.shade}")
    declarations += (f"{name}: {value}" for name, value in square.extra.items())
    return "; ".join(declarations)


def written(squares: list[list[Square]]) -> str:
    """The section for these squares; empty if none has a style."""
    styles = dict.fromkeys(_style(square) for row in squares for square in row)
    keys = dict(zip(filter(None, styles), _KEYS, strict=False))
    if not keys:
        return ""
    rules = [f"{key} {{ {style} }}" for style, key in keys.items()]
    rows = [
        "".join(
            keys.get(_style(square), BLOCK if square.content == BLOCK else EMPTY) for square in row
        )
        for row in squares
    ]
    return "\n".join(["<style>", *rules, "</style>", "", *rows])
