"""Where a finished puzzle differs from what its setter asked for."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from clew.crossword.design.drafters import longest_beside
from clew.crossword.design.frame import rivals
from clew.crossword.design.rows import plans_for
from clew.crossword.grid import Slot
from clew.crossword.make._recipe import Recipe
from clew.crossword.make._seeker import FEW_WORDS
from clew.crossword.puzzle import Crossword
from clew.messages import Message, Option
from clew.text import listed

FEW_TOPICAL = 0.12  # of a puzzle's entries


def _named(puzzle: Crossword, slots: Sequence[Slot]) -> str:
    return listed([f"{puzzle.answer(slot)} at {slot.name}" for slot in slots], len(slots))


def _moved(puzzle: Crossword, theme: Sequence[str]) -> list[Slot]:
    """The theme's slots that run down, and those across that break its order."""
    slots = [slot for slot in puzzle.slots if puzzle.answer(slot) in theme]
    across = [puzzle.answer(slot) for slot in slots if slot.direction == "across"]
    runs = SequenceMatcher(None, theme, across).get_matching_blocks()
    in_order = {word for start, _, size in runs for word in theme[start : start + size]}
    return [slot for slot in slots if puzzle.answer(slot) not in in_order]


def _why_moved(recipe: Recipe) -> str:
    rules = recipe.rules
    if recipe.request.grid is not None or plans_for(rules, recipe.theme):
        return "no grid was found with the theme across and in order"
    if max(map(len, recipe.theme)) > rules.width:
        return f"the grid is only {rules.width} squares wide"
    if rules.symmetry == "mirror":
        return "in a mirror, an entry across must be centred, or fit twice in its row"
    lengths = ", ".join(str(len(word)) for word in recipe.theme)
    return f"to keep the order, the lengths ({lengths}) should read the same from both ends"


def _of_order(recipe: Recipe, puzzle: Crossword) -> Iterator[str]:
    slots = [slot for slot in puzzle.slots if puzzle.answer(slot) in recipe.theme]
    moved = _moved(puzzle, recipe.theme) if recipe.keeps_order else []
    if moved and len(slots) > FEW_WORDS:
        yield f"as there are {len(slots)} words, they were moved to where they fit, across or down"
    elif moved:
        yield f"moved {_named(puzzle, moved)}: {_why_moved(recipe)}"
    last = max(slots, key=lambda slot: slot.number, default=None)
    if recipe.revealer and last and puzzle.answer(last) != recipe.revealer:
        yield f"the revealer could not come last, as {_named(puzzle, [last])} does"


def _of_rivals(recipe: Recipe, puzzle: Crossword) -> Iterator[str]:
    """The ordinary entries across that are as long as the theme's, and partner none of them."""
    longest = longest_beside([*recipe.placed, *recipe.theme])
    if longest is None or recipe.rules.style != "american" or len(puzzle.theme) > FEW_WORDS:
        return
    grid = puzzle.grid
    rules = recipe.rules._replace(height=grid.height, width=grid.width, longest_across=longest)
    theme = [slot for slot in puzzle.slots if puzzle.answer(slot) in puzzle.theme]
    if slots := rivals(grid, rules, theme):
        yield f"as long as a theme entry, though no part of the theme: {_named(puzzle, slots)}"


def _of_topic(recipe: Recipe, puzzle: Crossword) -> Iterator[str]:
    count = sum(answer in recipe.bank.topic_entries for answer in puzzle.theme)
    if recipe.bank.topic and not recipe.given and count < FEW_TOPICAL * len(puzzle.slots):
        few = f"only {count} of the topic's entries found a place"
        lattice = Message("; more go in with ", Option("style", "british"))
        layout = Message("; for the topic's words alone, use ", Option("crossword.layout"))
        yield Message(few, lattice if recipe.rules.style == "american" else "", layout)


def _of_alphabet(recipe: Recipe, puzzle: Crossword) -> Iterator[str]:
    letters = "".join(puzzle.grid.rows)
    if lacking := [letter for letter in recipe.wanted_letters() if letter not in letters]:
        larger = Message("; a larger ", Option("size"), " has room for the whole alphabet")
        yield Message(f"no place was found for {listed(lacking, len(lacking))}", larger)


def _of_paper(recipe: Recipe, puzzle: Crossword) -> Iterator[str]:
    if recipe.room:
        from clew.crossword.arrowword.setting import page_on_paper, remark_on

        style = recipe.request.page()
        if remark := remark_on(puzzle, page_on_paper(puzzle, style), style):
            yield remark


def remarks_on(recipe: Recipe, puzzle: Crossword) -> Iterator[str]:
    yield from _of_order(recipe, puzzle)
    yield from _of_rivals(recipe, puzzle)
    yield from _of_topic(recipe, puzzle)
    yield from _of_alphabet(recipe, puzzle)
    yield from _of_paper(recipe, puzzle)
