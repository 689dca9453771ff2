"""A sudoku as what the pages need of it."""

import json
from functools import partial
from typing import Any, NamedTuple

from clew import sudoku
from clew.errors import InputError
from clew.publishing.items import Figure, Item, dotted
from clew.publishing.style import Style
from clew.sudoku import Generated, Rules, Step, Sudoku
from clew.sudoku.outlines import layout_of
from clew.sudoku.picture import LARGEST_SUM_SIZE, PRINT_DIGIT_SIZE, for_print
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import unnamed_pairs, unnamed_units

EASY_SUM_SIZE = 9.5  # as large as a sum may grow, which leaves squares of 10 mm to write in
MOST_HINTS = 70_000  # characters for one puzzle, which keeps its page small


class SudokuDraft(NamedTuple):
    """A puzzle that has no solution yet, or several. It can be printed, but has no key or grade."""

    puzzle: Sudoku


def _only_solution(puzzle: Sudoku) -> Sudoku:
    result = sudoku.solve(puzzle)
    if result.solution is None:
        raise InputError(f"this sudoku has no solution: {result.reason}")
    if not result.unique:
        raise InputError("this sudoku has more than one solution")
    return result.solution


def _hint(step: Step, style: Style) -> dict[str, Any]:
    """A step as the page draws it. Only English has its reasoning in words."""
    hint = {
        "text": f"{step.title}. {step.text}" if style.language == "en" else "",
        "placements": step.placements,
        "eliminations": step.eliminations,
        "implied": step.implied,
        "tinted": step.cells,
        "marks": step.marks,
        "links": step.links,
        "needsMarks": step.needs_marks,
    }
    return {key: value for key, value in hint.items() if value}


def _hints(puzzle: Sudoku, style: Style) -> list[dict[str, Any]]:
    """The explanation's steps. If they are too long, the longest keep only their conclusions."""
    steps = sudoku.explain(puzzle, forcing=puzzle.size <= 9).steps
    hints = [_hint(step, style) for step in steps]
    excess = len(json.dumps(hints, separators=(",", ":"))) - MOST_HINTS
    for hint in sorted(hints, key=lambda hint: -len(str(hint))):
        for key in hint.keys() & {"text", "tinted", "marks", "links"} if excess > 0 else ():
            excess -= len(json.dumps(hint.pop(key), separators=(",", ":")))
    return hints


def _sentences(rules: Rules, style: Style) -> list[str]:
    """The rules that a puzzle has beyond the classic ones, in the book's language."""
    sentences = [style.say(f"rule_{name}") for name in rules.variants]
    others = [" ≠ ".join(f"r{row}c{col}" for row, col in pair) for pair in unnamed_pairs(rules)]
    if unnamed_units(rules):
        others.insert(0, style.say("rule_unit"))
    return [*sentences, "; ".join(others)] if others else sentences


def _play(
    puzzle: Sudoku, solution: Sudoku | None, style: Style, has_answers: bool
) -> dict[str, Any]:
    data = {
        "kind": "sudoku",
        "givens": puzzle.cells,
        "symbols": puzzle.symbols,
        "layout": layout_of(puzzle.rules),
        "rules": " ".join(_sentences(puzzle.rules, style)),
    }
    if solution is None or not has_answers:
        return data
    return data | {"solution": solution.cells, "hints": _hints(puzzle, style)}


def figure_of(puzzle: Sudoku, style: Style) -> Figure:
    sum_size = LARGEST_SUM_SIZE if style.large_print else EASY_SUM_SIZE
    detail = sum_size if puzzle.rules.cages else PRINT_DIGIT_SIZE
    return Figure.of(partial(for_print, puzzle, None), detail)


def _without_answer(puzzle: Sudoku, style: Style) -> Item:
    rules = puzzle.rules
    return Item(
        figure=figure_of(puzzle, style),
        answer=None,
        rules=tuple(_sentences(rules, style)),
        has_unseen_rules=bool(rules.pairs or unnamed_units(rules)),
        play=partial(_play, puzzle, None, style),
        label=dotted(*map(style.say, rules.variants)),
        variants=rules.variants,
    )


def item_of(subject: Puzzle | SudokuDraft, style: Style) -> Item:
    if isinstance(subject, SudokuDraft):
        return _without_answer(subject.puzzle, style)
    if isinstance(subject, Generated):
        puzzle = subject.puzzle
        solution = subject.solution
        rating = subject.rating
    else:
        puzzle = as_sudoku(subject).givens()
        solution = _only_solution(puzzle)
        rating = sudoku.rate(puzzle)
    return _without_answer(puzzle, style)._replace(
        answer=Figure.of(partial(for_print, puzzle, solution), PRINT_DIGIT_SIZE),
        play=partial(_play, puzzle, solution, style),
        grade=rating.grade,
        difficulty=(rating.rating, puzzle.cells.count(0)),
    )
