"""What the browser tests do again and again."""

import json

import pypdfium2
from playwright.sync_api import expect


def enter(page, address=None):
    """Open the workbench, or else reload it, and wait until it has its library."""
    if address:
        page.goto("about:blank")
        page.goto(address)
    else:
        page.reload()
    expect(page.locator("#item-bar")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name):
    """Pick one of a row of tools or tabs."""
    page.locator(".choice:visible").get_by_text(name).first.click()


def go(page, view):
    page.evaluate("view => { location.hash = view }", view)
    expect(page.locator(f"nav a[href='#{view}']").last).to_have_attribute("aria-current", "page")


def square(page, board, row, col):
    return page.locator(f"#{board}-board [role=row]").nth(row).locator(".cell").nth(col)


def cell(page, row, col):
    return page.locator("[role=row]").nth(row).locator(".cell").nth(col)


def library(page):
    """The items on disk by their ids, once the page has sent all its changes."""
    items = page.evaluate("""async () => {
        await (await import('/scripts/library/store.js')).sync();
        const headers = { Authorization: `Bearer ${history.state.token}` };
        return (await (await fetch('/api/library/items', { headers })).json()).items;
    }""")
    return {item["id"]: item for item in items if not item.get("isRemoved")}


def stored(page, kind):
    """The state of the item of a kind that is open."""
    opened = page.evaluate(f"sessionStorage.getItem('clew-open:{kind}')")
    return library(page)[opened]["state"]  # read second, so that it has an item opened just now


def downloaded(page, name):
    with page.expect_download() as waiting:
        press(page, name)
    return waiting.value.path()


def answer_dialog(page, button, text=None, **fields):
    if button in ("New grid…", "From my words…", "Rebus…"):
        from_menu(page, button)
    else:
        press(page, button)
    if text is not None:
        page.locator("#ask [name=text]").fill(text)
    for name, value in fields.items():
        field = page.locator(f"#ask [name={name}]")
        if value is True:
            field.check()
        elif field.evaluate("field => field.tagName") != "SELECT":
            field.fill(str(value))
        else:
            field.select_option(label=value)
    press(page, "Go on")


def held_back(page, job):
    """Hold each request for a job. The test lets one go with `.continue_()`."""
    held = []
    page.route(f"**/api/{job}", lambda route: held.append(route))
    return held


def wait_until(page, is_ready):
    for _ in range(1500):
        if is_ready():
            return
        page.wait_for_timeout(20)
    raise AssertionError("it never came about")


def names(page):
    press(page, "Library")
    found = page.locator("#library-items b").all_inner_texts()
    press(page, "Close")
    return found


def open_item(page, name):
    press(page, "Library")
    page.locator("#library-items").get_by_text(name, exact=True).click()
    expect(page.locator("#item-name")).to_have_value(name)


def saved_work(page):
    press(page, "Library")
    saved = json.loads(downloaded(page, "Download work").read_text("utf-8"))
    press(page, "Close")
    return saved


def from_menu(page, name):
    """Choose from the menu called More."""
    page.locator("summary:visible", has_text="More").click()
    press(page, name)


def text_of_pdf(path):
    """The text of each page."""
    return [
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path.read_bytes())
    ]
