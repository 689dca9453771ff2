"""The colouring method: shade what a digit rules out, and see where a box has one cell left."""

from dataclasses import dataclass
from typing import cast

from clew.search import Status
from clew.search.budget import Budget
from clew.sudoku.explain import Ending
from clew.sudoku.geometry import bits, geometry, only_bit
from clew.sudoku.grid import Puzzle, Sudoku, as_sudoku
from clew.sudoku.solve import solve_within
from clew.sudoku.step import Candidate, Place
from clew.text import listed


@dataclass(frozen=True)
class Round:
    """One digit's shading of `grid`, and the digits that it places."""

    digit: int
    text: str
    shaded: frozenset[Place]
    placements: tuple[Candidate, ...]
    grid: Sudoku

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from clew.sudoku.picture import picture

        return picture(self).svg()


@dataclass(frozen=True)
class Colouring:
    """`frequencies` maps each digit to how often it is given, the most frequent first."""

    status: Ending
    frequencies: dict[int, int]
    rounds: tuple[Round, ...]
    grid: Sudoku
    reason: str | None = None

    def __str__(self) -> str:
        return "\n".join(
            [*map(str, self.rounds), self.status + (f": {self.reason}" if self.reason else "")]
        )


def shade(grid: Sudoku, digit: int) -> Round:
    shape, symbol, shaded = geometry(grid.size), grid.symbols[digit - 1], 0
    for cell, held in enumerate(grid.cells):
        if held:
            shaded |= 1 << cell | (shape.peers[cell] if held == digit else 0)
    found = {
        box: only_bit(left) for box in shape.boxes if (left := box.mask & ~shaded).bit_count() == 1
    }
    places = listed([f"{shape.name(cell)} in {box}" for box, cell in found.items()], grid.size)
    outcome = f"that leaves only {places}" if found else "no box has just one cell left"
    return Round(
        digit,
        f"Shade for {symbol}: {outcome}.",
        frozenset(map(shape.place, bits(shaded))),
        tuple((*shape.place(cell), digit) for cell in found.values()),
        grid,
    )


def frequencies_of(grid: Sudoku) -> dict[int, int]:
    digits = sorted(range(1, grid.size + 1), key=lambda digit: -grid.cells.count(digit))
    return {digit: grid.cells.count(digit) for digit in digits}


def colour_within(puzzle: Sudoku, budget: Budget) -> Colouring:
    size, frequencies = puzzle.size, frequencies_of(puzzle)
    digits = list(frequencies)
    answer = solve_within(puzzle, budget)
    if answer.status is not Status.SOLVED:
        return Colouring(cast(Ending, answer.status.value), frequencies, (), puzzle, answer.reason)
    cells, rounds, turn = list(puzzle.cells), [], 0
    tried: set[int] = set()  # the digits that have placed nothing since the grid last changed
    while len(tried) < size:
        digit = digits[turn % size]
        placements: tuple[Candidate, ...] = ()
        if cells.count(digit) < size:
            rounds.append(shade(Sudoku(cells, puzzle.symbols), digit))
            placements = rounds[-1].placements
        for row, col, _ in placements:
            cells[(row - 1) * size + col - 1] = digit
        tried = set() if placements else tried | {digit}
        turn += not placements
    grid = Sudoku(cells, puzzle.symbols)
    if all(cells):
        return Colouring("solved", frequencies, tuple(rounds), grid)
    reason = f"colouring alone cannot finish this puzzle: {cells.count(0)} cells are still empty"
    return Colouring("stuck", frequencies, tuple(rounds), grid, reason)


def colour(puzzle: Puzzle, *, timeout: float | None = None) -> Colouring:
    """Take each digit until it places nothing, the most often given first, and go round again."""
    return colour_within(as_sudoku(puzzle), Budget(timeout))
