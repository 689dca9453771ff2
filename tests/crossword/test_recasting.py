"""Codewords, fill-ins and solution words."""

import json
import random
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from string import ascii_uppercase

import pytest

from clew import ClewWarning, InputError, book, crossword
from clew.crossword import Crossword, Grid
from clew.crossword.formats import from_bytes, state, to_bytes
from clew.crossword.recast.fill_in import with_one_solution
from tests.book.measuring import pages_of
from tests.crossword import varieties
from tests.processes import EXAMPLES, ROOT

RING = crossword.read(EXAMPLES / "ring.xd")
TWINS = ["abacus", "because", "believe", "behave", "beware", "bright", "blight"]
GREEK = "ΑΒΓΔΕΖΗ"  # of which no bank has words


def random_words(chance, letters, count):
    words = {"".join(chance.choices(letters, k=chance.randint(3, 4))) for _ in range(count)}
    return sorted(words)


@pytest.fixture(scope="module")
def codeword():
    return crossword.make(form="codeword", seed=1).crossword


@pytest.mark.parametrize("seed", range(12))
def test_no_fewer_starters_would_do_for_a_codeword(seed):
    chance = random.Random(seed)
    words = random_words(chance, GREEK, 500)
    puzzle = crossword.as_codeword(crossword.layout(chance.sample(words, 4), seed=seed), words)
    by_shape = defaultdict(set)
    for word in words:
        by_shape[varieties.shape(word)].add(word)
    grid, starters = puzzle.grid.rows, varieties.starters_of(puzzle.to_dict())
    assert varieties.codeword_solutions(grid, starters, by_shape) == 1
    for fewer in combinations(puzzle.code, len(starters) - 1):
        assert varieties.codeword_solutions(grid, fewer, by_shape) == 2


def test_no_fewer_starters_would_do_for_a_fill_in():
    counts = []
    for seed in range(25):
        made = crossword.layout(random_words(random.Random(seed), "AB", 7), seed=seed)
        puzzle = crossword.as_fill_in(made)
        grid = puzzle.grid.rows
        counts.append(len(puzzle.shown))
        assert varieties.fill_in_solutions(grid, puzzle.shown) == 1
        for fewer in (
            combinations(varieties.open_squares(grid), counts[-1] - 1) if puzzle.shown else ()
        ):
            assert varieties.fill_in_solutions(grid, fewer) == 2
    assert {0, 1, 2} <= set(counts)


def test_a_made_codeword_has_the_whole_alphabet_and_one_solution(codeword):
    data = codeword.to_dict()
    assert sorted(data["code"]) == list(ascii_uppercase)
    words = varieties.dictionary("en")
    assert varieties.codeword_solutions(data["grid"], varieties.starters_of(data), words) == 1
    assert not crossword.Bank().lively & set(varieties.answers(data["grid"]))


def test_a_small_grid_is_proved_over_the_full_list():
    data = crossword.as_codeword(RING).to_dict()
    starters, words = varieties.starters_of(data), varieties.dictionary("en")
    assert varieties.codeword_solutions(data["grid"], starters, words) == 1
    for letter in starters:
        assert varieties.codeword_solutions(data["grid"], starters - {letter}, words) == 2


@pytest.mark.parametrize("recast", [crossword.as_codeword, crossword.as_fill_in])
def test_a_level_gives_more(recast, codeword):
    fewest, hard, easy, child = (
        recast(codeword, level=level).shown for level in (None, "hard", "easy", "child")
    )
    assert fewest == hard < easy
    assert len(easy) < len(child)


def test_what_cannot_be_recast_says_why():
    with pytest.raises(InputError, match="full of words; fill it first"):
        crossword.as_fill_in(Grid(["AB", "C."]))
    with pytest.raises(InputError, match="this grid has a rebus"):
        crossword.as_codeword(RING.grid.with_rebus({(0, 0): "HEART"}))
    with pytest.raises(InputError, match="not English; give a full list of them"):
        crossword.as_codeword(crossword.layout(["katze", "pferd", "ziege", "vogel"], seed=1))


def test_a_codeword_is_printed_with_its_alphabet_and_key(codeword):
    easy = crossword.as_codeword(codeword, level="easy")
    sheet, key = (page.text for page in pages_of(book.sheet([easy])))
    assert " ".join(ascii_uppercase) in sheet
    assert "stands for the same letter" in sheet
    assert "Across" not in sheet
    assert not any(answer in sheet.replace(" ", "") for answer in varieties.answers(easy.grid.rows))
    assert easy.grid.rows[0].replace("#", "") in key.replace(" ", "")


