"""Sudoku: solve, count, explain, grade and generate. Rows and columns count from 1."""

from clew.draw import Picture
from clew.errors import InputError
from clew.search import Action, OutOfTime, Status
from clew.sudoku.explain import Explanation, Grade, NoSolution, Rating, explain, hint, hints, rate
from clew.sudoku.explain.colour import Colouring, Round, colour
from clew.sudoku.explain.step import Step
from clew.sudoku.formats import parse, read
from clew.sudoku.formats.equations import Difference, Equation, equations, to_cnf, to_lp
from clew.sudoku.formats.writing import to_fpuzzles, to_ipuz, to_link, to_text
from clew.sudoku.generate import Generated, generate
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.picture import picture
from clew.sudoku.rules import Cage, Rules, Variant
from clew.sudoku.solve.batch import Batch, solve_batch
from clew.sudoku.solve.plain import TraceStep, trace
from clew.sudoku.solve.single import Solution, count, solve

__all__ = [
    "Action",
    "Batch",
    "Cage",
    "Colouring",
    "Difference",
    "Equation",
    "Explanation",
    "Generated",
    "Grade",
    "InputError",
    "NoSolution",
    "OutOfTime",
    "Picture",
    "Progress",
    "Rating",
    "Round",
    "Rules",
    "Solution",
    "Status",
    "Step",
    "Sudoku",
    "TraceStep",
    "Variant",
    "colour",
    "count",
    "equations",
    "explain",
    "generate",
    "hint",
    "hints",
    "parse",
    "picture",
    "rate",
    "read",
    "solve",
    "solve_batch",
    "to_cnf",
    "to_fpuzzles",
    "to_ipuz",
    "to_link",
    "to_lp",
    "to_text",
    "trace",
]
