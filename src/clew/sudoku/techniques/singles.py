"""Steps that place a digit. All but the naked single can be seen without pencil marks."""

from collections.abc import Iterator

from clew.sudoku._board import Board, Deduction
from clew.sudoku.geometry import Unit, bits, only_bit
from clew.sudoku.techniques.subsets import Lock, hidden_sets, locked_candidates


def _why_nowhere_else(board: Board, digit: int, others: int) -> tuple[str, int]:
    """Why a digit is ruled out of the other empty cells of a unit, and the cells that do it."""
    shape, symbol = board.shape, board.symbols[digit]
    if not others:
        return "it is the last empty cell there", 0
    holders = [cell for cell, held in enumerate(board.cells) if held == digit + 1]
    blockers = 0
    while others and holders:
        best = max(holders, key=lambda cell: (shape.peers[cell] & others).bit_count())
        if not shape.peers[best] & others:
            break
        blockers, others = blockers | 1 << best, others & ~shape.peers[best]
    several = blockers.bit_count() > 1
    seen = f"the {symbol}{'s' * several} at {shape.names(blockers)} rule{'s' * (not several)} out"
    if not others:
        return f"{seen} every other empty cell", blockers
    earlier = f"an earlier step took it from {shape.names(others)}"
    return f"{earlier} and {seen} the rest" if blockers else earlier, blockers


def _hidden_singles(board: Board, units: list[Unit]) -> Iterator[Deduction]:
    for unit in units:
        if not board.open & unit.mask:
            continue
        for digit, places in enumerate(board.places):
            if (cell := places & unit.mask).bit_count() == 1:
                why, blockers = _why_nowhere_else(board, digit, board.open & unit.mask ^ cell)
                where = f"fits only at {board.shape.name(only_bit(cell))}"
                yield Deduction(
                    f"In {unit}, the {board.symbols[digit]} {where}, because {why}.",
                    placed=board.of(digit, cell),
                    cells=unit.mask | blockers,
                )


def hidden_single_in_box(board: Board) -> Iterator[Deduction]:
    return _hidden_singles(board, board.shape.boxes)


def hidden_single_in_line(board: Board) -> Iterator[Deduction]:
    return _hidden_singles(board, board.shape.lines)


def naked_single(board: Board) -> Iterator[Deduction]:
    shape = board.shape
    for cell in board.with_options(1):
        digit, peers = only_bit(board.options[cell]), shape.peers[cell] & ~board.open
        seen = sum({1 << board.cells[peer] - 1 for peer in bits(peers)})
        gone = (1 << shape.size) - 1 & ~seen & ~(1 << digit)
        why = [f"its row, column and box hold {board.spell(seen)}"] * bool(seen)
        why += [f"earlier steps ruled out {board.spell(gone)}"] * bool(gone)
        yield Deduction(
            f"{shape.name(cell)} can only be {board.symbols[digit]}, because {', and '.join(why)}.",
            placed=board.of(digit, 1 << cell),
            cells=peers | 1 << cell,
        )


def _uncovered(board: Board, lock: Lock, units: list[Unit]) -> Iterator[Deduction]:
    """The hidden singles that a lock's removals leave in these units."""
    for digit in board.digits:
        lost = lock.removed >> digit * board.shape.area
        for unit in units:
            cell = board.places[digit] & unit.mask & ~lost
            if lost & unit.mask and cell.bit_count() == 1:
                where = f"only {board.shape.name(only_bit(cell))} for the {board.symbols[digit]}"
                yield Deduction(
                    f"{lock.reason} That leaves {where} in {unit}.",
                    placed=board.of(digit, cell),
                    cells=lock.unit.mask | unit.mask,
                    marks=board.at(lock.cells, lock.digits),
                )


def direct_pointing(board: Board) -> Iterator[Deduction]:
    for lock in locked_candidates(board, board.shape.boxes):
        yield from _uncovered(board, lock, board.shape.boxes)


def direct_claiming(board: Board) -> Iterator[Deduction]:
    for lock in locked_candidates(board, board.shape.lines):
        parallel = board.shape.rows if lock.unit.kind == "row" else board.shape.columns
        yield from _uncovered(board, lock, parallel)


def direct_hidden_subset(board: Board, size: int) -> Iterator[Deduction]:
    for lock in hidden_sets(board, size):
        yield from _uncovered(board, lock, [lock.unit])
