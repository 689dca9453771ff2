"""Python's own functions that Numba lacks. They are compiled like a user's, with every check."""

import math
from typing import Any


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110 (this is the `all` of compiled code)
        if not item:
            return False
    return True


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110 (this is the `any` of compiled code)
        if item:
            return True
    return False


def _reversed(items: Any) -> Any:
    return list(items)[::-1]


def prod(items: Any) -> Any:
    product = 1
    for item in items:
        product *= item
    return product


def factorial(n: int) -> Any:
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def comb(n: int, k: int) -> int:
    if min(n, k) < 0:
        raise ValueError("comb() takes no negative number")
    if k > n:
        return 0
    ways = 1
    for taken in range(min(k, n - k)):
        ways = ways * (n - taken) // (taken + 1)
    return ways


def isqrt(n: int) -> int:
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = int(math.sqrt(n))
    if root * root > n:  # the float was rounded up
        root -= 1
    return root


def lcm(one: int, other: int) -> int:
    if one == 0 or other == 0:
        return 0
    return abs(one // math.gcd(one, other) * other)


def pow(base: float, exponent: float) -> Any:
    return float(base) ** float(exponent)


BUILT_IN = {"all": _all, "any": _any, "reversed": _reversed}
OF_MATH: dict[str, Any] = {
    function.__name__: function for function in (prod, factorial, comb, isqrt, lcm, pow)
}
