"""`crossword make`, as whole commands, with each puzzle checked by independent code.

Times are also given as multiples of a plain `fill` of a 15x15. If CLEW_BASELINE names the `src`
folder of another checkout, that one makes the themeless puzzles too.
"""

import json
import os
import statistics
from collections import Counter
from functools import cache

from benchmarks.harness import CLEW, corpus, require, run, table
from tests.crossword import editor, oracle

LIMIT = 30  # seconds for a whole command
BATCH = 40


@cache
def _plain_fill() -> float:
    command = [*CLEW, "crossword", "fill", "examples/american-15.txt", "--seed"]
    for warming in (["--size", 5], ["owl", "--any-order", "--size", 7]):  # to compile everything
        run([*CLEW, "crossword", "make", *warming])
    seconds = [run([*command, seed]).seconds for seed in range(12)]
    return statistics.median(seconds[1:])


def _check(made: dict, words: object, theme: list[str], *, is_daily: bool = True) -> None:
    clues = {clue["answer"]: clue["text"] for clue in made["clues"]}
    rows = made["grid"]
    faults = editor.daily_faults(rows) if is_daily else editor.pattern_faults(rows)
    faults += editor.fill_faults(rows, clues, words, theme)
    if words is editor.bank():
        faults += [f"{word} has no clue" for word in clues if not clues[word] and word not in theme]
    require(not faults, (faults, rows))


def _medians(puzzles: list[dict]) -> list[float]:
    """Of entries, blocks and threes."""
    counts = [editor.counts(made["grid"]) for made in puzzles]
    return [statistics.median(column) for column in zip(*counts, strict=True)]


def _sets(name: str) -> list[list[str]]:
    return [line.split() for line in (corpus() / "crossword" / name).read_text().splitlines()]


def _listed(name: str) -> set[str]:
    lines = (corpus() / "crossword/wordlists" / name).read_text().splitlines()
    return {line.partition(";")[0].upper() for line in lines}


def themes() -> None:
    sets = _sets("themes.txt")
    cwl = corpus() / "crossword/wordlists/cwl50.dict"
    listed = _listed(cwl.name)
    plain = _plain_fill()
    rows = []
    for name, options, words in (("bank", [], editor.bank()), ("cwl50", ["--words", cwl], listed)):
        puzzles = []
        seconds = []
        standing_out = 0
        for theme in sets:
            done = run([*CLEW, "crossword", "make", *theme, *options, "--seed", 1, "--json"], LIMIT)
            require(done.status in (0, 3, None), done.err)
            seconds.append(done.seconds)
            if done.status == 0:
                puzzles.append(json.loads(done.out))
                _check(puzzles[-1], words, theme)
                faults = editor.theme_faults(puzzles[-1]["grid"], theme)
                require("out of order" not in faults, (theme, puzzles[-1]["grid"]))
                standing_out += not faults
        median = statistics.median(seconds)
        times = [f"{median:.1f} s", f"{median / plain:.1f}"]
        with_downs = sum(editor.long_downs(made["grid"]) >= 2 for made in puzzles)
        counts = [f"{len(puzzles)} of {len(sets)}", standing_out, with_downs]
        rows.append([name, *counts, *times, *_medians(puzzles)])
    heading = ["words", "made in order", "standing out", "two long downs", "median", "plain fills"]
    table([*heading, "entries", "blocks", "threes"], rows)
    print(f"\nA plain fill took {plain:.2f} s.")


def _gift(words: list[str], arguments: list[object]) -> tuple[dict | None, float]:
    done = run([*CLEW, "crossword", "make", *arguments, "--seed", 1, "--json"], LIMIT)
    require(done.status in (0, 3, None), done.err)
    if done.status != 0:
        return None, done.seconds
    made = json.loads(done.out)
    placed = [word for word in words if word not in made["unplaced"]]
    _check(made, editor.bank(), placed, is_daily=False)
    return made, done.seconds


def gifts() -> None:
    sets = _sets("personal.txt")
    plain = _plain_fill()
    ways = {
        "no size": lambda words: words,
        "`--also`, 15x15": lambda words: ["--also", ",".join(words), "--size", 15],
    }
    rows = []
    for name, arguments in ways.items():
        results = [_gift(words, arguments(words)) for words in sets]
        puzzles = [made for made, _ in results if made]
        seconds = [each for _, each in results]
        sides = sorted(len(made["grid"]) for made in puzzles)
        rows.append(
            [
                name,
                f"{sum(not made['unplaced'] for made in puzzles)} of {len(sets)}",
                f"{sum(len(made['theme']) for made in puzzles) / sum(map(len, sets)):.0%}",
                f"{sides[0]}, {statistics.median_low(sides)}, {sides[-1]}",
                f"{statistics.median(seconds):.1f} s",
                f"{statistics.median(seconds) / plain:.1f}",
                f"{max(seconds):.1f} s",
            ]
        )
    heading = ["", "sets with all placed", "words placed", "least, median and largest side"]
    table([*heading, "median", "plain fills", "slowest"], rows)


def _themeless_row(dictionary: set[str], **environment: str) -> list[object]:
    command = [*CLEW, "crossword", "make", "--seed", 1, "--json"]
    run(command, **environment)  # so that nothing is left to compile
    done = run([*command, "--count", BATCH], **environment)
    puzzles = [json.loads(line) for line in done.out.splitlines()]
    require(done.status == 0 and len(puzzles) == BATCH, done.err)
    for made in puzzles:
        _check(made, editor.bank(), [])
    entries = Counter(word for made in puzzles for word in oracle.words_in(made["grid"]))
    clues = Counter(clue["text"] for made in puzzles for clue in made["clues"])
    scores = [int(editor.bank()[word][1][:2]) for word in entries.elements()]
    long_entries = [word for word in entries.elements() if len(word) >= 8]
    return [
        f"{done.seconds / BATCH:.2f} s",
        f"{sum(len(word) >= 10 for word in long_entries) / BATCH:.1f}",
        f"{len(long_entries) / BATCH:.1f}",
        f"{statistics.mean(word not in dictionary for word in long_entries):.0%}",
        *_medians(puzzles),
        f"{statistics.mean(scores):.1f}",
        f"{sum(score <= 50 for score in scores) / BATCH:.1f}",
        f"{1 - len(entries) / entries.total():.1%}",
        f"{1 - len(clues) / clues.total():.1%}",
    ]


def themeless() -> None:
    dictionary = _listed("scowl70.dict")
    rows = [["Clew", *_themeless_row(dictionary)]]
    if baseline := os.environ.get("CLEW_BASELINE"):
        rows.append(["the baseline", *_themeless_row(dictionary, PYTHONPATH=baseline)])
    heading = ["", "each", "of 10+", "of 8+", "lively", "entries", "blocks", "threes", "mean score"]
    table([*heading, "weak", "entries repeated", "clues repeated"], rows)


BENCHMARKS = [themes, gifts, themeless]
