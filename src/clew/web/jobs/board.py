"""The sudoku board's jobs. A grid is a list of 81 digits, 0 for a blank."""

from itertools import islice

from clew import book, sudoku
from clew.errors import InputError
from clew.search.budget import Budget
from clew.sudoku import Round, Step, Sudoku
from clew.sudoku.colour import frequencies_of, shade
from clew.sudoku.explain import explain_within
from clew.sudoku.formats import entries, scan_text
from clew.sudoku.geometry import bits
from clew.web.jobs.shared import SEARCH_SECONDS, Answer, file_of


def _grid(cells: list[int]) -> Sudoku:
    if (grid := Sudoku(cells)).size != 9:
        raise InputError(f"the board is for 9x9 puzzles, and this one is {grid.size}x{grid.size}")
    return grid


def look(cells: list[int]) -> Answer:
    grid = _grid(cells)
    shadings = [sorted(shade(grid, digit).shaded) for digit in range(1, 10)]
    return {
        "clashes": grid.clashing_cells(),
        "clash": grid.clash(),
        "frequencies": list(frequencies_of(grid).items()),
        "shadings": shadings,
    }


def parse(text: str) -> Answer:
    first, *more = islice(entries(scan_text(text)), 2)
    if isinstance(first.puzzle, InputError):
        raise first.puzzle
    return {"cells": _grid(list(first.puzzle.cells)).cells, "more": bool(more)}


def new(grade: str) -> Answer:
    return {"cells": next(sudoku.generate(grade=grade, symmetric=True)).puzzle.cells}


def solve(cells: list[int]) -> Answer:
    result = sudoku.solve(_grid(cells), timeout=SEARCH_SECONDS)
    return {
        "cells": result.solution and result.solution.cells,
        "text": str(result).splitlines()[-1],
    }


def _frame(step: Step | Round) -> Answer:
    frame = {"cells": step.grid.cells, "text": step.text, "placements": step.placements}
    if isinstance(step, Round):
        return frame | {
            "title": f"Colouring for {step.digit}",
            "shaded": sorted(step.shaded),
            "digit": step.digit,
        }
    pencil = (
        [[digit + 1 for digit in bits(mask)] for mask in step.candidates]
        if step.needs_marks
        else None
    )
    drawn = {
        "tinted": step.cells,
        "marks": step.marks,
        "eliminations": step.eliminations,
        "links": step.links,
    }
    return frame | drawn | {"title": step.title, "pencil": pencil}


def _lesson(
    lesson: sudoku.Explanation | sudoku.Colouring, steps: tuple[Step | Round, ...]
) -> Answer:
    if lesson.status == "impossible":
        raise InputError(f"as it stands, the grid has no solution: {lesson.reason}")
    ending = {"solved": "Solved.", "stuck": f"Stuck: {lesson.reason}.", "timeout": "Out of time."}
    return {
        "steps": list(map(_frame, steps)),
        "cells": lesson.grid.cells,
        "ending": ending[lesson.status],
    }


def hint(cells: list[int]) -> Answer:
    """The steps as far as the next digit: a removal alone would not move the board on."""
    lesson = explain_within(
        _grid(cells), True, Budget(SEARCH_SECONDS), lambda step: bool(step.placements)
    )
    return _lesson(lesson, lesson.steps)


def explain(cells: list[int]) -> Answer:
    lesson = sudoku.explain(_grid(cells), timeout=SEARCH_SECONDS)
    return _lesson(lesson, lesson.steps)


def colour(cells: list[int]) -> Answer:
    lesson = sudoku.colour(_grid(cells), timeout=SEARCH_SECONDS)
    return _lesson(lesson, lesson.rounds)


def printed(cells: list[int]) -> Answer:
    """With its answer, if it has just one."""
    grid = _grid(cells)
    is_proper = sudoku.solve(grid, timeout=SEARCH_SECONDS).unique
    return file_of(book.sheet([grid], title="Sudoku") if is_proper else sudoku.picture(grid).pdf())
