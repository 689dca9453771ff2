"""Models print well, and show as pictures in a notebook."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from clew import crossword, fractal, maze, queens, sudoku
from tests.sudoku.oracle import CLASSIC

MODELS = {
    "grid": lambda: crossword.Grid(["C..", ".#."]),
    "fill": lambda: crossword.fill(crossword.Grid(["..."]), ["cat"]),
    "no fill": lambda: crossword.fill(crossword.Grid(["Q.."]), ["cat"]),
    "layout": lambda: crossword.layout(["cat", "tea"]),
    "crossword": lambda: crossword.layout({"cat": "Pet"}).crossword,
    "made": lambda: crossword.make(size=5),
    "sudoku": lambda: sudoku.Sudoku(CLASSIC),
    "solution": lambda: sudoku.solve(CLASSIC),
    "step": lambda: sudoku.hint(CLASSIC),
    "round": lambda: sudoku.colour(CLASSIC).rounds[0],
    "generated": lambda: next(sudoku.generate(size=4)),
    "maze": lambda: maze.generate(3, 3),
    "route": lambda: maze.solve(maze.generate(3, 3)),
    "curve": lambda: fractal.koch(2),
    "picture": lambda: queens.picture(queens.one(4)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_a_model_prints_and_draws(name):
    model = MODELS[name]()
    assert " at 0x" not in str(model) + repr(model)
    assert len(ElementTree.fromstring(model._repr_svg_())) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "model"),
    [
        ("crossword", "Grid(['C..'])"),
        ("crossword", "fill(crossword.Grid(['...']), ['cat'])"),
        ("sudoku", f"hint('{CLASSIC}')"),
        ("maze", "generate(2, 2)"),
        ("maze", "solve(maze.generate(2, 2))"),
        ("fractal", "koch(1)"),
    ],
)
def test_its_own_package_is_all_that_a_model_needs(package, model):
    program = f"from clew import {package}; it = {package}.{model}; print(it, it._repr_svg_())"
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", program], capture_output=True)
    assert b"</svg>" in done.stdout, done.stderr
