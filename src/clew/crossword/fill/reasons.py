"""Why a grid has no fill, or where a search got stuck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from clew.crossword.fill.problem import Problem, Spot, spelt_out
from clew.crossword.fill.search import Search
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.jit import Array
from clew.messages import Index, Message
from clew.rng import Random
from clew.search import Status
from clew.search.budget import Budget
from clew.search.graphs import breadth_first
from clew.text import counted, listed

SHRINK_WORK = 300_000_000  # about a second to make a failing set smaller
TEST_WORK = 5_000_000  # for one smaller set, beyond twice what the whole proof took
SETUP_WORK = 6_000  # what it costs Python to set up one slot
MAX_PROOF_WORK = 60_000_000  # past this, even one smaller set would cost too much to try
MOST_BLAMED = 8  # slots named after a timeout


class Reason(NamedTuple):
    """A sentence for the user, and the slots that it names."""

    text: str
    slots: tuple[Slot, ...]


def _in_order(slots: Sequence[Slot]) -> tuple[Slot, ...]:
    return tuple(sorted(slots, key=lambda slot: (slot.direction, slot.number)))


def _names(slots: Sequence[Slot]) -> str:
    return listed([slot.name for slot in _in_order(slots)], most=16)


def _span(noun: str, numbers: Sequence[int]) -> Message:
    if min(numbers) == max(numbers):
        return Message(f"{noun} ", Index(numbers[0]))
    return Message(f"{noun}s ", Index(min(numbers)), "-", Index(max(numbers)))


def _located(slots: Sequence[Slot]) -> Message:
    """The names of some slots, and the rows and columns that they lie in."""
    rows, cols = zip(*(cell for slot in slots for cell in slot.cells), strict=True)
    return Message(f"{_names(slots)} (", _span("row", rows), ", ", _span("column", cols), ")")


def at_a_glance(grid: Grid, problem: Problem) -> Reason | None:
    """A proof that needs no search, if there is one."""
    standing = set(problem.standing)

    @cache
    def candidates(pattern: str) -> Array:
        shelf = problem.lexicon.shelf(len(pattern))
        same_length = (word for word in standing if len(word) == len(pattern))
        used = [number for number in map(shelf.number, same_length) if number is not None]
        matching = shelf.matching(pattern)
        return np.setdiff1d(matching, used, assume_unique=True) if used else matching

    options = {slot: candidates(pattern) for slot, pattern in problem.patterns.items()}
    return (
        _repeated_entry(grid)
        or _no_word(problem, options)
        or _too_few_words(problem, options)
        or _cannot_cross(problem, options)
    )


def _repeated_entry(grid: Grid) -> Reason | None:
    first: dict[str, Slot] = {}
    for slot in grid.slots:
        word = spelt_out(grid, slot)
        if EMPTY not in word and first.setdefault(word, slot) != slot:
            pair = _in_order([first[word], slot])
            return Reason(f"{_names(pair)} are both {word}, and no word may appear twice", pair)
    return None


def _no_word(problem: Problem, options: Mapping[Slot, Array]) -> Reason | None:
    """A slot that no word fits, if there is one."""
    for slot, words in options.items():
        if len(words):
            continue
        pattern = problem.patterns[slot]
        shelf = problem.lexicon.shelf(len(pattern))
        if len(shelf) == 0:
            alike = [other for other in options if problem.length(other) == len(pattern)]
            size = counted(len(pattern), "letter")
            return Reason(f"the list has no word of {size}, for {_names(alike)}", _in_order(alike))
        if used := [shelf.word(word) for word in shelf.matching(pattern)]:
            cause = f"every word that fits {slot.name} ({pattern}) is in the grid already"
            return Reason(f"{cause}: {listed(used)}", (slot,))
        return Reason(f"no word fits {slot.name} ({pattern})", (slot,))
    return None


def _too_few_words(problem: Problem, options: Mapping[Slot, Array]) -> Reason | None:
    """Some slots of one length that have fewer words between them than there are slots, if any
    do."""
    by_length = defaultdict(list)
    for slot in options:
        by_length[problem.length(slot)].append(slot)
    for length, slots in by_length.items():
        if len(slots) > (size := len(problem.lexicon.shelf(length))):
            need = f"{len(slots):,} slots have {counted(length, 'letter')}"
            have = f"the list has only {counted(size, 'word')} of that length"
            return Reason(f"{need}, but {have}", _in_order(slots))
        # A slot with a word for every slot of its length can always be served last.
        scarce = {slot: options[slot].tolist() for slot in slots if len(options[slot]) < len(slots)}
        if crowd := _unmatchable(scarce):
            have = counted(len(crowd) - 1, "word")
            cause = f"the {len(crowd):,} slots {_names(crowd)} have only {have} between them"
            return Reason(cause, _in_order(crowd))
    return None


def _unmatchable(options: Mapping[Slot, list[int]]) -> list[Slot]:
    """Some slots that cannot all have different words; none if all can.

    It matches slots to words by augmenting paths. Where that fails, the slots that were reached
    have one word fewer than their number (Hall's theorem).
    """
    holder: dict[int, Slot] = {}
    held: dict[Slot, int] = {}
    for start in options:
        reached = [start]
        wanted_by: dict[int, Slot] = {}
        free = None
        for slot in reached:
            fresh = [word for word in options[slot] if word not in wanted_by]
            wanted_by.update(dict.fromkeys(fresh, slot))
            free = next((word for word in fresh if word not in holder), None)
            if free is not None:
                break
            reached += (holder[word] for word in fresh)
        else:
            return reached
        while free is not None:
            slot = wanted_by[free]  # it takes the free word, which frees the one that it held
            given_up = held.get(slot)
            held[slot] = free
            holder[free] = slot
            free = given_up
    return []


def _cannot_cross(problem: Problem, options: Mapping[Slot, Array]) -> Reason | None:
    """Two slots with no letter in common for the cell that they share, if there are any."""
    lexicon = problem.lexicon
    known: dict[tuple[str, int], frozenset[str]] = {}
    first: dict[Spot, tuple[Slot, frozenset[str]]] = {}
    for slot, pattern in problem.patterns.items():
        for position, cell in enumerate(problem.spots(slot)):
            if (pattern, position) not in known:
                tally = np.bincount(lexicon.shelf(len(pattern)).letters[options[slot], position])
                codes = np.flatnonzero(tally)
                known[pattern, position] = frozenset(lexicon.alphabet[code] for code in codes)
            letters = known[pattern, position]
            other, theirs = first.setdefault(cell, (slot, letters))
            if letters.isdisjoint(theirs):
                needs = (
                    f"{entry.name} ({problem.patterns[entry]}) needs {'/'.join(sorted(choices))}"
                    for entry, choices in ((other, theirs), (slot, letters))
                )
                where = Message("row ", Index(cell[0]), ", column ", Index(cell[1]))
                pair = _in_order([other, slot])
                cause = Message(
                    f"{_names(pair)} cannot cross at ", where, ": ", ", but ".join(needs)
                )
                return Reason(cause, pair)
    return None


def _nearest_first(grid: Grid, trouble: Mapping[Slot, float]) -> list[Slot]:
    """The slots that failed, worst first; then the rest by their distance from those."""
    baseline = min(trouble.values())
    ranked = sorted(trouble, key=lambda slot: -trouble[slot])
    failed = [slot for slot in ranked if trouble[slot] > baseline] or ranked[:1]
    order = list(breadth_first(failed, grid.crossings, trouble))
    return list(dict.fromkeys(order + ranked))


def failing_set(
    grid: Grid, problem: Problem, trouble: Mapping[Slot, float], proof_work: int, budget: Budget
) -> Reason:
    """A small set of slots with no fill. A slot leaves it only once the rest is proved to fail."""
    allowance = SHRINK_WORK if proof_work < MAX_PROOF_WORK else 0

    def fails(slots: list[Slot]) -> bool:
        nonlocal allowance
        if allowance <= 0 or budget.spent:
            return False
        part = replace(problem, patterns={slot: problem.patterns[slot] for slot in slots})
        search = Search(part, Random(0))
        status = search.run(budget, TEST_WORK + 2 * proof_work)
        allowance -= search.work + SETUP_WORK * len(slots)
        return status is Status.IMPOSSIBLE

    core = _nearest_first(grid, trouble)
    size = 2
    while size < len(core) and not fails(core[:size]):
        size *= 2
    core = core[:size]
    chunk = len(core)
    while chunk > 1:
        chunk = (chunk + 3) // 4
        for end in range(len(core), 0, -chunk):
            rest = core[: max(0, end - chunk)] + core[end:]
            if rest and fails(rest):
                core = rest
    rule = "with no word used twice"
    if problem.max_shared:
        rule += f" and no run of more than {counted(problem.max_shared, 'letter')} shared"
    together = " together" if len(core) > 1 else ""
    cause = Message(_located(core), f" cannot be filled{together}")
    lengths = set(map(problem.length, core))
    repeats_matter = len(lengths) < len(core) or lengths & set(map(len, problem.standing))
    if repeats_matter or problem.max_shared:
        cause = Message(cause, f", {rule}")
    return Reason(cause, _in_order(core))


def trouble_spot(trouble: Mapping[Slot, float]) -> Reason:
    """Where a search that ran out of time kept failing."""
    baseline = min(trouble.values(), default=0)
    worst = max(trouble.values(), default=0)
    ranked = sorted(trouble, key=lambda slot: -trouble[slot])
    margin = (worst - baseline) / 3
    slots = [slot for slot in ranked[:MOST_BLAMED] if trouble[slot] - baseline > margin]
    if not slots:
        return Reason("the search had not yet met a dead end", ())
    cause = Message("the search kept failing at ", _located(slots))
    return Reason(cause, _in_order(slots))
