"""Work that any release has stored comes in whole, and only once."""

import json
import os
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.processes import ROOT
from tests.web import serving
from tests.web.driving import (
    choose,
    enter,
    go,
    library,
    names,
    open_item,
    press,
    saved_work,
    square,
    wait_until,
)

SAVES = ROOT / "tests/fixtures"
VERSION_1 = (SAVES / "work-1.json").read_text("utf-8")
VERSION_2 = json.loads((SAVES / "work-2.json").read_text("utf-8"))
KEEP_LIST = """async ([key, list]) => {
    const opening = indexedDB.open('clew-workbench', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore('files');
    await new Promise(done => opening.onsuccess = done);
    const writing = opening.result.transaction('files', 'readwrite');
    writing.objectStore('files').put(Uint8Array.from(atob(list), c => c.charCodeAt(0)).buffer, key);
    await new Promise(done => writing.oncomplete = done);
}"""


def open_work(page, path, outcome):
    press(page, "Library")
    page.locator("#open-work").set_input_files(path)
    expect(page.locator("#messages")).to_contain_text(outcome)
    press(page, "Close")


def check_version_1(page):
    old = json.loads(VERSION_1)
    states = {item["kind"]: item["state"] for item in library(page).values()}
    assert states["sudoku"] == old["sudoku"] | {"isSetting": False}
    desk = states["crossword"]
    assert desk["puzzle"].items() >= old["crossword"]["puzzle"].items()
    assert [desk[key] for key in ("found", "banned", "list")] == [
        old["crossword"][key] for key in ("found", "banned", "list")
    ]
    assert desk["words"] == states["drafts"]["layout"] == old["layoutWords"]
    assert states["maze"] == {
        "walls": [[0, 1], [0, 0]],
        "start": [0, 0],
        "goals": [[1, 1]],
        "lattice": False,
    }
    for kind, form in {
        "words": "words",
        "queens": "queens",
        "calc": "calc",
        "mazeForm": "maze",
    }.items():
        assert states[kind] == old["watch"][form]
    assert [states["fractal"][key] for key in ("rules", "angle", "order")] == ["F=F+F-F", 120, 3]
    assert saved_work(page)["lists"] == {old["crossword"]["list"]["key"]: old["wordList"]}


def test_a_file_of_version_1_opens_whole_and_only_once(page):
    open_work(page, SAVES / "work-1.json", "Added 5 items")
    check_version_1(page)
    open_work(page, SAVES / "work-1.json", "all of that already")
    open_item(page, "Ring")
    choose(page, "Clues")
    expect(page.get_by_label("Clue for 1A")).to_have_value("Ball of thread")


def test_version_1_in_the_browser_is_taken_in(page):
    old = json.loads(VERSION_1)
    page.evaluate("text => localStorage.setItem('clew-workbench', text)", VERSION_1)
    page.evaluate(KEEP_LIST, ["words", old["wordList"]])
    for _ in range(2):
        enter(page)
        expect(square(page, "sudoku", 0, 3)).to_have_text("26")
        check_version_1(page)
    assert len(names(page)) == 5


def check_version_2(page):
    again = saved_work(page)
    assert again["lists"] == VERSION_2["lists"]
    kept = ("kind", "name", "state", "past", "future", "isDeleted")
    assert {item["id"]: [item[key] for key in kept] for item in again["items"]} == {
        item["id"]: [item[key] for key in kept] for item in VERSION_2["items"]
    }


def test_a_file_of_version_2_opens_whole(page):
    open_work(page, SAVES / "work-2.json", "Added")
    check_version_2(page)


def test_a_damaged_file_is_refused_and_harms_nothing(page, write):
    old = json.loads(VERSION_1)
    new = json.loads((SAVES / "work-2.json").read_text("utf-8"))
    new["items"][-1]["state"] = {"rows": 5}
    damages = [
        {"watch": "x"},
        {"watch": {"queens": 3}},
        {"sudoku": {}},
        {"maze": []},
        {"wordList": "%"},
    ]
    for number, saved in enumerate([*(old | damage for damage in damages), new, None, []]):
        open_work(
            page, write(f"{number}.json", json.dumps(saved)), f"{number}.json is not workbench work"
        )
    open_work(page, write("a.json", json.dumps(old | {"version": 3})), "newer Clew")
    assert library(page) == {}
    page.evaluate(
        "text => localStorage.setItem('clew-workbench', text)", json.dumps(old | damages[0])
    )
    enter(page)
    expect(page.locator("#messages")).to_contain_text("earlier work is damaged")
    expect(square(page, "sudoku", 0, 3)).to_have_text("26")


