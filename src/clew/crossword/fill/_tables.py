"""Build the kernel's state for some slots. `_kernel/state.py` says what each table holds."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clew.crossword.fill._kernel import state as tables
from clew.crossword.fill._kernel.state import BLOCK_BITS, NONE, State
from clew.crossword.fill.lexicon import Catalogue
from clew.crossword.fill.problem import Problem, Spot, mirrored
from clew.crossword.grid import EMPTY, MAX_SIDE, Slot
from clew.jit import Array, random_state
from clew.rng import Random
from clew.words.spelling import MAX_LETTERS

FIRST_RUN = 200  # failures before the first restart
STRUGGLES_AFTER = 2000  # failures; an everyday grid has far fewer


class _Links(NamedTuple):
    places: Array
    cells: Array
    masks: list[int]  # the letters that each cell starts with


class _Slots(NamedTuple):
    table: Array
    store: Array  # with every allowed word live
    order: Array


def new_state(
    problem: Problem, slots: Sequence[Slot], catalogue: Catalogue, random: Random, restarts: bool
) -> State:
    """A search that has not begun, with every slot queued. `slots` are sorted by length."""
    links = _link_cells(problem, slots)
    laid_out = _lay_out_slots(problem, slots, catalogue, links.masks)
    letters = len(problem.lexicon.alphabet)
    most_words = BLOCK_BITS * int(laid_out.table["blocks"].max(initial=0))
    run = _new_run(problem, laid_out.table, restarts)
    levels = np.zeros(len(links.cells) + 1, tables.LEVEL)
    levels["share"] = 1
    standing = " ".join(problem.standing) if problem.max_shared else ""
    return State(
        run=run,
        slots=laid_out.table,
        places=links.places,
        cells=links.cells,
        levels=levels,
        store=laid_out.store,
        trail=np.empty(4 * run["trail_margin"][0], np.int64),
        order=laid_out.order,
        witness=np.zeros(len(links.places) * letters, np.uint32),
        counts=np.zeros((len(links.places), letters)),
        queue=np.arange(len(slots), dtype=np.int64),
        standing=problem.lexicon.encode(standing),
        random=random_state(random),
        listed=np.empty(most_words + 1, np.uint32),
        rows=np.zeros(MAX_LETTERS, np.int64),
        weights=np.empty(most_words),
        promise=np.zeros(MAX_LETTERS),
        costs=np.zeros(MAX_LETTERS),
    )


def _new_run(problem: Problem, slots: Array, restarts: bool) -> Array:
    # One revision trails at most every block for every position, then its cells and its kin.
    one_slot = int((2 * slots["length"] * (slots["blocks"] + 8)).max(initial=0))
    run = np.zeros(1, tables.RUN)
    run["trail_margin"] = one_slot + 4 * len(slots) + 16
    run["queue_size"] = len(slots)
    run["bump"] = 1
    run["run"] = 1
    run["restart_after"] = FIRST_RUN
    run["struggles_after"] = STRUGGLES_AFTER
    run["restarts_allowed"] = restarts
    run["score_needed"] = problem.score_needed
    run["may_decide"] = True
    run["mirrors_failures"] = problem.is_symmetric
    run["max_shared"] = min(problem.max_shared or MAX_SIDE, MAX_SIDE)
    return run


def _link_cells(problem: Problem, slots: Sequence[Slot]) -> _Links:
    """Number the cells, and join the two places of each crossing."""
    alphabet = problem.lexicon.alphabet
    mask_of = {letter: _signed(1 << code) for code, letter in enumerate(alphabet)}
    mask_of[EMPTY] = _every_letter(problem)
    numbers: dict[Spot, int] = {}  # to the kernel, each letter of a rebus square is a cell
    spots = [spot for slot in slots for spot in problem.spots(slot)]
    cell_of = np.array([numbers.setdefault(spot, len(numbers)) for spot in spots], np.int64)
    lengths = np.array(list(map(problem.length, slots)), np.int64)
    every_place = np.arange(len(cell_of))
    first_place = np.unique(cell_of, return_index=True)[1]  # for each cell
    seconds = every_place[first_place[cell_of] != every_place]  # the other place of each crossing
    firsts = first_place[cell_of[seconds]]

    places = np.zeros(len(cell_of), tables.PLACE)
    places["counted"] = NONE
    places["cell"] = cell_of
    places["slot"] = np.repeat(np.arange(len(slots)), lengths)
    places["position"] = every_place - np.repeat(_starts(lengths), lengths)
    places["crossing"] = NONE
    places["crossing"][firsts] = seconds
    places["crossing"][seconds] = firsts

    cells = np.zeros(len(numbers), tables.CELL)
    cells["place"] = first_place
    cells["slot"] = places["slot"][first_place]
    cells["other_slot"] = NONE
    cells["other_slot"][cell_of[seconds]] = places["slot"][seconds]
    cells["hint"] = NONE
    if problem.is_symmetric:
        cells["mirror"] = [numbers[mirrored(spot)] for spot in numbers]

    letters = "".join(problem.patterns[slot] for slot in slots)
    masks = [mask_of.get(letters[place], 0) for place in first_place.tolist()]
    return _Links(places, cells, masks)


def _lay_out_slots(
    problem: Problem, slots: Sequence[Slot], catalogue: Catalogue, masks: list[int]
) -> _Slots:
    """Give each slot its part of the store, after the cells' masks."""
    lengths = list(map(problem.length, slots))
    first_state = {length: _first_state(problem, length) for length in set(lengths)}
    parts = [first_state[length] for length in lengths]
    blocks = [problem.lexicon.shelf(length).blocks for length in lengths]
    starts = [catalogue.starts[length] for length in lengths]

    table = np.zeros(len(slots), tables.SLOT)
    table["length"] = lengths
    table["first_place"] = _starts(table["length"])
    table["blocks"] = blocks
    table["at"] = len(masks) + _starts(np.array([len(part) for part in parts], np.int64))
    table["bits_at"] = table["at"] + tables.SEEN + table["length"]
    table["order_at"] = _starts(table["blocks"])
    table["index_at"] = [start.index_at for start in starts]
    table["letters_at"] = [start.letters_at for start in starts]
    table["words_at"] = [start.words_at for start in starts]
    table["kin_from"] = [bisect_left(lengths, length) for length in lengths]
    table["kin_to"] = [bisect_right(lengths, length) for length in lengths]
    table["queued"] = True
    table["woken_by"] = NONE
    table["weight"] = 1

    store = np.concatenate([np.array(masks, np.int64), *parts])
    orders = [np.arange(count, dtype=np.uint32) for count in [0, *blocks]]
    return _Slots(table, store, np.concatenate(orders))


