"""Shortest paths: set the flood kernels up, and run them a slice at a time."""

from typing import Any

import numpy as np

from clew.jit import Array, Kernel
from clew.jit.kernel import viewed
from clew.maze._kernel import flood as kernel
from clew.search import Status
from clew.search.budget import Budget

INTERPRETED_TILES = 300_000  # Python floods this many while Numba would be loading
SLICE = 1 << 20

_breadth_first = Kernel(kernel.breadth_first, "the maze solver")
_dijkstra = Kernel(kernel.dijkstra, "the diagonal maze solver")
_walk_back = Kernel(kernel.walk_back, "the path tracer")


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
        self._width, self._diagonal = cols + 2, diagonal
        self._grid = np.full((rows + 2, cols + 2), kernel.WALL, np.uint8)
        np.multiply(walls, np.uint8(kernel.WALL), out=self._grid[1:-1, 1:-1])
        marks, firsts = self._grid.ravel(), self._flat(starts)
        ends = firsts[:0] if goals is None else self._flat(goals)
        marks[ends] = kernel.GOAL
        self._end = next(iter(np.intersect1d(firsts, ends).tolist()), -1)
        marks[firsts] = kernel.START
        costs = np.full(
            marks.size if diagonal or measure else 0,
            np.inf if diagonal else -1,
            np.float64 if diagonal else np.int32,
        )
        costs[firsts[: len(costs)]] = 0
        room = len(firsts) + min(SLICE, marks.size) + 16
        queue = np.empty(room * (1 + diagonal), np.int32)
        queue[: len(firsts)] = firsts
        steps = np.array([down * self._width + right for down, right in kernel.DIRECTIONS])
        keys = np.zeros(len(queue) * diagonal)
        self._state = kernel.State(
            marks, costs, queue, keys, steps, np.array([0, len(firsts), room, room])
        )

    def _flat(self, tiles: Array) -> Array:
        flat: Array = (tiles.reshape(-1, 2) + 1) @ np.array([self._width, 1])
        return flat

    def _call(self, entry: Kernel[..., Any], budget: Budget, *args: Any) -> Any:
        if entry.may_interpret and self._grid.size <= INTERPRETED_TILES // (1 + 4 * self._diagonal):
            return entry.interpreted(*map(viewed, args))
        with budget.paused():
            entry.load(*args)
        return entry(*args)

    def run(self, budget: Budget) -> Status:
        while self._end < 0:
            if budget.spent:
                return Status.TIMEOUT
            outcome = self._call(
                _dijkstra if self._diagonal else _breadth_first, budget, self._state
            )
            if outcome == kernel.EXHAUSTED:
                return Status.IMPOSSIBLE
            if outcome == kernel.FULL:
                self._make_room()
            self._end = int(max(outcome, -1))
        return Status.SOLVED

    def _make_room(self) -> None:
        """Move what is still queued to the front, and leave a slice's worth of space after it."""
        state = self._state
        spans = [slice(*ends) for ends in state.ends.reshape(2, 2)[: 1 + self._diagonal]]
        sizes = [span.stop - span.start for span in spans]
        room = max(sizes) + SLICE
        queue, keys = (
            np.empty(room * len(spans), np.int32),
            np.empty(room * len(spans) * self._diagonal),
        )
        for number, (span, size) in enumerate(zip(spans, sizes, strict=True)):
            moved = slice(number * room, number * room + size)
            queue[moved], keys[moved] = state.queue[span], state.keys[span]
            state.ends[2 * number : 2 * number + 2] = moved.start, moved.stop
        self._state = state._replace(queue=queue, keys=keys)

    def path(self) -> Array:
        """From a start to the goal that was met; empty if none was."""
        pieces, end = [np.zeros(0, np.int64)], self._end
        while end >= 0:
            piece = np.empty(min(SLICE, self._grid.size) + 1, np.int64)
            piece[0] = end
            length = self._call(_walk_back, Budget(), self._state.marks, self._state.steps, piece)
            end = int(piece[-1]) if length == len(piece) else -1
            pieces.append(piece[: length - (end >= 0)])
        return np.column_stack(
            np.divmod(np.concatenate(pieces)[::-1] - self._width - 1, self._width)
        )

    def seen(self) -> Array:
        seen: Array = self._grid[1:-1, 1:-1] >= kernel.START
        return seen

    def distances(self) -> Array:
        costs = self._state.costs.reshape(self._grid.shape)[1:-1, 1:-1]
        return np.where(np.isinf(costs), -1, costs) if self._diagonal else costs
