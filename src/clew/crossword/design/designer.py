"""Find patterns that fill: place the theme, part the lines, try a fill, repair, and repeat."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from clew.crossword.design._bar_draft import BarDraft
from clew.crossword.design._block_draft import BlockDraft
from clew.crossword.design._costs import Costs
from clew.crossword.design._draft import Draft
from clew.crossword.design._placing import Frame, cornered_frame, place_theme
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.fill.problem import Problem
from clew.crossword.fill.search import Search
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.rules import ROOMY_SIDE, Rules
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget

# Work is counted in the filler's steps, of which a core does some hundreds of millions a second.
FILL_WORK = 50_000  # for each slot, before a pattern is given up as too hard
SETUP_WORK = 15_000  # what it costs Python to check and set up each slot
FRAME_WORK = 700_000  # and to price the runs of a draft
WORD_WORK = 200_000  # and to place one theme word
DRAFTS = 6  # placings of the theme that are compared before one is tried
REPAIRS = 12  # of one draft, before the next has its turn
FAILURE_PENALTY = 100  # added to a draft's cost for each that failed with its theme on those lines
MOST_WAITING = 30  # drafts
MINI_SIDE = 7
CORNERED_DRAFTS = 12  # after which a mini gives up the corners that were drawn for it
# A roomy grid with no theme starts from two of the list's best long entries.
STARTERS = 30  # the fewest of one length that they are drawn from
PATIENT_STARTS = 60  # patterns tried, after which half the drafts do without them
STARTER_RANGE = 5  # points of score below those, within which others are as good


class _Targets(NamedTuple):
    """The shares of the limits that a designer keeps to until it has done `work` a square."""

    entries: float
    blocks: float
    cheaters: float
    work: int


_THEMED = _Targets(entries=1.0, blocks=1.0, cheaters=0.5, work=400_000)
_THEMELESS = _Targets(entries=0.95, blocks=0.86, cheaters=0.5, work=2_000_000)


class Design(NamedTuple):
    """A pattern with just its theme in it, and words that fill the rest."""

    grid: Grid
    words: dict[Slot, str]


class Designer:
    """Designs for one theme. `blame` says how much each theme word has been in the way."""

    def __init__(
        self, rules: Rules, lexicon: Lexicon, theme: Sequence[str], random: Random, budget: Budget
    ) -> None:
        self._rules = rules
        self._lexicon = lexicon
        self._theme = theme
        self._random = random
        self._budget = budget
        self._costs = Costs(lexicon, rules)
        self._waiting: list[Draft] = []  # the most promising first
        self._failures: Counter[frozenset[int]] = Counter()  # by the theme's lines
        self._drafts = 0
        self._corners: Frame | None = None
        if not theme and rules.style == "american" and max(rules.height, rules.width) <= MINI_SIDE:
            self._corners = cornered_frame(rules, random)
        self.work = 0
        self.patterns = 0  # on which a fill was tried
        self.blame: Counter[str] = Counter()
        with budget.paused():
            lexicon.catalogue(range(3, max(rules.height, rules.width) + 1))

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
        for _ in range(DRAFTS if self._theme else 1):
            if draft := self._new_draft():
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

    def _new_draft(self) -> Draft | None:
        self.work += FRAME_WORK + WORD_WORK * len(self._theme)
        frame = place_theme(self._draft_rules(), self._theme or self._starters(), self._random)
        if isinstance(frame, str):
            self.blame[frame] += 1
            return None
        if self._corners and self._drafts < CORNERED_DRAFTS:
            frame = replace(frame, squares=dict(self._corners.squares))
        self._drafts += 1
        kind = BarDraft if self._rules.style == "barred" else BlockDraft
        draft = kind(frame, self._costs.table(frame), self._random)
        self.work += draft.design()
        return draft

    def _draft_rules(self) -> Rules:
        """The rules for a new draft: at first stricter than they need be, as a setter's are."""
        rules = self._rules
        targets = _THEMED if self._theme else _THEMELESS
        if self.work > targets.work * rules.height * rules.width:
            return rules
        if rules.style != "american":
            spare = self._random.below(rules.entries - rules.least_entries + 1)
            return rules._replace(entries=rules.entries - spare // 2 * 2)  # they come in pairs
        if min(rules.height, rules.width) < ROOMY_SIDE:
            spare = self._random.below(rules.threes // 2 + 1)
            return rules._replace(threes=rules.threes - spare)
        return rules._replace(
            entries=round(rules.entries * targets.entries),
            blocks=round(rules.blocks * targets.blocks),
            cheaters=round(rules.cheaters * targets.cheaters),
        )

    def _starters(self) -> list[str]:
        """Two long entries to build on, so that a grid with no theme is not all short words."""
        side = self._rules.width
        if side < ROOMY_SIDE:
            return []
        if self.patterns > PATIENT_STARTS and self._random.below(2) == 0:
            return []
        length = self._random.choice([*range(8, min(side, 16) - 3), 10, min(side, 15)])
        shelf = self._lexicon.shelf(length)
        if len(shelf.words) < STARTERS:
            return []
        least = shelf.scores[STARTERS - 1] - STARTER_RANGE
        best = shelf.words[: int((shelf.scores >= least).sum())]
        return list(dict.fromkeys(self._random.choice(best) for _ in range(2)))

    def _try(self, draft: Draft) -> Design | dict[Slot, float]:
        """A design, if the draft fills; otherwise how much each slot is to blame."""
        grid = draft.grid()
        self.work += SETUP_WORK * len(grid.slots)
        faulty = draft.faulty_slots(grid)
        if faulty is not None:
            return dict.fromkeys(faulty, 1.0)
        problem = Problem.of(grid, self._lexicon, None)
        if not self._are_words(problem.standing, draft.frame.words.values()):
            return {}
        search = Search(problem, self._random)
        status = search.run(self._budget, FILL_WORK * (10 + len(problem.patterns)))
        self.work += search.work
        self.patterns += 1
        if status is Status.SOLVED:
            return self._design(grid, search.words())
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

    def _design(self, grid: Grid, words: dict[Slot, str]) -> Design:
        if self._theme:
            return Design(grid, words)
        filled = grid.with_words(words)  # the starters become entries like any other
        blank = grid.with_words({slot: EMPTY * slot.length for slot in grid.slots})
        return Design(blank, {slot: filled.pattern(slot) for slot in grid.slots})

    def _blame_theme(self, grid: Grid, trouble: Mapping[Slot, float]) -> None:
        """Blame the theme words that cross the slot that failed most."""
        if trouble:
            worst = max(trouble, key=trouble.__getitem__)
            crossing = (grid.pattern(slot) for slot in grid.crossings(worst))
            self.blame.update(word for word in crossing if word in self._theme)
