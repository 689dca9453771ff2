"""The Russian bank, read with nothing from Clew; and the puzzles that are made from it."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from clew import book, crossword
from clew.crossword.arrowword.room import FULL_ROOM, entries_that_fit
from clew.words import Bank
from tests.book.measuring import pages_of
from tests.crossword import varieties
from tests.processes import ROOT

FOLDER = ROOT / "src/clew/words/data/ru"
RUSSIAN = Bank("ru")


def rows(pattern):
    lines = [line for path in FOLDER.glob(pattern) for line in path.read_text("utf-8").splitlines()]
    return [line.split(" | ") for line in lines if " | " in line and not line.startswith("titles")]


def entry_of(written):
    return written.upper().replace("Ё", "Е")


def test_its_size():
    bank = rows("bank/*.txt")
    assert len({entry_of(row[0]) for row in bank}) == len(bank) >= 12_000
    assert sum(len(row) > 3 for row in bank) >= 1_500
    assert sum(int(row[1]) >= 50 for row in rows("child/*.txt")) >= 1_500
    topics = crossword.topics(RUSSIAN)
    assert len(topics) >= 30
    assert all(topic.entries >= 60 and topic.for_children >= 36 for topic in topics)
    names = Counter(
        name
        for path in FOLDER.glob("topics/*.txt")
        for line in re.findall(r"(?m)^names?: (.*)", path.read_text("utf-8"))
        for name in line.lower().split(", ")
    )
    assert max(names.values()) == 1


def test_each_line_is_one_word_with_tidy_clues_that_do_not_hold_it():
    faults = []
    for written, *fields in rows("*/*.txt"):
        clues = [field.removesuffix(" [child]") for field in fields if not field.isdigit()]
        is_tidy = all(re.fullmatch(r'[А-ЯЁ\d«.(][^a-z"]+', clue) for clue in clues)
        is_shown = any(entry_of(written) in re.findall(r"\w+", entry_of(clue)) for clue in clues)
        is_a_word = re.fullmatch("[А-ЯЁа-яё][а-яё]{2,14}", written)
        if not (is_a_word and is_tidy and len(set(clues)) == len(clues) > 0) or is_shown:
            faults.append(written)
    assert faults == []


def test_every_entry_has_a_clue_for_half_a_square():
    for bank in [*RUSSIAN.at_each_level(), *RUSSIAN.on_each_topic()]:
        assert bank.words.keys() - entries_that_fit(bank, FULL_ROOM.half).keys() == set()


def test_a_clue_in_any_case_gives_an_answer_away():
    shown = RUSSIAN.stemmer.of_clue("Им рубят ёлку у реки за домами")
    stems = RUSSIAN.stemmer.of_word
    assert all(shown & stems(answer) for answer in ("ЕЛКА", "РЕКА", "ДОМ"))
    assert not any(shown & stems(answer) for answer in ("РУБЛЬ", "ДОМИНО", "РЕКОРД"))


@pytest.mark.usefixtures("less_effort")
def test_a_lattice_is_made_checked_and_changed_with_no_list(clew):
    ran = clew(
        "crossword", "make", "--language", "ru", "--size", 11, "--seed", 1, "-o", "a.ipuz", "--json"
    )
    data = json.loads(ran.out)
    assert all(clue["text"] in RUSSIAN.clues(clue["answer"]) for clue in data["clues"])
    assert not any(clue["enumeration"] for clue in data["clues"])
    report = json.loads(clew("crossword", "check", "a.ipuz", "--json").out)
    assert (report["style"], report["problems"]) == ("british", [])
    changed = json.loads(clew("crossword", "replace", "a.ipuz", "1A", "--json").out)
    assert "1A" in changed["changed"]
    assert all(clue["text"] in RUSSIAN.clues(clue["answer"]) for clue in changed["clues"])


@pytest.mark.slow
def test_a_codeword_has_all_thirty_two_letters():
    data = crossword.make(language="ru", form="codeword", seed=1).to_dict()
    assert len(data["code"]) == 32
    words = varieties.dictionary("ru")
    assert varieties.codeword_solutions(data["grid"], varieties.starters_of(data), words) == 1


@pytest.mark.slow
def test_a_style_that_cannot_be_filled_says_which_can(clew):
    ran = clew(
        "crossword",
        "make",
        "--language",
        "ru",
        "--level",
        "child",
        "--style",
        "american",
        "--size",
        11,
        "--seed",
        1,
    )
    assert ran.status == 3
    assert "--style british" in ran.err
    assert "--style arrowword" in ran.err


def test_the_words_choose_their_bank_whatever_the_headings():
    russian = crossword.layout(["ёжик", "жираф", "зебра"], level="child", seed=1).crossword
    assert sorted(russian.clues.values()) == sorted(
        Bank("ru", level="child").clues(word)[0] for word in ("ёжик", "жираф", "зебра")
    )
    english = crossword.layout(["tiger", "zebra"], level="easy", language="ru", seed=1).crossword
    assert all(map(str.isascii, english.clues.values()))
    assert len(english.clues) == 2


@pytest.mark.usefixtures("less_effort")
def test_a_russian_book_has_russian_puzzles_unless_a_section_says_not(write):
    plan = """version = 1
        language = "ru"
        [[section]]
        kind = "crossword"
        make = 1
        size = 7
        [[section]]
        kind = "wordsearch"
        topic = "зима"
        [[section]]
        kind = "crossword"
        make = 1
        size = 5
        language = "en"
    """
    first, second, third, *_ = (page.text for page in pages_of(book.build(write("a.toml", plan))))
    assert not re.search("[a-z]", first + second)
    assert "Зима" in second
    assert re.search("[a-z]{4}", third)


def test_a_saved_puzzle_keeps_its_language_and_takes_clues_with_accents(clew, write):
    def headings(*arguments):
        clew(*arguments, "-o", "a.pdf")
        return " ".join(page.text for page in pages_of(Path("a.pdf").read_bytes()))

    write("grid.txt", "ЕЛКА\n####\nРЕКА")
    write("ru.txt", "ёлка: Её наряжают\nрека: Волга")
    write("en.txt", "ёлка: Fir tree\nрека: River")
    russian = headings("crossword", "convert", "grid.txt", "--clues", "ru.txt")
    assert "Её наряжают" in russian
    assert "Ответы" in russian
    assert "Answers" in headings("crossword", "convert", "grid.txt", "--clues", "en.txt")
    assert "Ответы" in headings("wordsearch", "ru.txt")
    assert "Answers" in headings("wordsearch", "ru.txt", "--language", "en")
