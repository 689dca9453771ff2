"""What every maze can do, whatever the shape of its cells."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import TYPE_CHECKING, Any, Protocol, Self

import numpy as np

from clew.draw import Picture
from clew.errors import InputError
from clew.jit import Array
from clew.maze.marks import Words
from clew.records import Record
from clew.search import Status
from clew.search.budget import Budget
from clew.search.graphs import components

if TYPE_CHECKING:
    from clew.maze.formats.scan import Scan

MAX_TILES = 400_000_000
Cell = tuple[int, int]  # a row and a column
End = Any  # a `Cell`; or in a tiled maze, a cell's number
Moves = Callable[[End], Iterator[End]]  # gives the open neighbours
# Down, up, left and right; then the diagonals. Each is a change of row and of column.
DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))


class MissingEnd(InputError):  # noqa: N818 (it names what is wrong with the input)
    """The maze does not say where it starts, or where it ends."""


class MisreadPicture(InputError):  # noqa: N818 (it names what is wrong with the input)
    """A picture may have been misread, so there is no answer to give."""


def check_size(tiles: int, file: str | None = None) -> None:
    """Refuse a maze with too many tiles."""
    if tiles > MAX_TILES:
        raise InputError(f"about {tiles:,} tiles is past the limit of {MAX_TILES:,}", file=file)


class AnyMaze(ABC):
    """A `Maze` of squares, or a `TiledMaze`. An array of cells has an item for each of them."""

    seed: int | None = None  # that made it, if it is new
    scan: "Scan | None" = None  # the picture that it was read from, if any

    def __init__(self, form: tuple[Any, ...], start: End, goals: Iterable[End]) -> None:
        """Two mazes are equal if they have the same ends, and the same `form`, which has arrays."""
        self._form = form
        self._start = None if start is None else self.checked_cell(start, "start")
        self._goals = tuple(self.checked_cell(goal, "goal") for goal in goals)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AnyMaze):
            return NotImplemented
        has_same_ends = (self.start, self.goals) == (other.start, other.goals)
        return has_same_ends and all(map(np.array_equal, self._form, other._form))

    def __hash__(self) -> int:
        return hash((self._start, self._goals))

    @property
    def has_doorways(self) -> bool:
        """Whether the way from one cell to the next is a tile, which counts as a move."""
        return False

    @property
    def is_pixels(self) -> bool:
        """Whether it was read from a picture whose corridors are several pixels wide."""
        return self.scan is not None and self.scan.corridor > 1

    @property
    def start(self) -> End:
        """As it is marked; None if it is not."""
        return self._start

    @property
    def goals(self) -> tuple[End, ...]:
        """As they are marked."""
        return self._goals

    @abstractmethod
    def checked_cell(self, cell: End, name: str) -> End:
        """A cell that can be entered, or an InputError that calls it by this name."""

    def ends(self, start: End = None, goal: End = None) -> tuple[End, tuple[End, ...]]:
        """The start and the goals of a search. If one cannot be told, it raises `MissingEnd`."""
        return self.marked_ends(start, goal)

    def marked_ends(self, start: End, goal: End) -> tuple[End, tuple[End, ...]]:
        """The start and the goals: as given, or else as far as the maze marks them."""
        start = self.start if start is None else self.checked_cell(start, "start")
        return start, self.goals if goal is None else (self.checked_cell(goal, "goal"),)

    def with_ends(self, start: End, goal: End) -> Self:
        """The same maze from another start to another goal. None leaves either as it is."""
        moved = copy(self)
        moved._start, moved._goals = self.marked_ends(start, goal)
        return moved

    @abstractmethod
    def moves(self, diagonal: bool) -> Moves: ...

    @abstractmethod
    def no_cells(self) -> Array:
        """False for each cell."""

    @abstractmethod
    def shortest(
        self, start: End, goals: tuple[End, ...], diagonal: bool, budget: Budget
    ) -> tuple[Status, Array, Array]:
        """How a search for the shortest path ends, that path, and the cells that it has seen."""

    @abstractmethod
    def distances(self, start: End, diagonal: bool) -> Array:
        """For each cell its distance from the start, or -1 if it cannot be reached."""

    @abstractmethod
    def drawing(self, path: Array | None = None, tried: Array | None = None) -> str:
        """The maze in characters, with any path and the cells that were tried."""

    def text(self, path: Array | None = None, tried: Array | None = None) -> str:
        """The drawing, with all that is needed to read it back."""
        return self.drawing(path, tried)

    @abstractmethod
    def distances_text(self, distances: Array) -> str: ...

    @abstractmethod
    def picture(
        self, path: Array | None = None, tried: Array | None = None, distances: Array | None = None
    ) -> Picture: ...

    @abstractmethod
    def for_print(self, path: Array, words: Words | None, size: float = 0) -> Picture:
        """The maze to solve, with `words` of this size at its ends; or with none, its answer.

        The answer is a bold line between grey walls, which stands out in black ink.
        """

    @property
    @abstractmethod
    def corridor(self) -> float:
        """How wide a passage is in its picture."""

    @abstractmethod
    def to_dict(self) -> Record:
        """What `clew maze generate --json` prints."""

    @abstractmethod
    def layout(self) -> Record:
        """What a web page needs to draw the maze and walk in it."""

    def places(self, cells: Any) -> Any:
        """Where a web page has a cell, or each in an array."""
        return np.asarray(cells)

    @abstractmethod
    def to_state(self) -> Record:
        """The maze as the workbench keeps it; or an InputError, if it is too large for that."""

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.picture().svg()


class Holder(Protocol):
    """A result that holds its maze, with the ends that were asked for."""

    @property
    def puzzle(self) -> AnyMaze: ...


Puzzle = AnyMaze | Holder


def as_maze(puzzle: Puzzle) -> AnyMaze:
    held = getattr(puzzle, "puzzle", puzzle)
    if not isinstance(held, AnyMaze):
        raise InputError("expected a Maze", hint="make one with Maze, parse or read")
    return held


def refuse_diagonals(diagonal: bool) -> None:
    if diagonal:
        raise InputError("a maze with walls between its cells has no diagonal moves")


def cells_where(flags: Array) -> Array:
    """The cells for which an array of cells is true."""
    return np.flatnonzero(flags) if flags.ndim == 1 else np.argwhere(flags)


def clusters(cells: set[Cell], *, diagonal: bool = False) -> list[list[Cell]]:
    """Groups of cells that touch side to side, or at a corner too, in order."""
    steps = DIRECTIONS if diagonal else DIRECTIONS[:4]
    return components(cells, lambda cell: ((cell[0] + r, cell[1] + c) for r, c in steps))


def read_only(array: Array) -> Array:
    """A view that cannot be written to, as any broadcast one is."""
    return np.broadcast_to(array, array.shape)
