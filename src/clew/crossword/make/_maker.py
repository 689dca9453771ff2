"""Make one filled grid: find several designs, and polish the best."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.grid import Grid
from clew.crossword.make._candidate import Candidate
from clew.crossword.make._merits import Task, merits_for
from clew.crossword.make._obstacles import foreign_letters, why_no_grid
from clew.crossword.make._recipe import Recipe
from clew.crossword.make._seeker import Found, Seeker
from clew.crossword.make._topic import offered
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget
from clew.search.workers import Stop
from clew.text import listed
from clew.words.scored import list_of

# Effort is counted as the seeker counts it.
CHOOSING_EFFORT = 1_000_000  # in all, as long as which more designs are sought
TRIAL_POLISH = 40_000  # of each design, to see what it is worth
FINAL_POLISH = 500_000
GATHERING = 1_500_000  # of each design, to bring in the letters that it must have
GATHERING_PATIENCE = 6_000_000  # for further designs, if those cannot have them
MOST_GATHERINGS = 6
MOST_DESIGNS = 12
MOST_ARROWWORDS = 2  # their fills are all much alike in worth
SEEKING_SHARE = 0.75  # of a timeout; the rest is to polish, or to try out advice
ADVICE_ZEAL = 0.15  # times the usual patience, for each change that might be advised


class Outcome(NamedTuple):
    """A filled grid, or the reason that there is none."""

    status: Status
    grid: Grid | None = None
    reason: str | None = None


def _seeker(recipe: Recipe, task: Task, budget: Budget, tell: Callable[[str], None]) -> Seeker:
    cluer = recipe.cluer()
    lexicon = Lexicon(list_of(merits_for(recipe, cluer, task)))
    seed = Random(recipe.request.seed, task.number).bits()
    return Seeker(recipe, lexicon, cluer, seed, budget, tell)


def _works(task: Task, budget: Budget, tell: Callable[[str], None], recipe: Recipe) -> bool:
    """Whether another recipe soon gives a grid. If so, it will for the user too."""
    if budget.spent:
        return False  # without indexing the list again
    seeker = _seeker(recipe, task, budget, lambda _: tell("no grid; trying what might help"))
    seeker.zeal = ADVICE_ZEAL
    return seeker.required() is not None


def _candidates(
    found: Found, most: int, seeker: Seeker, budget: Budget, tick: Callable[[], None]
) -> list[Candidate]:
    """A first design and those that soon follow it, the worthiest first."""
    designer = found.designer
    candidates: list[Candidate] = []
    candidate: Candidate | None = found.candidate
    while candidate is not None:
        candidate.polish(TRIAL_POLISH * designer.area, budget, tick)
        designer.work += TRIAL_POLISH * designer.area
        candidates.append(candidate)
        if len(candidates) == most:
            break
        candidate = seeker.next_from(designer, CHOOSING_EFFORT)
    return sorted(candidates, key=Candidate.worth, reverse=True)


def _with_letters(
    letters: str,
    candidates: Iterable[Candidate],
    area: int,
    budget: Budget,
    tick: Callable[[], None],
) -> Candidate:
    """The first design that can be given some letters, or else the one that lacks the fewest."""
    tried = []
    for candidate in islice(candidates, MOST_GATHERINGS):
        candidate.gather(letters, GATHERING * area, budget, tick)
        tried.append(candidate)
        if not candidate.lacking():
            break
    return min(tried, key=lambda candidate: len(candidate.lacking()))


def make_grid(
    recipe: Recipe, task: Task, stop: Stop, progress: Callable[[str], None] | None = None
) -> Outcome:
    """One puzzle's filled grid. It depends only on the recipe and the task."""
    tell = progress or (lambda news: None)
    if reason := foreign_letters(recipe):
        return Outcome(Status.TIMEOUT, reason=reason)
    timeout = recipe.request.timeout
    budget = Budget(timeout, stop)
    seeking = Budget(None if timeout is None else SEEKING_SHARE * timeout, stop)
    seeker = _seeker(recipe, task, seeking, tell)
    found = seeker.required()
    while found is None and timeout is not None and not seeking.spent:
        seeker.try_harder()
        found = seeker.required()
    if found is None:
        reason = why_no_grid(recipe, seeker.blame, partial(_works, task, budget, tell))
        return Outcome(Status.TIMEOUT, reason=reason)
    base = found
    found = seeker.with_more(base)
    if recipe.bank.topic:
        random = Random(recipe.request.seed, task.number)
        found = seeker.with_topic(base, found, offered(recipe, recipe.cluer(), task.uses, random))
    tick = partial(tell, "polishing the fill")
    area = found.designer.area
    further = iter(partial(seeker.next_from, found.designer, GATHERING_PATIENCE), None)
    most = MOST_ARROWWORDS if recipe.rules.style == "arrowword" else MOST_DESIGNS
    candidates = chain(_candidates(found, most, seeker, budget, tick), further)
    best = _with_letters(recipe.wanted_letters(), candidates, area, budget, tick)
    if recipe.solution_word and best.lacking():
        lacking = listed(list(dict.fromkeys(best.lacking())))
        reason = f"no fill had enough of {lacking} for the solution word; try a shorter one"
        return Outcome(Status.TIMEOUT, reason=reason)
    best.polish(FINAL_POLISH * area, budget, tick)
    return Outcome(Status.SOLVED, best.filled())
