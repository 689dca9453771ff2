"""`clew sudoku`."""

import click

from clew.cli import console
from clew.cli.sudoku import making, solving, teaching


@click.group(
    "sudoku",
    commands=[
        solving.solve,
        solving.count,
        teaching.explain,
        teaching.hint,
        teaching.colour,
        teaching.model,
        making.rate,
        making.generate,
    ],
    epilog=console.example("clew sudoku solve examples/sudoku.txt"),
)
def command() -> None:
    """Solve, count, explain, grade and generate sudoku.

    SOURCE is a file, - for standard input, or the puzzle itself.
    """
