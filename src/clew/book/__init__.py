"""Puzzles for their solvers: a sheet, a page to play on, a book; and a crossword for an editor."""

from clew.book.making import build, cover, freeze, redo
from clew.book.sheets import html, sheet
from clew.book.submission import submission
from clew.errors import InputError
from clew.search import OutOfTime

__all__ = [
    "InputError",
    "OutOfTime",
    "build",
    "cover",
    "freeze",
    "html",
    "redo",
    "sheet",
    "submission",
]
