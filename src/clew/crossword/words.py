"""A word list: entries as they go in a grid, each with a score."""

import unicodedata
from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property

from clew import text
from clew.crossword._lexicon import Lexicon
from clew.crossword.spelling import spell
from clew.errors import InputError, whole_number

DEFAULT_SCORE = 50
MAX_SCORE = 10**9
MAX_ENTRIES = 5_000_000


def _entry(word: str) -> str:
    entry = spell(text.plain(unicodedata.normalize("NFC", word)).strip())
    if not entry.isalpha():
        raise InputError(f"{text.excerpt(word)} is not a word: it must have letters only")
    return entry


def check_count(entries: int, file: str | None = None) -> None:
    if entries > MAX_ENTRIES:
        raise InputError(f"the list is past the limit of {MAX_ENTRIES:,} entries", file=file)


class WordList(Mapping[str, int]):
    """A read-only mapping from entry to score. `a | b` merges two, `b` overriding.

    It keeps the index that a fill builds, so use one list for many fills.
    """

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

    @classmethod
    def _of(cls, scores: dict[str, int]) -> "WordList":
        """From entries that are already spelt for a grid."""
        check_count(len(scores))
        words = cls()
        words._scores = scores
        return words

    def at_least(self, score: int) -> "WordList":
        """Only the entries that score this much."""
        return self._of({word: own for word, own in self._scores.items() if own >= score})

    def without(self, banned: Iterable[str]) -> "WordList":
        """All but these entries, however they are spaced or capitalised."""
        scores = dict(self._scores)
        for word in WordList([banned] if isinstance(banned, str) else list(banned)):
            scores.pop(word, None)
        return self._of(scores)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._scores)

    def __or__(self, other: "WordList") -> "WordList":
        if not isinstance(other, WordList):
            return NotImplemented
        return self._of(self._scores | other._scores)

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
