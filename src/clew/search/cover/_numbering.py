"""A user's options and items, checked and numbered for the search."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from clew.errors import InputError, warn, whole_number
from clew.search.cover.colours import Coloured
from clew.search.cover.search import CoverSearch


def _is_a_matrix(options: Any, rows: list[list[Any]]) -> bool:
    """Whether options are rows of 0 and 1. As items, a list of those would have had one twice."""
    is_even = len({len(row) for row in rows}) == 1
    entries = (entry for row in rows for entry in row)
    bits = (isinstance(entry, int | float | np.generic) and entry in (0, 1) for entry in entries)
    if not is_even or not all(bits):
        return False
    return isinstance(options, np.ndarray) or any(len(set(row)) < len(row) for row in rows)


def _bounds(item: Hashable, times: Any) -> tuple[int, int]:
    name = f"the times for {item!r}"
    if isinstance(times, range) and times.step == 1:
        times = (times.start, times.stop - 1)
    if isinstance(times, tuple | list) and len(times) == 2:
        least = whole_number(name, times[0], 0)
        return least, whole_number(name, times[1], least)
    return whole_number(name, times, 0), times


def _refuse_a_string(items: Any, what: str) -> Any:
    """Python would take a string as a list of its letters."""
    if isinstance(items, str):
        hint = f"put it in a list, as [{items!r}]; for its letters, write list({items!r})"
        raise InputError(f"{what} is one string, not a list of items", hint=hint)
    return items


def _item_of(entry: Any) -> Any:
    return entry.item if isinstance(entry, Coloured) else entry


def _note_slips(mentioned: set[Any], optional: list[Any], bounds: Mapping[Any, Any]) -> None:
    """Warn of items that may be misspelt, as no option has them."""
    if optional and mentioned.isdisjoint(optional):
        warn(f"no option has any of the optional items, such as {optional[0]!r}")
    for item in bounds:
        if item not in mentioned:
            warn(f"no option has {item!r}, for which there are times")


def numbered(
    options: Any,
    items: Iterable[Hashable] | None,
    optional: Iterable[Hashable],
    times: Mapping[Any, Any] | None,
) -> tuple[list[Any], CoverSearch]:
    """The names of the options that can be chosen, by their numbers; and the search among them."""
    pairs = options.items() if isinstance(options, Mapping) else enumerate(options)
    for what, given in (("options", options), ("items", items), ("optional", optional)):
        _refuse_a_string(given, what)
    try:
        named = {name: list(_refuse_a_string(option, f"option {name!r}")) for name, option in pairs}
        if _is_a_matrix(options, list(named.values())):
            columns = range(len(next(iter(named.values()))))
            named = {name: [at for at in columns if row[at]] for name, row in named.items()}
            items = columns if items is None else items
        entries = dict.fromkeys(entry for option in named.values() for entry in option)
        colours = [entry for entry in entries if isinstance(entry, Coloured)]
        optional = list(optional)
        spare = dict.fromkeys([*optional, *(entry.item for entry in colours)])
        bounds = {item: _bounds(item, wanted) for item, wanted in (times or {}).items()}
        stated = dict.fromkeys([*(map(_item_of, entries) if items is None else items), *bounds])
    except TypeError as error:
        raise InputError(f"each option must be a collection of hashable items: {error}") from None
    if items is None:
        _note_slips(set(map(_item_of, entries)), optional, bounds)
    for item in spare.keys() & bounds:
        raise InputError(f"{item!r} cannot have times, since it is optional or has colours")
    required = [item for item in stated if item not in spare]
    numbers = {item: number for number, item in enumerate([*required, *spare, *colours])}
    barred = {item for item, (_, most) in bounds.items() if most == 0}
    for name, option in named.items():
        if unknown := [entry for entry in option if entry not in numbers]:
            raise InputError(f"option {name!r} has {unknown[0]!r}, which is not among the items")
        if len(set(map(_item_of, option))) < len(option):
            raise InputError(f"option {name!r} has an item twice")
    named = {name: option for name, option in named.items() if barred.isdisjoint(option)}
    needed = {item for item in required if bounds.get(item, (1, 1))[0] > 0}
    named = {name: option for name, option in named.items() if not needed.isdisjoint(option)}
    rows = [[numbers[entry] for entry in option] for option in named.values()]
    ruled_out = _rivals(list(named.values()), colours)
    rivals = {numbers[entry]: ruled_out[entry] for entry in ruled_out}
    is_bounded = any(pair != (1, 1) for pair in bounds.values())
    required_bounds = [bounds.get(item, (1, 1)) for item in required] if is_bounded else []
    search = CoverSearch(rows, len(required), len(numbers), rivals, required_bounds)
    search.choose_form()
    return list(named), search


def _rivals(options: list[list[Any]], colours: list[Coloured]) -> dict[Any, list[int]]:
    """For each colour, and each plain use of an item that has colours, the options that it rules
    out."""
    uses: dict[Any, list[tuple[int, Any]]] = {entry.item: [] for entry in colours}
    for number, option in enumerate(options if colours else ()):
        for entry in option:
            if _item_of(entry) in uses:
                uses[_item_of(entry)].append((number, entry))
    rivals = {item: [number for number, _ in item_uses] for item, item_uses in uses.items()}
    for colour in colours:
        rivals[colour] = [number for number, entry in uses[colour.item] if entry != colour]
    return rivals
