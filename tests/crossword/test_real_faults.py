"""Small files that stand each for a kind of misreading, through the command."""

import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import puz
import pypdfium2
import pypuz
import pytest
from PIL import Image

from clew import book, crossword
from clew.crossword.picture import key_for_print
from clew.draw import Circle, Label, Line, Picture, palette, typeset
from tests.crossword import published

FAULTS = Path(__file__).parent.parent / "fixtures" / "faults"
FILES = FAULTS / "crossword"
ANIMALS = {
    "TIGER": {"Big striped cat", "Big cat"},
    "OTTER": {"River hunter", "A playful river animal."},
    "EAGLE": {"Bird of prey"},
    "RABBIT": {"Lives in a warren", "Warren dweller"},
    "CAMEL": {"Ship of the desert"},
    "HERON": {"A tall wading bird."},
    "TROUT": {"A spotted fish."},
    "REED": {"A plant of the bank."},
}


def pages(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def converted(clew, name):
    data = json.loads(clew("crossword", "convert", FILES / name, "--json").out)
    return data, {f"{each['number']}{each['direction'][0].upper()}": each for each in data["clues"]}


@pytest.mark.parametrize("path", sorted((FAULTS / "clues").iterdir()), ids=lambda path: path.stem)
def test_a_pasted_list_gives_its_animals(clew, path):
    ran = clew("crossword", "layout", path, "--seed", 1, "--json")
    clues = {each["answer"]: each["text"] for each in json.loads(ran.out)["clues"]}
    assert clues.keys() == {word for word in ANIMALS if word.lower() in path.read_text()}
    assert all(clue in ANIMALS[answer] for answer, clue in clues.items())


@pytest.mark.parametrize("name", ["enumeration.ipuz", "extra.ipuz", "extra.xd", "linked.ipuz"])
def test_every_field_is_kept(clew, name):
    assert clew("crossword", "convert", FILES / name, "-o", name).err == ""
    assert (
        published.lost(Path(name).suffix, (FILES / name).read_bytes(), Path(name).read_bytes())
        == {}
    )


def test_an_enumeration_is_in_the_json(clew):
    assert converted(clew, "enumeration.ipuz")[1]["1A"]["enumeration"] == "3"


def test_a_linked_answer_is_not_given_away(clew):
    clew("crossword", "convert", FILES / "linked.ipuz", "-o", "x.pdf")
    sheet = pages("x.pdf")[0]
    assert "See 2" in sheet
    assert "CAT" not in sheet


def test_a_diagramless_has_its_clues_in_place(clew):
    _, clues = converted(clew, "diagramless.ipuz")
    assert [clues[name]["text"] for name in ("1A", "3A", "4A")] == ["Near", "Exist", "Ocean"]


def test_a_bar_parts_two_words(clew):
    data, clues = converted(clew, "barred.xd")
    assert (clues["1A"]["answer"], clues["3A"]["answer"]) == ("AT", "OX")
    assert data["bars"] == [[0, 1, "right"]]


def test_a_bent_word_is_refused_by_name(clew):
    ran = clew("crossword", "convert", FILES / "bent-word.jpz")
    assert ran.status == 2
    assert "variety puzzle (Paths)" in ran.err


def test_numbers_are_not_letters(clew):
    assert converted(clew, "numbers-in-solution.ipuz")[0]["grid"] == ["...", ".#.", "..."]


def test_an_open_grid_is_filled_through_its_rebus(clew, write):
    words = ["firearm", "fireman", "moat", "abet", "nets", "aobe", "raet", "mtts"]
    listed = write("words.txt", "\n".join(words))
    ran = clew("crossword", "fill", FILES / "open-rebus.xd", "--words", listed, "--json")
    data = json.loads(ran.out)
    assert "#" not in "".join(data["grid"])
    assert {entry["word"] for entry in data["entries"]} <= {word.upper() for word in words}
    assert data["rebus"] == [[0, 0, "FIRE"]]


def test_an_enclosed_gap_is_hatched():
    puzzle = crossword.layout(crossword.read_clues(FILES / "hole.txt"), seed=1).crossword
    lines = [each for each in crossword.picture(puzzle).shapes if isinstance(each, Line)]
    assert len([line for line in lines if palette.GREY in line]) > 4


def test_hebrew_runs_from_the_right():
    puzzle = crossword.layout(crossword.read_clues(FILES / "hebrew.txt"), seed=1).crossword
    slot = next(slot for slot in puzzle.slots if slot.direction == "across")
    labels = [each for each in crossword.picture(puzzle).shapes if isinstance(each, Label)]
    rows = sorted({label.y for label in labels if label.text.isalpha()})
    seen = sorted((each.x, each.text) for each in labels if each.y == rows[slot.row])
    assert puzzle.answer(slot)[::-1] in "".join(letter for _, letter in seen)


def test_a_hebrew_clue_is_set_in_the_order_that_it_is_read():
    (piece,) = typeset.pieces_as_seen(Label(0, 0, "אבג (דה) 12 ab (cd) וזח", 10))
    assert piece.text == "חזו ab (cd) 12 (הד) גבא"


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("In Hebrew, אבג (5)", "In Hebrew, גבא (5)"),
        ("In Hebrew, אבג (דה) too", "In Hebrew, (הד) גבא too"),
        ("אבג דהו abc (3,4)", "(3,4) abc והד גבא"),
    ],
)
def test_brackets_stay_in_pairs(written, seen):
    (piece,) = typeset.pieces_as_seen(Label(0, 0, written, 10))
    assert piece.text == seen


