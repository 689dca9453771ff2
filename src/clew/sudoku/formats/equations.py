"""A sudoku as equations, and as a 0/1 model for integer programming and SAT solvers."""

import math
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from clew.errors import InputError
from clew.records import Record, record
from clew.sudoku.geometry import Geometry, Unit, geometry_of
from clew.sudoku.grid import Sudoku
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import Place, named
from clew.sudoku.sums import combinations_of

TERMS_A_LINE = 13  # some readers of LP files stop at 255 characters a line


class Equation(NamedTuple):
    """The sum, product and sum of squares that the empty cells of one unit must have."""

    unit: str
    unknowns: tuple[Place, ...]
    total: int
    product: int
    squares: int

    def to_dict(self) -> Record:
        return _as_step(self)

    def __str__(self) -> str:
        names = [f"x{row}{col}" for row, col in self.unknowns]
        return (
            f"{self.unit}:\n  {' + '.join(names)} = {self.total}\n"
            f"  {' * '.join(names)} = {self.product}\n"
            f"  {' + '.join(f'{name}^2' for name in names)} = {self.squares}"
        )


class Difference(NamedTuple):
    """The empty cells of a cage or a pair differ from each other and from the digits `taken`.

    They add up to any `total`.
    """

    unit: str
    unknowns: tuple[Place, ...]
    total: int | None
    taken: tuple[int, ...]

    def to_dict(self) -> Record:
        return _as_step(self)

    def __str__(self) -> str:
        names = [f"x{row}{col}" for row, col in self.unknowns]
        lines = [f"{self.unit}:"]
        if self.total is not None:
            lines.append(f"  {' + '.join(names)} = {self.total}")
        others = [*names, *map(str, self.taken)]
        unequal = [f"{one} != {other}" for one, other in combinations(others, 2) if one in names]
        if unequal:
            lines.append(f"  {', '.join(unequal)}")
        return "\n".join(lines)


def _groups_that_differ(geometry: Geometry) -> Iterator[tuple[str, tuple[int, ...], int | None]]:
    """The name, the cells and any sum of each cage and each pair."""
    yield from ((cage.name, cage.cells, cage.total) for cage in geometry.cages)
    for pair in sorted(geometry.rules.pairs):
        yield named(pair), geometry.cells_at(pair), None


def _differences(puzzle: Sudoku) -> Iterator[Difference]:
    geometry = geometry_of(puzzle.rules)
    for name, cells, total in _groups_that_differ(geometry):
        unknowns = tuple(geometry.place(cell) for cell in cells if not puzzle.cells[cell])
        taken = tuple(puzzle.cells[cell] for cell in cells if puzzle.cells[cell])
        if unknowns:
            yield Difference(name, unknowns, None if total is None else total - sum(taken), taken)


def equations(puzzle: Puzzle) -> list[Equation | Difference]:
    """For a 9x9 `puzzle`, the equations of each unit with an empty cell; then any cage's or pair's.

    With every unknown a whole number from 1 to 9, their solutions are exactly the puzzle's.
    """
    puzzle = as_sudoku(puzzle)
    if puzzle.size != 9:
        raise InputError("the equation model is for 9x9 puzzles", hint="export .lp or .cnf instead")
    if clash := puzzle.clash():
        raise InputError(f"the puzzle has no solution: {clash}")
    geometry = geometry_of(puzzle.rules)
    found = []
    for unit in geometry.lines + geometry.boxes + geometry.extras:
        if missing := set(range(1, 10)) - {puzzle.cells[cell] for cell in unit.cells}:
            unknowns = tuple(geometry.place(cell) for cell in unit.cells if not puzzle.cells[cell])
            squares = sum(digit * digit for digit in missing)
            found.append(
                Equation(
                    unit=str(unit),
                    unknowns=unknowns,
                    total=sum(missing),
                    product=math.prod(missing),
                    squares=squares,
                )
            )
    return [*found, *_differences(puzzle)]


def _label(unit: Unit) -> str:
    return f"{unit.kind.replace(' ', '_')}{unit.number or ''}"


