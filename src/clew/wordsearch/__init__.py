"""Word searches: make, revise, read and write. Rows and columns count from 0."""

from clew.draw import Picture
from clew.draw.masks import read_mask
from clew.errors import InputError
from clew.words.clue_lists import read_clues
from clew.wordsearch.formats import read, write
from clew.wordsearch.generate import generate, generate_many, revise
from clew.wordsearch.picture import picture
from clew.wordsearch.puzzle import Word, WordSearch

__all__ = [
    "InputError",
    "Picture",
    "Word",
    "WordSearch",
    "generate",
    "generate_many",
    "picture",
    "read",
    "read_clues",
    "read_mask",
    "revise",
    "write",
]
