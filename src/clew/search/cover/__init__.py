"""Exact cover: choose options so that every item is in exactly one of them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, TypedDict, TypeVar, Unpack, overload

from clew.search import parts
from clew.search.budget import Budget, checked_limit
from clew.search.cover.colours import Coloured as Coloured
from clew.search.outcome import Stats, Status
from clew.search.workers import Scheduler, Stop, Workers

Name = TypeVar("Name")
Items = Iterable[Hashable]
Options = Mapping[Any, Items] | Iterable[Items]
Times = Mapping[Any, int | tuple[int, int] | range]
SHARES = 64
NODES_A_SHARE = 16  # at the depth where the search is shared out, so that the shares are alike
DEEPEST_SPLIT = 64


class _Rest(TypedDict, total=False):
    items: Items | None
    optional: Items
    times: Times | None
    limit: int | None
    timeout: float | None
    stats: Stats | None


@overload
def exact_cover(  # type: ignore[overload-overlap]  # a dict is also its keys
    options: Mapping[Name, Items], **rest: Unpack[_Rest]
) -> Iterator[tuple[Name, ...]]: ...
@overload
def exact_cover(options: Iterable[Items], **rest: Unpack[_Rest]) -> Iterator[tuple[int, ...]]: ...
def exact_cover(
    options: Options,
    *,
    items: Items | None = None,
    optional: Items = (),
    times: Times | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    stats: Stats | None = None,
) -> Iterator[tuple[Any, ...]]:
    """Each exact cover, lazily, as the names of its options in the order given.

    `options` maps a name to its items; in a plain list, an option's name is its index. In a matrix
    of 0 and 1, the items are the columns' numbers. `optional` items may be covered once or not at
    all. `items` lists those that must be covered, and defaults to all the others that the options
    mention. `times` gives any item a number other than once, or a least and a most. An option with
    no item that must be covered is never chosen. `limit`, `timeout` and `stats` are as for
    `solutions`.
    """
    from clew.search.cover._numbering import numbered

    budget = Budget(timeout)
    limit = checked_limit(limit)
    names, search = numbered(options, items, optional, times)
    found = budget.limiting(search.covers(stats or Stats()))
    return (tuple(names[option] for option in sorted(cover)) for cover in islice(found, limit))


def _split_depth(search: Any, budget: Budget) -> int:
    """The first depth that has plenty of nodes, or else the one that has most."""
    widths = {}
    for depth in range(1, DEEPEST_SPLIT):
        top = search.share(depth, -1, SHARES)  # no node is this share's
        top.count(Stats(), budget)
        widths[depth] = top.nodes_at_the_split
        if not 0 < widths[depth] < SHARES * NODES_A_SHARE:
            break
    return max(widths, key=widths.__getitem__)


def _count_share(
    search: Any, depth: int, shares: int, limit: int | None, share: int, stop: Stop
) -> parts.Tally:
    stats = Stats()
    is_whole = search.share(depth, share, shares).count(stats, Budget(stop=stop), limit)
    return parts.Tally(stats.solutions, stats.nodes, Status.SOLVED if is_whole else Status.TIMEOUT)


def count_covers(
    options: Options,
    *,
    items: Items | None = None,
    optional: Items = (),
    times: Times | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    progress: Callable[[float], None] | None = None,
    stats: Stats | None = None,
) -> int:
    """How many covers there are, without building them. The arguments are those of `exact_cover`.

    `jobs`, `scheduler` and `progress` are as for `count`, but by default it uses every core.
    """
    from clew.search.cover._numbering import numbered

    budget = Budget(timeout)
    limit = checked_limit(limit)
    workers = Workers(jobs, scheduler, threads=True)
    _, search = numbered(options, items, optional, times)
    is_split = workers.jobs > 1 or scheduler is not None or progress is not None
    depth, shares = (_split_depth(search, budget), SHARES) if is_split else (0, 0)
    job = parts.Job("", partial(_count_share, search, depth, shares, limit), range(max(1, shares)))
    return parts.add_up(job, workers, budget, None, progress, stats or Stats(), limit)