def _first_state(problem: Problem, length: int) -> Array:
    """The part of the store that any slot of this length starts with."""
    shelf = problem.lexicon.shelf(length)
    is_allowed = np.zeros(BLOCK_BITS * shelf.blocks, bool)
    is_allowed[: len(shelf)] = True
    if problem.floor is not None:
        is_allowed[: len(shelf)] = shelf.scores >= problem.floor
    for word in problem.standing:
        if len(word) == length and (number := shelf.number(word)) is not None:
            is_allowed[number] = False
    head = np.zeros(tables.SEEN + length, np.int64)
    head[tables.COUNT] = np.count_nonzero(is_allowed)
    head[tables.ACTIVE] = shelf.blocks
    # BEST starts above any score, so that each slot's first revision tests the total.
    head[tables.BEST] = problem.lexicon.score_range[1] + 1
    head[tables.SEEN :] = _every_letter(problem)
    return np.concatenate([head, np.packbits(is_allowed, bitorder="little").view("<i8")])


def _starts(sizes: Array) -> Array:
    """Where each of some pieces begins, when they are laid end to end."""
    starts: Array = np.cumsum(sizes) - sizes
    return starts


def _every_letter(problem: Problem) -> int:
    return _signed((1 << len(problem.lexicon.alphabet)) - 1)


def _signed(mask: int) -> int:
    """A mask as a signed 64-bit word, in which the 64th letter is the sign."""
    return mask - (1 << 64) if mask >> 63 else mask
