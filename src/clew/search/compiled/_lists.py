"""A list as compiled code sees it: a view of memory that Python owns, which cannot be changed.

It has only the operations that are written here, each with Python's meaning. So any other is
refused, where an array would have given it a meaning of its own.
"""

import operator
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_constant
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_method,
    register_model,
    typeof_impl,
)

from clew.jit import Array

WORD = 8  # bytes. A number is one word, and a view is two: its address and its length


class View(types.IterableType):  # type: ignore[misc]
    """`kind` is the Python type that it stands for: list, tuple, range or set."""

    def __init__(self, dtype: Any, kind: str = "list") -> None:
        self.dtype = dtype
        self.kind = kind
        super().__init__(f"{kind} of {dtype}")

    @property
    def iterator_type(self) -> "Walker":
        return Walker(self)

    @property
    def item_bytes(self) -> int:
        if isinstance(self.dtype, types.Tuple):
            return len(self.dtype) * WORD
        return 2 * WORD if isinstance(self.dtype, View) else WORD


class Walker(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, view: View) -> None:
        self.view = view
        super().__init__(f"iterator over a {view}", view.dtype)


@register_model(View)
class _ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: View) -> None:
        super().__init__(manager, kind, [(name, types.intp) for name in ("at", "length", "stride")])


@register_model(Walker)
class _WalkerModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Walker) -> None:
        super().__init__(
            manager, kind, [("view", kind.view), ("index", types.EphemeralPointer(types.intp))]
        )


make_attribute_wrapper(View, "length", "_size")
BEGINNING = View(types.int64)


def _mixed_columns(rows: list[Any]) -> list[Any] | None:
    """The columns' types, if these are tuples with whole numbers here and fractions there."""
    if not rows or not all(type(row) is tuple and len(row) == len(rows[0]) for row in rows):
        return None
    if not all(type(item) in (int, float) and abs(item) < 2**53 for row in rows for item in row):
        return None
    are_real = [float in map(type, column) for column in zip(*rows, strict=True)]
    if len(set(are_real)) < 2:
        return None
    return [types.float64 if is_real else types.int64 for is_real in are_real]


class Table:
    """A copy of a list of numbers, or of such lists, laid out for a view. Raises TypeError if it is
    neither.

    With `keeps_columns`, rows such as `(0, 1, 2.5)` keep their whole numbers whole. They can then
    be unpacked, but not looped over.
    """

    def __init__(self, values: Any, keeps_columns: bool) -> None:
        kind = "set" if isinstance(values, frozenset) else type(values).__name__
        if kind not in ("list", "tuple", "range", "set"):
            raise TypeError(kind)
        items = list(values)
        self.rows: list[Table] = []
        self.words: Array
        if keeps_columns and (columns := _mixed_columns(items)):
            self.words = np.array(items, [("", str(column)) for column in columns])
            self.view = View(types.Tuple(columns), kind)
        elif items and not any(
            isinstance(item, int | float | np.number | np.bool_) for item in items
        ):
            self.rows = [Table(item, keeps_columns) for item in items]
            self.words = np.array([(row.words.ctypes.data, len(row.words)) for row in self.rows])
            self.view = View(self._row_type(), kind)
        else:
            self.words = np.array(items) if items else np.zeros(0, np.int64)
            if self.words.ndim != 1 or self.words.dtype.kind not in "bif":
                raise TypeError(kind)
            is_real = self.words.dtype.kind == "f"
            if is_real and any(isinstance(item, int) and abs(item) >= 2**53 for item in items):
                raise TypeError(kind)
            if any(isinstance(item, np.number) and item.itemsize < WORD for item in items):
                raise TypeError(kind)
            self.words = self.words.astype(np.float64 if is_real else np.int64)
            self.view = View(types.float64 if is_real else types.int64, kind)

    def _row_type(self) -> View:
        """The rows' one type. Rows of whole numbers are widened if others have fractions."""
        if any(row.view.dtype == types.float64 for row in self.rows):
            for at, row in enumerate(self.rows):
                if row.view.dtype == types.int64 and np.abs(row.words).max(initial=0) < 2**53:
                    row.words = row.words.astype(np.float64)
                    row.view = View(types.float64, row.view.kind)
                    self.words[at, 0] = row.words.ctypes.data
        views = {row.view for row in self.rows if len(row.words)} or {self.rows[0].view}
        if len(views) > 1 or len({row.view.kind for row in self.rows}) > 1:
            raise TypeError("rows of several types")
        return views.pop()


typeof_impl.register(Table, lambda table, _: table.view)


def _made(context: Any, builder: Any, view: View, at: Any, length: Any, stride: Any = None) -> Any:
    made = cgutils.create_struct_proxy(view)(context, builder)
    made.at = at
    made.length = length
    made.stride = context.get_constant(types.intp, view.item_bytes) if stride is None else stride
    return made._getvalue()


@lower_constant(View)  # type: ignore[untyped-decorator]
def _constant(context: Any, builder: Any, view: View, table: Table) -> Any:
    at = context.get_constant(types.intp, table.words.ctypes.data)
    length = context.get_constant(types.intp, len(table.words))
    return _made(context, builder, view, at, length)


def _loaded(context: Any, builder: Any, view: View, value: Any, index: Any) -> Any:
    """An item, whose index is known to be in range."""
    fields = cgutils.create_struct_proxy(view)(context, builder, value)
    at = builder.add(fields.at, builder.mul(index, fields.stride))

    def word(kind: Any, address: Any) -> Any:
        return builder.load(builder.inttoptr(address, context.get_value_type(kind).as_pointer()))

    if isinstance(view.dtype, types.Tuple):
        columns = enumerate(view.dtype)
        parts = [word(kind, builder.add(at, at.type(column * WORD))) for column, kind in columns]
        return context.make_tuple(builder, view.dtype, parts)
    if not isinstance(view.dtype, View):
        return word(view.dtype, at)
    length = word(types.intp, builder.add(at, at.type(WORD)))
    return _made(context, builder, view.dtype, word(types.intp, at), length)


