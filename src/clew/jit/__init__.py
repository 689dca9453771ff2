"""Lazy compilation: one source that runs as Python for small jobs and under Numba for large."""

from clew.jit.bits import bit_count as bit_count
from clew.jit.bits import lowest_bit as lowest_bit
from clew.jit.bits import random_bits as random_bits
from clew.jit.bits import random_state as random_state
from clew.jit.kernel import Kernel as Kernel
from clew.jit.kernel import Slice as Slice
from clew.jit.marks import Array as Array
from clew.jit.marks import helper as helper
from clew.jit.marks import inline as inline
from clew.jit.marks import table as table
from clew.jit.marks import viewed as viewed
