"""Alternating chains.

A *claim* says that a digit is in one of some cells. A *strong* link joins two claims of which one
must be true, a *weak* link two that cannot both be. If a chain starts and ends with a strong link,
one of its ends is true, and whatever either would rule out is gone.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.explain.techniques import eureka
from clew.sudoku.geometry import bits, only_bit

Claim = tuple[int, int]  # a digit and a set of cells
Link = tuple[Claim, Claim]
LONGER_THAN = (6, 10, 16, 24)  # a chain is a tenth harder for each of these lengths that it passes
ANY_LENGTH = 1 << 30


def _in_cells(board: Board) -> Iterator[Link]:
    """A cell with two digits holds one or the other."""
    for cell in board.with_options(2):
        first, second = bits(board.options[cell])
        yield (first, 1 << cell), (second, 1 << cell)


def _in_units(board: Board, digit: int, *, grouped: bool = False) -> Iterator[Link]:
    """A digit's places in a unit fall into two parts: single cells, or where a box meets a line."""
    geometry = board.geometry
    for unit in geometry.units:
        cells = board.places[digit] & unit.mask
        if cells.bit_count() == 2:
            first, second = bits(cells)
            yield (digit, 1 << first), (digit, 1 << second)
        elif grouped and cells:
            for other in dict.fromkeys(u for cell in bits(cells) for u in geometry.units_of[cell]):
                if (rest := cells & ~other.mask) and len(geometry.units_holding(rest)) > 1:
                    yield (digit, cells & other.mask), (digit, rest)


def _ruled_out(board: Board, claim: Claim) -> int:
    """The candidates that are false if a claim is true."""
    digit, cells = claim
    candidates = board.of(digit, board.geometry.seen_by_all(cells))
    if cells.bit_count() == 1:
        candidates |= board.at(cells, ~(1 << digit))
    return candidates


class _Graph:
    """Some claims, numbered, with the strong and weak links between them."""

    def __init__(self, board: Board, links: Iterable[Link]) -> None:
        numbers: dict[Claim, int] = {}
        self.strong: list[int] = []  # for each claim, a set of claims
        for link in links:
            a, b = (numbers.setdefault(claim, len(numbers)) for claim in link)
            self.strong += [0] * (len(numbers) - len(self.strong))
            self.strong[a] |= 1 << b
            self.strong[b] |= 1 << a
        self.claims = list(numbers)
        self.rules_out = [_ruled_out(board, claim) for claim in self.claims]
        # Two claims are weakly linked if each rules out all of the other's candidates.
        self.ruled_out_by: dict[int, int] = {}
        for number, candidates in enumerate(self.rules_out):
            for candidate in bits(candidates):
                self.ruled_out_by[candidate] = self.ruled_out_by.get(candidate, 0) | 1 << number
        self.weak = []
        for digit, cells in self.claims:
            enemies = -1
            for candidate in bits(board.of(digit, cells)):
                enemies &= self.ruled_out_by.get(candidate, 0)
            self.weak.append(enemies)

    def chains_from(self, start: int, longest: int = ANY_LENGTH) -> Iterator[list[int]]:
        """Breadth first: the claims that are false, true, false... if `start` is false."""
        useful_ends = 0
        for candidate in bits(self.rules_out[start]):
            useful_ends |= self.ruled_out_by[candidate]
        layers = [1 << start]
        reached = {False: 1 << start, True: 0}  # the claims found to be false, and true
        while layers[-1] and len(layers) < longest:
            is_true = len(layers) % 2 == 1
            following = 0
            links = self.strong if is_true else self.weak
            for claim in bits(layers[-1]):
                following |= links[claim]
            layers.append(following & ~reached[is_true])
            reached[is_true] |= following
            if is_true:
                for end in bits(layers[-1] & useful_ends):
                    yield self._chain_to(end, layers)

    def _chain_to(self, end: int, layers: list[int]) -> list[int]:
        """A chain from the first layer to a claim of the last, found by walking back."""
        chain = [end]
        for depth in range(len(layers) - 2, -1, -1):
            links = self.weak if depth % 2 else self.strong
            chain.append(only_bit(layers[depth] & links[chain[-1]]))
        return chain[::-1]


