"""`clew book`."""

import json
from pathlib import Path
from typing import Any

import click

from clew import book, files
from clew.book.making import Form
from clew.cli import console, options
from clew.cli.paper import PAGE, is_page, language_option
from clew.errors import InputError
from clew.messages import Option, Wording, worded


def _as_key(option: Option) -> str | None:
    """A book's options are keys of its plan, but for those of this command."""
    if option.name in ("columns", "sheet", "size", "style", "take"):
        value = json.dumps(option.value, ensure_ascii=False)
        return option.name if option.value is None else f"{option.name} = {value}"
    return console.COMMAND.option(option) if option.name in ("encoding", "font") else None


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
    form: Form = "html" if is_page(output) else "pdf"
    try:
        with console.working() as progress:
            report = progress.of_fraction("making the book")
            data = book.build(plan, form=form, progress=report, **settings)
    except InputError as error:
        raise InputError(worded(error.message, Wording(_as_key))) from None
    files.write_bytes(output, data)
