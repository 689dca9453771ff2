"""`clew crossword replace`."""

import dataclasses
import sys
from itertools import islice
from typing import Any

import click

from clew import crossword
from clew.cli import console, options, stopping, word_options
from clew.cli.crossword import shared
from clew.cli.crossword.delivery import Delivery, delivery_options, note_unclued, on_screen
from clew.crossword import Crossword, Replacement
from clew.crossword.banks import bank_of
from clew.crossword.editing.holding import is_unaccented
from clew.messages import Message
from clew.search import Status
from clew.words.clue_lists import Reading

FEW_CHANGES = 4  # are told in one line


def _entries(values: tuple[str, ...]) -> dict[str, str | None]:
    """The entries, with any words to put in their places."""
    entries: dict[str, str | None] = {}
    for value in values:
        name, equals, chosen = value.partition("=")
        if equals:
            entries[name.strip()] = chosen
        else:
            entries |= dict.fromkeys(word_options.names_in([value]))
    return entries


def _account(result: Replacement) -> str:
    if len(result.changes) <= FEW_CHANGES:
        return result.message
    return "\n  ".join([f"changed {len(result.changes)} entries:", *map(str, result.changes)])


def _report(result: Replacement, number: int | None, as_json: bool, *, is_printed: bool) -> None:
    """Show one result. Of several alternatives, each with its number, only the changes show."""
    if as_json:
        console.show_json(result)
        return
    if result.crossword and is_printed and number is None:
        print(on_screen(result.crossword), flush=True)
    if result and is_printed and number:
        print(f"{number}: {result.message}", flush=True)
    else:
        console.note(Message(f"{number}: " if result and number else "", _account(result)))
    for remark in result.remarks:
        console.note(Message("note: ", remark))
    if result.crossword and result.crossword.clues:
        note_unclued(result.crossword)


@click.command(
    epilog=console.example("clew crossword replace examples/elements.txt ORCS 48A -o better.ipuz")
)
@click.argument("file")
@click.argument("names", metavar="ENTRY...", nargs=-1, required=True)
@click.option("--keep", multiple=True, metavar="ENTRY", help="Another entry that must stay.")
@click.option(
    "--unlock",
    multiple=True,
    metavar="ENTRY",
    help="Let a theme entry, or one of your own, change.",
)
@click.option("--same-blocks", is_flag=True, help="Never move a block.")
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Give N alternatives."
)
@shared.list_options
@shared.attach_clues
@shared.voice_options
@click.option("--seed", type=int, default=0, metavar="N", help="Another may give other clues.")
@options.timeout
@word_options.reading_options
@options.as_json
@delivery_options
def replace(
    file: str,
    names: tuple[str, ...],
    keep: tuple[str, ...],
    unlock: tuple[str, ...],
    count: int,
    vocabulary: shared.Lists,
    clue_files: tuple[str, ...],
    voice: shared.Voice,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
    **settings: Any,
) -> int:
    """Take entries out of a filled puzzle, and change as little else as can be.

    An ENTRY is an answer, or a slot such as 17A. NYE=OWL puts in a word of your choice, and
    "NYE=OWL: Night bird" its clue too. FILE stays as it is, unless -o names it.
    """
    puzzle = shared.read_puzzle(file, reading, vocabulary.spelling)
    spelling = vocabulary.spelling._replace(folds_accents=is_unaccented(puzzle))
    clues = shared.read_clues(clue_files, reading, spelling)
    bank = voice.of(bank_of(puzzle)) if vocabulary.lists or any(voice) else None
    words = vocabulary._replace(min_score=None).merged(reading, bank) if vocabulary.lists else None
    puzzles: list[Crossword] = []
    status = Status.SOLVED
    with console.working() as progress:
        ways = crossword.replacements(
            puzzle,
            _entries(names),
            words,
            keep=word_options.names_in(keep),
            unlock=word_options.names_in(unlock),
            ban=vocabulary.banned(reading),
            min_score=vocabulary.min_score,
            bank=bank,
            progress=progress,
            **settings,
        )
        for result in stopping.until_stopped(islice(ways, min(count, sys.maxsize))):
            progress.clear()
            status = result.status
            if result.crossword:
                puzzles.append(clues.attach(result.crossword, settings["seed"]))
                result = dataclasses.replace(result, crossword=delivery.credited(puzzles[-1]))
            number = len(puzzles) if count > 1 else None
            _report(result, number, as_json, is_printed=not delivery.output)
    if puzzles and delivery.output:
        delivery.save_or_print(puzzles, as_json)
    elif puzzles and not as_json:
        console.note(f"note: {file} is as it was; add -o and a name to save the change")
    return console.EXIT_STATUS[status]
