"""`clew maze solve`."""

import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click
import numpy as np

from clew import files, maze, text
from clew.cli import console, options, stopping
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.errors import InputError
from clew.jit import Array
from clew.maze import Maze, Route, TiledMaze
from clew.maze.ends import MissingEnd, ends_of
from clew.maze.formats.overlay import (
    drawn_on_its_picture,
    is_from_picture,
    what_the_ends_are,
    what_was_seen,
)
from clew.maze.formats.writing import as_text, distances_as_text
from clew.maze.grid import Cell, checked_cell
from clew.maze.solve import Method
from clew.search import Action, OutOfTime, Status
from clew.search.budget import Budget

DEFAULT_LIMIT = 100
WIDEST_PRINTED = 200  # pixels; a larger picture is not shown as text unless -o asks for it
_VERBS = {Action.TRY: "enter", Action.UNDO: "step back from", Action.SOLUTION: "out at"}


def _cell(value: str | None) -> Any:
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


def _ask_for_ends(
    subject: Maze, start: Cell | None, goal: Cell | None
) -> tuple[Cell | None, Cell | None]:
    """The start and goal, with any that the maze does not mark asked for at the terminal."""

    def ask(end: str, suggestion: Cell | None) -> Cell:
        default = suggestion and "{},{}".format(*suggestion)
        while True:
            try:
                typed = click.prompt(f"{end.capitalize()} as ROW,COL", default=default, err=True)
                return checked_cell(subject, _cell(typed), end)
            except InputError as error:
                console.note(str(error))

    if start is None and subject.start is None:
        try:
            suggestion: Cell | None = ends_of(subject, None, goal)[0]
        except MissingEnd:
            suggestion = None
        start = ask("start", suggestion)
    try:
        ends_of(subject, start, goal)
    except MissingEnd:
        goal = ask("goal", None)
    return start, goal


def _print_trace(steps: Iterator[maze.Step], timeout: float | None, as_json: bool) -> Status:
    """Print each step, as long as there is time."""
    budget = Budget(timeout)
    for action, depth, cell in steps:
        if budget.spent:
            return Status.TIMEOUT
        print(f"{depth:4}  {_VERBS[action]} {cell}", file=sys.stderr if as_json else sys.stdout)
    return Status.SOLVED


def _summary(route: Route) -> str:
    if route.status is Status.IMPOSSIBLE:
        return f"no way out: the start reaches only {text.counted(int(route.tried.sum()), 'cell')}"
    if route.length is None:
        return "out of time"
    first, last = route.path[[0, -1]].tolist()
    ends = f"cell {first} to {last}" if route.path.ndim == 1 else f"{tuple(first)} to {tuple(last)}"
    if isinstance(route.length, int):
        return f"{text.counted(route.length, 'move')}, from {ends}"
    return f"cost {route.length:.5f}, from {ends}"


def _show_what_was_seen(
    subject: Maze | TiledMaze, start: Cell | None, goal: Cell | None, output: Path | None
) -> int:
    if isinstance(subject, TiledMaze) or not is_from_picture(subject):
        raise click.UsageError("--show seen is for a picture")
    if output is None or output.suffix.lower() != ".png":
        raise click.UsageError("--show seen needs -o NAME.png")
    start = None if start is None else checked_cell(subject, start, "start")
    goal = None if goal is None else checked_cell(subject, goal, "goal")
    files.write_bytes(output, what_was_seen(subject, start, goal))
    console.note(
        f"{what_the_ends_are(subject)}. Walls are black, and all that the start reaches is yellow"
    )
    return 0


def _show_json(route: Route, tried: bool, distances: Array | None) -> None:
    extra: dict[str, Any] = {}
    if tried:
        find = np.flatnonzero if route.tried.ndim == 1 else np.argwhere
        extra["tried"] = find(route.tried).tolist()
    if is_from_picture(route.maze):
        extra["ends"] = what_the_ends_are(route.maze)
    if distances is not None:
        extra["distances"] = distances.tolist()
    console.show_json(status=route.status, length=route.length, path=route.path.tolist(), **extra)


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
    symbols: str | None,
    trace: bool,
    every: bool,
    limit: int,
    timeout: float | None,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Find a way through a maze, from text or a picture.

    Text may be digits (0 open, 1 wall, 9 exit), a drawing in # or +--+, a micromouse .num file or
    a Moving AI map.
    """
    if every and (method or trace or show):
        raise click.UsageError("--all goes with none of --method, --trace and --show")
    method = method or ("stack" if trace else "shortest")
    ends = (_cell(start), _cell(goal))
    status = 0
    with console.working():
        subject = maze.read(file, encoding=encoding, symbols=symbols)
        if show == "seen":
            return _show_what_was_seen(subject, *ends, output)
        if isinstance(subject, Maze):
            if (
                is_from_picture(subject)
                and ends == (None, None)
                and subject.start
                and subject.goals
            ):
                console.note(f"note: {what_the_ends_are(subject)}")
            if file != "-" and sys.stdin.isatty():
                ends = _ask_for_ends(subject, *ends)
        if trace:
            steps = maze.trace(subject, *ends, method=method, diagonal=diagonal)
            if _print_trace(steps, timeout, as_json) is Status.TIMEOUT:
                raise OutOfTime(0)
        found: Iterator[Route] = iter(())
        if every:
            found = maze.paths(subject, *ends, diagonal=diagonal, limit=limit + 1, timeout=timeout)
        first = next(found, None) or maze.solve(
            subject, *ends, method=method, diagonal=diagonal, timeout=timeout
        )
        distances = None
        if show == "distances":
            origin = ends[0] if isinstance(subject, TiledMaze) else ends_of(subject, *ends)[0]
            distances = maze.distances(subject, origin, diagonal=diagonal)
        tried = show == "tried" or first.status is Status.IMPOSSIBLE
        is_large_image = is_from_picture(subject) and max(first.tried.shape) > WIDEST_PRINTED

        def routes() -> Iterator[Route]:
            nonlocal status
            for number, route in enumerate(chain([first], found)):
                if number == limit:
                    console.note(f"note: there are more paths than these {limit:,}; raise --limit")
                    return
                status = console.EXIT_STATUS[route.status]
                if as_json:
                    _show_json(route, show == "tried", distances)
                yield route
                if not as_json:
                    console.note(_summary(route))

        def written(route: Route) -> str:
            if distances is not None:
                return distances_as_text(subject, distances)
            shown = as_text(subject, route.path, route.tried if tried else None)
            return f"{shown}\n" if every else shown

        can_overlay = is_from_picture(subject) and not every and distances is None
        if output and output.suffix.lower() == ".png" and can_overlay:
            (route,) = routes()
            image = drawn_on_its_picture(route, tried=tried, shortest=method == "shortest")
            files.write_bytes(output, image)
        elif output and is_picture(output):
            save_pictures(
                [
                    maze.picture(route, tried=tried, distances=distances)
                    for route in stopping.until_stopped(routes())
                ],
                output,
                None,
            )
        elif output or not (as_json or is_large_image):
            write_lines(map(written, routes()), output)
        else:
            for _ in routes():  # for their JSON or their summaries
                pass
            if not as_json:
                console.note("note: -o solved.png draws the path on the picture")
    return status
