"""`clew book`."""

from pathlib import Path

import click

from clew import book, files
from clew.cli import console, options


@click.command("book", epilog=console.example("clew book examples/book.toml -o book.pdf"))
@click.argument("plan")
@options.output(".pdf")
@options.seed
@options.jobs(1)
@options.font
@options.encoding
def command(
    plan: str,
    output: Path | None,
    seed: int | None,
    jobs: int,
    font: str | None,
    encoding: str | None,
) -> None:
    """Make a book of puzzles, with answers, from a TOML plan."""
    if output is None:
        raise click.UsageError("name the book with -o BOOK.pdf")
    with console.working() as progress:
        data = book.build(
            plan,
            seed=seed,
            font=font,
            encoding=encoding,
            jobs=jobs,
            progress=progress.of_fraction("making the book"),
        )
    files.write_bytes(output, data)
