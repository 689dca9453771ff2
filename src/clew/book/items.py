"""Any puzzle as what the pages need of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from clew import crossword, maze, sudoku
from clew.crossword.grid import EMPTY
from clew.draw import Picture
from clew.errors import InputError, warn
from clew.text import counted, listed

Paragraph = tuple[str, str]  # a clue's number, and its text


class Item(NamedTuple):
    """Pictures are drawn when their page is, so that a long book never holds them all."""

    draw: Callable[[], Picture]
    draw_answer: Callable[[], Picture] | None
    label: str = ""  # a grade, as a key of the headings; or a title
    lists: tuple[tuple[str, list[Paragraph]], ...] = ()  # each under a key of the headings
    credit: str = ""


def has_answer(puzzle: Any) -> bool:
    """False only for a crossword with empty squares, since the other kinds can be solved."""
    if not isinstance(puzzle, crossword.Crossword):
        return True
    return not any(EMPTY in puzzle.grid.pattern(slot) for slot in puzzle.slots)


def _of_crossword(puzzle: crossword.Crossword) -> Item:
    lists: list[tuple[str, list[Paragraph]]] = [
        ("", [("", line) for line in puzzle.notes.split("\n") if line])
    ]
    if puzzle.clues:
        for direction in ("across", "down"):
            own = (
                slot
                for slot in puzzle.slots
                if slot.direction == direction and slot.name in puzzle.clues
            )
            lists.append((direction, [(str(slot.number), puzzle.clues[slot.name]) for slot in own]))
    if unclued := [
        slot
        for slot in puzzle.slots
        if slot.name not in puzzle.clues and EMPTY not in puzzle.grid.pattern(slot)
    ]:
        if puzzle.clues:
            names = listed([slot.name for slot in unclued])
            warn(
                f"{counted(len(unclued), 'word')} with no clue ({names})"
                " will be listed as words to fit in"
            )
        by_length = sorted((slot.length, puzzle.answer(slot)) for slot in unclued)
        lists.append(("words", [(str(length), word) for length, word in by_length]))
    return Item(
        lambda: crossword.picture(puzzle, letters=False),
        (lambda: crossword.picture(puzzle)) if has_answer(puzzle) else None,
        puzzle.title,
        tuple(each for each in lists if each[1]),
        " · ".join(filter(None, [puzzle.author, puzzle.copyright])),
    )


def _of_sudoku(puzzle: sudoku.Sudoku, solution: sudoku.Sudoku | None, grade: str | None) -> Item:
    if solution is None:
        result = sudoku.solve(puzzle)
        if not result.unique:
            fault = "more than one solution" if result.solution else f"no solution: {result.reason}"
            raise InputError(f"this sudoku has {fault}")
        solution = result.solution
    return Item(
        lambda: sudoku.picture(puzzle),
        lambda: sudoku.picture(puzzle, solution),
        grade or sudoku.rate(puzzle).grade,
    )


def _of_maze(subject: maze.Maze) -> Item:
    route = maze.solve(subject)
    if not len(route.path):
        raise InputError("this maze has no way out")
    first, last = map(tuple, route.path[[0, -1]].tolist())
    marked = maze.Maze(subject.walls, first, [last], lattice=subject.lattice)
    return Item(lambda: maze.picture(marked), lambda: maze.picture(route))


def item_of(puzzle: Any) -> Item:
    match puzzle:
        case sudoku.Generated():
            return _of_sudoku(puzzle.puzzle, puzzle.solution, puzzle.grade)
        case sudoku.Sudoku():
            return _of_sudoku(puzzle, None, None)
        case maze.Maze():
            return _of_maze(puzzle)
        case crossword.Layout():
            return _of_crossword(puzzle.crossword)
        case crossword.Crossword():
            return _of_crossword(puzzle)
        case crossword.Grid():
            return _of_crossword(crossword.Crossword(puzzle))
    raise InputError(f"expected a sudoku, a maze or a crossword, not {type(puzzle).__name__}")
