"""A section's puzzles stay when the rest of the plan changes, and no puzzle comes twice."""

import numpy as np
import pytest

from clew import ClewWarning, InputError, book, crossword, maze, sudoku, wordsearch
from clew.crossword.make import History
from clew.kinds import KINDS
from tests.book.measuring import played
from tests.processes import EXAMPLES

pytestmark = pytest.mark.usefixtures("less_effort")
ANIMALS = (EXAMPLES / "animals.txt").as_posix()
SECTIONS = {
    "sudoku": 'kind = "sudoku"',
    "graded": 'kind = "sudoku"\ngrade = ["easy", "medium", "hard"]\nrising = true',
    "variant": 'kind = "sudoku"\nsize = 6\nvariant = "x"',
    "maze": 'kind = "maze"\ndifficulty = ["easy", "medium"]\nshape = ["square", "hex"]',
    "crossword": 'kind = "crossword"\nmake = true\nsize = 5\nlevel = ["easy", "hard"]',
    "topics": 'kind = "crossword"\nstyle = "free-form"\ntopic = ["pets", "zoo"]\ntake = 6',
    "list": f'kind = "crossword"\nwords = "{ANIMALS}"\ntake = 6',
    "wordsearch": 'kind = "wordsearch"\nlevel = ["child", "hard"]\ntake = 5',
    "turns": 'kind = ["sudoku", "maze"]',
}


def ids(section):
    return [puzzle["id"] for puzzle in section]


@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_depends_on_itself_alone(name, puzzles):
    keys = SECTIONS[name]
    (alone,) = puzzles(f"{keys}\ncount = 3")
    others = ['kind = "text"\ntext = "For Ann"', f"{keys}\nseed = 1\ncount = 1"]
    *_, moved = puzzles(*others, f'{keys}\ncount = 3\ntitle = "New"\nper_page = 1')
    assert ids(moved) == ids(alone)
    (longer,) = puzzles(f"{keys}\ncount = 5")
    assert set(ids(alone)) < set(ids(longer))
    assert len(set(ids(longer))) == 5


def test_sections_with_the_same_keys_differ_and_go_by_their_titles(puzzles):
    def weeks(*numbers):
        made = puzzles(*(f'kind = "maze"\ntitle = "Week {number}"' for number in numbers))
        return dict(zip(numbers, map(ids, made), strict=True))

    three = weeks(1, 2, 3)
    assert len({id_ for (id_,) in three.values()}) == 3
    assert three.items() < weeks(1, 4, 3, 2).items()


def test_a_title_or_a_subtitle_makes_another_book_unless_there_is_a_seed(puzzles):
    heads = ['title = "A"', 'title = "B"', 'title = "A"\nsubtitle = "Two"']
    for seed, books in (("", 3), ("seed = 0", 1)):
        made = {ids(*puzzles('kind = "maze"', head=f"{head}\n{seed}"))[0] for head in heads}
        assert len(made) == books


def test_a_second_volume_avoids_the_first(plan, puzzles, tmp_path):
    sections = [
        f"{SECTIONS[name]}\ncount = 2" for name in ("sudoku", "maze", "crossword", "wordsearch")
    ]
    first = puzzles(*sections, head="seed = 1")
    book.freeze(plan(*sections, head="seed = 1"), tmp_path / "one")
    second = puzzles(*sections, head='seed = 1\navoid = "one"')
    for old, new in zip(first, second, strict=True):
        assert set(ids(old)).isdisjoint(ids(new))
    old, new = (
        {entry["clue"] for each in made[2] for entry in each["entries"]} for made in (first, second)
    )
    assert old.isdisjoint(new)
    old, new = ({each["label"] for each in made[3]} for made in (first, second))
    assert old.isdisjoint(new)


def test_a_book_to_avoid_must_be_there_and_frozen(plan):
    plan('kind = "maze"', name="loose.toml")
    for name, said in (("loose.toml", "must be frozen"), ("gone", "gone: cannot be read")):
        with pytest.raises(InputError, match=said):
            book.build(plan('kind = "maze"', head=f'avoid = "{name}"'))


def disguised_sudoku():
    puzzle = next(sudoku.generate(seed=1)).puzzle
    cells = np.rot90(np.reshape(puzzle.cells, (9, 9)))[::-1, ::-1].T
    relabelled = np.array([0, 4, 7, 1, 9, 2, 8, 3, 6, 5])[cells]
    return puzzle.line, "".join(map(str, relabelled.ravel()))


def disguised_maze():
    rows = str(maze.generate(5, 7, seed=1)).split("\n")
    return "\n".join(rows), "\n".join(map("".join, zip(*rows[::-1], strict=True)))


def disguised_crossword():
    return (
        "CAT\nO##\nW##\n\nAcross\n1. Pet\n\nDown\n1. It moos",
        "COW\nA##\nT##\n\nAcross\n1. A\n\nDown\n1. B",
    )


def disguised_wordsearch():
    return "C A T\nX Y Z\nQ R S\n\nCAT", "C X Q\nA Y R\nT Z S\n\nCAT"


@pytest.mark.parametrize("kind", KINDS)
def test_a_repeat_in_the_users_own_files_is_named(kind, plan, write):
    for name, content in zip("ab", globals()[f"disguised_{kind}"](), strict=True):
        write(f"{name}.txt", content)
    with pytest.warns(ClewWarning, match="puzzle 2 repeats puzzle 1"):
        book.build(plan(f'kind = "{kind}"\nfiles = ["a.txt", "b.txt"]'), form="html")


def test_puzzles_that_differ_have_different_fingerprints():
    made = {
        "sudoku": [
            *sudoku.generate(20, seed=1),
            *sudoku.generate(10, variants="killer", size=6, seed=1),
        ],
        "maze": [
            maze.generate(5, shape=shape, seed=at)
            for at in range(10)
            for shape in ("square", "hex", "circle")
        ],
        "wordsearch": list(wordsearch.generate_many(30, ["cat", "dog"], size=5, seed=1)),
    }
    for kind, each in made.items():
        assert len(set(map(KINDS[kind].fingerprint, each))) == 30


def test_a_new_puzzle_gives_way_rather_than_repeat(puzzles):
    """There are few enough of these for some to come up twice."""
    (made,) = puzzles('kind = "maze"\nsize = 3\ncount = 25\nalgorithm = "wilson"')
    assert len({each["walls"] for each in made}) == 25


def test_it_is_said_if_there_is_no_other_to_be_had(plan):
    with pytest.warns(ClewWarning, match=r"puzzle \d repeats puzzle \d"):
        data = book.build(plan('kind = "maze"\nsize = "1x2"\ncount = 4'), form="html")
    assert len(played(data)["sections"][0]["puzzles"]) == 4


def test_two_sections_never_have_one_theme(puzzles, monkeypatch):
    from clew.crossword.make import _ideas

    every = _ideas._themes
    monkeypatch.setattr(_ideas, "_themes", lambda recipe: every(recipe)[:2])
    made = puzzles(*['kind = "crossword"\nthemed = true'] * 2, head="seed = 2")
    assert len({puzzle["label"] for (puzzle,) in made}) == 2


def test_a_theme_with_an_earlier_books_long_entry_is_not_taken():
    theme = crossword.themes()[0]
    earlier = crossword.layout([max(theme.entries, key=len)], seed=1).crossword
    assert theme.title in History.of([earlier]).ideas
