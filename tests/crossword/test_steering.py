"""What a setter asks of `make` is what the puzzle has."""

import json
import random
import re
from collections import Counter

import numpy as np
import pypdfium2
import pytest

from clew import InputError, crossword
from clew.crossword import Crossword, Grid, rules
from clew.crossword.design import _block_kernel, rows
from clew.crossword.design._draft import board_of
from clew.crossword.editing.clueing import Cluer
from clew.crossword.make import _maker, _seeker
from clew.rng import Random
from clew.words.clue_lists import Reading, read_answers
from tests.crossword import editor, oracle
from tests.crossword.test_make import clues_of

WORDS = crossword.bank_words()
ELEMENTS = ["FIREESCAPE", "EARTHSCIENCE", "AIRFRESHENER", "WATERMELON"]
PETS = ["CAT", "DOG", "HAMSTER", "RABBIT", "GOLDFISH", "PARROT", "GERBIL", "PONY"]
DAILY = rules.usual_rules(15, 15, "american")


@pytest.fixture(autouse=True)
def _less_patience(less_effort, monkeypatch):
    monkeypatch.setattr(_seeker, "BRIEF_PATIENCE", 1_000_000)


def rows_of(made):
    return made.crossword.grid.rows


def faults(made, given, style="american", mirror=False):
    words = crossword.bank_words(style)
    found = editor.fill_faults(rows_of(made), clues_of(made.crossword), words, given)
    return found + editor.pattern_faults(rows_of(made), style, mirror)


@pytest.mark.parametrize("seed", range(3))
def test_a_theme_is_in_order_and_stands_out(seed):
    made = crossword.make(ELEMENTS, seed=seed)
    assert editor.theme_faults(rows_of(made), ELEMENTS) == []
    assert editor.long_downs(rows_of(made)) >= 2
    assert editor.daily_faults(rows_of(made)) == []
    assert made.remarks == ()


def test_lengths_that_do_not_pair_are_moved_with_a_note(clew):
    theme = [ELEMENTS[at] for at in (0, 3, 1, 2)]
    ran = clew("crossword", "make", *theme, "--seed", 1, "--json")
    made = json.loads(ran.out)
    answers = {f"{c['number']}{c['direction'][0].upper()}": c["answer"] for c in made["clues"]}
    assert [answers[name] for name in made["theme"]] == theme
    assert editor.theme_faults(made["grid"], ELEMENTS) == []
    assert re.search(r"note: moved WATERMELON at \d+A: .*\(10, 10, 12, 12\)", ran.err)


@pytest.mark.parametrize("seed", range(3))
def test_a_short_revealer_comes_last(seed):
    made = crossword.make(["pets", "goldfish", "hamsters"], revealer="pets", seed=seed)
    assert editor.theme_faults(rows_of(made), ["GOLDFISH", "HAMSTERS", "PETS"]) == []


@pytest.mark.parametrize("seed", range(40))
def test_every_layout_of_a_plan_keeps_the_order(seed):
    rng = random.Random(seed)
    symmetry = rng.choice(["rotational", "mirror"])
    usual = rules.usual_rules(15, 15, rng.choice(["american", "british", "barred"]), symmetry)
    words = [letter * rng.choice([5, 7, 9, 10, 10, 11]) for letter in "ABCD"[: rng.randint(1, 4)]]
    reordered = rows.paired(words, has_revealer=True)
    assert (sorted(reordered), reordered[-1]) == (words, words[-1])
    for plan in rows.plans_for(usual, words):
        frame = rows.laid_across(usual, [plan], Random(seed))
        assert [frame.words[slot] for slot in sorted(frame.words)] == words


def test_lengths_that_pair_need_no_partner():
    (plan,) = rows.plans_for(DAILY, ["A" * 10, "B" * 13, "C" * 10])
    assert plan == rows.Plan((rows.Pair("A" * 10, "C" * 10),), "B" * 13)


