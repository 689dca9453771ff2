"""Pictures, worked examples, contents, headings and answers, as a buyer sees them."""

import re
from itertools import permutations, product

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from clew import ClewWarning, InputError, book, crossword, maze, sudoku
from clew.draw import Circle, Label
from clew.kinds import KINDS
from clew.publishing.languages import LANGUAGES
from clew.publishing.style import Style
from clew.sudoku.kind._examples import EXAMPLES as SUDOKU_EXAMPLES
from clew.sudoku.rules import VARIANTS
from tests.book.measuring import pages_of, pages_with, played
from tests.processes import EXAMPLES

pytestmark = pytest.mark.filterwarnings("ignore:.*a paperback needs")


def images_of(data):
    """For each page, the width and height of each picture on it."""
    return [
        [
            (round(right - left), round(top - bottom))
            for thing in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            for left, bottom, right, top in [thing.get_bounds()]
        ]
        for page in pypdfium2.PdfDocument(data)
    ]


def test_pictures_go_on_the_title_page_in_a_text_and_beside_a_puzzle(plan, tmp_path):
    Image.new("RGB", (1200, 600), "red").save(tmp_path / "it's a--fish (1).jpg")
    name = "it's a--fish (1).jpg"
    sections = (
        f'kind = "text"\ntext = "Look: ![A fish]({name}) there"',
        f'kind = "maze"\npicture = "{name}"',
    )
    path = plan(*sections, head=f'title = "T"\npicture = "{name}"')
    data = book.build(path)
    pictures = images_of(data)
    assert list(map(len, pictures)) == [1, 0, 1, 1, 0]
    assert all(abs(width - 2 * height) <= 1 for page in pictures for width, height in page)
    assert pages_of(data)[2].text.endswith("Look: there")
    red, green, _ = np.asarray(pypdfium2.PdfDocument(data)[0].render(1).to_pil().convert("RGB")).T
    assert (red == green).all()
    assert book.build(path, form="html").count(b"data:image/jpeg") == 3


def test_a_coarse_picture_is_named_once(plan, tmp_path):
    Image.new("RGB", (60, 40)).save(tmp_path / "a.png")
    with pytest.warns(ClewWarning, match=r"a.png is too coarse.* \d\d dots an inch") as notes:
        book.build(plan('kind = "maze"\ncount = 3\npicture = "a.png"'))
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("head", "section"),
    [
        ('picture = "gone.png"', ""),
        ('[cover]\npicture = "gone.png"', ""),
        ("", 'picture = "gone.png"'),
        ("", '[[section]]\nkind = "text"\ntext = "![](gone.png)"'),
    ],
)
def test_a_missing_picture_is_an_error_before_any_work(head, section, plan):
    slow = f'kind = "sudoku"\ncount = 4000\ngrade = "extreme"\n{section}'
    with pytest.raises(InputError, match=r"gone.png: cannot be read"):
        book.build(plan(slow, head=head))


@pytest.mark.parametrize(
    ("kind", "ornament", "letters"),
    [
        ("sudoku", "", True),
        ("maze", "", False),
        ("maze", 'ornament = "sudoku"', True),
        ("sudoku", "ornament = false", False),
    ],
)
def test_the_ornament_suits_the_book(kind, ornament, letters, plan):
    page = pages_of(book.build(plan(f'kind = "{kind}"', head=f'title = "T"\n{ornament}')))[0]
    assert (page.text != "T", bool(page.line_widths)) == (letters, "false" not in ornament)


