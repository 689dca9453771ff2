"""What the pictures of every kind of maze have in common."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clew.draw import Circle, Label, Line, Shape, palette
from clew.jit import Array

PAGE = 480.0  # the longer side, unless that would make the corridors too wide or too narrow
WORD_BAND = 0.06  # of the longer side: the room round a maze for the words at its ends
LETTER_WIDTH = 0.6  # of its size
LETTER_STEP = 0.9  # of its size, in a word that runs downwards


class Words(NamedTuple):
    """What is printed at a gate; and for an end that is inside the maze, how to find it."""

    start: str
    finish: str
    start_inside: str
    finish_inside: str


def start_mark(x: float, y: float, radius: float) -> Iterator[Shape]:
    yield Circle(x, y, radius, palette.GOOD)


def goal_mark(x: float, y: float, radius: float) -> Iterator[Shape]:
    yield Circle(x, y, radius, palette.ALERT)
    yield Circle(x, y, radius * 3 / 7, palette.PAPER)


def wall_width(corridor: float) -> float:
    return min(max(corridor / 10, 0.7), 1.6)


def word_downwards(x: float, y: float, word: str, size: float, bottom: float) -> Iterator[Shape]:
    """A word with a letter to a line, centred on (x, y) as far as it fits above `bottom`."""
    step = LETTER_STEP * size
    top = max(min(y - step * len(word) / 2, bottom - step * len(word)), 0)
    for at, letter in enumerate(word.upper(), 1):
        yield Label(x, top + at * step, letter, size, anchor="middle", bold=True)


class Room(NamedTuple):
    """Where a word may stand: from `low` to `high`, and a `clearance` from the maze's `cells`."""

    low: tuple[float, float]
    high: tuple[float, float]
    cells: Array  # [cell]: x and y
    clearance: float

    def holds(self, centre: Array, half: Array) -> bool:
        """Whether it has a box that reaches `half` across and down from its centre."""
        is_within = (centre - half >= self.low).all() and (centre + half <= self.high).all()
        is_near = (abs(self.cells - centre) < half + self.clearance).all(axis=1)
        return bool(is_within and not is_near.any())


def _places(gate: Array, outwards: Array, half: Array, gap: float) -> Iterator[Array]:
    """The centre of a box that is a gap away from a gate: level with it, and then to each side."""
    centre = gate + outwards * (gap + half)
    sideways = abs(outwards[::-1]) * half
    for share in (0, 0.4, -0.4, 0.8, -0.8):
        yield centre + share * sideways


def word_at_gate(gate: Array, way_out: Array, word: str, size: float, room: Room) -> list[Shape]:
    """A word outside a gate, as near as there is room. If that is far, dots lead to it."""
    is_sideways = abs(way_out[0]) > abs(way_out[1])
    outwards = np.sign(way_out) * (is_sideways, not is_sideways)
    lying = np.array([LETTER_WIDTH * len(word), 0.8]) * size / 2
    standing = np.array([0.75, LETTER_STEP * len(word)]) * size / 2
    nearest = 0.8 * room.clearance + 0.15 * size
    for gap in np.arange(nearest, max(room.high), size / 4).tolist():
        for half in (lying, standing) if is_sideways else (lying,):
            for centre in _places(gate, outwards, half, gap):
                if not room.holds(centre, half):
                    continue
                x, y = centre.tolist()
                shapes: list[Shape] = [
                    Label(x, y + 0.33 * size, word, size, anchor="middle", bold=True)
                ]
                if half is standing:
                    shapes = list(word_downwards(x, y, word, size, room.high[1]))
                if gap > nearest + size:
                    ends = [(gate + outwards * far).tolist() for far in (nearest, gap - size / 5)]
                    shapes.append(Line(ends, palette.INK, 1, dash=2))
                return shapes
    return []
