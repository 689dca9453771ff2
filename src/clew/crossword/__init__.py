"""Crosswords: fill, lay out, design, read and write. Rows and columns count from 0."""

from clew.crossword.banks import Topic, bank_words, clues_for, themes, topics
from clew.crossword.design import Pattern, pattern, with_theme
from clew.crossword.editing.clueing import add_clues
from clew.crossword.editing.report import Problem, Report, check
from clew.crossword.fill import fill, fills
from clew.crossword.fill.lookup import match, suggest
from clew.crossword.fill.plain import Step, trace
from clew.crossword.fill.result import Entry, Fill
from clew.crossword.formats import parse_grid, read, read_grid, write
from clew.crossword.grid import Grid, Slot
from clew.crossword.layout import Layout, layout
from clew.crossword.make import Made, ThemeError, make, make_many
from clew.crossword.phrases import Phrase, phrases
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword, OtherClue
from clew.crossword.recast.codeword import as_codeword
from clew.crossword.recast.fill_in import as_fill_in
from clew.crossword.recast.solution_word import with_solution_word
from clew.crossword.replace import Change, Replacement, replace, replacements
from clew.crossword.rules import Style
from clew.draw import Picture
from clew.errors import InputError
from clew.search import Action, OutOfTime, Status
from clew.words import Bank
from clew.words.clue_lists import read_clues
from clew.words.scored import WordList
from clew.words.themes import Theme
from clew.words.word_lists import parse_words, read_words

__all__ = [
    "Action",
    "Bank",
    "Change",
    "Crossword",
    "Entry",
    "Fill",
    "Grid",
    "InputError",
    "Layout",
    "Made",
    "OtherClue",
    "OutOfTime",
    "Pattern",
    "Phrase",
    "Picture",
    "Problem",
    "Replacement",
    "Report",
    "Slot",
    "Status",
    "Step",
    "Style",
    "Theme",
    "ThemeError",
    "Topic",
    "WordList",
    "add_clues",
    "as_codeword",
    "as_fill_in",
    "bank_words",
    "check",
    "clues_for",
    "fill",
    "fills",
    "layout",
    "make",
    "make_many",
    "match",
    "parse_grid",
    "parse_words",
    "pattern",
    "phrases",
    "picture",
    "read",
    "read_clues",
    "read_grid",
    "read_words",
    "replace",
    "replacements",
    "suggest",
    "themes",
    "topics",
    "trace",
    "with_solution_word",
    "with_theme",
    "write",
]
