import socket

import httpx
import pytest

from clew.web.jobs import JOBS


@pytest.fixture
def client(served):
    with httpx.Client(base_url=served.address, trust_env=False, timeout=100) as own:
        yield own


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/watch.queens", json={"n": 4}, headers=headers).status_code == 403
    assert client.post("/api/watch.queens", json={"n": 4}).json()["steps"]


def test_only_the_pages_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert {
        client.get(path).status_code
        for path in ("/server.py", "/..%2fserver.py", "/static/main.js")
    } == {404}
    assert client.post("/api/crossword.words", json={"word_list": "../words"}).json()["missing"]
    assert client.post("/api/nonesuch", json={}).status_code == 404


def test_requests_are_bounded(client):
    assert (
        client.post(
            "/api/watch.queens", content="{}", headers={"Content-Type": "text/plain"}
        ).status_code
        == 415
    )
    assert client.post("/api/sudoku.parse", json={"text": "." * 9_000_000}).status_code == 413
    assert client.post("/api/watch.queens", json=[4]).status_code == 400
    assert "at most 16" in client.post("/api/watch.queens", json={"n": 999}).json()["error"]
    system = {"axiom": "F", "rules": "F=FF", "angle": 90, "heading": 0}
    drawn = client.post(
        "/api/fractal.draw", json={"name": "", "system": system, "order": 99, "suffix": ".svg"}
    )
    assert drawn.json()["order"] == 18


@pytest.mark.parametrize("junk", [None, 5, "x", [[]], {}], ids=repr)
def test_fields_of_the_wrong_kind_get_a_sentence(client, junk):
    for name, job in JOBS.items():
        fields = dict.fromkeys(job.__code__.co_varnames[: job.__code__.co_argcount], junk)
        response = client.post(f"/api/{name}", json=fields)
        assert response.status_code in (200, 400), name
        assert response.json()


def test_a_port_in_use(clew):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = clew("serve", "--port", taken.getsockname()[1], "--no-browser")
    assert ran.status == 2
    assert "is in use" in ran.err
