"""Flood a flat grid of tiles that has a wall all round it, so that no step needs a bounds test.

A tile that has been reached is marked START, or CAME plus the direction in which it was entered.
"""

from typing import Any, NamedTuple

from clew.jit import inline

OPEN, GOAL, WALL, START, CAME = range(5)
DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))
EXHAUSTED, FULL = -1, -2  # a search otherwise returns the goal that it met
ROOT_2 = 2**0.5


class State(NamedTuple):
    marks: Any
    costs: Any  # for each tile; may be empty in a breadth-first search
    queue: Any  # Dijkstra's search keeps two queues here, one in each half
    keys: Any  # the cost at which each tile was queued
    steps: Any  # by direction
    ends: Any  # each queue's head and tail


def breadth_first(state: State) -> int:
    marks, costs, queue, steps = state.marks, state.costs, state.queue, state.steps
    head, tail, last, is_measured = state.ends[0], state.ends[1], len(queue) - 4, len(costs) > 0
    while head < tail < last:
        tile = queue[head]
        head += 1
        for direction in range(4):
            near: int = tile + steps[direction]
            mark = marks[near]
            is_new = mark < WALL  # as good as random among obstacles, so nothing branches on it
            marks[near] = CAME + direction if is_new else mark
            queue[tail] = near
            tail += is_new
            if is_measured and is_new:
                costs[near] = costs[tile] + 1
            if mark == GOAL:
                return near
    state.ends[0], state.ends[1] = head, tail
    return EXHAUSTED if head == tail else FULL


@inline
def can_move(state: State, tile: int, direction: int) -> bool:
    """A diagonal move needs both of the tiles beside it."""
    marks, steps = state.marks, state.steps
    if direction < 4:
        return bool(marks[tile + steps[direction]] != WALL)
    upright, sideways = steps[(direction - 4) // 2], steps[2 + direction % 2]
    is_clear = marks[tile + upright] != WALL and marks[tile + sideways] != WALL
    return bool(is_clear and marks[tile + upright + sideways] != WALL)


def dijkstra(state: State) -> int:
    """Moves have only two costs, so a queue for each stays sorted, and no heap is needed.

    A goal keeps its mark until it is taken from a queue, when its cost is final.
    """
    marks, costs, queue, keys, steps, ends = state
    half = len(queue) // 2
    while ends[1] < half - 4 and ends[3] < 2 * half - 4:
        if ends[0] == ends[1] and ends[2] == ends[3]:
            return EXHAUSTED
        is_straight = ends[2] == ends[3] or (ends[0] < ends[1] and keys[ends[0]] <= keys[ends[2]])
        head = 0 if is_straight else 2
        tile: int = queue[ends[head]]
        cost = keys[ends[head]]
        ends[head] += 1
        if cost > costs[tile]:
            continue
        is_goal = marks[tile] == GOAL
        for direction in range(8):
            if not can_move(state, tile, direction):
                continue
            near, step = tile + steps[direction], 1.0 if direction < 4 else ROOT_2
            if is_goal and costs[near] + step == cost:
                marks[tile] = CAME + (direction ^ 1 if direction < 4 else direction ^ 3)
                return tile
            if not is_goal and cost + step < costs[near]:
                tail = 1 if direction < 4 else 3
                costs[near] = keys[ends[tail]] = cost + step
                queue[ends[tail]] = near
                ends[tail] += 1
                if marks[near] != GOAL:
                    marks[near] = CAME + direction
    return FULL


def walk_back(marks: Any, steps: Any, tiles: Any) -> int:
    """From `tiles[0]` towards its start, as far as there is room. Returns the tiles written."""
    length, tile = 1, tiles[0]
    while length < len(tiles) and marks[tile] != START:
        tile -= steps[marks[tile] - CAME]
        tiles[length] = tile
        length += 1
    return length
