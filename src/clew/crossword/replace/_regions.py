"""When the nearest fill is too far to search for: refill a widening region, then shrink the change.

The filler changes nearly every entry of a region. So each in turn is put back, if the others can
still be filled without it.
"""

from collections.abc import Collection
from dataclasses import replace

from clew.crossword.fill.improve import Words
from clew.crossword.fill.problem import Spot
from clew.crossword.fill.search import Search
from clew.crossword.grid import Slot
from clew.crossword.replace._site import Site
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget
from clew.search.graphs import breadth_first

FIRST_SQUARES = 16
WIDENING = 1.4
REGION_WORK = 60_000_000  # some tenths of a second
SHRINKING_WORK = 2_000_000
SETUP_WORK = 400_000  # what it costs Python to set up the search of one region
MOST_OBJECTIONS = 24  # times that a region is filled again, without the words objected to
SHAKES = 30  # tries at a smaller change, from the last one and some entries beside it
SHAKEN = 5  # entries


class Regions:
    """One search, of at most so much `work`."""

    def __init__(self, site: Site, work: int, random: Random, budget: Budget) -> None:
        self._site = site
        self._random = random
        self._budget = budget
        self.work_left = work
        starts = [spot for slot in site.faulty for spot in site.spots[slot]]
        self._by_distance = list(breadth_first(starts, self._beside))
        self._slots = list(self._through(self._by_distance))  # nearest first

    def _beside(self, spot: Spot) -> list[Spot]:
        """The spots that are next along either entry, past any that are held."""
        site = self._site
        beside = []
        for slot in site.slots_at[spot]:
            if slot in site.faulty or site.is_free(spot):
                free = [each for each in site.spots[slot] if site.is_free(each) or each == spot]
                at = free.index(spot)
                beside += free[max(0, at - 1) : at + 2]
        return beside

    def _through(self, spots: list[Spot]) -> dict[Slot, None]:
        site = self._site
        crossed = (slot for spot in filter(site.is_free, spots) for slot in site.slots_at[spot])
        return dict.fromkeys([*site.faulty, *crossed])

    def best(self, fewest: int) -> Words | None:
        """The new words of a small change. None is known to need less than the `fewest`."""
        new = self._widened()
        if new is None:
            return None
        best = self._shrunk(new)
        for _ in range(SHAKES):
            if len(best) <= fewest:
                break
            if new := self._filled(self._shaken(best), SHRINKING_WORK):
                best = max(best, self._shrunk(new), key=self._site.merit)
        return best

    def _widened(self) -> Words | None:
        size = FIRST_SQUARES
        while True:
            new = self._filled(self._through(self._by_distance[:size]), REGION_WORK)
            if new or size >= len(self._by_distance):
                return new
            size = round(size * WIDENING)

    def _shaken(self, new: Words) -> list[Slot]:
        crossings = {other for slot in new for other in self._site.grid.crossings(slot)}
        beside = [slot for slot in self._slots if slot in crossings and slot not in new]
        self._random.shuffle(beside)
        return [*new, *beside[:SHAKEN]]

    def _shrunk(self, new: Words) -> Words:
        """A change from which no one entry can be left out. The furthest are tried first."""
        for slot in reversed(self._slots):
            if slot in new and slot not in self._site.faulty:
                others = [other for other in new if other != slot]
                new = self._filled(others, SHRINKING_WORK) or new
        return new

    def _filled(self, region: Collection[Slot], work: int) -> Words | None:
        """The words that are new in some fill of a region, if one soon meets the terms."""
        site = self._site
        problem = site.problem(region, site.floor(region))
        for _ in range(MOST_OBJECTIONS):
            if self.work_left <= 0 or self._budget.spent:
                break
            search = Search(problem, self._random)
            status = search.run(self._budget, min(work, self.work_left))
            self.work_left -= search.work + SETUP_WORK
            if status is not Status.SOLVED:
                break
            new = site.news(search.words())
            unwanted = site.objections(new) | site.too_weak(new)
            if not unwanted:
                return new
            problem = replace(problem, standing=[*problem.standing, *sorted(unwanted)])
        return None
