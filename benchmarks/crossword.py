"""Whole commands against Qxw (Debian), Ingrid and Orca, each fill checked by the tests' oracle.

INGRID and ORCA name those two programs, and CLEW_BASELINE the `src` of another checkout.
"""

import json
import os
import re
import statistics
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import CLEW, corpus, require, run, table
from tests.crossword import oracle

QXW = os.environ.get("QXW", "/usr/games/qxw")
LIMIT, LONG_LIMIT = 10, 20
SEEDS = (1, 2, 3)
LISTS = {"cwl50": 50, "stwl-2025-10": 50}
PROOFS = [("square-5", "scowl20"), ("square-6", "scowl20"), ("square-7", "scowl35")]
SCRATCH = tempfile.TemporaryDirectory()


class Result(NamedTuple):
    status: str
    seconds: float
    megabytes: float
    scores: list[int]

    def __str__(self) -> str:
        words = {"solved": "fill", "impossible": "proof"}
        return f"{words[self.status]}, {self.seconds:.1f} s" if self.status in words else "-"


def _grids(pattern: str) -> list[str]:
    paths = sorted((corpus() / "crossword/grids").iterdir())
    return [path.stem for path in paths if re.match(pattern, path.stem)]


def _paths(grid: str, words: str) -> tuple[Path, Path]:
    folder = corpus() / "crossword"
    name = grid if grid.startswith("hard/") else f"grids/{grid}"
    return folder / f"{name}.txt", folder / f"wordlists/{words}.dict"


@cache
def _scores(words: str) -> dict[str, int]:
    lines = (line.upper().split(";") for line in _paths("", words)[1].read_text().splitlines())
    return {w: int(s) for w, s, *_ in lines if w.isalpha() and int(s) >= LISTS.get(words, 0)}


@cache
def _qxw_dictionary(words: str) -> Path:
    """Qxw weighs a word 10^score; this gives it the same liking for good words as Clew has."""
    path = Path(SCRATCH.name, f"{words}.txt")
    path.write_text("".join(f"{w} {(s - 50) / 50:.2f}\n" for w, s in _scores(words).items()))
    return path


def _checked(before: list[str], after: list[str], words: str) -> list[int]:
    require(not (faults := oracle.faults(before, after, _scores(words))), faults)
    entries = [oracle.spelt(after, cells) for cells in oracle.runs(after)]
    return [_scores(words)[entry] for entry in entries if entry in _scores(words)]


def clew(grid: str, words: str, limit: float, *options: object, **environment: str) -> Result:
    grid_path, words_path = _paths(grid, words)
    command = [*CLEW, "crossword", "fill", grid_path, "--words", words_path, "--json", "--seed", 1]
    floor = ["--min-score", LISTS[words]] if words in LISTS else []
    done = run([*command, *floor, *options], limit, **environment)
    if done.status is None:
        return Result("timeout", limit, done.megabytes, [])
    answer = json.loads(done.out)
    before = grid_path.read_text().split()
    scores = _checked(before, answer["grid"], words) if answer["grid"] else []
    return Result(answer["status"], done.seconds, done.megabytes, scores)


def qxw(grid: str, words: str, limit: float) -> Result:
    before = _paths(grid, words)[0].read_text().split()
    slots = list(oracle.runs(before))
    deck = [".ALPHABET AZ", f".DICTIONARY 1 {_qxw_dictionary(words)}", ".RANDOM 0", ".UNIQUE 1"]
    for cells in slots:
        given = oracle.spelt(before, cells)
        deck.append(
            " ".join(f"r{r}c{c}" for r, c in cells) + (f" ={given}" * any(map(str.isalpha, given)))
        )
    path = Path(SCRATCH.name, "deck.qxd")
    path.write_text("\n".join(deck) + "\n")
    done = run([QXW, "-b", path], limit)
    if done.status is None:
        return Result("timeout", limit, done.megabytes, [])
    require(done.status in (0, 4), done.err)
    if done.status == 4:
        return Result("impossible", done.seconds, done.megabytes, [])
    after = [list(row) for row in before]
    for number, word in re.findall(r"^W(\d+) (\w+)", done.out, re.MULTILINE):
        for (r, c), letter in zip(slots[int(number)], word, strict=True):
            after[r][c] = letter
    scores = _checked(before, list(map("".join, after)), words)
    return Result("solved", done.seconds, done.megabytes, scores)


def ingrid(grid: str, words: str, limit: float) -> Result:
    grid_path, words_path = _paths(grid, words)
    floor = LISTS.get(words, 0)
    done = run(
        [os.environ["INGRID"], grid_path, "--wordlist", words_path, "--min-score", floor], limit
    )
    if done.status is None:
        return Result("timeout", limit, done.megabytes, [])
    if done.status != 0:
        return Result("impossible", done.seconds, done.megabytes, [])
    scores = _checked(grid_path.read_text().split(), done.out.upper().split(), words)
    return Result("solved", done.seconds, done.megabytes, scores)


def orca(grid: str, words: str, limit: float) -> Result:
    """It wants the size above the grid, and the entries that stand in its list."""
    grid_path, words_path = _paths(grid, words)
    before = grid_path.read_text().split()
    standing = [oracle.spelt(before, cells) for cells in oracle.runs(before)]
    missing = [word for word in standing if word.isalpha() and word not in _scores(words)]
    own_grid, own_words = Path(SCRATCH.name, "orca.grid"), Path(SCRATCH.name, "orca.dict")
    own_grid.write_text("\n".join([f"{len(before)} {len(before[0])}", *before, ""]))
    own_words.write_text("".join(f"{word};50\n" for word in missing) + words_path.read_text())
    done = run([os.environ["ORCA"], "fill", own_grid, own_words, "-n", 1], limit, own_grid.parent)
    if done.status is None:
        return Result("timeout", limit, done.megabytes, [])
    require(done.status == 0, done.err)
    after = re.findall(rf"(?m)^[A-Z#]{{{len(before[0])}}}$", done.out)
    if not after:
        return Result("impossible", done.seconds, done.megabytes, [])
    return Result("solved", done.seconds, done.megabytes, _checked(before, after, words))