def test_a_list_with_no_clues_has_one_answer_on_any_sheet(clew, write):
    write("spell.txt", "\n".join(TWINS))
    needed = 0
    for seed in range(8):
        data = json.loads(clew("crossword", "layout", "spell.txt", "--seed", seed, "--json").out)
        assert varieties.fill_in_solutions(data["grid"], data["shown"]) == 1
        needed += bool(data["shown"])
    assert needed
    swapping = Grid(["CAT#COT"])
    assert json.loads(book.html([swapping]).split(b'"shown":')[1].split(b"}")[0] + b"}")
    words = set(pages_of(book.sheet([swapping]))[0].text.split())
    assert {"CAT", "COT"} <= words
    assert len(words & {"A", "O"}) == 1  # the letter that tells them apart


def test_a_clue_settles_its_own_entry():
    puzzle = Crossword(Grid(["CAT#COT#CUT"]), {"1A": "Pet"})
    assert len(with_one_solution(puzzle).shown) == 1
    assert not with_one_solution(replace(puzzle, clues={"1A": "Pet", "2A": "Bed"})).shown


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz", ".txt"])
def test_files_keep_each_kind(suffix, codeword):
    for puzzle in (
        crossword.as_codeword(codeword, level="easy"),
        crossword.as_fill_in(codeword, level="easy"),
        crossword.with_solution_word(RING, RING.grid.rows[0][:3]),
    ):
        assert from_bytes(to_bytes(puzzle, suffix), suffix).to_dict() == puzzle.to_dict()


def test_a_format_that_cannot_hold_a_codeword_says_so(codeword):
    with pytest.warns(ClewWarning, match=r"not kept in \.puz: being a codeword"):
        to_bytes(codeword, ".puz")


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz", ".txt"])
def test_the_stored_codeword_still_opens(suffix):
    puzzle = crossword.read(ROOT / f"tests/fixtures/codeword-1{suffix}")
    assert (puzzle.grid.rows, puzzle.code) == (("CAT", "A#O", "BOW"), "WTAOBC")
    assert puzzle.shown == {(0, 1), (1, 0)}


def test_a_file_whose_numbers_clash_is_refused():
    data = json.loads((ROOT / "tests/fixtures/codeword-1.ipuz").read_text())
    data["puzzle"][2][2] = 6
    with pytest.raises(
        InputError, match="one number for each letter, unlike 6 and W at row 2, column 2"
    ):
        from_bytes(json.dumps(data).encode(), "a.ipuz")


def test_replacing_keeps_a_codewords_numbers_alphabet_and_proof(codeword):
    easy = crossword.as_codeword(codeword, level="easy")
    plain = next(
        word for word in varieties.answers(easy.grid.rows) if not set(word) & set("JQXZVKW")
    )
    new = crossword.replace(easy, plain).crossword
    data = new.to_dict()
    assert plain not in varieties.answers(data["grid"])
    assert new.code == easy.code
    assert varieties.starters_of(data) >= varieties.starters_of(easy.to_dict())
    words = varieties.dictionary("en")
    assert varieties.codeword_solutions(data["grid"], varieties.starters_of(data), words) == 1


def test_the_desk_does_not_keep_a_proof_for_other_letters(codeword):
    stored = json.loads(json.dumps(state.as_json(crossword.as_codeword(codeword, level="easy"))))
    assert state.of_json(stored).code == codeword.code
    stored["rows"] = [row.replace("Q", "K") for row in stored["rows"]]
    assert (state.of_json(stored).code, state.of_json(stored).shown) == ("", frozenset())


def test_a_solution_word_needs_its_letters():
    with pytest.raises(InputError, match="too few of Q and Z to spell QUIZ"):
        crossword.with_solution_word(Grid(["UNIT"]), "quiz")


def test_the_commands(clew):
    data = json.loads(
        clew("crossword", "convert", EXAMPLES / "ring.xd", "--as", "codeword", "--json").out
    )
    assert data["shown"] == crossword.as_codeword(RING).to_dict()["shown"] != []
    ran = clew("crossword", "make", "--size", 5, "--as", "fill-in", "--seed", 1, "--json")
    data = json.loads(ran.out)
    assert varieties.fill_in_solutions(data["grid"], data["shown"]) == 1
    assert (data["unclued"], ran.err) == ([], "")
    ran = clew(
        "crossword", "layout", EXAMPLES / "animals.txt", "--as", "codeword", "--level", "easy"
    )
    assert "codeword with 3 starting letters" in ran.err


@pytest.mark.usefixtures("less_effort")
def test_sections_of_a_book_are_named_and_explained(write):
    plan = """version = 1
        how_to_play = true
        paper = "a5"
        [[section]]
        kind = "crossword"
        make = 1
        as = "codeword"
        [[section]]
        kind = "crossword"
        topic = "space"
        as = "fill-in"
    """
    text = " ".join(page.text for page in pages_of(book.build(write("a.toml", plan))))
    assert text.count("Each number stands for one letter") == 1
    assert text.count("Fit every word") == 2  # as its section has a page to open it
    assert "the answer to each clue" not in text
    assert "Codewords" in text
    assert "Fill-ins" in text
    assert "Crosswords" not in text