def test_circles_and_references(clew, write):
    theme = write("theme.txt", "c(at)s: Friends of {big OWL}, in {no braces}\nbig (owl)\n")
    ran = clew("crossword", "make", "--theme", theme, "--size", 9, "--seed", 1, "--json")
    made = json.loads(ran.out)
    clues = {clue["answer"]: clue for clue in made["clues"]}
    assert "".join(made["grid"][row][col] for row, col in made["circles"]) == "ATOWL"
    assert (
        clues["CATS"]["text"] == f"Friends of {clues['BIGOWL']['number']}-Across, in {{no braces}}"
    )


@pytest.mark.parametrize(
    ("content", "clues"),
    [
        ("magma (molten rock)\nlava (outflow)", {"magma": "molten rock", "lava": "outflow"}),
        ("sum(mer): Hot\nw(int)er (6): Cold", {"sum(mer)": "Hot", "w(int)er": "Cold"}),
        ("(s)tar(s): Suns\nmoon: Ours", {"(s)tar(s)": "Suns", "moon": "Ours"}),
    ],
)
def test_brackets_in_a_file_are_circles_or_remarks(content, clues, write):
    assert read_answers(write("a.txt", content), Reading(), has_circles=True).clues == clues


def test_a_reference_follows_its_answer_wherever_clues_are_given(write):
    puzzle = Crossword(Grid(["CAT", "O##", "W##"])).with_clues({"cat": "No {cow}"})
    assert puzzle.clues == {"1A": "No 1-Down"}
    listing = "CAT\nO##\nW##\n\nAcross\n1. No {COW}\n\nDown\n1. Moos\n"
    assert crossword.read(write("a.txt", listing)).clues["1A"] == "No 1-Down"
    laid_out = crossword.layout({"cat": "No {COW}", "cow": "Moos"}, seed=1).crossword
    assert re.fullmatch(r"No \d-(Across|Down)", clues_of(laid_out)["CAT"])


@pytest.mark.parametrize(
    ("theme", "options", "cause"),
    [
        (["to(mato"], {}, "stray bracket"),
        ({"owl": "See {HERON}"}, {}, "refers to 'HERON', which is no theme word"),
        ({"owl": "See {HERON}"}, {"also": ["heron"]}, "no theme word"),
        ([], {"also": ["R2D2"]}, "made of letters"),
        (["a" * 22], {}, "only 21x21"),
        ([], {"grid": Grid(["#....", *["....."] * 3, "....A"])}, "row 4, column 4 must be a block"),
        ([], {"grid": Grid(["CAT..", *["....."] * 3, "DOG.."])}, "CAT cannot stand"),
        ([], {"grid": Grid(["....."] * 5), "size": 7}, "has a size already"),
        ([], {"avoid": "june.puz"}, "expected some puzzles"),
    ],
)
def test_what_cannot_be_asked(theme, options, cause):
    with pytest.raises(InputError, match=cause):
        crossword.make(theme, **options)


def test_a_long_word_gets_a_grid_that_holds_it():
    made = crossword.make(["incomprehensible"], seed=1)
    assert len(rows_of(made)) == 16
    assert faults(made, ["INCOMPREHENSIBLE"]) == []


@pytest.mark.parametrize("more", [[], ["OWL"]])
def test_blocks_are_designed_round_placed_entries(more):
    drawn = ["." * 11] * 11
    drawn[2] = "SANDCASTLE."
    drawn[5] = "....#......"
    drawn[8] = "..........T"
    start = Crossword(Grid(drawn), title="Beach", circles=frozenset([(2, 0)]))
    made = crossword.make(more, grid=start, seed=1)
    pairs = zip("".join(drawn), "".join(rows_of(made)), strict=True)
    assert all(before in (".", after) for before, after in pairs)
    assert faults(made, ["SANDCASTLE", *more]) == []
    puzzle = made.crossword
    assert (puzzle.theme, puzzle.title, puzzle.circles) == (
        ("SANDCASTLE", *more),
        "Beach",
        {(2, 0)},
    )


