"""New puzzles with exactly one solution, of exactly the grade asked for."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property

from clew.errors import InputError, whole_number
from clew.rng import seed_or_new
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.search.workers import Scheduler, Stop, Workers
from clew.sudoku import _dig, batch
from clew.sudoku._board import Board
from clew.sudoku.explain import GRADES, NoSolution, Rating, grade_of, moves, rate, rating_of
from clew.sudoku.geometry import check_size
from clew.sudoku.grid import Sudoku
from clew.sudoku.techniques import TECHNIQUES

PATIENCE = 30  # seconds without a new puzzle, if there is no timeout
GRADED_PART, UNGRADED_PART = 16, 512  # 9x9 puzzles dug side by side
MOST_HARDER_BY = 0.3  # what a long chain adds to its technique's rating


@dataclass(frozen=True)
class Generated:
    puzzle: Sudoku
    solution: Sudoku
    seed: int
    _rating: Rating | None = field(default=None, repr=False, compare=False)

    @cached_property
    def rating(self) -> Rating:
        return self._rating or rate(self.puzzle)

    @property
    def grade(self) -> str:
        return self.rating.grade

    def __str__(self) -> str:
        return str(self.puzzle)

    def _repr_svg_(self) -> str:
        return self.puzzle._repr_svg_()


@dataclass(frozen=True)
class _Order:
    """What was asked for. Called with some puzzles' numbers, it makes them and keeps what fits."""

    size: int
    seed: int
    symmetric: bool
    grade: str | None
    technique: str | None

    def __call__(self, numbers: range, stop: Stop) -> list[Generated]:
        if self.size == 9:
            dug = _dig.dig_nines(self.seed, numbers, self.symmetric, stop)
        else:
            dug = _dig.dig_one(self.size, self.seed, numbers[0], self.symmetric, stop)
        budget = Budget(stop=stop)
        judged = (self._judged(*each, budget) for each in dug)
        return [each for each in judged if each and not budget.spent]

    @property
    def hardest(self) -> float:
        if self.grade:
            return GRADES[self.grade]
        own = [each for each in TECHNIQUES if each.name == self.technique]
        return (
            GRADES["extreme"]
            if own[-1].forcing
            else own[-1].rating + MOST_HARDER_BY * ("chain" in own[-1].name)
        )

    def _judged(
        self, cells: list[int], solution: list[int], order: list[int], budget: Budget
    ) -> Generated | None:
        if not self.grade and not self.technique:
            return Generated(Sudoku(cells), Sudoku(solution), self.seed)
        while True:
            board = Board(Sudoku(cells), True, budget)
            path = list(moves(board, hardest=self.hardest))
            if not board.open or budget.spent or self.size <= 9:
                break
            # A large grid is costly to dig, so where it is too hard, a clue is put back.
            cell = next(
                each
                for turn in order[::-1]
                for each in (turn, len(cells) - 1 - turn)
                if not board.cells[each]
            )
            for each in (cell, len(cells) - 1 - cell) if self.symmetric else (cell,):
                cells[each] = solution[each]
        rating = rating_of(path, board)
        has_technique = not self.technique or any(move.technique == self.technique for move in path)
        if board.open or not has_technique or self.grade not in (None, rating.grade):
            return None
        return Generated(Sudoku(cells), Sudoku(solution), self.seed, rating)


def _technique(name: str, grade: str | None) -> str:
    def plain(words: str) -> str:
        return "".join(filter(str.isalnum, words.lower()))

    own = [each for each in TECHNIQUES if plain(each.name) == plain(name)]
    if not own:
        names = ", ".join(dict.fromkeys(each.name for each in TECHNIQUES))
        raise InputError(f"there is no technique {name!r}", hint=f"choose from {names}")
    if grade and own[0].rating > GRADES[grade]:
        least = grade_of(own[0].rating)
        raise InputError(f"a puzzle that needs {own[0].name} is at least {least}, not {grade}")
    return own[0].name


def generate(
    count: int = 1,
    *,
    grade: str | None = None,
    size: int = 9,
    symmetric: bool = False,
    technique: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: Scheduler = None,
    progress: Callable[[float], None] | None = None,
) -> Iterator[Generated]:
    """`count` different puzzles, lazily. A seed gives the same ones however the work is shared.

    `symmetric` clues survive a half turn. `technique` must appear in the puzzle's explanation.
    Raises `OutOfTime` at the timeout, or if there is none, after 30 seconds without a new puzzle.
    """
    count = whole_number("the count", count, 1)
    check_size(size)
    if grade is not None and grade not in GRADES:
        raise InputError(f"the grade must be one of {', '.join(GRADES)}, not {grade!r}")
    technique = None if technique is None else _technique(technique, grade)
    if size == 4 and (grade not in (None, "easy") or technique not in (None, "hidden single")):
        raise NoSolution(
            "there is no such puzzle: every 4x4 is easy, and needs only hidden singles"
        )
    order = _Order(size, seed_or_new(seed), bool(symmetric), grade, technique)
    is_judged = bool(grade or technique)
    workers = Workers(jobs, scheduler, threads=size == 9 and not is_judged)
    step = 1 if size != 9 else GRADED_PART if is_judged else min(count, UNGRADED_PART)
    parts = (range(start, start + step) for start in itertools.count(0, step))
    budget, patience = Budget(timeout), PATIENCE * max(1, size**2 // 81)

    def puzzles() -> Iterator[Generated]:
        seen: set[bytes] = set()
        latest = 0.0

        def stop() -> bool:
            if progress:
                progress(len(seen) / count)
            return budget.spent or (timeout is None and budget.elapsed - latest > patience)

        budget.restart()
        batch.prepare(size, scheduler, budget)
        with closing(workers.map(order, parts, stop, ordered=True)) as results:
            for each in itertools.chain.from_iterable(
                made for _, made in itertools.takewhile(lambda _: not stop(), results)
            ):
                if (key := bytes(each.puzzle.cells)) not in seen:
                    seen.add(key)
                    latest = budget.elapsed
                    with budget.paused():
                        yield each
                    if len(seen) == count:
                        return
        raise OutOfTime(len(seen))

    return puzzles()
