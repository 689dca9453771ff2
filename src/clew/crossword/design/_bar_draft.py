"""A draft with no blocks, whose words are parted by bars."""

from collections.abc import Iterator

import numpy as np

from clew.crossword.design import _bar_kernel as kernel
from clew.crossword.design._draft import Draft, board_of
from clew.crossword.design.frame import Frame, run_of
from clew.crossword.grid import EMPTY, Bar, Grid, Slot, beyond, place_of
from clew.crossword.rules import Rules, cut_off, is_underchecked, shortest_entry, unchecked_cells
from clew.jit import Array, Kernel
from clew.rng import Random

STEP_WORK = 1.2

_anneal = Kernel(kernel.anneal, "the designer of barred patterns")


def _bar_and_image(rules: Rules, bar: Bar) -> Iterator[tuple[int, int]]:
    """Each as its line, and the square of that line which comes after it."""
    sides = [bar[:2], beyond(bar)]
    for row, col in (max(sides), max(map(rules.image, sides))):
        yield (row, col) if bar[2] == "right" else (rules.height + col, row)


class BarDraft(Draft):
    def __init__(self, frame: Frame, costs: Array, random: Random) -> None:
        rules = frame.rules
        lengths = np.array([rules.width] * rules.height + [rules.height] * rules.width, np.int64)
        lines = 1 | 1 << lengths
        free = (1 << lengths) - 2
        for slot in [*frame.words, *frame.partners]:
            line, start, end = run_of(rules, slot)
            lines[line] |= 1 << start | 1 << end
            free[line] &= ~((2 << end) - (1 << start))
        for bar in frame.bars:
            for line, at in _bar_and_image(rules, bar):
                lines[line] |= 1 << at
                free[line] &= ~(1 << at)
        board = board_of(rules, lines, free, costs, random)
        super().__init__(frame, board, _anneal, STEP_WORK)

    def grid(self) -> Grid:
        height, width = self.frame.rules.height, self.frame.rules.width
        lines = self.board.lines.tolist()
        rows = []
        bars: list[Bar] = []
        for row in range(height):
            rows.append(self.frame.line(row).replace(" ", EMPTY))
            bars += ((row, at - 1, "right") for at in range(1, width) if lines[row] >> at & 1)
        for col, line in enumerate(lines[height:]):
            bars += ((at - 1, col, "below") for at in range(1, height) if line >> at & 1)
        return Grid(rows, bars=bars)

    def faulty_slots(self, grid: Grid) -> list[Slot] | None:
        rules = self.frame.rules
        in_entries = {cell for slot in grid.slots for cell in slot.cells}
        if len(in_entries) < rules.height * rules.width:
            return []
        if not rules.least_entries <= len(grid.slots) <= rules.entries:
            return []
        unchecked = unchecked_cells(grid)
        loose = cut_off(grid)
        settled = {place_of(slot) for slot in [*self.frame.words, *self.frame.partners]}
        faulty = [
            slot
            for slot in grid.slots
            if is_underchecked(slot, unchecked, "barred")
            or not loose.isdisjoint(slot.cells)
            or (slot.length < shortest_entry(rules) and place_of(slot) not in settled)
        ]
        return faulty or None