def test_arabic_letters_are_joined():
    """PDFium reads joined letters back as plain ones, so it is their ink that shows it."""

    def gaps_in(word):
        image = Image.open(io.BytesIO(Picture(200, 60, (Label(10, 40, word, 40),)).png()))
        is_inked = (np.asarray(image.convert("L")) < 128).any(axis=0)
        return np.count_nonzero(np.diff(is_inked)) // 2 - 1

    assert (gaps_in("تحية"), gaps_in("دار")) == (0, 2)  # the letters of the second never join


def test_pdfs_may_be_made_in_several_threads():
    pictures = [crossword.picture(crossword.Grid([word])) for word in ("CAT", "ЁЖИК", "ÆØÅ") * 20]
    expected = [picture.pdf() for picture in pictures]
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(Picture.pdf, pictures)) == expected
    finally:
        sys.setswitchinterval(usual)


def test_a_ring_is_broken_behind_a_number():
    shapes = crossword.picture(crossword.read(FILES / "circles.txt"), letters=False).shapes
    rings = [at for at, shape in enumerate(shapes) if isinstance(shape, Circle)]
    numbered = [at for at in rings if isinstance(shapes[at + 2], Label)]
    assert numbered
    for at in numbered:
        backing, number = shapes[at + 1 : at + 3]
        assert backing.fill == palette.PAPER
        assert backing.x < number.x < backing.x + backing.width
        assert backing.y < number.y - 0.7 * number.size < number.y < backing.y + backing.height


def test_a_rebus_in_a_key_is_written_out_or_explained_and_never_ringed():
    puzzle = crossword.Crossword(crossword.parse_grid("[HEART]AB\n[SUPERCALIFRAGILISTIC]CD"))
    shapes = key_for_print(puzzle, least=7).shapes
    assert not any(isinstance(shape, Circle) for shape in shapes)
    assert [shape.text for shape in shapes if isinstance(shape, Label)] == [
        "HEA",
        "RT",
        *"AB",
        "S1",
        *"CD",
    ]
    key = pypdfium2.PdfDocument(book.sheet([puzzle]))[1].get_textpage().get_text_range()
    assert "S1 = SUPERCALIFRAGILISTIC" in key


def test_a_solution_of_xs_is_none(clew):
    assert converted(clew, "prize-no-solution.puz")[0]["grid"] == ["...", ".#.", "..."]


def test_a_square_with_either_letter_shows_the_first(clew):
    assert converted(clew, "either-letter.puz")[1]["1A"]["answer"] == "CAT"


def test_shuffled_clues_are_tied_to_no_answer(clew):
    data, clues = converted(clew, "shuffled-clues.ipuz")
    assert [clues[name]["text"] for name in ("1A", "1D", "2D")] == ["Feline", "", ""]
    assert [other["text"] for other in data["other_clues"]] == ["Digit on a foot", "Taxi"]
    clew("crossword", "convert", FILES / "shuffled-clues.ipuz", "-o", "x.pdf")
    assert "TOE" not in pages("x.pdf")[0]


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz", ".txt"])
def test_a_clue_keeps_a_label_of_two_numbers(suffix, clew):
    clew("crossword", "convert", FILES / "range-labels.ipuz", "-o", f"x{suffix}")
    clues = json.loads(clew("crossword", "convert", f"x{suffix}", "--json").out)["clues"]
    assert [clue["label"] for clue in clues] == ["2-4", "6-7", "2-6", "4-7"]


def test_crossfires_own_file_is_refused_by_name(clew):
    assert "this is a CrossFire file" in clew("crossword", "convert", FILES / "crossfire.cfp").err


@pytest.mark.parametrize(
    ("name", "clue"),
    [("curly.ipuz", """Tom's "pet" -- a mouser..."""), ("accent.ipuz", "Tom's pet")],
)
def test_a_puz_file_keeps_to_the_version_that_every_reader_knows(name, clue, clew):
    clew("crossword", "convert", FILES / name, "-o", "x.puz")
    written = puz.read("x.puz")
    assert (written.version, written.clues[0]) == (b"1.3", clue)
    assert pypuz.Puzzle().fromPuz("x.puz").clues[0]["clues"][0].clue == clue


def test_a_clue_that_may_crash_across_lite_gets_a_note(clew):
    assert (
        "505 characters, as at 3A"
        in clew("crossword", "convert", FILES / "long-clue.ipuz", "-o", "x.puz").err
    )


def test_a_barred_xd_file_says_so(clew):
    assert clew("crossword", "convert", FILES / "bars.ipuz", "-o", "x.xd").err == ""
    assert "Form: barred\n" in Path("x.xd").read_text()


@pytest.mark.parametrize(
    ("name", "words"),
    [("clue-without-squares.ipuz", "Read the corners"), ("emphasis.ipuz", "half")],
)
def test_a_jpz_file_opens_in_another_reader(name, words, clew):
    clew("crossword", "convert", FILES / name, "-o", "x.jpz")
    lists = pypuz.Puzzle().fromJPZ("x.jpz").clues
    assert any(words in clue.clue for clue_list in lists for clue in clue_list["clues"])
    for clue in ElementTree.parse("x.jpz").iterfind(".//{*}clue"):
        assert clue.get("word")
        assert not len(clue) or not (clue.text or any(child.tail for child in clue))


@pytest.mark.parametrize(
    ("name", "score"), [("words-three-columns.csv", 50), ("words-thousands.txt", 1234)]
)
def test_scores_are_read_rightly(name, score):
    assert set(crossword.read_words(FILES / name).values()) == {score}
