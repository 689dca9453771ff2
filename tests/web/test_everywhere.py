import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.driving import choose, go, press

# What must be in view together with each board.
VIEWS = {
    "sudoku": ["#sudoku-board", "#sudoku-pad", "#sudoku-hint"],
    "crossword": ["#desk-board", "#desk-entry", "#desk-fill"],
    "words": ["#words-board", "#watch-player", "#stack", "#tree"],
    "queens": ["#queens-board", "#watch-player", "#stack", "#tree"],
    "search": ["#search-board", "#watch-player", "#stack", "#tree"],
    "maze": ["#maze-board", "#watch-player", "#stack"],
    "fractal": ["#fractal-picture", "#watch-player"],
    "print": ["#print-show", "#print-preview"],
    "calc": ["#calc-tokens", "#watch-player", "#stack"],
}
SMALLEST_KEY = """() => {
    const keys = [...document.querySelectorAll('button, .button, select, .choice label, nav a')];
    const shown = keys.filter(key => key.offsetParent);
    return Math.min(...shown.flatMap(key => [key.offsetWidth, key.offsetHeight]));
}"""


def settled(page, view):
    go(page, view)
    page.wait_for_selector("body:not(.busy)")


@pytest.mark.parametrize("size", [(390, 720), (720, 390)], ids=str)
def test_a_phone_shows_each_board_with_its_controls(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for view, together in VIEWS.items():
        settled(page, view)
        for selector in together:
            expect(page.locator(selector), selector).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], view
        assert page.evaluate(SMALLEST_KEY) >= 44, view


def test_no_screen_has_a_serious_fault_of_accessibility(page):
    def faults():
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]

    for view in VIEWS:
        settled(page, view)
        assert faults() == [], view
    settled(page, "crossword")
    page.keyboard.type("qqq")
    for tab in ("Clues", "Details", "Report"):
        choose(page, tab)
        assert faults() == [], tab
    for dialog in ("Library", "Make a puzzle…", "Download…"):
        press(page, dialog)
        assert faults() == [], dialog
        page.keyboard.press("Escape")
    settled(page, "sudoku")
    press(page, "Hint")
    expect(page.locator("#lesson")).to_be_visible()
    assert faults() == []


def test_a_warning_stays_and_names_no_option(page, write):
    page.clock.install()
    go(page, "crossword")
    page.locator("#desk-list").set_input_files(write("a.txt", "домашняя\nработа".encode("cp1251")))
    expect(page.locator(".message.warning")).to_contain_text("if that is wrong, save it as UTF-8.")
    page.clock.run_for(120_000)
    page.keyboard.type("a")
    expect(page.locator(".message.warning")).to_be_visible()
