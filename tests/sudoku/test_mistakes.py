import pytest

from clew import sudoku
from clew.search.budget import Budget
from clew.sudoku import Sudoku
from clew.sudoku.explain.mistakes import mistake_in

NO_MARKS = [0] * 16


def test_with_several_solutions_a_digit_is_wrong_only_if_it_is_in_none():
    puzzle = Sudoku("1...............")
    assert mistake_in(puzzle, Sudoku("12.............."), NO_MARKS, Budget()) is None
    assert mistake_in(puzzle, Sudoku("12.1............"), NO_MARKS, Budget()).cells == ((1, 4),)
    assert "together" in mistake_in(puzzle, Sudoku("122............."), NO_MARKS, Budget()).text


@pytest.mark.slow
def test_a_step_shows_every_removal_that_it_rests_on():
    """Without marks, the grid and the drawn removals must leave just one place for the digit."""
    direct = 0
    for made in sudoku.generate(30, grade="hard", seed=1):
        for step in sudoku.explain(made.puzzle).steps:
            if step.needs_marks:
                continue
            ((row, col, digit),) = step.placements
            held = [
                (r + 1, c + 1) for r in range(9) for c in range(9) if step.grid.rows[r][c] == digit
            ]

            def units(r, c):
                return {("row", r), ("col", c), ("box", (r - 1) // 3, (c - 1) // 3)}

            barred = set().union(*(units(*cell) for cell in held))
            rivals = [
                units(r, c)
                for r in range(1, 10)
                for c in range(1, 10)
                if not step.grid.rows[r - 1][c - 1] and (r, c) != (row, col)
                if barred.isdisjoint(units(r, c)) and (r, c, digit) not in step.implied
            ]
            assert units(row, col) - set().union(*rivals), step.text
            direct += step.technique.startswith("direct")
    assert direct > 5
