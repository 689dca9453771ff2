"""Replacing an entry on the desk."""

from playwright.sync_api import expect

from clew import crossword
from tests.crossword.test_replacing import CORNERED, OPEN, SMALL, SMALL_WORDS, entries_of
from tests.processes import EXAMPLES
from tests.web.driving import choose, enter, press, square
from tests.web.test_desk import filled, opened, rows, saved

WORDS = "\n".join([*SMALL_WORDS, "CAP;60", "PET", "NAB", "NOW"])


def opened_with_words(page, path, words):
    opened(page, path)
    page.locator("#desk-list").set_input_files(words)
    expect(page.locator("#desk-lists")).to_contain_text(words.name)


def test_one_click_replaces_an_entry_and_the_clues_follow(page):
    path = EXAMPLES / "elements.txt"
    opened(page, path)
    press(page, "Replace")
    expect(page.locator("#desk-report")).to_contain_text("Changed 1A ROAST to ")
    enter(page)
    expected = crossword.replace(crossword.read(path), "ROAST").crossword
    puzzle = crossword.read(saved(page, ".ipuz"))
    assert (puzzle.grid, puzzle.clues) == (expected.grid, expected.clues)
    assert (puzzle.theme, puzzle.kept, puzzle.rejected) == (expected.theme, (), ("ROAST",))


def test_another_way_takes_the_place_of_the_first(page, write):
    opened_with_words(page, write("a.txt", "\n".join(SMALL)), write("w.txt", WORDS))
    press(page, "Replace")
    expect(page.locator("#desk-ways button")).to_have_text(["CAP with PET", "NAB with NOW"])
    assert rows(page) == ["CAP", "ORE", "WET"]
    press(page, "NAB with NOW")
    assert rows(page) == ["NAB", "ORE", "WET"]
    press(page, "Undo")
    press(page, "Undo")
    expect(page.locator("#desk-ways")).to_be_hidden()
    assert rows(page) == SMALL


def test_a_full_slot_offers_words_for_which_its_crossings_give_way(page, write):
    opened_with_words(page, write("a.txt", "\n".join(SMALL)), write("w.txt", WORDS))
    expect(page.locator("#desk-giving span")).to_have_text(["CAP", "NAB"])
    page.locator("#desk-giving button", has_text="NAB").click()
    expect(page.locator("#desk-report")).to_have_text("Changed 1A CAB to NAB and 1D COW to NOW.")
    assert crossword.read(saved(page, ".ipuz")).kept == ("NAB",)


def test_a_theme_entry_holds_another_until_it_is_let_go(page, write):
    listing = "\n".join([*SMALL, "", "Theme entries: BET"])
    opened_with_words(page, write("a.txt", listing), write("w.txt", WORDS))
    page.locator("#desk-entry").fill("cap")
    press(page, "Replace")
    expect(page.locator("#desk-report")).to_contain_text("would change 3D BET (a theme entry)")
    expect(page.locator("#desk-board .fault")).to_have_count(3)
    assert rows(page) == SMALL
    press(page, "Let BET change")
    expect(square(page, "desk", 0, 2)).to_contain_text("P")


def test_references_follow_a_block_that_moves(page, write, tmp_path):
    puzzle = crossword.Crossword(crossword.Grid(OPEN), notes="Start with 6-Across")
    crossword.write(puzzle, tmp_path / "a.ipuz")
    words = write("w.txt", "\n".join(entries_of(OPEN) + entries_of(CORNERED)))
    opened_with_words(page, tmp_path / "a.ipuz", words)
    press(page, "Replace")
    expect(page.locator("#desk-report")).to_contain_text("Blocks had to change")
    moved = crossword.read(saved(page, ".ipuz"))
    assert (list(moved.grid.rows), moved.notes) == (CORNERED, "Start with 5-Across")


def test_typed_letters_stay_until_they_are_let_go(page, write):
    opened_with_words(page, write("a.txt", "C..\n...\n..."), write("w.txt", WORDS))
    filled(page)
    first = rows(page)[0]
    press(page, "Replace")
    expect(page.locator("#desk-report")).to_contain_text(f"Changed 1A {first} to C")
    second = rows(page)[0]
    expect(page.locator("#desk-board .own")).to_have_text(["C"])
    page.locator("#desk-entry").fill("nab")
    press(page, "Replace")
    expect(page.locator("#desk-report")).to_contain_text(f"Changed 1A {second} to NAB")


def test_a_clue_that_names_a_replaced_entry_is_pointed_out(page):
    opened(page, EXAMPLES / "elements.txt")
    choose(page, "Clues")
    page.get_by_label("Clue for 6A", exact=True).fill("Beside {ROAST}")
    page.get_by_label("Clue for 10A", exact=True).fill("Not {ELVES}")
    page.get_by_label("Clue for 16A", exact=True).fill("Over {FIRE ESCAPE}")
    square(page, "desk", 0, 0).click()
    press(page, "Replace")
    expect(page.get_by_label("Clue for 6A", exact=True)).to_have_value("Beside ?-Across")
    choose(page, "Report")
    expect(page.locator("#desk-problems li", has_text="is gone")).to_have_text(
        ["These clues refer to an entry that is gone: 6A, 10A."]
    )


def test_writing_over_the_theme_is_told(page):
    opened(page, EXAMPLES / "elements.txt")
    square(page, "desk", 2, 1).click()
    page.locator("#desk-entry").fill("fireengine")
    press(page, "Write")
    expect(page.locator("#messages")).to_contain_text("wrote over the theme's FIREESCAPE")
    press(page, "Take it back")
    assert rows(page)[2].startswith("FIREESCAPE")
