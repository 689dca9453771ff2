"""One error, worded by each front end with its own options and numbering."""

import base64
import pickle

import pytest

from clew import InputError, crossword
from clew.crossword.make import _maker
from clew.messages import Index, Message, Option, Wording, worded
from clew.web import worker
from clew.web.jobs.wording import CONTROLS, sentence
from tests.processes import ROOT

CAPITALS = "Country,Capital\nFrance,Paris\nSpain,Madrid\nAustria,Vienna\nIreland,Dublin"
NO_LIST = {"word_list": None, "banned": []}


def test_a_part_is_left_out_where_its_option_cannot_be_set():
    remedies = Message(
        Message("use ", Option("a", 1)), Message("try ", Option("b")), separator=" or "
    )
    message = Message(Message("at row ", Index(0)), remedies, separator="; ")
    only_b = Wording(lambda option: "B" if option.name == "b" else None, first_index=1)
    assert message == "at row 0; use a=1 or try b="
    assert worded(pickle.loads(pickle.dumps(message)), only_b) == "at row 1; try B"
    assert worded(message, Wording(lambda option: None)) == "at row 0"


def test_one_doubt_in_three_voices(clew, write):
    path = write("a.csv", CAPITALS)
    with pytest.raises(InputError, match="; use columns='1,2' to make 'Country' an answer"):
        crossword.read_clues(path)
    assert "; use --columns 1,2 to make 'Country'" in clew("crossword", "layout", path).err
    _, answer = worker.answer("crossword.layout", {"words": CAPITALS})
    assert "; use “1,2” under Columns to make 'Country'" in answer["error"]


def test_a_plan_is_told_of_its_own_keys(clew, write):
    write("a.csv", CAPITALS)
    plan = write("a.toml", 'version = 1\n[[section]]\nkind = "crossword"\nwords = "a.csv"')
    assert 'use columns = "1,2" to make' in clew("book", plan, "-o", "a.html").err


def test_the_users_own_words_are_never_reworded():
    typed = "row 3 --size 5; use --encoding"
    assert sentence(f"the clue {typed!r} is odd") == f"The clue {typed!r} is odd."


def test_rows_count_from_one_only_on_the_page():
    rows = ["QQ.", "##.", "##."]
    words = ["qqa", "bcd"]
    assert "at row 0, column 2" in crossword.fill(crossword.Grid(rows), words).reason
    assert "at row 1, column 3" in sentence(crossword.fill(crossword.Grid(rows), words).reason)


def test_advice_that_the_page_cannot_follow_is_left_out(monkeypatch):
    monkeypatch.setattr(_maker, "_works", lambda *_: True)
    made = crossword.make(["quiz"], ["quit", "zoo"], size=5, seed=1, timeout=0.1)
    assert "\n  more entries: max_words=" in made.reason
    assert sentence(made.reason, "crossword.make").split("\n")[1:] == [
        "a larger grid: “7” under Size",
        "fewer crossings: “british” under Style",
        "clues in the grid: “arrowword” under Style",
    ]


def test_a_note_is_worded_too(clew, write):
    data = "домашняя работа\n#.#\n...".encode("cp1251")
    assert (
        "if that is wrong, use --encoding, or save"
        in clew("crossword", "convert", write("a.txt", data)).err
    )
    _, answer = worker.answer(
        "crossword.opened", {"file": base64.b64encode(data).decode(), "name": "a"}
    )
    assert answer["notes"][0].endswith("if that is wrong, save it as UTF-8.")


def test_each_control_that_a_message_names_is_on_the_page():
    page = (ROOT / "src/clew/web/static/index.html").read_text("utf-8")
    assert CONTROLS.keys() <= worker.jobs.JOBS.keys()
    assert [
        label for labels in CONTROLS.values() for label in labels.values() if label not in page
    ] == []
