"""A sudoku's rules, as data.

Every row and column holds each digit once, and so does every *region* (a box, unless it is a
jigsaw) and every extra *unit*. The digits of a *cage* differ, and add up to its sum. The cells of a
*pair* differ.
"""

import operator
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Literal, NamedTuple, TypeVar, get_args

from clew.errors import InputError, one_of
from clew.records import Record, record
from clew.text import counted, listed

# For each size, the height and width of a box.
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
SIZES = tuple(sorted({*BOXES, 5, 7}))  # those two have no boxes, so they are only for jigsaws
LARGEST_VARIANT = 16
Variant = Literal["x", "jigsaw", "killer", "windoku", "anti-knight"]
VARIANTS: tuple[Variant, ...] = get_args(Variant)
_OTHER_NAMES = {
    **dict.fromkeys(["diagonal", "diagonals"], "x"),
    **dict.fromkeys(["irregular", "squiggly"], "jigsaw"),
    **dict.fromkeys(["hyper", "windows"], "windoku"),
}
_KNIGHTS_MOVES = ((1, -2), (1, 2), (2, -1), (2, 1))  # downwards, so that each pair comes once

Place = tuple[int, int]  # a row and a column, from 1
Places = tuple[Place, ...]
Label = TypeVar("Label", bound=Hashable)  # of a region or a cage


class Cage(NamedTuple):
    """Cells, each a row and a column from 1, whose digits differ. `sum` is None if it is not
    given."""

    sum: int | None
    cells: Places


def named(places: Iterable[Place]) -> str:
    """Cells as solvers write them: `r1c2 and r1c3`."""
    return listed([f"r{row}c{col}" for row, col in places], most=30)


def variant_named(name: str) -> str:
    """A variant's own name, however it was typed."""
    letters = "".join(filter(str.isalnum, str(name).lower())).replace("sudoku", "")
    known = {variant.replace("-", ""): variant for variant in VARIANTS} | _OTHER_NAMES
    if letters not in known:
        raise lacking(str(name))
    return known[letters]


def lacking(*names: str) -> InputError:
    """The refusal of rules that Clew does not have."""
    rules = "rule" if len(names) == 1 else "rules"
    cause = f"Clew does not have the {rules} {listed([repr(name) for name in names])}"
    return InputError(cause, hint=f"it has {listed(list(VARIANTS))}")


def places_of(size: int) -> list[Place]:
    """Every cell, in reading order."""
    return [(row, col) for row in range(1, size + 1) for col in range(1, size + 1)]


def places_by_label(size: int, labels: Iterable[Label]) -> dict[Label, list[Place]]:
    """The cells that have each label, from a label for every cell in reading order."""
    places: dict[Label, list[Place]] = {}
    for place, label in zip(places_of(size), labels, strict=True):
        places.setdefault(label, []).append(place)
    return places


@cache
def boxes_of(size: int) -> tuple[int, ...]:
    """The number of each cell's box; nothing for a size that has none."""
    if size not in BOXES:
        return ()
    height, width = BOXES[size]
    boxes_across = size // width
    return tuple(
        (row - 1) // height * boxes_across + (col - 1) // width + 1 for row, col in places_of(size)
    )


@cache
def diagonals_of(size: int) -> tuple[Places, Places]:
    """The one that falls from the top left, and the one that rises from the bottom left."""
    rows = range(1, size + 1)
    return tuple((row, row) for row in rows), tuple((row, size + 1 - row) for row in rows)


@cache
def windows_of(size: int) -> tuple[Places, ...]:
    """A windoku's extra boxes, which stand a cell apart; none unless the boxes are square."""
    height, width = BOXES.get(size, (0, 1))
    if height != width:
        return ()
    starts = range(2, size, width + 1)
    return tuple(
        tuple(product(range(top, top + width), range(left, left + width)))
        for top, left in product(starts, repeat=2)
    )


@cache
def knights_moves_of(size: int) -> frozenset[tuple[Place, Place]]:
    return frozenset(
        ((row, col), (row + down, col + right))
        for (row, col), (down, right) in product(places_of(size), _KNIGHTS_MOVES)
        if row + down <= size and 1 <= col + right <= size
    )


