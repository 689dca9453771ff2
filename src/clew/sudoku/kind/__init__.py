"""Sudoku in the table of kinds."""

import io
from collections.abc import Hashable, Iterator
from itertools import combinations_with_replacement

import numpy as np

from clew import sudoku
from clew.errors import InputError
from clew.publishing.kind import (
    COUNT,
    Field,
    Form,
    Kind,
    NewPuzzles,
    Order,
    Several,
    how_many,
    named,
)
from clew.publishing.turning import images_of, in_order_met
from clew.records import Record
from clew.sudoku import Colouring, Explanation, Generated, Solution, Sudoku
from clew.sudoku.explain import GRADES
from clew.sudoku.formats import entries, scan
from clew.sudoku.formats.state import on_the_board
from clew.sudoku.generate import eased
from clew.sudoku.kind._examples import example, ornament
from clew.sudoku.kind._items import SudokuDraft as SudokuDraft
from clew.sudoku.kind._items import item_of
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import SIZES, VARIANTS

# For each size and its rules, the hardest grade that is found within some seconds.
HARDEST = {
    4: {**dict.fromkeys(["", *VARIANTS], "easy"), "killer": "medium"},
    6: {"": "hard", "x": "extreme", "jigsaw": "hard", "killer": "expert", "anti-knight": "medium"},
    9: dict.fromkeys(["", *VARIANTS], "extreme"),
    12: {"": "extreme", "x": "extreme", "anti-knight": "expert"},
    16: {"": "extreme", "x": "expert", "windoku": "medium", "anti-knight": "hard"},
}
_GRADES: list[str] = list(GRADES)


def _read(data: bytes, name: str, encoding: str | None) -> Iterator[tuple[Sudoku, int]]:
    for line, puzzle in entries(scan(io.BytesIO(data), name, encoding)):
        if isinstance(puzzle, InputError):
            raise puzzle
        yield puzzle, line


def _make(order: Order) -> NewPuzzles:
    recipe = order.recipe
    options = order.options("grade", "givens", "size", "symmetric")
    variants = recipe.get("variant", ())
    batch = sudoku.generate(
        order.total, variants=variants, seed=order.seed, jobs=order.jobs, **options
    )
    if recipe.keys() & {"grade", "givens"}:
        return NewPuzzles(batch)
    pairs = zip(batch, order.seeds(), strict=True)
    return NewPuzzles(eased(made, recipe.get("symmetric", False), seed) for made, seed in pairs)


def _recipe_of(subject: Puzzle) -> Record:
    puzzle = as_sudoku(subject).givens()
    pattern = list(map(bool, puzzle.cells))
    recipe = {"size": puzzle.size, "symmetric": pattern == pattern[::-1]}
    return recipe | ({"variant": list(puzzle.rules.variants)} if puzzle.rules.variants else {})


def _fingerprint(subject: Puzzle) -> Hashable:
    """The least of its images, with its digits, regions and cages each numbered as they are met.

    Sums allow just one relabelling, which puts the highest digit for the lowest, and so on.
    """
    puzzle = as_sudoku(subject).givens()
    rules = puzzle.rules
    size = rules.size
    cells = np.zeros((size, size, 5), int)
    cells[..., 0] = np.reshape(puzzle.cells, (size, size))
    cells[..., 1] = np.reshape(rules.regions, (size, size)) + 1
    for number, cage in enumerate(rules.cages, 1):
        opposite = cage.sum and (size + 1) * len(cage.cells) - cage.sum
        for row, col in cage.cells:
            cells[row - 1, col - 1, 2:] = number, cage.sum or 0, opposite or 0
    forms = []
    for image in images_of(cells):
        *labels, sums, opposites = image.reshape(-1, 5).T.tolist()
        forms.append((*map(in_order_met, labels), tuple(min(sums, opposites))))
    return rules.variants, min(forms)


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
    item_of=item_of,
    per_page=4,
    read=_read,
    writers={".txt": lambda puzzle: sudoku.to_text(puzzle) + "\n"},
    of_state=lambda state: on_the_board(state["givens"], state.get("rules")),
    make=_make,
    form=_FORM,
    fingerprint=_fingerprint,
    example=example,
    ornament=ornament,
    stages=("grade", "givens"),
    grade_key="grade",
    always_shows_grade=True,
    is_rated=True,
    recipe_of=_recipe_of,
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
