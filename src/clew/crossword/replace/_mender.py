"""Find the letters of a changed puzzle: by the smallest change, a wider one, or other blocks."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from clew.crossword.fill.improve import Words
from clew.crossword.grid import Grid, Slot, place_of
from clew.crossword.replace._blocks import new_excesses, other_patterns
from clew.crossword.replace._nearest import Nearest
from clew.crossword.replace._regions import Regions
from clew.crossword.replace._site import Site
from clew.crossword.replace._terms import Terms
from clew.rng import Random
from clew.search.budget import Budget
from clew.search.graphs import components


class Effort(NamedTuple):
    """How hard to try at each site. It is counted, not timed, so that a seed repeats."""

    nodes: int  # of the search for the nearest fill; 30,000 take about a second
    work: int  # of the filler; so do 300 million


FULL = Effort(20_000, 900_000_000)
BRIEF = Effort(1_500, 100_000_000)
GLANCE = Effort(300, 15_000_000)


def _groups(grid: Grid, faulty: list[Slot]) -> list[list[Slot]]:
    """The faulty slots, with those together that cross or share a crossing."""

    def near(slot: Slot) -> Iterator[Slot]:
        for crossing in grid.crossings(slot):
            yield crossing
            yield from grid.crossings(crossing)

    return components(faulty, near)


class Mender:
    """Makes the change that some terms ask for."""

    def __init__(
        self, terms: Terms, seed: int, budget: Budget, tell: Callable[[str], None]
    ) -> None:
        self._terms = terms
        self._random = Random(seed)
        self._budget = budget
        self._tell = tell
        self._start = terms.puzzle.grid.with_words(terms.chosen)
        self._held = terms.held.union(*(slot.cells for slot in terms.chosen))

    def _faulty(self, grid: Grid) -> list[Slot]:
        """The slots of a grid that have neither their old word nor the one that the user chose."""
        terms = self._terms
        old = terms.puzzle.grid
        staying = {slot: old.answer(slot) for slot in old.slots if slot not in terms.wanted}
        sound = {place_of(slot): word for slot, word in (staying | terms.chosen).items()}
        unfilled = {place_of(slot) for slot in old.slots if not old.is_full(slot)}
        return [
            slot
            for slot in grid.slots
            if sound.get(place_of(slot)) != grid.answer(slot)
            and (place_of(slot) not in unfilled or grid.is_full(slot))
        ]

    def site(self) -> Site:
        """All that must change, in the grid's own pattern."""
        return Site(self._terms, self._start, self._held, self._faulty(self._start))

    def with_same_blocks(self, effort: Effort) -> Grid | None:
        return self._mended(self._start, effort)

    def with_other_blocks(self) -> Grid | None:
        """A small change with a block moved: near an entry that must go, or else a crossing.

        The patterns that keep to the usual limits are all tried before any other.
        """
        terms = self._terms
        start = self._start
        crossings = [other for slot in terms.wanted for other in start.crossings(slot)]
        loose = [slot for slot in crossings if slot not in terms.holders]
        near = other_patterns(terms, start, list(terms.wanted))
        further = [other for other in other_patterns(terms, start, loose) if other not in near]
        for is_past_limits, patterns in product((False, True), (near, further)):
            some = [
                other for other in patterns if bool(new_excesses(start, other)) == is_past_limits
            ]
            if grid := self._best_of(some):
                return grid
        return None

    def _best_of(self, patterns: list[Grid]) -> Grid | None:
        for effort in (GLANCE, BRIEF):
            found = {}
            for pattern in patterns:
                if grid := self._mended(pattern, effort):
                    found[pattern] = grid
            if found:
                best = min(found, key=lambda pattern: self._cost(found[pattern]))
                again = self._mended(best, FULL) or found[best]
                return min(found[best], again, key=self._cost)
        return None

    def _cost(self, grid: Grid) -> tuple[int, int]:
        new = [slot for slot in grid.slots if grid.answer(slot) not in self._terms.scores]
        return len(new), grid.blocks

    def _mended(self, grid: Grid, effort: Effort) -> Grid | None:
        """Give each faulty slot a word, one group after another."""
        waiting = self._faulty(grid)
        while waiting:
            group = _groups(grid, waiting)[0]
            new = self._new_words(Site(self._terms, grid, self._held, group, waiting), effort)
            if new is None:
                return None
            grid = grid.with_words(new)
            waiting = [slot for slot in waiting if slot not in new]
        return grid

    def _new_words(self, site: Site, effort: Effort) -> Words | None:
        self._tell("looking for the smallest change")
        nearest = Nearest(site, effort.nodes, self._budget)
        new = nearest.best()
        if new or nearest.is_exhausted:
            return new
        self._tell("refilling a wider region")
        return Regions(site, effort.work, self._random, self._budget).best(nearest.fewest)
