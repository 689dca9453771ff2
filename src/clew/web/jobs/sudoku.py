"""The sudoku board's jobs. A grid is a list of 81 digits, 0 for a blank; its `rules` are JSON."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from clew import book, sudoku
from clew.book.kinds import SudokuDraft
from clew.errors import InputError, warn
from clew.search import Status
from clew.search.budget import Budget
from clew.sudoku import Round, Step, Sudoku
from clew.sudoku.explain import explain_within, hints_within
from clew.sudoku.explain.colour import frequencies_of, shade
from clew.sudoku.explain.mistakes import Mistake, marks_of, mistake_in
from clew.sudoku.formats import entries, scan_text, title_in
from clew.sudoku.formats.records import rules_of
from clew.sudoku.formats.writing import FORMS, Form
from clew.sudoku.outlines import layout_of
from clew.web.jobs.shared import SEARCH_SECONDS, Answer, file_of
from clew.web.jobs.wording import sentence

COUNTING_SECONDS = 10
Record = dict[str, Any] | None


def grid_of(cells: list[int], rules: Record = None) -> Sudoku:
    grid = _on_the_board(Sudoku(cells))
    return grid.with_rules(rules_of(rules, 9)) if rules else grid


def _on_the_board(grid: Sudoku) -> Sudoku:
    if grid.size != 9:
        raise InputError(f"the board is for 9x9 puzzles, and this one is {grid.size}x{grid.size}")
    return grid


def _drawn_rules(puzzle: Sudoku) -> Record:
    """The rules as the board keeps them, where regions and cages speak for themselves."""
    if puzzle.rules.is_classic:
        return None
    record = puzzle.rules.to_dict()
    record["variants"] = [name for name in record["variants"] if name not in ("jigsaw", "killer")]
    return record


def look(cells: list[int], rules: Record = None) -> Answer:
    """What the board shows beside the digits: the rules, clashes, frequencies and shadings.

    Regions that are still being drawn are shown as they are, with the `fault` in them.
    """
    try:
        grid = grid_of(cells, rules)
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
    puzzle = _on_the_board(first.puzzle)
    return {
        "cells": puzzle.cells,
        "more": bool(more),
        "rules": _drawn_rules(puzzle),
        "givens": puzzle.givens().cells,
        "digits": puzzle.position().cells,
        "marks": marks_of(puzzle),
        "title": title_in(text),
    }


def new(grade: str, variants: list[str] | None = None) -> Answer:
    puzzle = next(sudoku.generate(grade=grade, symmetric=True, variants=variants or ())).puzzle
    return {"cells": puzzle.cells, "rules": _drawn_rules(puzzle)}


def _mistake(position: Sudoku, givens: list[int] | None, marks: list[int] | None) -> Mistake | None:
    if givens is None:
        return None
    puzzle = position.with_cells(givens)
    return mistake_in(puzzle, position, marks or [0] * 81, Budget(SEARCH_SECONDS))


def _refusal(mistake: Mistake) -> Answer:
    return {"mistake": sentence(mistake.text), "wrong": mistake.cells}


def check(
    cells: list[int], givens: list[int], marks: list[int] | None = None, rules: Record = None
) -> Answer:
    """The player's mistakes; or if there are none, whether the puzzle has just one solution."""
    if mistake := _mistake(grid_of(cells, rules), givens, marks):
        return _refusal(mistake)
    return {"unique": sudoku.solve(grid_of(givens, rules), timeout=SEARCH_SECONDS).unique}


def _verdict(result: sudoku.Solution) -> str:
    """How many solutions a puzzle has, with no word of what they are."""
    if result.status is Status.IMPOSSIBLE:
        return f"There is no solution: {result.reason}."
    if result.unique is None:
        return "There was not time to tell how many solutions there are."
    return "There is exactly one solution." if result.unique else "There are several solutions."


def count(givens: list[int], rules: Record = None) -> Answer:
    result = sudoku.solve(grid_of(givens, rules), timeout=COUNTING_SECONDS)
    return {"text": _verdict(result), "unique": bool(result.unique)}


def solve(cells: list[int], givens: list[int] | None = None, rules: Record = None) -> Answer:
    """A solution that keeps the player's digits, or else one that puts the wrong ones right.

    Whether it is the only one is a matter of the givens alone.
    """
    position = grid_of(cells, rules)
    result = sudoku.solve(grid_of(givens or cells, rules), timeout=SEARCH_SECONDS)
    if result.solution is None:
        return {"cells": None, "text": _verdict(result)}
    solution = result.solution
    text = str(result).splitlines()[-1]
    if mistake := _mistake(position, givens, None):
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
    position: Sudoku,
    givens: list[int] | None,
    marks: list[int] | None,
    explain: Callable[..., sudoku.Explanation],
) -> Answer:
    if marks and givens is None:
        givens = list(position.cells)
    if mistake := _mistake(position, givens, marks):
        return _refusal(mistake)
    lesson = explain(position, True, Budget(SEARCH_SECONDS), marks=marks)
    return _lesson(lesson, lesson.steps)


def hint(
    cells: list[int],
    givens: list[int] | None = None,
    marks: list[int] | None = None,
    rules: Record = None,
) -> Answer:
    """The steps as far as the next digit: a removal alone would not move the board on."""
    to_a_digit = partial(explain_within, is_last=lambda step: bool(step.placements))
    return _explained(grid_of(cells, rules), givens, marks, to_a_digit)


def hints(cells: list[int], givens: list[int], marks: list[int], rules: Record = None) -> Answer:
    """Every step that is on offer."""
    return _explained(grid_of(cells, rules), givens, marks, hints_within)


def explain(
    cells: list[int],
    givens: list[int] | None = None,
    marks: list[int] | None = None,
    rules: Record = None,
) -> Answer:
    return _explained(grid_of(cells, rules), givens, marks, explain_within)


def colour(cells: list[int], givens: list[int] | None = None, rules: Record = None) -> Answer:
    grid = grid_of(cells, rules)
    if mistake := _mistake(grid, givens, None):
        return _refusal(mistake)
    lesson = sudoku.colour(grid, timeout=SEARCH_SECONDS)
    return _lesson(lesson, lesson.rounds)


def printed(
    cells: list[int], rules: Record = None, title: str = "", language: str = "en"
) -> Answer:
    """The puzzle as a PDF, with its answer if it has just one."""
    grid = grid_of(cells, rules)
    result = sudoku.solve(grid, timeout=SEARCH_SECONDS)
    if not result.unique:
        warn(f"the sheet has no answer key. {_verdict(result)}")
    subject = grid if result.unique else SudokuDraft(grid)
    return file_of(book.sheet([subject], title=title or "Sudoku", language=language))


def written(cells: list[int], form: Form, title: str = "", rules: Record = None) -> Answer:
    """The puzzle as the `text` of a file, or of a link."""
    return {"text": FORMS[form](grid_of(cells, rules), title)}
