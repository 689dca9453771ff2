"""`clew sudoku explain`, `hint`, `colour` and `model`."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from clew import sudoku
from clew.cli import console, options
from clew.cli.options import F
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.sudoku import source as sources
from clew.errors import InputError
from clew.search.budget import Budget
from clew.sudoku import Colouring, Explanation, Round, Step, Sudoku
from clew.sudoku.colour import colour_within
from clew.sudoku.explain import explain_within
from clew.sudoku.formats import entries
from clew.sudoku.geometry import geometry
from clew.sudoku.grid import ruled

Lesson = Explanation | Colouring
_no_forcing = click.option(
    "--no-forcing", is_flag=True, help="Stop as stuck rather than use forcing chains."
)


def _lesson_options(function: F) -> F:
    output = options.output(".txt", *options.PICTURES)
    return sources.argument(options.timeout(options.as_json(output(function))))


def _steps(lesson: Lesson) -> tuple[Step | Round, ...]:
    return lesson.steps if isinstance(lesson, Explanation) else lesson.rounds


def _json(lesson: Lesson) -> str:
    steps = [
        {"technique": step.technique, "rating": step.rating, "eliminations": step.eliminations}
        if isinstance(step, Step)
        else {
            "technique": "colouring",
            "digit": step.digit,
            "shaded": sorted(step.shaded),
            "eliminations": [],
        }
        for step in _steps(lesson)
    ]
    for fields, step in zip(steps, _steps(lesson), strict=True):
        fields.update(text=step.text, placements=step.placements)
    own = (
        {"unique": lesson.unique}
        if isinstance(lesson, Explanation)
        else {"frequencies": list(lesson.frequencies.items())}
    )
    return console.json_line(
        status=lesson.status, steps=steps, grid=lesson.grid.line, reason=lesson.reason, **own
    )


def _ending(lesson: Lesson) -> str:
    return {
        "solved": f"\n{lesson.grid}\nSolved.",
        "stuck": f"\n{lesson.grid}\nStuck: {lesson.reason}.",
        "impossible": f"No solution: {lesson.reason}.",
        "timeout": "Out of time.",
    }[lesson.status]


def _teach(
    found: tuple[sources.Items, bool],
    lesson_of: Callable[[Sudoku], Lesson],
    describe: Callable[[Lesson], Iterator[str]],
    as_json: bool,
    output: Path | None,
) -> int:
    (items, is_many), status = found, 0
    sources.only_one(is_many, output)

    def lines() -> Iterator[str]:
        nonlocal status
        for number, (line, puzzle) in enumerate(entries(items), 1):
            if is_many and not as_json:
                yield "\n" * (number > 1) + f"Puzzle {number} (line {line})"
            if isinstance(puzzle, InputError):
                status = max(status, 2)
                yield sources.error_line(puzzle, as_json)
                continue
            with console.working():
                lesson = lesson_of(puzzle)
            status = max(status, console.EXIT_STATUS.get(lesson.status, 0))
            if output and is_picture(output) and _steps(lesson):
                save_pictures([sudoku.picture(step) for step in _steps(lesson)], output, None)
            yield from [_json(lesson)] if as_json else describe(lesson)
            if lesson.status == "timeout":
                return

    write_lines(lines(), None if is_picture(output) else output)
    return status


@click.command(epilog=console.example("clew sudoku explain examples/sudoku.txt -o steps.pdf"))
@_no_forcing
@_lesson_options
def explain(
    no_forcing: bool,
    source: str,
    size: int | None,
    encoding: str | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Every step to the solution in plain sentences, the easiest first."""
    budget = Budget(timeout)

    def describe(lesson: Lesson) -> Iterator[str]:
        for number, step in enumerate(lesson.steps if isinstance(lesson, Explanation) else (), 1):
            yield f"{number:3}. {step.title} ({step.rating}). {step.text}"
        yield _ending(lesson)

    found = sources.read(source, encoding, size)
    return _teach(
        found,
        lambda puzzle: explain_within(puzzle, not no_forcing, budget),
        describe,
        as_json,
        output,
    )


