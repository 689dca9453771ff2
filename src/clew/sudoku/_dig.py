"""Make puzzles by digging clues out of a full grid while the solution stays unique.

Puzzle number n of a seed depends on nothing else, so the work can be shared out in any way.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from clew.jit import Array
from clew.rng import Random, keys
from clew.search.workers import Stop
from clew.sudoku import plain
from clew.sudoku.batch import solve_part
from clew.sudoku.geometry import geometry

# Nodes that may be spent on proving that a clue can go. Large grids keep some needless clues.
PROOF_NODES = {12: 100, 16: 12, 25: 1}
Dug = tuple[list[int], list[int], list[int]]  # the puzzle, its solution, and the order of digging


def dig_nines(seed: int, numbers: range, symmetric: bool, stop: Stop) -> list[Dug]:
    """Side by side on the vector lanes: each round tries one more cell of every puzzle."""
    order = np.argsort(keys(seed, numbers, 81), axis=1, kind="stable")
    seeds: Array = np.zeros((len(numbers), 81), np.uint8)
    shuffles = np.argsort(keys(seed + 1, numbers, 36).reshape(-1, 4, 9), axis=2, kind="stable") + 1
    for turn, box in enumerate(geometry(9).boxes[::4]):  # the diagonal boxes do not see one another
        seeds[:, box.cells] = shuffles[:, turn]
    solved = solve_part(1, seeds, stop).solutions.astype(np.int64)
    # The solver tries low digits first; renaming them hides that.
    solutions = np.take_along_axis(shuffles[:, 3], solved - 1, axis=1).astype(np.uint8)
    if symmetric:
        order = order[order <= 40].reshape(-1, 41)
    puzzles, rows = solutions.copy(), np.arange(len(numbers))
    for cells in order.T:
        trial = puzzles.copy()
        trial[rows, cells] = 0
        if symmetric:
            trial[rows, 80 - cells] = 0
        is_unique = solve_part(2, trial, stop).counts == 1
        puzzles[is_unique] = trial[is_unique]
    return (
        []
        if stop()
        else list(zip(puzzles.tolist(), solutions.tolist(), order.tolist(), strict=True))
    )


def _full_grid(size: int, random: Random) -> list[int]:
    """A patterned grid, stirred: two rows or columns of a band trade some of their cells."""
    height, width = geometry(size).box_height, geometry(size).box_width
    if size < 9:  # small enough to place random digits until one solution is left
        solver = plain.solver(size)
        cells = [0] * size**2
        for cell in range(size**2):
            digits = list(range(1, size + 1))
            random.shuffle(digits)
            for cells[cell] in digits:
                if any(solver.search(*solver.start(cells))):
                    break
        return cells
    names = list(range(1, size + 1))
    random.shuffle(names)
    rows = [
        [names[(r % height * width + r // height + c) % size] for c in range(size)]
        for r in range(size)
    ]
    for _ in range(20 * size):
        first = random.below(size)
        a, b = rows[first], rows[first - first % height + random.below(height)]
        cycle = [random.below(size)]
        while (following := a.index(b[cycle[-1]])) != cycle[0]:
            cycle.append(following)
        for col in cycle:
            a[col], b[col] = b[col], a[col]
        rows, height, width = [list(column) for column in zip(*rows, strict=True)], width, height
    return [digit for row in rows for digit in row]


def dig_one(size: int, seed: int, number: int, symmetric: bool, stop: Stop) -> list[Dug]:
    random, solver, area = Random(seed, number), plain.solver(size), size * size
    solution = _full_grid(size, random)
    order = list(range((area + 1) // 2 if symmetric else area))
    random.shuffle(order)
    puzzle, nodes = list(solution), PROOF_NODES.get(size, 10_000)
    for cell in order:
        if stop():
            return []
        trial = list(puzzle)
        trial[cell] = trial[area - 1 - cell if symmetric else cell] = 0
        steps = list(islice(_until_second(solver, trial), nodes + 1))
        if len(steps) <= nodes and sum(map(bool, steps)) == 1:
            puzzle = trial
    return [(puzzle, solution, order)]


def _until_second(solver: plain.Solver, cells: list[int]) -> Iterator[int | None]:
    found = 0
    for solution in solver.search(*solver.start(cells)):
        yield solution
        if (found := found + bool(solution)) == 2:
            return
