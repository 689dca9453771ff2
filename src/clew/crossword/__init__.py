"""Crosswords: fill a grid from a word list, or learn why it cannot be filled."""

from clew.crossword.fill import fill, fills
from clew.crossword.formats import parse_grid, read_grid
from clew.crossword.grid import Grid, Slot
from clew.crossword.picture import picture
from clew.crossword.plain import Step, trace
from clew.crossword.result import Entry, Fill
from clew.crossword.word_files import parse_words, read_words
from clew.crossword.words import WordList

__all__ = [
    "Entry",
    "Fill",
    "Grid",
    "Slot",
    "Step",
    "WordList",
    "fill",
    "fills",
    "parse_grid",
    "parse_words",
    "picture",
    "read_grid",
    "read_words",
    "trace",
]
