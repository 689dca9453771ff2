"""How an entry is spelt in a grid: capitals, one to a cell."""

import re
import unicodedata

_DROPPED = re.compile(r"[ \-'‐‑–—’‘ʼ`´]")
_STROKES = str.maketrans("ØŁĐĦ", "OLDH")
_LIGATURES = str.maketrans({"Æ": "AE", "Œ": "OE"})
_ACCENTS = re.compile("[\u0300-\u036f]")


def spell(entries: str, fold_accents: bool = False) -> str:
    """Upper case, without spaces, hyphens and apostrophes. Works on many lines at once."""
    entries = _DROPPED.sub("", entries).upper()
    if entries.isascii():
        return entries
    if fold_accents:
        entries = fold(entries).translate(_LIGATURES)
    return unicodedata.normalize("NFC", entries)


def spell_answer(written: str) -> str:
    """The same for an answer in a list of clues, which may be punctuated: `St. Louis`."""
    return re.sub("[.,!?]", "", spell(written))


def fold(letters: str) -> str:
    """Capitals without their accents, still one to a cell."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", letters))
    return unicodedata.normalize("NFC", bare.translate(_STROKES))


def script(letter: str) -> str:
    """The writing system of a letter, as the first word of its Unicode name."""
    name = re.split("[ -]", unicodedata.name(letter, "UNKNOWN"))[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC") else name
