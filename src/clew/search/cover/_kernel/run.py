"""What both forms keep: the state of a run, its share of the search, and the covers found."""

from typing import Any

from clew.jit import Array, inline, table

# The nodes at `split_depth` are numbered by `ticket`, and a run takes those of its own `share`.
RUN = table(
    "depth required trail_top backing nodes found work learning split_depth ticket share shares"
)


@inline
def is_in_another_share(cover: Any) -> bool:
    """Whether the node that has just been reached belongs to another share of the search."""
    run = cover.run[0]
    if run.shares == 0 or run.depth != run.split_depth:
        return False
    run.ticket += 1
    return bool(run.ticket % run.shares != run.share)


@inline
def note_cover(cover: Any, out: Array) -> None:
    """Write out a cover's options, if there is room. One above the split is the first share's."""
    run = cover.run[0]
    if run.depth < run.split_depth and run.share != 0:
        return
    if run.found < len(out):
        size = 0
        for depth in range(run.depth):
            if cover.levels[depth].option >= 0:
                size += 1
                out[run.found, size] = cover.levels[depth].option
        out[run.found, 0] = size
    run.found += 1
