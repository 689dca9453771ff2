"""Whatever a caller may pass as a puzzle."""

from collections.abc import Iterable
from typing import Any, Protocol

from clew.sudoku.formats import parse
from clew.sudoku.grid import Sudoku


class Holder(Protocol):
    """A result that holds its puzzle."""

    @property
    def puzzle(self) -> Sudoku: ...


Puzzle = Sudoku | Holder | str | Iterable[Any]


def as_sudoku(puzzle: Puzzle) -> Sudoku:
    """A Sudoku, a result that holds one, any text that `parse` reads, rows, or a flat sequence."""
    held: Any = getattr(puzzle, "puzzle", puzzle)
    if isinstance(held, str):
        return parse(held)
    return held if isinstance(held, Sudoku) else Sudoku(held)
