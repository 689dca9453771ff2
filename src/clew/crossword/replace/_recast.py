"""Replacing an entry of a codeword, or of a puzzle that has a solution word."""

from collections import defaultdict
from dataclasses import replace

from clew.crossword.editing.holding import slots_named
from clew.crossword.grid import Cell
from clew.crossword.puzzle import shown_letters
from clew.crossword.recast.codeword import like
from clew.crossword.recast.solution_word import lacking_for, with_letters_numbered
from clew.crossword.replace._request import Request
from clew.crossword.replace._result import Replacement
from clew.rng import Random
from clew.text import listed

RARE = 2  # squares; a letter with no more than these might be lost in one change


def _rare_squares(request: Request) -> frozenset[Cell]:
    """A square of each rare letter; if it can be, one outside the entries that must go."""
    puzzle = request.puzzle
    going = {cell for slot in slots_named(puzzle, request.entries) for cell in slot.cells}
    squares = defaultdict(list)
    for cell, number in puzzle.code_numbers.items():
        squares[number].append(cell)
    rare = (cells for cells in squares.values() if len(cells) <= RARE or going.issuperset(cells))
    return frozenset(min(cells, key=going.__contains__) for cells in rare)


def plain_requests(request: Request) -> list[Request]:
    """For a codeword's mere grid: first so that it keeps its whole alphabet, and then anyhow."""
    words = request.words or request.its_bank().codeword_words
    plain = request._replace(
        puzzle=replace(request.puzzle, code="", shown=frozenset()), words=words
    )
    return [plain._replace(typed=request.typed | _rare_squares(request)), plain]


def as_codeword_again(result: Replacement, request: Request) -> Replacement:
    """With the same numbers and starters, and any more starters that it now needs."""
    if result.crossword is None:
        return result
    old = request.puzzle
    new = like(old, result.crossword, request.words)
    remarks = list(result.remarks)
    if lost := sorted(set(old.code) - set(new.code)):
        remarks.append(f"the grid no longer has {listed(lost)}")
    if more := sorted(shown_letters(new) - shown_letters(old)):
        remarks.append(f"so that it still has one solution, it now shows {listed(more)} too")
    return replace(result, crossword=new, remarks=tuple(remarks))


def with_same_solution_word(result: Replacement, request: Request) -> Replacement:
    """A number whose square has lost its letter moves to another that has it."""
    old, new = request.puzzle, result.crossword
    if new is None or new.solution_word == old.solution_word:
        return result
    if lacking := lacking_for(new, old.solution_word):
        remark = f"the solution word {old.solution_word} is gone, for want of {listed(lacking)}"
        return replace(result, remarks=(*result.remarks, remark))
    open_cells = new.grid.open_cells()
    numbered = replace(
        new, solution_cells=old.solution_cells if open_cells >= {*old.solution_cells} else ()
    )
    return replace(
        result, crossword=with_letters_numbered(numbered, old.solution_word, Random(request.seed))
    )
