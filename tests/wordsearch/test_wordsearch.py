"""Making, changing, storing and printing word searches."""

import codecs
import json
import random
import re
from collections import Counter
from pathlib import Path

import ipuz
import pytest

from clew import ClewWarning, InputError, book, wordsearch
from clew.draw import Arc, Label, palette
from clew.words import Bank
from tests.book.measuring import pages_of
from tests.processes import EXAMPLES, ROOT
from tests.wordsearch import oracle

ANIMALS = wordsearch.read_clues(EXAMPLES / "animals.txt")


def sound(puzzle, language="en"):
    data = puzzle.to_dict()
    assert oracle.faults(data, language) == []
    return data


def test_the_checker_sees_each_fault():
    def faults(grid, step=(0, 1)):
        word = {"word": "OWL", "row": 0, "col": 0, "step": step}
        return oracle.faults({"grid": grid, "words": [word], "level": "child"})

    assert faults(["OWL", "EEE", "EEE"]) == []
    assert faults(["OWL", "EEE", "LWO"]) == ["OWL is not just where it is said to be"]
    assert faults(["OEE", "EWE", "EEL"], (1, 1)) == ["OWL runs the wrong way"]
    assert faults(["OWL", "EEE", "MUB"]) == ["BUM is spelt"]


@pytest.mark.parametrize("level", oracle.ALLOWED)
@pytest.mark.parametrize("seed", range(4))
def test_every_word_is_there_once_and_every_direction_is_used(level, seed):
    data = sound(wordsearch.generate(ANIMALS, level=level, seed=seed))
    assert {each["word"] for each in data["words"]} == {word.upper() for word in ANIMALS}
    assert {tuple(each["step"]) for each in data["words"]} == oracle.ALLOWED[level]
    assert oracle.shared_letters(oracle.homes(data).values()) >= 8
    assert set(oracle.left_over(data)) <= set("".join(ANIMALS).upper())


@pytest.mark.parametrize("seed", range(30))
def test_words_of_few_letters_that_run_into_one_another(seed):
    """Such a list is full of words inside words, palindromes and accidental repeats."""
    chance = random.Random(seed)
    words = {"".join(chance.choices("ASTE", k=chance.randint(3, 6))) for _ in range(8)}
    level = chance.choice(list(oracle.ALLOWED))
    data = sound(wordsearch.generate(sorted(words), level=level, seed=seed))
    assert {each["word"] for each in data["words"]} | set(data["unplaced"]) == words
    assert all(word in " ".join(data["remarks"]) for word in data["unplaced"])


def test_letters_that_would_spell_rude_words_do_not():
    words = ["mist", "shirt", "bust", "pods", "tips", "oats", "hush"]
    for seed in range(10):
        sound(wordsearch.generate(words, size=14, level="hard", seed=seed))


def test_every_screened_word_is_unfit():
    lines = (ROOT / "scripts/screened.txt").read_text().splitlines()
    patterns = codecs.decode(" ".join(each for each in lines if each[0] != "#"), "rot13").split()
    words = [re.sub(r"\*|\[(.).*?\]", r"\1", pattern).upper() for pattern in patterns]
    unfit = oracle.unfit_words("en")
    missed = [word for word in words if not any(u in word or u[::-1] in word for u in unfit)]
    assert [word for word in missed if len(word) > 2] == []


def test_a_word_inside_another_has_that_one_place():
    puzzle = wordsearch.generate(["sand", "sandal", "shell", "bucket"], seed=1)
    homes = oracle.homes(sound(puzzle))
    assert homes["SAND"] == homes["SANDAL"][:4]
    assert puzzle.remarks == ("sand is hidden only inside sandal, so that it is found once",)
    assert "A word may lie inside another" in pages_of(book.sheet([puzzle]))[0].text


