"""The main paths in Firefox, which is driven by its own protocol, Marionette."""

import base64
import json
import os
import shutil
import socket
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from clew import book, crossword, sudoku
from clew.web.library import Library
from tests.book.measuring import pages_of
from tests.processes import EXAMPLES
from tests.sudoku.oracle import CLASSIC
from tests.web import serving

pytestmark = pytest.mark.slow

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
PATIENCE = 60  # seconds


class Firefox:
    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads

    def until(self, is_ready):
        return Wait(self.driver, PATIENCE, interval=0.05).until(lambda _: is_ready())

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return self.driver.execute_script(script, [selector])

    def sees(self, selector, text):
        self.until(lambda: text in "".join(self.texts(selector)))

    def find(self, selector):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((element for element in found if element.is_displayed()), None)

        return self.until(shown)

    def click(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def type(self, text):
        self.driver.actions.sequence("key", "keys").send_keys(text).perform()

    def shortcut(self, letter):
        keys = self.driver.actions.sequence("key", "keys")
        keys.key_down(Keys.CONTROL).send_keys(letter).key_up(Keys.CONTROL).perform()

    def downloaded(self, name):
        path = self.downloads / name
        self.until(lambda: path.exists() and path.stat().st_size)
        return path


@contextmanager
def started(folder):
    """Firefox, with a profile of its own in a folder."""
    if not FIREFOX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "these need Firefox on the PATH: apt-get install firefox-esr"
        )
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
        "pdfjs.disabled": True,
    }
    driver = Marionette(
        app="fxdesktop",
        bin=FIREFOX,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        prefs=preferences,
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=900)
        yield Firefox(driver, folder)
    finally:
        driver.cleanup()


@pytest.fixture
def firefox(tmp_path):
    with started(tmp_path) as driver:
        yield driver


def test_every_screen_does_its_main_job(firefox, served):
    firefox.driver.navigate(served.as_owner())
    firefox.click("#sudoku-blank")
    firefox.type(Keys.ENTER.join(CLASSIC[at : at + 9] for at in range(0, 81, 9)))
    firefox.sees("#sudoku-count", "exactly one solution")
    firefox.click("#sudoku-done", "#sudoku-hint")
    firefox.sees("#lesson .caption", "fits only at r1c6")
    firefox.click("#lesson-close", "#sudoku-share option[value=link]")
    firefox.find("#sudoku-link")
    firefox.shortcut("c")
    firefox.click("#sudoku-clear")
    firefox.shortcut("v")
    firefox.sees("#sudoku-board .given", "537")

    firefox.click("nav a[href='#crossword']", "#desk-board .cell")
    firefox.type("clex")
    firefox.shortcut("z")
    firefox.click("#desk-fill")
    firefox.sees("#desk-report", "mean score")
    firefox.click("#desk-tabs label:nth-child(2)", "#desk-add-clues")
    firefox.sees("#messages", "model-written clues")
    firefox.click("#desk-download", "#desk-format option:nth-child(7)", "#desk-saving .main")
    puzzle = crossword.read(firefox.downloaded("Crossword.ipuz"))
    assert puzzle.grid.rows[0].startswith("CLE")
    assert puzzle.clues

    firefox.click("#desk-tool label:nth-child(2)")
    assert firefox.driver.get_active_element().get_attribute("role") == "gridcell"

    firefox.click("#watch-link", "a[href='#queens']")
    firefox.sees("#watch-player .caption", "Place a queen")
    firefox.find("#watch-player input").send_keys(Keys.END)
    firefox.sees("#watch-player .caption", "That is all: 4 solutions")

    firefox.click("nav a[href='#print']", "#print-pdf")
    assert len(pages_of(firefox.downloaded("My puzzle book.pdf").read_bytes())) >= 24


def test_the_library_outlasts_the_server_and_a_guest_has_their_own(firefox, tmp_path):
    def first_cells():
        return [item["state"]["cells"][:2] for item in json.loads(Library(tmp_path).changes()[1])]

    with serving.workbench(tmp_path) as served:
        firefox.driver.navigate(served.as_owner())
        firefox.click("#sudoku-board .cell")
        firefox.type("3")
        served.kill()
    firefox.type(Keys.ARROW_RIGHT + "7")
    firefox.sees("#messages", "does not answer")
    firefox.driver.navigate("about:blank")
    with serving.workbench(tmp_path, served.port):
        firefox.driver.navigate(served.address)
        firefox.until(lambda: first_cells() == [[3, 7]])

        firefox.driver.navigate(served.address.replace("127.0.0.1", "localhost"))
        firefox.find(".of-guest")
        firefox.click("#sudoku-board .cell")
        firefox.type("4")
        firefox.until(
            lambda: not firefox.driver.execute_script("return window.localStorage.length > 1")
        )
        firefox.driver.refresh()
        firefox.until(lambda: firefox.texts("#sudoku-board .cell")[:2] == ["4", ""])
        assert first_cells() == [[3, 7]]


def test_a_file_keeps_its_progress_through_a_restart_and_prints_whole(firefox, tmp_path):
    path = tmp_path / "two puzzles.html"
    path.write_bytes(book.html([crossword.read(EXAMPLES / "ring.xd"), sudoku.Sudoku(CLASSIC)]))
    firefox.driver.navigate(path.as_uri())
    firefox.click(".tiles a")
    firefox.find(".crossword")
    firefox.type("clew")
    firefox.click("a.turn")
    firefox.click(".sudoku .cell:not(.given)")
    firefox.type("4")
    firefox.driver.restart(in_app=True)
    firefox.driver.navigate(path.as_uri())
    assert firefox.texts(".tiles small") == ["begun", "begun"]
    printed = firefox.driver._send_message("WebDriver:Print", {}, key="value")
    assert [sheet.text[:8] for sheet in pages_of(base64.b64decode(printed))] == [
        "Puzzle 1",
        "Puzzle 2",
    ]
    firefox.click(".tiles a")
    firefox.sees(".cell", "CLEW")
    firefox.click("a.turn")
    firefox.sees(".cell", "534")
