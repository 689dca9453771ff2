"""Random numbers that a seed repeats on any platform and under any version of Python or NumPy."""

import hashlib
import json
import os
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from clew.errors import whole_number

T = TypeVar("T")
MAX_SEED = 2**63 - 1
_WORD = 2**64 - 1
_STEP = 0x9E3779B97F4A7C15


def seed_or_new(seed: int | None) -> int:
    """The caller's seed, checked, or a fresh one short enough to type."""
    if seed is None:
        return int.from_bytes(os.urandom(4)) % 10**9
    return whole_number("the seed", seed, 0, MAX_SEED)


def seed_of(*things: object) -> int:
    """A seed that depends on some things alone. They are any that JSON can hold."""
    written = json.dumps(things, sort_keys=True)
    return int.from_bytes(hashlib.sha256(written.encode()).digest()[:8]) >> 2


def keys(seed: int, streams: range, count: int) -> NDArray[np.uint64]:
    """For each stream, a row of the first `count` words of `Random(seed, stream)`."""
    starts = np.array([Random(seed, stream)._state for stream in streams], np.uint64)
    words = starts[:, None] + np.arange(1, count + 1, dtype=np.uint64) * np.uint64(_STEP)
    mixed: NDArray[np.uint64] = _mix(words)
    return mixed


def _mix(value: Any) -> Any:
    """Scramble a word, or each in an array, with SplitMix64's own shifts and factors."""
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _WORD
    return value ^ value >> 31


class Random:
    """SplitMix64 (Steele, Lea and Flood, 2014). `stream` picks one of a seed's many sequences."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._state = seed
        self._state = self.bits() ^ stream & _WORD
        self._state = self.bits()

    def bits(self) -> int:
        """64 random bits."""
        self._state = self._state + _STEP & _WORD
        bits: int = _mix(self._state)
        return bits

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        return self.bits() * bound >> 64

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self.bits() >> 11) / 2**53

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[T]) -> None:
        """Put a list in random order, in place (Fisher and Yates)."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
