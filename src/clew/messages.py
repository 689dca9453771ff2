"""Sentences as data, so that each front end can say them with its own options and numbering."""

from collections.abc import Callable
from typing import NamedTuple


class Option(NamedTuple):
    """Something that the user can set, and perhaps a value for it. It has its name in Python.

    A name with a dot, such as `crossword.layout`, is another job to ask for.
    """

    name: str
    value: object = None


class Index(NamedTuple):
    """A row or a column, counted from 0."""

    number: int


class Wording(NamedTuple):
    """How a front end speaks. `option` gives None for one that its users cannot set."""

    option: Callable[[Option], str | None]
    first_index: int = 0


def _as_argument(option: Option) -> str | None:
    if option.name == "variant":  # a program gives a sudoku its `Rules`
        return None
    if "." in option.name:
        return option.name
    return f"{option.name}={'' if option.value is None else repr(option.value)}"


PYTHON = Wording(_as_argument)
Part = str | Option | Index


class Message(str):
    """A sentence that keeps its parts. As a string, it is worded for a Python programmer.

    A part may be another message, which is left out where one of its options cannot be set.
    """

    parts: tuple[Part, ...]
    separator: str

    def __new__(cls, *parts: Part, separator: str = "") -> "Message":
        message = super().__new__(cls, _joined(parts, separator, PYTHON))
        message.parts = parts
        message.separator = separator
        return message


def worded(message: str, wording: Wording) -> str:
    """A message in a front end's words; empty if it needs an option that the front end lacks."""
    if isinstance(message, Message):
        return _joined(message.parts, message.separator, wording)
    return message


def _joined(parts: tuple[Part, ...], separator: str, wording: Wording) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, Index):
            pieces.append(str(part.number + wording.first_index))
        elif isinstance(part, str):
            pieces.append(worded(part, wording))
        elif (name := wording.option(part)) is not None:
            pieces.append(name)
        else:
            return ""
    return separator.join(filter(None, pieces))
