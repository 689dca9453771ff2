"""New puzzles with exactly one solution, of exactly the grade asked for."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property

from clew.errors import InputError, one_of, whole_number
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.search.workers import Scheduler, Stop, Workers
from clew.sudoku.explain import GRADES, Grade, NoSolution, Rating, grade_of, moves, rate, rating_of
from clew.sudoku.explain.board import Board
from clew.sudoku.explain.techniques import TECHNIQUES, Technique, techniques_for
from clew.sudoku.generate import _dig, _variants
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import BOXES, LARGEST_VARIANT, SIZES, Variant, variants_named
from clew.sudoku.solve import batch
from clew.text import listed

PATIENCE = 30  # seconds without a new puzzle, if there is no timeout
# How many 9x9 puzzles are dug side by side.
GRADED_PART = 16
UNGRADED_PART = 512
MOST_HARDER_BY = 0.3  # what a long chain adds to its technique's rating

FEWEST_GIVENS = {4: 4, 6: 8, 8: 14, 9: 17}  # that any puzzle of the size is known to have
GENTLE_GIVENS = {4: 8, 6: 18, 8: 30, 9: 38, 12: 68, 16: 124}  # as in easy puzzles that are sold
GENTLE_VARIANT_GIVENS = {4: 8, 5: 12, 6: 18, 7: 23, 8: 30, 9: 36}
LARGEST_CUT = 9  # a jigsaw, or a killer


@dataclass(frozen=True)
class Generated:
    """A new puzzle, with its solution and the seed that made it."""

    puzzle: Sudoku
    solution: Sudoku
    seed: int
    _rating: Rating | None = field(default=None, repr=False, compare=False)

    @cached_property
    def rating(self) -> Rating:
        return self._rating or rate(self.puzzle)

    @property
    def grade(self) -> Grade:
        return self.rating.grade

    def to_dict(self) -> Record:
        """What `clew sudoku generate --json` prints."""
        lines = record(puzzle=self.puzzle.line, solution=self.solution.line)
        rules = {} if self.puzzle.rules.is_classic else self.puzzle.rules.to_dict()
        return lines | record(**self.rating._asdict(), seed=self.seed, **rules)

    def __str__(self) -> str:
        return str(self.puzzle)

    def _repr_svg_(self) -> str:
        return self.puzzle._repr_svg_()


def _sound_techniques(variants: frozenset[str]) -> list[Technique]:
    return techniques_for(variants, is_classic=not variants)


def _hardest(grade: Grade | None, name: str | None, variants: frozenset[str]) -> float:
    """The highest rating that a step may have, for a grade or else for a technique's name."""
    if grade or not name:
        return GRADES[grade or "medium"]
    technique = [each for each in _sound_techniques(variants) if each.name == name][-1]
    if technique.forcing:
        return GRADES["extreme"]
    if "chain" in name:
        return technique.rating + MOST_HARDER_BY
    return technique.rating


def _put_back(
    cells: list[int], solution: Sequence[int], order: list[int], givens: int, symmetric: bool
) -> bool:
    """Give clues back, in some order, until there are so many. False if that cannot be done."""
    lacking = givens - sum(map(bool, cells))
    for cell in order:
        pair = {cell, len(cells) - 1 - cell} if symmetric else {cell}
        is_centre_unwanted = symmetric and len(pair) == 1 and lacking % 2 == 0
        if not cells[cell] and len(pair) <= lacking and not is_centre_unwanted:
            lacking -= len(pair)
            for each in pair:
                cells[each] = solution[each]
    return lacking == 0


