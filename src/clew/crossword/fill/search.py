"""Run the kernel over some slots of a grid, a slice at a time."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from clew.crossword.fill._kernel import search as kernel
from clew.crossword.fill._kernel import state as tables
from clew.crossword.fill._tables import new_state
from clew.crossword.fill.problem import Problem
from clew.crossword.grid import Slot
from clew.jit import Array, Kernel, Slice
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget

SLICE = 10_000_000  # steps of work between looks at the clock: some tens of milliseconds
INTERPRETED_WORK = 30_000  # about what Python gets through in half a second
INTERPRETED_SLICE = INTERPRETED_WORK // 10
STORE_WORK = 20  # the least that a search costs for each word of its store

_advance = Kernel(kernel.advance, "the crossword filler")


class Search:
    """One resumable search. It starts in Python if it is tiny, and goes compiled when it is not."""

    def __init__(self, problem: Problem, random: Random, *, restarts: bool = True) -> None:
        self._problem = problem
        self._slots = sorted(problem.patterns, key=problem.length)
        catalogue = problem.lexicon.catalogue(map(problem.length, self._slots))
        self._words = catalogue.words(problem.tenfold_points)
        self._state = new_state(problem, self._slots, catalogue, random, restarts)

    @property
    def work(self) -> int:
        return int(self._state.run[0]["work"])

    @property
    def failures(self) -> int:
        return int(self._state.run[0]["failures"])

    def run(
        self, budget: Budget, work: float = math.inf, tick: Callable[[], None] | None = None
    ) -> Status:
        """Search on, for at most `work` steps. After a fill, look for the next."""
        stop_at = self.work + work
        while self.work < stop_at and not budget.spent:
            left = stop_at - self.work
            steps = Slice(int(min(INTERPRETED_SLICE, left)), int(min(SLICE, left)))
            outcome = _advance.run(self._words, self._state, steps, is_small=self._is_tiny())
            if outcome == kernel.FILLED:
                return Status.SOLVED
            if outcome == kernel.EXHAUSTED:
                return Status.IMPOSSIBLE
            if outcome == kernel.TRAIL_FULL:
                trail = self._state.trail
                self._state = self._state._replace(trail=np.concatenate([trail, trail]))
            if tick:
                tick()
        return Status.TIMEOUT

    def survivors(self, slot: Slot) -> Array:
        """The numbers of a slot's words that propagation leaves, before any decision."""
        self._state.run["may_decide"] = False
        if self.run(Budget()) is not Status.SOLVED:
            return np.zeros(0, np.int64)
        record = self._state.slots[self._slots.index(slot)]
        bits = self._state.store[record["bits_at"] :][: record["blocks"]]
        return np.flatnonzero(np.unpackbits(bits.astype("<i8").view(np.uint8), bitorder="little"))

    def require(self, score: int) -> None:
        """From here on, find only fills with at least this total score."""
        self._state.run["score_needed"] = score

    def load(self) -> None:
        _advance.load(self._words, self._state, SLICE)

    def _is_tiny(self) -> bool:
        return self.work + STORE_WORK * len(self._state.store) < INTERPRETED_WORK

    def words(self) -> dict[Slot, str]:
        """The fill that was just found."""
        settled = self._state.store[self._state.slots["at"] + tables.SETTLED].tolist()
        shelf = self._problem.lexicon.shelf
        return {
            slot: shelf(self._problem.length(slot)).word(word - 1)
            for slot, word in zip(self._slots, settled, strict=True)
        }

    def trouble(self) -> dict[Slot, float]:
        """How much each slot has had to do with failures, recent ones counting most."""
        return dict(zip(self._slots, self._state.slots["weight"].tolist(), strict=True))


def race(
    searches: Sequence[Search], budget: Budget, tick: Callable[[], None]
) -> tuple[Status, Search]:
    """Run searches side by side until one ends. They move in step, so a seed repeats the result."""
    first = searches[0]
    status = first.run(budget, math.inf if len(searches) == 1 else INTERPRETED_WORK, tick)
    if status is not Status.TIMEOUT or budget.spent:
        return status, first
    from concurrent.futures import ThreadPoolExecutor

    first.load()
    with ThreadPoolExecutor(len(searches)) as pool:
        while not budget.spent:
            statuses = list(pool.map(lambda search: search.run(budget, SLICE), searches))
            for status, search in zip(statuses, searches, strict=True):
                if status is not Status.TIMEOUT:
                    return status, search
            tick()
    return Status.TIMEOUT, first
