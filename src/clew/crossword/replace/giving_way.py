"""The words that a full slot could have, if the entries that cross it gave way."""

from typing import NamedTuple

import numpy as np

from clew.crossword.grid import EMPTY, Slot
from clew.crossword.replace._obstacles import at_a_glance
from clew.crossword.replace._request import Request, terms_for
from clew.crossword.replace._site import Site
from clew.jit import Array

NEVER = 1_000  # the price of a letter that a crossing has no word for


class Contender(NamedTuple):
    """A word, and how many crossings it would change. Each of those has some word to go with it."""

    word: str
    score: int
    crossings: int


def _rivals(site: Site, slot: Slot) -> tuple[Array, Array]:
    """The other words with a slot's held letters, and for each the positions where it differs."""
    lexicon = site.terms.lexicon
    word = site.words[slot]
    shelf = lexicon.shelf(len(word))
    spots = zip(site.spots[slot], word, strict=True)
    numbers = shelf.matching("".join(EMPTY if site.is_free(at) else old for at, old in spots))
    taken = [
        shelf.number(other)
        for other in {*site.barred, *site.words.values()}
        if len(other) == len(word)
    ]
    numbers = np.setdiff1d(numbers, [number for number in taken if number is not None])
    return numbers, shelf.letters[numbers] != lexicon.encode(word)


def _prices(site: Site, crossing: Slot, position: int) -> Array:
    """For each letter at one position of a crossing, how few of its squares must change."""
    lexicon = site.terms.lexicon
    numbers, differs = _rivals(site, crossing)
    letters = lexicon.shelf(len(site.words[crossing])).letters[numbers, position]
    prices = np.full(len(lexicon.alphabet), NEVER)
    np.minimum.at(prices, letters, differs.sum(axis=1))
    return prices


def contenders(request: Request) -> list[Contender]:
    """The words for a request's one entry. Those likely to change the least come first."""
    terms = terms_for(request)
    if at_a_glance(terms):
        return []
    slot = next(iter(terms.wanted))
    site = Site(terms, terms.puzzle.grid, terms.held, [slot])
    shelf = terms.lexicon.shelf(len(site.words[slot]))
    numbers, differs = _rivals(site, slot)
    price = np.zeros(len(numbers), int)
    crossings = np.zeros(len(numbers), int)
    for position, spot in enumerate(site.spots[slot]):
        for crossing in site.slots_at[spot]:
            if crossing != slot:
                prices = _prices(site, crossing, site.spots[crossing].index(spot))
                price += differs[:, position] * prices[shelf.letters[numbers, position]]
                crossings += differs[:, position]
    order = np.argsort(price, kind="stable")[: np.count_nonzero(price < NEVER)]
    words = [shelf.words[number] for number in numbers[order].tolist()]
    return list(
        map(Contender, words, shelf.scores[numbers[order]].tolist(), crossings[order].tolist())
    )
