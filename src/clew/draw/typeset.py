"""Measuring and wrapping text, and setting a line's runs in the order that they are seen."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from clew.draw import faces, shaping
from clew.draw.shapes import Label
from clew.files import FilePath
from clew.text import direction, rich

SMALL = 0.7  # the size of a raised or lowered run, as a share of its line's

SMALLEST = 7  # points, below which no run is made smaller than its line
RISES = {rich.RAISED: 0.35, rich.LOWERED: -0.15}  # in font sizes
_CONTROLS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")  # of direction

_CLOSING = {"(": ")", "[": "]", "{": "}"}


class Piece(NamedTuple):
    """A run of a line, ready to be drawn."""

    text: str
    styles: frozenset[str]
    size: float
    rise: float
    is_bold: bool


def pieces(text: str, size: float, bold: bool) -> list[Piece]:
    """A line's runs, in reading order."""
    found = []
    for run in rich.runs_of(text):
        rise = sum(RISES.get(style, 0) for style in run.styles)
        run_size = max(size * SMALL, min(size, SMALLEST)) if rise else size
        found.append(
            Piece(run.text, run.styles, run_size, rise * size, bold or rich.BOLD in run.styles)
        )
    return found


def is_right_to_left(label: Label) -> bool:
    if label.right_to_left is None:
        return direction.is_right_to_left(label.text)
    return label.right_to_left


def _bracket_pairs(text: str) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    for at, character in enumerate(text):
        if character in _CLOSING:
            opened.append(at)
        elif opened and character == _CLOSING[text[opened[-1]]]:
            yield opened.pop(), at


def _as_seen(text: str, is_from_right: bool) -> str:
    """Some text in its order on the page.

    The library settles the direction of each bracket by itself, and so may part a pair. A pair runs
    as its line does, unless both what is in it and the word before it run the other way. An unseen
    letter of that direction on each side of a bracket settles it.
    """
    from bidi.algorithm import get_display

    def directions(part: str) -> list[bool]:
        return [direction.has_right_to_left(letter) for letter in part if letter.isalpha()]

    text = _CONTROLS.sub("", text)
    marked = list(text)
    for start, end in _bracket_pairs(text):
        before, inside = directions(text[:start])[-1:], directions(text[start:end])
        is_against = bool(before and inside) and is_from_right not in before + inside
        mark = "\u200f" if is_from_right != is_against else "\u200e"
        for at in (start, end):
            marked[at] = mark + text[at] + mark
    shown = get_display("".join(marked), base_dir="R" if is_from_right else "L")
    return _CONTROLS.sub("", str(shown))


def pieces_as_seen(label: Label) -> list[Piece]:
    """A line's runs from left to right, each with its letters in that order too."""
    found = pieces(label.text, label.size, label.bold)
    is_from_right = is_right_to_left(label)
    if not is_from_right and not direction.has_right_to_left(label.text):
        return found
    return [
        piece._replace(text=_as_seen(piece.text, is_from_right))
        for piece in (reversed(found) if is_from_right else found)
    ]


def by_face(piece: Piece, font: FilePath | None) -> list[tuple[faces.Face, str]]:
    """A piece's text, parted wherever it needs another face."""
    key = faces.as_key(font)
    runs = groupby(piece.text, lambda char: faces.face_for(char, key, piece.is_bold, piece.styles))
    return [(face, "".join(characters)) for face, characters in runs]


@cache
def _advance(character: str, font: Path | None, bold: bool, styles: frozenset[str]) -> float:
    """A character's width at a size of 1."""
    return float(faces.face_for(character, font, bold, styles).file.stringWidth(character, 1))


def width_of_piece(piece: Piece, font: FilePath | None) -> float:
    """The width of a piece whose letters are in the order that they are seen."""
    if direction.needs_shaping(piece.text):
        stretches = (
            stretch
            for face, text in by_face(piece, font)
            for stretch in shaping.shaped(text, face.file, piece.size)
        )
        return sum(stretch.width for stretch in stretches)
    key = faces.as_key(font)
    return piece.size * sum(_advance(char, key, piece.is_bold, piece.styles) for char in piece.text)


def _advances(text: str, bold: bool, font: Path | None) -> list[float]:
    """The width of each character at a size of 1; for a raised or lowered one, the most."""
    return [
        _advance(character, font, piece.is_bold, piece.styles)
        for piece in pieces(text, 1, bold)
        for character in piece.text
    ]


def width_of(text: str, size: float, bold: bool, font: FilePath | None) -> float:
    """How wide a line of text is, in points."""
    return size * sum(_advances(text, bold, faces.as_key(font)))


def _single_spaced(text: str) -> str:
    runs = (run._replace(text=re.sub(r"[^\S\xa0]+", " ", run.text)) for run in rich.runs_of(text))
    return rich.trimmed(rich.of_runs(runs))


@lru_cache(maxsize=2048)
def _measured(
    runs: tuple[rich.Run, ...], bold: bool, font: Path | None
) -> list[tuple[str, list[float]]]:
    """Each paragraph of a text, with how far along it each character starts, at a size of 1."""
    paragraphs = map(_single_spaced, rich.lines(rich.of_runs(runs)))
    return [(text, [0, *accumulate(_advances(text, bold, font))]) for text in paragraphs]


def measured(text: str, font: FilePath | None) -> tuple[str, list[float]]:
    """A text as one paragraph, with how far along it each character starts, at a size of 1."""
    return _measured(rich.runs_of(rich.joined(" ", rich.lines(text))), False, faces.as_key(font))[0]


def _line_end(text: str, starts: list[float], start: int, width: float) -> int:
    """Where a line ends: at the last space that it reaches, or else within its only word."""
    end = max(bisect_right(starts, starts[start] + width) - 1, start + 1)
    if end >= len(text):
        return len(text)
    space = text.rfind(" ", start, end + 1)
    return space if space > start else end


def wrap(
    text: str, size: float, width: float, bold: bool = False, font: FilePath | None = None
) -> list[str]:
    """Lines no wider than `width`. A word that is wider than that is split, never cut."""
    lines = []
    for paragraph, starts in _measured(rich.runs_of(text), bold, faces.as_key(font)):
        start = 0
        while start < len(paragraph):
            end = _line_end(paragraph, starts, start, width / size)
            lines.append(rich.cut(paragraph, start, end))
            start = end + 1 if paragraph[end : end + 1] == " " else end
    return lines
