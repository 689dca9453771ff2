"""Other puzzles from a filled grid: a codeword, a fill-in, and one with a solution word."""

from dataclasses import replace
from typing import Literal, get_args

from clew.crossword.puzzle import Crossword
from clew.crossword.recast.codeword import as_codeword
from clew.crossword.recast.fill_in import as_fill_in
from clew.errors import one_of
from clew.words.bank import Level
from clew.words.word_lists import Vocabulary

Form = Literal["codeword", "fill-in"]
FORMS: tuple[Form, ...] = get_args(Form)


def recast(
    puzzle: Crossword,
    form: Form | None,
    level: Level | None,
    words: Vocabulary = None,
    seed: int = 0,
    timeout: float | None = None,
) -> Crossword:
    """A puzzle in whichever form a user chose, if any."""
    if form is None:
        return puzzle
    if one_of("the form", form, FORMS) == "codeword":
        return as_codeword(puzzle, words, level=level, seed=seed, timeout=timeout)
    return as_fill_in(puzzle, level=level, timeout=timeout)


def in_form(puzzle: Crossword, form: Form | None, starters: Level | None) -> Crossword:
    """A puzzle of the desk's, in the form that is set there.

    A codeword that is unchanged keeps its own starting letters, until other `starters` are chosen.
    """
    if puzzle.code and form == "codeword" and starters is None:
        return puzzle
    if puzzle.code and form is None:
        return replace(puzzle, code="", shown=frozenset())
    return recast(puzzle, form, starters or "easy")
