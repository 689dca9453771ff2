"""The model of a maze whose cells are not squares."""

import operator
from functools import cached_property
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.maze.tiling import BEYOND, Tiling


class TiledMaze:
    """A hexagonal, triangular or round maze, as `generate` or `read` gives it.

    A cell is a number, from 0. `cells` has the x and y of each one's centre, and `passages` each
    pair that has no wall between.
    """

    seed = 0  # that made it, if it is new

    def __init__(self, tiling: Tiling, passages: Array, start: int, goal: int) -> None:
        self._tiling = tiling
        self._start = checked_number(self, start, "start")
        self._goal = checked_number(self, goal, "goal")
        self._passages = np.unique(np.sort(passages.reshape(-1, 2), axis=1), axis=0)
        self._passages.flags.writeable = False
        count = len(tiling)
        edges = np.sort(tiling.sides, axis=1) @ (count, 1)
        wanted = self._passages @ (count, 1)
        is_stray = ~np.isin(wanted, edges) | (self._passages >= count).any(axis=1)
        if (is_stray := is_stray | (self._passages < 0).any(axis=1)).any():
            one, other = self._passages[is_stray][0]
            raise InputError(f"there is a passage from cell {one} to {other}, which do not touch")
        self._is_passage = np.isin(edges, wanted)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._passages.flags.writeable = False  # which a pickle or a copy forgets

    @property
    def shape(self) -> str:
        """`hex`, `triangle` or `circle`."""
        return self._tiling.shape

    @property
    def cells(self) -> Array:
        return self._tiling.centres.copy()

    @property
    def passages(self) -> Array:
        return self._passages

    @property
    def start(self) -> int:
        return self._start

    @property
    def goal(self) -> int:
        return self._goal

    @cached_property
    def _ways(self) -> list[list[int]]:
        ways: list[list[int]] = [[] for _ in range(len(self._tiling))]
        for one, other in self._passages.tolist():
            ways[one].append(other)
            ways[other].append(one)
        return ways

    def ways_from(self, cell: int) -> list[int]:
        """The cells that one has a passage to, in the order of their numbers."""
        return list(self._ways[cell])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TiledMaze):
            return NotImplemented
        if (self.shape, self._start, self._goal) != (other.shape, other._start, other._goal):
            return False
        return np.array_equal(self.cells, other.cells) and np.array_equal(
            self._passages, other._passages
        )

    def __hash__(self) -> int:
        return hash((self.shape, len(self._tiling), self._start, self._goal))

    def __repr__(self) -> str:
        return f"<TiledMaze, a {self.shape} of {len(self._tiling):,} cells>"

    def __str__(self) -> str:
        from clew.maze.formats.writing import as_text

        return as_text(self)

    def _repr_svg_(self) -> str:
        from clew.maze.picture import picture

        return picture(self).svg()


def with_ends(maze: TiledMaze, start: int, goal: int) -> TiledMaze:
    return TiledMaze(tiling_under(maze), maze.passages, start, goal)


def tiling_under(maze: TiledMaze) -> Tiling:
    return maze._tiling


def checked_number(maze: TiledMaze, cell: Any, name: str) -> int:
    """A cell of the maze, or an InputError that calls it by this name."""
    last = len(maze._tiling) - 1
    try:
        if 0 <= operator.index(cell) <= last:
            return operator.index(cell)
    except TypeError:
        pass
    raise InputError(f"the {name} must be the number of a cell, from 0 to {last}, not {cell!r}")


def gates_of(maze: TiledMaze) -> list[int | None]:
    """The outer edges that are open, at the start and at the goal. A goal inside has none."""
    tiling = maze._tiling
    middles = tiling.middles
    gates: list[int | None] = []
    for cell in (maze.start, maze.goal):
        outer = np.flatnonzero((tiling.sides[:, 0] == cell) & (tiling.sides[:, 1] == BEYOND))
        outer = outer[~np.isin(outer, [gate for gate in gates if gate is not None])]
        is_centre = maze.shape == "circle" and cell == maze.goal and not tiling.centres[cell].any()
        if len(outer) and not is_centre:
            away = tiling.centres[cell] - tiling.centres.mean(axis=0)
            gates.append(int(outer[np.argmax((middles[outer] - tiling.centres[cell]) @ away)]))
        else:
            gates.append(None)
    return gates


def walls_of(maze: TiledMaze) -> Array:
    """True for each edge that is a wall."""
    walls: Array = ~maze._is_passage
    walls[[gate for gate in gates_of(maze) if gate is not None]] = False
    return walls
