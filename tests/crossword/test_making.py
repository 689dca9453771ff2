import json
import random

import pytest

from clew import crossword, search
from clew.crossword import Grid, read_words
from tests.crossword import oracle
from tests.processes import EXAMPLES


@pytest.mark.parametrize("seed", range(8))
def test_a_layout_has_just_its_words_in_one_piece(seed):
    rng = random.Random(seed)
    words = rng.sample(
        [word for word in read_words().at_least(90) if len(word) < 9], rng.randint(1, 12)
    )
    size = rng.choice([None, 8])
    made = crossword.layout({word: word.lower() for word in words}, max_size=size, seed=seed)
    puzzle, rows = made.crossword, made.crossword.grid.rows
    assert oracle.words_in(rows) == sorted(set(words) - set(made.unplaced))
    assert oracle.is_one_piece(rows)
    assert max(len(rows), len(rows[0])) <= (size or 128)
    assert all(puzzle.clues[slot.name] == puzzle.answer(slot).lower() for slot in puzzle.slots)
    assert crossword.layout(words, max_size=size, seed=seed).crossword.grid == puzzle.grid


def test_what_cannot_be_placed_is_listed():
    made = crossword.layout(["кот", "Ток", "zzz", "я", "к+т", "ТОК"], seed=1)
    assert made.unplaced == ("zzz", "я", "к+т", "ТОК")
    assert crossword.layout(["AB", "AC", "AD"], seed=1).unplaced != ()
    hindi = crossword.layout(["किताब", "ताला"], seed=1).crossword
    assert sorted(slot.length for slot in hindi.slots) == [2, 3]


def test_backtracking_finds_a_ring_only_where_there_is_one():
    from clew.crossword.layout._search import _by_backtracking
    from clew.search.budget import Budget

    words = [tuple(word) for word in ("ABC", "CDE", "EFG", "GHA")]
    assert _by_backtracking(words, 3, Budget()) is None
    words = [tuple(word) for word in ("ABC", "CDE", "GFE", "AHG")]
    assert _by_backtracking(words, 3, Budget()).crossings == 4


@pytest.mark.parametrize(
    ("size", "style"),
    [(5, "american"), (10, "american"), (15, "american"), (7, "british"), (15, "british")],
)
def test_patterns(size, style):
    grid, filled, _ = crossword.pattern(size, style=style, seed=1)
    rows, slots = grid.rows, list(oracle.runs(grid.rows))
    assert "".join(rows) == "".join(rows)[::-1]
    assert oracle.is_one_piece(rows)
    assert min(map(len, slots)) >= 3
    assert (sum(map(len, slots)) == 2 * "".join(rows).count(".")) == (style == "american")
    assert oracle.faults(rows, filled.rows, crossword.bank_words(style)) == []


def test_a_pattern_that_cannot_be_had():
    with pytest.raises(search.OutOfTime):
        crossword.pattern(5, ["cat"])


def test_suggestions_keep_every_word_that_is_in_some_fill():
    words = {"CAT": 50, "COW": 60, "CUB": 70, "TEA": 10, "WET": 20, "BOG": 30, "ATE": 5, "TOE": 5}
    grid, words = Grid(["#C..", "###.", "...."]), words | {"IDEA": 1, "SEAT": 1}
    assert {each.grid.rows[0][1:] for each in crossword.fills(grid, words)} == {"CAT", "COW"}
    assert crossword.suggest(grid, "1A", words) == [("COW", 60), ("CAT", 50)]
    assert crossword.suggest(Grid(["CAT", "##O", "##E"]), "1A", words | {"RAT": 90}) == [
        ("RAT", 90),
        ("CAT", 50),
        ("WET", 20),
    ]
    assert crossword.suggest(Grid(["Q.."]), "1A", words) == []
    assert crossword.match("c?*", words) == [("CUB", 70), ("COW", 60), ("CAT", 50)]
    assert crossword.match("*t*e", words) == [("ATE", 5), ("TOE", 5)]


def test_theme_words_refilling_and_clues(clew, write, tmp_path):
    ran = clew(
        "crossword",
        "fill",
        EXAMPLES / "american-15.txt",
        "--include",
        "labyrin,clews,supercalifragilistic",
        "--json",
        "--seed",
        1,
    )
    result = json.loads(ran.out)
    assert {"LABYRIN", "CLEWS"} <= set(oracle.words_in(result["grid"]))
    assert result["unplaced"] == ["SUPERCALIFRAGILISTIC"]
    words, clues = write("w", "cord\ncurd\ndial"), write("c", "curd: Not the whey")
    assert (
        clew(
            "crossword",
            "fill",
            EXAMPLES / "ring.xd",
            "--refill",
            "1D",
            "--words",
            words,
            "--clues",
            clues,
            "-o",
            "a.ipuz",
            "--words",
            write("x", "clew"),
        ).status
        == 0
    )
    puzzle = crossword.read(tmp_path / "a.ipuz")
    assert (puzzle.clues["1D"], puzzle.clues["2D"], puzzle.title) == (
        "Not the whey",
        "Side of a maze's corridor",
        "Round the Ring",
    )