def _places(size: int, cells: Iterable[Iterable[int]], what: str) -> Places:
    """Some cells of a rule in reading order, each on the grid and there only once."""
    try:
        places = sorted((operator.index(row), operator.index(col)) for row, col in cells)
    except (TypeError, ValueError):
        raise InputError(f"the cells of {what} must each be a row and a column") from None
    if not places:
        raise InputError(f"{what} has no cells")
    for row, col in places:
        if not (1 <= row <= size and 1 <= col <= size):
            raise InputError(f"{what} has r{row}c{col}, which is outside a {size}x{size} grid")
    if len(set(places)) < len(places):
        raise InputError(f"{what} has {named([max(places, key=places.count)])} twice")
    return tuple(places)


def _regions(size: int, labels: Iterable[Hashable] | None) -> tuple[int, ...]:
    """The regions numbered from 1, in the order that they are met."""
    if labels is None:
        if size not in BOXES:
            raise InputError(f"a {size}x{size} has no boxes, so it must be a jigsaw, with regions")
        return boxes_of(size)
    labels = list("".join(labels.split()) if isinstance(labels, str) else labels)
    if len(labels) != size**2:
        raise InputError(f"the regions must name each of {size**2} cells, not {len(labels):,}")
    counts = Counter(labels)
    faults = []
    for label, count in counts.items():
        if count != size:
            places = places_by_label(size, labels)[label]
            faults.append(f"region {label} has {counted(count, 'cell')} ({named(places)})")
    if faults:
        raise InputError(f"a region needs {size} cells, but {listed(faults, most=3)}")
    numbers = {label: number for number, label in enumerate(counts, 1)}
    return tuple(numbers[label] for label in labels)


def _unit(size: int, cells: Iterable[Place]) -> Places:
    places = _places(size, cells, "an extra unit")
    if len(places) != size:
        raise InputError(f"an extra unit needs {size} cells, but one has {named(places)}")
    return places


def _pair(size: int, cells: Iterable[Place]) -> tuple[Place, Place]:
    places = _places(size, cells, "a pair")
    if len(places) != 2:
        raise InputError(f"a pair needs two cells, but one has {named(places)}")
    return places[0], places[1]


def _cage(size: int, total: int | None, cells: Iterable[Place]) -> Cage:
    places = _places(size, cells, "a cage")
    count = len(places)
    if count > size:
        raise InputError(f"the cage of {named(places)} has more cells than there are digits")
    if total is None:
        return Cage(None, places)
    least = count * (count + 1) // 2
    most = count * (size + 1) - least
    if total not in range(least, most + 1):
        cause = f"the cage of {named(places)} cannot add up to {total!r}"
        raise InputError(f"{cause}: its sum is from {least} to {most}")
    return Cage(int(total), places)


