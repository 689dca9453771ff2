"""A language's entries, with their scores and clues. data/README.md has the format."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache
from itertools import product
from os import fspath
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from clew.cache import digest
from clew.errors import InputError, one_of
from clew.files import FilePath
from clew.text.hyphenation import Hyphenation
from clew.words._folder import DATA, Folder, Part, folder_of
from clew.words._folder import languages as languages
from clew.words._listings import CHILD, Listing, Listings, spelt
from clew.words._regions import respelt
from clew.words.roots import Roots
from clew.words.scored import WordList, list_of
from clew.words.spelling import FOLDED, spell_answer
from clew.words.stems import Stemmer
from clew.words.themes import Theme
from clew.words.topics import topic_named

Level = Literal["child", "easy", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
KNOWN_SHARE = 0.6  # of some entries, past which they are in a bank's language
CHILD_KNOWS = 50  # the least score of a child's word; the others are only for spelling lists
ENOUGH_FOR_CHILDREN = 20  # entries of a topic
WELL_KNOWN = 60  # the least score of such an entry
TOPIC_SCORE = 80
NO_HARD_CLUE = 10  # off an entry's score, at the hard level
TOPIC = "topic"
# For each level, the levels in which an entry's clues are sought, until one has some.
_SOUGHT_IN = {
    "child": ("child", "easy"),
    "easy": ("easy", "child"),
    "hard": ("hard", "easy", "child"),
}


class Clues(NamedTuple):
    """An entry's clues, and their `source`, which is a level or TOPIC."""

    texts: tuple[str, ...] = ()
    source: str | None = None


