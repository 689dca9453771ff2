"""`clew maze solve`."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import click

from clew import files, maze, text
from clew.cli import console, options
from clew.cli.maze.routes import Output
from clew.errors import InputError
from clew.maze import AnyMaze, Method, MissingEnd, Route
from clew.maze.model import End
from clew.messages import Message
from clew.search import Action, OutOfTime
from clew.search.budget import Budget

DEFAULT_LIMIT = 100
SEE_IT = "--show seen -o seen.png draws what was seen"
Ends = tuple[End, End]
_VERBS = {Action.TRY: "enter", Action.UNDO: "step back from", Action.SOLUTION: "out at"}


def _cell(value: str | None) -> End:
    """A row and a column; or the number of a cell, for a maze that is not of squares."""
    if value is None:
        return None
    if re.fullmatch(r"\d{1,12}", value):
        return int(value)
    if match := re.fullmatch(
        r"\(?\s*(-?\d{1,12})\s*[, ]\s*(-?\d{1,12})\s*\)?", text.plain(value).strip()
    ):
        return int(match[1]), int(match[2])
    raise InputError(f"{value!r} is not a cell", hint="write ROW,COL, as in 2,0")


def _ask_for_ends(subject: AnyMaze, start: End, goal: End) -> Ends:
    """The start and goal, with any that the maze does not mark asked for at the terminal."""

    def ask(end: str, suggestion: End) -> End:
        default = suggestion and "{},{}".format(*suggestion)
        while True:
            try:
                typed = click.prompt(f"{end.capitalize()} as ROW,COL", default=default, err=True)
                return subject.checked_cell(_cell(typed), end)
            except InputError as error:
                console.note(error.message)

    if start is None and subject.start is None:
        try:
            suggestion = subject.ends(None, goal)[0]
        except MissingEnd:
            suggestion = None
        start = ask("start", suggestion)
    try:
        subject.ends(start, goal)
    except MissingEnd:
        goal = ask("goal", None)
    return start, goal


def _print_trace(steps: Iterator[maze.Step], timeout: float | None, as_json: bool) -> None:
    """Print each step, as long as there is time."""
    budget = Budget(timeout)
    for action, depth, cell in steps:
        if budget.spent:
            raise OutOfTime(0)
        print(f"{depth:4}  {_VERBS[action]} {cell}", file=sys.stderr if as_json else sys.stdout)


def _show_what_was_seen(subject: AnyMaze, start: End, goal: End, output: Path | None) -> None:
    if not subject.scan:
        raise click.UsageError("--show seen is for a picture")
    if output is None or output.suffix.lower() != ".png":
        raise click.UsageError("--show seen needs -o NAME.png")
    start, goals = subject.marked_ends(start, goal)
    files.write_bytes(output, subject.scan.what_was_seen(start, goals))
    console.note(f"{subject.scan.ends}. Walls are black, and all that the start reaches is yellow")


@contextmanager
def _pointing_to_what_was_seen(subject: AnyMaze) -> Iterator[None]:
    """Whatever is wrong with a picture's maze, it may have been misread."""
    try:
        yield
    except InputError as error:
        if subject.scan:
            error.hint = Message(error.hint or "", SEE_IT, separator="; ")
        raise


def _routes(
    subject: AnyMaze, ends: Ends, method: Method, limit: int | None, **settings: Any
) -> Iterator[Route]:
    """One route; or with a `limit`, every path up to one more than that. There is at least one."""
    paths = maze.paths(subject, *ends, limit=limit + 1, **settings) if limit else iter(())
    first = next(paths, None) or maze.solve(subject, *ends, method=method, **settings)
    return chain([first], paths)


@click.command(
    epilog=console.example("clew maze solve examples/maze.txt --method stack --show tried")
)
@click.argument("file")
@click.option(
    "--start", metavar="ROW,COL", help="Where to start (default: as marked, or the one opening)."
)
@click.option("--goal", metavar="ROW,COL", help="Where to end, instead of the maze's own exits.")
@click.option(
    "--method",
    type=click.Choice(["shortest", "stack", "recursive", "labels"]),
    help="The last three are the textbook's (default: shortest).",
)
@click.option(
    "--diagonal", is_flag=True, help="Also move diagonally, at cost 1.414, cutting no corner."
)
@click.option(
    "--show",
    type=click.Choice(["tried", "distances", "seen"]),
    help="Mark the dead ends; number the cells; or draw what was seen in a picture.",
)
@click.option(
    "--symbols", metavar="ROLES", help="What a text's symbols mean: 'wall=*,open=0,start=P,goal=F'."
)
@click.option("--trace", is_flag=True, help="Show each step of a textbook method (default: stack).")
@click.option("--all", "every", is_flag=True, help="Give every path that visits no cell twice.")
@click.option(
    "--limit",
    type=click.IntRange(1, 2**60),
    default=DEFAULT_LIMIT,
    metavar="N",
    help=f"Stop --all here (default: {DEFAULT_LIMIT}).",
)
@options.timeout
@options.encoding
@options.as_json
@options.output(".txt", *options.PICTURES)
def solve(
    file: str,
    start: str | None,
    goal: str | None,
    method: Method | None,
    diagonal: bool,
    show: str | None,
    trace: bool,
    every: bool,
    limit: int,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
    **settings: Any,
) -> int:
    """Find a way through a maze, from text or a picture.

    Text may be digits (0 open, 1 wall, 9 exit), a drawing in # or +--+, a micromouse .num file or
    a Moving AI map.
    """
    if every and (method or trace or show):
        raise click.UsageError("--all goes with none of --method, --trace and --show")
    method = method or ("stack" if trace else "shortest")
    ends = (_cell(start), _cell(goal))
    most = limit if every else None
    with console.working():
        subject = maze.read(file, **settings)
        if show == "seen":
            _show_what_was_seen(subject, *ends, output)
            return 0
        if subject.scan and ends == (None, None) and subject.start and subject.goals:
            console.note(f"note: {subject.scan.ends}")
        if file != "-" and sys.stdin.isatty():
            ends = _ask_for_ends(subject, *ends)
        with _pointing_to_what_was_seen(subject):
            if trace:
                steps = maze.trace(subject, *ends, method=method, diagonal=diagonal)
                _print_trace(steps, timeout, as_json)
            routes = _routes(subject, ends, method, most, diagonal=diagonal, timeout=timeout)
        distances = None
        if show == "distances":
            distances = maze.distances(subject, subject.ends(*ends)[0], diagonal=diagonal)
        shown = Output(output, as_json, show == "tried", distances, most)
        shown.deliver(subject, routes)
    return console.EXIT_STATUS[shown.status]
