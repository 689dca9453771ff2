"""Replacing an entry changes as little else as can be, and never what is the setter's own."""

import itertools
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from clew import InputError, crossword
from clew.crossword import Crossword, Grid, WordList, references, rules
from clew.crossword.editing.renumbering import with_grid
from clew.crossword.replace import Request, _blocks, _mender, _request
from clew.crossword.replace.giving_way import contenders
from clew.search.budget import Budget
from tests.crossword import editor, oracle
from tests.processes import EXAMPLES

FIXTURES = Path(__file__).parent.parent / "fixtures"
FILE = EXAMPLES / "elements.txt"
ELEMENTS = crossword.read(FILE)
SUFFIXES = [".txt", ".ipuz", ".xd", ".puz", ".jpz"]

SMALL = ["CAB", "ORE", "WET"]
SMALL_WORDS = oracle.words_in(SMALL)
OPEN = ["ABCD", "EFGH", "IJKL", "MNOP"]
CORNERED = ["#BCD", "EFGH", "IJKL", "MNO#"]


def clues_of(puzzle):
    return {puzzle.answer(slot): puzzle.clues.get(slot.name) for slot in puzzle.slots}


def entries_of(rows):
    return [oracle.spelt(rows, cells) for cells in oracle.runs(rows)]


def rows_of(result):
    return list(result.crossword.grid.rows)


def assert_is_sound(result, unwanted):
    rows = rows_of(result)
    clues = clues_of(result.crossword)
    assert editor.revision_faults(clues_of(ELEMENTS), clues, unwanted, ELEMENTS.theme) == []
    assert editor.fill_faults(rows, clues, editor.bank(), ELEMENTS.theme) == []
    assert editor.pattern_faults(rows) == []
    new = set(entries_of(rows)) - set(entries_of(ELEMENTS.grid.rows))
    assert {change.after for change in result.changes} == new


def fewest_changes(rows, words, alphabet):
    """By trying every grid: how few entries differ in one that lacks the first entry."""
    old = entries_of(rows)
    counts = []
    for other in oracle.every_fill(["." * len(row) for row in rows], words, alphabet):
        new = [word for word, was in zip(entries_of(other), old, strict=True) if word != was]
        if old[0] not in entries_of(other):
            counts.append(len(new))
    return min(counts, default=None)


@pytest.mark.parametrize("seed", range(25))
def test_the_change_is_the_least_there_is(seed):
    dice = random.Random(seed)
    alphabet = "BKQZ"
    rows = ["BK", "QZ", "KQ"]
    every = ["".join(word) for size in (2, 3) for word in itertools.product(alphabet, repeat=size)]
    words = {*entries_of(rows), *dice.sample(every, dice.randrange(10, 45))}
    result = crossword.replace(Grid(rows), "1A", words, same_blocks=True)
    assert (len(result.changes) or None) == fewest_changes(rows, words, alphabet)
    if result:
        assert oracle.faults([".."] * 3, rows_of(result), words) == []
    else:
        assert result.status == "impossible"


@pytest.mark.parametrize("answer", ["ORCS", "TOO", "MAMA", "LASSO", "BYTES", "SAD"])
def test_an_entry_goes_and_the_rest_is_as_it_was(answer):
    assert_is_sound(crossword.replace(ELEMENTS, answer), answer)


def test_a_wider_region_is_refilled_when_the_nearest_fill_is_too_far(monkeypatch):
    monkeypatch.setattr(_mender.Nearest, "best", lambda self: None)
    monkeypatch.setattr(_mender.Nearest, "is_exhausted", False)
    news = []
    assert_is_sound(crossword.replace(ELEMENTS, "LASSO", progress=news.append), "LASSO")
    assert "refilling a wider region" in news


@pytest.mark.slow
def test_alternatives_have_other_words_and_the_best_comes_first():
    ways = list(itertools.islice(crossword.replacements(ELEMENTS, "TOO"), 4))
    assert len({way.changes[0].after for way in ways}) == 4
    assert len(ways[0].changes) == min(len(way.changes) for way in ways)
    for way in ways:
        assert_is_sound(way, "TOO")


def test_an_entry_that_was_taken_out_does_not_come_back():
    words = [*SMALL_WORDS, "CAP", "PET"]
    first = crossword.replace(Grid(SMALL), "CAB", words)
    assert rows_of(first) == ["CAP", "ORE", "WET"]
    assert not crossword.replace(first.crossword, "CAP", words)
    assert rows_of(crossword.replace(first.crossword, {"CAP": "CAB"}, words)) == SMALL


@pytest.mark.parametrize(("score", "is_done"), [(70, True), (69, False)])
def test_nothing_much_weaker_comes_in(score, is_done):
    words = WordList(dict.fromkeys(SMALL_WORDS, 80) | {"CAP": 80, "PET": score})
    result = crossword.replace(Grid(SMALL), "CAB", words)
    assert bool(result) == is_done
    if not is_done:
        assert "it can be done with min_score=69" in result.reason
        assert crossword.replace(Grid(SMALL), "CAB", words, min_score=69)


@pytest.mark.parametrize(
    ("own", "sign"),
    [
        ({"theme": ("BET",)}, "a theme entry"),
        ({"kept": ("BET",)}, "one of your own"),
        ({"clues": {"3D": "What Ann lost"}}, "clued by you"),
        ({"notes": "Start with 3-Down"}, "named in a clue"),
    ],
)
def test_the_setters_entry_holds_another_in_place(own, sign):
    puzzle = Crossword(Grid(SMALL), **own)
    words = [*SMALL_WORDS, "CAP", "PET"]
    result = crossword.replace(puzzle, "CAB", words)
    assert (result.status, result.crossword) == ("impossible", None)
    assert f"1A CAB is held in place by 3D BET ({sign})" in result.reason
    assert [slot.name for slot in result.holders] == ["3D"]
    assert "it can be done with unlock='BET'" in result.reason
    assert rows_of(crossword.replace(puzzle, "CAB", words, unlock="BET"))[0] == "CAP"


def test_a_kept_entry_stays_and_is_remembered():
    words = [*SMALL_WORDS, "CAP", "PET", "NAB", "NOW"]
    for kept, first_row in (("BET", "NAB"), ("COW", "CAP")):
        result = crossword.replace(Grid(SMALL), "CAB", words, keep=kept)
        assert (rows_of(result)[0], result.crossword.kept) == (first_row, (kept,))


def test_a_circled_square_keeps_its_letter():
    words = [*SMALL_WORDS, "CAP", "PET", "NAB", "NOW"]
    for circle, first_row in (((0, 2), "NAB"), ((0, 0), "CAP")):
        puzzle = Crossword(Grid(SMALL), circles=frozenset([circle]))
        assert rows_of(crossword.replace(puzzle, "CAB", words))[0] == first_row


@pytest.mark.parametrize(
    ("chosen", "circles", "is_told"),
    [("(na)b", [(0, 0), (0, 1)], False), ("nab", [(0, 1), (0, 2)], False), ("cap", [], True)],
)
def test_circles_never_stay_on_other_letters(chosen, circles, is_told):
    puzzle = Crossword(Grid(SMALL), circles=frozenset([(0, 1), (0, 2)]))
    words = [*SMALL_WORDS, "PET", "NOW"]
    result = crossword.replace(puzzle, {"CAB": chosen}, words, unlock="CAB")
    assert sorted(result.crossword.circles) == circles
    assert any("the circles of CAB went" in remark for remark in result.remarks) == is_told


def test_a_chosen_word_brings_its_clue_and_enumeration():
    grid = Grid(["CABIN", "#####", "HERON"])
    puzzle = Crossword(grid, {"1A": "Hut", "2A": "Wader"}, enumerations={"1A": "5", "2A": "5"})
    new = crossword.replace(puzzle, {"CABIN": "at sea: Lost: see notes"}).crossword
    assert new.clue(new.slots[0]) == "Lost: see notes (2,3)"


def test_a_word_with_the_same_root_comes_last():
    words = WordList({"INHALER": 70, "INHALES": 80, "INSULAR": 70})
    assert rows_of(crossword.replace(Grid(["INHALER"]), "1A", words)) == ["INSULAR"]


def test_blocks_keep_to_the_usual_limits_if_they_can(monkeypatch):
    words = {*entries_of(OPEN), *entries_of(CORNERED)}
    other = ["ABC#", "EFGH", "IJKL", "#NOP"]
    limits = {tuple(CORNERED): {"blocks": rules.Excess("blocks", 2, 1)}}
    monkeypatch.setattr(_blocks, "excesses", lambda grid, style: limits.get(grid.rows, {}))
    assert rows_of(crossword.replace(Grid(OPEN), "ABCD", {*words, *entries_of(other)})) == other
    result = crossword.replace(Grid(OPEN), "ABCD", words)
    assert "there are now 2 blocks, where the usual most for this size is 1" in result.remarks


def test_a_rebus_stays_in_its_square():
    grid = Grid(["HHS"], rebus={(0, 0): "HEART"})
    result = crossword.replace(grid, "1A", ["HEARTHS", "HEARTED", "ODE"])
    assert [change.after for change in result.changes] == ["HEARTED"]
    assert result.crossword.rebus == {(0, 0): "HEART"}


def test_an_unfilled_slot_stays_so_and_can_still_be_filled():
    grid = Grid(["CAB", "##.", "##."])
    words = WordList({"CAB": 50, "CAP": 60, "CAT": 50, "BUS": 50, "TOY": 50})
    assert rows_of(crossword.replace(grid, "CAB", words)) == ["CAT", "##.", "##."]


def test_a_longer_unfilled_crossing_is_no_obstacle():
    grid = Grid(["CAST", ".###", ".###", ".###", ".###"])
    words = WordList({"CAST": 50, "MAST": 60, "COST": 50, "CRANE": 50})
    assert rows_of(crossword.replace(grid, "CAST", words)) == ["COST", *grid.rows[1:]]


@pytest.mark.parametrize("twin", ["...", "EEL"])
def test_a_reference_stays_with_its_own_slot_when_another_reads_the_same(twin):
    puzzle = Crossword(Grid(["CAB", "###", twin, "###", twin]), notes="2-Across, then 3-Across")
    words = WordList({"CAB": 50, "CAP": 50, "EEL": 50})
    assert crossword.replace(puzzle, "CAB", words).crossword.notes == "2-Across, then 3-Across"


def test_twin_answers_keep_their_own_clues_when_a_block_moves():
    twins = ["####", "EEL#", "####", "EEL#"]
    puzzle = Crossword(Grid(["CAB#", *twins]), {"2A": "Conger", "3A": "Moray"})
    assert with_grid(puzzle, Grid(["####", *twins]), []).clues == {"1A": "Conger", "2A": "Moray"}


def test_a_theme_entry_goes_only_when_it_is_unlocked():
    puzzle = Crossword(Grid(SMALL), theme=("CAB",))
    words = [*SMALL_WORDS, "PET"]
    assert "1A CAB is a theme entry" in crossword.replace(puzzle, {"CAB": "CAP"}, words).reason
    assert crossword.replace(puzzle, {"CAB": "CAP"}, words, unlock="CAB").crossword.theme == (
        "CAP",
    )


def test_a_block_moves_as_a_last_resort_and_references_follow():
    words = {*entries_of(OPEN), *entries_of(CORNERED)}
    clues = {slot.name: "Some letters" for slot in Grid(OPEN).slots} | {"5A": "Before 6-Across"}
    puzzle = Crossword(Grid(OPEN), clues)
    result = crossword.replace(puzzle, "ABCD", words)
    assert (rows_of(result), result.moved) == (CORNERED, ((0, 0), (3, 3)))
    assert "blocks had to change" in result.remarks[0]
    assert result.crossword.clues["4A"] == "Before 5-Across"
    assert "your clue for ABCD went with it: Some letters" in result.remarks
    assert not crossword.replace(puzzle, "ABCD", words, same_blocks=True)
    assert not crossword.replace(puzzle, "ABCD", words, keep="MNOP")
    assert crossword.replace(puzzle, "ABCD", {*words, "ZBCD", "ZEIM"}).moved == ()


def test_the_words_for_a_full_slot_need_crossings_that_can_give_way():
    words = WordList(dict.fromkeys([*SMALL_WORDS, "NAP", "CAP", "CAR", "PET", "NOW"], 50))
    found = contenders(Request(Crossword(Grid(SMALL)), {"1A": None}, words), 10, Budget(None))
    assert [(each.word, each.others) for each in found] == [("CAP", 1), ("NAP", 2)]


def test_each_word_that_is_offered_changes_as_much_as_it_says():
    found = contenders(Request(ELEMENTS, {"TOO": None}), 10, Budget(None))
    counted = {each.word: each.others for each in found if each.others}
    assert counted
    for word, others in counted.items():
        assert len(crossword.replace(ELEMENTS, {"TOO": word}).changes) == 1 + others


def test_a_reference_to_an_entry_that_went_is_marked_and_reported():
    puzzle = ELEMENTS.with_clues({"ROAST": "Unlike {TOO}"})
    new = crossword.replace(puzzle, "TOO").crossword
    assert new.clues["1A"] == "Unlike ?-Across"
    for broken, count in ((new, 1), (new.with_clues({"ROAST": "Unlike {TOO}"}), 1), (puzzle, 0)):
        assert [each.rule for each in crossword.check(broken).problems].count("dangling") == count


def test_a_reference_follows_a_theme_entry_that_is_swapped():
    puzzle = Crossword(Grid(SMALL), {"4A": "Under 1-Across"}, theme=("CAB",))
    new = crossword.replace(puzzle, {"CAB": "CAP"}, [*SMALL_WORDS, "PET"], unlock="CAB").crossword
    assert new.clues["4A"] == "Under 1-Across"


@pytest.mark.slow
def test_no_other_pattern_is_unsound():
    terms = _request.terms_for(Request(replace(ELEMENTS, theme=()), {"TOO": None}))
    terms = replace(terms, holders={})
    patterns = _blocks.other_patterns(terms, ELEMENTS.grid, list(ELEMENTS.slots))
    assert patterns
    assert [fault for grid in patterns for fault in editor.pattern_faults(grid.rows)] == []


