"""Techniques for grids whose units or peers are not the classic ones."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.geometry import Geometry, bits, set_of, units_named

MOST_LEFT_OVER = 6  # cells on each side


class Leftovers(NamedTuple):
    """Some lines and as many regions; and the cells that only the lines, or the regions, have."""

    lines: str
    regions: str
    innies: int
    outies: int


def common_peer(board: Board) -> Iterator[Deduction]:
    """A cell that sees every place that a digit has in a unit cannot hold that digit."""
    geometry = board.geometry
    for unit in geometry.units:
        for digit in board.digits:
            places = board.places[digit] & unit.mask
            if places and (removed := board.of(digit, geometry.seen_by_all(places))):
                yield Deduction(
                    f"In {unit}, the {board.symbols[digit]} can go only at"
                    f" {geometry.names(places, 'or')}. No cell that sees all of those can have it.",
                    removed,
                    cells=unit.mask,
                    marks=board.of(digit, places),
                )


@lru_cache(maxsize=16)
def _leftovers(geometry: Geometry) -> list[Leftovers]:
    """For each run of lines, with the regions that lie most in it; those of fewest cells first."""
    found: dict[int, Leftovers] = {}
    for count in range(1, geometry.size // 2 + 1):
        for lines in (geometry.rows, geometry.columns):
            for start in range(geometry.size - count + 1):
                run = lines[start : start + count]
                band = sum(line.mask for line in run)
                regions = sorted(geometry.boxes, key=lambda box: -(box.mask & band).bit_count())
                covered = sum(region.mask for region in regions[:count])
                leftovers = Leftovers(
                    lines=units_named(run),
                    regions=units_named(sorted(regions[:count])),
                    innies=band & ~covered,
                    outies=covered & ~band,
                )
                if 0 < leftovers.innies.bit_count() <= MOST_LEFT_OVER:
                    found.setdefault(band ^ covered, leftovers)
    return sorted(found.values(), key=lambda leftovers: leftovers.innies.bit_count())


def _held(board: Board, cells: int) -> int:
    return set_of(board.cells[cell] - 1 for cell in bits(cells & ~board.open))


def _matched(board: Board, one: int, other: int) -> Iterator[tuple[str, int]]:
    """What follows for the `other` cells from their holding the same digits as `one`."""
    geometry = board.geometry
    offered = _held(board, one)
    for cell in bits(one):
        offered |= board.options[cell]
    if removed := board.at(other, ~offered):
        yield f"Only {board.spell(offered)} can be at {geometry.names(one)}.", removed
    for digit in bits(_held(board, one) & ~_held(board, other)):
        places = board.places[digit] & other
        if places.bit_count() == 1:
            removed = board.at(places, ~(1 << digit))
        else:
            removed = board.of(digit, geometry.seen_by_all(places))
        if places and removed:
            where = geometry.names(places, "or")
            yield f"One side has a {board.symbols[digit]}, so there is one at {where}.", removed


def law_of_leftovers(board: Board) -> Iterator[Deduction]:
    """Lines and as many regions hold the same digits, so the cells that they do not share do
    too."""
    geometry = board.geometry
    for lines, regions, innies, outies in _leftovers(geometry):
        for sides in ((innies, outies), (outies, innies)):
            for reason, removed in _matched(board, *sides):
                yield Deduction(
                    f"The digits of {lines} are those of {regions}. So what is left over holds the"
                    f" same digits: {geometry.names(innies)} on one side, and"
                    f" {geometry.names(outies)} on the other. {reason}",
                    removed,
                    cells=innies | outies,
                    marks=board.at(innies | outies) & ~removed,
                )
