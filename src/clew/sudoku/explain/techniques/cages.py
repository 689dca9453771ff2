"""A killer's techniques: the combinations that make a sum, and the rule of 45."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from clew.sudoku.explain import arithmetic
from clew.sudoku.explain.arithmetic import Total, cage_totals, implied_totals
from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.geometry import bits, units_named
from clew.sudoku.sums import Zone
from clew.text import listed

MOST_LISTED = 6  # combinations in a sentence


class Group(NamedTuple):
    """A total, the part of it that is `left` to fill, and the options of those cells."""

    whole: Total
    left: Total
    options: tuple[int, ...]


def _groups(board: Board, totals: Iterable[Total], counts: range) -> Iterator[Group]:
    """The totals that have so many empty cells."""
    for total in totals:
        if (total.cells & board.open).bit_count() in counts:
            left = total.left_on(board)
            yield Group(total, left, tuple([board.options[cell] for cell in bits(left.cells)]))


def _cages(board: Board, *, implied: bool = False) -> Iterator[tuple[Group, tuple[int, ...]]]:
    """Each cage with several empty cells, or each implied sum like one, and its combinations."""
    geometry = board.geometry
    totals = implied_totals(geometry) if implied else cage_totals(geometry)
    for group in _groups(board, totals, range(2, geometry.size + 1)):
        if arithmetic.is_like_a_cage(geometry, group.left):
            yield group, arithmetic.combinations_for(geometry.size, group.options, group.left.value)


def _by_the_rule_of_45(board: Board, total: Total, zone: Zone) -> str:
    """Why some innies or outies have their sum."""
    geometry = board.geometry
    whole = zone.mask.bit_count() * (geometry.size + 1) // 2
    cages = whole - total.value
    if not total.taken:
        which = "wholly inside"
        cells = "innie" if total.added.bit_count() == 1 else "innies"
    elif not total.added:
        which = "that cover those cells"
        cells = "outie" if total.taken.bit_count() == 1 else "outies"
    else:
        which = "that cover all but the innies"
        cells = "innies less the outies"
    return (
        f"The digits of {units_named(zone.units)} add up to {whole}, and the cages {which} to"
        f" {cages}. So for the {cells}, {arithmetic.equation(geometry, total)}."
    )


def _premise(board: Board, group: Group) -> str:
    """What the empty cells of a group must make, and why."""
    whole, left, _ = group
    equation = arithmetic.equation(board.geometry, left)
    if whole.zone is None:
        return f"In {whole.name}, {equation}."
    rest = "" if left.cells == whole.cells else f" That leaves {equation}."
    return _by_the_rule_of_45(board, whole, whole.zone) + rest


def _spelled(board: Board, combinations: Iterable[int]) -> str:
    sums = ["+".join(board.symbols[digit] for digit in bits(digits)) for digits in combinations]
    return listed(sums, MOST_LISTED, "or")


def _deduction(board: Board, group: Group, reason: str, removed: int, also: int = 0) -> Deduction:
    zone = group.whole.zone
    return Deduction(
        f"{_premise(board, group)} {reason}",
        removed,
        cells=group.whole.cells | also | (zone.mask if zone else 0),
        marks=board.at(group.left.cells) & ~removed,
    )


def _beyond(board: Board, group: Group, kept: tuple[int, ...]) -> int:
    """The candidates of a group's cells that are not among those kept for each."""
    removed = 0
    for cell, before, after in zip(bits(group.left.cells), group.options, kept, strict=True):
        if before & ~after:
            removed |= board.at(1 << cell, ~after)
    return removed


def _last_cells(board: Board, totals: Iterable[Total]) -> Iterator[Deduction]:
    for group in _groups(board, totals, range(1, 2)):
        whole, left, _ = group
        if 0 < left.value <= board.geometry.size:
            if placed := board.of(left.value - 1, left.cells):
                reason = _premise(board, group)
                if whole.zone is None:
                    cell = board.geometry.names(left.cells)
                    reason = f"Only {cell} is left in {whole.name}, which still needs {left.value}."
                cells = whole.cells | (whole.zone.mask if whole.zone else 0)
                yield Deduction(reason, placed=placed, cells=cells)


def last_in_cage(board: Board) -> Iterator[Deduction]:
    """A cage's last empty cell takes what its sum still needs."""
    return _last_cells(board, cage_totals(board.geometry))


def rule_of_45(board: Board, *, in_one_unit: bool) -> Iterator[Deduction]:
    """The last empty one of a few innies, or of a few outies, takes what their sum still needs."""
    totals = (
        total
        for total in implied_totals(board.geometry)
        if total.is_plain and total.zone and (len(total.zone.units) == 1) == in_one_unit
    )
    return _last_cells(board, totals)