def test_work_that_was_opened_and_then_changed_is_not_added_again(page):
    for version in ("work-1.json", "work-2.json"):
        open_work(page, SAVES / version, "Added")
    before = names(page)
    open_item(page, "Words to watch")
    page.locator("[name=vocabulary]").fill("mine")
    go(page, "calc")
    page.get_by_label("Expression").fill("6*7")
    for version in ("work-1.json", "work-2.json"):
        open_work(page, SAVES / version, "all of that already")
    assert sorted(names(page)) == sorted(before)
    expect(page.get_by_label("Expression")).to_have_value("6*7")


def test_a_backup_brings_its_own_version_back_once(page, write):
    square(page, "sudoku", 0, 0).click()
    page.keyboard.press("3")
    backup = write("backup.json", json.dumps(saved_work(page)))
    page.keyboard.press("4")
    open_work(page, backup, "Added 1 item")
    open_work(page, backup, "all of that already")
    cells = {item["name"]: item["state"]["cells"][0] for item in library(page).values()}
    assert cells == {"A gentle start": 4, "A gentle start (from a file)": 3}


def put_version_2_in(page):
    for item in VERSION_2["items"]:
        entry = {f"clew-item:{item['id']}": json.dumps(item)}
        page.evaluate("entry => { Object.assign(localStorage, entry) }", entry)
    for pair in VERSION_2["lists"].items():
        page.evaluate(KEEP_LIST, pair)


@pytest.mark.parametrize("is_guest", [False, True], ids=["owner", "guest"])
def test_version_2_in_the_browser_is_taken_in(browser, served, is_guest):
    page = browser.new_page()
    enter(page, served.address if is_guest else served.as_owner())
    put_version_2_in(page)
    for _ in range(2):
        enter(page)
        check_version_2(page)
    page.close()


def test_the_browsers_work_moves_to_the_usual_library(browser, tmp_path):
    page = browser.new_page()
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    with serving.started("--port", 0, "--no-browser", env=env) as served:
        assert served.folder == tmp_path / "clew"
        enter(page, served.as_owner())
        put_version_2_in(page)
        enter(page)
        assert not [key for key in page.evaluate("Object.keys(localStorage)") if "item" in key]
        page.close()
        other = browser.new_page()
        enter(other, served.as_owner())
        check_version_2(other)
        other.close()


def test_a_library_of_version_1_opens_whole(browser, tmp_path):
    with closing(sqlite3.connect(tmp_path / "library.sqlite")) as database:
        database.executescript((SAVES / "library-1.sql").read_text("utf-8"))
    page = browser.new_page()
    with serving.workbench(tmp_path) as served:
        enter(page, served.as_owner())
        check_version_2(page)
        page.close()


def test_an_item_of_version_3_in_the_browser_is_taken_in(browser, served):
    item = json.loads((SAVES / "item-3.json").read_text("utf-8"))
    page = browser.new_page()
    enter(page, served.address)
    unsent = {f"clew-unsent:guest:{item['id']}": json.dumps(item)}
    page.evaluate("entry => { Object.assign(localStorage, entry) }", unsent)
    enter(page)
    wait_until(
        page, lambda: not any("unsent" in key for key in page.evaluate("Object.keys(localStorage)"))
    )
    enter(page)
    (saved,) = saved_work(page)["items"]
    assert saved["state"] == item["state"]
    assert saved["past"] == [item["steps"][key] for key in item["past"]] != []
    page.close()


def test_a_backup_that_was_checked_can_still_be_restored(page, write):
    square(page, "sudoku", 0, 0).click()
    page.keyboard.press("3")
    backup = write("backup.json", json.dumps(saved_work(page)))
    open_work(page, backup, "all of that already")
    square(page, "sudoku", 0, 0).click()
    page.keyboard.press("4")
    open_work(page, backup, "You have changed 1 item of it since")
    press(page, "Add as the file has it")
    assert sorted(item["state"]["cells"][0] for item in library(page).values()) == [3, 4]
