"""Make room for other words in a filled puzzle, and leave alone what its setter put there."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from clew.crossword.editing.holding import holders, setters_entries, slots_named
from clew.crossword.fill.result import Fill
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.puzzle import Crossword
from clew.errors import InputError
from clew.messages import Message, Option
from clew.search import Status
from clew.text import listed
from clew.words import Bank, WordList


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


def _cleared(puzzle: Crossword, slots: Collection[Slot], fixed: Collection[Slot]) -> Room:
    """The grid with some slots emptied, but for their rebus squares and the setter's entries."""
    grid = puzzle.grid
    freed = {cell for slot in slots for cell in slot.cells}
    kept = [
        slot
        for slot in puzzle.slots
        if slot in fixed and slot not in slots and freed & {*slot.cells}
    ]
    freed -= {*grid.rebus, *puzzle.shown, *puzzle.solution_cells}
    freed -= {cell for slot in kept for cell in slot.cells}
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


def make_room(
    puzzle: Crossword,
    refill: list[str],
    keep: list[str],
    banned: list[str],
    words: WordList,
    bank: Bank,
) -> Room:
    """Take out the entries to `refill`, each named by its slot or its answer, and any `banned`."""
    slots = slots_named(puzzle, refill)
    answers = set(map(puzzle.answer, puzzle.slots))
    suspects = sorted({word for word in banned if word in answers or not word.isascii()})
    slots += (slot for word in suspects for slot in holders(puzzle, word))
    if not slots:
        return Room(puzzle, puzzle.grid, [], [])
    if puzzle.code:
        hint = Message("use ", Option("crossword.replace"))
        raise InputError("a refill would not keep a codeword to one solution", hint=hint)
    kept = slots_named(puzzle, keep)
    if both := [slot for slot in slots if slot in kept]:
        raise InputError(f"{both[0].name} cannot be both kept and changed")
    fixed = {*setters_entries(puzzle, words, bank), *kept}
    return _cleared(replace(puzzle, kept=(*puzzle.kept, *map(puzzle.answer, kept))), slots, fixed)
