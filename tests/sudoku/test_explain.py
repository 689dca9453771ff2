import itertools
from collections import Counter

import pytest

from clew import InputError, sudoku
from clew.sudoku.explain.techniques import TECHNIQUES
from tests.sudoku import oracle, reglib
from tests.sudoku.oracle import CLASSIC, HARD


def checked(puzzle):
    result, answer = sudoku.explain(puzzle), sudoku.solve(puzzle).solution
    assert oracle.are_solutions(puzzle.cells, answer.cells)
    assert (result.status, result.grid) == ("solved", answer)
    assert oracle.wrong_steps(result.steps, [answer.cells]) == []
    return result


@pytest.mark.slow
@pytest.mark.parametrize(("size", "count"), [(6, 150), (8, 40), (9, 150), (12, 2)])
def test_no_step_is_ever_wrong(size, count):
    used = set()
    for made in sudoku.generate(count, size=size, seed=1):
        steps = checked(made.puzzle).steps
        assert max(step.rating for step in steps) == made.rating.rating
        used |= {step.technique for step in steps}
    assert len(used) > (20 if size == 9 else 4)


@pytest.mark.slow
def test_with_several_solutions_only_what_they_share_is_deduced():
    tried = 0
    for made in sudoku.generate(25, seed=2):
        cells = list(made.puzzle.cells)
        cells[cells.index(max(cells))] = 0
        if sudoku.count(cells, limit=30) < 30:
            result = sudoku.explain(cells)
            assert (result.status, result.unique) == ("stuck", False)
            assert oracle.wrong_steps(result.steps, list(oracle.solutions(cells))) == []
            tried += 1
    assert tried > 3


@pytest.mark.slow
def test_the_hardest_puzzles_need_forcing_chains():
    steps = checked(sudoku.Sudoku(HARD)).steps
    assert "nested forcing chain" in {step.technique for step in steps}
    stuck = sudoku.explain(HARD, forcing=False)
    assert (stuck.status, stuck.reason) == ("stuck", "the next step needs a forcing chain")
    assert sudoku.explain(HARD, timeout=0.2).status == "timeout"


def test_hints_and_ratings():
    assert sudoku.hint(CLASSIC).text == (
        "In box 2, the 8 fits only at r1c6, because the 8s at r3c3 and r5c4 rule out every"
        " other empty cell."
    )
    assert sudoku.hint(CLASSIC) == sudoku.explain(CLASSIC).steps[0]
    assert sudoku.rate(CLASSIC) == (1.2, "easy", "hidden single")
    assert sudoku.hint(sudoku.solve(CLASSIC).solution) is None
    for improper, cause in (("." * 81, "more than one"), ("55" + "." * 79, "two 5s")):
        with pytest.raises(InputError, match=cause):
            sudoku.rate(improper)


def test_techniques_are_tried_easiest_first():
    assert [each.rating for each in TECHNIQUES] == sorted(each.rating for each in TECHNIQUES)


def test_colouring_finishes_just_the_puzzles_of_singles_in_boxes():
    endings = set()
    for made in sudoku.generate(30, seed=3, grade="easy"):
        result, answer = sudoku.colour(made.puzzle), made.solution.rows
        endings.add(result.status)
        assert (result.status == "solved") == (made.rating.rating == 1.2)
        counts = [made.puzzle.cells.count(digit) for digit in result.frequencies]
        assert counts == sorted(counts, reverse=True) == list(result.frequencies.values())
        assert result.rounds[0].digit == next(iter(result.frequencies))
        for each in result.rounds:
            assert all(answer[row - 1][col - 1] == digit for row, col, digit in each.placements)
            assert not each.shaded & {(row, col) for row, col, _ in each.placements}
    assert endings == {"solved", "stuck"}


def test_real_puzzles(corpus):
    rated = sudoku.read(corpus / "sudoku/rated/se_bank_2.5_to_9.3.txt")
    top = sudoku.read(corpus / "sudoku/bench/top1465.txt")
    for puzzle in itertools.chain(
        itertools.islice(rated, 0, None, 60), itertools.islice(top, 0, None, 200)
    ):
        checked(puzzle)


def test_the_regression_library(corpus):
    outcomes = list(reglib.outcomes(corpus))
    assert [fired for _, must, fired in outcomes if not must] == [False] * 4
    found = Counter(name for name, must, fired in outcomes if must and fired)
    missed = Counter(name for name, must, fired in outcomes if must and not fired)
    assert set(found) == set(reglib.CODES)
    assert (found["unique rectangle"], found["hidden rectangle"]) == (75, 19)
    assert missed == {"unique rectangle": 4, "hidden rectangle": 3}
