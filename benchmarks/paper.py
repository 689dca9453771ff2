"""Free-form layouts against genxword, and the making of a book.

Install genxword with `pip install --no-deps genxword`. Only its search is used, so the drawing
libraries that it imports are stood in for.
"""

import itertools
import random
import statistics
import sys
import tempfile
from pathlib import Path
from unittest.mock import MagicMock, patch

import pypdfium2

from benchmarks.harness import CLEW, require, run, table, timed
from clew import crossword
from tests.crossword import oracle

LISTS, WORDS = 50, 20


def _everyday(seed: int) -> list[str]:
    common = [word for word in crossword.read_words().at_least(90) if 3 <= len(word) <= 10]
    return random.Random(seed).sample(common, WORDS)


def _by_genxword(words: list[str]) -> list[str]:
    """As its command does it: a second's search in 17x17; here grown until every word is in."""
    with patch.dict(sys.modules, dict.fromkeys(["gi", "gi.repository", "cairo"], MagicMock())):
        from genxword.calculate import Crossword
    for side in itertools.count(17, 2):
        maker = Crossword(
            side, side, "#", [[word, ""] for word in sorted(words, key=len, reverse=True)]
        )
        maker.compute_crossword(1.0)
        if len(maker.best_wordlist) == len(words) or side > 22:
            break
    rows = ["".join(row) for row in maker.best_grid if set(row) != {"#"}]
    columns = [column for column in zip(*rows, strict=True) if set(column) != {"#"}]
    return ["".join(row) for row in zip(*columns, strict=True)]


def _by_clew(words: list[str]) -> list[str]:
    rows = crossword.layout(words, seed=1).crossword.grid.rows
    require(set(oracle.words_in(rows)) <= set(words) and oracle.is_one_piece(rows), words)
    return list(rows)


def layouts() -> None:
    rows = []
    for name, method in (("Clew", _by_clew), ("genxword", _by_genxword)):
        results = [timed(lambda seed=seed, m=method: m(_everyday(seed))) for seed in range(LISTS)]
        grids = [grid for _, grid in results]
        entries = [oracle.words_in(grid) for grid in grids]
        crossings = (
            len("".join(words)) - len("".join(grid).replace("#", ""))
            for words, grid in zip(entries, grids, strict=True)
        )
        means = (
            (len(grid) * len(grid[0]) for grid in grids),
            crossings,
            (seconds for seconds, _ in results),
        )
        rows.append(
            [
                name,
                sum(len(words) >= WORDS for words in entries),
                *(f"{statistics.mean(each):.1f}" for each in means),
            ]
        )
    table(
        [f"{LISTS} lists of {WORDS} words", "all placed", "mean area", "mean crossings", "seconds"],
        rows,
    )


def books() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(10):
            Path(folder, f"{seed}.txt").write_text(
                "".join(f"{word}: A clue of ordinary length\n" for word in _everyday(seed))
            )
        for tens in (2, 20, 60):
            lists = [f"{n % 10}.txt" for n in range(tens)]
            plan = "version = 1\ntitle = 'Benchmark'\n"
            for grade in ("easy", "medium", "hard"):
                plan += f"[[section]]\nkind = 'sudoku'\ngrade = '{grade}'\ncount = {2 * tens}\n"
            plan += f"[[section]]\nkind = 'maze'\nsize = '30x22'\ncount = {3 * tens}\n"
            plan += f"[[section]]\nkind = 'crossword'\nwords = {lists}\n"
            Path(folder, "plan.toml").write_text(plan)
            done = run([*CLEW, "book", "plan.toml", "-o", "book.pdf"], cwd=Path(folder))
            require(done.status == 0, done.err)
            pages = len(pypdfium2.PdfDocument(Path(folder, "book.pdf").read_bytes()))
            rows.append([10 * tens, pages, f"{done.seconds:.0f} s", f"{done.megabytes:.0f} MB"])
    table(["puzzles (60% sudoku, 30% mazes, 10% crosswords)", "pages", "time", "peak memory"], rows)


BENCHMARKS = [layouts, books]
