"""The library's file, and who may reach it."""

import hashlib
import json
import os
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from clew import cache
from clew.web.library import FILE_NAME, Library
from tests.web import driving, serving

# Writes ever later versions of one item, each of which says how many steps it should have.
WRITER = """
import itertools, pathlib, sys
from clew.web.library import Library
library = Library(pathlib.Path(sys.argv[1]))
for count in itertools.count(int(sys.argv[2])):
    steps = {str(count + at): "x" * 100_000 for at in range(0, 40, 8)}
    history = {"past": [*steps], "future": [], "steps": steps}
    library.put({"id": "a", "writers": [["t", count]], **history})
    print(count, flush=True)
"""


def item(writers, past=(), steps=None, **fields):
    history = {"past": list(past), "future": [], "steps": steps or {}}
    return {"id": "a", "writers": [list(pair) for pair in writers.items()], **history, **fields}


def test_only_a_version_with_every_stored_change_is_stored(tmp_path):
    library = Library(tmp_path)
    library.put(item({"x": 2, "y": 1}, name="stored"))
    for writers in ({"x": 1, "y": 1}, {"x": 2, "y": 1}, {"x": 9}):
        library.put(item(writers, name="other"))
        assert [item["name"] for item in json.loads(library.changes()[1])] == ["stored"]
    library.put(item({"x": 2, "y": 1, "z": 1}, name="later"))
    assert [item["name"] for item in json.loads(library.changes()[1])] == ["later"]


def test_a_step_is_sent_once_and_kept_while_it_is_named(tmp_path):
    library = Library(tmp_path)
    library.put(item({"x": 1}, "pq", {"p": 1, "q": 2}))
    seen, _ = library.changes()
    library.put(item({"x": 2}, "pr", {"r": 3}))
    assert json.loads(library.changes(seen)[1]) == [item({"x": 2}, "pr", {"r": 3})]
    assert json.loads(library.changes()[1]) == [item({"x": 2}, "pr", {"p": 1, "r": 3})]


def test_a_kill_in_the_middle_of_writing_leaves_a_whole_version(tmp_path):
    for turn in range(8):
        command = [sys.executable, "-c", WRITER, tmp_path, str(1000 * turn)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            writer.stdout.readline()
            time.sleep(0.003 * turn)
            writer.kill()
            last = max(map(int, [1000 * turn, *writer.stdout]))
        (stored,) = json.loads(Library(tmp_path).changes()[1])
        assert stored["writers"][0][1] in (last, last + 1)
        assert sorted(stored["steps"]) == sorted(stored["past"])


@pytest.mark.skipif(os.name != "posix", reason="other systems have no such modes")
def test_no_other_account_can_read_the_file(tmp_path):
    path = Library(tmp_path / "new").folder / FILE_NAME
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    path.chmod(0o644)
    Library(path.parent)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_file_that_cannot_be_used_is_named_and_left_alone(clew, tmp_path):
    path = Library(tmp_path).folder / FILE_NAME
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    for content, cause in ((path.read_bytes(), "newer Clew"), (b"junk" * 99, "not a database")):
        path.write_bytes(content)
        ran = clew("serve", "--port", 0, "--no-browser", "--library", tmp_path)
        assert (ran.status, path.read_bytes()) == (2, content)
        assert cause in ran.err
        assert str(path) in ran.err


def test_a_client_with_no_token_gets_nothing_and_changes_nothing(served):
    library = Library(served.folder)
    library.put(item({"x": 1}, name="Secret"))
    library.keep_list(b"secret")
    requests = [
        ("GET", "library", {}),
        ("GET", "library/items", {}),
        ("GET", f"library/lists/{hashlib.sha256(b'secret').hexdigest()}", {}),
        ("POST", "library/items", {"json": item({"x": 2})}),
        ("POST", "library/lists", {"content": b"more"}),
    ]
    with httpx.Client(base_url=f"{served.address}/api/", trust_env=False) as client:
        for token in (None, "Bearer", f"Bearer {served.token[:-1]}", served.token):
            headers = {"Authorization": token} if token else {}
            for method, path, content in requests:
                assert client.request(method, path, headers=headers, **content).status_code == 401
        assert served.token not in client.get(served.address).text
        as_owner = client.get("library/items", headers={"Authorization": f"Bearer {served.token}"})
    assert as_owner.json()["items"] == [item({"x": 1}, name="Secret")]


@pytest.mark.parametrize(
    "junk", [{}, item({"x": "1"}), item({"x": 1}, [[]]), item({}, id=5)], ids=str
)
def test_what_is_not_an_item_is_refused(served, junk):
    headers = {"Authorization": f"Bearer {served.token}"}
    address = f"{served.address}/api/library/items"
    assert httpx.post(address, json=junk, headers=headers, trust_env=False).status_code == 400


def test_a_new_token_shuts_the_old_one_out_of_every_server(tmp_path):
    options = ("--library", tmp_path, "--port", 0, "--no-browser")
    with serving.started(*options) as old, serving.started(*options, "--new-token") as new:
        statuses = [
            httpx.get(
                f"{old.address}/api/library",
                headers={"Authorization": f"Bearer {token}"},
                trust_env=False,
            ).status_code
            for token in (old.token, new.token)
        ]
    assert statuses == [401, 200]


@pytest.mark.skipif(os.name != "posix", reason="the browser here is a shell script")
def test_the_browser_is_led_in_with_no_token_among_its_arguments(browser, tmp_path):
    script = tmp_path / "browser"
    script.write_text('#!/bin/sh\ncd; echo "$@" > draft; mv draft asked\n')
    script.chmod(0o700)
    env = os.environ | {
        "BROWSER": str(script),
        "HOME": str(tmp_path),
        "CLEW_CACHE_DIR": str(cache.folder()),
    }
    page = browser.new_page()
    with serving.started("--library", tmp_path, "--port", 0, env=env) as served:
        driving.wait_until(page, (tmp_path / "asked").exists)
        asked = (tmp_path / "asked").read_text().strip()
        opening = Path(asked.removeprefix("file://"))
        assert served.token not in asked
        assert stat.S_IMODE(opening.stat().st_mode) == 0o600
        driving.enter(page, asked)
        assert driving.library(page) == {}
        page.close()
    assert not opening.exists()
