"""A grid as bitboards, and the one search for words in it.

A *bitboard* is a set of squares, held as a number with a bit for each. The rows lie end to end,
with an unused bit after each, so a step in any direction is a shift, and a step off the side lands
on a bit that is never set.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from clew.wordsearch.puzzle import OUTSIDE, STEPS, Cell, Letters, Step


class Place(NamedTuple):
    """Some letters in a line, from the square with the bit `start`. `squares` has them all."""

    letters: Letters
    start: int
    step: Step
    squares: int


@dataclass
class Trie:
    """Words that start alike share a branch. `word` is the one that ends here, if any does."""

    branches: dict[str, "Trie"] = field(default_factory=dict)
    word: Letters = ()

    @classmethod
    def of(cls, words: Iterable[Letters]) -> "Trie":
        root = cls()
        for word in words:
            node = root
            for letter in word:
                node = node.branches.setdefault(letter, cls())
            node.word = word
        return root


def moved(squares: int, offset: int) -> int:
    """Some squares, each after one step."""
    return squares << offset if offset > 0 else squares >> -offset


@cache
def _line(stride: int, length: int) -> int:
    """So many squares, each a `stride` after the last, from the first bit."""
    return sum(1 << at * stride for at in range(length))


def bits_of(squares: int) -> Iterator[int]:
    """The bit of each square, in reading order."""
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


@dataclass(frozen=True)
class Board:
    """The squares `inside` a shape, those that are `empty`, and those that hold each letter."""

    height: int
    width: int
    inside: int
    empty: int
    holding: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def blank(cls, shape: Sequence[Sequence[bool]]) -> "Board":
        height, width = len(shape), len(shape[0])
        inside = sum(
            1 << row * (width + 1) + col
            for row in range(height)
            for col in range(width)
            if shape[row][col]
        )
        return cls(height, width, inside, empty=inside)

    @classmethod
    def of_rows(cls, rows: Sequence[Letters]) -> "Board":
        board = cls.blank([[letter != OUTSIDE for letter in row] for row in rows])
        cells = map(board.cell, bits_of(board.inside))
        return board.with_letters({board.bit((row, col)): rows[row][col] for row, col in cells})

    @property
    def lettered(self) -> int:
        return self.inside & ~self.empty

    def dilated(self, squares: int) -> int:
        """Some squares, and all that touch them, even at a corner."""
        wider = (squares | squares << 1 | squares >> 1) & self.inside
        return wider | wider << self.width + 1 | wider >> self.width + 1

    def bit(self, cell: Cell) -> int:
        row, col = cell
        return row * (self.width + 1) + col

    def cell(self, bit: int) -> Cell:
        return divmod(bit, self.width + 1)

    def offset(self, step: Step) -> int:
        """How far a step moves a bit."""
        down, right = step
        return down * (self.width + 1) + right

    def bits_along(self, start: int, step: Step, length: int) -> range:
        offset = self.offset(step)
        return range(start, start + length * offset, offset)

    def place(self, letters: Letters, start: int, step: Step) -> Place:
        offset = self.offset(step)
        lowest = start if offset > 0 else start + (len(letters) - 1) * offset
        return Place(letters, start, step, _line(abs(offset), len(letters)) << lowest)

    def with_letters(self, letters: Mapping[int, str]) -> "Board":
        """A copy with a letter at each of some bits, which must be empty or hold it already."""
        holding = dict(self.holding)
        empty = self.empty
        for bit, letter in letters.items():
            holding[letter] = holding.get(letter, 0) | 1 << bit
            empty &= ~(1 << bit)
        return replace(self, empty=empty, holding=holding)

    def with_word(self, place: Place) -> "Board":
        bits = self.bits_along(place.start, place.step, len(place.letters))
        return self.with_letters(dict(zip(bits, place.letters, strict=True)))

    def rows(self) -> tuple[Letters, ...]:
        rows = [[OUTSIDE] * self.width for _ in range(self.height)]
        for letter, squares in self.holding.items():
            for row, col in map(self.cell, bits_of(squares)):
                rows[row][col] = letter
        return tuple(map(tuple, rows))

    def _leading_to(self, squares: int, offset: int) -> int:
        """Some squares, and each from which a line of letters runs to one of them."""
        lettered = self.lettered
        found = squares
        while squares := moved(squares, -offset) & lettered & ~found:
            found |= squares
        return found

    def occurrences(self, words: Trie, through: int | None = None) -> Iterator[Place]:
        """Every place where one of some words can be read, in any of the eight directions.

        Those that do not pass `through` one of some squares may be missed.
        """
        for step in STEPS["hard"]:
            offset = self.offset(step)
            starts = self._leading_to(through or self.lettered, offset)
            for word, ends in self._completions(words, starts, offset):
                for end in bits_of(ends):
                    yield self.place(word, end - (len(word) - 1) * offset, step)

    def _completions(self, node: Trie, ahead: int, offset: int) -> Iterator[tuple[Letters, int]]:
        """Each word under a node that is on the board, with the squares where it ends.

        `ahead` has each square that comes just after the letters which lead to the node.
        """
        for letter, branch in node.branches.items():
            if letter in self.holding and (ends := ahead & self.holding[letter]):
                if branch.word:
                    yield branch.word, ends
                if further := moved(ends, offset) & ~self.empty:
                    yield from self._completions(branch, further, offset)
