"""All that a program can check of the clue bank."""

import re
from pathlib import Path

import pytest

from clew import crossword
from clew.words import Bank
from scripts.make_english import screen
from tests.crossword import editor
from tests.words import bank_files as files

BANK = editor.bank()
FIRST_CLUE = {"bank": 2, "child": 2, "hard": 1}  # its field


def _every_clue():
    """Each clue of every kind, with no marks, after its entry as that is written."""
    for part in FIRST_CLUE:
        for entry, row in files.rows(part).items():
            yield from ((row[0], clue) for clue in files.clues(part, entry))
    for topic in files.topics().values():
        for written, *clues in topic.rows.values():
            yield from ((written, files.bare(clue)) for clue in clues)
    for theme in files.themes().values():
        for written, clue in theme.rows:
            yield re.sub("[()]", "", written), re.sub(r"\{.*?\}", "seventeen", clue)


CLUES = list(_every_clue())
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


def test_it_has_many_lively_entries():
    lengths = [
        len(entry) for entry, row in BANK.items() if not row[0].isalpha() or row[0].istitle()
    ]
    assert sum(7 <= length <= 15 for length in lengths) >= 15_000


@pytest.mark.parametrize("part", FIRST_CLUE)
def test_every_line_is_well_formed_and_sorted(part):
    lines = files.lines(f"{part}/?.txt")
    score = r" \| [3-9][05]( us| uk)?" if part != "hard" else ""
    longest = 60 if part == "child" else 70
    clue = rf"[^|\s][^|]{{1,{longest - 2}}}[^|\s]( \[u[sk]\])?"
    form = re.compile(rf"[^|\d\s][^|\d]*(?<! ){score}( \| {clue})+")
    assert [line for line in lines if not form.fullmatch(line)] == []
    entries = [editor.letters(line.partition(" | ")[0]) for line in lines]
    assert entries == sorted(set(entries))
    assert all(2 + (part != "child") <= len(entry) <= 21 for entry in entries)


def test_every_entry_is_read_and_every_file_is_labelled():
    assert list(Bank().listings) == list(BANK)
    for path in files.FOLDER.glob("*/*.txt"):
        assert "model-written" in path.read_text("utf-8").partition("\n")[0], path


@pytest.mark.parametrize("part", ["bank", "child"])
def test_each_entry_has_a_clue_for_each_of_its_regions(part):
    for entry, (_, score, *_) in files.rows(part).items():
        for region in score.split()[1:] or ["us", "uk"]:
            assert files.clues(part, entry, region), (entry, region)


def test_a_clue_for_one_region_is_kept_to_it():
    marked = [
        (entry, files.bare(clue), files.marks(clue).pop())
        for entry, row in files.rows("bank").items()
        for clue in row[2:]
        if files.marks(clue) and len(row[1]) == 2
    ]
    assert {"ASHES", "ELDER"} <= {entry for entry, _, region in marked if region == "uk"}
    for entry, clue, region in marked:
        for bank in (Bank(region="us"), Bank(region="uk")):
            assert (bank.respelt(clue) in bank.clues(entry)) == (bank.region == region), entry


def test_the_most_used_entries_have_six_clues_with_a_voice():
    rich = [row[2:] for row in BANK.values() if len(row[2:]) >= 6]
    assert len(rich) >= 1000
    assert all(len(BANK[entry][2:]) >= 6 for entry in ["ERA", "AREA", "ORE", "ALOE", "ONE"])
    assert sum(any("___" in clue for clue in clues) for clues in rich) >= len(rich) / 2
    assert sum(any('"' in clue for clue in clues) for clues in rich) >= len(rich) / 2


def test_hard_clues_are_many_and_new_and_a_sixth_are_wordplay():
    hard = files.rows("hard")
    assert len(hard) >= 8000
    assert [entry for entry, row in hard.items() if row[0] != BANK.get(entry, [""])[0]] == []
    assert [entry for entry in hard if set(files.clues("hard", entry)) & set(BANK[entry])] == []
    clues = [clue for entry in hard for clue in files.clues("hard", entry)]
    assert 1 / 8 <= sum(clue.endswith("?") for clue in clues) / len(clues) <= 1 / 5


def test_a_child_has_thousands_of_words_and_a_clue_for_each_on_a_spelling_list():
    child = Bank(level="child")
    assert len(child.words) >= 4000
    lines = (Path(__file__).parent / "spelling_lists.txt").read_text().splitlines()
    words = [word for line in lines if not line.startswith("#") for word in line.split()]
    sources = {word: child.sourced_clues(editor.letters(word)).source for word in words}
    assert [word for word, source in sources.items() if source != "child"] == []
    assert "PREJUDICE" not in child.words


def test_the_entries_that_grids_need_most_have_several_clues():
    assert [entry for entry, row in BANK.items() if len(entry) <= 4 and len(row) < 4] == []
    assert [entry for entry, row in BANK.items() if len(set(row[2:])) < len(row[2:])] == []


@pytest.mark.slow
def test_no_clue_holds_its_answer():
    slight = {"THE", "AND", "FOR"}
    faults = []
    for written, clue in CLUES:
        entry = editor.letters(written)
        parts = {entry, *map(editor.letters, re.split("[ -]", written))}
        parts = {part for part in parts if len(part) > 2} - (slight - {entry})
        own_forms = set().union(*map(editor.forms, parts))
        words = {word for word in editor.clue_words(clue) if len(word) > 2}
        if words & own_forms or any(editor.forms(word) & parts for word in words - slight):
            faults.append((written, clue))
    assert faults == []


def test_clues_are_tidy():
    untidy = re.compile(r"  |\(\d+(,\d+)*\)$(?<!\d{4}\))|^(Plural|Past tense) of|-(Across|Down)")
    for written, clue in CLUES:
        assert clue.count('"') % 2 == 0, written
        assert clue.count("(") == clue.count(")"), written
        assert not untidy.search(clue), written
        assert not re.search(r"\[(us|uk|child)", clue), written


def test_abbreviations_are_signalled():
    unsignalled = [
        (written, clue)
        for written, clue in CLUES
        if re.fullmatch(r"[A-Z]{3,}s?|.*\.", written) and not NOT_ABBREVIATIONS.fullmatch(written)
        if not SIGNAL.search(clue)
    ]
    assert unsignalled == []


@pytest.mark.slow
def test_nothing_is_on_the_screened_list():
    screened = screen()
    entries = {editor.letters(written) for written, _ in CLUES}
    assert [entry for entry in entries if screened.match(entry)] == []
    words = {word for _, clue in CLUES for word in editor.clue_words(clue)}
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
    assert Bank(region="uk").respelt("Dora's prized map") == "Dora's prized map"
