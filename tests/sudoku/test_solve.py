import importlib
import itertools
import random

import numpy as np
import pytest

from clew import InputError, search, sudoku
from clew.jit import Kernel
from clew.sudoku import Sudoku
from tests.sudoku import oracle
from tests.sudoku.oracle import CLASSIC, HARD, digits

# Seventeen clues with no solution, on which guessing cell by cell takes millions of steps.
TREACHEROUS = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."


def damaged_puzzles(size, count):
    """Proper puzzles with a clue taken away, changed or added: none, one or many solutions."""
    rng = random.Random(size)
    for made in sudoku.generate(count, size=size, seed=size):
        cells = list(made.puzzle.cells)
        for at in rng.sample(range(len(cells)), 8):
            cells[at] = made.solution.cells[at]
        for at in rng.sample(range(len(cells)), rng.randrange(6)):
            cells[at] = rng.choice([0, 0, 0, 0, rng.randint(1, size)])
        yield cells


@pytest.mark.parametrize("size", [4, 6, 8, 9])
def test_every_solver_agrees_with_the_naive_one(size, monkeypatch):
    puzzles = list(damaged_puzzles(size, 40))
    expected = [len(list(itertools.islice(oracle.solutions(cells), 30))) for cells in puzzles]
    assert {0, 1} < set(expected)
    assert [sudoku.count(cells, limit=30) for cells in puzzles] == expected
    solutions, counts = sudoku.solve_batch(puzzles, limit=30, jobs=2 if size == 9 else 1)
    assert counts.tolist() == expected
    assert oracle.are_solutions(np.array(puzzles)[counts > 0], solutions[counts > 0])
    assert not solutions[counts == 0].any()
    monkeypatch.setattr(importlib.import_module("clew.sudoku.solve.finding"), "BITWISE_WORK", 0)
    assert [sudoku.count(cells, limit=30) for cells in puzzles] == expected


@pytest.mark.parametrize("size", [4, 6, 8, 9, 12, 16, 25])
def test_an_empty_grid(size):
    result = sudoku.solve([0] * size**2)
    assert result.unique is False
    assert oracle.are_solutions([0] * size**2, result.solution.cells)


def test_counts_stop_at_the_limit_or_the_timeout():
    assert sudoku.count("." * 16) == 288
    assert sudoku.count("." * 81) == 10_000
    with pytest.raises(search.OutOfTime):
        sudoku.count("." * 81, limit=10**15, timeout=0.05)
    assert sudoku.solve(HARD, timeout=0) == sudoku.Solution("timeout", Sudoku(HARD), None, None)
    assert sudoku.solve_batch([digits(HARD)], timeout=0).counts.tolist() == [-1]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("." * 18 + "5...5...." + "." * 54, "two 5s in row 3"),
        ("5........" + ".5......." + "." * 63, "two 5s in box 1"),
        (
            ".1234....5........6........7........8........9........" + "." * 27,
            "no digit fits at r1c1",
        ),
        (TREACHEROUS, "every way of filling it leads to a contradiction"),
    ],
)
def test_reasons(line, reason):
    assert sudoku.solve(line) == sudoku.Solution("impossible", Sudoku(line), None, None, reason)
    assert sudoku.solve_batch([digits(line)]).counts.tolist() == [0]


def test_batches_take_any_integer_array():
    grids = np.asfortranarray([digits(CLASSIC), digits(HARD)] * 5000, np.int16).reshape(-1, 9, 9)
    solutions, counts = sudoku.solve_batch(grids, jobs=2)
    assert (solutions.shape, set(counts)) == (grids.shape, {1})
    assert oracle.are_solutions(grids.reshape(-1, 81), solutions.reshape(-1, 81))
    assert len(sudoku.solve_batch(np.zeros((0, 81), int)).counts) == 0


@pytest.mark.parametrize(
    "bad",
    [
        np.zeros(81, int),
        np.zeros((2, 80), int),
        np.zeros((1, 81)),
        [[10] * 81],
        [[-1] * 81],
        [[1], [1, 2]],
    ],
)
def test_batches_are_checked(bad):
    with pytest.raises(InputError):
        sudoku.solve_batch(bad)


def test_the_model_prints_and_rebuilds():
    for size in (4, 6, 8, 9, 12, 16, 25):
        cells = list(sudoku.solve([0] * size**2).solution.cells)
        cells[::3] = [0] * len(cells[::3])
        puzzle = Sudoku(cells)
        assert eval(repr(puzzle)) == Sudoku(str(puzzle)) == Sudoku(puzzle.rows) == puzzle


def test_the_known_counts(corpus):
    folder = corpus / "sudoku/counts"
    for name in ("derived_exact.txt", "tdoku_test_puzzles.txt"):
        cases = [line.split(":") for line in (folder / name).read_text().split()]
        counts = sudoku.solve_batch([digits(case[0]) for case in cases], limit=10**6).counts
        assert counts.tolist() == [int(case[1]) for case in cases]
        for line, count, *_ in cases[::25]:
            assert sudoku.count(line, limit=500) == min(500, int(count))
    multiple = [puzzle.cells for puzzle in sudoku.read(folder / "serg_multi.txt")]
    assert set(sudoku.solve_batch(multiple).counts) == {2}
    assert {sudoku.count(puzzle) for puzzle in sudoku.read(folder / "invalid_labelled.txt")} == {0}


def test_the_other_sizes(corpus):
    for path in (corpus / "sudoku/sizes").iterdir():
        for puzzle in itertools.islice(sudoku.read(path), 3):
            result = sudoku.solve(puzzle)
            assert oracle.are_solutions(puzzle.cells, result.solution.cells)
            assert result.unique or "not_unique" in path.name


def test_a_count_cut_short_keeps_how_far_it_got():
    from clew.sudoku.solve import batch, stream

    empty = np.zeros((1, 81), np.uint8)
    cut_short = batch.solve_part(10**12, empty, lambda: True)
    _, found = stream.Solved(stream.Part(empty, {}), cut_short, {}).answer(0)
    assert found.status == "timeout"
    assert found.solutions > 1000
    assert sudoku.solve_batch(empty, limit=10**12, timeout=0.1).counts.tolist() == [-1]


def test_one_puzzle_has_the_same_answer_with_and_without_the_kernel(monkeypatch):
    puzzles = [oracle.HARD, "." * 81, "11" + "." * 79, "." + oracle.HARD[1:], oracle.CLASSIC]
    answers = []
    for is_interpreted in (True, False):
        monkeypatch.setattr(Kernel, "may_interpret", is_interpreted)
        answers.append(
            [(sudoku.solve(puzzle), sudoku.count(puzzle, limit=1)) for puzzle in puzzles]
        )
    assert answers[0] == answers[1]
    assert [solved.unique for solved, _ in answers[1]] == [True, False, None, False, True]
