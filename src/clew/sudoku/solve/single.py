"""Solve one puzzle of any size, or count its solutions."""

from dataclasses import dataclass, field

from clew.errors import whole_number
from clew.records import Record, record
from clew.search import OutOfTime, Status
from clew.search.budget import Budget
from clew.sudoku.geometry import geometry_of
from clew.sudoku.grid import Sudoku
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.solve import bitwise
from clew.sudoku.solve.finding import Found, find

DEFAULT_LIMIT = 10_000


@dataclass(frozen=True)
class Solution:
    """How solving ended. `unique` is None unless solved. A timeout may still carry a solution."""

    status: Status
    puzzle: Sudoku = field(repr=False)
    solution: Sudoku | None
    unique: bool | None
    reason: str | None = None

    def to_dict(self) -> Record:
        """What `clew sudoku solve --json` prints."""
        line = self.solution.line if self.solution else None
        return record(status=self.status, solution=line, unique=self.unique, reason=self.reason)

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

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


def why_impossible(puzzle: Sudoku) -> str:
    """For a puzzle that has no solution, the plainest reason."""
    if clash := puzzle.clash():
        return clash
    geometry = geometry_of(puzzle.rules)
    live = bitwise.solver(puzzle.rules).start(puzzle.cells)[0]
    planes = [live >> digit * geometry.area for digit in range(puzzle.size)]
    for cell in range(geometry.area):
        if not any(plane >> cell & 1 for plane in planes):
            return f"no digit fits at {geometry.name(cell)}"
    for unit in geometry.units:
        for digit, plane in enumerate(planes, 1):
            if not plane & unit.mask:
                return f"{unit} has no place for the {puzzle.written(digit)}"
    totals = [cage.total for cage in geometry.cages if cage.total]
    is_all_caged = sum(len(cage.cells) for cage in geometry.cages if cage.total) == geometry.area
    whole = geometry.area * (puzzle.size + 1) // 2
    if is_all_caged and sum(totals) != whole:
        return f"the cages add up to {sum(totals)}, but a full grid adds up to {whole}"
    return "every way of filling it leads to a contradiction"


def solution_of(puzzle: Sudoku, found: Found) -> Solution:
    """What to tell the user, after a search for two solutions."""
    solution = puzzle.with_cells(found.first) if found.first else None
    if found.status is Status.TIMEOUT:
        return Solution(found.status, puzzle, solution, unique=None)
    if found.status is Status.IMPOSSIBLE:
        return Solution(found.status, puzzle, None, unique=None, reason=why_impossible(puzzle))
    return Solution(found.status, puzzle, solution, unique=found.solutions == 1)


def solve_within(puzzle: Sudoku, budget: Budget) -> Solution:
    """As `solve`, on a budget that other work shares."""
    return solution_of(puzzle, find(puzzle.cells, puzzle.rules, 2, budget))


def solve(puzzle: Puzzle, *, timeout: float | None = None) -> Solution:
    """A solution of a `puzzle` and whether it is the only one, or the reason that there is none.

    After `timeout` seconds, the result's status says that time ran out.
    """
    return solve_within(as_sudoku(puzzle), Budget(timeout))


def count(puzzle: Puzzle, *, limit: int = DEFAULT_LIMIT, timeout: float | None = None) -> int:
    """How many solutions a `puzzle` has, or `limit` if it has more.

    Raises `OutOfTime` after `timeout` seconds.
    """
    puzzle = as_sudoku(puzzle)
    limit = whole_number("the limit", limit, 1)
    found = find(puzzle.cells, puzzle.rules, limit, Budget(timeout))
    if found.status is Status.TIMEOUT:
        raise OutOfTime(found.solutions)
    return found.solutions
