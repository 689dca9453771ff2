import json
import re
from collections import Counter

import pypdfium2
import pytest

from clew import InputError, book, crossword
from clew.crossword.make import _maker, _seeker
from tests.crossword import editor, oracle

ELEMENTS = ["fire escape", "watermelon", "earth science", "air freshener"]
WORDS = crossword.bank_words()


@pytest.fixture(autouse=True)
def _less_polish(monkeypatch):
    monkeypatch.setattr(_maker, "FINAL_POLISH", 100_000)
    monkeypatch.setattr(_maker, "MOST_DESIGNS", 2)


def clues_of(puzzle):
    return {puzzle.answer(puzzle.grid.slot(name)): clue for name, clue in puzzle.clues.items()}


def faults(made, theme=(), words=WORDS):
    puzzle = made.crossword
    return editor.fill_faults(
        puzzle.grid.rows, clues_of(puzzle), words, [*map(editor.letters, theme)]
    )


def pdf_text(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


@pytest.mark.slow
@pytest.mark.parametrize("theme", [ELEMENTS, []], ids=["themed", "themeless"])
def test_a_daily_puzzle(theme):
    made = crossword.make(theme, seed=1)
    puzzle = made.crossword
    assert editor.daily_faults(puzzle.grid.rows) == []
    assert faults(made, theme) == []
    assert (made.status, made.unclued, len(puzzle.clues)) == ("solved", (), len(puzzle.slots))
    assert all(clue in editor.bank()[answer][2:] for answer, clue in clues_of(puzzle).items())
    cells = {cell for slot in made.theme for cell in slot.cells}
    assert cells == {(14 - row, 14 - col) for row, col in cells}
    directions = Counter(slot.direction for slot in made.theme)
    assert directions["across"] >= directions["down"]
    assert crossword.make(theme, seed=1) == made
    assert crossword.make(theme, seed=2).crossword.grid != puzzle.grid


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theme", "options"),
    [
        ([], {"size": 5}),
        (["quiz"], {"size": 5}),
        ([], {"size": (6, 9)}),
        (["owl", "heron"], {"size": 8}),
        (["photosynthesis", "leaf", "stamen", "root"], {}),
        (["cat", "dog", "hamster", "rabbit", "goldfish", "parrot", "gerbil", "pony"], {"size": 15}),
        (["roast turkey dinner"], {"size": (17, 11)}),
        (["christmas tree", "mistletoe", "reindeer"], {"symmetry": "mirror"}),
        (["happy birthday", "many happy returns"], {"size": 21}),
    ],
    ids=str,
)
def test_any_theme_size_and_symmetry(theme, options):
    made = crossword.make(theme, seed=1, **options)
    rows = made.crossword.grid.rows
    size = options.get("size", 15)
    assert (len(rows), len(rows[0])) == (size if isinstance(size, tuple) else (size, size))
    assert editor.pattern_faults(rows, mirror="symmetry" in options) == []
    assert faults(made, theme) == []
    assert set(made.unclued) <= set(made.theme)


def test_the_users_limits():
    rows = crossword.make(max_words=72, max_blocks=34, seed=1).crossword.grid.rows
    entries, blocks, _ = editor.counts(rows)
    assert entries <= 72
    assert blocks <= 34


def test_minis_differ_from_seed_to_seed():
    grids = [crossword.make(size=5, seed=seed).crossword.grid.rows for seed in range(10)]
    words = [word for rows in grids for word in oracle.words_in(rows)]
    assert len(set(words)) > 0.85 * len(words)
    assert len({"".join(rows).count("#") for rows in grids}) > 2


