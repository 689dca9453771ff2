import os

import httpx
import pytest
from playwright.sync_api import expect

from tests.web import serving
from tests.web.driving import enter

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def warm():
    with serving.workbench() as own:
        httpx.post(f"{own.address}/api/watch.presets", json={}, timeout=200, trust_env=False)
        yield own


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
    with serving.chromium() as own:
        yield own


@pytest.fixture
def page(browser, served):
    """Any error in the console fails the test."""
    context, errors = browser.new_context(viewport={"width": 1366, "height": 900}), []
    own = context.new_page()
    own.on("pageerror", lambda error: errors.append(str(error)))
    own.on("console", lambda message: message.type == "error" and errors.append(message.text))
    enter(own, served.own())
    yield own
    context.close()
    assert errors == []
