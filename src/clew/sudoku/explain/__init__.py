"""Solve as a person would, the easiest step first; and grade by the hardest step needed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from clew.errors import InputError
from clew.records import Record, record
from clew.search import OutOfTime, Status
from clew.search.budget import Budget
from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.explain.mistakes import Marks, are_complete, marks_of, mistake_in
from clew.sudoku.explain.step import Step
from clew.sudoku.explain.techniques import Technique, techniques_for
from clew.sudoku.grid import Sudoku
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import Place
from clew.sudoku.solve.single import solve_within

Grade = Literal["easy", "medium", "hard", "expert", "extreme"]
# Each grade with the highest rating that it takes.
GRADES: dict[Grade, float] = {
    "easy": 1.5,
    "medium": 2.8,
    "hard": 4.4,
    "expert": 7.4,
    "extreme": math.inf,
}
Ending = Status | Literal["stuck"]
STUCK_RATING = 12.0  # of a proper puzzle on which every technique is stuck


@dataclass(frozen=True)
class Explanation:
    """The steps, and the grid that they lead to. `reason` says why that is not solved.

    If a player's progress cannot lead to the solution, `wrong` has the cells at fault.
    """

    status: Ending
    steps: tuple[Step, ...]
    grid: Sudoku
    unique: bool | None
    reason: str | None = None
    wrong: tuple[Place, ...] = ()

    def to_dict(self) -> Record:
        """What `clew sudoku explain --json` prints."""
        ending = record(grid=self.grid.line, reason=self.reason, unique=self.unique)
        wrong = record(wrong=self.wrong) if self.wrong else {}
        return record(status=self.status, steps=self.steps, **ending, **wrong)

    @property
    def puzzle(self) -> Sudoku:
        """The position that it starts from."""
        return self.steps[0].grid if self.steps else self.grid

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    def __str__(self) -> str:
        lines = [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]
        ending = f"{self.status}: {self.reason}" if self.reason else self.status
        return "\n".join([*lines, ending])


class Rating(NamedTuple):
    """How hard a puzzle is, on Sudoku Explainer's scale."""

    rating: float
    grade: Grade
    technique: str | None  # of the hardest step; None for a full grid

    def to_dict(self) -> Record:
        """What `clew sudoku rate --json` prints."""
        return record(status=Status.SOLVED, **self._asdict())


class Move(NamedTuple):
    """A deduction, with the technique that found it."""

    technique: str
    rating: float
    deduction: Deduction


def _allowed(board: Board, forcing: bool) -> list[Technique]:
    rules = board.geometry.rules
    sound = techniques_for(rules.variants, rules.is_classic)
    return [technique for technique in sound if forcing or not technique.forcing]


def _move(technique: Technique, found: Deduction) -> Move:
    return Move(technique.name, round(technique.rating + found.harder_by, 1), found)


def moves(board: Board, *, forcing: bool = True, hardest: float = math.inf) -> Iterator[Move]:
    """The easiest move, again and again. Each is made on the board when the next is asked for."""
    allowed = [each for each in _allowed(board, forcing) if each.rating <= hardest]
    while board.open:
        best: Move | None = None
        for technique in allowed:
            if (best and technique.rating >= best.rating) or board.budget.spent:
                break
            if found := next(technique.find(board), None):
                move = _move(technique, found)
                if best is None or move.rating < best.rating:
                    best = move
        if best is None or best.rating > hardest or board.budget.spent:
            return
        yield best
        board.apply(best.deduction)


def offers(board: Board, *, forcing: bool = True) -> list[Move]:
    """Every move that can be made now, the easiest first, and forcing only if there is no other.

    A move is left out if an easier one does just the same, or if others of its kind do all that it
    does. An expert's move, of which there may be thousands, must remove what no easier one does.
    """
    offered: dict[tuple[int, int], Move] = {}
    for technique in _allowed(board, forcing):
        if technique.forcing and offered:
            break
        covered = 0
        if technique.rating > GRADES["hard"]:
            covered = reduce(or_, (removed for _, removed in offered), 0)
        deductions = technique.find(board)
        for found in sorted(deductions, key=lambda found: (found.harder_by, len(found.links))):
            if found.placed or found.removed & ~covered:
                offered.setdefault((found.placed, found.removed), _move(technique, found))
                covered |= found.removed
    return sorted(offered.values(), key=lambda move: move.rating)


def _board_for(puzzle: Sudoku, budget: Budget, marks: Marks | None = None) -> Board | Explanation:
    """The board of a player's position; or how explaining ends, if it cannot begin."""
    position = puzzle.position()
    marks = marks or marks_of(puzzle)
    if puzzle.progress:
        mistake = mistake_in(puzzle.givens(), position, marks, budget)
        if mistake and mistake.cells:
            return Explanation(Status.IMPOSSIBLE, (), position, None, mistake.text, mistake.cells)
    answer = solve_within(position, budget)
    if answer.status is not Status.SOLVED:
        return Explanation(answer.status, (), position, None, answer.reason)
    board = Board(position, bool(answer.unique), budget)
    board.has_player_marks = bool(answer.unique) and are_complete(position, marks)
    if board.has_player_marks:
        for cell, digits in enumerate(marks):
            board.remove(board.at(1 << cell, ~digits))
    return board


