"""Shaped mazes and pictures in the workbench."""

import random

from playwright.sync_api import expect

from clew import maze
from tests.maze import pages
from tests.web.driving import choose, enter, go, press, stored, wait_until


def test_a_round_maze_is_made_kept_and_watched(page):
    go(page, "maze")
    page.get_by_label("Shape", exact=True).select_option("circle")
    press(page, "New maze")
    expect(page.locator("#item-name")).to_have_value("Round maze")
    enter(page)
    expect(page.locator("#maze-shape .thin")).to_be_visible()
    page.locator("#watch-player input[type=range]").press("End")
    expect(page.locator("#watch-player .caption")).to_contain_text("A way out, in")
    with page.expect_download() as download:
        press(page, "Text")
    assert download.value.path().read_text().startswith("// circle maze")


def test_a_pictures_ends_can_be_clicked(page, tmp_path):
    drawn = pages.Page(random.Random(1))
    drawn.image.save(tmp_path / "mine.png")
    go(page, "maze")
    page.locator("#maze-open").set_input_files(tmp_path / "mine.png")
    expect(page.locator("#photo-status")).to_contain_text("The start is the gap")
    image = page.locator("#photo-image")
    scale = image.bounding_box()["width"] / drawn.image.width
    for cell, answer in (((1.5, 1.5), "Now choose the goal"), ((4.5, 3.5), "that you chose")):
        x, y = drawn.at(*cell)
        image.click(position={"x": x * scale, "y": y * scale})
        expect(page.locator("#photo-status")).to_contain_text(answer)
    with page.expect_download() as download:
        press(page, "Download the answer")
    assert download.value.suggested_filename == "mine-solved.png"


def test_a_pictures_ends_can_be_set_by_keys_and_its_verdict_is_in_view(page, tmp_path):
    pages.Page(random.Random(1)).image.save(tmp_path / "mine.png")
    page.set_viewport_size({"width": 390, "height": 720})
    go(page, "maze")
    page.locator("#maze-open").set_input_files(tmp_path / "mine.png")
    status = page.locator("#photo-status")
    expect(status).to_contain_text("The start is the gap")
    assert status.evaluate(
        "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
    )
    page.keyboard.press("Enter")
    expect(status).to_have_text("Now choose the goal.")
    for key in ("Shift+ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(status).to_contain_text("that you chose")
    expect(status).to_be_in_viewport(ratio=0.99)


def test_a_shaped_mazes_ends_are_moved_by_pointer_and_by_keys(page):
    def kept():
        return maze.parse(stored(page, "maze")["tiled"])

    go(page, "maze")
    page.get_by_label("Shape", exact=True).select_option("circle")
    press(page, "New maze")
    expect(page.locator("#maze-shape .thin")).to_be_visible()
    made = kept()
    choose(page, "Goal")
    box = page.locator("#maze-shape").bounding_box()
    page.mouse.click(box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2)
    wait_until(page, lambda: kept().goal != made.goal)
    expect(page.locator("#maze-shape .thin")).to_be_visible()
    choose(page, "Start")
    for key in ("ArrowUp", "ArrowUp", " "):
        page.keyboard.press(key)
    wait_until(page, lambda: kept().start != made.start)
    moved = kept()
    (_, start_y), (goal_x, goal_y) = moved.cells[[moved.start, moved.goal]]
    assert goal_x > 0
    assert start_y < goal_y
    assert moved.passages.tolist() == made.passages.tolist()
