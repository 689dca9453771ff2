"""`clew book`."""

import json
from pathlib import Path
from typing import Any

import click

from clew import files
from clew.book import frozen, redoing
from clew.book import plan as plans
from clew.book.making import Edition, check_cover
from clew.cli import console, options, stopping
from clew.cli.paper import PAGE, is_page, language_option
from clew.errors import InputError
from clew.messages import Option, Wording, worded
from clew.text import counted


def _as_key(option: Option) -> str | None:
    """A book's options are keys of its plan, but for those of this command."""
    if option.name in ("columns", "sheet", "size", "style", "take"):
        value = json.dumps(option.value, ensure_ascii=False)
        return option.name if option.value is None else f"{option.name} = {value}"
    return console.COMMAND.option(option) if option.name in ("encoding", "font", "freeze") else None


def _redo(plan: str, numbers: tuple[int, ...], seed: int | None, encoding: str | None) -> None:
    redoing.check(plans.read(plan, encoding), numbers)
    for number in dict.fromkeys(numbers):
        with console.working():
            file, kept, page = redoing.redo(plan, number, seed, encoding)
        console.note(f"puzzle {number}, on page {page}, is new in {file}; the old one is in {kept}")


def _make(
    plan: plans.Plan, output: Path | None, folder: Path | None, cover: Path | None, jobs: int | None
) -> None:
    """The puzzles are frozen first, since they are what would take long to make again."""
    if folder:
        frozen.check_folder(folder)
    if cover:
        check_cover(plan)
    with console.working() as progress:
        report = progress.of_fraction("making the book")
        edition = Edition(plan, "html" if is_page(output) else "pdf", jobs, report)
        if folder:
            with stopping.saving():
                written = frozen.freeze(edition.book, folder)
            console.note(
                f"{counted(len(edition.book.every_entry), 'puzzle')} frozen; the plan is {written}"
            )
        contents = {output: edition.content()} if output else {}
        contents |= {cover: edition.cover()} if cover else {}
    for path, content in contents.items():
        files.write_bytes(path, content)


@click.command(
    "book",
    epilog=console.example(
        "clew book examples/book.toml -o book.pdf --cover cover.pdf --freeze proofs",
        "clew book proofs --redo 7 -o book.pdf",
    ),
)
@click.argument("plan")
@options.output(".pdf", PAGE)
@click.option(
    "--freeze",
    "folder",
    metavar="FOLDER",
    type=Path,
    help="Write each puzzle as a file to edit, with a plan that names them.",
)
@click.option(
    "--redo",
    "numbers",
    type=int,
    multiple=True,
    metavar="N",
    help="Replace this puzzle of a frozen book with another like it.",
)
@click.option(
    "--cover",
    metavar="FILE.pdf",
    callback=options.output_check(".pdf"),
    help="Write the cover too, sized for the printer.",
)
@language_option(None)
@options.seed
@options.jobs(1)
@options.font
@options.encoding
def command(
    plan: str,
    output: Path | None,
    folder: Path | None,
    numbers: tuple[int, ...],
    cover: Path | None,
    jobs: int | None,
    encoding: str | None,
    **overrides: Any,
) -> None:
    """Make a book of puzzles, with answers, from a TOML plan: a PDF, or a page to play on.

    PLAN may also be the folder of a frozen book.
    """
    if not (output or folder or numbers or cover):
        raise click.UsageError("name the book with -o BOOK.pdf")
    if cover and is_page(output):
        raise click.UsageError(
            "a cover is sized from the printed pages, so give -o BOOK.pdf with it"
        )
    if cover and output and cover.resolve() == output.resolve():
        raise click.UsageError("the cover is a file of its own, so give it another name")
    try:
        if numbers:  # a seed is then for those puzzles alone
            _redo(plan, numbers, overrides["seed"], encoding)
            overrides["seed"] = None
        if output or folder or cover:
            _make(plans.read(plan, encoding).overridden(**overrides), output, folder, cover, jobs)
    except InputError as error:
        raise InputError(worded(error.message, Wording(_as_key))) from None
