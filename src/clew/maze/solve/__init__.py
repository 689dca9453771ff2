"""Find a way through a maze."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.maze.ends import Doubt, ends_of
from clew.maze.grid import DIRECTIONS, SEE_IT, Cell, Maze, checked_cell, is_guessed, tile_of
from clew.maze.solve import graph, textbook
from clew.maze.solve.flood import Flood
from clew.maze.tiled import TiledMaze, checked_number, tiling_under
from clew.search import Action, Status
from clew.search.budget import Budget, checked_limit

Method = Literal["shortest", "stack", "recursive", "labels"]
AnyMaze = Maze | TiledMaze
End = Cell | int | None


@dataclass(frozen=True, eq=False)
class Route:
    """A way through a maze, or the lack of one.

    `path` is an (n, 2) array of rows and columns. `length` counts moves, or is their cost. `tried`
    is true for each cell that the search entered and that is not on the path. In a tiled maze, the
    path is the cells' numbers.
    """

    status: Status
    maze: Any = field(repr=False)  # a Maze or a TiledMaze
    path: Array = field(repr=False)
    length: float | None
    tried: Array = field(repr=False)

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        if (self.status, self.maze, self.length) != (other.status, other.maze, other.length):
            return False
        return np.array_equal(self.path, other.path) and np.array_equal(self.tried, other.tried)

    def __hash__(self) -> int:
        return hash((self.status, self.maze, self.length))

    def __str__(self) -> str:
        from clew.maze.formats.writing import _route_as_text

        return _route_as_text(self)

    def _repr_svg_(self) -> str:
        from clew.maze.picture import picture

        return picture(self, tried=not len(self.path)).svg()


class Step(NamedTuple):
    """`TRY` enters a cell, `depth` moves from the start, and `UNDO` steps back out of it."""

    action: Action
    depth: int
    cell: Cell | int


def _check(maze: AnyMaze, diagonal: bool) -> None:
    if not isinstance(maze, AnyMaze):
        raise InputError("expected a Maze", hint="make one with Maze, parse or read")
    if diagonal and (isinstance(maze, TiledMaze) or maze.lattice):
        raise InputError("a maze with walls between its cells has no diagonal moves")


def _ends(maze: AnyMaze, start: Any, goal: Any) -> tuple[Any, tuple[Any, ...]]:
    """The start and the goals, as given or else as the maze has them."""
    if isinstance(maze, Maze):
        return ends_of(maze, start, goal)
    first = maze.start if start is None else checked_number(maze, start, "start")
    return first, (maze.goal if goal is None else checked_number(maze, goal, "goal"),)


def _none_tried(maze: AnyMaze) -> Array:
    return np.zeros(maze.shape if isinstance(maze, Maze) else len(tiling_under(maze)), bool)


def moves_in(maze: AnyMaze, diagonal: bool) -> textbook.Moves:
    """A function that gives the open neighbours of a cell."""
    if isinstance(maze, TiledMaze):
        return lambda cell: iter(maze.ways_from(cell))
    rows, cols = maze.shape
    walls = maze.walls.data
    scale = 2 if maze.lattice else 1  # tiles from one cell to the next
    offset = scale - 1
    directions = DIRECTIONS if diagonal else DIRECTIONS[:4]

    def moves(cell: Cell) -> Iterator[Cell]:
        row, col = cell
        y, x = scale * row + offset, scale * col + offset
        for down, right in directions:
            if 0 <= row + down < rows and 0 <= col + right < cols:
                # A diagonal move needs both of the tiles beside it, as in Moving AI's benchmarks.
                beside = walls[y + down, x] or walls[y, x + right]
                if not (beside or walls[y + scale * down, x + scale * right]):
                    yield row + down, col + right

    return moves


def _steps(maze: AnyMaze, start: End, goal: End, method: Method, diagonal: bool) -> textbook.Steps:
    """The steps of a textbook method, as far as its answer."""
    _check(maze, diagonal)
    if method not in ("stack", "recursive", "labels"):
        raise InputError(
            f"the method must be stack, recursive or labels, not {method!r}",
            hint="shortest has no trace",
        )
    first, goals = _ends(maze, start, goal)
    steps: textbook.Steps = getattr(textbook, method)(moves_in(maze, diagonal), first, set(goals))

    def until_done() -> textbook.Steps:
        for action, path in steps:
            yield action, path
            if action is Action.SOLUTION and method != "labels":
                return

    return until_done()


def trace(
    maze: AnyMaze,
    start: End = None,
    goal: End = None,
    *,
    method: Method = "stack",
    diagonal: bool = False,
) -> Iterator[Step]:
    """Each step of a textbook method, lazily."""
    steps = _steps(maze, start, goal, method, diagonal)
    return (Step(action, len(path) - 1, path[-1]) for action, path in steps)


def route_along(
    maze: AnyMaze,
    cells: Array | list[Any],
    tried: Array,
    diagonal: bool,
    status: Status = Status.IMPOSSIBLE,
) -> Route:
    """The route through these cells. `status` is for when there are none."""
    path = np.asarray(cells, np.int64).reshape(-1, *[2] * (tried.ndim - 1))
    if not len(path):
        if status is Status.IMPOSSIBLE and isinstance(maze, Maze) and is_guessed(maze):
            raise Doubt("no way was found, but the picture may have been misread", hint=SEE_IT)
        return Route(status, maze, path, None, tried)
    tried[(path,) if path.ndim == 1 else tuple(path.T)] = False
    length: float = len(path) - 1
    if diagonal:
        length += (math.sqrt(2) - 1) * int(np.diff(path, axis=0).all(axis=1).sum())
    return Route(Status.SOLVED, maze, path, length, tried)


def _shortest(
    maze: AnyMaze, start: Any, goals: tuple[Any, ...], diagonal: bool, budget: Budget
) -> Route:
    if isinstance(maze, TiledMaze):
        seen = _none_tried(maze)
        if budget.spent:
            return route_along(maze, [], seen, diagonal, Status.TIMEOUT)
        came_from = graph.breadth_first(maze, start, goals[0])
        seen[list(came_from)] = True
        return route_along(maze, graph.path_to(goals[0], came_from), seen, diagonal)
    flood = Flood(maze.walls, tile_of(maze, [start]), tile_of(maze, goals), diagonal=diagonal)
    status = flood.run(budget)
    tiles = flood.path()
    seen = flood.seen()
    if maze.lattice:
        tiles = tiles[::2] // 2
        seen = seen[1::2, 1::2]
    return route_along(maze, tiles, seen, diagonal, status)


def solve(
    maze: AnyMaze,
    start: End = None,
    goal: End = None,
    *,
    method: Method = "shortest",
    diagonal: bool = False,
    timeout: float | None = None,
) -> Route:
    """A path from the start to a goal. `start` and `goal` override the maze's own."""
    budget = Budget(timeout)
    if method == "shortest":
        _check(maze, diagonal)
        return _shortest(maze, *_ends(maze, start, goal), diagonal, budget)
    steps = _steps(maze, start, goal, method, diagonal)
    best: list[Cell] = []
    tried = _none_tried(maze)
    for action, path in steps:
        if budget.spent:
            return route_along(maze, [], tried, diagonal, Status.TIMEOUT)
        tried[path[-1]] = True
        if action is Action.SOLUTION:
            best = list(path)
    return route_along(maze, best, tried, diagonal)


