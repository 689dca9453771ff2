"""Cells that touch."""

from clew.maze.model import Cell


def clusters(cells: set[Cell], reach: int = 1) -> list[list[Cell]]:
    """Groups of cells that touch side to side (or at a corner too, if `reach` is 2), sorted."""
    steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if 0 < abs(r) + abs(c) <= reach]
    left = set(cells)
    groups = []
    for first in sorted(cells):
        if first in left:
            left.remove(first)
            group = [first]
            for row, col in group:
                near = left.intersection((row + r, col + c) for r, c in steps)
                left -= near
                group += near
            groups.append(sorted(group))
    return groups
