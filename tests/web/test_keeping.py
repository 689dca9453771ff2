"""No work is lost: by a second tab or browser, cleared storage, another port or a kill."""

import base64
import os
import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.web import serving
from tests.web.driving import (
    answer_dialog,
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


def wipe(page):
    """As "Clear site data" does."""
    origin = page.evaluate("location.origin")
    session = page.context.new_cdp_session(page)
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    page.evaluate("sessionStorage.clear()")


def write_digit(page, col, digit):
    square(page, "sudoku", 0, col).click()
    page.keyboard.press(str(digit))


@pytest.fixture
def visit(browser):
    """Opens an address in a browser that shares nothing with any other."""
    with ExitStack() as contexts:

        def call(address):
            page = contexts.enter_context(browser.new_context()).new_page()
            enter(page, address)
            return page

        yield call


def test_another_browser_on_another_port_has_the_same_library_and_follows_it(page, served, visit):
    write_digit(page, 0, 3)
    with serving.workbench(served.folder) as second:
        other = visit(second.as_owner())
        expect(square(other, "sudoku", 0, 0)).to_have_text("3")
        write_digit(other, 1, 7)
        expect(square(page, "sudoku", 0, 1)).to_have_text("7")
        press(page, "Undo")
        expect(square(other, "sudoku", 0, 1)).to_have_text("")
    assert names(page) == ["A gentle start"]


def test_clearing_the_browser_loses_neither_the_work_nor_the_way_in(page):
    write_digit(page, 0, 3)
    library(page)
    go(page, "sudoku")
    wipe(page)
    enter(page)
    expect(square(page, "sudoku", 0, 0)).to_have_text("3")
    assert "token" not in page.url


def test_changes_that_were_made_apart_are_both_kept_and_once_each(served, visit):
    one = visit(served.as_owner())
    write_digit(one, 0, 3)
    library(one)
    other = visit(served.as_owner())
    other.context.set_offline(True)
    write_digit(other, 1, 7)
    write_digit(one, 0, 4)
    library(one)
    other.context.set_offline(False)
    expect(other.locator("#messages")).to_contain_text("changed in two places at once")
    library(other)
    kept = {item["name"]: item for item in library(one).values()}
    expect(one.locator("#messages")).to_contain_text("changed in two places at once")
    assert [
        (item["state"]["cells"][:2], len(item["steps"])) for _, item in sorted(kept.items())
    ] == [
        ([4, 0], 2),
        ([3, 7], 2),
    ]


def test_each_quarrel_leaves_one_rival_however_its_work_arrives(page):
    ids = page.evaluate("""async () => {
        const { itemOf } = await import('/scripts/library/items.js');
        const { merged } = await import('/scripts/library/versions.js');
        const version = (changed, writes) => itemOf({
            id: 'x', kind: 'words', changed, writers: Object.entries(writes),
            state: { grid: `${changed}`, vocabulary: '' } });
        const half = merged(version(1, { a: 2 }), version(3, { a: 1, b: 1 }));
        const rest = merged(version(2, { a: 5 }), half.kept);
        const again = merged(version(4, { a: 6, b: 1 }), version(5, { a: 5, b: 2 }));
        return [half, rest, again].map(({ copy }) => copy.id);
    }""")
    assert ids[0] == ids[1] != ids[2]


def test_a_guest_has_work_of_their_own_and_sees_none_of_the_owners(page, served, visit):
    write_digit(page, 0, 3)
    page.locator("#item-name").fill("Secret")
    library(page)
    guest = visit(f"{served.address}/?token=wrong")
    assert names(guest) == []
    write_digit(guest, 0, 4)
    enter(guest)
    expect(square(guest, "sudoku", 0, 0)).to_have_text("4")
    press(guest, "Library")
    expect(guest.locator("#library-guest")).to_be_visible()
    assert [item["name"] for item in library(page).values()] == ["Secret"]


def test_an_owner_who_came_as_a_guest_can_bring_that_work_in(served, visit):
    page = visit(served.address)
    write_digit(page, 0, 4)
    page.evaluate("import('/scripts/library/store.js').then(store => store.sync())")
    enter(page, served.as_owner())
    assert library(page) == {}
    press(page, "Add to my library")
    expect(page.locator("#messages")).to_contain_text("Added 1 item")
    open_item(page, "A gentle start")
    expect(square(page, "sudoku", 0, 0)).to_have_text("4")
    enter(page, served.address)
    assert len(library(page)) == 1
    expect(page.locator(".message")).to_have_count(0)


def test_work_done_while_it_is_down_waits_for_its_own_library_and_port(visit, tmp_path):
    with serving.workbench(tmp_path) as first:
        page = visit(first.as_owner())
        first.kill()
    write_digit(page, 0, 3)
    expect(page.locator("#messages")).to_contain_text(f"clew serve --port {first.port}")
    with serving.workbench(port=first.port) as another_library:
        expect(page.locator("#messages")).to_contain_text("now has another library")
        enter(page, another_library.as_owner())
        assert library(page) == {}
    with serving.workbench(tmp_path) as another_port:
        enter(page, another_port.as_owner())
        expect(page.locator("#messages")).to_contain_text(f"clew serve --port {first.port} once")
    with serving.workbench(tmp_path, first.port):
        enter(page, first.as_owner())
        assert [item["state"]["cells"][0] for item in library(page).values()] == [3]


def test_full_storage_matters_only_while_the_server_is_away(served, visit):
    page = visit(served.as_owner())
    page.evaluate(
        """() => { for (let size = 1 << 22, at = 0; size > 8; at++) {
            try { localStorage.setItem(`filler${at}`, 'x'.repeat(size)) } catch { size >>= 1 }
        } }"""
    )
    write_digit(page, 0, 3)
    assert [item["state"]["cells"][0] for item in library(page).values()] == [3]
    expect(page.locator(".message")).to_have_count(0)
    page.context.set_offline(True)
    write_digit(page, 1, 7)
    expect(page.locator("#messages")).to_contain_text("latest changes are not kept")
    assert saved_work(page)["items"][0]["state"]["cells"][:2] == [3, 7]
    page.context.set_offline(False)
    expect(page.locator(".message")).to_have_count(0)
    assert [item["state"]["cells"][:2] for item in library(page).values()] == [[3, 7]]


def test_each_word_list_outlives_the_server_and_the_browser(visit, write, tmp_path):
    with serving.workbench(tmp_path) as served:
        page = visit(served.as_owner("crossword"))
        page.locator("#desk-open").set_input_files(write("g.txt", "к.."))
        expect(page.locator("#desk-board .cell")).to_have_count(3)
        for name, word in (("<a>.txt", "КОТ"), ("b.txt", "КИТ")):
            page.locator("#desk-list").set_input_files(write(name, word))
            expect(page.locator(".word span")).to_have_text([word])
    wipe(page)
    press(page, "Undo")
    expect(page.locator(".message.error")).to_contain_text("does not answer")
    with serving.workbench(tmp_path, served.port):
        expect(page.locator(".word span")).to_have_text(["КОТ"])
        expect(page.locator(".message")).to_have_count(0)
        saved = saved_work(page)
    saved_list = saved["items"][0]["state"]["list"]
    assert saved_list["name"] == "<a>.txt: 1 word"
    assert base64.b64decode(saved["lists"][saved_list["key"]]).decode() == "КОТ"
    assert len(saved["lists"]) == 2


class Model:
    """What one blank crossword's top row should be after each step, with no code of Clew's."""

    def __init__(self):
        self.states = ["....."]
        self.at = 0

    @property
    def row(self):
        return self.states[self.at]

    def type(self, col, letter):
        row = self.row[:col] + letter + self.row[col + 1 :]
        if row != self.row:
            self.states[self.at + 1 :] = [row]
            self.at += 1

    def travel(self, steps):
        self.at = min(max(self.at + steps, 0), len(self.states) - 1)


def shown_row(tab):
    letters = tab.locator("#desk-board .cell").all_text_contents()
    return "".join(letter or "." for letter in letters[:5])


class TwoTabs:
    """A user who works at random in two tabs, and what each of their grids should then be."""

    def __init__(self, context, seed):
        self.rng = random.Random(seed)
        self.tabs = [context.new_page(), context.new_page()]
        self.models = {}
        self.opened = {}

    def come_to(self, served):
        for tab in self.tabs:
            enter(tab, served.as_owner("crossword"))
            if tab not in self.opened:
                self.new(tab)
            self.opened[tab] = "Grid 0"
            open_item(tab, "Grid 0")

    def new(self, tab):
        name = f"Grid {len(self.models)}"
        answer_dialog(tab, "New grid…", size=5, style="Blank")
        expect(tab.locator("#item-name")).to_have_value("5×5 grid")
        tab.locator("#item-name").fill(name)
        self.models[name] = Model()
        self.opened[tab] = name

    def type(self, tab):
        col, letter = self.rng.randrange(5), self.rng.choice("ABCDEFG")
        square(tab, "desk", 0, col).click()
        tab.keyboard.press(letter)
        self.models[self.opened[tab]].type(col, letter)

    def travel(self, tab):
        steps = self.rng.choice([-1, -1, 1])
        square(tab, "desk", 0, 0).click()
        tab.keyboard.press("Control+z" if steps < 0 else "Control+y")
        self.models[self.opened[tab]].travel(steps)

    def open(self, tab):
        self.opened[tab] = self.rng.choice(sorted(self.models))
        open_item(tab, self.opened[tab])

    def reload(self, tab):
        enter(tab)
        open_item(tab, self.opened[tab])

    def work(self, count, *, is_served):
        actions = {self.type: 12, self.travel: 6, self.new: 1, self.open: 2, wipe: 1}
        if is_served:
            actions[self.reload] = 2
        for action in self.rng.choices(list(actions), actions.values(), k=count):
            tab = self.rng.choice(self.tabs)
            tab.bring_to_front()
            action(tab)
            for open_tab in self.tabs:
                row = self.models[self.opened[open_tab]].row
                wait_until(open_tab, lambda open_tab=open_tab, row=row: shown_row(open_tab) == row)


@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("CLEW_SEEDS", 1))))
def test_random_work_in_two_tabs_loses_nothing(browser, visit, tmp_path, seed):
    with browser.new_context() as context:
        user = TwoTabs(context, seed)
        for _ in range(2):  # each time on another port
            with serving.workbench(tmp_path) as served:
                user.come_to(served)
                user.work(16, is_served=True)
                user.type(user.tabs[0])
                served.kill()  # while that letter is on its way
            user.work(10, is_served=False)
            wipe(user.tabs[1])
            with serving.workbench(tmp_path, served.port):
                user.work(4, is_served=True)
                library(user.tabs[0])
    with serving.workbench(tmp_path) as served:
        kept = saved_work(visit(served.as_owner()))["items"]
    assert sorted(
        (item["name"], item["state"]["puzzle"]["rows"][0], len(item["past"]), len(item["future"]))
        for item in kept
    ) == sorted(
        (name, model.row, model.at, len(model.states) - 1 - model.at)
        for name, model in user.models.items()
    )
