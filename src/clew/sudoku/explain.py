"""Solve as a person would, the easiest step first; and grade by the hardest step needed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from clew.errors import InputError
from clew.search import OutOfTime, Status
from clew.search.budget import Budget
from clew.search.workers import Stop
from clew.sudoku._board import Board, Deduction
from clew.sudoku._parser import Entry
from clew.sudoku.grid import Puzzle, Sudoku, as_sudoku
from clew.sudoku.solve import solve_within
from clew.sudoku.step import Step
from clew.sudoku.techniques import TECHNIQUES

GRADES = {"easy": 1.5, "medium": 2.8, "hard": 4.4, "expert": 7.4, "extreme": math.inf}
Ending = Literal["solved", "stuck", "impossible", "timeout"]


@dataclass(frozen=True)
class Explanation:
    """The steps, and the grid that they lead to. `reason` says why that is not solved."""

    status: Ending
    steps: tuple[Step, ...]
    grid: Sudoku
    unique: bool | None
    reason: str | None = None

    def __str__(self) -> str:
        lines = [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]
        return "\n".join([*lines, self.status + (f": {self.reason}" if self.reason else "")])


class Rating(NamedTuple):
    rating: float
    grade: str
    technique: str | None  # of the hardest step; None for a full grid


class Move(NamedTuple):
    technique: str
    rating: float
    deduction: Deduction


def moves(board: Board, *, forcing: bool = True, hardest: float = math.inf) -> Iterator[Move]:
    """The easiest move, again and again. Each is made on the board when the next is asked for."""
    allowed = [
        each for each in TECHNIQUES if each.rating <= hardest and (forcing or not each.forcing)
    ]
    while board.open:
        best: Move | None = None
        for technique in allowed:
            if (best and technique.rating >= best.rating) or board.budget.spent:
                break
            if found := next(technique.find(board), None):
                rating = round(technique.rating + found.harder_by, 1)
                if best is None or rating < best.rating:
                    best = Move(technique.name, rating, found)
        if best is None or best.rating > hardest or board.budget.spent:
            return
        yield best
        board.apply(best.deduction)


def explain_within(
    puzzle: Sudoku, forcing: bool, budget: Budget, is_last: Callable[[Step], bool] | None = None
) -> Explanation:
    """If it stops at a step that `is_last`, the status is solved: there were steps to give."""
    answer = solve_within(puzzle, budget)
    if answer.status is not Status.SOLVED:
        return Explanation(cast(Ending, answer.status.value), (), puzzle, None, answer.reason)
    board = Board(puzzle, bool(answer.unique), budget)
    steps, is_cut = tuple[Step, ...](), False
    for move in moves(board, forcing=forcing):
        steps += (board.step(*move),)
        if is_cut := is_last is not None and is_last(steps[-1]):
            break
    grid = Sudoku(board.cells, puzzle.symbols)
    if not board.open or is_cut:
        return Explanation("solved", steps, grid, answer.unique)
    if budget.spent:
        return Explanation("timeout", steps, grid, answer.unique)
    if not answer.unique:
        reason = "the puzzle has more than one solution"
    else:
        reason = "no technique applies" if forcing else "the next step needs a forcing chain"
    return Explanation("stuck", steps, grid, answer.unique, reason)


def explain(puzzle: Puzzle, *, forcing: bool = True, timeout: float | None = None) -> Explanation:
    """Every step to the solution. Without `forcing` chains it may end as stuck."""
    return explain_within(as_sudoku(puzzle), forcing, Budget(timeout))


def hint(puzzle: Puzzle, *, forcing: bool = True, timeout: float | None = None) -> Step | None:
    """The easiest next step, or None if the grid is full or stuck."""
    result = explain_within(as_sudoku(puzzle), forcing, Budget(timeout), lambda step: True)
    if result.status == "impossible":
        raise InputError(f"the puzzle has no solution: {result.reason}")
    if result.status == "timeout":
        raise OutOfTime(0)
    return result.steps[0] if result.steps else None


def grade_of(rating: float) -> str:
    return next(grade for grade, hardest in GRADES.items() if rating <= hardest)


def rating_of(path: list[Move], board: Board) -> Rating:
    """A proper puzzle on which every technique is stuck rates above them all."""
    if board.open:
        return Rating(12.0, "extreme", None)
    hardest = max(path, key=lambda move: move.rating, default=None)
    rating = hardest.rating if hardest else 0.0
    return Rating(rating, grade_of(rating), hardest.technique if hardest else None)


class NoSolution(InputError):  # noqa: N818 (it names the input)
    """The puzzle is proved to have no solution."""


def rate_within(puzzle: Sudoku, budget: Budget) -> Rating:
    answer = solve_within(puzzle, budget)
    if answer.status is Status.IMPOSSIBLE:
        raise NoSolution(f"the puzzle has no solution: {answer.reason}")
    if answer.unique is False:
        raise InputError("the puzzle has more than one solution, so it has no rating")
    board = Board(puzzle, True, budget)
    path = list(moves(board)) if answer.unique else []
    if budget.spent and board.open:
        raise OutOfTime(0)
    return rating_of(path, board)


def rate(puzzle: Puzzle, *, timeout: float | None = None) -> Rating:
    """The hardest step that a puzzle needs. It must have exactly one solution."""
    return rate_within(as_sudoku(puzzle), Budget(timeout))


def rate_entry(entry: Entry, stop: Stop) -> Rating | InputError | None:
    """For puzzles from a file: an error is given back with its line, and a timeout as None."""
    if isinstance(entry.puzzle, InputError):
        return entry.puzzle
    try:
        return rate_within(entry.puzzle, Budget(stop=stop))
    except InputError as error:
        error.line = entry.line
        return error
    except OutOfTime:
        return None
