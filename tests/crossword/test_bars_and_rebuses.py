"""Fills through bars and rebus squares, against brute force; and barred patterns."""

import itertools
import json
import random

import pytest

from clew import crossword
from clew.crossword import Grid


def entries(height, width, blocks, bars):
    """The cells of each run of two or more, found by walking the grid."""
    for side, (down, right) in {"right": (0, 1), "below": (1, 0)}.items():
        seen = set(blocks)
        for cell in itertools.product(range(height), range(width)):
            run = []
            while cell[0] < height and cell[1] < width and cell not in seen:
                run.append(cell)
                seen.add(cell)
                if (*cell, side) in bars:
                    break
                cell = cell[0] + down, cell[1] + right
            if len(run) > 1:
                yield run


def every_fill(runs, rebus, words):
    empty = sorted({cell for run in runs for cell in run} - rebus.keys())
    for letters in itertools.product("AB", repeat=len(empty)):
        content = dict(zip(empty, letters, strict=True)) | rebus
        answers = ["".join(map(content.get, run)) for run in runs]
        made = [word for word, run in zip(answers, runs, strict=True) if set(run) - rebus.keys()]
        if set(made) <= words and len(set(answers)) == len(answers):
            yield tuple(sorted(answers))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize("method", ["fast", "plain"])
def test_fills_agree_with_brute_force(method):
    with_fills = 0
    for seed in range(60):
        rng = random.Random(seed)
        cells = list(itertools.product(range(3), range(4)))
        inner = [(r, c, "right") for r, c in cells if c < 3] + [
            (r, c, "below") for r, c in cells if r < 2
        ]
        bars = rng.sample(inner, rng.randint(0, 5))
        block, *squares = rng.sample(cells, 1 + rng.randint(0, 2))
        rebus = {cell: rng.choice(["AB", "BA", "AA"]) for cell in squares}
        every = ["".join(w) for size in range(2, 7) for w in itertools.product("AB", repeat=size)]
        words = {word for word in every if rng.random() < 0.8}
        rows = ["".join(".#"[(r, c) == block] for c in range(4)) for r in range(3)]
        grid = Grid(rows, bars=bars, rebus=rebus)
        expected = sorted(every_fill(list(entries(3, 4, {block}, bars)), rebus, words))
        fills = crossword.fills(grid, words, method=method, seed=seed)
        grids = [fill.grid for fill in fills if fill.status == "solved"]
        assert (
            sorted(tuple(sorted(map(filled.answer, filled.slots))) for filled in grids) == expected
        ), seed
        with_fills += bool(expected)
    assert 15 < with_fills < 60


def test_the_entries_through_a_rebus_are_real_words():
    grid = crossword.parse_grid("[HEART] . .\n. # #\n. # #\n. # #\n. # #")
    result = crossword.fill(grid, seed=1)
    answers = list(map(result.grid.answer, result.grid.slots))
    assert all(
        answer.startswith("HEART") and answer in crossword.read_words() for answer in answers
    )


def barred_faults(rows, bars, mirror=False):
    """All that a setter of barred puzzles would hold against a grid."""
    height, width = len(rows), len(rows[0])
    runs = list(entries(height, width, set(), set(bars)))
    uses = [cell for run in runs for cell in run]
    found = []
    if "#" in "".join(rows) or len(set(uses)) < height * width:
        found.append("a square is in no entry")
    for run in runs:
        unchecked = "".join("x" if uses.count(cell) == 1 else "." for cell in run)
        if len(run) < 3 or 3 * unchecked.count("x") > len(run) or "xx" in unchecked:
            found.append(f"{run[0]} is short or ill checked")
    images = [{(r if mirror else height - 1 - r, width - 1 - c) for r, c in run} for run in runs]
    if any(image not in map(set, runs) for image in images):
        found.append("it is not symmetric")
    piece = set(runs[0])
    for _ in runs:
        piece = piece.union(*(run for run in runs if piece & set(run)))
    if piece != set(uses):
        found.append("it is in pieces")
    return found, ["".join(rows[r][c] for r, c in run) for run in runs]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theme", "options"),
    [
        ([], {}),
        (["fire escape", "owl"], {"size": (9, 11)}),
        ([], {"size": 7, "symmetry": "mirror"}),
    ],
    ids=str,
)
def test_a_barred_puzzle(theme, options):
    made = crossword.make(dict.fromkeys(theme, "Ours"), style="barred", seed=1, **options)
    puzzle = made.crossword
    found, answers = barred_faults(puzzle.grid.rows, puzzle.grid.bars, "symmetry" in options)
    ours = {word.replace(" ", "").upper() for word in theme}
    assert found == []
    assert ours <= set(answers) <= ours | crossword.bank_words("british").keys()
    assert len(puzzle.clues) == len(puzzle.enumerations) == len(set(answers))
    assert crossword.check(puzzle).style == "barred"
    if not options:
        assert 36 <= len(answers) <= 44
        assert min(map(len, answers)) >= 4


def test_a_barred_pattern_is_saved_and_filled(clew):
    made = json.loads(
        clew("crossword", "pattern", 8, "--style", "barred", "--seed", 1, "--json").out
    )
    assert barred_faults(made["filled"], list(map(tuple, made["bars"])))[0] == []
    clew("crossword", "pattern", 8, "--style", "barred", "--seed", 1, "-o", "a.txt")
    filled = json.loads(clew("crossword", "fill", "a.txt", "--json").out)
    assert filled["bars"] == made["bars"]
    found, answers = barred_faults(filled["grid"], list(map(tuple, filled["bars"])))
    assert (found, set(answers) - crossword.read_words().keys()) == ([], set())
