"""What the text readers share: rows as arrays."""

import re
from collections import Counter

import numpy as np

from clew import text
from clew.errors import InputError
from clew.jit import Array
from clew.maze.model import Cell, check_size
from clew.pasted import Lines


def tiles_of(source: text.Text, rows: Lines, allowed: str, hint: str) -> Array:
    """Rows of equal length as an array of their character codes."""
    width = Counter(len(row) for _, row in rows).most_common(1)[0][0]
    check_size(width * len(rows), source.name)
    stray = re.compile(f"[^{re.escape(allowed)}]")
    for number, row in rows:
        if found := stray.search(row):
            raise source.error(f"cell {found.start() + 1} is {found[0]!r}", number, hint=hint)
        if len(row) != width:
            raise source.error(f"this row has {len(row)} cells, but others have {width}", number)
    return np.frombuffer("".join(row for _, row in rows).encode(), np.uint8).reshape(-1, width)


def any_of(characters: Array, wanted: str) -> Array:
    """True wherever an array of character codes has one of these characters."""
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    found: Array = table[characters]
    return found


def cells_of(found: Array) -> list[Cell]:
    """The places where an array is true, in reading order."""
    return [(row, col) for row, col in np.argwhere(found).tolist()]


def only_start(found: Array) -> Cell | None:
    """The place that is marked as the start, if any. Two are an error."""
    starts = cells_of(found)
    if len(starts) > 1:
        raise InputError(f"there is a start at {starts[0]} and another at {starts[1]}")
    return starts[0] if starts else None
