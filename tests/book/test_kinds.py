"""One line in the table is all that a sheet, a plan and the Print screen need of a new kind."""

import base64
import re

import pytest

from clew import ClewWarning, book
from clew.draw import Label, Picture
from clew.kinds import KINDS
from clew.play._bundle import bundle
from clew.play.document import STATIC
from clew.publishing.items import Figure, Item
from clew.publishing.kind import COUNT, Example, Form, Kind, NewPuzzles, how_many
from clew.publishing.languages import words_of
from clew.web import worker
from scripts import make_table
from tests.book.measuring import pages_of


class Anagram(str):
    pass


def figure_of(letters):
    return Figure.of(lambda least: Picture(200, 60, (Label(10, 40, letters, 30),)), 30)


def item_of(word, style):
    return Item(figure_of("".join(sorted(word))), figure_of(word), lambda has_answers: {})


def make(order):
    return NewPuzzles(Anagram("TEAM") for _ in order.seeds())


ANAGRAM = Kind(
    types=(Anagram,),
    item_of=item_of,
    per_page=2,
    read=lambda data, name, encoding: iter([(Anagram(data.decode()), None)]),
    writers={".txt": str},
    fingerprint=str,
    example=lambda name, style: Example(figure_of("ACT"), figure_of("CAT")),
    ornament=lambda: figure_of("?").draw(0),
    of_state=lambda state: Anagram(state["word"]),
    make=make,
    keys={"count": COUNT},
    form=Form("New anagrams", {"count": how_many(3)}, lambda values: {"count": values["count"]}),
)
VALUES = {"title": "", "perPage": "", "count": 1}
SECTIONS = [
    {"kind": "anagram", "label": "One", "values": VALUES},
    {"kind": "anagram", "label": "Two", "values": VALUES, "items": [["Mine", {"word": "CLEW"}]]},
]


@pytest.fixture
def _with_anagrams(monkeypatch):
    monkeypatch.setitem(KINDS, "anagram", ANAGRAM)
    monkeypatch.setitem(words_of("en", "print"), "anagram", "Anagrams")


def file_from(job, **fields):
    _, answer = worker.answer(job, {"settings": {}, "sections": SECTIONS, **fields})
    assert "error" not in answer
    return base64.b64decode(answer["file"])


@pytest.mark.usefixtures("_with_anagrams")
def test_a_new_kind_is_printed_planned_and_offered(write):
    assert "CELW" in pages_of(book.sheet([Anagram("CLEW")]))[0].text
    printed = file_from("book.build", form="pdf")
    text = " ".join(page.text for page in pages_of(printed))
    assert text.index("Anagrams") < text.index("AEMT") < text.index("CELW") < text.index("CLEW")
    assert book.build(write("a.toml", file_from("book.plan"))) == printed
    assert "New anagrams" in make_table.module()


def test_an_unknown_kind_is_taken_for_no_other():
    crossword = {"puzzle": {"rows": ["CAT"], "rebus": {}, "circles": []}}
    assert "puzzle" in worker.answer("book.play", {"kind": "crossword", "state": crossword})[1]
    _, answer = worker.answer("book.play", {"kind": "anagram", "state": crossword})
    assert answer["error"].endswith(f"or {list(KINDS)[-1]!r}, not 'anagram'.")


def test_the_pages_table_is_up_to_date():
    assert make_table.TARGET.read_text("utf-8") == make_table.module(), "run scripts.make_table"


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_has_its_words_and_its_player(name):
    assert {name, f"a_{name}", f"how_{name}", f"example_{name}"} <= words_of("en", "print").keys()
    script, _ = bundle([STATIC / "page.js", STATIC / name / "player.js"])
    assert re.findall(r"(?m)^(?:import|export)\b.*", script) == [], "these cannot be bundled"


@pytest.mark.usefixtures("_with_anagrams")
def test_no_plan_is_given_that_the_command_would_refuse():
    _, answer = worker.answer("book.plan", {"settings": {"paper": "A44"}, "sections": SECTIONS})
    assert "must be a4, a5, letter" in answer["error"]


def test_a_book_in_another_language_says_that_its_new_crosswords_are_english(write):
    path = write(
        "a.toml",
        'version = 1\nlanguage = "es"\n[[section]]\nkind = "crossword"\nmake = 1\nsize = 5',
    )
    with pytest.warns(ClewWarning, match="have English words and clues"):
        book.build(path)
