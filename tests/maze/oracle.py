"""Maze checks that use nothing from Clew. The benchmarks use them too."""

import math

import numpy as np


def is_legal(walls, path, diagonal=False):
    path, moves = np.asarray(path), np.abs(np.diff(path, axis=0))
    rows, cols = path.T
    corners = walls[rows[:-1], cols[1:]] | walls[rows[1:], cols[:-1]]
    is_step = moves.max(axis=1) == 1 if diagonal else moves.sum(axis=1) == 1
    return path.min() >= 0 and is_step.all() and not corners.any() and not walls[rows, cols].any()


def distances(walls, start, diagonal=False):
    """Relax every move until nothing changes."""
    best = np.full(np.add(walls.shape, 2), math.inf)
    blocked = np.pad(walls, 1, constant_values=True)
    best[start[0] + 1, start[1] + 1] = 0
    moves = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if diagonal or not (r and c)]
    while True:
        before = best.copy()
        for r, c in moves:
            barred = blocked | np.roll(blocked, r, 0) | np.roll(blocked, c, 1)
            best = np.minimum(
                best, np.where(barred, math.inf, np.roll(best, (r, c), (0, 1)) + math.hypot(r, c))
            )
        if np.array_equal(best, before):
            return best[1:-1, 1:-1]


def simple_paths(walls, path, goal):
    row, col = path[-1]
    if path[-1] == goal:
        yield path
        return
    for near in ((row + 1, col), (row - 1, col), (row, col - 1), (row, col + 1)):
        if (
            min(near) >= 0
            and (np.less(near, walls.shape)).all()
            and not walls[near]
            and near not in path
        ):
            yield from simple_paths(walls, [*path, near], goal)


def loops(walls):
    """The number of loops, if the open tiles are connected."""
    tiles = ~walls
    return (tiles[1:] & tiles[:-1]).sum() + (tiles[:, 1:] & tiles[:, :-1]).sum() - tiles.sum() + 1