@click.command(epilog=console.example("clew sudoku hint examples/sudoku.txt"))
@_no_forcing
@_lesson_options
def hint(
    no_forcing: bool,
    source: str,
    size: int | None,
    encoding: str | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Just the next step."""
    budget = Budget(timeout)

    def describe(lesson: Lesson) -> Iterator[str]:
        if isinstance(lesson, Explanation) and lesson.steps:
            yield f"{lesson.steps[0].title}. {lesson.steps[0].text}"
            if not lesson.unique:
                console.note("note: the puzzle has more than one solution")
        else:
            yield _ending(lesson).splitlines()[-1]

    found = sources.read(source, encoding, size)
    return _teach(
        found,
        lambda puzzle: explain_within(puzzle, not no_forcing, budget, lambda step: True),
        describe,
        as_json,
        output,
    )


def _shaded_board(shading: Round, in_colour: bool) -> str:
    """Without colour too: a shaded empty cell is `-`, and a new digit is in brackets."""
    grid, cells = shading.grid, []
    placed = {(row, col) for row, col, _ in shading.placements}
    for cell, (digit, symbol) in enumerate(zip(grid.cells, grid.line, strict=True)):
        place = geometry(grid.size).place(cell)
        if place in placed:
            shown, ground = f"[{grid.symbols[shading.digit - 1]}]", "bright_green"
        elif place in shading.shaded:
            shown, ground = (
                f" {symbol if digit else '-'} ",
                "bright_yellow" if digit == shading.digit else "white",
            )
        else:
            shown, ground = " . ", ""
        cells.append(click.style(shown, fg="black", bg=ground) if in_colour and ground else shown)
    return ruled(grid.size, cells, padded=True)


@click.command(epilog=console.example("clew sudoku colour examples/sudoku.txt"))
@_lesson_options
def colour(
    source: str,
    size: int | None,
    encoding: str | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """The colouring method: shade what each digit rules out, the most frequent digit first."""
    budget = Budget(timeout)
    in_colour = (
        sys.stdout.isatty()
        and not os.environ.get("NO_COLOR")
        and (not output or is_picture(output))
    )

    def describe(lesson: Lesson) -> Iterator[str]:
        if isinstance(lesson, Colouring) and lesson.rounds:
            symbols = lesson.grid.symbols
            yield "Times given: " + ", ".join(
                f"{symbols[d - 1]} ({n})" for d, n in lesson.frequencies.items()
            )
            for number, shading in enumerate(lesson.rounds, 1):
                yield f"\nRound {number}. {shading.text}\n{_shaded_board(shading, in_colour)}"
        yield _ending(lesson)

    found = sources.read(source, encoding, size)
    return _teach(found, lambda puzzle: colour_within(puzzle, budget), describe, as_json, output)


_PREAMBLE = """\
{unknowns} unknowns: xij is the digit, from 1 to 9, in row i and column j.
Its box is k = 3*floor((i-1)/3) + floor((j-1)/3) + 1.
In all, each unit has the sum 45, the product 362880 and the sum of squares 285. That leaves:
"""


@click.command(epilog=console.example("clew sudoku model examples/sudoku.txt -o puzzle.cnf"))
@sources.argument
@options.as_json
@options.output(".txt", ".lp", ".cnf")
def model(
    source: str, size: int | None, encoding: str | None, as_json: bool, output: Path | None
) -> int:
    """A 9x9 puzzle as equations; or with -o, a puzzle of any size as a 0/1 model for a solver."""
    (items, is_many), status = sources.read(source, encoding, size), 0
    sources.only_one(is_many, output)
    export = {".lp": sudoku.to_lp, ".cnf": sudoku.to_cnf}.get(
        output.suffix.lower() if output else ""
    )

    def lines() -> Iterator[str]:
        nonlocal status
        for _, puzzle in entries(items):
            if isinstance(puzzle, InputError):
                status = 2
                yield sources.error_line(puzzle, as_json)
            elif export:
                yield export(puzzle).rstrip("\n")
            elif clash := puzzle.clash():
                status = max(status, 1)
                yield (
                    console.json_line(status="impossible", steps=[], reason=clash)
                    if as_json
                    else f"No solution: {clash}."
                )
            elif as_json:
                plain = {"technique": "equation", "placements": [], "eliminations": []}
                steps = [
                    {**plain, "text": str(each), **each._asdict()}
                    for each in sudoku.equations(puzzle)
                ]
                yield console.json_line(status="solved", steps=steps, reason=None)
            else:
                found = sudoku.equations(puzzle)
                yield _PREAMBLE.format(unknowns=puzzle.cells.count(0))
                yield from map(str, found)

    write_lines(lines(), output)
    return status
