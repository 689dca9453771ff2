"""Functions and constants, exact where they can be. One with no value raises ArithmeticError."""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from clew.calc.arithmetic import GUARD_DIGITS, Arithmetic, Exact
from clew.calc.numerals import MAX_DIGITS, Number

LARGEST_FACTORIAL = 200_000  # which has nearly as many digits as any number may
LARGEST_ANGLE = 10**20
# The only places where these are rational for a rational argument.
_EXACT_VALUES = {
    **{(name, 0): 0 for name in ("sin", "tan", "asin", "atan")},
    ("cos", 0): 1,
    ("exp", 0): 1,
    ("acos", 1): 0,
    ("ln", 1): 0,
}
_LOGARITHM_BASES = {"log": 10, "log10": 10, "log2": 2}
_ROUNDINGS: dict[str, Callable[[Any], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(abs(value) + Fraction(1, 2)) * (-1 if value < 0 else 1),
}


def _absolute(value: Number) -> Number:
    """The absolute value. A decimal's own `abs` would round it."""
    if isinstance(value, Decimal):
        return value.copy_abs()
    return -value if value < 0 else value


def _whole(name: str, value: Number) -> int:
    if not isinstance(value, int):
        raise ArithmeticError(f"{name} is only for whole numbers")
    return value


def _exact_logarithm(value: Exact, base: int) -> int | None:
    guess = round(math.log(value.numerator, base) - math.log(value.denominator, base))
    return guess if Fraction(base) ** guess == value else None


class Functions:
    """The functions for one evaluation."""

    def __init__(self, arithmetic: Arithmetic) -> None:
        self._arithmetic = arithmetic
        self._context = arithmetic.context

    def _by_mpmath(self, name: str, *arguments: Decimal) -> Decimal:
        import mpmath

        with mpmath.workdps(self._context.prec + 5):
            result = getattr(mpmath, name)(*(mpmath.mpf(str(argument)) for argument in arguments))
            return self._context.create_decimal(str(result))

    def constant(self, name: str) -> Decimal:
        return self._context.exp(1) if name == "e" else self._by_mpmath("pi")

    def _trusted(self, value: Decimal) -> Decimal:
        """An approximate value without its last digits, which rounding may have spoilt."""
        return decimal.Context(self._context.prec - GUARD_DIGITS // 2, Emax=MAX_DIGITS).plus(value)

    def _circular(self, name: str, angle: Number) -> Decimal:
        """A sine or a cosine that is lost in the error of its angle is 0, as for pi."""
        if _absolute(angle) > LARGEST_ANGLE:
            raise ArithmeticError(f"an angle may be at most {LARGEST_ANGLE:.0e}")
        if name == "tan":
            cosine = self._circular("cos", angle)
            if not cosine:
                raise ArithmeticError("tan has no value at an odd multiple of pi/2")
            return self._context.divide(self._circular("sin", angle), cosine)
        near = self._arithmetic.rounded(angle)
        result = self._by_mpmath(name, near)
        is_lost = result.adjusted() < near.adjusted() - self._context.prec + GUARD_DIGITS // 2
        return Decimal(0) if isinstance(angle, Decimal) and is_lost else result

    def _logarithm(self, name: str, value: Number) -> Number:
        if value <= 0:
            raise ArithmeticError("only a positive number has a logarithm")
        base = _LOGARITHM_BASES.get(name)
        if base and not isinstance(value, Decimal):
            if (exact := _exact_logarithm(value, base)) is not None:
                return exact
        natural = self._context.ln(self._arithmetic.rounded(value))
        return self._context.divide(natural, self._context.ln(base)) if base else natural

    def _inverse(self, name: str, value: Number) -> Decimal:
        near = self._arithmetic.rounded(value)
        if name == "atan":
            return self._by_mpmath(name, near)
        trusted = self._trusted(value) if isinstance(value, Decimal) else value
        if _absolute(trusted) > 1:
            raise ArithmeticError(f"{name} is only for numbers from -1 to 1")
        return self._by_mpmath(name, max(min(near, Decimal(1)), Decimal(-1)))

    def of_one(self, name: str, value: Number) -> Number:
        is_exact = not isinstance(value, Decimal)
        if is_exact and (name, value) in _EXACT_VALUES:
            return _EXACT_VALUES[name, value]  # type: ignore[index]
        if name in ("sqrt", "cbrt"):
            return self._arithmetic.apply("^", value, Fraction(1, 2 if name == "sqrt" else 3))
        if name == "abs":
            return _absolute(value)
        if name in _ROUNDINGS:
            if isinstance(value, Decimal):
                self._arithmetic.check_units(value)
                return Decimal(_ROUNDINGS[name](Fraction(self._trusted(value))))
            return _ROUNDINGS[name](value)
        if name in ("!", "factorial"):
            if not 0 <= _whole("a factorial", value) <= LARGEST_FACTORIAL:
                raise ArithmeticError(
                    f"a factorial is only for numbers from 0 to {LARGEST_FACTORIAL:,}"
                )
            return math.factorial(int(value))
        if name == "exp":
            return self._arithmetic.apply("^", self.constant("e"), value)
        if name in ("sin", "cos", "tan"):
            return self._circular(name, value)
        if name in ("asin", "acos", "atan"):
            return self._inverse(name, value)
        return self._logarithm(name, value)

    def of_two(self, name: str, left: Number, right: Number) -> Number:
        if name in ("gcd", "lcm"):
            one, other = _whole(name, left), _whole(name, right)
            divisor = math.gcd(one, other)
            if name == "gcd" or divisor == 0:
                return divisor
            return self._arithmetic.apply("*", abs(one) // divisor, abs(other))
        return min(left, right) if name == "min" else max(left, right)
