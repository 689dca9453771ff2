"""Each reader passes over the titles, comments and code round its data."""

import pytest

from clew import crossword, maze, sudoku
from clew.pasted import tables, titles

pytestmark = pytest.mark.filterwarnings("ignore::clew.ClewWarning")
# A line that starts with `=` is data.
CASES = {
    "words": (crossword.parse_words, "Our list|word;score|=cat;5|# rare|r2d2;4"),
    "drawing": (crossword.parse_grid, "My grid|// a draft|=...|=.#.|# by me"),
    "slots": (crossword.parse_grid, "# size|=3 1|x y length direction|=0 0 3 h"),
    "maze": (maze.parse, "Maze one|----|// easy|=#S#|=# #|=#E#"),
    "digits": (maze.parse, "2 3|=101|=109|# the end"),
    "program": (maze.parse, "import os|=m = [[1, 0, 1],|=[1, 0, 9]]|print(m)"),
    "sudoku": (sudoku.parse, "Grid one|# easy|=1 . . .|=. . 2 .|-------|=. 3 . .|=. . . 4"),
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_data_counts(name):
    read, case = CASES[name]
    lines = case.split("|")
    whole = "\n".join(line.removeprefix("=") for line in lines)
    assert read(whole) == read("\n".join(line[1:] for line in lines if line[0] == "="))


def test_a_markdown_row():
    assert tables.markdown_cells("| a | b \\| c |") == ["a", "b | c"]


@pytest.mark.parametrize(
    ("cells", "expected"), [("0123", True), ("1234", True), ("2345", False), ("1243", False)]
)
def test_a_row_that_numbers_the_columns(cells, expected):
    assert titles.numbers_columns(list(cells)) is expected
