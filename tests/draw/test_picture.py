import base64
import io
import re
from xml.etree import ElementTree

import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from clew import InputError
from clew.draw import Circle, Label, Line, Picture, Rect

TEXT = "<b>Й & Ω</b>"
PICTURE = Picture(
    200,
    100,
    (
        Rect(0, 0, 50, 20, "#ff0000"),
        Circle(150, 20, 10, "#0000ff"),
        Line(((0, 90), (200, 90)), "#00ff00", 4),
        Label(10, 60, TEXT, 12),
    ),
)


def test_svg_keeps_text_as_text_and_carries_its_font():
    svg = PICTURE.svg()
    assert ElementTree.fromstring(svg).findtext("{*}text") == TEXT
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,([^)]+)", svg)[1])))
    assert set(map(ord, TEXT)) <= set(font.getBestCmap())


def test_pdf_embeds_its_only_font_and_repeats():
    data = PICTURE.pdf()
    assert pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range() == TEXT
    assert b"FontFile2" in data
    assert b"Helvetica" not in data
    assert data == PICTURE.pdf()


def test_png_has_each_shape_in_its_place():
    image = Image.open(io.BytesIO(PICTURE.png(dpi=72))).convert("RGB")
    assert image.size == (200, 100)
    colours = [image.getpixel(point) for point in ((25, 10), (150, 20), (100, 90), (100, 10))]
    assert colours == [(255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)]


@pytest.mark.parametrize("name", ["a.svg", "a.pdf", "a.png"])
def test_a_missing_glyph_is_named(name, tmp_path):
    with pytest.raises(InputError, match=r"no '中' \(U\+4E2D.*font="):
        Picture(9, 9, (Label(0, 0, "中", 9),)).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_bad_font_is_an_input_error(write):
    with pytest.raises(InputError, match="not a usable TrueType font"):
        PICTURE.pdf(font=write("font.ttf", "not a font"))
