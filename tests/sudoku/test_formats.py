import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import ClewWarning, InputError, sudoku
from clew.sudoku import Sudoku, formats
from tests.sudoku.oracle import CLASSIC, HARD, digits

PUZZLE = Sudoku(digits(CLASSIC))
ROWS = [CLASSIC[at : at + 9] for at in range(0, 81, 9)]


def rows(separator, blank, form="{}", joiner="\n"):
    return joiner.join(
        form.format(separator.join(c.replace(".", blank) for c in row)) for row in ROWS
    )


def boxed(blank, gap, rule):
    lines = [
        "|" + "|".join(gap + gap.join(row[at : at + 3]) + gap for at in (0, 3, 6)) + "|"
        for row in ROWS
    ]
    bands = ("\n".join(lines[at : at + 3]).replace(".", blank) for at in (0, 3, 6))
    return f"{rule}\n" + f"\n{rule}\n".join(bands) + f"\n{rule}"


FORMS = {
    "line with label and rating": f"puzzle-0001 {CLASSIC} 1.2",
    "zeros, quoted": f'"{CLASSIC.replace(".", "0")}",easy',
    "solution first": f"{sudoku.solve(PUZZLE).solution.line},{CLASSIC}",
    "nine groups": " ".join(ROWS),
    "slashes": "/".join(ROWS),
    "81 numbers": ", ".join(map(str, PUZZLE.cells)),
    "tabs": rows("\t", ""),
    "csv with empty rows and a title": "My puzzle,,,,,,,,\n" + rows(",", "") + "\n,,,,,,,,\n",
    "csv with a gap above": "My puzzle,,,,,,,,\n,,,,,,,,\n" + rows(",", ""),
    "csv with a header": "A,B,C,D,E,F,G,H,I\n" + rows(",", "0"),
    "semicolons, quoted": rows('";"', "", '"{}"'),
    "dashes": rows("", "-"),
    "double spaced": rows(" ", "_", joiner="\n\n"),
    "python": "board = [\n" + rows(", ", "0", "    [{}],") + "\n]",
    "python on a line": str([list(row) for row in PUZZLE.rows]),
    "python strings": rows("", ".", '"{}",'),
    "c": "int grid[9][9] = {\n" + rows(",", "0", "  {{{}}},") + " // last\n};",
    "numpy": "[" + rows(" ", "0", " [{}]")[1:] + "]",
    "numpy with a type": "np.array([" + rows(", ", "0", "[{}],") + "], dtype=np.int8)",
    "numpy floats": "[" + rows(". ", "0", "[{}.]") + "]",
    "python with None": rows(", ", "None", "[{}],"),
    "python with empty strings": rows("', '", "", "['{}'],"),
    "three rows a line": rows(",", "0", "[{}],").replace("\n", " ", 2),
    "java": "int[][] b = new int[][] {" + rows(",", "0", "{{{}}},// row") + "\n};",
    "json": '{"puzzle": [' + rows(",", "0", "[{}]", ",") + "]}",
    "size and date": "9x9\n2024-01-05\n" + rows(" ", "–"),
    "forum": "[code]\n" + boxed(".", " ", "+-------+-------+-------+") + "\n[/code]",
    "spaces as blanks": boxed(" ", " ", "+-------+-------+-------+"),
    "box drawing": boxed("·", "", "├───┼───┼───┤").replace("|", "│"),
    "markdown table": rows(" | ", " ", "| {} |"),
    "full width": rows("\u3000", "0").translate({48 + d: 0xFF10 + d for d in range(10)}),
}


@pytest.mark.parametrize("name", FORMS)
def test_grids_as_people_paste_them(name):
    assert sudoku.parse(FORMS[name]) == PUZZLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_across_chunks(encoding, end, write, monkeypatch):
    monkeypatch.setattr(formats, "CHUNK", 250)
    content = ("# задача\n" + rows("", ".") + f"\n{HARD}\n") * 40
    found = list(sudoku.read(write("a", content.replace("\n", end).encode(encoding))))
    assert found == [PUZZLE, Sudoku(HARD)] * 40


