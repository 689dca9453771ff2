"""Set the kernel up for some slots of a grid, and run it a slice at a time."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from clew.crossword._kernel import layout
from clew.crossword._kernel import search as kernel
from clew.crossword._kernel.layout import NONE, State
from clew.crossword._lexicon import MAX_LETTERS, TENFOLD_POINTS, Lexicon
from clew.crossword.grid import EMPTY, MAX_SIDE, Cell, Grid, Slot
from clew.jit import Array, Kernel, random_state
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget

FIRST_RUN = 200  # failures before the first restart
SLICE = 10_000_000  # steps of work between looks at the clock: some tens of milliseconds
INTERPRETED_WORK = 30_000  # about what Python gets through while Numba would be loading

_advance = Kernel(kernel.advance, "the crossword filler")


@dataclass(frozen=True)
class Problem:
    """Slots to fill, each with its letters so far, beside entries that stand as they are."""

    lexicon: Lexicon
    patterns: Mapping[Slot, str]
    standing: Sequence[str] = ()
    max_shared: int | None = None
    floor: int | None = None  # the least score that a word may have
    score_needed: int = kernel.ANY_SCORE
    tenfold_points: float = TENFOLD_POINTS

    @classmethod
    def of(cls, grid: Grid, lexicon: Lexicon, max_shared: int | None) -> "Problem":
        """To fill every slot of the grid that has an empty cell."""
        patterns = {slot: grid.pattern(slot) for slot in grid.slots}
        unfilled = {slot: pattern for slot, pattern in patterns.items() if EMPTY in pattern}
        standing = [pattern for pattern in patterns.values() if EMPTY not in pattern]
        return cls(lexicon, unfilled, standing, max_shared)


class Search:
    """One resumable search. It starts in Python if it is tiny, and goes compiled when it is not."""

    def __init__(self, problem: Problem, random: Random, *, restarts: bool = True) -> None:
        self._problem = problem
        self._slots = sorted(problem.patterns, key=lambda slot: slot.length)
        self._catalogue = problem.lexicon.catalogue(slot.length for slot in self._slots)
        self._words = self._catalogue.words(problem.tenfold_points)
        self._state = self._build(random, restarts)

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
            if _advance.may_interpret and self._is_tiny():
                steps = int(min(INTERPRETED_WORK // 10, stop_at - self.work))
                outcome = _advance.interpreted(self._words, self._state, steps)
            else:
                self.load(budget)
                outcome = _advance(self._words, self._state, int(min(SLICE, stop_at - self.work)))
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

    def survivors(self, slot: Slot, budget: Budget) -> Array:
        """The numbers of a slot's words that propagation leaves, before any decision."""
        self._state.run["may_decide"] = False
        is_consistent = self.run(budget) is Status.SOLVED
        own = self._state.slots[self._slots.index(slot)]
        bits = self._state.store[own["bits_at"] :][: own["blocks"] * is_consistent]
        return np.flatnonzero(np.unpackbits(bits.astype("<i8").view(np.uint8), bitorder="little"))

    def require(self, score: int) -> None:
        """From here on, find only fills with at least this total score."""
        self._state.run["score_needed"] = score

    def load(self, budget: Budget) -> None:
        """Have the compiled kernel ready, off the clock."""
        if not _advance.is_loaded:
            with budget.paused():
                _advance.load(self._words, self._state, SLICE)

    def _is_tiny(self) -> bool:
        return self.work + 20 * len(self._state.store) < INTERPRETED_WORK

    def words(self) -> dict[Slot, str]:
        """The fill that was just found."""
        settled = self._state.store[self._state.slots["at"] + layout.SETTLED].tolist()
        shelf = self._problem.lexicon.shelf
        return {
            slot: shelf(slot.length).words[word - 1]
            for slot, word in zip(self._slots, settled, strict=True)
        }

    def trouble(self) -> dict[Slot, float]:
        """How much each slot has had to do with failures, recent ones counting most."""
        return dict(zip(self._slots, self._state.slots["weight"].tolist(), strict=True))

    def _build(self, random: Random, restarts: bool) -> State:
        problem, size = self._problem, self._words.alphabet_size
        places, cells, masks = self._link_cells()
        slots, store, order = self._lay_out_slots(masks)
        most_blocks = int(slots["blocks"].max(initial=0))
        # One revision trails at most every block for every position, then its cells and its kin.
        margin = int((2 * slots["length"] * (slots["blocks"] + 8)).max(initial=0))
        margin += 4 * len(slots) + 16
        run = np.zeros(1, layout.RUN)
        run["trail_margin"], run["queue_size"], run["bump"], run["run"] = margin, len(slots), 1, 1
        run["restart_after"], run["restarts_allowed"] = FIRST_RUN, restarts
        run["score_needed"], run["may_decide"] = problem.score_needed, True
        run["max_shared"] = min(problem.max_shared or MAX_SIDE, MAX_SIDE)
        levels = np.zeros(len(cells) + 1, layout.LEVEL)
        levels["share"] = 1
        standing = " ".join(problem.standing) if problem.max_shared else ""
        return State(
            run=run,
            slots=slots,
            places=places,
            cells=cells,
            levels=levels,
            store=store,
            trail=np.empty(4 * margin, np.int64),
            order=order,
            witness=np.zeros(len(places) * size, np.uint32),
            counts=np.zeros((len(places), size)),
            queue=np.arange(len(slots), dtype=np.int64),
            standing=problem.lexicon.encode(standing),
            random=random_state(random),
            listed=np.empty(64 * most_blocks + 1, np.uint32),
            rows=np.zeros(MAX_LETTERS, np.int64),
            weights=np.empty(64 * most_blocks),
            promise=np.zeros(MAX_LETTERS),
            costs=np.zeros(MAX_LETTERS),
        )

    def _link_cells(self) -> tuple[Array, Array, list[int]]:
        """The tables of places and cells, and each cell's first mask."""
        alphabet = self._problem.lexicon.alphabet
        mask_of = {letter: _signed(1 << code) for code, letter in enumerate(alphabet)}
        mask_of[EMPTY] = _signed((1 << len(alphabet)) - 1)
        numbers: dict[Cell, int] = {}
        places: list[tuple[int, ...]] = []
        cells: list[tuple[int, ...]] = []
        masks = []
        for slot_number, slot in enumerate(self._slots):
            for position, cell in enumerate(slot.cells):
                number, crossing = numbers.setdefault(cell, len(cells)), NONE
                if number == len(cells):
                    cells.append((len(places), slot_number, NONE, NONE))
                    masks.append(mask_of.get(self._problem.patterns[slot][position], 0))
                else:
                    crossing, first_slot, *_ = cells[number]
                    cells[number] = crossing, first_slot, slot_number, NONE
                    places[crossing] = *places[crossing][:-1], len(places)
                places.append((NONE, number, slot_number, position, crossing))
        return np.array(places, layout.PLACE), np.array(cells, layout.CELL), masks

    def _lay_out_slots(self, masks: list[int]) -> tuple[Array, Array, Array]:
        """The table of slots, the store with every allowed word live, and the blocks' order."""
        lexicon, lengths = self._problem.lexicon, [slot.length for slot in self._slots]
        every_letter = _signed((1 << len(lexicon.alphabet)) - 1)
        rows, store, order = [], [np.array(masks, np.int64)], [np.zeros(0, np.uint32)]
        at, first_place, order_at = len(masks), 0, 0
        allowed: dict[int, tuple[Array, int]] = {}
        for slot in self._slots:
            shelf = lexicon.shelf(slot.length)
            if slot.length not in allowed:
                allowed[slot.length] = self._allowed_words(slot.length)
            bits, count = allowed[slot.length]
            # BEST starts above any score, so that each slot's first revision tests the total.
            head = [count, len(bits), lexicon.score_range[1] + 1, 0, 0] + [
                every_letter
            ] * slot.length
            kin = bisect_left(lengths, slot.length), bisect_right(lengths, slot.length)
            addresses = at, at + len(head), order_at, *self._catalogue.starts[slot.length]
            rows.append((slot.length, first_place, shelf.blocks, *addresses, *kin, 1, NONE, 0, 1.0))
            store += np.array(head, np.int64), bits
            order.append(np.arange(shelf.blocks, dtype=np.uint32))
            at, order_at = at + len(head) + len(bits), order_at + shelf.blocks
            first_place += slot.length
        return np.array(rows, layout.SLOT), np.concatenate(store), np.concatenate(order)

    def _allowed_words(self, length: int) -> tuple[Array, int]:
        """As a bitset, the words that reach the floor and do not stand elsewhere; and how many."""
        shelf, floor = self._problem.lexicon.shelf(length), self._problem.floor
        flags = np.zeros(64 * shelf.blocks, bool)
        flags[: len(shelf.words)] = True if floor is None else shelf.scores >= floor
        for word in self._problem.standing:
            if len(word) == length and word in shelf.numbers:
                flags[shelf.numbers[word]] = False
        return np.packbits(flags, bitorder="little").view("<i8"), int(np.count_nonzero(flags))


def race(
    searches: Sequence[Search], budget: Budget, tick: Callable[[], None]
) -> tuple[Status, Search]:
    """Run searches side by side until one ends. They move in step, so a seed repeats the result."""
    first = searches[0]
    status = first.run(budget, math.inf if len(searches) == 1 else INTERPRETED_WORK, tick)
    if status is not Status.TIMEOUT or budget.spent:
        return status, first
    first.load(budget)
    with ThreadPoolExecutor(len(searches)) as pool:
        while not budget.spent:
            statuses = list(pool.map(lambda search: search.run(budget, SLICE), searches))
            for status, search in zip(statuses, searches, strict=True):
                if status is not Status.TIMEOUT:
                    return status, search
            tick()
    return Status.TIMEOUT, first


def _signed(mask: int) -> int:
    return mask - (mask >> 63 << 64)
