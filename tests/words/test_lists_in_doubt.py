"""A list is read rightly, or else the reader asks; and the option that it offers settles it."""

import io
import json
import re
import shlex
from pathlib import Path

import openpyxl
import pypdfium2
import pytest

from clew import InputError, crossword

LISTS = Path(__file__).parent.parent / "fixtures" / "faults" / "lists"
pytestmark = pytest.mark.filterwarnings("ignore::clew.ClewWarning")
CAPITALS = {"France": "Paris", "Spain": "Madrid", "Austria": "Vienna", "Ireland": "Dublin"}


def offered(error):
    return re.findall("columns='(.*?)'", error.hint)


@pytest.mark.parametrize(
    ("name", "count", "word", "clue"),
    [
        ("four-columns.csv", 5, "porta", "das Tor"),
        ("empty-second-column.csv", 4, "maison", "Haus"),
        ("lesson-column.csv", 5, "Garten", "jardin"),
        ("week-column.csv", 4, "elma", "apple"),
        (
            "wrapped-clue.txt",
            3,
            "otter",
            "A playful animal that lives in rivers and floats on its back",
        ),
        ("alternate-lines.txt", 3, "kort", "[Sport] boisko, plac"),
        ("two-scripts.txt", 5, "வீடு", "my house"),
        ("long-answers.txt", 2, "Lord of the Fries", "Top dog at McDonald's?"),
        ("polish-1250.txt", 10, "źródło", "spring"),
        ("turkish-1254.csv", 4, "door", "kapı"),
        ("hidden-sheet.xlsx", 3, "otter", "Playful swimmer"),
        ("later-sheet.xlsx", 6, "ice cream", "Cold treat"),
    ],
)
def test_a_list_with_one_reading(name, count, word, clue):
    clues = crossword.read_clues(LISTS / name)
    assert (len(clues), clues[word]) == (count, clue)


def test_long_answers_get_no_note(clew):
    assert "note" not in clew("crossword", "layout", LISTS / "long-answers.txt").err


@pytest.mark.parametrize(
    ("name", "option", "count", "word", "clue"),
    [
        ("article-column.tsv", "1,3", 5, "okno", "Fenster"),
        ("unknown-header.csv", "Country,Capital", 4, "France", "Paris"),
        ("one-row-without-word.csv", "English,French", 4, "rain", "pluie"),
        ("semicolon-in-comma-csv.csv", "Latein,Deutsch", 4, "porta", "Tor; Tür"),
        ("formats.xlsx", "Word,Clue", 9, "double", "2"),
    ],
)
def test_a_file_in_doubt(name, option, count, word, clue, clew):
    ran = clew("crossword", "layout", LISTS / name)
    assert (ran.status, ran.out) == (2, "")
    assert f"--columns {option} " in ran.err
    assert re.search(r"\n    line \d: '.*' \| '", ran.err)
    clues = crossword.read_clues(LISTS / name, columns=option)
    assert (len(clues), clues[word]) == (count, clue)


def test_stated_columns_take_one_cell_and_skip_a_row_with_no_word(clew):
    assert crossword.read_clues(LISTS / "four-columns.csv", columns="1,2")["porta"] == "das Tor"
    ran = clew("crossword", "layout", LISTS / "one-row-without-word.csv", "--columns", "1,2")
    assert "no word: line 4" in ran.err
    assert "placed 4 of 4" in ran.err


