"""Sudoku against qqwing (Debian), dedoku (PyPI) and tdoku (a built library, named by TDOKU_LIB)."""

import ctypes
import os
import re
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import dedoku
import numba
import numpy as np

from benchmarks.harness import CLEW, corpus, require, run, table, timed
from clew import sudoku
from tests.sudoku import oracle, reglib

SETS = ["kaggle", "17clue", "top1465", "hardest11plus", "hardest1106"]
QQWING_SAMPLE = 300
HARDEST_SAMPLE = 30
DEDOKU_SAMPLE = 10  # every tenth puzzle


def _shuffled(name: str) -> np.ndarray:
    lines = (corpus() / f"sudoku/bench/{name}.txt").read_text().split()
    return np.random.default_rng(0).permutation(
        np.array([oracle.digits(x) for x in lines], np.uint8)
    )


def _as_text(puzzles: np.ndarray) -> np.ndarray:
    cells = np.where(puzzles, puzzles + ord("0"), ord("."))
    return np.c_[cells, np.full(len(cells), ord("\n"))].astype(np.uint8)


def _tdoku():
    """Called from compiled code, so that it pays nothing for Python."""
    if "TDOKU_LIB" not in os.environ:
        return None
    solve = ctypes.CDLL(os.environ["TDOKU_LIB"]).TdokuSolverDpllTriadSimd
    pointer, size = ctypes.c_void_p, ctypes.c_size_t
    solve.argtypes, solve.restype = [pointer, size, ctypes.c_uint32, pointer, pointer], size

    @numba.njit
    def count_unique(lines):
        solution, guesses, unique = np.zeros(82, np.uint8), np.zeros(1, np.uint64), 0
        for line in lines:
            unique += solve(line.ctypes.data, 2, 0, solution.ctypes.data, guesses.ctypes.data) == 1
        return unique

    return count_unique


