"""What a layout takes from the bank: a topic's entries, and clues for the words that have none."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from clew.crossword.editing.clueing import Cluer, above_a_child, warn_of_language
from clew.crossword.editing.topical import check_topic, compatible, named_in_topic
from clew.crossword.puzzle import Crossword
from clew.errors import warn
from clew.rng import Random
from clew.words import Bank
from clew.words.spelling import FOLDED, spell_answer

APOSTROPHES = frozenset("'’")


def in_region_of(words: Collection[str], bank: Bank) -> Bank:
    """A bank in the region whose spelling has the most of some words."""
    entries = {spell_answer(word, FOLDED) for word in words}
    editions = [bank, *(replace(bank, region=region) for region in bank.regions)]
    return max(editions, key=lambda edition: sum(entry in edition.words for entry in entries))


def topic_words(bank: Bank, used: Counter[str], wanted: int, random: Random) -> list[str]:
    """The entries of a bank's topic that go together, as they are written.

    If enough of them have clues that were `used` less than the rest, it is only those.
    """
    check_topic(bank)
    cluer = Cluer(bank)
    uses = {entry: min(used[clue] for clue in cluer.options(entry)) for entry in bank.topic_entries}
    entries = sorted(uses.keys() - named_in_topic(bank))
    random.shuffle(entries)
    entries = compatible(cluer, sorted(entries, key=uses.__getitem__))
    most = max((uses[entry] for entry in entries[:wanted]), default=0)
    return [cluer.written(entry) for entry in entries if uses[entry] <= most]


def topic_title(bank: Bank, puzzle: Crossword, random: Random) -> str:
    titles = list(bank.topic_titles)
    random.shuffle(titles)
    answers = list(map(puzzle.answer, puzzle.slots))
    return min(titles, key=lambda title: bool(Cluer(bank).shown_by(title, answers)))


def _is_another_word(typed: str, banks: str) -> bool:
    """A grid spells we'll as it does well."""
    return APOSTROPHES.isdisjoint(banks) and not APOSTROPHES.isdisjoint(typed)


def with_bank_clues(puzzle: Crossword, bank: Bank, used: Counter[str], random: Random) -> Crossword:
    """The words keep their user's spelling, and only a phrase has an enumeration."""
    if not puzzle.unclued():
        return puzzle
    if not bank.speaks(list(map(puzzle.answer, puzzle.slots))):
        warn_of_language(bank)
        return puzzle
    cluer = Cluer(bank)
    slots = [
        slot
        for slot in puzzle.unclued()
        if not _is_another_word(puzzle.spellings[slot.name], cluer.written(puzzle.answer(slot)))
    ]
    if remark := above_a_child(cluer, map(puzzle.answer, slots)):
        warn(remark)
    clued = cluer.clued(puzzle, "american", random, used, only=slots)
    return replace(clued, spellings=puzzle.spellings)
