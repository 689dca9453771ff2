"""Placements in lexicographic order, by the bitmask search on an explicit stack."""

from clew.jit import Array, lowest_bit, table

# For one column: the rows that earlier queens attack straight, upwards and downwards, the safe
# rows not yet tried, and its own queen's bit.
COLUMN = table("straight rising falling untried queen")


def advance(allowed: Array, columns: Array, depth: Array, steps: int, out: Array) -> int:
    """Search on from column `depth[0]`, which is -1 at the end. Returns how many it found."""
    col = depth[0]
    last = len(columns) - 1
    found = 0
    for _ in range(steps):
        if col < 0 or found == len(out):
            break
        here = columns[col]
        if not here.untried:
            col -= 1
            continue
        queen = here.queen = here.untried & -here.untried
        here.untried ^= queen
        if col == last:
            for column in range(len(columns)):
                out[found, column] = lowest_bit(columns[column].queen) + 1
            found += 1
            continue
        after = columns[col + 1]
        after.straight = here.straight | queen
        after.rising = (here.rising | queen) >> 1
        after.falling = (here.falling | queen) << 1
        after.untried = allowed[col + 1] & ~(after.straight | after.rising | after.falling)
        if after.untried:
            col += 1
    depth[0] = col
    return found
