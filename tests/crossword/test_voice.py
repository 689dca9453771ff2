"""Levels, topics and Clew's own themes, from making a puzzle to changing it."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from clew import ClewWarning, InputError, crossword
from clew.crossword import Grid
from clew.crossword.banks import bank_of
from clew.crossword.editing.composing import composed, kind_of
from clew.crossword.editing.topical import named_in_topic
from clew.crossword.make import _seeker
from clew.rng import Random
from clew.words import Bank
from tests.crossword import editor
from tests.crossword.test_make import clues_of
from tests.words import bank_files as files

GARDEN = files.topics()["gardening"]
CHILD = {entry for entry, row in files.rows("child").items() if int(row[1][:2]) >= 50}

pytestmark = pytest.mark.usefixtures("less_effort")


def clues_in(ran):
    assert ran.status == 0, ran.err
    return {clue["answer"]: clue["text"] for clue in json.loads(ran.out)["clues"]}


def share_from(part, clues):
    """Of some clues by answer, which may end in enumerations."""
    texts = {answer: re.sub(r" \([\d,-]+\)$", "", clue) for answer, clue in clues.items()}
    return sum(clue in files.clues(part, answer) for answer, clue in texts.items()) / len(texts)


def test_the_cluer_meets_its_mix_where_the_clues_allow():
    kinds = ["Plain {}", "A pun on {}?", "{} and ___", '"Say {}"']
    options = {slot: [kind.format(slot) for kind in kinds] for slot in range(200)}
    chosen = composed(options, lambda slot, clue: (0,), "easy", Counter(), Random(1))
    counts = Counter(map(kind_of, chosen.values()))
    assert counts == pytest.approx({"plain": 162, "wordplay": 5, "blank": 19, "spoken": 14}, abs=2)


def test_no_clue_is_repeated_while_there_is_another():
    used = Counter()
    options = {"1A": ["Plain", "Also plain", "A pun?"]}

    def rank(slot, clue):
        return (used[clue],)

    clues = [composed(options, rank, "hard", used, Random(seed))["1A"] for seed in range(3)]
    assert sorted(clues) == sorted(options["1A"])


@pytest.mark.parametrize(
    ("options", "side"), [({}, 11), ({"size": 5}, 5), ({"size": 6}, 6), ({"style": "barred"}, 8)]
)
def test_a_childs_puzzle_has_only_a_childs_words_and_clues(options, side):
    puzzle = crossword.make(level="child", region="us", seed=1, **options).crossword
    clues = clues_of(puzzle)
    assert len(clues) == len(puzzle.slots)
    assert clues.keys() <= CHILD
    assert (share_from("child", clues), puzzle.grid.width) == (1, side)


def test_the_lattice_that_clew_chooses_for_a_child_is_not_in_british_spelling():
    assert crossword.make(["color"], level="child", seed=1).remarks == ()
    words = Bank(level="child").words.keys()
    batch = crossword.make_many(3, level="child", size=7, seed=1)
    assert all(clues_of(made.crossword).keys() <= words for made in batch)
    assert "MOM" in words
    assert "MUM" not in words


def test_a_grid_that_a_childs_words_cannot_fill_says_which_would(clew, monkeypatch):
    monkeypatch.setattr(_seeker, "PATIENCE", 2_000_000)
    limits = ["--style", "american", "--max-words", 36]
    ran = clew("crossword", "make", "--level", "child", "--size", 11, *limits, "--seed", 1)
    assert ran.status == 3
    assert "a child's words are too few" in ran.err
    assert "--style british" in ran.err


def test_a_word_that_is_beyond_a_child_is_named():
    made = crossword.make(["usurp"], level="child", size=7, seed=1)
    assert made.remarks == ("there is no child's clue for USURP, so an adult's was used",)


def test_a_hard_puzzle_has_hard_clues_that_give_nothing_away():
    puzzle = crossword.make(level="hard", size=9, seed=1).crossword
    clues = clues_of(puzzle)
    assert share_from("hard", clues) >= 0.75
    assert editor.fill_faults(puzzle.grid.rows, clues, editor.bank()) == []


def test_a_childs_topic(clew):
    asked = ["--topic", "gardening", "--level", "child", "--size", 9, "--seed", 1, "--json"]
    ran = clew("crossword", "make", *asked, "--ban", "seed,rake")
    made = json.loads(ran.out)
    clues = clues_in(ran)
    topical = clues.keys() & GARDEN.rows.keys()
    assert len(made["theme"]) >= 5
    assert not {"SEED", "RAKE"} & topical
    assert (made["topic"], made["title"] in GARDEN.titles) == ("gardening", True)
    for answer in clues.keys() - CHILD:
        assert "child" in files.marks(GARDEN.rows[answer][1])


@pytest.mark.slow
def test_a_daily_on_a_topic_has_ten_of_its_entries_with_their_clues():
    made = crossword.make(topic="gardening", seed=1)
    puzzle = made.crossword
    clues = clues_of(puzzle)
    topical = [answer for answer in clues if answer in Bank(topic="gardening").topic_entries]
    assert len(topical) >= 10
    assert sorted(topical) == sorted(map(puzzle.answer, made.theme))
    assert all(clues[answer] == files.bare(GARDEN.rows[answer][1]) for answer in topical)
    words = editor.bank() | GARDEN.rows
    rows = puzzle.grid.rows
    assert editor.daily_faults(rows) + editor.fill_faults(rows, clues, words) == []


def test_the_users_own_words_come_before_a_topics():
    made = crossword.make(
        {"Rosa": "Ours"}, also=["ann"], topic="pets", size=9, style="british", seed=1
    )
    answers = list(map(made.crossword.answer, made.theme))
    assert answers[:2] == ["ROSA", "ANN"]
    assert len(answers) >= 5


def test_a_topics_name_gives_no_answer_away():
    bank = Bank(topic="knights and castles")
    assert bank.topic_note == "Topic: Knights and Castles"
    assert {"KNIGHT", "KNIGHTS", "CASTLE"} <= named_in_topic(bank)
    assert "AND" not in named_in_topic(bank)


def test_a_topic_for_adults_is_not_given_to_a_child(clew):
    ran = clew("crossword", "make", "--topic", "philosophy", "--level", "child")
    assert ran.status == 2
    assert "clew crossword topics --level child" in ran.err


@pytest.mark.slow
def test_a_themed_batch_has_whole_themes_and_none_twice():
    batch = list(crossword.make_many(2, themed=True, seed=1))
    assert len({made.crossword.title for made in batch}) == 2
    for made in batch:
        puzzle = made.crossword
        theme = files.themes()[puzzle.title]
        assert (list(puzzle.theme), made.idea, made.unclued) == (theme.entries, theme.idea, ())
        circled = "".join(re.findall(r"\((.*?)\)", "".join(row[0] for row in theme.rows)))
        assert "".join(puzzle.grid.rows[r][c] for r, c in sorted(puzzle.circles)) == editor.letters(
            circled
        )
        assert "{" not in "".join(puzzle.clues.values())
    avoiding = crossword.make(themed=True, avoid=[batch[0].crossword], seed=1)
    assert avoiding.crossword.title != batch[0].crossword.title


def test_for_a_child_a_topic_stands_in_for_a_theme():
    batch = list(crossword.make_many(3, themed=True, level="child", size=7, seed=1))
    assert len({made.topic for made in batch} - {None}) == 3


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["owl", "--themed"], "give them with --also"),
        (["--themed", "--topic", "pets"], "not both"),
        (["--themed", "--size", 7], "--size 15"),
        (["--themed", "--count", 5000], "no theme is used twice"),
        (["--themed", min(files.themes())[:-1] + "zz"], f"did you mean {min(files.themes())}"),
        (["--topic", "petz"], "did you mean pets"),
        (["--region", "au"], "'us' or 'uk'"),
    ],
)
def test_what_cannot_be_made_is_refused_at_once(clew, arguments, said):
    ran = clew("crossword", "make", *arguments)
    assert ran.status == 2
    assert said in ran.err


@pytest.mark.parametrize("suffix", [".txt", ".puz", ".ipuz"])
@pytest.mark.parametrize(("level", "topic"), [("child", "pets"), ("hard", None), ("easy", "jazz")])
def test_a_file_shows_its_level_and_its_topic(tmp_path, suffix, level, topic):
    made = crossword.make(level=level, topic=topic, size=7, style="british", seed=1)
    crossword.write(made.crossword, tmp_path / f"a{suffix}")
    notes = f"Topic: {topic.capitalize()}" if topic else ""
    assert crossword.read(tmp_path / f"a{suffix}").notes == notes
    assert bank_of(crossword.read(tmp_path / f"a{suffix}")) == Bank(
        "en", "uk", level=level, topic=topic
    )


def test_a_replacement_keeps_to_a_childs_level():
    puzzle = crossword.make(level="child", size=9, seed=1).crossword
    for slot in [slot for slot in puzzle.slots if slot.length < 6][:4]:
        clues = clues_of(crossword.replace(puzzle, slot).crossword)
        assert clues.keys() <= CHILD
        assert len(clues) == len(puzzle.slots)


def test_a_topics_entry_is_replaced_with_no_unlocking_and_a_users_is_not():
    made = crossword.make(also=["hamster"], topic="pets", level="child", size=9, seed=1)
    hamster, *topical = made.theme
    assert "a theme entry" in crossword.replace(made.crossword, hamster).message
    results = [crossword.replace(made.crossword, slot) for slot in topical]
    assert sum(map(bool, results)) >= len(results) - 1
    assert all("HAMSTER" in clues_of(result.crossword) for result in filter(None, results))


def test_a_childs_free_form_topic_shows_its_level():
    for level in ("child", "easy"):
        puzzle = crossword.layout(topic="space", level=level, seed=1).crossword
        assert (bank_of(puzzle).level, bank_of(puzzle).topic) == (level, "space")


def test_an_adults_clue_in_a_childs_puzzle_is_named():
    puzzle = crossword.add_clues(Grid(["HOUSE"]), level="child")
    result = crossword.replace(puzzle, {"HOUSE": "usurp"})
    assert result.remarks == ("there is no child's clue for USURP, so an adult's was used",)


def test_a_layout_has_the_users_words_and_then_the_topics(clew, write):
    write("mine.txt", "Grandad: He digs\ncompost")
    asked = ["mine.txt", "--columns", "word,clue", "--topic", "gardening", "--take", 40, "--json"]
    clues = clues_in(clew("crossword", "layout", *asked, "--ban", "seed,rake", "--seed", 1))
    assert (clues.pop("GRANDAD"), "COMPOST" in clues, len(clues) > 20) == ("He digs", True, True)
    assert clues.keys() <= GARDEN.rows.keys() - {"SEED", "RAKE"}


def test_a_pdf_is_not_taken_for_a_puzzle(clew):
    clew("crossword", "make", "--size", 5, "-o", "a.pdf")
    assert "same seed" in clew("crossword", "replace", "a.pdf", "1A").err


def test_another_level_changes_the_banks_clues_and_not_the_users(clew):
    puzzle = crossword.make({"owl": "Ours"}, size=9, seed=1).crossword
    crossword.write(puzzle, "a.ipuz")
    clues = clues_in(clew("crossword", "convert", "a.ipuz", "--level", "hard", "--json"))
    assert clues["OWL"] == "Ours"
    assert share_from("hard", clues) > 0.5
    assert crossword.add_clues(puzzle, level="easy") == puzzle


def test_the_rest_of_a_puzzle_is_clued_at_its_level():
    puzzle = crossword.make(level="child", size=5, seed=1).crossword
    half = replace(puzzle, clues=dict(list(puzzle.clues.items())[::2]))
    assert share_from("child", clues_of(crossword.add_clues(half))) == 1


def test_a_fill_at_a_level_has_its_words_and_clues(clew, write):
    write("grid.txt", ".....\n.#.#.\n.....\n.#.#.\n.....\n")
    clues = clues_in(
        clew("crossword", "fill", "grid.txt", "--level", "child", "--region", "us", "--json")
    )
    assert len(clues) == 6
    assert clues.keys() <= CHILD
    assert share_from("child", clues) == 1


def test_a_layout_on_a_topic_has_only_its_entries(clew):
    ran = clew("crossword", "layout", "--topic", "gardening", "--level", "child", "--json")
    clues = clues_in(ran)
    assert len(clues) >= 12
    assert json.loads(ran.out)["title"] in GARDEN.titles
    for answer, clue in clues.items():
        assert GARDEN.rows[answer][1].startswith(re.sub(r" \([\d,-]+\)$", "", clue) + " [child")
    assert editor.fill_faults(["#"], clues, clues) == []


def test_a_layout_takes_the_banks_clue_for_a_word_that_has_none(clew, write):
    write("words.txt", "because\ncolour\nwe'll\nlearn: Ours\nbelieve\nzorbel\n")
    asked = ["crossword", "layout", "words.txt", "--columns", "word,clue", "--seed", 1, "--json"]
    assert set(clues_in(clew(*asked)).values()) == {"", "Ours"}
    ran = clew(*asked, "--clues", "english", "--level", "child")
    clues = clues_in(ran)
    assert clues["BECAUSE"] in files.clues("child", "BECAUSE")
    assert clues["COLOUR"]
    assert (clues["LEARN"], clues["WELL"], clues["ZORBEL"]) == ("Ours", "", "")
    assert "ZORBEL" in ran.err


def test_a_layout_in_another_language_gets_no_english_clues():
    with pytest.warns(ClewWarning, match="not English"):
        made = crossword.layout(["pain", "chien", "maison", "oiseau", "fenetre"], level="easy")
    assert made.crossword.clues == {}


def test_the_topics_and_the_themes_are_listed(clew):
    lines = [json.loads(line) for line in clew("crossword", "topics", "--json").out.splitlines()]
    assert {line["name"] for line in lines} == files.topics().keys()
    assert all(line["entries"] >= 40 for line in lines)
    for_children = clew("crossword", "topics", "--level", "child").out
    assert "gardening" in for_children
    assert "philosophy" not in for_children
    assert len(clew("crossword", "themes").out.splitlines()) == len(files.themes())


WORDS = [
    "tomato tart",
    "fire escape",
    "firefly",
    "firestorm",
    "cease-fire",
    "fired",
    "totem",
    "to top",
]


@pytest.mark.parametrize(
    ("sought", "found"),
    [
        ({"starts": "fire"}, {"FIREESCAPE", "FIREFLY", "FIRESTORM"}),
        ({"ends": ["fire", "tart"]}, {"CEASEFIRE", "TOMATOTART"}),
        ({"hides": "tot"}, {"TOMATOTART", "TOTOP"}),
        ({"hides": "totop"}, set()),
    ],
)
def test_phrases_start_with_a_word_end_with_it_or_hide_it(sought, found):
    assert {phrase.word for phrase in crossword.phrases(WORDS, **sought)} == found


def test_a_hidden_word_is_shown_as_make_takes_it(clew):
    ran = clew("crossword", "match", "?" * 9, "--hides", "ear", "--json")
    words = json.loads(ran.out)["words"]
    assert words
    assert all(len(each["word"]) == 9 for each in words)
    assert all(re.search(r"(?i)\(e[^a-z]*a[^a-z]*r\)", each["written"]) for each in words)
    puzzle = crossword.make([words[0]["written"]], size=9, style="british", seed=1).crossword
    assert "".join(puzzle.grid.rows[r][c] for r, c in sorted(puzzle.circles)) == "EAR"
    with pytest.raises(InputError, match="letters only"):
        crossword.phrases(starts="f*re")


def test_a_clue_for_one_region_stays_out_of_the_others_puzzle():
    grid = Grid(["ASHES"])
    for region in ("us", "uk"):
        bank = Bank(region=region)
        clues = {crossword.add_clues(grid, bank=bank, seed=seed).clues["1A"] for seed in range(30)}
        assert clues <= set(map(bank.respelt, files.clues("bank", "ASHES", region)))
