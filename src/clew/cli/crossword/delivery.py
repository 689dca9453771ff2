"""Crosswords on their way out: as JSON, as text, and as files."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from clew import crossword, files, text
from clew.cli import console, options
from clew.cli.output import is_picture, numbered, save_pictures
from clew.cli.paper import PAGE, Sheet, is_page, is_sheet, key_beside, sheet_options
from clew.crossword import Crossword
from clew.crossword.formats import SUFFIXES, TEXT, listing, to_bytes
from clew.crossword.picture import captioned
from clew.crossword.recast.head_start import FIRST, with_starters
from clew.draw.picture import Picture, side_by_side
from clew.errors import InputError

OUTPUTS = (TEXT, *SUFFIXES, *options.PICTURES, PAGE)


def on_screen(puzzle: Crossword) -> str:
    """A puzzle with its clues, or just its grid if it has none."""
    return listing.write(puzzle, is_brief=True, is_for_screen=True)


def note_unclued(puzzle: Crossword) -> None:
    """Name the entries that still need a clue."""
    if entries := [f"{slot.name} {puzzle.answer(slot)}" for slot in puzzle.unclued()]:
        named = text.listed(entries, len(entries))
        console.note(f"note: no clue for {named}; give a list of your own with --clues")


class Delivery(NamedTuple):
    """Where puzzles go, and the credits that they go with."""

    output: Path | None
    sheet: Sheet
    author: str | None
    submission: bool
    address: tuple[str, ...]
    email: str | None
    lower_case: bool
    starters: int | str

    def credited(self, puzzle: Crossword) -> Crossword:
        return replace(
            puzzle, title=self.sheet.title or puzzle.title, author=self.author or puzzle.author
        )

    def check_font(self, texts: Sequence[str]) -> None:
        """Refuse text that a PDF's font lacks now, not after a long search."""
        if is_sheet(self.output) and not is_page(self.output):
            from clew.draw import faces

            faces.check_text("".join(texts), self.sheet.font or faces.BOOK)

    def save(self, puzzles: Sequence[Crossword], *, is_brief: bool = False) -> None:
        """Write puzzles in the format of the file's name. A brief text lists no missing clues."""
        output = self.output
        assert output is not None
        puzzles = [with_starters(self.credited(puzzle), self.starters) for puzzle in puzzles]
        if self.submission:
            from clew import book

            sheet = self.sheet
            data = book.submission(
                puzzles,
                address="\n".join(self.address),
                email=self.email or "",
                paper=sheet.paper,
                font=sheet.font,
                language=sheet.language,
            )
            files.write_bytes(output, data)
        elif is_sheet(output):
            self.sheet._replace(title=None, lower_case=self.lower_case).save(puzzles, output)
        elif is_picture(output):
            self._save_pictures(puzzles, output, letters=self.sheet.answers == "page")
            if self.sheet.answers == "file":
                self._save_pictures(puzzles, key_beside(output), letters=True)
        elif output.suffix.lower() in SUFFIXES:
            for puzzle, path in zip(puzzles, numbered(output, len(puzzles)), strict=True):
                crossword.write(puzzle, path)
        else:
            texts = [to_bytes(puzzle, TEXT, is_brief=is_brief) for puzzle in puzzles]
            files.write_bytes(output, b"\n".join(texts))

    def _save_pictures(self, puzzles: Sequence[Crossword], path: Path, *, letters: bool) -> None:
        font = self.sheet.font
        save_pictures([captioned(puzzle, font, letters=letters) for puzzle in puzzles], path, font)

    def save_beside(self, puzzles: Sequence[Crossword], other: Picture) -> None:
        """Write each puzzle's picture with another at its side."""
        assert self.output is not None
        font = self.sheet.font
        grids = [captioned(self.credited(puzzle), font) for puzzle in puzzles]
        save_pictures([side_by_side(grid, other) for grid in grids], self.output, font)

    def save_or_print(self, puzzles: Sequence[Crossword], as_json: bool) -> None:
        """Save a long search's results. If that fails they are printed, so as not to be lost."""
        try:
            self.save(puzzles, is_brief=True)
        except InputError:
            if not as_json:
                print("\n\n".join(map(on_screen, puzzles)))
            raise


def _starters(_: click.Context, __: click.Parameter, value: str) -> int | str:
    if value.lower() == FIRST:
        return FIRST
    if not value.isdecimal():
        raise click.BadParameter(f"give a number of letters, or {FIRST}")
    return int(value)


def delivery_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add `-o` and its options. The command is given them all as one argument, `delivery`."""

    @options.output(*OUTPUTS)
    @click.option("--author", metavar="NAME", help="The setter's name.")
    @click.option(
        "--submission",
        is_flag=True,
        help="Make the PDF for an editor: the filled grid, and each clue beside its answer.",
    )
    @click.option(
        "--address",
        multiple=True,
        metavar="LINE",
        help="For a submission; repeat it for each line.",
    )
    @click.option("--email", metavar="ADDRESS", help="For a submission.")
    @click.option(
        "--lower-case", is_flag=True, help="Print a sheet's letters and words in lower case."
    )
    @click.option(
        "--starters",
        default="0",
        metavar="N|first",
        callback=_starters,
        help="Show N letters in advance, or the first of each word.",
    )
    @sheet_options
    @functools.wraps(function)
    def command(**arguments: Any) -> Any:
        delivery = Delivery(**{name: arguments.pop(name) for name in Delivery._fields})
        if delivery.submission and (is_page(delivery.output) or not is_sheet(delivery.output)):
            raise click.UsageError("--submission is a PDF: name it with -o NAME.pdf")
        if (delivery.address or delivery.email) and not delivery.submission:
            raise click.UsageError("--address and --email go only in a --submission")
        return function(delivery=delivery, **arguments)

    return command
