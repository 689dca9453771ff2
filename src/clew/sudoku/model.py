"""A sudoku as equations, and as a 0/1 model for integer programming and SAT solvers."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from clew.errors import InputError
from clew.sudoku.geometry import geometry
from clew.sudoku.grid import Puzzle, Sudoku, as_sudoku
from clew.sudoku.step import Place


class Equation(NamedTuple):
    """The sum, product and sum of squares that the empty cells of one unit must have."""

    unit: str
    unknowns: tuple[Place, ...]
    total: int
    product: int
    squares: int

    def __str__(self) -> str:
        names = [f"x{row}{col}" for row, col in self.unknowns]
        return (
            f"{self.unit}:\n  {' + '.join(names)} = {self.total}\n"
            f"  {' * '.join(names)} = {self.product}\n"
            f"  {' + '.join(f'{name}^2' for name in names)} = {self.squares}"
        )


def equations(puzzle: Puzzle) -> list[Equation]:
    """For a 9x9 puzzle, the equations of each unit that has an empty cell.

    With every unknown a whole number from 1 to 9, their solutions are exactly the puzzle's.
    """
    puzzle = as_sudoku(puzzle)
    if puzzle.size != 9:
        raise InputError("the equation model is for 9x9 puzzles", hint="export .lp or .cnf instead")
    if clash := puzzle.clash():
        raise InputError(f"the puzzle has no solution: {clash}")
    shape, found = geometry(9), []
    for unit in shape.lines + shape.boxes:
        if missing := set(range(1, 10)) - {puzzle.cells[cell] for cell in unit.cells}:
            unknowns = tuple(shape.place(cell) for cell in unit.cells if not puzzle.cells[cell])
            squares = sum(digit * digit for digit in missing)
            found.append(Equation(str(unit), unknowns, sum(missing), math.prod(missing), squares))
    return found


def _rules(puzzle: Sudoku) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Named sets of (cell, digit), of each of which exactly one is true."""
    shape, digits = geometry(puzzle.size), range(1, puzzle.size + 1)
    for cell, given in enumerate(puzzle.cells):
        yield f"cell_{shape.name(cell)}", [(cell, digit) for digit in digits]
        if given:
            yield f"given_{shape.name(cell)}", [(cell, given)]
    for unit in shape.units:
        for digit in digits:
            yield f"{unit.kind}{unit.number}_digit{digit}", [(cell, digit) for cell in unit.cells]


def to_lp(puzzle: Puzzle) -> str:
    """The CPLEX LP format. `x_R_C_D` is 1 if row R, column C holds digit D."""
    puzzle = as_sudoku(puzzle)
    shape = geometry(puzzle.size)

    def name(cell: int, digit: int) -> str:
        return "x_{}_{}_{}".format(*shape.place(cell), digit)

    lines = [
        "\\ x_R_C_D is 1 if row R, column C holds digit D",
        "Minimize",
        f" nothing: 0 {name(0, 1)}",
        "Subject To",
    ]
    for label, rule in _rules(puzzle):
        terms = [name(*each) for each in rule]
        # Some readers stop at 255 characters a line.
        lines.append(
            f" {label}: "
            + "\n  + ".join(" + ".join(terms[at : at + 13]) for at in range(0, len(terms), 13))
            + " = 1"
        )
    lines.append("Binary")
    lines += (
        f" {name(cell, digit + 1)}" for cell in range(shape.area) for digit in range(shape.size)
    )
    return "\n".join([*lines, "End\n"])


def to_cnf(puzzle: Puzzle) -> str:
    """DIMACS CNF. For size N, variable ((R-1)N + C-1)N + D says that row R, column C holds D."""
    puzzle = as_sudoku(puzzle)
    size, clauses = puzzle.size, dict[str, None]()
    for _, rule in _rules(puzzle):
        variables = [cell * size + digit for cell, digit in rule]
        clauses[" ".join(map(str, [*variables, 0]))] = None
        clauses.update((f"-{a} -{b} 0", None) for a, b in combinations(variables, 2))
    key = f"c variable ((R-1)*{size} + C-1)*{size} + D: row R, column C holds digit D"
    return "\n".join([key, f"p cnf {size**3} {len(clauses)}", *clauses, ""])
