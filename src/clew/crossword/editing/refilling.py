"""Make room for other words in a filled puzzle, and leave alone what its setter put there."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from clew.crossword.editing.clueing import wording_of
from clew.crossword.fill.result import Fill
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.puzzle import Crossword
from clew.errors import InputError
from clew.messages import Message, Option
from clew.search import Status
from clew.text import listed
from clew.words import Bank, WordList
from clew.words.spelling import Spelling, spell_answer

THEME_LENGTH = 9  # letters; an entry this long is there on purpose


class Room(NamedTuple):
    """A puzzle's grid with some entries taken out."""

    puzzle: Crossword
    grid: Grid
    words: list[str]  # that were taken out, and must not come back
    kept: list[Slot]  # the setter's own entries that cross those, and hold their letters in place

    def blockage(self) -> Fill | None:
        """The failure, if the setter's own entries leave no square of some word free."""
        for slot in self.puzzle.slots:
            if self.grid.is_full(slot) and self.grid.answer(slot) in self.words:
                reason = f"no letter of {slot.name} {self.grid.answer(slot)} is free to change"
                return Fill(
                    Status.IMPOSSIBLE, self.grid, self.puzzle, None, 0.0, (), reason, (slot,)
                )
        return None

    def advised(self, result: Fill) -> Fill:
        """A fill of the grid. If there is none, its reason also says how to make more room."""
        if result.status is not Status.IMPOSSIBLE or not self.words:
            return result
        parts = [result.reason or "", "refilling a neighbour too gives more room"]
        if kept := listed([f"{slot.name} {self.puzzle.answer(slot)}" for slot in self.kept]):
            unless = Message(", unless ", Option("refill"), " names them too")
            parts.append(Message(f"your own entries stay as they are ({kept})", unless))
        return replace(result, reason=Message(*parts, separator="; "))


def _has_users_clue(puzzle: Crossword, slot: Slot, bank: Bank) -> bool:
    editions = [replace(bank, region=region) for region in bank.regions]
    usual = {
        wording_of(clue) for edition in editions for clue in edition.clues(puzzle.answer(slot))
    }
    return slot.name in puzzle.clues and wording_of(puzzle.clues[slot.name]) not in usual


def _is_a_name(entry: str, bank: Bank) -> bool:
    listing = bank.listing(entry)
    return listing is not None and listing.written.istitle()


def _setters_entries(puzzle: Crossword, words: Mapping[str, int], bank: Bank) -> set[Slot]:
    """The entries that the setter chose, as against those that a filler did.

    They are the theme's, the long or marked ones, those that the word list lacks, and those with a
    clue of the setter's own. But if the setter wrote most of the clues, that shows only in a name.
    """
    full = [slot for slot in puzzle.slots if puzzle.grid.is_full(slot)]
    clued = {slot for slot in full if _has_users_clue(puzzle, slot, bank)}
    if 2 * len(clued) > len(full):
        clued = {slot for slot in clued if _is_a_name(puzzle.answer(slot), bank)}
    marked = {*puzzle.circles, *puzzle.shading, *puzzle.shown}
    linked = set(puzzle.links).union(*puzzle.links.values())
    return clued | {
        slot
        for slot in full
        if puzzle.answer(slot) in puzzle.theme
        or puzzle.answer(slot) not in words
        or slot.length >= THEME_LENGTH
        or slot.name in linked
        or marked.issuperset(slot.cells)
    }


def _cleared(puzzle: Crossword, slots: Collection[Slot], fixed: Collection[Slot]) -> Room:
    """The grid with some slots emptied, but for their rebus squares and the setter's entries."""
    grid = puzzle.grid
    freed = {cell for slot in slots for cell in slot.cells}
    kept = [
        slot
        for slot in puzzle.slots
        if slot in fixed and slot not in slots and freed & {*slot.cells}
    ]
    freed -= {*grid.rebus, *puzzle.shown, *(cell for slot in kept for cell in slot.cells)}
    patterns = {
        slot: "".join(
            EMPTY if cell in freed else letter
            for cell, letter in zip(slot.cells, grid.pattern(slot), strict=True)
        )
        for slot in slots
    }
    answers = [grid.answer(slot) for slot in slots if grid.is_full(slot)]
    words = [answer for answer in answers if answer.isalpha()]
    return Room(puzzle, grid.with_words(patterns).with_rebus(grid.rebus), words, kept)


def _holders(puzzle: Crossword, word: str) -> list[Slot]:
    """The slots that have a word. A grid with no accents has it without its own."""
    has_accents = not "".join(puzzle.grid.rows).isascii()
    answer = spell_answer(word, Spelling(folds_accents=not has_accents))
    return [slot for slot in puzzle.slots if puzzle.answer(slot) == answer]


def _slots_named(puzzle: Crossword, names: Iterable[str]) -> list[Slot]:
    return [slot for name in names for slot in _holders(puzzle, name) or [puzzle.grid.slot(name)]]


def make_room(
    puzzle: Crossword,
    refill: list[str],
    keep: list[str],
    banned: list[str],
    words: WordList,
    bank: Bank,
) -> Room:
    """Take out the entries to `refill`, each named by its slot or its answer, and any `banned`."""
    slots = _slots_named(puzzle, refill)
    answers = set(map(puzzle.answer, puzzle.slots))
    suspects = sorted({word for word in banned if word in answers or not word.isascii()})
    slots += (slot for word in suspects for slot in _holders(puzzle, word))
    if not slots:
        return Room(puzzle, puzzle.grid, [], [])
    kept = _slots_named(puzzle, keep)
    if both := [slot for slot in slots if slot in kept]:
        raise InputError(f"{both[0].name} cannot be both kept and changed")
    return _cleared(puzzle, slots, _setters_entries(puzzle, words, bank).union(kept))
