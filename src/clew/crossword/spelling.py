"""How an entry is spelt in a grid: capitals, one to a cell."""

import re
import unicodedata

_DROPPED = re.compile(r"[ \-'‐‑–—’‘ʼ`´]")
_UNDECOMPOSABLE = str.maketrans({"Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "Æ": "AE", "Œ": "OE"})
_ACCENTS = re.compile("[\u0300-\u036f]")


def spell(entries: str, fold_accents: bool = False) -> str:
    """Upper case, without spaces, hyphens and apostrophes. Works on many lines at once."""
    entries = _DROPPED.sub("", entries).upper()
    if entries.isascii():
        return entries
    if fold_accents:
        entries = fold(entries).translate(_UNDECOMPOSABLE)
    return unicodedata.normalize("NFC", entries)


def fold(letters: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", letters)))


def script(letter: str) -> str:
    """The writing system of a letter, as the first word of its Unicode name."""
    name = re.split("[ -]", unicodedata.name(letter, "UNKNOWN"))[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC") else name
