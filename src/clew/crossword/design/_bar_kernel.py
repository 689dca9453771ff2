"""Anneal a symmetric pattern of bars: lay one entry anew, and keep it if that is not too bad.

A *line* is a row or a column, the rows first. It has a bit for each square that starts a run, and
one past its end. A run of one square is *lone*: it is no entry, so its square is unchecked in the
entry that crosses it. Every other run is an entry; a change breaks any that it leaves too short
into lone squares. A pattern costs what its entries cost, and something for each rule it breaks.
"""

from clew.crossword.design._board_kernel import (
    BROKEN,
    Board,
    below,
    copy,
    crossing_line,
    length_of,
    tolerance_at,
)
from clew.jit import bit_count, inline, lowest_bit

NO_ENTRY = 500  # for a square that is lone both ways


@inline
def lone_in(board: Board, line: int) -> int:
    """The squares that start a run, and are followed at once by the start of another."""
    lone: int = board.lines[line] & board.lines[line] >> 1
    return lone


@inline
def find_unchecked(board: Board) -> None:
    """Mark each line's lone squares in the lines that cross them, where they are unchecked."""
    for line in range(len(board.lines)):
        board.marked[line] = 0
    for line in range(len(board.lines)):
        lone = lone_in(board, line)
        while lone:
            at = lowest_bit(lone)
            lone &= lone - 1
            other, other_at = crossing_line(board, line, at)
            board.marked[other] |= 1 << other_at


@inline
def cost_of_entry(board: Board, line: int, start: int, end: int) -> int:
    """Up to a third of an entry may be unchecked, but never two squares in a row."""
    unchecked = board.marked[line] >> start & ((1 << (end - start)) - 1)
    count = bit_count(unchecked)
    allowed = (end - start) // 3
    faults = max(0, count - allowed) + bit_count(unchecked & unchecked >> 1)
    relief = board.rules[0].relief * min(count, allowed)
    return int(board.costs[line, start, end] + BROKEN * faults - relief)


@inline
def cost_of(board: Board) -> int:
    rules = board.rules[0]
    find_unchecked(board)
    total = 0
    entries = 0
    long_downs = 0
    for line in range(len(board.lines)):
        total += NO_ENTRY * bit_count(lone_in(board, line) & board.marked[line])
        ends = board.lines[line] & ~1
        start = 0
        while ends:
            end = lowest_bit(ends)
            ends &= ends - 1
            if end - start > 1:
                total += cost_of_entry(board, line, start, end)
                entries += 1
            if end - start >= rules.long and line >= rules.height:
                long_downs += 1
            start = end
    excess = max(0, entries - rules.entries) + max(0, rules.least_entries - entries)
    excess += max(0, rules.long_downs - long_downs)
    return int(total + BROKEN * excess)


@inline
def set_bar(board: Board, line: int, at: int, bar: int) -> None:
    """Put a bar (1) or none (0) before a square and at its image, if that place is free."""
    if not board.free[line] >> at & 1:
        return
    rules = board.rules[0]
    image_at = length_of(board, line) - at
    if line < rules.height:
        image = line if rules.is_mirror else rules.height - 1 - line
    else:
        image = 2 * rules.height + rules.width - 1 - line
        if rules.is_mirror:
            image_at = at
    board.lines[line] = board.lines[line] & ~(1 << at) | bar << at
    board.lines[image] = board.lines[image] & ~(1 << image_at) | bar << image_at


@inline
def break_short_runs(board: Board, line: int) -> None:
    ends = board.lines[line] & ~1
    start = 0
    while ends:
        end = lowest_bit(ends)
        ends &= ends - 1
        if end - start < board.rules[0].shortest:
            for at in range(start + 1, end):
                set_bar(board, line, at, 1)
        start = end


@inline
def make_run(board: Board, line: int, start: int, end: int) -> None:
    """Join some squares of a line, with a bar at each end, as far as those places are free."""
    for at in range(start + 1, end):
        set_bar(board, line, at, 0)
    set_bar(board, line, start, 1)
    set_bar(board, line, end, 1)
    break_short_runs(board, line)


@inline
def change(board: Board) -> None:
    """Make some squares of a line one run."""
    line = below(board, len(board.lines))
    length = length_of(board, line)
    one, other = below(board, length + 1), below(board, length + 1)
    if below(board, 2):  # start from a bar that is there, so as to move only one
        one += lowest_bit(board.lines[line] >> one)
    make_run(board, line, min(one, other), max(one, other))


def anneal(board: Board, steps: int, hottest: int, coldest: int) -> int:
    """Cool steadily over some steps. Leaves the cheapest pattern in `lines`, and gives its cost."""
    cost = cost_of(board)
    least = cost
    copy(board.lines, board.best)
    for turn in range(steps):
        temperature = hottest - (hottest - coldest) * turn // steps
        tolerance = tolerance_at(board, temperature)
        copy(board.lines, board.before)
        change(board)
        new_cost = cost_of(board)
        if new_cost > cost + tolerance:
            copy(board.before, board.lines)
            continue
        cost = new_cost
        if cost < least:
            least = cost
            copy(board.lines, board.best)
    copy(board.best, board.lines)
    return least
