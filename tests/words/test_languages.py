"""A bank is a value, and a language is a folder of data."""

import pickle

import pytest

from clew import InputError, crossword
from clew.words import Bank

SETTINGS = """
name = "Spanish"
[stems]
inflections = ["AN"]
changes = [["-AN", "AR"]]
"""
ENTRIES = """\
año | 80 | Doce meses
árbol | 80 | Tiene ramas
aman | 70 | Quieren
amar | 80 | Querer
"""


@pytest.fixture
def spanish(tmp_path):
    (tmp_path / "es/bank").mkdir(parents=True)
    (tmp_path / "es/language.toml").write_text(SETTINGS, "utf-8")
    (tmp_path / "es/bank/a.txt").write_text(ENTRIES, "utf-8")
    return Bank("es", folder=tmp_path)


def test_a_bank_is_a_value():
    assert Bank() == Bank("en", "us") == pickle.loads(pickle.dumps(Bank())) != Bank("en", "uk")
    assert len({Bank(), Bank("en", "us")}) == 1
    with pytest.raises(InputError, match="in 'xx', only in en"):
        Bank("xx")
    with pytest.raises(InputError, match="region must be 'us' or 'uk'"):
        Bank("en", "au")


def test_a_folder_gives_its_words_and_clues(spanish):
    assert dict(spanish.full_list) == {"AÑO": 80, "ARBOL": 80, "AMAN": 70, "AMAR": 80}
    grid = crossword.Grid(["ARBOL", "Ñ####", "O####"])
    assert crossword.add_clues(grid, bank=spanish).clues == {
        "1A": "Tiene ramas",
        "1D": "Doce meses",
    }


def test_the_stems_are_the_languages_own(spanish):
    def shares_a_stem(rows, bank):
        return "stem" in [
            each.rule for each in crossword.check(crossword.Grid(rows), bank=bank).problems
        ]

    for rows, is_spanish in ((["AMAN", "####", "AMAR"], True), (["EATS", "####", "ATE#"], False)):
        assert shares_a_stem(rows, spanish) == is_spanish
        assert shares_a_stem(rows, Bank()) != is_spanish


def test_a_puzzle_is_made_from_the_bank_that_is_passed_in(spanish):
    short = [entry for entry in Bank().words if len(entry) <= 5 and "E" not in entry]
    lines = [f"{entry} | 80 | Pista" for entry in short]
    (spanish.path / "bank/a.txt").write_text("\n".join(lines), "utf-8")
    puzzle = crossword.make(size=5, bank=spanish, seed=1).crossword
    assert {puzzle.answer(slot) for slot in puzzle.slots} <= set(short)
    assert set(puzzle.clues.values()) == {"Pista"}


@pytest.mark.parametrize(
    "line",
    [b"sol: Astro", b"sol | Astro", b"sol|80|Astro", b"ni\xf1o | 80 | Chico", b"sol | 8 | \0"],
)
def test_a_line_that_cannot_be_read_is_named(spanish, line):
    (spanish.path / "bank/b.txt").write_bytes(
        b"\xef\xbb\xbf# S\r\n\r\nsal | 80 | Condimento\r\n" + line
    )
    with pytest.raises(InputError, match=r"b\.txt, line 4: a bank is in UTF-8"):
        spanish.clues("sal")


def test_a_folder_with_no_bank_is_told_what_it_needs(tmp_path):
    with pytest.raises(InputError, match=r"es.language\.toml"):
        Bank("es", folder=tmp_path)


def test_brackets_that_are_no_mark_stay_in_a_clue(spanish):
    (spanish.path / "bank/b.txt").write_text("sal | 80 | Condimeto [sic]", "utf-8")
    assert spanish.clues("sal") == ("Condimeto [sic]",)


def test_spaces_that_cannot_be_seen_change_nothing(spanish):
    (spanish.path / "bank/b.txt").write_text("sal\xa0| 80 | Condimento \t\n", "utf-8")
    assert spanish.clues("sal") == ("Condimento",)
