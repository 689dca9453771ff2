"""The word lists that the crossword desk's jobs use."""

from functools import lru_cache
from pathlib import Path

from clew import crossword, text
from clew.crossword import Style, WordList
from clew.words.word_lists import words_of


class Uploads:
    folder = Path()  # where the server keeps uploaded lists, each under its digest


@lru_cache(maxsize=2)
def uploaded(key: str) -> WordList:
    return words_of(
        text.decode_list((Uploads.folder / key).read_bytes(), "the word list", None, None)
    )


@lru_cache(maxsize=3)
def words_for(key: str | None, banned: tuple[str, ...], style: Style | None = None) -> WordList:
    """The user's list; or else the built-in one, or for a `style` the part of it with clues."""
    if key:
        words = uploaded(key)
    else:
        words = crossword.bank_words(style) if style else crossword.read_words()
    return words.without(banned) if banned else words
