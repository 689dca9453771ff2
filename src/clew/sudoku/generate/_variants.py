"""Make a variant: find a full grid, and take help away for as long as it can still be solved.

Help is a given, which is dug out; or in a killer, a wall between two cages. The kernel knows the
easy and the medium techniques, so a puzzle goes to the slower explainer only if it is to be harder.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from clew.rng import Random
from clew.search.budget import Budget
from clew.sudoku.explain import GRADES, Grade, Rating, moves, rating_of
from clew.sudoku.explain.board import Board
from clew.sudoku.generate import _regions
from clew.sudoku.generate._cages import CageCutter, CageOf, Edge
from clew.sudoku.geometry import geometry_of, set_of
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import VARIANTS, Rules, with_cages
from clew.sudoku.solve.variant import EASY, MEDIUM, Solver

FILLING_NODES = 3_000  # to find a full grid
PROOF_NODES = 20_000  # to prove a solution unique, or that some rules allow no grid
STIRRINGS = 5  # of a jigsaw's regions
CUTTINGS = 30  # of one grid into small cages, in search of a way that can be solved
# For each grade, the most cells in a cage, and the mean size at which the cages are large enough.
CAGE_SIZES = {"easy": (4, 2.4), "medium": (4, 2.75)}
HARDER_CAGE_SIZES = (5, 3.0)


@dataclass(frozen=True)
class Request:
    """What was asked for."""

    size: int
    seed: int
    symmetric: bool
    grade: Grade | None
    technique: str | None
    givens: int | None
    variants: frozenset[str]
    hardest: float  # the highest rating that a step may have


class Made(NamedTuple):
    puzzle: Sudoku
    solution: Sudoku
    rating: Rating | None  # if it is known


class Draft(NamedTuple):
    """A puzzle on its way, with a solver for its rules."""

    cells: list[int]
    rules: Rules
    solver: Solver
    cage_of: CageOf = ()

    def is_solved_at(self, level: int) -> bool:
        return self.solver.deduces(self.cells, level)

    @property
    def is_unique(self) -> bool:
        is_settled = self.solver.search_briefly(self.cells, 2, PROOF_NODES)
        return is_settled and self.solver.solutions == 1

    @property
    def puzzle(self) -> Sudoku:
        return Sudoku(self.cells, rules=self.rules)


Step = Callable[[Draft], Draft | None]  # takes one piece of help away, if it can


def _plain_rules(request: Request, regions: list[int] | None = None) -> Rules:
    return Rules(request.size, request.variants - {"jigsaw", "killer"}, regions=regions)


def _first_row(digits: list[int]) -> list[int]:
    """A grid with just one row. Renaming the digits of any full grid would give it that row."""
    return digits + [0] * (len(digits) ** 2 - len(digits))


def has_no_grid(request: Request) -> bool:
    """Whether it is quickly proved that the rules contradict each other. This loads the kernel."""
    solver = Solver(geometry_of(_plain_rules(request, _regions.first_regions(request.size))))
    is_settled = solver.search_briefly(_first_row([*range(1, request.size + 1)]), 1, PROOF_NODES)
    return is_settled and not solver.solutions and "jigsaw" not in request.variants


def _filled(rules: Rules, random: Random) -> Draft | None:
    solver = Solver(geometry_of(rules))
    digits = list(range(1, rules.size + 1))
    random.shuffle(digits)
    solver.prefer([random.choice(digits) for _ in range(rules.size**2)])
    solver.search_briefly(_first_row(digits), 1, FILLING_NODES)
    return Draft(solver.first, rules, solver) if solver.first else None


def _full_grid(request: Request, random: Random) -> Draft | None:
    """A jigsaw's regions are stirred by stages, each kept only if it can still be filled."""
    if "jigsaw" not in request.variants:
        return _filled(_plain_rules(request), random)
    regions = _regions.first_regions(request.size)
    full = None
    for _ in range(STIRRINGS):
        trial = _regions.stirred(request.size, regions, random)
        if filled := _filled(_plain_rules(request, trial), random):
            regions = trial
            full = filled
    return full if _regions.looks_like_a_jigsaw(request.size, regions) else None


def _dug(cells: set[int], fewest: int, draft: Draft) -> Draft | None:
    """The draft without these givens, unless too few would be left."""
    if not draft.cells[min(cells)]:
        return None
    after = list(draft.cells)
    for cell in cells:
        after[cell] = 0
    return draft._replace(cells=after) if len(after) - after.count(0) >= fewest else None


