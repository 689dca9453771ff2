import importlib
import itertools

import numpy as np
import pytest

from clew import InputError, search, sudoku
from tests.sudoku import oracle


@pytest.mark.slow
@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert", "extreme"])
def test_each_grade(grade):
    for made in sudoku.generate(3, grade=grade, seed=4):
        assert list(oracle.solutions(made.puzzle.cells)) == [made.solution.cells]
        assert sudoku.rate(made.puzzle).grade == made.grade == grade


@pytest.mark.parametrize("size", [4, 6, 8, 9, 12, 16])
def test_symmetric_puzzles_of_each_size(size):
    (made,) = sudoku.generate(size=size, grade="easy", symmetric=True, seed=5)
    given = [bool(digit) for digit in made.puzzle.cells]
    assert given == given[::-1]
    assert oracle.are_solutions(made.puzzle.cells, made.solution.cells)
    assert sudoku.rate(made.puzzle).grade == "easy"


def test_a_named_technique():
    (made,) = sudoku.generate(technique="XY wing", seed=6)
    assert "xy-wing" in {step.technique for step in sudoku.explain(made.puzzle).steps}


@pytest.mark.parametrize("options", [{}, {"grade": "medium"}, {"size": 6}], ids=str)
def test_a_seed_gives_the_same_puzzles_however_the_work_is_shared(options):
    alone = list(sudoku.generate(12, seed=7, **options))
    assert list(sudoku.generate(12, seed=7, jobs=2, **options)) == alone
    assert list(sudoku.generate(5, seed=7, **options)) == alone[:5]
    assert not {each.solution for each in alone} & {
        each.solution for each in sudoku.generate(12, seed=8, **options)
    }


@pytest.mark.slow
def test_no_repeats():
    assert len({made.puzzle for made in sudoku.generate(1500, size=4, seed=1)}) == 1500


def test_every_4x4_is_easy():
    """More clues never make hidden singles fail, so the minimal puzzles are enough to try."""
    grids = np.array(list(oracle.solutions([0] * 16)))
    masks = np.arange(1 << 16)
    for grid in grids[(grids[:, :4] == [1, 2, 3, 4]).all(axis=1)]:  # the rest only rename digits
        is_proper = np.ones(len(masks), bool)
        for differing in ((grids != grid) << np.arange(16)).sum(axis=1):
            is_proper &= (masks & differing != 0) | (differing == 0)
        can_shrink = [is_proper[masks & ~(1 << at)] & (masks >> at & 1 == 1) for at in range(16)]
        for mask in masks[is_proper & ~np.any(can_shrink, axis=0)]:
            assert sudoku.rate(grid * (mask >> np.arange(16) & 1)).grade == "easy"


def test_requests_that_cannot_be_met(monkeypatch):
    for options, cause in (
        ({"size": 4, "grade": "expert"}, "every 4x4 is easy"),
        ({"grade": "easy", "technique": "x-wing"}, "at least hard"),
        ({"technique": "guessing"}, "choose from"),
        ({"size": 7}, "size must be"),
    ):
        with pytest.raises(InputError, match=cause):
            sudoku.generate(**options)
    monkeypatch.setattr(importlib.import_module("clew.sudoku.generate"), "PATIENCE", 0.3)
    with pytest.raises(search.OutOfTime):
        list(itertools.islice(sudoku.generate(size=6, technique="jellyfish"), 1))
