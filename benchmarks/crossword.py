"""Whole commands against Qxw (Debian: `qxw`), each fill checked by the tests' own oracle."""

import json
import os
import re
import statistics
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import CLEW, corpus, require, run, table
from tests.crossword import oracle

QXW = os.environ.get("QXW", "/usr/games/qxw")
LIMIT, LONG_LIMIT = 10, 20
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
    return folder / f"grids/{grid}.txt", folder / f"wordlists/{words}.dict"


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
    return [_scores(words)[oracle.spelt(after, cells)] for cells in oracle.runs(after)]


def clew(grid: str, words: str, limit: float, *options: object) -> Result:
    grid_path, words_path = _paths(grid, words)
    command = [*CLEW, "crossword", "fill", grid_path, "--words", words_path, "--json", "--seed", 1]
    floor = ["--min-score", LISTS[words]] if words in LISTS else []
    done = run([*command, *floor, *options], limit)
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


def hard_grids() -> None:
    _warm_up()
    hard = _grids("open|themeless-2011-09-02")
    cases = PROOFS + [(grid, words) for words in LISTS for grid in hard]
    rows = ([f"`{grid}`", f"`{words}`", *_both(grid, words, LONG_LIMIT)] for grid, words in cases)
    table([f"grid ({LONG_LIMIT} s each)", "list", "Clew", "Qxw"], rows)


BENCHMARKS = [ordinary_grids, quality, hard_grids]
