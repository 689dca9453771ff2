"""Every form in which a puzzle can be written, by its name."""

from collections.abc import Callable
from typing import Literal

from clew.sudoku.formats import described, fpuzzles, ipuz
from clew.sudoku.grid import Sudoku
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.solve.single import solve

Form = Literal["text", "f-puzzles", "link", "sudokupad", "ipuz"]


def to_text(puzzle: Puzzle) -> str:
    """A `puzzle` with its rules, as a person could type it."""
    return described.write(as_sudoku(puzzle))


def to_fpuzzles(puzzle: Puzzle, title: str = "") -> str:
    """A `puzzle` and its `title` as the JSON of f-puzzles."""
    return fpuzzles.write(as_sudoku(puzzle), title)


def to_link(
    puzzle: Puzzle, title: str = "", site: Literal["f-puzzles", "sudokupad"] = "f-puzzles"
) -> str:
    """A link to a `site`, which has the whole `puzzle` and its `title` in it."""
    return fpuzzles.link_to(as_sudoku(puzzle), title, site)


def to_ipuz(puzzle: Puzzle, solution: Puzzle | None = None, title: str = "") -> str:
    """A `puzzle` as the text of an ipuz file, with any `solution` and `title`."""
    return ipuz.write(as_sudoku(puzzle), None if solution is None else as_sudoku(solution), title)


def _ipuz(puzzle: Sudoku, title: str) -> str:
    result = solve(puzzle.givens())
    return to_ipuz(puzzle, result.solution if result.unique else None, title)


FORMS: dict[Form, Callable[[Sudoku, str], str]] = {
    "text": lambda puzzle, title: to_text(puzzle),
    "f-puzzles": to_fpuzzles,
    "link": to_link,
    "sudokupad": lambda puzzle, title: to_link(puzzle, title, "sudokupad"),
    "ipuz": _ipuz,
}
