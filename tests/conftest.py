import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from clew.cli.main import run

ROOT = Path(__file__).parent.parent
os.environ["CLEW_CACHE_DIR"] = str(ROOT / ".test_cache")  # not the user's own
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("CLEW_CORPUS", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the outside test data is absent; CLEW_CORPUS names its folder")
    return folder.resolve()


def pytest_collection_modifyitems(items):
    for item in items:
        if "corpus" in item.fixturenames:
            item.add_marker("corpus")
        if "warm" in item.fixturenames or "browser" in item.fixturenames:
            item.add_marker("slow")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def clew(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture
def less_effort(monkeypatch):
    """Make crosswords sooner, with less polish and fewer of a topic's entries."""
    from clew.crossword.make import _maker, _seeker

    monkeypatch.setattr(_maker, "FINAL_POLISH", 50_000)
    monkeypatch.setattr(_maker, "MOST_DESIGNS", 1)
    monkeypatch.setattr(_seeker, "TOPIC_PATIENCE", 200_000)


@pytest.fixture
def write(tmp_path):
    def call(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return call
