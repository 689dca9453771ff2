import re
import shutil

import pypdfium2
import pytest

from clew import ClewWarning, InputError, book, crossword, maze, sudoku
from tests.book.measuring import pages_of
from tests.processes import EXAMPLES, ROOT
from tests.sudoku import oracle


def texts(data):
    return [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(data)
    ]


def characters(data):
    """For each page, its size and every character's centre and box."""
    for page in pypdfium2.PdfDocument(data):
        found = page.get_textpage()
        boxes = (
            (found.get_text_range(at, 1), found.get_charbox(at, loose=True))
            for at in range(found.count_chars())
        )
        yield page.get_size(), [(each, box) for each, box in boxes if each.strip()]


def digits_drawn(boxes):
    """The large digits of a page with one sudoku, by cell."""
    tall = max(box[3] - box[1] for each, box in boxes if each.isdigit())
    spots = [
        (int(each), box[0] + box[2], box[1] + box[3])
        for each, box in boxes
        if each.isdigit() and box[3] - box[1] > 0.9 * tall
    ]
    xs, ys = (sorted({round(spot[axis] / 20) for spot in spots}) for axis in (1, 2))
    assert len(xs) == len(ys) == 9
    cells = [0] * 81
    for digit, x, y in spots:
        cells[9 * (8 - ys.index(round(y / 20))) + xs.index(round(x / 20))] = digit
    return cells


def test_the_example_book():
    data = book.build(EXAMPLES / "book.toml")
    pages = texts(data)
    assert b"Helvetica" not in data and b"/Subtype /Image" not in data  # noqa: PT018
    for clue in crossword.read_clues(EXAMPLES / "animals.txt").values():
        assert clue in " ".join(pages)
    references = [
        (number, page, int(answer))
        for page, content in enumerate(pages, 1)
        for number, answer in re.findall(r"Puzzle (\d+)(?: · \w+)? answer on page (\d+)", content)
    ]
    assert [int(number) for number, *_ in references] == list(range(1, 26))
    for number, page, answer in references:
        assert f"Puzzle {number} page {page}" in pages[answer - 1]
    for title, page in re.findall(
        r"([A-Z][^\d]+) (\d+)", pages[2].removeprefix("Contents Contents 3")
    ):
        assert pages[int(page) - 1].startswith(title) or f"· {title} answer" in pages[int(page) - 1]


def test_a_seed_repeats_a_book(write):
    plan = write(
        "plan.toml", 'version = 1\n[[section]]\nkind = "sudoku"\n[[section]]\nkind = "maze"'
    )
    assert book.build(plan) == book.build(plan) != book.build(plan, seed=2)


def test_each_answer_belongs_to_its_puzzle(write):
    plan = 'version = 1\nanswers_per_page = 1\n[[section]]\nkind = "sudoku"\n'
    plan += 'files = "s.txt"\nper_page = 1'
    made = [
        each.puzzle
        for each in sudoku.generate(12, seed=1)
        if all(map(any, [*each.puzzle.rows, *zip(*each.puzzle.rows, strict=True)]))
    ][:3]
    write("s.txt", "\n".join(each.line for each in made))
    grids = [digits_drawn(boxes) for _, boxes in characters(book.build(write("plan.toml", plan)))]
    assert grids[:3] == [list(each.cells) for each in made]
    assert oracle.are_solutions(grids[:3], grids[3:])


