"""Which of a topic's entries are offered to the designer for one puzzle."""

from collections.abc import Mapping

from clew.crossword.design.drafters import Pull
from clew.crossword.editing.clueing import Cluer
from clew.crossword.editing.topical import compatible
from clew.crossword.make._recipe import Recipe
from clew.crossword.rules import ROOMY_SIDE, SHORTEST, Rules
from clew.rng import Random

FEWEST_OFFERED = 30  # a designer needs some choice, even if that repeats an earlier puzzle
# The usual number of a topic's entries for each square of the grid.
USUAL_DENSITY = {"american": 0.055, "british": 0.065, "barred": 0.065, "arrowword": 0.07}
# A topic has plenty of words. Where crossing is hard, those that cross well are worth more than
# those that are long.
EASY_CROSSING = Pull(200, 150, 2000)
HARD_CROSSING = Pull(500, 30, 1500)


def pull_for(recipe: Recipe, rules: Rules) -> Pull:
    is_hard_for_a_child = recipe.request.is_for_a_child and rules.width > ROOMY_SIDE
    return EASY_CROSSING if rules.style == "british" and not is_hard_for_a_child else HARD_CROSSING


def rules_for_topic(rules: Rules) -> Rules:
    """In a small lattice, the topic's shortest words would crowd out the rest."""
    if rules.style != "british":
        return rules
    return rules._replace(threes=min(rules.threes, rules.width // 2))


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
