"""Joining and reordering the letters of scripts such as Arabic and Hindi, through HarfBuzz."""

from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase import ttfonts

from clew.draw import faces
from clew.text import direction


class Stretch(NamedTuple):
    text: str  # as ReportLab draws it; if it is shaped, it also knows where each glyph goes
    width: float


def _word(seen: str, file: ttfonts.TTFont, size: float) -> Stretch:
    """A word, shaped. HarfBuzz takes it as it is read, and gives it as it is seen."""
    read = seen[::-1] if direction.has_right_to_left(seen) else seen
    with faces.LOCK:
        glyphs = ttfonts.shapeStr(read, file.fontName, size, force=True)
    places = getattr(glyphs, "__shapeData__", None)
    if places is None:
        return Stretch(glyphs, file.stringWidth(glyphs, size))
    return Stretch(glyphs, sum(place.x_advance for place in places) * size / 1000)


def shaped(seen: str, file: ttfonts.TTFont, size: float) -> list[Stretch]:
    """Some text, in the order that it is seen, as stretches to draw from left to right."""
    if not direction.needs_shaping(seen):
        return [Stretch(seen, file.stringWidth(seen, size))]
    stretches = []
    for is_shaped, letters in groupby(seen, direction.is_shaped):
        text = "".join(letters)
        if is_shaped:
            stretches.append(_word(text, file, size))
        else:
            stretches.append(Stretch(text, file.stringWidth(text, size)))
    return stretches
