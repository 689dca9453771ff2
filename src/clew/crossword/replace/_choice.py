"""A word that the user chose for a slot, as it was typed: `hot(el m)anager: Suite talker`."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from clew.crossword.circling import circled_positions, without_brackets
from clew.crossword.editing.holding import as_in_the_grid, holders
from clew.crossword.fill.problem import spots_of
from clew.crossword.grid import Cell, Slot
from clew.crossword.puzzle import Crossword
from clew.errors import InputError
from clew.text import counted, excerpt


class Choice(NamedTuple):
    """Its entry, how it is `written` with its spaces, and any clue and squares to circle."""

    word: str
    written: str
    clue: str
    circles: frozenset[Cell]


def choice_for(puzzle: Crossword, slot: Slot, typed: str) -> Choice:
    if not isinstance(typed, str):
        raise InputError(f"the word for {slot.name} must be text, not {typed!r}")
    bracketed, _, clue = map(str.strip, typed.partition(":"))
    written = without_brackets(bracketed)
    word = as_in_the_grid(puzzle, written)
    length = len(puzzle.answer(slot))
    if not word.isalpha():
        raise InputError(f"the word {excerpt(bracketed)} must be made of letters")
    if len(word) != length:
        raise InputError(f"{word} has {counted(len(word), 'letter')}, but {slot.name} has {length}")
    if same := holders(puzzle, word):
        raise InputError(f"{word} is in the grid already, at {same[0].name}")
    spots = spots_of(slot, puzzle.rebus)
    positions = circled_positions(bracketed, partial(as_in_the_grid, puzzle))
    return Choice(word, written, clue, frozenset(spots[at][:2] for at in positions))


def check_together(puzzle: Crossword, choices: Mapping[Slot, Choice]) -> None:
    words = {slot: choice.word for slot, choice in choices.items()}
    written = puzzle.grid.with_words(words)
    for slot, word in words.items():
        if list(words.values()).count(word) > 1:
            raise InputError(f"{word} can go in only one slot")
        if written.answer(slot) != word:
            raise InputError(f"{word} at {slot.name} disagrees with a new word that crosses it")
