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
        form for own in written for form in product(*(part.split("|") for part in own.split()))
    )


def _each(operations: Any, *written: str) -> dict[Any, Forms]:
    return dict.fromkeys(operations, _forms(*written))


def _named(module: Any, names: str) -> list[Any]:
    return [getattr(module, name) for name in names.split()]


_ALIKE = (f"{_INDEX}|array {_INDEX}|array", "list list", "tuple tuple", "set set")
OPERATORS = {
    **_each(_named(operator, "eq ne lt le gt ge"), *_ALIKE),
    **_each(_named(operator, "floordiv mod truediv xor"), f"{_NUMERIC} {_NUMERIC}"),
    **_each(_named(operator, "pow lshift rshift"), "number number"),
    **_each(_named(operator, "sub and_ or_"), f"{_NUMERIC} {_NUMERIC}", "set set"),
    **_each([operator.add], f"{_NUMERIC} {_NUMERIC}", "list list", "tuple tuple"),
    **_each([operator.mul], f"{_NUMERIC} {_NUMERIC}", "list number", "number list"),
    **_each(_named(operator, "neg pos invert"), _NUMERIC),
    **_each([operator.not_, operator.truth], _ANYTHING),
    **_each([operator.is_, operator.is_not], f"{_ANYTHING} None"),
    **_each([operator.contains], f"{_SEQUENCE}|set|dict {_ITEM}"),
    **_each([operator.delitem], "list number", f"dict {_ITEM}"),
    **_each(
        [operator.getitem],
        f"{_SEQUENCE} {_INDEX}|slice",
        "array tuple|array",
        f"dict {_ITEM}",
    ),
    **_each(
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
    **_each([int, float], "number"),
    **_each([bool], _ANYTHING),
    **_each([abs, np.abs, np.sqrt], _NUMERIC),
    **_each([round, *_named(math, _OF_ONE_FRACTION)], "number"),
    **_each([divmod, pow, math.gcd, math.atan2], "number number"),
    **_each([min, max], _ITERABLE, *(" ".join(["number"] * count) for count in range(2, 9))),
    **_each([len, sorted], _ITERABLE),
    **_each([list, set], "", _ITERABLE),
    **_each([dict], ""),
    **_each([range], _INDEX, f"{_INDEX} {_INDEX}", f"{_INDEX} {_INDEX} {_INDEX}"),
    **_each([slice], "number|None number|None", "number|None number|None number|None"),
    **_each([enumerate], _ITERABLE, f"{_ITERABLE} number"),
    **_each([zip], f"{_ITERABLE} {_ITERABLE}", f"{_ITERABLE} {_ITERABLE} {_ITERABLE}"),
    **_each(_named(np, "array asarray"), "array|tuple|list"),
    **_each(_named(np, "zeros ones"), "number|tuple"),
    **_each([np.full], "number|tuple number"),
    **_each([np.arange], "number", "number number"),
    **_each(
        _named(np, "all any sum min max argmin argmax diff cumsum sort unique count_nonzero"),
        "array",
    ),
    **_each(_named(np, "minimum maximum"), f"{_NUMERIC} {_NUMERIC}"),
    **_each([np.array_equal], "array array"),
    **_each([lost_in], "number number number"),
}
METHODS = {
    **_each([("list", name) for name in ("append", "count", "index", "remove")], _ITEM),
    **_each([("list", name) for name in ("copy", "reverse", "sort", "clear")], ""),
    **_each([("list", "append")], f"{_ITEM}|list"),
    **_each([("list", "extend")], _SEQUENCE),
    **_each([("list", "insert")], f"number {_ITEM}"),
    **_each([("list", "pop")], "", "number"),
    **_each(product(["tuple", "range"], ["count", "index"]), _ITEM),
    **_each([("set", name) for name in ("add", "discard", "remove")], _ITEM),
    **_each([("set", "copy"), *product(["dict"], ["keys", "values", "items", "copy"])], ""),
    **_each([("set", "update")], f"{_SEQUENCE}|set"),
    **_each([("dict", "__setitem__")], f"{_ITEM} {_ITEM}"),  # as a comprehension has it
    **_each([("dict", "get")], _ITEM, f"{_ITEM} {_ITEM}"),
    **_each(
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
OUR_OWN = (as_array, widened)
