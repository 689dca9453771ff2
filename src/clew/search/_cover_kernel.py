"""Exact cover on sparse sets (the "dancing cells" of Knuth and Solnon).

A *node* is one item in one option. `members[item.start : item.end]` are the nodes of the options
that can still cover an item. Hiding a node swaps it to just past the end, so moving the end back
restores it. A covered item's own members are left alone: they are the options to try for it.
"""

from typing import Any, NamedTuple

import numpy as np

from clew.jit import Array, inline, table

# `subject` is an item's number. A node's option is nodes[first:end], and it is members[at].
NODE = table("subject first end at", kind="u4")
ITEM = table("start end covered rank claimed failures")  # it is open_items[rank]
# The trail's length before the level's item was covered, and before each of its options is tried.
LEVEL = table("subject next trail_top choice_top")
RUN = table("depth required open trail_top backing nodes found work learning")


class Cover(NamedTuple):
    run: Array
    nodes: Array
    items: Array
    members: Array
    option_of: Array
    open_items: Array  # the required items; the first `run.open` are not yet covered
    trail: Array  # an item that lost a member, or the complement of one that was covered
    levels: Array


@inline
def cover_item(cover: Cover, number: int, claim: Any) -> bool:
    """Hide every option with this item. False if that leaves a required item with no option.

    Items whose `claimed` is `claim` belong to the option being chosen, and need no other.
    """
    run, nodes, members, covered = cover.run[0], cover.nodes, cover.members, cover.items[number]
    top, required, is_possible = run.trail_top + 1, run.required, True
    cover.trail[top - 1], covered.covered = ~number, 1
    if number < required:
        run.open -= 1
        last = cover.open_items[run.open]
        cover.open_items[covered.rank], cover.items[last].rank = last, covered.rank
        cover.open_items[run.open], covered.rank = number, run.open
    for member in range(covered.start, covered.end):
        hidden = nodes[members[np.uint64(member)]]
        for sibling in range(hidden.first, hidden.end):
            node = nodes[np.uint64(sibling)]
            item = cover.items[node.subject]
            if item.covered:
                continue
            end = item.end - 1
            moved, at = members[np.uint64(end)], node.at
            members[at], nodes[moved].at = moved, at
            members[np.uint64(end)], node.at, item.end = sibling, end, end
            cover.trail[np.uint64(top)] = node.subject
            top += 1
            if end == item.start and node.subject < required and item.claimed != claim:
                is_possible = False
                item.failures += run.learning
        if not is_possible and claim >= 0:
            break
    run.work += top - run.trail_top
    run.trail_top = top
    return is_possible


@inline
def undo_to(cover: Cover, trail_top: int) -> None:
    run = cover.run[0]
    for entry in range(trail_top, run.trail_top):
        number = cover.trail[np.uint64(entry)]
        if number >= 0:
            cover.items[number].end += 1
        else:
            cover.items[~number].covered = 0
            run.open += ~number < run.required
    run.trail_top = trail_top


@inline
def scarcest_item(cover: Cover) -> int:
    """The open item with the fewest options for its failures, if those are being counted."""
    best, fewest, weight = 0, 1 << 31, 1
    for rank in range(cover.run[0].open):
        item = cover.items[cover.open_items[rank]]
        size = item.end - item.start
        if size <= 1 or size * weight < fewest * (1 + item.failures):
            best, fewest, weight = rank, size, 1 + item.failures
            if size <= 1:
                break
    cover.run[0].work += best if fewest <= 1 else cover.run[0].open
    return int(cover.open_items[best])


@inline
def choose(cover: Cover, chosen: Any) -> bool:
    """Cover the other items of a node's option. False if that is a dead end."""
    for sibling in range(chosen.first, chosen.end):
        cover.items[cover.nodes[sibling].subject].claimed = chosen.first
    is_possible = True
    for sibling in range(chosen.first, chosen.end):
        number: Any = np.int64(cover.nodes[sibling].subject)
        if is_possible and not cover.items[number].covered:
            is_possible = cover_item(cover, number, np.int64(chosen.first))
    return is_possible


def advance(cover: Cover, work: int, out: Array) -> bool:
    """Search for about `work` steps, or until `out` is full. True when the search is over.

    Each row of `out` gets the size of a cover, then its options.
    """
    run = cover.run[0]
    run.nodes = run.found = run.work = 0
    while run.work < work and run.found < len(out):
        run.work += 1
        if not run.backing and run.open == 0:
            out[run.found, 0] = run.depth
            for depth in range(run.depth):
                out[run.found, depth + 1] = cover.option_of[
                    cover.members[cover.levels[depth].next - 1]
                ]
            run.found += 1
        elif not run.backing:
            level = cover.levels[run.depth]
            level.subject, level.trail_top = scarcest_item(cover), run.trail_top
            cover_item(cover, level.subject, -1)
            level.next, level.choice_top = cover.items[level.subject].start, run.trail_top
            run.depth += 1
        run.backing = 1
        if run.depth == 0:
            return True
        level = cover.levels[run.depth - 1]
        if level.next == cover.items[level.subject].end:
            undo_to(cover, level.trail_top)
            run.depth -= 1
        else:
            undo_to(cover, level.choice_top)
            level.next += 1
            run.nodes += 1
            run.backing = not choose(cover, cover.nodes[cover.members[level.next - 1]])
    return False
