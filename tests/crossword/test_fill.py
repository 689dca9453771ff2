import itertools
import random

import pytest

from clew import ClewWarning, InputError
from clew.crossword import Grid, WordList, fill, fills, read_grid, read_words, trace
from clew.crossword.fill import _tables, search
from clew.jit import Kernel
from tests.crossword import oracle
from tests.processes import EXAMPLES

AMERICAN = read_grid(EXAMPLES / "american-15.txt")


def random_case(seed):
    """A small grid, a list over two or three letters, and perhaps a limit on shared runs."""
    rng = random.Random(seed)
    alphabet = rng.choice(["AB", "ABC"])
    while True:
        height, width = rng.randint(1, 4), rng.randint(2, 4)
        rows = ["".join(rng.choices(".#AB", [12, 4, 1, 1], k=width)) for _ in range(height)]
        if len(alphabet) ** "".join(rows).count(".") <= 2200 and list(oracle.runs(rows)):
            break
    every = ("".join(w) for size in (2, 3, 4) for w in itertools.product(alphabet, repeat=size))
    density = rng.uniform(0.3, 1)
    words = {word: rng.randrange(100) for word in every if rng.random() < density}
    return rows, words, alphabet, rng.choice([None, None, 2, 1])


@pytest.mark.filterwarnings("ignore:.*in no slot")
@pytest.mark.parametrize("seeds", [range(start, start + 100) for start in (0, 100, 200)])
def test_both_methods_find_exactly_the_fills_of_brute_force(seeds):
    outcomes = set()
    for seed in seeds:
        rows, words, alphabet, max_shared = random_case(seed)
        expected = sorted(oracle.every_fill(rows, words, alphabet, max_shared))
        outcomes.add(bool(expected))
        for method in ("fast", "plain"):
            found = list(fills(Grid(rows), words, method=method, max_shared=max_shared, seed=seed))
            if expected:
                assert sorted(result.grid.rows for result in found) == expected
            else:
                assert [result.status for result in found] == ["impossible"]
        steps = trace(Grid(rows), words, max_shared=max_shared)
        assert sum(step.action == "solution" for step in steps) == len(expected)
    assert outcomes == {True, False}


@pytest.mark.filterwarnings("ignore:.*in no slot")
def test_the_slots_blamed_really_have_no_fill():
    blamed = 0
    for seed in range(400):
        rows, words, _, max_shared = random_case(seed)
        grid = Grid(rows)
        result = fill(grid, words, max_shared=max_shared)
        if result.status == "impossible":
            given = [slot for slot in grid.slots if "." not in grid.pattern(slot)]
            part = Grid(rows, {*result.culprits, *given})
            assert result.culprits
            assert "solution" not in {s.action for s in trace(part, words, max_shared=max_shared)}
            blamed += 1
    assert blamed > 50


@pytest.mark.filterwarnings("ignore:.*in no slot")
def test_improving_a_small_grid_finds_its_best_fill():
    for seed in range(60):
        rows, words, alphabet, max_shared = random_case(seed)
        slots = [cells for cells in oracle.runs(rows) if "." in oracle.spelt(rows, cells)]
        every = list(oracle.every_fill(rows, words, alphabet, max_shared))
        if every and slots:
            result = fill(Grid(rows), words, max_shared=max_shared, improve=30, seed=seed)
            totals = {g: sum(words[oracle.spelt(g, cells)] for cells in slots) for g in every}
            lows = {g: min(words[oracle.spelt(g, cells)] for cells in slots) for g in every}
            mine = result.grid.rows
            assert totals[mine] == max(totals[g] for g in every if lows[g] >= lows[mine])


def test_restarts_keep_the_search_complete(monkeypatch):
    monkeypatch.setattr(_tables, "FIRST_RUN", 1)
    outcomes = set()
    for seed in range(30):
        rng = random.Random(seed)
        words = ["".join(rng.choices("ABC", k=4)) for _ in range(20)]
        grid = Grid(["...."] * 4)
        exists = any(step.action == "solution" for step in trace(grid, words))
        assert (fill(grid, words, seed=seed).status == "solved") == exists
        outcomes.add(exists)
    assert outcomes == {True, False}


def word_squares(words):
    """Every 3x3 grid of six different words, built row by row."""
    beginnings = {word[:size] for word in words for size in (2, 3)}
    squares = [(word,) for word in words]
    for _ in range(2):
        longer = ((*rows, word) for rows in squares for word in words)
        squares = [
            square
            for square in longer
            if beginnings >= set(map("".join, zip(*square, strict=True)))
        ]
    return [
        square
        for square in squares
        if len({*square, *map("".join, zip(*square, strict=True))}) == 6
    ]


