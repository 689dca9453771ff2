"""`clew sudoku rate` and `generate`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from clew import sudoku, text
from clew.cli import console, options, stopping
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.paper import Sheet, is_sheet, sheet_options
from clew.cli.sudoku import source as sources
from clew.cli.sudoku import writing
from clew.errors import InputError
from clew.rng import seed_or_new
from clew.search import OutOfTime, Status
from clew.search.budget import Budget
from clew.search.workers import Stop, Workers
from clew.sudoku import Generated
from clew.sudoku.explain import GRADES, NoSolution, Rated, rate_within
from clew.sudoku.formats import Entry, entries
from clew.sudoku.formats.writing import Form
from clew.sudoku.solve.finding import load_solver


def _rated(entry: Entry, stop: Stop) -> Rated | InputError:
    """Rate one puzzle. An error is given back with its line, so that the others go on."""
    if isinstance(entry.puzzle, InputError):
        return entry.puzzle
    try:
        return rate_within(entry.puzzle, Budget(stop=stop))
    except InputError as error:
        error.line = entry.line
        return error


def _with_its_kernel(entry: Entry) -> Entry:
    """Compile here, off the clock, what each worker would else compile within the timeout."""
    if not isinstance(entry.puzzle, InputError):
        load_solver(entry.puzzle.rules)
    return entry


def _rating_line(rated: Rated, as_json: bool) -> str:
    if rated.rating is None:
        if as_json:
            return console.json_line(status=rated.status, reason=rated.reason)
        return f"impossible: {rated.reason}"
    if as_json:
        return console.json_line(rated.rating)
    rating, grade, technique = rated.rating
    return f"{rating} {grade} ({technique})" if technique else f"{rating} {grade}"


@click.command(epilog=console.example("clew sudoku rate examples/sudoku.txt"))
@sources.argument
@options.timeout
@options.jobs(1)
@options.scheduler
@options.as_json
@options.output(".txt")
def rate(
    source: sources.Source,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
    **settings: Any,
) -> int:
    """Each puzzle's rating on Sudoku Explainer's scale, its grade, and its hardest step."""
    items, is_many = source.read()
    budget = Budget(timeout)
    status = 0
    workers = Workers(threads=False, **settings)

    def lines() -> Iterator[str]:
        nonlocal status
        puzzles = entries(items) if workers.jobs == 1 else map(_with_its_kernel, entries(items))
        results = workers.map(_rated, puzzles, lambda: budget.spent, ordered=True)
        with console.working(), closing(results):
            for _, result in results:
                if isinstance(result, InputError):
                    if not is_many:
                        raise result
                    status = console.BAD_INPUT
                    yield sources.error_line(result, as_json)
                elif result.status is not Status.TIMEOUT:
                    status = max(status, console.EXIT_STATUS[result.status])
                    yield _rating_line(result, as_json)
        if budget.spent:
            status = console.EXIT_STATUS["timeout"]
            console.note("out of time")

    write_lines(lines(), output)
    return status


@click.command(epilog=console.example("clew sudoku generate --count 3 --grade hard --symmetric"))
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Make N different puzzles."
)
@click.option("--grade", type=click.Choice(list(GRADES)), help="Exactly this grade (default: any).")
@click.option(
    "--size",
    type=int,
    default=9,
    metavar="N",
    help="4, 6, 8, 9, 12, 16 or 25, or a jigsaw's 5 or 7 (default: 9).",
)
@sources.variant_option("x, jigsaw, killer, windoku or anti-knight. May repeat.")
@click.option("--symmetric", is_flag=True, help="Place the clues symmetrically about the centre.")
@click.option(
    "--technique", metavar="NAME", help="One that its explanation must use, such as x-wing."
)
@click.option(
    "--givens",
    type=int,
    metavar="N",
    help="Exactly N clues (default: none to spare, or 38 for an easy one).",
)
@options.seed
@options.timeout
@options.jobs(1)
@options.scheduler
@options.as_json
@writing.form_option
@writing.output_option
@sheet_options
def generate(
    count: int,
    variants: tuple[sudoku.Variant, ...],
    form: Form | None,
    seed: int | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
    **settings: Any,
) -> int:
    """New puzzles, each with exactly one solution."""
    form = writing.form_of(form, output, count, as_json) or ("text" if variants else None)
    if is_sheet(output) or is_picture(output):
        sources.check_drawn(count)
    chosen = seed_or_new(seed)
    status = 0
    with console.working() as progress:
        try:
            made = sudoku.generate(
                count,
                variants=variants,
                seed=chosen,
                timeout=timeout,
                progress=progress.of_fraction("generating"),
                **settings,
            )
        except NoSolution as error:
            console.note(str(error))
            return console.EXIT_STATUS["impossible"]

        def as_many_as_found() -> Iterator[Generated]:
            nonlocal status
            try:
                for new in stopping.until_stopped(made):
                    if not output and sys.stdout.isatty():
                        progress.clear()
                    yield new
            except OutOfTime as error:
                status = console.EXIT_STATUS["timeout"]
                why = "" if error.count and timeout else ": such puzzles are rare or do not exist"
                console.note(
                    f"gave up with {text.counted(error.count, 'puzzle')} of {count:,}{why};"
                    " a longer --timeout may find more"
                )
                if not error.count:
                    raise click.exceptions.Exit(status) from None

        if is_sheet(output):
            sheet.save(list(as_many_as_found()), output, usual_per_page=4)
        elif is_picture(output):
            pictures = sources.drawn(as_many_as_found(), lambda new: sudoku.picture(new.puzzle))
            save_pictures(pictures, output, sheet.font)
        elif as_json:
            write_lines(map(console.json_line, as_many_as_found()), output)
        else:
            puzzles = (new.puzzle for new in as_many_as_found())
            write_lines(writing.written(puzzles, form, sheet.title), output)
    if seed is None and not as_json:
        console.note(f"seed {chosen}")
    return status
