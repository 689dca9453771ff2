"""Write the small function through which cached code is called. `_arguments` has its words.

It builds the arguments and calls the kernel by Numba's own means, so it supposes nothing about how
Numba lays either out.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from clew.jit._linking import ENTRY

_WORD = ir.IntType(64)


def kind_of_result(kind: Any) -> str | None:
    """Its name for `result_of`, or None if one word cannot hold it."""
    if kind == types.none:
        return "none"
    if isinstance(kind, types.Boolean):
        return "bool"
    if isinstance(kind, types.Integer) and kind != types.uint64:
        return "int"
    return "float" if kind == types.float64 else None


def can_take(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return all(map(can_take, kind))
    return not isinstance(kind, types.Array) or kind.layout == "C"


def _array(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(next(words), array.data.type)
    sides = [next(words) for _ in range(kind.ndim)]
    item_size = _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    strides = [item_size]
    for side in reversed(sides[1:]):
        strides.insert(0, builder.mul(side, strides[0]))
    context.populate_array(
        array, data=data, shape=sides, strides=strides, itemsize=item_size, meminfo=None
    )
    return array._getvalue()


def _argument(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        items = [_argument(context, builder, item_kind, words) for item_kind in kind]
        return context.make_tuple(builder, kind, items)
    if isinstance(kind, types.Array):
        return _array(context, builder, kind, words)
    if isinstance(kind, types.Float):
        return builder.bitcast(next(words), ir.DoubleType())
    return context.cast(builder, next(words), types.int64, kind)


def module_for(compiled: Any) -> Any:
    """The entry to a function that Numba has compiled, as a module of LLVM's."""
    context = compiled.target_context
    kinds = compiled.signature.args
    gives = compiled.signature.return_type
    module = context.create_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(ir.IntType(32), [_WORD.as_pointer()]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    (row,) = entry.args
    words = (builder.load(cgutils.gep_inbounds(builder, row, at)) for at in count(1))
    arguments = [_argument(context, builder, kind, words) for kind in kinds]
    kernel = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(builder, kernel, gives, kinds, arguments)
    if gives == types.float64:
        builder.store(builder.bitcast(result, _WORD), row)
    elif gives != types.none:
        builder.store(context.cast(builder, result, gives, types.int64), row)
    builder.ret(builder.zext(status.is_error, ir.IntType(32)))
    return module