def _cages(size: int, given: Iterable[tuple[int | None, Iterable[Place]]]) -> tuple[Cage, ...]:
    cages = [_cage(size, total, cells) for total, cells in given]
    caged = [place for cage in cages for place in cage.cells]
    if len(set(caged)) < len(caged):
        shared = sorted(place for place, times in Counter(caged).items() if times > 1)
        raise InputError(f"cages overlap at {named(shared)}")
    return tuple(sorted(cages, key=lambda cage: cage.cells))


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """What the digits of a grid must keep to. With only a `size`, the rules are the classic ones.

    `variants` adds the units of x and windoku, and the pairs of anti-knight. `regions` has any
    label for each cell, in reading order. Each of `cages` is a sum and its cells, each of `units`
    is cells that hold every digit once, and each of `pairs` is two cells that differ.
    """

    size: int
    regions: tuple[int, ...]
    units: tuple[Places, ...]
    cages: tuple[Cage, ...]
    pairs: frozenset[tuple[Place, Place]]

    def __init__(
        self,
        size: int = 9,
        variants: str | Iterable[str] = (),
        *,
        regions: Iterable[Hashable] | None = None,
        units: Iterable[Iterable[Place]] = (),
        cages: Iterable[tuple[int | None, Iterable[Place]]] = (),
        pairs: Iterable[Iterable[Place]] = (),
    ) -> None:
        one_of("the size", size, SIZES)
        names = variants_named(variants)
        all_units = {_unit(size, cells) for cells in units}
        all_pairs = frozenset(_pair(size, cells) for cells in pairs)
        if "x" in names:
            all_units.update(diagonals_of(size))
        if "windoku" in names:
            if not windows_of(size):
                raise InputError(f"a windoku is 4x4, 9x9 or 16x16, not {size}x{size}")
            all_units.update(windows_of(size))
        if "anti-knight" in names:
            all_pairs |= knights_moves_of(size)
        vars(self).update(  # since it is frozen
            size=size,
            regions=_regions(size, regions),
            units=tuple(sorted(all_units)),
            cages=_cages(size, cages),
            pairs=all_pairs,
        )
        if "jigsaw" in names and regions is None:
            raise InputError("a jigsaw needs its regions")
        if "killer" in names and not self.cages:
            raise InputError("a killer needs its cages")
        if size > LARGEST_VARIANT and not self.is_classic:
            raise InputError(f"only a classic sudoku may be larger than {LARGEST_VARIANT} a side")

    @cached_property
    def is_classic(self) -> bool:
        return not (self.units or self.cages or self.pairs or self.regions != boxes_of(self.size))

    @cached_property
    def variants(self) -> tuple[str, ...]:
        """The named variants that these rules have in full."""
        windows = windows_of(self.size)
        has = {
            "x": set(diagonals_of(self.size)) <= set(self.units),
            "jigsaw": self.regions != boxes_of(self.size),
            "killer": bool(self.cages),
            "windoku": bool(windows) and set(windows) <= set(self.units),
            "anti-knight": knights_moves_of(self.size) <= self.pairs,
        }
        return tuple(name for name in VARIANTS if has[name])

    def to_dict(self) -> Record:
        """The rules as JSON, with the regions even if they are boxes."""
        cages = [cage._asdict() for cage in self.cages]
        others = {"units": unnamed_units(self), "pairs": unnamed_pairs(self)}
        others = {key: value for key, value in others.items() if value}
        return record(variants=self.variants, regions=self.regions, cages=cages, **others)

    def __repr__(self) -> str:
        parts = [str(self.size)]
        if self.variants:
            parts.append(repr(self.variants))
        if "jigsaw" in self.variants:
            parts.append(f"regions={self.regions}")
        others = {
            "units": unnamed_units(self),
            "cages": [tuple(cage) for cage in self.cages],
            "pairs": unnamed_pairs(self),
        }
        parts += (f"{key}={value}" for key, value in others.items() if value)
        return f"Rules({', '.join(parts)})"


def variants_named(names: str | Iterable[str]) -> set[str]:
    return set(map(variant_named, [names] if isinstance(names, str) else names))


@cache
def classic(size: int) -> Rules:
    return Rules(size)


def with_variants(rules: Rules, variants: Iterable[str]) -> Rules:
    """These rules and some more."""
    return Rules(
        rules.size,
        variants,
        regions=rules.regions if "jigsaw" in rules.variants else None,
        units=rules.units,
        cages=rules.cages,
        pairs=rules.pairs,
    )


def with_cages(rules: Rules, cages: Iterable[Cage]) -> Rules:
    """These rules with other cages, or none. The rest need no checking again."""
    other = object.__new__(Rules)
    kept = {key: getattr(rules, key) for key in ("size", "regions", "units", "pairs")}
    vars(other).update(kept, cages=_cages(rules.size, cages))
    return other


def unnamed_units(rules: Rules) -> list[Places]:
    """The extra units that none of its variants accounts for."""
    named_ones: list[Places] = []
    if "x" in rules.variants:
        named_ones += diagonals_of(rules.size)
    if "windoku" in rules.variants:
        named_ones += windows_of(rules.size)
    return [unit for unit in rules.units if unit not in named_ones]


def unnamed_pairs(rules: Rules) -> list[tuple[Place, Place]]:
    """The pairs that none of its variants accounts for."""
    if "anti-knight" in rules.variants:
        return sorted(rules.pairs - knights_moves_of(rules.size))
    return sorted(rules.pairs)
