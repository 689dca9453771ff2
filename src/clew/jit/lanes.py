"""Eight 32-bit lanes as a Numba type, so that vector kernels read like ordinary Python.

Every operation has a form in portable LLVM IR, and LLVM picks AVX2, SSE or NEON for the
host. Importing this module imports Numba, and a kernel that uses it has no interpreted form.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.extending import intrinsic, models, overload, register_model

from clew.jit.kernel import Array

Lanes = Any
WIDTH = 8
ALL_LANES = (1 << WIDTH) - 1
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_I32, WIDTH)
_ZERO = ir.Constant(_VECTOR, [0] * WIDTH)
_Emit = Callable[[Any, Any, Any, Any], Any]  # (context, builder, Numba types, LLVM values)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("u32x8")


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType()
register_model(_LanesType)(_LanesModel)


def _instruction(result: Any, arity: int) -> Callable[[_Emit], Any]:
    """Make a function that emits LLVM IR callable from a kernel."""

    def define(emit: _Emit) -> Any:
        def typed(*given: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                return emit(context, builder, signature.args, values)

            return result(*given), generate

        # Numba reads the number of arguments from the signature.
        forms: dict[int, Any] = {
            1: lambda _, a: typed(a),
            2: lambda _, a, b: typed(a, b),
            3: lambda _, a, b, c: typed(a, b, c),
        }
        return intrinsic(forms[arity])

    return define


def _broadcast(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _LANES:
        return value
    scalar = context.cast(builder, value, kind, types.uint32)
    return builder.shuffle_vector(builder.insert_element(_ZERO, scalar, _I32(0)), _ZERO, _ZERO)


def _define_operator(python_operator: Any, name: str) -> None:
    @_instruction(_LANES, 2)
    def apply(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
        pairs = zip(kinds, values, strict=True)
        return getattr(builder, name)(*(_broadcast(context, builder, *pair) for pair in pairs))

    overload(python_operator, inline="always")(
        lambda left, right: (
            (lambda left, right: apply(left, right)) if _LANES in (left, right) else None
        )
    )


for _operator, _name in (
    (operator.and_, "and_"),
    (operator.or_, "or_"),
    (operator.xor, "xor"),
    (operator.add, "add"),
    (operator.sub, "sub"),
    (operator.lshift, "shl"),
    (operator.rshift, "lshr"),
):
    _define_operator(_operator, _name)


@_instruction(_LANES, 1)
def invert(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    return builder.not_(values[0])


@_instruction(_LANES, 1)
def splat(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """One integer in every lane."""
    return _broadcast(context, builder, kinds[0], values[0])


def _pointer(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    data = context.make_array(kinds[0])(context, builder, values[0]).data
    offset = context.cast(builder, values[1], kinds[1], types.int64)
    if config.BOUNDSCHECK:
        items = context.make_array(kinds[0])(context, builder, values[0]).nitems
        for end in (offset, builder.add(offset, _I64(WIDTH - 1))):
            cgutils.do_boundscheck(context, builder, end, items)
    return builder.bitcast(builder.gep(data, [offset]), _VECTOR.as_pointer())


@_instruction(_LANES, 2)
def load(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """`load(array, at)`: the eight items of a contiguous uint32 array from flat index `at`."""
    return builder.load(_pointer(context, builder, kinds, values), align=4)


@_instruction(types.void, 3)
def store(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """`store(array, at, lanes)`."""
    builder.store(values[2], _pointer(context, builder, kinds, values), align=4)
    return context.get_dummy_value()


@_instruction(_LANES, 1)
def is_zero(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """All ones in each lane that is zero."""
    return builder.sext(builder.icmp_unsigned("==", values[0], _ZERO), _VECTOR)


@_instruction(types.int64, 1)
def zero_lanes(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """An integer with bit i set where lane i is zero."""
    zero = builder.icmp_unsigned("==", values[0], _ZERO)
    return builder.zext(builder.bitcast(zero, ir.IntType(WIDTH)), _I64)


@_instruction(_LANES, 2)
def permute(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """`permute(lanes, order)`: lane i takes lane `order[i]`."""
    if "+avx2" in context.codegen().magic_tuple()[2].split(","):  # LLVM misses this one by itself
        kind = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
        permd = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx2.permd")
        return builder.call(permd, values)
    result = ir.Constant(_VECTOR, ir.Undefined)
    for lane in map(_I32, range(WIDTH)):
        item = builder.extract_element(values[0], builder.extract_element(values[1], lane))
        result = builder.insert_element(result, item, lane)
    return result


def aligned(size: int) -> Array:
    """Zeroed uint32s that start on a cache line."""
    raw = np.zeros(size + 16, np.uint32)
    return raw[-raw.ctypes.data % 64 // 4 :][:size]


def packing_orders() -> Array:
    """For each result of `zero_lanes`, the order that moves the other lanes to the front."""
    orders = aligned(WIDTH << WIDTH)
    is_dead = np.arange(1 << WIDTH)[:, None] >> np.arange(WIDTH) & 1
    orders[:] = np.argsort(is_dead, axis=1, kind="stable").ravel()
    return orders
