"""`clew book`."""

from pathlib import Path
from typing import Any

import click

from clew import book, files
from clew.cli import console, options
from clew.cli.paper import PAGE, is_page, language_option


@click.command("book", epilog=console.example("clew book examples/book.toml -o book.pdf"))
@click.argument("plan")
@options.output(".pdf", PAGE)
@language_option(None)
@options.seed
@options.jobs(1)
@options.font
@options.encoding
def command(plan: str, output: Path | None, **settings: Any) -> None:
    """Make a book of puzzles, with answers, from a TOML plan: a PDF, or a page to play on."""
    if output is None:
        raise click.UsageError("name the book with -o BOOK.pdf")
    with console.working() as progress:
        report = progress.of_fraction("making the book")
        data = book.build(
            plan, form="html" if is_page(output) else "pdf", progress=report, **settings
        )
    files.write_bytes(output, data)
