"""Sudoku: solve, count, explain, grade and generate. Rows and columns count from 1."""

from clew.sudoku.batch import Batch, solve_batch
from clew.sudoku.colour import Colouring, Round, colour
from clew.sudoku.explain import Explanation, Rating, explain, hint, rate
from clew.sudoku.formats import parse, read
from clew.sudoku.generate import Generated, generate
from clew.sudoku.grid import Sudoku
from clew.sudoku.model import Equation, equations, to_cnf, to_lp
from clew.sudoku.picture import picture
from clew.sudoku.solve import Solution, count, solve
from clew.sudoku.step import Step

__all__ = [
    "Batch",
    "Colouring",
    "Equation",
    "Explanation",
    "Generated",
    "Rating",
    "Round",
    "Solution",
    "Step",
    "Sudoku",
    "colour",
    "count",
    "equations",
    "explain",
    "generate",
    "hint",
    "parse",
    "picture",
    "rate",
    "read",
    "solve",
    "solve_batch",
    "to_cnf",
    "to_lp",
]
