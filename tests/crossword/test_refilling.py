"""A refill changes what was asked, and keeps what the setter put there."""

import json
from pathlib import Path

import pytest

from clew import crossword

FILES = Path(__file__).parent.parent / "fixtures" / "faults" / "crossword"


def filled(clew, *arguments):
    data = json.loads(clew("crossword", "fill", *arguments, "--seed", 1, "--json").out)
    return data, {clue["answer"]: clue["text"] for clue in data["clues"]}


def test_a_name_with_its_own_clue_stays(clew):
    options = ("--words", "bank", "--clues", "english")
    data, clues = filled(clew, FILES / "gift.txt", "--refill", "7D", *options)
    assert clues["TOM"] == "Her husband"
    assert data["status"] == "impossible"
    assert "14A TOM" in data["reason"]


def test_an_answer_that_is_filled_in_again_keeps_its_clue(clew):
    _, clues = filled(
        clew, FILES / "blanked.txt", "--words", FILES / "two.dict", "--clues", "english"
    )
    assert (clues["CAT"], clues["ARE"]) == ("MY CAT CLUE", "MY ARE CLUE")


def test_an_answer_takes_its_clue_to_another_slot():
    puzzle = crossword.Crossword(
        crossword.Grid(["CAT", "###", "DOG"]), {"1A": "Purrs", "2A": "Barks"}
    )
    assert puzzle.filled(crossword.Grid(["DOG", "###", "EMU"])).clues == {"1A": "Barks"}


def test_a_banned_word_leaves_the_grid(clew):
    data, clues = filled(clew, FILES / "full.txt", "--ban", "cat")
    assert data["status"] == "solved"
    assert "CAT" not in clues
    assert (clues["ORE"], clues["WED"]) == ("MY ORE CLUE", "MY WED CLUE")


def test_a_banned_word_that_cannot_go_says_why(clew):
    ran = clew("crossword", "fill", FILES / "full.txt", "--ban", "cat", "--keep", "1D,are,3D")
    assert ran.status == 1
    assert "no letter of 1A CAT is free to change" in ran.err


@pytest.mark.parametrize("suffix", [".txt", ".ipuz", ".xd", ".puz", ".jpz"])
def test_a_theme_entry_stays_though_it_has_the_banks_clue(suffix, clew, write):
    words = write("words.txt", "cat\nbat\ncow\nbow\nbog")
    grid = write("grid.txt", "..T\n.##\nW##")
    options = ("--words", words, "--clues", "english")
    clew("crossword", "fill", grid, "--include", "cow", *options, "-o", f"a{suffix}")
    assert crossword.read(f"a{suffix}").theme == ("COW",)
    data, _ = filled(clew, f"a{suffix}", "--refill", "1A", *options)
    assert (data["status"], "1D COW" in data["reason"]) == ("impossible", True)


def test_a_made_puzzle_knows_its_theme():
    assert crossword.make(["owl"], size=5, seed=1).crossword.theme == ("OWL",)


@pytest.mark.parametrize(
    "path", sorted(FILES.parent.parent.glob("themed-1.*")), ids=lambda file: file.suffix
)
def test_a_stored_theme_is_read(path):
    assert crossword.read(path).theme == ("COW",)


def test_a_name_may_be_given_with_its_accent_and_its_clue(clew, write):
    _, clues = filled(clew, write("a.txt", "..."), "--include", "Rob: Your son")
    assert clues == {"ROB": "Your son"}
    for option in ("--ban", "--refill"):
        assert filled(clew, write("a.txt", "ZOE"), option, "Zoë")[0]["grid"] != ["ZOE"]
