"""The searches of the textbook. Each yields its steps, and each solution as the path so far."""

import math
from collections.abc import Iterator

from clew.errors import InputError
from clew.maze.model import End, Moves
from clew.messages import Message, Option
from clew.search import Action

MAX_DEPTH = 10_000  # of the recursive methods
Steps = Iterator[tuple[Action, list[End]]]  # the cell that a step is about is last in its path

# One call of a recursive search. It yields its steps, and each deeper call that it makes.
Call = Iterator["tuple[Action, list[End]] | Call"]


def _followed(first: Call, way_out: str) -> Steps:
    """The steps of a call and of all those inside it.

    The calls that wait are kept on a list, as Python's own stack has room for only a thousand.
    """
    waiting = [first]
    while waiting:
        step = next(waiting[-1], None)
        if step is None:
            waiting.pop()
        elif isinstance(step, tuple):
            yield step
        elif len(waiting) < MAX_DEPTH:
            waiting.append(step)
        else:
            cause = f"this maze takes the recursion past its limit of {MAX_DEPTH:,} levels"
            raise InputError(cause, hint=Message("use ", Option("method", way_out)))


def recursive(moves: Moves, start: End, goals: set[End]) -> Steps:
    """Go on from each neighbour that has not been seen; if none leads out, step back."""
    path: list[End] = []
    seen: set[End] = set()

    def visit(cell: End) -> Call:
        path.append(cell)
        seen.add(cell)
        yield Action.TRY, path
        if cell in goals:
            yield Action.SOLUTION, path
        for near in moves(cell):
            if near not in seen:
                yield visit(near)
        yield Action.UNDO, path
        path.pop()

    return _followed(visit(start), "stack")


def stack(moves: Moves, start: End, goals: set[End], *, every_path: bool = False) -> Steps:
    """The same search, with the neighbours still to be tried kept on a stack of its own.

    For `every_path`, a cell that is stepped back from may be entered again.
    """
    path: list[End] = []
    seen: set[End] = set()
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


def labels(moves: Moves, start: End, goals: set[End]) -> Steps:
    """Write in each cell how far it is by this path, and enter it again only by a shorter one.

    Each solution is shorter than the last, so the final one is the shortest.
    """
    path: list[End] = []
    label: dict[End, float] = {}
    best = math.inf

    def visit(cell: End, distance: float) -> Call:
        nonlocal best
        path.append(cell)
        label[cell] = distance
        yield Action.TRY, path
        if cell in goals:
            best = distance
            yield Action.SOLUTION, path
        for near in moves(cell):
            # Rounded, so that the same diagonals added in another order come out equal.
            step = math.dist(cell, near) if isinstance(cell, tuple) else 1
            further = round(distance + step, 9)
            if further < min(best, label.get(near, math.inf)):
                yield visit(near, further)
        yield Action.UNDO, path
        path.pop()

    return _followed(visit(start, 0), "shortest")
