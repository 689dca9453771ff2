"""The fonts: DejaVu Sans for pictures, the `BOOK` family for pages, or the user's own TrueType."""

import hashlib
import threading
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from clew.errors import InputError
from clew.files import FilePath
from clew.messages import Message, Option
from clew.text.rich import ITALIC

FOLDER = Path(__file__).parent / "fonts"
# Every document shares each font's object, and moves about in its file as it embeds it.
LOCK = threading.RLock()

# As a font, this stands for its family, with DejaVu Sans for the characters that it lacks.
BOOK = FOLDER / "SourceSans3-Regular.ttf"
HEADING = "heading"  # a style of text, which the book family sets with serifs
_BOOK_FILES = {  # by whether it is bold, and whether it is italic
    (False, False): BOOK,
    (False, True): FOLDER / "SourceSans3-It.ttf",
    (True, False): FOLDER / "SourceSans3-Semibold.ttf",
    (True, True): FOLDER / "SourceSans3-SemiboldIt.ttf",
}
_BOOK_HEADING = FOLDER / "SourceSerif4-Semibold.ttf"


class Face(NamedTuple):
    """A font file, and whether it must be made to lean since it is not an italic one."""

    file: TTFont
    leans: bool


def as_key(font: FilePath | None) -> Path | None:
    """A font in the one form that the caches take."""
    return font if font is None or font is BOOK else Path(font).absolute()


def path_of(font: FilePath | None, bold: bool) -> Path:
    """The file of the user's font, or else of the bundled one."""
    if font is not None:
        return Path(font).absolute()
    return FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


def load(path: Path) -> TTFont:
    """A font file, read once and made known to ReportLab."""
    with LOCK:
        return _load(path)


@cache
def _load(path: Path) -> TTFont:
    if not path.is_file():
        raise InputError("there is no such font file", file=str(path))
    try:
        name = f"clew-{hashlib.sha256(path.read_bytes()).hexdigest()[:16]}"
        face = TTFont(name, str(path))
    except Exception as error:  # ReportLab's parser fails in many ways on a damaged file
        raise InputError(f"not a usable TrueType font ({error})", file=str(path)) from None
    # ReportLab takes two fonts that call themselves the same for one, even ours and its host's.
    declared_name = face.face.name
    face.face.name = name.encode()
    pdfmetrics.registerFont(face)
    face.face.name = declared_name
    return face


@cache
def face_for(character: str, font: Path | None, bold: bool, styles: frozenset[str]) -> Face:
    """The face that sets one character."""
    is_italic = ITALIC in styles
    if font != BOOK:
        return Face(load(path_of(font, bold)), is_italic)
    choices = [_BOOK_FILES[bold, is_italic]]
    if HEADING in styles and not is_italic:
        choices.insert(0, _BOOK_HEADING)
    for file in map(load, choices):
        if file.face.charToGlyph.get(ord(character)):
            return Face(file, leans=False)
    return Face(load(path_of(None, bold)), is_italic)


def check_text(text: str, font: FilePath | None) -> None:
    """Refuse a text with a character that a font lacks."""
    for character in sorted(set("".join(text.split()))):
        check(face_for(character, as_key(font), False, frozenset()).file, character)


def check(face: TTFont, text: str) -> None:
    """Refuse text that would print as an empty box."""
    for character in text:
        if not face.face.charToGlyph.get(ord(character)):
            name = unicodedata.name(character, "unnamed")
            raise InputError(
                f"the font has no {character!r} (U+{ord(character):04X}, {name})",
                hint=Message("give a TrueType font that has it with ", Option("font")),
            )
