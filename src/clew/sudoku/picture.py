"""Puzzles, solutions, steps and colouring rounds as pictures."""

import math
from collections.abc import Iterator

from clew.draw import Circle, Label, Line, Picture, Shape, palette
from clew.errors import InputError
from clew.sudoku.drawing import CAPTION_LEADING, CAPTION_SIZE, FRAME_LINE, SUM_SIZE, Drawing
from clew.sudoku.explain.colour import Round
from clew.sudoku.explain.step import Step
from clew.sudoku.geometry import geometry_of
from clew.sudoku.grid import Sudoku
from clew.sudoku.puzzles import Puzzle, as_sudoku
from clew.sudoku.rules import named, unnamed_pairs
from clew.sudoku.solve.single import Solution

MARGIN = 6.0
GUTTER = 20.0  # a wider margin, for the rows' and columns' numbers
PRINT_DIGIT_SIZE = 28
CAGED_PRINT_DIGIT_SIZE = 22
SMALL_SUM_SIZE = 7.5  # where there are pencil marks too
LARGEST_SUM_SIZE = 13.0


def _pencil_marks(drawing: Drawing, step: Step) -> Iterator[Shape]:
    """A step's pencil marks: ringed if it rests on them, and struck through if it removes them."""
    radius = drawing.mark_radius
    for start, end, is_strong in step.links:
        x, y = drawing.spot(*start)
        to_x, to_y = drawing.spot(*end)
        if (length := math.hypot(to_x - x, to_y - y)) > 2 * radius:
            dx, dy = (to_x - x) * radius / length, (to_y - y) * radius / length
            yield Line(
                ((x + dx, y + dy), (to_x - dx, to_y - dy)),
                palette.ACCENT,
                1.1,
                0 if is_strong else 2.5,
            )
    every = [
        (*geometry_of(step.grid.rules).place(cell), digit)
        for cell, digits in enumerate(step.pencil_marks())
        for digit in digits
    ]
    for mark in every if step.needs_marks else (*step.marks, *step.implied):
        if any(mark[:2] == placement[:2] for placement in (*step.placements, *step.supposed)):
            continue
        x, y = drawing.spot(*mark)
        colour = palette.MUTED
        if mark in (*step.eliminations, *step.implied):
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


def _caption(step: Step) -> str:
    """A step's words, without those of its inner suppositions, which have pictures of their own."""
    if not step.notation:
        return f"{step.title}. {step.text}"
    lines = [line for line in step.text.split("\n") if not line.startswith(" ")]
    return "\n".join([step.title, *lines, f"Eureka: {step.notation}"])


def _of_step(step: Step) -> Picture:
    drawing = Drawing(step.grid, GUTTER)
    shapes = [
        *drawing.rules(SMALL_SUM_SIZE, dict.fromkeys(step.cells, palette.NOTICE_TINT)),
        *drawing.digits(),
        *_pencil_marks(drawing, step),
        *drawing.supposed(step.supposed),
        *drawing.placed(step.placements),
    ]
    return drawing.framed(shapes, _caption(step))


def _of_round(shading: Round) -> Picture:
    drawing = Drawing(shading.grid, GUTTER)
    rows = shading.grid.rows
    tints = {}
    for row, col in shading.shaded:
        has_the_digit = rows[row - 1][col - 1] == shading.digit
        tints[row, col] = palette.NOTICE_TINT if has_the_digit else palette.SHADE
    shapes = [
        *drawing.rules(tints=tints),
        *drawing.digits(),
        *drawing.placed(shading.placements),
    ]
    return drawing.framed(shapes, shading.text)


def _unseen_rules(puzzle: Sudoku, width: float) -> list[str]:
    """Lines of words for the rules that a grid cannot show."""
    if not puzzle.rules.pairs:
        return []
    from clew.draw.typeset import wrap

    sentences = [f"{named(pair)} differ." for pair in unnamed_pairs(puzzle.rules)]
    if "anti-knight" in puzzle.rules.variants:
        sentences.insert(0, "Cells a knight's move apart hold different digits.")
    return wrap(" ".join(sentences), CAPTION_SIZE, width)


def _of_puzzle(puzzle: Sudoku, solution: Sudoku | None) -> Picture:
    drawing = Drawing(puzzle, MARGIN)
    shapes = [*drawing.rules(), *drawing.digits(bold=solution is not None)]
    if solution is not None:
        if solution.size != puzzle.size:
            raise InputError("the solution is not of the puzzle's size")
        for cell, (given, digit) in enumerate(zip(puzzle.cells, solution.cells, strict=True)):
            if digit and not given:
                row, col = geometry_of(puzzle.rules).place(cell)
                shapes.append(drawing.digit(row, col, digit, palette.ACCENT))
    side = drawing.side + 2 * MARGIN
    notes = _unseen_rules(puzzle, drawing.side)
    for at, note in enumerate(notes):
        shapes.append(Label(MARGIN, side + CAPTION_SIZE + at * CAPTION_LEADING, note, CAPTION_SIZE))
    return Picture(
        side, side + len(notes) * CAPTION_LEADING + (MARGIN if notes else 0), tuple(shapes)
    )


def picture(subject: Puzzle | Step | Round, solution: Puzzle | None = None) -> Picture:
    """Draw a `subject`: a puzzle, perhaps with its `solution`; a step; or a colouring round."""
    if isinstance(subject, Step):
        return _of_step(subject)
    if isinstance(subject, Round):
        return _of_round(subject)
    if isinstance(subject, Solution) and solution is None:
        solution = subject.solution
    return _of_puzzle(as_sudoku(subject), None if solution is None else as_sudoku(solution))


def for_print(puzzle: Sudoku, solution: Sudoku | None, least: float) -> Picture:
    """A puzzle with larger digits and no margin; or its solution, with the givens in bold.

    Sums are made as large as `least`, if there is room. A solution has no cages, so it may be
    small.
    """
    drawing = Drawing(puzzle, FRAME_LINE / 2)
    sum_size = 0 if solution else min(max(SUM_SIZE, least), LARGEST_SUM_SIZE)
    size = CAGED_PRINT_DIGIT_SIZE if puzzle.rules.cages and not solution else PRINT_DIGIT_SIZE
    shapes = list(drawing.rules(sum_size))
    for cell, digit in enumerate((solution or puzzle).cells):
        if digit:
            label = drawing.digit(*geometry_of(puzzle.rules).place(cell), digit)
            is_bold = solution is not None and puzzle.cells[cell] > 0
            shapes.append(label._replace(size=size, y=label.y + 1, bold=is_bold))
    side = drawing.side + FRAME_LINE
    return Picture(side, side, tuple(shapes))