def test_bars_are_designed_round_those_that_are_there():
    start = Grid(["HERON...", *["." * 8] * 7], bars=[(3, 2, "below")])
    grid = crossword.make(grid=start, seed=1).crossword.grid
    assert {(3, 2, "below"), (3, 5, "below"), (0, 4, "right")} <= grid.bars
    assert (grid.answer(grid.slot("1A")), rules.symmetry_of(grid)) == ("HERON", "rotational")


def test_many_words_get_a_small_real_grid():
    made = crossword.make(PETS[:-1], revealer="pony", seed=1)
    assert len(rows_of(made)) <= 13
    assert faults(made, PETS) == []
    assert max(made.theme, key=lambda slot: slot.number) == made.theme[-1]
    assert crossword.make(PETS[:-1], revealer="pony", seed=1) == made


@pytest.mark.parametrize(
    "options", [{"style": "british"}, {"symmetry": "mirror"}, {"style": "barred"}], ids=str
)
def test_many_words_in_any_style(options):
    made = crossword.make(PETS, size=13, seed=1, **options)
    grid = made.crossword.grid
    assert set(PETS) <= set(map(grid.answer, grid.slots))
    if options.get("style") == "barred":
        assert "unchecked" not in {problem.rule for problem in crossword.check(made).problems}
    else:
        assert faults(made, PETS, options.get("style", "american"), "symmetry" in options) == []


def test_as_many_more_as_fit_and_the_rest_are_named(clew, write):
    more = write("more.txt", "gerbil: Ours\nqqqxq\nhippopotamus\n")
    options = ["--also", "cat,dog,ox", "--also", more, "--size", 11, "--seed", 1]
    ran = clew("crossword", "make", "hamster", "rabbits", *options, "--json")
    made = json.loads(ran.out)
    assert made["unplaced"] == ["OX", "QQQXQ", "HIPPOPOTAMUS"]
    assert {"CAT", "DOG", "GERBIL"} <= set(oracle.words_in(made["grid"]))
    assert [word for word in editor.across(made["grid"]) if word in ("RABBITS", "HAMSTER")] == [
        "HAMSTER",
        "RABBITS",
    ]
    assert len(made["theme"]) == 5
    assert "no place was found for OX, QQQXQ and HIPPOPOTAMUS" in ran.err


def test_a_file_of_more_words_may_have_any_ending(clew, write):
    write("more.dict", "owl\n")
    ran = clew("crossword", "make", "--also", "more.dict", "--size", 9, "--seed", 1, "--json")
    assert "OWL" in oracle.words_in(json.loads(ran.out)["grid"])
    assert clew("crossword", "make", "--also", "lost.dict").status == 2


@pytest.mark.slow
def test_all_advice_works(monkeypatch, clew):
    monkeypatch.setattr(_seeker, "PATIENCE", 1_000_000)
    monkeypatch.setattr(_maker, "ADVICE_ZEAL", 1)
    command = ["crossword", "make", "jazz", "quiz", "fjord", "--size", 5, "--seed", 1]
    ran = clew(*command)
    advice = [line.removesuffix(" (seed 1)") for line in re.findall(r": (--.*)", ran.err)]
    assert ran.status == 3
    assert any("--size" in line for line in advice)
    assert not any("--max-words" in line for line in advice)
    for line in advice:
        assert clew(*command, *line.split()).status == 0


def test_earlier_puzzles_are_not_repeated(clew, tmp_path):
    (tmp_path / "old").mkdir()
    options = ["--style", "british", "--size", 11, "--seed", 1]
    clew("crossword", "make", *options, "-o", "old/a.puz")
    old = crossword.read("old/a.puz")
    made = json.loads(clew("crossword", "make", *options, "--avoid", "old", "--json").out)
    long_entries = {word for word in oracle.words_in(old.grid.rows) if len(word) >= 7}
    assert long_entries
    assert long_entries.isdisjoint(oracle.words_in(made["grid"]))


