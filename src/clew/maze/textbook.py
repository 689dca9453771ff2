"""The searches of the textbook. Each yields its steps, and each solution as the path so far."""

import math
from collections.abc import Callable, Iterator

from clew.errors import InputError
from clew.maze.grid import Cell
from clew.search import Action

MAX_DEPTH = 700  # for true recursion, safely inside Python's own limit
Moves = Callable[[Cell], Iterator[Cell]]  # the open neighbours: down, up, left, right
Steps = Iterator[tuple[Action, list[Cell]]]  # the cell that a step is about is last in its path


def too_deep(way_out: str) -> InputError:
    cause = f"this maze takes the recursion past its limit of {MAX_DEPTH} levels"
    return InputError(cause, hint=f"use --method {way_out}")


def recursive(moves: Moves, start: Cell, goals: set[Cell]) -> Steps:
    """Go on from each neighbour that has not been seen; if none leads out, step back."""
    path: list[Cell] = []
    seen: set[Cell] = set()

    def visit(cell: Cell) -> Steps:
        if len(path) == MAX_DEPTH:
            raise too_deep("stack")
        path.append(cell)
        seen.add(cell)
        yield Action.TRY, path
        if cell in goals:
            yield Action.SOLUTION, path
        for near in moves(cell):
            if near not in seen:
                yield from visit(near)
        yield Action.UNDO, path
        path.pop()

    return visit(start)


def stack(moves: Moves, start: Cell, goals: set[Cell], *, every_path: bool = False) -> Steps:
    """The same search, with the neighbours still to be tried kept on a stack of its own.

    For `every_path`, a cell that is stepped back from may be entered again.
    """
    path: list[Cell] = []
    seen: set[Cell] = set()
    untried = [iter([start])]
    while untried:
        cell = next((near for near in untried[-1] if near not in seen), None)
        if cell is not None:
            path.append(cell)
            seen.add(cell)
            yield Action.TRY, path
            if cell in goals:
                yield Action.SOLUTION, path
            untried.append(iter(()) if cell in goals else moves(cell))
            continue
        untried.pop()
        if path:
            yield Action.UNDO, path
            if every_path:
                seen.remove(path[-1])
            path.pop()


def labels(moves: Moves, start: Cell, goals: set[Cell]) -> Steps:
    """Write the step count in each cell, and enter a cell again only with a smaller count.

    Each solution is shorter than the last, so the final one is the shortest.
    """
    path: list[Cell] = []
    label: dict[Cell, float] = {}
    best = math.inf

    def visit(cell: Cell, steps: float) -> Steps:
        nonlocal best
        if len(path) == MAX_DEPTH:
            raise too_deep("shortest")
        path.append(cell)
        label[cell] = steps
        yield Action.TRY, path
        if cell in goals:
            best = steps
            yield Action.SOLUTION, path
        for near in moves(cell):
            further = round(steps + math.dist(cell, near), 9)
            if further < min(best, label.get(near, math.inf)):
                yield from visit(near, further)
        yield Action.UNDO, path
        path.pop()

    return visit(start, 0)
