"""Take entries out of a filled puzzle, and change as little else as can be."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping

from clew.crossword.grid import Grid
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.crossword.replace._blocks import can_move_blocks
from clew.crossword.replace._mender import FULL, Mender
from clew.crossword.replace._obstacles import Obstacle, at_a_glance, why_not
from clew.crossword.replace._recast import (
    as_codeword_again,
    plain_requests,
    with_same_solution_word,
)
from clew.crossword.replace._request import TOPICAL, Entries, Names, names_in, terms_for
from clew.crossword.replace._request import Request as Request
from clew.crossword.replace._result import Change as Change
from clew.crossword.replace._result import Replacement as Replacement
from clew.crossword.replace._result import finished
from clew.crossword.replace._terms import Terms
from clew.errors import whole_number
from clew.rng import seed_or_new
from clew.search.budget import Budget
from clew.words import Bank
from clew.words.scored import MAX_SCORE
from clew.words.word_lists import Vocabulary, word_list

Tell = Callable[[str], None]


def replace(
    puzzle: Puzzle,
    entries: Entries,
    words: Vocabulary = None,
    *,
    keep: Names = (),
    unlock: Names = (),
    ban: Iterable[str] = (),
    min_score: int | None = None,
    same_blocks: bool = False,
    bank: Bank | None = None,
    seed: int = 0,
    timeout: float | None = None,
    progress: Tell | None = None,
) -> Replacement:
    """A `puzzle` without some `entries`, and with as few others changed as can be found.

    An entry is an answer or a slot; a mapping gives each the word to put in its place, with any
    circles in brackets and any clue after a colon. The theme and the user's own entries stay, as
    do those to `keep`, unless they are named to `unlock`. No word to `ban` comes in, or stays. Nor
    does one come in that is much weaker than those that go, unless a `min_score` sets the least.
    A block moves only as a last resort, and never with `same_blocks`.

    `words` defaults to those of the `bank`, which clues the new entries if the puzzle has clues.
    Another `seed` may give other clues. The search stops after `timeout` seconds, and calls
    `progress` often with a line of news.
    """
    ways = replacements(
        puzzle,
        entries,
        words,
        keep=keep,
        unlock=unlock,
        ban=ban,
        min_score=min_score,
        same_blocks=same_blocks,
        bank=bank,
        seed=seed,
        timeout=timeout,
        progress=progress,
    )
    return next(ways)


def replacements(
    puzzle: Puzzle,
    entries: Entries,
    words: Vocabulary = None,
    *,
    keep: Names = (),
    unlock: Names = (),
    ban: Iterable[str] = (),
    min_score: int | None = None,
    same_blocks: bool = False,
    bank: Bank | None = None,
    seed: int = 0,
    timeout: float | None = None,
    progress: Tell | None = None,
) -> Iterator[Replacement]:
    """Alternatives, lazily and the best first, each with other words in place of the `entries`.

    If there is none at all, the one result says why. The `timeout` is for them all. `puzzle`,
    `words`, `keep`, `unlock`, `ban`, `min_score`, `same_blocks`, `bank`, `seed` and `progress` are
    as for `replace`.
    """
    chosen = dict.fromkeys(names_in(entries))
    if isinstance(entries, Mapping):
        chosen = dict(zip(chosen, entries.values(), strict=True))
    if min_score is not None:
        min_score = whole_number("the least score", min_score, -MAX_SCORE, MAX_SCORE)
    request = Request(
        puzzle=as_crossword(puzzle),
        entries=chosen,
        words=None if words is None else word_list(words),
        keep=names_in(keep),
        unlock=names_in(unlock),
        ban=names_in(ban),
        min_score=min_score,
        same_blocks=same_blocks,
        bank=bank,
        seed=seed_or_new(seed),
    )
    return results(request, Budget(timeout), progress or (lambda news: None))


def results(
    request: Request, budget: Budget, tell: Tell = lambda news: None
) -> Iterator[Replacement]:
    """As `replacements`. The request is checked at once, before any result is asked for."""
    if request.puzzle.code:
        tries = [results(each, budget, tell) for each in plain_requests(request)]
        return (as_codeword_again(result, request) for result in _first_to_work(tries))
    found = _results(request, terms_for(request), budget, tell)
    return (with_same_solution_word(result, request) for result in found)


def _first_to_work(tries: list[Iterator[Replacement]]) -> Iterator[Replacement]:
    for found in tries:
        first = next(found)
        if first or found is tries[-1]:
            yield first
            yield from found
            return


def _results(request: Request, terms: Terms, budget: Budget, tell: Tell) -> Iterator[Replacement]:
    """The entries of a topic give way only if they must, but sooner than a block does."""
    holds_a_topic = TOPICAL in terms.holders.values()
    may_move = can_move_blocks(terms) and not request.same_blocks and not holds_a_topic
    obstacle = at_a_glance(terms)
    if not request.topic_gives_way:
        budget.restart()
    grid = None if obstacle else _new_grid(terms, request.seed, may_move, budget, tell)
    if grid is None and holds_a_topic:
        yield from results(request._replace(topic_gives_way=True), budget, tell)
    elif grid is None:
        yield _failure(obstacle or why_not(request, terms, may_move, budget, tell))
    while grid is not None:
        result = finished(request, terms, grid)
        with budget.paused():
            yield result
        offered = _offered(terms, result)
        if not offered:
            return
        terms = dataclasses.replace(terms, barred=terms.barred | offered)
        grid = _new_grid(terms, request.seed, bool(result.moved), budget, tell)


def _new_grid(terms: Terms, seed: int, may_move: bool, budget: Budget, tell: Tell) -> Grid | None:
    mender = Mender(terms, seed, budget, tell)
    grid = mender.with_same_blocks(FULL)
    if grid is None and may_move:
        return mender.with_other_blocks()
    return grid


def _offered(terms: Terms, result: Replacement) -> set[str]:
    """What the next alternative must do without: the words found for the entries that were named.

    If the user chose them all, it is the first of the other new words.
    """
    found = [change for change in result.changes if change.after not in terms.chosen.values()]
    named = set(map(terms.puzzle.answer, terms.wanted))
    in_their_place = [change for change in found if change.before in named]
    return {change.after for change in in_their_place or found[:1]}


def _failure(obstacle: Obstacle) -> Replacement:
    return Replacement(obstacle.status, None, reason=obstacle.reason, holders=obstacle.holders)
