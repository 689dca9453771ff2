"""Clew's own English entries, with their scores and clues. data/bank/README.md has the format."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clew.cache import digest_of_files
from clew.crossword.spelling import FOLDED, spell_answer
from clew.crossword.words import WordList, list_of
from clew.errors import InputError

FOLDER = Path(__file__).parent.parent / "data" / "bank"
_LINE = re.compile(r"^([^#|\n][^|\n]*) \| (\d+)(?: (us|uk))? \| (.+)$", re.MULTILINE)
_WORD = re.compile(r"[A-Za-z]+")


class Listing(NamedTuple):
    """One line of the bank."""

    written: str  # as in a sentence: `ice cream`
    score: int
    region: str  # `us` or `uk` if it belongs to only one of them
    clues: tuple[str, ...]


def _spelt(written: str) -> str:
    return spell_answer(written.replace("/", ""), FOLDED)


def digest() -> str:
    """A name that changes with any of the bank's files."""
    return digest_of_files(FOLDER.glob("*.txt"))


def _lines() -> dict[str, tuple[str, str, str, str]]:
    """The fields of each line, by its entry as a grid spells it."""
    content = "".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("?.txt")))
    lines = _LINE.findall(content)
    entries = _spelt("\n".join(line[0] for line in lines)).split("\n")
    return dict(zip(entries, lines, strict=True))


def american_scores() -> dict[str, int]:
    """Just the scores, which is all that a plain fill needs."""
    return {
        entry: int(score) for entry, (_, score, region, _) in _lines().items() if region != "uk"
    }


@cache
def listings() -> dict[str, Listing]:
    """Every line, by its entry."""
    return {
        entry: Listing(written, int(score), region, tuple(clues.split(" | ")))
        for entry, (written, score, region, clues) in _lines().items()
    }


@cache
def _british_spellings() -> dict[str, str]:
    lines = (FOLDER / "british-spellings.txt").read_text("utf-8").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


def in_british(words: str) -> str:
    """Some text with each American spelling changed to the British one."""
    spellings = _british_spellings()

    def respelt(found: re.Match[str]) -> str:
        word = found[0]
        starts_clue = found.start() == 0 or words[: found.start()] == '"'
        if word.istitle() and starts_clue and word.lower() in spellings:
            return spellings[word.lower()].capitalize()
        return spellings.get(word, word)  # a capital elsewhere is a name's: Pearl Harbor

    return _WORD.sub(respelt, words)


@cache
def edition(style: str) -> dict[str, Listing]:
    """The entries for American puzzles, or for British ones. Clues are as written, for both."""
    if style == "american":
        return {entry: own for entry, own in listings().items() if own.region != "uk"}
    if style == "barred":
        return edition("british")
    if style != "british":
        raise InputError(f"the style must be 'american', 'british' or 'barred', not {style!r}")
    british: dict[str, Listing] = {}
    for entry, listing in listings().items():
        written = in_british(listing.written) if listing.written.islower() else listing.written
        if written != listing.written:
            british.setdefault(_spelt(written), listing._replace(written=written))
        elif listing.region != "us":
            british[entry] = listing
    return british


@cache
def bank_words(style: str = "american") -> WordList:
    """The entries that Clew has clues for, in American or British spelling."""
    return list_of({entry: listing.score for entry, listing in edition(style).items()})
