"""Word searches, codewords, fill-ins and arrowwords: on a page to play on, and in the workbench."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clew import book, crossword, wordsearch
from tests.crossword import varieties
from tests.processes import ROOT
from tests.web.driving import (
    answer_dialog,
    cell,
    choose,
    downloaded,
    enter,
    go,
    press,
    stored,
    text_of_pdf,
)
from tests.wordsearch import oracle

FIXTURES = ROOT / "tests/fixtures"
POND = wordsearch.generate(
    ["frog", "newt", "heron", "reed"], level="hard", message="Hop on", seed=1
)
CODEWORD = crossword.read(FIXTURES / "codeword-1.ipuz")
ARROWWORD = crossword.read(FIXTURES / "arrowword-1.ipuz")
FILL_IN = crossword.as_fill_in(CODEWORD)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def centre(page, square):
    box = cell(page, *square).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, wobble=0):
    page.mouse.move(*centre(page, start))
    page.mouse.down()
    x, y = centre(page, end)
    page.mouse.move(x + wobble, y - wobble, steps=3)
    page.mouse.up()


@pytest.mark.parametrize("answers", [True, False])
def test_words_are_found_by_dragging_tapping_and_the_keyboard(opened, answers):
    page = opened(book.html([POND], answers=answers))
    dragged, backwards, tapped, keyed = (word.cells for word in POND.words)
    drag(page, dragged[0], dragged[-2])
    expect(page.get_by_role("status")).to_have_text("That is not one of the words.")
    drag(page, dragged[0], dragged[-1], wobble=9)
    drag(page, backwards[-1], backwards[0])
    cell(page, *tapped[0]).click()
    cell(page, *tapped[-1]).click()
    page.reload()
    expect(page.locator(".to-find s")).to_have_text(["FROG", "HERON", "NEWT"])
    cell(page, 0, 0).focus()
    for (row, col), (to_row, to_col) in (((0, 0), keyed[0]), (keyed[0], keyed[-1])):
        for key, count in (
            ("Down", to_row - row),
            ("Up", row - to_row),
            ("Right", to_col - col),
            ("Left", col - to_col),
        ):
            for _ in range(count):
                page.keyboard.press(f"Arrow{key}")
        page.keyboard.press("Space")
    expect(page.get_by_role("status")).to_have_text("Solved. Well done!")
    expect(page.locator(".message b")).to_have_text("HOP ON")
    expect(page.locator(".rings .found")).to_have_count(4)


def test_a_hebrew_word_search_is_dragged_from_the_right(opened):
    puzzle = wordsearch.generate(["שלום", "כלבים"], level="child", seed=1)
    page = opened(book.html([puzzle]))
    assert centre(page, (0, 0))[0] > centre(page, (0, 1))[0]
    for word in puzzle.words:
        drag(page, word.cells[0], word.cells[-1])
    expect(page.get_by_role("status")).to_have_text("Solved. Well done!")


def test_a_letter_of_a_codeword_fills_all_its_squares(opened):
    page = opened(book.html([CODEWORD]))
    expect(page.locator(".alphabet s")).to_have_text(["A"])
    cell(page, 1, 2).click()
    page.keyboard.press("t")
    expect(cell(page, 2, 1)).to_have_text("T")
    cell(page, 0, 2).click()
    page.keyboard.press("t")
    expect(cell(page, 2, 1)).to_have_text("")
    cell(page, 0, 0).click()
    page.keyboard.press("a")
    expect(page.get_by_role("status")).to_have_text("A is given, and has another number.")
    for square, letter in (((0, 0), "c"), ((2, 0), "b"), ((2, 2), "w"), ((2, 1), "o")):
        cell(page, *square).click()
        page.keyboard.press(letter)
    expect(page.get_by_role("status")).to_have_text("Solved. Well done!")
    expect(page.locator(".lists .box")).to_have_text(list("WTAOBC"))


def test_a_word_of_a_fill_in_is_written_by_a_click(opened):
    page = opened(book.html([FILL_IN]))
    press(page, "CAT")
    expect(page.locator(".to-fit s")).to_have_text(["CAT"])
    expect(page.locator(".clue")).to_have_text("3 letters: BOW, CAB, TOW")
    expect(page.locator(".cell[data-number]")).to_have_count(0)


def test_on_a_phone_an_arrowwords_clue_is_shown_large(opened):
    page = opened(book.html([ARROWWORD]), **PHONE)
    expect(page.locator(".arrows")).to_contain_text("Chap")
    cell(page, 2, 0).tap()
    expect(page.locator(".clue")).to_have_text("→ Chap")
    assert (
        page.locator(".clue").evaluate("clue => parseFloat(getComputedStyle(clue).fontSize)") >= 18
    )
    for letter in "MAN":
        press(page, letter)
    expect(page.locator(".strip .box")).to_have_text(["", "A", "M"])
    board, arrows = (page.locator(each).bounding_box() for each in (".board", ".arrows"))
    assert all(abs(board[key] - arrows[key]) <= 4 for key in board)


@pytest.mark.parametrize("puzzle", [POND, CODEWORD, FILL_IN, ARROWWORD], ids=range(4))
def test_each_page_is_accessible_and_fits_a_phone(opened, puzzle):
    page = opened(book.html([puzzle]), bypass_csp=True, **PHONE)
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".board").bounding_box()["width"] >= 150


def homes(state):
    puzzle = state["puzzle"]
    return dict(zip((word for word, _ in puzzle["words"]), puzzle["ends"], strict=True))


def test_a_word_search_is_made_changed_and_printed(page):
    go(page, "wordsearch")
    status, words = page.locator("#hunt-status"), page.locator("#hunt-form [name=words]")
    expect(status).to_contain_text("12 words in")
    press(page, "From my words")
    words.fill("frog\nnewt\nheron")
    press(page, "Update the grid")
    expect(status).to_contain_text("3 words in")
    before = homes(stored(page, "wordsearch"))
    words.fill("frog\nnewt\nheron\nreed")
    press(page, "Update the grid")
    expect(status).to_contain_text("4 words in")
    page.locator("#hunt-form [name=lowerCase]").check()
    expect(page.locator("#hunt-board")).to_contain_text("f")
    enter(page)
    state = stored(page, "wordsearch")
    assert before.items() < homes(state).items()
    assert len(oracle.places(state["puzzle"]["cells"], "reed")) == 1
    with page.expect_download() as waiting:
        page.locator("#hunt-download").select_option("letter")
    assert "heron" in text_of_pdf(waiting.value.path())[0]
    press(page, "Test-solve")
    expect(page.locator("#test .to-find li")).to_have_count(4)


def test_a_topic_and_a_file_fill_the_form(page):
    go(page, "wordsearch")
    page.locator("#hunt-topic").select_option(label="Космос")
    expect(page.locator("#item-name")).to_have_value("Космос")
    expect(page.locator("#hunt-language")).to_have_value("ru")
    page.locator("#hunt-open").set_input_files(FIXTURES / "wordsearch-1.ipuz")
    expect(page.locator("#hunt-form [name=message]")).to_have_value("Jump in")
    go(page, "print")
    page.locator("#print-add").select_option("library")
    page.get_by_label("Pond (word search)").check()
    assert "clew:wordsearch" in downloaded(page, "Plan").read_text("utf-8")


def test_the_desk_makes_an_arrowword_and_shows_its_clues(page):
    go(page, "crossword")
    answer_dialog(
        page, "Make a puzzle…", size=7, style="Arrowword", language="Русский", solutionWord="кот"
    )
    expect(page.locator("#desk-board .mark")).to_have_count(3, timeout=120_000)
    expect(page.locator("#desk-arrows text").first).to_be_visible()
    assert stored(page, "crossword")["language"] == "ru"
    press(page, "Test-solve")
    expect(page.locator("#test .as-arrowword")).to_be_visible()


def test_the_desk_prints_its_grid_as_a_codeword(page):
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(ROOT / "examples/ring.xd")
    expect(page.locator("#desk-board .own").first).to_be_visible()
    choose(page, "Clues")
    page.locator("#desk-form").select_option("codeword")
    press(page, "Download…")
    page.locator("#desk-format").select_option(".ipuz")
    data = crossword.read(downloaded(page, "Download")).to_dict()
    words = varieties.dictionary("en")
    assert varieties.codeword_solutions(data["grid"], varieties.starters_of(data), words) == 1
    assert stored(page, "crossword")["puzzle"]["clues"]
