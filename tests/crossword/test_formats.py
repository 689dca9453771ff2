import io
import json
import warnings
import zipfile
from dataclasses import replace

import ipuz
import puz
import pypuz
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import ClewWarning, InputError, crossword
from clew.crossword import Crossword, Grid
from clew.crossword.formats import SUFFIXES, from_bytes, to_bytes
from clew.text import rich
from tests.crossword import published

PUZZLE = Crossword(
    Grid(["CHT", "A#X", "BED"], rebus={(0, 1): "HEART", (1, 2): "4"}),
    {"1A": 'A <b> & ~ "quoted" é', "3A": "Bunk", "1D": "Taxi"},
    "Title: one",
    "An Author",
    "© 2026",
    "Two\nlines",
    frozenset({(0, 0), (0, 1)}),
)
JPZ = """<?xml version="1.0"?>{}<crossword-compiler xmlns="u"><metadata><title>{}</title></metadata>
<crossword><grid width="2" height="1"><cell x="1" y="1" solution="O" number="1"/>
<cell x="2" y="1" solution="X" {}/></grid><clues><title><b>Across</b></title>
<clue number="1">A <i>big</i> beast</clue></clues></crossword></crossword-compiler>"""
ACROSS_LITE = (
    "<ACROSS PUZZLE V2>\n<TITLE>\n\tT\n<SIZE>\n\t3x2\n<GRID>\n\tc1T\n\t..O\n<REBUS>\n\tMARK;\n"
    "\t1:ART:A\n<ACROSS>\n\tFirst\n<DOWN>\n\tSecond\n<NOTEPAD>\nNote\n"
)


def test_a_puz_file_is_of_version_2_only_if_its_clues_need_that():
    greek = replace(PUZZLE, clues={"1A": "“Ω”"})
    with pytest.warns(ClewWarning, match="'Ω' needs version 2"):
        assert from_bytes(to_bytes(greek, ".puz"), "a") == greek


