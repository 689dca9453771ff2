"""A draft with no blocks, whose words are parted by bars."""

import numpy as np

from clew.crossword.design import _bar_kernel as kernel
from clew.crossword.design._draft import Draft, board_of, rules_record
from clew.crossword.design._placing import Frame, run_of
from clew.crossword.grid import EMPTY, Bar, Grid, Slot
from clew.crossword.rules import cut_off, is_underchecked, shortest_entry, unchecked_cells
from clew.jit import Array, Kernel
from clew.rng import Random

STEP_WORK = 1.2

_anneal = Kernel(kernel.anneal, "the designer of barred patterns")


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
        record = rules_record(kernel.RULES, rules, shortest=shortest_entry(rules))
        board = board_of(record, lines, free, costs, random)
        super().__init__(frame, board, _anneal, STEP_WORK)

    def grid(self) -> Grid:
        height, width = self.frame.rules.height, self.frame.rules.width
        lines = self._board.lines.tolist()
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
        settled = {slot[:4] for slot in [*self.frame.words, *self.frame.partners]}
        faulty = [
            slot
            for slot in grid.slots
            if is_underchecked(slot, unchecked, "barred")
            or not loose.isdisjoint(slot.cells)
            or (slot.length < shortest_entry(rules) and slot[:4] not in settled)
        ]
        return faulty or None
