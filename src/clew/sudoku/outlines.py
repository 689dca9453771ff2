"""The outline of some cells, as straight runs. Distances are in cells, from the grid's top left."""

from collections.abc import Iterable, Iterator
from typing import Any

from clew.search.graphs import components
from clew.sudoku.geometry import geometry_of
from clew.sudoku.rules import BOXES, Place, Rules, diagonals_of

CAGE_INSET = 0.085
Point = tuple[float, float]
# For each side of a cell, the way out of it and the way along it, as rows down and columns right.
_SIDES = (((-1, 0), (0, 1)), ((1, 0), (0, 1)), ((0, -1), (1, 0)), ((0, 1), (1, 0)))


def _moved(place: Place, way: tuple[int, int], steps: int = 1) -> Place:
    return place[0] + steps * way[0], place[1] + steps * way[1]


def runs(places: Iterable[Place], inset: float = 0) -> Iterator[tuple[Point, Point]]:
    """The two ends of each straight piece of an outline, which lies so far inside the cells'
    own."""
    cells = set(places)
    for out, along in _SIDES:
        edge = {cell for cell in cells if _moved(cell, out) not in cells}
        for first in sorted(edge):
            if _moved(first, along, -1) in edge:
                continue
            last = first
            while _moved(last, along) in edge:
                last = _moved(last, along)
            ends = []
            for (row, col), sign in ((first, -1), (last, 1)):
                turns_outwards = _moved((row, col), along, sign) in cells
                reach = sign * (0.5 + inset if turns_outwards else 0.5 - inset)
                x = col - 0.5 + out[1] * (0.5 - inset) + along[1] * reach
                y = row - 0.5 + out[0] * (0.5 - inset) + along[0] * reach
                ends.append((x, y))
            yield ends[0], ends[1]


def corners_of_pieces(places: Iterable[Place]) -> list[Place]:
    """The first cell of each piece that hangs together side to side."""
    pieces = components(places, lambda cell: (_moved(cell, out) for out, _ in _SIDES))
    return [piece[0] for piece in pieces]


def cage_labels(cages: Iterable[tuple[int | None, Iterable[Place]]]) -> Iterator[tuple[Place, str]]:
    """Each sum, in its cage's first cell. The pieces of a cage that is in several share a
    letter."""
    letters = 0
    for total, places in cages:
        first, *others = corners_of_pieces(places)
        letter = ""
        if others:
            letter = chr(ord("a") + letters % 26) * (letters // 26 + 1)
            letters += 1
        if total or letter:
            yield first, f"{total or ''}{letter}"
        yield from ((place, letter) for place in others)


def layout_of(rules: Rules) -> dict[str, Any]:
    """What a page needs to draw the rules and to see them broken, as JSON. Cells count from 0.

    The cells of each of the `groups` differ. `diagonals` and the cages' `outlines` are lines.
    """
    geometry = geometry_of(rules)
    size = rules.size
    diagonals = diagonals_of(size)
    lines = [(0, 0, size, size), (0, size, size, 0)]
    groups = [unit.cells for unit in geometry.extras] + [cage.cells for cage in geometry.cages]
    outline = [
        (*start, *end) for cage in rules.cages for start, end in runs(cage.cells, CAGE_INSET)
    ]
    return {
        "marks": marks_in_a_cell(size),
        "regions": rules.regions,
        "groups": groups + [geometry.cells_at(pair) for pair in sorted(rules.pairs)],
        "sums": [(cage.total, cage.cells) for cage in geometry.cages if cage.total],
        "tinted": [geometry.cells_at(unit) for unit in rules.units if unit not in diagonals],
        "diagonals": [
            line for line, unit in zip(lines, diagonals, strict=True) if unit in rules.units
        ],
        "outlines": [[round(each, 3) for each in line] for line in outline],
        "labels": {
            geometry.cells_at([place])[0]: label for place, label in cage_labels(rules.cages)
        },
    }


def marks_in_a_cell(size: int) -> tuple[int, int]:
    """How many pencil marks go down a cell, and across."""
    return BOXES.get(size, (2, 3) if size < 7 else (3, 3))
