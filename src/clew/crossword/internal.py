"""What the command, the workbench and the book may use beside the public names. It may change."""

from clew.crossword.design.rules import STYLES, Size, Style, Symmetry, style_of
from clew.crossword.editing.clueing import Cluer, is_in_english, usual_enumerations
from clew.crossword.editing.refilling import Cleared, cleared, own_entries
from clew.crossword.editing.report import WEAK_BELOW
from clew.crossword.fill.filler import Filler, Method, Options
from clew.crossword.fill.lexicon import best_score
from clew.crossword.fill.lookup import Scored, warm_up
from clew.crossword.fill.partial import fill_region, suggest_nearby
from clew.crossword.formats import SUFFIXES, TEXT, from_bytes, to_bytes
from clew.crossword.formats.clue_lists import ClueList, Reading, read_answers, read_theme
from clew.crossword.formats.clue_lists import parse as parse_clues
from clew.crossword.formats.listing import notes_with_other_clues
from clew.crossword.formats.listing import write as text_of
from clew.crossword.formats.word_lists import is_english, words_of
from clew.crossword.grid import (
    MAX_SIDE,
    count_blocks,
    folded,
    has_bars,
    has_own_labels,
    is_full,
)
from clew.crossword.layout import MAX_WORDS
from clew.crossword.make import SIDES, ThemeError, check_built_in
from clew.crossword.picture import (
    CELL,
    KEY_LETTER_SIZE,
    abbreviations,
    blank_for_print,
    captioned,
    is_long_rebus,
    key_for_print,
    left_out,
)
from clew.crossword.puzzle import (
    ALL_FIELDS,
    FIELDS,
    Extras,
    OtherClue,
    enumeration_of,
    further_slots,
    label_of_clue,
    pointer,
    reference,
    rows_of,
    runs_from_the_right,
    unclued,
    whole_answer,
    with_enumeration,
)
from clew.crossword.spelling import Spelling, enumeration, spaced, spell, spell_answer

__all__ = [
    "ALL_FIELDS",
    "CELL",
    "FIELDS",
    "KEY_LETTER_SIZE",
    "MAX_SIDE",
    "MAX_WORDS",
    "SIDES",
    "STYLES",
    "SUFFIXES",
    "TEXT",
    "WEAK_BELOW",
    "Cleared",
    "ClueList",
    "Cluer",
    "Extras",
    "Filler",
    "Method",
    "Options",
    "OtherClue",
    "Reading",
    "Scored",
    "Size",
    "Spelling",
    "Style",
    "Symmetry",
    "ThemeError",
    "abbreviations",
    "best_score",
    "blank_for_print",
    "captioned",
    "check_built_in",
    "cleared",
    "count_blocks",
    "enumeration",
    "enumeration_of",
    "fill_region",
    "folded",
    "from_bytes",
    "further_slots",
    "has_bars",
    "has_own_labels",
    "is_english",
    "is_full",
    "is_in_english",
    "is_long_rebus",
    "key_for_print",
    "label_of_clue",
    "left_out",
    "notes_with_other_clues",
    "own_entries",
    "parse_clues",
    "pointer",
    "read_answers",
    "read_theme",
    "reference",
    "rows_of",
    "runs_from_the_right",
    "spaced",
    "spell",
    "spell_answer",
    "style_of",
    "suggest_nearby",
    "text_of",
    "to_bytes",
    "unclued",
    "usual_enumerations",
    "warm_up",
    "whole_answer",
    "with_enumeration",
    "words_of",
]
