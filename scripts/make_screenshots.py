"""Photograph the workbench: the README's pictures, or with a folder, every view at three sizes.

Run it from the project's root, as `python -m scripts.make_screenshots [FOLDER]`.
"""

import sys
from pathlib import Path

from PIL import Image

from tests.web import serving
from tests.web.driving import enter

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZES = {"wide": (1280, 800), "phone": (390, 720), "side": (720, 390)}
FRAMES = {"words": 29, "queens": 58, "search": 95, "maze": 70, "fractal": 12, "calc": 7}
IN_THE_DOCS = ["sudoku", "crossword", "queens", "print"]


def stage(page, view):
    """Bring a view to a moment worth showing."""
    page.wait_for_selector("body:not(.busy)", timeout=200_000)
    if view == "sudoku":
        page.locator("#sudoku-preset").select_option(label="An XY-wing")
        page.locator("#sudoku-explain").click()
        page.wait_for_selector("#lesson:not([hidden])")
        while page.locator("#lesson-title").inner_text() != "XY-wing":
            page.locator("#lesson").get_by_label("Step forward").click()
    elif view == "crossword":
        page.locator("#desk-make").click()
        page.locator("#ask [name=text]").fill("ice cream: Cone filler\nlemonade\nsandcastle")
        page.locator("#ask [name=size]").fill("11")
        page.get_by_role("button", name="Go on").click()
        page.wait_for_selector("#desk-board .found", timeout=200_000)
        page.locator("#desk-board .own").first.click()
        page.locator("#desk-tabs").get_by_text("Clues").click()
    elif view == "print":
        page.locator("#print-show").click()
        page.wait_for_selector("#print-pages img", timeout=200_000)
        page.locator("#print-pages img").nth(4).scroll_into_view_if_needed()
    else:
        slider = page.locator("#watch-player input")
        page.wait_for_selector("#watch-player input:not([max='0'])")
        slider.fill(str(min(FRAMES[view], int(slider.get_attribute("max")))))
    page.wait_for_timeout(700)
    page.evaluate("document.querySelectorAll('.panel').forEach(panel => panel.scrollTo(0, 0))")


def photograph(browser, served, view, size, path):
    width, height = SIZES[size]
    page = browser.new_page(viewport={"width": width, "height": height})
    page.on("pageerror", lambda error: print(view, error, file=sys.stderr))
    served.empty()
    enter(page, served.as_owner(view))
    stage(page, view)
    page.screenshot(path=path)
    Image.open(path).quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)
    page.close()


if __name__ == "__main__":
    with serving.workbench() as served, serving.chromium() as browser:
        if len(sys.argv) > 1:
            for size in SIZES:
                for view in ["sudoku", "crossword", "print", *FRAMES]:
                    photograph(browser, served, view, size, Path(sys.argv[1], f"{size}-{view}.png"))
        else:
            for view in IN_THE_DOCS:
                photograph(browser, served, view, "wide", IMAGES / f"workbench-{view}.png")
