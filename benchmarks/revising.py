"""`crossword replace`, as whole commands, with each puzzle checked by independent code."""

import json
import random
import statistics
import tempfile
from pathlib import Path

from benchmarks.harness import CLEW, corpus, require, run, table
from tests.crossword import editor, oracle

PUZZLES = 40
LONGEST = 7  # letters of an entry to replace
LIMIT = 30  # seconds for a whole command
MAKE = [*CLEW, "crossword", "make", "--json"]


def _themeless(folder: Path) -> dict[Path, dict]:
    paths = [folder / f"themeless-{seed}.ipuz" for seed in range(PUZZLES)]
    made = [run([*MAKE, "--seed", seed, "-o", path]) for seed, path in enumerate(paths)]
    return {path: json.loads(done.out) for path, done in zip(paths, made, strict=True)}


def _themed(folder: Path) -> dict[Path, dict]:
    puzzles = {}
    for number, theme in enumerate((corpus() / "crossword/themes.txt").read_text().splitlines()):
        path = folder / f"themed-{number}.ipuz"
        done = run([*MAKE, *theme.split(), "--seed", 1, "-o", path], LIMIT)
        if done.status == 0:
            puzzles[path] = json.loads(done.out)
    return puzzles


def _clues(puzzle: dict) -> dict[str, str]:
    return {clue["answer"]: clue["text"] for clue in puzzle["clues"]}


def _theme(made: dict) -> list[str]:
    names = {f"{clue['number']}{clue['direction'][0].upper()}": clue for clue in made["clues"]}
    return [names[name]["answer"] for name in made["theme"]]


def _check(made: dict, revised: dict, unwanted: str) -> None:
    theme = _theme(made)
    rows = revised["grid"]
    faults = editor.revision_faults(_clues(made), _clues(revised), unwanted, theme)
    faults += editor.fill_faults(rows, _clues(revised), editor.bank(), theme)
    faults += editor.pattern_faults(rows)
    require(not faults, (faults, rows))


def _row(puzzles: dict[Path, dict]) -> list[object]:
    dice = random.Random(1)
    seconds = []
    changed = []
    moved = 0
    for path, made in puzzles.items():
        entries = oracle.words_in(made["grid"])
        short = [word for word in entries if len(word) <= LONGEST and word not in _theme(made)]
        unwanted = dice.choice(short)
        done = run([*CLEW, "crossword", "replace", path, unwanted, "--json"], LIMIT)
        require(done.status in (0, 1, 3, None), done.err)
        seconds.append(done.seconds)
        if done.status == 0:
            revised = json.loads(done.out)
            _check(made, revised, unwanted)
            changed.append(len({*oracle.words_in(revised["grid"])} - {*entries}))
            moved += [*oracle.runs(revised["grid"])] != [*oracle.runs(made["grid"])]
    times = [f"{statistics.median(seconds):.2f} s", f"{max(seconds):.1f} s"]
    counts = [statistics.median(changed), max(changed), moved]
    return [f"{len(changed)} of {len(puzzles)}", *counts, *times]


def replacing() -> None:
    run([*CLEW, "crossword", "replace", "examples/elements.txt", "TOO=ZOE"])  # to compile
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            ["themeless", *_row(_themeless(Path(folder)))],
            ["themed", *_row(_themed(Path(folder)))],
        ]
    heading = ["puzzles", "replaced", "entries changed", "most changed", "blocks moved"]
    table([*heading, "median", "slowest"], rows)


BENCHMARKS = [replacing]
