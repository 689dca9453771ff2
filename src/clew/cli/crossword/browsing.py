"""`clew crossword topics` and `themes`."""

import click

from clew import crossword
from clew.cli import console, options, word_options
from clew.cli.output import write_lines
from clew.cli.paper import language_option
from clew.crossword import Theme, Topic
from clew.words.bank import Bank, Level

_language = language_option(None, "Whose bank to list")


def _topic_line(topic: Topic, width: int) -> str:
    line = f"{topic.name:{width}}  {topic.entries:3} entries"
    if topic.suits_a_child:
        line += f", {topic.for_children} for children"
    return line


def _theme_line(theme: Theme) -> str:
    region = f", {theme.region}" if theme.region else ""
    return f"{theme.title} ({theme.kind}{region}): {theme.idea}"


@click.command(epilog=console.example("clew crossword topics --level child"))
@word_options.level_option()
@_language
@options.as_json
def topics(level: Level | None, language: str | None, as_json: bool) -> None:
    """List the topics for `make --topic` and `layout --topic`."""
    found = crossword.topics(Bank(language or "en", level=level or "easy"))
    width = max((len(topic.name) for topic in found), default=0)
    lines = (console.json_line(each) if as_json else _topic_line(each, width) for each in found)
    write_lines(lines, None)


@click.command(epilog=console.example("clew crossword themes"))
@_language
@options.as_json
def themes(language: str | None, as_json: bool) -> None:
    """List Clew's own themes, for `make --themed`, each with its idea."""
    found = crossword.themes(Bank(language or "en"))
    write_lines(map(console.json_line if as_json else _theme_line, found), None)
