"""Solve one puzzle of any size, or count its solutions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from clew.errors import whole_number
from clew.search import OutOfTime, Stats, Status
from clew.search.budget import Budget
from clew.sudoku import plain
from clew.sudoku.geometry import bits, geometry
from clew.sudoku.grid import Puzzle, Sudoku, as_sudoku

DEFAULT_LIMIT = 10_000
# Work that the plain solver may do, in nodes times cells, before the compiled search takes over.
PLAIN_WORK = 500_000
FIRST_RUN = 4  # nodes for each cell before the compiled search first starts again


@dataclass(frozen=True)
class Solution:
    """`unique` is None unless solved. A timeout may still carry a solution."""

    status: Status
    solution: Sudoku | None
    unique: bool | None
    reason: str | None = None

    def __str__(self) -> str:
        if self.status is Status.IMPOSSIBLE:
            return f"No solution: {self.reason}."
        if self.solution is None:
            return "Out of time."
        verdict = {
            True: "The solution is unique.",
            False: "The solution is not unique: this is one of several.",
            None: "Time ran out before it was known whether the solution is unique.",
        }[self.unique]
        return f"{self.solution}\n{verdict}"

    def _repr_svg_(self) -> str | None:
        return self.solution._repr_svg_() if self.solution else None


class Found(NamedTuple):
    solutions: int
    first: list[int] | None
    finished: bool


def find(cells: Sequence[int], size: int, limit: int, budget: Budget) -> Found:
    """Up to `limit` solutions: by the plain solver, or if that is slow, by exact cover."""
    solver, found, first = plain.solver(size), 0, None
    steps = solver.search(*solver.start(cells))
    for solution in islice(steps, PLAIN_WORK // size**2):
        if budget.spent:
            return Found(found, first, False)
        if solution:
            found, first = found + 1, first or solver.cells(solution)
            if found == limit:
                return Found(found, first, True)
    if next(steps, -1) == -1:
        return Found(found, first, True)
    more = _by_exact_cover(cells, size, limit, budget)
    return Found(max(found, more.solutions), first or more.first, more.finished)


def _by_exact_cover(cells: Sequence[int], size: int, limit: int, budget: Budget) -> Found:
    """Ever longer runs in random orders, each learning from the last where the dead ends are."""
    from clew.search._cover_search import CoverSearch

    shape, solver = geometry(size), plain.solver(size)
    candidates = list(bits(solver.start(cells)[0]))

    def rules(candidate: int) -> list[int]:
        digit, cell = divmod(candidate, shape.area)
        units = enumerate(shape.units_of[cell], 1)
        return [cell, *((kind * size + unit.number - 1) * size + digit for kind, unit in units)]

    search = CoverSearch(list(map(rules, candidates)), 4 * shape.area, 4 * shape.area)
    patience, first, most = FIRST_RUN * shape.area, None, 0
    while True:
        stats = Stats()
        search.restart()
        for cover in search.covers(stats, budget):
            if cover and not first:
                first = solver.cells(sum(1 << candidates[option] for option in cover))
            most = max(most, stats.solutions)
            if most == limit or budget.spent:
                return Found(most, first, most == limit)
            if stats.nodes > patience + stats.solutions * shape.area:
                break
        else:
            return Found(most, first, True)
        patience += patience // 4


def why_impossible(puzzle: Sudoku) -> str:
    """For a puzzle that has no solution, the plainest reason."""
    if clash := puzzle.clash():
        return clash
    shape, live = geometry(puzzle.size), plain.solver(puzzle.size).start(puzzle.cells)[0]
    planes = [live >> digit * shape.area for digit in range(puzzle.size)]
    for cell in range(shape.area):
        if not any(plane >> cell & 1 for plane in planes):
            return f"no digit fits at {shape.name(cell)}"
    for unit in shape.units:
        for symbol, plane in zip(puzzle.symbols, planes, strict=True):
            if not plane & unit.mask:
                return f"{unit} has no place for the {symbol}"
    return "every way of filling it leads to a contradiction"


def solution_of(puzzle: Sudoku, result: Found) -> Solution:
    """From a search for two solutions."""
    found, first, finished = result
    solution = Sudoku(first, puzzle.symbols) if first else None
    if not finished:
        return Solution(Status.TIMEOUT, solution, None)
    if not found:
        return Solution(Status.IMPOSSIBLE, None, None, why_impossible(puzzle))
    return Solution(Status.SOLVED, solution, found == 1)


def solve_within(puzzle: Sudoku, budget: Budget) -> Solution:
    return solution_of(puzzle, find(puzzle.cells, puzzle.size, 2, budget))


def solve(puzzle: Puzzle, *, timeout: float | None = None) -> Solution:
    """A solution and whether it is the only one, or the reason that there is none."""
    return solve_within(as_sudoku(puzzle), Budget(timeout))


def count(puzzle: Puzzle, *, limit: int = DEFAULT_LIMIT, timeout: float | None = None) -> int:
    """The number of solutions, or `limit` if there are more. Raises `OutOfTime` on a timeout."""
    puzzle, limit = as_sudoku(puzzle), whole_number("the limit", limit, 1)
    found, _, finished = find(puzzle.cells, puzzle.size, limit, Budget(timeout))
    if not finished:
        raise OutOfTime(found)
    return found
