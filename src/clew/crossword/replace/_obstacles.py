"""What holds an entry in place, and what was found to free it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from clew.crossword.editing.holding import THEMED, slots_named
from clew.crossword.fill import reasons
from clew.crossword.fill.search import Search
from clew.crossword.grid import Slot
from clew.crossword.replace._mender import BRIEF, Mender
from clew.crossword.replace._nearest import Nearest
from clew.crossword.replace._request import Request, terms_for
from clew.crossword.replace._site import Site
from clew.crossword.replace._terms import Terms
from clew.messages import Message, Option
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget
from clew.text import listed
from clew.words.word_lists import word_list

PROOF_WORK = 50_000_000
MOST_NAMED = 4  # slots in a list
MOST_UNLOCKED = 5  # holders that are each tried without


class Obstacle(NamedTuple):
    """Why nothing was changed. The `holders` are the entries that it names, which must stay."""

    status: Status
    reason: str
    holders: tuple[Slot, ...] = ()


def _named(terms: Terms, slot: Slot) -> str:
    return f"{slot.name} {terms.puzzle.answer(slot)}"


def _with_signs(terms: Terms, holders: list[Slot]) -> str:
    return listed([f"{_named(terms, slot)} ({terms.holders[slot]})" for slot in holders])


def _in_the_way_of(terms: Terms) -> str:
    are = "is" if len(terms.wanted) == 1 else "are"
    if len(terms.chosen) == len(terms.wanted):
        words = [f"{word} at {slot.name}" for slot, word in terms.chosen.items()]
        return f"{listed(words)} {are} kept out"
    return f"{listed([_named(terms, slot) for slot in terms.wanted])} {are} held in place"


def _unlocking(terms: Terms, slots: list[Slot]) -> Option:
    return Option("unlock", ",".join(map(terms.puzzle.answer, slots)))


def at_a_glance(terms: Terms) -> Obstacle | None:
    """An entry that must stay was named, or a chosen word would change a letter that must."""
    grid = terms.puzzle.grid
    for slot in terms.wanted:
        if slot in terms.holders:
            cause = f"{_named(terms, slot)} is {terms.holders[slot]}, so it stays"
            advice = Message(", unless you add ", _unlocking(terms, [slot]))
            return Obstacle(Status.IMPOSSIBLE, Message(cause, advice), (slot,))
    for slot, word in terms.chosen.items():
        written = grid.with_words({slot: word})
        spoilt = [other for other in terms.holders if written.answer(other) != grid.answer(other)]
        if spoilt:
            cause = f"{word} at {slot.name} would change {_with_signs(terms, spoilt)}"
            advice = Message(", which ", _unlocking(terms, spoilt), " allows")
            return Obstacle(Status.IMPOSSIBLE, Message(cause, advice), tuple(spoilt))
        if any(written.rows[row][col] != grid.rows[row][col] for row, col in terms.marked):
            cause = f"{word} at {slot.name} would change a letter that you marked or typed"
            advice = Message(", which ", _unlocking(terms, [slot]), " allows")
            return Obstacle(Status.IMPOSSIBLE, Message(cause, advice), (slot,))
    return None


def _stuck(site: Site, budget: Budget) -> tuple[Status, list[Slot]]:
    """Whether it is proved that nothing will do with these blocks, and the slots to blame."""
    problem = site.problem(site.words, site.floor(site.words))
    search = Search(problem, Random(0))
    if search.run(budget, PROOF_WORK) is Status.IMPOSSIBLE:
        core = reasons.failing_set(site.grid, problem, search.trouble(), search.work, budget)
        return Status.IMPOSSIBLE, list(dict.fromkeys([*site.faulty, *core.slots]))
    nearest = Nearest(site, BRIEF.nodes, budget)
    is_proved = nearest.best() is None and nearest.is_exhausted
    crossings = (other for slot in site.faulty for other in site.grid.crossings(slot))
    near = [*site.faulty, *(slot for slot in crossings if slot not in site.terms.holders)]
    return Status.IMPOSSIBLE if is_proved else Status.TIMEOUT, list(dict.fromkeys(near))


def _changes_to_try(
    request: Request, terms: Terms, holders: list[Slot]
) -> Iterator[tuple[Message, Request]]:
    """The least costly first."""
    if request.words is None and request.bank is None and request.puzzle.clues:
        yield Message(Option("words", "english")), request._replace(words=word_list(None))
    lowest, _ = terms.lexicon.score_range
    yield Message(Option("min_score", lowest)), request._replace(min_score=lowest)
    kept = slots_named(request.puzzle, request.keep)
    for slot in [slot for slot in holders if slot not in kept][:MOST_UNLOCKED]:
        cost = f", but {terms.puzzle.answer(slot)} then gives way to some other word"
        unlock = (*request.unlock, slot.name)
        change = Message(_unlocking(terms, [slot]), "" if slot in terms.wanted else cost)
        yield change, request._replace(unlock=unlock)


def _advice(
    request: Request, terms: Terms, holders: list[Slot], works: Callable[[Request], bool]
) -> str:
    """The first of some small changes to a request with which it succeeds."""
    for change, other in _changes_to_try(request, terms, holders):
        if works(other):
            return Message("it can be done with ", *change.parts)
    return ""


def why_not(
    request: Request, terms: Terms, has_moved: bool, budget: Budget, tell: Callable[[str], None]
) -> Obstacle:
    """Why the searches found nothing. `has_moved` is whether they tried other blocks too."""
    site = Mender(terms, request.seed, budget, tell).site()
    status, stuck = _stuck(site, budget)
    crossings = (other for slot in stuck for other in site.grid.crossings(slot))
    holders = [slot for slot in dict.fromkeys(crossings) if slot in terms.holders]
    holders.sort(key=lambda slot: terms.holders[slot] == THEMED)  # the cheapest to let go first
    alone = terms.marked.difference(*(slot.cells for slot in terms.holders))
    marked = [slot for slot in stuck if slot in terms.puzzle.slots and alone & {*slot.cells}]

    def works(other: Request) -> bool:
        mender = Mender(terms_for(other), other.seed, budget, tell)
        return mender.with_same_blocks(BRIEF) is not None

    wanted = listed([_named(terms, slot) for slot in terms.wanted])
    names = listed([slot.name for slot in stuck], MOST_NAMED)
    verb = "fit" if status is Status.IMPOSSIBLE else "were found for"
    parts = [f"no other words that score {site.floor(site.words)} or more {verb} {names}"]
    if holders:
        parts.insert(0, f"{_in_the_way_of(terms)} by {_with_signs(terms, holders)}")
    if marked:
        names = listed([slot.name for slot in marked], MOST_NAMED)
        parts.append(f"the letters that you marked or typed in {names} stay")
    if has_moved:
        parts.append("moving a block did not help")
    if budget.spent:
        parts = [f"the time ran out before another fill was found for {wanted}"]
    holders = [*(slot for slot in marked if slot in terms.wanted), *holders]
    parts.append(_advice(request, terms, holders, works))
    return Obstacle(status, Message(*parts, separator="; "), tuple(holders))
