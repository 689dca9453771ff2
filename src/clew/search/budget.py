"""The clock that Python checks between a kernel's slices."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from clew.errors import InputError, whole_number
from clew.jit import clock
from clew.search.outcome import OutOfTime

T = TypeVar("T")
MAX_JOBS = 1024
MOST_RESULTS = 2**62  # as many as `islice` and a kernel can count


def seconds(name: str, value: float) -> float:
    """`value`, or an InputError unless it is a length of time."""
    if not isinstance(value, int | float) or not value >= 0:
        raise InputError(f"{name} must be a number of seconds, 0 or more, not {value!r}")
    return value


def checked_limit(limit: int | None) -> int | None:
    """The most results that a caller wants, or None for all."""
    if limit is None:
        return None
    return min(whole_number("the limit", limit, 0), MOST_RESULTS)


class Budget:
    """The time that a search may take. It is also spent as soon as `stop` says so.

    Loading a kernel never counts, even in another thread.
    """

    def __init__(
        self, timeout: float | None = None, stop: Callable[[], bool] | None = None
    ) -> None:
        self._timeout = math.inf if timeout is None else seconds("the timeout", timeout)
        self._started = clock.now()
        self._stop = stop

    @property
    def elapsed(self) -> float:
        return clock.now() - self._started

    @property
    def spent(self) -> bool:
        return self.elapsed >= self._timeout or (self._stop is not None and self._stop())

    def restart(self) -> None:
        """Start the clock again, as a lazy search does when its first result is asked for."""
        self._started = clock.now()

    def limiting(self, found: Iterator[T | None]) -> Iterator[T]:
        """A lazy search's results, its pauses (None) left out. Only time inside it counts."""
        count = 0
        self.restart()
        for result in found:
            if self.spent:
                raise OutOfTime(count)
            if result is not None:
                count += 1
                before = clock.now()
                yield result
                self._started += clock.now() - before

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock for what is not searching, such as the caller's own work."""
        before = clock.now()
        try:
            yield
        finally:
            self._started += clock.now() - before
