"""Every reader gives the same result for a file as people save it, and survives a damaged one."""

import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clew import InputError, crossword, fractal, maze, sudoku, wordsearch
from clew.book import plan
from tests.processes import EXAMPLES, ROOT
from tests.sudoku.oracle import CLASSIC

pytestmark = pytest.mark.filterwarnings("ignore::clew.ClewWarning")
ROWS = "\n".join(" ".join(CLASSIC[at : at + 9]) for at in range(0, 81, 9))
RING = (EXAMPLES / "ring.xd").read_text("utf-8").replace("{", "{{").replace("}", "}}")
KILLER = (EXAMPLES / "killer.txt").read_text()
HEXAGONS = (ROOT / "tests/fixtures/maze-1-hex.txt").read_text()
ARROWS = (ROOT / "tests/fixtures/arrowword-1.txt").read_text()
POND = (ROOT / "tests/fixtures/wordsearch-1.ipuz").read_text().replace("{", "{{").replace("}", "}}")
# `{}` is a few words in the language under test, which the result may hold.
READERS = {
    "slot file": (crossword.read_grid, "# {}\n3 2\n0 0 3 h\n0 0 2 v\n"),
    "grid": (crossword.read_grid, "// {}\nA.#\n...\n"),
    "word list": (lambda path: dict(crossword.read_words(path)), "{};60\ncat;50\n"),
    "clue list": (crossword.read_clues, "cat: {}\ndog: Barks\n"),
    "sudoku": (lambda path: list(sudoku.read(path)), "# {}\n" + ROWS + "\n"),
    "maze": (maze.read, "// {}\n1 0 1\n1 0 9\n1 1 1\n"),
    "crossword drawing": (lambda path: crossword.read(path).grid, "// {}\n(A) B | C\n[HE] . #\n"),
    "crossword with clues": (
        lambda path: crossword.read(path).clues,
        "AB\nCD\n\nAcross\n1. {} (AB)\n3. Disc (CD)\n",
    ),
    ".xd": (lambda path: crossword.read(path).clues, RING.replace("Ball of thread", "{}")),
    "arrowword": (lambda path: crossword.read(path).to_dict(), ARROWS.replace("Chap", "{}")),
    "word search": (lambda path: wordsearch.read(path).to_dict(), POND.replace("It croaks", "{}")),
    "killer": (lambda path: list(sudoku.read(path)), "# {}\n" + KILLER),
    "pencil marks": (
        lambda path: next(sudoku.read(path)).progress,
        "# {}\ngrid:\n1 . . .\n. . . 2\n. . . .\n. 3 . .\nplayer:\n. +2 34 .\n" + ". . . .\n" * 3,
    ),
    "maze in symbols": (maze.read, "// {}\n*****\nP000*\n***0F\n*****\n"),
    "hexagonal maze": (maze.read, "// {}\n" + HEXAGONS),
    "mask": (lambda path: maze.read_mask(path).tolist(), "// {}\n.#.\n###\n"),
    ".l file": (fractal.read, "A {{ ; {}\nAngle 6\nAxiom F\nF=F+F\n}}\n"),
    "plan": (
        lambda path: plan.read(path).settings,
        'version = 1\ntitle = "{}"\n[[section]]\nkind = "maze"\n',
    ),
}
RUSSIAN, FRENCH, CHINESE = "домашняя работа", "été à la forêt", "中国学生"


def saved_as(encoding):
    return lambda text: text.encode(encoding)


def replacing(old, new):
    return lambda text: text.replace(old, new).encode()


SAVINGS = {
    "mark": (RUSSIAN, saved_as("utf-8-sig")),
    "utf-16": (RUSSIAN, saved_as("utf-16")),
    "1251": (RUSSIAN, saved_as("cp1251")),
    "1251 capitals": (RUSSIAN.upper(), saved_as("cp1251")),
    "koi8": (RUSSIAN, saved_as("koi8-r")),
    "koi8 capitals": (RUSSIAN.upper(), saved_as("koi8-r")),
    "1252": (FRENCH, saved_as("cp1252")),
    "1252 capitals": (FRENCH.upper(), saved_as("cp1252")),
    "gbk": (CHINESE, saved_as("gbk")),
    "crlf": (FRENCH, replacing("\n", "\r\n")),
    "cr": (FRENCH, replacing("\n", "\r")),
    "blank lines": (FRENCH, replacing("\n", "\n\n")),
    "trailing spaces": (FRENCH, replacing("\n", "  \n")),
    "no-break spaces": ("forêt", replacing(" ", "\xa0")),
    "no final newline": (FRENCH, lambda text: text.rstrip().encode()),
    "decomposed": (FRENCH, lambda text: unicodedata.normalize("NFD", text).encode()),
    "full width": (
        FRENCH,
        lambda text: text.translate({48 + d: 0xFF10 + d for d in range(10)}).encode(),
    ),
}


@pytest.mark.parametrize("reader", READERS)
def test_ordinary_files_read_as_clean_ones(reader, write):
    read, form = READERS[reader]
    for name, (words, save) in SAVINGS.items():
        if (reader, name) == ("word search", "full width"):
            continue  # JSON has no such digits
        clean = read(write("a", form.format(words)))
        assert read(write("a", save(form.format(words)))) == clean, name


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    at=st.integers(0, 200),
    cut=st.sampled_from([0, 1, 2, 7, 1000]),
    insert=st.binary(max_size=12) | st.text("019#.,;\t\n\"'[]{}=-x²", max_size=4).map(str.encode),
)
def test_damage_gives_a_result_or_an_input_error(reader, write, at, cut, insert):
    read, form = READERS[reader]
    data = form.format("note").encode()
    at %= len(data)
    path = write("a", data[:at] + insert + data[at + cut :])
    try:
        read(path)
        blamed = str(path)
    except InputError as error:
        blamed = error.file
    assert blamed == str(path)
