"""Raise a fill's score by refilling one region after another (large neighbourhood search)."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from clew.crossword.fill._kernel.search import ANY_SCORE
from clew.crossword.fill.problem import Problem, Spot
from clew.crossword.fill.search import Search
from clew.crossword.grid import EMPTY, Slot
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget

REGION_CELLS = (10, 60)
PINNING_CELLS = (4, 24)  # the least, and the most beyond that
REGION_WORK = 2_000_000  # some milliseconds: many quick tries beat a few thorough ones
TENFOLD_POINTS = 20  # a stronger liking for good words than a first fill can afford
SETUP_WORK = 400_000  # what it costs Python to set up the search of one region
TRIES_TO_FORGET = 8  # failed tries after which the worst word is no more urgent than the best
REGION_SPREAD = 3  # a region grows from one of this many of its oldest cells, so it is uneven
MOST_REFUSED = 12  # fills of one region that the caller turns down, before it is given up
MOST_OBJECTIONS = 4  # and times that it is searched again, without the words that were objected to
JUDGING_WORK = 50_000
Words = dict[Slot, str]


class Improver:
    """Keeps a fill and betters it. The total only rises, and no entry falls below its region's
    worst. `objections` names the words of a fill that are at fault, and none is brought in."""

    def __init__(
        self,
        problem: Problem,
        words: Words,
        random: Random,
        objections: Callable[[Words], Iterable[str]] = lambda words: (),
    ) -> None:
        self._objections = objections
        self.words = dict(words)
        self.work = 0
        self._problem = problem
        self._random = random
        self._score = problem.lexicon.scores.__getitem__
        self._tries = dict.fromkeys(words, 0)
        self._slots_at: dict[Spot, list[Slot]] = {}
        self._neighbours: dict[Spot, list[Spot]] = {}
        for slot in words:
            cells = problem.spots(slot)
            for position, cell in enumerate(cells):
                self._slots_at.setdefault(cell, []).append(slot)
                self._neighbours.setdefault(cell, []).extend(
                    cells[max(0, position - 1) : position + 2]
                )

    def run(
        self,
        seconds: float,
        budget: Budget,
        tick: Callable[[], None],
        accepts: Callable[[Words], bool] = lambda words: True,
    ) -> None:
        """Improve until the time is up or the fill is proved the best."""
        stop_at = budget.elapsed + seconds
        _, best_score = self._problem.lexicon.score_range
        while self.words and budget.elapsed < stop_at and not budget.spent:
            if min(map(self._score, self.words.values())) == best_score:
                return
            target = min(self.words, key=self._priority)
            self._tries[target] += 1
            cells = self._region(target)
            if self._refill(cells, budget, accepts) and len(cells) == len(self._slots_at):
                return
            tick()

    def evict(self, target: Slot, budget: Budget, floor: int | None = None) -> None:
        """Try once to give a slot another word, even if the total falls. None is under `floor`."""
        self._refill(self._region(target), budget, lambda words: True, self.words[target], floor)

    def bring_in(
        self, slot: Slot, at: int, letter: str, budget: Budget, accepts: Callable[[Words], bool]
    ) -> None:
        """Try once to have a letter at some place in a slot, even if the total falls."""
        spot = self._problem.spots(slot)[at]
        cells = self._grown(spot, PINNING_CELLS[0] + self._random.below(PINNING_CELLS[1]))
        self._refill(cells, budget, accepts, self.words[slot], pinned={spot: letter})

    def _priority(self, slot: Slot) -> float:
        """An entry's place in the queue: its score, and a little more for each try at it."""
        low, high = self._problem.lexicon.score_range
        return self._score(self.words[slot]) + self._tries[slot] * (high - low) / TRIES_TO_FORGET

    def _freed(self, slot: Slot, region: Collection[Slot]) -> str:
        """A slot's word, less the letters that neither the user nor an entry outside holds."""
        pattern = ""
        spots = self._problem.spots(slot)
        letters = zip(spots, self._problem.patterns[slot], self.words[slot], strict=True)
        for cell, given, letter in letters:
            is_inside = all(other in region for other in self._slots_at[cell])
            pattern += given if is_inside else letter
        return pattern

    def _region(self, target: Slot) -> list[Spot]:
        """Cells grown at random from one of the target's, along the slots."""
        size = REGION_CELLS[0] + self._random.below(REGION_CELLS[1] - REGION_CELLS[0])
        if size >= len(self._slots_at):
            return list(self._slots_at)
        return self._grown(self._random.choice(self._problem.spots(target)), size)

    def _grown(self, first: Spot, size: int) -> list[Spot]:
        cells = [first]
        seen = set(cells)
        expanded = 0
        while expanded < len(cells) < size:
            pick = expanded + self._random.below(min(REGION_SPREAD, len(cells) - expanded))
            cells[expanded], cells[pick] = cells[pick], cells[expanded]
            fresh = [cell for cell in self._neighbours[cells[expanded]] if cell not in seen]
            seen.update(fresh)
            cells += dict.fromkeys(fresh)
            expanded += 1
        return cells

    def _refill(
        self,
        cells: list[Spot],
        budget: Budget,
        accepts: Callable[[Words], bool],
        banned: str | None = None,
        floor: int | None = None,
        pinned: Mapping[Spot, str] = {},
    ) -> bool:
        """Look for better words through these cells. True if there are proved to be none.

        If a word is `banned`, any words without it are better, down to the `floor`. Any letters
        that are `pinned` must be used.
        """
        self.work += SETUP_WORK
        region = dict.fromkeys(slot for cell in cells for slot in self._slots_at[cell])
        patterns = {slot: self._freed(slot, region) for slot in region}
        patterns = {slot: pattern for slot, pattern in patterns.items() if EMPTY in pattern}
        scores = [self._score(self.words[slot]) for slot in patterns]
        if not scores:
            return False
        for slot, pattern in patterns.items() if pinned else ():
            pairs = zip(self._problem.spots(slot), pattern, strict=True)
            patterns[slot] = "".join(pinned.get(spot, letter) for spot, letter in pairs)
        outside = [word for slot, word in self.words.items() if slot not in patterns]
        part = replace(
            self._problem,
            patterns=patterns,
            standing=[*self._problem.standing, *outside],
            floor=min(scores),
            score_needed=sum(scores) + 1,
            tenfold_points=TENFOLD_POINTS,
        )
        if banned is not None:
            part = replace(
                part, standing=[*part.standing, banned], floor=floor, score_needed=ANY_SCORE
            )
        for _ in range(MOST_OBJECTIONS):
            is_best, unwanted = self._search(part, budget, accepts)
            if not unwanted:
                return is_best
            self.work += SETUP_WORK
            part = self._without(part, unwanted, must_rise=banned is None)
        return False

    def _without(self, part: Problem, unwanted: Collection[str], must_rise: bool) -> Problem:
        part = replace(part, standing=[*part.standing, *unwanted])
        if must_rise:
            total = sum(self._score(self.words[slot]) for slot in part.patterns)
            return replace(part, score_needed=total + 1)
        return part

    def _search(
        self, part: Problem, budget: Budget, accepts: Callable[[Words], bool]
    ) -> tuple[bool, set[str]]:
        """Take ever better fills of a part, until one has new words that are objected to.

        Gives whether there was proved to be no better one, and those words.
        """
        search = Search(part, self._random)
        refused = 0
        improved = False
        unwanted: set[str] = set()
        while (status := search.run(budget, REGION_WORK - search.work)) is Status.SOLVED:
            found = search.words()
            self.work += JUDGING_WORK
            unwanted = set(self._objections(self.words | found)).difference(self.words.values())
            if unwanted or refused == MOST_REFUSED:
                break
            if accepts(self.words | found):
                self.words |= found
                search.require(sum(map(self._score, found.values())) + 1)
                improved = True
            else:
                refused += 1
        self.work += search.work
        return status is Status.IMPOSSIBLE and not improved, unwanted
