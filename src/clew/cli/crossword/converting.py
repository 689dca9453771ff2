"""`clew crossword layout` and `convert`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import click

from clew import crossword, text
from clew.cli import console, options
from clew.cli.crossword import shared
from clew.cli.crossword.delivery import Delivery, delivery_options, note_unclued
from clew.cli.paper import Sheet
from clew.crossword import Crossword
from clew.words.clue_lists import Reading, read_answers
from clew.words.spelling import Spelling


def _deliver(puzzle: Crossword, delivery: Delivery, as_json: bool) -> None:
    if delivery.output:
        delivery.save([puzzle])
    elif not as_json:
        print(puzzle)


def _for_large_print(sheet: Sheet) -> Callable[..., crossword.Layout]:
    """As `layout`, but narrow enough for large numbers where that is possible."""
    from clew.crossword.kind import layout_for_print
    from clew.publishing.style import Style

    return partial(layout_for_print, style=Style(sheet.paper, large_print=True))


@click.command(
    epilog=console.example(
        "clew crossword layout examples/animals.txt --title Animals -o sheet.pdf"
    )
)
@click.argument("words")
@click.option("--max-size", type=int, metavar="N", help="Keep within N by N squares.")
@click.option("--take", type=int, metavar="N", help="Use N words of the list, chosen at random.")
@shared.columns_option
@shared.fold_accents_option
@options.seed
@options.timeout
@shared.reading_options
@options.as_json
@delivery_options
def layout(
    words: str,
    take: int | None,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
    **settings: Any,
) -> None:
    """Make a free-form crossword from your own words.

    WORDS has one a line, alone or with its clue: `word: clue`, a list pasted from a document,
    a spreadsheet (.csv, .xlsx, .ods), or flashcards from Anki or Quizlet.
    """
    found = read_answers(words, reading, is_long=take is not None)
    lay_out = _for_large_print(delivery.sheet) if delivery.sheet.large_print else crossword.layout
    made = lay_out(found.clues, take=take, language=delivery.sheet.language, **settings)
    puzzle = delivery.credited(replace(made.crossword, title=found.title))
    _deliver(puzzle, delivery, as_json)
    if as_json:
        console.show_json(replace(made, crossword=puzzle))
        return
    size = f"{puzzle.grid.width}x{puzzle.grid.height}"
    console.note(
        f"placed {len(puzzle.slots)} of {text.counted(len(found.clues), 'word')} in {size}"
        f" (seed {made.seed})"
    )
    if made.unplaced:
        console.note(f"not placed: {', '.join(made.unplaced)}")


@click.command(epilog=console.example("clew crossword convert examples/ring.xd -o ring.puz"))
@click.argument("file")
@shared.attach_clues
@shared.fold_accents_option
@options.seed
@shared.reading_options
@options.as_json
@delivery_options
def convert(
    file: str,
    clue_files: tuple[str, ...],
    fold_accents: bool,
    seed: int | None,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
) -> None:
    """Show a .puz, .ipuz, .jpz, .xd, .txt or Across Lite file, or write it in another form."""
    spelling = Spelling(delivery.sheet.language, fold_accents)
    puzzle = shared.read_puzzle(file, reading, spelling)
    clues = shared.read_clues(clue_files, reading, spelling.suited_to(puzzle.grid.rows))
    puzzle = delivery.credited(clues.attach(puzzle, seed))
    if clue_files or (puzzle.clues and delivery.output):
        note_unclued(puzzle)
    _deliver(puzzle, delivery, as_json)
    if as_json:
        console.show_json(puzzle)
