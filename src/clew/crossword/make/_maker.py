"""Make one filled grid: find several designs, clear their faults, and polish the best."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from clew.crossword.design.designer import MINI_SIDE, Design, Designer
from clew.crossword.editing.clueing import Cluer
from clew.crossword.fill.improve import Improver, Words
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.fill.problem import Problem
from clew.crossword.grid import Grid
from clew.crossword.make._obstacles import foreign_letters, why_no_grid
from clew.crossword.make._recipe import Recipe
from clew.crossword.rules import count_cheaters, count_threes
from clew.rng import Random, keys
from clew.search import Status
from clew.search.budget import Budget
from clew.search.workers import Stop
from clew.words.scored import list_of

# Effort is counted in the filler's steps, so that a seed gives the same puzzle on any machine.
# These are for each square of the grid. On a 15x15, a million is about a second.
PATIENCE = 17_000_000  # to find a first design, unless there is a timeout
CHOOSING_WORK = 700_000  # in all, as long as which more designs are sought
TRIAL_POLISH = 100_000  # of each design, to see what it is worth
FINAL_POLISH = 900_000
MOST_DESIGNS = 6
EVICTIONS = 40  # tries at clearing a design's faults, before it is given up
# An entry's merit is its score, less these.
PLAIN_SCORE = 65  # below this, a score counts against an entry more and more
UNCLUED = 12
REPEAT = 30  # for an entry of an earlier puzzle in the batch
FURTHER_REPEAT = 10  # for each further one
WORST_MERIT = -40
JITTER = 8  # each puzzle likes each word up to this much more, so that seeds differ in their words
MINI_JITTER = 24  # a mini has so few fills that the best would else be the same for every seed
# And a design is worth its mean merit, with these for each of its features.
LONG_ENTRY = 0.25
LONG = 8  # letters
CHEATER = -0.15
THREE = -0.1


class Task(NamedTuple):
    """One puzzle of a batch."""

    number: int
    uses: Mapping[str, int]  # how many earlier puzzles have each entry


class Outcome(NamedTuple):
    """A filled grid, or the reason that there is none."""

    status: Status
    grid: Grid | None = None
    reason: str | None = None


def _merits(recipe: Recipe, cluer: Cluer, task: Task) -> dict[str, int]:
    """How welcome each word is. One very weak entry spoils a puzzle more than two dull ones."""
    scores = recipe.vocabulary()
    is_usual_scale = min(scores.values()) >= 0 and max(scores.values()) <= 100
    merit_of = {score: score for score in set(scores.values())}
    if is_usual_scale:
        merit_of = {score: score - max(0, PLAIN_SCORE - score) ** 2 // 12 for score in merit_of}
    most = MINI_JITTER if max(recipe.rules.height, recipe.rules.width) <= MINI_SIDE else JITTER
    jitters = keys(recipe.seed, range(task.number, task.number + 1), len(scores))[0] % most
    pairs = zip(scores.items(), jitters.tolist(), strict=True)
    merits = {word: merit_of[score] + jitter for (word, score), jitter in pairs}
    if recipe.scores is not None:
        for word in merits:
            if not cluer.has_clue(word):
                merits[word] -= UNCLUED
    for word, times in task.uses.items():
        if word in merits:
            lowered = merits[word] - REPEAT - FURTHER_REPEAT * (times - 1)
            merits[word] = max(lowered, min(merits[word], WORST_MERIT))
    return merits


class _Candidate:
    """A design whose fill is being bettered. Only the theme's own words cannot change."""

    def __init__(self, design: Design, lexicon: Lexicon, cluer: Cluer, random: Random) -> None:
        self._grid = design.grid
        self._problem = Problem.of(design.grid, lexicon, None)
        self._improver = Improver(self._problem, design.words, random)
        self._cluer = cluer
        self._random = random

    @property
    def work(self) -> int:
        return self._improver.work

    def _faults(self, words: Words) -> list[tuple[str, str]]:
        """The pairs of entries at fault. Those between two theme words are the user's to keep."""
        standing = self._problem.standing
        pairs = self._cluer.faults([*standing, *words.values()])
        return [
            (one, other) for one, other in pairs if one not in standing or other not in standing
        ]

    def clear_faults(self, budget: Budget) -> bool:
        """Refill until no stem repeats and each entry has a safe clue. False if that fails."""
        for _ in range(EVICTIONS):
            faults = self._faults(self._improver.words)
            if not faults:
                return True
            pair = self._random.choice(faults)
            slots = [slot for slot, word in self._improver.words.items() if word in pair]
            self._improver.evict(self._random.choice(slots), budget, self._fewer_than(len(faults)))
        return not self._faults(self._improver.words)

    def _fewer_than(self, count: int) -> Callable[[Words], bool]:
        return lambda words: len(self._faults(words)) < count

    def polish(self, work: int, budget: Budget, tick: Callable[[], None]) -> None:
        """Raise the merit for some more work, with no new fault."""
        stop_at = self.work + work
        allowance = Budget(stop=lambda: self.work >= stop_at or budget.spent)
        self._improver.run(math.inf, allowance, self._fewer_than(1), tick)

    def worth(self) -> float:
        merits = [self._problem.lexicon.scores[word] for word in self._improver.words.values()]
        mean = sum(merits) / max(len(merits), 1)
        long_entries = [slot for slot in self._grid.slots if slot.length >= LONG]
        flaws = CHEATER * count_cheaters(self._grid) + THREE * count_threes(self._grid)
        return mean + LONG_ENTRY * len(long_entries) + flaws

    def filled(self) -> Grid:
        return self._grid.with_words(self._improver.words)


