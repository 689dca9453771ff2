import json
import random

import pytest

from clew import ClewWarning, InputError, crossword, search
from clew.crossword import Grid, read_clues, read_words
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
    from clew.crossword.layout import _by_backtracking
    from clew.search.budget import Budget

    words = [tuple(word) for word in ("ABC", "CDE", "EFG", "GHA")]
    assert _by_backtracking(words, 3, Budget()) is None
    words = [tuple(word) for word in ("ABC", "CDE", "GFE", "AHG")]
    assert _by_backtracking(words, 3, Budget()).crossings == 4


@pytest.mark.parametrize(
    "content",
    [
        "cat: Purrs, often\nice cream: Cold: sweet\n",
        "1. cat - Purrs, often\n2. ice cream - Cold: sweet\n",
        "cat\tPurrs, often\t\r\nice cream\tCold: sweet\t\r\n\t\t\r\n",
        'Clue,Answer\n"Purrs, often",cat\nCold: sweet,ice cream\n',
        "cat, Purrs, often\nice cream, Cold: sweet\n",
        '# pets\n"cat";"Purrs, often"\n\n"ice\xa0cream";"Cold:\n sweet"',
    ],
)
def test_clue_lists_as_people_save_them(content, write):
    assert read_clues(write("a", content)) == {"cat": "Purrs, often", "ice cream": "Cold: sweet"}


@pytest.mark.parametrize(
    ("content", "clue"),
    [
        ("cat,Has 1,000 lives\ndog,Barks", "Has 1,000 lives"),
        ("cat\t\tPet\ndog\tBarks", "Pet"),
        ("Word\t\tClue\ncat\t\tPet\ndog\tBarks", "Pet"),
        ("cat\tPet\ndog: Barks", "Pet"),
        ("cat, Pet\ndog - Barks", "Pet"),
        ('cat,"The\n#1 pet"\ndog,Barks', "The #1 pet"),
        ('cat: "Meow!"\ndog: Barks', '"Meow!"'),
        ("cat: As follows:\ndog: Barks", "As follows:"),
        ("cat\uff0c猫\uff1a宠物\ndog\uff0cBarks", "猫\uff1a宠物"),
        ("1,cat,Pet, furry\n2,dog,Barks", "Pet, furry"),
        ("#,Clue,Answer\n1,Pet, furry,cat\n2,Barks,dog", "Pet, furry"),
        ("sep=;\n1.cat;Pet\n2.dog;Barks", "Pet"),
    ],
)
def test_a_clue_is_kept_as_it_was_written(content, clue, write):
    assert read_clues(write("a", content)) == {"cat": clue, "dog": "Barks"}


@pytest.mark.parametrize(
    ("content", "note", "words"),
    [
        ("# a\n\n\n# b\ncat: a\ncat: b", "line 6 was skipped", ["cat"]),
        ("Pets\ncat: a\ndog: b", "if it is a title", ["Pets", "cat", "dog"]),
        ("Words:\ncat\ndog", "taken as a title", ["cat", "dog"]),
        ("cat\tA pet\tnoun\ndog\tBarks", "left out, first on line 1", ["cat", "dog"]),
        ("It often purrs\tcat\nIt often barks\tdog", "come first", ["cat", "dog"]),
    ],
)
def test_a_guess_about_a_clue_list_is_announced(content, note, words, write):
    with pytest.warns(ClewWarning, match=note):
        assert list(read_clues(write("a", content))) == words


def test_answers_may_be_numbers_or_punctuated(write):
    assert read_clues(write("a", "144: 12 x 12\n49: 7 x 7")) == {"144": "12 x 12", "49": "7 x 7"}
    puzzle = crossword.Crossword(Grid(["STLOUIS"]))
    assert puzzle.with_clues({"St. Louis": "City"}).clues == {"1A": "City"}


def test_a_possible_title_over_a_grid_or_a_word_list_is_announced():
    with pytest.warns(ClewWarning, match="'Mini'.* taken as a row"):
        assert crossword.parse_grid("Mini\n....").rows == ("MINI", "....")
    with pytest.warns(ClewWarning, match="'My words'.* taken as a word"):
        assert len(crossword.parse_words("My words\n\ncat\ndog")) == 3


@pytest.mark.parametrize("numbers", [("", "", ""), ("| # ", "| 1 ", "| 2 ")])
def test_a_markdown_table(numbers, write):
    table = "{}| Word | Clue |\n|:--|---|\n{}| **cat** | A pet: small |\n{}| or | a \\| b |\n"
    assert read_clues(write("a", table.format(*numbers))) == {"cat": "A pet: small", "or": "a | b"}


def test_words_parted_only_by_spaces_get_a_note(write):
    with pytest.warns(ClewWarning, match="whole line was taken as one answer"):
        assert list(read_clues(write("a", "cat dog cow"))) == ["cat dog cow"]


def test_repeats_past_the_first_ten_are_only_counted(write):
    with pytest.warns(ClewWarning) as caught:
        read_clues(write("a", "cat: pet\n" * 100))
    assert len(caught) == 11
    assert str(caught[-1].message).endswith("skipped 89 more repeats")


def test_clue_lists_without_clues_or_with_repeats(write):
    assert list(read_clues(write("a", "cat, dog, emu"))) == list(
        read_clues(write("b", "cat\ndog\nemu"))
    )
    with pytest.warns(ClewWarning, match="line 2 was skipped: Cat is on line 1"):
        assert read_clues(write("a", 'cat\t"Tom" is one\nCat\tb')) == {"cat": '"Tom" is one'}
    with pytest.raises(InputError, match="line 2: this line has a clue but no word"):
        read_clues(write("a", "cat: a\n: b"))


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
    assert oracle.faults(rows, filled.rows, read_words()) == []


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