def _ending(board: Board, steps: tuple[Step, ...], is_done: bool, forcing: bool) -> Explanation:
    grid = board.puzzle.with_cells(board.cells)
    if is_done or not board.open:
        return Explanation(Status.SOLVED, steps, grid, board.is_unique)
    if board.budget.spent:
        return Explanation(Status.TIMEOUT, steps, grid, board.is_unique)
    if not board.is_unique:
        reason = "the puzzle has more than one solution"
    else:
        reason = "no technique applies" if forcing else "the next step needs a forcing chain"
    return Explanation("stuck", steps, grid, board.is_unique, reason)


def explain_within(
    puzzle: Sudoku,
    forcing: bool,
    budget: Budget,
    is_last: Callable[[Step], bool] | None = None,
    marks: Marks | None = None,
) -> Explanation:
    """As `explain`, on a budget that other work shares, and from a player's sound `marks`.

    If it stops at a step that `is_last`, the status is solved: there were steps to give.
    """
    board = _board_for(puzzle, budget, marks)
    if isinstance(board, Explanation):
        return board
    steps: tuple[Step, ...] = ()
    for move in moves(board, forcing=forcing):
        steps += (board.step(*move),)
        if is_last is not None and is_last(steps[-1]):
            return _ending(board, steps, True, forcing)
    return _ending(board, steps, False, forcing)


def hints_within(
    puzzle: Sudoku, forcing: bool, budget: Budget, marks: Marks | None = None
) -> Explanation:
    """As `hints`, on a budget that other work shares. The status is solved if there are any."""
    board = _board_for(puzzle, budget, marks)
    if isinstance(board, Explanation):
        return board
    steps = tuple(board.step(*move) for move in offers(board, forcing=forcing))
    return _ending(board, steps, bool(steps) and not budget.spent, forcing)


def explain(puzzle: Puzzle, *, forcing: bool = True, timeout: float | None = None) -> Explanation:
    """Every step to the solution of a `puzzle`, for at most `timeout` seconds.

    Without `forcing` chains it may end as stuck.
    """
    return explain_within(as_sudoku(puzzle), forcing, Budget(timeout))


def _steps_of(result: Explanation) -> tuple[Step, ...]:
    if result.wrong:
        raise InputError(str(result.reason))
    if result.status == "impossible":
        raise InputError(f"the puzzle has no solution: {result.reason}")
    if result.status == "timeout":
        raise OutOfTime(0)
    return result.steps


def hint(puzzle: Puzzle, *, forcing: bool = True, timeout: float | None = None) -> Step | None:
    """The easiest next step, or None if full or stuck. The arguments are those of `explain`."""
    result = explain_within(as_sudoku(puzzle), forcing, Budget(timeout), lambda step: True)
    return next(iter(_steps_of(result)), None)


def hints(puzzle: Puzzle, *, forcing: bool = True, timeout: float | None = None) -> list[Step]:
    """Every step on offer now, the easiest first. The arguments are those of `explain`."""
    return list(_steps_of(hints_within(as_sudoku(puzzle), forcing, Budget(timeout))))


def grade_of(rating: float) -> Grade:
    return next(grade for grade, hardest in GRADES.items() if rating <= hardest)


def rating_of(path: list[Move], board: Board) -> Rating:
    """The rating of a puzzle, from the moves that led to this board."""
    if board.open:
        return Rating(STUCK_RATING, "extreme", technique=None)
    if not path:
        return Rating(0.0, "easy", technique=None)
    hardest = max(path, key=lambda move: move.rating)
    return Rating(hardest.rating, grade_of(hardest.rating), hardest.technique)


class NoSolution(InputError):  # noqa: N818 (it names the input)
    """The puzzle is proved to have no solution."""


class Rated(NamedTuple):
    """How rating a puzzle ended: with its `rating`, or the `reason` that it has no solution."""

    status: Status
    rating: Rating | None = None
    reason: str | None = None


def rate_within(puzzle: Sudoku, budget: Budget) -> Rated:
    """As `rate`, on a budget that other work shares."""
    answer = solve_within(puzzle, budget)
    if answer.status is Status.IMPOSSIBLE:
        return Rated(answer.status, reason=f"the puzzle has no solution: {answer.reason}")
    if answer.status is Status.TIMEOUT and not all(puzzle.cells):
        return Rated(answer.status)
    if answer.unique is False:
        raise InputError("the puzzle has more than one solution, so it has no rating")
    board = Board(puzzle, True, budget)
    path = list(moves(board))
    if budget.spent and board.open:
        return Rated(Status.TIMEOUT)
    return Rated(Status.SOLVED, rating_of(path, board))


def rate(puzzle: Puzzle, *, timeout: float | None = None) -> Rating:
    """The hardest step that a `puzzle` needs. It must have exactly one solution.

    Raises `NoSolution` if it has none, and `OutOfTime` after `timeout` seconds.
    """
    rated = rate_within(as_sudoku(puzzle), Budget(timeout))
    if rated.reason is not None:
        raise NoSolution(rated.reason)
    if rated.rating is None:
        raise OutOfTime(0)
    return rated.rating
