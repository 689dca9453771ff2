"""What the crossword commands share: the word list's options, and delivering puzzles."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from clew import crossword
from clew.cli import console
from clew.cli.output import is_picture, numbered, save_pictures, write_lines
from clew.cli.paper import Sheet, is_sheet
from clew.crossword import Crossword, WordList
from clew.crossword.formats import SUFFIXES
from clew.crossword.spelling import spell
from clew.errors import InputError

OUTPUTS = (".txt", *SUFFIXES, ".svg", ".png", ".pdf")


def words_in(value: str, fold_accents: bool, encoding: str | None) -> list[str]:
    """`cat,dog`, or the name of a file."""
    if set(value) & set("./\\") and (" " not in value or Path(value).exists()):
        return list(crossword.read_words(value, encoding=encoding, fold_accents=fold_accents))
    return [spell(word.replace(".", ""), fold_accents) for word in value.split(",") if word.strip()]


class Lists(NamedTuple):
    lists: tuple[str, ...]
    min_score: int | None
    bans: tuple[str, ...]
    fold_accents: bool

    def read(self, encoding: str | None) -> WordList:
        words = WordList()
        for name in self.lists or ("english",):
            paths = () if name == "english" and not Path(name).is_file() else (name,)
            more = crossword.read_words(*paths, encoding=encoding, fold_accents=self.fold_accents)
            words = words | more if words else more
        if self.min_score is not None:
            if (best := max(words.values())) < self.min_score:
                raise InputError(
                    f"no word scores {self.min_score} or more; the best score is {best}"
                )
            words = words.at_least(self.min_score)
        for ban in self.bans:
            words = words.without(words_in(ban, self.fold_accents, encoding))
        return words


def list_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """The command is given them all as one argument, `vocabulary`."""

    @click.option(
        "--words",
        "lists",
        multiple=True,
        metavar="LIST",
        help="A word list, or 'english' for the built-in one. Repeat it: later lists override.",
    )
    @click.option("--min-score", type=int, metavar="N", help="Use no word that scores less.")
    @click.option(
        "--ban",
        "bans",
        multiple=True,
        metavar="WORDS",
        help="Never use these: A,B,C or a file.txt.",
    )
    @click.option("--fold-accents", is_flag=True, help="Treat É as E, Ñ as N, Ё as Е.")
    @functools.wraps(function)
    def command(**arguments: Any) -> Any:
        vocabulary = Lists(*map(arguments.pop, Lists._fields))
        return function(vocabulary=vocabulary, **arguments)

    return command


def with_clues(puzzle: Crossword, clues: dict[str, str]) -> Crossword:
    """For `--clues`, which should not do nothing in silence."""
    if clues and not replace(puzzle, clues={}).with_clues(clues).clues:
        console.note("note: --clues has no clue for any answer in this grid")
    return puzzle.with_clues(clues)


def clues_json(puzzle: Crossword) -> list[dict[str, object]]:
    return [
        {
            "number": slot.number,
            "direction": slot.direction,
            "text": puzzle.clues.get(slot.name, ""),
            "answer": puzzle.answer(slot),
            "row": slot.row,
            "col": slot.col,
        }
        for slot in puzzle.slots
    ]


def rows_of(puzzle: Crossword) -> list[str]:
    return ["".join(cell[0] for cell in row) for row in puzzle.cells]


def save(puzzles: Sequence[Crossword], output: Path, sheet: Sheet, shown: str) -> None:
    """`shown` is what a text file gets."""
    puzzles = [replace(each, title=sheet.title or each.title) for each in puzzles]
    if is_sheet(output):
        sheet._replace(title=None).save(puzzles, output)
    elif is_picture(output):
        save_pictures([crossword.picture(each) for each in puzzles], output, sheet.font)
    elif output.suffix.lower() in SUFFIXES:
        for puzzle, path in zip(puzzles, numbered(output, len(puzzles)), strict=True):
            crossword.write(puzzle, path)
    else:
        write_lines([shown], output)
