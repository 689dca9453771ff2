"""New mazes."""

import numpy as np
from numpy.typing import ArrayLike

from clew.errors import InputError, warn, whole_number
from clew.jit import Array, Kernel, random_state
from clew.jit.kernel import interruptibly
from clew.maze._flood import Flood
from clew.maze._kernel import carve as kernel
from clew.maze._kernel.flood import DIRECTIONS
from clew.maze.grid import Cell, Maze, check_size
from clew.rng import Random, seed_or_new
from clew.search.budget import Budget
from clew.text import counted

ALGORITHMS = {
    "backtracker": kernel.BACKTRACKER,
    "wilson": kernel.WILSON,
    "kruskal": kernel.KRUSKAL,
    "prim": kernel.PRIM,
    "division": kernel.DIVISION,
}
INTERPRETED_CELLS = 8_000

_carve = Kernel(kernel.carve, "the maze generator")


class GeneratedMaze(Maze):
    seed = 0


class _Plot:
    def __init__(self, inside: Array, random: Random) -> None:
        self._cells = np.pad(inside, 1).view(np.uint8)  # OUTSIDE or FRESH
        width, flat = self._cells.shape[1], self._cells.ravel()
        steps, scratch = np.array([width, -width, -1, 1]), np.empty(flat.size, np.int32)
        self.state = kernel.Plot(flat, np.zeros_like(flat), steps, scratch, random_state(random))

    def run(self, method: int, argument: int = 0) -> None:
        walls = np.zeros(0, np.int64)
        if method == kernel.KRUSKAL:
            inside, width = self.state.cells != kernel.OUTSIDE, self._cells.shape[1]
            walls = np.flatnonzero(
                np.column_stack([inside & np.roll(inside, -step) for step in (width, 1)])
            )
        if _carve.may_interpret and self._cells.size <= INTERPRETED_CELLS:
            _carve.interpreted(self.state, method, argument, walls)
        else:
            interruptibly(lambda: _carve(self.state, method, argument, walls))

    def grid(self, flat: Array) -> Array:
        return flat.reshape(self._cells.shape)[1:-1, 1:-1]


def _shape(mask: ArrayLike, rows: int, cols: int) -> Array:
    """The mask stretched to the size, and cut down to its largest piece."""
    array = np.asarray(mask)
    if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
        raise InputError("a mask is a grid that is true inside the shape", hint="use read_mask")
    picks = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for new, old in zip((rows, cols), array.shape, strict=True)
    )
    inside: Array = array[np.ix_(*picks)] != 0
    if not inside.any():
        raise InputError(f"the mask leaves no cell of {rows}x{cols}")
    plot = _Plot(inside, Random(0))
    plot.run(kernel.KRUSKAL)
    pieces = plot.grid(plot.state.scratch)
    largest: Array = inside & (pieces == np.bincount(pieces[inside]).argmax())
    if lost := int(inside.sum() - largest.sum()):
        warn(f"the mask is in pieces; {counted(lost, 'cell')} outside the largest were left out")
    return largest


def _ends(walls: Array, inside: Array) -> tuple[Cell, Cell]:
    """Two tiles of the outer wall, towards opposite corners, with a long way between them."""
    rims = []  # for each side, the tiles of the cells that can be seen from it
    for axis, is_last in ((0, True), (0, False), (1, False), (1, True)):
        lines = np.flatnonzero(inside.any(axis))
        depth = (np.flip(inside, axis) if is_last else inside).argmax(axis)[lines]
        depth = inside.shape[axis] - 1 - depth if is_last else depth
        rims.append(2 * np.column_stack([lines, depth] if axis else [depth, lines]) + 1)

    def near_corner(sides: tuple[int, int], sign: int) -> tuple[Array, Array]:
        cells = np.concatenate([rims[side] for side in sides])
        gaps = np.concatenate([rims[side] + DIRECTIONS[side] for side in sides])
        nearest = np.argsort(sign * cells.sum(axis=1), kind="stable")[: max(1, len(cells) // 3)]
        return cells[nearest], gaps[nearest]

    (firsts, entrances), (lasts, exits) = (
        near_corner((kernel.UP, kernel.LEFT), 1),
        near_corner((kernel.DOWN, kernel.RIGHT), -1),
    )
    flood = Flood(walls, firsts[:1], measure=True)
    flood.run(Budget())
    furthest = flood.distances()[lasts[:, 0], lasts[:, 1]].argmax()
    return tuple(entrances[0].tolist()), tuple(exits[furthest].tolist())


def generate(
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    braid: float = 0,
    mask: ArrayLike | None = None,
    seed: int | None = None,
) -> GeneratedMaze:
    """A maze of `rows` by `cols` cells, as 2 * rows + 1 by 2 * cols + 1 tiles, with its `seed`.

    There is one path between any two cells, unless `braid` opens that share of the dead ends.
    `mask` is true inside the shape, and is stretched to fit.
    """
    rows, cols = whole_number("rows", rows, 1), whole_number("columns", cols, 1)
    check_size((2 * rows + 1) * (2 * cols + 1))
    if algorithm not in ALGORITHMS:
        raise InputError(f"the algorithm must be one of {', '.join(ALGORITHMS)}, not {algorithm!r}")
    if not isinstance(braid, int | float) or not 0 <= braid <= 1:
        raise InputError(f"braid must be a share from 0 to 1, not {braid!r}")
    seed = seed_or_new(seed)
    inside, random = (
        np.ones((rows, cols), bool) if mask is None else _shape(mask, rows, cols),
        Random(seed),
    )
    plot, row = (
        _Plot(inside, random),
        int(random.choice(np.flatnonzero(inside.any(axis=1)).tolist())),
    )
    col = random.choice(np.flatnonzero(inside[row]).tolist())
    plot.run(ALGORITHMS[algorithm], (row + 1) * (cols + 2) + col + 1)
    if algorithm == "division" and mask is not None:  # the mask took some doors away
        plot.run(kernel.KRUSKAL)
    if braid:
        plot.run(kernel.BRAID, round(braid * 1_000_000))
    doors, walls = plot.grid(plot.state.doors), np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[1::2, 1::2] = ~inside
    walls[2::2, 1::2], walls[1::2, 2::2] = (
        doors >> kernel.DOWN & 1 == 0,
        doors >> kernel.RIGHT & 1 == 0,
    )
    start, goal = _ends(walls, inside)
    walls[start] = walls[goal] = False
    maze = GeneratedMaze(walls, start, [goal])
    maze.seed = seed
    return maze
