"""`clew crossword`."""

import click

from clew.cli import console
from clew.cli.crossword import filling, looking, making


@click.group(
    "crossword",
    commands=[
        filling.fill,
        making.layout,
        making.pattern,
        making.convert,
        looking.suggest,
        looking.match,
    ],
    epilog=console.example("clew crossword fill examples/mini.txt"),
)
def command() -> None:
    """Fill, lay out, design and convert crosswords."""