PETS = {"cat": "It often purrs", "dog": "It often barks"}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("It often purrs\tcat\nIt often barks\tdog", PETS),
        ("It often purrs - cat\nIt often barks - dog", PETS),
        ("It often purrs\ncat\nIt often barks\ndog", PETS),
        ("cat\tIt often purrs\tnoun\ndog\tIt often barks", PETS),
        ("Pets\ncat: It often purrs\ndog: It often barks", PETS),
        ("cat: It often purrs\nowl night bird\ndog: It often barks", PETS),
        ("cat: It often purrs\n\nLoud ones\ndog: It often barks", PETS),
        ("Word,Clue\ncat,It often purrs,softly\ndog,It often barks", PETS),
        ("perro dog\npájaro bird", {"perro": "dog", "pájaro": "bird"}),
        ("tiger big cat\notter river hunter", {"tiger": "big cat", "otter": "river hunter"}),
        ("cat dog cow", {"cat dog cow": ""}),
        ("No cake, no party\nBreak a leg", {"No cake, no party": "", "Break a leg": ""}),
        ("fruit,colour\napple,red\nplum,blue", {"apple": "red", "plum": "blue"}),
        ("maa,pääkaupunki\n" + "\n".join(map(",".join, CAPITALS.items())), CAPITALS),
        ("Maa (EU),Capital\n" + "\n".join(map(",".join, CAPITALS.items())), CAPITALS),
        ("perro-dog\npájaro-bird", {"perro": "dog", "pájaro": "bird"}),
        (
            "hablar to speak\ncomer to eat\nvivir to live",  # COMER is English too
            {"hablar": "to speak", "comer": "to eat", "vivir": "to live"},
        ),
        ("10 - diez\n20 - veinte", {"diez": "10", "veinte": "20"}),
        ("1 - uno\n2 - dos\n3 - tres", {"uno": "1", "dos": "2", "tres": "3"}),
        ("Hund\ndog\nKatze\ncat\nVogel\nbird", {"Hund": "dog", "Katze": "cat", "Vogel": "bird"}),
        ("It often purrs (cat)\nIt often barks (dog)", PETS),
        (
            "cat\tdog\temu\nowl\tfox\tyak",
            dict.fromkeys(["cat", "dog", "emu", "owl", "fox", "yak"], ""),
        ),
        ("twelve,12\nten,10", {"twelve": "12", "ten": "10"}),
        ("cat;60\ndog;55", {"cat": "", "dog": ""}),
        ("Animals\ncat\ndog", {"cat": "", "dog": ""}),
    ],
)
def test_some_option_that_is_offered_gives_the_list_that_was_meant(content, expected, write):
    path = write("a.txt", content)
    with pytest.raises(InputError) as asked:
        crossword.read_clues(path)
    assert asked.value.shown
    assert expected in [
        crossword.read_clues(path, columns=stated) for stated in offered(asked.value)
    ]


@pytest.mark.parametrize(
    "content",
    [
        "perro - dog\tlibro - book",
        "1. perro - dog    2. libro - book",
        "perro - dog, libro - book",
        "perro\ndog\n\nlibro\nbook",
        "perro ........ dog\nlibro...book",
        "perro (dog)\nlibro (book)",
        "libro\tbook\nperro\tdog",
        "> a) perro m. - dog\n> b) libro, -os - book",
        "From: Ann\nTo: Bo\n\nperro: dog\nlibro: book\n\nHomework: learn these",
        "Word,Clue\nperro,dog\nUnit 2\nWord,Clue\nlibro,book",
    ],
)
def test_more_lists_with_one_reading(content, write):
    assert crossword.read_clues(write("a.txt", content)) == {"perro": "dog", "libro": "book"}


def test_a_label_among_the_items_is_one_of_them(write):
    assert "Subject" in crossword.read_clues(write("a", "Subject: It is studied\nDesk: Sit at it"))


def test_real_lists_are_read_or_settled_by_any_option_that_is_offered(corpus):
    for path in (corpus / "crossword/lists").iterdir():
        try:
            readings = [crossword.read_clues(path)]
        except InputError as error:
            readings = [crossword.read_clues(path, columns=stated) for stated in offered(error)]
        assert readings, path.name
        for clues in readings:
            assert len(clues) >= 20, path.name
            assert sum(map(bool, clues.values())) > 0.8 * len(clues), path.name
            assert not any(word[0].isdigit() for word in list(clues)[:20]), path.name


