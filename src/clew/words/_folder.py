"""A language's folder of data. Each of its files is read once, when it is first needed."""

import gzip
import tomllib
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from clew.cache import digest_of_files
from clew.errors import InputError
from clew.files import FilePath
from clew.text import listed
from clew.words._cached_lists import cached, cached_list
from clew.words._listings import SCORED, UNSCORED, Form, Listing, Listings, by_entry, lines_of
from clew.words._regions import Edition, edition_of, respelt_entry
from clew.words.roots import Roots
from clew.words.scored import WordList
from clew.words.stems import Stemmer
from clew.words.themes import Theme, read_themes
from clew.words.topics import TopicFile, read_topics

T = TypeVar("T")
DATA = Path(__file__).parent / "data"
LEVEL_FOLDERS = {"child": ("child", SCORED), "easy": ("bank", SCORED), "hard": ("hard", UNSCORED)}


def languages(folder: FilePath = DATA) -> list[str]:
    """The code of each language that has a bank."""
    return sorted(path.parent.name for path in Path(folder).glob("*/language.toml"))


class Part:
    """Some lines of a bank: those of one level, or of one topic."""

    def __init__(self, folder: "Folder", read: Callable[[], dict[str, str]], digest: str) -> None:
        """With a `digest` of its files, what is worked out from them is kept between runs."""
        self._folder = folder
        self._read = read
        self.digest = digest
        self.edition = cache(self._edition)
        self._respellings = cache(self._respellings_of)

    def _kept(self, kind: str, make: Callable[[], T], *made_from: object) -> T:
        if not self.digest:
            return make()
        return cached(kind, make, self.digest, self._folder.language, *made_from)

    @cached_property
    def listings(self) -> Listings:
        """Its lines, for every region."""
        return Listings(self._kept("listings", self._read))

    def _edition(self, region: str) -> Edition:
        spellings = self._folder.spellings(region)

        def make() -> Edition:
            return edition_of(self.listings, self._folder.language, region, spellings)

        return self._kept("edition", make, region, spellings)

    def _respellings_of(self, region: str) -> dict[str, str]:
        """These are few, and are often wanted without the rest of an edition."""
        spellings = self._folder.spellings(region)
        if not spellings:
            return {}
        return self._kept("respelt", lambda: self.edition(region).respelt, region, spellings)

    def line(self, entry: str, region: str) -> Listing | None:
        """An entry's line, as a region spells it, or else as any does."""
        if entry in self.listings and entry not in self._respellings(region):
            return self.listings[entry]
        for each in (region, *self._folder.regions):
            if source := self._respellings(each).get(entry):
                listing = self.listings[source]
                written = respelt_entry(listing.written, self._folder.spellings(each))
                return listing._replace(written=written)
        return None

    def entries(self) -> set[str]:
        """All that have a line, in any region's spelling."""
        return set(self.listings).union(*map(self._respellings, self._folder.regions))


class Folder:
    def __init__(self, path: Path) -> None:
        if path.name not in languages(path.parent):
            known = listed(languages(path.parent)) or "none"
            cause = f"there is no bank of words and clues in {path.name!r}, only in {known}"
            raise InputError(cause, hint=f"it would need {path / 'language.toml'}")
        self.path = path
        self.language = path.name
        self.settings: dict[str, Any] = tomllib.loads((path / "language.toml").read_text("utf-8"))
        self.regions: list[str] = self.settings.get("regions", [""])
        self.spellings = cache(self._spellings)
        self.level = cache(self._level)
        self.topic = cache(self._topic)

    def _files(self, level: str) -> list[Path]:
        name, _ = LEVEL_FOLDERS[level]
        return sorted(self.path.glob(f"{name}/*.txt"))

    @cached_property
    def alphabet(self) -> str:
        stated: str | None = self.settings.get("alphabet")
        return stated or "".join(sorted(set("".join(self.level("easy").listings))))

    @cached_property
    def levels(self) -> list[str]:
        """Those that it has clues for."""
        return [level for level in LEVEL_FOLDERS if level == "easy" or self._files(level)]

    def _lines(self, files: list[Path], form: Form) -> dict[str, str]:
        lines = (line for file in files for _, line in lines_of(file, form))
        return by_entry(lines, self.language)

    def _level(self, level: str) -> Part:
        files = self._files(level)
        _, form = LEVEL_FOLDERS[level]
        return Part(self, lambda: self._lines(files, form), level + digest_of_files(files))

    def _topic(self, name: str) -> Part:
        return Part(self, lambda: self.topics[name].listings.lines, "")

    def _spellings(self, region: str) -> Mapping[str, str]:
        """Each word that a region spells otherwise than the bank does, with its spelling."""
        if region == self.regions[0]:
            return {}
        lines = (self.path / f"spellings-{region}.txt").read_text("utf-8").splitlines()
        return dict(line.split() for line in lines if not line.startswith("#"))

    @cached_property
    def topics(self) -> dict[str, TopicFile]:
        return read_topics(self.path)

    @cached_property
    def themes(self) -> list[Theme]:
        return read_themes(self.path)

    @cached_property
    def full_list(self) -> WordList:
        """The first region's entries, and the language's other words."""
        packed = list(self.path.glob("words.txt.gz"))  # a language may have none
        bank = self.level("easy")

        def read() -> dict[str, int]:
            content = "".join(gzip.decompress(path.read_bytes()).decode() for path in packed)
            fields = content.replace(";", "\n").split()
            scores = dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
            return scores | bank.edition(self.regions[0]).scores

        digests = digest_of_files(packed), bank.digest
        return cached_list(read, digests, self.language, self.regions[0])

    @cached_property
    def stemmer(self) -> Stemmer:
        return Stemmer(
            self.settings.get("stems", {}), self.level("easy").listings.lines, self.alphabet
        )

    @cached_property
    def roots(self) -> Roots:
        text = "".join(path.read_text("utf-8-sig") for path in self.path.glob("roots.txt"))
        lines = [line.partition(":") for line in text.splitlines() if not line.startswith("#")]
        sources = {word.strip(): roots.split() for word, _, roots in lines}
        particles = self.settings.get("stems", {}).get("particles", ())
        return Roots(self.stemmer, self.level("easy").listings.lines, sources, particles)


@cache
def folder_of(parent: str, language: str) -> Folder:
    return Folder(Path(parent, language))
