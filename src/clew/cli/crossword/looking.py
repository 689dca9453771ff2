"""`clew crossword suggest` and `match`."""

import click

from clew import crossword
from clew.cli import console, options
from clew.cli.crossword import shared
from clew.cli.output import write_lines
from clew.crossword.lookup import Scored
from clew.crossword.spelling import fold

_limit = click.option("--limit", type=click.IntRange(1), metavar="N", help="Give only the best N.")


def _show(found: Scored, as_json: bool) -> None:
    if as_json:
        console.show_json(words=[{"word": word, "score": score} for word, score in found])
    else:
        write_lines((f"{word} {score}" for word, score in found), None)


@click.command(epilog=console.example("clew crossword suggest examples/themed-11.txt 1A --limit 5"))
@click.argument("grid_file", metavar="GRID")
@click.argument("slot")
@shared.list_options
@_limit
@options.encoding
@options.as_json
def suggest(
    grid_file: str,
    slot: str,
    vocabulary: shared.Lists,
    limit: int | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """The words for one SLOT, such as 17A, that survive all crossings, best first."""
    grid = crossword.read_grid(grid_file, encoding=encoding)
    grid = crossword.Grid(map(fold, grid.rows), grid.slots) if vocabulary.fold_accents else grid
    with console.working():
        found = crossword.suggest(grid, slot, vocabulary.read(encoding))
    _show(found[:limit], as_json)
    if not found:
        console.note("no word survives the crossings; `clew crossword fill` can say why")
    return 0 if found else console.EXIT_STATUS["impossible"]


@click.command(epilog=console.example('clew crossword match "c?o??" --limit 5'))
@click.argument("pattern")
@shared.list_options
@_limit
@options.encoding
@options.as_json
def match(
    pattern: str, vocabulary: shared.Lists, limit: int | None, encoding: str | None, as_json: bool
) -> None:
    """The words that fit a pattern, best first: ? is one letter, and * any number."""
    found = crossword.match(
        fold(pattern) if vocabulary.fold_accents else pattern, vocabulary.read(encoding)
    )
    _show(found[:limit], as_json)
    if not found:
        console.note("no word matches")