def test_kinds_take_turns(puzzles):
    (made,) = puzzles('kind = ["sudoku", "maze"]\ncount = 5\ngrade = "easy"\ndifficulty = "hard"')
    assert [each["label"] for each in made] == [
        *["Sudoku · Easy", "Maze · Hard"] * 2,
        "Sudoku · Easy",
    ]
    own = f'kind = "maze"\nfiles = "{(EXAMPLES / "maze.txt").as_posix()}"'
    (made,) = puzzles(f'[[section.turn]]\nkind = "sudoku"\ncount = 3\n[[section.turn]]\n{own}')
    assert [each["kind"] for each in made] == ["sudoku", "maze", "sudoku", "sudoku"]


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ('kind = ["sudoku", "maze"]\ntopic = "pets"', "line 5: unknown key 'topic'"),
        ('kind = ["sudoku", "text"]', "line 4: kind must be"),
        (
            '[[section.turn]]\nkind = "maze"\n[[section.turn]]\nkind = "maze"\nsiz = 3',
            "line 8: unknown key 'siz'",
        ),
        ("[[section.turn]]\ncount = 3", "line 4: this section has no kind"),
        ('kind = "maze"\nturn = [3]', "each turn must be a"),
        ('kind = "maze"\n[[section.puzzle]]\ngrade = "easy"', "line 5: a puzzle must have a file"),
    ],
)
def test_a_fault_in_a_turn_is_placed(section, said, plan):
    with pytest.raises(InputError, match=said):
        book.build(plan(section))


def test_the_contents_show_where_each_grade_begins(plan):
    sections = (
        'kind = "sudoku"\ncount = 6\ngrade = ["easy", "hard"]',
        'kind = "sudoku"\nvariant = "x"',
    )
    data = book.build(plan(*sections, head='title = "T"\npaper = "6x9"'))
    contents = pages_of(data)[1].text
    easy, hard = (
        pages_with(data, heading)[0] for heading in ("Puzzle 1 · Easy", "Puzzle 4 · Hard")
    )
    assert f"Sudoku · Easy – Hard {easy} Easy {easy} Hard {hard} X Sudoku" in contents


def is_solution(cells, rules):
    """By the rules as they are written down, with no solver."""

    def digits(places):
        return [cells[4 * (row - 1) + col - 1] for row, col in places]

    groups = [cells[col::4] for col in range(4)] + list(map(digits, [*rules.units, *rules.pairs]))
    groups += [
        [cell for cell, at in zip(cells, rules.regions, strict=True) if at == region]
        for region in range(4)
    ]
    sums_hold = all(sum(digits(cage.cells)) == cage.sum for cage in rules.cages)
    return sums_hold and all(len(set(group)) == len(group) for group in groups)


@pytest.mark.parametrize("name", ["sudoku", *VARIANTS])
def test_a_sudokus_example_has_one_solution_with_a_3_in_its_ring(name):
    rows, rules = SUDOKU_EXAMPLES[name]
    assert rules.variants == (() if name == "sudoku" else (name,))
    choices = [
        [
            each
            for each in permutations(range(1, 5))
            if re.fullmatch(row.replace("o", "."), "".join(map(str, each)))
        ]
        for row in rows.split()
    ]
    (solution,) = [
        cells for each in product(*choices) if is_solution(cells := sum(each, ()), rules)
    ]
    assert solution[rows.replace(" ", "").index("o")] == 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_example_has_the_words_that_its_sentence_names(language):
    style = Style(language=language)
    across, down = style.say("example_words").split()
    assert (len(across), len(down), across[0], across[-1]) == (3, 4, down[0], down[-1])
    for name in ("crossword", "codeword", "fill-in", "arrowword", "wordsearch"):
        assert {across, down} <= set(re.findall(r"\w+", style.say(f"example_{name}")))
    shapes = KINDS["crossword"].example("arrowword", style).puzzle.draw(0).shapes
    drawn = re.sub(r"\W", "", "".join(shape.text for shape in shapes if isinstance(shape, Label)))
    for clue in style.say("example_clues").split("|"):
        assert re.sub(r"\W", "", clue) in drawn
        assert clue in style.say("example_arrowword")


@pytest.mark.parametrize(
    ("head", "least"), [('paper = "5x8"', 7), ('paper = "letter"\nlarge_print = true', 16)]
)
def test_each_kind_and_variant_is_explained_in_readable_type(head, least, plan, write):
    write("fill.txt", "CAT\nO##\nW##\nS##")
    sections = [f'kind = "sudoku"\nsize = 4\nvariant = "{name}"' for name in VARIANTS]
    sections += [
        'kind = "maze"\nsize = 5',
        'kind = "wordsearch"\ntake = 3\nsize = 7',
        'kind = "crossword"\nfiles = "fill.txt"',
    ]
    path = plan(*sections, head=f"{head}\nhow_to_play = true")
    pages = [page for page in pages_of(book.build(path)) if "How to play" in page.text]
    text = " ".join(page.text for page in pages)
    assert (
        text.count("The ringed square"),
        text.count("COAT runs down"),
        text.count("four letters"),
    ) == (6, 1, 1)
    assert min(min(page.sizes) for page in pages) >= least
    blocks = played(book.build(path, form="html"))["sections"][0]["blocks"]
    assert sum(len(block) > 2 for block in blocks) == 9


