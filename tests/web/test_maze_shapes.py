"""Shaped mazes and pictures in the workbench."""

import random

from playwright.sync_api import expect

from tests.maze import pages
from tests.web.driving import enter, go, press


def test_a_round_maze_is_made_kept_and_watched(page):
    go(page, "maze")
    page.get_by_label("Shape").select_option("circle")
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
    for cell, answer in (((1.5, 1.5), "Now click the goal"), ((4.5, 3.5), "where you clicked")):
        x, y = drawn.at(*cell)
        image.click(position={"x": x * scale, "y": y * scale})
        expect(page.locator("#photo-status")).to_contain_text(answer)
    with page.expect_download() as download:
        press(page, "Download the answer")
    assert download.value.suggested_filename == "mine-solved.png"
