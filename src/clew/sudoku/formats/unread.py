"""Rules that a file gives only in words or colours, which Clew cannot read.

Such a puzzle is taken only if what was read has exactly one solution. Otherwise "no solution" or
"several" would be said of another puzzle than its setter's.
"""

import re
from typing import NamedTuple

from clew import text
from clew.errors import InputError
from clew.messages import Message, Option
from clew.search import Status
from clew.search.budget import Budget
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import Place, Rules, with_variants
from clew.sudoku.solve.finding import find

CHECKING_SECONDS = 30
LONGEST_TITLE = 2000  # characters that are looked at
_NAMES = {  # of the rules that Clew has
    "killer": r"killer|cages?",
    "jigsaw": r"jigsaw|(irregular|outlined) regions?",
    "windoku": r"windoku|hyper.?sudoku|windows?",
    "anti-knight": r"anti.?knight|knight['’]?s?.move",
    "x": r"sudoku.?x|x.sudoku|diagonals?(?!.?(ly)? symm)",
}
ADDABLE = {"x", "windoku", "anti-knight"}  # which need no more than their names
_OTHER = re.compile(
    r"(?i)\b(anti.?king|king['’]?s?.move|(non.?)?consecutive|thermo\w*|arrows?|kropki|sandwich"
    r"|miracle|whispers?|renban|palindromes?|disjoint|(is|are|be) (odd|even)|odd.even|even.odd"
    r"|greater.than|corners|(may|can) repeat|product|r\dc\d)\b"
)
_LIKE_A_RULE = re.compile(
    r"(?i)^\W*rules?:|\b(must|cannot|can't|may not|adds? up|sums? to|differ|adjacent|neighbou?rs)\b"
)
_USUAL = re.compile(
    r"(?i)\W*(rules?:\W*)?((normal|standard|classic) (sudoku )?rules( apply)?\W*"
    r"|.*\brow\b.*\bcolumn\b.*\b(box|block)\b[^,;]*)"
)


class Unread(NamedTuple):
    """Some words or colours that may be a rule."""

    what: str
    variants: frozenset[str] = frozenset()  # which would account for words, if the puzzle has these
    cells: frozenset[Place] = frozenset()  # that are coloured; extra units would account for them
    lasts: bool = False  # as a heading does, over any number of puzzles

    def is_met_by(self, rules: Rules) -> bool:
        if self.cells:
            units = [set(unit) for unit in rules.units if self.cells.issuperset(unit)]
            return self.cells == set().union(*units)
        return bool(self.variants) and self.variants.issubset(rules.variants)


def _sentences(words: str) -> list[str]:
    sentences = re.split(r"(?<=[.!?])\s|\n", words)
    return [sentence.strip() for sentence in sentences if sentence.strip()]


def _named_in(sentence: str) -> frozenset[str]:
    """The variants that a sentence is about, if it is about no other rule."""
    if _OTHER.search(sentence):
        return frozenset()
    return frozenset(
        name for name, pattern in _NAMES.items() if re.search(rf"(?i)\b({pattern})\b", sentence)
    )


def in_words(words: str) -> list[Unread]:
    """What a field for the rules says, beyond that the usual ones hold."""
    return [
        Unread(f"a rule in words ({text.excerpt(sentence, 100)})", _named_in(sentence))
        for sentence in _sentences(words)
        if _named_in(sentence) or _OTHER.search(sentence) or not _USUAL.fullmatch(sentence)
    ]


def in_title(line: str, *, lasts: bool = False) -> list[Unread]:
    """What a title, a label or a comment says, if that may be a rule."""
    return [
        Unread(
            f"words that may be a rule ({text.excerpt(sentence, 100)})",
            _named_in(sentence),
            lasts=lasts,
        )
        for sentence in _sentences(line[:LONGEST_TITLE])
        if _named_in(sentence)
        or _OTHER.search(sentence)
        or (_LIKE_A_RULE.search(sentence) and not _USUAL.fullmatch(sentence))
    ]


def in_colours(coloured: list[Place]) -> list[Unread]:
    names = text.listed([f"r{row}c{col}" for row, col in coloured], 3)
    return [Unread(f"colours (at {names})", cells=frozenset(coloured))] if coloured else []


def check(puzzle: Sudoku, lacking: list[Unread]) -> None:
    """Refuse a puzzle that lacks a rule, unless it has one solution even so."""
    what = text.listed([rule.what for rule in lacking], 3)
    named = sorted(ADDABLE & {name for rule in lacking for name in rule.variants})
    found = find(puzzle.givens().cells, puzzle.rules, 2, Budget(CHECKING_SECONDS))
    if found.status is Status.TIMEOUT:
        verdict = "may have several solutions"
    elif found.solutions != 1:
        verdict = "has several solutions" if found.solutions else "has no solution"
    elif named and Sudoku(found.first or (), rules=with_variants(puzzle.rules, named)).clash():
        verdict = "has a solution that breaks it"
    else:
        return
    hint = "if that is no rule, delete it"
    if named:
        options = (Option("variant", name) for name in named)
        hint = Message(Message("state it with", *options, separator=" "), hint, separator="; or ")
    cause = f"this puzzle has {what}, which Clew did not read, and without that it {verdict}"
    raise InputError(cause, hint=hint)
