"""A clock that stands still while any kernel is compiled or loaded, which no timeout counts."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

# The seconds for which it has stood, and its reading if it stands now. Both change in one step.
_state: tuple[float, float | None] = (0.0, None)


def now() -> float:
    stood, reading = _state
    return time.perf_counter() - stood if reading is None else reading


@contextmanager
def standing() -> Iterator[None]:
    """Stop the clock. Only one thread at a time may do so."""
    global _state
    reading = now()
    _state = (0.0, reading)
    try:
        yield
    finally:
        _state = (time.perf_counter() - reading, None)
