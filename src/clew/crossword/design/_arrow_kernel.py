"""Anneal an arrowword's clue squares. They are blocks, held as in the block kernel.

Every entry needs a clue square, and every clue square one clue or two. Where each clue goes is
worked out just as `arrowword.squares` does it, but for a whole row at once.
"""

from clew.crossword.design import _block_kernel as blocks
from clew.crossword.design._block_kernel import open_in_row
from clew.crossword.design._board_kernel import BROKEN, Board, below, copy, tolerance_at
from clew.jit import bit_count, inline, lowest_bit

DEAD = 1200  # for a square that is no use, or a clue that has no room
TOUCHING = 50  # for two clue squares side by side
UNCHECKED_PAIR = 60  # for two letters in a row that nothing crosses


@inline
def starts_across(board: Board, row: int) -> int:
    here = open_in_row(board, row)
    return here & ~(here << 1) & here >> 1


@inline
def starts_down(board: Board, row: int) -> int:
    return open_in_row(board, row) & ~open_in_row(board, row - 1) & open_in_row(board, row + 1)


@inline
def wordy_downs(board: Board, row: int) -> int:
    """A bit for each entry that starts down from this row, if its clue needs a whole square."""
    rules = board.rules[0]
    columns = 0
    for col in range(rules.width):
        columns |= (board.wordy[rules.height + col] >> row & 1) << col
    return columns


@inline
def house_straight_clues(board: Board) -> int:
    """Put each clue in the square before its entry. Gives how many squares are then too full."""
    too_full = 0
    for row in range(board.rules[0].height):
        across = starts_across(board, row) >> 1
        down = starts_down(board, row + 1)
        wordy = board.wordy[row] >> 1 | wordy_downs(board, row + 1)
        board.used[row] = across | down
        board.full[row] = across & down | wordy
        too_full += bit_count(across & down & wordy)
    return too_full


@inline
def house_clue(board: Board, row: int, col: int, is_wordy: int) -> bool:
    """Put a clue in a square, if that is a block with room for it."""
    rules = board.rules[0]
    if not (0 <= row < rules.height and 0 <= col < rules.width):
        return False
    taken = board.used[row] if is_wordy else board.full[row]
    square = 1 << col
    if not board.lines[row] & ~taken & square:
        return False
    if is_wordy or board.used[row] & square:
        board.full[row] |= square
    board.used[row] |= square
    return True


@inline
def house_bent_clues(board: Board) -> int:
    """Those of the entries that start on the top and left edges. Gives how many have no room."""
    height = board.rules[0].height
    homeless = 0
    columns = starts_down(board, 0)
    while columns:
        col = lowest_bit(columns)
        columns &= columns - 1
        is_wordy = board.wordy[height + col] & 1
        if not house_clue(board, 0, col - 1, is_wordy):
            if not house_clue(board, 0, col + 1, is_wordy):
                homeless += 1
    for row in range(height):
        if starts_across(board, row) & 1:
            is_wordy = board.wordy[row] & 1
            if not house_clue(board, row - 1, 0, is_wordy):
                if not house_clue(board, row + 1, 0, is_wordy):
                    homeless += 1
    return homeless


@inline
def cost_of_clue_squares(board: Board) -> int:
    rules = board.rules[0]
    faults = house_straight_clues(board)
    faults += house_bent_clues(board)
    count = 0
    touching = 0
    for row in range(rules.height):
        squares = board.lines[row]
        count += bit_count(squares)
        faults += bit_count(squares & ~board.used[row])
        touching += bit_count(squares & squares >> 1)
        if row:
            touching += bit_count(squares & board.lines[row - 1])
    excess = max(0, count - rules.blocks)
    return int(DEAD * faults + TOUCHING * touching + rules.block_cost * count + BROKEN * excess)


@inline
def cost_of_letters(board: Board) -> int:
    """For the letters that are in one entry, or in none."""
    rules = board.rules[0]
    dead = 0
    unchecked = 0
    pairs = 0
    only_down_above = 0
    for row in range(rules.height):
        here = open_in_row(board, row)
        across = here & (here << 1 | here >> 1)
        down = here & (open_in_row(board, row - 1) | open_in_row(board, row + 1))
        only_across = across & ~down
        only_down = down & ~across
        dead += bit_count(here & ~across & ~down)
        unchecked += bit_count(only_across | only_down)
        pairs += bit_count(only_across & only_across >> 1) + bit_count(only_down & only_down_above)
        only_down_above = only_down
    excess = max(0, unchecked - rules.unchecked)
    return int(DEAD * dead + UNCHECKED_PAIR * pairs - rules.relief * unchecked + BROKEN * excess)


@inline
def cost_of(board: Board) -> int:
    return blocks.cost_of_runs(board) + cost_of_clue_squares(board) + cost_of_letters(board)


@inline
def change(board: Board) -> None:
    """Add a clue square or take one away; and often, do the opposite next to it."""
    rules = board.rules[0]
    row, col = below(board, rules.height), below(board, rules.width)
    was_block = board.lines[row] >> col & 1
    blocks.paint(board, row + below(board, 3) - 1, col + below(board, 3) - 1, 0, 1, was_block)
    blocks.paint(board, row, col, 0, 1, 1 - was_block)


def anneal(board: Board, steps: int, hottest: int, coldest: int) -> int:
    """Cool steadily over some steps. Leaves the cheapest pattern in `lines`, and gives its cost."""
    cost = cost_of(board)
    least = cost
    copy(board.lines, board.best)
    for turn in range(steps):
        temperature = hottest - (hottest - coldest) * turn // steps
        copy(board.lines, board.before)
        change(board)
        new_cost = cost_of(board)
        if new_cost > cost + tolerance_at(board, temperature):
            copy(board.before, board.lines)
            continue
        cost = new_cost
        if cost < least:
            least = cost
            copy(board.lines, board.best)
    copy(board.best, board.lines)
    return least
