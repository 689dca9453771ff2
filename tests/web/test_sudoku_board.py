import pytest
from playwright.sync_api import expect

from clew import sudoku
from tests.sudoku.oracle import CLASSIC, are_solutions, digits
from tests.web.driving import (
    answer_dialog,
    choose,
    downloaded,
    enter,
    library,
    press,
    square,
    stored,
    text_of_pdf,
)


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
    page.locator("#item-name").fill("Draft")
    page.locator("#sudoku-language").select_option("de")
    assert [text.split() for text in text_of_pdf(downloaded(page, "Print"))] == [["Draft", "7"]]
    expect(page.locator("#messages")).to_contain_text("no answer key. There are several solutions")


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
    assert len(text_of_pdf(downloaded(page, "Print"))) == 2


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


def test_only_givens_count_and_setting_says_how_many_solutions_there_are(classic):
    page = classic
    count = page.locator("#sudoku-count")
    press(page, "Solve")
    expect(page.locator("#sudoku-status")).to_contain_text("The solution is unique")
    press(page, "Edit the puzzle")
    expect(count).to_have_text("There is exactly one solution.")
    expect(square(page, "sudoku", 0, 2)).to_have_text("")
    square(page, "sudoku", 0, 2).click()
    page.keyboard.press("1")
    expect(count).to_contain_text("There is no solution")
    press(page, "Clear")
    page.get_by_label("X", exact=True).check()
    page.keyboard.type("123")
    for row in (4, 6):
        expect(count).to_have_text("There are several solutions.")
        choose(page, "Cages")
        square(page, "sudoku", row, 0).click()
        square(page, "sudoku", row, 1).click()
        page.keyboard.type("9\n")
        press(page, "Solve")
        expect(page.locator("#sudoku-status")).to_contain_text("one of several")
        press(page, "Solve")
        expect(page.locator("#sudoku-status")).to_contain_text("one of several")
        press(page, "Edit the puzzle")


def test_a_players_digits_wait_out_of_sight_while_the_puzzle_is_edited(classic):
    page = classic
    square(page, "sudoku", 0, 2).click()
    page.keyboard.press("4")
    press(page, "Edit the puzzle")
    expect(square(page, "sudoku", 0, 2)).to_have_text("")
    press(page, "Start solving")
    expect(square(page, "sudoku", 0, 2)).to_have_text("4")


def test_clear_empties_the_board_and_can_be_undone(classic):
    press(classic, "Clear")
    assert not any(stored(classic, "sudoku")["cells"])
    press(classic, "Undo")
    assert stored(classic, "sudoku")["givens"] == list(digits(CLASSIC))


def test_rows_may_be_typed_with_spaces_and_line_ends_whatever_tool_was_in_hand(page):
    rows = [CLASSIC[at : at + 9] for at in range(0, 81, 9)]
    for text in (
        "\n".join(rows),
        " ".join(rows),
        "\n".join(f"{row[:3]} {row[3:6]} {row[6:]}".rstrip(".0 ") for row in rows),
    ):
        press(page, "Type one in")
        page.keyboard.type(text)
        state = stored(page, "sudoku")
        assert (state["givens"], state.get("rules")) == (list(digits(CLASSIC)), None)
        choose(page, "Regions")


@pytest.mark.parametrize("is_marked_first", [True, False])
def test_erasing_a_wrong_digit_gives_back_the_marks_that_it_took(classic, is_marked_first):
    page = classic
    press(page, "Mark all")
    marks = stored(page, "sudoku")["marks"]
    square(page, "sudoku", 0, 2).click()
    page.keyboard.type("21")
    square(page, "sudoku", 1, 1).click()
    page.keyboard.press("1")
    if not is_marked_first:
        press(page, "Mark all")
    for place in ((0, 2), (1, 1)):
        square(page, "sudoku", *place).click()
        page.keyboard.press("Delete")
    assert stored(page, "sudoku")["marks"] == marks
    press(page, "Hint")
    expect(page.locator("#lesson")).to_be_visible()


def test_a_puzzle_is_pasted_wherever_the_focus_is_and_its_name_goes_with_it(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for number, focus in enumerate(["#sudoku-new", "#sudoku-grade", "#item-name", "#undo"]):
        link = sudoku.to_link(CLASSIC, f"Heron {number}")
        page.evaluate("text => navigator.clipboard.writeText(text)", link)
        page.locator(focus).focus()
        page.keyboard.press("Control+v")
        expect(page.locator("#item-name")).to_have_value(f"Heron {number}")
    assert "Heron 3" in text_of_pdf(downloaded(page, "Print"))[0]
    assert b"<title>Heron 3<" in downloaded(page, "Page to play on").read_bytes()
    page.get_by_label("Share").select_option("link")
    expect(page.get_by_label("Link to copy")).to_have_value(link)


def test_each_frame_of_a_nested_chain_says_and_shows_what_is_supposed(page):
    hardest = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    step = sudoku.hint(hardest)
    ((row, col, digit),) = step.eliminations
    answer_dialog(page, "Paste…", hardest)
    expect(page.locator("#item-name")).to_have_value("Pasted sudoku")
    press(page, "Hint")
    assert step.parts
    for _ in step.parts:
        claim = f"r{row}c{col} is {digit}"
        expect(page.locator("#lesson-title")).to_contain_text(f"Supposing {claim}")
        caption = page.locator("#lesson .caption")
        expect(caption).to_contain_text(f"1. Suppose {claim}.")
        expect(caption).to_contain_text(f"So if {claim}")
        expect(square(page, "sudoku", row - 1, col - 1)).to_have_attribute(
            "aria-label", f"Row {row}, column {col}: {digit}, supposed"
        )
        page.locator("#lesson").get_by_label("Step forward").click()
    expect(page.locator("#lesson-title")).to_have_text(step.title)
    expect(page.locator(".supposed")).to_have_count(0)


def test_undo_on_a_russian_keyboard(page):
    square(page, "sudoku", 0, 0).click()
    page.keyboard.press("3")
    page.locator(":focus").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    expect(square(page, "sudoku", 0, 0)).to_have_text("")


def test_a_new_puzzles_name_lasts_only_while_it_is_true(page):
    page.locator("#sudoku-variant").select_option("x")
    press(page, "New puzzle")
    expect(page.locator("#item-name")).to_have_value("Easy x sudoku")
    press(page, "Edit the puzzle")
    page.get_by_label("X", exact=True).uncheck()
    expect(page.locator("#item-name")).to_have_value("My sudoku")
    press(page, "Undo")
    expect(page.locator("#item-name")).to_have_value("Easy x sudoku")


def test_any_name_comes_back_from_our_own_link():
    assert sudoku.parse(sudoku.to_link(CLASSIC, "Windoku week 2")) == sudoku.Sudoku(CLASSIC)
