"""A killer's cages: small ones, which are then joined while the puzzle can still be solved."""

from clew.rng import Random
from clew.sudoku.generate._regions import neighbours, spans
from clew.sudoku.rules import Cage

Edge = tuple[int, int]  # two cells that share a side
CageOf = tuple[tuple[int, ...], ...]  # for each cell, the cells of its cage
LONGEST_CAGE = 4  # cells from end to end
MOST_SLACK = 2  # cells that a cage leaves empty in the rectangle round it


class CageCutter:
    """Cuts one solution into cages, which may have to look the same after a half turn."""

    def __init__(self, size: int, solution: list[int], symmetric: bool) -> None:
        self._size = size
        self._solution = solution
        self._symmetric = symmetric

    def edges(self, random: Random) -> list[Edge]:
        """Every edge between two cells, in a random order."""
        cells = range(len(self._solution))
        edges = [
            (one, other) for one in cells for other in neighbours(self._size, one) if one < other
        ]
        random.shuffle(edges)
        return edges

    def _is_sound(self, cage: tuple[int, ...], most: int) -> bool:
        """Whether a cage is small and compact, and repeats no digit."""
        if len(cage) > most or len({self._solution[cell] for cell in cage}) < len(cage):
            return False
        height, width = spans(self._size, list(cage))
        return max(height, width) <= LONGEST_CAGE and height * width <= len(cage) + MOST_SLACK

    def joined(self, cage_of: CageOf, edge: Edge, most: int) -> CageOf | None:
        """The cages with an edge opened, unless that spoils one or gives it over `most` cells."""
        if edge[1] in cage_of[edge[0]]:
            return None
        last = len(cage_of) - 1
        edges = [edge, (last - edge[0], last - edge[1])] if self._symmetric else [edge]
        after = list(cage_of)
        for one, other in edges:
            cage = tuple(sorted({*after[one], *after[other]}))
            if not self._is_sound(cage, most):
                return None
            for cell in cage:
                after[cell] = cage
        return tuple(after)

    def small_cages(self, random: Random) -> CageOf | None:
        """Cages of two cells, with each cell that is left over joined to one. None if one cannot
        be."""
        cage_of: CageOf = tuple((cell,) for cell in range(len(self._solution)))
        edges = self.edges(random)
        if self._symmetric:  # the centre's cage is its own image, so it needs room first
            edges.sort(key=lambda edge: len(cage_of) // 2 not in edge)
        for lone_cells, most in ((2, 3), (1, 3), (1, 4)):
            for edge in edges:
                if [len(cage_of[cell]) for cell in edge].count(1) >= lone_cells:
                    cage_of = self.joined(cage_of, edge, most) or cage_of
        return None if min(map(len, cage_of)) == 1 else cage_of

    def cages(self, cage_of: CageOf) -> list[Cage]:
        size = self._size
        return [
            Cage(
                sum=sum([self._solution[cell] for cell in cells]),
                cells=tuple([(cell // size + 1, cell % size + 1) for cell in cells]),
            )
            for cells in dict.fromkeys(cage_of)
        ]
