"""Numbers to and from digits. Python's own conversions stop at 4,300 digits, and are quadratic."""

import decimal
import math
from decimal import Decimal
from fractions import Fraction

from clew.errors import whole_number

Number = int | Fraction | Decimal  # a Decimal is approximate
MAX_DIGITS = 1_000_000
MAX_PLACES = 1_000
SHOWN_DIGITS = 20  # of an approximate value
_SHORT = 2_000
_EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


def integer_of(digits: str) -> int:
    """The whole number that some digits spell, however many they are."""
    if len(digits) <= _SHORT:
        return int(digits or "0")
    scale = 10**_SHORT
    parts = [int(digits[max(0, end - _SHORT) : end]) for end in range(len(digits), 0, -_SHORT)]
    while len(parts) > 1:  # join neighbours, the lowest first
        parts = [
            low + high * scale for low, high in zip(parts[::2], [*parts[1::2], 0], strict=False)
        ]
        if len(parts) > 1:
            scale *= scale
    return parts[0]


def decimal_of(value: int) -> Decimal:
    """A whole number of any size as a Decimal, which can be printed quickly."""
    if value.bit_length() <= 8 * _SHORT:
        return Decimal(value)
    data = abs(value).to_bytes(value.bit_length() // 8 + 1, "little")
    parts = [
        Decimal(int.from_bytes(data[at : at + _SHORT], "little"))
        for at in range(0, len(data), _SHORT)
    ]
    scale = Decimal(256**_SHORT)
    while len(parts) > 1:
        pairs = zip(parts[::2], [*parts[1::2], Decimal(0)], strict=False)
        parts = [_EXACT.fma(high, scale, low) for low, high in pairs]
        scale = _EXACT.multiply(scale, scale)
    return parts[0].copy_negate() if value < 0 else parts[0]


def _pointed(scaled: int, places: int) -> str:
    """A whole number written with a point before its last `places` digits."""
    return f"{decimal_of(scaled).scaleb(-places, _EXACT):f}"


def show(value: Number, digits: int | None = None) -> str:
    """A `value` as a whole number, a decimal that ends, or a fraction; or to `digits` places.

    An approximate value starts with `≈`.
    """
    places = None if digits is None else whole_number("digits", digits, 0, MAX_PLACES)
    if isinstance(value, Decimal):
        if places is not None and value.adjusted() < SHOWN_DIGITS:
            return f"≈ {value:.{places}f}"
        rounded = value.normalize(
            decimal.Context(SHOWN_DIGITS, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
        )
        return f"≈ {rounded:f}" if -7 < rounded.adjusted() < SHOWN_DIGITS else f"≈ {rounded:e}"
    if places is not None:
        return _pointed(round(value * 10**places), places)
    top, bottom = value.numerator, value.denominator
    twos = (bottom & -bottom).bit_length() - 1
    fives = round(math.log(bottom >> twos, 5))
    if (places := max(twos, fives)) > MAX_DIGITS or 5**fives << twos != bottom:
        return f"{decimal_of(top)}/{decimal_of(bottom)}"
    return _pointed(top * 5 ** (places - fives) << places - twos, places)
