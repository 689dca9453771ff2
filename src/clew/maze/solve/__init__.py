"""Find a way through a maze."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from clew.errors import InputError, one_of
from clew.jit import Array
from clew.maze.model import AnyMaze, Cell, End, MisreadPicture, Puzzle, as_maze
from clew.maze.solve import textbook
from clew.records import Record, record
from clew.search import Action, Status
from clew.search.budget import Budget, checked_limit

Method = Literal["shortest", "stack", "recursive", "labels"]


@dataclass(frozen=True, eq=False)
class Route:
    """A way through a maze, or the lack of one.

    `path` is an (n, 2) array of rows and columns. `length` counts moves, or is their cost. `tried`
    is true for each cell that the search entered and that is not on the path. In a tiled maze, the
    path is the cells' numbers.
    """

    status: Status
    maze: AnyMaze = field(repr=False)
    path: Array = field(repr=False)
    length: float | None
    tried: Array = field(repr=False)
    puzzle: AnyMaze = field(repr=False)  # the maze, with any ends that were given for its own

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

    def to_dict(self) -> Record:
        """What `clew maze solve --json` prints."""
        ends = {"ends": self.maze.scan.ends} if self.maze.scan else {}
        return record(status=self.status, length=self.length, path=self.path, **ends)

    def __str__(self) -> str:
        return self.maze.text(self.path, None if self else self.tried)

    def _repr_svg_(self) -> str:
        return self.maze.picture(self.path, None if self else self.tried).svg()


class Step(NamedTuple):
    """`TRY` enters a cell, `depth` moves from the start, and `UNDO` steps back out of it."""

    action: Action
    depth: int
    cell: Cell | int

    def to_dict(self) -> Record:
        return record(**self._asdict())


def _steps(maze: AnyMaze, start: End, goal: End, method: Method, diagonal: bool) -> textbook.Steps:
    """The steps of a textbook method, as far as its answer."""
    if one_of("the method", method, get_args(Method)) == "shortest":
        raise InputError(
            "shortest has no trace", hint="the method must be stack, recursive or labels"
        )
    first, goals = maze.ends(start, goal)
    steps: textbook.Steps = getattr(textbook, method)(maze.moves(diagonal), first, set(goals))

    def until_done() -> textbook.Steps:
        for action, path in steps:
            yield action, path
            if action is Action.SOLUTION and method != "labels":
                return

    return until_done()


def trace(
    maze: Puzzle,
    start: End = None,
    goal: End = None,
    *,
    method: Method = "stack",
    diagonal: bool = False,
) -> Iterator[Step]:
    """Each step of a textbook `method`, lazily. The other arguments are those of `solve`."""
    steps = _steps(as_maze(maze), start, goal, method, diagonal)
    return (Step(action, len(path) - 1, path[-1]) for action, path in steps)


def _route_along(
    maze: AnyMaze,
    puzzle: AnyMaze,
    cells: Array | list[Any],
    tried: Array,
    diagonal: bool,
    status: Status = Status.IMPOSSIBLE,
) -> Route:
    """The route through these cells. `status` is for when there are none."""
    path = np.asarray(cells, np.int64).reshape(-1, *[2] * (tried.ndim - 1))
    if not len(path):
        if status is Status.IMPOSSIBLE and maze.is_pixels:
            raise MisreadPicture("no way was found, but the picture may have been misread")
        return Route(status, maze, path, None, tried, puzzle)
    tried[(path,) if path.ndim == 1 else tuple(path.T)] = False
    length: float = len(path) - 1
    if diagonal:
        length += (math.sqrt(2) - 1) * int(np.diff(path, axis=0).all(axis=1).sum())
    return Route(Status.SOLVED, maze, path, length, tried, puzzle)


def solve(
    maze: Puzzle,
    start: End = None,
    goal: End = None,
    *,
    method: Method = "shortest",
    diagonal: bool = False,
    timeout: float | None = None,
) -> Route:
    """A path through a `maze`, from its start to a goal. `start` and `goal` override its own.

    The `method` is "shortest", or one of the textbook's. `diagonal` allows moves that cost √2.
    After `timeout` seconds, the result's status says that time ran out.
    """
    budget = Budget(timeout)
    maze = as_maze(maze)
    puzzle = maze.with_ends(start, goal)
    if method == "shortest":
        status, way, seen = maze.shortest(*maze.ends(start, goal), diagonal, budget)
        return _route_along(maze, puzzle, way, seen, diagonal, status)
    steps = _steps(maze, start, goal, method, diagonal)
    best: list[End] = []
    tried = maze.no_cells()
    for action, path in steps:
        if budget.spent:
            return _route_along(maze, puzzle, [], tried, diagonal, Status.TIMEOUT)
        tried[path[-1]] = True
        if action is Action.SOLUTION:
            best = list(path)
    return _route_along(maze, puzzle, best, tried, diagonal)


def paths(
    maze: Puzzle,
    start: End = None,
    goal: End = None,
    *,
    diagonal: bool = False,
    limit: int | None = None,
    timeout: float | None = None,
) -> Iterator[Route]:
    """Every path through a `maze` that visits no cell twice, lazily, up to a `limit`.

    `start`, `goal` and `diagonal` are as for `solve`. Raises `OutOfTime` after `timeout` seconds.
    """
    budget = Budget(timeout)
    limit = checked_limit(limit)
    maze = as_maze(maze)
    puzzle = maze.with_ends(start, goal)
    first, goals = maze.ends(start, goal)
    moves = maze.moves(diagonal)
    ends = set(goals)
    nothing = maze.no_cells()
    blocked: set[End] = set()
    ahead: list[End] = []  # the rest of the next path, last cell first

    def free_moves(cell: End) -> Iterator[End]:
        return (near for near in moves(cell) if near not in blocked)

    def leads_out(cell: End) -> bool:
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

    def useful_moves(cell: End) -> Iterator[End]:
        """The moves that lead out, so that a dead end with loops is not walked in every way."""
        return filter(leads_out, free_moves(cell))

    def routes() -> Iterator[Route | None]:
        for action, path in textbook.stack(useful_moves, first, ends, every_path=True):
            if action is Action.UNDO:
                blocked.discard(path[-1])
            else:
                blocked.add(path[-1])
            if action is Action.SOLUTION:
                yield _route_along(maze, puzzle, path, nothing, diagonal)
            else:
                yield None  # a chance to look at the clock

    return islice(budget.limiting(routes()), limit)


def distances(maze: Puzzle, start: End = None, *, diagonal: bool = False) -> Array:
    """For each cell of a `maze` its distance from the `start`, or -1 if it cannot be reached.

    With `diagonal` moves, each of those costs √2.
    """
    maze = as_maze(maze)
    if start is not None:
        start = maze.checked_cell(start, "start")
    elif maze.start is not None:
        start = maze.start
    else:
        start, _ = maze.ends()
    return maze.distances(start, diagonal)
