"""A Numba compiler whose code means what Python's does, or else stops and names its line.

`_vetting` refuses all that is not known to be the same. Within that, machine numbers differ from
Python's in a few ways, and each is checked here as the code runs.
"""

import math
import operator
from typing import Any

from numba import types
from numba.core import compiler, ir, lowering, typed_passes, untyped_passes
from numba.core.compiler_machinery import register_pass

from clew.search.compiled._kinds import Unfaithful, bare, numbers_in
from clew.search.compiled._passes import ListsAsInPython
from clew.search.compiled._vetting import OnlyKnownNames, OnlyWhatIsKnown

LEAST = -(2**63)
EXACT = 2.0**53  # below this, a float holds any whole number
_ROUND_LARGE = (1e16, 1e17, 1e18)  # which stand for infinity in many programs
PAST_64_BITS = "a number has passed 64 bits"
TOO_FINE = "a whole number is too large to be mixed with fractions exactly"
_WITH_OVERFLOW = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_ROUNDINGS = (int, round, math.floor, math.ceil, math.trunc)
USES_NUMPY = "__uses_numpy__"  # a global of the functions that are compiled


def _power_fits(base: int, exponent: int) -> bool:
    return math.pow(abs(float(base)), exponent) < 2.0**63 - 4096


def _is_not_negative(_: int, amount: int) -> bool:
    return amount >= 0


def _shift_fits(value: int, amount: int) -> bool:
    return 0 <= amount < 64 and (value << amount) >> amount == value


def _is_a_short_shift(_: int, amount: int) -> bool:
    return 0 <= amount < 64


def _quotient_fits(value: int, divisor: int) -> bool:
    return value != LEAST or divisor != -1


def _are_exact(one: float, other: float) -> bool:
    return abs(one) < EXACT and abs(other) < EXACT


def _is_no_rounded_integer(value: float) -> bool:
    """A variable that holds both kinds of number holds floats, so a large one may have been
    whole."""
    return not EXACT <= abs(value) <= 2.0**63 or abs(value) in _ROUND_LARGE


def _stays_exact(one: float, other: float, result: float) -> bool:
    """Whether no whole number can have been rounded in making a result."""
    may_be_whole = abs(one) < EXACT and abs(other) < EXACT and one % 1 == 0 and other % 1 == 0
    return abs(result) < EXACT or not may_be_whole


def _is_real(one: float, other: float, result: float) -> bool:
    return math.isfinite(result) or not (math.isfinite(one) and math.isfinite(other))


def _is_not_least(value: int) -> bool:
    return value != LEAST


def _fits_an_integer(value: float) -> bool:
    return abs(value) < EXACT


def _is_a_number(value: float) -> bool:
    return value == value


_INTEGER_CHECKS: dict[Any, list[tuple[Any, str]]] = {
    operator.pow: [
        (_is_not_negative, "a negative power is a fraction; write 1 / a**n"),
        (_power_fits, PAST_64_BITS),
    ],
    operator.lshift: [(_shift_fits, PAST_64_BITS)],
    operator.rshift: [(_is_a_short_shift, "a shift is outside 0 to 63")],
    operator.floordiv: [(_quotient_fits, PAST_64_BITS)],
    divmod: [(_quotient_fits, PAST_64_BITS)],
    operator.truediv: [(_are_exact, TOO_FINE)],
}
_INTEGER_CHECKS[pow] = _INTEGER_CHECKS[operator.pow]


def _is_whole(kind: Any) -> bool:
    return kind in (types.int64, types.boolean)


def _is_number(kind: Any) -> bool:
    return _is_whole(kind) or kind == types.float64


