"""A jigsaw's regions: start from the boxes, and let neighbours trade cells."""

from collections.abc import Iterator
from functools import partial

from clew.rng import Random
from clew.search.graphs import breadth_first
from clew.sudoku.rules import boxes_of

TRADES = 2  # in one stirring, for each region
ATTEMPTS = 40  # at each trade


def neighbours(size: int, cell: int) -> Iterator[int]:
    """The cells that share a side with one."""
    row, col = divmod(cell, size)
    if row > 0:
        yield cell - size
    if col > 0:
        yield cell - 1
    if col < size - 1:
        yield cell + 1
    if row < size - 1:
        yield cell + size


def spans(size: int, cells: list[int]) -> tuple[int, int]:
    """How many rows, and how many columns, some joined cells reach over."""
    return len({cell // size for cell in cells}), len({cell % size for cell in cells})


def first_regions(size: int) -> list[int]:
    """The boxes; or where there are none, the rows."""
    return list(boxes_of(size)) or [cell // size + 1 for cell in range(size * size)]


def _cells_of(regions: list[int], region: int) -> list[int]:
    return [cell for cell, label in enumerate(regions) if label == region]


def _is_connected(size: int, cells: list[int]) -> bool:
    return len(breadth_first(cells[:1], partial(neighbours, size), set(cells))) == len(cells)


def _sprawl(size: int, cells: list[int]) -> int:
    """How much further a region reaches than those of published puzzles do."""
    return max(0, max(spans(size, cells)) - (size // 2 + 1))


def _traded(size: int, regions: list[int], random: Random) -> list[int] | None:
    """The regions after two have each given the other a cell, if both stay whole and compact."""
    given = random.below(size * size)
    one = regions[given]
    other = regions[random.choice(list(neighbours(size, given)))]
    if one == other:
        return None
    border = [
        cell
        for cell in _cells_of(regions, other)
        if any(regions[beside] == one for beside in neighbours(size, cell))
    ]
    after = list(regions)
    after[given] = other
    after[random.choice(border)] = one
    for region in (one, other):
        cells = _cells_of(after, region)
        if _sprawl(size, cells) > _sprawl(size, _cells_of(regions, region)):
            return None
        if not _is_connected(size, cells):
            return None
    return after


def stirred(size: int, regions: list[int], random: Random) -> list[int]:
    for _ in range(TRADES * size):
        trades = (_traded(size, regions, random) for _ in range(ATTEMPTS))
        regions = next(filter(None, trades), regions)
    return regions


def looks_like_a_jigsaw(size: int, regions: list[int]) -> bool:
    """Whether no region is a mere line, and at most one is still a rectangle."""
    shapes = [spans(size, _cells_of(regions, region)) for region in set(regions)]
    rectangles = sum(height * width == size for height, width in shapes)
    return all(min(shape) > 1 for shape in shapes) and rectangles <= 1
