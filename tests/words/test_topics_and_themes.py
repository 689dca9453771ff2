"""All that a program can check of the bank's topics and themes, and how they are read."""

import re
from collections import Counter

import pytest

from clew import InputError, crossword
from clew.words import Bank
from tests.crossword import editor
from tests.words import bank_files as files

TOPICS = files.topics()
THEMES = files.themes()
GARDEN = """\
name: huerto
names: jardín
titles: A cavar | Manos verdes
pala | Sirve para cavar [child] | Útil del hortelano
abono | Alimento de la tierra
"""
THEME = """\
= Soles
idea: Cada una esconde un sol.
con(sol)a | Sirve para jugar
revealer: girasol | Flor, y una pista
"""


def test_there_are_hundreds_of_topics_and_many_are_for_children():
    listed = crossword.topics()
    assert [topic.name for topic in listed] == sorted(TOPICS)
    assert len(listed) >= 200
    assert all(topic.for_children == 0 or topic.for_children >= 30 for topic in listed)
    assert len(crossword.topics(Bank(level="child"))) >= 100
    for region in ("us", "uk"):
        assert min(topic.entries for topic in crossword.topics(Bank(region=region))) >= 40


def test_each_topic_is_sorted_and_has_its_own_names():
    for name, topic in TOPICS.items():
        assert list(topic.rows) == sorted(topic.rows), name
        assert all(3 <= len(entry) <= 15 for entry in topic.rows), name
        for _, *clues in topic.rows.values():
            longest = 60 if "child" in files.marks(clues[0]) else 70
            assert all(len(files.bare(clue)) <= longest for clue in clues), name
    names = Counter(
        name for topic in TOPICS.values() for name in {*map(editor.letters, topic.names)}
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_a_topic_clues_its_entries_within_it():
    garden = Bank(topic="gardening")
    assert garden.clues("seed") == (files.bare(TOPICS["gardening"].rows["SEED"][1]),)
    assert garden.clues("seed") == Bank(topic="gardening", level="hard").clues("seed")
    assert garden.clues("opera") == Bank().clues("opera")
    for_a_child = Bank(topic="gardening", level="child")
    assert "SEED" in for_a_child.topic_entries
    assert "PERGOLA" in garden.words
    assert "PERGOLA" not in for_a_child.words


@pytest.mark.parametrize("typed", ["Ancient Egypt", " ancient-egypt ", "ANCIENT_EGYPT", "pharaohs"])
def test_a_topic_is_named_as_people_type_it(typed):
    assert Bank(topic=typed).topic == "ancient egypt"


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("gardning", "gardening"), ("rock climbing", "rock"), ("stegosaurus", "dinosaurs")],
)
def test_an_unknown_topic_names_the_nearest(typed, nearest):
    with pytest.raises(InputError, match=f"no topic.*did you mean [^?]*{nearest}"):
        Bank(topic=typed)


def test_there_are_hundreds_of_themes_of_several_kinds():
    assert len(THEMES) >= 300
    assert min(Counter(theme.kind for theme in THEMES.values()).values()) >= 30
    shown = [theme.has_revealer or "(" in theme.rows[0][0] for theme in THEMES.values()]
    assert sum(shown) >= 0.8 * len(THEMES)
    read = {theme.title: (theme.entries, theme.idea) for theme in crossword.themes()}
    assert read == {title: (theme.entries, theme.idea) for title, theme in THEMES.items()}


def test_a_themes_lengths_pair_and_its_entries_are_its_own():
    for title, theme in THEMES.items():
        lengths = list(map(len, theme.entries))
        assert 3 <= len(lengths) <= 5, title
        if theme.has_revealer and lengths != lengths[::-1]:
            assert lengths.pop() <= 7, title
        assert lengths == lengths[::-1], title
        for _, clue in theme.rows:
            assert set(map(editor.letters, re.findall(r"\{(.*?)\}", clue))) <= set(theme.entries)
    entries = Counter(entry for theme in THEMES.values() for entry in theme.entries)
    assert [entry for entry, count in entries.items() if count > 1] == []


def test_a_theme_for_both_regions_is_spelt_alike_in_them():
    british = Bank(region="uk")
    written = [
        re.sub("[()]", "", row[0])
        for theme in THEMES.values()
        for row in theme.rows
        if theme.region != "us"
    ]
    assert [words for words in written if british.respelt(words) != words] == []


def test_no_theme_is_a_published_one(corpus):
    published = (corpus / "crossword/themes.txt").read_text().splitlines()
    for title, theme in THEMES.items():
        assert all(len(set(line.split()) & set(theme.entries)) < 2 for line in published), title


@pytest.fixture
def folder(tmp_path):
    for part in ("bank", "topics", "themes"):
        (tmp_path / "es" / part).mkdir(parents=True)
    (tmp_path / "es/language.toml").write_text("")
    (tmp_path / "es/bank/a.txt").write_text("pala | 80 | Remo", "utf-8")
    return tmp_path


@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: text.replace("\n", " \r\n").encode("utf-8-sig")]
)
def test_any_language_may_have_topics_and_themes(folder, saved):
    (folder / "es/topics/huerto.txt").write_bytes(saved(GARDEN))
    (folder / "es/themes/escondida.txt").write_bytes(saved(THEME))
    bank = Bank("es", folder=folder, topic="Jardin")
    assert (bank.topic, bank.topic_titles) == ("huerto", ("A cavar", "Manos verdes"))
    assert (list(bank.words), bank.clues("pala")) == (["PALA", "ABONO"], ("Útil del hortelano",))
    (theme,) = crossword.themes(bank)
    assert (theme.title, theme.kind, theme.revealer) == ("Soles", "escondida", "girasol")
    assert theme.entries == ["CONSOLA", "GIRASOL"]


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [("topics/a.txt", GARDEN + "azada: Cava", 6), ("themes/a.txt", THEME.partition("\n")[2], 1)],
)
def test_a_line_that_cannot_be_read_is_named(folder, name, content, line):
    (folder / "es" / name).write_text(content, "utf-8")
    listing = crossword.topics if name.startswith("topics") else crossword.themes
    with pytest.raises(InputError, match=rf"a\.txt, line {line}: "):
        listing(Bank("es", folder=folder))


def test_a_level_that_a_bank_lacks_is_refused(folder):
    with pytest.raises(InputError, match="no clues at the level 'hard'"):
        Bank("es", folder=folder, level="hard")
    with pytest.raises(InputError, match="'child', 'easy' or 'hard'"):
        Bank(level="expert")
