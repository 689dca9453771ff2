"""Rules that a file gives only in words or colours, which Clew cannot read.

Such a puzzle is taken only if what was read has exactly one solution. Otherwise "no solution" or
"several" would be said of another puzzle than its setter's.
"""

import re
from typing import NamedTuple

from clew import text
from clew.errors import InputError
from clew.search import Status
from clew.search.budget import Budget
from clew.sudoku.grid import Sudoku, givens_of
from clew.sudoku.rules import Place, Rules, variant_named
from clew.sudoku.solve import find

CHECKING_SECONDS = 30
_KNOWN = re.compile(
    r"(?i)\b(killer|jigsaw|windoku|anti.?knight|sudoku.?x|x.sudoku|diagonals?(?!.?(ly)? symm))\b"
)
_OTHER = re.compile(
    r"(?i)\b(anti.?king|(king|knight)['’]?s.move|non.?consecutive|thermo\w*|arrows?|kropki|sandwich"
    r"|whispers?|renban|palindromes?|disjoint|odd.even|even.odd|greater.than|hyper.?sudoku"
    r"|(cannot|can't|may not|must not) (repeat|contain|be|touch)|must (sum|add|differ|increase))\b"
)
_RULES = re.compile(r"(?i)\W*rules?:")
_USUAL = re.compile(r"(?i)\W*(rules?:\W*)?(normal|standard|classic) (sudoku )?rules( apply)?\W*")


class Unread(NamedTuple):
    """Some words or colours that may be a rule."""

    what: str
    variants: frozenset[str] = frozenset()  # which would account for them, if the puzzle has these
    lasts: bool = False  # as a heading does, over any number of puzzles


def in_words(words: str) -> list[Unread]:
    """What a field for the rules says, unless that is only that they are the usual ones."""
    if not words.strip() or _USUAL.fullmatch(words):
        return []
    return [Unread(f"rules in words ({text.excerpt(' '.join(words.split()), 200)})")]


def in_title(line: str, *, lasts: bool = False) -> list[Unread]:
    """What a title or a comment says, if it may name a rule."""
    what = f"words that may be a rule ({text.excerpt(line.strip(), 80)})"
    if _OTHER.search(line) or (_RULES.match(line) and not _USUAL.fullmatch(line)):
        return [Unread(what, lasts=lasts)]
    variants = frozenset(variant_named(found[1]) for found in _KNOWN.finditer(line))
    return [Unread(what, variants, lasts)] if variants else []


def in_colours(coloured: list[Place], rules: Rules) -> list[Unread]:
    """Coloured cells, unless they only show extra units that the puzzle has."""
    shown = {place for unit in rules.units if set(unit) <= set(coloured) for place in unit}
    others = [f"r{row}c{col}" for row, col in coloured if (row, col) not in shown]
    return [Unread(f"colours (at {text.listed(others, 3)})")] if others else []


def lacking_in(puzzle: Sudoku, unread: list[Unread]) -> str:
    """In words, those of them that the puzzle's own rules do not account for."""
    rules = set(puzzle.rules.variants)
    return text.listed([own.what for own in unread if not own.variants or own.variants - rules], 3)


def check_unique(puzzle: Sudoku, lacking: str) -> None:
    """Refuse a puzzle that lacks a rule, unless it has one solution even so."""
    found = find(givens_of(puzzle).cells, puzzle.rules, 2, Budget(CHECKING_SECONDS))
    if found.status is Status.SOLVED and found.solutions == 1:
        return
    ending = ("has no solution", "may have several solutions", "has several solutions")
    verdict = ending[1 if found.status is Status.TIMEOUT else found.solutions]
    raise InputError(
        f"this puzzle has {lacking}, which Clew did not read, and without that it {verdict}",
        hint="state the rule with --variant or 'rules: x', or delete it if it is none",
    )
