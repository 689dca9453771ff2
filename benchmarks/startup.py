"""Small jobs against the import of NumPy, and the first compile."""

import statistics
import sys
import tempfile

from benchmarks.harness import CLEW, ROOT, require, run, table

SMALL_JOBS = [
    ("--help", "."),
    ("crossword fill", "examples/classic"),
    ("sudoku solve examples/sudoku.txt", "."),
    ("sudoku hint examples/sudoku.txt", "."),
    ("maze solve examples/maze.txt", "."),
    ("maze generate 20x20", "."),
    ("fractal dragon", "."),
    ("fractal plant", "."),
    ("calc 2-3*4+5", "."),
    ("queens list 8", "."),
]
FIRST_RUNS = ["crossword fill examples/american-15.txt", "sudoku generate", "queens count 12"]


def small_jobs() -> None:
    rows = []
    for line, folder in SMALL_JOBS:
        ours, numpy = [], []
        for _ in range(15):
            ours.append(run([*CLEW, *line.split()], cwd=ROOT / folder))
            numpy.append(run([sys.executable, "-c", "import numpy"]))
            require(ours[-1].status == 0, ours[-1].err)
        our_seconds, base = (
            statistics.median(each.seconds for each in runs) for runs in (ours, numpy)
        )
        rows.append(
            [f"`clew {line}`", f"{our_seconds:.2f} s", f"{base:.2f} s", f"{our_seconds / base:.1f}"]
        )
    table(["command", "time", "`import numpy`", "ratio"], rows)


def first_runs() -> None:
    rows = []
    for line in FIRST_RUNS:
        with tempfile.TemporaryDirectory() as cache:
            first, second = (run([*CLEW, *line.split()], CLEW_CACHE_DIR=cache) for _ in range(2))
        require("compiling" in first.err and "compiling" not in second.err, "compiles once")
        rows.append([f"`clew {line}`", f"{first.seconds:.1f} s", f"{second.seconds:.1f} s"])
    table(["command", "first run", "second run"], rows)


BENCHMARKS = [small_jobs, first_runs]
