"""Make room for other words in a filled puzzle, and leave alone what its setter put there."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from clew.crossword.formats import bank
from clew.crossword.grid import EMPTY, Grid, Slot, is_full
from clew.crossword.puzzle import Crossword

THEME_LENGTH = 9  # letters; an entry this long is there on purpose


class Cleared(NamedTuple):
    grid: Grid
    words: list[str]  # that were taken out, and must not come back
    kept: list[Slot]  # the setter's own entries that cross those, and hold their letters in place


def _plain(clue: str) -> str:
    """A clue's letters, which outlast a format's changes to its quotes and its enumeration."""
    return "".join(filter(str.isalpha, bank.in_british(clue))).lower()


def _has_own_clue(puzzle: Crossword, slot: Slot) -> bool:
    listing = bank.listings().get(puzzle.answer(slot)) or bank.edition("british").get(
        puzzle.answer(slot)
    )
    usual = {_plain(clue) for clue in listing.clues} if listing else set()
    return slot.name in puzzle.clues and _plain(puzzle.clues[slot.name]) not in usual


def _is_a_name(entry: str) -> bool:
    listing = bank.listings().get(entry)
    return listing is not None and listing.written.istitle()


def own_entries(puzzle: Crossword, words: Mapping[str, int]) -> set[Slot]:
    """The entries that the setter chose, as against those that a filler did.

    They are the theme's, the long or marked ones, those that the word list lacks, and those with a
    clue of the setter's own. But if the setter wrote most of the clues, that shows only in a name.
    """
    full = [slot for slot in puzzle.slots if is_full(puzzle.grid, slot)]
    clued = {slot for slot in full if _has_own_clue(puzzle, slot)}
    if 2 * len(clued) > len(full):
        clued = {slot for slot in clued if _is_a_name(puzzle.answer(slot))}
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


def cleared(puzzle: Crossword, slots: Collection[Slot], own: Collection[Slot]) -> Cleared:
    """The grid with some slots emptied, but for their rebus squares and the setter's entries."""
    grid = puzzle.grid
    freed = {cell for slot in slots for cell in slot.cells}
    kept = [
        slot for slot in puzzle.slots if slot in own and slot not in slots and freed & {*slot.cells}
    ]
    freed -= {*grid.rebus, *puzzle.shown, *(cell for slot in kept for cell in slot.cells)}
    patterns = {
        slot: "".join(
            EMPTY if cell in freed else letter
            for cell, letter in zip(slot.cells, grid.pattern(slot), strict=True)
        )
        for slot in slots
    }
    answers = [grid.answer(slot) for slot in slots if is_full(grid, slot)]
    words = [answer for answer in answers if answer.isalpha()]
    return Cleared(grid.with_words(patterns).with_rebus(grid.rebus), words, kept)
