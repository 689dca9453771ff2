"""What Clew raises and warns of."""

import operator
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

__all__ = ["ClewError", "ClewWarning", "InputError"]
_recorded: ContextVar[list[str] | None] = ContextVar("recorded", default=None)


class ClewError(Exception):
    """The base of every error that Clew raises on purpose."""


class InputError(ClewError, ValueError):
    """Input that cannot be used: where it is (lines and columns from 1), why, and the way out.

    Where a file is in doubt, `shown` has some of its lines as they were understood.
    """

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        hint: str | None = None,
        shown: Sequence[str] = (),
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column
        self.hint = hint
        self.shown = tuple(shown)

    def __str__(self) -> str:
        place = []
        if self.file:
            place.append(self.file)
        if self.line:
            place.append(f"line {self.line}")
        if self.column:
            place.append(f"column {self.column}")
        message = self.cause
        if place:
            message = f"{', '.join(place)}: {message}"
        if self.hint:
            message += f"; {self.hint}"
        return "\n    ".join([message, *self.shown])


class LostWorkError(ClewError):
    """A worker process or a cluster failed, through no fault of the input."""


class ClewWarning(UserWarning):
    """Input was used, but something in it was guessed or skipped."""


def warn(message: str) -> None:
    """Tell the user of something that was guessed or skipped."""
    if (notes := _recorded.get()) is not None:
        notes.append(message)
    warnings.warn(message, ClewWarning, stacklevel=2)


@contextmanager
def recording() -> Iterator[list[str]]:
    """The notes that this thread gives meanwhile, so that they can be given again."""
    notes: list[str] = []
    token = _recorded.set(notes)
    try:
        yield notes
    finally:
        _recorded.reset(token)


def whole_number(name: str, value: int, least: int, most: int | None = None) -> int:
    """`value` as an int, or an InputError unless it is a whole number in range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}") from None
    if number < least:
        raise InputError(f"{name} must be at least {least:,}, not {number:,}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most:,}, not {number:,}")
    return number
