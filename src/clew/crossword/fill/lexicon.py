"""A word list arranged for search: by length, best first, with a bitset per position and letter."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np

from clew import cache
from clew.crossword.fill._kernel.state import BLOCK_BITS, Words
from clew.crossword.grid import EMPTY, MAX_SIDE
from clew.errors import InputError
from clew.jit import Array
from clew.messages import Message, Option
from clew.words.scored import WordList, index_of, key_of, scores_of
from clew.words.spelling import MAX_LETTERS, code_points

T = TypeVar("T")
TENFOLD_POINTS = 50  # a word that scores this much more is tried as if it were ten words
_SCORE_RANGE = 100  # wider scales are squeezed to this


def _portable(values: Array) -> Array:
    """The values rounded, so that the last bits of a platform's `pow` cannot change a seeded
    fill."""
    fraction, exponent = np.frexp(values)
    rounded: Array = np.ldexp(np.round(fraction * 4096), exponent - 12)
    return rounded


class Shelf:
    """The words of one length, best score first and alphabetical within a score.

    Bit w of `index[position, letter]` is set if word w has that letter there.
    """

    def __init__(self, alphabet: str, letters: Array, scores: Array) -> None:
        self._alphabet = alphabet
        self.letters = letters  # [word, position]
        self._numbers: dict[str, int | None] = {}
        self.scores = scores
        self.blocks = (len(letters) + BLOCK_BITS - 1) // BLOCK_BITS
        length = letters.shape[1]
        padded = np.full((length, BLOCK_BITS * self.blocks), MAX_LETTERS, np.uint8)
        padded[:, : len(letters)] = letters.T
        self.index = np.empty((length, len(alphabet), self.blocks), np.int64)
        for letter in range(len(alphabet)):
            bits = np.packbits(padded == letter, axis=1, bitorder="little")
            self.index[:, letter] = bits.view("<i8")

    def __len__(self) -> int:
        return len(self.scores)

    def word(self, number: int) -> str:
        return "".join([self._alphabet[code] for code in self.letters[number].tolist()])

    @cached_property
    def words(self) -> list[str]:
        points = code_points(self._alphabet)[self.letters].astype(np.uint32)
        words: list[str] = points.view(f"U{self.letters.shape[1]}").ravel().tolist()
        return words

    def matching(self, pattern: str) -> Array:
        """The numbers of the words that fit a pattern, best first."""
        bits = np.full(self.blocks, -1, "<i8")
        for position, letter in enumerate(pattern):
            if letter != EMPTY:
                code = self._alphabet.find(letter)
                if code < 0:  # no word has this letter at all
                    return np.zeros(0, np.int64)
                bits &= self.index[position, code]
        flags = np.unpackbits(bits.view(np.uint8), count=len(self), bitorder="little")
        return np.flatnonzero(flags)

    def number(self, word: str) -> int | None:
        """A word's place on the shelf, if it has one."""
        if word not in self._numbers:
            found = [] if EMPTY in word else self.matching(word).tolist()
            self._numbers[word] = found[0] if found else None
        return self._numbers[word]


class Starts(NamedTuple):
    """Where a shelf begins in each of a catalogue's arrays."""

    index_at: int
    letters_at: int
    words_at: int


class Catalogue:
    """Some shelves packed end to end, as the kernel reads them."""

    def __init__(self, lexicon: "Lexicon", lengths: frozenset[int]) -> None:
        self.lexicon = lexicon
        self.lengths = lengths
        shelves = {length: lexicon.shelf(length) for length in sorted(lengths)}
        self.starts: dict[int, Starts] = {}
        index_at = 0
        letters_at = 0
        words_at = 0
        for length, shelf in shelves.items():
            self.starts[length] = Starts(index_at, letters_at, words_at)
            index_at += shelf.index.size
            letters_at += shelf.letters.size
            words_at += len(shelf)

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
            # Equal scores lie in runs, so each run's weight is worked out once.
            firsts = np.flatnonzero(np.diff(self._scores, prepend=high + 1))
            points = (self._scores[firsts] - high) * (_SCORE_RANGE / max(high - low, _SCORE_RANGE))
            runs = np.diff(firsts, append=len(self._scores))
            weights = np.repeat(_portable(10 ** (points / tenfold_points)), runs)
            self._words[tenfold_points] = Words(
                index=self._index,
                letters=self._letters,
                scores=self._scores,
                weights=weights,
                alphabet_size=len(self.lexicon.alphabet),
            )
        return self._words[tenfold_points]


