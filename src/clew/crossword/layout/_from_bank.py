"""What a layout takes from the bank: a topic's entries, and clues for the words that have none."""

from collections import Counter
from collections.abc import Collection, Mapping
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
    editions = [bank, *bank.in_each_region()]
    return max(editions, key=lambda edition: sum(entry in edition.words for entry in entries))


def topic_words(
    bank: Bank, beside: Mapping[str, str], ban: Collection[str], used: Counter[str], random: Random
) -> list[str]:
    """The entries of a bank's topic that go with one another, and with the user's words and clues.

    They are as written, and those whose clues are least `used` come first.
    """
    check_topic(bank)
    given = {spell_answer(word, FOLDED): (word, clue) for word, clue in beside.items()}
    cluer = Cluer(bank, given)
    unwelcome = {*given, *named_in_topic(bank), *(spell_answer(word, FOLDED) for word in ban)}
    entries = [entry for entry in bank.topic_entries if entry not in unwelcome]
    random.shuffle(entries)
    entries.sort(key=lambda entry: min(used[clue] for clue in cluer.options(entry)))
    return list(map(cluer.written, compatible(cluer, entries, beside=given)))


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
