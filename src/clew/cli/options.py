"""Options that mean the same in every command."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from clew import files
from clew.errors import InputError
from clew.text import listed

F = TypeVar("F", bound=Callable[..., Any])
PICTURES = (".svg", ".png", ".pdf")

timeout = click.option(
    "--timeout", type=float, metavar="SECONDS", help="Give up after this long (exit status 3)."
)
seed = click.option("--seed", type=int, metavar="N", help="Repeat an earlier result.")
encoding = click.option("--encoding", metavar="NAME", help="The input's encoding, if not detected.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."
)
font = click.option("--font", metavar="FILE", help="A TrueType font for the text in pictures.")


def jobs(default: int | None) -> Callable[[F], F]:
    return click.option(
        "--jobs",
        type=click.IntRange(1),
        default=default,
        metavar="N",
        help=f"Use this many cores (default: {default or 'all'}).",
    )


def output_check(
    *suffixes: str,
) -> Callable[[click.Context, click.Parameter, str | None], Path | None]:
    """For an option that names a file to write, so that it is checked before any work starts."""
    choices = listed(list(suffixes), last="or")

    def check(_: click.Context, __: click.Parameter, name: str | None) -> Path | None:
        if name is None or name == "-":
            return None
        if Path(name).suffix.lower() not in suffixes:
            raise InputError(f"the output's name must end in {choices}", file=name)
        files.check_writable(name)
        if files.Guard.current:
            files.Guard.current.outputs.add(Path(name).resolve())
        return Path(name)

    return check


def output(*suffixes: str) -> Callable[[F], F]:
    choices = listed(list(suffixes), last="or")
    return click.option(
        "-o",
        "--output",
        metavar="FILE",
        callback=output_check(*suffixes),
        help=f"Write to a {choices} file.",
    )


def is_given(name: str) -> bool:
    """Whether the user gave an option of the running command, though perhaps at its default."""
    return click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT
