"""Clues, their lengths and their references stay true when the grid changes under them."""

import random
import re

import pytest
from playwright.sync_api import expect

from clew import crossword
from clew.crossword import Crossword, Grid
from tests.web.driving import choose, downloaded, go, press, square, stored

PUZZLE = Crossword(
    Grid(["ASIDE", "L###A", "PASTS"]),
    {"1A": "See 3-Across", "3A": "With 1- and 2-Down, 3D films", "1D": "Peak", "2D": "See 3"},
    enumerations={"1A": "1-4", "3A": "5"},
    notes="Start at 3 across.",
)


@pytest.fixture
def desk(page, tmp_path):
    crossword.write(PUZZLE, tmp_path / "a.ipuz")
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(tmp_path / "a.ipuz")
    expect(square(page, "desk", 0, 0)).to_have_text("A")
    page.locator("#desk-more summary").click()
    page.locator("#desk-symmetry").select_option("none")
    choose(page, "Clues")
    return page


def as_downloaded(page):
    press(page, "Download…")
    page.locator("#desk-format").select_option(".ipuz")
    return crossword.read(downloaded(page, "Download"))


def block(page, row, col):
    square(page, "desk", row, col).click()
    page.keyboard.press(".")


def test_a_new_word_has_its_own_lengths(desk):
    lengths = desk.get_by_label("Lengths for 1A")
    for word, expected in (("abide", "5"), ("atsea", "2,3"), ("aside", "1-4")):
        desk.locator("#desk-entry").fill(word)
        press(desk, "Write")
        expect(lengths).to_have_value(expected)
        assert as_downloaded(desk).enumerations["1A"] == expected


def test_lengths_that_are_typed_for_a_new_word_stay(desk):
    square(desk, "desk", 0, 1).click()
    desk.keyboard.type("zz")
    desk.get_by_label("Clue for 1A", exact=True).fill("New")
    expect(desk.get_by_label("Lengths for 1A")).to_have_value("5")
    desk.get_by_label("Lengths for 1A").fill("3,2")
    assert as_downloaded(desk).enumerations["1A"] == "3,2"


def test_a_block_on_a_first_square_keeps_the_clues_and_their_references(desk):
    block(desk, 0, 0)
    puzzle = as_downloaded(desk)
    assert puzzle.clues == {
        "1A": "See 4-Across",
        "4A": "With 3- and 2-Down, 3D films",
        "2D": "See 4",
        "3D": "Peak",
    }
    assert (puzzle.notes, puzzle.enumerations["1A"]) == ("Start at 4 across.", "4")
    expect(desk.locator(".outdated").first).to_contain_text("Written for ASIDE")
    block(desk, 0, 0)
    desk.keyboard.press("a")
    assert as_downloaded(desk) == PUZZLE


def test_an_entry_that_is_gone_is_named_and_can_be_had_back(desk):
    before = stored(desk, "crossword")
    block(desk, 1, 0)
    expect(desk.locator("#messages")).to_contain_text("The clue of what was 1 down is put by")
    expect(desk.get_by_label("Clue for 3A")).to_have_value("With ?- and 2-Down, 3D films")
    press(desk, "Take it back")
    assert stored(desk, "crossword") == before


def test_what_counts_as_a_reference(page):
    cases = {
        "See 20-Across": "See 21-Across",
        "17-, 23- and 45-Down, e.g.": "18-, 24- and 46-Down, e.g.",
        "Like 5 or 6 across; not 7dn": "Like 6 or 7 across; not 8dn",
        "see 12A, and See also 3": "see 13A, and See also 4",
        "Carries 17A and 2D, or 16d": "Carries 18A and 3D, or 17d",
        "See 3D": "See 4D",
        "See 5, 9 (4,5)": "See 6, 10 (4,5)",
        "<i>Odd</i> 1 Down": "<i>Odd</i> 2 Down",
    }
    others = ["3D film", "Shown in 3D", "See 4 ships", "£5 down", "20 acres", "2 downs", "9 A.M."]
    changed = page.evaluate(
        """async texts => {
            const { withReferences } = await import('/scripts/crossword/references.js');
            return texts.map(text => withReferences(text, number => +number + 1));
        }""",
        [*cases, *others],
    )
    assert changed == [*cases.values(), *others]


def test_the_page_numbers_any_grid_as_the_library_does(page):
    rng = random.Random(1)
    grids = []
    for _ in range(100):
        height, width = rng.randint(2, 7), rng.randint(2, 7)
        rows = ["".join(rng.choices("#.Ж", [1, 3, 1], k=width)) for _ in range(height)]
        rows[0] = ".." + rows[0][2:]
        bars = [(rng.randrange(1, height), rng.randrange(width - 1), "right") for _ in range(2)]
        bars.append((rng.randrange(height - 1), rng.randrange(width), "below"))
        grids.append({"rows": rows, "bars": bars, "labels": {}})
    found = page.evaluate(
        """async grids => grids.map((await import('/scripts/crossword/renumbering.js')).slotsOf)""",
        grids,
    )
    for grid, slots in zip(grids, found, strict=True):
        expected = Grid(grid["rows"], bars=grid["bars"]).slots
        assert {
            slot["number"] + slot["direction"][0].upper(): tuple(map(tuple, slot["cells"]))
            for slot in slots
        } == {slot.name: tuple(slot.cells) for slot in expected}


def test_a_download_and_a_book_point_out_clues_that_are_no_longer_true(desk):
    block(desk, 1, 0)
    square(desk, "desk", 0, 1).click()
    desk.keyboard.press("b")
    expected = "for other words: 1A. .*refer to an entry that is gone: 3A"
    as_downloaded(desk)
    expect(desk.locator("#messages")).to_contain_text(re.compile(expected))
    go(desk, "print")
    desk.get_by_label("Add a section").select_option("library")
    desk.get_by_label("a.ipuz").check()
    expect(desk.locator("#print-status")).to_contain_text(re.compile(f"“a.ipuz”: .*{expected}"))


def test_a_new_clue_or_a_typed_phrase_gets_its_lengths(desk):
    desk.locator("#desk-entry").fill("ab-i de")
    press(desk, "Write")
    clue = desk.get_by_label("Clue for 2D", exact=True)
    clue.fill("")
    clue.fill("New")
    assert as_downloaded(desk).enumerations == {"1A": "2-1,2", "3A": "5", "2D": "3"}
