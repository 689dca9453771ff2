"""The one table of kinds. Books, the player and the workbench reach every puzzle through it."""

from typing import Any

from clew.crossword.kind import CROSSWORD
from clew.errors import InputError
from clew.maze.kind import MAZE
from clew.publishing.kind import Kind
from clew.sudoku.kind import SUDOKU
from clew.text import listed
from clew.wordsearch.kind import WORDSEARCH

KINDS = {"sudoku": SUDOKU, "maze": MAZE, "crossword": CROSSWORD, "wordsearch": WORDSEARCH}


def kind_of(puzzle: Any) -> Kind:
    """The kind of a puzzle, or of a result that holds one."""
    for kind in KINDS.values():
        if isinstance(puzzle, kind.types):
            return kind
    expected = listed([f"a {name}" for name in KINDS], last="or")
    raise InputError(f"expected {expected}, not {type(puzzle).__name__}")
