"""A real workbench on a loopback port, and a browser to look at it. Scripts use these too."""

import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from clew.web.library import FILE_NAME
from tests.processes import CLEW

# The headless shell comes first, since it opens a page in half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)


class Served(NamedTuple):
    address: str  # which a guest would use
    token: str
    folder: Path
    process: subprocess.Popen

    @property
    def port(self):
        return int(self.address.rpartition(":")[2])

    def as_owner(self, view=""):
        """The address that the owner opens."""
        return f"{self.address}/?token={self.token}#{view}"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def empty(self):
        with closing(sqlite3.connect(self.folder / FILE_NAME)) as database, database:
            for table in ("items", "steps", "lists"):
                database.execute(f"DELETE FROM {table}")


@contextmanager
def started(*options, env=None):
    """`clew serve` with just these options."""
    command = [*CLEW, "serve", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            found = re.search(r"(http://[\d.]+:\d+)/\?token=(\w+)", process.stdout.readline())
            place = next(line for line in process.stdout if line.startswith("Your library is in "))
            yield Served(*found.groups(), Path(place.strip().partition(" is in ")[2]), process)
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(30)


@contextmanager
def workbench(folder=None, port=0):
    """A workbench on the library in a folder, or else on a new one that does not last."""
    with (
        tempfile.TemporaryDirectory() as spare,
        started("--library", folder or spare, "--port", port, "--no-browser") as served,
    ):
        yield served


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        browser.close()
