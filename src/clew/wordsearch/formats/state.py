"""A word search as the workbench keeps it, and as an ipuz file adds to its standard keys.

Only the letters and the words are stored. Where each word is, is found again by search, so a file
that was changed by hand cannot have a wrong key.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from clew.errors import InputError, one_of, warn
from clew.records import Record
from clew.text import excerpt, listed, rich
from clew.words.bank import LEVELS, Level
from clew.words.spelling import Spelling
from clew.wordsearch.board import Board, Place, Trie
from clew.wordsearch.puzzle import MAX_SIDE, MAX_WORDS, OUTSIDE, STEPS, Word, WordSearch, letters_of

VERSION = 1


def as_json(puzzle: WordSearch) -> Record:
    return {
        "version": VERSION,
        "cells": puzzle.cells,
        "words": [[word.written, rich.to_html(word.clue)] for word in puzzle.words],
        "level": puzzle.level,
        "title": puzzle.title,
        "message": puzzle.message,
        "language": puzzle.spelling.language,
        "foldsAccents": puzzle.spelling.folds_accents,
    }


def _checked_rows(cells: Sequence[Sequence[str]], spelling: Spelling) -> list[tuple[str, ...]]:
    if not cells or not cells[0] or any(len(row) != len(cells[0]) for row in cells):
        raise InputError("the rows of a word search must all have the same length")
    if max(len(cells), len(cells[0])) > MAX_SIDE:
        raise InputError(f"the grid is past the limit of {MAX_SIDE}x{MAX_SIDE} for a word search")

    def letter_in(cell: str) -> str:
        letters = (OUTSIDE,) if cell == OUTSIDE else letters_of(cell, spelling, lower_case=True)
        if len(letters) != 1:
            raise InputError(f"a square of a word search has one letter, not {excerpt(cell)}")
        return letters[0]

    return [tuple(map(letter_in, row)) for row in cells]


def _found(puzzle: WordSearch, clues: Mapping[str, str]) -> tuple[Word, ...]:
    """Each word, where the grid has it."""
    if not 1 <= len(clues) <= MAX_WORDS:
        raise InputError(f"a word search has 1 to {MAX_WORDS} words, not {len(clues):,}")
    board = Board.of_rows(puzzle.letters)
    spelt = {word: letters_of(word, puzzle.spelling, puzzle.lower_case) for word in clues}
    places: dict[tuple[str, ...], dict[int, Place]] = {letters: {} for letters in spelt.values()}
    for place in board.occurrences(Trie.of(word for word in places if len(word) <= MAX_SIDE)):
        places[place.letters].setdefault(place.squares, place)  # a palindrome is found both ways
    if missing := [excerpt(word) for word in clues if not places[spelt[word]]]:
        raise InputError(f"the grid does not have {listed(missing)} in a straight line")
    if repeated := [word for word in clues if len(places[spelt[word]]) > 1]:
        warn(f"the grid has {listed(repeated)} more than once, and the key rings only the first")
    words = []
    for word, clue in clues.items():
        letters, start, step, _ = next(iter(places[spelt[word]].values()))
        words.append(Word(word, letters, *board.cell(start), step, clue))
    return tuple(words)


def easiest_level(words: Sequence[Word]) -> Level:
    """The first that allows the ways in which some words run."""
    return next(level for level in LEVELS if all(word.step in STEPS[level] for word in words))


def of_json(stored: Record) -> WordSearch:
    """Its level is the easiest that allows all its words, unless a harder one is stated."""
    if stored.get("version", VERSION) > VERSION:
        raise InputError(
            f"this word search has format version {stored['version']}, from a newer Clew"
        )
    clues = {str(word): rich.from_html(clue) for word, clue in stored["words"]}
    spelling = Spelling(stored.get("language"), bool(stored.get("foldsAccents")))
    if "language" not in stored:
        spelling = spelling.suited_to(clues)
    puzzle = WordSearch(
        tuple(_checked_rows(stored["cells"], spelling)),
        words=(),
        title=str(stored.get("title", "")),
        message=str(stored.get("message", "")),
        lower_case="".join(map("".join, stored["cells"])).islower(),
        spelling=spelling,
    )
    words = _found(puzzle, clues)
    stated = one_of("the level", stored.get("level", LEVELS[0]), LEVELS)
    level = max(stated, easiest_level(words), key=LEVELS.index)
    puzzle = replace(puzzle, words=words, level=level)
    hidden = [puzzle.letters[row][col] for row, col in puzzle.message_cells()]
    if hidden != [letter for word in puzzle.message_words() for letter in word]:
        raise InputError("the letters that are left over do not spell the message")
    return puzzle
