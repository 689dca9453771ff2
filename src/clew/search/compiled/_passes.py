"""Changes to a user's function before Numba looks at its types."""

from typing import Any

import numpy as np
from numba import types
from numba.core import ir, ir_utils
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.extending import overload

from clew.search.compiled._lists import as_array

GIVES_CHOICES = "__gives_choices__"  # a global: the function whose results are to be made lists


def widened(number: Any) -> Any:
    """A number in 64 bits. Numba's `int` and `float` would leave a narrow one narrow."""
    return number


@overload(widened, strict=False, jit_options={"forceinline": True})  # type: ignore[untyped-decorator]
def _widened(number: Any) -> Any:
    if isinstance(number, types.Float):
        return lambda number: np.float64(number)
    if number == types.boolean or (isinstance(number, types.Integer) and number.bitwidth < 64):
        return lambda number: np.int64(number)
    return lambda number: number


def _called(function: Any, value: ir.Var, body: list[ir.Stmt]) -> ir.Var:
    """Add to a block a call of a function on a value. Returns the variable with its result."""
    name, result = (value.scope.make_temp(value.loc) for _ in range(2))
    body.append(ir.Assign(ir.Global(function.__name__, function, value.loc), name, value.loc))
    body.append(ir.Assign(ir.Expr.call(name, [value], (), value.loc), result, value.loc))
    return result


def _adapt_arguments(code: Any) -> None:
    """NumPy takes a list as an array, and `int` and `float` take a number of any width."""
    for block in code.blocks.values():
        body: list[ir.Stmt] = []
        for statement in block.body:
            call = getattr(statement, "value", None)
            if isinstance(call, ir.Expr) and call.op == "call":
                name = ir_utils.guard(ir_utils.find_callname, code, call)
                if name and isinstance(name[1], str) and name[1].startswith("numpy"):
                    call.args = [_called(as_array, argument, body) for argument in call.args]
                elif name in (("int", "builtins"), ("float", "builtins")):
                    call.args = [_called(widened, argument, body) for argument in call.args]
            body.append(statement)
        block.body = body


def _as_list(value: ir.Var, body: list[ir.Stmt]) -> ir.Var:
    """A value as a new list. `[]` has no type, so where it is made it becomes `range(0)`."""
    for at, statement in enumerate(body):
        made = getattr(statement, "value", None)
        is_empty = isinstance(made, ir.Expr) and made.op == "build_list" and not made.items
        if is_empty and value.is_temp and statement.target.name == value.name:
            body[at] = ir.Assign(ir.Const(0, value.loc), value, value.loc)
            return _called(list, _called(range, value, body), body)
    return _called(list, value, body)


def _return_lists(code: Any) -> None:
    """Choices may be a range here and a table's row there, but Numba wants one type."""
    returned = {
        cast.value.name for block in code.blocks.values() for cast in block.find_exprs("cast")
    }
    merged = {name for name in returned if name.startswith("$phi")}  # of `a if test else b`
    for block in code.blocks.values():
        body: list[ir.Stmt] = []
        for statement in block.body:
            value = getattr(statement, "value", None)
            if isinstance(value, ir.Expr) and value.op == "cast" and value.value.name not in merged:
                value.value = _as_list(value.value, body)
            elif isinstance(statement, ir.Assign) and statement.target.name in merged:
                if not isinstance(value, ir.Var):
                    value = statement.target.scope.make_temp(statement.loc)
                    body.append(ir.Assign(statement.value, value, statement.loc))
                statement.value = _as_list(value, body)
            body.append(statement)
        block.body = body


@register_pass(mutates_CFG=False, analysis_only=False)
class ListsAsInPython(FunctionPass):  # type: ignore[misc]
    _name = "clew_lists_as_in_python"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        function = code.func_id.func
        _adapt_arguments(code)
        if function.__globals__.get(GIVES_CHOICES) is function:
            _return_lists(code)
        code._definitions = ir_utils.build_definitions(code.blocks)
        return True
