"""Words for any puzzle: their spelling, lists of them, lists of clues, and Clew's own banks."""

from clew.errors import InputError
from clew.words.bank import Bank
from clew.words.clue_lists import read_clues
from clew.words.scored import WordList
from clew.words.word_lists import parse_words, read_words

__all__ = ["Bank", "InputError", "WordList", "parse_words", "read_clues", "read_words"]
