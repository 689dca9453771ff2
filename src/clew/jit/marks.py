"""What a kernel's source is written with: marks for its helpers, and tables of records."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

# Functions that kernels call, not yet shown to Numba, each with whether to inline it.
pending_helpers: list[tuple[Callable[..., Any], bool]] = []
# Each is called with a kernel's description when it has to be compiled, not loaded from disk.
compile_listeners: list[Callable[[str], None]] = []
Array = NDArray[Any]
P = ParamSpec("P")
R = TypeVar("R")


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call. Like a kernel, it must allocate nothing."""
    pending_helpers.append((function, False))
    return function


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a helper that is too small or too hot to pay for a call."""
    pending_helpers.append((function, True))
    return function


def table(integers: str, reals: str = "", kind: str = "i8") -> np.dtype[Any]:
    """The type of an array of records, whose fields a kernel reads as attributes."""
    fields = [(name, kind) for name in integers.split()] + [(name, "f8") for name in reals.split()]
    if hidden := [name for name, _ in fields if hasattr(np.record, name)]:
        raise ValueError(f"NumPy's own attributes would hide the fields {hidden}")
    return np.dtype((np.record, np.dtype(fields, align=True)))


def viewed(arrays: Any) -> Any:
    """An array, or a named tuple of them, as memoryviews. A kernel that only indexes them then gets
    Python's own numbers, which are far quicker than NumPy's but do not wrap."""
    if isinstance(arrays, tuple):
        return type(arrays)(*map(viewed, arrays))
    return arrays.data if isinstance(arrays, np.ndarray) else arrays
