"""Breadth-first search through a tiled maze."""

from clew.maze.model import Moves


def breadth_first(moves: Moves, start: int, goal: int | None = None) -> dict[int, int]:
    """For each cell that is reached before the goal is, nearest first, the one that it came
    from."""
    came_from = {start: start}
    queue = [start]
    for cell in queue:
        if goal in came_from:
            break
        for near in moves(cell):
            if near not in came_from:
                came_from[near] = cell
                queue.append(near)
    return came_from


def path_to(goal: int, came_from: dict[int, int]) -> list[int]:
    """The cells from the start; none if the goal was not reached."""
    if goal not in came_from:
        return []
    path = [goal]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]
