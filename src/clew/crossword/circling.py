"""Round brackets in a typed word circle the letters in them: `TOMA(TOT)ART`."""

import re
from collections.abc import Callable

_CIRCLED = re.compile(r"\(([^()]+)\)")


def without_brackets(typed: str) -> str:
    return _CIRCLED.sub(r"\1", typed)


def circled_positions(typed: str, as_entry: Callable[[str], str]) -> tuple[int, ...]:
    """Which letters of a word's entry are in brackets, counted from 0."""
    length = len(as_entry(without_brackets(typed)))
    positions: list[int] = []
    start = 0
    for number, piece in enumerate(_CIRCLED.split(typed)):  # every other one was in brackets
        end = start + len(as_entry(piece))
        if number % 2 == 1:
            positions += range(start, min(end, length))
        start = end
    return tuple(positions)
