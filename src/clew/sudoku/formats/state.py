"""A sudoku as the workbench keeps it: a list of 81 digits, 0 for a blank, and its rules as JSON."""

from clew.errors import InputError
from clew.records import Record
from clew.sudoku.formats.records import rules_of
from clew.sudoku.grid import Sudoku


def on_the_board(cells: list[int], rules: Record | None = None) -> Sudoku:
    grid = _of_nine(Sudoku(cells))
    return grid.with_rules(rules_of(rules, 9)) if rules else grid


def _of_nine(grid: Sudoku) -> Sudoku:
    if grid.size != 9:
        raise InputError(f"the board is for 9x9 puzzles, and this one is {grid.size}x{grid.size}")
    return grid


def drawn_rules(puzzle: Sudoku) -> Record | None:
    """The rules as the board keeps them, where regions and cages speak for themselves."""
    if _of_nine(puzzle).rules.is_classic:
        return None
    rules = puzzle.rules.to_dict()
    rules["variants"] = [name for name in rules["variants"] if name not in ("jigsaw", "killer")]
    return rules
