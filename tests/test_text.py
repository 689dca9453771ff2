import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import ClewWarning, InputError, text

RUSSIAN = "кошка\nсобака\nдерево\nокно\n"
FRENCH = "été\nforêt\ngarçon\nélève\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("content", [RUSSIAN, FRENCH, "cat\ndog\n"])
def test_unicode_is_read_without_a_guess(content, encoding):
    assert text.decode(content.encode(encoding)).content == content


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (RUSSIAN, "windows-1251"),
        (RUSSIAN, "koi8-r"),
        (FRENCH, "windows-1252"),
        ("niño\naño\n", "windows-1252"),
        ("größe\nkäse\ntür\n", "windows-1252"),
        ("it’s – fine\n", "windows-1252"),
        ("中国\n学生\n老师\n朋友\n", "gbk"),
        ("łąka\nksiążka\nżaba\nśnieg\n", "windows-1250"),
    ],
)
def test_a_guessed_encoding_is_right_and_announced(content, encoding, case):
    with pytest.warns(ClewWarning, match="list.txt: read as "):
        assert text.decode(case(content).encode(encoding), "list.txt").content == case(content)


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_line_ends_and_decomposed_accents(end):
    assert text.decode(f"и\u0306{end}n\u0303{end}".encode()).content == "й\nñ\n"


def test_a_byte_that_the_encoding_lacks_is_refused_by_line():
    with pytest.raises(InputError, match=r"f, line 5: byte 0xFF is not valid utf-8"):
        text.decode(RUSSIAN.encode() + b"\xff\n", "f", "utf-8")


def test_utf16_with_no_mark_must_be_named():
    with pytest.raises(InputError, match="encoding='utf-16-le'"):
        text.decode(FRENCH.encode("utf-16-le"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_stream_is_decoded_as_a_file_is(encoding):
    data = (RUSSIAN * 9).replace("\n", "\r\n").encode(encoding)
    for size in range(13, 20):
        assert "".join(text.chunks(io.BytesIO(data), None, None, size)) == RUSSIAN * 9


def test_binary_is_refused():
    with pytest.raises(InputError, match="binary"):
        text.decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


@pytest.mark.parametrize("name", ["nonesuch", "hex"])
def test_unknown_encoding(name):
    with pytest.raises(InputError, match="not a text encoding"):
        text.decode(b"cat", encoding=name)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@given(st.binary(max_size=60))
def test_any_bytes_give_clean_text_or_an_input_error(data):
    try:
        content = text.decode(data).content
    except InputError:
        return
    assert not {"\r", "\0"} & set(content)
