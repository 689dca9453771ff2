"""A maze whose cells are not squares."""

import operator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.jit import Array
from clew.maze.marks import PAGE
from clew.maze.model import AnyMaze, End, Moves, read_only, refuse_diagonals
from clew.maze.tiled import _drawing, _outline, writing
from clew.maze.tiling import BEYOND, Tiling
from clew.records import Record, record
from clew.search import Status
from clew.search.budget import Budget
from clew.search.graphs import breadth_first, path_to

MOST_SHOWN = 2500  # cells, in the workbench
NARROWEST, WIDEST = 6.0, 34.0  # points, of a corridor in a picture


class TiledMaze(AnyMaze):
    """A hexagonal, triangular or round maze, as `generate` or `read` gives it.

    A cell is a number, from 0. `cells` has the x and y of each one's centre, and `passages` each
    pair that has no wall between.
    """

    def __init__(self, tiling: Tiling, passages: Array, start: int, goal: int) -> None:
        self.tiling = tiling
        self._passages = np.unique(np.sort(passages.reshape(-1, 2), axis=1), axis=0)
        super().__init__((tiling.shape, tiling.centres, self._passages), start, [goal])
        count = len(tiling)
        edges = np.sort(tiling.sides, axis=1) @ (count, 1)
        wanted = self._passages @ (count, 1)
        is_stray = ~np.isin(wanted, edges) | (self._passages >= count).any(axis=1)
        if (is_stray := is_stray | (self._passages < 0).any(axis=1)).any():
            one, other = self._passages[is_stray][0]
            raise InputError(f"there is a passage from cell {one} to {other}, which do not touch")
        self._is_passage = np.isin(edges, wanted)

    @property
    def shape(self) -> str:
        """`hex`, `triangle` or `circle`."""
        return self.tiling.shape

    @property
    def cells(self) -> Array:
        return read_only(self.tiling.centres)

    @property
    def passages(self) -> Array:
        return read_only(self._passages)

    @property
    def goal(self) -> End:
        return self.goals[0]

    @cached_property
    def _ways(self) -> list[list[int]]:
        """For each cell, those that it has a passage to, in the order of their numbers."""
        ways: list[list[int]] = [[] for _ in range(len(self.tiling))]
        for one, other in self._passages.tolist():
            ways[one].append(other)
            ways[other].append(one)
        return ways

    def __repr__(self) -> str:
        return f"<TiledMaze, a {self.shape} of {len(self.tiling):,} cells>"

    def checked_cell(self, cell: Any, name: str) -> int:
        last = len(self.tiling) - 1
        with suppress(TypeError):
            if 0 <= operator.index(cell) <= last:
                return operator.index(cell)
        raise InputError(f"the {name} must be the number of a cell, from 0 to {last}, not {cell!r}")

    def gates(self) -> list[int | None]:
        """The outer edges that are open, at the start and at the goal. A goal inside has none."""
        tiling = self.tiling
        middles = tiling.middles
        gates: list[int | None] = []
        for cell in (self.start, self.goal):
            outer = np.flatnonzero((tiling.sides[:, 0] == cell) & (tiling.sides[:, 1] == BEYOND))
            outer = outer[~np.isin(outer, [gate for gate in gates if gate is not None])]
            is_centre = (
                self.shape == "circle" and cell == self.goal and not tiling.centres[cell].any()
            )
            if len(outer) and not is_centre:
                away = tiling.centres[cell] - tiling.centres.mean(axis=0)
                gates.append(int(outer[np.argmax((middles[outer] - tiling.centres[cell]) @ away)]))
            else:
                gates.append(None)
        return gates

    def walls(self) -> Array:
        """True for each edge that is a wall."""
        walls: Array = ~self._is_passage
        walls[[gate for gate in self.gates() if gate is not None]] = False
        return walls

    def moves(self, diagonal: bool) -> Moves:
        refuse_diagonals(diagonal)
        return lambda cell: iter(self._ways[cell])

    def no_cells(self) -> Array:
        return np.zeros(len(self.tiling), bool)

    def shortest(
        self, start: int, goals: tuple[int, ...], diagonal: bool, budget: Budget
    ) -> tuple[Status, Array, Array]:
        seen = self.no_cells()
        if budget.spent:
            return Status.TIMEOUT, np.zeros(0, int), seen
        came_from = breadth_first([start], self.moves(diagonal), goal=goals[0])
        seen[list(came_from)] = True
        path = path_to(goals[0], came_from)
        return Status.SOLVED if path else Status.IMPOSSIBLE, np.array(path, int), seen

    def distances(self, start: int, diagonal: bool) -> Array:
        distances = [-1] * len(self.tiling)
        for cell, before in breadth_first([start], self.moves(diagonal)).items():
            distances[cell] = distances[before] + 1
        return np.array(distances)

    drawing = writing.drawing
    picture = _drawing.picture
    for_print = _drawing.for_print

    def text(self, path: Array | None = None, tried: Array | None = None) -> str:
        return f"{writing.header(self)}\n{self.drawing(path, tried)}"

    def distances_text(self, distances: Array) -> str:
        numbers = (far if far >= 0 else "." for far in distances)
        return "\n".join(f"cell {cell}: {number}" for cell, number in enumerate(numbers))

    @property
    def corridor(self) -> float:
        low, high = self.tiling.bounds
        return float(min(max(PAGE / (high - low).max(), NARROWEST), WIDEST))

    def to_dict(self) -> Record:
        _, path, _ = self.shortest(self.start, self.goals, False, Budget())
        return record(
            version=writing.VERSION,
            shape=self.shape,
            size=self.tiling.size,
            cells=np.round(self.cells, writing.DECIMALS) + 0.0,  # adding clears any -0
            passages=self._passages,
            start=self.start,
            goal=self.goal,
            path=path,
            seed=self.seed,
        )

    def layout(self) -> Record:
        return {"layout": _outline.layout_of(self)}

    def to_state(self) -> Record:
        if len(self.tiling) > MOST_SHOWN:
            cause = (
                f"this maze has {len(self.tiling):,} cells, and the page shows up to {MOST_SHOWN:,}"
            )
            raise InputError(cause, hint="the command takes larger ones")
        return {"tiled": writing.header(self)}
