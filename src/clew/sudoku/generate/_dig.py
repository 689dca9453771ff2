"""Make puzzles by digging clues out of a full grid while the solution stays unique.

Puzzle number n of a seed depends on nothing else, so the work can be shared out in any way.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from clew.jit import Array
from clew.rng import Random, keys
from clew.search.workers import Stop
from clew.sudoku.geometry import geometry_of
from clew.sudoku.rules import BOXES, classic
from clew.sudoku.solve import bitwise
from clew.sudoku.solve.batch import solve_part

# Nodes that may be spent on proving that a clue can go. Large grids keep some needless clues.
PROOF_NODES = {12: 100, 16: 12, 25: 1}
SMALL_PROOF_NODES = 10_000
STIRS = 20  # for each row of a large grid
LAST, CENTRE = 80, 40  # cells of a 9x9; a half turn takes each cell to LAST - cell


class Dug(NamedTuple):
    puzzle: list[int]
    solution: list[int]
    order: list[int]  # in which the cells were tried


def _full_nines(seed: int, numbers: range, stop: Stop) -> Array:
    """A full 9x9 grid for each number: three random boxes, and the rest solved round them."""
    boxes = geometry_of(classic(9)).boxes
    diagonal = [box for box in boxes if box.number in (1, 5, 9)]  # no two meet
    # Each grid takes a shuffle of the digits for each of those boxes, and one to rename them all.
    count = len(diagonal) + 1
    random_keys = keys(seed + 1, numbers, 9 * count).reshape(-1, count, 9)
    shuffles = np.argsort(random_keys, axis=2, kind="stable") + 1
    grids: Array = np.zeros((len(numbers), 81), np.uint8)
    for turn, box in enumerate(diagonal):
        grids[:, box.cells] = shuffles[:, turn]
    solved = solve_part(1, grids, stop).solutions.astype(np.int64)
    # The solver tries low digits first; renaming them hides that.
    return np.take_along_axis(shuffles[:, -1], solved - 1, axis=1).astype(np.uint8)


def dig_nines(seed: int, numbers: range, symmetric: bool, stop: Stop) -> list[Dug]:
    """Dig 9x9s side by side on the vector lanes: each round tries one more cell of every puzzle."""
    order = np.argsort(keys(seed, numbers, 81), axis=1, kind="stable")
    solutions = _full_nines(seed, numbers, stop)
    if symmetric:
        order = order[order <= CENTRE].reshape(-1, CENTRE + 1)
    puzzles = solutions.copy()
    rows = np.arange(len(numbers))
    for cells in order.T:
        trial = puzzles.copy()
        trial[rows, cells] = 0
        if symmetric:
            trial[rows, LAST - cells] = 0
        results = solve_part(2, trial, stop)
        is_unique = results.is_settled & (results.counts == 1)
        puzzles[is_unique] = trial[is_unique]
    if stop():
        return []
    return list(map(Dug, puzzles.tolist(), solutions.tolist(), order.tolist()))


def _random_grid(size: int, random: Random) -> list[int]:
    """A full grid, made by giving each cell a random digit that leaves a solution."""
    solver = bitwise.solver(classic(size))
    cells = [0] * size**2
    for cell in range(size**2):
        digits = list(range(1, size + 1))
        random.shuffle(digits)
        for digit in digits:
            cells[cell] = digit
            if any(solver.search(*solver.start(cells))):
                break
    return cells


def _stirred_grid(size: int, random: Random) -> list[int]:
    """A full grid for the larger sizes: a patterned one, whose lines then trade some cells."""
    height, width = BOXES[size]
    names = list(range(1, size + 1))
    random.shuffle(names)
    rows = []
    for row in range(size):
        shift = row % height * width + row // height
        rows.append([names[(shift + col) % size] for col in range(size)])
    for _ in range(STIRS * size):
        first = random.below(size)
        second = first - first % height + random.below(height)  # in the same band
        _trade(rows[first], rows[second], random.below(size))
        rows = [list(column) for column in zip(*rows, strict=True)]  # the columns' turn
        height, width = width, height
    return [digit for row in rows for digit in row]


def _trade(one: list[int], other: list[int], start: int) -> None:
    """Swap two rows' digits in one column, and in as many more as keep both rows whole."""
    cycle = [start]
    while (following := one.index(other[cycle[-1]])) != start:
        cycle.append(following)
    for col in cycle:
        one[col], other[col] = other[col], one[col]


def dig_one(size: int, seed: int, number: int, symmetric: bool, stop: Stop) -> list[Dug]:
    """Dig a puzzle of any size, one clue at a time. Gives none if it is stopped."""
    random = Random(seed, number)
    solver = bitwise.solver(classic(size))
    area = size * size
    solution = _random_grid(size, random) if size < 9 else _stirred_grid(size, random)
    order = list(range((area + 1) // 2 if symmetric else area))
    random.shuffle(order)
    puzzle = list(solution)
    nodes = PROOF_NODES.get(size, SMALL_PROOF_NODES)
    for cell in order:
        if stop():
            return []
        trial = list(puzzle)
        trial[cell] = 0
        if symmetric:
            trial[area - 1 - cell] = 0
        steps = list(islice(_until_second(solver, trial), nodes + 1))
        if len(steps) <= nodes and sum(map(bool, steps)) == 1:
            puzzle = trial
    return [Dug(puzzle, solution, order)]


def _until_second(solver: bitwise.Solver, cells: list[int]) -> Iterator[int | None]:
    """The search's nodes, as far as its second solution."""
    found = 0
    for solution in solver.search(*solver.start(cells)):
        yield solution
        if solution:
            found += 1
        if found == 2:
            return