def _cached(words: WordList, part: str, make: Callable[[], T]) -> T:
    """A part of a list's index, from the cache if the list is known there."""
    key = key_of(words)
    return make() if key is None else cache.kept(f"{part}-{key}", make)


class Lexicon:
    """A list's alphabet and its shelves, each made when it is first needed."""

    def __init__(self, words: WordList) -> None:
        self._words = words
        self.alphabet, self.score_range = _cached(words, "alphabet", self._survey)
        used = code_points(self.alphabet)
        self._codes = np.full(int(used.max(initial=0)) + 2, MAX_LETTERS, np.uint8)
        self._codes[used] = np.arange(len(used))
        self._shelves: dict[int, Shelf] = {}
        self._catalogue: Catalogue | None = None

    @property
    def scores(self) -> dict[str, int]:
        return scores_of(self._words)

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        by_length = defaultdict(list)
        for word in self.scores:
            by_length[len(word)].append(word)
        return by_length

    def _survey(self) -> tuple[str, tuple[int, int]]:
        """The alphabet, and the lowest and highest score."""
        used: set[int] = set()
        for length, words in self._by_length.items():
            if length <= MAX_SIDE:
                used.update(np.flatnonzero(np.bincount(code_points("".join(words)))).tolist())
        if len(used) > MAX_LETTERS:
            raise InputError(
                f"the words use {len(used):,} letters, past the limit of {MAX_LETTERS}",
                hint=Message(Option("fold_accents", True), " may bring them under"),
            )
        scores = self.scores.values()
        return "".join(map(chr, sorted(used))), (min(scores, default=0), max(scores, default=0))

    def _new_shelf(self, length: int) -> Shelf:
        words = sorted(self._by_length.get(length, []))
        scores = np.fromiter(map(self.scores.__getitem__, words), np.int64, len(words))
        order = np.argsort(-scores, kind="stable")
        letters = self.encode("".join(words)).reshape(len(words), length)
        return Shelf(self.alphabet, letters[order], scores[order])

    def score_of(self, word: str) -> int | None:
        """One word's score, without the cost of making the whole list."""
        shelf = self.shelf(len(word))
        number = shelf.number(word)
        return None if number is None else int(shelf.scores[number])

    def encode(self, letters: str) -> Array:
        """Each letter's place in the alphabet, or MAX_LETTERS if it has none."""
        return self._codes.take(code_points(letters), mode="clip")

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            make = partial(self._new_shelf, length)
            self._shelves[length] = _cached(self._words, f"shelf{length}", make)
        return self._shelves[length]

    def catalogue(self, lengths: Iterable[int]) -> Catalogue:
        """A catalogue that has these lengths. The last one is reused if it has them all."""
        wanted = frozenset(lengths)
        if self._catalogue is None:
            self._catalogue = Catalogue(self, wanted)
        elif not wanted <= self._catalogue.lengths:
            self._catalogue = Catalogue(self, wanted | self._catalogue.lengths)
        return self._catalogue


def lexicon_of(words: WordList) -> Lexicon:
    """A list arranged for search. The list keeps it for the next time."""
    return index_of(words, Lexicon)


def best_score(words: WordList) -> int:
    """The highest score in a list, from the cache if the list is known there."""
    return _cached(words, "best", lambda: max(words.values()))
