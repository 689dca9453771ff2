"""The kinds of puzzle that a sheet or a book can hold, by their names in a plan."""

from typing import Any

from clew.book.items import Item, Kind
from clew.book.kinds import _crossword, _maze, _sudoku
from clew.book.kinds._crossword import layout_for_print as layout_for_print
from clew.book.kinds._sudoku import SudokuDraft as SudokuDraft
from clew.book.style import Style
from clew.errors import InputError
from clew.text import listed

KINDS = {"sudoku": _sudoku.KIND, "maze": _maze.KIND, "crossword": _crossword.KIND}


def kind_of(puzzle: Any) -> Kind:
    """The kind of a puzzle, or an InputError if a book cannot hold it."""
    for kind in KINDS.values():
        if isinstance(puzzle, kind.types):
            return kind
    expected = listed([f"a {name}" for name in KINDS], last="or")
    raise InputError(f"expected {expected}, not {type(puzzle).__name__}")


def item_of(puzzle: Any, style: Style) -> Item:
    return kind_of(puzzle).item_of(puzzle, style)


def has_answer(puzzle: Any) -> bool:
    return kind_of(puzzle).has_answer(puzzle)
