"""A draft whose blocks are an arrowword's clue squares."""

from clew.crossword.arrowword.squares import clue_squares_for, dead_squares
from clew.crossword.design import _arrow_kernel as kernel
from clew.crossword.design._block_draft import BlockDraft
from clew.crossword.grid import Grid, Slot
from clew.crossword.rules import SHORTEST, crossed_share, cut_off
from clew.jit import Kernel

STEPS_A_SQUARE = 500
HOT = 350  # a clue square cannot move far without a fault, so it starts hotter than a block


class ArrowDraft(BlockDraft):
    anneal = Kernel(kernel.anneal, "the arrowword designer")

    def design(self) -> int:
        return self._cool(STEPS_A_SQUARE, HOT)

    def faulty_slots(self, grid: Grid) -> list[Slot] | None:
        rules = self.frame.rules
        is_within_limits = (
            0 < len(grid.slots) <= rules.entries
            and grid.blocks <= rules.blocks
            and min(slot.length for slot in grid.slots) >= SHORTEST
            and crossed_share(grid) >= rules.crossed
        )
        return (
            None if is_within_limits and self._houses_its_clues(grid) and not cut_off(grid) else []
        )

    def _houses_its_clues(self, grid: Grid) -> bool:
        wordy = [slot for slot in grid.slots if grid.pattern(slot) in self.frame.wordy]
        squares = clue_squares_for(grid, wordy)
        homes = list(squares.values())
        if len(homes) < len(grid.slots) or dead_squares(grid, homes):
            return False
        return all(homes.count(squares[slot.name]) == 1 for slot in wordy)
