"""A word search as text: its grid, its words or clues, and where each word is."""

from clew.words.spelling import alphabetical, enumeration
from clew.wordsearch.puzzle import OUTSIDE, Word, WordSearch

_DIRECTIONS = {
    (0, 1): "right",
    (1, 0): "down",
    (1, 1): "down and right",
    (-1, 1): "up and right",
    (0, -1): "left",
    (-1, 0): "up",
    (-1, -1): "up and left",
    (1, -1): "down and left",
}


def in_list_order(puzzle: WordSearch) -> list[Word]:
    """Words go by the alphabet. Clues do not, since that would be a hint."""
    shown = [word for word in puzzle.words if not word.clue]
    shown.sort(key=lambda word: alphabetical(word.written))
    return [word for word in puzzle.words if word.clue] + shown


def lengths_of(puzzle: WordSearch, word: Word) -> str:
    """The lengths of its words, as `3,5`."""
    lengths = enumeration(puzzle.spelling.capitals(word.written))
    return str(len(word.letters)) if lengths.isdigit() else lengths


def write(puzzle: WordSearch, *, has_answers: bool = True) -> str:
    rows = [" ".join(row).replace(OUTSIDE, " ").rstrip() for row in puzzle.cells]
    words = in_list_order(puzzle)
    asked = [
        f"{word.clue} ({lengths_of(puzzle, word)})" if word.clue else puzzle.as_listed(word)
        for word in words
    ]
    has_clues = any(word.clue for word in words)
    parts = [puzzle.title, "\n".join(rows), ("\n" if has_clues else ", ").join(asked)]
    if has_answers:
        answers = [
            f"{puzzle.as_listed(word)}: row {word.row}, column {word.col}, {_DIRECTIONS[word.step]}"
            for word in words
        ]
        message = [f"Left over: {puzzle.message}"] if puzzle.message else []
        parts.append("\n".join(["Answers", *answers, *message]))
    return "\n\n".join(filter(None, parts))