def paths(
    maze: AnyMaze,
    start: End = None,
    goal: End = None,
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
    first, goals = _ends(maze, start, goal)
    moves = moves_in(maze, diagonal)
    ends = set(goals)
    nothing = _none_tried(maze)
    blocked: set[Cell] = set()
    ahead: list[Cell] = []  # the rest of the next path, last cell first

    def free_moves(cell: Cell) -> Iterator[Cell]:
        return (near for near in moves(cell) if near not in blocked)

    def leads_out(cell: Cell) -> bool:
        """Whether a goal can be reached from here, off the path so far.

        A plain depth-first search finds the very path that comes next, so that is followed.
        """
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
        """The moves that lead out, so that a dead end with loops is not walked in every way."""
        return filter(leads_out, free_moves(cell))

    def routes() -> Iterator[Route | None]:
        for action, path in textbook.stack(useful_moves, first, ends, every_path=True):
            if action is Action.UNDO:
                blocked.discard(path[-1])
            else:
                blocked.add(path[-1])
            if action is Action.SOLUTION:
                yield route_along(maze, path, nothing, diagonal)
            else:
                yield None  # a chance to look at the clock

    return islice(budget.limiting(routes()), limit)


def distances(maze: AnyMaze, start: Any = None, *, diagonal: bool = False) -> Array:
    """For each cell its distance from the start, or -1 if it cannot be reached."""
    _check(maze, diagonal)
    if isinstance(maze, TiledMaze):
        return graph.distances_from(maze, _ends(maze, start, None)[0])
    if start is not None:
        start = checked_cell(maze, start, "start")
    elif maze.start is not None:
        start = maze.start
    else:
        start, _ = ends_of(maze)
    flood = Flood(maze.walls, tile_of(maze, [start]), diagonal=diagonal, measure=True)
    flood.run(Budget())
    found = flood.distances()
    return found[1::2, 1::2] // 2 if maze.lattice else found
