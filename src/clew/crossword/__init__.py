"""Crosswords: fill, lay out, design, read and write. Rows and columns count from 0."""

from clew.crossword.design import Pattern, pattern, with_theme
from clew.crossword.fill import fill, fills
from clew.crossword.formats import parse_grid, read, read_grid, write
from clew.crossword.formats.clue_lists import read_clues
from clew.crossword.grid import Grid, Slot
from clew.crossword.layout import Layout, layout
from clew.crossword.lookup import match, suggest
from clew.crossword.picture import picture
from clew.crossword.plain import Step, trace
from clew.crossword.puzzle import Crossword
from clew.crossword.result import Entry, Fill
from clew.crossword.word_files import parse_words, read_words
from clew.crossword.words import WordList

__all__ = [
    "Crossword",
    "Entry",
    "Fill",
    "Grid",
    "Layout",
    "Pattern",
    "Slot",
    "Step",
    "WordList",
    "fill",
    "fills",
    "layout",
    "match",
    "parse_grid",
    "parse_words",
    "pattern",
    "picture",
    "read",
    "read_clues",
    "read_grid",
    "read_words",
    "suggest",
    "trace",
    "with_theme",
    "write",
]
