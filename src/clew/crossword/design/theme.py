"""Places for theme words in a pattern that is already drawn."""

from collections.abc import Iterable, Sequence

from clew.crossword.fill import reasons
from clew.crossword.fill.lexicon import lexicon_of
from clew.crossword.fill.problem import Problem, spelt_out
from clew.crossword.fill.search import Search
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.errors import InputError
from clew.rng import Random, seed_or_new
from clew.search import Status
from clew.search.budget import Budget
from clew.text import listed
from clew.words.scored import WordList
from clew.words.word_lists import Vocabulary, word_list

TRIAL_WORK = 250_000  # for each slot, before a grid is given up as too hard
MOST_THEME_TRIALS = 150


def _fills(
    grid: Grid, words: WordList, max_shared: int | None, random: Random, budget: Budget
) -> bool:
    """Whether a short search finds a fill."""
    problem = Problem.of(grid, lexicon_of(words), max_shared)
    if reasons.at_a_glance(grid, problem):
        return False
    search = Search(problem, random)
    return search.run(budget, TRIAL_WORK * (10 + len(problem.patterns))) is Status.SOLVED


def _matches(pattern: str, word: str) -> bool:
    if len(pattern) != len(word):
        return False
    return all(given in (EMPTY, letter) for given, letter in zip(pattern, word, strict=True))


def with_theme(
    grid: Puzzle,
    theme: Iterable[str],
    words: Vocabulary = None,
    *,
    max_shared: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> tuple[Grid, list[str]]:
    """The `grid` with the `theme` placed where `words` still fill the rest; and what had no place.

    Places across are tried first, and of those the mirror of a theme entry. `max_shared`, `seed`
    and `timeout` are as for `fill`.
    """
    grid = as_crossword(grid).grid
    vocabulary = word_list(words)
    random = Random(seed_or_new(seed))
    budget = Budget(timeout)
    present = {grid.answer(slot) for slot in grid.slots}
    wanted = sorted(
        (word for word in WordList(list(theme)) if word not in present), key=len, reverse=True
    )
    best = (grid, wanted)
    trials = 0

    def places(current: Grid, word: str) -> list[Slot]:
        def preference(slot: Slot) -> tuple[str, bool]:
            row, col = slot.cells[-1]
            mirror = slot._replace(row=grid.height - 1 - row, col=grid.width - 1 - col)
            return slot.direction, current.answer(mirror) not in wanted

        fitting = [
            slot
            for slot in current.slots
            if not current.is_full(slot) and _matches(spelt_out(current, slot), word)
        ]
        random.shuffle(fitting)
        return sorted(fitting, key=preference)

    def extend(current: Grid, index: int, skipped: list[str]) -> None:
        nonlocal best, trials
        if len(skipped) + len(wanted) - index < len(best[1]):
            best = current, skipped + wanted[index:]
        if index == len(wanted):
            return
        for slot in places(current, wanted[index]):
            if trials >= MOST_THEME_TRIALS or budget.spent or len(skipped) >= len(best[1]):
                return
            trials += 1
            trial = current.with_words({slot: wanted[index]})
            if _fills(trial, vocabulary, max_shared, random, budget):
                extend(trial, index + 1, skipped)
        if len(skipped) + 1 < len(best[1]):
            extend(current, index + 1, [*skipped, wanted[index]])

    if len(wanted) > MOST_THEME_TRIALS:
        raise InputError(
            f"there may be at most {MOST_THEME_TRIALS} theme words", hint="put them in a word list"
        )
    extend(grid, 0, [])
    return best


def no_place_for(unplaced: Sequence[str]) -> str:
    """What to tell a user of the words that were left out."""
    return f"no place was found for {listed(list(unplaced), len(unplaced))}"