class _Order(_variants.Request):
    """A request that, called with some puzzles' numbers, makes them and keeps what fits."""

    def __call__(self, numbers: range, stop: Stop) -> list[Generated]:
        if self.variants:
            made = _variants.make(self, numbers[0], Budget(stop=stop))
            if made is None or stop():
                return []
            return [Generated(made.puzzle, made.solution, self.seed, made.rating)]
        if self.size == 9:
            dug = _dig.dig_nines(self.seed, numbers, self.symmetric, stop)
        else:
            dug = _dig.dig_one(self.size, self.seed, numbers[0], self.symmetric, stop)
        budget = Budget(stop=stop)
        judged = (self._judged(*each, budget) for each in dug)
        return [each for each in judged if each and not budget.spent]

    def _judged(
        self, cells: list[int], solution: list[int], order: list[int], budget: Budget
    ) -> Generated | None:
        """The puzzle, if it is what was asked for."""
        # The first that were dug are given back, as those are least often the crux.
        if self.givens and not _put_back(cells, solution, order, self.givens, self.symmetric):
            return None
        if not self.grade and not self.technique:
            return Generated(Sudoku(cells), Sudoku(solution), self.seed)
        while True:
            board = Board(Sudoku(cells), True, budget)
            path = list(moves(board, hardest=self.hardest))
            if not board.open or budget.spent or self.size <= 9:
                break
            # A large grid is costly to dig, so where it is too hard, a clue is put back.
            last = len(cells) - 1
            latest_first = (each for turn in order[::-1] for each in (turn, last - turn))
            cell = next(each for each in latest_first if not board.cells[each])
            cells[cell] = solution[cell]
            if self.symmetric:
                cells[last - cell] = solution[last - cell]
        rating = rating_of(path, board)
        has_technique = not self.technique or any(move.technique == self.technique for move in path)
        if self.givens not in (None, sum(map(bool, cells))):
            return None
        if board.open or not has_technique or self.grade not in (None, rating.grade):
            return None
        return Generated(Sudoku(cells), Sudoku(solution), self.seed, rating)


def _technique(name: str, grade: Grade | None, variants: frozenset[str]) -> str:
    """A technique's own name, however it was typed; or an error if no puzzle can need it."""

    def plain(words: str) -> str:
        return "".join(filter(str.isalnum, words.lower()))

    matches = [each for each in TECHNIQUES if plain(each.name) == plain(name)]
    if not matches:
        names = ", ".join(dict.fromkeys(each.name for each in TECHNIQUES))
        raise InputError(f"there is no technique {name!r}", hint=f"choose from {names}")
    if not set(matches) & set(_sound_techniques(variants)):
        raise InputError(f"{matches[0].name} is a technique only for {matches[0].needs.value}")
    matches = [each for each in matches if each in _sound_techniques(variants)]
    if grade and matches[0].rating > GRADES[grade]:
        least = grade_of(matches[0].rating)
        raise InputError(f"a puzzle that needs {matches[0].name} is at least {least}, not {grade}")
    return matches[0].name


def _gentle_givens(size: int, symmetric: bool, variants: frozenset[str]) -> int | None:
    """An easy puzzle has more givens than it needs, so that it is gentle too."""
    if "killer" in variants:
        return None
    givens = (GENTLE_VARIANT_GIVENS if variants else GENTLE_GIVENS).get(size)
    if givens and symmetric and size % 2 == 0:  # its givens are then in pairs
        givens += givens % 2
    return givens


def eased(made: Generated, symmetric: bool, seed: int) -> Generated:
    """A puzzle that turned out easy, with as many givens as one that was asked to be."""
    puzzle = made.puzzle
    givens = _gentle_givens(puzzle.size, symmetric, frozenset(puzzle.rules.variants))
    if givens is None or made.grade != "easy":
        return made
    cells = list(puzzle.cells)
    order = list(range(len(cells)))
    Random(seed).shuffle(order)
    _put_back(cells, made.solution.cells, order, givens, symmetric)
    return Generated(puzzle.with_cells(cells), made.solution, made.seed)


def _check_size(size: int, variants: frozenset[str]) -> None:
    if "jigsaw" not in variants:
        if size in SIZES and size not in BOXES:
            raise InputError(
                f"the size must be one that has boxes; only a jigsaw can be {size}x{size}"
            )
        one_of("the size", size, BOXES)
    largest = LARGEST_CUT if variants & {"jigsaw", "killer"} else LARGEST_VARIANT
    if variants and (size > largest or size not in SIZES):
        raise InputError(f"a new {' '.join(sorted(variants))} has a size from 4 to {largest}")


