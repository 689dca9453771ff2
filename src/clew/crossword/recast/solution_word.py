"""A solution word: some numbered squares, all over the grid, spell it."""

from collections import Counter
from dataclasses import replace

from clew.crossword.grid import Cell
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword
from clew.errors import InputError
from clew.rng import Random, seed_or_new
from clew.text import excerpt, listed
from clew.words.spelling import FOLDED, PLAIN, spell_answer

MOST_LETTERS = 30
NO_SOLUTION_WORD = "a codeword has a number in every square, so it cannot have a solution word"


def check_solution_word(word: str) -> None:
    if not isinstance(word, str):
        raise InputError(f"a solution word must be text, not {word!r}")
    if not (spell_answer(word).isalpha() and 2 <= len(spell_answer(word)) <= MOST_LETTERS):
        cause = f"a solution word has 2 to {MOST_LETTERS} letters and no signs"
        raise InputError(f"{cause}, unlike {excerpt(word)}")


def lacking_for(puzzle: Crossword, letters: str) -> list[str]:
    """Those of some letters that a grid has too few of."""
    return list(Counter(letters) - Counter(cell for row in puzzle.cells for cell in row))


def with_letters_numbered(puzzle: Crossword, letters: str, random: Random) -> Crossword:
    """A square that has its letter already keeps its number. Another is chosen, if it can be, in
    an entry that has none yet, and not where an entry starts."""
    contents = puzzle.cells
    slots_at = {
        cell: [slot for slot in puzzle.slots if cell in slot.cells]
        for cell in sorted(puzzle.grid.open_cells())
    }
    chosen = {
        at: (row, col)
        for at, (row, col) in enumerate(puzzle.solution_cells[: len(letters)])
        if contents[row][col] == letters[at]
    }

    def drawbacks(cell: Cell) -> tuple[int, bool]:
        fellows = sum(other in slot.cells for slot in slots_at[cell] for other in chosen.values())
        return fellows, cell in puzzle.shown or any(
            slot.cells[0] == cell for slot in slots_at[cell]
        )

    for at, letter in enumerate(letters):
        if at not in chosen:
            free = [cell for cell in slots_at if cell not in chosen.values()]
            holders = [(row, col) for row, col in free if contents[row][col] == letter]
            random.shuffle(holders)
            chosen[at] = min(holders, key=drawbacks)
    return replace(puzzle, solution_cells=tuple(chosen[at] for at in range(len(letters))))


def with_solution_word(puzzle: Puzzle, word: str, *, seed: int = 0) -> Crossword:
    """A filled `puzzle` in which numbered squares, chosen by the `seed`, spell a `word`."""
    puzzle = as_crossword(puzzle)
    check_solution_word(word)
    if puzzle.code:
        raise InputError(NO_SOLUTION_WORD)
    spellings = [spell_answer(word, spelling.suited_to([word])) for spelling in (PLAIN, FOLDED)]
    letters = min(spellings, key=lambda letters: len(lacking_for(puzzle, letters)))
    if lacking := lacking_for(puzzle, letters):
        cause = f"the grid has too few of {listed(lacking)} to spell {letters}"
        raise InputError(cause, hint="choose another word, or make the puzzle with this one")
    return with_letters_numbered(puzzle, letters, Random(seed_or_new(seed)))
