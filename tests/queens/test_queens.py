import itertools
import json
import os
import subprocess

import numpy as np
import pypdfium2
import pytest

from clew import queens
from clew.search import OutOfTime
from tests.processes import CLEW, imported_by

# OEIS A000170 and A002562
ALL = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184]
UNIQUE = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053]


def is_peaceful(rows):
    rows, cols = np.asarray(rows), np.arange(len(rows))
    lines = (rows, rows + cols, rows - cols + len(rows))
    return (rows.min(), rows.max()) == (1, len(rows)) and all(
        np.bincount(x).max() == 1 for x in lines
    )


def family(rows):
    board, images = np.eye(len(rows), dtype=int)[:, np.array(rows) - 1], []
    for turns in range(4):
        images += np.rot90(board, turns), np.rot90(board, turns).T
    return {tuple(image.argmax(axis=0) + 1) for image in images}


@pytest.mark.parametrize("n", range(1, 8))
def test_listing_agrees_with_brute_force(n):
    expected = [x for x in itertools.permutations(range(1, n + 1)) if is_peaceful(x)]
    assert list(queens.placements(n)) == expected
    assert [step.x for step in queens.trace(n) if step.action == "solution"] == expected
    assert list(queens.placements(n, unique=True)) == [x for x in expected if x == min(family(x))]
    for col, row in itertools.product(range(1, n + 1), repeat=2):
        kept = [x for x in expected if x[col - 1] == row]
        assert list(queens.placements(n, fixed={col: row})) == kept
        firsts = [x for x in kept if x == min(family(x) & set(kept))]
        assert list(queens.placements(n, fixed={col: row}, unique=True)) == firsts


def test_listing_compiled():
    found = list(queens.placements(12))
    assert found == sorted(set(found))
    assert len(found) == ALL[11]
    assert all(map(is_peaceful, found[::50]))
    given = dict(list(enumerate(queens.one(62), 1))[:50])
    assert is_peaceful(next(queens.placements(62, fixed=given)))


def test_counts():
    assert [queens.count(n) for n in range(1, 16)] == ALL
    assert [queens.count(n, unique=True, jobs=1) for n in range(1, 16)] == UNIQUE


def test_counts_match_the_table(corpus):
    for line in (corpus / "queens/counts.tsv").read_text().splitlines()[16:18]:
        n, total, unique = map(int, line.split())
        assert (queens.count(n), queens.count(n, unique=True)) == (total, unique)


def test_counts_without_vector_instructions():
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic"}
    done = subprocess.run([*CLEW, "queens", "count", "13"], env=environment, capture_output=True)
    assert done.stdout.split() == [b"73712"]


@pytest.mark.slow
def test_one():
    assert queens.one(2) is queens.one(3) is None
    assert all(is_peaceful(queens.one(n)) for n in [1, *range(4, 200), 9_999_998, 10_000_000])


def test_the_commands(clew, tmp_path):
    lines = clew("queens", "list", 8).out.splitlines()
    assert (len(lines), lines[0]) == (92, "1 5 8 6 3 7 2 4")
    for fixed in (["1,1", "--fixed", "5,2"], ["1,1 5,2"], ["1 5"], [". 5 . . . . . 4"]):
        assert clew("queens", "list", 8, "--fixed", *fixed, "--limit", 1).out == lines[0] + "\n"
    assert (
        clew("queens", "one", 4, "--board").out == "2 4 1 3\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n\n"
    )
    assert json.loads(clew("queens", "one", 4, "--json").out)["rows"] == [2, 4, 1, 3]
    assert clew("queens", "count", 3) == (0, "0\n", "")
    assert clew("queens", "list", 8, "-o", "all.pdf").status == 0
    pages = pypdfium2.PdfDocument((tmp_path / "all.pdf").read_bytes())
    assert sum(page.get_textpage().get_text_range().count("♛") for page in pages) == 92 * 8


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("list 3", 1, "no placement of 3 queens exists"),
        ("list 3 --trace -o t.txt", 1, "no placement"),
        ("one 2", 1, "no placement"),
        ("list 4 --fixed 1,1", 1, "keeps the fixed"),
        ("list 60 --timeout 0.1", 3, "out of time"),
        ("list 14 --timeout 0.2 -o t.txt", 3, "out of time"),
        ("count 0", 2, "at least 1"),
        ("count -3", 2, "at least 1"),
        ("count eight", 2, "not a valid integer"),
        ("count 28", 2, "at most 27"),
        ("one 10000001", 2, "at most 10,000,000"),
        ("one 1000 -o a.svg", 2, "1 to 200 columns"),
        ("list 8 --fixed 1,1 --fixed 3,3", 2, "row 1, column 1 and row 3, column 3 attack"),
        ("list 8 --fixed 1,1 --fixed 3,1", 2, "column 1 attack"),
        ("list 8 --fixed 9,1", 2, "at most 8"),
        ("list 8 --fixed a1", 2, "ROW,COL"),
    ],
)
def test_failures(line, status, message, clew):
    ran = clew("queens", *line.split())
    assert ran[:2] == (status, "")
    assert message in ran.err


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*CLEW, "queens", "list", "20", "--trace"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_small_jobs_never_import_numba():
    assert "numba" not in imported_by("queens", "list", 6) | imported_by("queens", "count", 8)


def test_a_listing_that_runs_out_of_time_keeps_what_it_found(clew, monkeypatch, tmp_path):
    def placements(*_, **__):
        yield 2, 4, 1, 3
        raise OutOfTime(1)

    monkeypatch.setattr(queens, "placements", placements)
    assert clew("queens", "list", 4, "-o", "some.txt").status == 3
    assert (tmp_path / "some.txt").read_text() == "2 4 1 3\n"
    lines = clew("queens", "list", 4, "--json").out.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["solved", "timeout"]
    ran = clew("queens", "list", 9, "--trace", "--json", "--timeout", 0)
    assert (ran.status, json.loads(ran.out)["status"]) == (3, "timeout")


def test_a_column_with_no_row_left_is_settled_at_once():
    n, fixed = 62, {}
    # Fix queens until they attack every row of the last column.
    free = set(range(1, n + 1))
    while free:
        squares = (
            (col, row)
            for col in range(1, n)
            for row in range(1, n + 1)
            if col not in fixed
            and all(abs(row - r) not in (0, abs(col - c)) for c, r in fixed.items())
        )
        col, row = max(
            squares, key=lambda s: (len(free & {s[1], s[1] + n - s[0], s[1] - n + s[0]}), s[0])
        )
        fixed[col] = row
        free -= {row, row + n - col, row - n + col}
    assert list(queens.placements(n, fixed=fixed, timeout=5)) == []
