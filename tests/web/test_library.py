"""The library's items: starting, deleting and undoing them."""

import pytest
from playwright.sync_api import expect

from clew.web.library import Library
from tests.processes import EXAMPLES
from tests.web.driving import (
    answer_dialog,
    enter,
    go,
    held_back,
    library,
    names,
    open_item,
    press,
    square,
    stored,
)


def test_new_work_is_a_new_item_and_deleting_can_be_undone(page):
    go(page, "crossword")
    page.keyboard.type("clew")
    page.locator("#item-name").fill("")
    page.keyboard.type("Mine")
    enter(page)
    expect(page.locator("#item-name")).to_have_value("Mine")
    answer_dialog(page, "New grid…", size=5, style="Blank")
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    expect(page.locator("#desk-board .cell")).to_have_count(16)
    go(page, "maze")
    square(page, "maze", 1, 3).click()
    page.locator("#maze-form [name=size]").press("Enter")
    expect(page.locator("#item-name")).to_have_value("9×9 maze")
    enter(page)
    assert names(page) == ["9×9 maze", "Maze", "Round the Ring", "5×5 grid", "Mine"]
    press(page, "Library")
    press(page, "Delete Mine")
    enter(page)
    press(page, "Library")
    page.get_by_text("Deleted").click()
    press(page, "Restore Mine")
    press(page, "Close")
    open_item(page, "Mine")
    expect(square(page, "desk", 0, 3)).to_have_text("W")
    press(page, "Undo")
    expect(square(page, "desk", 0, 3)).to_have_text("")


def test_a_preset_leaves_the_users_own_fractal_alone(page):
    go(page, "fractal")
    page.locator("#fractal-preset").select_option("your own")
    page.get_by_label("Rules, one a line").fill("F=F+F-F")
    page.locator("#fractal-preset").select_option("hilbert")
    expect(page.get_by_label("Axiom")).to_have_value("A")
    enter(page)
    assert names(page) == ["My fractal"]
    open_item(page, "My fractal")
    expect(page.get_by_label("Rules, one a line")).to_have_value("F=F+F-F")


def test_a_slow_new_puzzle_replaces_nothing(page):
    held = held_back(page, "sudoku.new")
    press(page, "New puzzle")
    square(page, "sudoku", 0, 0).click()
    page.keyboard.press("3")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    held[0].continue_()
    expect(page.locator("#messages")).to_contain_text("“Easy sudoku” is ready in the library")
    expect(square(page, "sudoku", 0, 0)).to_have_text("3")
    press(page, "Open")
    expect(page.locator("#item-name")).to_have_value("Easy sudoku")


# Each step rewrites 3,000 characters, so together they are more than a browser's storage holds.
LARGE_STEPS = """async count => {
    const { work } = await import('/scripts/crossword/desk.js');
    const store = await import('/scripts/library/store.js');
    for (let step = 1; step <= count; step++) {
        work.change(state => { state.puzzle.notes = `${step} `.padEnd(3000, 'x') });
        if (step % 100 === 0) await store.sync();
    }
}"""
UNDO_ALL = """async () => {
    const { work } = await import('/scripts/crossword/desk.js');
    const seen = [];
    while (work.item.past.length) {
        work.undo();
        seen.push(parseInt(work.state.puzzle.notes) || 0);
    }
    return seen;
}"""


@pytest.mark.parametrize("is_guest", [False, True], ids=["owner", "guest"])
def test_a_thousand_large_steps_undo_and_then_the_first_state(browser, served, is_guest):
    page = browser.new_page()
    enter(page, served.address if is_guest else served.as_owner())
    page.evaluate(LARGE_STEPS, 1100)
    enter(page)
    assert page.evaluate(UNDO_ALL) == [*range(1099, 99, -1), 0]
    expect(page.locator(".message")).to_have_count(0)
    page.close()


def test_the_original_is_one_click_away(page):
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    expect(square(page, "desk", 0, 0)).to_have_text("C")
    page.keyboard.type("zzzz")
    press(page, "Library")
    press(page, "Original Round the Ring")
    rows = {item["name"]: item["state"]["puzzle"]["rows"][0] for item in library(page).values()}
    assert rows == {"ring.xd": "ZZZZ", "Round the Ring (original)": "CLEW"}


def test_removing_for_good_takes_the_word_list_too(page, served, write):
    go(page, "crossword")
    page.locator("#desk-list").set_input_files(write("a.txt", "cats"))
    expect(page.locator(".word span")).to_have_text(["CATS"])
    key = stored(page, "crossword")["list"]["key"]
    assert Library(served.folder).word_list(key) == b"cats"
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Library")
    press(page, "Delete Crossword")
    page.locator("#library-bin summary").click()
    press(page, "Remove these for good")
    assert library(page) == {}
    assert Library(served.folder).word_list(key) is None


def test_no_key_reaches_the_board_behind_the_library(page):
    go(page, "crossword")
    page.keyboard.type("c")
    press(page, "Library")
    press(page, "Copy Crossword")
    page.keyboard.type("q")
    page.keyboard.press("Escape")
    expect(page.locator("#library")).to_be_hidden()
    expect(page.locator("#desk-board .own")).to_have_text(["C"])
