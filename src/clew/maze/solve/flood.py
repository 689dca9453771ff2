"""Shortest paths: set the flood kernels up, and run them a slice at a time."""

from typing import Any

import numpy as np

from clew.jit import Array, Kernel
from clew.maze.model import DIRECTIONS
from clew.maze.solve import _kernel as kernel
from clew.search import Status
from clew.search.budget import Budget

INTERPRETED_TILES = 300_000  # Python floods this many in half a second, and so spares a compiling
INTERPRETED_DIAGONAL_TILES = INTERPRETED_TILES // 5
SLICE = 1 << 20
# Aiming at the goal pays in a large field of obstacles, but not in corridors, which are half wall.
LEAST_AIMED_TILES = 1_000_000
MOST_AIMED_WALLS = 0.36

_breadth_first = Kernel(kernel.breadth_first, "the maze solver", takes_views=True)
_aimed = Kernel(kernel.aimed, "the solver of open mazes", takes_views=True)
_dijkstra = Kernel(kernel.dijkstra, "the diagonal maze solver", takes_views=True)
_walk_back = Kernel(kernel.walk_back, "the path tracer", takes_views=True)


class Flood:
    """Spreads from some tiles, nearest first, until it meets a goal or has nowhere to go."""

    def __init__(
        self,
        walls: Array,
        starts: Array,
        goals: Array | None = None,
        *,
        diagonal: bool = False,
        measure: bool = False,
    ) -> None:
        rows, cols = walls.shape
        self._width = cols + 2
        self._diagonal = diagonal
        self._queues = 2 if diagonal else 1
        self._grid = np.full((rows + 2, cols + 2), kernel.WALL, np.uint8)
        np.multiply(walls, np.uint8(kernel.WALL), out=self._grid[1:-1, 1:-1])
        marks = self._grid.ravel()
        firsts = self._flat(starts)
        self._end: int | None = None  # the goal that has been met
        if goals is not None:
            ends = self._flat(goals)
            marks[ends] = kernel.GOAL
            self._end = next(iter(np.intersect1d(firsts, ends).tolist()), None)
        marks[firsts] = kernel.START
        self._aim = None
        is_one_way = (
            goals is not None and len(ends) == len(firsts) == 1 and not (diagonal or measure)
        )
        if (
            is_one_way
            and walls.size >= LEAST_AIMED_TILES
            and walls[::17].mean() <= MOST_AIMED_WALLS
        ):
            self._aim = int(firsts[0]), int(ends[0])
        costs: Array
        if diagonal:
            costs = np.full(marks.size, np.inf)
        else:
            costs = np.full(marks.size if measure else 0, -1, np.int32)
        if len(costs):
            costs[firsts] = 0
        room = len(firsts) + min(SLICE, marks.size) + 16
        queue, keys = self._empty_queues(room)
        queue[: len(firsts)] = firsts
        self._state = kernel.State(
            marks=marks,
            costs=costs,
            queue=queue,
            keys=keys,
            steps=np.array([down * self._width + right for down, right in DIRECTIONS]),
            ends=np.array([0, len(firsts), room, room]),
        )

    def _empty_queues(self, room: int) -> tuple[Array, Array]:
        """Space for the tiles of each queue, and for their keys if the search needs any."""
        queue = np.empty(room * self._queues, np.int32)
        return queue, np.zeros(len(queue) if self._diagonal else 0)

    def _flat(self, tiles: Array) -> Array:
        """The places of some tiles in the flat grid, which has a wall round it."""
        flat: Array = (tiles.reshape(-1, 2) + 1) @ np.array([self._width, 1])
        return flat

    def _call(self, entry: Kernel[..., Any], *args: Any) -> Any:
        most = INTERPRETED_DIAGONAL_TILES if self._diagonal else INTERPRETED_TILES
        return entry.run(*args, is_small=self._grid.size <= most)

    def run(self, budget: Budget) -> Status:
        """Flood until a goal is met, nothing is left, or the time is up."""
        if self._aim and self._end is None:
            return self._run_aimed(*self._aim, budget)
        entry = _dijkstra if self._diagonal else _breadth_first
        while self._end is None:
            if budget.spent:
                return Status.TIMEOUT
            outcome = self._call(entry, self._state)
            if outcome == kernel.EXHAUSTED:
                return Status.IMPOSSIBLE
            if outcome == kernel.FULL:
                self._make_room()
            else:
                self._end = int(outcome)
        return Status.SOLVED

    def _run_aimed(self, start: int, goal: int, budget: Budget) -> Status:
        goal_col = goal % self._width
        aim = kernel.Aim(
            marks=self._state.marks,
            now=np.empty(SLICE, np.int64),
            later=np.empty(SLICE, np.int64),
            steps=self._state.steps,
            counts=np.array([1, 0, goal_col, goal - goal_col]),
        )
        aim.now[0] = start % self._width << kernel.COLUMN_SHIFT | start
        while not budget.spent:
            outcome = self._call(_aimed, aim)
            if outcome == kernel.EXHAUSTED:
                return Status.IMPOSSIBLE
            if outcome != kernel.FULL:
                self._end = int(outcome)
                return Status.SOLVED
            if aim.counts[:2].max() > len(aim.now) // 2:
                aim = aim._replace(now=np.tile(aim.now, 2), later=np.tile(aim.later, 2))
        return Status.TIMEOUT

    def _make_room(self) -> None:
        """Move what is still queued to the front, and leave a slice's worth of space after it."""
        state = self._state
        spans = [slice(*ends) for ends in state.ends.reshape(2, 2)[: self._queues]]
        sizes = [span.stop - span.start for span in spans]
        room = max(sizes) + SLICE
        queue, keys = self._empty_queues(room)
        for number, (span, size) in enumerate(zip(spans, sizes, strict=True)):
            moved = slice(number * room, number * room + size)
            queue[moved] = state.queue[span]
            keys[moved] = state.keys[span]
            state.ends[2 * number : 2 * number + 2] = moved.start, moved.stop
        self._state = state._replace(queue=queue, keys=keys)

    def path(self) -> Array:
        """The tiles from a start to the goal that was met; none if no goal was."""
        pieces = [np.zeros(0, np.int64)]
        end = self._end
        while end is not None:
            piece = np.empty(min(SLICE, self._grid.size) + 1, np.int64)
            piece[0] = end
            length = self._call(_walk_back, self._state.marks, self._state.steps, piece)
            if length == len(piece):  # there may be more, which begins with this piece's last tile
                end = int(piece[-1])
                pieces.append(piece[:-1])
            else:
                end = None
                pieces.append(piece[:length])
        tiles = np.concatenate(pieces)[::-1] - self._width - 1
        return np.column_stack(np.divmod(tiles, self._width))

    def seen(self) -> Array:
        """True for each tile that has been reached."""
        seen: Array = self._grid[1:-1, 1:-1] >= kernel.START
        return seen

    def distances(self) -> Array:
        """Each tile's distance from a start, or -1 if it has not been reached."""
        costs = self._state.costs.reshape(self._grid.shape)[1:-1, 1:-1]
        return np.where(np.isinf(costs), -1, costs) if self._diagonal else costs


def reached(walls: Array, starts: Array) -> Array:
    """True for each tile that some start leads to."""
    flood = Flood(walls, starts)
    flood.run(Budget())
    return flood.seen()
