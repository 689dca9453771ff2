import json
import re
import time

import httpx
import pypdfium2
import pytest
from playwright.sync_api import expect

from clew import crossword
from tests.crossword import oracle
from tests.processes import EXAMPLES, ROOT
from tests.sudoku.oracle import CLASSIC, are_solutions, digits
from tests.web import serving

SAVE = ROOT / "tests/fixtures/work-1.json"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, *links):
    for name in links:
        page.get_by_role("link", name=name, exact=True).last.click()


def square(page, board, row, col):
    return page.locator(f"#{board}-board [role=row]").nth(row).locator(".cell").nth(col)


def stored(page):
    return json.loads(page.evaluate("localStorage.getItem('clew-workbench')"))


def downloaded(page, name):
    with page.expect_download() as waiting:
        press(page, name)
    return waiting.value.path()


def answer_dialog(page, button, text):
    press(page, button)
    page.locator("#ask textarea").fill(text)
    press(page, "Use it")


def to_the_end(page, first_caption):
    expect(page.locator("#watch-player .caption")).to_contain_text(first_caption)
    page.locator("#watch-player input").press("End")
    return page.locator("#watch-player .caption")


def busy(address, wanted):
    deadline = time.monotonic() + 30
    while httpx.get(f"{address}/api/status", trust_env=False).json()["busy"] != wanted:
        assert time.monotonic() < deadline
        time.sleep(0.05)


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
    page.keyboard.press("4")
    expect(page.locator(".clash")).to_have_count(0)
    for key in ("ArrowRight", "p", "2", "6"):
        page.keyboard.press(key)
    expect(square(page, "sudoku", 0, 3)).to_have_text("26")
    page.keyboard.press("Control+z")
    expect(square(page, "sudoku", 0, 3)).to_have_text("2")
    press(page, "Redo")
    page.reload()
    expect(square(page, "sudoku", 0, 3)).to_have_text("26")


def test_lessons_solving_and_printing(classic):
    page = classic
    press(page, "Hint")
    expect(page.locator("#lesson .caption")).to_contain_text("fits only at r1c6")
    expect(page.locator(".placed")).to_have_text("8")
    press(page, "Keep this position")
    assert stored(page)["sudoku"]["cells"][5] == 8
    for lesson, title in (("Colouring method", "Colouring for"), ("Explain all", "Hidden single")):
        press(page, lesson)
        expect(page.locator("#lesson-title")).to_contain_text(title)
        page.locator("#lesson input").press("End")
        expect(page.locator("#lesson .caption")).to_have_text("Solved.")
    press(page, "Solve")
    expect(page.locator("#message")).to_contain_text("unique")
    assert are_solutions(digits(CLASSIC), stored(page)["sudoku"]["cells"])
    assert len(pypdfium2.PdfDocument(downloaded(page, "Print").read_bytes())) == 2


def test_other_puzzles_and_an_error(classic):
    page, before = classic, stored(classic)
    answer_dialog(page, "Paste…", CLASSIC[:-1])
    expect(page.locator("#message.error")).to_contain_text("80 cells, not 81")
    assert stored(page) == before
    press(page, "Clear")
    expect(page.locator(".given")).to_have_count(0)
    press(page, "New puzzle")
    expect(page.locator(".given").first).to_be_visible()
    made = stored(page)
    page.get_by_label("Presets").select_option(label="Chains")
    assert stored(page) != made


def test_setting_a_crossword(page, tmp_path):
    go(page, "Crossword")
    expect(page.locator("#desk-slot")).to_contain_text("1 across")
    banned = page.locator(".word span").first.inner_text()
    press(page, f"Ban {banned}")
    expect(page.locator(".word span").first).not_to_have_text(banned)
    page.keyboard.type("clew")
    square(page, "desk", 0, 14).click()
    page.keyboard.press(".")
    expect(square(page, "desk", 14, 0)).to_have_class(re.compile("block"))
    pattern = stored(page)["crossword"]["puzzle"]["rows"]
    press(page, "Fill")
    expect(page.locator("#desk-report")).to_contain_text("mean score")
    first = stored(page)["crossword"]["puzzle"]["rows"]
    assert oracle.faults(pattern, first, crossword.read_words().without([banned])) == []
    page.get_by_text("Region", exact=True).click()
    square(page, "desk", 9, 8).click()
    square(page, "desk", 14, 14).click()
    with page.expect_response("**/crossword.fill"):
        press(page, "Refill region")
    expect(page.locator("#desk-report")).to_contain_text("mean score")
    assert stored(page)["crossword"]["puzzle"]["rows"][:9] == first[:9]
    page.get_by_label("Clue for 1A", exact=True).fill("<img src=x> & thread")
    for suffix in (".puz", ".ipuz"):
        assert crossword.read(downloaded(page, suffix)).clues == {"1A": "<img src=x> & thread"}
    assert downloaded(page, "PDF").read_bytes().startswith(b"%PDF")


def test_faults_layouts_and_files(page):
    go(page, "Crossword")
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    expect(page.get_by_label("Clue for 3A")).to_have_value("Face of a clock")
    square(page, "desk", 3, 0).click()
    page.keyboard.type("qq")
    page.keyboard.press("Delete")
    press(page, "Fill")
    expect(page.locator("#desk-report")).to_contain_text("No fill: no word fits 3A (QQ.L)")
    expect(page.locator("#desk-board .fault")).to_have_count(4)
    answer_dialog(page, "From my words…", "comet: Icy\norbit: Round\nzzz: Asleep")
    expect(page.locator("#message")).to_contain_text("no place: zzz")
    assert oracle.words_in(stored(page)["crossword"]["puzzle"]["rows"]) == ["COMET", "ORBIT"]
    page.locator("#desk-size").fill("7")
    press(page, "New grid")
    expect(page.locator("#desk-board .cell")).to_have_count(49)


