"""The forms that a plan's values take, and the place to blame for one that has another.

A key takes a type; Path, for one file or several; one of some values; a whole number in a range;
any number Between two; Several of a form; or what a function accepts without a ValueError.
"""

import difflib
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from clew import text
from clew.errors import InputError
from clew.publishing.kind import Between, Several
from clew.records import Record

MAX_HEADING = 200
_TYPE_NAMES = {
    str: f"text in quotes, of up to {MAX_HEADING} characters",
    bool: "true or false",
    int: "a whole number",
    dict: "a [table]",
    list: "[[tables]]",
}


class Place(NamedTuple):
    """What to blame for a fault: a file and its line, or a part of the Print screen."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    def error(self, cause: str, hint: str | None = None) -> InputError:
        return InputError(cause, file=self.file, line=self.line, hint=hint)


Locate = Callable[[str | None], Place]  # a key of some table, or else the table itself


def long_text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("text in quotes")
    return value


def _file_names(value: Any) -> list[str]:
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list) and names and all(isinstance(name, str) for name in names):
        return names
    raise ValueError("a file's name, or a list of them")


def _of_type(value: Any, wanted: type) -> Any:
    is_too_long = isinstance(value, str) and len(value) > MAX_HEADING
    if type(value) is not wanted or is_too_long:
        raise ValueError(_TYPE_NAMES[wanted])
    return value


def _number(value: Any, wanted: range | Between) -> Any:
    low, high = wanted[0], wanted[-1]
    if isinstance(wanted, range):
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"a whole number from {low:,} to {high:,}")
    elif type(value) not in (int, float) or not low <= value <= high:
        raise ValueError(f"a number from {low:,} to {high:,}")
    return value


def choices(wanted: Collection[Any]) -> str:
    quoted = [f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in wanted]
    return text.listed(quoted, last="or")


def _value(value: Any, wanted: Any) -> Any:
    """The value in its standard form; or ValueError, saying what was wanted."""
    if wanted is Path:
        return _file_names(value)
    if isinstance(wanted, Several):
        values = value if isinstance(value, list) and value else [value]
        return [_value(element, wanted.form) for element in values]
    if isinstance(wanted, type):
        return _of_type(value, wanted)
    if isinstance(wanted, Between | range):
        return _number(value, wanted)
    if callable(wanted):
        return wanted(value)
    if isinstance(value, str):
        value = value.lower()
    if type(value) not in (str, int) or value not in wanted:
        raise ValueError(choices(wanted))
    return value


def checked_table(
    table: Record, keys: Mapping[str, Any], locate: Locate, above: Collection[str] = ()
) -> Record:
    """A table with its values checked. Keys in `above` belong before the first table."""
    checked = {}
    for key, value in table.items():
        if key not in keys:
            if key in above:
                hint = "move it above the first [table]"
            elif near := difflib.get_close_matches(key.lower(), keys, 1):
                hint = f"did you mean {near[0]!r}?"
            else:
                hint = f"the keys here are {', '.join(keys)}"
            raise locate(key).error(f"unknown key {key!r}", hint)
        try:
            checked[key] = _value(value, keys[key])
        except ValueError as wanted:
            raise locate(key).error(f"{key} must be {wanted}") from None
    return checked
