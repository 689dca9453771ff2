import pypdfium2
import pytest
from playwright.sync_api import expect

from clew import sudoku
from tests.sudoku.oracle import CLASSIC, are_solutions, digits
from tests.web.driving import answer_dialog, downloaded, enter, library, press, square, stored


@pytest.fixture
def classic(page):
    answer_dialog(page, "Paste…", CLASSIC)
    expect(square(page, "sudoku", 0, 0)).to_have_text("5")
    return page


def test_shading_entering_and_undoing(classic):
    page = classic
    square(page, "sudoku", 2, 2).click()
    expect(page.locator("#sudoku-board .same")).to_have_count(5)
    expect(page.locator("#sudoku-board .cell:not(.shaded)")).to_have_count(7)
    expect(page.locator("#frequencies b").first).to_have_text("6")
    square(page, "sudoku", 0, 2).dblclick()
    page.locator("#picker").get_by_role("button", name="5").click()
    expect(page.locator(".clash")).to_have_count(2)
    expect(page.locator("#sudoku-status")).to_have_text("There are two 5s in row 1.")
    page.keyboard.press("4")
    expect(page.locator("#sudoku-status")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    press(page, "Pencil")
    page.keyboard.type("26")
    expect(square(page, "sudoku", 0, 3)).to_have_text("26")
    enter(page)
    page.keyboard.press("Control+z")
    expect(square(page, "sudoku", 0, 3)).to_have_text("2")
    press(page, "Redo")
    square(page, "sudoku", 0, 8).click()
    page.keyboard.press("2")
    expect(square(page, "sudoku", 0, 3)).to_have_text("6")


def test_check_and_hint_name_a_wrong_digit_that_clashes_with_nothing(classic):
    page = classic
    square(page, "sudoku", 0, 2).click()
    for button in ("Check", "Hint"):
        page.keyboard.press("1")
        press(page, button)
        expect(page.locator("#sudoku-status")).to_have_text("The digit at r1c3 is wrong.")
        expect(page.locator("#sudoku-board .wrong")).to_have_text(["1"])
        page.keyboard.press("Control+z")
        expect(page.locator("#sudoku-status")).to_be_hidden()
    press(page, "Check")
    expect(page.locator("#sudoku-status")).to_have_text("There is no mistake so far.")
    press(page, "Mark all")
    page.keyboard.type("p4")
    press(page, "Hint")
    expect(page.locator("#sudoku-status")).to_contain_text("missing from the pencil marks at r1c3")


def test_setting_is_apart_from_solving(page):
    square(page, "sudoku", 0, 3).click()
    page.keyboard.press("1")
    expect(square(page, "sudoku", 0, 3)).to_have_text("5")
    expect(page.locator("#sudoku-status")).to_contain_text("is a given")
    press(page, "Type one in")
    page.keyboard.type("0000000000.7")
    expect(square(page, "sudoku", 1, 2)).to_have_text("7")
    press(page, "Start solving")
    expect(page.locator("#sudoku-status")).to_contain_text("more than one solution")
    square(page, "sudoku", 4, 4).click()
    page.keyboard.press("9")
    printed = pypdfium2.PdfDocument(downloaded(page, "Print").read_bytes())
    assert printed[0].get_textpage().get_text_range().split() == ["7"]


def test_lessons_solving_and_printing(classic):
    page = classic
    press(page, "Hint")
    expect(page.locator("#lesson .caption")).to_contain_text("fits only at r1c6")
    expect(page.locator(".placed")).to_have_text("8")
    press(page, "Keep this position")
    assert stored(page, "sudoku")["cells"][5] == 8
    for lesson, title in (("Colouring method", "Colouring for"), ("Explain all", "Hidden single")):
        press(page, lesson)
        expect(page.locator("#lesson-title")).to_contain_text(title)
        forward = page.locator("#lesson").get_by_label("Step forward")
        place = forward.bounding_box()
        page.locator("#lesson input").press("End")
        expect(page.locator("#lesson .caption")).to_have_text("Solved.")
        assert forward.bounding_box() == place
        press(page, "Close")
    press(page, "Solve")
    expect(page.locator("#sudoku-status")).to_contain_text("unique")
    assert are_solutions(digits(CLASSIC), stored(page, "sudoku")["cells"])
    assert len(pypdfium2.PdfDocument(downloaded(page, "Print").read_bytes())) == 2


def test_a_kept_removal_is_not_hinted_again(page):
    puzzle = "....6...9.....2.147.9....5.6..3...7.9.......2.2...1..8.7....9.538.2.....1...4...."
    removal = next(step for step in sudoku.explain(puzzle).steps if not step.placements)
    answer_dialog(page, "Paste…", removal.grid.line)
    expect(page.locator("#item-name")).to_have_value("Pasted sudoku")
    press(page, "Hint")
    expect(page.locator("#lesson .caption")).to_have_text(removal.text)
    press(page, "Keep this position")
    row, col, digit = removal.eliminations[0]
    assert not stored(page, "sudoku")["marks"][9 * (row - 1) + col - 1] >> (digit - 1) & 1
    press(page, "Hint")
    expect(page.locator("#lesson")).to_be_visible()
    expect(page.locator("#lesson .caption")).not_to_have_text(removal.text)


def test_a_bad_paste_changes_nothing_and_a_preset_can_be_chosen_twice(classic):
    page = classic
    answer_dialog(page, "Paste…", CLASSIC[:-1])
    expect(page.locator(".message.error")).to_contain_text("80 cells, not 81")
    assert stored(page, "sudoku")["givens"] == list(digits(CLASSIC))
    for _ in range(2):
        page.locator("#sudoku-preset").select_option(label="Chains")
        square(page, "sudoku", 0, 1).click()
        expect(square(page, "sudoku", 0, 1)).to_have_text("")
        page.keyboard.press("3")
    assert {"Chains", "Chains 2"} < {item["name"] for item in library(page).values()}
