"""Almost locked sets: n cells of one unit that have n + 1 digits between them."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from clew.sudoku._board import Board, Deduction
from clew.sudoku.geometry import bits
from clew.sudoku.techniques.subsets import groups


class AlmostLocked(NamedTuple):
    cells: int
    digits: int
    seen: dict[int, int]  # for each digit, its other places that see all its places here


def almost_locked_sets(board: Board, most: int) -> list[AlmostLocked]:
    """The smallest first."""
    shape, found = board.shape, dict[int, int]()
    most = min(most, 8 if shape.size <= 9 else 4)  # larger grids have too many
    units = [(unit, board.options_in(unit)) for unit in shape.units]
    for size in range(1, most + 1):
        for unit, options in units:
            if (unit.mask & board.open).bit_count() > size:
                found.update(groups(unit.cells, options, size, size + 1))
    return [
        AlmostLocked(
            cells,
            digits,
            {d: shape.seen_by_all(board.places[d] & cells) & board.places[d] for d in bits(digits)},
        )
        for cells, digits in found.items()
    ]


def _describe(board: Board, group: AlmostLocked) -> str:
    verb = "hold all but one of" if group.cells.bit_count() > 1 else "holds one of"
    return f"{board.shape.names(group.cells)} {verb} {board.spell(group.digits)}"


def als_xz(board: Board, most: tuple[int, int] = (8, 8)) -> Iterator[Deduction]:
    """Two sets that cannot both hold x: one of them holds all its other digits, z among them."""
    if not board.with_options(2) and most[0] == 1:
        return
    sets = almost_locked_sets(board, most[1])
    # For each candidate, the sets that hold it and those that see it, as bits by index.
    holding, seeing = ([[0] * board.shape.area for _ in board.digits] for _ in range(2))
    for index, group in enumerate(sets):
        for digit, seen in group.seen.items():
            for cell in bits(board.places[digit] & group.cells):
                holding[digit][cell] |= 1 << index
            for cell in bits(seen):
                seeing[digit][cell] |= 1 << index

    @cache
    def partners(digit: int, seen: int) -> tuple[int, int]:
        """The sets that have the digit only in these cells, and those that see it in one."""
        inside = outside = watching = 0
        for cell in bits(board.places[digit]):
            if seen >> cell & 1:
                inside, watching = inside | holding[digit][cell], watching | seeing[digit][cell]
            else:
                outside |= holding[digit][cell]
        return inside & ~outside, watching

    for index, a in enumerate(sets):
        if a.cells.bit_count() > most[0] or board.budget.spent:
            return
        related = {digit: partners(digit, seen) for digit, seen in a.seen.items()}
        promising = 0
        for x, z in permutations(related, 2):
            promising |= related[x][0] & (related[z][0] | related[z][1])
        for other in bits(promising >> index << index):
            links = [x for x, (linked, _) in related.items() if linked >> other & 1]
            yield from _linked(board, a, sets[other], links[:2])


def _linked(
    board: Board, a: AlmostLocked, b: AlmostLocked, links: list[int]
) -> Iterator[Deduction]:
    linking = sum(1 << x for x in links)
    shared = [z for z in bits(a.digits & b.digits) if [z] != links and a.seen[z] & b.seen[z]]
    removed = sum(board.of(z, a.seen[z] & b.seen[z]) for z in shared)
    if len(links) == 2:
        for group in (a, b):
            removed |= sum(board.of(z, group.seen[z]) for z in bits(group.digits & ~linking))
    if removed:
        held = sum(1 << z for z in shared)
        so = (
            f"{board.symbols[links[0]]}s see one another, so one set lacks that digit and holds"
            f" {board.spell(held)}"
            if len(links) == 1
            else f"{board.symbols[links[0]]}s and {board.symbols[links[1]]}s see one another, so"
            " each set holds one of those, and all its other digits"
        )
        yield Deduction(
            f"{_describe(board, a)}, and {_describe(board, b)}. Their {so}.",
            removed,
            cells=a.cells | b.cells,
            marks=board.at(a.cells | b.cells, held | linking) & ~removed,
        )
