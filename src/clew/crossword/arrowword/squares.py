"""Which block each clue is printed in.

A clue stands just before its answer, and its arrow is straight. An answer that starts on the top or
the left edge has nothing before it. Its clue stands beside its first letter, and its arrow bends.
"""

from collections import Counter
from collections.abc import Collection

from clew.crossword.grid import BLOCK, Cell, Grid, Slot

ROOM = 2  # clues to a square; a wordy one takes the room of two


def square_before(slot: Slot) -> Cell:
    return (slot.row, slot.col - 1) if slot.direction == "across" else (slot.row - 1, slot.col)


def _choices(grid: Grid, slot: Slot) -> list[Cell]:
    """The blocks that a slot's clue may be in."""
    row, col = square_before(slot)
    if row < 0:
        squares = [(slot.row, slot.col - 1), (slot.row, slot.col + 1)]
    elif col < 0:
        squares = [(slot.row - 1, slot.col), (slot.row + 1, slot.col)]
    else:
        squares = [(row, col)]
    inside = [(r, c) for r, c in squares if 0 <= r < grid.height and 0 <= c < grid.width]
    return [(row, col) for row, col in inside if grid.rows[row][col] == BLOCK]


def clue_squares_for(grid: Grid, wordy: Collection[Slot] = ()) -> dict[str, Cell]:
    """By its slot's name, a square for each clue that can have one.

    The straight arrows have no choice. Along an edge, each bent one then takes the earlier of its
    squares if that has room, which leaves the most for those that follow.
    """
    loads: Counter[Cell] = Counter()
    squares: dict[str, Cell] = {}
    for slot in sorted(grid.slots, key=lambda slot: min(square_before(slot)) < 0):
        need = ROOM if slot in wordy else 1
        choices = _choices(grid, slot)
        roomy = [square for square in choices if loads[square] + need <= ROOM]
        shared = [square for square in choices if list(squares.values()).count(square) < ROOM]
        if square := next(iter(roomy or shared), None):
            squares[slot.name] = square
            loads[square] += need
    return squares


def dead_squares(grid: Grid, clue_squares: Collection[Cell]) -> set[Cell]:
    """The blocks that hold no clue, and the letters that are in no entry."""
    every = {(row, col) for row in range(grid.height) for col in range(grid.width)}
    return every.difference(clue_squares, *(slot.cells for slot in grid.slots))
