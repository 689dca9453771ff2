"""Words that lie inside others, as SAND does in SANDAL, and RAT backwards in STAR.

Wherever SANDAL goes, SAND can be read there. So that is its one place, and it has no other. If two
words hold it, it would be found twice, and it cannot be in the puzzle at all.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clew.wordsearch.puzzle import Letters


class Nest(NamedTuple):
    """Where one word is in a `host`: the letter that it starts `at`, and which way it runs."""

    host: Letters
    at: int
    is_backwards: bool


def nests_of(word: Letters, host: Letters) -> Iterator[Nest]:
    for start in range(len(host) - len(word) + 1):
        stretch = host[start : start + len(word)]
        if stretch == word:
            yield Nest(host, start, is_backwards=False)
        elif stretch[::-1] == word:
            yield Nest(host, start + len(word) - 1, is_backwards=True)


class Nesting(NamedTuple):
    """Words that are `free` to go anywhere, the `guests` in those, and the rest, which `clash`."""

    free: list[Letters]
    guests: dict[Letters, Nest]
    clash: dict[Letters, list[Nest]]


def nesting_of(words: Sequence[Letters], may_run_backwards: bool) -> Nesting:
    """Sort some words out, the longest first, so that a host always comes before its guests."""
    nesting = Nesting(free=[], guests={}, clash={})
    for word in sorted(words, key=len, reverse=True):
        nests = [nest for host in nesting.free for nest in nests_of(word, host)]
        if not nests:
            nesting.free.append(word)
        elif len(nests) == 1 and (may_run_backwards or not nests[0].is_backwards):
            nesting.guests[word] = nests[0]
        else:
            nesting.clash[word] = nests
    return nesting
