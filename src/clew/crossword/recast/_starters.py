"""The fewest things to show a solver, so that a puzzle has one solution.

A *rival* is another solution, known by the things in which it differs from the answer. To rule it
out, one of those must be shown. So the starters must meet every rival: they are a *hitting set*.
There are too many rivals to list, so they are found as they are needed. The least set that meets
those found so far is no larger than the true least; once it leaves no rival, it is the true least.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from clew.crossword.grid import EMPTY
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword
from clew.errors import InputError
from clew.messages import Message, Option
from clew.search import OutOfTime
from clew.search.budget import Budget

T = TypeVar("T", bound=Hashable)


def _count_apart(rivals: Sequence[int]) -> int:
    """Some rivals that have nothing in common each need a starter of their own."""
    count = 0
    covered = 0
    for rival in rivals:
        if not rival & covered:
            count += 1
            covered |= rival
    return count


def _hitting_set(rivals: list[int], most: int, budget: Budget) -> int | None:
    """At most so many things that meet every rival. A set of things has a bit for each."""
    if not rivals:
        return 0
    if budget.spent:
        raise OutOfTime(0)
    rivals = sorted(rivals, key=int.bit_count)
    if _count_apart(rivals) > most:
        return None
    untried = rivals[0]
    while untried:
        thing = untried & -untried
        rest = _hitting_set([each for each in rivals if not each & thing], most - 1, budget)
        if rest is not None:
            return rest | thing
        untried ^= thing
        rivals = [each & ~thing for each in rivals]  # no set with it will do
    return None


def fewest_starters(
    things: Sequence[T], rival_despite: Callable[[set[T]], Collection[T] | None], budget: Budget
) -> set[T]:
    """The fewest of some things to show, the earlier ones by choice.

    `rival_despite` gives a rival that agrees with some things, if there is one.
    """
    bits = {thing: 1 << at for at, thing in enumerate(things)}
    rivals: list[int] = []
    starters: set[T] = set()
    while (rival := rival_despite(starters)) is not None:
        rivals.append(sum(bits[thing] for thing in rival))
        most = len(starters)
        while (chosen := _hitting_set(rivals, most, budget)) is None:
            most += 1
        starters = {thing for thing in things if bits[thing] & chosen}
    return starters


def without_clues(subject: Puzzle, form: str) -> Crossword:
    """A filled puzzle as just its letters and its credits."""
    puzzle = as_crossword(subject)
    if not puzzle.slots or any(EMPTY in row for row in puzzle.grid.rows):
        hint = Message("fill it first with ", Option("crossword.fill"))
        raise InputError(f"a {form} is made from a grid that is full of words", hint=hint)
    return replace(
        puzzle,
        clues={},
        links={},
        labels={},
        other_clues=(),
        shown=frozenset(),
        clue_squares={},
        code="",
        extras=puzzle.extras._replace(clues={}),
    )
