"""The filler's data, and the trail that takes changes back.

A slot's live words are a bitset over its shelf, cut into 64-bit *blocks*. A *place* is one
position in one slot, so a checked cell has two. A *mask* is a set of letters.

All that backtracking must restore lives in one array, `store`: first a mask per cell, then for
each slot the fields below, a mask per place, and its blocks. The trail pairs each changed address
with its old value.
"""

from typing import Any, NamedTuple

import numpy as np

from clew.jit import Array, inline, table

Record = Any  # a row of one of the tables below; its fields are attributes

# From `slot.at` in the store: how many words are live, how many blocks are not zero, the best live
# score, 1 + its word once the other slots know of it, and when it was last filtered. SEEN starts
# the masks, one per place, that the live words were last filtered by.
COUNT, ACTIVE, BEST, SETTLED, STAMP, SEEN = range(6)
NONE = -1
BLOCK_BITS = 64

# Slots are sorted by length, so those that could repeat a word are `kin_from` to `kin_to`.
# `order_at` starts a list of the slot's blocks in which the ACTIVE non-zero ones come first.
SLOT = table(
    "length first_place blocks at bits_at order_at index_at letters_at words_at"
    " kin_from kin_to queued woken_by failed_in_run",
    "weight",
)
# `crossing` is the cell's other place, or NONE.
PLACE = table("counted cell slot position crossing")
# `mirror` is the cell across the diagonal, if the grid is the same when flipped over it.
CELL = table("place slot other_slot hint mirror")
# A decision `cell = letter`, the trail's length before it, and its share of the whole tree. `began`
# is the work done when this depth was last entered, and `stay` the usual work before it is left.
LEVEL = table("cell letter trail_top began", "share stay")
RUN = table(
    "depth trail_top trail_margin queue_size work failures run run_failures deepest stalled retreat"
    " restart_after restarts_allowed may_decide must_backtrack max_shared score_needed"
    " struggles_after mirrors_failures",
    "bump explored",
)


class Words(NamedTuple):
    """Read-only, and shared by every search over one list."""

    index: Array  # type: ignore[assignment]  # per length: [position, letter, block]
    letters: Array  # per length: [word, position]
    scores: Array
    weights: Array
    alphabet_size: int


class State(NamedTuple):
    """One search: everything that it changes."""

    run: Array  # one RUN
    slots: Array
    places: Array
    cells: Array
    levels: Array
    store: Array
    trail: Array  # (address, old value) pairs
    order: Array
    witness: Array  # [place, letter]: the block where a live word last had that letter there
    counts: Array  # [place, letter]: live words, as of the STAMP in `place.counted`
    queue: Array  # slots waiting to be revised
    standing: Array  # letters of the entries outside the search, MAX_LETTERS between each two
    random: Array
    listed: Array  # scratch: word numbers
    rows: Array  # scratch: rows of the index, or shortlisted cells
    weights: Array  # scratch: one for each listed word
    promise: Array  # scratch: one for each letter
    costs: Array  # scratch: one for each letter or shortlisted cell


@inline
def put(state: State, address: int, value: int) -> None:
    """Change a value in the store, and note the old one on the trail."""
    run = state.run[0]
    state.trail[run.trail_top] = address
    state.trail[run.trail_top + 1] = state.store[address]
    state.store[address] = value
    run.trail_top += 2


@inline
def undo_to(state: State, trail_top: int) -> None:
    """Restore every value that was changed since the trail had this length."""
    run = state.run[0]
    for entry in range(run.trail_top - 2, trail_top - 2, -2):
        state.store[state.trail[entry]] = state.trail[entry + 1]
    run.trail_top = trail_top


@inline
def is_struggling(state: State) -> bool:
    """Whether so much has failed that the search is now mostly refuting, and is tuned for that."""
    return bool(state.run[0].failures >= state.run[0].struggles_after)


@inline
def is_open(mask: int) -> bool:
    """Whether more than one letter is left."""
    return mask & mask - 1 != 0


@inline
def letter_mask(letter: int) -> Any:
    """The set that holds just this letter."""
    return np.int64(1) << np.int64(letter)
