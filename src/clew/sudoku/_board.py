"""A puzzle with its pencil marks, as the techniques see it. It does not know the solution.

Digits count from 0 here. A set of *candidates* has bit `digit * area + cell` for each.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clew.search.budget import Budget
from clew.sudoku.geometry import Unit, bits, geometry
from clew.sudoku.grid import Sudoku
from clew.sudoku.step import Candidate, Step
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


class Board:
    def __init__(self, puzzle: Sudoku, is_unique: bool, budget: Budget | None = None) -> None:
        self.shape, self.symbols = geometry(puzzle.size), puzzle.symbols
        self.is_unique, self.budget = is_unique, budget or Budget()
        self.digits, area = range(puzzle.size), self.shape.area
        self.cells = list(puzzle.cells)
        self.open = sum(1 << cell for cell, digit in enumerate(self.cells) if not digit)
        self.places = [self.open] * puzzle.size  # for each digit, the cells that may take it
        for cell, digit in enumerate(self.cells):
            if digit:
                self.places[digit - 1] &= ~self.shape.peers[cell]
        self.barren: set[object] = set()  # where a technique has looked in vain, if it cares
        self.options = [0] * area  # for each cell, the digits that it may take
        for digit in self.digits:
            for cell in bits(self.places[digit]):
                self.options[cell] |= 1 << digit

    def remove(self, candidates: int) -> None:
        for candidate in bits(candidates):
            digit, cell = divmod(candidate, self.shape.area)
            self.places[digit] &= ~(1 << cell)
            self.options[cell] &= ~(1 << digit)

    def apply(self, deduction: Deduction) -> None:
        self.remove(deduction.removed)
        for candidate in bits(deduction.placed):
            digit, cell = divmod(candidate, self.shape.area)
            self.remove(
                self.at(1 << cell, self.options[cell]) | self.of(digit, self.shape.peers[cell])
            )
            self.cells[cell], self.open = digit + 1, self.open ^ 1 << cell

    def of(self, digit: int, cells: int) -> int:
        """The candidates for one digit in some cells."""
        return (self.places[digit] & cells) << digit * self.shape.area

    def at(self, cells: int, digits: int = -1) -> int:
        """The candidates for a set of digits in some cells."""
        found, area = 0, self.shape.area
        for digit in bits(digits & (1 << self.shape.size) - 1):
            found |= (self.places[digit] & cells) << digit * area
        return found

    def options_in(self, unit: Unit) -> tuple[int, ...]:
        return tuple([self.options[cell] for cell in unit.cells])

    def with_options(self, count: int) -> list[int]:
        return [cell for cell in bits(self.open) if self.options[cell].bit_count() == count]

    def spell(self, digits: int, last: str = "and") -> str:
        return listed([self.symbols[digit] for digit in bits(digits)], len(self.digits), last)

    def conclusion(self, removed: int) -> str:
        """`r1c2 and r1c3 cannot be 4 or 5, and r2c2 cannot be 4`."""
        digits_of: dict[int, int] = {}
        for digit, cell in (divmod(each, self.shape.area) for each in bits(removed)):
            digits_of[cell] = digits_of.get(cell, 0) | 1 << digit
        groups: dict[int, int] = {}
        for cell, digits in sorted(digits_of.items()):
            groups[digits] = groups.get(digits, 0) | 1 << cell
        return ", and ".join(
            f"{self.shape.names(cells)} cannot be {self.spell(digits, 'or')}"
            for digits, cells in groups.items()
        )

    def _public(self, candidates: Iterable[int]) -> tuple[Candidate, ...]:
        area = self.shape.area
        return tuple((*self.shape.place(each % area), each // area + 1) for each in candidates)

    def step(self, technique: str, rating: float, found: Deduction) -> Step:
        """A deduction that has not yet been applied, as users see it."""
        needs_conclusion = found.removed and not found.placed
        ending = f" So {self.conclusion(found.removed)}." if needs_conclusion else ""
        return Step(
            technique,
            found.reason + ending,
            rating,
            placements=tuple(sorted(self._public(bits(found.placed)))),
            eliminations=tuple(sorted(self._public(bits(found.removed)))),
            cells=tuple(map(self.shape.place, bits(found.cells))),
            marks=self._public(bits(found.marks)),
            links=tuple(
                (self._public([a])[0], self._public([b])[0], strong) for a, b, strong in found.links
            ),
            grid=Sudoku(self.cells, self.symbols),
            candidates=tuple(self.options),
        )
