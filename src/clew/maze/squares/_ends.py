"""Where a maze starts and ends, when it does not say so itself."""

from typing import TYPE_CHECKING

import numpy as np

from clew.maze.model import Cell, MissingEnd, clusters
from clew.messages import Message, Option

if TYPE_CHECKING:
    from clew.maze.squares import Maze


def _openings(maze: "Maze") -> list[list[Cell]]:
    """The gaps in the border, each as its cells, in reading order."""
    walls = maze.walls
    height, width = walls.shape
    border: set[Cell] = set()
    for row in (0, height - 1):
        border.update((row, col) for col in np.flatnonzero(~walls[row]).tolist())
    for col in (0, width - 1):
        border.update((row, col) for row in np.flatnonzero(~walls[:, col]).tolist())
    if not maze.lattice:
        return clusters(border)
    rows, cols = maze.shape
    cells = {(min(row // 2, rows - 1), min(col // 2, cols - 1)) for row, col in border}
    return [[cell] for cell in sorted(cells)]


def completed(
    maze: "Maze", start: Cell | None, goals: tuple[Cell, ...]
) -> tuple[Cell, tuple[Cell, ...]]:
    """The start and the goals, with any that is lacking told from the openings."""
    if start is not None and goals:
        return start, goals
    taken = {*goals, *maze.goals} if start is None else {start}
    free = [gap for gap in _openings(maze) if taken.isdisjoint(gap)]
    if start is None and len(free) == (1 if goals else 2):
        gap = free.pop(0)
        start = gap[len(gap) // 2]
    if start is not None and goals:
        return start, goals
    if start is not None and len(free) == 1:
        return start, tuple(free[0])
    needed = []
    if start is None:
        needed.append("start")
    if not goals:
        needed.append("goal")
    options = Message(*map(Option, needed), separator=" and ")
    if maze.scan:
        cause = f"the picture does not make its {' or '.join(needed)} plain: {maze.scan.ends}"
        raise MissingEnd(cause, hint=Message("give ", options, " in pixels"))
    cause = f"the maze does not mark its {' or '.join(needed)}"
    raise MissingEnd(cause, hint=Message("give ", options))
