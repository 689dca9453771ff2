"""A bank is written as its first region spells. The others respell it by a table of words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from clew.words._listings import Listings, spelt

_WORD = re.compile(r"[^\W\d_]+")


class Edition(NamedTuple):
    """The entries of some listings that belong to one region, as it spells them."""

    scores: dict[str, int]
    respelt: dict[str, str]  # for each that it spells in its own way, the entry of its line
    lively: frozenset[str]  # the phrases and names


def respelt(text: str, spellings: Mapping[str, str]) -> str:
    """A clue with the `spellings` of its words."""

    def respelt_word(found: re.Match[str]) -> str:
        word = found[0]
        starts_clue = found.start() == 0 or text[: found.start()] == '"'
        if word.istitle() and starts_clue and word.lower() in spellings:
            return spellings[word.lower()].capitalize()
        return spellings.get(word, word)  # a capital elsewhere is a name's: Pearl Harbor

    return _WORD.sub(respelt_word, text) if spellings else text


def respelt_entry(written: str, spellings: Mapping[str, str]) -> str:
    """A name or a title keeps its spelling."""
    return respelt(written, spellings) if written.islower() else written


def edition_of(
    listings: Listings, language: str, region: str, spellings: Mapping[str, str]
) -> Edition:
    """A line that has no score gets 0."""
    scores: dict[str, int] = {}
    respellings = {}
    lively = set()
    for source, listing in listings.items():
        written = respelt_entry(listing.written, spellings)
        entry = source
        if written != listing.written:
            entry = spelt(written, language)
            if entry in listings and listings[entry].region in ("", region):
                continue  # it has a line of its own
            respellings[entry] = source
        elif listing.region not in ("", region):
            continue
        scores[entry] = listing.score or 0
        if not (written.isalpha() and written.islower()):
            lively.add(entry)
    return Edition(scores, respellings, frozenset(lively))
