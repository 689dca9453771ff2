"""`clew sudoku rate` and `generate`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from clew import sudoku, text
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.paper import Sheet, is_sheet, sheet_options
from clew.cli.sudoku import source as sources
from clew.errors import InputError
from clew.rng import seed_or_new
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.search.workers import Workers
from clew.sudoku import Generated, Rating
from clew.sudoku.explain import GRADES, NoSolution, rate_entry
from clew.sudoku.formats import entries


@click.command(epilog=console.example("clew sudoku rate examples/sudoku.txt"))
@sources.argument
@options.timeout
@options.jobs(1)
@options.scheduler
@options.as_json
@options.output(".txt")
def rate(
    source: str,
    size: int | None,
    encoding: str | None,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Each puzzle's rating on Sudoku Explainer's scale, its grade, and its hardest step."""
    items, is_many = sources.read(source, encoding, size)
    budget, status = Budget(timeout), 0
    workers = Workers(jobs, scheduler, threads=False)

    def lines() -> Iterator[str]:
        nonlocal status
        results = workers.map(rate_entry, entries(items), lambda: budget.spent, ordered=True)
        with console.working(), closing(results):
            for _, result in results:
                if isinstance(result, Rating):
                    hardest = f" ({result.technique})" if result.technique else ""
                    yield (
                        console.json_line(status="solved", **result._asdict())
                        if as_json
                        else f"{result.rating} {result.grade}{hardest}"
                    )
                elif isinstance(result, NoSolution):
                    status = max(status, 1)
                    yield (
                        console.json_line(status="impossible", reason=result.cause)
                        if as_json
                        else f"impossible: {result.cause}"
                    )
                elif isinstance(result, InputError):
                    if not is_many:
                        raise result
                    status = 2
                    yield sources.error_line(result, as_json)
        if budget.spent:
            status = console.EXIT_STATUS["timeout"]
            console.note("out of time")

    write_lines(lines(), output)
    return status


def _json(made: Generated) -> str:
    return console.json_line(
        puzzle=made.puzzle.line,
        solution=made.solution.line,
        **made.rating._asdict(),
        seed=made.seed,
    )


@click.command(epilog=console.example("clew sudoku generate --count 3 --grade hard --symmetric"))
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Make N different puzzles."
)
@click.option("--grade", type=click.Choice(list(GRADES)), help="Exactly this grade (default: any).")
@click.option(
    "--size", type=int, default=9, metavar="N", help="4, 6, 8, 9, 12, 16 or 25 (default: 9)."
)
@click.option("--symmetric", is_flag=True, help="Place the clues symmetrically about the centre.")
@click.option(
    "--technique", metavar="NAME", help="One that its explanation must use, such as x-wing."
)
@options.seed
@options.timeout
@options.jobs(1)
@options.scheduler
@options.as_json
@options.output(".txt", *options.PICTURES)
@sheet_options
def generate(
    count: int,
    grade: str | None,
    size: int,
    symmetric: bool,
    technique: str | None,
    seed: int | None,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
) -> int:
    """New puzzles, each with exactly one solution."""
    chosen, status = seed_or_new(seed), 0
    with console.working() as progress:
        try:
            made = sudoku.generate(
                count,
                grade=grade,
                size=size,
                symmetric=symmetric,
                technique=technique,
                seed=chosen,
                timeout=timeout,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress.of_fraction("generating"),
            )
        except NoSolution as error:
            console.note(str(error))
            return console.EXIT_STATUS["impossible"]

        def as_many_as_found() -> Iterator[Generated]:
            nonlocal status
            try:
                for each in made:
                    if not output and sys.stdout.isatty():
                        progress.clear()
                    yield each
            except OutOfTime as error:
                status = console.EXIT_STATUS["timeout"]
                console.note(
                    f"gave up with {text.counted(error.count, 'puzzle')} of {count:,}: such puzzles"
                    " are rare or do not exist; a longer --timeout may find more"
                )
                if not error.count:
                    raise click.exceptions.Exit(status) from None

        if is_sheet(output):
            sheet.save(list(as_many_as_found()), output, 4)
        elif output and is_picture(output):
            pictures = sources.drawn(as_many_as_found(), lambda each: sudoku.picture(each.puzzle))
            save_pictures(pictures, output, sheet.font)
        else:
            write_lines(
                (_json(each) if as_json else each.puzzle.line for each in as_many_as_found()),
                output,
            )
    if seed is None and not as_json:
        console.note(f"seed {chosen}")
    return status
