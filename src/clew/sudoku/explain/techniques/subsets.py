"""Locked candidates, and naked and hidden subsets."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.geometry import Unit, bits


class Lock(NamedTuple):
    """In `unit`, `digits` can go only in `cells`."""

    unit: Unit
    digits: int
    cells: int
    removed: int
    reason: str


@lru_cache(maxsize=1 << 13)
def groups(
    keys: Sequence[int], masks: tuple[int, ...], size: int, most: int
) -> list[tuple[int, int]]:
    """Every choice of `size` masks that have at most `most` bits between them.

    Each is given as its keys, as a set of bits, and its union. Results are cached, since a step
    leaves most units as they were.
    """
    small = [
        (1 << key, mask)
        for key, mask in zip(keys, masks, strict=True)
        if 0 < mask.bit_count() <= most
    ]
    partial = [(0, 0, 0)]  # where to go on from, the keys so far, and their union
    for wanted in range(size, 0, -1):
        partial = [
            (at + 1, chosen | small[at][0], joined)
            for start, chosen, union in partial
            for at in range(start, len(small) - wanted + 1)
            if (joined := union | small[at][1]).bit_count() <= most
        ]
    return [(chosen, union) for _, chosen, union in partial]


def locked_candidates(board: Board, units: list[Unit]) -> Iterator[Lock]:
    """A digit whose places in one unit all lie in a second is ruled out of the rest of that."""
    geometry = board.geometry
    for unit in units:
        for digit in board.digits:
            cells = board.places[digit] & unit.mask
            if 2 <= cells.bit_count() <= geometry.most_shared:
                for other in geometry.units_holding(cells):
                    if removed := board.of(digit, other.mask & ~unit.mask):
                        where = f"{geometry.names(cells, 'or')}, in {other}"
                        reason = f"In {unit}, the {board.symbols[digit]} can go only at {where}."
                        yield Lock(unit, 1 << digit, cells, removed, reason)


def hidden_sets(board: Board, size: int) -> Iterator[Lock]:
    """Some digits that have only as many places in a unit leave no room there for others."""
    for unit in board.geometry.units:
        if (board.open & unit.mask).bit_count() > size:
            places = tuple([each & unit.mask for each in board.places])
            for digits, cells in groups(board.digits, places, size, size):
                if removed := board.at(cells, ~digits):
                    where = f"{board.geometry.names(cells)}, so they fill those cells"
                    reason = f"In {unit}, the digits {board.spell(digits)} can go only at {where}."
                    yield Lock(unit, digits, cells, removed, reason)


def _deductions(board: Board, locks: Iterator[Lock]) -> Iterator[Deduction]:
    for unit, digits, cells, removed, reason in locks:
        yield Deduction(reason, removed, cells=unit.mask, marks=board.at(cells, digits))


def pointing(board: Board) -> Iterator[Deduction]:
    """A digit's places in a box lie in one line, so the rest of the line loses it."""
    return _deductions(board, locked_candidates(board, board.geometry.boxes))


def claiming(board: Board) -> Iterator[Deduction]:
    """A digit's places in a line lie in one box, so the rest of the box loses it."""
    return _deductions(
        board, locked_candidates(board, board.geometry.lines + board.geometry.extras)
    )


def hidden_subset(board: Board, size: int) -> Iterator[Deduction]:
    return _deductions(board, hidden_sets(board, size))


def naked_subset(board: Board, size: int) -> Iterator[Deduction]:
    """Some cells of a unit that have only as many digits between them use those digits up."""
    geometry = board.geometry
    for unit in geometry.units:
        if (board.open & unit.mask).bit_count() <= size:
            continue
        for cells, digits in groups(unit.cells, board.options_in(unit), size, size):
            if board.at(unit.mask & ~cells, digits):
                units = geometry.units_holding(cells)
                yield Deduction(
                    f"{geometry.names(cells)} can hold only {board.spell(digits)}"
                    f" between them, which"
                    f" uses those digits up in {' and '.join(map(str, units))}.",
                    board.at(geometry.seen_by_all(cells), digits),
                    cells=cells,
                    marks=sum(board.of(digit, cells) for digit in bits(digits)),
                )
