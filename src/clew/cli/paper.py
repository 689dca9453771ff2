"""`-o sheet.pdf`: the options that every generating command has for it."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

import click

from clew import files
from clew.cli import console, options


def is_sheet(path: Path | None) -> TypeGuard[Path]:
    return path is not None and path.suffix.lower() == ".pdf"


class Sheet(NamedTuple):
    title: str | None
    answers: str
    per_page: str | None
    paper: str
    large_print: bool
    font: str | None

    def save(self, puzzles: Sequence[Any], path: Path, usual_per_page: int = 1) -> None:
        from clew import book
        from clew.book.items import has_answer

        per_page = int(
            self.per_page or (usual_per_page if len(puzzles) > 2 and not self.large_print else 1)
        )
        made = functools.partial(
            book.sheet,
            puzzles,
            title=self.title or "",
            per_page=per_page,
            paper=self.paper,
            large_print=self.large_print,
            font=self.font,
        )
        pages = made(answers="page" if self.answers == "page" else "none")
        if self.answers != "none" and not any(map(has_answer, puzzles)):
            console.note("note: the answer is not known, so there is no answer key")
        elif self.answers == "file":
            key = path.with_stem(f"{path.stem}-answers")
            files.write_bytes(key, made(answers="only"))
            console.note(f"the answers are in {key}")
        files.write_bytes(path, pages)


def sheet_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """The command is given them all as one argument, `sheet`."""

    @click.option("--title", metavar="TEXT", help="A title for the page.")
    @click.option(
        "--answers",
        type=click.Choice(["page", "file", "none"]),
        default="page",
        help="Where a PDF's answer key goes (default: its own page).",
    )
    @click.option(
        "--per-page", type=click.Choice(["1", "2", "4", "6"]), help="Puzzles to a PDF page."
    )
    @click.option(
        "--paper",
        type=click.Choice(["a4", "letter", "6x9"], case_sensitive=False),
        default="a4",
        help="Default: a4.",
    )
    @click.option("--large-print", is_flag=True, help="Set a PDF's text in 16 point.")
    @options.font
    @functools.wraps(function)
    def command(**arguments: Any) -> Any:
        sheet = Sheet(*map(arguments.pop, Sheet._fields))
        return function(sheet=sheet, **arguments)

    return command
