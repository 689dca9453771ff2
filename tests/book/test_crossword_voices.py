"""A book's crosswords at a level, on topics and with themes."""

import pytest

from clew import ClewWarning, InputError, book, crossword
from clew.book import gather, plan
from clew.crossword.make import _ideas
from tests.book.test_book import texts
from tests.words import bank_files as files

pytestmark = pytest.mark.usefixtures("less_effort")


@pytest.fixture
def items(write):
    """The puzzles of a book of some sections."""

    def call(*sections):
        tables = "".join(f'[[section]]\nkind = "crossword"\n{keys}\n' for keys in sections)
        checked = plan.read(write("book.toml", f"version = 1\n{tables}"))
        return [entry.item for entry in gather.gathered(checked, 1, lambda done: None).every_entry]

    return call


def clues_of(item):
    return [clue for heading, paragraphs in item.lists if heading for _, clue in paragraphs]


def test_a_sections_puzzles_repeat_no_clue_of_one_another(items):
    clues = [clue for item in items("make = 10\nsize = 5") for clue in clues_of(item)]
    assert len(set(clues)) == len(clues) == 100


def test_each_topic_has_its_share_of_the_puzzles(items):
    found = items('topic = ["pets", "space"]\nlevel = "child"\nsize = 7\ncount = 4')
    titles = [
        {title.replace("'", "’") for title in files.topics()[name].titles}
        for name in ("pets", "space")
    ]
    assert [item.label in titles[at // 2] for at, item in enumerate(found)] == [True] * 4
    assert len({item.label for item in found}) == 4


def test_no_idea_comes_twice_in_a_section(items, monkeypatch):
    few = crossword.topics(crossword.Bank(level="child"))[:4]
    monkeypatch.setattr(_ideas, "topics", lambda bank: few)
    section = 'themed = true\nlevel = "child"\nsize = 7\ncount = 4'
    labels = [item.label.replace("’", "'") for item in items(section)]
    for topic in few:
        assert len(set(labels) & set(files.topics()[topic.name].titles)) == 1


def test_free_form_puzzles_on_one_topic_take_different_entries(items):
    first, second = items('topic = "pets"\nstyle = "free-form"\ntake = 12\ncount = 2')
    assert len(clues_of(first)) >= 10
    assert set(clues_of(first)).isdisjoint(clues_of(second))


def test_a_list_with_no_clues_takes_the_banks(items, write):
    write("spell.txt", "because\nbelieve\nearly\nlearn\n")
    (item,) = items('words = "spell.txt"\nlevel = "child"')
    assert [heading for heading, _ in item.lists] == ["Across", "Down"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('topic = "gardning"', "line 2: there is no topic 'gardning'.*gardening"),
        ('make = 1\nlevel = "expert"', "line 5: level must be"),
        ('make = 1\nstyle = "free-form"', "need a topic"),
        ('topic = "law"\nstyle = "free-form"\nlevel = "child"', "not written for children"),
        ('themed = true\ntopic = "pets"', "not both"),
    ],
)
def test_a_section_that_cannot_be_made_is_refused(items, keys, said):
    with pytest.raises(InputError, match=said):
        items(keys)


@pytest.mark.slow
def test_the_key_explains_a_theme_and_the_puzzles_page_does_not():
    made = crossword.make(themed=True, seed=1)
    start = " ".join(made.idea.split()[:3]).replace("'", "’")
    assert [start in page for page in texts(book.sheet([made.crossword]))] == [False, True]


def test_a_word_to_fit_in_keeps_its_apostrophe():
    made = crossword.layout(["we'll", "learn"], level="child", seed=1)
    with pytest.warns(ClewWarning, match="no clue"):
        assert "WE'LL" in texts(book.sheet([made.crossword]))[0]


def test_in_large_print_a_crossword_keeps_to_two_small_pages(write):
    head = 'version = 1\npaper = "6x9"\nlarge_print = true\nanswers = "none"\n'
    path = write("book.toml", head + '[[section]]\nkind = "crossword"\nmake = 3')
    assert len(texts(book.build(path))) <= 1 + 2 * 3
