"""When no grid is found: which theme word is in the way, and what would help."""

from clew.crossword.design.designer import Designer
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.make._recipe import Recipe
from clew.crossword.rules import most_unchecked
from clew.messages import Message, Option
from clew.rng import Random
from clew.search.budget import Budget
from clew.text import listed

LARGEST_SIDE = 21
FEW_WORDS = 4  # more than these may be a lesson's vocabulary, not a theme
SUSPECTS = 3  # theme words that are left out in turn
TRIAL_WORK = 1_200_000  # for each square, to see whether the other words make a grid


def foreign_letters(recipe: Recipe, lexicon: Lexicon) -> str | None:
    """Why there is no need to search, if no word of the list could cross a theme word."""
    for word in recipe.theme:
        foreign = [letter for letter in word if letter not in lexicon.alphabet]
        most = most_unchecked(len(word), recipe.rules.style)
        if len(foreign) > most:
            letters = listed(list(dict.fromkeys(foreign)), last="or")
            remedy = Message("; give a list in its alphabet with ", Option("words"))
            return Message(f"{word} is in the way: no word of the list has {letters}", remedy)
    return None


def _remedies(recipe: Recipe) -> list[Message]:
    """The changes that make a grid easier to find."""
    rules = recipe.rules
    ways = []
    side = max(rules.height, rules.width)
    if recipe.theme and side < LARGEST_SIDE:
        ways.append(Message("a larger grid: ", Option("size", min(side + 2, LARGEST_SIDE))))
    entries = Option("max_words", rules.entries + 4)
    if rules.style == "american":
        ways.append(Message("more blocks: ", entries, " ", Option("max_blocks", rules.blocks + 6)))
    else:
        ways.append(Message("more entries: ", entries))
    if rules.style != "british":
        ways.append(Message("fewer crossings: ", Option("style", "british")))
    ways.append(Message("a larger list: ", Option("words")))
    if recipe.timeout is not None:
        ways.append(Message("more time: a longer ", Option("timeout")))
    if len(recipe.theme) > FEW_WORDS:
        ways.append(Message("a free-form grid of your words alone: ", Option("crossword.layout")))
    return ways


def _advised(cause: str, recipe: Recipe) -> Message:
    return Message(f"{cause} try:", *_remedies(recipe), separator="\n  ")


def why_no_grid(recipe: Recipe, lexicon: Lexicon, failed: Designer, budget: Budget) -> str:
    """What stood in a designer's way. A word is named for certain only if the rest make a grid."""
    if not recipe.theme:
        return _advised("these words filled no pattern;", recipe)
    suspects = sorted(recipe.theme, key=lambda word: (-failed.blame[word], -len(word)))
    area = recipe.rules.height * recipe.rules.width
    for suspect in suspects[:SUSPECTS]:
        others = [word for word in recipe.theme if word != suspect]
        designer = Designer(recipe.rules, lexicon, others, Random(recipe.seed), budget)
        if designer.find(TRIAL_WORK * area):
            cause = f"{suspect} is in the way: without it there is a grid; change it, or"
            return _advised(cause, recipe)
    return _advised(f"{suspects[0]} was most often in the way; use fewer theme words, or", recipe)
