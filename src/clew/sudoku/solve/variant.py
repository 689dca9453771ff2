"""Solve under any rules: turn them into the kernel's arrays, and run it a slice at a time."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from clew.jit import Array, Kernel, Slice
from clew.search.budget import MOST_RESULTS, Budget
from clew.sudoku.geometry import Geometry, geometry_of
from clew.sudoku.rules import Rules
from clew.sudoku.solve import _variant_kernel as kernel
from clew.sudoku.solve._variant_kernel import EASY as EASY
from clew.sudoku.solve._variant_kernel import MEDIUM as MEDIUM
from clew.sudoku.solve._variant_kernel import SEARCH, WORD, Network, State
from clew.sudoku.sums import as_rows, combinations_of, implied_sums

_run = Kernel(kernel.run, "the solver of sudoku variants", takes_views=True)
MOST_SUM_CELLS = 6  # a longer implied sum costs more than it prunes
SLICE = Slice(interpreted=10, compiled=5_000)  # nodes


@cache
def _combination_table(size: int) -> tuple[Array, Array]:
    """Every set of digits by its count and its sum, and where those of each count and sum start."""
    table = combinations_of(size)
    firsts = np.zeros((size + 1, size * (size + 1) // 2 + 2), np.int64)
    sets: list[int] = []
    for count, total in np.ndindex(*firsts.shape):
        firsts[count, total] = len(sets)
        sets += table.get((count, total), ())
    return np.array(sets, np.int64), firsts


def _as_words(masks: list[int], area: int) -> Array:
    length = (area // WORD + 1) * WORD // 8
    packed = b"".join([mask.to_bytes(length, "little") for mask in masks])
    return np.frombuffer(packed, "<u4").reshape(len(masks), -1).astype(np.int64)


def _network(geometry: Geometry) -> Network:
    """The units, then the cages, and then the sums that those imply."""
    units = geometry.units
    cages = [cage for cage in geometry.cages if cage.total is not None]
    masks = [unit.mask for unit in units] + [cage.mask for cage in cages]
    signs = as_rows(masks, geometry.area).astype(np.int8)
    kinds = [kernel.UNIT] * len(units) + [kernel.CAGE] * len(cages)
    totals = [0] * len(units) + [cage.total for cage in cages]
    levels = [EASY] * len(kinds)
    if cages:
        sums = implied_sums(geometry, MOST_SUM_CELLS)
        signs = np.concatenate([signs, sums.signs])
        kinds += [kernel.SUM] * len(sums.zones)
        totals += sums.totals.tolist()
        for zone, is_plain in zip(sums.zones, sums.is_plain.tolist(), strict=True):
            level = EASY if len(zone.units) == 1 else MEDIUM
            levels.append(level if is_plain else SEARCH)
    combinations, first_combination = _combination_table(geometry.size)
    return Network(
        peers=_as_words(geometry.peers, geometry.area),
        signs=signs,
        kinds=np.array(kinds, np.int64),
        totals=np.array(totals, np.int64),
        levels=np.array(levels, np.int64),
        combinations=combinations,
        first_combination=first_combination,
        members=np.zeros((len(kinds), max(geometry.size, MOST_SUM_CELLS)), np.int64),
        counts=np.zeros(len(kinds), np.int64),
        groups_of=np.zeros((geometry.area, len(kinds) // WORD + 1), np.int64),
    )


def _state(net: Network) -> State:
    area = len(net.peers)
    return State(
        registers=np.zeros(kernel.REGISTERS, np.int64),
        options=np.zeros(area, np.int64),
        saved=np.empty((area, area), np.int64),
        guessed=np.zeros(area, np.int64),
        dirty=np.zeros(net.groups_of.shape[1], np.int64),
        waiting=np.zeros(area, np.int64),
        blame=np.zeros(area, np.int64),
        favourite=np.zeros(area, np.int64),
        solution=np.zeros(area, np.int64),
        open=np.zeros(net.members.shape[1], np.int64),
    )


class Solver:
    """Searches and grades any number of grids that have the same rules."""

    def __init__(self, geometry: Geometry) -> None:
        self._has_cages = bool(geometry.cages)
        self._net = _network(geometry)
        self._state = _state(self._net)

    @property
    def solutions(self) -> int:
        """How many the latest search has found."""
        return int(self._state.registers[kernel.SOLUTIONS])

    @property
    def first(self) -> list[int] | None:
        return self._state.solution.tolist() if self.solutions else None

    def _begin(self, cells: Sequence[int], level: int, limit: int) -> None:
        registers = self._state.registers
        registers[:] = 0
        registers[kernel.LEVEL] = level
        registers[kernel.LIMIT] = min(limit, MOST_RESULTS)
        # A naked single is easy only in a killer, whose solver has pencil marks from the start.
        registers[kernel.PLACES_SINGLES] = level != EASY or self._has_cages
        self._state.options[:] = cells
        self._state.blame[:] = 0

    def search(self, cells: Sequence[int], limit: int, budget: Budget) -> bool:
        """Look for up to `limit` solutions. False if the time ran out first."""
        self._begin(cells, SEARCH, limit)
        while not budget.spent:
            if _run.run(self._net, self._state, SLICE) == kernel.FINISHED:
                return True
        return False

    def search_briefly(self, cells: Sequence[int], limit: int, nodes: int) -> bool:
        """As `search`, but for so many nodes, so that it ends alike on every machine."""
        self._begin(cells, SEARCH, limit)
        return _run(self._net, self._state, nodes) == kernel.FINISHED

    def prefer(self, digits: Sequence[int]) -> None:
        """Have each cell try this digit first."""
        self._state.favourite[:] = 1 << np.array(digits) - 1

    def deduces(self, cells: Sequence[int], level: int) -> bool:
        """Whether the techniques of a level, `EASY` or `MEDIUM`, fill the grid."""
        self._begin(cells, level, 1)
        return _run(self._net, self._state, 1) == kernel.SOLVED


@cache
def load() -> None:
    """Load the kernel, which is the same for all rules."""
    net = _network(geometry_of(Rules(4, ["x"])))
    _run.load(net, _state(net), 0)
