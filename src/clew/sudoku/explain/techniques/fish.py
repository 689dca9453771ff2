"""Patterns of a single digit: fish, and the short chains of two strong links."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from clew.sudoku.explain.board import Board, Deduction
from clew.sudoku.explain.techniques.subsets import groups
from clew.sudoku.geometry import Unit, bits, only_bit
from clew.sudoku.rules import BOXES
from clew.text import listed

ROW, COLUMN = 1, 2  # their places among a cell's units, after its box


def _directions(
    board: Board,
) -> Iterator[tuple[int, list[Unit], list[Unit], tuple[int, ...]]]:
    """For each digit and direction: the lines, those across them, and where they meet the digit."""
    geometry = board.geometry
    for digit in board.digits:
        by_row = [0] * geometry.size
        by_column = [0] * geometry.size
        for row, col in (divmod(cell, geometry.size) for cell in bits(board.places[digit])):
            by_row[row] |= 1 << col
            by_column[col] |= 1 << row
        yield digit, geometry.rows, geometry.columns, tuple(by_row)
        yield digit, geometry.columns, geometry.rows, tuple(by_column)


def _lines(lines: list[Unit], chosen: int) -> tuple[str, int]:
    """The names of some lines, chosen by their bits, and all their cells."""
    numbers = listed([str(line + 1) for line in bits(chosen)])
    return f"{lines[0].kind}s {numbers}", sum(lines[line].mask for line in bits(chosen))


def fish(board: Board, size: int) -> Iterator[Deduction]:
    """If a digit's places in n rows lie in n columns, those rows use it up in those columns."""
    for digit, lines, across, meetings in _directions(board):
        for bases, covers in groups(board.digits, meetings, size, size):
            base_names, base = _lines(lines, bases)
            cover_names, cover = _lines(across, covers)
            if removed := board.of(digit, cover & ~base):
                yield Deduction(
                    f"In {base_names}, the {board.symbols[digit]} can go only in {cover_names}, at"
                    f" {board.geometry.names(board.places[digit] & base)}, which uses it up there.",
                    removed,
                    cells=base,
                    marks=board.of(digit, base),
                )


def finned_fish(board: Board, size: int) -> Iterator[Deduction]:
    """A fish but for its *fins*: what the fish would remove still goes if it sees every fin."""
    geometry = board.geometry
    for digit, lines, across, meetings in _directions(board):
        places = board.places[digit]
        if (here := ("fins", size, lines[0].kind, places)) in board.searched_in_vain:
            continue
        found_none = True
        box_height, box_width = BOXES[geometry.size]
        span = box_width if lines is geometry.rows else box_height
        for bases, met in groups(board.digits, meetings, size, size + span - 1):
            base = sum(lines[line].mask for line in bits(bases))
            for start in range(0, geometry.size, span):  # the fins lie in one box
                box_lines = ((1 << span) - 1) << start
                near = met & box_lines
                far = met & ~box_lines
                if not far.bit_count() < size < met.bit_count():
                    continue
                for kept in combinations(bits(near), size - far.bit_count()):
                    covers = far | sum(1 << line for line in kept)
                    cover = sum(across[line].mask for line in bits(covers))
                    fins = places & base & ~cover
                    if removed := board.of(digit, cover & ~base & geometry.seen_by_all(fins)):
                        found_none = False
                        yield Deduction(
                            f"In {_lines(lines, bases)[0]}, either the {board.symbols[digit]} is at"
                            f" {geometry.names(fins, 'or')} (the fin), or it lies only in"
                            f" {_lines(across, covers)[0]} and is used up there.",
                            removed,
                            cells=base,
                            marks=board.of(digit, base),
                        )
        if found_none:
            board.searched_in_vain.add(here)


def _pairs(board: Board, digit: int, units: list[Unit]) -> list[tuple[Unit, int, int]]:
    """The units in which a digit has two places, with those places each way round."""
    return [
        (unit, near, far)
        for unit in units
        if (cells := board.places[digit] & unit.mask).bit_count() == 2
        for near, far in permutations(bits(cells))
    ]


def _two_links(
    board: Board, digit: int, firsts: list[Unit], seconds: list[Unit]
) -> Iterator[Deduction]:
    """Two pairs whose near ends see each other: one of the far ends must hold the digit."""
    geometry = board.geometry
    base = digit * board.geometry.area
    pairs = product(_pairs(board, digit, firsts), _pairs(board, digit, seconds))
    for (one, a, end_a), (other, b, end_b) in pairs:
        if geometry.peers[a] >> b & 1 and len({a, b, end_a, end_b}) == 4:
            if removed := board.of(digit, geometry.peers[end_a] & geometry.peers[end_b]):
                yield Deduction(
                    f"The {board.symbols[digit]} of {one} is at {geometry.name(a)} or"
                    f" {geometry.name(end_a)}, and that of {other} at {geometry.name(b)} or"
                    f" {geometry.name(end_b)}. It cannot be at both {geometry.name(a)} and"
                    f" {geometry.name(b)}, so it is at {geometry.name(end_a)} or"
                    f" {geometry.name(end_b)}.",
                    removed,
                    cells=one.mask | other.mask,
                    marks=board.of(digit, one.mask | other.mask),
                    links=[
                        (base + end_a, base + a, True),
                        (base + a, base + b, False),
                        (base + b, base + end_b, True),
                    ],
                )


def skyscraper(board: Board) -> Iterator[Deduction]:
    """Two strong links in parallel lines."""
    for digit in board.digits:
        for lines in (board.geometry.rows, board.geometry.columns):
            yield from _two_links(board, digit, lines, lines)


def kite(board: Board) -> Iterator[Deduction]:
    """Two strong links, in a row and a column."""
    for digit in board.digits:
        yield from _two_links(board, digit, board.geometry.rows, board.geometry.columns)


def empty_rectangle(board: Board) -> Iterator[Deduction]:
    """A box whose places lie in one row and one column passes a pair's effect round the corner."""
    geometry = board.geometry
    for digit in board.digits:
        for line, near, far in _pairs(board, digit, geometry.lines):
            along, across = (ROW, COLUMN) if line.kind == "row" else (COLUMN, ROW)
            arm = geometry.units_of[near][across]
            for box in geometry.boxes:
                inside = board.places[digit] & box.mask
                rest = inside & ~arm.mask
                if not rest or rest == inside or box.mask & line.mask:
                    continue
                other_arm = geometry.units_of[only_bit(rest)][along]
                removed = board.of(digit, other_arm.mask & geometry.peers[far] & ~box.mask)
                if removed and not rest & ~other_arm.mask:
                    yield Deduction(
                        f"The {board.symbols[digit]} of {line} is at {geometry.name(far)} or"
                        f" {geometry.name(near)}. If at {geometry.name(near)}, then"
                        f" {box} must have it at {geometry.names(rest, 'or')}, in {other_arm}.",
                        removed,
                        cells=box.mask | line.mask,
                        marks=board.of(digit, box.mask | line.mask),
                        links=[(digit * geometry.area + far, digit * geometry.area + near, True)],
                    )
