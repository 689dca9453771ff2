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
from clew.maze.generate import ALGORITHMS, DIFFICULTIES, Difficulty, size_for, size_for_mask
from clew.maze.tiling import SHAPES, Shape


def _size(
    typed: str | None, shape: Shape, difficulty: Difficulty | None, mask: Array | None
) -> tuple[int, ...]:
    """The size as it was typed; or else one that suits the mask, or the difficulty."""
    if match := re.fullmatch(r"(\d{1,12})(?:[x×*,](\d{1,12}))?", (typed or "").lower()):
        return tuple(int(side) for side in match.groups() if side)
    if typed is None and mask is not None:
        return size_for_mask(shape, mask, DIFFICULTIES[difficulty][1] if difficulty else None)
    if typed is None and difficulty:
        return size_for(shape, DIFFICULTIES[difficulty][1])
    hint = "write its rings, as in 8" if shape == "circle" else "write ROWSxCOLS, as in 10x20"
    raise InputError(f"{typed or ''!r} is not a size", hint=hint)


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
    shape: Shape,
    difficulty: Difficulty | None,
    mask: str | None,
    solution: bool,
    seed: int | None,
    encoding: str | None,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
    **settings: Any,
) -> None:
    """Make a maze of ROWS by COLS cells, with its entrance and exit far apart.

    With --mask the size may be left out. It then keeps its proportions, at a size that suits
    any --difficulty, or else at its own, up to 60 cells a side.
    """
    inside = None if mask is None else maze.read_mask(mask, encoding=encoding)
    with console.working():
        sides = _size(size, shape, difficulty, inside)
        made = maze.generate(
            *sides, shape=shape, difficulty=difficulty, mask=inside, seed=seed, **settings
        )
        route = maze.solve(made) if solution else None
    if is_sheet(output) and (is_page(output) or not solution):
        sheet.save([made], output)
    elif is_picture(output):
        save_pictures([maze.picture(route or made)], output, None)
    elif output:
        write_lines([str(route or made)], output)
    elif not as_json:
        shown = made.drawing if sys.stdout.isatty() else made.text  # which can be read back
        print(shown(route.path if route else None))
    if as_json:
        path = {"path": route.path.tolist()} if route else {}
        console.show_json(made, **path, **(maze.rate(made).to_dict() if difficulty else {}))
    elif seed is None:
        console.note(f"seed {made.seed}")
