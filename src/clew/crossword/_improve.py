"""Raise a fill's score by refilling one region after another (large neighbourhood search)."""

from collections.abc import Callable
from dataclasses import replace

from clew.crossword._search import Problem, Search
from clew.crossword.grid import EMPTY, Cell, Slot
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget

REGION_CELLS = (10, 60)
REGION_WORK = 2_000_000  # some milliseconds: many quick tries beat a few thorough ones
TENFOLD_POINTS = 20  # a stronger liking for good words than a first fill can afford
Words = dict[Slot, str]


class Improver:
    """The total score only rises, and no entry falls below the worst of its region."""

    def __init__(self, problem: Problem, words: Words, random: Random) -> None:
        self.words = dict(words)
        self._problem, self._random = problem, random
        self._score = problem.lexicon.scores.__getitem__
        self._tries = dict.fromkeys(words, 0)
        self._slots_at: dict[Cell, list[Slot]] = {}
        self._neighbours: dict[Cell, list[Cell]] = {}
        for slot in words:
            cells = slot.cells
            for position, cell in enumerate(cells):
                self._slots_at.setdefault(cell, []).append(slot)
                self._neighbours.setdefault(cell, []).extend(
                    cells[max(0, position - 1) : position + 2]
                )

    def run(
        self,
        seconds: float,
        budget: Budget,
        is_new: Callable[[Words], bool],
        tick: Callable[[], None],
    ) -> None:
        """Improve until the time is up or the fill is proved the best."""
        stop_at = budget.elapsed + seconds
        low, high = self._problem.lexicon.score_range
        while self.words and budget.elapsed < stop_at and not budget.spent:
            # The worst entry, but each failed try puts it a little further back in the queue.
            target = min(
                self.words,
                key=lambda slot: (
                    self._score(self.words[slot]) + self._tries[slot] * (high - low) / 8
                ),
            )
            if min(map(self._score, self.words.values())) == high:
                return
            self._tries[target] += 1
            cells = self._region(target)
            if self._refill(cells, budget, is_new) and len(cells) == len(self._slots_at):
                return
            tick()

    def _region(self, target: Slot) -> list[Cell]:
        """Cells grown at random from one of the target's, along the slots."""
        size = REGION_CELLS[0] + self._random.below(REGION_CELLS[1] - REGION_CELLS[0])
        if size >= len(self._slots_at):
            return list(self._slots_at)
        cells = [self._random.choice(target.cells)]
        seen, grown = set(cells), 0
        while grown < len(cells) < size:
            pick = grown + self._random.below(min(3, len(cells) - grown))
            cells[grown], cells[pick] = cells[pick], cells[grown]
            fresh = [cell for cell in self._neighbours[cells[grown]] if cell not in seen]
            seen.update(fresh)
            cells += dict.fromkeys(fresh)
            grown += 1
        return cells

    def _refill(self, cells: list[Cell], budget: Budget, is_new: Callable[[Words], bool]) -> bool:
        """Look for better words through these cells. True if there are proved to be none."""
        region = dict.fromkeys(slot for cell in cells for slot in self._slots_at[cell])
        patterns = {
            slot: "".join(
                given if all(each in region for each in self._slots_at[cell]) else letter
                for cell, given, letter in zip(
                    slot.cells, self._problem.patterns[slot], self.words[slot], strict=True
                )
            )
            for slot in region
        }
        patterns = {slot: pattern for slot, pattern in patterns.items() if EMPTY in pattern}
        scores = [self._score(self.words[slot]) for slot in patterns]
        if not scores:
            return False
        outside = [word for slot, word in self.words.items() if slot not in patterns]
        part = replace(
            self._problem,
            patterns=patterns,
            standing=[*self._problem.standing, *outside],
            floor=min(scores),
            score_needed=sum(scores) + 1,
            tenfold_points=TENFOLD_POINTS,
        )
        search = Search(part, self._random)
        improved = False
        while (status := search.run(budget, REGION_WORK - search.work)) is Status.SOLVED:
            found = search.words()
            if is_new(self.words | found):
                self.words |= found
                search.require(sum(map(self._score, found.values())) + 1)
                improved = True
        return status is Status.IMPOSSIBLE and not improved
