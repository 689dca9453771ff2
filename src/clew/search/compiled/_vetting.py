"""Check a user's function, once its types are known, against all that is known to be the same.

Every statement must be a known operation on known types, and no value may be converted to a type
that could lose it. What depends on the values themselves is checked as the code runs, by `_guards`.
"""

import operator
from typing import Any, NoReturn

from numba import types
from numba.core import ir
from numba.core.compiler_machinery import AnalysisPass, register_pass

from clew.search.compiled import _known
from clew.search.compiled._kinds import (
    NUMBERS,
    Unfaithful,
    bare,
    family,
    item_of,
    keeps,
    numbers_in,
)
from clew.search.compiled._lists import View

IS_VETTED = "__is_vetted__"  # a global of each function that is compiled with these checks
_UNKNOWN = "is not known to be the same"
_NARROW = "has its own rounding and overflow; use int() or float()"
_MOVES = (
    "getiter",
    "iternext",
    "pair_first",
    "pair_second",
    "exhaust_iter",
    "build_tuple",
    "undef",
)
_INERT = (
    ir.Jump,
    ir.Branch,
    ir.Return,
    ir.Del,
    ir.Print,
    ir.Raise,
    ir.StaticRaise,
    ir.DynamicRaise,
)
_STORING = ("append", "insert", "remove", "count", "index", "add", "discard")
_IN_PLACE_ON_ARRAYS = (operator.add, operator.sub, operator.mul)
_NAMES = {types.boolean: "truth values", types.int64: "whole numbers", types.float64: "fractions"}
_STARTS = {types.int64: "0", types.float64: "0.0"}


def _widest(kind: Any) -> Any:
    numbers = [number for number in numbers_in(kind) if number in NUMBERS]
    return max(numbers, key=NUMBERS.index, default=None)


