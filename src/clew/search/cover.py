"""Exact cover: choose options so that every item is in exactly one of them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from clew.errors import InputError
from clew.search.budget import Budget, checked_limit
from clew.search.outcome import Stats

Option = Iterable[Hashable]


def exact_cover(
    options: Mapping[Any, Option] | Iterable[Option],
    *,
    items: Iterable[Hashable] | None = None,
    optional: Iterable[Hashable] = (),
    limit: int | None = None,
    timeout: float | None = None,
    stats: Stats | None = None,
) -> Iterator[tuple[Any, ...]]:
    """Each exact cover, lazily, as the names of its options in the order given.

    `options` maps a name to its items; in a plain list, an option's name is its index. `optional`
    items may be covered once or not at all. `items` lists those that must be covered, and defaults
    to all the others that the options mention. An option of only optional items is never chosen.
    """
    from clew.search._cover_search import CoverSearch

    budget = Budget(timeout)
    limit = checked_limit(limit)
    pairs = options.items() if isinstance(options, Mapping) else enumerate(options)
    try:
        named = {name: list(option) for name, option in pairs}
        spare = dict.fromkeys(optional)
        mentioned = dict.fromkeys(item for option in named.values() for item in option)
        required = [
            item
            for item in dict.fromkeys(mentioned if items is None else items)
            if item not in spare
        ]
    except TypeError as error:
        raise InputError(f"each option must be a collection of hashable items: {error}") from None
    numbers = {item: number for number, item in enumerate([*required, *spare])}
    rows = []
    for name, option in named.items():
        if unknown := [item for item in option if item not in numbers]:
            raise InputError(f"option {name!r} has {unknown[0]!r}, which is not among the items")
        if not option or len(set(option)) < len(option):
            raise InputError(f"option {name!r} {'has an item twice' if option else 'is empty'}")
        rows.append([numbers[item] for item in option])
    names, search = list(named), CoverSearch(rows, len(required), len(numbers))
    found = budget.limiting(search.covers(stats or Stats(), budget))
    return (tuple(names[option] for option in sorted(cover)) for cover in islice(found, limit))
