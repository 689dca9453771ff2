"""What the command, the workbench and the book may use beside the public names. It may change."""

from clew.sudoku.explain import GRADES, NoSolution, explain_within, hints_within
from clew.sudoku.explain.colour import colour_within, frequencies_of, shade
from clew.sudoku.explain.mistakes import Mistake, marks_of, mistake_in, suspects_in
from clew.sudoku.explain.step import pencil_marks
from clew.sudoku.explain.stream import Rated, rate_entry
from clew.sudoku.formats import Block, Entry, count_of, entries, scan, scan_text, title_in
from clew.sudoku.formats.records import record_of, rules_of
from clew.sudoku.formats.writing import FORMS, in_form
from clew.sudoku.geometry import geometry_of
from clew.sudoku.grid import givens_of, position_of, ruled
from clew.sudoku.outlines import layout_of
from clew.sudoku.picture import LARGEST_SUM_SIZE, PRINT_DIGIT_SIZE, for_print
from clew.sudoku.rules import BOXES, SIZES, VARIANTS, unnamed_pairs, unnamed_units, variant_named
from clew.sudoku.solve import DEFAULT_LIMIT, Found, load_solver, solution_of, why_impossible
from clew.sudoku.solve.stream import Solved, Stream

__all__ = [
    "BOXES",
    "DEFAULT_LIMIT",
    "FORMS",
    "GRADES",
    "LARGEST_SUM_SIZE",
    "PRINT_DIGIT_SIZE",
    "SIZES",
    "VARIANTS",
    "Block",
    "Entry",
    "Found",
    "Mistake",
    "NoSolution",
    "Rated",
    "Solved",
    "Stream",
    "colour_within",
    "count_of",
    "entries",
    "explain_within",
    "for_print",
    "frequencies_of",
    "geometry_of",
    "givens_of",
    "hints_within",
    "in_form",
    "layout_of",
    "load_solver",
    "marks_of",
    "mistake_in",
    "pencil_marks",
    "position_of",
    "rate_entry",
    "record_of",
    "ruled",
    "rules_of",
    "scan",
    "scan_text",
    "shade",
    "solution_of",
    "suspects_in",
    "title_in",
    "unnamed_pairs",
    "unnamed_units",
    "variant_named",
    "why_impossible",
]
