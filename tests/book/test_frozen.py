"""Freeze a book, correct it, and find that nothing else has changed."""

import re
import shutil
import tomllib

import pytest
from PIL import Image

from clew import ClewWarning, InputError, book, crossword, wordsearch
from clew.book.frozen import as_toml
from tests.book.measuring import changed_pages, pages_of, pages_with, played
from tests.processes import EXAMPLES, ROOT

pytestmark = pytest.mark.usefixtures("less_effort")
FIXTURE = ROOT / "tests/fixtures/frozen-2"
SECTIONS = [
    'kind = "text"\nfiles = "front/hello.md"',
    'kind = "sudoku"\ncount = 3\ngrade = ["easy", "medium"]\nrising = true\nper_page = 1',
    'kind = "crossword"\nmake = 2\nsize = 7\nper_page = 1',
    'kind = "crossword"\nwords = "list.txt"\nword_bank = true\nstarters = 2\npicture = "dot.png"',
    'kind = "maze"\nshape = ["square", "circle"]\ndifficulty = "easy"\nmask = "heart.txt"',
    'kind = "wordsearch"\ntopic = "pets"\nclues = true\ntake = 5\nmessage = "Good dog"',
    'count = 3\n[[section.turn]]\nkind = "crossword"\nas = "codeword"\nlevel = "easy"\n'
    '[[section.turn]]\nkind = "crossword"\nstyle = "arrowword"\nsize = 7\n'
    '[[section.turn]]\nkind = "sudoku"\nvariant = "killer"\nsize = 4',
]


@pytest.fixture
def loose(plan, write, tmp_path):
    (tmp_path / "front").mkdir()
    for name, colour in (("dot.png", "red"), ("front/dot.png", "navy")):
        Image.new("RGB", (900, 600), colour).save(tmp_path / name)
    write("front/hello.md", '# Hello\n\nShe said "go".\n\n![A dot](dot.png)')
    write(
        "list.txt",
        "we'll: Short for we will\nsea lion: It barks\nParis: On the Seine\nlearn: Study",
    )
    shutil.copy(EXAMPLES / "heart.txt", tmp_path)
    return plan(*SECTIONS, head='paper = "a5"\nanswers_per_page = 4')


@pytest.fixture
def frozen(loose, tmp_path):
    return book.freeze(loose, tmp_path / "frozen").parent


def test_a_frozen_book_has_the_same_pages_and_stands_by_itself(loose, frozen, tmp_path_factory):
    pages, page = book.build(loose), book.build(loose, form="html")
    moved = shutil.move(frozen, tmp_path_factory.mktemp("elsewhere"))
    assert book.build(moved) == pages
    labels = [
        [puzzle["label"] for section in played(data)["sections"] for puzzle in section["puzzles"]]
        for data in (page, book.build(moved, form="html"))
    ]
    assert labels[0] == labels[1]
    assert book.build(book.freeze(moved, frozen)) == pages


def test_one_clue_is_corrected_and_one_puzzle_redone(frozen):
    assert {path.suffix for path in frozen.glob("0*")} == {".txt"}
    first = book.build(frozen)
    path = frozen / "004-crossword.txt"
    path.write_text(
        re.sub(
            r"(?m)^( +1\.) .*( \(\w+\))$", r"\1 As corrected\2", path.read_text("utf-8"), count=1
        ),
        "utf-8",
    )
    second = book.build(frozen)
    assert changed_pages(first, second) == pages_with(second, "As corrected") != []

    old = (frozen / "002-sudoku.txt").read_bytes()
    plan = (frozen / "book.toml").read_bytes()
    assert book.redo(frozen, 2).read_bytes() == old
    third = book.build(frozen)
    assert changed_pages(second, third) == pages_with(third, "Puzzle 2")
    assert len(pages_with(third, "Puzzle 2")) == 2
    assert pages_with(third, "Puzzle 2 · Easy")
    assert (frozen / "book.toml").read_bytes() == plan


def test_each_kind_is_redone_in_its_own_pages(frozen):
    before = book.build(frozen)
    for number in range(3, 13):
        book.redo(frozen, number)
        after = book.build(frozen)
        changed = changed_pages(before, after)
        assert 2 <= len(changed) <= 3, number
        assert set(changed) <= set(pages_with(after, f"Puzzle {number}")), number
        before = after


def test_redoing_keeps_every_old_file_and_the_corrected_clues(frozen):
    path = frozen / "006-crossword.txt"
    path.write_text(path.read_text("utf-8").replace("It barks", "It claps"), "utf-8")
    kept = [book.redo(frozen, 6).name for _ in range(2)]
    assert kept == ["006-crossword.old.txt", "006-crossword.old2.txt"]
    assert "It claps" in path.read_text("utf-8")


