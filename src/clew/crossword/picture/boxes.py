"""Numbered boxes beside a grid: a codeword's key, and those for a solution word."""

import math
from collections.abc import Iterator, Sequence

from clew.crossword.banks import alphabet_of
from clew.crossword.picture.grid import CELL, INSET, LETTER_SIZE, SPARSE_LINE
from clew.crossword.puzzle import Crossword, shown_letters
from clew.draw import Label, Line, Picture, Rect, Shape, palette
from clew.draw.shapes import placed

GAP = 10.0
ALPHABET_SIZE = 11.0  # at least
ALPHABET_PITCH = 1.1  # at least, in font sizes


def _evenly(count: int, most: int) -> int:
    """How many to a line, so that the fewest lines of at most so many are as alike as can be."""
    return math.ceil(count / math.ceil(count / max(most, 1)))


def _boxes(letters: Sequence[str], across: int, number_size: float, is_mirrored: bool) -> Picture:
    """A box for each letter, which may be empty, with its number from 1."""
    shapes: list[Shape] = []
    for at, letter in enumerate(letters):
        row, col = divmod(at, across)
        x, y = (across - 1 - col if is_mirrored else col) * CELL, row * CELL
        shapes.append(Rect(x, y, CELL, CELL, palette.PAPER, palette.INK, SPARSE_LINE))
        shapes.append(Label(x + INSET, y + INSET + 0.7 * number_size + 1, str(at + 1), number_size))
        if letter:
            size = max(LETTER_SIZE, number_size)
            shapes.append(Label(x + CELL / 2, y + 17 + 0.38 * size, letter, size, anchor="middle"))
    return Picture(across * CELL, math.ceil(len(letters) / across) * CELL, tuple(shapes))


def _under(top: Picture, bottom: Picture, margin: float) -> Picture:
    """One picture under another, each in the middle."""
    width = max(top.width, bottom.width + 2 * margin)
    shapes = (
        *placed(top.shapes, (width - top.width) / 2, 0, 1),
        *placed(bottom.shapes, (width - bottom.width) / 2, top.height + GAP, 1),
    )
    return Picture(width, top.height + GAP + bottom.height + margin, shapes)


def _alphabet(letters: str, used: set[str], width: float, size: float) -> Picture:
    """The letters to cross off, with those that are `used` crossed off already."""
    across = _evenly(len(letters), int(width / (ALPHABET_PITCH * size)))
    pitch = min(width / across, CELL)
    line = 1.4 * size

    def shapes() -> Iterator[Shape]:
        for at, letter in enumerate(letters):
            row, col = divmod(at, across)
            x, y = (col + 0.5) * pitch, row * line + size
            yield Label(x, y, letter, size, anchor="middle")
            if letter in used:
                ends = (x - 0.45 * size, y + 0.15 * size), (x + 0.45 * size, y - 0.85 * size)
                yield Line(ends, palette.INK, SPARSE_LINE)

    return Picture(across * pitch, math.ceil(len(letters) / across) * line, tuple(shapes()))


def with_code_key(
    grid: Picture, puzzle: Crossword, margin: float, number_size: float, *, letters: bool
) -> Picture:
    """A codeword's grid over its alphabet, and a box for each of its numbers."""
    given = shown_letters(puzzle)
    known = set(puzzle.code) if letters else given
    across = _evenly(len(puzzle.code), max(puzzle.grid.width + 1, len(puzzle.code) // 3))
    contents = [letter if letter in known else "" for letter in puzzle.code]
    boxes = _boxes(contents, across, number_size, puzzle.runs_from_the_right)
    width = max(grid.width - 2 * margin, boxes.width)
    alphabet = _alphabet(alphabet_of(puzzle), given, width, max(ALPHABET_SIZE, number_size))
    return _under(_under(grid, alphabet, 0), boxes, margin)


def with_solution_boxes(
    grid: Picture,
    puzzle: Crossword,
    margin: float,
    number_size: float,
    *,
    letters: bool,
    is_beside: bool = False,
) -> Picture:
    """A grid with a box for each letter of any solution word, under it or down its side."""
    if not puzzle.solution_cells:
        return grid
    cells = puzzle.cells
    contents = [cells[row][col] if letters else "" for row, col in puzzle.solution_cells]
    if not is_beside:
        across = _evenly(len(contents), int(grid.width / CELL))
        return _under(
            grid, _boxes(contents, across, number_size, puzzle.runs_from_the_right), margin
        )
    boxes = _boxes(contents, 1, number_size, is_mirrored=False)
    shapes = (*grid.shapes, *placed(boxes.shapes, grid.width + GAP / 2, margin, 1))
    height = max(grid.height, boxes.height + 2 * margin)
    return Picture(grid.width + GAP / 2 + boxes.width + margin, height, shapes)
