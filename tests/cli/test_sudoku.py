import json

import pypdfium2
import pytest

from tests.processes import imported_by
from tests.sudoku import oracle
from tests.sudoku.oracle import CLASSIC, HARD, digits

CLASH = "55" + "." * 79


def test_one_puzzle(clew):
    assert clew("sudoku", "solve", CLASSIC).out.splitlines()[::11] == [
        "5 3 4 | 6 7 8 | 9 1 2",
        "The solution is unique.",
    ]
    assert "not unique" in clew("sudoku", "solve", "." * 81).out
    assert clew("sudoku", "solve", CLASH)[:2] == (1, "No solution: two 5s in row 1.\n")
    assert json.loads(clew("sudoku", "solve", "-", "--json", stdin=HARD).out)["unique"] is True
    assert clew("sudoku", "solve", "absent.txt").status == 2


def test_counts(clew):
    assert clew("sudoku", "count", "." * 81).out == "10000+\n"
    assert [clew("sudoku", "count", "." * 16, "--limit", n).out for n in (287, 288)] == [
        "287+\n",
        "288\n",
    ]
    assert clew("sudoku", "count", CLASH) == (0, "0\n", "note: two 5s in row 1\n")


@pytest.mark.parametrize("copies", [1, 9000])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_keeps_its_place(clew, write, copies, jobs):
    lines = [CLASSIC] * copies + [HARD[:70], "oops", CLASH, "." * 81, "." * 36, HARD]
    path = write("many.txt", "\n".join(lines))
    ran = clew("sudoku", "solve", path, "--jobs", jobs)
    out = ran.out.splitlines()
    assert (ran.status, len(out)) == (2, len(lines))
    assert out[copies : copies + 3] == [
        f"error: line {copies + 1}: this puzzle has 70 cells, not 64",
        f"error: line {copies + 2}: 'oops' is not a puzzle",
        "impossible: two 5s in row 1",
    ]
    assert [line.endswith(" not unique") for line in out[-3:]] == [True, True, False]
    good = [*range(copies), -1]
    assert oracle.are_solutions(
        [digits(lines[at]) for at in good], [digits(out[at]) for at in good]
    )
    results = list(map(json.loads, clew("sudoku", "solve", path, "--json").out.splitlines()))
    assert results[0] == {"status": "solved", "solution": out[0], "unique": True, "reason": None}
    assert [each["status"] for each in results[-6:-2]] == ["error", "error", "impossible", "solved"]
    assert clew("sudoku", "count", path, "--limit", 5).out.splitlines()[-4:] == [
        "0",
        "5+",
        "5+",
        "1",
    ]
    assert clew("sudoku", "solve", path, "--timeout", 0).status == 3


def test_one_puzzle_never_imports_numba():
    assert "numba" not in imported_by("sudoku", "solve", HARD) | imported_by(
        "sudoku", "hint", CLASSIC
    )


@pytest.mark.parametrize("verb", ["explain", "hint", "colour", "model"])
def test_lessons_as_json(clew, verb):
    result = json.loads(clew("sudoku", verb, CLASSIC, "--json").out)
    assert result["status"] == "solved"
    assert {"technique", "text", "placements", "eliminations"} <= result["steps"][0].keys()
    assert clew("sudoku", verb, CLASH).status == 1


def test_stuck_is_done_and_says_so(clew):
    for arguments in (["explain", "--no-forcing"], ["colour"]):
        ran = clew("sudoku", *arguments, HARD)
        assert ran.status == 0
        assert ran.out.splitlines()[-1].startswith("Stuck: ")


def test_each_step_is_a_page(clew, tmp_path):
    steps = json.loads(clew("sudoku", "explain", CLASSIC, "--json", "-o", "steps.pdf").out)["steps"]
    pages = pypdfium2.PdfDocument((tmp_path / "steps.pdf").read_bytes())
    for step, page in zip(steps, pages, strict=True):
        assert step["text"] in " ".join(page.get_textpage().get_text_range().split())


def test_generate_and_rate(clew):
    made = clew("sudoku", "generate", "--count", 3, "--grade", "medium", "--seed", 1)
    ran = clew("sudoku", "rate", "-", "--jobs", 2, stdin=made.out + CLASH)
    assert (ran.status, [line.split()[1] for line in ran.out.splitlines()]) == (
        1,
        ["medium"] * 3 + ["the"],
    )
    one = json.loads(clew("sudoku", "generate", "--json").out)
    assert clew("sudoku", "generate", "--seed", one["seed"]).out == one["puzzle"] + "\n"
    assert clew("sudoku", "generate", "--size", 4, "--grade", "expert")[:2] == (1, "")
