"""Anneal a symmetric block pattern: change a few squares, and keep the change if it is not too bad.

A *line* is a row or a column, held as a bit for each of its blocks; the rows come first. A *run* is
the open squares between two blocks. A pattern costs what its runs cost, which a table says, plus
something for each block and for each rule that it breaks. All costs are whole numbers, so that a
seed gives the same pattern on every machine.
"""

from clew.crossword.design._board_kernel import BROKEN, Board, below, copy, length_of, tolerance_at
from clew.jit import bit_count, helper, inline, lowest_bit

UNCHECKED = 700  # for a square of a lattice that is in no entry, or unchecked beside another
IN_PIECES = 1500  # for a pattern whose open squares are not all joined
NECK = 450  # for each square without which they would not be
LONGEST_BAR = 3  # squares changed in a row


@inline
def open_in_row(board: Board, row: int) -> int:
    """A bit for each open square of a row; none for a row outside the grid."""
    rules = board.rules[0]
    if row < 0 or row >= rules.height:
        return 0
    squares: int = ~board.lines[row] & ((1 << rules.width) - 1)
    return squares


@inline
def cost_of_runs(board: Board) -> int:
    """What all the runs cost, with the limits on entries, threes and long downs."""
    rules = board.rules[0]
    total = 0
    entries = 0
    threes = 0
    long_downs = 0
    for line in range(len(board.lines)):
        ends = board.lines[line] | (1 << length_of(board, line))  # the edge ends a run too
        start = 0
        while ends:
            end = lowest_bit(ends)
            ends &= ends - 1
            total += board.costs[line, start, end]
            entries += end - start > 1  # no branch, as this is the hot loop
            threes += end - start == 3
            long_downs += (end - start >= rules.long) & (line >= rules.height)
            start = end + 1
    excess = max(0, entries - rules.entries) + max(0, rules.least_entries - entries)
    excess += max(0, threes - rules.threes) + max(0, rules.long_downs - long_downs)
    return int(total + rules.three_cost * threes + BROKEN * excess)


@inline
def cost_of_blocks(board: Board) -> int:
    """What the blocks cost. A cheater is one that parts no two words."""
    rules = board.rules[0]
    blocks = 0
    cheaters = 0
    for row in range(rules.height):
        here = open_in_row(board, row)
        above = open_in_row(board, row - 1)
        beneath = open_in_row(board, row + 1)
        between_words = (here << 1 & here >> 1) | (above & beneath)
        blocks += bit_count(board.lines[row])
        cheaters += bit_count(board.lines[row] & ~between_words)
    excess = max(0, blocks - rules.blocks) + max(0, cheaters - rules.cheaters)
    return int(rules.block_cost * blocks + rules.cheater_cost * cheaters + BROKEN * excess)


@inline
def cost_of_unchecked(board: Board) -> int:
    """In a lattice, every square is in an entry, and no two in a row are unchecked."""
    faults = 0
    only_down_above = 0
    for row in range(board.rules[0].height):
        here = open_in_row(board, row)
        across = here & (here << 1 | here >> 1)
        down = here & (open_in_row(board, row - 1) | open_in_row(board, row + 1))
        only_across = across & ~down
        only_down = down & ~across
        faults += bit_count(here & ~across & ~down)
        faults += bit_count(only_across & only_across >> 1)
        faults += bit_count(only_down & only_down_above)
        only_down_above = only_down
    return UNCHECKED * faults


@inline
def cost_of(board: Board) -> int:
    total = cost_of_runs(board) + cost_of_blocks(board)
    if board.rules[0].is_lattice:
        total += cost_of_unchecked(board)
    return total


@inline
def flood_row(board: Board, row: int, beside: int) -> int:
    """Spread the flood into a row from the one beside it, and along it. Gives the new squares."""
    here = open_in_row(board, row)
    wet = board.marked[row] | (board.marked[beside] & here)
    wider = (wet | wet << 1 | wet >> 1) & here
    while wider != wet:
        wet = wider
        wider = (wet | wet << 1 | wet >> 1) & here
    fresh: int = wet ^ board.marked[row]
    board.marked[row] = wet
    return fresh


@inline
def walls_in(board: Board, row: int) -> int:
    """A row's walls that have been marked so far, with the rim at both ends. Column 0 is bit 1."""
    rules = board.rules[0]
    if row < 0 or row >= rules.height:
        return -1
    walls: int = board.marked[row] << 1 | 1 | 2 << rules.width
    return walls


@inline
def extend_walls(board: Board, row: int) -> int:
    """Mark a row's blocks that touch a wall, even at a corner. Gives the new ones."""
    near = walls_in(board, row - 1) | walls_in(board, row) | walls_in(board, row + 1)
    walls = (near | near >> 1 | near >> 2) & board.lines[row]
    fresh: int = walls ^ board.marked[row]
    board.marked[row] = walls
    return fresh


