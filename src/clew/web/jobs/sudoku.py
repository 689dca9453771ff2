"""The sudoku board's jobs. A grid is a list of 81 digits, 0 for a blank; its `rules` are JSON."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from clew import book, sudoku
from clew.errors import InputError, warn
from clew.records import Record
from clew.search import Status
from clew.search.budget import Budget
from clew.sudoku import Round, Step, Sudoku
from clew.sudoku.explain import explain_within, hints_within
from clew.sudoku.explain.colour import frequencies_of, shade
from clew.sudoku.explain.mistakes import Mistake, marks_of, mistake_in
from clew.sudoku.formats import entries, scan_text, title_in
from clew.sudoku.formats.state import drawn_rules, on_the_board
from clew.sudoku.formats.writing import FORMS, Form
from clew.sudoku.kind import SudokuDraft
from clew.sudoku.outlines import layout_of
from clew.web.jobs.shared import SEARCH_SECONDS, Answer, file_of
from clew.web.jobs.wording import sentence

COUNTING_SECONDS = 10
NO_MARKS = [0] * 81
Digits = list[int]  # for each cell; marks are bits
Rules = Record | None


def look(cells: Digits, rules: Rules = None) -> Answer:
    """What the board shows beside the digits: the rules, clashes, frequencies and shadings.

    Regions that are still being drawn are shown as they are, with the `fault` in them.
    """
    try:
        grid = on_the_board(cells, rules)
    except InputError as error:
        if not rules or not rules.get("regions"):
            raise
        answer = look(cells, {**rules, "regions": None})
        answer["layout"]["regions"] = rules["regions"]
        return answer | {"fault": sentence(error.cause), "clashes": [], "clash": None}
    shadings = [sorted(shade(grid, digit).shaded) for digit in range(1, 10)]
    return {
        "clashes": grid.clashing_cells(),
        "clash": grid.clash(),
        "frequencies": list(frequencies_of(grid).items()),
        "shadings": shadings,
        "layout": layout_of(grid.rules),
    }


def parse(text: str) -> Answer:
    """The first puzzle's `cells` and `rules`; and its `givens`, `digits` and `marks` as a
    position."""
    first, *more = islice(entries(scan_text(text)), 2)
    if isinstance(first.puzzle, InputError):
        raise first.puzzle
    puzzle = first.puzzle
    return {
        "cells": puzzle.cells,
        "more": bool(more),
        "rules": drawn_rules(puzzle),
        "givens": puzzle.givens().cells,
        "digits": puzzle.position().cells,
        "marks": marks_of(puzzle),
        "title": title_in(text),
    }


def new(grade: sudoku.Grade, variants: list[sudoku.Variant]) -> Answer:
    puzzle = next(sudoku.generate(grade=grade, symmetric=True, variants=variants)).puzzle
    return {"cells": puzzle.cells, "rules": drawn_rules(puzzle)}


def _mistake(position: Sudoku, givens: Digits, marks: Digits) -> Mistake | None:
    return mistake_in(position.with_cells(givens), position, marks, Budget(SEARCH_SECONDS))


def _refusal(mistake: Mistake) -> Answer:
    return {"mistake": sentence(mistake.text), "wrong": mistake.cells}


def check(cells: Digits, givens: Digits, marks: Digits, rules: Rules = None) -> Answer:
    """The player's mistakes; or if there are none, whether the puzzle has just one solution."""
    if mistake := _mistake(on_the_board(cells, rules), givens, marks):
        return _refusal(mistake)
    return {"unique": sudoku.solve(on_the_board(givens, rules), timeout=SEARCH_SECONDS).unique}


def _verdict(result: sudoku.Solution) -> str:
    """How many solutions a puzzle has, with no word of what they are."""
    if result.status is Status.IMPOSSIBLE:
        return f"There is no solution: {result.reason}."
    if result.unique is None:
        return "There was not time to tell how many solutions there are."
    return "There is exactly one solution." if result.unique else "There are several solutions."


