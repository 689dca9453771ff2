"""A puzzle as a picture: its grid, with whatever its kind has in it and beside it."""

from collections.abc import Iterable
from dataclasses import replace

from clew.crossword.grid import Cell, Slot
from clew.crossword.picture.boxes import with_code_key, with_solution_boxes
from clew.crossword.picture.grid import (
    MARGIN,
    NUMBER_SIZE,
    PRINT_MARGIN,
    Drawing,
    abbreviations,
)
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword
from clew.draw import Label, Picture, Shape, palette
from clew.draw.shapes import placed
from clew.files import FilePath

LARGEST_NUMBER = 17.0
TITLE_SIZE = 16
AUTHOR_SIZE = 10


def picture(subject: Puzzle, *, letters: bool = True, marked: Iterable[Slot] = ()) -> Picture:
    """Draw the grid of a `subject`, blank unless `letters`, with the `marked` slots shaded.

    Where most of the grid is blocks, as in a free-form crossword, they are left white. A puzzle in
    Hebrew or Arabic runs from the right. An arrowword has its clues, and a codeword its key.
    """
    puzzle = as_crossword(subject)
    cells = {cell for slot in marked for cell in slot.cells}
    if puzzle.clue_squares:
        from clew.crossword.picture.arrowword import standing_alone

        return standing_alone(puzzle, cells, letters=letters)
    labels = _code_labels(puzzle) if puzzle.code else None
    grid = Drawing(puzzle, cells, labels=labels).picture(letters)
    return _with_boxes(grid, puzzle, MARGIN, NUMBER_SIZE, letters=letters)


def _code_labels(puzzle: Crossword) -> dict[Cell, str]:
    return {cell: str(number) for cell, number in puzzle.code_numbers.items()}


def printed_labels(puzzle: Crossword) -> dict[Cell, str]:
    """What a solver sees in the corners of the squares."""
    if puzzle.code:
        return _code_labels(puzzle)
    return {} if puzzle.is_fill_in else dict(puzzle.grid.labels)


def _with_boxes(
    grid: Picture, puzzle: Crossword, margin: float, number_size: float, *, letters: bool
) -> Picture:
    if puzzle.code:
        return with_code_key(grid, puzzle, margin, number_size, letters=letters)
    return with_solution_boxes(grid, puzzle, margin, number_size, letters=letters)


def blank_for_print(puzzle: Crossword, least: float) -> Picture:
    """The grid to solve, with numbers of at least this size as far as its squares allow."""
    number_size = min(max(NUMBER_SIZE, least), LARGEST_NUMBER)
    drawing = Drawing(puzzle, set(), number_size, PRINT_MARGIN, printed_labels(puzzle))
    return _with_boxes(
        drawing.picture(letters=False), puzzle, PRINT_MARGIN, number_size, letters=False
    )


def key_for_print(puzzle: Crossword, least: float) -> Picture:
    """The filled grid with large letters and no numbers. A rebus is written out, unless its letters
    would be under the `least` size."""
    short = abbreviations(puzzle, least)
    rebus = {cell: short.get(content, content) for cell, content in puzzle.rebus.items()}
    shading = {**dict.fromkeys(puzzle.clue_squares.values(), palette.GREY), **puzzle.shading}
    shortened = replace(puzzle, grid=puzzle.grid.with_rebus(rebus), shading=shading)
    return Drawing(shortened, set(), None, PRINT_MARGIN).picture(letters=True)


def captioned(puzzle: Crossword, font: FilePath | None = None, *, letters: bool = True) -> Picture:
    """A puzzle's grid, under its title and author if it has them."""
    from clew.draw.typeset import wrap

    grid = picture(puzzle, letters=letters)
    width = grid.width - 2 * MARGIN
    shapes: list[Shape] = []
    y = 0.0
    for words, size, bold in (
        (puzzle.title, TITLE_SIZE, True),
        (puzzle.author, AUTHOR_SIZE, False),
    ):
        for line in wrap(words, size, width, bold, font):
            y += 1.4 * size
            shapes.append(Label(MARGIN, y, line, size, bold=bold))
    if not shapes:
        return grid
    return Picture(grid.width, grid.height + y, (*shapes, *placed(grid.shapes, 0, y, 1)))
