"""How welcome each word is in one puzzle. Its merit is its score, with these added or taken off."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from clew.crossword.design.drafters import MINI_SIDE
from clew.crossword.editing.clueing import Cluer
from clew.crossword.make._recipe import MEMORABLE, Recipe
from clew.crossword.rules import LONG
from clew.rng import keys
from clew.words import Bank
from clew.words.stems import CACHED

PLAIN_SCORE = 65  # below this, a score counts against an entry more and more
GOOD_SCORE = 70
LIVELY = 20  # for a long phrase or name that scores that well
TOPICAL = 60  # for an entry of the puzzle's topic
UNCLUED = 12
HYPHEN = 3  # for each that its clue needs in an arrowword
REPEAT = 36  # for an entry of an earlier puzzle
FURTHER_REPEAT = 4  # for each further one
STALE = 40  # for each time that it would repeat a clue of its level, or would be remembered
WORST_MERIT = -50
JITTER = 8  # each puzzle likes each word up to this much more, so that seeds differ in their words
# A mini, or a child's puzzle, has so few good fills that the best would else suit every seed.
WIDE_JITTER = 24


class Task(NamedTuple):
    """One puzzle of a batch."""

    number: int
    uses: Mapping[str, int]  # how many earlier puzzles have each entry


def _by_score(recipe: Recipe, scores: Mapping[str, int], number: int) -> dict[str, int]:
    """One very weak entry spoils a puzzle more than two dull ones."""
    is_usual_scale = min(scores.values()) >= 0 and max(scores.values()) <= 100
    merit_of = {score: score for score in set(scores.values())}
    if is_usual_scale:
        merit_of = {score: score - max(0, PLAIN_SCORE - score) ** 2 // 12 for score in merit_of}
    is_mini = max(recipe.rules.height, recipe.rules.width) <= MINI_SIDE
    most = WIDE_JITTER if is_mini or recipe.request.is_for_a_child else JITTER
    jitters = keys(recipe.request.seed, range(number, number + 1), len(scores))[0] % most
    pairs = zip(scores.items(), jitters.tolist(), strict=True)
    return {word: merit_of[score] + jitter for (word, score), jitter in pairs}


@lru_cache(CACHED)
def _count_clues(bank: Bank, entry: str) -> int:
    return len(bank.sourced_clues(entry).texts)


def _repeat_cost(recipe: Recipe, entry: str, times: int) -> int:
    """Of an entry that has been used some times before."""
    fresh_uses = 1 if len(entry) >= MEMORABLE else max(1, _count_clues(recipe.bank, entry))
    stale_uses = max(0, times + 1 - fresh_uses)
    return REPEAT + FURTHER_REPEAT * (times - 1) + STALE * stale_uses


def merits_for(recipe: Recipe, cluer: Cluer, task: Task) -> dict[str, int]:
    """A word whose every clue was spent on a puzzle to avoid is not welcome at all."""
    scores = recipe.vocabulary()
    if recipe.request.avoid:
        scores = {word: score for word, score in scores.items() if not cluer.is_spent(word)}
    if not scores:
        return {}
    merits = _by_score(recipe, scores, task.number)
    if not recipe.is_foreign:
        for word in recipe.bank.lively:
            if len(word) >= LONG and scores.get(word, 0) >= GOOD_SCORE:
                merits[word] += LIVELY
    for word in recipe.bank.topic_entries:
        if word in merits:
            merits[word] += TOPICAL
    for word, hyphens in cluer.hyphens_needed().items():
        if word in merits:
            merits[word] -= HYPHEN * hyphens
    if recipe.request.words is not None:
        for word in merits:
            if not cluer.has_clue(word):
                merits[word] -= UNCLUED
    for word, times in (Counter(task.uses) + Counter(recipe.earlier_answers())).items():
        if word in merits:
            lowered = merits[word] - _repeat_cost(recipe, word, times)
            merits[word] = max(lowered, min(merits[word], WORST_MERIT))
    return merits
