"""Which way a text runs, and whether its letters must be joined or reordered to be read."""

import unicodedata
from collections import Counter

# Their letters change shape or place beside one another, which a plain font lookup does not do.
_SHAPED = frozenset(
    "ARABIC SYRIAC NKO MONGOLIAN DEVANAGARI BENGALI GURMUKHI GUJARATI ORIYA TAMIL TELUGU"  # noqa: SIM905
    " KANNADA MALAYALAM SINHALA TIBETAN MYANMAR KHMER".split()
)


def has_right_to_left(text: str) -> bool:
    """Whether any letter of a text is read from the right."""
    if text.isascii():
        return False
    return any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)


def is_right_to_left(text: str) -> bool:
    """Whether most letters of a text are read from the right, as Hebrew and Arabic ones are."""
    if text.isascii():
        return False
    classes = Counter(map(unicodedata.bidirectional, text))
    return classes["R"] + classes["AL"] > classes["L"]


def is_shaped(character: str) -> bool:
    """Whether this is a letter or a mark of a script that needs shaping."""
    script = unicodedata.name(character, "").partition(" ")[0]
    return script in _SHAPED and unicodedata.category(character)[0] in "LM"


def needs_shaping(text: str) -> bool:
    """A letter by itself has nothing to join."""
    return len(text) > 1 and not text.isascii() and any(map(is_shaped, text))
