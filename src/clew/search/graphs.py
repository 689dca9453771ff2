"""Breadth-first search, and the connected components that it finds."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")
Neighbours = Callable[[T], Iterable[T]]


def breadth_first(
    starts: Iterable[T],
    neighbours: Neighbours[T],
    among: Container[T] | None = None,
    goal: T | None = None,
) -> dict[T, T]:
    """Each node that is reached, nearest first, with the one that it was reached from.

    It keeps `among` some nodes, if those are given, and stops at any `goal`.
    """
    came_from = {start: start for start in starts}
    queue = list(came_from)
    for node in queue:
        if goal in came_from:
            break
        for neighbour in neighbours(node):
            if neighbour not in came_from and (among is None or neighbour in among):
                came_from[neighbour] = node
                queue.append(neighbour)
    return came_from


def path_to(goal: T, came_from: Mapping[T, T]) -> list[T]:
    """The nodes from the start; none if the goal was not reached."""
    if goal not in came_from:
        return []
    path = [goal]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]


def components(nodes: Iterable[T], neighbours: Neighbours[T]) -> list[list[T]]:
    """The pieces that some nodes make. The nodes are in order, and so are the pieces."""
    left: set[Any] = set(nodes)
    pieces = []
    for first in sorted(left):
        if first in left:
            pieces.append(sorted(breadth_first([first], neighbours, left)))
            left.difference_update(pieces[-1])
    return pieces
