"""A word search's size and shape."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from clew.draw.masks import checked_mask, stretched
from clew.errors import InputError, one_of, whole_number
from clew.jit import Array
from clew.wordsearch.board import Board
from clew.wordsearch.puzzle import MAX_SIDE

Size = int | tuple[int, int]
LEAST_SIDE = 2
LEAST_USUAL_SIDE = 8
_DRAWN_SIDE = 240  # of a named shape's mask
_STAR_ARM = math.pi / 5  # the angle from a tip to the notch beside it
_STAR_NOTCH = 0.55  # how far out a notch is, if a tip is 1


def _star(x: Array, y: Array) -> Array:
    """Each point is turned into the wedge between one tip and its notch, where one edge tells."""
    angle = abs((np.arctan2(x, y) + _STAR_ARM) % (2 * _STAR_ARM) - _STAR_ARM)
    along, aside = np.hypot(x, y) * np.cos(angle), np.hypot(x, y) * np.sin(angle)
    slope = _STAR_NOTCH * math.sin(_STAR_ARM) / (1 - _STAR_NOTCH * math.cos(_STAR_ARM))
    inside: Array = aside <= slope * (1 - along)
    return inside


# Each says which points are inside it. Up is positive.
SHAPES: dict[str, Callable[[Array, Array], Array]] = {
    "circle": lambda x, y: x**2 + y**2 <= 1,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1,
    "heart": lambda x, y: x**2 + (1.2 * y - np.sqrt(abs(x)) * 0.7) ** 2 <= 1,
    "star": _star,
}


def mask_of(mask: ArrayLike | str | None) -> Array:
    """A mask, or the one that a shape's name stands for, cut to its outline."""
    if mask is None:
        return np.ones((1, 1), bool)
    if isinstance(mask, str):
        span = np.linspace(-1.5, 1.5, _DRAWN_SIDE)
        mask = SHAPES[one_of("a shape", mask, SHAPES)](*np.meshgrid(span, -span))
    inside = checked_mask(mask) != 0
    if not inside.any():
        raise InputError("the mask has no square inside its shape")
    rows, cols = (np.flatnonzero(inside.any(axis)) for axis in (1, 0))
    outline: Array = inside[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    return outline


def board_of_size(size: Size, mask: Array) -> Board:
    """One number is the longer side, so that a mask keeps its proportions."""
    if not isinstance(size, tuple | list):
        side = whole_number("the size", size, LEAST_SIDE, MAX_SIDE)
        rows, cols = (max(LEAST_SIDE, round(side * each / max(mask.shape))) for each in mask.shape)
    elif len(size) == 2:
        rows, cols = (whole_number("the size", side, LEAST_SIDE, MAX_SIDE) for side in size)
    else:
        raise InputError(f"the size must be a number, or rows and columns, not {size!r}")
    return Board.blank(stretched(mask, rows, cols).tolist())


def boards_for(squares: float, longest: int, mask: Array) -> Iterator[Board]:
    """Ever larger boards, from the least that has so many squares and is as long as a word.

    A mask that is drawn square by square is first tried as it stands.
    """
    drawn = max(mask.shape) if max(mask.shape) <= MAX_SIDE else 0
    least = min(max(LEAST_USUAL_SIDE, longest, drawn), MAX_SIDE)
    for side in range(least, MAX_SIDE + 1):
        board = board_of_size(side, mask)
        if board.inside.bit_count() >= squares or side == MAX_SIDE:
            yield board