@intrinsic  # type: ignore[untyped-decorator]
def beginning(_: Any, address: Any, length: Any) -> Any:
    """The first items of an array of 64-bit integers, as a list."""
    return BEGINNING(types.intp, types.intp), lambda context, builder, _, args: _made(
        context, builder, BEGINNING, *args
    )


@intrinsic  # type: ignore[untyped-decorator]
def _item(_: Any, view: View, index: Any) -> Any:
    return view.dtype(view, types.intp), lambda context, builder, _, args: _loaded(
        context, builder, view, *args
    )


@intrinsic  # type: ignore[untyped-decorator]
def _part(_: Any, view: View, start: Any, length: Any, step: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        whole = cgutils.create_struct_proxy(view)(context, builder, args[0])
        at = builder.add(whole.at, builder.mul(args[1], whole.stride))
        return _made(context, builder, view, at, args[2], builder.mul(args[3], whole.stride))

    return view(view, types.intp, types.intp, types.intp), emit


@lower_builtin("getiter", View)  # type: ignore[untyped-decorator]
def _iterator(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    walker = cgutils.create_struct_proxy(signature.return_type)(context, builder)
    walker.view = args[0]
    walker.index = cgutils.alloca_once_value(builder, context.get_constant(types.intp, 0))
    return walker._getvalue()


@lower_builtin("iternext", Walker)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    view = signature.args[0].view
    walker = cgutils.create_struct_proxy(signature.args[0])(context, builder, args[0])
    index = builder.load(walker.index)
    is_valid = builder.icmp_signed(
        "<", index, cgutils.create_struct_proxy(view)(context, builder, walker.view).length
    )
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        result.yield_(_loaded(context, builder, view, walker.view, index))
        builder.store(builder.add(index, index.type(1)), walker.index)


def _defines(function: Any) -> Any:
    return overload(function, jit_options={"forceinline": True}, strict=False)


def _kind(kind: Any) -> str | None:
    """What Python would call a sequence of this type."""
    if isinstance(kind, View):
        return kind.kind
    if isinstance(kind, types.List):
        return "list"
    return "tuple" if isinstance(kind, types.UniTuple) else None


@_defines(len)  # type: ignore[untyped-decorator]
def _length(view: Any) -> Any:
    return (lambda view: view._size) if isinstance(view, View) else None


@_defines(bool)  # type: ignore[untyped-decorator]
def _truth(view: Any) -> Any:
    return (lambda view: view._size > 0) if isinstance(view, View) else None


@_defines(operator.not_)  # type: ignore[untyped-decorator]
def _emptiness(view: Any) -> Any:
    return (lambda view: len(view) == 0) if isinstance(view, View | types.Set) else None


@_defines(operator.getitem)  # type: ignore[untyped-decorator]
def _indexing(view: Any, index: Any) -> Any:
    def item(view: Any, index: Any) -> Any:
        at = np.int64(index) + (view._size if index < 0 else 0)
        if np.uint64(at) >= np.uint64(view._size):
            raise IndexError("list index out of range")
        return _item(view, at)

    def part(view: Any, index: Any) -> Any:
        start, stop, step = index.indices(view._size)
        return _part(view, start, len(range(start, stop, step)), step)

    if not isinstance(view, View) or view.kind == "set":
        return None
    if isinstance(index, types.SliceType):
        return part
    return item if isinstance(index, types.Integer | types.Boolean) else None


def _count(view: Any, wanted: Any) -> int:
    count = 0
    for item in view:
        if item == wanted:
            count += 1
    return count


def _contains(view: Any, wanted: Any) -> bool:
    for item in view:  # noqa: SIM110 (compiled code has no generators)
        if item == wanted:
            return True
    return False


def _index(view: Any, wanted: Any) -> int:
    for at, item in enumerate(view):
        if item == wanted:
            return at
    raise ValueError("the value is not in the list")


_defines(operator.contains)(lambda view, wanted: _contains if isinstance(view, View) else None)
overload_method(View, "count", strict=False)(
    lambda view, wanted: None if view.kind == "set" else _count
)
overload_method(View, "index", strict=False)(
    lambda view, wanted: None if view.kind == "set" else _index
)


def _are_alike(one: Any, other: Any, kinds: tuple[str, ...]) -> bool:
    """Whether a view meets a sequence of its own kind."""
    has_view = isinstance(one, View) or isinstance(other, View)
    return has_view and _kind(one) == _kind(other) and _kind(one) in kinds


def _define_comparison(compare: Any) -> None:
    def by_items(one: Any, other: Any) -> Any:
        for at in range(min(len(one), len(other))):
            if one[at] != other[at]:
                return compare(one[at], other[at])
        return compare(len(one), len(other))

    _defines(compare)(
        lambda one, other: by_items if _are_alike(one, other, ("list", "tuple")) else None
    )


for _compare in (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge):
    _define_comparison(_compare)


@_defines(operator.add)  # type: ignore[untyped-decorator]
def _joining(one: Any, other: Any) -> Any:
    return (
        (lambda one, other: list(one) + list(other)) if _are_alike(one, other, ("list",)) else None
    )


def as_array(value: Any) -> Any:
    """What NumPy makes of an argument."""
    return value


@overload(as_array, strict=False)  # type: ignore[untyped-decorator]
def _as_array(value: Any) -> Any:
    return (lambda value: np.array(list(value))) if _kind(value) == "list" else lambda value: value
