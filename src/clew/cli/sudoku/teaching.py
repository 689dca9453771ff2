"""`clew sudoku explain`, `hint`, `colour` and `model`."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import Any, TypeVar

import click

from clew import sudoku
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.sudoku import source as sources
from clew.errors import InputError
from clew.search.budget import Budget
from clew.sudoku import Colouring, Explanation, Round, Step, Sudoku
from clew.sudoku.explain import explain_within, hints_within
from clew.sudoku.explain.colour import colour_within
from clew.sudoku.explain.mistakes import suspects_in
from clew.sudoku.formats import entries
from clew.sudoku.geometry import geometry_of
from clew.sudoku.grid import ruled

Lesson = Explanation | Colouring
L = TypeVar("L", Explanation, Colouring)
_no_forcing = click.option(
    "--no-forcing", is_flag=True, help="Stop as stuck rather than use forcing chains."
)


def _lesson_options(function: Callable[..., int]) -> Callable[..., int]:
    output = options.output(".txt", *options.PICTURES)
    return sources.argument(options.timeout(options.as_json(output(function))))


def _steps(lesson: Lesson) -> tuple[Step | Round, ...]:
    return lesson.steps if isinstance(lesson, Explanation) else lesson.rounds


def _worded(step: Step, heading: str, margin: int = 0) -> str:
    """A step after its heading: on the same line, or if it is a chain, on lines below."""
    if not step.notation:
        return f"{heading} {step.text}"
    lines = f"{step.text}\nEureka: {step.notation}"
    return f"{heading}\n{indent(lines, ' ' * margin)}"


def _marked_grid(step: Step) -> str:
    """The candidates that a step starts from, which a chain cannot be followed without."""
    grid = step.grid
    marks = ["".join(grid.symbols[digit - 1] for digit in digits) for digits in step.pencil_marks()]
    cells = [mark or symbol for mark, symbol in zip(marks, grid.line, strict=True)]
    width = max(map(len, cells))
    return ruled(grid.rules, [cell.ljust(width) for cell in cells])


def _drawn(lesson: Lesson) -> Iterator[Step | Round]:
    """Each step, after any suppositions inside it."""
    for step in _steps(lesson):
        if isinstance(step, Step):
            yield from step.parts
        yield step


def _ending(lesson: Lesson) -> str:
    if isinstance(lesson, Explanation) and lesson.wrong:
        return f"There is a mistake to put right first: {lesson.reason}."
    return {
        "solved": f"\n{lesson.grid}\nSolved.",
        "stuck": f"\n{lesson.grid}\nStuck: {lesson.reason}.",
        "impossible": f"No solution: {lesson.reason}.",
        "timeout": "Out of time.",
    }[lesson.status]


def _teach(
    lesson_of: Callable[[Sudoku], L],
    describe: Callable[[L], Iterator[str]],
    source: sources.Source,
    as_json: bool,
    output: Path | None,
) -> int:
    """Give a lesson on each puzzle, and return the exit status."""
    items, is_many = source.read()
    status = 0
    sources.only_one(is_many, output)

    def lines() -> Iterator[str]:
        nonlocal status
        for number, (line, puzzle) in enumerate(entries(items), 1):
            if is_many and not as_json:
                if number > 1:
                    yield ""
                yield f"Puzzle {number} (line {line})"
            if isinstance(puzzle, InputError):
                status = max(status, console.BAD_INPUT)
                yield sources.error_line(puzzle, as_json)
                continue
            with console.working():
                lesson = lesson_of(puzzle)
            status = max(status, console.EXIT_STATUS.get(lesson.status, 0))
            if is_picture(output) and _steps(lesson):
                save_pictures([sudoku.picture(step) for step in _drawn(lesson)], output, None)
            yield from [console.json_line(lesson)] if as_json else describe(lesson)
            if lesson.status == "timeout":
                return

    write_lines(lines(), None if is_picture(output) else output)
    return status


@click.command(epilog=console.example("clew sudoku explain examples/sudoku.txt -o steps.pdf"))
@_no_forcing
@_lesson_options
def explain(no_forcing: bool, timeout: float | None, **settings: Any) -> int:
    """Every step to the solution in plain sentences, the easiest first."""
    budget = Budget(timeout)

    def describe(lesson: Explanation) -> Iterator[str]:
        for number, step in enumerate(lesson.steps, 1):
            yield _worded(step, f"{number:3}. {step.title} ({step.rating}).", margin=7)
        yield _ending(lesson)

    return _teach(
        lambda puzzle: explain_within(puzzle, not no_forcing, budget), describe, **settings
    )


@click.command(epilog=console.example("clew sudoku hint examples/sudoku.txt"))
@click.option("--all", "every", is_flag=True, help="Every step on offer now, the easiest first.")
@_no_forcing
@_lesson_options
def hint(every: bool, no_forcing: bool, timeout: float | None, **settings: Any) -> int:
    """Just the next step, from any pencil marks; or first, any mistake."""
    budget = Budget(timeout)

    def lesson_of(puzzle: Sudoku) -> Explanation:
        if every:
            lesson = hints_within(puzzle, not no_forcing, budget)
        else:
            lesson = explain_within(puzzle, not no_forcing, budget, lambda step: True)
        if lesson.status == "impossible" and not lesson.wrong:
            if suspects := suspects_in(lesson.grid, budget):
                return replace(lesson, reason=f"{lesson.reason}; {suspects.text}")
        return lesson

    def describe(lesson: Explanation) -> Iterator[str]:
        if lesson.steps:
            if any(step.notation for step in lesson.steps):
                yield f"{_marked_grid(lesson.steps[0])}\n"
            for step in lesson.steps:
                heading = f"{step.title} ({step.rating})." if every else f"{step.title}."
                yield _worded(step, heading, margin=2)
            if not lesson.unique:
                console.note("note: the puzzle has more than one solution")
        else:
            yield _ending(lesson).splitlines()[-1]

    return _teach(lesson_of, describe, **settings)


def _shaded_board(shading: Round, in_colour: bool) -> str:
    """A round as text that reads without colour too: a shaded empty cell is `-`, a new digit
    `[5]`."""
    grid = shading.grid
    cells = []
    placed = {(row, col) for row, col, _ in shading.placements}
    for cell, (digit, symbol) in enumerate(zip(grid.cells, grid.line, strict=True)):
        place = geometry_of(grid.rules).place(cell)
        if place in placed:
            shown = f"[{grid.symbols[shading.digit - 1]}]"
            ground = "bright_green"
        elif place in shading.shaded:
            shown = f" {symbol if digit else '-'} "
            ground = "bright_yellow" if digit == shading.digit else "white"
        else:
            shown = " . "
            ground = ""
        cells.append(click.style(shown, fg="black", bg=ground) if in_colour and ground else shown)
    return ruled(grid.rules, cells, padded=True)


@click.command(epilog=console.example("clew sudoku colour examples/sudoku.txt"))
@_lesson_options
def colour(timeout: float | None, output: Path | None, **settings: Any) -> int:
    """The colouring method: shade what each digit rules out, the most frequent digit first."""
    budget = Budget(timeout)
    in_colour = (
        sys.stdout.isatty()
        and not os.environ.get("NO_COLOR")
        and (not output or is_picture(output))
    )

    def describe(lesson: Colouring) -> Iterator[str]:
        if lesson.rounds:
            symbols = lesson.grid.symbols
            yield "Times given: " + ", ".join(
                f"{symbols[d - 1]} ({n})" for d, n in lesson.frequencies.items()
            )
            for number, shading in enumerate(lesson.rounds, 1):
                yield f"\nRound {number}. {shading.text}\n{_shaded_board(shading, in_colour)}"
        yield _ending(lesson)

    return _teach(lambda puzzle: colour_within(puzzle, budget), describe, output=output, **settings)


_EXPORTS = {".lp": sudoku.to_lp, ".cnf": sudoku.to_cnf}
_BOX_NUMBER = "Its box is k = 3*floor((i-1)/3) + floor((j-1)/3) + 1.\n"
_PREAMBLE = f"""\
{{unknowns}} unknowns: xij is the digit, from 1 to 9, in row i and column j.
{_BOX_NUMBER}\
In all, each unit has the sum 45, the product 362880 and the sum of squares 285. That leaves:
"""


@click.command(epilog=console.example("clew sudoku model examples/sudoku.txt -o puzzle.cnf"))
@sources.argument
@options.as_json
@options.output(".txt", ".lp", ".cnf")
def model(source: sources.Source, as_json: bool, output: Path | None) -> int:
    """A 9x9 puzzle as equations; or with -o, a puzzle of any size as a 0/1 model for a solver."""
    items, is_many = source.read()
    status = 0
    sources.only_one(is_many, output)
    export = _EXPORTS.get(output.suffix.lower()) if output else None

    def lines() -> Iterator[str]:
        nonlocal status
        for _, puzzle in entries(items):
            if isinstance(puzzle, InputError):
                status = console.BAD_INPUT
                yield sources.error_line(puzzle, as_json)
            elif export:
                yield export(puzzle).rstrip("\n")
            elif clash := puzzle.clash():
                status = max(status, console.EXIT_STATUS["impossible"])
                if as_json:
                    yield console.json_line(status="impossible", steps=[], reason=clash)
                else:
                    yield f"No solution: {clash}."
            elif as_json:
                steps = [equation.to_dict() for equation in sudoku.equations(puzzle)]
                yield console.json_line(status="solved", steps=steps, reason=None)
            else:
                found = sudoku.equations(puzzle)
                preamble = _PREAMBLE.format(unknowns=puzzle.cells.count(0))
                is_jigsaw = "jigsaw" in puzzle.rules.variants
                yield preamble.replace(_BOX_NUMBER, "") if is_jigsaw else preamble
                yield from map(str, found)

    write_lines(lines(), output)
    return status