class _GuardedLower(lowering.Lower):  # type: ignore[misc]
    """Writes machine code as Numba does, with a check before or after each step that needs one."""

    def _refusal(self, why: str) -> tuple[str, str, int]:
        return why, self.loc.filename, self.loc.line

    def _stop_if(self, condition: Any, why: str) -> None:
        with self.builder.if_then(condition, likely=False):
            self.return_exception(Unfaithful, self._refusal(why), loc=self.loc)

    def _require(self, check: Any, kind: Any, values: list[Any], why: str) -> None:
        signature = types.boolean(*[kind] * len(values))
        self._stop_if(
            self.builder.not_(
                self.context.compile_internal(self.builder, check, signature, values)
            ),
            why,
        )

    def _as(self, kind: Any, operands: list[ir.Var]) -> list[Any]:
        names = [operand.name for operand in operands]
        cast = self.context.cast
        return [cast(self.builder, self.loadvar(name), self.typeof(name), kind) for name in names]

    def _kind(self, operand: ir.Var) -> Any:
        return bare(self.typeof(operand.name))

    def _before_mixing(self, operands: list[ir.Var]) -> None:
        """Where fractions meet whole numbers, none may be so large that it has been rounded."""
        if any(types.float64 in numbers_in(kind) for kind in map(self._kind, operands)):
            numbers = [operand for operand in operands if _is_number(self._kind(operand))]
            for value in self._as(types.float64, numbers):
                self._require(_is_no_rounded_integer, types.float64, [value], TOO_FINE)

    def _before_arithmetic(self, operation: Any, operands: list[ir.Var]) -> None:
        kinds = list(map(self._kind, operands))
        if not all(map(_is_whole, kinds)):
            return
        values = self._as(types.int64, operands)
        are_truths = all(kind == types.boolean for kind in kinds)
        if (
            are_truths
            and operation is operator.add
            and self.func_ir.func_id.func.__globals__.get(USES_NUMPY)
        ):
            raise Unfaithful(
                *self._refusal("NumPy's truth values do not add up as Python's do; use int()")
            )
        if operation in _WITH_OVERFLOW:
            result = getattr(self.builder, f"{_WITH_OVERFLOW[operation]}_with_overflow")(*values)
            self._stop_if(self.builder.extract_value(result, 1), PAST_64_BITS)
        for check, why in _INTEGER_CHECKS.get(operation, ()):
            self._require(check, types.int64, values, why)

    def _after_arithmetic(
        self, operation: Any, operands: list[ir.Var], kind: Any, result: Any
    ) -> None:
        if kind != types.float64 or not all(map(_is_number, map(self._kind, operands))):
            return
        values = [*self._as(types.float64, [operands[0], operands[-1]]), result]
        self._require(_is_a_number, types.float64, [result], "the result is not a number (NaN)")
        if operation in (*_WITH_OVERFLOW, operator.pow, pow):
            self._require(_stays_exact, types.float64, values, TOO_FINE)
        if operation in (operator.pow, pow) or getattr(operation, "__module__", "") == "math":
            self._require(_is_real, types.float64, values, "there is no such real number")

    def _power(self, operands: list[ir.Var]) -> Any:
        """As the C library rounds it, for Python does; Numba would multiply over and over."""
        signature = types.float64(types.float64, types.float64)
        power = self.context.get_function(math.pow, signature)
        return power(self.builder, self._as(types.float64, operands))

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        operands = [expr.lhs, expr.rhs]
        operation = expr.immutable_fn if expr.op == "inplace_binop" else op
        if operation not in (operator.is_, operator.is_not):
            self._before_mixing(operands)
            self._before_arithmetic(operation, operands)
        if operation is operator.pow and resty == types.float64:
            result = self._power(operands)
        else:
            result = super().lower_binop(resty, expr, op)
        self._after_arithmetic(operation, operands, resty, result)
        return result

    def _before_one(self, operation: Any, operand: ir.Var) -> None:
        """For a sign, or a function of one argument."""
        kind = self._kind(operand)
        if kind == types.boolean and operation in (operator.invert, operator.neg):
            raise Unfaithful(*self._refusal("a sign on a truth value; use int() or not"))
        if kind == types.int64 and operation in (operator.neg, abs):
            self._require(_is_not_least, types.int64, self._as(kind, [operand]), PAST_64_BITS)
        if isinstance(kind, types.Float) and operation in _ROUNDINGS:
            self._require(
                _fits_an_integer, types.float64, self._as(types.float64, [operand]), TOO_FINE
            )

    def _refuse_order_of_a_set(self, operands: list[ir.Var]) -> None:
        if any(isinstance(kind, types.Set) for kind in map(self._kind, operands)):
            raise Unfaithful(*self._refusal("a set would come in another order; use sorted()"))

    def lower_call(self, resty: Any, expr: Any) -> Any:
        function = getattr(self.typeof(expr.func.name), "typing_key", None)
        operands = list(expr.args)
        if function in (list, enumerate, zip, iter):
            self._refuse_order_of_a_set(operands)
        if not isinstance(self.typeof(expr.func.name), types.Dispatcher):
            self._before_mixing(operands)
        if len(operands) == 1:
            self._before_one(function, operands[0])
        elif function in (pow, divmod) and len(operands) == 2:
            self._before_arithmetic(function, operands)
        if function is pow and resty == types.float64:
            result = self._power(operands)
        else:
            result = super().lower_call(resty, expr)
        if operands and callable(function):
            self._after_arithmetic(function, operands, resty, result)
        return result

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op == "unary":
            self._before_one(expr.fn, expr.value)
        elif expr.op in ("getiter", "exhaust_iter"):
            self._refuse_order_of_a_set([expr.value])
        return super().lower_expr(resty, expr)


@register_pass(mutates_CFG=True, analysis_only=False)
class _GuardedLowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "clew_guarded_lowering"

    @property
    def lowering_class(self) -> type:
        return _GuardedLower


class GuardedCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(ListsAsInPython, untyped_passes.InlineClosureLikes)
        pipeline.add_pass_after(OnlyKnownNames, ListsAsInPython)
        pipeline.add_pass_after(OnlyWhatIsKnown, typed_passes.NopythonTypeInference)
        pipeline.passes = [
            (_GuardedLowering if stage is typed_passes.NativeLowering else stage, description)
            for stage, description in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
