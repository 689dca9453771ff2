"""A grid's own picture: numbered squares, blocks and letters."""

import math
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import product

from clew.crossword.grid import BLOCK, EMPTY, Cell, beyond
from clew.crossword.puzzle import Crossword
from clew.draw import Circle, Label, Line, Picture, Rect, Shape, palette
from clew.draw.shapes import Point
from clew.search.graphs import breadth_first

CELL = 28.0
MARGIN = 8.0
SPARSE = 0.4  # a larger share of blocks than any lattice has
THIN_LINE = 0.6
SPARSE_LINE = 1.0  # squares that stand on white need a firmer edge
FRAME_LINE = 1.6
BAR_LINE = 3.0
HATCHES = 4  # to a square's side
INSET = 1.8  # of a number from its corner
BARRED_INSET = 2.8
NUMBER_SIZE = 7.2
PRINT_MARGIN = 1.5
LETTER_SIZE = 16
KEY_LETTER_SIZE = 22.4
REBUS_SIZE = 34  # shared among the letters of one square
REBUS_ROOM = 25.5  # across and down a square of an answer key
REBUS_LEADING = 0.9  # of its size
MOST_REBUS_LINES = 3
DIGIT_WIDTH = 0.62  # of its size


def abbreviations(puzzle: Crossword, least: float) -> dict[str, str]:
    """What stands for each rebus that is too long for an answer key: H1 for HEART, and so on."""
    contents = sorted(set(filter(is_long_rebus, puzzle.rebus.values())))
    unfit = [
        content for content in contents if len(content) > 2 and _set_in_a_square(content)[1] < least
    ]
    return {content: f"{content[0]}{number}" for number, content in enumerate(unfit, 1)}


def _set_in_a_square(content: str) -> tuple[list[str], float]:
    """A rebus on the number of lines that lets it be largest, and its size then."""
    ways = []
    for count in range(1, MOST_REBUS_LINES + 1):
        length = math.ceil(len(content) / count)
        lines = [content[at : at + length] for at in range(0, len(content), length)]
        widest = max(sum(1.0 if letter in "MW" else 0.7 for letter in line) for line in lines)
        ways.append((lines, min(REBUS_ROOM / widest, REBUS_ROOM / len(lines) / REBUS_LEADING)))
    return max(ways, key=lambda way: way[1])


def is_long_rebus(content: str) -> bool:
    """Whether a square has several letters, not just one with its marks."""
    return sum(not unicodedata.category(character).startswith("M") for character in content) > 1


def left_out(puzzle: Crossword) -> set[Cell]:
    """The blocks that are not drawn: those that are missing, or all of a free-form grid's."""
    grid = puzzle.grid
    blocks = set(product(range(grid.height), range(grid.width))) - grid.open_cells()
    if (
        not (puzzle.missing or puzzle.clue_squares)
        and len(blocks) > SPARSE * grid.height * grid.width
    ):
        return blocks
    return blocks & puzzle.missing


