"""The solver for one puzzle: singles and backtracking, with all the candidates in one integer.

Bit `digit * area + cell` says that a digit (from 0) may go in a cell. A *rule* is a set of
candidates of which exactly one is true: a cell's digits, or a digit's places in a unit. All the
rules of one kind have the same shape, so a few shifts of the whole integer count them all at once.
It knows nothing of a cage's sum.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from clew.sudoku.geometry import bits, geometry_of, only_bit
from clew.sudoku.rules import Rules

PAIRS_WEIGHED = 16  # rules with the fewest candidates that are compared before each guess


class Kind(NamedTuple):
    """All the rules of one shape, such as those of the cells, the boxes, the rows or the
    columns."""

    firsts: int  # the lowest candidate of each rule
    steps: tuple[int, ...]  # from there to each of its candidates
    pattern: int  # those steps as bits


class Solver:
    """Searches grids that have the same rules. A position is its `live` candidates, and those
    `placed`."""

    def __init__(self, rules: Rules) -> None:
        size = rules.size
        geometry = geometry_of(rules)
        self._geometry = geometry
        self._area = geometry.area
        self._digits = sum(1 << digit * geometry.area for digit in range(size))  # of cell 0
        every_cell = (1 << geometry.area) - 1
        self._kinds = [
            Kind(firsts=every_cell, steps=tuple(bits(self._digits)), pattern=self._digits)
        ]
        families = [geometry.rows, geometry.columns]
        if "jigsaw" in rules.variants:
            families += ([unit] for unit in geometry.boxes)
        else:
            families.insert(0, geometry.boxes)
        for units in [*families, *([unit] for unit in geometry.extras)]:
            firsts = sum(1 << unit.cells[0] for unit in units) * self._digits
            pattern = units[0].mask >> units[0].cells[0]
            self._kinds.append(Kind(firsts=firsts, steps=tuple(bits(pattern)), pattern=pattern))
        self.rivals = cache(self._rivals)

    def _rivals(self, candidate: int) -> int:
        """The candidates that cannot be true along with this one."""
        digit, cell = divmod(candidate, self._area)
        same_cell = self._digits << cell
        same_digit = self._geometry.peers[cell] << digit * self._area
        return (same_cell | same_digit) ^ 1 << candidate

    def start(self, cells: Sequence[int]) -> tuple[int, int]:
        """The candidates that the givens leave, and the givens themselves."""
        live = (1 << self._area * self._geometry.size) - 1
        placed = 0
        for cell, digit in enumerate(cells):
            if digit:
                candidate = (digit - 1) * self._area + cell
                live = live & ~self.rivals(candidate)
                placed = placed | 1 << candidate
        return live, placed

    def propagate(self, live: int, placed: int) -> tuple[int, int] | None:
        """Place each candidate that is the last of a rule. None if a rule has none left."""
        quiet = 0  # kinds in a row that have forced nothing
        while True:
            for firsts, steps, pattern in self._kinds:
                once = 0
                twice = 0
                for step in steps:
                    shifted = live >> step
                    twice |= once & shifted
                    once |= shifted
                if firsts & ~once:
                    return None
                # Multiplying puts a copy of the pattern at each first, which gives whole rules.
                lone_rules = (firsts & ~twice) * pattern
                forced = lone_rules & live & ~placed
                quiet = 0 if forced else quiet + 1
                if quiet == len(self._kinds):
                    return live, placed
                for candidate in bits(forced):
                    live &= ~self.rivals(candidate)
                placed |= forced

    def _guess(self, live: int, placed: int) -> int:
        """The candidate to try next.

        It comes from a rule with the fewest candidates; of those, from the one whose candidates
        have most rivals.
        """
        live &= ~placed
        for wanted in range(2, self._geometry.size + 1):
            rules: list[int] = []
            for firsts, steps, pattern in self._kinds:
                # at_least[n] has the first of each rule with n or more candidates so far.
                at_least = [firsts] + [0] * (wanted + 1)
                for step in steps:
                    shifted = live >> step
                    for count in range(wanted + 1, 0, -1):
                        at_least[count] |= at_least[count - 1] & shifted
                exactly = at_least[wanted] & ~at_least[wanted + 1]
                rules += (pattern << first & live for first in islice(bits(exactly), PAIRS_WEIGHED))
                if len(rules) >= PAIRS_WEIGHED:
                    break
            if rules:
                break

        def removed(rule: int) -> int:
            return math.prod([(live & self.rivals(member)).bit_count() for member in bits(rule)])

        return only_bit(max(rules, key=removed))

    def search(self, live: int, placed: int) -> Iterator[int | None]:
        """For each node of the search, its solution or else None."""
        stack = [(live, placed)]
        while stack:
            position = self.propagate(*stack.pop())
            if position is None:
                yield None
                continue
            live, placed = position
            if live == placed:
                yield placed
                continue
            guess = self._guess(live, placed)
            stack.append((live ^ 1 << guess, placed))  # for later, in case it is false
            stack.append((live & ~self.rivals(guess), placed | 1 << guess))
            yield None

    def cells(self, solution: int) -> list[int]:
        """A solution as the digit of each cell."""
        cells = [0] * self._area
        for candidate in bits(solution):
            cells[candidate % self._area] = candidate // self._area + 1
        return cells


@lru_cache(maxsize=16)
def solver(rules: Rules) -> Solver:
    return Solver(rules)