@inline
def necks_towards(here: int, ahead: int, behind: int) -> int:
    """The squares with a wall at a corner ahead, and another on their far side from it.

    Each argument is a row's walls.
    """
    left = ahead & ~here & (here >> 2 | behind >> 1 | behind >> 2)
    right = ahead >> 2 & ~(here >> 2) & (here | behind >> 1 | behind)
    return (left | right) & ~(ahead >> 1)


@inline
def cost_of_necks(board: Board) -> int:
    """A wall is the rim, and any blocks joined to it. The grid hangs by a square between two."""
    height = board.rules[0].height
    for row in range(height):
        board.marked[row] = 0
    fresh = 1
    while fresh:
        fresh = 0
        for row in range(height):
            fresh |= extend_walls(board, row)
            fresh |= extend_walls(board, height - 1 - row)
    necks = 0
    for row in range(height):
        above = walls_in(board, row - 1)
        here = walls_in(board, row)
        beneath = walls_in(board, row + 1)
        between = necks_towards(here, above, beneath) | necks_towards(here, beneath, above)
        necks += bit_count(between & open_in_row(board, row))
    return NECK * necks


@inline
def cost_of_pieces(board: Board) -> int:
    """Flood the grid from a square of its top row, and see whether any is left dry."""
    height = board.rules[0].height
    for row in range(height):
        board.marked[row] = 0
    top = open_in_row(board, 0)
    board.marked[0] = top & -top
    fresh = 1
    while fresh:
        fresh = flood_row(board, 0, 0)
        for row in range(1, height):
            fresh |= flood_row(board, row, row - 1)
        for row in range(height - 2, -1, -1):
            fresh |= flood_row(board, row, row + 1)
    for row in range(height):
        if board.marked[row] != open_in_row(board, row):
            return IN_PIECES
    return 0


@helper
def cost_of_joints(board: Board) -> int:
    """For a pattern in pieces; or one that nearly is, where every square should be checked."""
    total = cost_of_pieces(board)
    if not (board.rules[0].is_lattice or board.rules[0].is_arrowword):
        total += cost_of_necks(board)
    return total


@inline
def set_square(board: Board, row: int, col: int, block: int) -> None:
    """Make a square a block (1) or open (0), in its row and in its column."""
    column = board.rules[0].height + col
    board.lines[row] = board.lines[row] & ~(1 << col) | block << col
    board.lines[column] = board.lines[column] & ~(1 << row) | block << row


@inline
def paint(board: Board, row: int, col: int, heading: int, length: int, block: int) -> None:
    """Set the free squares of a short bar, and their images. Headings are as `step` has them."""
    rules = board.rules[0]
    for _ in range(length):
        if 0 <= row < rules.height and 0 <= col < rules.width and board.free[row] >> col & 1:
            set_square(board, row, col, block)
            if not rules.is_arrowword:
                image_row = row if rules.is_mirror else rules.height - 1 - row
                set_square(board, image_row, rules.width - 1 - col, block)
        row, col = step(row, col, heading)


@inline
def step(row: int, col: int, heading: int) -> tuple[int, int]:
    """The next square up, down, left or right, for a heading from 0 to 3."""
    if heading < 2:
        return row + 2 * heading - 1, col
    return row, col + 2 * heading - 5


@inline
def make_run(board: Board, line: int, start: int, end: int) -> None:
    """Open some squares of a line, and block the two at their ends, as far as those are free."""
    height = board.rules[0].height
    for at in range(start - 1, end + 1):
        row, col = (line, at) if line < height else (at, line - height)
        paint(board, row, col, 0, 1, 0 if start <= at < end else 1)


@inline
def change(board: Board) -> None:
    """Add or remove a short bar of blocks; and half the time do the opposite beside it."""
    rules = board.rules[0]
    row, col = below(board, rules.height), below(board, rules.width)
    if below(board, 2):  # blocks are few, so look along the row for one
        blocks = (board.lines[row] & board.free[row]) >> col
        if blocks:
            col += lowest_bit(blocks)
    heading = below(board, 4)
    length = max(1, below(board, LONGEST_BAR + 1))
    was_block = board.lines[row] >> col & 1
    paint(board, row, col, heading, length, 1 - was_block)
    if below(board, 2):
        row, col = step(row, col, below(board, 4))
        paint(board, row, col, heading, length, was_block)


def anneal(board: Board, steps: int, hottest: int, coldest: int) -> int:
    """Cool steadily over some steps. Leaves the cheapest pattern in `lines`, and gives its cost."""
    cost = cost_of(board) + cost_of_joints(board)
    least = cost
    copy(board.lines, board.best)
    for turn in range(steps):
        temperature = hottest - (hottest - coldest) * turn // steps
        tolerance = tolerance_at(board, temperature)
        copy(board.lines, board.before)
        change(board)
        new_cost = cost_of(board)
        if new_cost <= cost + tolerance:  # a flood is slow, so only if it matters
            new_cost += cost_of_joints(board)
        if new_cost > cost + tolerance:
            copy(board.before, board.lines)
            continue
        cost = new_cost
        if cost < least:
            least = cost
            copy(board.lines, board.best)
    copy(board.best, board.lines)
    return least
