"""`clew maze generate`."""

import re
import sys
from pathlib import Path
from typing import Any

import click

from clew import maze
from clew.cli import console, options
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.cli.paper import PAGE, Sheet, is_page, is_sheet, sheet_options
from clew.errors import InputError
from clew.jit import Array
from clew.maze import Route, TiledMaze
from clew.maze.formats.masks import natural_size
from clew.maze.formats.tiled_text import drawing_of, record_of
from clew.maze.generate import ALGORITHMS, DIFFICULTIES, size_for
from clew.maze.tiling import SHAPES


def _size(
    typed: str | None, shape: str, difficulty: str | None, mask: Array | None
) -> tuple[int, ...]:
    """The size as it was typed; or else one that suits the mask, or the difficulty."""
    if match := re.fullmatch(r"(\d{1,12})(?:[x×*,](\d{1,12}))?", (typed or "").lower()):
        return tuple(int(side) for side in match.groups() if side)
    if typed is None and mask is not None:
        rows, cols = natural_size(mask)
        if shape == "circle":
            return size_for(shape, max(rows, cols))
        return size_for(shape, rows)[0], size_for(shape, cols)[1]
    if typed is None and difficulty:
        return size_for(shape, DIFFICULTIES[difficulty][1])
    hint = "write its rings, as in 8" if shape == "circle" else "write ROWSxCOLS, as in 10x20"
    raise InputError(f"{typed or ''!r} is not a size", hint=hint)


def _record(made: Any, route: Route | None, is_rated: bool) -> dict[str, Any]:
    if isinstance(made, TiledMaze):
        record = record_of(made) | {"path": maze.solve(made).path.tolist()}
    else:
        record = {
            "grid": str(made).split("\n"),
            "start": made.start,
            "goal": made.goals[0],
            "path": route.path.tolist() if route else None,
        }
    return record | {"seed": made.seed} | (maze.rate(made)._asdict() if is_rated else {})


@click.command(epilog=console.example("clew maze generate 9 --shape circle -o round.pdf"))
@click.argument("size", metavar="ROWSxCOLS", required=False)
@click.option(
    "--shape",
    type=click.Choice(SHAPES),
    default="square",
    help="Of its cells; a circle's size is its rings (default: square).",
)
@click.option(
    "--difficulty",
    type=click.Choice(list(DIFFICULTIES)),
    help="By the wrong turns on the way. With no size, it sets that too.",
)
@click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS)),
    help="Default: backtracker, or with --difficulty whichever suits.",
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
    "--mask", metavar="FILE", help="An outline, from text (# inside) or a picture (dark inside)."
)
@click.option("--solution", is_flag=True, help="Draw the shortest path in.")
@options.seed
@options.encoding
@options.as_json
@options.output(".txt", *options.PICTURES, PAGE)
@sheet_options
def generate(
    size: str | None,
    shape: str,
    difficulty: str | None,
    algorithm: str | None,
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
    inside = None if mask is None else maze.read_mask(mask, encoding=encoding)
    with console.working():
        made = maze.generate(
            *_size(size, shape, difficulty, inside),
            shape=shape,
            difficulty=difficulty,
            algorithm=algorithm,
            braid=braid,
            mask=inside,
            seed=seed,
        )
        route = maze.solve(made) if solution else None
    if is_sheet(output) and (is_page(output) or not solution):
        sheet.save([made], output)
    elif output and is_picture(output):
        save_pictures([maze.picture(route or made)], output, None)
    elif isinstance(made, TiledMaze) and not output and not as_json and sys.stdout.isatty():
        print(
            drawing_of(made, route.path if route else None)
        )  # without the line that is for reading back
    elif output or not as_json:
        write_lines([str(route or made)], output)
    if as_json:
        console.show_json(**_record(made, route, difficulty is not None))
    elif seed is None:
        console.note(f"seed {made.seed}")
