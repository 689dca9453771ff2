"""The colouring method: shade what a digit rules out, and see where a box has one cell left."""

from dataclasses import dataclass

from clew.records import Record, record
from clew.search import Status
from clew.search.budget import Budget
from clew.sudoku.explain import Ending
from clew.sudoku.explain.step import Candidate
from clew.sudoku.geometry import bits, geometry_of, only_bit
from clew.sudoku.grid import Sudoku
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import Place
from clew.sudoku.solve.single import solve_within
from clew.text import listed


@dataclass(frozen=True)
class Round:
    """One digit's shading of `grid`, and the digits that it places."""

    digit: int
    text: str
    shaded: frozenset[Place]
    placements: tuple[Candidate, ...]
    grid: Sudoku

    def to_dict(self) -> Record:
        shading = record(technique="colouring", digit=self.digit, shaded=sorted(self.shaded))
        return shading | record(eliminations=[], text=self.text, placements=self.placements)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from clew.sudoku.picture import picture

        return picture(self).svg()


@dataclass(frozen=True)
class Colouring:
    """The rounds, and the grid that they lead to.

    `frequencies` maps each digit to how often it is given, the most frequent first.
    """

    status: Ending
    frequencies: dict[int, int]
    rounds: tuple[Round, ...]
    grid: Sudoku
    reason: str | None = None

    def to_dict(self) -> Record:
        """What `clew sudoku colour --json` prints."""
        lesson = record(status=self.status, steps=self.rounds, grid=self.grid.line)
        return lesson | record(reason=self.reason, frequencies=list(self.frequencies.items()))

    @property
    def puzzle(self) -> Sudoku:
        """The position that it starts from."""
        return self.rounds[0].grid if self.rounds else self.grid

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    def __str__(self) -> str:
        ending = f"{self.status}: {self.reason}" if self.reason else self.status
        return "\n".join([*map(str, self.rounds), ending])


def shade(grid: Sudoku, digit: int) -> Round:
    """Shade the full cells and those that see a digit; it goes where a box has one cell left."""
    geometry = geometry_of(grid.rules)
    shaded = 0
    for cell, held in enumerate(grid.cells):
        if held:
            shaded |= 1 << cell
        if held == digit:
            shaded |= geometry.peers[cell]
    found = {}
    for box in geometry.boxes:
        left = box.mask & ~shaded
        if left.bit_count() == 1:
            found[box] = only_bit(left)
    places = listed([f"{geometry.name(cell)} in {box}" for box, cell in found.items()], grid.size)
    outcome = (
        f"that leaves only {places}"
        if found
        else f"no {geometry.boxes[0].kind} has just one cell left"
    )
    return Round(
        digit=digit,
        text=f"Shade for {grid.symbols[digit - 1]}: {outcome}.",
        shaded=frozenset(map(geometry.place, bits(shaded))),
        placements=tuple((*geometry.place(cell), digit) for cell in found.values()),
        grid=grid,
    )


def frequencies_of(grid: Sudoku) -> dict[int, int]:
    """How often each digit is given, the most frequent first."""
    digits = sorted(range(1, grid.size + 1), key=lambda digit: -grid.cells.count(digit))
    return {digit: grid.cells.count(digit) for digit in digits}


def colour_within(puzzle: Sudoku, budget: Budget) -> Colouring:
    """As `colour`, on a budget that other work shares."""
    size = puzzle.size
    frequencies = frequencies_of(puzzle)
    digits = list(frequencies)
    answer = solve_within(puzzle, budget)
    if answer.status is not Status.SOLVED:
        return Colouring(answer.status, frequencies, (), puzzle, answer.reason)
    cells = list(puzzle.cells)
    rounds = []
    turn = 0
    tried: set[int] = set()  # the digits that have placed nothing since the grid last changed
    while len(tried) < size:
        digit = digits[turn % size]
        placements: tuple[Candidate, ...] = ()
        if cells.count(digit) < size:
            rounds.append(shade(puzzle.with_cells(cells), digit))
            placements = rounds[-1].placements
        for row, col, _ in placements:
            cells[(row - 1) * size + col - 1] = digit
        if placements:
            tried.clear()
        else:
            tried.add(digit)
            turn += 1
    grid = puzzle.with_cells(cells)
    if all(cells):
        return Colouring(Status.SOLVED, frequencies, tuple(rounds), grid)
    reason = f"colouring alone cannot finish this puzzle: {cells.count(0)} cells are still empty"
    return Colouring("stuck", frequencies, tuple(rounds), grid, reason)


def colour(puzzle: Puzzle, *, timeout: float | None = None) -> Colouring:
    """The colouring method on a `puzzle`, for at most `timeout` seconds.

    It takes each digit until that places nothing, the most often given first, and goes round again.
    """
    return colour_within(as_sudoku(puzzle), Budget(timeout))
