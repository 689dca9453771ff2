"""The words that a full slot could have, if the entries that cross it gave way."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from clew.crossword.grid import EMPTY, Slot
from clew.crossword.replace._choice import choice_for
from clew.crossword.replace._mender import Mender
from clew.crossword.replace._nearest import Nearest
from clew.crossword.replace._obstacles import at_a_glance
from clew.crossword.replace._request import Request, terms_for
from clew.crossword.replace._site import Site
from clew.crossword.replace._terms import Terms
from clew.jit import Array
from clew.search.budget import Budget

NODES = 600  # of the search for each word
NEVER = 1_000  # the price of a letter that a crossing has no word for


class Contender(NamedTuple):
    """A word, and how many other entries change with it: None if a short search could not tell."""

    word: str
    score: int
    others: int | None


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


def _likeliest(terms: Terms, slot: Slot) -> list[str]:
    """The words that change a crossing, if each such has some word. The cheapest come first."""
    site = Site(terms, terms.puzzle.grid, terms.held, [slot])
    shelf = terms.lexicon.shelf(len(site.words[slot]))
    numbers, differs = _rivals(site, slot)
    price = np.zeros(len(numbers), int)
    for position, spot in enumerate(site.spots[slot]):
        for crossing in site.slots_at[spot]:
            if crossing != slot:
                prices = _prices(site, crossing, site.spots[crossing].index(spot))
                price += differs[:, position] * prices[shelf.letters[numbers, position]]
    order = np.argsort(price, kind="stable")[: np.count_nonzero(price < NEVER)]
    return [shelf.words[number] for number in numbers[order[price[order] > 0]].tolist()]


def contenders(request: Request, most: int, budget: Budget) -> list[Contender]:
    """Some words for a request's one entry. Those seen to change the least come first."""
    terms = terms_for(request)
    if at_a_glance(terms):
        return []
    slot = next(iter(terms.wanted))
    found = []
    for word in _likeliest(terms, slot)[:most]:
        chosen = replace(terms, wanted={slot: choice_for(terms.puzzle, slot, word)})
        new = None
        if not budget.spent:
            nearest = Nearest(Mender(chosen, 0, budget, lambda news: None).site(), NODES, budget)
            new = nearest.best(choosing=0)
            if new is None and nearest.is_exhausted:
                continue
        found.append(Contender(word, terms.lexicon.scores[word], len(new) if new else None))
    return sorted(found, key=lambda contender: contender.others or NEVER)