def test_an_entry_that_comes_again_has_another_clue():
    first = crossword.make(["era"], size=5, seed=1).crossword
    second = crossword.make(["era"], size=5, seed=1, avoid=[first]).crossword
    assert clues_of(second)["ERA"]
    assert set(first.clues.values()).isdisjoint(second.clues.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_themeless_is_built_round_long_phrases(seed):
    made = crossword.make(seed=seed)
    long_entries = [word for word in oracle.words_in(rows_of(made)) if len(word) >= 10]
    assert sum(not editor.bank()[word][0].isalpha() for word in long_entries) >= 4
    assert "stem" not in {problem.rule for problem in crossword.check(made).problems}


@pytest.mark.slow
def test_a_sunday():
    made = crossword.make(size=21, seed=1)
    assert editor.counts(rows_of(made))[0] <= 140
    assert faults(made, []) == []


def test_a_barred_grid_has_long_entries_and_few_unchecked_squares():
    grid = crossword.make(style="barred", seed=1).crossword.grid
    uses = Counter(cell for slot in grid.slots for cell in slot.cells)
    assert sum(slot.length >= 8 for slot in grid.slots) >= 6
    assert list(uses.values()).count(1) <= 48


def test_an_entry_that_starts_the_one_it_crosses_is_reported():
    def findings(*drawn):
        return [each.text for each in crossword.check(Grid(drawn)).problems if each.rule == "stem"]

    assert findings("PLANE", "L####", "A####", "N####") == [
        "1D PLAN crosses 1A PLANE, which starts with it"
    ]
    assert findings("PLANE", "#####", "PLAN#") == []
    assert findings("UNITE", "N####", "I####", "T####") == [
        "1A UNITE and 1D UNIT seem to share a stem"
    ]


def test_a_submission_has_an_address_an_email_and_the_theme(clew, tmp_path):
    contact = ["--address", "1 Elm Row", "--address", "Leeds", "--email", "a@example.org"]
    options = ["heron", "--size", 7, "--seed", 1, "-o", "a.pdf", *contact]
    assert clew("crossword", "make", *options).status == 2
    clew("crossword", "make", *options, "--submission")
    page = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_textpage().get_text_range()
    assert re.search(r"1 Elm Row\s+Leeds\s+a@example.org", page)
    assert re.search(r"Theme: \d+A\sHERON\s\(5\)", page)


def test_the_annealer_sees_a_neck_where_there_is_one():
    rng = random.Random(1)
    usual = rules.usual_rules(7, 7, "american")
    corners = [(0, 0), (0, 1), (1, 0)]
    with_necks = 0
    for size in [1, 2, 3] * 12:
        blocks = {(row, col) for row in range(size) for col in range(rng.choice([size, 3]))}
        blocks |= {(6 - row, 6 - col) for row, col in blocks | set(corners[: rng.randrange(3)])}
        if rng.random() < 0.5:
            blocks = {(row, 6 - col) for row, col in blocks}
        drawn = ["".join(".#"[(row, col) in blocks] for col in range(7)) for row in range(7)]
        if not oracle.is_one_piece(drawn):
            continue
        cells = [(r, c) for r in range(7) for c in range(7) if (r, c) not in blocks]
        necks = [at for at in cells if not oracle.is_one_piece(editor.blocked(drawn, *at))]
        lines = np.array([int(row[::-1].replace("#", "1").replace(".", "0"), 2) for row in drawn])
        board = board_of(usual, lines, lines, lines, Random(1))
        board = board._replace(rules=board.rules.view(np.recarray))
        assert _block_kernel.cost_of_necks(board) == _block_kernel.NECK * len(necks)
        with_necks += bool(necks)
    assert with_necks > 3


def test_every_answer_that_spoils_an_entrys_clues_is_at_fault(tmp_path):
    (tmp_path / "xx/bank").mkdir(parents=True)
    (tmp_path / "xx/language.toml").write_text("")
    (tmp_path / "xx/bank/a.txt").write_text("tide | 80 | Ebb and flow | Sea rise\n")
    cluer = Cluer(crossword.Bank("xx", folder=tmp_path))
    assert cluer.giveaways(["TIDE", "EBB"]) == []
    assert cluer.giveaways(["TIDE", "EBB", "RISE"]) == [("TIDE", "EBB"), ("TIDE", "RISE")]
