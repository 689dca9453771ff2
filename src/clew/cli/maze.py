"""`clew maze`."""

import io
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click
import numpy as np

from clew import files, maze, text
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.paper import Sheet, is_sheet, sheet_options
from clew.errors import InputError
from clew.jit import Array
from clew.maze import Maze, Route
from clew.maze.generate import ALGORITHMS
from clew.maze.grid import Cell, MissingEnd
from clew.maze.solve import Method
from clew.maze.writing import as_text, distances_as_text
from clew.search import Action, OutOfTime, Status
from clew.search.budget import Budget

DEFAULT_LIMIT = 100
WIDEST_PRINTED = 200  # pixels; a larger picture is not shown as text unless -o asks for it
_VERBS = {Action.TRY: "enter", Action.UNDO: "step back from", Action.SOLUTION: "out at"}


@click.group("maze", epilog=console.example("clew maze generate 8x20 --solution"))
def command() -> None:
    """Solve and generate mazes. Rows and columns count from 0."""


def _cell(value: str | None) -> Cell | None:
    if value is None:
        return None
    if match := re.fullmatch(
        r"\(?\s*(-?\d{1,12})\s*[, ]\s*(-?\d{1,12})\s*\)?", text.plain(value).strip()
    ):
        return int(match[1]), int(match[2])
    raise InputError(f"{value!r} is not a cell", hint="write ROW,COL, as in 2,0")


def _ask_for_ends(
    subject: Maze, start: Cell | None, goal: Cell | None
) -> tuple[Cell | None, Cell | None]:
    def ask(end: str, suggestion: Cell | None) -> Cell:
        default = suggestion and "{},{}".format(*suggestion)
        while True:
            try:
                typed = click.prompt(f"{end.capitalize()} as ROW,COL", default=default, err=True)
                return subject._checked(_cell(typed) or (0, 0), end)
            except InputError as error:
                console.note(str(error))

    if start is None and subject.start is None:
        try:
            suggestion: Cell | None = subject._ends(None, goal)[0]
        except MissingEnd:
            suggestion = None
        start = ask("start", suggestion)
    try:
        subject._ends(start, goal)
    except MissingEnd:
        goal = ask("goal", None)
    return start, goal


def _traced(steps: Iterator[maze.Step], timeout: float | None) -> Iterator[str]:
    budget = Budget(timeout)
    for action, depth, cell in steps:
        if budget.spent:
            raise OutOfTime(0)
        yield f"{depth:4}  {_VERBS[action]} {cell}"


def _summary(route: Route) -> str:
    if route.length is not None:
        ends = " to ".join(str(tuple(cell)) for cell in route.path[[0, -1]].tolist())
        size = (
            text.counted(route.length, "move")
            if isinstance(route.length, int)
            else f"cost {route.length:.5f}"
        )
        return f"{size}, from {ends}"
    reached = text.counted(int(route.tried.sum()), "cell")
    return (
        f"no way out: the start reaches only {reached}"
        if route.status is Status.IMPOSSIBLE
        else "out of time"
    )


def _show_json(route: Route, tried: bool, distances: Array | None) -> None:
    extra = {}
    if tried:
        extra["tried"] = np.argwhere(route.tried).tolist()
    if distances is not None:
        extra["distances"] = distances.tolist()
    console.show_json(status=route.status, length=route.length, path=route.path.tolist(), **extra)


def _save_on_its_picture(route: Route, tried: bool, shortest: bool, output: Path) -> None:
    from clew.maze.pixels import with_path

    stream = io.BytesIO()
    with_path(route.maze, route.path, route.tried if tried else None, shortest).save(stream, "PNG")
    files.write_bytes(output, stream.getvalue())