def _digging(request: Request, random: Random) -> list[Step]:
    last = request.size**2 - 1
    order = list(range(last // 2 + 1 if request.symmetric else last + 1))
    random.shuffle(order)
    groups = [{cell, last - cell} if request.symmetric else {cell} for cell in order]
    return [partial(_dug, cells, request.givens or 0) for cells in groups]


def _caged(cutter: CageCutter, rules: Rules, cage_of: CageOf) -> Draft:
    caged = with_cages(rules, cutter.cages(cage_of))
    return Draft([0] * len(cage_of), caged, Solver(geometry_of(caged)), cage_of)


def _joined(cutter: CageCutter, edge: Edge, most: int, draft: Draft) -> Draft | None:
    cage_of = cutter.joined(draft.cage_of, edge, most)
    return _caged(cutter, draft.rules, cage_of) if cage_of else None


class _Maker:
    """Makes one puzzle, or fails to."""

    def __init__(self, request: Request, random: Random, budget: Budget) -> None:
        self._request = request
        self._random = random
        self._budget = budget
        self._level = EASY if request.hardest <= GRADES["easy"] else MEDIUM
        self._is_harder = request.hardest > GRADES["medium"]
        sizes = CAGE_SIZES["easy" if self._level == EASY else "medium"]
        self._most_cells, self._mean_cells = HARDER_CAGE_SIZES if self._is_harder else sizes

    def _begun(self, full: Draft) -> tuple[Draft | None, list[Step]]:
        """A draft with plenty of help, and the steps that take that away."""
        if "killer" not in self._request.variants:
            return full, _digging(self._request, self._random)
        cutter = CageCutter(full.rules.size, full.cells, self._request.symmetric)
        edges = cutter.edges(self._random)
        steps: list[Step] = [partial(_joined, cutter, edge, self._most_cells) for edge in edges]
        for _ in range(CUTTINGS):
            if cage_of := cutter.small_cages(self._random):
                draft = _caged(cutter, full.rules, cage_of)
                if draft.is_solved_at(self._level):
                    return draft, steps
        return None, steps

    def _has_large_cages(self, draft: Draft) -> bool:
        cages = len(draft.rules.cages)
        if not cages or len(draft.cells) / cages < self._mean_cells:
            return False
        return self._request.grade != "medium" or not draft.is_solved_at(EASY)

    def _loosened(self, draft: Draft, steps: list[Step]) -> Draft:
        """The draft after each step that leaves it within the kernel's techniques."""
        for step in steps:
            trial = step(draft)
            if trial and trial.is_solved_at(self._level):
                draft = trial
                if self._has_large_cages(draft):
                    break
        return draft

    def _rated(self, draft: Draft) -> tuple[Rating, bool] | None:
        """Its rating, and whether it is what was asked for; or None if it is too hard."""
        request = self._request
        board = Board(draft.puzzle, True, self._budget)
        path = list(moves(board, hardest=request.hardest))
        if board.open:
            return None
        rating = rating_of(path, board)
        has_technique = request.technique in (None, *(move.technique for move in path))
        return rating, has_technique and request.grade in (None, rating.grade)

    def _hardened(self, draft: Draft, steps: list[Step]) -> tuple[Draft, Rating] | None:
        """Go on with the steps that leave one solution, until the explainer finds it as asked."""
        rated = self._rated(draft)
        for step in steps:
            if self._budget.spent or (rated and rated[1]):
                break
            trial = step(draft)
            if trial and trial.is_unique and (trial_rated := self._rated(trial)):
                draft = trial
                rated = trial_rated
        return (draft, rated[0]) if rated and rated[1] else None

    def made(self) -> Made | None:
        request = self._request
        full = _full_grid(request, self._random)
        if full is None:
            return None
        draft, steps = self._begun(full)
        if draft is None:
            return None
        draft = self._loosened(draft, steps)
        rating = None
        if self._is_harder or request.technique:
            hardened = self._hardened(draft, steps)
            if hardened is None:
                return None
            draft, rating = hardened
        elif request.grade == "medium" and draft.is_solved_at(EASY):
            return None
        if request.givens not in (None, len(draft.cells) - draft.cells.count(0)):
            return None
        return Made(draft.puzzle, draft.puzzle.with_cells(full.cells), rating)


def make(request: Request, number: int, budget: Budget) -> Made | None:
    """Puzzle `number` of the request's seed, if it turns out as asked."""
    kinds = set_of(map(VARIANTS.index, request.variants))  # so that no two kinds share their grids
    return _Maker(request, Random(request.seed, number << len(VARIANTS) | kinds), budget).made()
