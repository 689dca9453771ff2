"""A 4x4 for each rule, in which that rule puts a 3 in a ringed square."""

from dataclasses import replace
from functools import partial

from clew import sudoku
from clew.draw import Circle, Picture, palette
from clew.publishing.items import Figure
from clew.publishing.kind import Example
from clew.publishing.style import Style
from clew.sudoku import Rules, Sudoku
from clew.sudoku.drawing import CELL, FRAME_LINE
from clew.sudoku.kind._items import figure_of
from clew.sudoku.picture import PRINT_DIGIT_SIZE, for_print

RING = "o"
RING_RADIUS = 0.4 * CELL
_CAGES = [(4, [(2, 2), (2, 3)]), (5, [(3, 1), (4, 1)]), (6, [(4, 3), (4, 4)])]
EXAMPLES = {
    "sudoku": ("24o1 .1.. ...3 .3.4", Rules(4)),
    "x": ("2... 14.. ..o2 ...1", Rules(4, "x")),
    "jigsaw": ("421. .o.. .... 3..2", Rules(4, regions="AAABCABBCCDBCDDD")),
    "killer": (".... .1o4 .... 1...", Rules(4, cages=_CAGES)),
    "windoku": (".1.. .2o. .41. ..2.", Rules(4, "windoku")),
    "anti-knight": ("1o.2 2... 4... .1..", Rules(4, "anti-knight")),
}


def _ringed(figure: Figure, cell: int) -> Figure:
    y, x = (FRAME_LINE / 2 + (at + 0.5) * CELL for at in divmod(cell, 4))
    ring = Circle(x, y, RING_RADIUS, stroke=palette.INK, line_width=1.4)

    def draw(least: float) -> Picture:
        picture = figure.draw(least)
        return replace(picture, shapes=(*picture.shapes, ring))

    return figure._replace(draw=draw)


def _puzzle(name: str) -> tuple[Sudoku, int]:
    """With its ringed cell."""
    rows, rules = EXAMPLES[name]
    cells = rows.replace(" ", "")
    digits = [int(cell) if cell.isdigit() else 0 for cell in cells]
    return Sudoku(digits, rules=rules), cells.index(RING)


def example(name: str, style: Style) -> Example:
    puzzle, cell = _puzzle(name)
    answer = Figure.of(partial(for_print, puzzle, sudoku.solve(puzzle).solution), PRINT_DIGIT_SIZE)
    return Example(_ringed(figure_of(puzzle, style), cell), _ringed(answer, cell))


def ornament() -> Picture:
    return for_print(_puzzle("sudoku")[0], None, 0)
