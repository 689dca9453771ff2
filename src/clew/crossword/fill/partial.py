"""Help with one part of a grid, even while the rest of it cannot be filled."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from clew.crossword.fill import fills, reasons
from clew.crossword.fill.lexicon import lexicon_of
from clew.crossword.fill.lookup import Scored, suggest
from clew.crossword.fill.problem import Problem
from clew.crossword.fill.result import Fill
from clew.crossword.grid import BLOCK, EMPTY, Cell, Grid, Slot
from clew.messages import Message
from clew.search import Status
from clew.words.scored import WordList

WHOLE_SECONDS = 2  # to look for a fill of the part that leaves the rest fillable too
MOST_TRIES = 4  # for a fill that is not the old one


class Nearby(NamedTuple):
    """Words for a slot. If no word suits the whole grid, `caution` says why, and what they do."""

    words: Scored
    caution: str | None = None


def _subgrid(grid: Grid, slots: Collection[Slot]) -> Grid:
    """A grid with just these slots to fill. Its whole entries stay, so that none is used twice."""
    kept = [slot for slot in grid.slots if slot in slots or grid.is_full(slot)]
    cells = {cell for slot in kept for cell in slot.cells}
    rows = [
        "".join(letter if (row, col) in cells else BLOCK for col, letter in enumerate(letters))
        for row, letters in enumerate(grid.rows)
    ]
    labels = {(slot.row, slot.col): str(slot.number) for slot in kept}
    return Grid(rows, kept, rebus=grid.rebus, labels=labels)


def suggest_nearby(grid: Grid, slot: Slot, words: WordList) -> Nearby:
    """The words that survive all crossings; or failing that, those that survive the near ones."""
    if found := suggest(grid, slot, words):
        return Nearby(found)
    glance = reasons.at_a_glance(grid, Problem.of(grid, lexicon_of(words), None))
    if grid.is_full(slot) and not glance:
        return Nearby([])
    why = glance.text if glance else "no word here leaves a fill for the whole grid"
    blamed = set(glance.slots if glance else ())
    sound = [other for other in grid.crossings(slot) if other not in blamed]
    for others, what in ((sound, "the crossings that are sound"), ([], "this slot alone")):
        if found := suggest(_subgrid(grid, [slot, *others]), slot, words):
            return Nearby(found, Message(why, f"; these suit {what}"))
    return Nearby([], why)


def _different_fill(grid: Grid, words: WordList, old: Grid, improve: float, timeout: float) -> Fill:
    """A fill that changes one of the old grid's letters, if one soon turns up."""
    pairs = list(zip("".join(grid.rows), "".join(old.rows), strict=True))
    freed = [at for at, (now, before) in enumerate(pairs) if now == EMPTY != before]
    results = []
    for result in islice(fills(grid, words, improve=improve, timeout=timeout), MOST_TRIES):
        results.append(result)
        letters = "".join(result.grid.rows)
        is_new = not freed or any(letters[at] != pairs[at][1] for at in freed)
        if result.status is Status.SOLVED and is_new:
            return result
    return results[0]


def fill_region(
    grid: Grid, region: set[Cell], words: WordList, old: Grid, improve: float, timeout: float
) -> tuple[Fill, Grid]:
    """Fill only the entries that pass through a region, in another way than the `old` grid did.

    Gives the result, and the grid with those entries written in.
    """
    through = [slot for slot in grid.slots if not region.isdisjoint(slot.cells)]
    covered = {cell for slot in through for cell in slot.cells}
    # An entry that they would complete in passing must be a word too.
    wanted = [
        slot
        for slot in grid.slots
        if all(cell in covered or grid.rows[cell[0]][cell[1]] != EMPTY for cell in slot.cells)
    ]
    result = None
    if len(wanted) < len(grid.slots):
        result = _different_fill(grid, words, old, improve, WHOLE_SECONDS + improve)
    if result is None or result.status is not Status.SOLVED:
        result = _different_fill(_subgrid(grid, wanted), words, old, improve, timeout)
    return result, grid.with_words({slot: result.grid.pattern(slot) for slot in wanted})
