"""What Clew raises and warns of."""

import operator
import warnings


class ClewError(Exception):
    """The base of every error that Clew raises on purpose."""


class InputError(ClewError, ValueError):
    """Input that cannot be used: where it is (lines and columns from 1), why, and the way out."""

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        hint: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line, self.column, self.hint = cause, file, line, column, hint

    def __str__(self) -> str:
        parts = (
            self.file,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        )
        place = ", ".join(part for part in parts if part)
        message = f"{place}: {self.cause}" if place else self.cause
        return f"{message}; {self.hint}" if self.hint else message


class ClewWarning(UserWarning):
    """Input was used, but something in it was guessed or skipped."""


def warn(message: str) -> None:
    warnings.warn(message, ClewWarning, stacklevel=2)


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