@pytest.mark.parametrize("theme", [[], ["fish and chips", "half-term", "Big Ben"]], ids=str)
def test_a_british_lattice(theme):
    made = crossword.make(dict.fromkeys(theme, "Ours"), style="british", seed=3)
    rows = made.crossword.grid.rows
    entries, _, threes = editor.counts(rows)
    assert 28 <= entries <= 32
    assert threes <= 2
    assert editor.pattern_faults(rows, "british") == []
    assert faults(made, theme, crossword.bank_words("british")) == []
    clues = {
        made.crossword.answer(slot): made.crossword.clue(slot) for slot in made.crossword.slots
    }
    for answer, clue in clues.items():
        lengths = re.search(r" \(([\d,-]+)\)$", clue)[1]
        assert sum(map(int, re.split("[,-]", lengths))) == len(answer)
    if theme:
        ours = [clues[each] for each in ("FISHANDCHIPS", "HALFTERM", "BIGBEN")]
        assert ours == ["Ours (4,3,5)", "Ours (4-4)", "Ours (3,3)"]


def test_the_users_list_in_another_alphabet():
    to_greek = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩЖЯ")
    words = [word.translate(to_greek) for word in WORDS.at_least(60)]
    theme = "RIDDLE".translate(to_greek)
    made = crossword.make([theme], words, size=7, clues={theme: "Γρίφος"}, seed=1)
    assert set(oracle.words_in(made.crossword.grid.rows)) <= set(words)
    assert clues_of(made.crossword) == {theme: "Γρίφος"}
    assert len(made.unclued) == len(made.crossword.slots) - 1


def test_the_users_clues_come_first_and_give_nothing_away():
    first = crossword.make(["heron"], size=7, seed=1).crossword
    answers = [first.answer(slot) for slot in first.slots if first.answer(slot) != "HERON"]
    made = crossword.make({"heron": " ".join(answers[:5]).lower()}, size=7, seed=1)
    assert not set(answers[:5]) & set(oracle.words_in(made.crossword.grid.rows))
    ours = dict.fromkeys(WORDS, "?")
    assert set(crossword.make(size=5, clues=ours, seed=1).crossword.clues.values()) == {"?"}


def test_the_word_in_the_way_is_named(monkeypatch, clew):
    monkeypatch.setattr(_seeker, "PATIENCE", 500_000)
    monkeypatch.setattr(_seeker, "BRIEF_PATIENCE", 500_000)
    monkeypatch.setattr(_maker, "ADVICE_ZEAL", 1)
    made = crossword.make(["plate", "qqqxq"], size=5, seed=1)
    assert (made.status, made.crossword) == ("timeout", None)
    assert made.reason.startswith("QQQXQ is in the way: without it there is a grid")
    ran = clew("crossword", "make", "γατα", "--json")
    assert ran.status == 3
    assert json.loads(ran.out)["reason"].startswith("ΓΑΤΑ is in the way")
    assert "--words" in clew("crossword", "make", "γατα").err


@pytest.mark.parametrize(
    ("theme", "options", "cause"),
    [
        (["incomprehensible"], {"size": 15}, "has 16 letters, and the grid is only 15x15"),
        (["ox"], {}, "too short"),
        (["R2D2"], {}, "made of letters"),
        ("cat", {}, "not one string"),
        ([], {"size": 22}, "at most 21"),
        ([], {"size": 14, "style": "british"}, "odd size"),
        ([], {"max_words": 3}, "at least 30"),
        ([], {"words": []}, "empty"),
    ],
)
def test_bad_input(theme, options, cause):
    with pytest.raises(InputError, match=cause):
        crossword.make(theme, **options)


def test_a_batch_seldom_repeats_itself():
    puzzles = [made.crossword for made in crossword.make_many(8, size=7, seed=1)]
    entries = Counter(word for puzzle in puzzles for word in oracle.words_in(puzzle.grid.rows))
    clues = Counter(clue for puzzle in puzzles for clue in puzzle.clues.values())
    assert len({puzzle.grid for puzzle in puzzles}) == 8
    assert len(entries) > 0.95 * entries.total()
    assert len(clues) > 0.98 * clues.total()


@pytest.mark.slow
def test_a_batch_on_two_cores_is_repeated_by_its_seed():
    first, again = (list(crossword.make_many(3, size=5, seed=1, jobs=2)) for _ in range(2))
    assert first == again
    assert len({made.crossword.grid for made in first}) == 3