def combination(board: Board) -> Iterator[Deduction]:
    """A cage can hold only the digits of the combinations that make its sum."""
    for group, combinations in sorted(_cages(board), key=lambda each: len(each[1])):
        allowed = reduce(or_, combinations, 0)
        if removed := _beyond(board, group, (allowed,) * len(group.options)):
            yield _deduction(
                board, group, f"That can only be {_spelled(board, combinations)}.", removed
            )


def arrangement(board: Board) -> Iterator[Deduction]:
    """A cell of a cage loses a digit that leaves the other cells no way to make the sum."""
    for group, combinations in _cages(board):
        if removed := _beyond(board, group, arithmetic.arranged(group.options, combinations)):
            reason = f"That is {_spelled(board, combinations)}, in an order that fits the marks."
            yield _deduction(board, group, reason, removed)


def lock(board: Board, *, implied: bool = False) -> Iterator[Deduction]:
    """A digit that is in all of a cage's combinations is lost to cells that see all its places."""
    geometry = board.geometry
    for group, combinations in _cages(board, implied=implied):
        for digit in bits(reduce(and_, combinations) if combinations else 0):
            places = board.places[digit] & group.left.cells
            if removed := board.of(digit, geometry.seen_by_all(places)):
                reason = (
                    f"That can only be {_spelled(board, combinations)}, so there is"
                    f" a {board.symbols[digit]} at {geometry.names(places, 'or')}."
                )
                found = _deduction(board, group, reason, removed)
                yield found._replace(marks=board.of(digit, places))


def _without(board: Board, group: Group, kept: Iterable[int]) -> int:
    """What a group loses if it has only these combinations."""
    return _beyond(board, group, arithmetic.arranged(group.options, tuple(kept)))


def needed_digit(board: Board, *, implied: bool = False) -> Iterator[Deduction]:
    """A unit whose places for a digit all lie in one cage rules out the combinations without it."""
    geometry = board.geometry
    for group, combinations in _cages(board, implied=implied):
        cells = group.left.cells
        optional = reduce(or_, combinations, 0) & ~reduce(and_, combinations, -1)
        for unit in geometry.units:
            for digit in bits(optional if unit.mask & cells else 0):
                places = board.places[digit] & unit.mask
                if not places or places & ~cells:
                    continue
                kept = [digits for digits in combinations if digits >> digit & 1]
                if removed := _without(board, group, kept):
                    reason = (
                        f"The {board.symbols[digit]} of {unit} must be among them, so that is"
                        f" {_spelled(board, kept)}."
                    )
                    yield _deduction(board, group, reason, removed, unit.mask)


def _common_peers(board: Board, cells: int) -> Iterator[tuple[str, int, tuple[int, ...]]]:
    """The cells, and the cages, that see all of these: each one's name, cells and choices."""
    seen = board.geometry.seen_by_all(cells) & board.open
    for cell in bits(seen):
        choices = tuple(1 << digit for digit in bits(board.options[cell]))
        yield board.geometry.name(cell), 1 << cell, choices
    inside = (cage for cage in cage_totals(board.geometry) if not cage.cells & board.open & ~seen)
    for whole, left, options in _groups(board, inside, range(2, board.geometry.size)):
        choices = arithmetic.combinations_for(board.geometry.size, options, left.value)
        yield whole.name, left.cells, choices


def blocked_combination(board: Board, *, implied: bool = False) -> Iterator[Deduction]:
    """A combination is ruled out if it would leave nothing for a cell or a cage that sees it."""
    for group, combinations in _cages(board, implied=implied):
        for name, cells, choices in _common_peers(board, group.left.cells):
            blocked = [
                digits for digits in combinations if all(digits & choice for choice in choices)
            ]
            kept = [digits for digits in combinations if digits not in blocked]
            if blocked and (removed := _without(board, group, kept)):
                reason = (
                    f"With {_spelled(board, blocked)}, nothing would be left for {name},"
                    f" so that is {_spelled(board, kept)}."
                )
                yield _deduction(board, group, reason, removed, cells)


def innies_and_outies(board: Board, count: int, *, both: bool = False) -> Iterator[Deduction]:
    """Up to `count` innies or outies, or `both`, keep only the digits that can make their sum."""
    geometry = board.geometry
    for group in _groups(board, implied_totals(geometry), range(1, count + 1)):
        if bool(group.whole.added and group.whole.taken) != both:
            continue
        if removed := _beyond(
            board, group, arithmetic.possible(geometry, group.left, group.options)
        ):
            reason = "Only some of the marks there can make that."
            if arithmetic.is_like_a_cage(geometry, group.left) and len(group.options) > 1:
                ways = arithmetic.combinations_for(geometry.size, group.options, group.left.value)
                reason = (
                    f"That can only be {_spelled(board, ways)}, in an order that fits the marks."
                )
            yield _deduction(board, group, reason, removed)
