"""Two words that cross, as an example of each variety of crossword."""

from dataclasses import replace
from itertools import product

from clew.crossword import Crossword, Grid
from clew.crossword.arrowword.setting import Setter, hyphenation_of
from clew.crossword.arrowword.squares import clue_squares_for
from clew.crossword.grid import BLOCK, Cell
from clew.crossword.picture import arrowword, printed_labels
from clew.crossword.picture.grid import CELL, PRINT_MARGIN, Drawing
from clew.draw import Picture
from clew.publishing.items import Figure
from clew.publishing.kind import Example
from clew.publishing.style import Style

NUMBER_SIZE = 11.0
CLUE_SIZE = 10.0  # at least


def _rows(across: str, down: str) -> list[str]:
    return [across, *(letter + BLOCK * (len(across) - 1) for letter in down[1:])]


def _blocks(grid: Grid) -> frozenset[Cell]:
    return frozenset(product(range(grid.height), range(grid.width))) - grid.open_cells()


def _figure(puzzle: Crossword, *, letters: bool) -> Figure:
    def draw(least: float) -> Picture:
        drawing = Drawing(puzzle, set(), NUMBER_SIZE, PRINT_MARGIN, printed_labels(puzzle))
        return drawing.picture(letters)

    return Figure.of(draw, NUMBER_SIZE)


def _arrowword(across: str, down: str, style: Style) -> Example:
    rows = [BLOCK * (len(across) + 1), *(BLOCK + row for row in _rows(across, down))]
    grid = Grid(rows)
    clues = dict(zip(("1A", "1D"), style.say("example_clues").split("|"), strict=True))
    squares = clue_squares_for(grid)
    puzzle = Crossword(
        grid, clues, clue_squares=squares, missing=_blocks(grid) - {*squares.values()}
    )
    page = Setter(hyphenation_of(puzzle, style.language), style.face, CLUE_SIZE).page(puzzle)
    blank, full = (arrowword.drawn(puzzle, page, letters=each) for each in (False, True))
    detail = page.smallest
    return Example(Figure.of(lambda least: blank, detail), Figure.of(lambda least: full, detail))


def example(name: str, style: Style) -> Example:
    """The two words start with the same letter, and end with the same letter."""
    across, down = style.say("example_words").split()
    if name == "arrowword":
        return _arrowword(across, down, style)
    grid = Grid(_rows(across, down))
    puzzle = Crossword(grid, missing=_blocks(grid))
    if name == "crossword":
        puzzle = replace(puzzle, clues={"1A": across, "1D": down})
    elif name == "codeword":
        given = frozenset((0, col) for col in range(len(across)))
        puzzle = replace(puzzle, code="".join(sorted({*across, *down})), shown=given)
    return Example(_figure(puzzle, letters=False), _figure(puzzle, letters=True))


def ornament() -> Picture:
    grid = Grid(["...#.", ".#...", ".....", "...#.", ".#..."])
    return Drawing(Crossword(grid), set(), None, CELL / 20).picture(letters=False)
