import inspect
import re
import socket

import httpx
import psutil
import pytest

from clew.web import jobs, worker
from tests.processes import ROOT

STATIC = ROOT / "src/clew/web/static"


@pytest.fixture
def client(served):
    with httpx.Client(base_url=served.address, trust_env=False, timeout=100) as session:
        yield session


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/tree.of_queens", json={"n": 4}, headers=headers).status_code == 403
    assert client.post("/api/tree.of_queens", json={"n": 4}).json()["actions"]


def test_only_the_pages_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert {
        client.get(path).status_code
        for path in ("/server.py", "/..%2fserver.py", "/static/main.js")
    } == {404}
    assert client.post("/api/crossword.count_words", json={"word_list": "../words"}).json()[
        "missing"
    ]
    assert client.post("/api/nonesuch", json={}).status_code == 404


def test_requests_are_bounded(client):
    assert (
        client.post(
            "/api/tree.of_queens", content="{}", headers={"Content-Type": "text/plain"}
        ).status_code
        == 415
    )
    assert client.post("/api/sudoku.parse", json={"text": "." * 9_000_000}).status_code == 413
    assert client.post("/api/tree.of_queens", json=[4]).status_code == 400
    assert "at most 16" in client.post("/api/tree.of_queens", json={"n": 999}).json()["error"]
    system = {"axiom": "F", "rules": "F=FF", "angle": 90, "heading": 0}
    drawn = client.post(
        "/api/watch.drawn_fractal",
        json={"name": "", "system": system, "order": 99, "suffix": ".svg"},
    )
    assert drawn.json()["order"] == 18


@pytest.mark.parametrize("name", jobs.JOBS)
def test_a_field_of_the_wrong_kind_is_a_bad_request(name):
    fields = inspect.signature(jobs.JOBS[name]).parameters
    mistyped = {key: "x" if field.annotation is float else 1.5 for key, field in fields.items()}
    for arguments in filter(None, [mistyped, {"nonesuch": 1}]):
        status, answer = worker.answer(name, arguments)
        assert (status, answer["error"][:32]) == (400, "The request has the wrong fields")


def test_each_job_is_asked_for_by_the_page():
    scripts = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    by_last_part = {
        f"sudoku.{each}" for each in re.findall(r'(?:teach\(|askAbout\(".*?", )"(\w+)"', scripts)
    }
    assert {name for name in jobs.JOBS if f'"{name}"' not in scripts} == by_last_part


@pytest.mark.parametrize("slip", [KeyError, TypeError, ValueError, ZeroDivisionError])
def test_a_programming_error_is_clews_own_fault(slip, monkeypatch, capsys):
    def fail(n):
        raise slip("a slip")

    monkeypatch.setattr("clew.queens.trace", fail)
    status, answer = worker.answer("tree.of_queens", {"n": 4})
    assert (status, answer["error"][:15]) == (500, "Clew has failed")
    assert "a slip" in capsys.readouterr().err


def test_a_worker_that_has_died_while_idle_costs_no_job(client, served):
    assert client.post("/api/tree.of_queens", json={"n": 4}).status_code == 200
    children = psutil.Process(served.process.pid).children()
    workers = [each for each in children if "clew.web.worker" in each.cmdline()]
    for each in workers:
        each.kill()
    assert workers
    assert psutil.wait_procs(workers, 30)[1] == []
    assert client.post("/api/tree.of_queens", json={"n": 4}).json()["actions"]


def test_a_port_in_use(clew):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = clew("serve", "--port", taken.getsockname()[1], "--no-browser")
    assert ran.status == 2
    assert "is in use" in ran.err