def _exclusions(geometry: Geometry) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Named sets of (cell, digit), of each of which at most one is true."""
    for number, (_, cells, _) in enumerate(_groups_that_differ(geometry), 1):
        for digit in range(1, geometry.size + 1):
            yield f"differ{number}_digit{digit}", [(cell, digit) for cell in cells]


def _rules(puzzle: Sudoku) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Named sets of (cell, digit), of each of which exactly one is true."""
    geometry = geometry_of(puzzle.rules)
    digits = range(1, puzzle.size + 1)
    for cell, given in enumerate(puzzle.cells):
        yield f"cell_{geometry.name(cell)}", [(cell, digit) for digit in digits]
        if given:
            yield f"given_{geometry.name(cell)}", [(cell, given)]
    for unit in geometry.units:
        for digit in digits:
            yield f"{_label(unit)}_digit{digit}", [(cell, digit) for cell in unit.cells]


def to_lp(puzzle: Puzzle) -> str:
    """A `puzzle` in the CPLEX LP format. `x_R_C_D` is 1 if row R, column C holds digit D."""
    puzzle = as_sudoku(puzzle)
    geometry = geometry_of(puzzle.rules)

    def name(cell: int, digit: int) -> str:
        return "x_{}_{}_{}".format(*geometry.place(cell), digit)

    lines = [
        "\\ x_R_C_D is 1 if row R, column C holds digit D",
        "Minimize",
        f" nothing: 0 {name(0, 1)}",
        "Subject To",
    ]

    def constrain(label: str, terms: list[str], relation: str) -> None:
        starts = range(0, len(terms), TERMS_A_LINE)
        total = "\n  + ".join(" + ".join(terms[at : at + TERMS_A_LINE]) for at in starts)
        lines.append(f" {label}: {total} {relation}")

    for label, rule in _rules(puzzle):
        constrain(label, [name(*each) for each in rule], "= 1")
    for label, rule in _exclusions(geometry):
        constrain(label, [name(*each) for each in rule], "<= 1")
    digits = range(1, puzzle.size + 1)
    for cage in (cage for cage in geometry.cages if cage.total):
        terms = [f"{digit} {name(cell, digit)}" for cell in cage.cells for digit in digits]
        constrain(f"cage_{geometry.name(cage.cells[0])}", terms, f"= {cage.total}")
    lines.append("Binary")
    lines += (
        f" {name(cell, digit + 1)}"
        for cell in range(geometry.area)
        for digit in range(geometry.size)
    )
    return "\n".join([*lines, "End\n"])


def to_cnf(puzzle: Puzzle) -> str:
    """A `puzzle` as DIMACS CNF.

    For size N, variable ((R-1)N + C-1)N + D says that row R, column C holds D. Each variable after
    those says that a cage has one combination of digits.
    """
    puzzle = as_sudoku(puzzle)
    size = puzzle.size
    geometry = geometry_of(puzzle.rules)
    clauses: dict[str, None] = {}

    def add(*literals: int) -> None:
        clauses[" ".join(map(str, [*literals, 0]))] = None

    def allow_one(rule: list[tuple[int, int]]) -> None:
        for one, other in combinations([cell * size + digit for cell, digit in rule], 2):
            add(-one, -other)

    for _, rule in _rules(puzzle):
        add(*(cell * size + digit for cell, digit in rule))
        allow_one(rule)
    for _, rule in _exclusions(geometry):
        allow_one(rule)
    count = size**3
    for cage in (cage for cage in geometry.cages if cage.total):
        ways = combinations_of(size)[len(cage.cells), cage.total or 0]
        add(*range(count + 1, count + len(ways) + 1))
        for way in ways:
            count += 1
            for cell, digit in product(cage.cells, range(1, size + 1)):
                if not way >> digit - 1 & 1:
                    add(-count, -(cell * size + digit))
    key = f"c variable ((R-1)*{size} + C-1)*{size} + D: row R, column C holds digit D"
    return "\n".join([key, f"p cnf {count} {len(clauses)}", *clauses, ""])


def _as_step(rule: Equation | Difference) -> Record:
    step = record(technique="equation", placements=[], eliminations=[], text=str(rule))
    return step | record(**rule._asdict())