def _checked_givens(givens: int, size: int, symmetric: bool, variants: frozenset[str]) -> int:
    if "killer" in variants:
        raise InputError("a killer has no givens")
    fewest = size - 1 if variants else FEWEST_GIVENS.get(size, 2 * size)
    givens = whole_number("the givens", givens, fewest, size**2 - 1)
    if symmetric and size % 2 == 0 and givens % 2 == 1:
        raise InputError(f"a symmetric {size}x{size} has an even number of givens")
    return givens


def generate(
    count: int = 1,
    *,
    grade: Grade | None = None,
    size: int = 9,
    symmetric: bool = False,
    technique: str | None = None,
    givens: int | None = None,
    variants: Variant | Iterable[Variant] = (),
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: Scheduler = None,
    progress: Callable[[float], None] | None = None,
) -> Iterator[Generated]:
    """`count` different puzzles of a `size`, lazily, each of exactly the `grade` if one is given.

    `symmetric` clues survive a half turn. `technique` must appear in the puzzle's explanation.
    `givens` is how many clues it has; by default none to spare, but 38 in an easy 9x9. With
    `variants` and no grade, a puzzle is easy or medium. A `seed` gives the same ones on any number
    of `jobs`, or on the Dask cluster of a `scheduler`. `progress` is called with the fraction done.
    Raises `OutOfTime` at the `timeout`, or with none, after 30 seconds without a new puzzle.
    """
    count = whole_number("the count", count, 1)
    names = frozenset(variants_named(variants))
    _check_size(size, names)
    one_of("the grade", grade or "easy", GRADES)
    technique = None if technique is None else _technique(technique, grade, names)
    is_above_easy = grade not in (None, "easy") or technique not in (None, "hidden single")
    if size == 4 and is_above_easy and not names:
        raise NoSolution(
            "there is no such puzzle: every 4x4 is easy, and needs only hidden singles"
        )
    if givens is None and grade == "easy" and technique is None:
        givens = _gentle_givens(size, symmetric, names)
    if givens is not None:
        givens = _checked_givens(givens, size, symmetric, names)
    seed = seed_or_new(seed)
    hardest = _hardest(grade, technique, names)
    order = _Order(size, seed, bool(symmetric), grade, technique, givens, names, hardest)
    if names and _variants.has_no_grid(order):
        raise NoSolution(f"no {size}x{size} grid keeps the rules of {listed(sorted(names))}")
    is_judged = bool(grade or technique)
    workers = Workers(jobs, scheduler, threads=size == 9 and not is_judged and not names)
    if size != 9 or names:
        step = 1
    elif is_judged:
        step = GRADED_PART
    else:
        step = min(count, UNGRADED_PART)
    parts = (range(start, start + step) for start in itertools.count(0, step))
    budget = Budget(timeout)
    patience = PATIENCE * max(1, size**2 // 81)

    def puzzles() -> Iterator[Generated]:
        seen: set[Hashable] = set()
        latest = 0.0

        def stop() -> bool:
            if progress:
                progress(len(seen) / count)
            return budget.spent or (timeout is None and budget.elapsed - latest > patience)

        budget.restart()
        if not names:
            batch.prepare(size, scheduler)
        with closing(workers.map(order, parts, stop, ordered=True)) as results:
            in_time = itertools.takewhile(lambda _: not stop(), results)
            for each in itertools.chain.from_iterable(made for _, made in in_time):
                key = each.puzzle if names else bytes(each.puzzle.cells)  # which take less room
                if key not in seen:
                    seen.add(key)
                    latest = budget.elapsed
                    with budget.paused():
                        yield each
                    if len(seen) == count:
                        return
        raise OutOfTime(len(seen))

    return puzzles()
