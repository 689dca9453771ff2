"""Sudoku in the table of kinds."""

import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations_with_replacement, cycle
from typing import Any, NamedTuple

from clew import sudoku
from clew.errors import InputError
from clew.publishing.items import Figure, Item
from clew.publishing.kind import (
    COUNT,
    Field,
    Form,
    Kind,
    Order,
    SectionItems,
    Several,
    how_many,
    named,
    shares_of,
)
from clew.publishing.style import Style
from clew.records import Record
from clew.sudoku import Colouring, Explanation, Generated, Rules, Solution, Step, Sudoku
from clew.sudoku.explain import GRADES
from clew.sudoku.formats import entries, scan
from clew.sudoku.formats.state import on_the_board
from clew.sudoku.outlines import layout_of
from clew.sudoku.picture import LARGEST_SUM_SIZE, PRINT_DIGIT_SIZE, for_print
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import SIZES, VARIANTS, unnamed_pairs, unnamed_units

EASY_SUM_SIZE = 9.5  # as large as a sum may grow, which leaves squares of 10 mm to write in
MOST_HINTS = 70_000  # characters for one puzzle, which keeps its page small
# For each size and its rules, the hardest grade that is found within some seconds.
HARDEST = {
    4: {**dict.fromkeys(["", *VARIANTS], "easy"), "killer": "medium"},
    6: {"": "hard", "x": "extreme", "jigsaw": "hard", "killer": "expert", "anti-knight": "medium"},
    9: dict.fromkeys(["", *VARIANTS], "extreme"),
    12: {"": "extreme", "x": "extreme", "anti-knight": "expert"},
    16: {"": "extreme", "x": "expert", "windoku": "medium", "anti-knight": "hard"},
}
_GRADES: list[str] = list(GRADES)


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


def _sentences(rules: Rules, style: Style) -> dict[str, str]:
    """The rules that a puzzle has beyond the classic ones, under any names, in the book's
    language."""
    sentences = {style.say(name): style.say(f"rule_{name}") for name in rules.variants}
    others = [" ≠ ".join(f"r{row}c{col}" for row, col in pair) for pair in unnamed_pairs(rules)]
    if unnamed_units(rules):
        others.insert(0, style.say("rule_unit"))
    return sentences | ({"": "; ".join(others)} if others else {})


def _play(
    puzzle: Sudoku, solution: Sudoku | None, style: Style, has_answers: bool
) -> dict[str, Any]:
    data = {
        "kind": "sudoku",
        "givens": puzzle.cells,
        "symbols": puzzle.symbols,
        "layout": layout_of(puzzle.rules),
        "rules": " ".join(_sentences(puzzle.rules, style).values()),
    }
    if solution is None or not has_answers:
        return data
    return data | {"solution": solution.cells, "hints": _hints(puzzle, style)}


def _without_answer(puzzle: Sudoku, style: Style) -> Item:
    rules = puzzle.rules
    detail = LARGEST_SUM_SIZE if style.large_print else EASY_SUM_SIZE
    sentences = _sentences(rules, style)
    return Item(
        figure=Figure.of(
            partial(for_print, puzzle, None), detail if rules.cages else PRINT_DIGIT_SIZE
        ),
        answer=None,
        rules=tuple(sentences.items()),
        has_unseen_rules=bool(rules.pairs) or "" in sentences,
        play=partial(_play, puzzle, None, style),
        label=" · ".join(map(style.say, rules.variants)),
    )


def _item_of(subject: Puzzle | SudokuDraft, style: Style) -> Item:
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
        label=" · ".join(map(style.say, [*puzzle.rules.variants, rating.grade])),
        difficulty=(rating.rating, puzzle.cells.count(0)),
    )


def _read(data: bytes, name: str, encoding: str | None) -> Iterator[tuple[Sudoku, int]]:
    for line, puzzle in entries(scan(io.BytesIO(data), name, encoding)):
        if isinstance(puzzle, InputError):
            raise puzzle
        yield puzzle, line


def _stages(order: Order) -> list[tuple[sudoku.Grade | None, int | None, int]]:
    """Each grade and number of givens in turn, with how many puzzles have those."""
    grades = order.section.get("grade", [None])
    givens = order.section.get("givens", [None])
    if len(grades) == 1:
        return [(grades[0], clues, count) for clues, count in order.stages("givens")]
    if len(givens) not in (1, len(grades)):
        raise InputError("givens must be one number, or one for each grade")
    shares = shares_of(order.section.get("count", len(grades)), len(grades))
    return [stage for stage in zip(grades, cycle(givens), shares) if stage[-1]]


def _make(order: Order) -> SectionItems:
    options = order.options("size", "symmetric")
    options |= {"variants": order.section.get("variant", ()), "jobs": order.jobs}
    stages = _stages(order)
    batches = [
        sudoku.generate(count, grade=grade, givens=givens, seed=order.new_seed(), **options)
        for grade, givens, count in stages
    ]
    items = (_item_of(made, order.style) for made in chain(*batches))
    return SectionItems(size=sum(count for _, _, count in stages), items=items)


def _keys(values: Record) -> Record:
    grades = _GRADES[_GRADES.index(values["easiest"]) : _GRADES.index(values["hardest"]) + 1]
    rules = {"size": int(values["size"]), "variant": values["variant"]}
    return {"count": values["count"], "grade": grades, **rules, "rising": True, "symmetric": True}


_FORM = Form(
    name="New sudoku",
    fields={
        "count": how_many(24),
        "size": Field("Size", "9", [(str(side), f"{side}×{side}") for side in HARDEST]),
        "variant": Field("Rules", "", [("", "Classic"), *named(VARIANTS)]),
        "easiest": Field("From", "easy", named(_GRADES)),
        "hardest": Field("Rising to", "hard", named(_GRADES), unless={"count": 1}),
    },
    keys=_keys,
    combinations=[
        {"size": str(size), "variant": variant, "easiest": easiest, "hardest": hardest}
        for size, variants in HARDEST.items()
        for variant, limit in variants.items()
        for easiest, hardest in combinations_with_replacement(
            _GRADES[: _GRADES.index(limit) + 1], 2
        )
    ],
)

SUDOKU = Kind(
    types=(Sudoku, SudokuDraft, Generated, Solution, Explanation, Colouring),
    item_of=_item_of,
    per_page=4,
    read=_read,
    write=lambda puzzle: puzzle.line if puzzle.rules.is_classic else sudoku.to_text(puzzle),
    of_state=lambda state: on_the_board(state["givens"], state.get("rules")),
    make=_make,
    form=_FORM,
    why_no_answer=lambda subject: "it is a draft" if isinstance(subject, SudokuDraft) else None,
    keys={
        "count": COUNT,
        "grade": Several(GRADES),
        "givens": Several(range(4, 625)),
        "size": SIZES,
        "variant": Several(VARIANTS),
        "symmetric": bool,
    },
)
