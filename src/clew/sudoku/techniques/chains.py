"""Alternating chains.

A *claim* says that a digit is in one of some cells. A *strong* link joins two claims of which one
must be true, a *weak* link two that cannot both be. If a chain starts and ends with a strong link,
one of its ends is true, and whatever either would rule out is gone.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from clew.sudoku._board import Board, Deduction
from clew.sudoku.geometry import bits, only_bit

Claim = tuple[int, int]  # a digit and a set of cells
Link = tuple[Claim, Claim]
LONGER_THAN = (6, 10, 16, 24)  # a chain is a tenth harder for each of these lengths that it passes


def _in_cells(board: Board) -> Iterator[Link]:
    """A cell with two digits holds one or the other."""
    for cell in board.with_options(2):
        first, second = bits(board.options[cell])
        yield (first, 1 << cell), (second, 1 << cell)


def _in_units(board: Board, digit: int, *, grouped: bool = False) -> Iterator[Link]:
    """A digit's places in a unit fall into two parts: single cells, or where a box meets a line."""
    shape = board.shape
    for unit in shape.units:
        cells = board.places[digit] & unit.mask
        if cells.bit_count() == 2:
            yield (digit, cells & -cells), (digit, cells & cells - 1)
        elif grouped and cells:
            for other in dict.fromkeys(u for cell in bits(cells) for u in shape.units_of[cell]):
                if (rest := cells & ~other.mask) and len(shape.units_holding(rest)) > 1:
                    yield (digit, cells & other.mask), (digit, rest)


class _Graph:
    def __init__(self, board: Board, links: Iterable[Link]) -> None:
        numbers: dict[Claim, int] = {}
        self.strong: list[int] = []  # for each claim, a set of claims
        for link in links:
            a, b = (numbers.setdefault(claim, len(numbers)) for claim in link)
            self.strong += [0] * (len(numbers) - len(self.strong))
            self.strong[a] |= 1 << b
            self.strong[b] |= 1 << a
        self.claims = list(numbers)
        self.rules_out = [
            board.of(digit, board.shape.seen_by_all(cells))
            | (board.at(cells, ~(1 << digit)) if cells.bit_count() == 1 else 0)
            for digit, cells in self.claims
        ]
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

    def chains_from(self, start: int, longest: int = 1 << 30) -> Iterator[list[int]]:
        """Breadth first: the claims that are false, true, false... if `start` is false."""
        useful_ends = 0
        for candidate in bits(self.rules_out[start]):
            useful_ends |= self.ruled_out_by[candidate]
        layers, reached = [1 << start], [1 << start, 0]
        while layers[-1] and len(layers) < longest:
            is_true, following = len(layers) % 2, 0
            links = self.strong if is_true else self.weak
            for claim in bits(layers[-1]):
                following |= links[claim]
            layers.append(following & ~reached[is_true])
            reached[is_true] |= following
            for end in bits(layers[-1] & useful_ends if is_true else 0):
                chain = [end]
                for depth in range(len(layers) - 2, -1, -1):
                    links = self.weak if depth % 2 else self.strong
                    chain.append(only_bit(layers[depth] & links[chain[-1]]))
                yield chain[::-1]


def _wording(board: Board, claim: Claim, is_true: bool) -> str:
    symbol, cells = board.symbols[claim[0]], claim[1]
    if cells.bit_count() == 1:
        return f"{board.shape.names(cells)} is {'' if is_true else 'not '}{symbol}"
    return f"{'one' if is_true else 'none'} of {board.shape.names(cells)} is {symbol}"


def _deduction(board: Board, claims: list[Claim], removed: int, steps: int) -> Deduction:
    said = [_wording(board, claim, bool(at % 2)) for at, claim in enumerate(claims)]
    first, last = (_wording(board, claims[at], True) for at in (0, -1))
    anchors = [digit * board.shape.area + only_bit(cells) for digit, cells in claims]
    cells = marks = 0
    for digit, own in claims:
        cells, marks = cells | own, marks | board.of(digit, own)
    verdict = f"Either {first} or {last}." if first != last else f"In any case, {first}."
    return Deduction(
        f"If {said[0]}, then {', so '.join(said[1:])}. {verdict}",
        removed,
        cells=cells,
        marks=marks,
        links=[(a, b, at % 2 == 0) for at, (a, b) in enumerate(pairwise(anchors))],
        harder_by=min(steps, sum(len(claims) > length for length in LONGER_THAN)) / 10,
    )


def _chains(board: Board, link_sets: Iterable[Iterable[Link]], steps: int) -> Iterator[Deduction]:
    """The chains within any one set of links: first the shortest, then all of them.

    Length raises a chain's rating by at most `steps` tenths.
    """

    def deduction(graph: _Graph, chain: list[int]) -> Deduction:
        removed = graph.rules_out[chain[0]] & graph.rules_out[chain[-1]]
        return _deduction(board, [graph.claims[claim] for claim in chain], removed, steps)

    graphs = [_Graph(board, links) for links in link_sets]
    starts = [(graph, start) for graph in graphs for start in range(len(graph.claims))]
    best: tuple[_Graph, list[int]] | None = None
    for graph, start in starts:
        if board.budget.spent:
            return
        if chain := next(graph.chains_from(start, len(best[1]) - 1 if best else 1 << 30), None):
            best = graph, chain
    if best:
        yield deduction(*best)
        yield from (
            deduction(graph, each) for graph, at in starts for each in graph.chains_from(at)
        )


def x_chain(board: Board) -> Iterator[Deduction]:
    """One digit throughout."""
    digits = [d for d in board.digits if ("x-chain", board.places[d]) not in board.barren]
    found = _chains(board, (_in_units(board, digit) for digit in digits), 1)
    if first := next(found, None):
        yield first
        yield from found
    elif not board.budget.spent:
        board.barren.update(("x-chain", board.places[digit]) for digit in digits)


def xy_chain(board: Board) -> Iterator[Deduction]:
    """Cells with two digits throughout."""
    return _chains(board, [_in_cells(board)], 3)


def _all_links(board: Board, *, grouped: bool) -> Iterator[Link]:
    yield from _in_cells(board)
    for digit in board.digits:
        yield from _in_units(board, digit, grouped=grouped)


def alternating_chain(board: Board) -> Iterator[Deduction]:
    return _chains(board, [_all_links(board, grouped=False)], 3)


def grouped_chain(board: Board) -> Iterator[Deduction]:
    return _chains(board, [_all_links(board, grouped=True)], 1)
