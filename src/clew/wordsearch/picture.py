"""A word search as a picture: its letters, and for a key, a ring round each word."""

import math
from collections.abc import Iterator
from itertools import product

from clew.draw import Arc, Label, Line, Picture, Rect, Shape, palette
from clew.draw.shapes import Point
from clew.wordsearch.puzzle import OUTSIDE, Cell, Word, WordSearch

CELL = 26.0
MARGIN = 6.0
LETTER_SIZE = 17.0
KEY_LETTER_SIZE = 14.5
# Two slanting lines of squares are 0.707 of a square apart, so their rings just keep clear.
RING_RADIUS = 0.345 * CELL
OUTER_RADIUS = 0.44 * CELL  # of a word that has another inside it
RING_LINE = 1.1
FRAME_LINE = 1.4
MIDDLE_OF_CAPITALS = 0.35  # above the baseline, in font sizes
MIDDLE_OF_SMALL_LETTERS = 0.27


def picture(puzzle: WordSearch, *, rings: bool = False) -> Picture:
    """Draw the grid of a `puzzle`. With `rings` it is the key, and the other letters are grey."""
    shapes = [*_frame(puzzle), *_letters(puzzle, is_key=rings)]
    if rings:
        hosts = set(puzzle.nested().values())
        for word in sorted(puzzle.words, key=lambda word: word.cells):
            shapes += _ring(puzzle, word, OUTER_RADIUS if word in hosts else RING_RADIUS)
    rim = 2 * MARGIN
    return Picture(puzzle.width * CELL + rim, puzzle.height * CELL + rim, tuple(shapes))


def _centre(puzzle: WordSearch, cell: Cell, is_mirrored: bool) -> Point:
    row, col = cell
    if is_mirrored:
        col = puzzle.width - 1 - col
    return MARGIN + (col + 0.5) * CELL, MARGIN + (row + 0.5) * CELL


def _frame(puzzle: WordSearch) -> Iterator[Shape]:
    """A line round a rectangle. Any other shape shows well enough by its letters."""
    if all(OUTSIDE not in row for row in puzzle.letters):
        inset = FRAME_LINE
        width, height = (
            side * CELL + 2 * (MARGIN - inset) for side in (puzzle.width, puzzle.height)
        )
        yield Rect(inset, inset, width, height, None, palette.BLACK, FRAME_LINE)


def _letters(puzzle: WordSearch, *, is_key: bool) -> Iterator[Label]:
    size = KEY_LETTER_SIZE if is_key else LETTER_SIZE
    drop = size * (MIDDLE_OF_SMALL_LETTERS if puzzle.lower_case else MIDDLE_OF_CAPITALS)
    message = set(puzzle.message_cells()) if is_key else set()
    faint = set(puzzle.left_over()) - message if is_key else set()
    is_mirrored = puzzle.runs_from_the_right
    cells = puzzle.cells
    for row, col in product(range(puzzle.height), range(puzzle.width)):
        if cells[row][col] != OUTSIDE:
            x, y = _centre(puzzle, (row, col), is_mirrored)
            ink = palette.GREY if (row, col) in faint else palette.BLACK
            yield Label(x, y + drop, cells[row][col], size, ink, "middle", (row, col) in message)


def _ring(puzzle: WordSearch, word: Word, radius: float) -> Iterator[Shape]:
    """Two half circles, and the two lines that join them."""
    is_mirrored = puzzle.runs_from_the_right
    (x, y), (last_x, last_y) = (_centre(puzzle, word.cells[at], is_mirrored) for at in (0, -1))
    left = math.atan2(last_y - y, last_x - x) - math.pi / 2
    right = left + math.pi
    tail = Arc(x, y, radius, right, right + math.pi, palette.BLACK, RING_LINE)
    head = Arc(last_x, last_y, radius, left, right, palette.BLACK, RING_LINE)
    yield from (tail, head)
    for side in (left, right):
        yield Line((tail.point_at(side), head.point_at(side)), palette.BLACK, RING_LINE)
