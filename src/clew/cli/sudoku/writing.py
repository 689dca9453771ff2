"""`clew sudoku convert`, and the forms in which it and `generate` write puzzles."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from clew import sudoku
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.paper import PAGE, Sheet, is_sheet, sheet_options
from clew.cli.sudoku import source as sources
from clew.errors import InputError
from clew.sudoku import Sudoku
from clew.sudoku.formats import entries
from clew.sudoku.formats.writing import FORMS, Form

CHECKING_SECONDS = 5
_BY_SUFFIX: dict[str, Form] = {".json": "f-puzzles", ".ipuz": "ipuz"}


form_option = click.option(
    "--to",
    "form",
    type=click.Choice(list(FORMS)),
    help="Write this form: link and sudokupad are links; .json is f-puzzles.",
)
output_option = options.output(".txt", *_BY_SUFFIX, *options.PICTURES, PAGE)


def form_of(form: Form | None, output: Path | None, count: int, as_json: bool) -> Form | None:
    """The form that was asked for, by its name or by the file's; or an error if those conflict."""
    suffix = output.suffix.lower() if output else ".txt"
    if form and (as_json or suffix not in (".txt", *_BY_SUFFIX)):
        raise click.UsageError(f"--to does not go with {'--json' if as_json else suffix}")
    if form and form != _BY_SUFFIX.get(suffix, form):
        raise click.UsageError(f"a {suffix} file cannot be written as {form}")
    if suffix in _BY_SUFFIX and as_json:
        raise click.UsageError(
            f"a {suffix} file is for {_BY_SUFFIX[suffix]}; give --json a .txt file"
        )
    if suffix in _BY_SUFFIX and count > 1:
        raise InputError(
            f"a {suffix} file takes one puzzle", hint="write .txt, with --to for a line each"
        )
    return form or _BY_SUFFIX.get(suffix)


def written(puzzles: Iterable[Sudoku], form: Form | None, title: str | None) -> Iterator[str]:
    """Each puzzle in a form, or with none as its bare line."""
    for at, puzzle in enumerate(puzzles):
        if at and form == "text":
            yield ""
        yield FORMS[form](puzzle, title or "") if form else puzzle.line


def _say_if_improper(puzzle: Sudoku) -> None:
    result = sudoku.solve(puzzle.givens(), timeout=CHECKING_SECONDS)
    if result.unique is False:
        console.note("note: this puzzle has more than one solution")
    elif result.reason:
        console.note(f"note: this puzzle has no solution: {result.reason}")


@click.command(epilog=console.example("clew sudoku convert examples/killer.txt --to sudokupad"))
@sources.argument
@form_option
@options.as_json
@output_option
@sheet_options
def convert(
    source: sources.Source, form: Form | None, as_json: bool, output: Path | None, sheet: Sheet
) -> int:
    """Write puzzles as text, a link, another program's file, a picture, a sheet or a page to play
    on."""
    items, is_many = source.read()
    form = form_of(form, output, 2 if is_many else 1, as_json) or "text"
    status = 0

    def puzzles() -> Iterator[Sudoku]:
        nonlocal status
        for _, puzzle in entries(items):
            if isinstance(puzzle, InputError):
                status = console.BAD_INPUT
                console.note_error(puzzle)
            else:
                if not is_many and form in ("link", "sudokupad"):
                    _say_if_improper(puzzle)
                yield puzzle

    if is_sheet(output):
        sheet.save(sources.drawn(puzzles(), Sudoku.givens), output, usual_per_page=4)
    elif is_picture(output):
        save_pictures(sources.drawn(puzzles(), sudoku.picture), output, sheet.font)
    elif as_json:
        write_lines(map(console.json_line, puzzles()), output)
    else:
        write_lines(written(puzzles(), form, sheet.title), output)
    return status
