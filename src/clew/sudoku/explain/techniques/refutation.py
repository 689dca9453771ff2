"""Suppose a candidate, follow the singles and the sums, and meet a contradiction.

A *rule* is a set of candidates of which exactly one is true: a cell's digits, or a digit's places
in a unit. Only the implications that the contradiction rests on are kept.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from clew.sudoku.explain import arithmetic
from clew.sudoku.explain.arithmetic import Total
from clew.sudoku.explain.board import Board
from clew.sudoku.geometry import Unit, bits, only_bit, set_of
from clew.sudoku.solve import bitwise

INNER_COMPARED = 3  # inner suppositions, in search of the shortest
# The empty cells in a sum of innies or outies that a chain may use, if they all differ, and if not.
MOST_CAGED_CELLS = 4
MOST_LOOSE_CELLS = 3


class Rule(NamedTuple):
    candidates: int
    unit: Unit | None  # None for a cell's digits


class Sum(NamedTuple):
    total: Total
    candidates: int
    lost_with: dict[int, int]  # for any of its candidates that are left, those that it rules out


class Fact(NamedTuple):
    """A candidate that is true because of a rule; or some that are false, by a sum or a refutation.

    It is known by its `candidate`, which for false ones is one of those `removed`.
    """

    candidate: int
    because: "Rule | Total | Refutation | None" = None  # None for a supposition
    rests_on: frozenset[int] = frozenset()  # the candidates of earlier facts
    removed: int = 0


class Refutation(NamedTuple):
    """A supposed candidate, the facts that follow from it, and the rule that they break."""

    supposed: int
    facts: list[Fact]
    broken: Rule
    broken_by: frozenset[int]
    rests_on: frozenset[int]  # facts from an enclosing supposition
    live: int  # the candidates that there were just before

    @property
    def inner(self) -> list["Refutation"]:
        return [fact.because for fact in self.facts if isinstance(fact.because, Refutation)]

    @property
    def size(self) -> int:
        return 1 + len(self.facts) + sum(each.size - 1 for each in self.inner)


class _Trial:
    """One supposition, as far as it has been followed.

    `causes` maps each candidate that is gone from `live` to the fact that removed it.
    """

    def __init__(self, tracer: "Tracer", live: int, causes: dict[int, int], supposed: int) -> None:
        self._tracer = tracer
        self._before = live
        self._supposed = supposed
        self._facts = {supposed: Fact(supposed)}
        self._queue = [self._facts[supposed]]
        self.live = live
        self.causes = dict(causes)

    def add(self, fact: Fact) -> None:
        self._facts[fact.candidate] = fact
        self._queue.append(fact)

    def follow(self) -> Refutation | None:
        """Draw every conclusion, the singles first, or stop at a contradiction."""
        while self._queue:
            for fact in self._queue:  # breadth first, for short chains
                if refutation := self._apply(fact):
                    return refutation
            self._queue = []
            if by_a_sum := next(self._by_sums(), None):
                self.add(by_a_sum)
        return None

    def _causes_of(self, gone: int) -> frozenset[int]:
        return frozenset(self.causes[each] for each in bits(gone))

    def _apply(self, fact: Fact) -> Refutation | None:
        gone = fact.removed or self.live & self._tracer.solver.rivals(fact.candidate)
        self.live &= ~gone
        self.causes.update(dict.fromkeys(bits(gone), fact.candidate))
        for rule in (rule for candidate in bits(gone) for rule in self._tracer.rules_of[candidate]):
            left = rule.candidates & self.live
            if not left:
                return self._pruned(rule)
            if left.bit_count() == 1 and only_bit(left) not in self._facts:
                self.add(Fact(only_bit(left), rule, self._causes_of(rule.candidates ^ left)))
        return None

    def _by_sums(self) -> Iterator[Fact]:
        for total, candidates, lost_with in self._tracer.sums:
            left = candidates & self.live
            if left not in lost_with:
                lost_with[left] = _lost(self._tracer.board, total, left)
            if removed := lost_with[left]:
                yield Fact(only_bit(removed), total, self._causes_of(candidates ^ left), removed)

    def _pruned(self, broken: Rule) -> Refutation:
        """A refutation with only the facts that the broken rule rests on."""
        broken_by = self._causes_of(broken.candidates)
        needed = set(broken_by)
        for candidate, fact in reversed(self._facts.items()):
            if candidate in needed:
                needed |= fact.rests_on
        return Refutation(
            supposed=self._supposed,
            facts=[
                fact for fact in self._facts.values() if fact.candidate in needed and fact.because
            ],
            broken=broken,
            broken_by=broken_by,
            rests_on=frozenset(needed - self._facts.keys()),
            live=self._before,
        )


def _lost(board: Board, total: Total, candidates: int) -> int:
    """Those of a total's candidates that no way of making it uses."""
    area = board.geometry.area
    options = dict.fromkeys(bits(total.cells), 0)
    for candidate in bits(candidates):
        options[candidate % area] |= 1 << candidate // area
    kept = arithmetic.possible(board.geometry, total, tuple(options.values()))
    return set_of(
        digit * area + cell
        for cell, digits in zip(options, kept, strict=True)
        for digit in bits(options[cell] & ~digits)
    )


