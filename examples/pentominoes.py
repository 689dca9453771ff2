"""Tile a 6x10 rectangle with the twelve pentominoes, as an exact cover."""

from clew import search

PIECES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "###. ..##",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}


def orientations(drawing):
    rows, found = drawing.split(), set()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]  # a quarter turn
        found |= {tuple(rows), tuple(rows[::-1])}
    return sorted(found)


def options(height, width):
    """One for each way to lay a piece. It covers the piece's name and five squares."""
    for name, drawing in PIECES.items():
        for rows in orientations(drawing):
            squares = [
                (r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if at == "#"
            ]
            for top in range(height - len(rows) + 1):
                for left in range(width - len(rows[0]) + 1):
                    yield [name, *((top + r, left + c) for r, c in squares)]


if __name__ == "__main__":
    laid = list(options(6, 10))
    tiling = next(search.exact_cover(laid))
    piece_at = {square: laid[number][0] for number in tiling for square in laid[number][1:]}
    for row in range(6):
        print(*(piece_at[row, col] for col in range(10)))
