"""A word list arranged for search: by length, best first, with a bitset per position and letter."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from clew.crossword._kernel.layout import Words
from clew.crossword.grid import EMPTY, MAX_SIDE
from clew.errors import InputError
from clew.jit import Array

MAX_LETTERS = 64  # a cell's possible letters are the bits of one machine word
TENFOLD_POINTS = 50  # a word that scores this much more is tried as if it were ten words
_SCORE_RANGE = 100  # wider scales are squeezed to this


def code_points(letters: str) -> Array:
    return np.frombuffer(letters.encode("utf-32-le"), "<u4")


def _portable(values: Array) -> Array:
    """Rounded far enough that the last bits of a platform's `pow` cannot change a seeded fill."""
    fraction, exponent = np.frexp(values)
    rounded: Array = np.ldexp(np.round(fraction * 4096), exponent - 12)
    return rounded


class Shelf:
    """The words of one length, best score first and alphabetical within a score."""

    def __init__(self, lexicon: "Lexicon", length: int, words: list[str]) -> None:
        words = sorted(words)
        scores = np.fromiter(map(lexicon.scores.__getitem__, words), np.int64, len(words))
        order = np.argsort(-scores, kind="stable")
        self._lexicon = lexicon
        self.words: list[str] = [words[index] for index in order.tolist()]
        self.scores = scores[order]
        self.letters = lexicon.encode("".join(self.words)).reshape(len(words), length)
        self.blocks = (len(words) + 63) // 64

    @cached_property
    def index(self) -> Array:
        """Bit w of `index[position, letter]` is set if word w has that letter there."""
        length, letters = self.letters.shape[1], len(self._lexicon.alphabet)
        padded = np.full((length, 64 * self.blocks), MAX_LETTERS, np.uint8)
        padded[:, : len(self.words)] = self.letters.T
        index = np.empty((length, letters, self.blocks), np.int64)
        for letter in range(letters):
            index[:, letter] = np.packbits(padded == letter, axis=1, bitorder="little").view("<i8")
        return index

    def matching(self, pattern: str) -> Array:
        """The numbers of the words that fit a pattern, best first."""
        bits = np.full(self.blocks, -1, "<i8")
        for position, letter in enumerate(pattern):
            if letter != EMPTY:
                code = self._lexicon.alphabet.find(letter)
                bits &= self.index[position, code] if code >= 0 else 0
        flags = np.unpackbits(bits.view(np.uint8), count=len(self.words), bitorder="little")
        return np.flatnonzero(flags)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}


class Catalogue:
    """Some shelves packed end to end, as the kernel reads them."""

    def __init__(self, lexicon: "Lexicon", lengths: frozenset[int]) -> None:
        self.lexicon, self.lengths = lexicon, lengths
        shelves = {length: lexicon.shelf(length) for length in sorted(lengths)}
        self.starts: dict[int, tuple[int, int, int]] = {}  # in the index, letters and scores
        index_at = letters_at = words_at = 0
        for length, shelf in shelves.items():
            self.starts[length] = index_at, letters_at, words_at
            index_at += shelf.index.size
            letters_at += shelf.letters.size
            words_at += len(shelf.words)

        def packed(arrays: Iterable[Array], dtype: type) -> Array:
            return np.concatenate([np.zeros(0, dtype), *(array.ravel() for array in arrays)])

        self._index = packed((shelf.index for shelf in shelves.values()), np.int64)
        self._letters = packed((shelf.letters for shelf in shelves.values()), np.uint8)
        self._scores = packed((shelf.scores for shelf in shelves.values()), np.int64)
        self._words: dict[float, Words] = {}

    def words(self, tenfold_points: float = TENFOLD_POINTS) -> Words:
        """The kernel's tables, with a stronger or weaker liking for high scores."""
        if tenfold_points not in self._words:
            low, high = self.lexicon.score_range
            points = (self._scores - high) * (_SCORE_RANGE / max(high - low, _SCORE_RANGE))
            weights = _portable(10 ** (points / tenfold_points))
            size = len(self.lexicon.alphabet)
            self._words[tenfold_points] = Words(
                self._index, self._letters, self._scores, weights, size
            )
        return self._words[tenfold_points]


class Lexicon:
    def __init__(self, scores: dict[str, int]) -> None:
        self.scores = scores
        self._by_length: defaultdict[int, list[str]] = defaultdict(list)
        for word in scores:
            self._by_length[len(word)].append(word)
        tally = np.zeros(1, np.int64)
        for length, words in self._by_length.items():
            if length <= MAX_SIDE:
                part = np.bincount(code_points("".join(words)), minlength=len(tally))
                part[: len(tally)] += tally
                tally = part
        used = np.flatnonzero(tally)
        if len(used) > MAX_LETTERS:
            raise InputError(
                f"the words use {len(used):,} letters, past the limit of {MAX_LETTERS}",
                hint="--fold-accents may bring them under",
            )
        self.alphabet = "".join(map(chr, used))
        self.score_range = min(scores.values(), default=0), max(scores.values(), default=0)
        self._codes = np.full(len(tally) + 1, MAX_LETTERS, np.uint8)
        self._codes[used] = np.arange(len(used))
        self._shelves: dict[int, Shelf] = {}
        self._catalogue: Catalogue | None = None

    def encode(self, letters: str) -> Array:
        """Each letter's place in the alphabet, or MAX_LETTERS if it has none."""
        return self._codes.take(code_points(letters), mode="clip")

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            self._shelves[length] = Shelf(self, length, self._by_length.get(length, []))
        return self._shelves[length]

    def catalogue(self, lengths: Iterable[int]) -> Catalogue:
        """One that has these lengths; the last is reused if it has them all."""
        wanted, last = frozenset(lengths), self._catalogue
        if last is None or not wanted <= last.lengths:
            last = self._catalogue = Catalogue(self, wanted | (last.lengths if last else wanted))
        return last