def test_a_struggling_search_still_finds_every_fill(monkeypatch):
    """Slots have enough words, and cells enough letters, for some revisions to wait."""
    monkeypatch.setattr(_tables, "STRUGGLES_AFTER", 1)
    rng = random.Random(1)
    words = sorted({"".join(rng.choices("ABCDEFGHIJKL", k=3)) for _ in range(130)})
    wanted = word_squares(words)
    found = [each.grid.rows for each in fills(Grid(["..."] * 3), words, seed=1)]
    assert sorted(found) == sorted(wanted)
    assert len(wanted) > 100


@pytest.mark.slow
@pytest.mark.parametrize("top_row", ["...", ".A."], ids=["its own mirror", "not its own mirror"])
def test_mirrored_failures_lose_no_fill(monkeypatch, top_row):
    """The lists are so short that most of a search fails before its first fill, if it has one."""
    monkeypatch.setattr(_tables, "STRUGGLES_AFTER", 1)
    outcomes = set()
    for seed in range(150):
        rng = random.Random(seed)
        words = sorted({"".join(rng.choices("ABCDEF", k=3)) for _ in range(24)})
        wanted = [rows for rows in word_squares(words) if top_row[1] in (".", rows[0][1])]
        results = fills(Grid([top_row, "...", "..."]), words, seed=seed)
        found = [each.grid.rows for each in results if each.status == "solved"]
        assert sorted(found) == sorted(wanted)
        outcomes.add(bool(wanted))
    assert outcomes == {True, False}


def test_interpreted_and_compiled_agree(monkeypatch):
    grid, words = Grid(["...", "...", "..."]), read_words().at_least(80)
    compiled = [fill(grid, words, seed=seed, max_shared=2).grid for seed in range(3)]
    monkeypatch.setattr(Kernel, "may_interpret", True)
    monkeypatch.setattr(search.Search, "_is_tiny", lambda self: True)
    assert [fill(grid, words, seed=seed, max_shared=2).grid for seed in range(3)] == compiled


@pytest.mark.parametrize("name", ["mini", "american-15", "british-13", "themed-11"])
def test_the_examples_fill_from_the_built_in_list(name):
    grid = read_grid(EXAMPLES / f"{name}.txt")
    result = fill(grid, seed=1, max_shared=4)
    assert oracle.faults(grid.rows, result.grid.rows, read_words(), 4) == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_seed_repeats_and_another_differs(jobs):
    first = fill(AMERICAN, jobs=jobs)
    assert fill(AMERICAN, seed=first.seed, jobs=jobs).grid == first.grid
    assert fill(AMERICAN, seed=first.seed + 1, jobs=jobs).grid != first.grid


def test_improving_raises_the_score_and_keeps_the_rules():
    before = fill(AMERICAN, seed=3, max_shared=3)
    news = []
    after = fill(AMERICAN, seed=3, max_shared=3, improve=1.5, progress=news.append)
    assert after.mean_score > before.mean_score
    assert after.worst(1)[0].score >= before.worst(1)[0].score
    assert oracle.faults(AMERICAN.rows, after.grid.rows, read_words(), 3) == []
    assert any(line.startswith("improving") for line in news)


def test_improved_fills_are_all_given_once():
    words = {"CAT": 90, "DOG": 50, "EMU": 10}
    assert sorted(str(each) for each in fills(Grid(["..."]), words, improve=0.05)) == sorted(words)


def test_better_words_are_preferred():
    words = {"CAT": 100, "DOG": 0, "EMU": 0}
    assert {str(fill(Grid(["..."]), words, seed=seed)) for seed in range(20)} == {"CAT"}


def test_answers_that_peers_miss():
    assert str(fill(Grid(["...", "###", "C.."]), ["cat", "dog"])) == "DOG\n###\nCAT"
    assert fill(Grid(["..", ".."]), ["AB", "BA"]).status == "impossible"
    assert fill(Grid(["..", ".."]), ["AB", "CD", "AC", "BD"]).status == "solved"
    assert str(fill(Grid(["..й"]), ["май", "мои"])) == "МАЙ"


def test_a_complete_entry_stands_and_is_not_repeated():
    result = fill(Grid(["XQZ", "###", "CAT", "###", "..."]), {"cat": 90, "dog": 20})
    assert [entry[1:] for entry in result.entries] == [
        ("XQZ", None, True),
        ("CAT", 90, True),
        ("DOG", 20, False),
    ]
    assert result.mean_score == 20


