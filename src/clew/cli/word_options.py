"""The options that every word puzzle has, and the forms of their values."""

import functools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from clew import text
from clew.cli import options
from clew.cli.options import F
from clew.errors import InputError
from clew.words.bank import LEVELS
from clew.words.clue_lists import Reading

topic_option = click.option(
    "--topic", metavar="NAME", help="Use the entries and clues of one of `clew crossword topics`."
)


def level_option(
    purpose: str = "Whom the bank's words and clues are for (default: easy).",
) -> Callable[[F], F]:
    return click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), help=purpose)


fold_accents_option = click.option(
    "--fold-accents",
    is_flag=True,
    help="Treat É as E and Ё as Е. With --language, Spanish keeps Ñ, and German writes Ä as AE.",
)
columns_option = click.option(
    "--columns",
    metavar="LIST",
    help="What each column of a list of clues holds, as in clue,word or 2,3 or Spanish,English.",
)


def reading_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--encoding` and `--sheet`. The command is given them, and any `--columns`, as one
    argument, `reading`."""

    @options.encoding
    @click.option(
        "--sheet",
        "sheet_name",
        metavar="NAME",
        help="The sheet of a spreadsheet that has the list.",
    )
    @functools.wraps(function)
    def command(encoding: str | None, sheet_name: str | None, **arguments: Any) -> Any:
        reading = Reading(encoding, arguments.pop("columns", None), sheet_name)
        return function(reading=reading, **arguments)

    return command


def names_a_file(value: str) -> bool:
    """Whether an option that takes `cat,dog` or a file has the file."""
    return bool(set(value) & set("./\\")) and (" " not in value or Path(value).exists())


def names_in(values: Sequence[str]) -> list[str]:
    """The slots or answers that an option gives, as `1A,3D`."""
    return [name.strip() for value in values for name in value.split(",") if name.strip()]


def with_clue(argument: str) -> tuple[str, str]:
    written, _, clue = argument.partition(":")
    return written.strip(), clue.strip()


def typed_words(argument: str) -> dict[str, str]:
    """One word with its clue, or several with commas between them."""
    if ":" in argument:
        return dict([with_clue(argument)])
    return dict.fromkeys(filter(None, map(str.strip, argument.split(","))), "")


def size_of(value: str) -> int | tuple[int, int]:
    """A side, or rows and columns."""
    found = re.fullmatch(r"(\d{1,9})(?: ?[x×*] ?(\d{1,9}))?", text.plain(value).strip().lower())
    if not found:
        raise InputError(f"{value!r} is not a size", hint="write 15, or ROWSxCOLS as in 15x16")
    return (int(found[1]), int(found[2])) if found[2] else int(found[1])