def test_a_word_that_could_not_be_found_once_is_left_out():
    twice = wordsearch.generate(["sand", "sandal", "sandwich"], seed=1)
    assert twice.unplaced == ("sand",)
    assert "it would be found 2 times, in sandwich and sandal" in twice.remarks[0]
    assert wordsearch.generate(["rats", "star"], level="child", seed=1).unplaced == ("star",)
    assert len(sound(wordsearch.generate(["rats", "star"], level="hard", seed=1))["words"]) == 2


def test_words_that_do_not_fit_a_size_are_named():
    puzzle = wordsearch.generate(["hippopotamus", "cat", "dog", "R&B"], size=6, seed=1)
    assert puzzle.unplaced == ("hippopotamus", "R&B")
    assert [len(row) for row in sound(puzzle)["grid"]] == [6] * 6
    assert "there is no room for hippopotamus" in puzzle.remarks[1]


def test_a_message_is_in_the_letters_left_over():
    data = sound(wordsearch.generate(ANIMALS, message="Well done, you're a zoo keeper!", seed=2))
    assert oracle.left_over(data).startswith("WELLDONEYOUREAZOOKEEPER")
    data = sound(wordsearch.generate(["cat", "horse", "mouse"], message="my cat", seed=2))
    assert oracle.left_over(data).startswith("MYCAT")
    with pytest.raises(InputError, match="the message does not fit"):
        wordsearch.generate(["cat"], size=3, message="far too long a message")


def test_a_mask_gives_the_shape(write):
    drawn = ["..####..", ".######.", "########", "###..###", "###..###", "########"]
    mask = wordsearch.read_mask(write("mask.txt", "\n".join(drawn)))
    grid = sound(wordsearch.generate(["door", "roof", "wall"], mask=mask, seed=1))["grid"]
    assert [re.sub("[A-Z]", "+", row) for row in grid] == [
        row.replace("#", "+").replace(".", "#") for row in drawn
    ]
    for shape in ("circle", "diamond", "heart", "star"):
        data = sound(wordsearch.generate(ANIMALS, mask=shape, seed=1))
        assert (data["unplaced"], data["grid"][0][0]) == ([], "#")


@pytest.mark.parametrize(
    ("words", "options", "letters"),
    [
        (["θάλασσα", "ήλιος", "νερό"], {}, "ΘΆΛΑΣΣΑ"),
        (["θάλασσα", "ήλιος", "νερό"], {"fold_accents": True}, "ΘΑΛΑΣΣΑ"),
        (["שלום", "ספר", "כלב"], {}, "שלום"),
        (["ひまわり", "さくら", "もみじ"], {}, "ひまわり"),
        (["Fußball", "Tor"], {"lower_case": True}, "fußball"),
        (["ılık", "ikindi"], {"lower_case": True}, "ılık"),
        (["ice cream", "Jell-O"], {}, "ICECREAM"),
    ],
)
def test_any_alphabet(words, options, letters, tmp_path):
    puzzle = wordsearch.generate(words, seed=1, **options)
    data = puzzle.to_dict()
    assert data["words"][0]["word"] == letters
    assert all(len(oracle.places(data["grid"], each["word"])) == 1 for each in data["words"])
    wordsearch.write(puzzle, tmp_path / "a.ipuz")
    assert wordsearch.read(tmp_path / "a.ipuz").grid == puzzle.grid


def test_a_letter_keeps_its_marks_in_one_square():
    puzzle = wordsearch.generate(["किताब", "पानी", "सूरज"], seed=1)
    assert [puzzle.letters[row][col] for row, col in puzzle.words[0].cells] == ["कि", "ता", "ब"]


