"""Forcing chains: suppose a candidate, follow the singles, and meet a contradiction.

A *rule* is a set of candidates of which exactly one is true: a cell's digits, or a digit's places
in a unit. Only the implications that the contradiction rests on are shown.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from clew.sudoku import plain
from clew.sudoku._board import Board, Deduction
from clew.sudoku.geometry import Unit, bits, only_bit

COMPARED = 24  # contradictions that are traced in search of the shortest
DEEPEST = 3  # suppositions inside one another; no known 9x9 needs more


class Rule(NamedTuple):
    candidates: int
    unit: Unit | None  # None for a cell's digits


class Fact(NamedTuple):
    """A candidate that must be true because of a rule, or false because of a refutation."""

    candidate: int
    rule: Rule | None
    refutation: "Refutation | None"
    rests_on: frozenset[int]  # the candidates of earlier facts


class Refutation(NamedTuple):
    supposed: int
    facts: list[Fact]
    broken: Rule
    rests_on: frozenset[int]  # facts from an enclosing supposition

    @property
    def size(self) -> int:
        return 1 + sum(fact.refutation.size if fact.refutation else 1 for fact in self.facts)


class _Tracer:
    def __init__(self, board: Board) -> None:
        shape = board.shape
        self.board, self.solver = board, plain.solver(shape.size)
        self.live, self.givens = board.at(board.open), self.solver.start(board.cells)[1]
        rules = [Rule(board.at(1 << cell), None) for cell in bits(board.open)]
        rules += (
            Rule(board.of(digit, unit.mask), unit) for unit in shape.units for digit in board.digits
        )
        self.rules_of: dict[int, list[Rule]] = {}
        for rule in rules:
            for candidate in bits(rule.candidates):
                self.rules_of.setdefault(candidate, []).append(rule)

    def fails(self, live: int, candidate: int, depth: int) -> bool:
        """Whether supposing a candidate fails, with no record of why. Tracing is far slower."""
        state = self.solver.propagate(
            live & ~self.solver.rivals(candidate) | self.givens, self.givens
        )
        while state and depth > 1:
            inner = next(self.failing(state[0] & ~self.givens, depth - 1), None)
            if inner is None:
                return False
            state = self.solver.propagate(state[0] ^ 1 << inner, state[1])
        return state is None

    def failing(self, live: int, depth: int) -> Iterator[int]:
        """The candidates that fail, those in a rule of two first: they are likeliest to."""
        narrowest = {
            candidate: min(sizes)
            for candidate in bits(live)
            if max(
                sizes := [(rule.candidates & live).bit_count() for rule in self.rules_of[candidate]]
            )
            > 1
        }
        for candidate in sorted(narrowest, key=narrowest.__getitem__):
            if self.board.budget.spent:
                return
            if self.fails(live, candidate, depth):
                yield candidate

    def refute(
        self, live: int, causes: dict[int, int], supposed: int, depth: int
    ) -> Refutation | None:
        """`causes` maps each candidate that is gone from `live` to the fact that removed it."""
        causes, facts = dict(causes), {supposed: Fact(supposed, None, None, frozenset())}
        queue = [facts[supposed]]
        while True:
            for fact in queue:  # breadth first, for short chains
                gone = (
                    1 << fact.candidate
                    if fact.refutation
                    else live & self.solver.rivals(fact.candidate)
                )
                live &= ~gone
                causes.update(dict.fromkeys(bits(gone), fact.candidate))
                for rule in (rule for candidate in bits(gone) for rule in self.rules_of[candidate]):
                    left = rule.candidates & live
                    if left.bit_count() > 1 or (left and only_bit(left) in facts):
                        continue
                    rests_on = frozenset(causes[each] for each in bits(rule.candidates ^ left))
                    if not left:
                        return _pruned(supposed, facts, rule, rests_on)
                    facts[only_bit(left)] = Fact(only_bit(left), rule, None, rests_on)
                    queue.append(facts[only_bit(left)])
            inner = next(self.failing(live, depth - 1), None) if depth > 1 else None
            lemma = None if inner is None else self.refute(live, causes, inner, depth - 1)
            if lemma is None:
                return None
            facts[lemma.supposed] = Fact(lemma.supposed, None, lemma, lemma.rests_on)
            queue = [facts[lemma.supposed]]


def _pruned(
    supposed: int, facts: dict[int, Fact], broken: Rule, rests_on: frozenset[int]
) -> Refutation:
    needed = set(rests_on)
    for candidate, fact in reversed(facts.items()):
        if candidate in needed:
            needed |= fact.rests_on
    kept = [fact for each, fact in facts.items() if each in needed and each != supposed]
    return Refutation(supposed, kept, broken, frozenset(needed - facts.keys()))


def _wording(board: Board, refutation: Refutation) -> str:
    def claim(candidate: int, verb: str = "is") -> str:
        digit, cell = divmod(candidate, board.shape.area)
        return f"{board.shape.name(cell)} {verb} {board.symbols[digit]}"

    def implication(fact: Fact) -> str:
        if fact.refutation:
            return f"{claim(fact.candidate, 'is not')} [{_wording(board, fact.refutation)}]"
        why = (
            f"last place in {fact.rule.unit}"
            if fact.rule and fact.rule.unit
            else "last digit there"
        )
        return f"{claim(fact.candidate)} ({why})"

    digit, cell = divmod(only_bit(refutation.broken.candidates), board.shape.area)
    unit = refutation.broken.unit
    end = (
        f"{unit} has no place for the {board.symbols[digit]}"
        if unit
        else f"{board.shape.name(cell)} has no digit left"
    )
    steps = ", ".join(
        [*map(implication, refutation.facts), f"and {end}" if refutation.facts else end]
    )
    return f"Suppose {claim(refutation.supposed)}. Then {steps}."


def _deduction(board: Board, refutation: Refutation, harder_by: float) -> Deduction:
    area, forced = board.shape.area, [fact for fact in refutation.facts if fact.rule]
    true = {refutation.supposed, *(fact.candidate for fact in forced)}
    return Deduction(
        _wording(board, refutation),
        1 << refutation.supposed,
        cells=sum({1 << candidate % area for candidate in bits(refutation.broken.candidates)}),
        marks=sum(1 << fact.candidate for fact in forced),
        links=[
            (cause, fact.candidate, True)
            for fact in forced
            for cause in sorted(fact.rests_on & true)
        ],
        harder_by=round(harder_by, 1),
    )


def forcing_chain(board: Board) -> Iterator[Deduction]:
    tracer = _Tracer(board)
    failing = zip(range(COMPARED), tracer.failing(tracer.live, 1), strict=False)
    traced = (tracer.refute(tracer.live, {}, candidate, 1) for _, candidate in failing)
    if best := min(filter(None, traced), key=lambda each: each.size, default=None):
        yield _deduction(board, best, min(1.9, 0.45 * math.log2(max(1, best.size / 2))))


def nested_forcing_chain(board: Board) -> Iterator[Deduction]:
    """With several solutions nothing may fail at any depth, so this needs a proper puzzle."""
    tracer = _Tracer(board)
    for depth in range(2, DEEPEST + 1) if board.is_unique else ():
        for candidate in tracer.failing(tracer.live, depth):
            if found := tracer.refute(tracer.live, {}, candidate, depth):
                yield _deduction(
                    board, found, depth - 2 + min(1.4, 0.3 * math.log2(max(1, found.size / 16)))
                )
                return
