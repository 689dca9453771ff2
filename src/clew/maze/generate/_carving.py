"""Run the carving kernel, on squares or on any other tiling."""

from typing import Literal

import numpy as np

from clew.jit import Array, Kernel, random_state
from clew.jit.kernel import interruptibly
from clew.maze.generate import _kernel as kernel
from clew.rng import Random

Algorithm = Literal["backtracker", "wilson", "kruskal", "prim", "division"]
ALGORITHMS: dict[Algorithm, int] = {
    "backtracker": kernel.BACKTRACKER,
    "wilson": kernel.WILSON,
    "kruskal": kernel.KRUSKAL,
    "prim": kernel.PRIM,
    "division": kernel.DIVISION,
}
INTERPRETED_CELLS = 8_000

_carve = Kernel(kernel.carve, "the maze generator")


class Plot:
    """The cells to be carved, as the kernel takes them. Each kind lists its own `walls`."""

    def __init__(self, is_inside: Array, width: int, table: Array, random: Random) -> None:
        cells = is_inside.view(np.uint8)  # OUTSIDE or FRESH
        self.state = kernel.Plot(
            cells=cells,
            doors=np.zeros_like(cells),
            steps=np.array([width, -width, -1, 1]),
            table=table,
            scratch=np.empty(cells.size, np.int32),
            random=random_state(random),
        )

    def walls(self) -> Array:
        """Every wall between two cells, once, as the kernel numbers them."""
        raise NotImplementedError

    def run(self, method: int, argument: int = 0) -> None:
        walls = self.walls() if method == kernel.KRUSKAL else np.zeros(0, np.int64)
        is_small = self.state.cells.size <= INTERPRETED_CELLS
        interruptibly(lambda: _carve.run(self.state, method, argument, walls, is_small=is_small))

    def braid(self, share: float) -> None:
        if share:
            self.run(kernel.BRAID, round(share * kernel.MILLION))
