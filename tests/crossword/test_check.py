import json
import random

import pytest

from clew import crossword
from clew.crossword import Crossword, Grid, rules
from clew.crossword.editing.clueing import Cluer
from clew.words import Bank
from tests.crossword import editor, oracle
from tests.processes import EXAMPLES


def found(puzzle, **options):
    problems = crossword.check(puzzle, **options).problems
    return {problem.rule: [slot.name for slot in problem.slots] for problem in problems}


def test_a_made_puzzle_has_no_problem():
    assert found(crossword.make(size=9, seed=1).crossword, weak_below=0) == {}
    report = crossword.check(
        crossword.make(size=9, style="british", seed=1).crossword, weak_below=0
    )
    assert (report.style, report.symmetry, report.problems) == ("british", "rotational", ())


def test_the_pattern():
    assert "symmetry" in found(Grid(["#....", ".....", "....#", ".....", "....."]))
    short = found(Grid(["..#...", "......", "...#.."]), style="american")["short"]
    assert short == ["1A", "9A", "3D", "7D"]
    assert found(Grid(["....", ".#..", "...."]), style="american")["unchecked"]
    assert found(Grid(["...#....", "...#....", "...#...."]))["connected"][:2] == ["1A", "8A"]
    assert "hanging" in found(Grid(["...##", "...##", ".....", "##...", "##..."]))
    assert found(Grid([".....", ".###.", "....."]), style="british")["unchecked"] == ["1A", "3A"]
    assert {"entries", "threes"} <= found(Grid((["...#...#...#..."] * 3 + ["#" * 15]) * 4)).keys()


def test_the_entries_and_clues():
    grid = Grid(
        ["EATS", "####", "ATE#", "####", "ATE#", "####", "XQZ#", "####", "OLEO", "####", "CAT#"]
    )
    clues = {"1A": "Has a cat's meal", "2A": "Dined", "3A": "Ate", "4A": "Junk", "5A": "Spread"}
    problems = crossword.check(Crossword(grid, clues), weak_below=60).problems
    named = {(problem.rule, *(slot.name for slot in problem.slots)) for problem in problems}
    expected = {
        ("repeat", "2A", "3A"),
        ("stem", "1A", "2A"),
        ("weak", "5A"),
        ("unlisted", "4A"),
        ("clue", "6A"),
        ("giveaway", "1A", "6A"),
        ("giveaway", "3A"),
    }
    assert expected <= named


def test_the_command(clew):
    ran = clew("crossword", "check", EXAMPLES / "american-15.txt", "--json")
    report = json.loads(ran.out)
    rows = (EXAMPLES / "american-15.txt").read_text().split()
    assert (report["entries"], report["blocks"], report["threes"]) == editor.counts(rows)
    assert (ran.status, report["problems"][-1]["rule"]) == (0, "unfilled")


@pytest.mark.parametrize(
    "pair",
    [
        "eat/eats",
        "eat/ate",
        "bake/baker",
        "running/runs",
        "tries/tried",
        "icy/iciest",
        "mice/mouse",
        "eats at/eaten",
        "ice cream/iced",
        "happy/unhappy",
        "кошка/кошки",
        "cafe/internetcafe",
        "intent/intentions",
        "over/overdo",
        "unit/unite",
        "teapots/iced tea",
        "accept/unacceptable",
        "happy/happysixtieth",
    ],
)
def test_words_that_share_a_stem(pair):
    clues = {each.upper().replace(" ", ""): (each, "A user's clue") for each in pair.split("/")}
    one, other = map(Cluer(Bank(), clues).roots, clues)
    assert set(one) & set(other)


@pytest.mark.parametrize(
    "pair",
    [
        "the/thing",
        "are/area",
        "pas/pass",
        "in the red/the end",
        "кот/код",
        "car/carpet",
        "ear/heart",
        "ten/tenant",
        "plan/plane",
    ],
)
def test_words_that_do_not(pair):
    one, other = (
        Bank().roots.of_entry(each.upper().replace(" ", ""), each) for each in pair.split("/")
    )
    assert not one & other


def test_what_a_clue_shows():
    assert {"ATSEA", "SAILOR", "SAIL"} <= Bank().stemmer.of_clue("Sailor's place, when at sea")


def test_necks_and_pieces_against_brute_force():
    rng = random.Random(1)
    with_necks = 0
    for _ in range(150):
        rows = ["".join(rng.choices(".#", (4, 1), k=6)) for _ in range(5)]
        assert bool(rules.cut_off(Grid(rows))) != oracle.is_one_piece(rows)
        if oracle.is_one_piece(rows):
            cells = [(r, c) for r in range(5) for c in range(6) if rows[r][c] == "."]
            necks = [at for at in cells if not oracle.is_one_piece(editor.blocked(rows, *at))]
            assert rules.necks(Grid(rows)) == necks
            with_necks += bool(necks)
    assert with_necks > 20


def test_a_style_that_is_given_chooses_the_spelling():
    grid = crossword.Grid(["ODOUR", *["....."] * 4])

    def rules_broken(style):
        return [problem.rule for problem in crossword.check(grid, style=style).problems]

    assert "unlisted" in rules_broken("american")
    assert "unlisted" not in rules_broken("british")
