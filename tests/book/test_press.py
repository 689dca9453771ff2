"""Books and sheets as a printer and a solver would measure them."""

import re
import shutil
import tomllib

import pytest

from clew import ClewWarning, InputError, book, crossword, sudoku
from clew.publishing import languages
from tests.book.measuring import pages_of, played
from tests.processes import EXAMPLES
from tests.sudoku import oracle

PLAN = """version = 1
title = "Measured"
copyright = "© 2026 Us"
isbn = "978-0-00-000000-2"
how_to_play = true
{settings}
[[section]]
kind = "crossword"
files = ["daily.ipuz", "ring.xd", "daily.ipuz", "rebus.txt", "daily.ipuz"]
[[section]]
kind = "crossword"
words = "animals.txt"
[[section]]
kind = "sudoku"
count = {sudoku}
grade = "easy"
[[section]]
kind = "maze"
size = ["10x8", "30x22"]
[[section]]
kind = "text"
title = "About the author"
text = "Keeps *bees*."
after_answers = true
"""
pytestmark = pytest.mark.filterwarnings("ignore:puzzle 3 repeats puzzle 1")  # as that plan does
BOOKS = {"6x9": ('paper = "6x9"', 7), "large print": ('paper = "letter"\nlarge_print = true', 16)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    crossword.write(crossword.make(seed=1).crossword, folder / "daily.ipuz")
    (folder / "rebus.txt").write_text("[HEART] E N\n\nAcross\n1. Cheer up")
    return folder


def built(folder, settings, count=20):
    (folder / "plan.toml").write_text(PLAN.format(settings=settings, sudoku=count), "utf-8")
    return pages_of(book.build(folder / "plan.toml"))


@pytest.mark.slow
@pytest.mark.parametrize("name", BOOKS)
def test_a_book_is_fit_to_print(folder, name):
    settings, least = BOOKS[name]
    pages = built(folder, settings)
    for number, page in enumerate(pages, 1):
        left, bottom, right, top = page.bounds
        inner, outer = (left, page.width - right)[:: 1 if number % 2 else -1]
        assert min(page.sizes) >= least, number
        assert min(page.line_widths, default=1) >= 0.75, number
        assert all(red == green == blue for red, green, blue in page.colours), number
        assert inner >= 0.375 * 72, number
        assert min(outer, bottom, page.height - top) >= 0.25 * 72, number
    assert "© 2026 Us ISBN 978-0-00-000000-2" in pages[1].text
    assert "every row, every column" in pages[3].text
    assert re.search(r"HEA\s*RT", " ".join(page.text for page in pages))
    assert "About the author" in pages[-1].text


@pytest.mark.parametrize("name", BOOKS)
def test_no_page_is_turned_between_a_grid_and_its_clues(folder, name):
    pages = built(folder, BOOKS[name][0])
    daily = list(crossword.read(folder / "daily.ipuz").clues.values())
    animals = list(crossword.read_clues(folder / "animals.txt").values())
    for number, clues, squares in (
        (1, daily, 225),
        (3, daily, 225),
        (5, daily, 225),
        (6, animals, 80),
    ):
        first = next(at for at, page in enumerate(pages) if f"Puzzle {number} answer" in page.text)
        in_view = pages[first : first + 2] if first % 2 == 1 else [pages[first]]
        seen = re.sub(r"\s", "", "".join(page.text for page in in_view))
        assert [clue for clue in clues if re.sub(r"\s", "", clue) not in seen] == []
        assert max(page.squares for page in in_view) >= squares
        assert min(page.body for page in in_view) > 0.6


def test_the_inner_margin_follows_the_page_count(write):
    def inner_margin(count):
        plan = f'version = 1\npaper = "5x8"\n[[section]]\nkind = "maze"\nsize = 5\ncount = {count}'
        return pages_of(book.build(write("plan.toml", plan)))[0].bounds[0]

    assert inner_margin(140) - inner_margin(4) == pytest.approx(9, abs=0.1)


def test_what_a_printer_would_refuse_is_named(write):
    plan = 'version = 1\ntitle = "T"\npaper = "4x5.5"\nlarge_print = true\n'
    plan += '[[section]]\nkind = "sudoku"\nsize = 16'
    with pytest.warns(ClewWarning) as caught:
        assert pages_of(book.build(write("plan.toml", plan)))[0][:2] == (288, 396)
    notes = " ".join(str(each.message) for each in caught)
    assert re.search(
        r"needs 24 to 828.*4x6 to 8.5x11.69 inches, not 4x5.5.*text is only \d.\d points", notes
    )


def test_a_short_plan_makes_its_crosswords(write):
    plan = 'version = 1\npaper = "a5"\n[[section]]\nkind = "crossword"\nmake = 4\nsize = 5'
    text = " ".join(page.text for page in pages_of(book.build(write("plan.toml", plan))))
    assert (text.count("Across"), text.count("Down"), "fit in" in text) == (4, 4, False)


def test_easy_is_gentle_and_a_section_rises(write):
    plan = 'version = 1\n[[section]]\nkind = "sudoku"\n'
    plan += 'count = 6\nrising = true\ngrade = ["easy", "hard"]'
    (section,) = played(book.build(write("plan.toml", plan), form="html"))["sections"]
    puzzles = [puzzle["givens"] for puzzle in section["puzzles"]]
    ratings = [sudoku.rate(cells) for cells in puzzles]
    assert [rating.grade for rating in ratings] == ["easy"] * 3 + ["hard"] * 3
    assert ratings == sorted(ratings, key=lambda rated: rated.rating)
    assert [81 - cells.count(0) for cells in puzzles[:3]] == [38] * 3


@pytest.mark.parametrize(("givens", "symmetric"), [(36, True), (45, True), (30, False)])
def test_a_number_of_givens(givens, symmetric):
    for made in sudoku.generate(3, givens=givens, symmetric=symmetric, seed=1):
        pattern = list(map(bool, made.puzzle.cells))
        assert (sum(pattern), pattern == pattern[::-1]) == (givens, symmetric)
        assert oracle.are_solutions(made.puzzle.cells, made.solution.cells)
        assert sudoku.count(made.puzzle) == 1


def test_every_language_has_every_word():
    def form(code):
        tables = tomllib.loads(
            (EXAMPLES.parent / f"src/clew/publishing/languages/{code}.toml").read_text("utf-8")
        )
        return {
            key: re.findall(r"\{\w+\}", words)
            for table in tables.values()
            for key, words in table.items()
        }

    assert all(form(code) == form("en") for code in languages.LANGUAGES)


def test_a_russian_worksheet_has_no_english(clew, write, tmp_path):
    words = write("a.txt", "кошка: Мяукает\nсобака: Лает\nбелка\nлошадь: Скачет")
    options = ["--language", "ru", "--name-line", "--word-bank", "--author", "Мы"]
    clew("crossword", "layout", words, *options, "--seed", 1, "-o", "a.pdf")
    text = " ".join(page.text for page in pages_of(tmp_path / "a.pdf"))
    assert not re.search("[A-Za-z]", text)
    for printed in ("Имя", "По горизонтали", "Ответы", "Из 5 букв: БЕЛКА", "кошка, лошадь, собака"):
        assert printed in text


def test_words_to_fit_in_keep_their_spaces():
    (page,) = pages_of(
        book.sheet([crossword.layout(["el lápiz", "papel"], seed=1)], answers="none")
    )
    assert "5 letters: PAPEL 7 letters: EL LÁPIZ" in page.text


def test_a_picture_without_its_answers(clew, tmp_path):
    clew("crossword", "convert", EXAMPLES / "ring.xd", "--answers", "file", "-o", "a.svg")
    blank, key = ((tmp_path / name).read_text("utf-8") for name in ("a.svg", "a-answers.svg"))
    assert (">W</text>" in blank, ">1</text>" in blank, ">W</text>" in key) == (False, True, True)


def test_a_fractals_orders_side_by_side(clew, tmp_path):
    clew("fractal", "hilbert", "--orders", "0-4", "--language", "de", "-o", "a.pdf")
    (page,) = pages_of(tmp_path / "a.pdf")
    assert page.text == "Stufe 1 Stufe 2 Stufe 3 Stufe 4"


@pytest.mark.parametrize("paper", ["b7", "2x3", "6x9ft", "100x9"])
def test_a_paper_that_is_none(paper):
    with pytest.raises(InputError, match="paper must be"):
        book.sheet(sudoku.generate(seed=1), paper=paper)


def test_a_word_bank_is_in_its_alphabets_order():
    words = dict.fromkeys(["ñandú", "árbol", "nube", "oso", "barco"], "x")
    page = pages_of(book.sheet([crossword.layout(words, seed=1)], word_bank=True))[0]
    placed = re.search(r"Word bank (.*)", page.text)[1].split(", ")
    assert len(placed) >= 4
    assert placed == [word for word in ["árbol", "barco", "nube", "ñandú", "oso"] if word in placed]


def test_a_foreword_keeps_its_title_and_its_short_lines(write):
    write("f.txt", "# Foreword\n\nShe'd say \"go\" -- in the '60s.\n\nYours,\nMargaret")
    plan = 'version = 1\n[[section]]\nkind = "text"\nfiles = ["f.txt"]\n[[section]]\nkind = "maze"'
    section, _ = played(book.build(write("plan.toml", plan), form="html"))["sections"]
    assert section["title"] == "Foreword"
    paragraphs = [runs for runs, _ in section["blocks"]]
    assert paragraphs == ["She’d say “go” — in the ’60s.", "Yours,\nMargaret"]


def test_a_wrong_isbn_is_named(write):
    plan = 'version = 1\nisbn = "{}"\n[[section]]\nkind = "maze"'
    book.build(write("plan.toml", plan.format("978-0-306-40615-7")))
    with pytest.warns(ClewWarning, match="not a valid ISBN"):
        book.build(write("plan.toml", plan.format("978-0-306-40615-8")))
