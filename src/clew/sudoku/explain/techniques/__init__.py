"""The techniques, easiest first, with their ratings on Sudoku Explainer's scale.

Each is a function from a board to the deductions that it can make there, and says what it needs of
the rules. That scale has nothing for variants, so their techniques' ratings are Clew's own.
"""

from collections.abc import Callable, Collection, Iterator
from enum import Enum
from functools import partial
from typing import NamedTuple

from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.explain.techniques import (
    als,
    cages,
    chains,
    fish,
    forcing,
    shapes,
    singles,
    subsets,
    uniqueness,
    wings,
)


class Needs(Enum):
    """What a technique needs of the rules, to be sound or to be of any use."""

    NOTHING = "any sudoku"
    CLASSIC = "a classic sudoku"  # swapping a rectangle's digits would break any other rule
    VARIANT = "a variant"
    BOXES = "a sudoku with boxes"
    REGIONS = "a jigsaw"
    CAGES = "a killer"
    NO_CAGES = "a sudoku with no cages"


class Technique(NamedTuple):
    rating: float
    name: str
    find: Callable[[Board], Iterator[Deduction]]
    needs: Needs = Needs.NOTHING
    forcing: bool = False


def _innies(rating: float, count: int, *, both: bool = False) -> Technique:
    find = partial(cages.innies_and_outies, count=count, both=both)
    return Technique(rating, "innies and outies", find, Needs.CAGES)


TECHNIQUES = [
    Technique(1.1, "last in cage", cages.last_in_cage, Needs.CAGES),
    Technique(1.2, "hidden single", singles.hidden_single_in_box),
    # A killer's solver has pencil marks from the start, so sees these at once.
    Technique(1.3, "naked single", singles.naked_single, Needs.CAGES),
    Technique(1.5, "hidden single", singles.hidden_single_in_line),
    Technique(1.5, "rule of 45", partial(cages.rule_of_45, in_one_unit=True), Needs.CAGES),
    Technique(1.5, "cage combination", cages.combination, Needs.CAGES),
    Technique(1.7, "direct pointing", singles.direct_pointing),
    Technique(1.9, "direct claiming", singles.direct_claiming),
    Technique(2.0, "direct hidden pair", partial(singles.direct_hidden_subset, size=2)),
    Technique(2.0, "rule of 45", partial(cages.rule_of_45, in_one_unit=False), Needs.CAGES),
    Technique(2.3, "naked single", singles.naked_single, Needs.NO_CAGES),
    Technique(2.4, "cage arrangement", cages.arrangement, Needs.CAGES),
    Technique(2.5, "direct hidden triple", partial(singles.direct_hidden_subset, size=3)),
    Technique(2.6, "pointing", subsets.pointing),
    Technique(2.6, "cage lock", cages.lock, Needs.CAGES),
    Technique(2.8, "claiming", subsets.claiming),
    Technique(2.8, "common peer", shapes.common_peer, Needs.VARIANT),
    _innies(2.8, 2),
    Technique(2.9, "law of leftovers", shapes.law_of_leftovers, Needs.REGIONS),
    Technique(3.0, "naked pair", partial(subsets.naked_subset, size=2)),
    Technique(3.1, "needed digit", cages.needed_digit, Needs.CAGES),
    Technique(3.2, "x-wing", partial(fish.fish, size=2)),
    _innies(3.3, 3),
    Technique(3.4, "hidden pair", partial(subsets.hidden_subset, size=2)),
    Technique(3.5, "blocked combination", cages.blocked_combination, Needs.CAGES),
    Technique(3.6, "naked triple", partial(subsets.naked_subset, size=3)),
    _innies(3.7, 2, both=True),
    Technique(3.8, "swordfish", partial(fish.fish, size=3)),
    _innies(3.9, 4),
    Technique(4.0, "hidden triple", partial(subsets.hidden_subset, size=3)),
    Technique(4.0, "skyscraper", fish.skyscraper),
    Technique(4.1, "kite", fish.kite),
    Technique(4.2, "xy-wing", wings.xy_wing),
    Technique(4.3, "empty rectangle", fish.empty_rectangle),
    Technique(4.3, "finned x-wing", partial(fish.finned_fish, size=2), Needs.BOXES),
    Technique(4.4, "xyz-wing", wings.xyz_wing),
    Technique(4.4, "w-wing", wings.w_wing),
    Technique(4.4, "cage lock", partial(cages.lock, implied=True), Needs.CAGES),
    Technique(4.5, "unique rectangle", uniqueness.one_corner_differs, Needs.CLASSIC),
    Technique(4.5, "unique rectangle", uniqueness.one_extra_digit, Needs.CLASSIC),
    Technique(4.5, "unique rectangle", uniqueness.locked_in_the_roof, Needs.CLASSIC),
    Technique(4.6, "unique rectangle", uniqueness.extras_form_a_subset, Needs.CLASSIC),
    _innies(4.6, 3, both=True),
    Technique(4.7, "needed digit", partial(cages.needed_digit, implied=True), Needs.CAGES),
    Technique(
        4.8, "blocked combination", partial(cages.blocked_combination, implied=True), Needs.CAGES
    ),
    _innies(4.9, 6),
    Technique(5.0, "naked quad", partial(subsets.naked_subset, size=4)),
    Technique(5.2, "jellyfish", partial(fish.fish, size=4)),
    Technique(5.4, "hidden quad", partial(subsets.hidden_subset, size=4)),
    Technique(5.5, "finned swordfish", partial(fish.finned_fish, size=3), Needs.BOXES),
    Technique(5.5, "als-xz", partial(als.als_xz, most=(1, 3))),
    Technique(5.6, "bug", uniqueness.bug, Needs.CLASSIC),
    Technique(5.8, "finned jellyfish", partial(fish.finned_fish, size=4), Needs.BOXES),
    _innies(6.0, 5, both=True),
    Technique(6.3, "als-xz", partial(als.als_xz, most=(1, 4))),
    Technique(6.5, "x-chain", chains.x_chain),
    Technique(6.6, "xy-chain", chains.xy_chain),
    Technique(6.8, "hidden rectangle", uniqueness.hidden_rectangle, Needs.CLASSIC),
    Technique(7.0, "alternating chain", chains.alternating_chain),
    Technique(7.3, "grouped chain", chains.grouped_chain),
    Technique(7.4, "als-xz", als.als_xz),
    Technique(7.5, "forcing chain", forcing.forcing_chain, forcing=True),
    Technique(
        9.5, "nested forcing chain", forcing.nested_forcing_chain, Needs.NO_CAGES, forcing=True
    ),
]


def techniques_for(variants: Collection[str], is_classic: bool) -> list[Technique]:
    is_met = {
        Needs.NOTHING: True,
        Needs.CLASSIC: is_classic,
        Needs.VARIANT: not is_classic,
        Needs.BOXES: "jigsaw" not in variants,
        Needs.REGIONS: "jigsaw" in variants,
        Needs.CAGES: "killer" in variants,
        Needs.NO_CAGES: "killer" not in variants,
    }
    return [technique for technique in TECHNIQUES if is_met[technique.needs]]
