"""The word lists that the crossword desk's jobs use."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from clew import crossword, text
from clew.crossword import WordList
from clew.crossword.banks import steered
from clew.words.bank import Bank, Level
from clew.words.word_lists import words_of


class Uploads:
    folder = Path()  # where the server keeps uploaded lists, each under its digest


@lru_cache(maxsize=2)
def uploaded(key: str) -> WordList:
    return words_of(
        text.decode_list((Uploads.folder / key).read_bytes(), "the word list", None, None)
    )


@dataclass(frozen=True)
class Voice:
    """The level and the region that an item keeps to, where it has any."""

    level: Level | None = None
    region: str | None = None

    def of(self, bank: Bank) -> Bank:
        """An item keeps its region, though its words become those of a bank that has none."""
        return steered(bank, level=self.level, region=self.region if bank.region else None)


NO_VOICE = Voice()


@lru_cache(maxsize=3)
def words_for(key: str | None, banned: tuple[str, ...], bank: Bank | None = None) -> WordList:
    """The user's list; or else a bank's entries, or the built-in list."""
    if key:
        words = uploaded(key)
    elif bank is None:
        words = crossword.read_words()
    else:
        words = bank.words
    return words.without(banned) if banned else words