def test_maze_and_crossword_keys_are_their_own():
    made, laid = maze.generate(9, 9, seed=1), crossword.layout(["maze", "zebra"], seed=1)
    first, second = pages_of(book.sheet([made]))
    assert max(second.line_widths) > 1.5 * max(first.line_widths)  # the path
    letters = "".join(laid.crossword.grid.rows).replace("#", "")
    assert (
        "".join(re.findall("[A-Z]", texts(book.sheet([laid]))[1].removeprefix("Answers")))
        == letters
    )


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:the clues of puzzle 2 need more than two pages")
@pytest.mark.parametrize("paper", ["a4", "letter", "6x9"])
@pytest.mark.parametrize(("per_page", "large"), [(1, "true"), (2, "false"), (6, "false")])
def test_long_clues_wrap_and_stay_on_the_page(paper, per_page, large, write):
    long = "<b>Ω</b> & " + "wordy " * 400 + "x" * 150 + " end"
    write("long.txt", f"кошка: {long}\nмышка: short")
    write("short.txt", "cat: Pet\ntea: Drink")
    plan = f'version = 1\npaper = "{paper}"\ngutter = 20\nlarge_print = {large}\n'
    plan += '[headings]\nacross = "По горизонтали"\n'
    plan += f'[[section]]\nkind = "crossword"\nper_page = {per_page}\n'
    plan += 'words = ["short.txt", "long.txt", "short.txt"]'
    data = book.build(write("plan.toml", plan))
    content = " ".join(texts(data))
    assert (content.count("wordy"), content.count("x"), content.count("Drink")) == (400, 150, 2)
    assert "<b>Ω</b> &" in content and "По горизонтали" in content  # noqa: PT018
    for number, ((width, height), boxes) in enumerate(characters(data), 1):
        left, right = (36 + 56 * (number % 2 == side) for side in (1, 0))
        assert all(
            left < box[0] and box[2] < width - right and box[1] > 15 and box[3] < height - 30
            for _, box in boxes
        )


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ('titel = "A"', "line 2: unknown key 'titel'; did you mean 'title'"),
        (
            '[[section]]\nkind = "maze"\n[[section]]\nkind = "sudoku"\ngrad = "easy"',
            "line 6: unknown key 'grad'; did you mean 'grade'",
        ),
        ('[[section]]\nkind = "maze"\npaper = "a4"', "move it above"),
        ('[[section]]\nkind = "maze"\nper_page = 3', "per_page must be 1, 2, 4 or 6"),
        ('[[section]]\nkind = "maze"\ncount = true', "whole number"),
        ('[[section]]\nknid = "maze"', "did you mean 'kind'"),
        ('[[section]]\nkind = "crossword"\nwords = "absent.txt"', "absent.txt: cannot be read"),
        (
            '[[section]]\nkind = "sudoku"\nfiles = "open.txt"',
            "open.txt, line 1: this sudoku has more than one",
        ),
        (
            'title = "中"\n[[section]]\nkind = "sudoku"\ncount = 5000\ngrade = "extreme"',
            "no '中'.*--font",
        ),
        ("title = A", "not valid TOML.*line 2"),
        ("", "no puzzles"),
    ],
)
def test_a_bad_plan_is_refused_first_and_the_old_book_is_kept(plan, message, clew, write):
    write("open.txt", "." * 81)
    old = write("book.pdf", "old")
    ran = clew("book", write("plan.toml", f"version = 1\n{plan}"), "-o", old)
    assert ran.status == 2
    assert re.search(message, ran.err)
    assert old.read_text() == "old"


def test_versions(write, tmp_path):
    for plan, message in (("version = 3\nnew = 1", "newer Clew"), ('title = "A"', "version = 2")):
        with pytest.raises(InputError, match=message):
            book.build(write("plan.toml", plan))
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    plan = shutil.copy(ROOT / "tests/fixtures/plan-1.toml", tmp_path)
    with pytest.warns(ClewWarning, match="a paperback needs"):
        assert "Rätsel 7 Seite" in texts(book.build(plan))[-1]


@pytest.mark.parametrize(("answers", "pages"), [("page", [2]), ("none", [1]), ("file", [1, 1])])
def test_where_the_key_goes(answers, pages, clew, tmp_path):
    assert (
        clew(
            "crossword", "layout", EXAMPLES / "space.txt", "--answers", answers, "-o", "a.pdf"
        ).status
        == 0
    )
    assert [len(texts(path.read_bytes())) for path in tmp_path.glob("*.pdf")] == pages


@pytest.mark.parametrize(
    ("line", "hint"), [("title = “Mine”", "straight quotation"), (r'font = "C:\my.ttf"', "with /")]
)
def test_a_plan_from_a_word_processor_or_windows_is_told_the_way_out(line, hint, write):
    with pytest.raises(InputError, match=hint):
        book.build(write("plan.toml", f"version = 1\n{line}\n"))


def test_text_on_several_lines_of_a_plan_is_kept_as_written(write):
    from clew.book import plan

    path = write("plan.toml", 'version = 1\ntitle = """\n\uff21"""\n[[section]]\nkind = "maze"')
    assert plan.read(path).settings["title"] == "\uff21"


def test_a_puzzle_left_out_of_the_answers_is_named(write):
    write("grid", "AB\n..")
    path = write("plan.toml", 'version = 1\n[[section]]\nkind = "crossword"\nfiles = "grid"')
    with pytest.warns(ClewWarning, match="no answer is known.* puzzle 1"):
        book.build(path)


@pytest.mark.parametrize(("key", "option"), [('encoding = "koi8-r"', None), ("", "koi8-r")])
def test_the_encoding_of_a_plans_files_can_be_named(key, option, write, tmp_path):
    (tmp_path / "words").write_bytes("кот: мяукает\nток: в проводе".encode("koi8-r"))
    path = write(
        "plan.toml", f'version = 1\n[[section]]\nkind = "crossword"\nwords = "words"\n{key}'
    )
    assert "мяукает" in " ".join(texts(book.build(path, encoding=option)))
