"""What Clew raises and warns of."""

import operator
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from clew.messages import Message

__all__ = ["ClewError", "ClewWarning", "InputError"]
T = TypeVar("T")
_recorded: ContextVar[list[str] | None] = ContextVar("recorded", default=None)
_is_muted = ContextVar("is_muted", default=False)


class ClewError(Exception):
    """The base of every error that Clew raises on purpose."""

    @property
    def message(self) -> str:
        """What it says, for a front end to word."""
        return str(self)


class InputError(ClewError, ValueError):
    """Input that cannot be used. Its lines and columns count from 1.

    The place is `file`, `line` and `column`; the `cause` says why, and the `hint` gives the remedy.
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

    @property
    def message(self) -> str:
        place = []
        if self.file:
            place.append(self.file)
        if self.line:
            place.append(f"line {self.line}")
        if self.column:
            place.append(f"column {self.column}")
        placed = Message(", ".join(place), self.cause, separator=": ")
        advised = Message(placed, self.hint or "", separator="; ")
        return Message(advised, *self.shown, separator="\n    ")

    def __str__(self) -> str:
        return str(self.message)


class LostWorkError(ClewError):
    """A worker process or a cluster failed, through no fault of the input."""


class ClewWarning(UserWarning):
    """Input was used, but something in it was guessed or skipped."""


def warn(message: str) -> None:
    """Tell the user of something that was guessed or skipped."""
    if _is_muted.get():
        return
    if (notes := _recorded.get()) is not None:
        notes.append(message)
    warnings.warn(ClewWarning(message), stacklevel=2)


@contextmanager
def recording() -> Iterator[list[str]]:
    """The notes that this thread gives meanwhile, so that they can be given again."""
    notes: list[str] = []
    token = _recorded.set(notes)
    try:
        yield notes
    finally:
        _recorded.reset(token)


@contextmanager
def muted() -> Iterator[None]:
    """This thread gives no notes meanwhile, as its work is only a trial."""
    token = _is_muted.set(True)
    try:
        yield
    finally:
        _is_muted.reset(token)


def one_of(name: str, value: T, choices: Collection[T]) -> T:
    """`value`, or an InputError unless it is one of the choices."""
    if value not in tuple(choices):
        *others, last = map(repr, choices)
        offered = f"{', '.join(others)} or {last}" if others else last
        raise InputError(f"{name} must be {offered}, not {value!r}")
    return value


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


@contextmanager
def blaming(path: object, line: int | None = None) -> Iterator[None]:
    """Give an error raised inside this place, unless it has one."""
    try:
        yield
    except InputError as error:
        if error.file is None:
            error.file = None if path is None else str(path)
            error.line = line
        raise
