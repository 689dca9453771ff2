"""A word list: entries as they go in a grid, each with a score."""

import unicodedata
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from typing import Any, TypeVar

from clew import cache, text
from clew.errors import InputError, whole_number
from clew.words.spelling import spell

T = TypeVar("T")
DEFAULT_SCORE = 50
MAX_SCORE = 10**9
MAX_ENTRIES = 5_000_000


def _entry(word: str) -> str:
    entry = spell(text.plain(unicodedata.normalize("NFC", word)).strip())
    if not entry.isalpha():
        raise InputError(f"{text.excerpt(word)} is not a word: it must have letters only")
    return entry


def check_count(entries: int, file: str | None = None) -> None:
    """Refuse a list that is too long."""
    if entries > MAX_ENTRIES:
        raise InputError(f"the list is past the limit of {MAX_ENTRIES:,} entries", file=file)


class WordList(Mapping[str, int]):
    """A read-only mapping from entry to score, made from some `words` or from such a mapping.

    `a | b` merges two, `b` overriding. A list keeps the index that a fill builds, so reuse it.
    """

    _key: str | None = None  # a digest of what it was made from, if that is known
    _make: Callable[[], dict[str, int]]

    def __init__(self, words: Iterable[str] | Mapping[str, int] = ()) -> None:
        if isinstance(words, str):
            raise InputError("expected words, not one string", hint="read a file with read_words")
        if isinstance(words, Mapping):
            self._scores = {
                _entry(word): whole_number(f"the score of {word}", score, -MAX_SCORE, MAX_SCORE)
                for word, score in words.items()
            }
        else:
            self._scores = dict.fromkeys(map(_entry, words), DEFAULT_SCORE)
        check_count(len(self._scores))
        self._indexes: dict[object, Any] = {}

    @cached_property
    def _scores(self) -> dict[str, int]:
        """A list that has a key is made only when it must be, since its index may be cached."""
        scores = self._make()
        self._make = lambda: scores  # which lets go of what they were made from
        return scores

    def __getstate__(self) -> dict[str, Any]:
        return {"_scores": self._scores, "_key": self._key, "_indexes": {}}

    def at_least(self, score: int) -> "WordList":
        """Only the entries that score this much."""

        def high_enough() -> dict[str, int]:
            return {word: points for word, points in self._scores.items() if points >= score}

        if self._key is None:
            return list_of(high_enough())
        return list_later(cache.digest(self._key, "at least", score), high_enough)

    def without(self, banned: Iterable[str]) -> "WordList":
        """All but these entries, however they are spaced or capitalised."""
        scores = dict(self._scores)
        for word in WordList([banned] if isinstance(banned, str) else list(banned)):
            scores.pop(word, None)
        return list_of(scores)

    def __or__(self, other: "WordList") -> "WordList":
        if not isinstance(other, WordList):
            return NotImplemented
        merged = list_of(self._scores | other._scores)
        if self._key and other._key:
            merged._key = cache.digest(self._key, "or", other._key)
        return merged

    def __getitem__(self, word: str) -> int:
        return self._scores[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def items(self) -> ItemsView[str, int]:
        return self._scores.items()

    def values(self) -> ValuesView[int]:
        return self._scores.values()

    def __repr__(self) -> str:
        if len(self) > 100:
            return f"<WordList of {len(self):,} entries>"
        return f"WordList({self._scores!r})"


def list_of(scores: dict[str, int]) -> WordList:
    """A list of entries that are already spelt for a grid. It takes the dictionary over."""
    check_count(len(scores))
    words = WordList()
    words._scores = scores
    return words


def list_later(key: str, make: Callable[[], dict[str, int]]) -> WordList:
    """As `list_of`, for entries that are known by a digest and are made when they are needed."""
    words = WordList.__new__(WordList)
    words._key = key
    words._make = make
    words._indexes = {}
    return words


def key_of(words: WordList) -> str | None:
    return words._key


def scores_of(words: WordList) -> dict[str, int]:
    """A list's own dictionary, which must not be changed."""
    return words._scores


def index_of(words: WordList, build: Callable[[WordList], T]) -> T:
    """What `build` makes of a list. It is made once, and kept as long as the list."""
    if build not in words._indexes:
        words._indexes[build] = build(words)
    index: T = words._indexes[build]
    return index
