"""The turtle that walks an expanded L-system."""

import math
from typing import Any, NamedTuple

from clew.jit import inline

# What a symbol does. Fractint's turtle has a SECOND, independent heading.
NOTHING, DRAW, MOVE, DRAW_SECOND, MOVE_SECOND, TURN, TURN_SECOND, FLIP, SCALE = range(9)
SET_COLOUR, ADD_COLOUR, PUSH, POP = range(9, 13)
# The turtle's state. The stack holds copies of it end to end, and the current one is the last.
X, Y, HEADING, SECOND, SENSE, STEP, COLOUR, STATE = range(8)


class Walk(NamedTuple):
    program: Any  # symbols' numbers
    actions: Any  # by symbol
    amounts: Any
    stack: Any
    points: Any  # x, y, x, y...
    starts: Any
    colours: Any
    counters: Any  # the top of the stack, and the points and paths so far


@inline
def draw_to(walk: Walk, top: int, x: float, y: float) -> None:
    """Go on with the last path if the turtle is at its end, in its colour; otherwise start one."""
    stack, points, used, paths = walk.stack, walk.points, walk.counters[1], walk.counters[2]
    joins = paths > 0 and walk.colours[paths - 1] == stack[top + COLOUR]
    if not (
        joins and points[2 * used - 2] == stack[top + X] and points[2 * used - 1] == stack[top + Y]
    ):
        walk.starts[paths], walk.colours[paths] = used, stack[top + COLOUR]
        points[2 * used], points[2 * used + 1] = stack[top + X], stack[top + Y]
        walk.counters[2], used = paths + 1, used + 1
    points[2 * used], points[2 * used + 1] = x, y
    walk.counters[1] = used + 1


def advance(walk: Walk, start: int, end: int) -> None:
    stack, top = walk.stack, walk.counters[0]
    for at in range(start, end):
        action, amount = walk.actions[walk.program[at]], walk.amounts[walk.program[at]]
        if DRAW <= action <= MOVE_SECOND:
            angle = math.radians(stack[top + (HEADING if action <= MOVE else SECOND)])
            x = stack[top + X] + stack[top + STEP] * math.cos(angle)
            y = stack[top + Y] + stack[top + STEP] * math.sin(angle)
            if action in (DRAW, DRAW_SECOND):
                draw_to(walk, top, x, y)
            stack[top + X], stack[top + Y] = x, y
        elif action in (TURN, TURN_SECOND):
            heading = top + (HEADING if action == TURN else SECOND)
            stack[heading] = (stack[heading] + amount * stack[top + SENSE]) % 360
        elif action == FLIP:
            stack[top + SENSE] = -stack[top + SENSE]
        elif action == SCALE:
            stack[top + STEP] *= amount
        elif action in (SET_COLOUR, ADD_COLOUR):
            stack[top + COLOUR] = amount + (stack[top + COLOUR] if action == ADD_COLOUR else 0)
        elif action == PUSH:
            for field in range(STATE):
                stack[top + STATE + field] = stack[top + field]
            top += STATE
        elif action == POP:
            top -= STATE
    walk.counters[0] = top
