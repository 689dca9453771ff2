"""One pattern in the making: its theme's places, its lines, and what it has learnt from fills."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

import numpy as np

from clew.crossword.design._board_kernel import RULES, Board
from clew.crossword.design.frame import Frame, rivals, run_of
from clew.crossword.grid import Grid, Slot
from clew.crossword.rules import LONG, Rules, count_long_downs, shortest_entry
from clew.jit import Array, random_state
from clew.rng import Random

# Temperatures, in the same units as the costs.
HOT = 170
WARM = 70  # for a repair, which should leave most of the pattern as it is
COLD = 15
STEPS_A_SQUARE = 100
REPAIR_STEPS_A_SQUARE = 20
BLAME = 120  # added to the cost of the run that the filler failed at most
BLOCK_COST = 12
CHEATER_COST = 40
THREE_COST = 70
UNCHECKED_COST = 70  # in a barred grid or an arrowword
RELIEF = 55  # taken off for each such square that an entry may have, as it eases the fill
# A change that costs d more is taken with the chance e^(-d / temperature).
TOLERANCES = np.array([round(-1000 * math.log((at + 0.5) / 256)) for at in range(256)], np.int64)


def _record(rules: Rules) -> Array:
    """The one row of the kernels' RULES."""
    is_lattice = rules.style == "british"
    values = rules._asdict() | {
        "is_mirror": rules.symmetry == "mirror",
        "is_lattice": is_lattice,
        "is_barred": rules.style == "barred",
        "is_arrowword": rules.style == "arrowword",
        "unchecked": (1 - rules.crossed) * (rules.height * rules.width - rules.blocks) // 1,
        "shortest": shortest_entry(rules),
        "long": LONG,
        "block_cost": round(rules.tidiness * BLOCK_COST),
        "cheater_cost": 0 if is_lattice else round(rules.tidiness * CHEATER_COST),
        "three_cost": round(rules.tidiness * THREE_COST),
        "relief": round(RELIEF - rules.tidiness * UNCHECKED_COST),
    }
    return np.array([tuple(values[name] for name in RULES.names or ())], RULES)


def board_of(rules: Rules, lines: Array, free: Array, costs: Array, random: Random) -> Board:
    return Board(
        rules=_record(rules),
        lines=lines,
        before=np.zeros_like(lines),
        best=np.zeros_like(lines),
        free=free,
        marked=np.zeros_like(lines),
        wordy=np.zeros_like(lines),
        used=np.zeros_like(lines),
        full=np.zeros_like(lines),
        costs=costs,
        tolerances=TOLERANCES,
        random=random_state(random),
    )


class Draft(ABC):
    """Blocks or bars round a frame. `cost` is how unpromising they are.

    `board` is what the kernel `anneal` works on. One of its steps costs `step_work` for each square
    of the grid, in the filler's units of work.
    """

    def __init__(
        self,
        frame: Frame,
        board: Board,
        anneal: Callable[[Board, int, int, int], int],
        step_work: float,
    ) -> None:
        self.frame = frame
        self.cost = 0
        self.board = board
        self._anneal = anneal
        self._step_work = step_work

    @abstractmethod
    def grid(self) -> Grid:
        """The pattern, with the theme's letters in it."""

    @abstractmethod
    def faulty_slots(self, grid: Grid) -> list[Slot] | None:
        """None if its grid keeps every rule. Otherwise the slots to move, if any are to blame."""

    def meets_its_aims(self, grid: Grid) -> bool:
        """Whether its grid has the long downs that were asked for, and lets the theme stand out."""
        rules = self.frame.rules
        has_downs = count_long_downs(grid) >= rules.long_downs
        return has_downs and not rivals(grid, rules, self.frame.words)

    def design(self) -> int:
        """Lay the pattern out afresh. Returns the work that it took."""
        return self._cool(STEPS_A_SQUARE, HOT)

    def repair(self, trouble: Mapping[Slot, float]) -> int:
        """Make the runs where a fill failed dearer, and let the pattern move. Returns the work."""
        worst = max(trouble.values())
        for slot, weight in trouble.items():
            self.board.costs[run_of(self.frame.rules, slot)] += round(BLAME * weight / worst)
        return self._cool(REPAIR_STEPS_A_SQUARE, WARM)

    def _cool(self, steps_a_square: int, hottest: int, coldest: int = COLD) -> int:
        area = self.frame.rules.height * self.frame.rules.width
        steps = steps_a_square * area
        self.cost = self._anneal(self.board, steps, hottest, coldest)
        return round(steps * area * self._step_work)
