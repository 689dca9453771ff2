"""A maze of square tiles."""

import base64
import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clew.errors import InputError
from clew.jit import Array
from clew.maze.model import (
    DIRECTIONS,
    AnyMaze,
    Cell,
    MissingEnd,
    Moves,
    check_size,
    read_only,
    refuse_diagonals,
)
from clew.maze.solve.flood import Flood
from clew.maze.squares import _drawing, _ends, _text
from clew.maze.squares._drawing import Drawing as Drawing
from clew.records import Record, record
from clew.search import Status
from clew.search.budget import Budget

MOST_SHOWN = 81  # tiles a side, in the workbench
_MOST_IN_REPR = 2500  # tiles


class Look(NamedTuple):
    """How a maze was written, so that its answer can be written the same way."""

    characters: Array | None = None  # one for each tile
    separator: str | None = None  # between the digits of a classic file


class Maze(AnyMaze):
    """A grid of tiles, true in `walls` where there is a wall.

    Its `start` and each of its `goals` is a row and a column. In a `lattice` maze the walls lie
    between cells: cell (r, c) is tile (2r + 1, 2c + 1), and every position and length is in cells.
    """

    def __init__(
        self,
        walls: ArrayLike,
        start: Cell | None = None,
        goals: Iterable[Cell] = (),
        *,
        lattice: bool = False,
    ) -> None:
        try:
            array = np.asarray(walls)
        except ValueError:
            raise InputError("the maze's rows must all have the same length") from None
        if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
            raise InputError("a maze is a grid of 0 and 1", hint="read text with maze.parse")
        check_size(array.size)
        self._walls = array.astype(bool)
        self._lattice = lattice
        self.look = Look()
        if array.dtype != bool and (stray := np.argwhere(array != self._walls)).size:
            raise InputError(
                f"tile {tuple(stray[0].tolist())} is neither 0 nor 1", hint="give exits as goals"
            )
        if lattice and (min(array.shape) < 3 or not array.shape[0] % 2 == array.shape[1] % 2 == 1):
            raise InputError("a lattice maze has an odd number of tiles each way, and at least 3")
        super().__init__((lattice, self._walls), start, goals)

    @property
    def walls(self) -> Array:
        return read_only(self._walls)

    @property
    def lattice(self) -> bool:
        return self._lattice

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns, of cells if it is a lattice."""
        rows, cols = self._walls.shape
        return (rows // 2, cols // 2) if self._lattice else (rows, cols)

    def __repr__(self) -> str:
        if self._walls.size > _MOST_IN_REPR:
            return "<Maze of {:,} rows and {:,} columns>".format(*self.shape)
        walls = self._walls.astype(int).tolist()
        return f"Maze({walls}, {self.start}, {list(self.goals)}, lattice={self._lattice})"

    @property
    def is_thin(self) -> bool:
        """Whether the walls lie between cells, so that lines can stand for them."""
        walls = self._walls
        return self._lattice or (
            min(walls.shape) > 2
            and walls.shape[0] % 2 == walls.shape[1] % 2 == 1
            and bool(walls[::2, ::2].all())
        )

    @property
    def has_doorways(self) -> bool:
        return self.is_thin and not self._lattice

    def written_as(self, look: Look) -> "Maze":
        """Have a maze that was just read remember how it was written."""
        self.look = look
        return self

    def places(self, cells: Any) -> Any:
        """The tile of a cell, or of each in an array."""
        return np.asarray(cells) * 2 + 1 if self._lattice else np.asarray(cells)

    def checked_cell(self, cell: Cell, name: str) -> Cell:
        try:
            row, col = map(operator.index, cell)
        except (TypeError, ValueError):
            raise InputError(f"the {name} must be a row and a column, not {cell!r}") from None
        rows, cols = self.shape
        if not (0 <= row < rows and 0 <= col < cols):
            size = f"{rows} rows and {cols} columns"
            cause = f"the {name} ({row}, {col}) is outside the maze of {size}"
            raise InputError(cause, hint="count from 0")
        if self._walls[tuple(self.places((row, col)))]:
            raise InputError(f"the {name} ({row}, {col}) is in a wall")
        return row, col

    def ends(
        self, start: Cell | None = None, goal: Cell | None = None
    ) -> tuple[Cell, tuple[Cell, ...]]:
        """As given, or else as marked, or else as the openings leave no doubt."""
        return _ends.completed(self, *self.marked_ends(start, goal))

    def moves(self, diagonal: bool) -> Moves:
        refuse_diagonals(diagonal and self._lattice)
        rows, cols = self.shape
        walls = self.walls.data
        scale = 2 if self.lattice else 1  # tiles from one cell to the next
        offset = scale - 1
        directions = DIRECTIONS if diagonal else DIRECTIONS[:4]

        def moves(cell: Cell) -> Iterator[Cell]:
            row, col = cell
            y, x = scale * row + offset, scale * col + offset
            for down, right in directions:
                if 0 <= row + down < rows and 0 <= col + right < cols:
                    # A diagonal move needs both tiles beside it, as in Moving AI's benchmarks.
                    beside = walls[y + down, x] or walls[y, x + right]
                    if not (beside or walls[y + scale * down, x + scale * right]):
                        yield row + down, col + right

        return moves

    def no_cells(self) -> Array:
        return np.zeros(self.shape, bool)

    def shortest(
        self, start: Cell, goals: tuple[Cell, ...], diagonal: bool, budget: Budget
    ) -> tuple[Status, Array, Array]:
        refuse_diagonals(diagonal and self._lattice)
        flood = Flood(self._walls, self.places([start]), self.places(goals), diagonal=diagonal)
        status = flood.run(budget)
        if self._lattice:
            return status, flood.path()[::2] // 2, flood.seen()[1::2, 1::2]
        return status, flood.path(), flood.seen()

    def distances(self, start: Cell, diagonal: bool) -> Array:
        refuse_diagonals(diagonal and self._lattice)
        flood = Flood(self._walls, self.places([start]), diagonal=diagonal, measure=True)
        flood.run(Budget())
        return flood.distances()[1::2, 1::2] // 2 if self._lattice else flood.distances()

    drawing = _text.drawing
    distances_text = _text.distances_text
    picture = _drawing.picture
    for_print = _drawing.for_print

    @property
    def corridor(self) -> float:
        return _drawing.Drawing(self).corridor

    def to_dict(self) -> Record:
        goal = next(iter(self.goals), None)
        grid = self.text().split("\n")
        return record(grid=grid, start=self.start, goal=goal, path=None, seed=self.seed)

    def layout(self) -> Record:
        """The walls as bits in base64, row after row, and the ends as tiles."""
        start, goals = self.ends()
        return record(
            size=self._walls.shape,
            walls=base64.b64encode(np.packbits(self._walls).tobytes()).decode(),
            isThin=self.is_thin,
            start=self.places(start),
            goals=self.places(goals),
        )

    def to_state(self) -> Record:
        rows, cols = self._walls.shape
        if max(rows, cols) > MOST_SHOWN:
            limit = f"the page shows up to {MOST_SHOWN}x{MOST_SHOWN}"
            cause = f"this maze has {rows}x{cols} tiles, and {limit}"
            raise InputError(cause, hint="the command takes any size")
        start = self.start
        goals = self.goals
        with suppress(MissingEnd):
            start, goals = self.ends()
        return record(
            walls=self._walls.astype(int),
            start=start and self.places(start),
            goals=self.places(goals),
            lattice=self._lattice,
        )