def test_sixteen_cells_are_a_row_or_a_puzzle(write):
    fours = "".join(f"{made.puzzle.line}\n" for made in sudoku.generate(16, size=4, seed=1))
    assert [puzzle.size for puzzle in sudoku.read(write("a", fours))] == [4] * 16
    empty = write("b", ("." * 16 + "\n") * 16)
    assert [puzzle.size for puzzle in sudoku.read(empty)] == [16]
    assert len(list(sudoku.read(empty, size=4))) == 16


@pytest.mark.parametrize("symbols", ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP"])
def test_large_grids_keep_their_symbols(symbols):
    puzzle = sudoku.parse(symbols + "." * 240)
    assert puzzle.rows[0] == tuple(range(1, 17))
    assert sudoku.solve(puzzle).solution.line.startswith(symbols)


@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_column_numbers_are_not_a_row(end, write):
    with pytest.warns(ClewWarning, match="numbers of the columns"):
        assert sudoku.parse("1,2,3,4,5,6,7,8,9\n" + rows(",", "")) == PUZZLE
    counting = ["123456789", *["." * 9] * 8]
    found = list(sudoku.read(write("a", end.join(counting + ROWS + counting))))
    assert found == [Sudoku("".join(counting)), PUZZLE, Sudoku("".join(counting))]


def test_a_solution_under_its_puzzle_is_skipped_with_a_note():
    with pytest.warns(ClewWarning, match="continues the one before"):
        assert sudoku.parse(f"{PUZZLE}\n\n{sudoku.solve(PUZZLE).solution}") == PUZZLE


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CLASSIC[:-1], 1, "80 cells, not 81"),
        (CLASSIC + "1", 1, "82 cells, not 81"),
        (CLASSIC.replace("7", "Z", 1), 1, "cell 5 is 'Z'"),
        ("\n".join(ROWS[:8]), 1, "8 rows of 9 cells"),
        ("\n".join([*ROWS[:4], ROWS[4][1:], *ROWS[5:]]), 5, "8 cells, but others have 9"),
        ("\n".join([ROWS[0][1:], *ROWS[1:]]), 1, "8 cells, but others have 9"),
        (rows(" ", "0").replace("6 0 0 1", "6 0 0 12"), 2, "r2c4 is '12'"),
        ("\n".join([*ROWS[:8], "", *ROWS]), 1, "8 rows"),
        ("nothing here", None, "no sudoku"),
        (f"{CLASSIC}\n{HARD}", None, "more than one"),
    ],
)
def test_bad_text_names_line_and_cause(content, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        sudoku.parse(content)
    assert caught.value.line == line


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@given(
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 300),
    st.integers(0, 9),
    st.text(max_size=4),
)
def test_damaged_text_gives_a_puzzle_or_an_input_error(content, at, cut, insert):
    try:
        puzzle = sudoku.parse(content[:at] + insert + content[at + cut :])
    except InputError:
        return
    assert sudoku.parse(str(puzzle)) == puzzle


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_files_as_found(corpus):
    several = {"blocks_multi": 11, "euler_p096": 52, "gs6-medium": 100, "sudocue_snow2005": 100}
    several |= {"kaggle1m_noheader": 200, "kaggle9m_header": 200, "kaggle3m_extra_columns": 50}
    several |= {"qqwing_readable_with_solution": 2, "sudosol_str81-strcand": 3}
    for path in (corpus / "sudoku/formats").iterdir():
        puzzles = list(sudoku.read(path))
        assert len(puzzles) == several.get(path.stem, 3 if "qqwing" in path.stem else 1), path.name
        assert all(0 in puzzle.cells for puzzle in puzzles)
        counts = sudoku.solve_batch([puzzle.cells for puzzle in puzzles]).counts
        assert set(counts) == {1} or (path.stem.startswith("acs") and counts.all()), path.name
