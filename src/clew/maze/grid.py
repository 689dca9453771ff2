"""The maze's model."""

import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clew.errors import InputError
from clew.jit import Array

MAX_TILES = 400_000_000
_MOST_IN_REPR = 2500  # tiles
Cell = tuple[int, int]
# Down, up, left and right; then the diagonals. Each is a change of row and of column.
DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))


class Look(NamedTuple):
    """How a maze was written, so that its answer can be written the same way."""

    characters: Array | None = None  # one for each tile
    separator: str | None = None  # between the digits of a classic file
    image: Any = None  # the picture that it was read from
    corridor: int = 1  # in pixels
    outside: Array | None = None  # the pixels that were taken to be no part of the maze
    ends: str = ""  # what was taken for the start and the goal, in words


def check_size(tiles: int, file: str | None = None) -> None:
    """Refuse a maze with too many tiles."""
    if tiles > MAX_TILES:
        raise InputError(f"about {tiles:,} tiles is past the limit of {MAX_TILES:,}", file=file)


class Maze:
    """A grid of tiles, true in `walls` where there is a wall.

    In a `lattice` maze the walls lie between cells: cell (r, c) is tile (2r + 1, 2c + 1), and
    every position and length is in cells.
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
        self._look = Look()
        if array.dtype != bool and (stray := np.argwhere(array != self._walls)).size:
            raise InputError(
                f"tile {tuple(stray[0].tolist())} is neither 0 nor 1", hint="give exits as goals"
            )
        if lattice and (min(array.shape) < 3 or not array.shape[0] % 2 == array.shape[1] % 2 == 1):
            raise InputError("a lattice maze has an odd number of tiles each way, and at least 3")
        self._walls.flags.writeable = False
        self._start = None if start is None else checked_cell(self, start, "start")
        self._goals = tuple(checked_cell(self, goal, "goal") for goal in goals)

    @property
    def walls(self) -> Array:
        return self._walls

    @property
    def lattice(self) -> bool:
        return self._lattice

    @property
    def start(self) -> Cell | None:
        return self._start

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self._goals

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns, of cells if it is a lattice."""
        rows, cols = self._walls.shape
        return (rows // 2, cols // 2) if self._lattice else (rows, cols)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._walls.flags.writeable = False  # which a pickle or a copy forgets

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        marks = [(each._start, each._goals, each._lattice) for each in (self, other)]
        return marks[0] == marks[1] and np.array_equal(self._walls, other._walls)

    def __hash__(self) -> int:
        return hash((self._walls.shape, self._start, self._goals))

    def __repr__(self) -> str:
        if self._walls.size > _MOST_IN_REPR:
            return "<Maze of {:,} rows and {:,} columns>".format(*self.shape)
        walls = self._walls.astype(int).tolist()
        return f"Maze({walls}, {self._start}, {list(self._goals)}, lattice={self._lattice})"

    def __str__(self) -> str:
        from clew.maze.formats.writing import as_text

        return as_text(self)

    def _repr_svg_(self) -> str:
        from clew.maze.picture import picture

        return picture(self).svg()


def is_thin(maze: Maze) -> bool:
    """Whether the walls lie between cells, so that lines can stand for them."""
    walls = maze.walls
    return maze.lattice or (
        min(walls.shape) > 2
        and walls.shape[0] % 2 == walls.shape[1] % 2 == 1
        and bool(walls[::2, ::2].all())
    )


def is_guessed(maze: Maze) -> bool:
    """Whether its walls were judged from a picture, and not read a pixel to a tile."""
    return maze._look.image is not None and maze._look.corridor > 1


def tile_of(maze: Maze, cell: Any) -> Any:
    """The tile of a cell, or of each in an array."""
    if maze.lattice:
        return np.asarray(cell) * 2 + 1
    return np.asarray(cell)


SEE_IT = "--show seen -o seen.png draws what was seen"


def checked_cell(maze: Maze, cell: Cell, name: str) -> Cell:
    """A cell that is open and inside the maze, or an InputError that calls it by this name."""
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise InputError(f"the {name} must be a row and a column, not {cell!r}") from None
    rows, cols = maze.shape
    if not (0 <= row < rows and 0 <= col < cols):
        cause = f"the {name} ({row}, {col}) is outside the maze of {rows} rows and {cols} columns"
        raise InputError(cause, hint="count from 0")
    if maze.walls[tuple(tile_of(maze, (row, col)))]:
        hint = SEE_IT if look_of(maze).image is not None else None
        raise InputError(f"the {name} ({row}, {col}) is in a wall", hint=hint)
    return row, col


def look_of(maze: Maze) -> Look:
    """How a maze was written in its file."""
    return maze._look


def with_look(maze: Maze, look: Look) -> Maze:
    """Have a maze that was just read remember how it was written."""
    maze._look = look
    return maze
