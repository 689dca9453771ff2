"""How an entry is spelt in a grid: capitals, one to a cell."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from clew.jit import Array

MAX_LETTERS = 64  # in an alphabet: a cell's possible letters are the bits of one machine word
_DROPPED = re.compile(r"[ \-'‐‑–—’‘ʼ`´]")
_STROKES = str.maketrans("ØŁĐĦ", "OLDH")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters of their own, which folding keeps. The Cyrillic ones are so in any language that has them.
_CYRILLIC_LETTERS = "ЙЇЎЃЌ"
_DISTINCT_LETTERS = {"es": "Ñ", "tr": "ÇĞİÖŞÜ"}
_LIGATURES = {"Æ": "AE", "Œ": "OE"}
_WRITTEN_OUT = {"de": {"Ä": "AE", "Ö": "OE", "Ü": "UE"}}
_TURKISH_SHARE = 0.01  # of a list's characters that are ı, İ or ğ, past which it is Turkish


class Spelling(NamedTuple):
    """How words become a grid's letters: in which language, and whether accents come off."""

    language: str | None = None
    folds_accents: bool = False

    def suited_to(self, words: Iterable[str]) -> "Spelling":
        """This spelling; but words that are plainly Turkish keep their two i's, unasked."""
        written = "".join(words)
        marks = sum(map(written.count, "ıİğĞ"))
        is_one_name = marks == 1 and "ı" not in written  # as İstanbul may be in any list
        if is_one_name or marks <= _TURKISH_SHARE * len(written):
            return self
        return self._replace(language="tr")

    def capitals(self, written: str) -> str:
        """Some text in capitals, with its spaces and signs."""
        if self.language == "tr":
            written = written.replace("i", "İ")
        written = written.upper()
        if written.isascii():
            return written
        written = unicodedata.normalize("NFC", written)
        if not self.folds_accents:
            return written
        return written.translate({ord(letter): self._folded(letter) for letter in set(written)})

    def lower_case(self, written: str) -> str:
        if self.language == "tr":
            written = written.replace("I", "ı")
        return written.replace("İ", "i").lower()

    def _folded(self, letter: str) -> str:
        language = self.language or ""
        if letter in _CYRILLIC_LETTERS + _DISTINCT_LETTERS.get(language, ""):
            return letter
        if written_out := _WRITTEN_OUT.get(language, {}).get(letter):
            return written_out
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", letter)).translate(_STROKES)
        return _LIGATURES.get(bare) or unicodedata.normalize("NFC", bare)


PLAIN = Spelling()
FOLDED = Spelling(folds_accents=True)


def spell(entries: str, spelling: Spelling = PLAIN) -> str:
    """Entries as a grid has them: upper case, without spaces, hyphens and apostrophes. It works
    on many lines at once."""
    return spelling.capitals(_DROPPED.sub("", entries))


def spell_answer(written: str, spelling: Spelling = PLAIN) -> str:
    """An answer from a list of clues as a grid has it. It may be punctuated: `St. Louis`."""
    return re.sub("[.,!?¡¿]", "", spell(written, spelling))


def squares_for(written: str, spelling: Spelling = PLAIN) -> tuple[str, ...]:
    """A letter or digit to a square, with any combining marks; empty if it has other signs."""
    squares: list[str] = []
    for character in spell_answer(written, spelling):
        if squares and unicodedata.category(character)[0] == "M":
            squares[-1] += character
        elif character.isalnum():
            squares.append(character)
        else:
            return ()
    return tuple(squares)


def enumeration(written: str) -> str:
    """The lengths of an answer's words, as a British clue gives them: `3,5`, `5-3`."""
    words = []
    for word in written.split():
        lengths = [
            len(squares_for(part) or spell_answer(part)) for part in re.split("[-‐‑–—/]", word)
        ]
        words.append("-".join(str(length) for length in lengths if length))
    return ",".join(word for word in words if word)


def with_lengths(clue: str, written: str) -> str:
    """A clue, which ends in an enumeration only if its answer has several words."""
    return (
        clue
        if written.isalpha() or enumeration(written).isdigit()
        else f"{clue} ({enumeration(written)})"
    )


def spaced(word: str, lengths: str) -> str:
    """A word parted as its enumeration says: COMPOSTHEAP with 7,4 is COMPOST HEAP."""
    sizes = list(map(int, re.findall(r"\d{1,3}", lengths)))
    gaps = ["-" if "-" in gap else " " for gap in re.findall(r"\D+", lengths)]
    if not word.isalpha() or sum(sizes) != len(word) or len(gaps) != len(sizes) - 1:
        return word
    parted = ""
    for size, gap in zip(sizes, [*gaps, ""], strict=True):
        parted += word[:size] + gap
        word = word[size:]
    return parted


def alphabetical(word: str) -> str:
    """A key that sorts Á with A and Ё with Е; but Ñ and Й are letters of their own."""
    distinct_letters = {"Ñ": "N\uffff", "Й": "И\uffff"}
    letters = [
        distinct_letters.get(letter) or unicodedata.normalize("NFD", letter)[0]
        for letter in word.upper()
    ]
    return "".join(letters).replace("\xa0", "").replace(" ", "")


def script(letter: str) -> str:
    """The writing system of a letter, as the first word of its Unicode name."""
    name = re.split("[ -]", unicodedata.name(letter, "UNKNOWN"))[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC") else name


def code_points(letters: str) -> Array:
    """The letters as an array of their Unicode numbers."""
    return np.frombuffer(letters.encode("utf-32-le"), "<u4")
