"""Exact cover by Knuth's Algorithm X, with the live options as a bitset.

Each item lists its options as the non-zero 64-bit blocks of a bitset, so that covering it finds the
live ones 64 at a time. `sizes[item]` counts its live options, plus COVERED once it is covered. The
trail lists hidden options, so those hidden by covering a level's item are the ones to try for it.

An item's bitset is really the options that it rules out. So a colour is an item too, whose options
are those that give its own item another colour.

An index is made unsigned in the hot loops, so that Numba adds no test for a negative one.
"""

from typing import Any, NamedTuple

import numpy as np

from clew.jit import Array, inline, lowest_bit, random_bits, table
from clew.search.cover._kernel.run import is_in_another_share, note_cover

COVERED = 1 << 30
ITEM_BITS = 24
NO_ITEM = (1 << 63) - 1
MOST = (1 << ITEM_BITS) - 1  # items, and options
FULL_SCALE = 1 << 14  # an item's size is multiplied by this, divided by its failures
# What covering an item, and hiding an option, count for as steps of work.
ITEM_WORK = 16
OPTION_WORK = 8
# The level's options are trail[first:end]. It has tried `tried` of them, beginning at `offset`.
LEVEL = table("first end tried offset option")


class Cover(NamedTuple):
    run: Array
    option_starts: Array  # option o has the items option_items[option_starts[o] : ...[o + 1]]
    option_items: Array
    item_starts: Array  # likewise for each item's blocks, and its bits in each
    item_blocks: Array
    item_bits: Array
    live: Array
    sizes: Array
    failures: Array
    scales: Array
    trail: Array
    levels: Array
    random: Array
    # Only if some items have bounds: how many more options each must have, and may have.
    needs: Array
    rooms: Array


@inline
def add_to_sizes(cover: Cover, option: Any, amount: int) -> None:
    """Add to the size of each item of an option."""
    starts = cover.option_starts
    items = cover.option_items
    sizes = cover.sizes
    at, end = np.uint64(starts[np.uint64(option)]), np.uint64(starts[np.uint64(option + 1)])
    while at < end:
        sizes[items[at]] += amount
        at += np.uint64(1)


@inline
def hide_options(cover: Cover, item: Any) -> None:
    """Hide every live option that has this item, and note each on the trail."""
    run = cover.run[0]
    top = run.trail_top
    for at in range(cover.item_starts[item], cover.item_starts[item + 1]):
        block = cover.item_blocks[at]
        bits = cover.live[block] & cover.item_bits[at]
        cover.live[block] ^= bits
        while bits:
            cover.trail[np.uint64(top)] = 64 * np.int64(block) + lowest_bit(bits)
            top += 1
            bits = bits & bits - 1
    for entry in range(run.trail_top, top):
        add_to_sizes(cover, cover.trail[np.uint64(entry)], -1)
    run.work += ITEM_WORK + OPTION_WORK * (top - run.trail_top)
    run.trail_top = top


@inline
def show_options(cover: Cover, trail_top: int) -> None:
    """Bring back the options that were hidden since the trail had this length."""
    for entry in range(trail_top, cover.run[0].trail_top):
        option = cover.trail[np.uint64(entry)]
        cover.live[np.uint64(option >> 6)] |= np.int64(1) << (option & 63)
        add_to_sizes(cover, option, 1)
    cover.run[0].trail_top = trail_top


@inline
def scarcest_item(cover: Cover) -> int:
    """The first open item with the fewest options for its failures, or -1 if none is open."""
    run = cover.run[0]
    least = NO_ITEM
    for item in range(run.required):
        size: Any = np.int64(cover.sizes[item])
        cost = size * (cover.scales[item] if size > 1 else 1)
        key = cost << ITEM_BITS | item  # one number, so that this loop has no branch
        least = min(least, key if size < COVERED else least)
    run.work += run.required
    return -1 if least == NO_ITEM else least & MOST


@inline
def open_level(cover: Cover, item: int) -> None:
    """Go one level deeper, to try each option of this item."""
    run = cover.run[0]
    level = cover.levels[run.depth]
    level.first = run.trail_top
    hide_options(cover, item)
    level.end = run.trail_top
    level.tried = 0
    level.offset = random_bits(cover.random) if run.learning else 0
    run.depth += 1


