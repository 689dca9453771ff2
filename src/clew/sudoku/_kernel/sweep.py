"""Singles and locked candidates for eight puzzles at once, one to a lane, with no branch.

A *band* is three rows of the grid: 27 bits, one word for each digit. A *triad* is the three cells
that a row and a box share. A digit is *placed* where it is alone in its row.
"""

from clew.jit import Array, helper, inline
from clew.jit.lanes import ALL_LANES, WIDTH, Lanes, invert, is_zero, load, splat, store, zero_lanes

BAND, ROW_STARTS, TRIAD_STARTS = 0o777_777_777, 0o001_001_001, 0o111_111_111
# Rows of the state. CANDIDATES and PLACED are indexed by 3 * digit + band. The rest are indexed by
# band, and hold the cells that have a digit, one candidate, and two.
CANDIDATES, PLACED, SOLVED, SINGLE, PAIR, ROWS = 0, 27, 54, 57, 60, 63


@inline
def load_row(state: Array, row: int) -> Lanes:
    return load(state, WIDTH * row)


@inline
def store_row(state: Array, row: int, value: Lanes) -> None:
    store(state, WIDTH * row, value)


@inline
def lock_band(x: Lanes) -> Lanes:
    """Keep the triads that lie on some matching of the band's three rows to its three boxes."""
    triads = (x | x >> 1 | x >> 2) & TRIAD_STARTS
    one = triads >> 3 & 0o011_011_011 | triads << 6 & 0o100_100_100
    two = triads >> 6 & 0o001_001_001 | triads << 3 & 0o110_110_110
    kept = (one >> 9 | one << 18) & (two >> 18 | two << 9)
    kept = (kept | (two >> 9 | two << 18) & (one >> 18 | one << 9)) & TRIAD_STARTS
    return x & (kept << 3) - kept


@inline
def stack_support(x: Lanes, y: Lanes) -> Lanes:
    """The cells of a band whose column leaves the other two bands, x and y, a column each."""
    x, y = x | x >> 9 | x >> 18, y | y >> 9 | y >> 18
    x1, x2 = x >> 1 & 0o333 | x << 2 & 0o444, x >> 2 & 0o111 | x << 1 & 0o666
    y1, y2 = y >> 1 & 0o333 | y << 2 & 0o444, y >> 2 & 0o111 | y << 1 & 0o666
    columns = x1 & y2 | x2 & y1
    return columns | columns << 9 | columns << 18


@inline
def occupied_rows(x: Lanes) -> Lanes:
    """Every cell of each row in which `x` has any."""
    top = ((x & 0o377_377_377) + 0o377_377_377 | x) & 0o400_400_400
    return (top << 1) - (top >> 8)


@inline
def alone_in_row(x: Lanes) -> Lanes:
    return x & invert(occupied_rows(x & x - ROW_STARTS))


@inline
def apply_singles(state: Array, digit: int, band: int, solved: Lanes) -> Lanes:
    """Drop cells that other digits took, and let a naked single claim its row."""
    at = 3 * digit + band
    x = load_row(state, CANDIDATES + at) & (invert(solved) | load_row(state, PLACED + at))
    naked = x & load_row(state, SINGLE + band)
    other_rows = invert(occupied_rows(naked))
    # Of two in one row only the first stays, so the clash shows as an empty cell.
    first = naked & invert((naked | other_rows & ROW_STARTS) - ROW_STARTS)
    return x & (other_rows | first)


@inline
def commit(state: Array, at: int, x: Lanes) -> tuple[Lanes, Lanes]:
    """Store a digit's cells in one band. Returns what changed, and where it is placed."""
    changed, placed = x ^ load_row(state, CANDIDATES + at), alone_in_row(x)
    store_row(state, CANDIDATES + at, x)
    store_row(state, PLACED + at, placed)
    return changed, placed


@helper
def sweep(state: Array) -> tuple[int, int, int]:
    """One round of singles and locked candidates. Returns lane masks: broken, at rest, full."""
    changed = broken = unsolved = splat(0)
    top, middle, bottom = (
        load_row(state, SOLVED),
        load_row(state, SOLVED + 1),
        load_row(state, SOLVED + 2),
    )
    for digit in range(9):
        a = lock_band(apply_singles(state, digit, 0, top))
        b = lock_band(apply_singles(state, digit, 1, middle))
        c = lock_band(apply_singles(state, digit, 2, bottom))
        a, b, c = a & stack_support(b, c), b & stack_support(a, c), c & stack_support(a, b)
        a, b, c = lock_band(a), lock_band(b), lock_band(c)
        broken = broken | is_zero(a) | is_zero(b) | is_zero(c)
        change_a, placed_a = commit(state, 3 * digit, a)
        change_b, placed_b = commit(state, 3 * digit + 1, b)
        change_c, placed_c = commit(state, 3 * digit + 2, c)
        changed = changed | change_a | change_b | change_c
        top, middle, bottom = top | placed_a, middle | placed_b, bottom | placed_c
    for band in range(3):
        solved = (top, middle, bottom)[band]
        once = twice = thrice = taken = splat(0)
        for digit in range(9):
            placed = load_row(state, PLACED + 3 * digit + band)
            x = load_row(state, CANDIDATES + 3 * digit + band) & (invert(solved) | placed)
            once, twice, thrice = once | x, twice | once & x, thrice | twice & x
            broken, taken = broken | taken & placed, taken | placed
        single = once & invert(twice)
        broken = broken | once ^ BAND
        changed = changed | solved ^ load_row(state, SOLVED + band) | single & invert(solved)
        unsolved = unsolved | solved ^ BAND
        store_row(state, SOLVED + band, solved)
        store_row(state, SINGLE + band, single)
        store_row(state, PAIR + band, twice & invert(thrice))
    full = zero_lanes(unsolved)
    return ALL_LANES ^ zero_lanes(broken), zero_lanes(changed) | full, full