@command.command(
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
    type=click.Choice(["tried", "distances"]),
    help="Mark the dead ends, or number the cells.",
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
    ends, status = (_cell(start), _cell(goal)), 0
    with console.working():
        subject = maze.read(file, encoding=encoding)
        if file != "-" and sys.stdin.isatty():
            ends = _ask_for_ends(subject, *ends)
        if trace:
            for line in _traced(
                maze.trace(subject, *ends, method=method, diagonal=diagonal), timeout
            ):
                print(line, file=sys.stderr if as_json else sys.stdout)
        found = (
            maze.paths(subject, *ends, diagonal=diagonal, limit=limit + 1, timeout=timeout)
            if every
            else iter(())
        )
        first = next(found, None) or maze.solve(
            subject, *ends, method=method, diagonal=diagonal, timeout=timeout
        )
        distances = (
            maze.distances(subject, subject._ends(*ends)[0], diagonal=diagonal)
            if show == "distances"
            else None
        )
        tried = show == "tried" or first.status is Status.IMPOSSIBLE
        is_large_image = subject._look.image is not None and max(subject.shape) > WIDEST_PRINTED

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
            return as_text(subject, route.path, route.tried if tried else None) + "\n" * every

        if (
            output
            and output.suffix.lower() == ".png"
            and subject._look.image is not None
            and not every
            and distances is None
        ):
            (route,) = routes()
            _save_on_its_picture(route, tried, method == "shortest", output)
        elif output and is_picture(output):
            save_pictures(
                [maze.picture(route, tried=tried, distances=distances) for route in routes()],
                output,
                None,
            )
        elif output or not (as_json or is_large_image):
            write_lines(map(written, routes()), output)
        elif sum(1 for _ in routes()) and not as_json:
            console.note("note: -o solved.png draws the path on the picture")
    return status


@command.command(
    epilog=console.example("clew maze generate 25x25 --mask examples/heart.txt -o heart.pdf")
)
@click.argument("size", metavar="ROWSxCOLS", required=False)
@click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS)),
    default="backtracker",
    help="Default: backtracker.",
)
@click.option(
    "--braid",
    type=click.FloatRange(0, 1),
    default=0,
    is_flag=False,
    flag_value=1,
    metavar="[SHARE]",
    help="Make loops by opening this share of the dead ends (alone: all).",
)
@click.option(
    "--mask", metavar="FILE", help="A shape, from text (# inside) or a picture (dark inside)."
)
@click.option("--solution", is_flag=True, help="Draw the shortest path in.")
@options.seed
@options.encoding
@options.as_json
@options.output(".txt", *options.PICTURES)
@sheet_options
def generate(
    size: str | None,
    algorithm: str,
    braid: float,
    mask: str | None,
    solution: bool,
    seed: int | None,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
) -> None:
    """Make a maze of ROWS by COLS cells, with its entrance and exit far apart.

    With --mask the size may be left out: the mask's own is used, up to 60 cells a side.
    """
    shape = None if mask is None else maze.read_mask(mask, encoding=encoding)
    if match := re.fullmatch(r"(\d{1,12})(?:[x×*,](\d{1,12}))?", (size or "").lower()):
        rows, cols = int(match[1]), int(match[2] or match[1])
    elif size is None and shape is not None:
        rows, cols = (max(1, round(side * min(1, 60 / max(shape.shape)))) for side in shape.shape)
    else:
        raise InputError(f"{size or ''!r} is not a size", hint="write ROWSxCOLS, as in 10x20")
    with console.working():
        made = maze.generate(rows, cols, algorithm=algorithm, braid=braid, mask=shape, seed=seed)
        shown = maze.solve(made) if solution else made
    if is_sheet(output) and not solution:
        sheet.save([made], output)
    elif output and is_picture(output):
        save_pictures([maze.picture(shown)], output, None)
    elif output or not as_json:
        write_lines([str(shown)], output)
    if as_json:
        path = shown.path.tolist() if isinstance(shown, Route) else None
        console.show_json(
            grid=str(made).split("\n"),
            start=made.start,
            goal=made.goals[0],
            path=path,
            seed=made.seed,
        )
    elif seed is None:
        console.note(f"seed {made.seed}")
