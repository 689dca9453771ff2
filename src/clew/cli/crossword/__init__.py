"""`clew crossword`."""

import click

from clew.cli import console
from clew.cli.crossword import browsing, converting, designing, filling, looking, replacing


@click.group(
    "crossword",
    commands=[
        filling.fill,
        converting.layout,
        designing.make,
        replacing.replace,
        designing.pattern,
        looking.check,
        converting.convert,
        looking.suggest,
        looking.match,
        browsing.topics,
        browsing.themes,
    ],
    epilog=console.example("clew crossword make --size 5"),
)
def command() -> None:
    """Make, fill, revise, check and convert crosswords."""
