"""Pages to play on, opened as files with the network off."""

import json
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clew import book, crossword, maze, sudoku
from clew.crossword import Crossword, Grid
from tests.book.measuring import pages_of
from tests.processes import EXAMPLES, ROOT
from tests.sudoku.oracle import CLASSIC
from tests.web.driving import cell, press

RING = crossword.read(EXAMPLES / "ring.xd")
CRYPTIC = Crossword(
    Grid(["HENOX", "A###I"], bars=[(0, 2, "right")], rebus={(0, 0): "HEART"}),
    {"1A": "Cheer the beast", "1D": "Down", "3D": "Eleven"},
    links={"1A": ("2A",)},
)
MAZE = maze.generate(6, 8, seed=1)
ARROWS = {(1, 0): "ArrowDown", (-1, 0): "ArrowUp", (0, 1): "ArrowRight", (0, -1): "ArrowLeft"}


def more(page, name):
    page.locator("summary").click()
    press(page, name)


def is_solved(page):
    expect(page.locator(".status")).to_contain_text("Solved")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_a_crossword_by_keyboard_alone(opened):
    page = opened(book.html([RING]))
    expect(page.locator(".clue")).to_have_text("1 Across Ball of thread")
    page.keyboard.type("clex")
    press(page, "Check")
    expect(page.locator(".wrong")).to_have_text(["X"])
    keys(page, "Backspace", "w", "Tab")
    page.keyboard.type("dial")
    page.reload()
    expect(page.locator(".clue")).to_contain_text("1 Down")
    page.keyboard.type("cord")  # a whole answer, over the letters that cross it
    keys(page, "Enter", "w", "a", "z")
    expect(page.locator(".status")).to_contain_text("not right yet")
    keys(page, "Control+z", "ArrowUp", "l")
    is_solved(page)
    keys(page, "Escape")
    expect(page.locator("summary")).to_be_focused()
    keys(page, "Enter", "Tab")
    expect(page.get_by_role("button", name="Reveal: letter")).to_be_focused()
    other = opened(book.html([replace(RING, clues={**RING.clues, "1A": "Another"})]))
    expect(cell(other, 0, 0)).to_have_text("")


def test_bars_rebuses_links_and_revealing(opened):
    page = opened(book.html([CRYPTIC]))
    expect(page.locator(".cell.current")).to_have_count(5)
    expect(page.locator(".bar-after")).to_have_count(1)
    keys(page, "Insert", *"heart", "Enter", *"enox")
    expect(page.locator("[role=row]").first.locator(".cell")).to_have_text(["HEART", *"ENOX"])
    expect(page.locator(".clue")).to_have_text("1, 2 Across Cheer the beast")
    cell(page, 1, 0).click()
    more(page, "Reveal: letter")
    expect(page.locator(".revealed")).to_have_text(["A"])
    more(page, "Reveal: everything")
    expect(page.locator(".status")).to_have_text("This is the answer.")
    press(page, "Undo")
    cell(page, 1, 4).click()
    keys(page, "i")
    expect(page.locator(".status")).to_have_text("Solved, with some help.")


def test_a_phone_has_the_puzzles_own_alphabet(opened):
    puzzle = Crossword(Grid(["ЁЖ"]), {"1A": "Колючий"})
    phone = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
    page = opened(book.html([puzzle], language="ru"), **phone)
    expect(page.locator(".keyboard button")).to_have_count(33)
    for part in (".board", ".clue", ".keyboard"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    for letter in "ЕЖ":
        page.get_by_role("button", name=letter, exact=True).tap()
    expect(page.locator(".status")).to_contain_text("Решено")


def test_with_no_answers_the_file_holds_none_and_still_knows_the_end(opened):
    solution = sudoku.solve(CLASSIC).solution
    content = book.html([RING, sudoku.Sudoku(CLASSIC), MAZE], answers=False)
    data = re.search(r'id="book">(.*?)</script>', content.decode())[1]
    assert not re.search(r'"(solution|hints|path)"|CLEW|"C","L"', data)
    page = opened(content)
    page.get_by_role("link", name="Puzzle 1").click()
    expect(cell(page, 0, 0)).to_be_focused()
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
    keys(page, *"clew", "Enter", *"dial", "Enter", *"cord", "Enter", *"wall")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator(".sudoku")).to_be_visible()
    for row, digits in enumerate(solution.rows):
        for digit in digits:
            keys(page, str(digit), "ArrowRight")
        keys(page, *["ArrowLeft"] * 8 * (row < 8), "ArrowDown")
    is_solved(page)
    page.get_by_role("link", name="Contents").click()
    expect(page.locator(".tiles .done")).to_have_count(2)