def test_a_themes_idea_is_in_its_file_and_comes_back_with_it(plan, tmp_path):
    path = book.freeze(plan('kind = "crossword"\nthemed = true'), tmp_path / "frozen")
    file = path.with_name("001-crossword.txt")
    file.write_text(
        re.sub("(Idea for the key:).*", r"\1 It’s mine", file.read_text("utf-8")), "utf-8"
    )
    before = book.build(path)
    assert "It’s mine" in pages_of(before)[-1].text
    kept = book.redo(path, 1)
    assert crossword.read(file).idea not in ("", "It’s mine")
    kept.replace(file)
    assert book.build(path) == before


def test_a_plan_keeps_its_comments_when_a_file_gets_another_name(plan, tmp_path):
    path = book.freeze(plan('kind = "maze"'), tmp_path / "frozen")
    twice = '# read by Ann\n[[section.puzzle]]\nkind = "maze"\nfile = "001-maze.txt"  # again\n'
    path.write_text(path.read_text("utf-8") + twice, "utf-8")
    assert book.redo(path, 2).name == "001-maze.txt"
    text = path.read_text("utf-8")
    assert text.endswith(twice.replace("maze.txt", "maze2.txt"))
    assert len(pages_of(book.build(path))) == 3


def test_a_redone_word_search_keeps_the_words_and_title_that_it_was_given(
    plan, clew, write, tmp_path
):
    write("a.txt", "otter\nheron\nnewt")
    path = book.freeze(plan('kind = "wordsearch"\nwords = "a.txt"'), tmp_path / "frozen")
    file = path.with_name("001-wordsearch.txt")
    clew("wordsearch", file, "--remove", "newt", "--add", "toad", "--title", "Pond", "-o", file)
    book.redo(path, 1)
    new = wordsearch.read(file)
    assert (new.title, {word.written for word in new.words}) == ("Pond", {"OTTER", "HERON", "TOAD"})


def test_a_puzzle_of_the_users_own_is_redone_if_its_like_can_be_told(plan, tmp_path):
    sections = [
        f'kind = "{kind}"\nfiles = "{(EXAMPLES / name).as_posix()}"'
        for kind, name in (("sudoku", "killer.txt"), ("maze", "maze.txt"))
    ]
    crossword.write(crossword.layout(["cat", "tea", "ant"], seed=1).crossword, tmp_path / "a.ipuz")
    path = book.freeze(plan(*sections, 'kind = "crossword"\nfiles = "a.ipuz"'), tmp_path / "f")
    for number in (1, 2):
        book.redo(path, number)
    assert pages_with(book.build(path), "Puzzle 1 · Killer")
    with pytest.raises(InputError, match=r"line \d+: this puzzle came from a file of yours"):
        book.redo(path, 3)


def test_a_clue_in_italics_is_frozen_in_a_format_that_holds_it(plan, write, tmp_path):
    write("a.xd", "Title: T\n\n\nCAT\n\n\nA1. Star of {/Cats/} ~ CAT\n")
    loose = plan('kind = "crossword"\nfiles = "a.xd"')
    path = book.freeze(loose, tmp_path / "frozen")
    assert [each.name for each in path.parent.glob("0*")] == ["001-crossword.ipuz"]
    assert book.build(path) == book.build(loose)


def test_nothing_is_overwritten(plan, clew, write, tmp_path):
    loose = plan('kind = "maze"')
    mine = write("001-maze.txt", "mine")
    assert clew("book", loose, "--freeze", ".").status == 0
    assert mine.read_text() == "mine"
    ran = clew("book", loose, "--freeze", ".")
    assert (ran.status, "there is a plan here already" in ran.err) == (2, True)
    assert "not a folder" in clew("book", loose, "--freeze", mine).err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["plan.toml", "--redo", 1], "only a frozen book.*--freeze"),
        (["frozen", "--redo", 1, "--redo", 3], "at most 2, not 3"),
        (["frozen", "--cover", "c.pdf"], "needs the book's title"),
    ],
)
def test_a_command_that_cannot_be_done_changes_nothing(arguments, said, plan, clew, tmp_path):
    book.freeze(plan('kind = "maze"\ncount = 2'), tmp_path / "frozen")
    before = sorted(tmp_path.rglob("*"))
    ran = clew("book", *arguments)
    assert (ran.status, bool(re.search(said, ran.err))) == (2, True)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_slip_in_a_frozen_file_or_plan_is_placed(plan, tmp_path):
    path = book.freeze(plan('kind = "sudoku"\ncount = 2\nsize = 4'), tmp_path / "frozen")
    lines = path.read_text("utf-8").split("\n")
    at = max(at for at, line in enumerate(lines) if line.startswith("grade"))
    path.write_text("\n".join([*lines[:at], 'grade = "eazy"', *lines[at + 1 :]]), "utf-8")
    with pytest.raises(InputError, match=f"line {at + 1}: grade must be"):
        book.build(path)
    path.write_text("\n".join(lines), "utf-8")
    (path.parent / "002-sudoku.txt").write_text("1" + "." * 15)
    with pytest.raises(InputError, match=r"002-sudoku.txt.*more than one solution"):
        book.build(path)


