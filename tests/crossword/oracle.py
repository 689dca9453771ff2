"""Checks and a brute-force filler that use nothing from Clew. The benchmarks use them too."""

import itertools


def runs(rows):
    """The cells of every run of two or more."""
    across = [[(r, c) for c in range(len(rows[0]))] for r in range(len(rows))]
    for line in [*across, *zip(*across, strict=True)]:
        for is_block, cells in itertools.groupby(line, lambda cell: rows[cell[0]][cell[1]] == "#"):
            if not is_block and len(cells := list(cells)) > 1:
                yield cells


def spelt(rows, cells):
    return "".join(rows[r][c] for r, c in cells)


def grams(word, size):
    return {word[at : at + size] for at in range(len(word) - size + 1)}


def faults(before, after, words, max_shared=None):
    """All that is wrong with `after` as a fill of `before`."""
    if [len(row) for row in before] != [len(row) for row in after]:
        return ["the shape changed"]
    pairs = zip("".join(before), "".join(after), strict=True)
    found = [
        f"{old} became {new}" for old, new in pairs if old not in (".", new) or old != new == "#"
    ]
    entries = [(spelt(after, cells), "." not in spelt(before, cells)) for cells in runs(before)]
    found += [f"{word} is not listed" for word, given in entries if not given and word not in words]
    if len({word for word, _ in entries}) < len(entries):
        found.append("a word appears twice")
    if max_shared:
        for (a, a_given), (b, b_given) in itertools.combinations(entries, 2):
            if not (a_given and b_given) and grams(a, max_shared + 1) & grams(b, max_shared + 1):
                found.append(f"{a} and {b} share too much")
    return found


def every_fill(rows, words, alphabet, max_shared=None):
    """Try every letter in every empty cell."""
    empty = sorted({(r, c) for cells in runs(rows) for r, c in cells if rows[r][c] == "."})
    for letters in itertools.product(alphabet, repeat=len(empty)):
        cells = [list(row) for row in rows]
        for (r, c), letter in zip(empty, letters, strict=True):
            cells[r][c] = letter
        filled = tuple(map("".join, cells))
        if not faults(rows, filled, words, max_shared):
            yield filled


def is_one_piece(rows):
    left = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    reached = [left.pop()]
    for r, c in reached:
        near = left & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        left -= near
        reached += near
    return not left


def words_in(rows):
    return sorted(spelt(rows, cells) for cells in runs(rows))
