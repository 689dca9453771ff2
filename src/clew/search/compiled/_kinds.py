"""The types that compiled code may have, and the conversions between them that lose nothing."""

from collections.abc import Iterator
from typing import Any

from numba import typeof, types

from clew.search.compiled._lists import View

NUMBERS = (types.boolean, types.int64, types.float64)  # in order: each holds those before it


class Unfaithful(Exception):  # noqa: N818 (it never leaves the package)
    """Compiled code would not mean what Python's does. Its arguments are why, a file and a line."""


def bare(kind: Any) -> Any:
    """A type without what only the compiler cares for: a constant's value, or a possible None."""
    if isinstance(kind, types.Omitted):
        kind = typeof(kind.value)
    if isinstance(kind, types.Optional):
        kind = kind.type
    return types.unliteral(kind)


def family(kind: Any) -> str:
    """What Python would call a value of this type. NumPy's small numbers are "narrow"."""
    kind = bare(kind)
    if kind in NUMBERS:
        return "number"
    if isinstance(kind, View):
        return kind.kind
    for name, classes in _FAMILIES.items():
        if isinstance(kind, classes):
            return name
    return str(kind)


_FAMILIES = {
    "narrow": types.Integer | types.Float,
    "list": types.List,
    "tuple": types.BaseTuple,
    "range": types.RangeType,
    "set": types.Set,
    "dict": types.DictType,
    "array": types.Array,
    "slice": types.SliceType,
    "None": types.NoneType,
    "iterator": types.IteratorType
    | types.DictKeysIterableType
    | types.DictValuesIterableType
    | types.DictItemsIterableType,
    "str": types.UnicodeType,
}


def item_of(kind: Any) -> Any:
    """The type of what a collection holds, or of a dict's keys. None if it has no one type."""
    return getattr(getattr(bare(kind), "iterator_type", None), "yield_type", None)


def numbers_in(kind: Any) -> Iterator[Any]:
    """The types of all the numbers in a value, however deep."""
    kind = bare(kind)
    if isinstance(kind, types.Number | types.Boolean):
        yield kind
    elif isinstance(kind, types.BaseTuple):
        for part in kind:
            yield from numbers_in(part)
    elif (item := item_of(kind)) is not None and item != kind:
        yield from numbers_in(item)


def keeps(given: Any, taken_as: Any) -> bool:
    """Whether every value of one type is still the same when it is converted to another.

    A whole number that becomes a fraction is checked for its size as the code runs.
    """
    given, taken_as = bare(given), bare(taken_as)
    if given == taken_as or given == types.none or taken_as == types.none:
        return True
    if given in NUMBERS and taken_as in NUMBERS:
        return NUMBERS.index(given) < NUMBERS.index(taken_as)
    if family(given) == family(taken_as) == "tuple" and not isinstance(given, View):
        return len(given) == len(taken_as) and all(map(keeps, given, taken_as))
    if isinstance(given, types.List | types.Set | types.Array) and type(given) is type(taken_as):
        return bool(bare(given.dtype) == bare(taken_as.dtype))
    return family(given) == family(taken_as) and family(given) in ("slice", "range", "dict")