def _peers() -> dict:
    named = {"Ingrid": ingrid, "Orca": orca}
    return {"Qxw": qxw} | {
        name: setting for name, setting in named.items() if name.upper() in os.environ
    }


def _both(grid: str, words: str, limit: float) -> tuple[Result, Result]:
    ours, theirs = clew(grid, words, limit), qxw(grid, words, limit)
    require({ours.status, theirs.status} != {"solved", "impossible"}, f"{grid} with {words}")
    return ours, theirs


def _warm_up() -> None:
    clew("square-5", "cwl50", 120)


def ordinary_grids() -> None:
    _warm_up()
    grids, rows = _grids("(?!open|square)"), []
    for words in LISTS:
        pairs = [_both(grid, words, LIMIT) for grid in grids]
        for name, results in zip(("Clew", "Qxw"), zip(*pairs, strict=True), strict=True):
            by_grid = dict(zip(grids, results, strict=True))
            missed = [grid for grid in grids if by_grid[grid].status == "timeout"]
            large = [by_grid[grid].megabytes for grid in _grids("beacham-21|sunday")]
            rows.append(
                [
                    f"{name}, `{words}`",
                    f"{len(grids) - len(missed)} of {len(grids)}",
                    f"{statistics.median(result.seconds for result in results):.2f} s",
                    f"{max(large):.0f} MB",
                    ", ".join(missed) if len(missed) < 3 else f"{len(missed)} grids",
                ]
            )
    table(["", f"settled in {LIMIT} s", "median", "peak on 21x21", "missed"], rows)


def quality() -> None:
    _warm_up()
    results = [
        (
            clew(grid, "cwl50", 60),
            clew(grid, "cwl50", 60, "--improve", 5),
            qxw(grid, "cwl50", LIMIT),
        )
        for grid in _grids("themed")
    ]
    filled = [each for each in results if all(result.scores for result in each)]
    rows = []
    for name, fills in zip(
        ("Clew", "Clew, `--improve 5`", "Qxw"), zip(*filled, strict=True), strict=True
    ):
        scores = [score for fill in fills for score in fill.scores]
        mean = statistics.mean(statistics.mean(fill.scores) for fill in fills)
        share = scores.count(min(scores)) / len(scores)
        rows.append([name, f"{mean:.1f}", min(scores), f"{share:.0%}"])
    table([f"{len(filled)} themed grids", "mean score", "lowest score", "entries at it"], rows)


def everyday() -> None:
    grids = _grids("themed")
    _warm_up()
    clew(grids[0], "cwl50", 120)
    solvers = {"Clew": clew} | _peers()
    results: dict[str, list[Result]] = {name: [] for name in solvers}
    numpy = []
    for grid in grids:
        clew(grid, "cwl50", LIMIT)  # so that the list is cached for each length in this grid
        numpy += (run([sys.executable, "-c", "import numpy"]).seconds for _ in range(3))
        for name, solver in solvers.items():
            results[name].append(solver(grid, "cwl50", LIMIT))
    base = statistics.median(numpy)
    rows = [["`import numpy`", "", f"{base:.2f} s", 1]]
    for name, outcomes in results.items():
        median = statistics.median(result.seconds for result in outcomes)
        filled = sum(result.status == "solved" for result in outcomes)
        rows.append([name, filled, f"{median:.2f} s", f"{median / base:.1f}"])
    table([f"{len(grids)} themed grids", "filled", "median", "to `import numpy`"], rows)


def proofs() -> None:
    _warm_up()
    solvers = {"Clew": clew} | _peers()
    rows = []
    for grid, words in PROOFS:
        clew(grid, words, LONG_LIMIT)
        results = [solver(grid, words, LONG_LIMIT) for solver in solvers.values()]
        require(all(result.status != "solved" for result in results), grid)
        rows.append([f"`{grid}`, `{words}`", *results])
    table([f"no fill ({LONG_LIMIT} s each)", *solvers], rows)


def _missed(grids: list[str], environment: dict[str, str]) -> str:
    results = [
        clew(grid, "cwl50", LIMIT, "--seed", seed, **environment)
        for grid in grids
        for seed in SEEDS
    ]
    return f"{sum(result.status == 'timeout' for result in results)} of {len(results)}"


def hard_grids() -> None:
    hard = [f"hard/{path.stem}" for path in sorted((corpus() / "crossword/hard").iterdir())]
    versions: dict[str, dict[str, str]] = {"Clew": {}}
    if baseline := os.environ.get("CLEW_BASELINE"):
        versions["the baseline"] = {"PYTHONPATH": baseline}
    for environment in versions.values():
        clew(hard[0], "cwl50", 120, **environment)  # so that it is compiled
    rows = (
        [name, _missed(hard, environment), _missed(_grids("open"), environment)]
        for name, environment in versions.items()
    )
    table([f"missed in {LIMIT} s, with three seeds", "`hard/`", "`open-*`"], rows)


BENCHMARKS = [everyday, ordinary_grids, quality, proofs, hard_grids]
