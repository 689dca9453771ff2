"""Exact cover by Knuth's Algorithm X, with the live options as a bitset.

Each item lists its options as the non-zero 64-bit blocks of a bitset, so that covering it finds the
live ones 64 at a time. `sizes[item]` counts its live options, plus COVERED once it is covered. The
trail lists hidden options, so those hidden by covering a level's item are the ones to try for it.
"""

from typing import Any, NamedTuple

import numpy as np

from clew.jit import Array, inline, lowest_bit, random_bits, table

COVERED = 1 << 30
ITEM_BITS, NO_ITEM = 24, (1 << 63) - 1
MOST = (1 << ITEM_BITS) - 1  # items, and options
FULL_SCALE = 1 << 14  # an item's size is multiplied by this, divided by its failures
# The level's options are trail[first:end]. It has tried `tried` of them, beginning at `offset`.
LEVEL = table("first end tried offset option")
RUN = table("depth required trail_top backing nodes found work learning")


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


@inline
def add_to_sizes(cover: Cover, option: Any, amount: int) -> None:
    starts, items, sizes = cover.option_starts, cover.option_items, cover.sizes
    at, end = np.uint64(starts[np.uint64(option)]), np.uint64(starts[np.uint64(option + 1)])
    while at < end:
        sizes[items[at]] += amount
        at += np.uint64(1)


@inline
def hide_options(cover: Cover, item: Any) -> None:
    run = cover.run[0]
    top = run.trail_top
    for at in range(cover.item_starts[item], cover.item_starts[item + 1]):
        block = cover.item_blocks[at]
        bits = cover.live[block] & cover.item_bits[at]
        cover.live[block] ^= bits
        while bits:
            cover.trail[np.uint64(top)] = 64 * np.int64(block) + lowest_bit(bits)
            top, bits = top + 1, bits & bits - 1
    for entry in range(run.trail_top, top):
        add_to_sizes(cover, cover.trail[np.uint64(entry)], -1)
    run.work += 16 + 8 * (top - run.trail_top)
    run.trail_top = top


@inline
def show_options(cover: Cover, trail_top: int) -> None:
    for entry in range(trail_top, cover.run[0].trail_top):
        option = cover.trail[np.uint64(entry)]
        cover.live[np.uint64(option >> 6)] |= np.int64(1) << (option & 63)
        add_to_sizes(cover, option, 1)
    cover.run[0].trail_top = trail_top


@inline
def scarcest_item(cover: Cover) -> int:
    """The first open item with the fewest options for its failures, or -1 if none is open."""
    run, least = cover.run[0], NO_ITEM
    for item in range(run.required):
        size: Any = np.int64(cover.sizes[item])
        cost = size * (cover.scales[item] if size > 1 else 1)
        least = min(least, cost << ITEM_BITS | item if size < COVERED else least)
    run.work += run.required
    return -1 if least == NO_ITEM else least & MOST


@inline
def open_level(cover: Cover, item: int) -> None:
    run = cover.run[0]
    level = cover.levels[run.depth]
    level.first = run.trail_top
    hide_options(cover, item)
    level.end, level.tried = run.trail_top, 0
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
    level.option = cover.trail[
        level.first + (level.tried + level.offset) % (level.end - level.first)
    ]
    level.tried += 1
    run.nodes += 1
    for at in range(cover.option_starts[level.option], cover.option_starts[level.option + 1]):
        if cover.sizes[cover.option_items[at]]:
            hide_options(cover, np.int64(cover.option_items[at]))
    add_to_sizes(cover, level.option, COVERED)
    return True


def advance(cover: Cover, work: int, out: Array) -> bool:
    """Search for about `work` steps, or until `out` is full. True when the search is over.

    Each row of `out` gets the size of a cover, then its options.
    """
    run = cover.run[0]
    run.nodes = run.found = run.work = 0
    while run.work < work and run.found < len(out):
        run.work += 1
        item = 0 if run.backing else scarcest_item(cover)
        if item < 0:
            out[run.found, 0] = run.depth
            for depth in range(run.depth):
                out[run.found, depth + 1] = cover.levels[depth].option
            run.found += 1
        elif not run.backing and cover.sizes[item]:
            open_level(cover, item)
        elif not run.backing and run.learning:
            cover.failures[item] += 1
            cover.scales[item] = max(1, FULL_SCALE // (1 + cover.failures[item]))
        if run.depth == 0:
            return True
        run.backing = not try_next(cover)
    return False
