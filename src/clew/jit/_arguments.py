"""A kernel's arguments as cached code takes them: a row of 64-bit words.

A number is one word. An array is its address and then its sides. A tuple is its items in turn.
"""

import struct
from typing import Any

import numpy as np

_REAL = struct.Struct("d")
_WHOLE = struct.Struct("q")


def flatten(values: tuple[Any, ...], words: list[int], kinds: list[Any]) -> None:
    """Add the words for some values, and all that compiled code supposes about each."""
    for value in values:
        if isinstance(value, np.ndarray):
            flags = value.flags
            kinds += value.dtype, value.ndim, flags.c_contiguous, flags.writeable, flags.aligned
            words.append(value.ctypes.data)
            words += value.shape
        elif isinstance(value, tuple):
            kinds += type(value), getattr(value, "_fields", len(value))
            flatten(value, words, kinds)
        elif isinstance(value, int | np.integer | np.bool_):
            kinds.append(int)
            words.append(int(value))
        elif isinstance(value, float):
            kinds.append(float)
            words += _WHOLE.unpack(_REAL.pack(value))
        else:
            raise TypeError(f"a kernel cannot take a {type(value).__name__}")


def kinds_of(values: tuple[Any, ...]) -> list[Any]:
    kinds: list[Any] = []
    flatten(values, [], kinds)
    return kinds


def result_of(word: int, kind: str) -> Any:
    """What a kernel gave, from its word."""
    if kind == "none":
        return None
    if kind == "float":
        return _REAL.unpack(_WHOLE.pack(word))[0]
    return bool(word) if kind == "bool" else word
