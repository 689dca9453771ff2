"""How hard a maze is for a person: by the wrong turns that are on offer along its way."""

import math
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.maze.model import Puzzle
from clew.maze.solve import solve
from clew.records import Record, record


class Rating(NamedTuple):
    """The places on the shortest way that have a choice, and the wrong turns from those.

    The `score` adds up log2(1 + d) for each wrong turn that goes d cells deep, since a deep one
    misleads more than a shallow one, but many mislead more than one.
    """

    decisions: int
    wrong_turns: int
    score: float

    def to_dict(self) -> Record:
        return record(**self._asdict())


def rate(maze: Puzzle) -> Rating:
    """How hard a `maze` is. It must have a way out."""
    route = solve(maze)
    if route.length is None:
        raise InputError("this maze has no way out, so it has no rating")
    if route.maze.is_pixels:
        raise InputError("this maze is read as pixels, so it has no cells to rate")
    way: list[Any] = [
        tuple(cell) if isinstance(cell, list) else cell for cell in route.path.tolist()
    ]
    moves = route.maze.moves(diagonal=False)
    # Flood from the whole way at once. Each cell belongs to the turn that reaches it first.
    seen = set(way)
    forks = set()
    depths: dict[Any, int] = {}  # by the first cell of each wrong turn
    queue = [(cell, None, 0) for cell in way[:-1]]
    for cell, turn, depth in queue:
        for near in moves(cell):
            if near not in seen:
                seen.add(near)
                if turn is None:
                    forks.add(cell)
                branch = near if turn is None else turn
                depths[branch] = depth + 1
                queue.append((near, branch, depth + 1))
    moves_a_cell = 2 if route.maze.has_doorways else 1
    score = sum(math.log2(1 + depth / moves_a_cell) for depth in depths.values())
    return Rating(decisions=len(forks), wrong_turns=len(depths), score=round(score, 1))
