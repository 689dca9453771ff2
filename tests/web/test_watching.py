import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from clew import maze
from clew.web.jobs import tree, watch
from tests.processes import EXAMPLES, ROOT
from tests.web.driving import choose, downloaded, go, press, square, stored

MAZES = ROOT / "tests/fixtures/faults/maze"


def caption(page):
    return page.locator("#watch-player .caption")


def to_the_end(page, first_caption):
    expect(caption(page)).to_contain_text(first_caption)
    page.locator("#watch-player input").press("End")
    return caption(page)


def inked(locator):
    """How many of an element's pixels are plainly not white."""
    grey = np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("L"))
    return int((grey[4:-4, 4:-4] < 190).sum())


def test_the_words_and_the_digits_grow_a_tree(page):
    for view, first, last, depth in (
        ("words", "Take the slots", "Every slot is filled.", 6),
        ("search", "Take the empty cells", "Every cell has its digit.", 44),
    ):
        go(page, view)
        expect(caption(page)).to_contain_text(first)
        bare = inked(page.locator("#tree"))
        expect(to_the_end(page, first)).to_have_text(last)
        expect(page.locator("#stack li")).to_have_count(depth)
        assert inked(page.locator("#tree")) > 5 * bare


def test_queens_pauses_at_each_solution_and_reaches_the_end(page):
    go(page, "queens")
    page.get_by_label("Queens", exact=True).fill("8")
    expect(page.locator(".ticks i")).to_have_count(92)
    page.locator("#watch-player select").select_option("Fastest")
    press(page, "Play")
    expect(caption(page)).to_have_text("Solution 1 of 92: 1 5 8 6 3 7 2 4.")
    expect(page.locator("#watch-player .toggle")).to_have_text("Play")
    press(page, "Solution »")
    expect(to_the_end(page, "Solution 2 of 92")).to_contain_text("That is all: 92 solutions.")
    page.get_by_label("All of it").check()
    expect(page.locator("#tree")).to_have_attribute(
        "aria-label", "The search tree so far, with 15,720 tried"
    )


def check_against_the_command(page, clew, paths):
    go(page, "maze")
    for path in paths:
        page.locator("#maze-open").set_input_files(path)
        expect(page.locator("#item-name")).to_have_value(path.name)
        for method, first in (("shortest", "0 moves"), ("recursive", "From each")):
            page.get_by_label("Method").select_option(method)
            ran = clew("maze", "solve", path, "--method", method, "--json")
            if ran.status == 2:
                expect(caption(page)).to_have_text("Set a start and a goal first.")
                continue
            length = json.loads(ran.out)["length"]
            ending = "no way out" if length is None else f" {length} moves."
            expect(to_the_end(page, first), path.name).to_contain_text(ending)


def test_the_page_and_the_command_agree_on_our_mazes(page, clew):
    check_against_the_command(page, clew, [EXAMPLES / "maze.txt", *sorted(MAZES.iterdir())])


def test_the_page_and_the_command_agree_on_every_sample_maze(page, clew, corpus):
    paths = [*(corpus / "maze/text").iterdir(), *(corpus / "classic").glob("maze*")]
    check_against_the_command(page, clew, sorted(paths))


def test_the_recursive_methods_answer_at_the_largest_size(page):
    go(page, "maze")
    page.locator("#maze-form [name=size]").fill("40")
    press(page, "Blank")
    for method, ending in (("recursive", "A way out, in"), ("labels", "shortest way has 78 moves")):
        page.get_by_label("Method").select_option(method)
        expect(to_the_end(page, "From each")).to_contain_text(ending)


def test_a_drag_draws_a_wall_and_the_maze_can_be_saved(page):
    go(page, "maze")
    press(page, "Blank")
    square(page, "maze", 4, 0).drag_to(square(page, "maze", 4, 8))
    expect(to_the_end(page, "From each")).to_have_text("There is no way out.")
    choose(page, "More goals")
    square(page, "maze", 3, 0).click()
    expect(to_the_end(page, "From each")).to_have_text("A way out, in 3 moves.")
    saved = maze.read(downloaded(page, "Text"))
    assert saved == maze.Maze(stored(page, "maze")["walls"], (0, 0), [(3, 0), (8, 8)])
    press(page, "Undo")
    press(page, "Undo")
    expect(page.locator("#maze-board .wall")).to_have_count(0)


def test_the_koch_curve_never_fades(page):
    go(page, "fractal")
    page.locator("#fractal-preset").select_option("koch")
    expect(caption(page)).to_contain_text("Order 4, with 256")
    for order in ("6", "9"):
        with page.expect_response(
            lambda response, order=order: f'"order":{order}' in (response.request.post_data or "")
        ):
            page.get_by_role("slider", name="Order").fill(order)
        page.wait_for_selector("body:not(.busy)")
        assert inked(page.locator("#fractal-picture")) > 1000


def test_an_edited_fractal_agrees_with_its_caption_and_its_download(page):
    go(page, "fractal")
    page.locator("#fractal-preset").select_option("your own")
    page.get_by_role("slider", name="Order").fill("2")
    page.get_by_label("Rules, one a line").fill("F=F]")
    expect(caption(page)).to_contain_text("position 2 of the rule for F")
    expect(page.get_by_role("button", name="SVG")).to_be_disabled()
    page.get_by_label("Axiom").fill("A")
    page.get_by_label("Rules, one a line").fill("A=B-A-B\nB=A+B+A")
    expect(caption(page)).to_contain_text(
        "has F or G; name the letters that draw, as in “AB” under Letters that draw."
    )
    page.get_by_label("Letters that draw").fill("AB")
    expect(caption(page)).to_contain_text("Order 2, with 9 segments")
    assert downloaded(page, "SVG").read_text().count(",") == 10


def test_the_calculator(page):
    go(page, "calc")
    expect(to_the_end(page, "Read the tokens")).to_contain_text("The value is -241")
    page.get_by_label("Expression").fill("1+")
    expect(page.locator("#calc-caret")).to_contain_text("^")


def test_space_after_new_maze_plays_and_draws_nothing(page):
    go(page, "maze")
    press(page, "New maze")
    expect(page.locator("#item-name")).to_have_value("9×9 maze")
    expect(caption(page)).to_contain_text("From each")
    page.keyboard.press(" ")
    expect(page.locator("#watch-player .toggle")).to_have_text("Pause")
    expect(page.locator("#undo")).to_be_disabled()
    page.keyboard.press("ArrowDown")
    page.keyboard.press(" ")
    expect(page.locator("#undo")).to_be_enabled()


def test_a_run_goes_on_from_where_it_was_left(page):
    frames = {"queens": "17", "maze": "9", "fractal": "3"}
    for view, frame in frames.items():
        go(page, view)
        page.wait_for_selector("#watch-player input:not([max='0'])")
        page.locator("#watch-player input").fill(frame)
    go(page, "sudoku")
    for view, frame in frames.items():
        go(page, view)
        expect(page.locator("#watch-player .counter")).to_contain_text(f" {frame} of")


@pytest.mark.parametrize(
    ("words", "tried"),
    [
        ("ox cat emu", ["CAT"]),
        ("ox, cat; emu", ["CAT"]),
        ("ox hen\ncat emu", ["HEN"]),
        ("ox;50\na la;40", ["ALA"]),
    ],
)
def test_watched_words_may_share_a_line(words, tried):
    assert tree.of_words("...", words)["values"] == tried


def test_a_long_number_keeps_all_its_parts():
    value = watch.calc_steps("10^45/7", False, False)["steps"][-1].stack[0]
    assert value == "100000000000…000000 [46 digits]/7"