def batches() -> None:
    tdoku, rows = _tdoku(), []
    for name in SETS:
        puzzles = _shuffled(name)
        puzzles = np.tile(puzzles, (max(1, 3000 // len(puzzles)), 1))
        lines, ours, theirs = _as_text(puzzles), [], []
        for _ in range(4):  # in turn, so that both meet the same noise; the first run compiles
            seconds, (solutions, counts) = timed(lambda p=puzzles: sudoku.solve_batch(p))
            require(oracle.are_solutions(puzzles, solutions) and (counts == 1).all(), name)
            ours.append(seconds)
            if tdoku:
                seconds, unique = timed(lambda lines=lines: tdoku(lines))
                require(unique == len(lines), f"tdoku on {name}")
                theirs.append(seconds)
        with tempfile.NamedTemporaryFile() as file:
            file.write(lines[:QQWING_SAMPLE].tobytes())
            file.flush()
            whole = min(
                (run([*CLEW, "sudoku", "solve", file.name]) for _ in range(3)),
                key=lambda r: r.seconds,
            )
            done = run(
                ["qqwing", "--solve", "--count-solutions", "--one-line"], stdin=Path(file.name)
            )
        require(done.out.count("is unique") == QQWING_SAMPLE, f"qqwing on {name}")
        require(f"{QQWING_SAMPLE} unique" in whole.err, name)
        rate = len(puzzles) / min(ours)
        peer = (
            [f"{len(puzzles) / min(theirs):,.0f}", f"{min(theirs) / min(ours):.2f}"]
            if tdoku
            else "--"
        )
        rows.append(
            [name, f"{rate:,.0f}", *peer, f"{whole.seconds:.2f} s", f"{done.seconds:.2f} s"]
        )
    commands = [f"command on {QQWING_SAMPLE:,}: Clew", "qqwing"]
    table(["puzzles a second, once loaded", "Clew", "tdoku", "ratio", *commands], rows)


_ONE_AT_A_TIME = """
import sys, time
from clew import sudoku
lines = open(sys.argv[1]).read().split()
for _ in range(2):
    started = time.perf_counter()
    solved = [sudoku.solve(line) for line in lines]
    print(time.perf_counter() - started)
print(*(each.solution.line for each in solved if each.unique))
"""


def one_at_a_time() -> None:
    """Twice in a new process. The first time has some slow puzzles, and loads the kernel."""
    path = corpus() / "sudoku/bench/top1465.txt"
    puzzles = list(map(oracle.digits, path.read_text().split()))
    sudoku.solve_batch(puzzles[:1])

    def rates(**environment: str) -> list[float]:
        done = run([sys.executable, "-c", _ONE_AT_A_TIME, path], **environment)
        first, second, *lines = done.out.split()
        require(oracle.are_solutions(puzzles, list(map(oracle.digits, lines))), environment)
        return [len(puzzles) / float(seconds) for seconds in (first, second)]

    results = {"Clew": np.median([rates() for _ in range(5)], axis=0)}
    if baseline := os.environ.get("CLEW_BASELINE"):
        results["the baseline"] = np.array(rates(PYTHONPATH=baseline))
        results["ratio"] = results["Clew"] / results["the baseline"]
    rows = ([name, *(f"{rate:,.0f}" for rate in outcomes)] for name, outcomes in results.items())
    table(["`sudoku.solve` on top1465, a second", "first time", "once loaded"], rows)


def a_million() -> None:
    puzzles = np.resize(_shuffled("17clue"), (1_000_000, 81))
    sudoku.solve_batch(puzzles[:1])
    solving, _ = timed(lambda: sudoku.solve_batch(puzzles), 2)
    with tempfile.TemporaryDirectory() as folder:
        source, few, target = (Path(folder, name) for name in ("in.txt", "few.txt", "out.txt"))
        _as_text(puzzles).tofile(source)
        _as_text(puzzles[:100]).tofile(few)
        start, whole = (
            min(
                (run([*CLEW, "sudoku", "solve", path, "-o", target]) for _ in range(3)),
                key=lambda r: r.seconds,
            )
            for path in (few, source)
        )
        solutions = np.fromfile(target, np.uint8).reshape(-1, 82)[:, :81] - ord("0")
    require(oracle.are_solutions(puzzles, solutions), "a million")
    times = (whole.seconds, start.seconds, solving, whole.seconds - start.seconds - solving)
    row = [*(f"{seconds:.2f} s" for seconds in times), f"{whole.megabytes:.0f} MB"]
    table(["whole command", "starting", "solving", "reading and writing", "peak memory"], [row])


def _explained(line: str) -> tuple[float, bool, float]:
    """The time, whether it needed forcing chains, and the rating. Every step is checked."""
    seconds, result = timed(lambda: sudoku.explain(line))
    require(result.status == "solved", line)
    require(oracle.are_solutions(oracle.digits(line), result.grid.cells), line)
    require(not oracle.wrong_steps(result.steps, [result.grid.cells]), line)
    forced = any("forcing" in step.technique for step in result.steps)
    return seconds, forced, max(step.rating for step in result.steps)


def _by_dedoku(line: str) -> tuple[float, bool]:
    seconds, result = timed(lambda: dedoku.solve(line.replace(".", "0")))
    return seconds, result.solved


def explaining() -> None:
    lines = (corpus() / "sudoku/bench/top1465.txt").read_text().split()
    with ProcessPoolExecutor() as pool:
        ours = list(pool.map(_explained, lines, chunksize=8))
        theirs = list(pool.map(_by_dedoku, lines[::DEDOKU_SAMPLE]))
    rows = [
        [
            name,
            len(each),
            f"{sum(map(unforced, each)) / len(each):.0%}",
            f"{statistics.median(x[0] for x in each):.3f} s",
        ]
        for name, each, unforced in (
            ("Clew", ours, lambda result: not result[1]),
            ("Clew, every tenth", ours[::DEDOKU_SAMPLE], lambda result: not result[1]),
            ("dedoku, every tenth", theirs, lambda result: result[1]),
        )
    ]
    table(["top1465", "puzzles", "finished without forcing chains", "median time"], rows)


def _ranks(values: list[float]) -> np.ndarray:
    ordered = np.sort(values)
    return np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")


def ratings() -> None:
    content = "".join(path.read_text() for path in sorted((corpus() / "sudoku/rated").iterdir()))
    lines, theirs = zip(*re.findall(r"(\d{81}) +([\d.]+)", content), strict=True)
    with ProcessPoolExecutor() as pool:
        ours = [rating for *_, rating in pool.map(_explained, lines, chunksize=16)]
    spearman = np.corrcoef(_ranks(ours), _ranks(list(map(float, theirs))))[0, 1]
    table(
        ["rated puzzles, every step checked", "Spearman correlation"],
        [[f"{len(lines):,}", f"{spearman:.3f}"]],
    )
    pairs = np.array([ours, list(map(float, theirs))])
    rows = []
    for low, high in ((1.2, 2.8), (2.9, 4.4), (4.5, 7.4), (7.5, 9.3)):
        ratings, other = pairs[:, (pairs[1] >= low) & (pairs[1] <= high)]
        close = np.mean(np.abs(ratings - other) < 0.51)
        rows.append(
            [f"{low} to {high}", len(ratings), f"{np.median(ratings - other):+.1f}", f"{close:.0%}"]
        )
    table(["Sudoku Explainer", "puzzles", "median difference", "within 0.5"], rows)
    hardest = (corpus() / "sudoku/bench/hardest11plus.txt").read_text().split()[:HARDEST_SAMPLE]
    with ProcessPoolExecutor() as pool:
        ours = [rating for *_, rating in pool.map(_explained, hardest)]
    table(["rated 11 or more", "lowest here", "highest"], [[len(ours), min(ours), max(ours)]])


def techniques() -> None:
    outcomes = list(reglib.outcomes(corpus()))
    require(not any(fired for _, must, fired in outcomes if not must), "a must-not case")
    cases = Counter(name for name, must, _ in outcomes if must)
    found = Counter(name for name, must, fired in outcomes if must and fired)
    short = [name for name in cases if found[name] < cases[name]]
    rows = [[name, found[name], cases[name]] for name in short]
    rest = cases.total() - sum(cases[name] for name in short)
    rows += (
        [f"the other {len(cases) - len(short)}", rest, rest],
        ["all", found.total(), cases.total()],
    )
    table(["technique", "found", "cases"], rows)


def generating() -> None:
    def clew(count: int, *options: str) -> float:
        done = run([*CLEW, "sudoku", "generate", "--count", count, "--seed", 1, *options])
        puzzles = [oracle.digits(line) for line in set(done.out.split())]
        require(len(puzzles) == count, options)
        require(all(len(list(oracle.solutions(cells))) == 1 for cells in puzzles[:5]), options)
        return done.seconds

    clew(1)
    ours, theirs = 10_000 / clew(10_000), 500 / run(["qqwing", "--generate", 500]).seconds
    expert = run(["qqwing", "--generate", 100, "--difficulty", "expert"]).seconds
    rows = [
        [
            "ungraded",
            f"{ours:,.0f} a second",
            f"{theirs:,.0f} a second",
            f"{ours / theirs:.0f} times the rate",
        ]
    ]
    for grade in ("easy", "medium", "hard", "expert"):
        seconds = clew(100, "--grade", grade)
        rows.append(
            [
                f"100 {grade}",
                f"{seconds:.1f} s",
                f"{expert:.1f} s (expert)",
                f"{seconds / expert:.1f} times the time",
            ]
        )
    table(["whole commands, one core", "Clew", "qqwing", "ratio"], rows)


BENCHMARKS = [batches, one_at_a_time, a_million, explaining, ratings, techniques, generating]