def test_a_sudoku_with_marks_checks_and_hints(opened):
    page = opened(book.html([sudoku.Sudoku(CLASSIC)]))
    cell(page, 0, 2).click()
    press(page, "Pencil")
    press(page, "1")
    press(page, "4")
    expect(cell(page, 0, 2)).to_have_text("14")
    keys(page, " ", "1")
    press(page, "Hint")
    expect(page.locator(".wrong")).to_have_text(["1"])
    press(page, "Undo")
    page.reload()
    expect(cell(page, 0, 2)).to_have_text("14")
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("fits only at r1c6")


@pytest.mark.parametrize("options", [{"grade": "extreme"}, {"size": 6}], ids=str)
def test_hints_alone_solve_a_sudoku(opened, options):
    (made,) = sudoku.generate(seed=1, **options)
    page = opened(book.html([made]))
    page.evaluate("""() => { for (let turn = 0; turn < 400; turn++) {
        const onward = document.querySelector('.hint:not([hidden]) button');
        (onward ?? document.querySelector('.actions button:last-child')).click() } }""")
    is_solved(page)
    assert "".join(page.locator(".cell").all_text_contents()) == made.solution.line


def test_a_maze_by_arrows_and_by_mouse(opened):
    path = MAZE.places(maze.solve(MAZE).path).tolist()
    page = opened(book.html([MAZE]))
    keys(page, "ArrowLeft")  # into a wall
    for (row, col), (next_row, next_col) in pairwise(path):
        if (row % 2 == col % 2 == 1) or [row, col] == path[0]:
            keys(page, ARROWS[next_row - row, next_col - col])
    is_solved(page)
    more(page, "Start again")
    scale, left, top = page.locator("svg").evaluate(
        "svg => [...'aef'].map(key => svg.getScreenCTM()[key])"
    )
    spots = [(left + scale * col, top + scale * row) for row, col in path]
    page.mouse.move(*spots[0])
    page.mouse.down()
    page.mouse.move(*spots[-1])  # which walls forbid
    expect(page.locator(".status")).to_be_empty()
    for spot in spots:
        page.mouse.move(*spot)
    page.mouse.up()
    page.reload()
    is_solved(page)


def test_progress_of_format_1_is_found_again(opened):
    page = opened(book.html([RING, sudoku.Sudoku(CLASSIC), maze.read(EXAMPLES / "maze.txt")]))
    kept = json.loads((ROOT / "tests/fixtures/progress-1.json").read_text())
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    page.locator(".tiles a").nth(0).click()
    expect(cell(page, 0, 1)).to_have_text("L")
    page.go_back()
    page.locator(".tiles a").nth(1).click()
    expect(cell(page, 0, 2)).to_have_text("4")
    page.go_back()
    page.locator(".tiles a").nth(2).click()
    expect(page.get_by_role("application")).to_be_focused()
    for way, steps in (("Down", 2), ("Right", 2), ("Up", 2), ("Right", 2), ("Down", 3)):
        keys(page, *[f"Arrow{way}"] * steps)
    keys(page, "ArrowRight")
    is_solved(page)