@pytest.mark.parametrize(
    ("entries", "options", "cause"),
    [
        ("ORKS", {}, "did you mean ORCS"),
        ("99A", {}, "99A"),
        ([], {}, "name an entry"),
        ({"ORCS": "OWL"}, {}, "OWL has 3 letters, but 10A has 4"),
        ({"ORCS": "MOON"}, {}, "in the grid already, at 16A"),
        ({"ORCS": "AREA", "ROMAN": "WOMAN"}, {}, "disagrees"),
        ("ORCS", {"keep": "10A"}, "both kept and changed"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(entries, options, cause):
    with pytest.raises(InputError, match=cause):
        crossword.replace(ELEMENTS, entries, **options)


def test_the_command_lists_what_changed_and_saves_only_when_asked(clew, write):
    path = write("mine.txt", FILE.read_text())
    data = json.loads(clew("crossword", "replace", path, "orcs", "48A", "--json").out)
    assert path.read_text() == FILE.read_text()
    old = entries_of(ELEMENTS.grid.rows)
    new = [clue for clue in data["clues"] if clue["answer"] not in old]
    assert {*data["changed"]} == {f"{clue['number']}{clue['direction'][0].upper()}" for clue in new}
    assert {"10A", "48A"} <= {*data["changed"]}
    ran = clew("crossword", "replace", path, "orcs", "48A", "-o", path)
    assert (ran.status, "10A ORCS to " in ran.err) == (0, True)
    assert list(crossword.read(path).grid.rows) == data["grid"]


@pytest.mark.slow
def test_the_command_puts_in_a_word_with_its_clue(clew):
    clew("crossword", "replace", FILE, "TOO=Zoë: Your niece", "-o", "a.ipuz")
    puzzle = crossword.read("a.ipuz")
    assert (clues_of(puzzle)["ZOE"], puzzle.kept) == ("Your niece", ("ZOE",))


def test_the_command_changes_nothing_if_it_cannot_be_done(clew, write):
    path = write("mine.txt", FILE.read_text())
    ran = clew("crossword", "replace", path, "SEEMED=SECOND", "-o", path)
    assert ran.status == 1
    assert "would change 17A FIREESCAPE (a theme entry)" in ran.err
    assert path.read_text() == FILE.read_text()


def assert_remembers(puzzle):
    memory = (puzzle.theme, puzzle.kept, puzzle.free, puzzle.rejected)
    assert memory == (("COW",), ("CAT",), ("TANGERINE",), ("NYE", "OLEG"))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_format_remembers_which_entries_are_whose(suffix, tmp_path):
    stored = crossword.read(FIXTURES / f"revised-1{suffix}")
    assert_remembers(stored)
    for other in SUFFIXES:
        crossword.write(stored, tmp_path / f"a{other}")
        assert_remembers(crossword.read(tmp_path / f"a{other}"))


def test_a_drawing_with_no_clues_remembers_what_was_typed_in_it(clew, write):
    words = write("words.txt", "\n".join([*SMALL_WORDS, "CAP", "PET"]))
    clew("crossword", "fill", write("a.txt", "..B\n.RE\n..T"), "--words", words, "-o", "b.txt")
    assert Path("b.txt").read_text().splitlines() == [*SMALL, "// Kept entries: BET"]
    ran = clew("crossword", "replace", "b.txt", "CAB", "--words", words)
    assert "3D BET (one of your own)" in ran.err


def test_a_typed_line_of_entries_is_told_from_notes(write):
    typed = "kept entries: add up, Eros\nTheme entries: each starts with an element"
    puzzle = crossword.read(write("a.txt", FILE.read_text() + typed))
    assert (puzzle.kept, puzzle.theme) == (("ADDUP", "EROS"), ELEMENTS.theme)
    assert puzzle.notes == "Theme entries: each starts with an element"


def test_a_long_entry_may_change_only_if_a_search_chose_it():
    puzzle = Crossword(Grid(["CAT", *(f"##{letter}" for letter in "ANGERINE")]))
    words = ["CAT", "TANGERINE", "CAP", "PINEAPPLE"]
    assert "(a long entry)" in crossword.replace(puzzle, "CAT", words, same_blocks=True).reason
    result = crossword.replace(replace(puzzle, free=("TANGERINE",)), "CAT", words)
    assert "PINEAPPLE" in result.crossword.free


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("With 20-Across, a saying", "With <20A>-Across, a saying"),
        ("1-, 2- and 3-Down", "<1D>-, <2D>- and <3D>-Down"),
        ("Like 20A and 7d", "Like <20A>A and <7D>d"),
        ("(see also 4, 14)", "(see also <4D>, <14A>)"),
        ("See 3D", "See <3D>D"),
        ("2D art in 6A", "2D art in <6A>A"),
        ("Shown in 3D", "Shown in 3D"),
        ("$5 down, 10% down, 2.5 across", "$5 down, 10% down, 2.5 across"),
        ("See 3 ships at 9 Downing Street", "See 3 ships at 9 Downing Street"),
    ],
)
def test_references_are_told_from_other_numbers(text, expected):
    assert references.renumbered(text, ELEMENTS.grid, lambda slot: f"<{slot.name}>") == expected
