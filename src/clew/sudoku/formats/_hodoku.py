"""A line of HoDoKu's library: `:technique:digits:grid:deleted:...`, which is a player's
position."""

import re

from clew.errors import InputError
from clew.sudoku.geometry import bits, geometry_of
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.rules import classic

# In the grid, a + is before each digit that the player placed.
_LINE = re.compile(r"(?::[^:]*:[^:]*:)?(?P<grid>(?:\+?[0-9.]){81})(?::(?P<deleted>[^:]*).*)?")


def puzzle_of(line: str) -> Sudoku | None:
    """The puzzle, if a line is of this kind."""
    line = line.strip()
    found = _LINE.fullmatch(line)
    if not found or not (line.startswith(":") or "+" in found["grid"]):
        return None
    cells = re.findall(r"\+?[0-9.]", found["grid"])
    digits = [int(cell[-1].replace(".", "0")) for cell in cells]
    peers = geometry_of(classic(9)).peers
    marks = [set(range(1, 10)) - {digits[peer] for peer in bits(seen)} for seen in peers]
    for deleted in (found["deleted"] or "").split():
        if not re.fullmatch("[1-9]{3}", deleted):
            raise InputError(f"a deleted candidate is a digit, a row and a column, not {deleted!r}")
        digit, row, col = map(int, deleted)
        marks[9 * (row - 1) + col - 1].discard(digit)
    entered = [digit if cell[0] == "+" else 0 for cell, digit in zip(cells, digits, strict=True)]
    progress = Progress(
        digits=tuple(entered),
        marks=tuple(
            () if digit else tuple(left) for digit, left in zip(digits, marks, strict=True)
        ),
    )
    givens = [0 if placed else digit for placed, digit in zip(entered, digits, strict=True)]
    return Sudoku(givens, progress=progress)
