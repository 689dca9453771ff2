"""Puzzles, solutions, steps and colouring rounds as pictures."""

import math
from collections.abc import Iterable, Iterator, Mapping

from clew.draw import Circle, Label, Line, Picture, Rect, Shape, palette
from clew.errors import InputError
from clew.sudoku.colour import Round
from clew.sudoku.geometry import BOXES, bits
from clew.sudoku.grid import Puzzle, Sudoku, as_sudoku
from clew.sudoku.step import Candidate, Place, Step

CELL, MARGIN, GUTTER = 40.0, 6.0, 20.0  # the gutter holds the rows' and columns' numbers
CAPTION_SIZE, CAPTION_LEADING = 10.0, 14.0


class _Drawing:
    def __init__(self, grid: Sudoku, margin: float) -> None:
        self.grid, self.margin, self.side = grid, margin, grid.size * CELL

    def corner(self, row: int, col: int) -> tuple[float, float]:
        return self.margin + (col - 1) * CELL, self.margin + (row - 1) * CELL

    def tints(self, colours: Mapping[Place, str]) -> Iterator[Shape]:
        return (
            Rect(*self.corner(*place), CELL, CELL, colour)
            for place, colour in sorted(colours.items())
        )

    def rules(self) -> Iterator[Shape]:
        near, far = self.margin, self.margin + self.side
        height, width = BOXES[self.grid.size]
        for is_heavy in (False, True):
            style = (palette.INK, 1.8) if is_heavy else (palette.MUTED, 0.5)
            for line in range(1, self.grid.size):
                at = near + line * CELL
                if (line % height == 0) == is_heavy:
                    yield Line(((near, at), (far, at)), *style)
                if (line % width == 0) == is_heavy:
                    yield Line(((at, near), (at, far)), *style)
        yield Rect(near, near, self.side, self.side, None, palette.INK, 2.2)

    def digit(
        self, row: int, col: int, digit: int, colour: str = palette.INK, bold: bool = False
    ) -> Label:
        x, y = self.corner(row, col)
        return Label(
            x + CELL / 2, y + 28.2, self.grid.symbols[digit - 1], 23, colour, "middle", bold
        )

    def digits(self, bold: bool = False) -> Iterator[Shape]:
        for row, digits in enumerate(self.grid.rows, 1):
            yield from (
                self.digit(row, col, digit, bold=bold)
                for col, digit in enumerate(digits, 1)
                if digit
            )

    def placed(self, placements: Iterable[Candidate]) -> Iterator[Shape]:
        for row, col, digit in placements:
            x, y = self.corner(row, col)
            yield Circle(x + CELL / 2, y + CELL / 2, 16.5, palette.PAPER, palette.GOOD, 1.6)
            yield self.digit(row, col, digit, palette.GOOD, bold=True)

    def spot(self, row: int, col: int, digit: int) -> tuple[float, float]:
        """The centre of a pencil mark."""
        (x, y), (down, across) = self.corner(row, col), BOXES[self.grid.size]
        line, place = divmod(digit - 1, across)
        return x + 2 + (place + 0.5) * (CELL - 4) / across, y + 2 + (line + 0.5) * (CELL - 4) / down

    def framed(self, shapes: list[Shape], caption: str) -> Picture:
        """With numbered rows and columns, and a sentence below."""
        from clew.draw.typeset import wrap

        for number in range(1, self.grid.size + 1):
            middle = self.margin + (number - 0.5) * CELL
            shapes.append(Label(middle, self.margin - 6, f"c{number}", 8, palette.MUTED, "middle"))
            shapes.append(Label(self.margin - 4, middle + 3, f"r{number}", 8, palette.MUTED, "end"))
        y = self.margin + self.side + 6
        for line in wrap(caption, CAPTION_SIZE, self.side):
            y += CAPTION_LEADING
            shapes.append(Label(self.margin, y, line, CAPTION_SIZE))
        return Picture(self.side + 2 * self.margin, y + 14, tuple(shapes))


def _pencil_marks(drawing: _Drawing, step: Step) -> Iterator[Shape]:
    """Marks that the step rests on are ringed, and those that it removes are struck through."""
    size = step.grid.size
    radius = (CELL - 4) / BOXES[size][1] / 2 - 0.3
    for start, end, is_strong in step.links:
        (x, y), (to_x, to_y) = drawing.spot(*start), drawing.spot(*end)
        if (length := math.hypot(to_x - x, to_y - y)) > 2 * radius:
            dx, dy = (to_x - x) * radius / length, (to_y - y) * radius / length
            yield Line(
                ((x + dx, y + dy), (to_x - dx, to_y - dy)),
                palette.ACCENT,
                1.1,
                0 if is_strong else 2.5,
            )
    every = [
        (cell // size + 1, cell % size + 1, digit + 1)
        for cell, digits in enumerate(step.candidates)
        for digit in bits(digits)
    ]
    for mark in every if step.needs_marks else step.marks:
        if any(mark[:2] == placement[:2] for placement in step.placements):
            continue
        (x, y), colour = drawing.spot(*mark), palette.MUTED
        if mark in step.eliminations:
            colour = palette.ALERT
            yield Circle(x, y, radius, palette.ALERT_TINT)
            yield Line(((x - radius, y + radius), (x + radius, y - radius)), colour, 0.9)
        elif mark in step.marks:
            colour = palette.ACCENT
            yield Circle(x, y, radius, palette.ACCENT_TINT, colour, 0.7)
        symbol = step.grid.symbols[mark[2] - 1]
        yield Label(
            x, y + 0.56 * radius, symbol, 1.55 * radius, colour, "middle", colour != palette.MUTED
        )


def picture(subject: Puzzle | Step | Round, solution: Puzzle | None = None) -> Picture:
    """A puzzle, alone or with its solution; a step of an explanation; or a round of colouring."""
    if isinstance(subject, Step):
        drawing = _Drawing(subject.grid, GUTTER)
        shapes = [
            *drawing.tints(dict.fromkeys(subject.cells, palette.NOTICE_TINT)),
            *drawing.rules(),
        ]
        shapes += (
            *drawing.digits(),
            *_pencil_marks(drawing, subject),
            *drawing.placed(subject.placements),
        )
        return drawing.framed(shapes, f"{subject.title}. {subject.text}")
    if isinstance(subject, Round):
        drawing, rows = _Drawing(subject.grid, GUTTER), subject.grid.rows
        tints = {
            (row, col): palette.NOTICE_TINT
            if rows[row - 1][col - 1] == subject.digit
            else palette.SHADE
            for row, col in subject.shaded
        }
        shapes = [*drawing.tints(tints), *drawing.rules(), *drawing.digits()]
        return drawing.framed([*shapes, *drawing.placed(subject.placements)], subject.text)
    puzzle = as_sudoku(subject)
    drawing = _Drawing(puzzle, MARGIN)
    shapes = [*drawing.rules(), *drawing.digits(bold=solution is not None)]
    if solution is not None:
        answer = as_sudoku(solution)
        if answer.size != puzzle.size:
            raise InputError("the solution is not of the puzzle's size")
        for cell, (given, digit) in enumerate(zip(puzzle.cells, answer.cells, strict=True)):
            if digit and not given:
                shapes.append(
                    drawing.digit(
                        cell // puzzle.size + 1, cell % puzzle.size + 1, digit, palette.ACCENT
                    )
                )
    return Picture(drawing.side + 2 * MARGIN, drawing.side + 2 * MARGIN, tuple(shapes))
