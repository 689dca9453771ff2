"""Words for a pattern, and for one slot of a grid."""

import re

from clew.crossword._search import Problem, Search
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.spelling import spell
from clew.crossword.word_files import Vocabulary, word_list
from clew.errors import InputError
from clew.rng import Random
from clew.search.budget import Budget

Scored = list[tuple[str, int]]


def match(pattern: str, words: Vocabulary = None) -> Scored:
    """Words and scores, best first. `?`, `.` or `_` is any one letter, and `*` any run of them."""
    spelt, scores = re.sub("[?_]", EMPTY, spell(pattern)), word_list(words)
    if not spelt or not re.sub(r"[.*]", "A", spelt).isalpha():
        raise InputError(
            f"{pattern!r} is not a pattern", hint="use letters, ? for one unknown and * for any"
        )
    first, *middles = spelt.split("*")
    # Each middle part is taken at its first chance and never given back, so matching is linear.
    form = re.compile(
        first
        + "".join(f"(?>.*?{part})" for part in middles[:-1])
        + "".join(f".*{part}" for part in middles[-1:])
    )
    found = ((word, scores[word]) for word in filter(form.fullmatch, scores))
    return sorted(found, key=lambda pair: (-pair[1], pair[0]))


def suggest(grid: Grid, slot: Slot | str, words: Vocabulary = None) -> Scored:
    """The words for a slot that survive all crossings, near and far, with their scores, best first.

    For a slot that is full, these are the words that could take its place.
    """
    slot, lexicon = (
        grid.slot(slot if isinstance(slot, str) else slot.name),
        word_list(words)._lexicon,
    )
    if EMPTY not in grid.pattern(slot):
        held = {
            cell
            for other in grid.crossings(slot)
            if EMPTY not in grid.pattern(other)
            for cell in other.cells
        }
        letters = zip(slot.cells, grid.pattern(slot), strict=True)
        grid = grid.with_words(
            {slot: "".join(letter if cell in held else EMPTY for cell, letter in letters)}
        )
    patterns = {each: grid.pattern(each) for each in grid.slots}
    unfilled = {
        each: pattern for each, pattern in patterns.items() if EMPTY in pattern or each == slot
    }
    standing = [pattern for each, pattern in patterns.items() if each not in unfilled]
    shelf = lexicon.shelf(slot.length)
    survivors = Search(Problem(lexicon, unfilled, standing), Random(0)).survivors(slot, Budget())
    return list(
        zip(
            map(shelf.words.__getitem__, survivors.tolist()),
            shelf.scores[survivors].tolist(),
            strict=True,
        )
    )
