"""The words that are down so far, and the places where another could go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clew.rng import Random

# A cell is row * DOWN + column, so these are also the steps from one letter to the next.
ACROSS = 1
DOWN = 1024
ORIGIN = DOWN // 2 * DOWN + DOWN // 2  # where the first word starts, with room on every side
# What each is worth, in squares of area.
CROSSING = 14
LOPSIDED = 3  # a square of difference between the height and the width
Word = tuple[str, ...]  # the content of each square


class Place(NamedTuple):
    word: Word
    start: int
    step: int


class Box(NamedTuple):
    """The first and last rows and columns that hold a letter."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1


def cost(box: Box, crossings: int) -> int:
    """Less for a layout that is small, square and well crossed."""
    height, width = box.height, box.width
    return height * width + LOPSIDED * abs(height - width) - CROSSING * crossings


def _turned(step: int) -> int:
    return DOWN if step == ACROSS else ACROSS


class Board:
    """A layout within `side` squares. It keeps those `places` that fit and cross one before."""

    def __init__(self, side: int, places: Iterable[Place] = ()) -> None:
        self._side = side
        self.places: list[Place] = []
        self.letters: dict[int, str] = {}
        # By letter: its cells, and which way a word may cross them.
        self._free: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self.box = Box(top=DOWN, bottom=0, left=DOWN, right=0)  # inside out, as there is no letter
        self.crossings = 0
        self.looked_at = 0
        for place in places:
            if not self.places or self.crossings_of(*place):
                self.put(place)

    def crossings_of(self, word: Word, start: int, step: int) -> int:
        """How many words this would cross; 0 if it would touch one in any other way."""
        letters = self.letters
        self.looked_at += 1
        if start - step in letters or start + step * len(word) in letters:
            return 0
        aside = _turned(step)
        crossings = 0
        cell = start
        for letter in word:
            if cell in letters:
                if self._free[letter].get(cell) != step:
                    return 0
                crossings += 1
            elif cell - aside in letters or cell + aside in letters:
                return 0
            cell += step
        return crossings

    def _box_with(self, place: Place) -> Box:
        top, left = divmod(place.start, DOWN)
        bottom, right = divmod(place.start + place.step * (len(place.word) - 1), DOWN)
        box = self.box
        return Box(
            top=min(top, box.top),
            bottom=max(bottom, box.bottom),
            left=min(left, box.left),
            right=max(right, box.right),
        )

    def put(self, place: Place) -> None:
        """Write a word in a place where it fits."""
        for at, letter in enumerate(place.word):
            cell = place.start + at * place.step
            if cell in self.letters:
                del self._free[letter][cell]
                self.crossings += 1
            else:
                self.letters[cell] = letter
                self._free[letter][cell] = _turned(place.step)
        self.box = self._box_with(place)
        self.places.append(place)

    def options(self, word: Word) -> Iterator[tuple[int, Place]]:
        """Each place for a word, with the board's cost if it went there."""
        if not self.places:
            yield 0, Place(word, ORIGIN, ACROSS)
        starts = dict.fromkeys(
            (cell - at * step, step)
            for at, letter in enumerate(word)
            for cell, step in self._free[letter].items()
        )
        for start, step in starts:
            if crossings := self.crossings_of(word, start, step):
                place = Place(word, start, step)
                box = self._box_with(place)
                if max(box.height, box.width) <= self._side:
                    yield cost(box, self.crossings + crossings), place

    def take(self, words: list[Word], random: Random) -> None:
        """Put each word in its best place, and come back to those that had none."""

        def noisy_cost(option: tuple[int, Place]) -> int:
            return option[0] + random.below(CROSSING // 2)

        while words:
            left = []
            for word in words:
                if options := list(self.options(word)):
                    _, place = min(options, key=noisy_cost)
                    self.put(place)
                else:
                    left.append(word)
            if len(left) == len(words):
                return
            words = left
