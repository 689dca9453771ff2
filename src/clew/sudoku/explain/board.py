"""A puzzle with its pencil marks, as the techniques see it. It does not know the solution.

Digits count from 0 here. A set of *candidates* has bit `digit * area + cell` for each.
"""

from collections.abc import Sequence
from typing import NamedTuple

from clew.search.budget import Budget
from clew.sudoku.explain.step import Candidate, Step
from clew.sudoku.geometry import Unit, bits, geometry_of
from clew.sudoku.grid import Sudoku
from clew.text import listed


class Deduction(NamedTuple):
    """What a technique finds. Removals need not be in `reason`: they are put into words later."""

    reason: str
    removed: int = 0
    placed: int = 0
    cells: int = 0
    marks: int = 0
    links: Sequence[tuple[int, int, bool]] = ()
    harder_by: float = 0.0  # added to the technique's rating, as for a long chain
    implied: int = 0  # removals that a placement rests on, but that are not made
    notation: str = ""
    parts: Sequence["Deduction"] = ()
    live: int | None = None  # the candidates that are left, if it is made inside a supposition
    supposed: Sequence[int] = ()  # the candidates that it is made inside, the outermost first


class Board:
    """The digits and pencil marks, kept both by digit (`places`) and by cell (`options`)."""

    def __init__(self, puzzle: Sudoku, is_unique: bool, budget: Budget | None = None) -> None:
        self.geometry = geometry_of(puzzle.rules)
        self.puzzle = puzzle
        self.symbols = puzzle.symbols
        self.is_unique = is_unique
        self.has_player_marks = False  # so that some were gone before the first step
        self.budget = budget or Budget()
        self.digits = range(puzzle.size)
        area = self.geometry.area
        self.cells = list(puzzle.cells)
        self.open = sum(1 << cell for cell, digit in enumerate(self.cells) if not digit)
        self.places = [self.open] * puzzle.size  # for each digit, the cells that may take it
        for cell, digit in enumerate(self.cells):
            if digit:
                self.places[digit - 1] &= ~self.geometry.peers[cell]
        self.searched_in_vain: set[object] = set()  # by those techniques that keep a note
        self.options = [0] * area  # for each cell, the digits that it may take
        for digit in self.digits:
            for cell in bits(self.places[digit]):
                self.options[cell] |= 1 << digit

    def remove(self, candidates: int) -> None:
        """Rub out a set of candidates."""
        for candidate in bits(candidates):
            digit, cell = divmod(candidate, self.geometry.area)
            self.places[digit] &= ~(1 << cell)
            self.options[cell] &= ~(1 << digit)

    def apply(self, deduction: Deduction) -> None:
        """Make a deduction's removals, and write in its digits."""
        self.remove(deduction.removed)
        for candidate in bits(deduction.placed):
            digit, cell = divmod(candidate, self.geometry.area)
            self.remove(self.at(1 << cell, self.options[cell]))
            self.remove(self.of(digit, self.geometry.peers[cell]))
            self.cells[cell] = digit + 1
            self.open ^= 1 << cell

    def of(self, digit: int, cells: int) -> int:
        """The candidates for one digit in some cells."""
        return (self.places[digit] & cells) << digit * self.geometry.area

    def at(self, cells: int, digits: int = -1) -> int:
        """The candidates for a set of digits in some cells."""
        found = 0
        area = self.geometry.area
        for digit in bits(digits & (1 << self.geometry.size) - 1):
            found |= (self.places[digit] & cells) << digit * area
        return found

    def options_in(self, unit: Unit) -> tuple[int, ...]:
        """The set of digits that each cell of a unit may take."""
        return tuple([self.options[cell] for cell in unit.cells])

    def with_options(self, count: int) -> list[int]:
        """The empty cells that have just this many candidates."""
        return [cell for cell in bits(self.open) if self.options[cell].bit_count() == count]

    def spell(self, digits: int, last: str = "and") -> str:
        """A set of digits in words: `1, 2 and 5`."""
        return listed([self.symbols[digit] for digit in bits(digits)], len(self.digits), last)

    def conclusion(self, removed: int) -> str:
        """Removals in words: `r1c2 and r1c3 cannot be 4 or 5, and r2c2 cannot be 4`."""
        groups: dict[int, int] = {}
        for cell, digits in enumerate(self._options_of(removed)):
            if digits:
                groups[digits] = groups.get(digits, 0) | 1 << cell
        return ", and ".join(
            f"{self.geometry.names(cells)} cannot be {self.spell(digits, 'or')}"
            for digits, cells in groups.items()
        )

    def _options_of(self, candidates: int) -> list[int]:
        """Some candidates as a set of digits for each cell."""
        options = [0] * self.geometry.area
        for candidate in bits(candidates):
            digit, cell = divmod(candidate, self.geometry.area)
            options[cell] |= 1 << digit
        return options

    def _public(self, candidate: int) -> Candidate:
        """A candidate as its row, column and digit, from 1."""
        digit, cell = divmod(candidate, self.geometry.area)
        row, col = self.geometry.place(cell)
        return row, col, digit + 1

    def claim(self, candidate: int, verb: str = "is") -> str:
        digit, cell = divmod(candidate, self.geometry.area)
        return f"{self.geometry.name(cell)} {verb} {self.symbols[digit]}"

    def _ending(self, found: Deduction) -> str:
        """What its removals come to. Inside a supposition they hold only if that does."""
        if found.placed or not found.removed:
            return ""
        gap = "\n" if "\n" in found.reason else " "
        if not found.supposed:
            return f"{gap}So {self.conclusion(found.removed)}."
        condition = " and ".join(map(self.claim, found.supposed))
        return f"{gap}So if {condition}, then {self.conclusion(found.removed)}."

    def step(self, technique: str, rating: float, found: Deduction) -> Step:
        """A deduction that has not yet been applied, as users see it."""
        return Step(
            technique=technique,
            text=found.reason + self._ending(found),
            rating=rating,
            placements=tuple(sorted(map(self._public, bits(found.placed)))),
            eliminations=tuple(sorted(map(self._public, bits(found.removed)))),
            cells=tuple(map(self.geometry.place, bits(found.cells))),
            marks=tuple(map(self._public, bits(found.marks))),
            links=tuple((self._public(a), self._public(b), strong) for a, b, strong in found.links),
            grid=self.puzzle.with_cells(self.cells),
            candidates=tuple(self.options if found.live is None else self._options_of(found.live)),
            notation=found.notation,
            parts=tuple(self.step("inner supposition", rating, part) for part in found.parts),
            implied=tuple(map(self._public, bits(found.implied))),
            supposed=tuple(map(self._public, found.supposed)),
        )
