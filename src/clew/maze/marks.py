"""What the pictures of every kind of maze have in common."""

from collections.abc import Iterator

from clew.draw import Circle, Label, Shape, palette

PAGE = 480.0  # the longer side, unless that would make the corridors too wide or too narrow
WORD_BAND = 0.06  # of the longer side: the room round a maze for the words at its ends


def start_mark(x: float, y: float, radius: float) -> Iterator[Shape]:
    yield Circle(x, y, radius, palette.GOOD)


def goal_mark(x: float, y: float, radius: float) -> Iterator[Shape]:
    yield Circle(x, y, radius, palette.ALERT)
    yield Circle(x, y, radius * 3 / 7, palette.PAPER)


def wall_width(corridor: float) -> float:
    return min(max(corridor / 10, 0.7), 1.6)


def legend(x: float, y: float, word: str, size: float, *, is_start: bool) -> Iterator[Shape]:
    """An end's mark and its word, for an end that has no room for the word beside it."""
    mark = start_mark if is_start else goal_mark
    yield from mark(x, y - 0.33 * size, 0.38 * size)
    yield Label(x + 0.6 * size, y, f"= {word}", size, bold=True)


def word_downwards(x: float, y: float, word: str, size: float, bottom: float) -> Iterator[Shape]:
    """A word with a letter to a line, centred on (x, y) as far as it fits above `bottom`."""
    step = 0.9 * size
    top = max(min(y - step * len(word) / 2, bottom - step * len(word)), 0)
    for at, letter in enumerate(word.upper(), 1):
        yield Label(x, top + at * step, letter, size, anchor="middle", bold=True)