@dataclass(frozen=True)
class Bank:
    """Entries with scores and clues, in one `language`, as one `region` spells them.

    English has the regions "us", which is the usual one, and "uk". The `level`, "child", "easy" or
    "hard", chooses the clues and the words. A `topic` adds its entries, and its clues come first.

    In `folder`, a language such as "es" has `es/language.toml`, which may be empty, and lines of
    `entry | score | clue` in `es/bank/*.txt`. A bank is a value: its files are read once, when they
    are first needed.
    """

    language: str = "en"
    region: str | None = None
    folder: FilePath = DATA
    _: KW_ONLY
    level: Level = "easy"
    topic: str | None = None

    def __post_init__(self) -> None:
        region = self.regions[0] if self.region is None else self.region
        object.__setattr__(self, "region", one_of("the region", region, self.regions))
        if one_of("the level", self.level, LEVELS) not in self._files.levels:
            raise InputError(f"the {self.name} bank has no clues at the level {self.level!r}")
        if self.topic is not None:
            topic = topic_named(self.topic, self._files.topics, self.language)
            object.__setattr__(self, "topic", topic.name)

    @property
    def _files(self) -> Folder:
        return folder_of(fspath(self.folder), self.language)

    @property
    def path(self) -> Path:
        return self._files.path

    @property
    def regions(self) -> list[str]:
        return self._files.regions

    @property
    def name(self) -> str:
        """Of its language."""
        return str(self._files.settings.get("name", self.language))

    @property
    def alphabet(self) -> str:
        """The letters of its grids, in order."""
        return self._files.alphabet

    @property
    def style(self) -> str:
        """The style of grid that its solvers expect."""
        return str(self._files.settings.get("style", "american"))

    @property
    def has_enumerations(self) -> bool:
        return bool(self._files.settings.get("enumerations", True))

    @property
    def hyphenation(self) -> Hyphenation:
        return Hyphenation(**{"lang": self.language, **self._files.settings.get("hyphenation", {})})

    @property
    def digest(self) -> str:
        """A name for all that its entries and clues depend on, but for any topic."""
        parts = [self._files.level(level).digest for level in self._files.levels]
        spellings = self._files.spellings(str(self.region))
        return digest(parts, spellings, self._files.settings, self.region, self.level)

    @property
    def listings(self) -> Listings:
        """Every line of every region at the usual level, by its entry as a grid spells it."""
        return self._files.level("easy").listings

    @property
    def words(self) -> WordList:
        """The entries of its region, its level and any topic, which it has clues for."""
        return _words(self)

    @property
    def codeword_words(self) -> WordList:
        """Those that can be found with no clue: well-known ones that are no name or phrase."""
        lively = self.lively
        scores = self.words.at_least(WELL_KNOWN).items()
        return list_of({entry: score for entry, score in scores if entry not in lively})

    @property
    def full_list(self) -> WordList:
        """Those, and the language's other words."""
        return _full_list(self)

    @property
    def clued(self) -> frozenset[str]:
        """Every entry that it can give a clue, though it might not choose it."""
        return _clued(self)

    @property
    def stemmer(self) -> Stemmer:
        return self._files.stemmer

    @property
    def roots(self) -> Roots:
        return self._files.roots

    @property
    def lively(self) -> frozenset[str]:
        """Its entries that are phrases or names, and so more than a dictionary's words."""
        level = "child" if self.level == "child" else "easy"
        return self._files.level(level).edition(str(self.region)).lively

    @property
    def topic_entries(self) -> tuple[str, ...]:
        """The entries of its topic that suit its region and its level."""
        return _topic_entries(self)

    @property
    def topic_titles(self) -> tuple[str, ...]:
        """For a puzzle on its topic."""
        titles = self._files.topics[self.topic].titles if self.topic else ()
        return tuple(map(self.respelt, titles))

    @property
    def topic_heading(self) -> str:
        """Its topic's name with capitals, as in `Knights and Castles`."""
        stems = self._files.settings.get("stems", {})
        slight = {*stems.get("slight", ()), *stems.get("particles", ())}
        words = self.respelt(self.topic or "").split()
        if self._files.settings.get("topic_capitals", True):
            words = [word if word.upper() in slight else word.capitalize() for word in words]
        name = " ".join(words)
        return name[:1].upper() + name[1:]

    @property
    def topic_note(self) -> str:
        """What tells a solver the topic, if there is one."""
        return self._topic_form.format(self.topic_heading) if self.topic else ""

    @property
    def _topic_form(self) -> str:
        return str(self._files.settings.get("topic_note", "{}"))

    def in_each_region(self) -> list["Bank"]:
        return [replace(self, region=region) for region in self.regions]

    def at_each_level(self) -> list["Bank"]:
        return [replace(self, level=level) for level in LEVELS if level in self._files.levels]

    def on_each_topic(self) -> list["Bank"]:
        return [replace(self, topic=name) for name in self._files.topics]

    def on_topic_of(self, notes: str) -> "Bank":
        """On the topic whose `topic_note` is a line of some notes, if any is."""
        start, _, _ = self._topic_form.partition("{}")
        lines = [line for line in notes.splitlines() if line.startswith(start)]
        regions = self.in_each_region() if lines else []
        banks = (bank for region in regions for bank in region.on_each_topic())
        topic = next((bank.topic for bank in banks if bank.topic_note in lines), self.topic)
        return replace(self, topic=topic)

    def all_themes(self) -> list[Theme]:
        """Those of every region, with their clues in its own spelling."""
        return [
            replace(theme, clues={word: self.respelt(clue) for word, clue in theme.clues.items()})
            for theme in self._files.themes
        ]

    def written(self, entry: str) -> str | None:
        """An entry with its spaces, hyphens and capitals, if the bank has it."""
        return next((listing.written for _, listing in self._lines(entry)), None)

    def clues(self, entry: str) -> tuple[str, ...]:
        """The clues for an `entry`, however it is spaced or capitalised.

        They are its topic's, or else its level's. Failing those, they are any that the bank has.
        """
        return self.sourced_clues(spelt(entry, self.language)).texts

    def sourced_clues(self, entry: str) -> Clues:
        for source, listing in self._lines(entry):
            if texts := self._suitable(source, listing):
                return Clues(tuple(map(self.respelt, texts)), source)
        return Clues()

    def every_clue(self, entry: str) -> Iterator[str]:
        """An entry's clues at every level, in the spelling of every region."""
        parts = [*(part for _, part in self._parts()), self._files.level("hard")]
        listings = (part.line(entry, str(self.region)) for part in dict.fromkeys(parts))
        for listing in filter(None, listings):
            for clue, region in product(listing.clues, self.regions):
                yield respelt(clue.text, self._files.spellings(region))

    def respelt(self, text: str) -> str:
        """Some `text` of the bank in its region's spelling."""
        return respelt(text, self._files.spellings(str(self.region)))

    def speaks(self, entries: Collection[str]) -> bool:
        """Whether a list's or a puzzle's `entries` are in its language, so that it may clue them.

        Any full list has some everyday words. Otherwise most of the entries must be known, leaving
        aside the shortest, which all languages share, and the longest, which may be phrases.
        """
        everyday = self._files.settings.get("everyday", [])
        if 2 * sum(word in entries for word in everyday) > len(everyday):
            return True
        known = self._files.full_list
        judged = [entry for entry in entries if 4 <= len(entry) <= 7] or list(entries)
        count = sum(entry in known or self._as_listed(entry) in known for entry in judged)
        return count >= KNOWN_SHARE * len(judged)

    def _as_listed(self, entry: str) -> str:
        """An answer loses its accents, if they are the bank's own: ЁЖ and CAFÉ, but not SCHÖN."""
        if entry.isascii() or set(entry) <= set(self.alphabet):
            return entry
        bare = spelt(entry, self.language)
        listings = (part.line(bare, str(self.region)) for _, part in self._parts())
        is_the_same = any(each and spell_answer(each.written) == entry for each in listings)
        return bare if is_the_same else entry

    def _parts(self) -> Iterator[tuple[str, Part]]:
        """Each place where clues are sought, in order, with its name."""
        if self.topic:
            yield TOPIC, self._files.topic(self.topic)
        for level in _SOUGHT_IN[self.level]:
            yield level, self._files.level(level)

    def _lines(self, entry: str) -> Iterator[tuple[str, Listing]]:
        entry = self._as_listed(entry)
        for source, part in self._parts():
            if listing := part.line(entry, str(self.region)):
                yield source, listing

    def _suitable(self, source: str, listing: Listing) -> list[str]:
        """The clues of a line that are for its region and, in a topic, for its level."""
        clues = [clue for clue in listing.clues if clue.suits(self.region)]
        if source == TOPIC:
            for_children = [clue for clue in clues if CHILD in clue.marks]
            others = [clue for clue in clues if CHILD not in clue.marks]
            clues = for_children if self.level == "child" else others or for_children
        elif source == "easy" and not clues:  # a user may give a word of another region
            clues = list(listing.clues)
        return [clue.text for clue in clues]