def test_a_topic_or_any_topic():
    puzzle = wordsearch.generate(["Armstrong"], topic="space", level="child", ban=["moon"], seed=1)
    words = [each["word"] for each in sound(puzzle)["words"]]
    assert (words[0], len(words), puzzle.title) == ("ARMSTRONG", 12, "Space")
    assert set(words[1:]) <= set(Bank(topic="space", level="child").topic_entries) - {"MOON"}
    russian = list(wordsearch.generate_many(3, language="ru", seed=1))
    assert len({puzzle.title for puzzle in russian}) == 3
    assert all(re.fullmatch("[А-Я]+", "".join(sound(each, "ru")["grid"])) for each in russian)


def test_a_batch_takes_fresh_words_first():
    batch = wordsearch.generate_many(4, ANIMALS, take=5, seed=1)
    assert Counter(word.written for puzzle in batch for word in puzzle.words) == Counter(
        list(ANIMALS)
    )


def test_clues_take_the_place_of_the_words():
    with pytest.warns(ClewWarning, match="no clue for Zorblat"):
        puzzle = wordsearch.generate(
            {"owl": "Night bird", "zebra": "", "tiger": "", "Zorblat": ""}, clues=True, seed=1
        )
    assert puzzle.words[1].clue in Bank().clues("zebra")
    sheet, key = (page.text for page in pages_of(book.sheet([puzzle])))
    assert "Night bird (3)" in sheet
    assert "ZORBLAT" in sheet
    assert "ZEBRA" not in sheet
    assert "ZEBRA" in key
    assert b"zebra" not in book.html([puzzle], answers=False).lower()


def test_a_change_leaves_all_else_where_it_was():
    old = wordsearch.generate(ANIMALS, level="hard", size=16, seed=3)
    new = wordsearch.revise(old, add=["walrus"], remove=["Tiger"])
    before, after = oracle.homes(old.to_dict()), oracle.homes(sound(new))
    touched = {*before.pop("TIGER"), *after.pop("WALRUS")}
    assert before == after
    changed = {(r, c) for r in range(16) for c in range(16) if old.grid[r][c] != new.grid[r][c]}
    assert len(changed - touched) <= 2  # which would have spelt something
    assert wordsearch.revise(old, lower_case=True).grid == [row.lower() for row in old.grid]
    with pytest.raises(InputError, match="no word 'tigre'; did you mean tiger"):
        wordsearch.revise(old, remove=["tigre"])


def test_a_word_moves_only_to_make_room():
    old = wordsearch.generate(ANIMALS, size=13, seed=1)
    new = wordsearch.revise(old, add=["hippopotamus"])
    before, after = oracle.homes(old.to_dict()), oracle.homes(sound(new))
    moved = [word for word in before if before[word] != after[word]]
    assert new.unplaced == ()
    assert 0 < len(moved) < len(before)
    assert moved[0].lower() in new.remarks[0]


def test_the_key_rings_each_word_in_black():
    puzzle = wordsearch.generate(ANIMALS, level="hard", seed=1)
    shapes = wordsearch.picture(puzzle, rings=True).shapes
    arcs = [shape for shape in shapes if isinstance(shape, Arc)]
    letters = {round(shape.x): None for shape in shapes if isinstance(shape, Label)}
    columns = {x: col for col, x in enumerate(letters)}
    assert {arc.stroke for arc in arcs} == {palette.BLACK}
    ends = [
        cell[1]
        for cells in sorted(word.cells for word in puzzle.words)
        for cell in (cells[0], cells[-1])
    ]
    assert [columns[round(arc.x)] for arc in arcs] == ends


def test_its_file_is_standard_ipuz_and_comes_back_whole(tmp_path):
    puzzle = wordsearch.generate(
        ANIMALS, mask="heart", clues=True, message="Hi", title="A & B", seed=1
    )
    wordsearch.write(puzzle, tmp_path / "a.ipuz")
    data = json.loads((tmp_path / "a.ipuz").read_text())
    assert len(data.pop("solution")) == len(ANIMALS)  # the checker refuses every list of words
    assert ipuz.read(json.dumps(data))["dimensions"]["width"] == puzzle.width
    assert wordsearch.read(tmp_path / "a.ipuz").to_dict() == puzzle.to_dict() | {"seed": None}


