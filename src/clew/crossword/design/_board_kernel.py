"""What the annealers of patterns share. A *line* is a row or a column, the rows first."""

from typing import NamedTuple

from clew.jit import Array, inline, random_bits, table

# The limits are those of `Rules`. A long down has at least `long` letters.
RULES = table(
    "height width is_mirror is_lattice is_barred is_arrowword shortest least_entries entries blocks"
    " threes unchecked cheaters long long_downs block_cost cheater_cost three_cost relief"
)
BROKEN = 250  # for each thing too many or too few


class Board(NamedTuple):
    rules: Array  # one row of RULES
    lines: Array
    before: Array  # the lines before the latest change
    best: Array  # the cheapest lines so far
    free: Array  # for each line, the bits that may change; a bit's image is free if it is
    marked: Array  # for each line: with blocks, what a flood has reached; with bars, the unchecked
    wordy: Array  # for each line of an arrowword, the starts of entries whose clues need a square
    used: Array  # for each of its rows, the squares that have a clue
    full: Array  # and those that have no room for another
    costs: Array  # [line, start, end] of a run
    tolerances: Array  # thousandths of the temperature; a change may cost a random one of these
    random: Array


@inline
def below(board: Board, bound: int) -> int:
    return random_bits(board.random) * bound >> 31


@inline
def length_of(board: Board, line: int) -> int:
    rules = board.rules[0]
    length: int = rules.width if line < rules.height else rules.height
    return length


@inline
def crossing_line(board: Board, line: int, at: int) -> tuple[int, int]:
    """The other line through a square, and where the square is on that."""
    height = board.rules[0].height
    if line < height:
        return height + at, line
    return at, line - height


@inline
def tolerance_at(board: Board, temperature: int) -> int:
    """How much more the next change may cost, and still be kept."""
    return int(temperature * board.tolerances[below(board, len(board.tolerances))] // 1000)


@inline
def copy(source: Array, target: Array) -> None:
    for line in range(len(source)):
        target[line] = source[line]
