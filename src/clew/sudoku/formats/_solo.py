"""The game IDs of Solo, in Simon Tatham's Portable Puzzle Collection: `3x3x:f4b7...`."""

import re
from urllib.parse import unquote

from clew.errors import InputError
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import SIZES, Place, Rules, places_by_label, places_of

_ID = re.compile(
    r"""(?:\S*\#)?  # an address of the game
    (?P<height>\d\d?)(?:x(?P<width>\d\d?))?(?P<flags>[jxk]*)(?:[rm]\d|m?d\w|a)*
    :(?P<parts>(?=.*[a-z_])[0-9a-z_,]+)""",
    re.VERBOSE,
)
_LONG_RUN = 25  # open edges that `z` stands for, with no wall after them


def _run(letter: str) -> int:
    return 0 if letter == "_" else ord(letter) - ord("a") + 1


def _numbers(code: str, size: int) -> list[int]:
    """A number for each cell. A letter stands for a run of blanks."""
    numbers = []
    for token in re.findall(r"\d{1,3}|.", code):
        numbers += [int(token)] if token.isdecimal() else [0] * _run(token)
    if len(numbers) != size**2:
        raise InputError(f"this Solo game ID has {len(numbers):,} cells, not {size**2}")
    return numbers


def _pieces(code: str, size: int) -> list[int]:
    """For each cell, the first cell of its piece. A letter is a run of open edges, and then a wall.

    The edges are those within each row in turn, and then those within each column.
    """
    is_open: list[bool] = []
    for letter in code:
        is_open += [True] * _LONG_RUN if letter == "z" else [*[True] * _run(letter), False]
    lines = [(line, step) for line in range(size) for step in range(size - 1)]
    edges = [(row * size + col, row * size + col + 1) for row, col in lines]
    edges += ((row * size + col, (row + 1) * size + col) for col, row in lines)
    if len(is_open) != len(edges) + 1 or any(map(str.isdecimal, code)):
        raise InputError("the outlines in this Solo game ID are damaged or cut short")
    first = list(range(size**2))
    for (one, other), joins in zip(edges, is_open, strict=False):
        if joins:
            kept, lost = sorted((first[one], first[other]))
            first = [kept if piece == lost else piece for piece in first]
    return first


def _cages(outlines: str, sums: str, size: int) -> list[tuple[int | None, list[Place]]]:
    pieces = _pieces(outlines, size)
    pairs = zip(pieces, _numbers(sums, size), strict=True)
    totals = {piece: total for piece, total in pairs if total}
    return [(totals.get(piece), places) for piece, places in places_by_label(size, pieces).items()]


def puzzle_of(line: str) -> Sudoku | None:
    """The puzzle, if a line is a game ID."""
    found = _ID.fullmatch(unquote(line.strip()))
    if not found or not (found["width"] or found["flags"]):
        return None
    flags = found["flags"]
    height = int(found["height"])
    width = int(found["width"] or (1 if "j" in flags else height))
    size = height * width
    if size not in SIZES:
        raise InputError(f"this Solo game ID is for a size that Clew lacks, {size}x{size}")
    givens, *parts = found["parts"].split(",")
    if len(parts) != ("j" in flags) + 2 * ("k" in flags):
        raise InputError("this Solo game ID is damaged or cut short")
    regions: list[object] = [
        ((row - 1) // height, (col - 1) // width) for row, col in places_of(size)
    ]
    if "j" in flags:
        regions = [piece + 1 for piece in _pieces(parts.pop(0), size)]
    cages = _cages(parts[0], parts[1], size) if parts else []
    rules = Rules(size, ["x"] if "x" in flags else [], regions=regions, cages=cages)
    return Sudoku(_numbers(givens, size), rules=rules)