def test_a_frozen_book_is_built_when_the_one_that_it_avoids_has_gone(plan, tmp_path):
    book.freeze(plan('kind = "maze"'), tmp_path / "one")
    path = book.freeze(plan('kind = "maze"', head='avoid = "one"'), tmp_path / "two")
    pages = book.build(path)
    shutil.rmtree(tmp_path / "one")
    with pytest.warns(ClewWarning, match="was not compared"):
        assert book.build(path) == pages


@pytest.mark.filterwarnings("ignore:the book has")
def test_a_book_that_was_frozen_at_version_2_keeps_its_pages():
    stored = (FIXTURE / "pages.txt").read_text("utf-8").splitlines()
    assert [page.text for page in pages_of(book.build(FIXTURE))] == stored


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mask": "heart", "level": "hard"},
        {"clues": True, "message": "Sit up"},
        {"lower_case": True},
        {"message": "Café au lait"},
    ],
)
def test_a_word_search_is_read_back_from_its_text(options, tmp_path):
    made = wordsearch.generate(topic="pets", seed=1, **options)
    wordsearch.write(made, tmp_path / "a.txt")
    again = wordsearch.read(tmp_path / "a.txt")
    assert (str(again), again.level, again.letters) == (str(made), made.level, made.letters)


def test_a_frozen_word_search_is_changed_by_its_command(clew, write):
    path = write("a.txt", wordsearch.generate(["otter", "heron", "newt"], size=7, seed=1).__str__())
    assert clew("wordsearch", path, "--remove", "newt", "--add", "toad", "-o", path).status == 0
    assert {word.written.upper() for word in wordsearch.read(path).words} == {
        "OTTER",
        "HERON",
        "TOAD",
    }


@pytest.mark.parametrize(("language", "words"), [("de", ["Bär", "Löwe"]), ("tr", ["kedi", "ayı"])])
def test_a_word_searchs_text_says_how_its_words_are_spelt(language, words, tmp_path):
    made = wordsearch.generate(words, language=language, fold_accents=language == "de", seed=1)
    wordsearch.write(made, tmp_path / "a.txt")
    assert str(wordsearch.read(tmp_path / "a.txt")) == str(made)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_photographed_maze_is_frozen_as_it_is(plan, tmp_path):
    photo = ROOT / "tests/fixtures/faults/maze-reading/green-walls.jpg"
    loose = plan(f'kind = "maze"\nfiles = "{photo.as_posix()}"')
    path = book.freeze(loose, tmp_path / "frozen")
    assert book.build(path) == book.build(loose)


def test_a_list_in_a_named_encoding_can_be_redone(plan, tmp_path):
    (tmp_path / "a.txt").write_bytes("кот: мяукает\nток: в проводе\nокно: в стене".encode("koi8-r"))
    loose = plan('kind = "crossword"\nwords = "a.txt"\nencoding = "koi8-r"')
    path = book.freeze(loose, tmp_path / "frozen")
    book.redo(path, 1)
    assert pages_with(book.build(path), "мяукает")


@pytest.mark.parametrize(
    "text", ["\nfirst\n", 'a \\ b\n"""\n"', "  a\r\n\tb\x7f", "[[section]]\n# no"]
)
def test_any_text_is_written_as_it_is(text):
    tables = {"copyright": text, "cover": {"text": text}, "section": [{"puzzle": [{"text": text}]}]}
    assert tomllib.loads(as_toml(tables)) == tables


def test_a_section_whose_puzzles_are_deleted_makes_no_new_one(plan, tmp_path):
    path = book.freeze(plan('kind = "maze"'), tmp_path / "frozen")
    path.write_text(path.read_text("utf-8").partition("[[section.puzzle]]")[0], "utf-8")
    with pytest.raises(InputError, match="has no kind"):
        book.build(path)


def test_a_text_of_several_word_searches_is_refused_as_that(clew):
    clew("wordsearch", "--topic", "pets", "--count", 2, "--seed", 1, "-o", "a.txt")
    assert "this file holds 2 word searches" in clew("wordsearch", "a.txt").err
