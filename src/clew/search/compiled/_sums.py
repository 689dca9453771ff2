"""`sum` as this Python does it. From 3.12, it makes up for what each addition rounds away."""

import math
import sys
from typing import Any

from numba import types
from numba.extending import overload


def compensates(uses_numpy: bool) -> bool:
    """Python does so only for its own fractions, and not for those from NumPy."""
    return sys.version_info >= (3, 12) and not uses_numpy


def lost_in(one: float, other: float, total: float) -> float:
    """What was rounded away when two numbers were added (Neumaier's method)."""
    if not math.isfinite(total):
        return 0.0
    if abs(one) >= abs(other):
        return (one - total) + other
    return (other - total) + one


@overload(lost_in, strict=False, jit_options={"forceinline": True})  # type: ignore[untyped-decorator]
def _lost_in(one: Any, other: Any, total: Any) -> Any:
    return lost_in if isinstance(total, types.Float) else lambda one, other, total: 0


def plain_sum(items: Any) -> Any:
    total = 0
    for item in items:
        total += item
    return total


def compensated_sum(items: Any) -> Any:
    total = 0
    lost: Any = 0
    for item in items:
        lost += lost_in(total, item, total + item)
        total += item
    return total + lost
