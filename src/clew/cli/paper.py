"""`-o sheet.pdf` and `-o page.html`: the options that every generating command has for them."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

import click

from clew import files
from clew.cli import console, options, stopping

PAGE = ".html"


def is_sheet(path: Path | None) -> TypeGuard[Path]:
    """Whether a file is to be handed out: a PDF, or a page to play on."""
    return path is not None and path.suffix.lower() in (".pdf", PAGE)


def is_page(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == PAGE


def key_beside(path: Path) -> Path:
    """The name of the file that has another's answers."""
    key = path.with_stem(f"{path.stem}-answers")
    console.note(f"the answers are in {key}")
    return key


class Sheet(NamedTuple):
    """The options for what is handed out."""

    title: str | None
    answers: str
    per_page: str | None
    paper: str
    large_print: bool
    font: str | None
    language: str
    name_line: bool
    word_bank: bool
    instructions: str
    lower_case: bool = False  # these two are for a command to set
    versions: bool = False

    def _language_for(self, puzzles: Sequence[Any]) -> str:
        """The one that was asked for, or else that of the puzzles' own words."""
        from clew.kinds import kind_of

        if puzzles and not options.is_given("language"):
            return kind_of(puzzles[0]).language_of(puzzles[0])
        return self.language

    def _maker(
        self, puzzles: Sequence[Any], path: Path, usual_per_page: int
    ) -> Callable[[Any], bytes]:
        """A function that makes the file with its answers on a "page", "only" those, or "none"."""
        from clew import book

        shared: dict[str, Any] = {
            "title": self.title or "",
            "language": self._language_for(puzzles),
            "name_line": self.name_line,
            "word_bank": self.word_bank,
            "instructions": self.instructions,
            "lower_case": self.lower_case,
            "versions": self.versions,
        }
        if is_page(path):
            return lambda answers: book.html(puzzles, answers=answers != "none", **shared)
        if self.per_page:
            per_page = int(self.per_page)
        elif len(puzzles) > 2 and not (self.large_print or self.versions):
            per_page = usual_per_page
        else:
            per_page = 1
        return lambda answers: book.sheet(
            puzzles,
            answers=answers,
            per_page=per_page,
            paper=self.paper,
            large_print=self.large_print,
            font=self.font,
            **shared,
        )

    @stopping.saving()
    def save(self, puzzles: Sequence[Any], path: Path, usual_per_page: int = 1) -> None:
        """Write the sheet, and its answers where they were asked for."""
        from clew.kinds import kind_of

        made = self._maker(puzzles, path, usual_per_page)
        pages = made("page" if self.answers == "page" else "none")
        if self.answers != "none" and all(
            kind_of(puzzle).why_no_answer(puzzle) for puzzle in puzzles
        ):
            console.note("note: the answer is not known, so there is no answer key")
        elif self.answers == "file":
            files.write_bytes(key_beside(path), made("only"))
        files.write_bytes(path, pages)


def _paper(_: click.Context, __: click.Parameter, value: str) -> str:
    """A paper's name or size, checked before any work starts."""
    if value != "a4":
        from clew.publishing.style import size_of_paper

        size_of_paper(value)
    return value


def _language(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    if value in (None, "en"):
        return value
    from clew.publishing.languages import code_of

    return code_of(value)


def language_option(
    default: str | None, purpose: str = "Of the printed words"
) -> Callable[[options.F], options.F]:
    return click.option(
        "--language",
        default=default,
        metavar="CODE",
        callback=_language,
        help=f"{purpose}: en, ru, es, fr, de or tr.",
    )


def sheet_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options for a sheet. The command is given them all as one argument, `sheet`."""

    @click.option("--title", metavar="TEXT", help="A title for the page.")
    @click.option(
        "--answers",
        type=click.Choice(["page", "file", "none"]),
        default="page",
        help="Where the answers go (default: in the same file).",
    )
    @click.option(
        "--per-page", type=click.Choice(["1", "2", "4", "6"]), help="Puzzles to a PDF page."
    )
    @click.option(
        "--paper",
        metavar="SIZE",
        callback=_paper,
        default="a4",
        help="a4 (the default), a5, letter, or a size such as 6x9 or 170x240mm.",
    )
    @click.option("--large-print", is_flag=True, help="Set a PDF's text in 16 point or more.")
    @language_option("en")
    @click.option("--name-line", is_flag=True, help="Add a line for a pupil's name and the date.")
    @click.option("--word-bank", is_flag=True, help="List a crossword's answers under its clues.")
    @click.option(
        "--instructions", default="", metavar="TEXT", help="A line to go over each puzzle."
    )
    @options.font
    @functools.wraps(function)
    def command(**arguments: Any) -> Any:
        names = [name for name in Sheet._fields if name not in ("lower_case", "versions")]
        sheet = Sheet(**{name: arguments.pop(name) for name in names})
        return function(sheet=sheet, **arguments)

    return command
