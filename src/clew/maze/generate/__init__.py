"""New mazes."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from clew.draw.masks import checked_mask, natural_size
from clew.errors import InputError, one_of, whole_number
from clew.jit import Array
from clew.maze.generate import _squares, _tiles
from clew.maze.generate._carving import ALGORITHMS as ALGORITHMS
from clew.maze.generate._carving import Algorithm as Algorithm
from clew.maze.model import check_size
from clew.maze.rating import rate
from clew.maze.squares import Maze
from clew.maze.tiled import TiledMaze
from clew.maze.tiling import SHAPES, Shape, tiling_of
from clew.rng import Random, seed_or_new

CANDIDATES = 12  # mazes, among which one of a difficulty is chosen
Difficulty = Literal["easy", "medium", "hard", "expert"]
# For each difficulty, its rank among those; and the side of a square maze, if no size is given.
DIFFICULTIES: dict[Difficulty, tuple[int, int]] = {
    "easy": (0, 10),
    "medium": (4, 16),
    "hard": (8, 24),
    "expert": (11, 32),
}
# Prim's way is nearly straight, whatever it scores.
MIXED_ALGORITHMS: list[Algorithm] = ["backtracker", "wilson", "kruskal"]
MOST_RANKED_CELLS = 40_000
MASKED_GROWTH = 1.5  # times the cells of a square maze: an outline needs more, and has fewer forks
LONGEST_MASKED = 3  # times the side of that square, for a thin outline
FINE = 100  # squares to a cell of a mask, so that rounding does not spoil its proportions

_Tiled = Literal["hex", "triangle", "circle"]
Carver = Callable[[Algorithm, Random], Maze | TiledMaze]


def size_for(shape: str, side: int) -> tuple[int, ...]:
    """The size of a shape that looks as wide as it is high, and is about so many squares across."""
    if shape == "circle":
        return (max(1, side // 2),)
    if shape == "triangle":
        return max(1, round(0.75 * side)), max(2, round(1.3 * side))
    return side, (max(1, round(0.87 * side)) if shape == "hex" else side)


def _size_of_box(shape: str, height: float, width: float) -> tuple[int, ...]:
    """The size of a shape that covers about so many squares, down and across."""
    if shape == "circle":
        return size_for(shape, round(max(height, width)))
    return size_for(shape, max(1, round(height)))[0], size_for(shape, max(1, round(width)))[1]


def size_for_mask(shape: str, mask: Array, side: int | None = None) -> tuple[int, ...]:
    """A size in a mask's own proportions: one that is as hard as a square of some `side`, or else
    the mask's own."""
    if shape == "circle":
        mask = _tiles.in_a_circle(mask)
    if side is None:
        return _size_of_box(shape, *natural_size(mask))
    scale = math.sqrt(MASKED_GROWTH * side**2 / np.count_nonzero(mask))
    scale = min(scale, LONGEST_MASKED * side / max(mask.shape))
    return _size_of_box(shape, scale * mask.shape[0], scale * mask.shape[1])


def size_within(shape: str, mask: Array, most: tuple[int, int]) -> tuple[int, ...]:
    """The largest size in a mask's own proportions that has at most so many rows and columns."""
    rows, cols = _size_of_box(shape, *(FINE * side for side in mask.shape))
    scale = min(most[0] / rows, most[1] / cols)
    return max(1, round(scale * rows)), max(1, round(scale * cols))


def _carver(
    shape: str, size: tuple[int, ...], braid: float, mask: Array | None
) -> tuple[Carver, int]:
    """A function that carves a maze by any algorithm, and how many cells that has."""
    if shape != "square":
        whole = tiling_of(shape, size)
        tiling = whole if mask is None else _tiles.masked(whole, mask)
        return partial(_tiles.carved, tiling, braid), len(tiling)
    rows, cols = size
    check_size((2 * rows + 1) * (2 * cols + 1))
    inside = np.ones(size, bool) if mask is None else _squares.inside_of(mask, rows, cols)
    return partial(_squares.carved, inside, mask is not None, braid), rows * cols


class _Options(TypedDict, total=False):
    algorithm: Algorithm | None
    braid: float
    mask: ArrayLike | None
    seed: int | None
    difficulty: Difficulty | None


@overload
def generate(
    rows: int,
    cols: int | None = None,
    *,
    shape: Literal["square"] = "square",
    **options: Unpack[_Options],
) -> Maze: ...
@overload
def generate(
    rows: int, cols: int | None = None, *, shape: _Tiled, **options: Unpack[_Options]
) -> TiledMaze: ...
@overload
def generate(
    rows: int, cols: int | None = None, *, shape: Shape, **options: Unpack[_Options]
) -> Maze | TiledMaze: ...
def generate(
    rows: int,
    cols: int | None = None,
    *,
    algorithm: Algorithm | None = None,
    braid: float = 0,
    mask: ArrayLike | None = None,
    seed: int | None = None,
    shape: Shape = "square",
    difficulty: Difficulty | None = None,
) -> Maze | TiledMaze:
    """A maze of `rows` by `cols` cells of some `shape`. A circle has `rows` rings.

    A square maze is 2 * rows + 1 by 2 * cols + 1 tiles; one of any other shape is a `TiledMaze`.
    There is one path between any two cells, unless `braid` opens that share of the dead ends.
    `mask` is true inside the outline, and is stretched to fit, unless it is in a circle. A
    `difficulty` chooses among twelve mazes of mixed algorithms, unless one `algorithm` is named.
    A `seed` repeats it.
    """
    one_of("the algorithm", algorithm or "backtracker", ALGORITHMS)
    one_of("the shape", shape, SHAPES)
    one_of("the difficulty", difficulty or "easy", DIFFICULTIES)
    if shape == "circle" and cols is not None:
        raise InputError("a circle's size is one number, its rings")
    size: tuple[int, ...] = (whole_number("rings" if shape == "circle" else "rows", rows, 1),)
    if shape != "circle":
        size += (whole_number("columns", rows if cols is None else cols, 1),)
    if not isinstance(braid, int | float) or not 0 <= braid <= 1:
        raise InputError(f"braid must be a share from 0 to 1, not {braid!r}")
    seed = seed_or_new(seed)
    carved, cells = _carver(shape, size, braid, None if mask is None else checked_mask(mask))
    if difficulty is None:
        maze = carved(algorithm or "backtracker", Random(seed))
    elif cells > MOST_RANKED_CELLS:
        raise InputError(f"a difficulty is for mazes of up to {MOST_RANKED_CELLS:,} cells")
    else:
        algorithms = [algorithm] if algorithm else MIXED_ALGORITHMS
        mazes = [
            carved(algorithms[at % len(algorithms)], Random(seed, at)) for at in range(CANDIDATES)
        ]
        mazes.sort(key=lambda candidate: rate(candidate).score)
        maze = mazes[DIFFICULTIES[difficulty][0]]
    maze.seed = seed
    return maze
