"""A grid as a picture: numbered squares, blocks and letters."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from clew.crossword.grid import BLOCK, EMPTY, Grid, Slot
from clew.crossword.puzzle import Crossword
from clew.draw import Circle, Label, Line, Picture, Rect, Shape, palette

CELL = 28.0
MARGIN = 8.0
SPARSE = 0.4  # a larger share of blocks than any lattice has


def picture(
    subject: Grid | Crossword, *, letters: bool = True, marked: Iterable[Slot] = ()
) -> Picture:
    """Draw a grid, blank unless `letters`, with the `marked` slots shaded.

    Where most of the grid is blocks, as in a free-form crossword, they are left white.
    """
    puzzle = subject if isinstance(subject, Crossword) else Crossword(subject)
    grid, shaded = puzzle.grid, {cell for slot in marked for cell in slot.cells}
    numbers = {(slot.row, slot.col): slot.number for slot in grid.slots}
    is_sparse = str(grid).count(BLOCK) > SPARSE * grid.width * grid.height
    shapes: list[Shape] = []
    for row, cells in enumerate(puzzle.cells):
        for col, cell in enumerate(cells):
            x, y = MARGIN + col * CELL, MARGIN + row * CELL
            paper = palette.ALERT_TINT if (row, col) in shaded else palette.PAPER
            if cell != BLOCK or not is_sparse:
                fill = palette.INK if cell == BLOCK else paper
                shapes.append(Rect(x, y, CELL, CELL, fill, palette.INK, 1.0 if is_sparse else 0.6))
            if (row, col) in puzzle.circles:
                shapes.append(
                    Circle(x + CELL / 2, y + CELL / 2, CELL / 2 - 0.6, None, palette.MUTED, 0.6)
                )
            if (row, col) in numbers:
                shapes.append(Label(x + 1.8, y + 7.8, str(numbers[row, col]), 7.2))
            if letters and cell not in (BLOCK, EMPTY):
                size = min(16, 34 / len(cell))
                shapes.append(
                    Label(x + CELL / 2, y + 17 + 0.38 * size, cell, size, anchor="middle")
                )
    width, height = grid.width * CELL, grid.height * CELL
    shapes += _bars(grid)
    if not is_sparse:
        shapes.append(Rect(MARGIN, MARGIN, width, height, None, palette.INK, 1.6))
    return Picture(width + 2 * MARGIN, height + 2 * MARGIN, tuple(shapes))


def _bars(grid: Grid) -> Iterator[Line]:
    """A thick edge between two open cells that touch but are in no one word."""
    joined = {pair for slot in grid.slots for pair in pairwise(slot.cells)}
    is_open = {
        (r, c) for r, row in enumerate(grid.rows) for c, cell in enumerate(row) if cell != BLOCK
    }
    for row, col in sorted(is_open):
        right, bottom = MARGIN + (col + 1) * CELL, MARGIN + (row + 1) * CELL
        for other, start in (
            ((row, col + 1), (right, bottom - CELL)),
            ((row + 1, col), (right - CELL, bottom)),
        ):
            if other in is_open and ((row, col), other) not in joined:
                yield Line((start, (right, bottom)), palette.INK, 2.6)