def test_a_batch_stops_when_the_list_has_no_more_grids():
    only = crossword.make(size=5, seed=1).crossword.grid
    results = list(crossword.make_many(9, words=oracle.words_in(only.rows), size=5, seed=1))
    assert results[-1].status == "timeout"
    assert "same grids" in results[-1].reason


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["puz", "ipuz", "xd", "txt", "svg", "pdf"])
def test_credits_and_missing_clues_reach_every_format(suffix, clew, tmp_path, write):
    theme = write("theme.txt", "heron: Wader\nzorb\n")
    options = ["--size", 7, "--seed", 1, "--title", "Birds <1>", "--author", "A. Wren"]
    ran = clew("crossword", "make", "--theme", theme, *options, "-o", f"a.{suffix}")
    assert (ran.status, ran.out) == (0, "")
    assert re.search(r"note: no clue for \d+[AD] ZORB;", ran.err)
    path = tmp_path / f"a.{suffix}"
    if suffix in ("puz", "ipuz", "xd"):
        puzzle = crossword.read(path)
        assert (puzzle.title, puzzle.author) == ("Birds <1>", "A. Wren")
        assert clues_of(puzzle)["HERON"] == "Wader"
    else:
        content = pdf_text(path)[0] if suffix == "pdf" else path.read_text().replace("&lt;", "<")
        assert "Birds <1" in content
        assert "A. Wren" in content


def test_a_submission_has_each_clue_beside_its_answer(clew, tmp_path):
    ran = clew(
        "crossword", "make", "--size", 5, "--seed", 1, "--json", "--submission", "-o", "a.pdf"
    )
    grid, across, down = pdf_text(tmp_path / "a.pdf")
    assert "5 × 5 · 10 words" in grid
    for clue in json.loads(ran.out)["clues"]:
        page = across if clue["direction"] == "across" else down
        assert f"{clue['number']} {clue['text']} {clue['answer']}" in " ".join(page.split())
    assert clew("crossword", "make", "--submission").status == 2
    with pytest.raises(InputError, match="needs a full grid"):
        book.submission([crossword.Crossword(crossword.Grid(["A.."]))])


def test_the_banks_clues_on_any_grid(clew, write):
    grid = write("grid.txt", "CAT\nO#E\nWAX\n")
    ran = clew(
        "crossword",
        "convert",
        grid,
        "--clues",
        "english",
        "--clues",
        write("c", "wax: Polish"),
        "--json",
    )
    clues = {clue["answer"]: clue["text"] for clue in json.loads(ran.out)["clues"]}
    assert clues["WAX"].startswith("Polish")
    assert clues["CAT"].removesuffix(" (3)") in editor.bank()["CAT"][2:]
    first = editor.bank()["ICECREAM"][2]
    assert (
        json.loads(clew("crossword", "match", "icecrea?", "--json").out)["words"][0]["clue"]
        == first
    )
    assert clew("crossword", "match", "icecrea?", "--clues", "english").out.endswith(f"  {first}\n")
    assert len(clew("crossword", "match", "icecrea?").out.split()) == 2


def test_a_fill_can_keep_to_the_bank(clew, write):
    grid = write("grid.txt", "....\n....\n....\n....\n")
    ran = clew("crossword", "fill", grid, "--words", "bank", "--seed", 1, "--json")
    assert set(oracle.words_in(json.loads(ran.out)["grid"])) <= editor.bank().keys()
    assert "MESTEE" in clew("crossword", "match", "meste?").out
    assert clew("crossword", "match", "meste?", "--words", "bank").out == ""


def test_published_themes(corpus):
    for line in (corpus / "crossword/themes.txt").read_text().splitlines()[1:12:5]:
        made = crossword.make(line.split(), seed=1)
        assert editor.daily_faults(made.crossword.grid.rows) == []
        assert faults(made, line.split()) == []
