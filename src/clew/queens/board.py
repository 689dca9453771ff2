"""Placements as text and as pictures. Row 1 is at the top."""

import math
from collections.abc import Iterator, Sequence

from clew.draw import Label, Picture, Rect, Shape, palette
from clew.errors import InputError

MAX_DRAWN = 200
SQUARE = 20.0
MARGIN = 14.0
CAPTION = 14.0


def _checked(placement: Sequence[int]) -> list[int]:
    if not 0 < len(placement) <= MAX_DRAWN:
        raise InputError(
            f"only boards of 1 to {MAX_DRAWN} columns are drawn, not {len(placement):,}"
        )
    if not all(row in range(1, len(placement) + 1) for row in placement):
        raise InputError(f"each row must be a whole number from 1 to {len(placement)}")
    return [int(row) for row in placement]


def board(placement: Sequence[int]) -> str:
    """A `placement` as lines of `Q` and `.`."""
    rows = _checked(placement)
    lines = []
    for row in range(1, len(rows) + 1):
        lines.append(" ".join("Q" if queen == row else "." for queen in rows))
    return "\n".join(lines)


def _shapes(rows: list[int], left: float, top: float) -> Iterator[Shape]:
    side = len(rows) * SQUARE
    for col, queen in enumerate(rows):
        x = left + col * SQUARE
        for row in range(1 - col % 2, len(rows), 2):
            yield Rect(x, top + row * SQUARE, SQUARE, SQUARE, palette.SHADE)
        yield Label(x + SQUARE / 2, top + queen * SQUARE - 3.5, "♛", 18, anchor="middle")
        yield Label(x + SQUARE / 2, top + side + 11, str(queen), 8, palette.MUTED, "middle")
    yield Rect(left, top, side, side, None, palette.INK, 1.0)


def picture(*placements: Sequence[int]) -> Picture:
    """Some `placements` as boards side by side, with each queen's row under its column."""
    if not placements:
        raise InputError("there is no placement to draw")
    boards = list(map(_checked, placements))
    across = math.ceil(math.sqrt(len(boards)))
    width = max(map(len, boards)) * SQUARE + MARGIN
    shapes: list[Shape] = []
    for number, rows in enumerate(boards):
        down, right = divmod(number, across)
        shapes += _shapes(rows, MARGIN + right * width, MARGIN + down * (width + CAPTION))
    height = math.ceil(len(boards) / across) * (width + CAPTION)
    return Picture(across * width + MARGIN, height + MARGIN, tuple(shapes))
