"""No rule is dropped, so nothing is said of another puzzle than the one that was meant."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from clew import ClewWarning, InputError, sudoku
from tests.sudoku.oracle import CLASSIC

FILES = Path(__file__).parent.parent / "fixtures" / "faults" / "sudoku"
OPEN = "1...\n....\n....\n....\n"


@pytest.mark.parametrize(
    ("name", "counts"),
    [("rule-on-last-line.txt", "12\n"), ("two-grids.txt", "12\n12\n"), ("fp-metacage.json", "1\n")],
)
def test_every_grid_has_its_rules(name, counts, clew):
    assert clew("sudoku", "count", FILES / name)[:2] == (0, counts)


def test_rules_between_two_grids_are_in_doubt(clew):
    ran = clew("sudoku", "count", "-", stdin=f"grid:\n{OPEN}rules: x\ngrid:\n{OPEN}")
    assert ran.status == 2
    assert "line 6: it is not clear" in ran.err


def test_a_title_that_names_a_rule_is_asked_about(clew):
    path = FILES / "rule-as-title.txt"
    for command in ("count", "solve", "explain", "rate", "convert"):
        ran = clew("sudoku", command, path)
        assert (ran.status, ran.out) == (2, "")
        assert "'Anti-knight'" in ran.err
    assert clew("sudoku", "count", path, "--variant", "anti-knight") == (0, "6\n", "")


def fpuzzles(**more):
    return json.dumps(json.loads(sudoku.to_fpuzzles(OPEN)) | more)


def ipuz(**more):
    return json.dumps(json.loads(sudoku.to_ipuz(OPEN)) | more)


@pytest.mark.parametrize(
    "content",
    [
        f"# thermo\n{OPEN}",
        f"{OPEN}Digits a king's move apart cannot be the same.",
        f"rules: x\n# and non-consecutive\ngrid:\n{OPEN}",
        f"# Thermo puzzles\n{CLASSIC}\n{'.' * 81}\n",
        fpuzzles(ruleset="Neighbours are never consecutive."),
        fpuzzles(cage=[{"cells": [], "value": "rules: Corners are odd."}]),
        fpuzzles(grid=[[{"c": "#a8a8a8"}, {}, {}, {}], *[[{}] * 4] * 3]),
        ipuz(intro="Corners are odd."),
        ipuz(notes="No two neighbours are consecutive"),
        "Anti-knight: 1..............2",
        "1..............2 # anti-knight",
        f"{'.' * 81} anti-knight",
        f"rules: x  # and anti-king\ngrid:\n{OPEN}",
        f"The corners add up to 10.\n{OPEN}",
        f"# r1c2 is even\n{OPEN}",
        f"# Killer. Digits may repeat in cages\ngrid:\n{OPEN}cage: 6 r2c2 r2c3 r3c3",
        ipuz(puzzle=[[{"cell": 0, "style": {"color": "a8a8a8"}}, 0, 0, 0], *[[0] * 4] * 3]),
    ],
    ids=range(17),
)
@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_puzzle_that_needs_what_was_not_read_is_refused(content, write):
    with pytest.raises(InputError, match="did not read, and without that it has several"):
        list(sudoku.read(write("a", content)))


@pytest.mark.parametrize(
    "content",
    [fpuzzles(), ipuz(), fpuzzles(ruleset="Normal sudoku rules apply."), f"Friday\n{OPEN}"],
)
def test_words_that_are_no_rule(content):
    assert sudoku.count(content) == 72


def test_words_that_only_repeat_a_rule_that_was_read(clew, write):
    words = "Normal sudoku rules apply. Cells a knight's move apart must differ."
    assert sudoku.count(fpuzzles(ruleset=words, antiknight=True)) == 6
    path = write("a.json", fpuzzles(ruleset=words))
    assert "--variant anti-knight" in clew("sudoku", "count", path).err
    assert clew("sudoku", "count", path, "--variant", "anti-knight").out == "6\n"


def test_the_one_solution_must_keep_a_rule_that_the_title_names():
    with pytest.raises(InputError, match="has a solution that breaks it"):
        sudoku.parse(f"Sudoku X\n{CLASSIC}")


def test_colours_are_named():
    with pytest.warns(ClewWarning, match=r"colours \(at r1c1, r2c2"):
        next(sudoku.read(FILES / "fp-coloured.json"))


@pytest.mark.filterwarnings("ignore:.*pencil marks")
def test_a_line_of_every_cells_candidates():
    puzzle = next(sudoku.read(FILES / "candidates-729.txt"))
    assert puzzle.cells[:3] == (0, 0, 2)
    assert puzzle.progress.marks[0] == tuple(range(1, 10))


@pytest.mark.slow
def test_compiling_does_not_count_against_the_timeout(tmp_path):
    command = ["sudoku", "solve", FILES / "killer16-first-run.txt", "--timeout", "3"]
    environment = os.environ | {"CLEW_CACHE_DIR": str(tmp_path)}
    ran = subprocess.run(
        [sys.executable, "-m", "clew", *command], env=environment, capture_output=True
    )
    assert ran.returncode == 0


def test_an_easy_puzzle_is_the_same_in_every_format(clew):
    made = next(sudoku.generate(grade="easy", seed=1)).puzzle
    assert sum(map(bool, made.cells)) == 38
    options = ("sudoku", "generate", "--grade", "easy", "--seed", 1)
    assert clew(*options).out.strip() == made.line
    clew(*options, "-o", "a.html")
    assert json.dumps(made.cells, separators=(",", ":")) in Path("a.html").read_text("utf-8")
    assert next(sudoku.generate(grade="easy", size=6, symmetric=True, variants="x", seed=1))