def test_a_long_fill_blocks_nothing_and_ends_when_stopped_or_closed(page, address):
    go(page, "Crossword")
    page.locator("#desk-size").fill("9")
    page.locator("#desk-style").select_option(label="Blank")
    press(page, "New grid")
    press(page, "Fill")
    page.locator("#desk-board .cell").nth(10).click()
    expect(page.locator("#desk-slot")).to_contain_text("10 across")
    busy(address, 1)
    press(page, "Stop")
    expect(page.locator("#desk-report")).to_have_text("Stopped.")
    busy(address, 0)
    press(page, "Fill")
    busy(address, 1)
    page.close()
    busy(address, 0)


def test_work_and_a_word_list_outlive_the_server(browser, write):
    page = browser.new_page()
    with serving.workbench() as address:
        page.goto(f"{address}/#crossword")
        page.locator("#desk-open").set_input_files(write("g.txt", "к.."))
        expect(page.locator("#desk-board .cell")).to_have_count(3)
        page.locator("#desk-list").set_input_files(write("<b>.txt", "кот\nпёс"))
        expect(page.locator("#desk-list-name")).to_have_text("<b>.txt: 2 words")
    press(page, "Fill")
    expect(page.locator("#message.error")).to_contain_text("does not answer")
    with serving.workbench(address.rpartition(":")[2]):
        page.reload()
        expect(page.locator(".word span")).to_have_text(["КОТ"])
        assert json.loads(downloaded(page, "Download work").read_text("utf-8"))["wordList"]
    page.close()


def test_saved_work_of_format_1_opens_and_other_files_do_not(page, write):
    page.locator("#open-work").set_input_files(
        write("new.json", '{"format": "clew-workbench", "version": 2}')
    )
    expect(page.locator("#message.error")).to_contain_text("newer Clew")
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_event("load"):
        page.locator("#open-work").set_input_files(SAVE)
    expect(square(page, "sudoku", 0, 3)).to_have_text("26")
    assert json.loads(downloaded(page, "Download work").read_text("utf-8")) == json.loads(
        SAVE.read_text("utf-8")
    )
    go(page, "Crossword")
    expect(page.get_by_label("Clue for 1A")).to_have_value("Ball of thread")


def test_watching_words_and_queens(page):
    go(page, "Watch")
    expect(to_the_end(page, "Take the slots")).to_have_text("Every slot is filled.")
    expect(page.locator("#stack li")).to_have_count(6)
    go(page, "Queens")
    expect(to_the_end(page, "Place a queen")).to_contain_text("4 in total")
    press(page, "Play")
    expect(page.locator("#stack li").nth(1)).to_be_visible()
    press(page, "Pause")
    page.locator("#watch-player input").press("Home")
    for name in ("Step forward",) * 4 + ("Step back",):
        press(page, name)
    expect(page.locator("#watch-player .caption")).to_have_text(
        "A queen at column 2, row 1 is attacked."
    )


def test_watching_a_maze(page):
    go(page, "Watch", "Maze")
    expect(to_the_end(page, "From each square")).to_contain_text("A way out")
    page.locator("#maze-open").set_input_files(EXAMPLES / "maze.txt")
    expect(page.locator("#maze-board .cell")).to_have_count(54)
    for method, first in (
        ("recursive", "From each"),
        ("shortest", "0 moves"),
        ("labels", "From each"),
    ):
        page.get_by_label("Method").select_option(method)
        expect(to_the_end(page, first)).to_contain_text("15 moves")
    square(page, "maze", 3, 6).click()
    expect(to_the_end(page, "From each")).to_contain_text("11 moves")
    page.locator("#maze-form").get_by_text("Goal").click()
    square(page, "maze", 1, 2).click()
    expect(to_the_end(page, "From each")).to_contain_text("2 moves")


def test_watching_fractals_and_the_calculator(page):
    go(page, "Watch", "Fractal")
    expect(page.locator("#watch-player .caption")).to_contain_text("Order 12, with 4,096")
    page.locator("#fractal-form select").select_option("your own")
    page.get_by_label("Rules").fill("F=F]")
    press(page, "Draw")
    expect(page.locator("#message.error")).to_contain_text("position 2 of the rule for F")
    page.get_by_label("Rules").fill("F=F+F-F")
    press(page, "Draw")
    expect(page.locator("#watch-player .caption")).to_contain_text("Order")
    page.get_by_role("slider", name="Order").fill("2")
    assert downloaded(page, "SVG").read_text().count(",") == 10
    go(page, "Calculator")
    expect(to_the_end(page, "Read the tokens")).to_contain_text("The value is -241")
    page.get_by_label("Expression").fill("1+")
    page.keyboard.press("Enter")
    expect(page.locator("#calc-caret")).to_contain_text("^")


@pytest.mark.parametrize("view", ["sudoku", "crossword", "maze", "calc"])
def test_a_phone_needs_no_sideways_scrolling(page, address, view):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{address}/#{view}")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_undo_takes_back_one_clue_at_a_time(page):
    page.get_by_role("link", name="Crossword").first.click()
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    clues = page.locator("#desk-clues input")
    expect(clues.first).to_have_value("Ball of thread")
    second = clues.nth(1).input_value()
    for at in (0, 1):
        clues.nth(at).fill("")
        clues.nth(at).press_sequentially("Mine")
    page.locator("#desk-undo").click()
    expect(clues.nth(1)).to_have_value(second)
    expect(clues.first).to_have_value("Mine")
