"""The plain solver: singles and backtracking, with every candidate of the grid in one integer.

Bit `digit * area + cell` says that a digit (from 0) may go in a cell. A *rule* is a set of
candidates of which exactly one is true: a cell's digits, or a digit's places in a unit. All the
rules of one kind have the same shape, so a few shifts of the whole integer count them all at once.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from clew.sudoku.geometry import bits, geometry, only_bit

PAIRS_WEIGHED = 16  # two-way choices that are compared before each guess


class Kind(NamedTuple):
    firsts: int  # the lowest candidate of each rule
    steps: tuple[int, ...]  # from there to each of its candidates
    shape: int  # those steps as bits


class Solver:
    def __init__(self, size: int) -> None:
        self._shape = shape = geometry(size)
        area = self._area = shape.area
        self._digits = sum(1 << digit * area for digit in range(size))
        self._kinds = [Kind((1 << area) - 1, tuple(bits(self._digits)), self._digits)]
        for units in (shape.boxes, shape.rows, shape.columns):
            firsts = sum(1 << unit.cells[0] for unit in units) * self._digits
            self._kinds.append(Kind(firsts, units[0].cells, units[0].mask))
        self.rivals = cache(self._rivals)

    def _rivals(self, candidate: int) -> int:
        """The candidates that cannot be true along with this one."""
        digit, cell = divmod(candidate, self._area)
        return (
            self._digits << cell | self._shape.peers[cell] << digit * self._area
        ) ^ 1 << candidate

    def start(self, cells: Sequence[int]) -> tuple[int, int]:
        """The candidates that the givens leave, and the givens themselves."""
        live, placed = (1 << self._area * self._shape.size) - 1, 0
        for cell, digit in enumerate(cells):
            if digit:
                candidate = (digit - 1) * self._area + cell
                live, placed = live & ~self.rivals(candidate), placed | 1 << candidate
        return live, placed

    def propagate(self, live: int, placed: int) -> tuple[int, int] | None:
        """Place each candidate that is the last of a rule. None if a rule has none left."""
        quiet = 0
        while True:
            for firsts, steps, shape in self._kinds:
                once = twice = 0
                for step in steps:
                    shifted = live >> step
                    twice |= once & shifted
                    once |= shifted
                if firsts & ~once:
                    return None
                forced = (firsts & ~twice) * shape & live & ~placed
                quiet = 0 if forced else quiet + 1
                if quiet == len(self._kinds):
                    return live, placed
                for candidate in bits(forced):
                    live &= ~self.rivals(candidate)
                placed |= forced

    def _guess(self, live: int, placed: int) -> int:
        """From the rules with the fewest candidates, the one whose candidates remove the most."""
        live &= ~placed
        for wanted in range(2, self._shape.size + 1):
            rules: list[int] = []
            for firsts, steps, shape in self._kinds:
                at_least = [-1] + [0] * (wanted + 1)
                for step in steps:
                    shifted = live >> step
                    for count in range(wanted + 1, 0, -1):
                        at_least[count] |= at_least[count - 1] & shifted
                exactly = firsts & at_least[wanted] & ~at_least[-1]
                rules += (shape << first & live for first in islice(bits(exactly), PAIRS_WEIGHED))
                if len(rules) >= PAIRS_WEIGHED:
                    break
            if rules:
                break

        def removed(rule: int) -> int:
            product = 1
            for candidate in bits(rule):
                product *= (live & self.rivals(candidate)).bit_count()
            return product

        return only_bit(max(rules, key=removed))

    def search(self, live: int, placed: int) -> Iterator[int | None]:
        """For each node of the search, its solution or else None."""
        stack = [(live, placed)]
        while stack:
            state = self.propagate(*stack.pop())
            if state is not None and state[0] != state[1]:
                live, placed = state
                guess = self._guess(live, placed)
                stack += (
                    (live ^ 1 << guess, placed),
                    (live & ~self.rivals(guess), placed | 1 << guess),
                )
                state = None
            yield state and state[0]

    def cells(self, solution: int) -> list[int]:
        cells = [0] * self._area
        for candidate in bits(solution):
            cells[candidate % self._area] = candidate // self._area + 1
        return cells


@cache
def solver(size: int) -> Solver:
    return Solver(size)