def test_text_stays_text(opened):
    hostile = "</script><img src=x> & <!-- {x}"
    clues = {**RING.clues, "1A": hostile}
    page = opened(book.html([replace(RING, title=hostile, author=hostile, clues=clues)]))
    assert page.title() == hostile
    expect(page.locator("h1")).to_have_text(hostile)
    expect(page.locator(".clue")).to_contain_text(hostile)


def test_it_prints_on_one_page_and_has_no_serious_fault(opened):
    for puzzle in (RING, sudoku.Sudoku(CLASSIC), MAZE):
        page = opened(book.html([puzzle], name_line=True))
        found = Axe().run(page).response["violations"]
        assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
        (sheet,) = pages_of(page.pdf())
        letters = sheet.text.replace(" ", "")
        assert ("Name" in letters, "Undo" in letters) == (True, False)


@pytest.mark.slow
def test_one_puzzle_is_small():
    hardest = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    for puzzle in (sudoku.Sudoku(hardest), maze.generate(200, 200, seed=1), RING):
        assert len(book.html([puzzle])) < 150_000


@pytest.mark.parametrize(
    "options", [{"variants": "jigsaw", "size": 5}, {"variants": "killer", "size": 4}]
)
def test_a_variant_is_solved_only_under_its_own_rules(opened, options):
    made = next(sudoku.generate(seed=1, **options))
    size = made.puzzle.size
    page = opened(book.html([made], answers=False))

    def fill(digits):
        for at, digit in enumerate(digits):
            cell(page, *divmod(at, size)).click()
            keys(page, str(digit))

    fill([digit % size + 1 for digit in made.solution.cells])  # right but for the sums or givens
    expect(page.locator(".status")).to_contain_text("not right yet")
    fill(made.solution.cells)
    is_solved(page)


@pytest.mark.parametrize("shape", ["hex", "triangle", "circle"])
def test_a_shaped_maze_by_arrows_alone_and_by_dragging(opened, shape):
    made = maze.generate(4, shape=shape, seed=1)
    page = opened(book.html([made]))
    tip = page.locator(".tip")

    def spot():
        return tuple(round(float(tip.get_attribute(axis)) / 40, 1) for axis in ("cx", "cy"))

    way = made.cells[maze.solve(made).path].tolist()
    for point in way[1:]:  # some arrow leads to each cell in turn
        for key in ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"):
            before = spot()
            keys(page, key)
            if spot() == pytest.approx(point, abs=0.11):
                break
            if spot() != before:
                keys(page, "Backspace")
    is_solved(page)
    more(page, "Start again")
    to_screen = (
        "(svg, [x, y]) => new DOMPoint(40 * x, 40 * y).matrixTransform(svg.getScreenCTM()).toJSON()"
    )
    spots = [page.locator(".trace").evaluate(to_screen, point) for point in way]
    page.mouse.move(spots[0]["x"], spots[0]["y"])
    page.mouse.down()
    for point in spots:
        page.mouse.move(point["x"], point["y"])
    is_solved(page)


PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize(
    ("first", "second", "is_right"),
    [
        ("h", "s", True),
        ("heart", "s", True),
        ("h", "star", True),
        ("hen", "s", False),
        ("x", "s", False),
    ],
)
def test_with_no_answers_a_rebus_may_be_given_its_first_letter(opened, first, second, is_right):
    puzzle = Crossword(Grid(["HS"], rebus={(0, 0): "HEART", (0, 1): "STAR"}), {"1A": "Signs"})
    page = opened(book.html([puzzle], answers=False))
    keys(page, "Insert", *first, "Enter", "Insert", *second)
    expect(page.locator(".status")).to_contain_text("Well done" if is_right else "not right yet")


