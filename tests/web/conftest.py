import os

import httpx
import pytest
from playwright.sync_api import expect

from tests.web import serving
from tests.web.driving import enter

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def warm():
    with serving.workbench() as server:
        httpx.post(f"{server.address}/api/watch.presets", json={}, timeout=200, trust_env=False)
        yield server


@pytest.fixture
def served(warm):
    """A workbench with an empty library."""
    warm.empty()
    return warm


@pytest.fixture(scope="module")
def browser():
    if not serving.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "these need Chromium on the PATH: apt-get install chromium-headless-shell"
        )
    with serving.chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, served):
    """Any error in the console fails the test."""
    context, errors = browser.new_context(viewport={"width": 1366, "height": 900}), []
    opened = context.new_page()
    opened.on("pageerror", lambda error: errors.append(str(error)))
    opened.on("console", lambda message: message.type == "error" and errors.append(message.text))
    enter(opened, served.as_owner())
    yield opened
    context.close()
    assert errors == []


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a file's content. Any error, or any request but for the file, fails the test."""
    contexts = []
    faults = []

    def open_page(content, **options):
        if not contexts or options:
            contexts.append(browser.new_context(offline=True, **options))
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_bytes(content)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url),
        )
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
