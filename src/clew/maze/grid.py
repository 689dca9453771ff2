"""The maze's model."""

import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clew.errors import InputError
from clew.jit import Array

MAX_TILES = 400_000_000
Cell = tuple[int, int]


class Look(NamedTuple):
    """How a maze was written, so that its answer can be written the same way."""

    characters: Array | None = None  # one for each tile
    separator: str | None = None  # between the digits of a classic file
    image: Any = None  # the picture that it was read from
    corridor: int = 1  # in pixels


class MissingEnd(InputError):  # noqa: N818 (it names what is wrong with the input)
    """`end` is "start" or "goal"."""

    end = ""


def check_size(tiles: int, file: str | None = None) -> None:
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
        self._walls, self._lattice, self._look = array.astype(bool), lattice, Look()
        if array.dtype != bool and (stray := np.argwhere(array != self._walls)).size:
            raise InputError(
                f"tile {tuple(stray[0].tolist())} is neither 0 nor 1", hint="give exits as goals"
            )
        if lattice and (min(array.shape) < 3 or not array.shape[0] % 2 == array.shape[1] % 2 == 1):
            raise InputError("a lattice maze has an odd number of tiles each way, and at least 3")
        self._walls.flags.writeable = False
        self._start = None if start is None else self._checked(start, "start")
        self._goals = tuple(self._checked(goal, "goal") for goal in goals)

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

    def _tile(self, cell: Any) -> Any:
        """The tile of a cell, or of each in an array."""
        return np.asarray(cell) * 2 + 1 if self._lattice else np.asarray(cell)

    def _checked(self, cell: Cell, name: str) -> Cell:
        try:
            row, col = map(operator.index, cell)
        except (TypeError, ValueError):
            raise InputError(f"the {name} must be a row and a column, not {cell!r}") from None
        rows, cols = self.shape
        if not (0 <= row < rows and 0 <= col < cols):
            cause = (
                f"the {name} ({row}, {col}) is outside the maze of {rows} rows and {cols} columns"
            )
            raise InputError(cause, hint="count from 0")
        if self._walls[tuple(self._tile((row, col)))]:
            raise InputError(f"the {name} ({row}, {col}) is in a wall")
        return row, col

    def _openings(self) -> list[list[Cell]]:
        """The gaps in the border, each as its cells, in reading order."""
        walls, (rows, cols) = self._walls, self.shape
        border = {
            (row, int(col)) for row in (0, len(walls) - 1) for col in np.flatnonzero(~walls[row])
        }
        border |= {
            (int(row), col)
            for col in (0, walls.shape[1] - 1)
            for row in np.flatnonzero(~walls[:, col])
        }
        if self._lattice:
            cells = {(min(row // 2, rows - 1), min(col // 2, cols - 1)) for row, col in border}
            return [[cell] for cell in sorted(cells)]
        return clusters(border)

    def _ends(self, start: Cell | None, goal: Cell | None) -> tuple[Cell, tuple[Cell, ...]]:
        """As given, or else as marked, or else as the openings in the border leave no doubt."""
        start = self._start if start is None else self._checked(start, "start")
        goals = self._goals if goal is None else (self._checked(goal, "goal"),)
        if start is not None and goals:
            return start, goals
        taken = {start, *goals, *self._goals} if start is None else {start}
        free = [gap for gap in self._openings() if taken.isdisjoint(gap)]
        if start is None and len(free) == (1 if goals else 2):
            gap = free.pop(0)
            start = gap[len(gap) // 2]
        if start is not None and (goals or len(free) == 1):
            return start, goals or tuple(free[0])
        needed = ["start"] * (start is None) + ["goal"] * (not goals)
        options = " and ".join(f"--{end} ROW,COL" for end in needed)
        error = MissingEnd(
            f"the maze does not mark its {' or '.join(needed)}", hint=f"give {options}"
        )
        error.end = needed[0]
        raise error

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        marks = [(each._start, each._goals, each._lattice) for each in (self, other)]
        return marks[0] == marks[1] and np.array_equal(self._walls, other._walls)

    def __hash__(self) -> int:
        return hash((self._walls.shape, self._start, self._goals))

    def __repr__(self) -> str:
        if self._walls.size > 2500:
            return "<Maze of {:,} rows and {:,} columns>".format(*self.shape)
        walls = self._walls.astype(int).tolist()
        return f"Maze({walls}, {self._start}, {list(self._goals)}, lattice={self._lattice})"

    def __str__(self) -> str:
        from clew.maze.writing import as_text

        return as_text(self)

    def _repr_svg_(self) -> str:
        from clew.maze.picture import picture

        return picture(self).svg()


def clusters(cells: set[Cell], reach: int = 1) -> list[list[Cell]]:
    """Groups of cells that touch side to side (or at a corner too, if `reach` is 2), sorted."""
    steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if 0 < abs(r) + abs(c) <= reach]
    left, groups = set(cells), []
    for first in sorted(cells):
        if first in left:
            left.remove(first)
            group = [first]
            for row, col in group:
                near = left.intersection((row + r, col + c) for r, c in steps)
                left -= near
                group += near
            groups.append(sorted(group))
    return groups
