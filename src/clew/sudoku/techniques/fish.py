"""Patterns of a single digit: fish, and the short chains of two strong links."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from clew.sudoku._board import Board, Deduction
from clew.sudoku.geometry import Unit, bits, only_bit
from clew.sudoku.techniques.subsets import groups
from clew.text import listed


def _directions(
    board: Board,
) -> Iterator[tuple[int, list[Unit], list[Unit], tuple[int, ...]]]:
    """For each digit and direction: the lines, those across them, and where they meet the digit."""
    shape = board.shape
    for digit in board.digits:
        by_row, by_column = [0] * shape.size, [0] * shape.size
        for row, col in (divmod(cell, shape.size) for cell in bits(board.places[digit])):
            by_row[row] |= 1 << col
            by_column[col] |= 1 << row
        yield digit, shape.rows, shape.columns, tuple(by_row)
        yield digit, shape.columns, shape.rows, tuple(by_column)


def _lines(lines: list[Unit], chosen: int) -> tuple[str, int]:
    numbers = listed([str(line + 1) for line in bits(chosen)])
    return f"{lines[0].kind}s {numbers}", sum(lines[line].mask for line in bits(chosen))


def fish(board: Board, size: int) -> Iterator[Deduction]:
    """If a digit's places in n rows lie in n columns, those rows use it up in those columns."""
    for digit, lines, across, meetings in _directions(board):
        for bases, covers in groups(board.digits, meetings, size, size):
            (base_names, base), (cover_names, cover) = _lines(lines, bases), _lines(across, covers)
            if removed := board.of(digit, cover & ~base):
                yield Deduction(
                    f"In {base_names}, the {board.symbols[digit]} can go only in {cover_names}, at"
                    f" {board.shape.names(board.places[digit] & base)}, which uses it up there.",
                    removed,
                    cells=base,
                    marks=board.of(digit, base),
                )


def finned_fish(board: Board, size: int) -> Iterator[Deduction]:
    """A fish but for its *fins*: what the fish would remove still goes if it sees every fin."""
    shape = board.shape
    for digit, lines, across, meetings in _directions(board):
        places = board.places[digit]
        if (here := ("fins", size, lines[0].kind, places)) in board.barren:
            continue
        is_barren = True
        span = shape.box_width if lines is shape.rows else shape.box_height
        for bases, met in groups(board.digits, meetings, size, size + span - 1):
            base = sum(lines[line].mask for line in bits(bases))
            for start in range(0, shape.size, span):  # the fins lie in one box
                near = met & (1 << span) - 1 << start
                far = (met ^ near).bit_count()
                if not far < size < met.bit_count():
                    continue
                for kept in combinations(bits(near), size - far):
                    covers = met ^ near | sum(1 << line for line in kept)
                    cover = sum(across[line].mask for line in bits(covers))
                    fins = places & base & ~cover
                    if removed := board.of(digit, cover & ~base & shape.seen_by_all(fins)):
                        is_barren = False
                        yield Deduction(
                            f"In {_lines(lines, bases)[0]}, either the {board.symbols[digit]} is at"
                            f" {shape.names(fins, 'or')} (the fin), or it lies only in"
                            f" {_lines(across, covers)[0]} and is used up there.",
                            removed,
                            cells=base,
                            marks=board.of(digit, base),
                        )
        if is_barren:
            board.barren.add(here)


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
    shape, base = board.shape, digit * board.shape.area
    pairs = product(_pairs(board, digit, firsts), _pairs(board, digit, seconds))
    for (one, a, end_a), (other, b, end_b) in pairs:
        if shape.peers[a] >> b & 1 and len({a, b, end_a, end_b}) == 4:
            if removed := board.of(digit, shape.peers[end_a] & shape.peers[end_b]):
                yield Deduction(
                    f"The {board.symbols[digit]} of {one} is at {shape.name(a)} or"
                    f" {shape.name(end_a)}, and that of {other} at {shape.name(b)} or"
                    f" {shape.name(end_b)}. It cannot be at both {shape.name(a)} and"
                    f" {shape.name(b)}, so it is at {shape.name(end_a)} or {shape.name(end_b)}.",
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
    for digit in board.digits:
        for lines in (board.shape.rows, board.shape.columns):
            yield from _two_links(board, digit, lines, lines)


def kite(board: Board) -> Iterator[Deduction]:
    for digit in board.digits:
        yield from _two_links(board, digit, board.shape.rows, board.shape.columns)


def empty_rectangle(board: Board) -> Iterator[Deduction]:
    """A box whose places lie in one row and one column passes a pair's effect round the corner."""
    shape = board.shape
    for digit in board.digits:
        for line, near, far in _pairs(board, digit, shape.lines):
            along, across = (1, 2) if line.kind == "row" else (2, 1)
            arm = shape.units_of[near][across]
            for box in shape.boxes:
                inside = board.places[digit] & box.mask
                rest = inside & ~arm.mask
                if not rest or rest == inside or box.mask & line.mask:
                    continue
                other_arm = shape.units_of[only_bit(rest)][along]
                removed = board.of(digit, other_arm.mask & shape.peers[far] & ~box.mask)
                if removed and not rest & ~other_arm.mask:
                    yield Deduction(
                        f"The {board.symbols[digit]} of {line} is at {shape.name(far)} or"
                        f" {shape.name(near)}. If at {shape.name(near)}, then {box} must have it"
                        f" at {shape.names(rest, 'or')}, in {other_arm}.",
                        removed,
                        cells=box.mask | line.mask,
                        marks=board.of(digit, box.mask | line.mask),
                        links=[(digit * shape.area + far, digit * shape.area + near, True)],
                    )
