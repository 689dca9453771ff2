import pytest
from playwright.sync_api import expect

from clew import book
from tests.book.measuring import pages_of
from tests.processes import EXAMPLES
from tests.web.driving import downloaded, enter, go, press


def add(page, name):
    page.get_by_label("Add a section").select_option(label=name)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_book_with_no_toml(page):
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    expect(page.locator("#item-name")).to_have_value("Round the Ring")
    go(page, "print")
    page.get_by_role("textbox", name="Title", exact=True).fill('Ours & "theirs"')
    page.get_by_label("Language").select_option("es")
    page.get_by_label("How many").first.fill("2")
    press(page, "Remove section 2")
    add(page, "Puzzles from my library")
    page.get_by_label("Round the Ring").check()
    add(page, "My own text")
    page.get_by_label("Text, with").fill("Hola.\n\nAdiós.")
    press(page, "Move section 3 up")
    enter(page)
    press(page, "See the pages")
    expect(page.locator("#print-status")).to_contain_text("a paperback needs 24")
    printed = downloaded(page, "PDF").read_bytes()
    pages = pages_of(printed)
    expect(page.locator("#print-pages img")).to_have_count(len(pages))
    text = " ".join(own.text for own in pages)
    assert (
        text.index('Ours & "theirs"')
        < text.index("Adiós")
        < text.index("Horizontales 1 Ball of thread")
    )
    assert book.build(downloaded(page, "Plan")) == printed
    assert b"Ball of thread" in downloaded(page, "Page to play on").read_bytes()
    page.get_by_label("Paper").fill("1x1")
    expect(page.locator("#print-status")).to_contain_text("has changed")
    press(page, "See the pages")
    expect(page.locator(".message.error")).to_contain_text("Paper must be a4")


def test_a_setter_tests_a_crossword_in_the_solvers_player(page):
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    expect(page.locator("#item-name")).to_have_value("Round the Ring")
    press(page, "Test-solve")
    expect(page.locator("#test .clue")).to_contain_text("Ball of thread")
    page.keyboard.type("zzzz")
    press(page, "Check")
    expect(page.locator("#test .wrong")).to_have_count(4)
    press(page, "‹ Back to the workbench")
    expect(page.locator("#desk-board .cell").first).to_have_text("C")
