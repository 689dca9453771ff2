"""All that compiled code may do: the operations that are known to mean what they do in Python.

Each is listed with the families of the values that it takes. Whatever is not here is refused.
"""

import math
import operator
from itertools import product
from typing import Any

import numpy as np

from clew.search.compiled._lists import as_array
from clew.search.compiled._passes import widened
from clew.search.compiled._sums import lost_in

Forms = frozenset[tuple[str, ...]]
_SEQUENCE = "list|tuple|range|array"
_ITERABLE = f"{_SEQUENCE}|set|dict|iterator"
_ITEM = "number|tuple"
_INDEX = "number|narrow"
_NUMERIC = "number|array"
_ANYTHING = f"{_ITERABLE}|{_INDEX}|None"


def _forms(*written: str) -> Forms:
    """Each is the families of the arguments, with `|` between those that one of them may have."""
    return frozenset(
        form for text in written for form in product(*(part.split("|") for part in text.split()))
    )


def _taking(operations: Any, *written: str) -> dict[Any, Forms]:
    return dict.fromkeys(operations, _forms(*written))


def _named(module: Any, names: str) -> list[Any]:
    return [getattr(module, name) for name in names.split()]


_ALIKE = (f"{_INDEX}|array {_INDEX}|array", "list list", "tuple tuple", "set set")
OPERATORS = {
    **_taking(_named(operator, "eq ne lt le gt ge"), *_ALIKE),
    **_taking(_named(operator, "floordiv mod truediv xor"), f"{_NUMERIC} {_NUMERIC}"),
    **_taking(_named(operator, "pow lshift rshift"), "number number"),
    **_taking(_named(operator, "sub and_ or_"), f"{_NUMERIC} {_NUMERIC}", "set set"),
    **_taking([operator.add], f"{_NUMERIC} {_NUMERIC}", "list list", "tuple tuple"),
    **_taking([operator.mul], f"{_NUMERIC} {_NUMERIC}", "list number", "number list"),
    **_taking(_named(operator, "neg pos invert"), _NUMERIC),
    **_taking([operator.not_, operator.truth], _ANYTHING),
    **_taking([operator.is_, operator.is_not], f"{_ANYTHING} None"),
    **_taking([operator.contains], f"{_SEQUENCE}|set|dict {_ITEM}"),
    **_taking([operator.delitem], "list number", f"dict {_ITEM}"),
    **_taking(
        [operator.getitem],
        f"{_SEQUENCE} {_INDEX}|slice",
        "array tuple|array",
        f"dict {_ITEM}",
    ),
    **_taking(
        [operator.setitem],
        f"list {_INDEX} {_ITEM}|list",
        f"array {_INDEX}|tuple|slice number",
        f"dict {_ITEM} {_ITEM}",
    ),
}
_OF_ONE_FRACTION = (
    "sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh"
    " atanh floor ceil trunc fabs degrees radians isfinite isinf isnan erf erfc"
)
FUNCTIONS = {
    **_taking([int, float], "number"),
    **_taking([bool], _ANYTHING),
    **_taking([abs, np.abs, np.sqrt], _NUMERIC),
    **_taking([round, *_named(math, _OF_ONE_FRACTION)], "number"),
    **_taking([divmod, pow, math.gcd, math.atan2], "number number"),
    **_taking([min, max], _ITERABLE, *(" ".join(["number"] * count) for count in range(2, 9))),
    **_taking([len, sorted], _ITERABLE),
    **_taking([list, set], "", _ITERABLE),
    **_taking([dict], ""),
    **_taking([range], _INDEX, f"{_INDEX} {_INDEX}", f"{_INDEX} {_INDEX} {_INDEX}"),
    **_taking([slice], "number|None number|None", "number|None number|None number|None"),
    **_taking([enumerate], _ITERABLE, f"{_ITERABLE} number"),
    **_taking([zip], f"{_ITERABLE} {_ITERABLE}", f"{_ITERABLE} {_ITERABLE} {_ITERABLE}"),
    **_taking(_named(np, "array asarray"), "array|tuple|list"),
    **_taking(_named(np, "zeros ones"), "number|tuple"),
    **_taking([np.full], "number|tuple number"),
    **_taking([np.arange], "number", "number number"),
    **_taking(
        _named(np, "all any sum min max argmin argmax diff cumsum sort unique count_nonzero"),
        "array",
    ),
    **_taking(_named(np, "minimum maximum"), f"{_NUMERIC} {_NUMERIC}"),
    **_taking([np.array_equal], "array array"),
    **_taking([lost_in], "number number number"),
}
METHODS = {
    **_taking([("list", name) for name in ("count", "index", "remove")], _ITEM),
    **_taking([("list", name) for name in ("copy", "reverse", "sort", "clear")], ""),
    **_taking([("list", "append")], f"{_ITEM}|list"),
    **_taking([("list", "extend")], _SEQUENCE),
    **_taking([("list", "insert")], f"number {_ITEM}"),
    **_taking([("list", "pop")], "", "number"),
    **_taking(product(["tuple", "range"], ["count", "index"]), _ITEM),
    **_taking([("set", name) for name in ("add", "discard", "remove")], _ITEM),
    **_taking([("set", "copy"), *product(["dict"], ["keys", "values", "items", "copy"])], ""),
    **_taking([("set", "update")], f"{_SEQUENCE}|set"),
    **_taking([("dict", "__setitem__")], f"{_ITEM} {_ITEM}"),  # as a comprehension has it
    **_taking([("dict", "get")], _ITEM, f"{_ITEM} {_ITEM}"),
    **_taking(
        product(["array"], ["all", "any", "sum", "min", "max", "argmin", "argmax", "copy"]), ""
    ),
}
ARRAY_ATTRIBUTES = ("shape", "size", "ndim", "T")
# Named arguments, and the calls that may have them.
KEYWORDS = {"reverse": (sorted, ("list", "sort")), "dtype": (np.zeros, np.ones, np.full, np.array)}
# These take only whole numbers in Python, though Numba would cut a fraction down to one.
OF_WHOLE_NUMBERS = (range, slice, math.gcd, np.zeros, np.ones, np.arange, ("list", "pop"))
# NumPy adds fractions in an order of its own, and small numbers in a width of its own.
OF_EXACT_ARRAYS = (np.sum, np.cumsum, ("array", "sum"))
# `_passes` puts these round a user's arguments.
ADAPTERS = (as_array, widened)
