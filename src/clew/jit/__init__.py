"""Lazy compilation: one source that runs as Python for small jobs and under Numba for large."""

from clew.jit.bits import bit_count, lowest_bit, random_bits, random_state
from clew.jit.kernel import Array, Kernel, helper, inline, table

__all__ = [
    "Array",
    "Kernel",
    "bit_count",
    "helper",
    "inline",
    "lowest_bit",
    "random_bits",
    "random_state",
    "table",
]