def test_all_64_letters_can_be_used():
    letters = [chr(0x4E00 + n) for n in range(64)]
    words = [a + b for a, b in zip(letters, letters[1:] + letters[:1], strict=True)]
    assert len(list(fills(Grid(["..", "#."]), words))) == 64


@pytest.mark.parametrize(
    ("rows", "words", "reason"),
    [
        (["...."], "cat", "the list has no word of 4 letters, for 1A"),
        (["Q.."], "cat", "no word fits 1A (Q..)"),
        (["CAT#C.."], "cat dog", "every word that fits 2A (C..) is in the grid already: CAT"),
        (["CAT#CAT"], "dog", "1A and 2A are both CAT, and no word may appear twice"),
        (
            ["C..", "##.", "##.", "##."],
            "cat cow emus",
            "1A and 2D cannot cross at row 0, column 2: 1A (C..) needs T/W, but 2D (....) needs E",
        ),
        (
            ["#".join(["..."] * 12)],
            " ".join("AB" + letter for letter in "ABCDEFGHIJK"),
            "12 slots have 3 letters, but the list has only 11 words of that length",
        ),
        (
            ["C..#C..#..T#C.."],
            "cat cow bat rat",
            "the 3 slots 1A, 2A and 4A have only 2 words between them",
        ),
        (
            ["...#..", ".#.###", ".#.###", "##.###"],
            "abc cde bzzz ox",
            "1A and 2D cannot cross at row 0, column 2: 1A (...) needs C/E, but 2D (....) needs B",
        ),
        (
            ["...#..", ".#.###", ".#.###", ".#.###", "##.###"],
            "axb cxd azzz dzzzz ox",
            "1A, 1D and 2D (rows 0-4, columns 0-2) cannot be filled together",
        ),
    ],
)
@pytest.mark.parametrize("method", ["fast", "plain"])
def test_reasons(rows, words, reason, method):
    result = fill(Grid(rows), words.split(), method=method)
    assert (result.status, result.reason) == ("impossible", reason)


def test_one_bad_corner_of_a_large_grid_is_singled_out():
    rows = ["ZZ..#.....#....", *AMERICAN.rows[1:]]
    result = fill(Grid(rows), read_words() | WordList(["ZZQQ"]))
    assert result.status == "impossible"
    assert len(result.culprits) <= 7
    assert all(slot.col < 4 and slot.row < 4 for slot in result.culprits)


@pytest.mark.parametrize("method", ["fast", "plain"])
def test_a_timeout_is_not_a_proof_and_names_the_region(method):
    rows = ["." * 9 + "#..."] + ["." * 9 + "####"] * 8
    result = fill(Grid(rows), timeout=0.4, method=method)
    assert result.status == "timeout"
    assert "kept failing" in result.reason
    assert all(slot.col < 9 for slot in result.culprits)


def test_the_largest_grid():
    rows = [
        "".join(
            "#" if r % 6 == 5 or c % 6 == 5 or r % 6 % 2 == c % 6 % 2 == 1 else "."
            for c in range(125)
        ).ljust(128, "#")
        for r in range(125)
    ]
    rows += ["#" * 128] * 3
    assert oracle.faults(rows, fill(Grid(rows), seed=1).grid.rows, read_words()) == []
    with pytest.raises(InputError, match="at most 500 slots"):
        fill(Grid(rows), method="plain")


def test_a_cell_in_no_slot_is_announced():
    with pytest.warns(ClewWarning, match="1 empty cell in no slot"):
        assert str(fill(Grid(["...#."]), ["cat"])) == "CAT#."


@pytest.mark.parametrize(
    "options",
    [{"timeout": -1}, {"improve": float("nan")}, {"seed": -1}, {"jobs": 0}, {"max_shared": 0}],
)
def test_bad_options(options):
    with pytest.raises(InputError):
        fill(Grid(["..."]), ["cat"], **options)


def test_real_grids_and_proofs(corpus):
    folder = corpus / "crossword"
    words = read_words(folder / "wordlists/cwl50.dict")
    for name in ("themed-2010-11-01", "british-01", "beacham-23-02", "sunday-2013-09-01"):
        grid = read_grid(folder / f"grids/{name}.txt")
        assert oracle.faults(grid.rows, fill(grid, words, seed=1).grid.rows, words) == []
    few = read_words(folder / "wordlists/scowl20.dict")
    for name in ("square-5", "square-6"):
        assert fill(read_grid(folder / f"grids/{name}.txt"), few).status == "impossible"
