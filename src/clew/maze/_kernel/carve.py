"""Carve a spanning tree through the cells of a flat grid that has a ring of OUTSIDE cells round it.

`cells` holds each cell's state. `doors` has a bit for each side of a cell that has been opened.
"""

from typing import NamedTuple

from clew.jit import Array, bit_count, inline, random_bits

OUTSIDE, FRESH, WAITING, CARVED = range(4)
DOWN, UP, LEFT, RIGHT = range(4)  # a side's opposite differs from it in the lowest bit
BACKTRACKER, WILSON, PRIM, DIVISION, KRUSKAL, BRAID = range(6)


class Plot(NamedTuple):
    cells: Array
    doors: Array
    steps: Array  # by side
    scratch: Array  # an integer for each cell
    random: Array


@inline
def below(plot: Plot, bound: int) -> int:
    """A random number under a bound of less than 2^31."""
    return random_bits(plot.random) * bound >> 31


@inline
def open_door(plot: Plot, cell: int, side: int) -> int:
    """Returns the cell behind it."""
    near: int = cell + plot.steps[side]
    plot.doors[cell] |= 1 << side
    plot.doors[near] |= 1 << (side ^ 1)
    return near


@inline
def sides_with(plot: Plot, cell: int, state: int) -> int:
    sides = 0
    for side in range(4):
        sides |= int(plot.cells[cell + plot.steps[side]] == state) << side
    return sides


@inline
def random_side(plot: Plot, sides: int) -> int:
    for _ in range(below(plot, bit_count(sides))):
        sides &= sides - 1
    return bit_count((sides & -sides) - 1)


@inline
def backtracker(plot: Plot, cell: int) -> None:
    """Go on to a fresh neighbour at random; where there is none, step back."""
    depth, plot.cells[cell] = 0, CARVED
    while depth >= 0:
        sides = sides_with(plot, cell, FRESH)
        if sides:
            plot.scratch[depth] = cell
            depth += 1
            cell = open_door(plot, cell, random_side(plot, sides))
            plot.cells[cell] = CARVED
        else:
            depth -= 1
            cell = int(plot.scratch[max(depth, 0)])


@inline
def wilson(plot: Plot, first: int) -> None:
    """Walk at random until the tree is met. Keeping only each cell's last exit erases the loops."""
    plot.cells[first] = CARVED
    for start in range(len(plot.cells)):
        cell = start
        while plot.cells[cell] == FRESH:
            plot.scratch[cell] = random_side(plot, 15 ^ sides_with(plot, cell, OUTSIDE))
            cell += plot.steps[plot.scratch[cell]]
        cell = start
        while plot.cells[cell] == FRESH:
            plot.cells[cell] = CARVED
            cell = open_door(plot, cell, int(plot.scratch[cell]))


@inline
def prim(plot: Plot, first: int) -> None:
    """Join a random cell from the tree's frontier to it."""
    size, plot.scratch[0] = 1, first
    while size:
        pick, size = below(plot, size), size - 1
        cell, plot.scratch[pick] = int(plot.scratch[pick]), plot.scratch[size]
        sides = sides_with(plot, cell, CARVED)
        if sides:
            open_door(plot, cell, random_side(plot, sides))
        plot.cells[cell] = CARVED
        for side in range(4):
            if plot.cells[cell + plot.steps[side]] == FRESH:
                plot.cells[cell + plot.steps[side]], plot.scratch[size] = (
                    WAITING,
                    cell + plot.steps[side],
                )
                size += 1


@inline
def divide(plot: Plot) -> None:
    """Split the room with a wall that has one door, then each half. The stack holds corners."""
    width, stack, size = plot.steps[DOWN], plot.scratch, 2
    stack[0], stack[1] = width + 1, len(plot.cells) - width - 2
    while size:
        size -= 2
        first, last = int(stack[size]), int(stack[size + 1])
        rows, cols = last // width - first // width + 1, last % width - first % width + 1
        if first == last:
            continue
        is_level = below(plot, 2) == 0 if rows == cols else rows > cols
        side, across = (DOWN, RIGHT) if is_level else (RIGHT, DOWN)
        deep, wide = (rows, cols) if is_level else (cols, rows)
        before = first + below(plot, deep - 1) * plot.steps[side]  # the first cell along the wall
        door = before + below(plot, wide) * plot.steps[across]
        if plot.cells[door] != OUTSIDE and plot.cells[door + plot.steps[side]] != OUTSIDE:
            open_door(plot, door, side)
        stack[size + 1] = before + (wide - 1) * plot.steps[across]
        stack[size + 2], stack[size + 3] = before + plot.steps[side], last
        size += 4


@inline
def root_of(plot: Plot, cell: int) -> int:
    while plot.scratch[cell] != cell:
        plot.scratch[cell] = plot.scratch[plot.scratch[cell]]
        cell = int(plot.scratch[cell])
    return cell


@inline
def kruskal(plot: Plot, walls: Array) -> None:
    """Open each wall, in random order, that parts two pieces. Doors already open are kept.

    A wall is `2 * cell`, below the cell, or that plus 1, on its right. At the end, `scratch` names
    each cell's piece.
    """
    for cell in range(len(plot.cells)):
        plot.scratch[cell] = cell
    for is_new in (False, True):
        for turn in range(len(walls)):
            pick = turn + below(plot, len(walls) - turn) if is_new else turn
            wall, walls[pick] = walls[pick], walls[turn]
            cell, side = wall // 2, RIGHT if wall % 2 else DOWN
            if is_new or plot.doors[cell] >> side & 1:
                here, there = root_of(plot, cell), root_of(plot, cell + plot.steps[side])
                if here != there:
                    plot.scratch[here] = there
                    open_door(plot, cell, side)
    for cell in range(len(plot.cells)):
        plot.scratch[cell] = root_of(plot, cell)


@inline
def braid(plot: Plot, millionths: int) -> None:
    """Open a second door in that share of the dead ends."""
    for cell in range(len(plot.cells)):
        if bit_count(plot.doors[cell]) == 1 and below(plot, 1_000_000) < millionths:
            sides = 15 ^ (int(plot.doors[cell]) | sides_with(plot, cell, OUTSIDE))
            if sides:
                open_door(plot, cell, random_side(plot, sides))


def carve(plot: Plot, method: int, argument: int, walls: Array) -> None:
    """`argument` is the first cell, or for BRAID the share of dead ends."""
    if method == BACKTRACKER:
        backtracker(plot, argument)
    elif method == WILSON:
        wilson(plot, argument)
    elif method == PRIM:
        prim(plot, argument)
    elif method == DIVISION:
        divide(plot)
    elif method == KRUSKAL:
        kruskal(plot, walls)
    else:
        braid(plot, argument)
