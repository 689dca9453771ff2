"""A language's entries, with their scores and clues. data/README.md has the format."""

import gzip
import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from clew.cache import digest_of_files
from clew.errors import InputError, one_of
from clew.files import FilePath
from clew.text import listed
from clew.words._cached_lists import cached_list
from clew.words.roots import Roots
from clew.words.scored import WordList, list_of
from clew.words.spelling import Spelling, spell_answer
from clew.words.stems import Stemmer

DATA = Path(__file__).parent / "data"
KNOWN_SHARE = 0.6  # of some entries, past which they are in a bank's language
_LINE = re.compile(r"^([^#|\n][^|\n]*) \| (\d+)(?: ([a-z]+))? \| (.*\S)[ \t]*$", re.MULTILINE)
# A line that is no comment, gap or entry, or that has bytes which were not UTF-8.
_STRAY = re.compile(rf"^(?:(?!#|\s*$|{_LINE.pattern})|.*\ufffd)", re.MULTILINE)
_WORD = re.compile(r"[^\W\d_]+")


class Listing(NamedTuple):
    """One line of a bank."""

    written: str  # as in a sentence: `ice cream`
    score: int
    region: str  # if it belongs to only one
    clues: tuple[str, ...]


def languages(folder: FilePath = DATA) -> list[str]:
    """The code of each language that has a bank."""
    return sorted(path.parent.name for path in Path(folder).glob("*/language.toml"))


@dataclass(frozen=True)
class Bank:
    """Entries with scores and clues, in one `language`, as one `region` spells them.

    English has the regions "us", which is the usual one, and "uk". In `folder`, a language such as
    "es" has `es/language.toml`, which may be empty, and lines of `entry | score | clue` in
    `es/bank/*.txt`. A bank is a value: its files are read once, when they are first needed.
    """

    language: str = "en"
    region: str | None = None
    folder: FilePath = DATA

    def __post_init__(self) -> None:
        region = self.regions[0] if self.region is None else self.region
        object.__setattr__(self, "region", one_of("the region", region, self.regions))

    @property
    def path(self) -> Path:
        return Path(self.folder, self.language)

    @property
    def regions(self) -> list[str]:
        return list(_settings(self.path).get("regions", [""]))

    @property
    def name(self) -> str:
        """Of its language."""
        return str(_settings(self.path).get("name", self.language))

    @property
    def listings(self) -> dict[str, Listing]:
        """Every line of every region, by its entry as a grid spells it."""
        return _listings(self.path)

    @property
    def words(self) -> WordList:
        """The entries of its region that it has clues for."""
        return _words(self)

    @property
    def full_list(self) -> WordList:
        """Those, and the language's other words."""
        return _full_list(self)

    @property
    def stemmer(self) -> Stemmer:
        return _stemmer(replace(self, region=None))

    @property
    def roots(self) -> Roots:
        return _roots(replace(self, region=None))

    @property
    def lively(self) -> frozenset[str]:
        """Its entries that are phrases or names, and so more than a dictionary's words."""
        return _lively(self.path)

    def listing(self, entry: str) -> Listing | None:
        """An entry's line, as this region spells it or else as any does."""
        return _edition(self).get(entry) or self.listings.get(entry)

    def clues(self, entry: str) -> tuple[str, ...]:
        """The clues for an `entry`, however it is spaced or capitalised."""
        listing = self.listing(_spelt(entry, self.language))
        return tuple(map(self.respelt, listing.clues)) if listing else ()

    def respelt(self, text: str) -> str:
        """Some `text` of the bank in its region's spelling."""
        spellings = _spellings(self)

        def respelt(found: re.Match[str]) -> str:
            word = found[0]
            starts_clue = found.start() == 0 or text[: found.start()] == '"'
            if word.istitle() and starts_clue and word.lower() in spellings:
                return spellings[word.lower()].capitalize()
            return spellings.get(word, word)  # a capital elsewhere is a name's: Pearl Harbor

        return _WORD.sub(respelt, text) if spellings else text

    def speaks(self, entries: Collection[str]) -> bool:
        """Whether a list's or a puzzle's `entries` are in its language, so that it may clue them.

        Any full list has some everyday words. Otherwise most of the entries must be known, leaving
        aside the shortest, which all languages share, and the longest, which may be phrases.
        """
        everyday = _settings(self.path).get("everyday", [])
        if 2 * sum(word in entries for word in everyday) > len(everyday):
            return True
        known = replace(self, region=None).full_list
        judged = [entry for entry in entries if 4 <= len(entry) <= 7] or list(entries)
        return sum(entry in known for entry in judged) >= KNOWN_SHARE * len(judged)