def test_a_second_tap_on_a_hint_spoils_nothing(opened):
    page = opened(book.html([sudoku.Sudoku(CLASSIC)]), **PHONE)
    for name, digit in (("Close", ""), ("Write it in", "8")):
        cell(page, 0, 5).tap()
        press(page, "Hint")
        page.get_by_role("button", name=name).dblclick()
        expect(cell(page, 0, 5)).to_have_text(digit)
    page.wait_for_timeout(450)
    press(page, "1")
    expect(cell(page, 0, 5)).to_have_text("8")


def test_a_solved_puzzle_stays_solved_until_it_is_started_again(opened):
    page = opened(book.html([RING]))
    keys(page, *"clew", "Enter", *"dial", "Enter", *"cord", "Enter", *"wa")
    keys(page, "l", "x", "Backspace", "Control+z")
    expect(page.locator(".status")).to_have_text("Solved. Well done!")
    more(page, "Start again")
    keys(page, "x")
    expect(page.locator(".cell", has_text=re.compile(r"\w"))).to_have_text(["X"])


def test_a_maze_that_was_shown_earns_no_praise(opened):
    page = opened(book.html([MAZE, RING]))
    page.get_by_role("link", name="Puzzle 1").click()
    more(page, "Show the way")
    page.locator(".from").click(force=True)
    expect(page.locator(".status span")).to_have_text("This is the answer.")
    page.get_by_role("link", name="Contents").click()
    expect(page.locator(".tiles small")).to_have_text(["revealed"])


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=str)
def test_a_phone_shows_a_variants_rules_and_every_button(opened, size):
    made = next(sudoku.generate(seed=1, variants=["killer", "x"]))
    page = opened(
        book.html([made, RING]),
        **PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))},
    )
    page.get_by_role("link", name="Puzzle 1").click()
    for part in (".board", ".pad", ".actions", ".own-rules", ".bar"):
        expect(page.locator(part), part).to_be_in_viewport(ratio=0.99)
    page.get_by_role("link", name="Next", exact=True).click()
    for part in (".turn >> nth=0", ".more"):
        expect(page.locator(part), part).to_be_in_viewport(ratio=0.99)


def test_a_book_turns_both_ways_and_keeps_its_place(opened):
    page = opened(book.html([maze.generate(3, 3, seed=seed) for seed in range(60)]), **PHONE)
    page.get_by_role("link", name="Puzzle 50").click()
    page.get_by_role("link", name="Previous").click()
    expect(page.locator("h1")).to_have_text("Puzzle 49")
    page.get_by_role("link", name="Contents").click()
    for _ in range(2):
        expect(page.get_by_role("link", name="Puzzle 49")).to_be_in_viewport()
        page.reload()


def test_printing_the_contents_prints_every_puzzle(opened):
    page = opened(book.html([RING, sudoku.Sudoku(CLASSIC), MAZE]))
    texts = [sheet.text.replace(" ", "") for sheet in pages_of(page.pdf())]
    assert [text[:7] for text in texts] == ["Puzzle1", "Puzzle2", "Puzzle3"]
    assert "Ballofthread" in texts[0]
    expect(page.locator(".board")).to_have_count(0)


def test_undo_on_a_russian_keyboard(opened):
    page = opened(book.html([RING]))
    keys(page, "c")
    page.locator(":focus").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    expect(cell(page, 0, 0)).to_have_text("")


def test_leaving_a_rebus_goes_on_and_a_solved_one_is_shown_whole(opened):
    puzzle = Crossword(Grid(["HS"], rebus={(0, 0): "HEART", (0, 1): "STAR"}), {"1A": "Signs"})
    page = opened(book.html([puzzle]))
    keys(page, "Insert", *"heart", "Insert", "s")
    expect(page.locator(".cell")).to_have_text(["HEART", "STAR"])


def test_the_menu_fits_a_phone(opened):
    page = opened(book.html([CRYPTIC, RING]), **PHONE)
    page.get_by_role("link", name="Puzzle 1").click()
    page.locator("summary").tap()
    expect(page.locator(".menu")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".menu").evaluate("box => box.scrollWidth <= box.clientWidth")
