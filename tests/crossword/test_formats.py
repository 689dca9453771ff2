import io
import json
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

PUZZLE = Crossword(
    Grid(["CHT", "A#X", "BED"]),
    {"1A": "A <b> & ~ “quoted” Ω", "3A": "Bunk", "1D": "Taxi"},
    "Title: one",
    "An Author",
    "© 2026",
    "Two\nlines",
    frozenset({(0, 0), (0, 1)}),
    {(0, 1): "HEART", (1, 2): "4"},
)
JPZ = """<?xml version="1.0"?>{}<crossword-compiler xmlns="u"><metadata><title>{}</title></metadata>
<crossword><grid width="2" height="1"><cell x="1" y="1" solution="O" number="1"/>
<cell x="2" y="1" solution="X" {}/></grid><clues><title><b>Across</b></title>
<clue number="1">A <i>big</i> beast</clue></clues></crossword></crossword-compiler>"""
ACROSS_LITE = (
    "<ACROSS PUZZLE V2>\n<TITLE>\n\tT\n<SIZE>\n\t3x2\n<GRID>\n\tc1T\n\t..O\n<REBUS>\n\tMARK;\n"
    "\t1:ART:A\n<ACROSS>\n\tFirst\n<DOWN>\n\tSecond\n<NOTEPAD>\nNote\n"
)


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
    assert from_bytes(to_bytes(cyrillic, ".xd"), "a") == cyrillic
    with pytest.warns(ClewWarning, match="cannot hold 1 circle"):
        to_bytes(replace(cyrillic, grid=Grid(["..."])), ".xd")
    with pytest.raises(InputError, match="bars"):
        to_bytes(Crossword(crossword.parse_grid("2 2\n0 0 2 h\n0 1 2 h")), ".ipuz")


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
        (JPZ.format("", "", 'left-bar="true"').encode(), "bars"),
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
    assert str(puzzle)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_published_files_open_and_survive_each_format(corpus):
    for path in (corpus / "crossword/formats").iterdir():
        if b'-bar="true"' in path.read_bytes():
            with pytest.raises(InputError, match="bars"):
                crossword.read(path)
            continue
        puzzle = crossword.read(path)
        assert puzzle.clues or "1955" in path.name, path.name
        assert bool(puzzle.rebus) >= ("1955" in path.name or "notes_and_shape" in path.name)
        for suffix in SUFFIXES:
            again = from_bytes(to_bytes(puzzle, suffix), "a")
            if suffix == ".xd" and "." in str(puzzle.grid):
                again = replace(again, circles=puzzle.circles)
            assert again == puzzle, (path.name, suffix)