class Drawing:
    """The layers of one grid's picture. With no `number_size` it is a key, and has no numbers."""

    def __init__(
        self,
        puzzle: Crossword,
        marked: set[Cell],
        number_size: float | None = NUMBER_SIZE,
        margin: float = MARGIN,
        labels: Mapping[Cell, str] | None = None,
    ) -> None:
        grid = puzzle.grid
        self._labels = grid.labels if labels is None else labels
        self._puzzle = puzzle
        self._marked = marked
        self._number_size = number_size
        self._margin = margin
        self._has_bars = bool(grid.bars)
        self._is_mirrored = puzzle.runs_from_the_right
        self._cells = list(product(range(grid.height), range(grid.width)))
        self._left_out = left_out(puzzle)
        self._is_sparse = bool(self._left_out) and not puzzle.missing

    def picture(self, letters: bool) -> Picture:
        grid = self._puzzle.grid
        shapes = [*self.gaps(), *self.squares(letters), *self.bars(), *self.frame()]
        rim = 2 * self._margin
        return Picture(grid.width * CELL + rim, grid.height * CELL + rim, tuple(shapes))

    def _corner(self, cell: Cell) -> Point:
        """The top left corner of a square."""
        row, col = cell
        if self._is_mirrored:
            col = self._puzzle.grid.width - 1 - col
        return self._margin + col * CELL, self._margin + row * CELL

    def _edge(self, one: Cell, other: Cell, width: float) -> Line:
        """The side that two squares share, a little long so that it meets the next cleanly."""
        (x, y), (other_x, other_y) = self._corner(one), self._corner(other)
        left, top = max(x, other_x), max(y, other_y)
        over = width / 2
        if y == other_y:
            return Line(((left, top - over), (left, top + CELL + over)), palette.INK, width)
        return Line(((left - over, top), (left + CELL + over, top)), palette.INK, width)

    def gaps(self) -> Iterator[Shape]:
        """Hatching where squares enclose a gap, which would else look like one more of them."""
        every = set(self._cells)
        outside = [cell for cell in self._left_out if not every.issuperset(_beside(cell))]
        enclosed = self._left_out.difference(breadth_first(outside, _beside, self._left_out))
        for cell in sorted(enclosed):
            yield Rect(*self._corner(cell), CELL, CELL, palette.SHADE)
        for cell in sorted(enclosed):
            yield from _hatching(*self._corner(cell))

    def squares(self, letters: bool) -> Iterator[Shape]:
        puzzle = self._puzzle
        contents = puzzle.cells
        edge = SPARSE_LINE if self._is_sparse else THIN_LINE
        for cell in self._cells:
            if cell in self._left_out:
                continue
            content = contents[cell[0]][cell[1]]
            x, y = self._corner(cell)
            paper = puzzle.shading.get(cell, palette.INK if content == BLOCK else palette.PAPER)
            if cell in self._marked:
                paper = palette.ALERT_TINT
            ink = palette.ink_on(paper)
            yield Rect(x, y, CELL, CELL, paper, palette.INK, edge)
            if cell in puzzle.circles or cell in puzzle.solution_cells:
                yield _ring(x, y)
            if cell in puzzle.solution_cells and self._number_size:
                number = self._solution_number(cell, self._number_size)
                yield from (_backing(number, paper), number)
            if cell in self._labels and self._number_size:
                number = self._number(cell, ink, self._number_size)
                if cell in puzzle.circles:
                    yield _backing(number, paper)
                yield number
            if (letters or cell in puzzle.shown) and content not in (BLOCK, EMPTY):
                if self._number_size:
                    yield _letter(x, y, content, ink)
                else:
                    yield from _key_letters(x, y, content, ink)

    def _number(self, cell: Cell, ink: str, size: float) -> Label:
        """A square's number, in the corner where its words start."""
        x, y = self._corner(cell)
        label = self._labels[cell]
        inset = BARRED_INSET if self._has_bars else INSET
        baseline = y + inset + 0.7 * size + 1
        if self._is_mirrored:
            return Label(x + CELL - inset, baseline, label, size, ink, anchor="end")
        return Label(x + inset, baseline, label, size, ink)

    def _solution_number(self, cell: Cell, size: float) -> Label:
        """Its place in the solution word, in the corner that is furthest from any other number."""
        x, y = self._corner(cell)
        label = str(self._puzzle.solution_cells.index(cell) + 1)
        if self._is_mirrored:
            return Label(x + INSET, y + CELL - INSET - 1, label, size, bold=True)
        return Label(x + CELL - INSET, y + CELL - INSET - 1, label, size, anchor="end", bold=True)

    def bars(self) -> Iterator[Line]:
        for bar in sorted(self._puzzle.grid.bars):
            yield self._edge(bar[:2], beyond(bar), BAR_LINE)

    def frame(self) -> Iterator[Shape]:
        """A firm line round the grid, or round its shape if squares are missing."""
        grid = self._puzzle.grid
        width = BAR_LINE if self._has_bars else FRAME_LINE
        if not self._left_out:
            size = grid.width * CELL, grid.height * CELL
            yield Rect(self._margin, self._margin, *size, None, palette.INK, width)
        elif not self._is_sparse:
            drawn = set(self._cells) - self._left_out
            for cell in sorted(drawn):
                yield from (
                    self._edge(cell, far, width) for far in _beside(cell) if far not in drawn
                )


def _beside(cell: Cell) -> list[Cell]:
    row, col = cell
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]


def _hatching(x: float, y: float) -> Iterator[Line]:
    """Slanting lines across a square, which run on into those of the next."""
    for step in range(1, 2 * HATCHES):
        reach = step * CELL / HATCHES
        near, far = max(0, reach - CELL), min(reach, CELL)
        yield Line(((x + near, y + far), (x + far, y + near)), palette.GREY, THIN_LINE)


def _ring(x: float, y: float) -> Circle:
    radius = CELL / 2 - THIN_LINE
    return Circle(x + CELL / 2, y + CELL / 2, radius, stroke=palette.MUTED, line_width=THIN_LINE)


def _backing(number: Label, paper: str) -> Rect:
    """A patch of paper under a number, which breaks a ring that would run through it."""
    width = DIGIT_WIDTH * number.size * len(number.text)
    left = number.x - width if number.anchor == "end" else number.x
    return Rect(
        left - 0.6, number.y - 0.75 * number.size - 1, width + 1.2, 0.75 * number.size + 2, paper
    )


def _key_letters(x: float, y: float, content: str, ink: str) -> Iterator[Label]:
    """A square's answer, as large as it can be."""
    if not is_long_rebus(content):
        yield Label(x + CELL / 2, y + 21.3, content, KEY_LETTER_SIZE, ink, anchor="middle")
        return
    lines, size = _set_in_a_square(content)
    for at, line in enumerate(lines):
        middle = y + CELL / 2 + (at - (len(lines) - 1) / 2) * REBUS_LEADING * size
        yield Label(x + CELL / 2, middle + 0.33 * size, line, size, ink, anchor="middle")


def _letter(x: float, y: float, content: str, ink: str) -> Label:
    """A square's answer, set a little low to keep clear of the number."""
    size = min(LETTER_SIZE, REBUS_SIZE / len(content))
    return Label(x + CELL / 2, y + 17 + 0.38 * size, content, size, ink, anchor="middle")
