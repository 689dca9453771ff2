"""Levels, topics and Clew's own themes, as whole commands, checked by independent code.

If CLEW_BASELINE names the `src` folder of another checkout, that one's start is timed too.
"""

import json
import os
import re
import statistics
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import CLEW, require, run, table
from clew.book import gather, plan
from tests.crossword import editor, oracle
from tests.words import bank_files as files

MAKE = [*CLEW, "crossword", "make"]
PUZZLES = 40
LIMIT = 60  # seconds for one puzzle
STARTS = 15
BOOK = 100
Clues = dict[str, str]  # by answer


def _made(*arguments: object) -> tuple[list[dict], float]:
    done = run([*MAKE, *arguments, "--json"])
    require(done.status == 0, (arguments, done.err))
    return [json.loads(line) for line in done.out.splitlines()], done.seconds


def _clues(made: dict) -> Clues:
    return {clue["answer"]: re.sub(r" \([\d,-]+\)$", "", clue["text"]) for clue in made["clues"]}


def _share(puzzles: list[Clues], test: Callable[[str, str], bool]) -> str:
    pairs = [pair for clues in puzzles for pair in clues.items()]
    return f"{statistics.mean(test(*pair) for pair in pairs):.1%}"


def levels() -> None:
    rows = []
    for level in ("easy", "hard"):
        apart = [_made("--level", level, "--seed", seed)[0][0] for seed in range(PUZZLES)]
        batch, _ = _made("--level", level, "--seed", 1, "--count", PUZZLES)
        for way, puzzles in (("one by one", apart), ("a batch", batch)):
            clues = list(map(_clues, puzzles))
            for made, its_clues in zip(puzzles, clues, strict=True):
                faults = editor.fill_faults(made["grid"], its_clues, editor.bank())
                require(not faults and all(its_clues.values()), (faults, made["grid"]))
            shares = [
                _share(clues, lambda _, clue: "___" in clue),
                _share(clues, lambda _, clue: clue.endswith("?")),
                _share(clues, lambda _, clue: len(clue.split()) >= 8),
                _share(clues, lambda answer, clue: clue in files.clues("hard", answer)),
            ]
            rows.append([level, way, *shares])
    table(["level", "made", "blank", "question mark", "eight words or more", "hard clues"], rows)


def _topical(name: str, *arguments: object) -> tuple[int, float]:
    """How many entries of an American puzzle are the topic's, each with the topic's clue."""
    (made,), seconds = _made("--topic", name, "--region", "us", "--seed", 1, *arguments)
    clues = _clues(made)
    lines = files.topics()[name].rows
    faults = editor.fill_faults(made["grid"], clues, editor.bank() | files.rows("child") | lines)
    faults += [] if arguments else editor.daily_faults(made["grid"])
    require(not faults and made["title"] in files.topics()[name].titles, (name, faults))
    topical = clues.keys() & lines.keys()
    return sum(clues[each] in map(files.bare, lines[each][1:]) for each in topical), seconds


def topics() -> None:
    for_children = [
        name
        for name, topic in files.topics().items()
        if any("child" in files.marks(row[1]) for row in topic.rows.values())
    ]
    ways = {
        "15x15": (list(files.topics()), []),
        "a child's 9x9 lattice": (for_children, ["--level", "child", "--size", 9]),
    }
    rows = []
    for way, (names, arguments) in ways.items():
        counts, seconds = zip(*(_topical(name, *arguments) for name in names), strict=True)
        spread = f"{min(counts)}, {statistics.median_low(counts)}, {max(counts)}"
        rows.append([way, len(names), spread, f"{statistics.median(seconds):.1f} s"])
    table(["", "topics", "least, median and most entries", "median time"], rows)


def themes() -> None:
    seconds = []
    for title, theme in files.themes().items():
        done = run([*MAKE, "--themed", title, "--seed", 1, "--json"], LIMIT)
        require(done.status == 0, (title, done.err))
        made = json.loads(done.out)
        faults = editor.daily_faults(made["grid"])
        faults += editor.fill_faults(made["grid"], _clues(made), editor.bank(), theme.entries)
        in_order = "out of order" not in editor.theme_faults(made["grid"], theme.entries)
        require(in_order and not faults and not made["unclued"], (title, faults))
        seconds.append(done.seconds)
    times = [f"{statistics.median(seconds):.1f} s", f"{max(seconds):.1f} s"]
    table(["themes made in order", "median", "slowest"], [[len(seconds), *times]])


def _book_row(keys: str) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.toml")
        path.write_text(f'version = 1\n[[section]]\nkind = "crossword"\nmake = {BOOK}\n{keys}')
        checked = plan.read(path)
    (entries,) = gather.gathered(checked.overridden(1, None, None), 2, lambda done: None).entries
    items = [entry.item for entry in entries]
    clues = Counter(clue for item in items for _, each in item.lists for _, clue in each)
    grids = [list(map("".join, item.play(True)["solution"])) for item in items]
    entries = Counter(word for rows in grids for word in oracle.words_in(rows) if len(word) >= 8)
    return [max(entries.values()), f"{1 - len(clues) / clues.total():.1%}"]


def books() -> None:
    sections = ["", "themed = true", 'level = "hard"', 'level = "child"']
    rows = [[f"`{keys}`" if keys else "the usual", *_book_row(keys)] for keys in sections]
    table(["100 puzzles", "most uses of an entry of 8+ letters", "clues repeated"], rows)


def start() -> None:
    """A mini's search is brief, so its time is mostly the start."""
    checkouts = {"Clew": {}}
    if baseline := os.environ.get("CLEW_BASELINE"):
        checkouts["the baseline"] = {"PYTHONPATH": baseline}
    rows = []
    for style in ("american", "british"):
        seconds: dict[str, list[float]] = {name: [] for name in checkouts}
        for seed in range(STARTS + 1):
            for name, environment in checkouts.items():
                done = run([*MAKE, "--size", 5, "--style", style, "--seed", seed], **environment)
                require(done.status == 0, done.err)
                seconds[name].append(done.seconds)
        rows.append([style, *(f"{statistics.median(each[1:]):.2f} s" for each in seconds.values())])
    table(["a 5x5", *checkouts], rows)


BENCHMARKS = [levels, topics, themes, books, start]
