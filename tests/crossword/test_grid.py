import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import ClewWarning, InputError
from clew.crossword import Grid, Slot, parse_grid, picture, read_grid
from clew.draw import Line


def names(grid):
    return " ".join(slot.name for slot in grid.slots)


def test_american_numbering():
    assert names(Grid(["#...", "....", "....", "...#"])) == "1A 1D 2D 3D 4A 4D 5A 6A"


def test_british_numbering_skips_unchecked_cells():
    assert names(Grid([".....", ".#.#.", ".....", ".#.#.", "....."])) == "1A 1D 2D 3D 4A 5A"


def test_slot_file_keeps_order_and_touching_cells_form_no_word():
    grid = parse_grid("4 2\n1 1 3 H\n0 0 3 h\n")
    assert grid.rows == ("...#", "#...")
    assert grid.slots == (Slot(1, 1, 3, "across", 2), Slot(0, 0, 3, "across", 1))
    assert sum(isinstance(shape, Line) for shape in picture(grid).shapes) == 2


@pytest.mark.parametrize("grid", [Grid(["c..", ".#."]), parse_grid("3 2\n0 0 3 h\n0 1 3 h")])
def test_repr_rebuilds(grid):
    assert eval(repr(grid)) == grid


def test_slot_by_name():
    grid = Grid(["...", ".#."])
    assert grid.slot("2 down") == grid.slot("2d") == Slot(0, 2, 2, "down", 2)
    with pytest.raises(InputError, match="no slot '2A'"):
        grid.slot("2A")


@pytest.mark.parametrize(
    "content",
    [
        "й.#\r\n#..",
        "\n  Й.#  \n\n  #..\n\n",
        "Й . #\n# . .\n",
        "Й\t\t#\n#\t\t\n",
        '"Й","","#"\n#,,\n',
        "Й;.;#\n#;.;.\n",
        "Й_■\n■__\n",
        "И\u0306.＃\xa0\n#..\n",
        "# my first grid\nЙ.#\n// unfinished\n#..\n",
        '"Й.#",,\n"#..",,\n,,\n',
    ],
)
def test_drawings_as_people_save_them(content):
    assert parse_grid(content).rows == ("Й.#", "#..")


@pytest.mark.parametrize(
    "content",
    [
        "3,2,,\n0,0,3,h\n,,,\n",
        "# size\n3\t2\nX Y LENGTH DIRECTION\n0 0 3 h # top\n",
        "３ ２\n0 0 3 h",
    ],
)
def test_slot_files_as_people_save_them(content):
    assert parse_grid(content).rows == ("...", "###")


def test_a_title_is_announced():
    with pytest.warns(ClewWarning, match="line 1 .* title"):
        assert parse_grid("Monday puzzle\n...\n").rows == ("...",)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("3 3\n0 0 3 h\n1 1 3 h\n", 3, "leaves the 3x3 grid"),
        ("3 3\n-1 0 3 h\n", 2, "starts outside"),
        ("5 3\n0 0 3 h\n\n2 0 3 h\n", 4, "overlaps the one at column 0, row 0"),
        ("3 3\n0 0 3 x\n", 2, "unknown direction 'x'"),
        ("3 3\n0 0 three h\n", 2, "LENGTH must be a whole number"),
        ("3 3\n0 0 0 h\n", 2, "at least 1"),
        ("3 3\n0 0 3\n", 2, "found 3 fields"),
        ("0 0 3 h\n", 1, "starts with the line WIDTH HEIGHT"),
        ("3 3\n", 1, "no slots"),
        ("129 3\n0 0 3 h\n", 1, "limit of 128x128"),
        ("." * 129, 1, "limit of 128x128"),
        ("...\n..\n...\n", 2, "has 2 cells, but others have 3"),
        ("CAT\n....\n....\n", 1, "has 3 cells"),
        ("AB .\n....\n", 1, "a space is not a cell"),
        ("...\n.5.\n", 2, "'5' is not a cell"),
        (".#\n#.\n", 1, "no slots"),
        (" \n", None, "empty"),
    ],
)
def test_bad_grids_name_file_line_and_cause(content, line, cause, write):
    path = write("grid.txt", content)
    with pytest.raises(InputError, match=cause) as caught:
        read_grid(path)
    assert (caught.value.file, caught.value.line) == (str(path), line)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@given(st.text('#.ab 0123hv\n\t,;"-', max_size=30))
def test_any_text_gives_a_grid_or_an_input_error(content):
    try:
        grid = parse_grid(content)
    except InputError:
        return
    assert grid.slots