@inline
def try_next(cover: Cover) -> bool:
    """Take back the deepest level's option and choose its next. False if it has no more."""
    run = cover.run[0]
    level = cover.levels[run.depth - 1]
    if level.tried:
        show_options(cover, level.end)
        add_to_sizes(cover, level.option, -COVERED)
    if level.tried == level.end - level.first:
        show_options(cover, level.first)
        run.depth -= 1
        return False
    turn = (level.tried + level.offset) % (level.end - level.first)
    level.option = cover.trail[level.first + turn]
    level.tried += 1
    run.nodes += 1
    for at in range(cover.option_starts[level.option], cover.option_starts[level.option + 1]):
        if cover.sizes[cover.option_items[at]]:
            hide_options(cover, np.int64(cover.option_items[at]))
    add_to_sizes(cover, level.option, COVERED)
    return True


@inline
def look_ahead(cover: Cover, out: Array) -> None:
    """After a new choice: write out a cover, or go a level deeper, or learn from a dead end."""
    run = cover.run[0]
    if is_in_another_share(cover):
        return
    item = scarcest_item(cover)
    if item < 0:
        note_cover(cover, out)
    elif cover.sizes[item]:
        open_level(cover, item)
    elif run.learning:
        cover.failures[item] += 1
        cover.scales[item] = max(1, FULL_SCALE // (1 + cover.failures[item]))


def advance(cover: Cover, work: int, wanted: int, out: Array) -> bool:
    """Search for about `work` steps, or until `wanted` covers are found. True when it is over.

    Each row of `out` gets the size of a cover, then its options.
    """
    run = cover.run[0]
    run.nodes = 0
    run.found = 0
    run.work = 0
    while run.work < work and run.found < wanted:
        run.work += 1
        if not run.backing:
            look_ahead(cover, out)
        if run.depth == 0:
            return True
        run.backing = not try_next(cover)
    return False


# Where an item may be covered several times, each level decides one option: first in, and then out.


@inline
def tightest_item(cover: Cover) -> int:
    """The item with the fewest options to spare; NO_ITEM at a dead end, and -1 if none has any
    left."""
    best = -1
    least = NO_ITEM
    for item in range(cover.run[0].required):
        size = np.int64(cover.sizes[item])
        if size < cover.needs[item]:
            return NO_ITEM
        spare = size - cover.needs[item] if cover.needs[item] > 0 else size + MOST
        if size > 0 and spare < least:
            best = item
            least = int(spare)
    cover.run[0].work += cover.run[0].required
    return best


@inline
def take_first_option(cover: Cover, item: int) -> None:
    """Go one level deeper, with the item's first live option in the cover."""
    run = cover.run[0]
    at = cover.item_starts[item]
    while cover.live[cover.item_blocks[at]] & cover.item_bits[at] == 0:
        at += 1
    block = cover.item_blocks[at]
    bit = lowest_bit(cover.live[block] & cover.item_bits[at])
    level = cover.levels[run.depth]
    level.first = run.trail_top
    level.option = 64 * np.int64(block) + bit
    cover.live[block] ^= np.int64(1) << bit
    cover.trail[run.trail_top] = level.option
    run.trail_top += 1
    add_to_sizes(cover, level.option, -1)
    run.depth += 1
    run.nodes += 1
    for entry in range(cover.option_starts[level.option], cover.option_starts[level.option + 1]):
        member = np.int64(cover.option_items[entry])
        if member < run.required:
            cover.needs[member] -= 1
            cover.rooms[member] -= 1
        if member >= run.required or cover.rooms[member] == 0:
            hide_options(cover, member)


@inline
def leave_out(cover: Cover) -> bool:
    """Take back the deepest level's option, and go on without it. False if that was done
    already."""
    run = cover.run[0]
    level = cover.levels[run.depth - 1]
    if level.option < 0:
        show_options(cover, level.first)
        run.depth -= 1
        return False
    show_options(cover, level.first + 1)
    for entry in range(cover.option_starts[level.option], cover.option_starts[level.option + 1]):
        member = np.int64(cover.option_items[entry])
        if member < run.required:
            cover.needs[member] += 1
            cover.rooms[member] += 1
    level.option = -1
    return True


def advance_within_bounds(cover: Cover, work: int, wanted: int, out: Array) -> bool:
    """As `advance`, where some items are to be covered several times."""
    run = cover.run[0]
    run.nodes = 0
    run.found = 0
    run.work = 0
    while run.work < work and run.found < wanted:
        run.work += 1
        if not run.backing and not is_in_another_share(cover):
            item = tightest_item(cover)
            if item < 0:
                note_cover(cover, out)
            elif item != NO_ITEM:
                take_first_option(cover, item)
                continue
        if run.depth == 0:
            return True
        run.backing = not leave_out(cover)
    return False
