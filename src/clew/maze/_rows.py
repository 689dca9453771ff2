"""What the text readers share: telling rows from titles and comments, and rows as arrays."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from clew import text
from clew.jit import Array
from clew.maze.grid import Cell, check_size

Lines = list[tuple[int, str]]
GLANCE = 200  # characters of a line that tell what kind it is
_FOREIGN = re.compile(r"[^\W_01oxXSsAaEeGgBb]")  # a letter or digit that no drawing has
_COMMENT = re.compile(r"\s*#+[^#]*")
_UNDERLINE = re.compile(r"\s*(=+|-+)\s*")


def is_prose(line: str) -> bool:
    """Whether a line is words, not a drawn row (which may have one stray character)."""
    line = line[:GLANCE]
    if not re.search(r"[#X*|+.█▓■]", line):
        return bool(_FOREIGN.search(line) or re.search(r"(?!xxx)[a-zA-Z]{3}", line))
    return any(map(_FOREIGN.search, re.findall(r"\w{2,}", line)))


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("//") or (is_prose(line) and bool(_COMMENT.fullmatch(line)))


def untitled(source: text.Text, lines: Lines, is_title: Callable[[str], bool] = is_prose) -> Lines:
    """Without comments, and without the titles above, which are announced."""
    lines = [(number, line) for number, line in lines if not is_comment(line)]
    for at, (number, line) in enumerate(lines):
        if is_title(line):
            if "=" not in line:
                source.warn(f"line {number} ({text.excerpt(line.strip())}) was taken as a title")
        elif not (at and _UNDERLINE.fullmatch(line)):
            return lines[at:]
    return []


def joined(lines: Lines) -> Lines:
    """A drawing's rows with one character to a tile, though a spreadsheet or tabs parted them."""
    head = [line for _, line in lines[:9] if line.strip(" ")]
    for separator in ",;\t":
        parted = [text.cells(line, separator) for line in head if separator in line]
        if sum(max(map(len, cells)) <= 1 for cells in parted) > len(head) / 2:
            rows = [
                (number, "".join(cell or " " for cell in text.cells(line, separator)))
                for number, line in lines
            ]
            filled = [at for at, (_, row) in enumerate(rows) if row.strip()]
            return rows[filled[0] : filled[-1] + 1] if filled else []
    if all(line.startswith("\t") for line in head):
        lines = [(number, line.removeprefix("\t")) for number, line in lines]
    return [(number, line.rstrip("\t")) for number, line in lines]


def is_spaced(rows: Lines) -> bool:
    """Whether every other column is empty, as when tiles are printed with spaces between."""
    is_wide = any(len(row.strip()) >= 5 for _, row in rows)
    return len(rows) > 2 and is_wide and not any(row[1::2].strip() for _, row in rows)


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
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    found: Array = table[characters]
    return found


def cells_of(found: Array) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(found).tolist()]
