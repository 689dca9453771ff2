"""The entries of a filled puzzle that are its setter's own, and how a user names an entry."""

import re
from collections.abc import Container, Iterable
from difflib import get_close_matches

from clew.crossword.banks import wording_of
from clew.crossword.grid import Cell, Slot
from clew.crossword.puzzle import THEME_LENGTH, Crossword
from clew.crossword.references import referred_to
from clew.crossword.rules import style_of, symmetry_of
from clew.errors import InputError
from clew.text import excerpt
from clew.words import Bank
from clew.words.spelling import Spelling, spell_answer

THEMED = "a theme entry"
KEPT = "one of your own"
FEWEST_LAID_OUT = 4  # entries


def has_users_clue(puzzle: Crossword, slot: Slot, bank: Bank) -> bool:
    if slot.name not in puzzle.clues:
        return False
    usual = bank.every_clue(puzzle.answer(slot))
    return wording_of(puzzle.clues[slot.name]) not in map(wording_of, usual)


def _is_a_name(entry: str, bank: Bank) -> bool:
    return (bank.written(entry) or "").istitle()


def _is_laid_out(puzzle: Crossword) -> bool:
    """Whether it is a loose web of words, as `layout` makes, and no pattern that was filled."""
    grid = puzzle.grid
    is_loose = style_of(grid) == "british" and symmetry_of(grid) is None
    return (
        is_loose
        and len(grid.slots) >= FEWEST_LAID_OUT
        and 2 * grid.blocks > grid.height * grid.width
    )


def marked_squares(puzzle: Crossword) -> set[Cell]:
    """Those that are circled, shaded or shown to the solver."""
    return {*puzzle.circles, *puzzle.shading, *puzzle.shown}


def setters_entries(puzzle: Crossword, words: Container[str], bank: Bank) -> dict[Slot, str]:
    """The entries that the setter chose, as against those that a filler did, each with the sign.

    If the setter wrote most of the clues, a clue is a sign only on a name.
    """
    full = [slot for slot in puzzle.slots if puzzle.grid.is_full(slot)]
    clued = {slot for slot in full if has_users_clue(puzzle, slot, bank)}
    if 2 * len(clued) > len(full):
        clued = {slot for slot in clued if _is_a_name(puzzle.answer(slot), bank)}
    marked = marked_squares(puzzle)
    linked = set(puzzle.links).union(*puzzle.links.values())
    referred = referred_to(puzzle)
    is_laid_out = _is_laid_out(puzzle)
    chosen = {}
    for slot in full:
        answer = puzzle.answer(slot)
        signs = {
            THEMED: answer in puzzle.theme,
            KEPT: answer in puzzle.kept,
            "one of your words": is_laid_out,
            "clued by you": slot in clued,
            "linked": slot.name in linked,
            "named in a clue": slot in referred,
            "marked": marked.issuperset(slot.cells),
            "a long entry": slot.length >= THEME_LENGTH and answer not in puzzle.free,
            "not in the word list": answer not in words,
        }
        if sign := next(filter(signs.get, signs), None):
            chosen[slot] = sign
    return chosen


def is_unaccented(puzzle: Crossword) -> bool:
    return "".join(puzzle.grid.rows).isascii()


def as_in_the_grid(puzzle: Crossword, word: str) -> str:
    """A word as an entry. A grid with no accents has it without its own."""
    return spell_answer(word, Spelling(folds_accents=is_unaccented(puzzle)))


def holders(puzzle: Crossword, word: str) -> list[Slot]:
    """The slots that have a word."""
    answer = as_in_the_grid(puzzle, word)
    return [slot for slot in puzzle.slots if puzzle.answer(slot) == answer]


def slots_named(puzzle: Crossword, names: Iterable[str]) -> list[Slot]:
    """The slots that some answers, or names such as `17A`, mean."""
    slots = []
    for name in names:
        if found := holders(puzzle, name):
            slots += found
        elif re.match(r"\s*\d", name):
            slots.append(puzzle.grid.slot(name))
        else:
            answers = [puzzle.answer(slot) for slot in puzzle.slots]
            near = get_close_matches(as_in_the_grid(puzzle, name), answers, 1, 0.7)
            hint = f"did you mean {near[0]}?" if near else "name an answer, or a slot such as 1A"
            raise InputError(f"the grid has no entry {excerpt(name)}", hint=hint)
    return list(dict.fromkeys(slots))
