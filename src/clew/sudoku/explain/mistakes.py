"""What is wrong in a player's position: a digit, or a pencil mark that should not have gone."""

from collections.abc import Sequence
from typing import NamedTuple

from clew.search import Status
from clew.search.budget import Budget
from clew.sudoku.geometry import bits, geometry_of, set_of
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import Place
from clew.sudoku.solve.single import solve_within

MOST_SUSPECTS = 4
Marks = Sequence[int]  # for each cell, its pencil marks as bits, the lowest for 1


class Mistake(NamedTuple):
    """A sentence, and the cells that it names."""

    text: str
    cells: tuple[Place, ...] = ()


def marks_of(puzzle: Sudoku) -> Marks:
    if puzzle.progress is None:
        return [0] * len(puzzle.cells)
    return [set_of(digit - 1 for digit in marks) for marks in puzzle.progress.marks]


def are_complete(position: Sudoku, marks: Marks) -> bool:
    """Whether every empty cell has marks. Fewer are only notes, which rule nothing out."""
    return all(digits for digits, digit in zip(marks, position.cells, strict=True) if not digit)


def _about(puzzle: Sudoku, cells: list[int], one: str, several: str) -> Mistake:
    """The sentence for one cell or for several, with their names in place of `{}`."""
    geometry = geometry_of(puzzle.rules)
    mask = set_of(cells)
    form = one if len(cells) == 1 else several
    return Mistake(form.format(geometry.names(mask)), tuple(map(geometry.place, bits(mask))))


def _wrong_digits(puzzle: Sudoku, position: Sudoku, budget: Budget) -> Mistake:
    """For a position with no solution: the digits that are in no solution of the puzzle."""
    entered = [at for at, digit in enumerate(position.cells) if digit and not puzzle.cells[at]]
    wrong = []
    for cell in entered:
        trial = list(puzzle.cells)
        trial[cell] = position.cells[cell]
        if solve_within(puzzle.with_cells(trial), budget).status is Status.IMPOSSIBLE:
            wrong.append(cell)
    if not wrong:
        return Mistake("the puzzle has several solutions, but your digits together are in none")
    return _about(puzzle, wrong, "the digit at {} is wrong", "the digits at {} are wrong")


def suspects_in(position: Sudoku, budget: Budget) -> Mistake | None:
    """For a grid with no solution and no known givens: a digit without which it has just one."""
    suspects = []
    for cell in (cell for cell, digit in enumerate(position.cells) if digit):
        trial = list(position.cells)
        trial[cell] = 0
        if solve_within(position.with_cells(trial), budget).unique:
            suspects.append(cell)
    if not 0 < len(suspects) <= MOST_SUSPECTS:
        return None
    geometry = geometry_of(position.rules)
    text = f"if just one digit is wrong, it is the one at {geometry.names(set_of(suspects), 'or')}"
    return Mistake(text, tuple(map(geometry.place, suspects)))


def mistake_in(puzzle: Sudoku, position: Sudoku, marks: Marks, budget: Budget) -> Mistake | None:
    """What keeps a position from leading to a solution of its puzzle, if anything does."""
    answer = solve_within(position, budget)
    if answer.status is Status.IMPOSSIBLE:
        original = solve_within(puzzle, budget)
        if original.status is Status.IMPOSSIBLE:
            return Mistake(f"the puzzle itself has no solution: {original.reason}")
        return _wrong_digits(puzzle, position, budget)
    if not (answer.unique and answer.solution and are_complete(position, marks)):
        return None
    lacking = [
        cell
        for cell, digit in enumerate(answer.solution.cells)
        if not position.cells[cell] and not marks[cell] >> (digit - 1) & 1
    ]
    if not lacking:
        return None
    one = "the right digit is missing from the pencil marks at {}"
    return _about(puzzle, lacking, one, "the right digits are missing from the pencil marks at {}")
