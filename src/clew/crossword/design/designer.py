"""Find patterns that fill: place the theme, part the lines, try a fill, repair, and repeat."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from clew.crossword.design._draft import Draft
from clew.crossword.design.drafters import Drafter
from clew.crossword.design.frame import Frame
from clew.crossword.fill.problem import Problem
from clew.crossword.fill.search import Search
from clew.crossword.grid import Grid, Slot
from clew.crossword.rules import SHORTEST
from clew.search import Status
from clew.search.budget import Budget

# Work is counted in the filler's steps, of which a core does some hundreds of millions a second.
FILL_WORK = 50_000  # for each slot, before a pattern is given up as too hard
SETUP_WORK = 15_000  # what it costs Python to check and set up each slot
FRAME_WORK = 1_200_000  # and to place the words and price the runs of a draft
REPAIRS = 12  # of one draft, before the next has its turn
FAILURE_PENALTY = 100  # added to a draft's cost for each that failed with its theme on those lines
MOST_WAITING = 30  # drafts


class Design(NamedTuple):
    """A pattern with just the words of its frame in it, and words that fill the rest."""

    grid: Grid
    words: dict[Slot, str]
    frame: Frame


class Designer:
    """Designs from one drafter. `blame` says how much each given word has been in the way."""

    def __init__(self, drafter: Drafter, budget: Budget) -> None:
        rules = drafter.rules
        self.drafter = drafter
        self._lexicon = drafter.lexicon
        self._budget = budget
        self._waiting: list[Draft] = []  # the most promising first
        self._failures: Counter[frozenset[int]] = Counter()  # by the theme's lines
        self.area = rules.height * rules.width
        self.work = 0
        self.patterns = 0  # on which a fill was tried
        self.blame: Counter[str] = Counter()
        with budget.paused():
            self._lexicon.catalogue(range(SHORTEST, max(rules.height, rules.width) + 1))

    def find(self, work: float, tick: Callable[[], None] | None = None) -> Design | None:
        """The next design, unless the work so far reaches `work` first, or the time runs out."""
        while self.work < work and not self._budget.spent:
            if design := self._attempt():
                return design
            if tick:
                tick()
        return None

    def _attempt(self) -> Design | None:
        """Make some drafts, and work on the most promising that is waiting until it fills."""
        for _ in range(self.drafter.at_once):
            self.work += FRAME_WORK
            if draft := self.drafter.draft(self.work / self.area):
                self.work += draft.design()
                self._waiting.append(draft)
        if not self._waiting:
            return None
        self._waiting.sort(key=self._penalised_cost)
        del self._waiting[MOST_WAITING:]
        draft = self._waiting.pop(0)
        for _ in range(REPAIRS):
            outcome = self._try(draft)
            if isinstance(outcome, Design):
                return outcome
            if not outcome or self._budget.spent:
                break
            self.work += draft.repair(outcome)
        self._failures[draft.frame.lines()] += 1
        return None

    def _penalised_cost(self, draft: Draft) -> int:
        """Lower for a better draft. The costs can flatter a layout, so its failures count too."""
        return draft.cost + FAILURE_PENALTY * self._failures[draft.frame.lines()]

    def _try(self, draft: Draft) -> Design | dict[Slot, float]:
        """A design, if the draft fills; otherwise how much each slot is to blame."""
        grid = draft.grid()
        self.work += SETUP_WORK * len(grid.slots)
        faulty = draft.faulty_slots(grid)
        if faulty is not None:
            return dict.fromkeys(faulty, 1.0)
        if not draft.meets_its_aims(grid):
            return {}
        floor = self.drafter.floor(self.work / self.area)
        problem = replace(Problem.of(grid, self._lexicon, None), floor=floor)
        if not self._are_words(problem.standing, draft.frame.words.values()):
            return {}
        search = Search(problem, self.drafter.random)
        status = search.run(self._budget, FILL_WORK * (10 + len(problem.patterns)))
        self.work += search.work
        self.patterns += 1
        if status is Status.SOLVED:
            return Design(grid, search.words(), draft.frame)
        trouble = search.trouble()
        baseline = min(trouble.values(), default=0)
        trouble = {slot: weight - baseline for slot, weight in trouble.items() if weight > baseline}
        self._blame_theme(grid, trouble)
        return trouble

    def _are_words(self, standing: Sequence[str], theme: Collection[str]) -> bool:
        """Whether the entries that theme letters alone spell are all different, and all listed."""
        if len(set(standing)) < len(standing):
            return False
        return all(word in theme or word in self._lexicon.scores for word in standing)

    def _blame_theme(self, grid: Grid, trouble: Mapping[Slot, float]) -> None:
        """Blame the theme words that cross the slot that failed most."""
        if trouble:
            worst = max(trouble, key=trouble.__getitem__)
            crossing = (grid.pattern(slot) for slot in grid.crossings(worst))
            self.blame.update(word for word in crossing if word in self.drafter.given)
