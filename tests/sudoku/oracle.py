"""A checker and a naive solver that use nothing from Clew. The benchmarks use the checker too."""

import math

import numpy as np

BOX_HEIGHT = {4: 2, 6: 2, 8: 2, 9: 3, 12: 3, 16: 4, 25: 5}
CLASSIC = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def digits(line):
    return [0 if cell == "." else int(cell) for cell in line[:81]]


def are_solutions(puzzles, solutions):
    """Whether every solution keeps its givens and has each digit once in each unit."""
    puzzles, solutions = np.atleast_2d(puzzles), np.atleast_2d(solutions)
    size = math.isqrt(puzzles.shape[1])
    height, grids = BOX_HEIGHT[size], solutions.reshape(-1, size, size)
    boxes = grids.reshape(-1, size // height, height, height, size // height).swapaxes(2, 3)
    units = (grids, grids.swapaxes(1, 2), boxes.reshape(-1, size, size))
    is_complete = all((np.sort(unit, axis=2) == np.arange(1, size + 1)).all() for unit in units)
    return is_complete and bool(((puzzles == 0) | (puzzles == solutions)).all())


def solutions(cells):
    """Fill the cell with the fewest choices, in every way."""
    cells, size = list(cells), math.isqrt(len(cells))
    height = BOX_HEIGHT[size]
    keys = [
        (
            ("row", at // size),
            ("col", at % size),
            (at // size // height, at % size // (size // height)),
        )
        for at in range(len(cells))
    ]
    used = {key: set() for cell_keys in keys for key in cell_keys}
    for at, digit in enumerate(cells):
        for key in keys[at] if digit else ():
            if digit in used[key]:
                return
            used[key].add(digit)

    def choices(at):
        return set(range(1, size + 1)).difference(*(used[key] for key in keys[at]))

    def fill():
        at = min(
            (at for at, d in enumerate(cells) if not d),
            key=lambda at: len(choices(at)),
            default=None,
        )
        if at is None:
            yield tuple(cells)
            return
        for digit in choices(at):
            cells[at] = digit
            for key in keys[at]:
                used[key].add(digit)
            yield from fill()
            for key in keys[at]:
                used[key].remove(digit)
        cells[at] = 0

    yield from fill()


def wrong_steps(steps, answers):
    """The steps that some solution contradicts, or that do nothing."""
    size = math.isqrt(len(answers[0]))

    def holds(answer, row, col, digit):
        return answer[(row - 1) * size + col - 1] == digit

    return [
        step
        for step in steps
        if not (step.placements or step.eliminations)
        or any(not holds(answer, *each) for answer in answers for each in step.placements)
        or any(holds(answer, *each) for answer in answers for each in step.eliminations)
    ]
