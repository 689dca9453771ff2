"""The bundled DejaVu Sans, or the user's own TrueType font."""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from clew.errors import InputError
from clew.files import FilePath

_FOLDER = Path(__file__).parent / "fonts"


def path_of(font: FilePath | None, bold: bool) -> Path:
    if font is not None:
        return Path(font)
    return _FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


@cache
def load(path: Path) -> TTFont:
    if not path.is_file():
        raise InputError("there is no such font file", file=str(path))
    try:
        face = TTFont(f"clew-{path.name}", str(path))
    except Exception as error:  # ReportLab's parser fails in many ways on a damaged file
        raise InputError(f"not a usable TrueType font ({error})", file=str(path)) from None
    pdfmetrics.registerFont(face)
    return face


def check(face: TTFont, text: str) -> None:
    """Refuse text that would print as an empty box."""
    for character in text:
        if not face.face.charToGlyph.get(ord(character)):
            name = unicodedata.name(character, "unnamed")
            raise InputError(
                f"the font has no {character!r} (U+{ord(character):04X}, {name})",
                hint="give a TrueType font that has it with --font",
            )
