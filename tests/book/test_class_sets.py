"""Sheets for a whole class."""

import json
import re
from collections import Counter

import pytest

from clew import ClewWarning, InputError, book, crossword
from tests.book.measuring import pages_of
from tests.processes import EXAMPLES

ANIMALS = EXAMPLES / "animals.txt"
SEA = """shark whale crab octopus starfish seal coral turtle dolphin eel squid shell wave sand pearl
jellyfish lobster seahorse seaweed diver anchor boat fin net"""


@pytest.fixture
def sea(write):
    return write("sea.txt", "\n".join(f"{word}: Clue {at}" for at, word in enumerate(SEA.split())))


def test_versions_are_lettered_and_have_one_key(clew, tmp_path):
    options = ["--count", 4, "--title", "Beasts", "--name-line", "--instructions", "Use a pencil."]
    assert clew("crossword", "layout", ANIMALS, *options, "--seed", 1, "-o", "a.pdf").status == 0
    *sheets, key = pages_of(tmp_path / "a.pdf")
    for letter, sheet in zip("ABCD", sheets, strict=True):
        assert f"Version {letter} Use a pencil." in sheet.text
        assert re.match("Name Date Beasts", sheet.text)
        assert not re.search("Puzzle|answer on", sheet.text)
    assert re.findall(r"Version (\w)", key.text) == list("ABCD")


def test_versions_differ_and_the_first_is_the_seeds_own(clew):
    def grids(*options):
        lines = clew(
            "crossword", "layout", ANIMALS, "--seed", 1, "--json", *options
        ).out.splitlines()
        return [tuple(json.loads(line)["grid"]) for line in lines]

    versions = grids("--count", 3)
    assert (len(set(versions)), versions[:1]) == (3, grids())


def test_words_with_one_layout_say_that_their_versions_repeat(clew, write):
    ran = clew("crossword", "layout", write("a.txt", "cat\ncow"), "--count", 2)
    assert "version 2 repeats an earlier one" in ran.err


@pytest.mark.parametrize("seed", range(4))
def test_take_uses_every_word_before_it_repeats_one(seed, sea, clew, puzzles):
    (made,) = puzzles(
        'kind = "crossword"\nwords = "sea.txt"\ntake = 8\ncount = 3', head=f"seed = {seed}"
    )
    uses = Counter(entry["clue"] for puzzle in made for entry in puzzle["entries"])
    assert (len(uses), set(uses.values())) == (24, {1})
    ran = clew("crossword", "layout", sea, "--take", 7, "--count", 4, "--seed", seed, "--json")
    answers = [
        [clue["answer"] for clue in json.loads(line)["clues"]] for line in ran.out.splitlines()
    ]
    assert [len(set().union(*answers[:count])) for count in (1, 2, 3, 4)] == [7, 14, 21, 24]


def test_word_searches_take_every_word_too(sea, puzzles):
    (made,) = puzzles('kind = "wordsearch"\nwords = "sea.txt"\ntake = 8\ncount = 3')
    assert len({word["text"] for puzzle in made for word in puzzle["words"]}) == 24


def test_a_plan_letters_a_class_set(sea, puzzles):
    section = 'kind = "crossword"\nwords = "sea.txt"\ncount = 2'
    for keys, labels in (
        ("", ["Version A", "Version B"]),
        ("versions = false", ["", ""]),
        ("take = 5", ["", ""]),
    ):
        (made,) = puzzles(f"{section}\n{keys}")
        assert [each["label"] for each in made] == labels
    (made,) = puzzles('kind = "maze"\ncount = 2\nversions = true', head='language = "ru"')
    assert [each["label"] for each in made] == ["Вариант А", "Вариант Б"]


def test_a_week_of_sheets():
    *sheets, key = pages_of(book.build(EXAMPLES / "spelling-week.toml"))
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Friday"]
    assert [re.match(r"Name Date (\w+)", sheet.text)[1] for sheet in sheets] == days
    assert len({sheet.bounds[0] for sheet in sheets}) == 1
    assert "because" in sheets[1].text
    assert not any(re.search("[A-Z]{3}", page.text) for page in [*sheets, key])
    assert "Name" not in key.text


def test_the_nearest_look_holds(plan):
    sections = [
        'kind = "maze"',
        'kind = "maze"\nsize = 6\ninstructions = "Be quick."\nname_line = false',
    ]
    first, second, _ = pages_of(
        book.build(plan(*sections, head='instructions = "Go on."\nname_line = true'))
    )
    assert ("Name" in first.text, "Go on." in first.text) == (True, True)
    assert ("Name" in second.text, "Go on." in second.text, "Be quick." in second.text) == (
        False,
        False,
        True,
    )


def letters_shown(puzzle, **options):
    page = pages_of(book.sheet([puzzle], answers="none", **options))[0]
    return sorted(re.sub(r"Across.*|[\d\s]", "", page.text))


def test_starter_letters_and_lower_case():
    puzzle = crossword.layout(dict.fromkeys(["otter", "heron", "newt", "trout"], "?"), seed=1)
    firsts = {slot.cells[0]: puzzle.crossword.answer(slot)[0] for slot in puzzle.crossword.slots}
    assert letters_shown(puzzle) == []
    assert letters_shown(puzzle, starters="first") == sorted(firsts.values())
    assert letters_shown(puzzle, starters="first", lower_case=True) == sorted(
        map(str.lower, firsts.values())
    )
    assert len(letters_shown(puzzle, starters=3)) == 3
    assert len(letters_shown(puzzle, starters=99)) < len(puzzle.crossword.grid.open_cells())
    with pytest.raises(InputError, match="starters must be"):
        book.sheet([puzzle], starters=-1)


def test_a_lists_note_is_given_once_for_a_book(plan, write):
    write("a.txt", "Pond life\n\n1. otter\n2. heron\n3. newt\n4. trout\n5. not-a-word!")
    with pytest.warns(ClewWarning) as notes:
        book.build(
            plan(
                'kind = "wordsearch"', 'kind = "wordsearch"\nlevel = "hard"', head='words = "a.txt"'
            )
        )
    said = [str(note.message) for note in notes if "line" in str(note.message)]
    assert len(said) == len(set(said)) > 0


def test_a_name_keeps_its_capital_among_lower_case():
    puzzle = crossword.layout(["February", "berry", "YEAR"], seed=1)
    text = pages_of(book.sheet([puzzle], lower_case=True))[0].text
    assert {"February", "berry", "year"} <= set(text.split())


def test_one_region_holds_for_the_whole_plan(puzzles):
    (made,) = puzzles(
        'kind = "wordsearch"\ntopic = "knights and castles"\ntake = 56', head='region = "uk"'
    )
    assert "ARMOUR" in [word["text"] for word in made[0]["words"]]


def test_word_searches_from_one_list_are_lettered_too(clew, tmp_path):
    clew("wordsearch", ANIMALS, "--count", 2, "--seed", 1, "-o", "a.pdf")
    assert re.findall(r"Version (\w)", pages_of(tmp_path / "a.pdf")[-1].text) == ["A", "B"]
