"""When no grid is found: which word is in the way, and which changes were seen to give one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from clew.crossword.layout import layout
from clew.crossword.make._recipe import Recipe, recipe_for
from clew.crossword.make._request import CHILD_SIDE, LARGEST_SIDE, Request
from clew.crossword.make._seeker import FEW_WORDS, is_paired
from clew.crossword.rules import Rules, most_unchecked
from clew.errors import InputError
from clew.messages import Message, Option
from clew.text import listed

SUSPECTS = 3  # theme words that are left out in turn
MORE_ENTRIES = 6
MORE_BLOCKS = 10
MORE_CLUE_SQUARES = 4
Works = Callable[[Recipe], bool]
Change = dict[str, Any]  # of a request's fields


def foreign_letters(recipe: Recipe) -> str | None:
    """Why there is no need to search, if no word of the list could cross a theme word."""
    required = [*recipe.placed, *recipe.theme]
    alphabet = set("".join(recipe.vocabulary())) if required else set()
    for word in required:
        foreign = [letter for letter in word if letter not in alphabet]
        most = most_unchecked(len(word), recipe.rules.style)
        if len(foreign) > most:
            letters = listed(list(dict.fromkeys(foreign)), last="or")
            remedy = Message("; give a list in its alphabet with ", Option("words"))
            return Message(f"{word} is in the way: no word of the list has {letters}", remedy)
    return None


def _looser(rules: Rules, steps: int) -> Change:
    if rules.style == "arrowword":
        return {"max_blocks": rules.blocks + steps * MORE_CLUE_SQUARES}
    change = {"max_words": rules.entries + steps * MORE_ENTRIES}
    if rules.style == "american":
        change["max_blocks"] = rules.blocks + steps * MORE_BLOCKS
    return change


def _changes(recipe: Recipe) -> Iterator[tuple[str, list[Change]]]:
    """The kinds of change that make a grid easier to find, each with its forms, the least first."""
    request, rules = recipe.request, recipe.rules
    side = max(rules.height, rules.width)
    if is_paired(recipe) and not request.any_order and request.grid is None:
        yield "the theme in any order and direction", [{"any_order": True}]
    has_tried_sizes = recipe.has_free_size and (request.any_order or not is_paired(recipe))
    if recipe.theme and request.grid is None and not has_tried_sizes:
        sides = sorted({min(side + more, LARGEST_SIDE) for more in (2, 4, LARGEST_SIDE)} - {side})
        yield "a larger grid", [{"size": larger} for larger in sides]
    if request.is_for_a_child and request.grid is None and side > CHILD_SIDE[rules.style]:
        yield "a smaller grid", [{"size": CHILD_SIDE[rules.style]}]
    loose = request.loose_rules((rules.height, rules.width))
    limits = rules if is_paired(recipe) or not recipe.theme else loose
    yield "more entries", [_looser(limits, steps) for steps in (1, 2)]
    if rules.style != "british" and request.grid is None:
        lattices: list[Change] = [{"style": "british"}]
        if request.size is not None and (rules.height % 2 == 0 or rules.width % 2 == 0):
            lattices = [{"style": "british", "size": side | 1}]
        yield "fewer crossings", lattices
    if rules.style in ("american", "barred") and request.grid is None and not request.form:
        yield "clues in the grid", [{"style": "arrowword"}]


def _works(request: Request, works: Works) -> bool:
    with suppress(InputError):  # as for an even size in the British style
        return works(recipe_for(request))
    return False


def _without(recipe: Recipe, entry: str) -> Request:
    """The request less one theme word, and less the clues that might refer to it."""
    theme = [recipe.given[word].typed for word in recipe.theme if word != entry]
    clues = {word: clue for word, clue in recipe.request.theme.items() if "{" not in clue}
    return recipe.request._replace(
        theme={word: clues.get(word, "") for word in theme},
        revealer=None if entry == recipe.revealer else recipe.request.revealer,
        also={},
    )


def _cause(recipe: Recipe, blame: Mapping[str, int], works: Works) -> str:
    """A word is named for certain only if the rest make a grid."""
    given = recipe.theme or recipe.placed
    if not given:
        is_few = recipe.request.is_for_a_child and recipe.request.words is None
        return "a child's words are too few for it" if is_few else "these words filled no pattern"
    suspects = sorted(given, key=lambda word: (-blame[word], -len(word)))
    for suspect in suspects[:SUSPECTS]:
        if suspect in recipe.theme and _works(_without(recipe, suspect), works):
            return f"{suspect} is in the way: without it there is a grid"
    return f"{suspects[0]} was most often in the way"


def _remedies(recipe: Recipe, works: Works) -> Iterator[Message]:
    """Each has been tried."""
    request = recipe.request
    for name, changes in _changes(recipe):
        for change in changes:
            if _works(request._replace(**change), works):
                options = [Option(*setting) for setting in change.items()]
                yield Message(f"{name}:", *options, separator=" ")
                break
    if len(recipe.theme) > FEW_WORDS and _works(request._replace(theme={}, revealer=None), works):
        yield Message("as many of the words as will go in: give them with ", Option("also"))
    if len(recipe.theme) > FEW_WORDS and not layout(recipe.theme, seed=request.seed).unplaced:
        yield Message("a free-form grid of your words alone: ", Option("crossword.layout"))


def why_no_grid(recipe: Recipe, blame: Mapping[str, int], works: Works) -> str:
    """What stood in the way, and what would help. `works` tries another recipe."""
    remedies = list(_remedies(recipe, works))
    cause = _cause(recipe, blame, works)
    if remedies:
        return Message(f"{cause}; each of these gave a grid:", *remedies, separator="\n  ")
    if recipe.request.timeout is not None:
        return f"{cause}; no other setting gave a grid in the time left"
    return f"{cause}; none of the other settings that were tried gave a grid with this word list"
