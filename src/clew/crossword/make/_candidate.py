"""A design whose fill is cleared of faults, polished, and weighed against others."""

import math
from collections import Counter
from collections.abc import Callable

from clew.crossword.design.designer import Design
from clew.crossword.design.drafters import Drafter
from clew.crossword.editing.clueing import Cluer
from clew.crossword.editing.faults import Faults
from clew.crossword.fill.improve import Improver, Words
from clew.crossword.fill.problem import Problem
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.rules import LONG, count_cheaters, count_threes
from clew.search.budget import Budget

EVICTIONS = 40  # tries at clearing a design's faults, before it is given up
CHOOSY_EVICTIONS = 12  # of those, that bring in no word weaker than any there
# A design is worth its mean merit, with these for each of its features.
LIVELY_ENTRY = 0.3  # a long phrase or name
DULL_ENTRY = -0.3  # any other that is long
CHEATER = -0.15
THREE = -0.1


class Candidate:
    """Only the letters that its design was given cannot change."""

    def __init__(self, design: Design, drafter: Drafter, cluer: Cluer) -> None:
        self.design = design
        self._problem = Problem.of(design.grid, drafter.lexicon, None)
        self._improver = Improver(self._problem, design.words, drafter.random, self._at_fault)
        self._faults = Faults(design.grid, cluer, drafter.given)
        self._cluer = cluer
        self._merit = drafter.lexicon.scores.__getitem__
        self._random = drafter.random
        self._wanted: Counter[str] = Counter()

    @property
    def work(self) -> int:
        return self._improver.work

    def clear_faults(self, budget: Budget) -> bool:
        """Refill until no root repeats and each entry has a safe clue. False if that fails."""
        weakest = min(map(self._merit, self._improver.words.values()), default=None)
        for turn in range(EVICTIONS):
            faults = self._faults.of(self._improver.words)
            if not faults:
                return True
            pair = self._random.choice(faults)
            slots = [slot for slot, word in self._improver.words.items() if word in pair]
            if not slots:
                return False
            floor = weakest if turn < CHOOSY_EVICTIONS else None
            self._improver.evict(self._random.choice(slots), budget, floor)
        return not self._faults.of(self._improver.words)

    def _at_fault(self, words: Words) -> list[str]:
        return [word for pair in self._faults.of(words) for word in pair]

    def lacking(self, words: Words | None = None) -> list[str]:
        """The wanted letters that the fill is short of, or that it would be with other words."""
        if not self._wanted:
            return []
        letters = "".join(self.design.grid.with_words(words or self._improver.words).rows)
        return list((self._wanted - Counter(letters)).elements())

    def gather(self, letters: str, work: int, budget: Budget, tick: Callable[[], None]) -> None:
        """Refill here and there until the grid has some letters, within some more work.

        From then on it keeps them. One may be traded for another that is lacking, to get unstuck.
        """
        self._wanted = Counter(letters)
        stop_at = self.work + work
        while (lacking := self.lacking()) and self.work < stop_at and not budget.spent:
            letter = self._random.choice(lacking)
            places = self._places_for(letter)
            if not places:
                return
            slot, at = self._random.choice(places)
            self._improver.bring_in(slot, at, letter, budget, self._lacks_no_more)
            tick()

    def _places_for(self, letter: str) -> list[tuple[Slot, int]]:
        """The open squares of the slots, where some word of that length has a letter."""
        shelf = self._problem.lexicon.shelf
        return [
            (slot, at)
            for slot, pattern in self._problem.patterns.items()
            for at, given in enumerate(pattern)
            if given == EMPTY and self._improver.words[slot][at] != letter
            if len(shelf(len(pattern)).matching(pattern[:at] + letter + pattern[at + 1 :]))
        ]

    def _lacks_no_more(self, words: Words) -> bool:
        return len(self.lacking(words)) <= len(self.lacking())

    def polish(self, work: int, budget: Budget, tick: Callable[[], None]) -> None:
        """Raise the merit for some more work, with no new fault."""
        stop_at = self.work + work
        allowance = Budget(stop=lambda: self.work >= stop_at or budget.spent)
        self._improver.run(math.inf, allowance, tick, self._lacks_no_more)

    def worth(self) -> float:
        words = self._improver.words.values()
        mean = sum(map(self._merit, words)) / max(len(words), 1)
        long_entries = [word for word in [*self._problem.standing, *words] if len(word) >= LONG]
        life = sum(
            LIVELY_ENTRY if self._cluer.is_lively(word) else DULL_ENTRY for word in long_entries
        )
        grid = self.design.grid
        return mean + life + CHEATER * count_cheaters(grid) + THREE * count_threes(grid)

    def filled(self) -> Grid:
        return self.design.grid.with_words(self._improver.words)
