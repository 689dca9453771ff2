"""Material for a setter's own theme: phrases that start with a word, end with it, or hide it."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from clew.errors import InputError
from clew.text import excerpt
from clew.words import Bank
from clew.words.spelling import spell_answer
from clew.words.word_lists import Vocabulary, word_list

Sought = str | Iterable[str]


class Phrase(NamedTuple):
    """A `word` of a list, and its `score`. It is `written` as `make` takes it, with brackets round
    any hidden word."""

    word: str
    score: int
    written: str


def _entries(sought: Sought) -> list[str]:
    entries = []
    for word in [sought] if isinstance(sought, str) else sought:
        if not isinstance(word, str) or not spell_answer(word).isalpha():
            raise InputError(f"{excerpt(str(word))} is not a word: it must have letters only")
        entries.append(spell_answer(word))
    return entries


def _hiding_places(entry: str, hidden: str, gaps: list[int]) -> Iterator[range]:
    """Where a word lies across a gap, and is not just some whole words of the phrase."""
    edges = {0, *gaps, len(entry)}
    for start in range(len(entry)):
        end = start + len(hidden)
        spans_a_gap = any(start < gap < end for gap in gaps)
        if entry.startswith(hidden, start) and spans_a_gap and not edges >= {start, end}:
            yield range(start, end)


def _circled(written: str, places: range) -> str:
    """A phrase with brackets round the letters at some places."""
    letters = [at for at, character in enumerate(written) if character.isalpha()]
    first, last = letters[places[0]], letters[places[-1]]
    return f"{written[:first]}({written[first : last + 1]}){written[last + 1 :]}"


def phrases(
    words: Vocabulary = None,
    *,
    starts: Sought = (),
    ends: Sought = (),
    hides: Sought = (),
    bank: Bank | None = None,
) -> list[Phrase]:
    """The phrases and compounds among some `words`, best first, that do any of these things.

    Each `starts` with one of some words, `ends` with one, or `hides` one across a gap. The `bank`
    says where their gaps are; in a phrase that it lacks, they are guessed from its words.
    """
    bank = bank or Bank()
    firsts, lasts, hidden = _entries(starts), _entries(ends), _entries(hides)
    sought = [*firsts, *lasts, *hidden]
    if not sought:
        raise InputError("give a word for the phrases to start with, end with or hide")
    found = []
    for entry, score in word_list(words).items():
        if not any(word in entry for word in sought):
            continue
        known = bank.written(entry)
        parts = bank.roots.parts(entry, known)
        gaps = list(accumulate(map(len, parts[:-1])))
        written = known or " ".join(parts).lower()
        places = [place for word in hidden for place in _hiding_places(entry, word, gaps)]
        if places:
            found.append(Phrase(entry, score, _circled(written, places[0])))
        elif any(entry[:gap] in firsts or entry[gap:] in lasts for gap in gaps):
            found.append(Phrase(entry, score, written))
    return sorted(found, key=lambda phrase: (-phrase.score, phrase.word))
