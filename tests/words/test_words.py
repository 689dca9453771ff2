import codecs
import itertools

import pytest

from clew import ClewWarning, InputError
from clew.crossword import WordList, parse_words, read_words

MANY = ["".join(letters) for letters in itertools.product("ABCDE", repeat=3)]


@pytest.mark.parametrize(
    "content",
    [
        "cat;60\nice cream;40\n",
        "CAT;60\r\n\r\nIce-Cream;40",
        "word,score\ncat,60\nice cream,40\n",
        '"cat"\t"60"\n"ice\xa0cream"\t"40.0"\n',
        "# pets\ncat ; 60 ; a clue\nice cream 40 # cold\n;;\n",
        "```txt\n;\x1b[1mcat\x1b[0m;6.0E+01\n;ice cream;40\n```\n",
        "word,length,score\ncat,3,60\nice cream,8,40\n",
        "rank\tFrequency\tWord\n1\t60\tcat\n2\t40\tice cream\n",
        "ｃａｔ;６０\nice’cream;40\n",
    ],
)
def test_lists_as_people_save_them(content):
    assert dict(parse_words(content)) == {"CAT": 60, "ICECREAM": 40}


def test_a_title_over_a_scored_list_is_not_a_word():
    with pytest.warns(ClewWarning, match="1 taken as a title"):
        assert list(parse_words("My list;\n;\ncat;60\ndog;50\n")) == ["CAT", "DOG"]


def test_thousands_and_decimal_commas():
    words = parse_words('cat\t1,234\ndog 12,345,678\nemu;0,750\n"fox","2,000"\ngnu;55,5')
    assert dict(words) == {"CAT": 1234, "DOG": 12345678, "EMU": 1, "FOX": 2000, "GNU": 56}


def test_a_second_word_on_a_line_is_not_lost_in_silence():
    with pytest.warns(ClewWarning, match="only the first word of line 2"):
        assert list(parse_words("emu,60\ncat,50,dog,40")) == ["EMU", "CAT"]


def test_later_lists_override(write):
    words = read_words(write("a", "cat;60\ndog;70\nemu"), write("b", "cat;10"))
    assert dict(words) == {"CAT": 10, "DOG": 70, "EMU": 50}
    assert list(words.at_least(50).without(["Emu"])) == ["DOG"]


def test_accents_stay_unless_folded():
    assert list(parse_words("йод\nи\u0306ог\nstraße\nёж")) == ["ЙОД", "ЙОГ", "STRASSE", "ЁЖ"]
    assert list(parse_words("año\nano")) == ["AÑO", "ANO"]
    assert list(parse_words("año\nœuf\nøl", fold_accents=True)) == ["ANO", "OEUF", "OL"]


def test_strays_are_skipped_and_counted():
    with pytest.warns(ClewWarning) as caught:
        words = parse_words("\n".join([*MANY, "кот", "R2D2", "ace;high", "猫"]))
    assert list(words) == MANY
    assert str(caught[0].message) == (
        "skipped 4 lines: 1 with characters that are not letters (line 127: 'R2D2');"
        " 1 with a score that is not a number (line 128: 'ace;high'); 2 in another script ('КОТ')"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n# nothing\n", "empty"),
        (b"12\n34\n", "no line is a word.*line 1"),
        (b"PK\x03\x04\x14\x00\x00\x08\x91", "binary"),
        ("\n".join(chr(0x4E00 + n) * 2 for n in range(200)), "200 letters, past the limit of 64"),
        (b"a\n" * 5_000_001, "limit of 5,000,000"),
    ],
    ids=range(6),
)
def test_bad_lists(content, cause, write):
    with pytest.raises(InputError, match=f"list.txt.*{cause}"):
        read_words(write("list.txt", content))


def test_a_list_from_python_is_checked():
    assert eval(repr(WordList({"o'clock": 3}))) == {"OCLOCK": 3}
    for bad in ("cat", ["c4t"], {"cat": "high"}):
        with pytest.raises(InputError):
            WordList(bad)


def test_the_built_in_list_is_scored_and_screened():
    words = read_words()
    assert words["HOUSE"] > words["ABEAM"] > words["ZYMURGY"]
    assert {"SPICY", "ASSESS", "TITLE", "COCKPIT", "GRAPE", "PEACOCK"} <= words.keys()
    screened = codecs.decode("SHPXVAT FUVGF AVTTRE XVXRF JRGONPX PHAG FYHGGL", "rot13").split()
    assert not words.keys() & screened


def test_a_list_that_is_one_row_of_words_is_not_taken_for_a_phrase():
    with pytest.raises(InputError, match="one phrase, or several words"):
        parse_words("stack trace solve\n")
    assert list(parse_words("a la carte;50")) == ["ALACARTE"]
