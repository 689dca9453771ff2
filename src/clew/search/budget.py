"""The clock that Python minds between a kernel's slices."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from clew.errors import InputError
from clew.search.outcome import OutOfTime

T = TypeVar("T")
MAX_JOBS = 1024


def seconds(name: str, value: float) -> float:
    """`value`, or an InputError unless it is a length of time."""
    if not isinstance(value, int | float) or not value >= 0:
        raise InputError(f"{name} must be a number of seconds, 0 or more, not {value!r}")
    return value


class Budget:
    """The time that a search may take. Any thread may `cancel` it."""

    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = math.inf if timeout is None else seconds("the timeout", timeout)
        self._started = time.perf_counter()
        self._cancelled = False

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    @property
    def remaining(self) -> float:
        return 0.0 if self._cancelled else max(0.0, self._timeout - self.elapsed)

    @property
    def spent(self) -> bool:
        return self.remaining == 0

    def cancel(self) -> None:
        self._cancelled = True

    def limiting(self, found: Iterator[T | None]) -> Iterator[T]:
        """A lazy search's results, its pauses (None) left out. Only time inside it counts."""
        count, self._started = 0, time.perf_counter()
        for result in found:
            if self.spent:
                raise OutOfTime(count)
            if result is not None:
                count += 1
                before = time.perf_counter()
                yield result
                self._started += time.perf_counter() - before

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock for what is not searching: compiling, or the caller's own work."""
        before = time.perf_counter()
        try:
            yield
        finally:
            self._started += time.perf_counter() - before
