"""What one search is asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from clew.crossword.fill._kernel import search as kernel
from clew.crossword.fill.lexicon import TENFOLD_POINTS, Lexicon
from clew.crossword.grid import EMPTY, Cell, Grid, Slot

Spot = tuple[int, int, int]  # a cell's row and column, and which of its letters


@dataclass(frozen=True)
class Problem:
    """Slots to fill, each with its letters so far, beside entries that stand as they are.

    A rebus square counts as all of its letters, so a pattern may be longer than its slot.
    """

    lexicon: Lexicon
    patterns: Mapping[Slot, str]
    standing: Sequence[str] = ()
    max_shared: int | None = None
    floor: int | None = None  # the least score that a word may have
    score_needed: int = kernel.ANY_SCORE
    tenfold_points: float = TENFOLD_POINTS
    rebus: Mapping[Cell, str] = field(default_factory=dict)

    @classmethod
    def of(cls, grid: Grid, lexicon: Lexicon, max_shared: int | None) -> "Problem":
        """To fill every slot of the grid that has an empty cell."""
        patterns = {slot: spelt_out(grid, slot) for slot in grid.slots}
        unfilled = {slot: pattern for slot, pattern in patterns.items() if EMPTY in pattern}
        standing = [pattern for pattern in patterns.values() if EMPTY not in pattern]
        return cls(lexicon, unfilled, standing, max_shared, rebus=grid.rebus)

    def length(self, slot: Slot) -> int:
        """How many letters a word for this slot has."""
        return len(self.patterns[slot])

    def spots(self, slot: Slot) -> list[Spot]:
        return spots_of(slot, self.rebus)

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether swapping rows with columns gives the same slots with the same letters."""
        starts = {slot.cells[0] for slot in self.patterns}
        if any((col, row) not in starts for row, col in starts):
            return False  # as for nearly every grid
        patterns = {tuple(self.spots(slot)): pattern for slot, pattern in self.patterns.items()}
        flipped = {tuple(map(mirrored, spots)): pattern for spots, pattern in patterns.items()}
        return flipped == patterns


def mirrored(spot: Spot) -> Spot:
    row, col, part = spot
    return col, row, part


def spots_of(slot: Slot, rebus: Mapping[Cell, str]) -> list[Spot]:
    """Where each letter of a slot's word goes. Slots that cross share the spots of that square."""
    return [
        (row, col, part)
        for row, col in slot.cells
        for part in range(len(rebus.get((row, col), EMPTY)))
    ]


def spelt_out(grid: Grid, slot: Slot) -> str:
    """A slot's pattern with its rebus squares in full. A full stop in one is no empty cell."""
    if not grid.rebus:
        return grid.pattern(slot)
    squares = (
        grid.rebus[cell].replace(EMPTY, "·") if cell in grid.rebus else letter
        for cell, letter in zip(slot.cells, grid.pattern(slot), strict=True)
    )
    return "".join(squares)
