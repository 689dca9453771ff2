"""Forcing chains: the shortest refutation that can be found, set out line by line."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from clew.sudoku.explain import arithmetic
from clew.sudoku.explain.arithmetic import Total
from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.explain.techniques import eureka
from clew.sudoku.explain.techniques.refutation import Fact, Refutation, Rule, Tracer, shortest
from clew.sudoku.geometry import bits, only_bit, set_of

# Refutations that are traced in search of the shortest, by how deep their suppositions go.
COMPARED = {1: 64, 2: 4, 3: 1}  # no known 9x9 needs more than three
COMPARED_WITH_SUMS = 4  # since each is then slow to find
INDENT = "    "
# A chain is harder by so much each time that its facts double, up to a limit.
CHAIN_DOUBLING = 0.45
CHAIN_LIMIT = 1.9
NESTED_DOUBLING = 0.3
NESTED_LIMIT = 1.4


class Line(NamedTuple):
    number: str
    sentence: str
    cites: frozenset[int] = frozenset()  # the candidates of earlier lines

    def __str__(self) -> str:
        return f"{self.number}. {self.sentence}."


Lines = dict[int, Line]  # each fact's, by its candidate


def _sentence(board: Board, fact: Fact) -> str:
    match fact.because:
        case Rule(unit=None):
            return f"{board.claim(fact.candidate)}, the last digit there"
        case Rule(unit=unit):
            return f"{board.claim(fact.candidate)}, its last place in {unit}"
        case Total() as total:
            source = f"in {total.name}" if total.name else "by the rule of 45"
            equation = arithmetic.equation(board.geometry, total)
            return f"{board.conclusion(fact.removed)}, as {equation} {source}"
        case _:
            return board.claim(fact.candidate, "is not")


def _contradiction(board: Board, broken: Rule) -> str:
    digit, cell = divmod(only_bit(broken.candidates), board.geometry.area)
    if broken.unit:
        return f"But then {broken.unit} has no place for the {board.symbols[digit]}"
    return f"But then {board.geometry.name(cell)} has no digit left"


def _cited(facts: frozenset[int], known: Lines) -> str:
    """The lines that a line rests on."""
    numbers = [line.number for candidate, line in known.items() if candidate in facts]
    return f" (by {', '.join(numbers)})" if numbers else ""


def _notation(board: Board, refutation: Refutation) -> str:
    """Its chain, which branches at each `;`. Inner suppositions and sums stand as what they
    remove."""
    text = eureka.node(board, 1 << refutation.supposed)
    latest = refutation.supposed
    true = [latest]

    def joint(rests_on: frozenset[int]) -> str:
        """How the next link hangs on: from the latest, or else from an earlier one."""
        if latest in rests_on:
            return "-"
        earlier = [candidate for candidate in true if candidate in rests_on]
        return f"; {eureka.node(board, 1 << earlier[-1])}-" if earlier else "; "

    for fact in refutation.facts:
        if isinstance(fact.because, Rule):
            forced = 1 << fact.candidate
            others = fact.because.candidates ^ forced
            text += joint(fact.rests_on) + eureka.strong(board, others, forced)
            latest = fact.candidate
            true.append(latest)
        else:
            text += f"; [{eureka.removals(board, fact.removed)}]"
            latest = -1
    text += joint(refutation.broken_by) + eureka.node(board, refutation.broken.candidates)
    return text + eureka.conclusion(board, 1 << refutation.supposed)


def _as_part(
    board: Board, inner: Deduction, refutation: Refutation, outer: Lines, supposed: list[int]
) -> Deduction:
    """An inner refutation as a step by itself, after the outer lines that it needs."""
    needed = {*supposed, *refutation.rests_on}
    for fact in reversed(outer):
        if fact in needed:
            needed |= outer[fact].cites
    lines = [str(line) for fact, line in outer.items() if fact in needed]
    condition = " and ".join(eureka.node(board, 1 << each) for each in supposed)
    return inner._replace(
        reason="\n".join([*lines, inner.reason]),
        notation=f"if {condition}: {inner.notation}",
        parts=(),
        live=refutation.live,
        supposed=supposed,
    )


def _deduction(
    board: Board, refutation: Refutation, prefix: str, outer: Lines, enclosing: list[int]
) -> Deduction:
    """A refutation inside the `enclosing` suppositions. Its lines' numbers start with `prefix`."""
    supposed = [*enclosing, refutation.supposed]
    first = Line(f"{prefix}1", f"Suppose {board.claim(refutation.supposed)}")
    known = {**outer, refutation.supposed: first}
    lines = [str(first)]
    parts: list[Deduction] = []
    for count, fact in enumerate(refutation.facts, 2):
        number = f"{prefix}{count}"
        if isinstance(fact.because, Refutation):
            inner = _deduction(board, fact.because, f"{number}.", known, supposed)
            line = Line(number, f"{_sentence(board, fact)}, by the supposition at {number}.1")
            lines.append(str(line))
            lines += (INDENT + inner_line for inner_line in inner.reason.split("\n"))
            parts += [*inner.parts, _as_part(board, inner, fact.because, known, supposed)]
        else:
            line = Line(
                number, _sentence(board, fact) + _cited(fact.rests_on, known), fact.rests_on
            )
            lines.append(str(line))
        known[fact.candidate] = line
    ending = _contradiction(board, refutation.broken) + _cited(refutation.broken_by, known)
    lines.append(str(Line(f"{prefix}{len(refutation.facts) + 2}", ending)))
    forced = [fact for fact in refutation.facts if not fact.removed]
    true = {refutation.supposed, *(fact.candidate for fact in forced)}
    return Deduction(
        "\n".join(lines),
        1 << refutation.supposed,
        cells=set_of(each % board.geometry.area for each in bits(refutation.broken.candidates)),
        marks=set_of(fact.candidate for fact in forced),
        links=[
            (cause, fact.candidate, True)
            for fact in forced
            for cause in sorted(fact.rests_on & true)
        ],
        implied=sum(fact.removed for fact in refutation.facts),
        notation=_notation(board, refutation),
        parts=parts,
    )


def _best(tracer: Tracer, depth: int) -> Refutation | None:
    count = COMPARED_WITH_SUMS if tracer.sums else COMPARED[depth]
    failing = islice(tracer.failing(tracer.live, depth), count)
    return shortest(tracer.refute(candidate, depth) for candidate in failing)


def forcing_chain(board: Board) -> Iterator[Deduction]:
    """The shortest of some suppositions that fail with no other inside them."""
    if best := _best(Tracer(board), 1):
        doublings = math.log2(max(1, best.size / 2))
        harder_by = min(CHAIN_LIMIT, CHAIN_DOUBLING * doublings)
        yield _deduction(board, best, "", {}, [])._replace(harder_by=round(harder_by, 1))


def nested_forcing_chain(board: Board) -> Iterator[Deduction]:
    """A supposition that fails only with further suppositions inside it."""
    if not board.is_unique:  # with several solutions, nothing may fail at any depth
        return
    tracer = Tracer(board)
    for depth in (2, 3):
        if best := _best(tracer, depth):
            if depth == 2:  # at the next depth, this would take minutes
                best = tracer.shortened(best, depth)
            doublings = math.log2(max(1, best.size / 16))
            harder_by = depth - 2 + min(NESTED_LIMIT, NESTED_DOUBLING * doublings)
            yield _deduction(board, best, "", {}, [])._replace(harder_by=round(harder_by, 1))
            return
