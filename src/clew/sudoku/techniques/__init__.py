"""The techniques, easiest first, with their ratings on Sudoku Explainer's scale.

Each is a function from a board to the deductions that it can make there.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from clew.sudoku._board import Board, Deduction
from clew.sudoku.techniques import als, chains, fish, forcing, singles, subsets, uniqueness, wings


class Technique(NamedTuple):
    rating: float
    name: str
    find: Callable[[Board], Iterator[Deduction]]
    forcing: bool = False


TECHNIQUES = [
    Technique(1.2, "hidden single", singles.hidden_single_in_box),
    Technique(1.5, "hidden single", singles.hidden_single_in_line),
    Technique(1.7, "direct pointing", singles.direct_pointing),
    Technique(1.9, "direct claiming", singles.direct_claiming),
    Technique(2.0, "direct hidden pair", partial(singles.direct_hidden_subset, size=2)),
    Technique(2.3, "naked single", singles.naked_single),
    Technique(2.5, "direct hidden triple", partial(singles.direct_hidden_subset, size=3)),
    Technique(2.6, "pointing", subsets.pointing),
    Technique(2.8, "claiming", subsets.claiming),
    Technique(3.0, "naked pair", partial(subsets.naked_subset, size=2)),
    Technique(3.2, "x-wing", partial(fish.fish, size=2)),
    Technique(3.4, "hidden pair", partial(subsets.hidden_subset, size=2)),
    Technique(3.6, "naked triple", partial(subsets.naked_subset, size=3)),
    Technique(3.8, "swordfish", partial(fish.fish, size=3)),
    Technique(4.0, "hidden triple", partial(subsets.hidden_subset, size=3)),
    Technique(4.0, "skyscraper", fish.skyscraper),
    Technique(4.1, "kite", fish.kite),
    Technique(4.2, "xy-wing", wings.xy_wing),
    Technique(4.3, "empty rectangle", fish.empty_rectangle),
    Technique(4.3, "finned x-wing", partial(fish.finned_fish, size=2)),
    Technique(4.4, "xyz-wing", wings.xyz_wing),
    Technique(4.4, "w-wing", wings.w_wing),
    Technique(4.5, "unique rectangle", uniqueness.one_corner_differs),
    Technique(4.5, "unique rectangle", uniqueness.one_extra_digit),
    Technique(4.5, "unique rectangle", uniqueness.locked_in_the_roof),
    Technique(4.6, "unique rectangle", uniqueness.extras_form_a_subset),
    Technique(5.0, "naked quad", partial(subsets.naked_subset, size=4)),
    Technique(5.2, "jellyfish", partial(fish.fish, size=4)),
    Technique(5.4, "hidden quad", partial(subsets.hidden_subset, size=4)),
    Technique(5.5, "finned swordfish", partial(fish.finned_fish, size=3)),
    Technique(5.5, "als-xz", partial(als.als_xz, most=(1, 3))),
    Technique(5.6, "bug", uniqueness.bug),
    Technique(5.8, "finned jellyfish", partial(fish.finned_fish, size=4)),
    Technique(6.3, "als-xz", partial(als.als_xz, most=(1, 4))),
    Technique(6.5, "x-chain", chains.x_chain),
    Technique(6.6, "xy-chain", chains.xy_chain),
    Technique(6.8, "hidden rectangle", uniqueness.hidden_rectangle),
    Technique(7.0, "alternating chain", chains.alternating_chain),
    Technique(7.3, "grouped chain", chains.grouped_chain),
    Technique(7.4, "als-xz", als.als_xz),
    Technique(7.5, "forcing chain", forcing.forcing_chain, forcing=True),
    Technique(9.5, "nested forcing chain", forcing.nested_forcing_chain, forcing=True),
]
