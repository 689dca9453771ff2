"""Sudoku in a book."""

import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain, cycle
from typing import Any, NamedTuple

from clew import sudoku
from clew.book.items import COUNT, Figure, Item, Kind, Order, Several, Supply, blaming, shares_of
from clew.book.style import Style
from clew.errors import InputError
from clew.sudoku import Rules, Step, Sudoku
from clew.sudoku.explain import GRADES
from clew.sudoku.formats import entries, scan
from clew.sudoku.outlines import layout_of
from clew.sudoku.picture import LARGEST_SUM_SIZE, PRINT_DIGIT_SIZE, for_print
from clew.sudoku.rules import SIZES, VARIANTS, unnamed_pairs, unnamed_units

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
    for hint in sorted(hints, key=lambda own: -len(str(own))):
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


def _item_of(subject: Sudoku | sudoku.Generated | SudokuDraft, style: Style) -> Item:
    if isinstance(subject, SudokuDraft):
        return _without_answer(subject.puzzle, style)
    if isinstance(subject, sudoku.Generated):
        puzzle = subject.puzzle
        solution = subject.solution
        rating = subject.rating
    else:
        puzzle = subject.givens()
        solution = _only_solution(puzzle)
        rating = sudoku.rate(puzzle)
    return _without_answer(puzzle, style)._replace(
        answer=Figure.of(partial(for_print, puzzle, solution), PRINT_DIGIT_SIZE),
        play=partial(_play, puzzle, solution, style),
        label=" · ".join(map(style.say, [*puzzle.rules.variants, rating.grade])),
        difficulty=(rating.rating, puzzle.cells.count(0)),
    )


def _read(data: bytes, name: str, encoding: str | None, style: Style) -> Iterator[Item]:
    for line, puzzle in entries(scan(io.BytesIO(data), name, encoding)):
        if isinstance(puzzle, InputError):
            raise puzzle
        with blaming(name, line):
            yield _item_of(puzzle, style)


def _stages(order: Order) -> list[tuple[str | None, int | None, int]]:
    """Each grade and number of givens in turn, with how many puzzles have those."""
    grades = order.section.get("grade", [None])
    givens = order.section.get("givens", [None])
    if len(grades) == 1:
        return [(grades[0], own, count) for own, count in order.stages("givens")]
    if len(givens) not in (1, len(grades)):
        raise InputError("givens must be one number, or one for each grade")
    shares = shares_of(order.section.get("count", len(grades)), len(grades))
    return [stage for stage in zip(grades, cycle(givens), shares) if stage[-1]]


def _make(order: Order) -> Supply:
    options = order.options("size", "symmetric")
    variants = order.section.get("variant", ())
    batches = []
    with blaming(order.plan_name, order.section["line"]):
        stages = _stages(order)
        for grade, givens, count in stages:
            batches.append(
                sudoku.generate(
                    count,
                    grade=grade,
                    givens=givens,
                    variants=variants,
                    seed=order.new_seed(),
                    jobs=order.jobs,
                    **options,
                )
            )
    items = (_item_of(made, order.style) for made in chain(*batches))
    return Supply(size=sum(count for _, _, count in stages), items=items, texts=[])


KIND = Kind(
    per_page=4,
    types=(Sudoku, sudoku.Generated, SudokuDraft),
    item_of=_item_of,
    read=_read,
    make=_make,
    has_answer=lambda subject: not isinstance(subject, SudokuDraft),
    keys={
        "count": COUNT,
        "grade": Several(GRADES),
        "givens": Several(range(4, 625)),
        "size": SIZES,
        "variant": Several(VARIANTS),
        "symmetric": bool,
    },
)
