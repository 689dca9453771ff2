"""Steps that place a digit. All but the naked single can be seen without pencil marks."""

from collections.abc import Iterator

from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.explain.techniques.subsets import Lock, hidden_sets, locked_candidates
from clew.sudoku.geometry import Unit, bits, only_bit


def _by_what(board: Board, blockers: int, blocked: int) -> str:
    """A reminder, if some cells see others by more than the units that they share."""
    rules = board.geometry.rules
    for cell in bits(blockers if rules.pairs else 0):
        for unit in board.geometry.units_of[cell]:
            blocked &= ~unit.mask
    return ", counting knight's moves," if blocked and "anti-knight" in rules.variants else ""


def _why_nowhere_else(board: Board, digit: int, others: int) -> tuple[str, int]:
    """Why a digit is ruled out of the other empty cells of a unit, and the cells that do it."""
    geometry = board.geometry
    symbol = board.symbols[digit]
    if not others:
        return "it is the last empty cell there", 0
    holders = [cell for cell, held in enumerate(board.cells) if held == digit + 1]
    empty = others
    blockers = 0
    while others and holders:
        best = max(holders, key=lambda cell: (geometry.peers[cell] & others).bit_count())
        if not geometry.peers[best] & others:
            break
        blockers = blockers | 1 << best
        others = others & ~geometry.peers[best]
    how = _by_what(board, blockers, empty & ~others)
    if blockers.bit_count() > 1:
        seen = f"the {symbol}s at {geometry.names(blockers)}{how} rule out"
    else:
        seen = f"the {symbol} at {geometry.names(blockers)}{how} rules out"
    if not others:
        return f"{seen} every other empty cell", blockers
    cause = (
        "it is gone from the marks of" if board.has_player_marks else "an earlier step took it from"
    )
    earlier = f"{cause} {geometry.names(others)}"
    if not blockers:
        return earlier, blockers
    return f"{earlier} and {seen} the rest", blockers


def _hidden_singles(board: Board, units: list[Unit]) -> Iterator[Deduction]:
    """A digit that has only one place in a unit goes there."""
    for unit in units:
        if not board.open & unit.mask:
            continue
        for digit, places in enumerate(board.places):
            if (cell := places & unit.mask).bit_count() == 1:
                why, blockers = _why_nowhere_else(board, digit, board.open & unit.mask ^ cell)
                where = f"fits only at {board.geometry.name(only_bit(cell))}"
                yield Deduction(
                    f"In {unit}, the {board.symbols[digit]} {where}, because {why}.",
                    placed=board.of(digit, cell),
                    cells=unit.mask | blockers,
                )


def hidden_single_in_box(board: Board) -> Iterator[Deduction]:
    return _hidden_singles(board, board.geometry.boxes)


def hidden_single_in_line(board: Board) -> Iterator[Deduction]:
    return _hidden_singles(board, board.geometry.lines + board.geometry.extras)


def naked_single(board: Board) -> Iterator[Deduction]:
    """A cell that has only one digit left takes it."""
    geometry = board.geometry
    for cell in board.with_options(1):
        digit = only_bit(board.options[cell])
        peers = geometry.peers[cell] & ~board.open
        seen = sum({1 << board.cells[peer] - 1 for peer in bits(peers)})
        gone = (1 << geometry.size) - 1 & ~seen & ~(1 << digit)
        why = []
        if seen:
            holders = (
                "its row, column and box" if geometry.rules.is_classic else "the cells it sees"
            )
            why.append(f"{holders} hold {board.spell(seen)}")
        if gone:
            cause = "the pencil marks rule" if board.has_player_marks else "earlier steps ruled"
            why.append(f"{cause} out {board.spell(gone)}")
        yield Deduction(
            f"{geometry.name(cell)} can only be {board.symbols[digit]}, because"
            f" {', and '.join(why)}.",
            placed=board.of(digit, 1 << cell),
            cells=peers | 1 << cell,
        )


def _uncovered(board: Board, lock: Lock, units: list[Unit]) -> Iterator[Deduction]:
    """The hidden singles that a lock's removals leave in these units."""
    for digit in board.digits:
        lost = lock.removed >> digit * board.geometry.area
        for unit in units:
            cell = board.places[digit] & unit.mask & ~lost
            if lost & unit.mask and cell.bit_count() == 1:
                where = f"only {board.geometry.name(only_bit(cell))} for the {board.symbols[digit]}"
                yield Deduction(
                    f"{lock.reason} That leaves {where} in {unit}.",
                    placed=board.of(digit, cell),
                    cells=lock.unit.mask | unit.mask,
                    marks=board.at(lock.cells, lock.digits),
                    implied=lock.removed & board.of(digit, unit.mask),
                )


def direct_pointing(board: Board) -> Iterator[Deduction]:
    """Pointing that leaves a hidden single in a box at once."""
    for lock in locked_candidates(board, board.geometry.boxes):
        yield from _uncovered(board, lock, board.geometry.boxes)


def direct_claiming(board: Board) -> Iterator[Deduction]:
    """Claiming that leaves a hidden single in a parallel line at once."""
    for lock in locked_candidates(board, board.geometry.lines):
        parallel = board.geometry.rows if lock.unit.kind == "row" else board.geometry.columns
        yield from _uncovered(board, lock, parallel)


def direct_hidden_subset(board: Board, size: int) -> Iterator[Deduction]:
    """A hidden subset that leaves a hidden single in its unit at once."""
    for lock in hidden_sets(board, size):
        yield from _uncovered(board, lock, [lock.unit])
