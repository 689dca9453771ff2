"""The words that are printed or shown, in each language. They are model-written."""

import tomllib
from functools import cache
from pathlib import Path

from clew.errors import InputError
from clew.text import listed

LANGUAGES = {
    "en": "english",
    "ru": "russian",
    "es": "spanish",
    "fr": "french",
    "de": "german",
    "tr": "turkish",
}


def code_of(language: object) -> str:
    """A language's code, from that or from its English name."""
    for code, name in LANGUAGES.items():
        if str(language).lower() in (code, name):
            return code
    raise InputError(f"the language must be {listed(list(LANGUAGES), last='or')}, not {language!r}")


@cache
def words_of(code: str, table: str) -> dict[str, str]:
    """A language's words for `print`, or those that a page to `play` on adds."""
    content = (Path(__file__).parent / f"{code}.toml").read_text("utf-8")
    words: dict[str, str] = tomllib.loads(content)[table]
    return words
