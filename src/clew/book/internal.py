"""What the command and the workbench may use beside the public names. It may change."""

from clew.book.gather import SectionOutOfTime
from clew.book.kinds import SudokuDraft, has_answer, item_of, layout_for_print
from clew.book.languages import LANGUAGES, code_of
from clew.book.making import Form, build_plan
from clew.book.plan import parse as parse_plan
from clew.book.play.document import puzzle_data, words_for
from clew.book.style import PAPERS, Style, size_of_paper

__all__ = [
    "LANGUAGES",
    "PAPERS",
    "Form",
    "SectionOutOfTime",
    "Style",
    "SudokuDraft",
    "build_plan",
    "code_of",
    "has_answer",
    "item_of",
    "layout_for_print",
    "parse_plan",
    "puzzle_data",
    "size_of_paper",
    "words_for",
]
