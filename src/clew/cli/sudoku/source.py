"""The SOURCE argument."""

import os
import re
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from clew import files
from clew.cli import console, options, stopping
from clew.cli.options import F
from clew.cli.output import is_picture
from clew.errors import InputError
from clew.sudoku.formats import Block, Entry, count_of, scan, scan_text
from clew.sudoku.rules import variant_named

T = TypeVar("T")
Drawn = TypeVar("Drawn")
Items = Iterator[Entry | Block]
MAX_PICTURES = 1000
_CODED = re.compile(
    r"^https?://|^(fpuzzles)?N4I|^\d\d?(x\d|[jxk])\w*:|\n|^\{"
)  # a link, an ID or text


class Source(NamedTuple):
    """The SOURCE argument, and how to read it."""

    name: str
    encoding: str | None
    size: int | None
    variants: tuple[str, ...]

    def _scan(self) -> Items:
        name = self.name
        is_file = name == "-" or os.path.exists(name)  # noqa: PTH110 (Path fails on a long name)
        has_cells = len(re.findall(r"[\d._*]", name)) >= max(10, 0.3 * len(name))
        if not is_file and (has_cells or _CODED.search(name)):
            yield from scan_text(name, self.size, self.variants)
        else:
            with files.reading(name) as stream:
                yield from scan(
                    stream, files.name_of(name), self.encoding, self.size, self.variants
                )

    def read(self) -> tuple[Items, bool]:
        """The puzzles, and whether there are several. A lone bad puzzle is an error."""
        items = self._scan()
        head = list(islice(items, 2))
        if isinstance(head[0], Entry) and isinstance(head[0].puzzle, InputError) and len(head) == 1:
            raise head[0].puzzle
        return chain(head, items), sum(map(count_of, head)) > 1


def variant_option(words: str) -> Callable[[F], F]:
    return click.option(
        "--variant",
        "variants",
        multiple=True,
        metavar="NAME",
        callback=lambda _, __, names: tuple(map(variant_named, names)),
        help=words,
    )


def argument(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add SOURCE and the options for reading it, which reach the function as one `source`."""

    @click.argument("source")
    @click.option(
        "--size", type=int, metavar="N", help="4 or 16, if lines of 16 cells could be either."
    )
    @variant_option("Add the rule x, windoku or anti-knight to each puzzle. May repeat.")
    @options.encoding
    @wraps(function)
    def command(
        source: str, size: int | None, variants: tuple[str, ...], encoding: str | None, **rest: Any
    ) -> Any:
        return function(source=Source(source, encoding, size, variants), **rest)

    return command


def error_line(error: InputError, as_json: bool) -> str:
    """What stands in a bad puzzle's place. It is reported on standard error too."""
    console.note_error(error)
    if as_json:
        return console.json_line(status="error", line=error.line, reason=error.cause)
    return f"error: line {error.line}: {error.cause}"


def only_one(is_many: bool, output: Path | None) -> None:
    """Refuse several puzzles for a file that holds one."""
    if is_many and output and (is_picture(output) or output.suffix.lower() in (".lp", ".cnf")):
        raise InputError(f"a {output.suffix} file takes one puzzle, and the source has several")


def check_drawn(count: int) -> None:
    if count > MAX_PICTURES:
        raise InputError(f"that is past the limit of {MAX_PICTURES:,} pictures", hint="write .txt")


def drawn(things: Iterator[T], draw: Callable[[T], Drawn]) -> list[Drawn]:
    """A picture of each thing, unless there are too many."""
    pictures = list(stopping.until_stopped(map(draw, islice(things, MAX_PICTURES + 1))))
    check_drawn(len(pictures))
    return pictures