def test_a_sheet_is_asked_for_and_named(clew, write):
    book = openpyxl.Workbook()
    book.active.title = "Week 1"
    book.active.append(["cat", "It purrs"])
    book.create_sheet("Week 2").append(["owl", "It hoots"])
    book.save(data := io.BytesIO())
    path = write("a.xlsx", data.getvalue())
    ran = clew("crossword", "layout", path)
    assert ran.status == 2
    option = shlex.split(re.search(r" or (--sheet .*), or save", ran.err)[1])
    assert "It hoots" in clew("crossword", "layout", path, *option).out
    assert clew("crossword", "match", "???", "--words", path).status == 2
    assert "secret" in crossword.read_clues(LISTS / "hidden-sheet.xlsx", sheet="LastYear")


def test_a_plan_may_settle_its_list(clew, write):
    plan = 'version = 1\n[[section]]\nkind = "crossword"\nwords = ["a.csv"]\n'
    write("a.csv", (LISTS / "unknown-header.csv").read_bytes())
    assert clew("book", write("a.toml", plan), "-o", "a.html").status == 2
    assert (
        clew("book", write("a.toml", plan + 'columns = "Country,Capital"'), "-o", "a.html").status
        == 0
    )


def test_a_total_is_no_word():
    assert "TOTAL" not in crossword.read_words(LISTS / "total-row.csv")
    assert crossword.parse_words("cat;50\ndog;60\ntotal;55")["TOTAL"] == 55


def answers(clew, path, *options):
    made = json.loads(clew("crossword", "layout", path, "--seed", 1, "--json", *options).out)
    return {clue["answer"] for clue in made["clues"]}


def test_turkish_keeps_its_two_is(clew):
    for options in ((), ("--fold-accents",), ("--language", "tr")):
        assert answers(clew, LISTS / "turkish-i.txt", *options) == {"KEDİ", "İNEK", "KAPI", "IŞIK"}
    assert set(crossword.parse_words("kedi\nkapı\nsır\nsir")) == {"KEDİ", "KAPI", "SIR", "SİR"}
    assert "RIVER" in crossword.parse_words("river\nİzmir")


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("es", "año niño árbol", {"AÑO", "NIÑO", "ARBOL"}),
        ("en", "piñata café", {"PINATA", "CAFE"}),
        ("en", "йод ёлка дойка", {"ЙОД", "ЕЛКА", "ДОЙКА"}),
        ("de", "Bär Größe Tür", {"BAER", "GROESSE", "TUER"}),
        ("fr", "cœur forêt", {"COEUR", "FORET"}),
    ],
)
def test_folding_follows_the_language(language, words, expected, clew, write):
    path = write("a.txt", "\n".join(words.split()))
    assert answers(clew, path, "--fold-accents", "--language", language) == expected
    assert set(crossword.read_words(path, fold_accents=True, language=language)) == expected


def test_a_word_bank_shows_a_word_as_it_is_spelt(clew):
    options = ("--language", "es", "--fold-accents", "--word-bank", "-o", "a.pdf")
    clew("crossword", "layout", LISTS / "spanish.txt", *options)
    assert "año, árbol, niño" in pypdfium2.PdfDocument("a.pdf")[0].get_textpage().get_text_range()


def test_the_english_bank_clues_no_other_language(clew, write):
    assert "--words" in clew("crossword", "make", "--language", "es").err
    with pytest.raises(InputError, match="no words and clues of its own"):
        crossword.make(language="de")
    grid = write("a.txt", "MESA\n####\nLUNA\n####\nOJOS\n####\nNUBE\n####\nDEDO")
    ran = clew("crossword", "convert", grid, "--clues", "english", "--json")
    assert {clue["text"] for clue in json.loads(ran.out)["clues"]} == {""}
    words = write("es.txt", "pan\nvoz\nvez\npez")
    assert json.loads(clew("crossword", "match", "pan", "--words", words, "--json").out)[
        "words"
    ] == [{"word": "PAN", "score": 50, "clue": None}]
    backwards = {word[::-1]: score for word, score in crossword.bank_words().items()}
    made = crossword.make(["pan"], backwards, size=5, seed=1)
    assert made.crossword.clues == {}
