"""An arrowword's picture: clues in its squares, and an arrow from each into its answer."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from clew.crossword.arrowword.room import DIVIDER, FRAME, LEADING, SQUARE
from clew.crossword.arrowword.setting import Page, Setter, Square, hyphenation_of
from clew.crossword.grid import Cell, Slot
from clew.crossword.picture.boxes import with_solution_boxes
from clew.crossword.picture.grid import CELL, THIN_LINE, Drawing
from clew.crossword.puzzle import Crossword
from clew.draw import Label, Line, Paths, Picture, Shape, palette
from clew.draw.shapes import Point, placed
from clew.publishing.style import SMALLEST_TEXT

TINT = "#e9ecf1"  # of a clue square; it is pale enough for small type to print well on it
MARGIN = FRAME / 2
BASELINE = 0.72  # below the top of a line, in font sizes
ARROW_LINE = 0.9
HEAD_LENGTH = 4.6
HEAD_WIDTH = 5.2
REACH = 5.5  # of a bent arrow into its square, before it turns
RUN = 3.5  # and after
OFF_CORNER = 6.0
NUMBER_SIZE = 7.5
ALONE_SCALE = 1.3  # a picture's font is wider than a page's, so its squares are larger
ALONE_LEAST = 3.0


def _shares(square: Square) -> list[float]:
    """How far down a square each clue's part of it starts, and the last ends."""
    heights = [max(len(lines), 1) * LEADING * square.size for lines in square.lines]
    spare = (SQUARE - sum(heights)) / len(heights)
    edges = [0.0]
    for height in heights:
        edges.append(edges[-1] + height + spare)
    return edges


def _texts(square: Square, x: float, y: float) -> Iterator[Shape]:
    edges = _shares(square)
    pitch = LEADING * square.size
    for lines, top, bottom in zip(square.lines, edges, edges[1:], strict=False):
        if top:
            yield Line(((x, y + top), (x + SQUARE, y + top)), palette.INK, min(DIVIDER, THIN_LINE))
        first = y + (top + bottom - len(lines) * pitch) / 2 + BASELINE * square.size
        for at, line in enumerate(lines):
            yield Label(
                x + SQUARE / 2, first + at * pitch, line, square.size, palette.BLACK, "middle"
            )


def arrow_of(slot: Slot, square: Cell, top: float, bottom: float) -> list[Point]:
    """The points of an arrow's shaft, as far as its head, from the first letter's top left corner.

    One from the side comes in beside its own clue, which is between `top` and `bottom`.
    """
    down, right = slot.row - square[0], slot.col - square[1]
    along_x, along_y = (1, 0) if slot.direction == "across" else (0, 1)
    is_straight = (right, down) == (along_x, along_y)
    middle = SQUARE / 2 if is_straight else OFF_CORNER
    x = {1: 0.0, 0: middle, -1: SQUARE}[right]
    y = {1: 0.0, 0: (top + bottom) / 2 if is_straight else top + OFF_CORNER, -1: SQUARE}[down]
    if is_straight:
        return [(x, y)]
    turn_x, turn_y = x + REACH * right, y + REACH * down
    return [(x, y), (turn_x, turn_y), (turn_x + RUN * along_x, turn_y + RUN * along_y)]


def _head(slot: Slot, base: Point) -> list[Point]:
    x, y = base
    half = HEAD_WIDTH / 2
    if slot.direction == "across":
        return [(x, y - half), (x + HEAD_LENGTH, y), (x, y + half)]
    return [(x - half, y), (x, y + HEAD_LENGTH), (x + half, y)]


def overlay(puzzle: Crossword, page: Page) -> Iterator[Shape]:
    """The clues and the arrows, for a grid whose top left corner is at the origin."""
    is_mirrored = puzzle.runs_from_the_right

    def on_grid(cell: Cell, points: list[Point]) -> list[Point]:
        row, col = cell
        moved = [(col * SQUARE + x, row * SQUARE + y) for x, y in points]
        return [(puzzle.grid.width * SQUARE - x, y) for x, y in moved] if is_mirrored else moved

    for cell, square in page.squares.items():
        yield from _texts(square, *min(on_grid(cell, [(0, 0), (SQUARE, 0)])))
        edges = _shares(square)
        for slot, top, bottom in zip(square.slots, edges, edges[1:], strict=False):
            shaft = arrow_of(slot, cell, top, bottom)
            if len(shaft) > 1:
                yield Line(on_grid(slot.cells[0], shaft), palette.BLACK, ARROW_LINE)
            head = np.array(on_grid(slot.cells[0], _head(slot, shaft[-1])))
            yield Paths(head, [0], stroke=None, fill=palette.BLACK)


def labels_on(puzzle: Crossword, page: Page) -> dict[Cell, str]:
    """Only an answer that no arrow points to has a number."""
    housed = page.housed
    return {slot.cells[0]: puzzle.label(slot) for slot in page.listed if slot not in housed}


def drawn(
    puzzle: Crossword,
    page: Page,
    marked: frozenset[Cell] = frozenset(),
    *,
    letters: bool = False,
    has_boxes_beside: bool = False,
) -> Picture:
    """The grid in points, at the size where its usual type is 7 points."""
    scale = SQUARE / CELL
    tinted = replace(puzzle, shading={**dict.fromkeys(page.squares, TINT), **puzzle.shading})
    drawing = Drawing(tinted, set(marked), NUMBER_SIZE / scale, 0, labels_on(puzzle, page))
    shapes = (
        *placed(drawing.picture(letters).shapes, MARGIN, MARGIN, scale),
        *placed(overlay(puzzle, page), MARGIN, MARGIN, 1),
    )
    grid = Picture(puzzle.grid.width * SQUARE + FRAME, puzzle.grid.height * SQUARE + FRAME, shapes)
    return with_solution_boxes(
        grid, puzzle, MARGIN, NUMBER_SIZE, letters=letters, is_beside=has_boxes_beside
    )


def standing_alone(puzzle: Crossword, marked: set[Cell], *, letters: bool) -> Picture:
    """A picture has no list of clues, so a long one is set as small as it must be."""
    page = Setter(hyphenation_of(puzzle), None, ALONE_LEAST).page(puzzle)
    small = drawn(puzzle, page, frozenset(marked), letters=letters)
    rim = SMALLEST_TEXT
    shapes = tuple(placed(small.shapes, rim, rim, ALONE_SCALE))
    return Picture(
        ALONE_SCALE * small.width + 2 * rim, ALONE_SCALE * small.height + 2 * rim, shapes
    )
