"""The textbook method: write a digit that fits, solve the rest, rub the digit out."""

from collections.abc import Iterator
from typing import NamedTuple

from clew.records import Record, record
from clew.search import Action
from clew.sudoku.geometry import bits, geometry_of
from clew.sudoku.grid import Sudoku
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import Place


class TraceStep(NamedTuple):
    """`TRY` writes a digit and `UNDO` rubs it out; `REJECT` says that no other digit fits.

    `cell` is a row and a column. A `SOLUTION` has no cell, but the full `grid`.
    """

    action: Action
    depth: int
    cell: Place | None = None
    digit: int | None = None
    grid: Sudoku | None = None

    def to_dict(self) -> Record:
        return record(action=self.action, depth=self.depth, cell=self.cell, digit=self.digit)


def trace(puzzle: Puzzle) -> Iterator[TraceStep]:
    """Every step of the textbook search in a `puzzle`, lazily, through all the solutions.

    It takes the empty cells in reading order, and in each tries the digits from 1 upwards. If the
    givens clash, there are no steps.
    """
    puzzle = as_sudoku(puzzle)
    geometry = geometry_of(puzzle.rules)
    # For each cell, the others that it must differ from: in its row, its column, its box and so on.
    peers = [list(bits(cells)) for cells in geometry.peers]
    board = list(puzzle.cells)
    empty_cells = [cell for cell, digit in enumerate(board) if digit == 0]

    cage_of = {cell: cage for cage in geometry.cages for cell in cage.cells}

    def keeps_the_sum(digit: int, cell: int) -> bool:
        """A cage's last digit must make its sum, and any other must stay below it."""
        cage = cage_of.get(cell)
        if cage is None or cage.total is None:
            return True
        others = [board[other] for other in cage.cells if other != cell]
        if all(others):
            return sum(others) + digit == cage.total
        return sum(others) + digit < cage.total

    def fits(digit: int, cell: int) -> bool:
        return all(board[peer] != digit for peer in peers[cell]) and keeps_the_sum(digit, cell)

    def solve(depth: int) -> Iterator[TraceStep]:
        """Fill the empty cells from number `depth` on, in every way that there is.

        The cells before it have digits, and no two digits on the board clash.
        """
        if depth == len(empty_cells):
            yield TraceStep(Action.SOLUTION, depth, grid=puzzle.with_cells(board))
            return
        cell = empty_cells[depth]
        place = geometry.place(cell)
        for digit in range(1, geometry.size + 1):
            if fits(digit, cell):
                board[cell] = digit
                yield TraceStep(Action.TRY, depth, place, digit)
                yield from solve(depth + 1)  # pass on each step of the deeper search
                board[cell] = 0  # even after a solution, as there may be more
                yield TraceStep(Action.UNDO, depth, place, digit)
        yield TraceStep(Action.REJECT, depth, place)

    if puzzle.clash():
        return iter(())
    return solve(0)