def test_the_stored_format_still_opens():
    data = sound(wordsearch.read(ROOT / "tests/fixtures/wordsearch-1.ipuz"))
    assert (data["title"], data["message"]) == ("Pond", "Jump in")
    assert (data["words"][0]["written"], data["words"][0]["clue"]) == ("frog", "It croaks")


def test_another_programs_file(write):
    file = {
        "kind": ["http://ipuz.org/wordsearch#1"],
        "puzzle": [list("TAC"), list("XOX"), list("XXP")],
        "solution": {"CAT": {}, "TOP": {}},
    }
    data = sound(wordsearch.read(write("a.ipuz", json.dumps(file))))
    assert (data["level"], [each["step"] for each in data["words"]]) == ("hard", [[0, -1], [1, 1]])
    with pytest.raises(InputError, match=r"b\.ipuz: the grid does not have 'DOG'"):
        wordsearch.read(write("b.ipuz", json.dumps(file | {"solution": ["DOG"]})))


def test_the_command(clew, tmp_path):
    animals = EXAMPLES / "animals.txt"
    lines = clew("wordsearch", animals, "--size", 15, "--count", 2, "--seed", 1, "--json").out
    first, second = map(json.loads, lines.splitlines())
    assert (oracle.faults(first), first["unplaced"], first["seed"]) == ([], [], 1)
    assert first["grid"] != second["grid"]
    clew("wordsearch", animals, "--size", 15, "--seed", 1, "-o", "a.ipuz")
    assert json.loads(clew("wordsearch", "a.ipuz", "--json").out)["grid"] == first["grid"]
    changed = json.loads(clew("wordsearch", "a.ipuz", "--add", "emu,yak", "--json").out)
    assert changed["words"][:-2] == first["words"]
    clew("wordsearch", animals, "-o", "a.txt")
    saved = Path("a.txt").read_text("utf-8")
    assert clew("wordsearch", "a.txt").out == saved
    assert "this is a grid of letters" in clew("wordsearch", "-", stdin=saved).err
    assert "--size is for a new word search" in clew("wordsearch", "a.ipuz", "--size", 9).err
    assert "open it with clew wordsearch" in clew("crossword", "convert", "a.ipuz").err


def test_a_section_of_a_book(write):
    write("pond.txt", "# Pond\nfrog\nnewt\nheron\n")
    plan = """version = 1
        how_to_play = true
        [[section]]
        kind = "wordsearch"
        count = 3
        level = ["child", "easy", "hard"]
        [[section]]
        kind = "wordsearch"
        words = "pond.txt"
        message = "Splash"
        mask = "circle"
    """
    text = " ".join(page.text for page in pages_of(book.build(write("a.toml", plan))))
    order = ["draw a ring", "across and down", "diagonally", "eight directions", "HERON", "Splash"]
    assert sorted(order, key=text.index) == order


@pytest.mark.parametrize("seed", range(30))
def test_a_word_moves_only_if_another_has_taken_a_square_of_it(seed):
    words = ["lighthouse", "bright", "wednesday", "because", "weight", "island", "answer", "school"]
    before = wordsearch.generate(words, level="child", size=10, seed=seed)
    after = oracle.homes(sound(wordsearch.revise(before, add=["beautiful"])))
    for word, line in oracle.homes(before.to_dict()).items():
        others = {square for other in after.keys() - {word} for square in after[other]}
        assert after[word] == line or not others.isdisjoint(line)


def test_a_word_of_the_message_is_not_taken_for_an_unfit_one():
    mask = [[True] * 5, [False] * 5, [True] * 3 + [False] * 2]
    tops = {
        wordsearch.generate(["owl"], mask=mask, size=(3, 5), message="class", seed=seed).grid[0]
        for seed in range(12)
    }
    assert "CLASS" in tops