@cache
def _settings(path: Path) -> dict[str, Any]:
    if path.name not in languages(path.parent):
        known = listed(languages(path.parent)) or "none"
        cause = f"there is no bank of words and clues in {path.name!r}, only in {known}"
        raise InputError(cause, hint=f"it would need {path / 'language.toml'}")
    return tomllib.loads((path / "language.toml").read_text("utf-8"))


def _spelt(written: str, language: str) -> str:
    return spell_answer(written.replace("/", ""), Spelling(language, folds_accents=True))


def _lines(path: Path) -> dict[str, tuple[str, str, str, str]]:
    """The fields of each line, by its entry."""
    lines = []
    for file in sorted(path.glob("bank/*.txt")):
        content = file.read_text("utf-8-sig", errors="replace").replace("\xa0", " ")
        if stray := _STRAY.search(content):
            cause = "a bank is in UTF-8, and each line is: entry | score | clue"
            raise InputError(cause, file=str(file), line=content.count("\n", 0, stray.start()) + 1)
        lines += _LINE.findall(content)
    entries = _spelt("\n".join(line[0] for line in lines), path.name).splitlines()
    return dict(zip(entries, lines, strict=True))


@cache
def _listings(path: Path) -> dict[str, Listing]:
    return {
        entry: Listing(written, int(score), region, tuple(clues.split(" | ")))
        for entry, (written, score, region, clues) in _lines(path).items()
    }


@cache
def _spellings(bank: Bank) -> dict[str, str]:
    if bank.region == bank.regions[0]:
        return {}
    lines = (bank.path / f"spellings-{bank.region}.txt").read_text("utf-8").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


@cache
def _edition(bank: Bank) -> dict[str, Listing]:
    """The lines of one region, with their entries as it spells them. The clues are as written."""
    is_respelt = bool(_spellings(bank))
    edition: dict[str, Listing] = {}
    for entry, listing in bank.listings.items():
        written = listing.written
        if is_respelt and written.islower():
            written = bank.respelt(written)
        if written != listing.written:
            edition.setdefault(_spelt(written, bank.language), listing._replace(written=written))
        elif listing.region in ("", bank.region):
            edition[entry] = listing
    return edition


@cache
def _words(bank: Bank) -> WordList:
    return list_of({entry: listing.score for entry, listing in _edition(bank).items()})


@cache
def _full_list(bank: Bank) -> WordList:
    if bank.region != bank.regions[0]:
        return replace(bank, region=None).full_list | bank.words
    packed = list(bank.path.glob("words.txt.gz"))  # a language may have none

    def read() -> dict[str, int]:
        content = "".join(gzip.decompress(path.read_bytes()).decode() for path in packed)
        fields = content.replace(";", "\n").split()
        scores = dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
        for entry, (_, score, region, _) in _lines(bank.path).items():
            if region in ("", bank.region):
                scores[entry] = int(score)
        return scores

    files = [*packed, *bank.path.glob("bank/*.txt")]
    return cached_list(read, digest_of_files(files), bank.language, bank.region)


@cache
def _stemmer(bank: Bank) -> Stemmer:
    return Stemmer(_settings(bank.path).get("stems", {}), bank.listings)


@cache
def _roots(bank: Bank) -> Roots:
    text = "".join(path.read_text("utf-8-sig") for path in bank.path.glob("roots.txt"))
    lines = [line.partition(":") for line in text.splitlines() if not line.startswith("#")]
    sources = {word.strip(): roots.split() for word, _, roots in lines}
    particles = _settings(bank.path).get("stems", {}).get("particles", ())
    return Roots(bank.stemmer, bank.listings, sources, particles)


@cache
def _lively(path: Path) -> frozenset[str]:
    written = {entry: listing.written for entry, listing in _listings(path).items()}
    return frozenset(
        entry for entry, text in written.items() if not (text.isalpha() and text.islower())
    )