def zipped(content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", content)
    return data.getvalue()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_round_trip(suffix):
    assert from_bytes(to_bytes(PUZZLE, suffix), "a") == PUZZLE
    assert from_bytes(to_bytes(PUZZLE, ".xd").replace(b" ", "\xa0".encode()), "a") == PUZZLE
    blank = Crossword(Grid(["...", ".#."]), {"1A": "Unknown"})
    assert from_bytes(to_bytes(blank, suffix), "a") == blank


def test_independent_readers_agree(tmp_path):
    assert ipuz.read(to_bytes(PUZZLE, ".ipuz").decode())["solution"][0] == ["C", "HEART", "T"]
    for suffix, load in ((".puz", pypuz.Puzzle().fromPuz), (".ipuz", pypuz.Puzzle().fromIPuz)):
        crossword.write(
            replace(PUZZLE, clues={"1A": "Café", "3A": "Bunk"}), tmp_path / f"a{suffix}"
        )
        theirs = load(str(tmp_path / f"a{suffix}"))
        cells = {(cell.y, cell.x): cell for cell in theirs.grid.cells}
        assert [cells[0, col].solution for col in range(3)] == ["C", "HEART", "T"]
        assert cells[0, 0].style == {"shapebg": "circle"}
        assert [clue.clue for clue in theirs.clues[0]["clues"]] == ["Café", "Bunk"]
        assert theirs.metadata.author == "An Author"


def test_what_a_format_cannot_hold():
    cyrillic = Crossword(Grid(["КОТ"]), circles=frozenset({(0, 1)}))
    with pytest.raises(InputError, match=r"cannot hold 'К'; write \.ipuz"):
        to_bytes(cyrillic, ".puz")
    for puzzle in (cyrillic, replace(cyrillic, grid=Grid(["..."]))):
        assert from_bytes(to_bytes(puzzle, ".xd"), "a") == puzzle
    with pytest.raises(InputError, match="cannot hold bars"):
        to_bytes(Crossword(crossword.parse_grid("2 2\n0 0 2 h\n0 1 2 h")), ".puz")
    with pytest.warns(ClewWarning, match=r"not kept in \.puz: emphasis and editor"):
        to_bytes(replace(PUZZLE, editor="Ed", clues={"1A": rich.from_html("<i>A</i>")}), ".puz")


WHOLE = Crossword(
    Grid(
        ["ATOX#", "SOFT#", "##ABC"],
        bars=[(0, 1, "right"), (1, 3, "below")],
        rebus={(1, 0): "STAR"},
    ),
    {"1A": rich.from_html("10<sup>2</sup> <i>by</i><br>two"), "1D": "Jazz ~ or {/not/}"},
    title="Whole",
    notes="## Grid\nis a note",
    circles=frozenset({(1, 1)}),
    editor="Ed",
    date="2020-01-02",
    enumerations={"1A": "2,3"},
    links={"1A": ("6A",)},
    shading={(0, 0): "#ffcc00"},
    missing=frozenset({(0, 4)}),
    shown=frozenset({(2, 4)}),
)


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz", ".xd"])
def test_a_whole_puzzle_survives(suffix):
    again = from_bytes(to_bytes(WHOLE, suffix), "a")
    assert again == WHOLE
    assert rich.to_html(again.clues["1A"]) == "10<sup>2</sup> <i>by</i><br/>two"


def test_text_reads_back_and_names_what_it_lacks():
    with pytest.warns(ClewWarning, match="txt: emphasis and colours of the shading$"):
        again = from_bytes(to_bytes(WHOLE, ".txt"), "a.txt")
    assert again == replace(WHOLE, shading={(0, 0): "#d9d9d9"})


def test_an_edited_text_never_prints_its_answers():
    edited = (
        "CAT\nA#O\nBOW\n\nAcross\n1. Pet (3) (C AT)\n3. Knot (3)\n\nDown\n1, 2 down. Two (CAB TOW)"
    )
    puzzle = from_bytes(edited.encode(), "a.txt")
    assert puzzle.clues == {"1A": "Pet", "3A": "Knot", "1D": "Two"}
    assert (puzzle.enumerations, puzzle.links) == ({"1A": "3", "3A": "3"}, {"1D": ("2D",)})
    wrong = replace(puzzle, enumerations={"1A": "2,2", "1D": "3,3"})
    problems = [each for each in crossword.check(wrong).problems if each.rule == "enumeration"]
    assert [each.slots[0].name for each in problems] == ["1A"]


@pytest.mark.parametrize("drawing", ["AT|OX\nSOFT", "A T|O X\nS O F T", "..|..\n...."])
def test_a_drawing_with_a_bar(drawing):
    assert crossword.parse_grid(drawing).bars == {(0, 1, "right")}


def test_a_drawing_states_rebuses_circles_and_shading():
    puzzle = from_bytes(b"[HEART] (A) {.}\n-\n. # ~", "a")
    assert (puzzle.cells, puzzle.grid.bars) == (
        [["HEART", "A", "."], [".", "#", "#"]],
        {(0, 0, "below")},
    )
    assert (puzzle.circles, set(puzzle.shading), puzzle.missing) == ({(0, 1)}, {(0, 2)}, {(1, 2)})


@pytest.mark.parametrize("drawing", ["X..\n...\n..X", "x__\n___\n__x", ".__\n___\n__."])
def test_other_signs_for_blocks(drawing):
    with pytest.warns(ClewWarning, match="taken as (a )?block"):
        assert crossword.parse_grid(drawing).rows == ("#..", "...", "..#")


def test_an_xd_clue_ends_at_its_tilde():
    puzzle = from_bytes(b"Title: T\n\n\nBOP\n\n\nA1. Jazz ~ BOP / POP\n", "a.xd")
    assert puzzle.clues == {"1A": "Jazz"}


def test_several_right_letters_are_no_rebus():
    data = json.loads(to_bytes(Crossword(Grid(["TOP"])), ".ipuz"))
    data["solution"][0][0] = ["T", "B"]
    with pytest.warns(ClewWarning, match="other right letters"):
        puzzle = from_bytes(json.dumps(data).encode(), "a")
    assert json.loads(to_bytes(puzzle, ".ipuz"))["solution"] == [[["T", "B"], "O", "P"]]
    assert (puzzle.grid.rows, puzzle.rebus) == (("TOP",), {})


def test_a_locked_solution_is_never_shown():
    file = puz.load(to_bytes(Crossword(Grid(["ABCD", "EFGH", "IJKL", "MNOP"])), ".puz"))
    file.lock_solution(1234)
    with pytest.warns(ClewWarning, match="locked"):
        assert set(str(from_bytes(file.tobytes(), "a").grid)) == {".", "\n"}


def test_jpz_and_across_lite():
    content = JPZ.format("", "T", 'background-shape="circle"')
    expected = Crossword(Grid(["OX"]), {"1A": "A big beast"}, "T", circles=frozenset({(0, 1)}))
    assert from_bytes(content.encode(), "a") == from_bytes(zipped(content), "a") == expected
    puzzle = from_bytes(ACROSS_LITE.encode(), "a")
    assert (puzzle.cells, puzzle.circles) == ([["C", "ART", "T"], ["#", "#", "O"]], {(0, 0)})
    assert (puzzle.clues, puzzle.notes) == ({"1A": "First", "2D": "Second"}, "Note")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (JPZ.format('<!DOCTYPE a [<!ENTITY e "x">]>', "&e;", "").encode(), "entities"),
        (b'<?xml version="1.0"?><crossword-compiler><acrostic/></crossword-compiler>', "acrostic"),
        (zipped(" " * 5_000_000), "past the limit"),
        (to_bytes(PUZZLE, ".puz").replace(b"Bunk", b"Junk"), "damaged"),
        (to_bytes(PUZZLE, ".ipuz")[:-9], r"line \d+, column \d+: this is not valid JSON"),
        (to_bytes(PUZZLE, ".ipuz").replace(b'"width": 3', b'"width": 4'), "not 4 wide"),
        (json.dumps({"kind": ["http://ipuz.org/sudoku#1"]}).encode(), "not a crossword"),
        (ACROSS_LITE.replace("First", "").encode(), "line 12: there are 0 clues for 1 across"),
    ],
    ids=range(8),
)
def test_refusals(data, cause):
    with pytest.raises(InputError, match=cause):
        from_bytes(data, "a")


