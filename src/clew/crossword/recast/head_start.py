"""Some letters of a crossword, shown in advance to get a pupil started."""

from dataclasses import replace

from clew.crossword.grid import EMPTY, Cell, Slot
from clew.crossword.puzzle import Crossword
from clew.errors import InputError

FIRST = "first"


def _spread(slots: list[Slot], cells: set[Cell], count: int) -> set[Cell]:
    """Each letter goes where it helps the most words that have no help yet, and the longest.

    No word is given away whole.
    """
    slots_at = {cell: [slot for slot in slots if cell in slot.cells] for cell in sorted(cells)}
    shown: set[Cell] = set()

    def blanks(slot: Slot) -> int:
        return len(set(slot.cells) - shown)

    def worth(cell: Cell) -> tuple[int, int]:
        unhelped = sum(blanks(slot) == slot.length for slot in slots_at[cell])
        return unhelped, sum(map(blanks, slots_at[cell]))

    for _ in range(count):
        free = [cell for cell in slots_at if cell not in shown]
        choices = [cell for cell in free if all(blanks(slot) > 1 for slot in slots_at[cell])]
        if not choices:
            break
        shown.add(max(choices, key=worth))
    return shown


def with_starters(puzzle: Crossword, starters: int | str) -> Crossword:
    """A puzzle that also shows so many letters, or the "first" of each word.

    A codeword has starting letters of its own, and is left as it is.
    """
    if starters != FIRST and (type(starters) is not int or starters < 0):
        raise InputError(f"the starters must be a number of letters, or {FIRST!r}")
    if not starters or puzzle.code:
        return puzzle
    rows = puzzle.grid.rows
    slots = puzzle.slots
    known = {(row, col) for slot in slots for row, col in slot.cells if rows[row][col] != EMPTY}
    if isinstance(starters, int):
        return replace(puzzle, shown=puzzle.shown | _spread(slots, known, starters))
    return replace(puzzle, shown=puzzle.shown | ({slot.cells[0] for slot in slots} & known))
