"""The operations. Each raises ArithmeticError, with its cause, rather than give a wrong value."""

import decimal
import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from clew.calc.numerals import MAX_DIGITS, SHOWN_DIGITS, Number, decimal_of, integer_of
from clew.messages import Message, Option

Exact = int | Fraction
GUARD_DIGITS = 40  # carried by approximate values beyond those that are shown
_SAFE_BITS = 3 * MAX_DIGITS
_FLOAT_BITS = 40  # of a root, which a float can be trusted to estimate
_SIMPLE: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


def _check(logarithm: float) -> None:
    """Refuse a result whose numerator or denominator has this logarithm, if that is too large."""
    if logarithm >= MAX_DIGITS - 1e-9:
        raise ArithmeticError(f"the result would be past the limit of {MAX_DIGITS:,} digits")


def _logarithm(value: Exact) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))


def _root(value: int, degree: int) -> int | None:
    """The whole root, if there is one."""
    if value < 2 or degree == 1:
        return value
    if degree > value.bit_length():
        return None
    guess = math.isqrt(value) if degree == 2 else _root_rounded_down(value, degree)
    return guess if guess**degree == value else None


def _root_rounded_down(value: int, degree: int) -> int:
    """Newton's method from just above the root, where each step goes down until it is there."""
    exponent = math.log2(value) / degree
    shift = max(0, int(exponent) - _FLOAT_BITS)
    guess = int(2 ** (exponent - shift) * (1 + 1e-8)) + 1 << shift
    while True:
        better = ((degree - 1) * guess + value // guess ** (degree - 1)) // degree
        if better >= guess:
            return guess
        guess = better


class Arithmetic:
    """The operations for one evaluation: exact where they can be, and as in C if `integer`."""

    def __init__(self, integer: bool, digits: int | None) -> None:
        self._integer = integer
        precision = (digits or 0) + SHOWN_DIGITS + GUARD_DIGITS
        traps = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation]
        self.context = decimal.Context(
            precision, Emax=MAX_DIGITS - 1, Emin=-MAX_DIGITS, traps=traps
        )

    def literal(self, word: str) -> Exact:
        """The value of a number as it is written."""
        if len(word) < 20 and word.isdigit():
            return int(word)
        mantissa, _, exponent = word.lower().partition("e")
        whole, _, places = mantissa.lstrip("-").partition(".")
        digits = (whole + places).lstrip("0")
        shift = float(exponent or 0) - len(places)
        _check(max(len(digits) - 1 + max(shift, 0), -shift))
        value: Exact = integer_of(digits) * Fraction(10) ** int(shift)
        if word.startswith("-"):
            value = -value
        if self._integer and value.denominator != 1:
            raise ArithmeticError("integer arithmetic has no fractions")
        return value.numerator if value.denominator == 1 else value

    def apply(self, symbol: str, left: Number, right: Number) -> Number:
        """The result of one operator."""
        if (symbol in "/%" and right == 0) or (symbol == "^" and left == 0 and right < 0):
            raise ArithmeticError("division by zero")
        if isinstance(left, Decimal) or isinstance(right, Decimal):
            return self._approximately(symbol, left, right)
        if symbol == "*" and isinstance(left, int) and isinstance(right, int):
            if left and right and left.bit_length() + right.bit_length() > _SAFE_BITS:
                _check(_logarithm(left) + _logarithm(right))
        result: Number
        if symbol in _SIMPLE:
            result = _SIMPLE[symbol](left, right)
        elif symbol == "^":
            result = self._power(left, right)
        elif self._integer:  # as in C: the quotient is cut towards zero
            quotient = abs(int(left)) // abs(int(right))
            if (left < 0) != (right < 0):
                quotient = -quotient
            result = quotient if symbol == "/" else left - quotient * right
        else:
            result = Fraction(left) / right if symbol == "/" else left % right
        if isinstance(result, Decimal):
            return result
        if max(result.numerator.bit_length(), result.denominator.bit_length()) > _SAFE_BITS:
            _check(_logarithm(result))
        return result.numerator if result.denominator == 1 else result

    def _power(self, base: Exact, exponent: Exact) -> Number:
        degree = exponent.denominator
        power = exponent.numerator
        if base < 0 and degree % 2 == 0:
            raise ArithmeticError("a negative number has no real root of even degree")
        sign = -1 if base < 0 and power % 2 else 1
        if self._integer and power < 0 and base not in (1, -1):
            return 0
        top, bottom = _root(abs(base.numerator), degree), _root(base.denominator, degree)
        if top is None or bottom is None:
            return self._approximately("^", -base if base < 0 else base, exponent).copy_sign(sign)
        if max(top, bottom) == 1:
            return sign * (top if power else 1)
        _check(min(abs(power), 4 * MAX_DIGITS) * math.log10(max(top, bottom)))
        return sign * Fraction(top, bottom) ** power

    def rounded(self, value: Number) -> Decimal:
        if isinstance(value, Decimal):
            return value
        return self.context.divide(decimal_of(value.numerator), decimal_of(value.denominator))

    def check_units(self, value: Decimal) -> None:
        """Refuse to go by the last whole digit of an approximation, if that is not known."""
        if value.adjusted() >= self.context.prec - GUARD_DIGITS // 2:
            remedy = Message("; ask for more with ", Option("digits"))
            raise ArithmeticError(Message("this number's last digits are not known", remedy))

    def _approximately(self, symbol: str, left: Number, right: Number) -> Decimal:
        a = self.rounded(left)
        b = self.rounded(right)
        is_odd_root = isinstance(right, Fraction) and right.denominator % 2 == 1
        try:
            with decimal.localcontext(self.context):
                if symbol == "^" and a < 0 and isinstance(right, Fraction) and not is_odd_root:
                    raise ArithmeticError("a negative number has no real root of even degree")
                if symbol == "%":
                    self.check_units(a)
                    return a % b + (b if a % b and (a < 0) != (b < 0) else 0)
                if symbol == "^" and a < 0 and is_odd_root:
                    size = (-a) ** b
                    return -size if Fraction(right).numerator % 2 else size
                if symbol == "^":
                    return a**b if b else Decimal(1)
                result: Decimal = _SIMPLE.get(symbol, operator.truediv)(a, b)
                return result
        except decimal.InvalidOperation:
            raise ArithmeticError("this has no real value that can be worked out") from None
        except (decimal.Overflow, decimal.Underflow):
            _check(math.inf)
            raise
