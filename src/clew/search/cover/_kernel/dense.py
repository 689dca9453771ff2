"""Exact cover where the items are few, and each is in many options, as in a tiling.

There a choice hides most of the live options, so it is quicker to count those that are left, 64 at
a time, than to keep counts up to date. Each level has its own copy of the live options and the open
items, so nothing is ever undone. The copy leaves out blocks with no live option, and soon is short.

An index is unsigned in the hot loops, so that Numba adds no test for a negative one.
"""

from typing import NamedTuple

import numpy as np

from clew.jit import Array, bit_count, inline, lowest_bit, table
from clew.search.cover._kernel.run import is_in_another_share, note_cover

NO_ITEM = -1
DEAD_END = -2
# A level has `width` blocks and `open` items. Its `scarcest` item has the options `untried` in the
# block at `place`, and those of the blocks after it.
LEVEL = table("width open scarcest place untried option")


class Cover(NamedTuple):
    run: Array
    option_starts: Array  # option o has the items option_items[option_starts[o] : ...[o + 1]]
    option_items: Array
    bits: Array  # [item, block]: the options that the item rules out
    levels: Array
    blocks: Array  # [depth, place]: the blocks that have a live option
    live: Array  # [depth, place]: their live options
    open_items: Array  # [depth, place], in rising order
    is_taken: Array  # for each item; all False between steps


@inline
def scarcest_item(cover: Cover, depth: int) -> int:
    """The first open item with the fewest live options; or NO_ITEM, or DEAD_END."""
    level = cover.levels[depth]
    blocks = cover.blocks[depth]
    live = cover.live[depth]
    scarcest = NO_ITEM
    least = 1 << 62
    for item in cover.open_items[depth, : level.open]:
        bits = cover.bits[item]
        size = 0
        for place in range(np.uint64(level.width)):
            size += bit_count(live[place] & bits[blocks[place]])
        if size == 0:
            return DEAD_END
        if size < least:
            scarcest = np.int64(item)  # type: ignore[assignment]
            least = size
    return scarcest


@inline
def keep_live_options(cover: Cover, depth: int, items: Array) -> None:
    """Give the next level the live options that none of these items rules out."""
    width = 0
    for place in range(np.uint64(cover.levels[depth].width)):
        block = cover.blocks[depth, place]
        word = cover.live[depth, place]
        for item in items:
            word &= ~cover.bits[item, block]
        cover.blocks[depth + 1, np.uint64(width)] = block
        cover.live[depth + 1, np.uint64(width)] = word
        width += int(word != 0)  # with no branch, as it could not be foreseen
    cover.levels[depth + 1].width = width


@inline
def keep_open_items(cover: Cover, depth: int, items: Array) -> None:
    """Give the next level the open items but for these."""
    for item in items:
        cover.is_taken[item] = True
    count = 0
    for item in cover.open_items[depth, : cover.levels[depth].open]:
        cover.open_items[depth + 1, np.uint64(count)] = item
        count += int(not cover.is_taken[item])
    cover.levels[depth + 1].open = count
    for item in items:
        cover.is_taken[item] = False


@inline
def try_next(cover: Cover) -> bool:
    """Choose the deepest level's next option. False if it has no more."""
    run = cover.run[0]
    depth = run.depth - 1
    level = cover.levels[depth]
    while level.untried == 0:
        level.place += 1
        if level.place == level.width:
            run.depth -= 1
            return False
        block = cover.blocks[depth, level.place]
        level.untried = cover.live[depth, level.place] & cover.bits[level.scarcest, block]
    option = 64 * np.int64(cover.blocks[depth, level.place]) + lowest_bit(level.untried)
    level.option = option
    level.untried &= level.untried - 1
    items = cover.option_items[cover.option_starts[option] : cover.option_starts[option + 1]]
    keep_live_options(cover, depth, items)
    keep_open_items(cover, depth, items)
    run.nodes += 1
    run.work += level.width * level.open
    return True


@inline
def look_ahead(cover: Cover, out: Array) -> None:
    """After a new choice: write out a cover, or go a level deeper."""
    run = cover.run[0]
    if is_in_another_share(cover):
        return
    item = scarcest_item(cover, run.depth)
    if item == NO_ITEM:
        note_cover(cover, out)
    elif item != DEAD_END:
        level = cover.levels[run.depth]
        level.scarcest = item
        level.place = -1
        level.untried = 0
        run.depth += 1


def advance(cover: Cover, work: int, wanted: int, out: Array) -> bool:
    """As the sparse form's `advance`."""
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