SAMPLES = [
    *(to_bytes(PUZZLE, each) for each in SUFFIXES),
    ACROSS_LITE.encode(),
    JPZ.format("", "", "").encode(),
]


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@given(
    st.sampled_from([*SAMPLES, zipped(SAMPLES[-1])]),
    st.integers(0, 500),
    st.integers(0, 6),
    st.binary(max_size=3),
)
def test_damaged_files_give_a_puzzle_or_an_input_error(data, at, cut, insert):
    try:
        puzzle = from_bytes(data[:at] + insert + data[at + cut :], "a")
    except InputError:
        return
    assert from_bytes(to_bytes(puzzle, ".ipuz"), "a").cells == puzzle.cells


def real_files(corpus):
    paths = [*(corpus / "crossword/formats").iterdir(), *(corpus / "crossword/cryptic").iterdir()]
    assert len(paths) >= 37
    return sorted(paths)


def test_a_published_file_survives_its_own_format_or_each_loss_is_named(corpus):
    for path in real_files(corpus):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            written = to_bytes(crossword.read(path), path.suffix)
        notes = " ".join(str(each.message) for each in caught)
        lost = published.lost(path.suffix, path.read_bytes(), written)
        if "only Xs" in notes:
            lost = {
                key: change
                for key, change in lost.items()
                if change not in (("X", None), ("X", "-"))
            }
        assert {key: change for key, change in lost.items() if str(key) not in notes} == {}, (
            path.name
        )


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_published_file_keeps_its_grid_and_clues_in_each_format(corpus):
    def printed(puzzle):
        return [(slot[:4], " ".join(puzzle.clue(slot).split())) for slot in puzzle.slots]

    for path in real_files(corpus):
        puzzle = crossword.read(path)
        for suffix in (".ipuz", ".jpz", ".xd"):
            again = from_bytes(to_bytes(puzzle, suffix), "a")
            assert (again.cells, again.grid.bars) == (puzzle.cells, puzzle.grid.bars)
            assert sorted(printed(again)) == sorted(printed(puzzle)), (path.name, suffix)