def count(givens: Digits, rules: Rules = None) -> Answer:
    result = sudoku.solve(on_the_board(givens, rules), timeout=COUNTING_SECONDS)
    return {"text": _verdict(result), "unique": bool(result.unique)}


def solve(cells: Digits, givens: Digits, rules: Rules = None) -> Answer:
    """A solution that keeps the player's digits, or else one that puts the wrong ones right.

    Whether it is the only one is a matter of the givens alone.
    """
    position = on_the_board(cells, rules)
    result = sudoku.solve(on_the_board(givens, rules), timeout=SEARCH_SECONDS)
    if result.solution is None:
        return {"cells": None, "text": _verdict(result)}
    solution = result.solution
    text = str(result).splitlines()[-1]
    if mistake := _mistake(position, givens, NO_MARKS):
        text = f"Solved from the givens, since {mistake.text}. {text}"
    elif not result.unique:
        solution = sudoku.solve(position, timeout=SEARCH_SECONDS).solution or solution
    return {"cells": solution.cells, "text": text}


def _frame(step: Step | Round) -> Answer:
    """One step of a lesson, as the board draws it."""
    frame = {"cells": step.grid.cells, "text": step.text, "placements": step.placements}
    if isinstance(step, Round):
        return frame | {
            "title": f"Colouring for {step.digit}",
            "shaded": sorted(step.shaded),
            "digit": step.digit,
        }
    pencil = step.pencil_marks() if step.needs_marks else None
    drawn = {
        "tinted": step.cells,
        "marks": step.marks,
        "eliminations": step.eliminations,
        "implied": step.implied,
        "candidates": step.candidates,
        "links": step.links,
        "notation": step.notation,
        "supposed": step.supposed,
        "parts": list(map(_frame, step.parts)),
    }
    claims = [f"r{row}c{col} is {digit}" for row, col, digit in step.supposed]
    title = f"Supposing {' and '.join(claims)}" if claims else step.title
    return frame | drawn | {"title": title, "pencil": pencil}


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


def _explained(
    position: Sudoku, givens: Digits, marks: Digits, explain: Callable[..., sudoku.Explanation]
) -> Answer:
    if mistake := _mistake(position, givens, marks):
        return _refusal(mistake)
    lesson = explain(position, True, Budget(SEARCH_SECONDS), marks=marks)
    return _lesson(lesson, lesson.steps)


def hint(cells: Digits, givens: Digits, marks: Digits, rules: Rules = None) -> Answer:
    """The steps as far as the next digit: a removal alone would not move the board on."""
    to_a_digit = partial(explain_within, is_last=lambda step: bool(step.placements))
    return _explained(on_the_board(cells, rules), givens, marks, to_a_digit)


def hints(cells: Digits, givens: Digits, marks: Digits, rules: Rules = None) -> Answer:
    """Every step that is on offer."""
    return _explained(on_the_board(cells, rules), givens, marks, hints_within)


def explain(cells: Digits, givens: Digits, marks: Digits, rules: Rules = None) -> Answer:
    return _explained(on_the_board(cells, rules), givens, marks, explain_within)


def colour(cells: Digits, givens: Digits, rules: Rules = None) -> Answer:
    grid = on_the_board(cells, rules)
    if mistake := _mistake(grid, givens, NO_MARKS):
        return _refusal(mistake)
    lesson = sudoku.colour(grid, timeout=SEARCH_SECONDS)
    return _lesson(lesson, lesson.rounds)


def printed(cells: Digits, rules: Rules = None, title: str = "", language: str = "en") -> Answer:
    """The puzzle as a PDF, with its answer if it has just one."""
    grid = on_the_board(cells, rules)
    result = sudoku.solve(grid, timeout=SEARCH_SECONDS)
    if not result.unique:
        warn(f"the sheet has no answer key. {_verdict(result)}")
    subject = grid if result.unique else SudokuDraft(grid)
    return file_of(book.sheet([subject], title=title or "Sudoku", language=language))


def written(cells: Digits, form: Form, title: str = "", rules: Rules = None) -> Answer:
    """The puzzle as the `text` of a file, or of a link."""
    return {"text": FORMS[form](on_the_board(cells, rules), title)}
