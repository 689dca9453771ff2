"""Words for a pattern, and for one slot of a grid."""

import re

from clew.crossword.fill.lexicon import lexicon_of
from clew.crossword.fill.problem import Problem, spelt_out
from clew.crossword.fill.search import Search
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.errors import InputError
from clew.rng import Random
from clew.words.spelling import spell
from clew.words.word_lists import Vocabulary, word_list

Scored = list[tuple[str, int]]


def match(pattern: str, words: Vocabulary = None) -> Scored:
    """The `words` that fit a `pattern`, with their scores, best first.

    `?`, `.` or `_` is any one letter, and `*` any run of them.
    """
    spelt = re.sub("[?_]", EMPTY, spell(pattern))
    scores = word_list(words)
    if not spelt or not re.sub(r"[.*]", "A", spelt).isalpha():
        raise InputError(
            f"{pattern!r} is not a pattern", hint="use letters, ? for one unknown and * for any"
        )
    form, *later_parts = spelt.split("*")
    # Each middle part is taken at its first chance and never given back, so matching is linear.
    for part in later_parts[:-1]:
        form += f"(?>.*?{part})"
    if later_parts:
        form += f".*{later_parts[-1]}"
    found = ((word, scores[word]) for word in filter(re.compile(form).fullmatch, scores))
    return sorted(found, key=lambda pair: (-pair[1], pair[0]))


def suggest(grid: Puzzle, slot: Slot | str, words: Vocabulary = None) -> Scored:
    """The `words` for a `slot` that survive all the crossings of its `grid`, scored, best first.

    For a slot that is full, these are the words that could take its place.
    """
    grid = as_crossword(grid).grid
    slot = grid.slot(slot if isinstance(slot, str) else slot.name)
    lexicon = lexicon_of(word_list(words))
    if grid.is_full(slot):
        grid = _freed(grid, slot)
    unfilled = {}
    standing = []
    for other in grid.slots:
        if other == slot or not grid.is_full(other):
            unfilled[other] = spelt_out(grid, other)
        else:
            standing.append(spelt_out(grid, other))
    problem = Problem(lexicon, unfilled, standing, rebus=grid.rebus)
    survivors = Search(problem, Random(0)).survivors(slot)
    shelf = lexicon.shelf(problem.length(slot))
    found = [shelf.words[number] for number in survivors.tolist()]
    return list(zip(found, shelf.scores[survivors].tolist(), strict=True))


def _freed(grid: Grid, slot: Slot) -> Grid:
    """The grid with a slot emptied, but for rebus squares and the whole words that cross it."""
    held = {cell for other in grid.crossings(slot) if grid.is_full(other) for cell in other.cells}
    held.update(grid.rebus)
    letters = zip(slot.cells, grid.pattern(slot), strict=True)
    kept = "".join(letter if cell in held else EMPTY for cell, letter in letters)
    return grid.with_words({slot: kept})


def warm_up() -> None:
    """Load the filler and index the built-in list, so that no later call has to wait for them."""
    suggest(Grid([EMPTY * 5] * 5), "1A")
    lexicon_of(word_list(None)).catalogue(range(2, 16)).words()
