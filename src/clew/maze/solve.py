"""Find a way through a maze."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.maze import textbook
from clew.maze._flood import Flood
from clew.maze._kernel.flood import DIRECTIONS
from clew.maze.grid import Cell, Maze
from clew.search import Action, Status
from clew.search.budget import Budget, checked_limit

Method = Literal["shortest", "stack", "recursive", "labels"]


@dataclass(frozen=True, eq=False)
class Route:
    """`path` is an (n, 2) array of rows and columns. `length` counts moves, or is their cost.

    `tried` is true for each cell that the search entered and that is not on the path.
    """

    status: Status
    maze: Maze = field(repr=False)
    path: Array = field(repr=False)
    length: float | None
    tried: Array = field(repr=False)

    def __str__(self) -> str:
        from clew.maze.writing import as_text

        return as_text(self.maze, self.path, None if len(self.path) else self.tried)

    def _repr_svg_(self) -> str:
        from clew.maze.picture import picture

        return picture(self, tried=not len(self.path)).svg()


class Step(NamedTuple):
    """`TRY` enters a cell, `depth` moves from the start, and `UNDO` steps back out of it."""

    action: Action
    depth: int
    cell: Cell


def _check(maze: Maze, diagonal: bool) -> None:
    if not isinstance(maze, Maze):
        raise InputError("expected a Maze", hint="make one with Maze, parse or read")
    if diagonal and maze.lattice:
        raise InputError("a maze with walls between its cells has no diagonal moves")


def _moves(maze: Maze, diagonal: bool) -> textbook.Moves:
    (rows, cols), walls, scale = maze.shape, maze.walls.data, 1 + maze.lattice
    directions = DIRECTIONS if diagonal else DIRECTIONS[:4]

    def moves(cell: Cell) -> Iterator[Cell]:
        row, col = cell
        y, x = scale * row + maze.lattice, scale * col + maze.lattice
        for down, right in directions:
            if 0 <= row + down < rows and 0 <= col + right < cols:
                # A diagonal move needs both of the tiles beside it, as in Moving AI's benchmarks.
                beside = walls[y + down, x] or walls[y, x + right]
                if not (beside or walls[y + scale * down, x + scale * right]):
                    yield row + down, col + right

    return moves


def _steps(
    maze: Maze, start: Cell | None, goal: Cell | None, method: Method, diagonal: bool
) -> textbook.Steps:
    _check(maze, diagonal)
    if method not in ("stack", "recursive", "labels"):
        raise InputError(
            f"the method must be stack, recursive or labels, not {method!r}",
            hint="shortest has no trace",
        )
    start, goals = maze._ends(start, goal)
    steps: textbook.Steps = getattr(textbook, method)(_moves(maze, diagonal), start, set(goals))

    def until_done() -> textbook.Steps:
        try:
            for action, path in steps:
                yield action, path
                if action is Action.SOLUTION and method != "labels":
                    return
        except RecursionError:  # the caller was already deep
            raise textbook.too_deep("stack") from None

    return until_done()


def trace(
    maze: Maze,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    method: Method = "stack",
    diagonal: bool = False,
) -> Iterator[Step]:
    """Each step of a textbook method, lazily."""
    steps = _steps(maze, start, goal, method, diagonal)
    return (Step(action, len(path) - 1, path[-1]) for action, path in steps)


def route_along(
    maze: Maze,
    cells: Array | list[Cell],
    tried: Array,
    diagonal: bool,
    status: Status = Status.IMPOSSIBLE,
) -> Route:
    """`status` is for when there is no path."""
    path = np.asarray(cells, np.int64).reshape(-1, 2)
    if not len(path):
        return Route(status, maze, path, None, tried)
    tried[path[:, 0], path[:, 1]] = False
    length: float = len(path) - 1
    if diagonal:
        length += (math.sqrt(2) - 1) * int(np.diff(path, axis=0).all(axis=1).sum())
    return Route(Status.SOLVED, maze, path, length, tried)


def solve(
    maze: Maze,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    method: Method = "shortest",
    diagonal: bool = False,
    timeout: float | None = None,
) -> Route:
    """A path from the start to a goal. `start` and `goal` override the maze's own."""
    budget = Budget(timeout)
    if method == "shortest":
        _check(maze, diagonal)
        start, goals = maze._ends(start, goal)
        flood = Flood(maze.walls, maze._tile([start]), maze._tile(goals), diagonal=diagonal)
        status = flood.run(budget)
        tiles, seen = flood.path(), flood.seen()
        if maze.lattice:
            tiles, seen = tiles[::2] // 2, seen[1::2, 1::2]
        return route_along(maze, tiles, seen, diagonal, status)
    steps = _steps(maze, start, goal, method, diagonal)
    best, tried = list[Cell](), np.zeros(maze.shape, bool)
    for action, path in steps:
        if budget.spent:
            return route_along(maze, [], tried, diagonal, Status.TIMEOUT)
        tried[path[-1]] = True
        if action is Action.SOLUTION:
            best = list(path)
    return route_along(maze, best, tried, diagonal)


def paths(
    maze: Maze,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    diagonal: bool = False,
    limit: int | None = None,
    timeout: float | None = None,
) -> Iterator[Route]:
    """Every path that visits no cell twice and stops at its first goal, lazily.

    Raises `OutOfTime` if the time runs out.
    """
    budget = Budget(timeout)
    limit = checked_limit(limit)
    _check(maze, diagonal)
    first, goals = maze._ends(start, goal)
    moves, ends, nothing = _moves(maze, diagonal), set(goals), np.zeros(maze.shape, bool)
    blocked: set[Cell] = set()
    ahead: list[Cell] = []  # the rest of the next path, last cell first

    def free_moves(cell: Cell) -> Iterator[Cell]:
        return (near for near in moves(cell) if near not in blocked)

    def leads_out(cell: Cell) -> bool:
        """A plain depth-first search finds the very path that comes next, so it is followed."""
        if not ahead:
            for action, path in textbook.stack(free_moves, cell, ends):
                if budget.spent:
                    return True
                if action is Action.SOLUTION:
                    ahead.extend(reversed(path))
                    break
        if ahead and ahead[-1] == cell:
            ahead.pop()
            return True
        return False

    def useful_moves(cell: Cell) -> Iterator[Cell]:
        """Without this, a loop-filled dead end would be walked in every possible way."""
        return filter(leads_out, free_moves(cell))

    def routes() -> Iterator[Route | None]:
        for action, path in textbook.stack(useful_moves, first, ends, every_path=True):
            (blocked.discard if action is Action.UNDO else blocked.add)(path[-1])
            yield route_along(maze, path, nothing, diagonal) if action is Action.SOLUTION else None

    return islice(budget.limiting(routes()), limit)


def distances(maze: Maze, start: Cell | None = None, *, diagonal: bool = False) -> Array:
    """For each cell its distance from the start, or -1 if it cannot be reached."""
    _check(maze, diagonal)
    start = (
        maze._checked(start, "start")
        if start is not None
        else maze.start or maze._ends(None, None)[0]
    )
    flood = Flood(maze.walls, maze._tile([start]), diagonal=diagonal, measure=True)
    flood.run(Budget())
    found = flood.distances()
    return found[1::2, 1::2] // 2 if maze.lattice else found
