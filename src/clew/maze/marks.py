"""What the pictures of every kind of maze have in common."""

from collections.abc import Iterator

from clew.draw import Circle, Shape, palette

PAGE = 480.0  # the longer side, unless that would make the corridors too wide or too narrow
WORD_BAND = 0.06  # of the longer side: the room round a maze for the words at its ends


def start_mark(x: float, y: float, radius: float) -> Iterator[Shape]:
    yield Circle(x, y, radius, palette.GOOD)


def goal_mark(x: float, y: float, radius: float) -> Iterator[Shape]:
    yield Circle(x, y, radius, palette.ALERT)
    yield Circle(x, y, radius * 3 / 7, palette.PAPER)
