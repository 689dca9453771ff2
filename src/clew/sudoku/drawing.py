"""The parts of a grid's picture: its lines, its cages, its digits and its caption."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle

from clew.draw import Circle, Label, Line, Picture, Rect, Shape, palette
from clew.sudoku import outlines
from clew.sudoku.explain.step import Candidate
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import BOXES, Cage, Place, diagonals_of, places_by_label, windows_of

CELL = 40.0
CAPTION_SIZE = 10.0
CAPTION_LEADING = 14.0
DIGIT_SIZE = 23
DIGIT_BASELINE = 28.2
THIN_LINE = 0.5
BOX_LINE = 1.8
FRAME_LINE = 2.2
REGION_LINE = 2.4
CAGE_DASH = 2.2
SUM_SIZE = 9.5
DIAGONAL_INK = "#b4b4b4"
UNIT_TINTS = ("#e2e2e2", "#cfdcef", "#f3e3c3", "#d3e8d6")  # the first for windows
MOST_LINES_BELOW = 8  # of a caption; a longer one stands beside the grid
CAPTION_COLUMN = 330.0
HANG = 12.0  # the indent of a line that runs on


class Drawing:
    """The parts of a grid's picture. Rows and columns count from 1."""

    def __init__(self, grid: Sudoku, margin: float) -> None:
        self.grid = grid
        self.margin = margin
        self.side = grid.size * CELL

    def corner(self, row: int, col: int) -> tuple[float, float]:
        return self.margin + (col - 1) * CELL, self.margin + (row - 1) * CELL

    def tints(self, colours: Mapping[Place, str]) -> Iterator[Shape]:
        return (
            Rect(*self.corner(*place), CELL, CELL, colour)
            for place, colour in sorted(colours.items())
        )

    def _point(self, point: outlines.Point) -> tuple[float, float]:
        return self.margin + point[0] * CELL, self.margin + point[1] * CELL

    def _extra_units(self) -> Iterator[Shape]:
        """A diagonal is a line, and any other unit is tinted."""
        size = self.grid.size
        falling, rising = diagonals_of(size)
        colours = cycle(UNIT_TINTS)
        for unit in self.grid.rules.units:
            if unit not in (falling, rising):
                colour = UNIT_TINTS[0] if unit in windows_of(size) else next(colours)
                yield from self.tints(dict.fromkeys(unit, colour))
        for unit, ends in ((falling, [(0, 0), (size, size)]), (rising, [(0, size), (size, 0)])):
            if unit in self.grid.rules.units:
                yield Line([self._point(end) for end in ends], DIAGONAL_INK, 1.6)

    def _lines(self) -> Iterator[Shape]:
        near, far = self.margin, self.margin + self.side
        size = self.grid.size
        height, width = (size, size) if "jigsaw" in self.grid.rules.variants else BOXES[size]
        thin_ink = palette.GREY if self.grid.rules.cages else palette.MUTED  # apart from the dashes
        for is_heavy in (False, True):
            style = (palette.INK, BOX_LINE) if is_heavy else (thin_ink, THIN_LINE)
            for line in range(1, size):
                at = near + line * CELL
                if (line % height == 0) == is_heavy:
                    yield Line(((near, at), (far, at)), *style)
                if (line % width == 0) == is_heavy:
                    yield Line(((at, near), (at, far)), *style)
        yield Rect(near, near, self.side, self.side, None, palette.INK, FRAME_LINE)

    def _regions(self) -> Iterator[Shape]:
        rules = self.grid.rules
        for cells in places_by_label(rules.size, rules.regions).values():
            for start, end in outlines.runs(cells):
                is_frame = any(start[axis] == end[axis] in (0, rules.size) for axis in (0, 1))
                if not is_frame:
                    yield Line((self._point(start), self._point(end)), palette.INK, REGION_LINE)

    def _cages(self, sum_size: float) -> Iterator[Shape]:
        """Dashed outlines, which each leave a gap for the sum."""
        cages = self.grid.rules.cages
        gaps = {}
        for place, label in outlines.cage_labels(cages):
            x, y = self.corner(*place)
            yield Label(x + 2.6, y + 2.2 + 0.72 * sum_size, label, sum_size, bold=True)
            gaps[place] = (3.6 + 0.6 * sum_size * len(label), 4.2 + 0.72 * sum_size)
        for cage in cages:
            yield from self._cage(cage, gaps)

    def _cage(self, cage: Cage, gaps: Mapping[Place, tuple[float, float]]) -> Iterator[Shape]:
        for start, end in outlines.runs(cage.cells, outlines.CAGE_INSET):
            x, y = self._point(start)
            place = (int(start[1]) + 1, int(start[0]) + 1)
            if place in gaps and max(start[0] % 1, start[1] % 1) < 0.5:
                left, top = self.corner(*place)
                x, y = (
                    (left + gaps[place][0], y) if start[1] == end[1] else (x, top + gaps[place][1])
                )
            yield Line(((x, y), self._point(end)), palette.INK, 0.6, CAGE_DASH)

    def rules(
        self, sum_size: float = SUM_SIZE, tints: Mapping[Place, str] | None = None
    ) -> Iterator[Shape]:
        """All that shows the rules, with any `tints` under the lines. A sum size of 0 hides the
        cages."""
        units = list(self._extra_units())
        yield from (shape for shape in units if isinstance(shape, Rect))
        yield from self.tints(tints or {})
        yield from (shape for shape in units if isinstance(shape, Line))
        yield from self._lines()
        if "jigsaw" in self.grid.rules.variants:
            yield from self._regions()
        if sum_size:
            yield from self._cages(sum_size)

    def digit(
        self, row: int, col: int, digit: int, colour: str = palette.INK, bold: bool = False
    ) -> Label:
        x, y = self.corner(row, col)
        return Label(
            x + CELL / 2,
            y + DIGIT_BASELINE,
            self.grid.symbols[digit - 1],
            DIGIT_SIZE,
            colour,
            anchor="middle",
            bold=bold,
        )

    def digits(self, bold: bool = False) -> Iterator[Shape]:
        for row, digits in enumerate(self.grid.rows, 1):
            yield from (
                self.digit(row, col, digit, bold=bold)
                for col, digit in enumerate(digits, 1)
                if digit
            )

    def supposed(self, suppositions: Iterable[Candidate]) -> Iterator[Shape]:
        for row, col, digit in suppositions:
            x, y = self.corner(row, col)
            yield self.digit(row, col, digit, palette.ACCENT, bold=True)
            yield Label(x + 0.85 * CELL, y + 0.4 * CELL, "?", 0.35 * CELL, palette.ACCENT, "middle")

    def placed(self, placements: Iterable[Candidate]) -> Iterator[Shape]:
        for row, col, digit in placements:
            x, y = self.corner(row, col)
            yield Circle(x + CELL / 2, y + CELL / 2, 16.5, palette.PAPER, palette.GOOD, 1.6)
            yield self.digit(row, col, digit, palette.GOOD, bold=True)

    @property
    def _mark_room(self) -> tuple[float, float, int, int]:
        """The gaps at the side and the top of a cell's marks, and how many go down and across."""
        down, across = outlines.marks_in_a_cell(self.grid.size)
        side, top = (5, 9) if self.grid.rules.cages else (2, 2)
        return side, top, down, across

    @property
    def mark_radius(self) -> float:
        side, top, down, across = self._mark_room
        return min((CELL - 2 * side) / across, (CELL - top - side) / down) / 2 - 0.3

    def spot(self, row: int, col: int, digit: int) -> tuple[float, float]:
        """The centre of a pencil mark."""
        x, y = self.corner(row, col)
        side, top, down, across = self._mark_room
        line, place = divmod(digit - 1, across)
        x += side + (place + 0.5) * (CELL - 2 * side) / across
        y += top + (line + 0.5) * (CELL - top - side) / down
        return x, y

    def _beside(self, shapes: list[Shape], paragraphs: list[str]) -> Picture:
        """The picture with a long caption in columns at its right."""
        from clew.draw.typeset import wrap

        x = 2 * self.margin + self.side
        y = self.margin
        bottom = self.margin + max(self.side, 9 * CELL)
        for paragraph in paragraphs:
            for at, line in enumerate(wrap(paragraph, CAPTION_SIZE, CAPTION_COLUMN - 2 * HANG)):
                if y + CAPTION_LEADING > bottom:
                    x += CAPTION_COLUMN
                    y = self.margin
                y += CAPTION_LEADING
                shapes.append(Label(x + HANG if at else x, y - 4, line, CAPTION_SIZE))
        return Picture(x + CAPTION_COLUMN, bottom + self.margin, tuple(shapes))

    def framed(self, shapes: list[Shape], caption: str) -> Picture:
        """The picture, with numbered rows and columns, and a sentence below."""
        from clew.draw.typeset import wrap

        for number in range(1, self.grid.size + 1):
            middle = self.margin + (number - 0.5) * CELL
            shapes.append(Label(middle, self.margin - 6, f"c{number}", 8, palette.MUTED, "middle"))
            shapes.append(Label(self.margin - 4, middle + 3, f"r{number}", 8, palette.MUTED, "end"))
        paragraphs = caption.split("\n")
        lines = [
            line for paragraph in paragraphs for line in wrap(paragraph, CAPTION_SIZE, self.side)
        ]
        if len(lines) > MOST_LINES_BELOW:
            return self._beside(shapes, paragraphs)
        y = self.margin + self.side + 6
        for line in lines:
            y += CAPTION_LEADING
            shapes.append(Label(self.margin, y, line, CAPTION_SIZE))
        return Picture(self.side + 2 * self.margin, y + 14, tuple(shapes))
