"""Photograph the workbench: the README's pictures, or with a folder, every view at two sizes.

Run it from the project's root, as `python -m scripts.make_screenshots [FOLDER]`.
"""

import sys
from pathlib import Path

from PIL import Image

from tests.web import serving

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZES = {"wide": (1280, 800), "phone": (390, 844)}
FRAMES = {"words": 9, "queens": 58, "maze": 70, "fractal": 12, "calc": 7}


def stage(page, view):
    """Bring a view to a moment worth showing."""
    page.wait_for_selector("body:not(.busy)", timeout=200_000)
    if view == "sudoku":
        page.get_by_label("Presets").select_option(label="An XY-wing")
        page.locator("#sudoku-explain").click()
        page.wait_for_selector("#lesson:not([hidden])")
        while page.locator("#lesson-title").inner_text() != "XY-wing":
            page.locator("#lesson").get_by_label("Step forward").click()
    elif view == "crossword":
        page.locator("#desk-board .cell").nth(45).click()
        page.keyboard.type("tangles")
        page.locator("#desk-fill").click()
        page.get_by_text("mean score").wait_for()
        page.locator("#desk-unfill").click()
        page.locator("#desk-board .cell").nth(2).click(click_count=2)
    else:
        slider = page.locator("#watch-player input")
        page.wait_for_selector("#watch-player input:not([max='0'])")
        slider.fill(str(min(FRAMES[view], int(slider.get_attribute("max")))))
    page.wait_for_timeout(700)
    page.evaluate("scrollTo(0, 0)")


if __name__ == "__main__":
    is_whole = len(sys.argv) > 1
    with serving.workbench() as address, serving.chromium() as browser:
        for size in SIZES if is_whole else ["wide"]:
            for view in ["sudoku", "crossword", *(FRAMES if is_whole else ["maze"])]:
                page = browser.new_page(
                    viewport=dict(zip(("width", "height"), SIZES[size], strict=True))
                )
                page.goto(f"{address}/#{view}")
                stage(page, view)
                path = (
                    Path(sys.argv[1], f"{size}-{view}.png")
                    if is_whole
                    else IMAGES / f"workbench-{view}.png"
                )
                page.screenshot(path=path)
                Image.open(path).quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)
                page.close()
