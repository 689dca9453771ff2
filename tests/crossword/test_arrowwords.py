"""Arrowwords: their patterns, their clues on the page, and their files."""

import json
import re
from dataclasses import replace

import ipuz
import pypdfium2
import pytest

from clew import ClewWarning, InputError, book, crossword
from clew.crossword.formats import from_bytes, state, to_bytes
from clew.draw import faces
from clew.draw.narrow import set_narrow
from clew.text.hyphenation import Hyphenation
from tests.book.measuring import pages_of
from tests.crossword import varieties
from tests.processes import ROOT

STORED = ROOT / "tests/fixtures/arrowword-1.ipuz"
LONG_CLUE = "The animal that Grandad kept in his shed all winter"


@pytest.fixture(scope="module")
def english():
    return crossword.make(style="arrowword", solution_word="jukebox", seed=1).crossword


def sound(puzzle):
    data = puzzle.to_dict()
    assert varieties.arrowword_faults(data) == []
    return data


def letters(text):
    return re.sub(r"\W|_", "", text)


def texts_in_squares(pdf, puzzle):
    """The text that a PDF's first page has inside each square of its grid, and the least size."""
    page = pypdfium2.PdfDocument(pdf)[0]
    boxes = [each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    left, _, right, top = max(boxes, key=lambda box: (box[2] - box[0]) * (box[3] - box[1]))
    rim = 2.0  # which PDFium adds to a thick line's bounds
    side = (right - left - 2 * rim) / puzzle.grid.width
    text = page.get_textpage()
    found = {}
    sizes = []
    for at in range(text.count_chars()):
        if (character := text.get_text_range(at, 1)).isalnum():
            x, y, far_x, far_y = text.get_charbox(at)
            row, col = (top - rim - (y + far_y) / 2) // side, ((x + far_x) / 2 - left - rim) // side
            found[row, col] = found.get((row, col), "") + character
            sizes.append(pypdfium2.raw.FPDFText_GetFontSize(text.raw, at))
    return found, min(sizes)


def test_the_checker_sees_each_fault():
    data = crossword.read(STORED).to_dict()
    assert varieties.arrowword_faults(data) == []
    data["clues"][0]["square"] = [0, 2]
    assert varieties.arrowword_faults(data) == ["no arrow reaches SORE", "(0, 2) has 3 clues"]


def test_an_english_one_meets_the_limits(english):
    data = sound(english)
    assert (english.grid.height, english.grid.width) == (15, 11)
    assert varieties.clue_square_share(data["grid"]) <= 0.22
    assert varieties.crossed_share(data["grid"]) >= 0.78
    assert "".join(data["grid"][row][col] for row, col in data["solution_cells"]) == "JUKEBOX"
    assert [
        problem.rule for problem in crossword.check(english).problems if problem.rule != "weak"
    ] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_clue_is_printed_in_its_own_square_at_seven_points(english, paper):
    pdf = book.sheet([english], title="Arrows", paper=paper, name_line=True, answers="none")
    found, least = texts_in_squares(pdf, english)
    assert len(pages_of(pdf)) == 1
    assert least >= 6.99
    for clue in english.to_dict()["clues"]:
        assert letters(clue["text"]) in found[tuple(clue["square"])]


def test_text_is_hyphenated_only_where_it_must_be():
    def lines(text, width, most, language="en_US"):
        setting = set_narrow(text, width, most, Hyphenation(language), faces.BOOK)
        return setting and list(setting.lines)

    assert lines("Small garden bird", 5.5, 3) == ["Small", "garden bird"]
    assert lines("Old television set", 4.6, 3) == ["Old", "television", "set"]
    assert lines("Old television set", 4.6, 2) == ["Old televi-", "sion set"]
    assert lines("Великобритания", 5.5, 3, "ru") == ["Великобри-", "тания"]
    assert lines("Old television set", 4.6, 1) is None


@pytest.mark.usefixtures("less_effort")
def test_theme_words_keep_their_clues_and_a_long_one_has_its_own_square():
    theme = {"hedgehog": LONG_CLUE, "allotment": "His pride and joy", "flat cap": ""}
    made = crossword.make(theme, style="arrowword", seed=1)
    clues = {clue["answer"]: clue for clue in sound(made.crossword)["clues"]}
    assert (clues["HEDGEHOG"]["text"], clues["FLATCAP"]["enumeration"]) == (LONG_CLUE, "4,3")
    assert [clue["square"] for clue in clues.values()].count(clues["HEDGEHOG"]["square"]) == 1
    assert made.remarks == ()


@pytest.mark.usefixtures("less_effort")
def test_a_topic_for_a_russian_child(clew):
    ran = clew(
        "crossword",
        "make",
        "--style",
        "arrowword",
        "--topic",
        "космос",
        "--level",
        "child",
        "--seed",
        1,
        "--json",
    )
    data = json.loads(ran.out)
    assert varieties.arrowword_faults(data) == []
    assert re.fullmatch("[А-Я#]+", "".join(data["grid"]))
    assert len(data["theme"]) >= 5


def test_a_clue_with_no_room_is_on_the_page_of_its_grid(english):
    slot = english.slots[3]
    wordy = replace(english, clues={**english.clues, slot.name: " ".join([LONG_CLUE] * 3)})
    with pytest.warns(
        ClewWarning, match=f"the clues to {english.answer(slot)} are printed outside"
    ):
        pdf = book.sheet([wordy], title="Arrows", answers="none")
    (page,) = pages_of(pdf)
    assert "Grandad" in page.text
    assert [
        problem.slots for problem in crossword.check(wordy).problems if problem.rule == "room"
    ] == [(slot,)]


def test_on_too_small_a_paper_the_clues_are_a_list(english):
    with pytest.warns(ClewWarning, match="too small for its clues at 7 points.*size='10x8'"):
        text = pages_of(book.sheet([english], paper="a5"))[0].text
    assert "Across" in text


@pytest.mark.usefixtures("less_effort")
def test_a_books_arrowwords_suit_its_paper(write):
    plan = """version = 1
        paper = "6x9"
        [[section]]
        kind = "crossword"
        style = "arrowword"
        make = 2
        solution_word = ["tea", "cake"]
    """
    pages = [page.text for page in pages_of(book.build(write("a.toml", plan)))]  # with no warning
    assert "Arrowwords" in pages[0]
    assert re.findall(r"Solution word: (\w+)", " ".join(pages)) == ["TEA", "CAKE"]


def test_replacing_keeps_the_squares_and_the_solution_word(english):
    numbered = english.solution_cells[-2]
    slot = next(slot for slot in english.slots if numbered in slot.cells)
    new = crossword.replace(english, slot, unlock=slot).crossword
    sound(new)
    assert new.answer(slot) != english.answer(slot)
    assert (new.clue_squares, new.solution_word) == (english.clue_squares, "JUKEBOX")
    assert texts_in_squares(book.sheet([new]), new)[1] >= 6.99


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz", ".txt"])
def test_files_keep_it_whole(english, suffix):
    assert from_bytes(to_bytes(english, suffix), suffix).to_dict() == english.to_dict()
    stored = crossword.read(STORED.with_suffix(suffix))
    assert [stored.clue_squares[name] for name in ("1D", "3A", "2D", "4D", "5A", "6A")] == [
        (0, 0), (0, 0), (0, 2), (0, 2), (2, 0), (2, 0),
    ]  # fmt: skip
    assert stored.solution_word == "DAM"


def test_the_files_are_as_their_formats_have_them(english):
    data = ipuz.read(to_bytes(english, ".ipuz").decode())
    assert (data["kind"], data["clueplacement"]) == (
        ["http://ipuz.org/crossword/arrowword#1"],
        "blocks",
    )
    assert all(len(clue["location"]) == 2 for clues in data["clues"].values() for clue in clues)
    jpz = to_bytes(crossword.read(STORED), ".jpz").decode()
    assert re.search(r'<cell x="1" y="1" type="clue">(<clue word="\d">[^<]+</clue>\s*){2}', jpz)
    assert re.search(r'<cell x="2" y="1" solution="C"><arrow from="left" to="bottom"', jpz)
    with pytest.warns(ClewWarning, match="the squares that its clues are in and the solution word"):
        to_bytes(crossword.read(STORED), ".xd")


def another_programs(clues):
    rows = ["#C#M", "SORE", "#MAN", "BEND"]
    file = {
        "kind": ["http://ipuz.org/crossword/arrowword#1"],
        "dimensions": {"width": 4, "height": 4},
        "puzzle": [["#" if each == "#" else 0 for each in row] for row in rows],
        "solution": list(map(list, rows)),
        "clues": {"Clues": clues},
    }
    return from_bytes(json.dumps(file).encode(), "a.ipuz")


def test_another_programs_clues_are_found_by_their_cells_or_their_squares():
    clues = [
        {"clue": "Arrive", "location": [0, 0], "cells": [[1, 0], [1, 1], [1, 2], [1, 3]]},
        {"clue": "Aching", "location": [0, 0], "answer": "SORE"},
        {"clue": "Chap", "location": [0, 2], "answer": "MAN"},
    ]
    found = {
        clue["answer"]: (clue["text"], clue["square"])
        for clue in another_programs(clues).to_dict()["clues"]
    }
    assert found["COME"] == ("Arrive", [0, 0])
    assert found["SORE"] == ("Aching", [0, 0])
    assert found["MAN"] == ("Chap", [2, 0])
    with pytest.raises(
        InputError, match="not clear which answer 'Moo' is the clue to, at row 0, column 0"
    ):
        another_programs([{"clue": "Moo", "location": [0, 0]}, {"clue": "Rib", "location": [0, 0]}])


def test_the_desk_keeps_it_and_follows_a_changed_block(english):
    stored = json.loads(json.dumps(state.as_json(english)))
    assert state.of_json(stored).to_dict() == english.to_dict()
    stored["rows"][-1] = stored["rows"][-1][:-1] + "#"
    changed = state.of_json(stored)
    assert "dead" in [problem.rule for problem in crossword.check(changed).problems]


def test_a_mistyped_line_of_clue_squares_is_named():
    mistyped = STORED.with_suffix(".txt").read_bytes().replace(b"3A above", b"3A, above")
    with pytest.warns(ClewWarning, match="line 18 does not give the clue squares"):
        assert "3A, above" in from_bytes(mistyped, "a.txt").notes
