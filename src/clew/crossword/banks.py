"""Which bank a crossword's words and clues come from, if none is passed in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import cast

from clew.crossword.grid import Grid
from clew.crossword.puzzle import Crossword
from clew.crossword.rules import STYLES, Style, style_of
from clew.errors import InputError, one_of
from clew.messages import Message, Option
from clew.records import Record, record
from clew.words import Bank, WordList
from clew.words.bank import (
    ENOUGH_FOR_CHILDREN,
    TOPIC,
    Level,
    bank_for_topic,
    bank_spelling,
    languages,
)
from clew.words.spelling import alphabetical
from clew.words.themes import Theme


def bank_for(style: Style, language: str = "en") -> Bank:
    """A language's bank. The British styles have its British spelling, if there is one."""
    bank = Bank(language)
    if one_of("the style", style, STYLES) != "american" and "uk" in bank.regions:
        return Bank(language, "uk")
    return bank


def bank_for_words(
    style: Style, language: str | None, words: Collection[str], topic: str | None = None
) -> Bank:
    """The bank that has the alphabet of some of the user's `words`, or else that of the language.

    A language that has no bank needs such words.
    """
    if language and language not in languages() and not words:
        words = Message("give a word list in that language with ", Option("words"))
        clues = Message(", and its clues with ", Option("clues"))
        english = Message("; or ", Option("bank"), " for an English puzzle")
        cause = f"Clew has no words and clues of its own in {language!r}"
        raise InputError(cause, hint=Message(words, clues, english))
    return bank_for(style, bank_for_topic(topic, words, language).language)


def bank_of_grid(grid: Grid, style: Style, language: str | None = None) -> Bank:
    """The bank that has the alphabet of a grid's letters, or else that of the language."""
    return bank_for(style, bank_spelling(grid.rows, language).language)


def usual_style(bank: Bank) -> Style:
    """A child's few words fill a lattice best."""
    if bank.level == "child":
        return "british"
    return one_of("a bank's style", cast(Style, bank.style), STYLES)


def style_of_puzzle(puzzle: Crossword) -> Style:
    return "arrowword" if puzzle.clue_squares else style_of(puzzle.grid)


def alphabet_of(puzzle: Crossword) -> str:
    """The letters that its solver may think of: those of a bank, and any others that it has."""
    letters = set(filter(str.isalpha, "".join(puzzle.grid.rows)))
    usual = set(bank_spelling(letters).alphabet)
    if 2 * len(letters & usual) > len(letters):
        letters |= usual
    return "".join(sorted(letters, key=lambda letter: (alphabetical(letter), letter)))


def steered(
    bank: Bank, level: Level | None = None, topic: str | None = None, region: str | None = None
) -> Bank:
    """A bank with whichever of these a user has chosen."""
    topic = bank.topic if topic is None else topic
    return replace(bank, level=level or bank.level, topic=topic, region=region or bank.region)


def wording_of(clue: str) -> str:
    """A clue's letters, which outlast a format's changes to its quotes and its enumeration."""
    return "".join(filter(str.isalpha, clue)).lower() or clue


def _count_explained(bank: Bank, wordings: Mapping[str, str]) -> int:
    """How many answers have a bank's clues, of its own level or of its topic."""
    found = {answer: bank.sourced_clues(answer) for answer in wordings}
    return sum(
        clues.source in (bank.level, TOPIC) and wordings[answer] in map(wording_of, clues.texts)
        for answer, clues in found.items()
    )


def bank_of(puzzle: Crossword) -> Bank:
    """The bank that a puzzle came from, so that a change is in keeping with the rest.

    Its notes name any topic. The level and the region are those that explain most of its clues.
    """
    usual = bank_of_grid(puzzle.grid, style_of_puzzle(puzzle)).on_topic_of(puzzle.notes)
    clued = [slot for slot in puzzle.slots if slot.name in puzzle.clues]
    wordings = {puzzle.answer(slot): wording_of(puzzle.clues[slot.name]) for slot in clued}
    regions = [usual, *usual.in_each_region()]
    banks = [bank for region in regions for bank in region.at_each_level()]
    if not (usual.topic and wordings):  # a topic's clues for a child suit every level
        banks.insert(0, usual)
    return max(dict.fromkeys(banks), key=lambda bank: _count_explained(bank, wordings))


@cache
def _themes() -> dict[frozenset[str], Theme]:
    return {frozenset(theme.entries): theme for theme in Bank().all_themes()}


def theme_of(puzzle: Crossword) -> Theme | None:
    """Its theme, if a puzzle has one of the English bank's."""
    answers = set(map(puzzle.answer, puzzle.slots))
    return next((theme for entries, theme in _themes().items() if entries <= answers), None)


def themes_using(answers: Collection[str]) -> list[Theme]:
    """Those of the English bank's themes that have any of some answers."""
    return [theme for entries, theme in _themes().items() if not entries.isdisjoint(answers)]


def bank_words(style: Style = "american") -> WordList:
    """The English entries that Clew has clues for, spelt as suits a `style` of grid."""
    return bank_for(style).words


def clues_for(entry: str, level: Level = "easy") -> tuple[str, ...]:
    """The English bank's clues for an `entry`, however it is spaced or capitalised.

    If it has none at that `level`, they are those of another.
    """
    return Bank(level=level).clues(entry)


@dataclass(frozen=True)
class Topic:
    """A topic's `name`, how many `entries` it has, and how many are `for_children`."""

    name: str
    entries: int
    for_children: int

    @property
    def suits_a_child(self) -> bool:
        return self.for_children >= ENOUGH_FOR_CHILDREN

    def to_dict(self) -> Record:
        """What `clew crossword topics --json` prints for it."""
        return record(name=self.name, entries=self.entries, for_children=self.for_children)


def topics(bank: Bank | None = None) -> list[Topic]:
    """The topics of a `bank`, by default the English one. At a child's level, those for a child."""
    bank = bank or Bank()
    found = []
    for each in bank.on_each_topic():
        counts = {level.level: len(level.topic_entries) for level in each.at_each_level()}
        found.append(Topic(str(each.topic), counts["easy"], counts.get("child", 0)))
    if bank.level == "child":
        return [topic for topic in found if topic.suits_a_child]
    return found


def themes(bank: Bank | None = None) -> list[Theme]:
    """The themes of a `bank`, by default the English one, in the order of their titles."""
    return (bank or Bank()).all_themes()