class _Vetter:
    def __init__(self, state: Any) -> None:
        self._types = state.typemap
        self._signatures = state.calltypes
        self._code = state.func_ir
        self._place = state.func_ir.loc

    def _refuse(self, why: str) -> NoReturn:
        raise Unfaithful(why, self._place.filename, self._place.line)

    def _kind(self, variable: ir.Var) -> Any:
        return self._types[variable.name]

    def _keep(self, given: Any, taken_as: Any) -> None:
        """Refuse a conversion that could lose a value."""
        if keeps(given, taken_as):
            return
        wide, narrow = _widest(given), _widest(taken_as)
        if family(given) == family(taken_as) == "list":  # it is given another kind later
            wide, narrow = narrow, wide
        if wide in _STARTS and narrow is not None and not keeps(wide, narrow):
            self._refuse(
                f"{_NAMES[wide]} would be cut down to {_NAMES[narrow]}; a list, set or dict holds"
                f" one kind of number, so start it with {_STARTS[wide]}, or use float() or int()"
            )
        self._refuse(f"{bare(given)} would be converted to {bare(taken_as)}")

    def _known(self, forms: Any, name: str, kinds: list[Any]) -> None:
        """Refuse an operation unless it is listed for these families of values."""
        families = tuple(map(family, kinds))
        if forms and families in forms:
            return
        if forms and "narrow" in families:
            narrow = bare(kinds[families.index("narrow")])
            self._refuse(f"{narrow} {_NARROW}")
        of = f" of {' and '.join(families)}" if forms else ""
        self._refuse(f"{name}{of} {_UNKNOWN}")

    def _no_narrow_arrays(self, kinds: list[Any]) -> None:
        for kind in kinds:
            for number in numbers_in(kind):
                if number not in NUMBERS and family(kind) != "narrow":
                    self._refuse(f"{number} {_NARROW}")

    def _whole(self, kinds: list[Any]) -> None:
        if any(isinstance(number, types.Float) for kind in kinds for number in numbers_in(kind)):
            self._refuse("this needs a whole number, and may be given a fraction; use int()")

    def _put_in(self, holder: Any, item: Any) -> None:
        """An item that is stored in a collection, or sought in it, becomes one of its type."""
        is_compared = isinstance(bare(holder), View) or family(holder) in ("tuple", "array")
        if not is_compared:
            self._keep(item, item_of(holder))

    def _operation(self, function: Any, kinds: list[Any]) -> None:
        self._known(_known.OPERATORS.get(function), f"`{function.__name__}`", kinds)
        first, last = bare(kinds[0]), bare(kinds[-1])
        families = list(map(family, kinds))
        if function in (operator.getitem, operator.setitem, operator.delitem):
            self._indexing(function, kinds)
            return
        self._no_narrow_arrays(kinds)
        if "narrow" in families and any(isinstance(bare(kind), types.Float) for kind in kinds):
            self._refuse("NumPy compares small numbers with fractions in its own way; use float()")
        if function is operator.contains:
            self._put_in(first, last)
        elif families == ["set", "set"] and item_of(first) != item_of(last):
            self._refuse("these sets hold different kinds of number")
        elif function is operator.mul and "list" in families:
            self._whole([kinds[families.index("number")]])

    def _indexing(self, function: Any, kinds: list[Any]) -> None:
        holder, index = map(bare, kinds[:2])
        if family(holder) == "dict":
            self._keep(index, holder.key_type)
        else:
            self._whole([index])
            if family(holder) == "array" and family(index) != "array":
                if types.boolean in numbers_in(index):
                    self._refuse("NumPy takes a truth value as a mask, not as an index; use int()")
        if function is operator.setitem:
            self._keep(kinds[2], holder.value_type if family(holder) == "dict" else holder.dtype)

    def _in_place(self, function: Any, one: Any, other: Any) -> None:
        """`a += b` changes a list or an array where it lies, so it cannot become any wider."""
        if isinstance(one, View):
            self._refuse("this would change a list that is not the function's own")
        if family(one) == "array":
            if function not in _IN_PLACE_ON_ARRAYS:
                self._refuse("an array may be changed only by +=, -= and *=")
            self._keep(_widest(other), one.dtype)
        elif family(one) == family(other) == "list":
            self._keep(item_of(other), one.dtype)

    def _method(self, holder: Any, name: str, kinds: list[Any]) -> None:
        self._known(_known.METHODS.get((family(holder), name)), f"`.{name}()`", kinds)
        self._no_narrow_arrays([holder, *kinds])
        if name in _STORING:
            self._put_in(holder, kinds[-1])
        if name == "insert":
            self._whole(kinds[:1])
        if name in ("extend", "update"):
            items = bare(kinds[0])
            for item in items if isinstance(items, types.BaseTuple) else [item_of(items)]:
                self._keep(item, holder.dtype)
        if name in ("get", "__setitem__"):
            for kind, taken_as in zip(kinds, (holder.key_type, holder.value_type), strict=False):
                self._keep(kind, taken_as)

    def _call(self, call: ir.Expr) -> None:
        callee = self._kind(call.func)
        kinds = list(map(self._kind, call.args))
        if isinstance(callee, types.RecursiveCall):
            callee = callee.dispatcher_type
        if isinstance(callee, types.Dispatcher):
            self._helper(callee.dispatcher.py_func, call, kinds)
            return
        if isinstance(callee, types.ExceptionClass | types.NamedTupleClass):
            return
        if isinstance(callee, types.BoundFunction):
            holder = bare(callee.this)
            method = self._code.get_definition(call.func).attr
            function: Any = (family(holder), method)
            self._method(holder, method, kinds)
            operands = [holder, *kinds]
        else:
            function = getattr(callee, "typing_key", None)
            if function in _known.ADAPTERS:
                return
            kinds = [
                kind for kind in kinds if not isinstance(kind, types.NumberClass | types.Function)
            ]
            name = getattr(function, "__name__", None) or str(
                getattr(callee, "instance_type", callee)
            )
            self._known(_known.FUNCTIONS.get(function), f"`{name}`", kinds)
            if function not in (len, enumerate, zip):
                self._no_narrow_arrays(kinds)
            operands = kinds
        self._arguments(function, call, kinds, operands)

    def _arguments(
        self, function: Any, call: ir.Expr, kinds: list[Any], operands: list[Any]
    ) -> None:
        for keyword, _ in call.kws:
            if function not in _known.KEYWORDS.get(keyword, ()):
                self._refuse(f"`{keyword}=` {_UNKNOWN}")
        if call.vararg or call.varkwarg:
            self._refuse("the arguments must be given one by one")
        if function in _known.OF_WHOLE_NUMBERS:
            self._whole(kinds)
        if function is enumerate:
            self._whole(kinds[1:])
        if function in _known.OF_EXACT_ARRAYS and types.float64 in numbers_in(operands[0]):
            self._refuse("NumPy adds fractions in an order of its own; use sum()")
        if function in (min, max) and len(kinds) == 1 and family(item_of(kinds[0])) != "number":
            self._refuse("min and max are only for numbers here")

    def _helper(self, function: Any, call: ir.Expr, kinds: list[Any]) -> None:
        if function not in function.__globals__.get(IS_VETTED, ()):
            self._refuse("a function that is made here may only be called here")
        for given, taken_as in zip(kinds, self._signatures[call].args, strict=False):
            if not isinstance(given, types.Callable) and not call.vararg:
                self._keep(given, taken_as)

    def _attribute(self, holder: Any, name: str, gives: Any) -> None:
        is_field = name in getattr(holder, "fields", ())
        is_of_array = family(holder) == "array" and name in _known.ARRAY_ATTRIBUTES
        is_method = isinstance(gives, types.BoundFunction)  # which is checked where it is called
        if not (is_field or is_of_array or is_method or isinstance(holder, types.Module)):
            self._refuse(f"`.{name}` {_UNKNOWN}")

    def _expression(self, value: ir.Expr, gives: Any) -> None:
        if value.op in ("binop", "inplace_binop"):
            function = value.fn if value.op == "binop" else value.immutable_fn
            kinds = [self._kind(value.lhs), self._kind(value.rhs)]
            self._operation(function, kinds)
            if value.op == "inplace_binop":
                self._in_place(function, *map(bare, kinds))
        elif value.op == "unary":
            self._operation(value.fn, [self._kind(value.value)])
        elif value.op in ("getitem", "static_getitem"):
            index = value.index if value.op == "getitem" else value.index_var
            if index is not None:  # else it is the unpacking of a tuple
                self._operation(operator.getitem, [self._kind(value.value), self._kind(index)])
        elif value.op == "call":
            self._call(value)
        elif value.op == "getattr":
            self._attribute(bare(self._kind(value.value)), value.attr, gives)
        elif value.op in ("build_list", "build_set"):
            for item in value.items:
                self._keep(self._kind(item), item_of(gives))
        elif value.op == "build_map":
            for key, item in value.items:
                self._operation(operator.setitem, [gives, self._kind(key), self._kind(item)])
        elif value.op in ("phi", "cast"):
            for source in value.list_vars():
                self._keep(self._kind(source), gives)
        elif value.op not in _MOVES:
            self._refuse(f"`{value.op}` {_UNKNOWN}")

    def _assignment(self, statement: ir.Assign) -> None:
        value, gives = statement.value, self._kind(statement.target)
        if types.uint64 in numbers_in(gives):
            self._refuse("a number has passed 64 bits")
        if isinstance(value, ir.Expr) and value.op == "phi":
            if any(source is ir.UNDEFINED for source in value.incoming_values):
                name = statement.target.unversioned_name
                self._refuse(f"{name} may have no value yet; give it one at the start")
        if isinstance(value, ir.Expr):
            self._expression(value, gives)
            if value in self._signatures and self._signatures[value] is not None:
                self._keep(self._signatures[value].return_type, gives)
        elif isinstance(value, ir.Var) and not isinstance(gives, types.Callable):
            self._keep(self._kind(value), gives)

    def vet(self, statement: ir.Stmt) -> None:
        self._place = statement.loc
        if isinstance(statement, ir.Assign):
            self._assignment(statement)
        elif isinstance(statement, ir.SetItem | ir.StaticSetItem):
            index = statement.index if isinstance(statement, ir.SetItem) else statement.index_var
            parts = (statement.target, index, statement.value)
            self._operation(operator.setitem, list(map(self._kind, parts)))
        elif isinstance(statement, ir.DelItem):
            self._operation(
                operator.delitem, list(map(self._kind, (statement.target, statement.index)))
            )
        elif not isinstance(statement, _INERT):
            self._refuse(f"this statement {_UNKNOWN}")


@register_pass(mutates_CFG=False, analysis_only=True)
class OnlyWhatIsKnown(AnalysisPass):  # type: ignore[misc]
    _name = "clew_only_what_is_known"

    def __init__(self) -> None:
        AnalysisPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        vetter = _Vetter(state)
        for _, block in sorted(state.func_ir.blocks.items()):
            for statement in block.body:
                vetter.vet(statement)
        return False


@register_pass(mutates_CFG=False, analysis_only=True)
class OnlyKnownNames(AnalysisPass):  # type: ignore[misc]
    """Numba answers some calls, such as `isinstance`, before there are types to be checked."""

    _name = "clew_only_known_names"

    def __init__(self) -> None:
        AnalysisPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for statement in block.find_insts(ir.Assign):
                is_named = isinstance(statement.value, ir.Global | ir.FreeVar)
                value: Any = statement.value.value if is_named else None
                is_built_in = getattr(value, "__module__", None) == "builtins" and callable(value)
                is_error = isinstance(value, type) and issubclass(value, Exception)
                if is_built_in and not is_error and value not in (*_known.FUNCTIONS, print):
                    why = f"`{value.__name__}` {_UNKNOWN}"
                    raise Unfaithful(why, statement.loc.filename, statement.loc.line)
        return False
