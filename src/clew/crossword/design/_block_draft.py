"""A draft whose words are parted by blocks."""

import numpy as np

from clew.crossword.design import _block_kernel as kernel
from clew.crossword.design._draft import Draft, board_of
from clew.crossword.design.frame import Frame
from clew.crossword.grid import BLOCK, EMPTY, Grid, Slot
from clew.crossword.rules import (
    SHORTEST,
    count_cheaters,
    count_threes,
    cut_off,
    is_underchecked,
    necks,
    unchecked_cells,
)
from clew.jit import Array, Kernel
from clew.rng import Random

STEP_WORK = 0.4


class BlockDraft(Draft):
    anneal = Kernel(kernel.anneal, "the pattern designer")

    def __init__(self, frame: Frame, costs: Array, random: Random) -> None:
        rules = frame.rules
        lines = [frame.line(number) for number in range(rules.height + rules.width)]
        blocks = np.array([_mask(line, BLOCK) for line in lines], np.int64)
        free = np.array([_mask(line, " ") for line in lines], np.int64)
        board = board_of(rules, blocks, free, costs, random)
        super().__init__(frame, board, self.anneal, STEP_WORK)

    def grid(self) -> Grid:
        rules = self.frame.rules
        rows = []
        for row, blocks in enumerate(self.board.lines[: rules.height].tolist()):
            line = self.frame.line(row).replace(" ", EMPTY)
            squares = (BLOCK if blocks >> col & 1 else square for col, square in enumerate(line))
            rows.append("".join(squares))
        return Grid(rows)

    def faulty_slots(self, grid: Grid) -> list[Slot] | None:
        rules = self.frame.rules
        is_within_limits = (
            rules.least_entries <= len(grid.slots) <= rules.entries
            and grid.blocks <= rules.blocks
            and count_threes(grid) <= rules.threes
            and count_cheaters(grid) <= rules.cheaters
        )
        lines = [*grid.rows, *zip(*grid.rows, strict=True)]
        fills_its_size = all(set(line) != {BLOCK} for line in lines)
        if not (is_within_limits and fills_its_size and self._is_checked(grid)):
            return []
        loose = cut_off(grid)
        if not loose and rules.style == "american":
            loose = set(necks(grid))
        if loose:
            return [slot for slot in grid.slots if not loose.isdisjoint(slot.cells)]
        return None

    def _is_checked(self, grid: Grid) -> bool:
        """Whether each entry is long enough and as well crossed as its style asks."""
        unchecked = unchecked_cells(grid)
        if not grid.slots or min(slot.length for slot in grid.slots) < SHORTEST:
            return False
        if self.frame.rules.style == "american":
            return not unchecked
        in_entries = {cell for slot in grid.slots for cell in slot.cells}
        return unchecked <= in_entries and not any(
            is_underchecked(slot, unchecked) for slot in grid.slots
        )


def _mask(line: str, square: str) -> int:
    """A bit for each place where a line has this square."""
    return sum(1 << at for at, content in enumerate(line) if content == square)