def _wording(board: Board, claim: Claim, is_true: bool) -> str:
    symbol = board.symbols[claim[0]]
    cells = claim[1]
    if cells.bit_count() == 1:
        return f"{board.geometry.names(cells)} is {'' if is_true else 'not '}{symbol}"
    return f"{'one' if is_true else 'none'} of {board.geometry.names(cells)} is {symbol}"


def _deduction(board: Board, claims: list[Claim], removed: int, most_tenths: int) -> Deduction:
    said = [_wording(board, claim, bool(at % 2)) for at, claim in enumerate(claims)]
    first, last = (_wording(board, claims[at], True) for at in (0, -1))
    anchors = [digit * board.geometry.area + only_bit(cells) for digit, cells in claims]
    verdict = f"Either {first} or {last}." if first != last else f"In any case, {first}."
    lines = [f"1. If {said[0]}, then {said[1]}."]
    lines += (
        f"{at // 2 + 1}. Then {said[at]}, so {said[at + 1]}." for at in range(2, len(said), 2)
    )
    nodes = [board.of(*claim) for claim in claims]
    links = [eureka.strong(board, *nodes[at : at + 2]) for at in range(0, len(nodes), 2)]
    return Deduction(
        "\n".join([*lines, verdict]),
        removed,
        notation="-".join(links) + eureka.conclusion(board, removed),
        cells=reduce(or_, (cells for _, cells in claims)),
        marks=reduce(or_, nodes),
        links=[(a, b, at % 2 == 0) for at, (a, b) in enumerate(pairwise(anchors))],
        harder_by=min(most_tenths, sum(len(claims) > length for length in LONGER_THAN)) / 10,
    )


def _chains(
    board: Board, link_sets: Iterable[Iterable[Link]], most_tenths: int
) -> Iterator[Deduction]:
    """The chains within any one set of links: first the shortest, then all of them.

    Length raises a chain's rating by at most `most_tenths` of a point.
    """

    def deduction(graph: _Graph, chain: list[int]) -> Deduction:
        removed = graph.rules_out[chain[0]] & graph.rules_out[chain[-1]]
        return _deduction(board, [graph.claims[claim] for claim in chain], removed, most_tenths)

    graphs = [_Graph(board, links) for links in link_sets]
    starts = [(graph, start) for graph in graphs for start in range(len(graph.claims))]
    best: tuple[_Graph, list[int]] | None = None
    for graph, start in starts:
        if board.budget.spent:
            return
        longest = len(best[1]) - 1 if best else ANY_LENGTH
        if chain := next(graph.chains_from(start, longest), None):
            best = graph, chain
    if best:
        yield deduction(*best)
        yield from (
            deduction(graph, each) for graph, at in starts for each in graph.chains_from(at)
        )


def x_chain(board: Board) -> Iterator[Deduction]:
    """Chains of one digit throughout."""
    digits = [d for d in board.digits if ("x-chain", board.places[d]) not in board.searched_in_vain]
    found = _chains(board, (_in_units(board, digit) for digit in digits), 1)
    if first := next(found, None):
        yield first
        yield from found
    elif not board.budget.spent:
        board.searched_in_vain.update(("x-chain", board.places[digit]) for digit in digits)


def xy_chain(board: Board) -> Iterator[Deduction]:
    """Chains through cells with two digits."""
    return _chains(board, [_in_cells(board)], 3)


def _all_links(board: Board, *, grouped: bool) -> Iterator[Link]:
    yield from _in_cells(board)
    for digit in board.digits:
        yield from _in_units(board, digit, grouped=grouped)


def alternating_chain(board: Board) -> Iterator[Deduction]:
    """Chains of any strong links between single cells."""
    return _chains(board, [_all_links(board, grouped=False)], 3)


def grouped_chain(board: Board) -> Iterator[Deduction]:
    """Chains whose claims may be about the cells that a box and a line share."""
    return _chains(board, [_all_links(board, grouped=True)], 1)
