"""Where a line of text may end. Pyphen knows where each language parts its words."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

_GAP = re.compile(r" |(?<=\w[-–—/])(?=\w)")
_WORD = re.compile(r"[^\W\d_]{4,}")


class Hyphenation(NamedTuple):
    """A language or a dictionary, and the fewest letters to leave on each side of a hyphen."""

    lang: str
    left: int = 2
    right: int = 2


class Break(NamedTuple):
    """A line may `end` here, and the next `start` there."""

    end: int
    start: int
    needs_hyphen: bool = False


@cache
def _dictionary(hyphenation: Hyphenation) -> Any:
    import pyphen

    if pyphen.language_fallback(hyphenation.lang) is None:
        return None
    return pyphen.Pyphen(**hyphenation._asdict())


def _within_words(text: str, hyphenation: Hyphenation) -> Iterator[Break]:
    dictionary = _dictionary(hyphenation)
    for word in _WORD.finditer(text) if dictionary else ():
        for position in dictionary.positions(word[0]):
            if position.data is None:  # or else the word's spelling would have to change
                yield Break(word.start() + position, word.start() + position, needs_hyphen=True)


def breaks_in(text: str, hyphenation: Hyphenation | None) -> list[Break]:
    """In order, with the end of the text. Chinese and Japanese may break after any character."""
    breaks = {Break(gap.start(), gap.end()) for gap in _GAP.finditer(text)}
    breaks.add(Break(len(text), len(text)))
    if not text.isascii():
        wide = (at for at, sign in enumerate(text, 1) if unicodedata.east_asian_width(sign) == "W")
        breaks.update(Break(at, at) for at in wide)
    if hyphenation:
        breaks.update(_within_words(text, hyphenation))
    return sorted(breaks)