def _with_theme_across(grid: Grid, recipe: Recipe) -> Grid:
    """The grid, or its reflection in the diagonal if more of the theme then reads across."""
    if grid.height != grid.width or recipe.rules.symmetry == "mirror":
        return grid
    directions = [slot.direction for slot in grid.slots if grid.pattern(slot) in recipe.theme]
    if directions.count("down") <= directions.count("across"):
        return grid
    bars = [(col, row, "below" if side == "right" else "right") for row, col, side in grid.bars]
    return Grid(map("".join, zip(*grid.rows, strict=True)), bars=bars)


def make_grid(
    recipe: Recipe, task: Task, stop: Stop, progress: Callable[[str], None] | None = None
) -> Outcome:
    """One puzzle's filled grid. It depends only on the recipe and the task."""
    tell = progress or (lambda news: None)
    cluer = recipe.cluer()
    lexicon = Lexicon(list_of(_merits(recipe, cluer, task)))
    if reason := foreign_letters(recipe, lexicon):
        return Outcome(Status.TIMEOUT, reason=reason)
    budget = Budget(recipe.timeout, stop)
    random = Random(recipe.seed, task.number)
    designer = Designer(recipe.rules, lexicon, recipe.theme, random, budget)
    area = recipe.rules.height * recipe.rules.width
    patience = PATIENCE * area if recipe.timeout is None else math.inf

    def tick() -> None:
        tell(f"designing: {designer.patterns:,} patterns tried")

    candidates: list[_Candidate] = []
    while len(candidates) < MOST_DESIGNS:
        design = designer.find(CHOOSING_WORK * area if candidates else patience, tick)
        if design is None:
            break
        candidate = _Candidate(design, lexicon, cluer, random)
        if candidate.clear_faults(budget):
            candidate.polish(TRIAL_POLISH * area, budget, tick)
            candidates.append(candidate)
        designer.work += candidate.work
    if not candidates:
        tell("no grid; looking for the word that is in the way")
        return Outcome(Status.TIMEOUT, reason=why_no_grid(recipe, lexicon, designer, budget))
    best = max(candidates, key=_Candidate.worth)
    best.polish(FINAL_POLISH * area, budget, lambda: tell("polishing the fill"))
    return Outcome(Status.SOLVED, _with_theme_across(best.filled(), recipe))
