"""The SOURCE argument."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import click

from clew import files
from clew.cli import console, options
from clew.cli.options import F
from clew.cli.output import is_picture
from clew.draw import Picture
from clew.errors import InputError
from clew.sudoku import formats
from clew.sudoku._parser import Entry
from clew.sudoku.formats import Block
from clew.sudoku.stream import count_of

T = TypeVar("T")
Items = Iterator[Entry | Block]
MAX_PICTURES = 1000


def argument(function: F) -> F:
    size = click.option(
        "--size", type=int, metavar="N", help="4 or 16, if lines of 16 cells could be either."
    )
    return click.argument("source")(size(options.encoding(function)))


def _scan(source: str, encoding: str | None, size: int | None) -> Items:
    is_file = source == "-" or os.path.exists(source)  # noqa: PTH110 (Path fails on a long name)
    if not is_file and len(re.findall(r"[\d._*]", source)) >= max(10, 0.3 * len(source)):
        yield from formats.scan_text(source, size)
    else:
        with files.reading(source) as stream:
            yield from formats.scan(stream, files.name_of(source), encoding, size)


def read(source: str, encoding: str | None, size: int | None) -> tuple[Items, bool]:
    """The puzzles, and whether there are several. A lone bad puzzle is an error."""
    items = _scan(source, encoding, size)
    head = list(islice(items, 2))
    if isinstance(head[0], Entry) and isinstance(head[0].puzzle, InputError) and len(head) == 1:
        raise head[0].puzzle
    return chain(head, items), sum(map(count_of, head)) > 1


def error_line(error: InputError, as_json: bool) -> str:
    """What stands in a bad puzzle's place. It is reported on standard error too."""
    console.note(f"error: {error}")
    if as_json:
        return console.json_line(status="error", line=error.line, reason=error.cause)
    return f"error: line {error.line}: {error.cause}"


def only_one(is_many: bool, output: Path | None) -> None:
    if is_many and output and (is_picture(output) or output.suffix.lower() in (".lp", ".cnf")):
        raise InputError(f"a {output.suffix} file takes one puzzle, and the source has several")


def drawn(things: Iterator[T], draw: Callable[[T], Picture]) -> list[Picture]:
    pictures = list(map(draw, islice(things, MAX_PICTURES + 1)))
    if len(pictures) > MAX_PICTURES:
        raise InputError(f"that is past the limit of {MAX_PICTURES:,} pictures", hint="write .txt")
    return pictures
