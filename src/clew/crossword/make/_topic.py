"""Which of a topic's entries are offered to the designer for one puzzle."""

from collections.abc import Mapping

from clew.crossword.editing.clueing import Cluer
from clew.crossword.editing.topical import compatible
from clew.crossword.make._recipe import Recipe
from clew.crossword.rules import SHORTEST
from clew.rng import Random

FEWEST_OFFERED = 30  # a designer needs some choice, even if that repeats an earlier puzzle
# The usual number of a topic's entries for each square of the grid.
USUAL_DENSITY = {"american": 0.055, "british": 0.065, "barred": 0.065}


def offered(recipe: Recipe, cluer: Cluer, uses: Mapping[str, int], random: Random) -> list[str]:
    """Entries that go with one another and with the user's words. `uses` counts earlier ones."""
    side = max(recipe.rules.height, recipe.rules.width)
    unwelcome = recipe.unwelcome() | recipe.given.keys()
    entries = [
        entry
        for entry in recipe.bank.topic_entries
        if SHORTEST <= len(entry) <= side and entry not in unwelcome and cluer.options(entry)
    ]
    random.shuffle(entries)
    entries.sort(key=lambda entry: uses.get(entry, 0))
    entries = compatible(cluer, entries, beside=recipe.given)
    fresh = sum(entry not in uses for entry in entries)
    return entries[: max(fresh, FEWEST_OFFERED)]