def _sums(board: Board) -> list[Sum]:
    """What is left of each cage, and of each short implied sum."""
    geometry = board.geometry
    totals = [total.left_on(board) for total in arithmetic.cage_totals(geometry)]
    for total in arithmetic.implied_totals(geometry):
        left = total.left_on(board)
        most = MOST_CAGED_CELLS if arithmetic.is_like_a_cage(geometry, left) else MOST_LOOSE_CELLS
        if left.cells.bit_count() <= most:
            totals.append(left)
    return [
        Sum(left, board.at(left.cells), {board.at(left.cells): 0}) for left in totals if left.cells
    ]


class Tracer:
    """Follows suppositions on one board."""

    def __init__(self, board: Board) -> None:
        geometry = board.geometry
        self.board = board
        self.solver = bitwise.solver(geometry.rules)
        self.live = board.at(board.open)
        self.sums = _sums(board)
        self._givens = self.solver.start(board.cells)[1]
        rules = [Rule(board.at(1 << cell), None) for cell in bits(board.open)]
        rules += (
            Rule(board.of(digit, unit.mask), unit)
            for unit in geometry.units
            for digit in board.digits
        )
        self.rules_of: dict[int, list[Rule]] = {}
        for rule in rules:
            for candidate in bits(rule.candidates):
                self.rules_of.setdefault(candidate, []).append(rule)

    def fails(self, live: int, candidate: int, depth: int) -> bool:
        """Whether supposing a candidate fails. Without sums, this is far quicker than tracing."""
        if self.sums:
            return self.refute(candidate, 1) is not None
        supposed = live & ~self.solver.rivals(candidate) | self._givens
        state = self.solver.propagate(supposed, self._givens)
        while state and depth > 1:
            inner = next(self.failing(state[0] & ~self._givens, depth - 1), None)
            if inner is None:
                return False
            state = self.solver.propagate(state[0] ^ 1 << inner, state[1])
        return state is None

    def failing(self, live: int, depth: int, among: int = -1) -> Iterator[int]:
        """The candidates that fail, those in a rule of two first: they are likeliest to."""
        narrowest = {}
        for candidate in bits(live & among):
            sizes = [(rule.candidates & live).bit_count() for rule in self.rules_of[candidate]]
            if max(sizes) > 1:  # otherwise it is as good as placed
                narrowest[candidate] = min(sizes)
        for candidate in sorted(narrowest, key=narrowest.__getitem__):
            if self.board.budget.spent:
                return
            if self.fails(live, candidate, depth):
                yield candidate

    def refute(self, supposed: int, depth: int, among: int = -1) -> Refutation | None:
        """Why a candidate is false, by `depth` suppositions. The inner ones are `among` these."""
        return self._refute(_Trial(self, self.live, {}, supposed), depth, among)

    def _refute(self, trial: _Trial, depth: int, among: int = -1) -> Refutation | None:
        while not (refutation := trial.follow()) and depth > 1:
            lemma = self._shortest(trial, self.failing(trial.live, depth - 1, among), depth - 1)
            if lemma is None:
                return None
            trial.add(Fact(lemma.supposed, lemma, lemma.rests_on, removed=1 << lemma.supposed))
        return refutation

    def _shortest(self, outer: _Trial, failing: Iterable[int], depth: int) -> Refutation | None:
        """The shortest refutation of the first few candidates that fail inside a supposition."""
        count = INNER_COMPARED if depth == 1 else 1
        trials = (_Trial(self, outer.live, outer.causes, each) for each in islice(failing, count))
        return shortest(self._refute(trial, depth) for trial in trials)

    def shortened(self, refutation: Refutation, depth: int) -> Refutation:
        """The same conclusion, without each inner supposition that it can do without."""
        for spare in sorted(refutation.inner, key=lambda each: -each.size):
            among = set_of(each.supposed for each in refutation.inner) & ~(1 << spare.supposed)
            other = self.refute(refutation.supposed, depth, among)
            if other and other.size < refutation.size:
                refutation = other
        return refutation


def shortest(refutations: Iterable[Refutation | None]) -> Refutation | None:
    return min(filter(None, refutations), key=lambda each: each.size, default=None)