@pytest.mark.filterwarnings("ignore:the clues of puzzle")
def test_clues_that_run_on_say_so():
    puzzle = crossword.read(EXAMPLES / "elements.txt")
    pages = pages_of(book.sheet([puzzle], large_print=True, paper="letter", answers="none"))
    assert len(pages) > 1
    assert all(re.search(r"(Across|Down) \(continued\) \d", page.text) for page in pages[1:])
    assert "continued" not in pages[0].text


def test_few_answers_use_the_room_on_their_page(plan):
    for count in (1, 2, 4):
        page = pages_of(
            book.build(plan(f'kind = "sudoku"\ncount = {count}', head='paper = "6x9"'))
        )[-1]
        left, _, right, _ = page.bounds
        assert max(page.body, (right - left) / (page.width - 83)) > 0.9
        assert max(page.sizes - {19.95}) > {1: 22, 2: 16, 4: 11}[count]


@pytest.mark.filterwarnings("ignore:the mask is in pieces")
@pytest.mark.parametrize("shape", ["square", "hex", "triangle"])
def test_start_and_finish_stand_at_a_shaped_mazes_gates(shape):
    mask = maze.read_mask(EXAMPLES / "fish.svg")
    for seed in range(8):
        made = maze.generate(14, 22, shape=shape, mask=mask, seed=seed)
        picture = KINDS["maze"].item_of(made, Style()).figure.draw(0)
        start, finish, _ = [each for each in picture.shapes if isinstance(each, Circle)]
        labels = [each for each in picture.shapes if isinstance(each, Label)]
        assert "".join(each.text for each in labels).lower() == "startfinish"
        for mark, label in ((start, labels[0]), (finish, labels[-1])):
            assert np.hypot(mark.x - label.x, mark.y - label.y) < 0.15 * picture.width


def test_a_mask_keeps_its_proportions_and_a_difficulty_sets_its_size(puzzles, write, clew):
    write("bar.txt", "\n".join(["#" * 60] * 20))
    (graded,) = puzzles('kind = "maze"\nmask = "bar.txt"\ndifficulty = ["easy", "expert"]')
    (sized,) = puzzles('kind = "maze"\nmask = "bar.txt"\nsize = "30x30"')
    sizes = [[side // 2 for side in each["size"]] for each in graded + sized]
    assert sizes == [[7, 21], [23, 68], [10, 30]]
    drawn = clew("maze", "generate", "--mask", "bar.txt", "--difficulty", "easy").out.split()
    assert sum(len(row) for row in drawn) <= 15 * 43


@pytest.mark.parametrize(
    ("keys", "givens"), [("", 38), ("size = 4", 8), ('size = 4\nvariant = "x"', 8)]
)
def test_one_that_turns_out_easy_is_gentle(keys, givens, puzzles):
    (made,) = puzzles(f'kind = "sudoku"\ncount = 12\n{keys}')
    easy = [each["givens"] for each in made if each["label"].endswith("Easy")]
    assert {sum(map(bool, cells)) for cells in easy} == {givens}


def test_large_easy_sudoku_are_gentle():
    made = [next(sudoku.generate(size=size, grade="easy", seed=1)) for size in (12, 16)]
    assert [sum(map(bool, each.puzzle.cells)) for each in made] == [68, 124]


def test_a_dedication_has_a_bare_page_before_the_contents(plan):
    pages = pages_of(book.build(plan('kind = "maze"', head='title = "T"\ndedication = "For Ann"')))
    left, _, right, _ = pages[1].bounds
    assert (pages[1].text, pages[2].text[:8]) == ("For Ann", "Contents")
    assert (left + right) / 2 == pytest.approx(pages[1].width / 2, abs=6)