def bank_spelling(words: Iterable[str], language: str | None = None) -> Bank:
    """The bank whose alphabet has most of some words' letters.

    Where that does not settle it, it is the bank of the `language`, or else the English one.
    """
    letters = Counter(FOLDED.capitals("".join(words)))
    codes = sorted(languages(), key=lambda code: (code != language, code != "en"))
    return max(map(Bank, codes), key=lambda bank: sum(letters[each] for each in bank.alphabet))


def language_of(answers: Collection[str], texts: Iterable[str]) -> str:
    """A bank's, if it knows a puzzle's answers and spells its other texts; or else English."""
    bank = bank_spelling(answers)
    if bank.language == "en" or bank_spelling(texts, bank.language) != bank:
        return "en"
    return bank.language if bank.speaks(answers) else "en"


def bank_for_topic(topic: str | None, words: Collection[str], language: str | None) -> Bank:
    """The bank of some words. Failing those, that of the `language`, or of the topic's name."""
    if words or language not in (None, "en"):
        return bank_spelling(words, language)
    return bank_spelling([topic] if isinstance(topic, str) else [])


def topic_choices() -> list[tuple[str, str]]:
    """Each topic of every bank, with what a list of them calls it."""
    choices = []
    for language in languages():
        for bank in Bank(language).on_each_topic():
            is_for_children = len(replace(bank, level="child").topic_entries) >= ENOUGH_FOR_CHILDREN
            mark = "" if is_for_children else " (not for a child)"
            choices.append((str(bank.topic), bank.topic_heading + mark))
    return choices


@cache
def _topic_entries(bank: Bank) -> tuple[str, ...]:
    if bank.topic is None:
        return ()
    region = str(bank.region)
    part = bank._files.topic(bank.topic)
    lines = {entry: part.line(entry, region) for entry in part.edition(region).scores}
    return tuple(entry for entry, line in lines.items() if line and bank._suitable(TOPIC, line))


def _scores_at(bank: Bank, level: Level) -> dict[str, int]:
    return bank._files.level(level).edition(str(bank.region)).scores


@cache
def _words(bank: Bank) -> WordList:
    if bank.level == "child":
        every = _scores_at(bank, "child")
        scores = {entry: score for entry, score in every.items() if score >= CHILD_KNOWS}
    else:
        scores = dict(_scores_at(bank, "easy"))
    if bank.level == "hard":
        for entry in scores.keys() - _scores_at(bank, "hard").keys():
            scores[entry] -= NO_HARD_CLUE
    for entry in bank.topic_entries:
        scores[entry] = max(scores.get(entry, 0), TOPIC_SCORE)
    return list_of(scores)


@cache
def _full_list(bank: Bank) -> WordList:
    words = bank._files.full_list
    if bank.region != bank.regions[0]:
        words |= list_of(_scores_at(bank, "easy"))
    if bank.topic or bank.level == "child":
        words |= list_of(
            {entry: score for entry, score in bank.words.items() if entry not in words}
        )
    return words


@cache
def _clued(bank: Bank) -> frozenset[str]:
    levels = (part.entries() for source, part in bank._parts() if source != TOPIC)
    return frozenset(bank.topic_entries).union(*levels)
