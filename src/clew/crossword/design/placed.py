"""The frame of a grid in which the setter has already placed some entries."""

import re

from clew.crossword.design.frame import Frame, empty_frame, with_word
from clew.crossword.grid import BLOCK, EMPTY, Cell, Grid, Slot
from clew.crossword.rules import SHORTEST, Rules
from clew.errors import InputError
from clew.messages import Index, Message, Option

_LETTERS = re.compile(f"[^{BLOCK}{EMPTY}]{{{SHORTEST},}}")


def _stretches(grid: Grid) -> dict[Slot, bool]:
    """Each run of three letters or more, and whether it already fills a whole slot."""
    found = {}
    for slot in grid.slots:
        for run in _LETTERS.finditer(grid.pattern(slot)):
            row, col = slot.cells[run.start()]
            found[Slot(row, col, len(run[0]), slot.direction)] = len(run[0]) == slot.length
    return found


def placed_entries(grid: Grid) -> dict[Slot, str]:
    """The runs of letters that are entries, across and then down.

    One that only cuts through a stack of longer ones is part of an entry that is yet to come.
    """
    stretches = _stretches(grid)
    entries = {}
    for slot in sorted(stretches, key=lambda slot: (slot.direction, slot.row, slot.col)):
        longer = [other for other in stretches if other.length > slot.length]
        in_longer = {cell for other in longer for cell in other.cells}
        if stretches[slot] or not in_longer.issuperset(slot.cells):
            entries[slot] = grid.pattern(slot)
    return entries


def _place(cell: Cell) -> Message:
    return Message("row ", Index(cell[0]), ", column ", Index(cell[1]))


def frame_round(grid: Grid, rules: Rules) -> Frame:
    """The frame that has a grid's letters, blocks and bars, with their images and forced blocks."""
    if grid.rebus:
        hint = Message("draw its blocks, and use ", Option("crossword.fill"))
        raise InputError("a pattern cannot be designed round a rebus square", hint=hint)
    if grid.blocks if rules.style == "barred" else grid.has_bars:
        cause = f"a grid in the {rules.style} style cannot have this one's blocks or bars"
        raise InputError(cause, hint=Message("choose another ", Option("style")))
    hint = Message("move it", Message(", or choose another ", Option("symmetry")))
    frame = empty_frame(rules)
    frame.bars = grid.bars
    for row, squares in enumerate(grid.rows):
        for col, content in enumerate(squares):
            if content != EMPTY and not frame.settle((row, col), content):
                need = "stay open" if content == BLOCK else "be a block"
                cause = Message("the square at ", _place((row, col)), f" must {need}")
                raise InputError(Message(cause, ", for the pattern to be symmetric"), hint=hint)
    for slot, word in placed_entries(grid).items():
        placed = with_word(frame, slot, word)
        if placed is None:
            why = ": a block that it needs, or the image of one, would fall on a letter"
            raise InputError(Message(f"{word} cannot stand at ", _place(slot[:2]), why), hint=hint)
        frame = placed
    return frame
