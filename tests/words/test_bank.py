"""All that a program can check of the clue bank."""

import re

import pytest

from clew import crossword
from clew.words import Bank
from scripts.make_english import screen
from tests.crossword import editor

BANK = editor.bank()
LINES = [
    line
    for path in sorted(editor.BANK.glob("?.txt"))
    for line in path.read_text("utf-8").splitlines()
]
# Screened words that a clue may hold in a name or a set phrase: Moby Dick, summa cum laude.
INNOCENT = {
    "DICK",
    "TIT",
    "SPICK",
    "POOF",
    "COCK",
    "WOP",
    "DONG",
    "HO",
    "HOMO",
    "CUM",
    "LESBOS",
    "PONCE",
}
SIGNAL = re.compile(
    r"(?i:abbr|for short|brief|initial|letters|monogram|acronym|text|online|chat|informally"
    r"|shorthand|familiarly|memo|classified|code|label|score|sign|map)|[A-Z]{2}|\w\.|___"
)
# Written in capitals or with full stops, but read as names or in full.
NOT_ABBREVIATIONS = re.compile(r"ABBA|IKEA|IMAX|UGG|NSYNC|QWERTY|III|XYZ|\w+ [ap]\.m\.")


def test_it_is_large_and_rich_in_short_entries():
    lengths = [len(entry) for entry in BANK]
    assert len(BANK) >= 20_000
    for length, least in {3: 1180, 4: 3080, 5: 5000, 6: 4000, 7: 3000}.items():
        assert lengths.count(length) >= least
    phrases = [row for entry, row in BANK.items() if len(entry) >= 9 and " " in row[0]]
    assert sum(int(row[1][:2]) >= 80 for row in phrases) >= 300
    assert {"ASAP", "ICECREAM"} <= BANK.keys()
    assert not {"MESTEE", "ERINGOES", "UTU"} & BANK.keys()


def test_every_line_is_well_formed_sorted_and_read():
    rows = [line for line in LINES if not line.startswith("#")]
    form = re.compile(
        r"[^|\d\s][^|\d]*(?<! ) \| [3-9][05]( us| uk)?( \| [^|\s][^|]{1,68}[^|\s]){1,3}"
    )
    assert [row for row in rows if not form.fullmatch(row)] == []
    entries = [editor.letters(row.partition(" | ")[0]) for row in rows]
    assert entries == sorted(set(entries)) == list(Bank().listings)
    assert all(3 <= len(entry) <= 21 for entry in entries)
    assert all("model-written" in line for line in LINES if line.startswith("#"))


def test_the_entries_that_grids_need_most_have_several_clues():
    assert [entry for entry, row in BANK.items() if len(entry) <= 4 and len(row) < 4] == []
    assert [entry for entry, row in BANK.items() if len(set(row[2:])) < len(row[2:])] == []


def test_no_clue_holds_its_answer():
    slight = {"THE", "AND", "FOR"}
    faults = []
    for entry, (written, _, *clues) in BANK.items():
        parts = {entry, *map(editor.letters, re.split("[ -]", written))}
        parts = {part for part in parts if len(part) > 2} - (slight - {entry})
        own_forms = set().union(*map(editor.forms, parts))
        for clue in clues:
            words = {word for word in editor.clue_words(clue) if len(word) > 2}
            if words & own_forms or any(editor.forms(word) & parts for word in words - slight):
                faults.append((written, clue))
    assert faults == []


def test_clues_are_tidy():
    for entry, (_, _, *clues) in BANK.items():
        for clue in clues:
            assert clue.count('"') % 2 == 0, entry
            assert clue.count("(") == clue.count(")"), entry
            assert not re.search(
                r"  |\(\d+(,\d+)*\)$(?<!\d{4}\))|^(Plural|Past tense) of|-(Across|Down)", clue
            ), entry


def test_abbreviations_are_signalled():
    unsignalled = [
        (written, clue)
        for written, _, *clues in BANK.values()
        if re.fullmatch(r"[A-Z]{3,}s?|.*\.", written) and not NOT_ABBREVIATIONS.fullmatch(written)
        for clue in clues
        if not SIGNAL.search(clue)
    ]
    assert unsignalled == []


def test_nothing_is_on_the_screened_list():
    screened = screen()
    assert [entry for entry in BANK if screened.match(entry)] == []
    words = {word for row in BANK.values() for clue in row[2:] for word in editor.clue_words(clue)}
    assert {word for word in words if screened.match(word)} <= INNOCENT


def test_the_built_in_list_has_its_entries_and_scores():
    words = crossword.read_words()
    assert all(words[entry] == score for entry, score in crossword.bank_words().items())
    assert words["ICECREAM"] > words["ASAP"] > words["MESTEE"]


@pytest.mark.parametrize(
    ("american", "british"),
    [("COLOR", "COLOUR"), ("THEATERS", "THEATRES"), ("REALIZE", "REALISE"), ("PAJAMAS", "PYJAMAS")],
)
def test_each_style_has_its_own_spellings(american, british):
    assert {american, british} & crossword.bank_words("american").keys() == {american}
    assert {american, british} & crossword.bank_words("british").keys() == {british}


def test_british_clues_are_respelt_but_for_names():
    assert Bank(region="uk").respelt("Gray color at Pearl Harbor") == "Grey colour at Pearl Harbor"
