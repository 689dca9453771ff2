"""`clew crossword layout` and `convert`."""

from dataclasses import replace
from typing import Any

import click

from clew import crossword, text
from clew.cli import console, options, word_options
from clew.cli.crossword import shared
from clew.cli.crossword.delivery import Delivery, delivery_options, note_unclued
from clew.cli.paper import Sheet
from clew.crossword import Crossword
from clew.crossword.layout import Request, versions
from clew.crossword.recast import Form, in_form, recast
from clew.words.clue_lists import Reading, read_answers
from clew.words.spelling import Spelling, spell_answer

MOST_VERSIONS = 200


def _deliver(puzzles: list[Crossword], delivery: Delivery, as_json: bool) -> None:
    if delivery.output:
        delivery.save(puzzles)
    elif not as_json:
        print("\n\n".join(map(str, puzzles)))


def _with_more(clues: dict[str, str], more: shared.Clues) -> dict[str, str]:
    """Some words with their clues, and for those that have none, any from another list."""
    others = {spell_answer(word, more.spelling): clue for word, clue in more.user_clues.items()}
    return {
        word: clue or others.get(spell_answer(word, more.spelling), "")
        for word, clue in clues.items()
    }


def _layouts(request: Request, count: int, sheet: Sheet) -> list[crossword.Layout]:
    """In large print, they are narrow enough for large numbers where that is possible."""
    if not sheet.large_print:
        return list(versions(request, count))
    from clew.crossword.kind import layout_for_print
    from clew.publishing.style import Style

    style = Style(sheet.paper, large_print=True)
    return list(versions(request, count, lambda each, used: layout_for_print(each, style, used)))


def _summary(made: crossword.Layout, words: int, has_topic: bool) -> str:
    grid = made.crossword.grid
    placed = text.counted(len(grid.slots) if has_topic else words, "word")
    if words and not has_topic:
        placed = f"{len(grid.slots)} of {placed}"
    return f"placed {placed} in {grid.width}x{grid.height} (seed {made.seed})"


@click.command(
    epilog=console.example(
        "clew crossword layout examples/animals.txt --title Animals -o sheet.pdf",
        "clew crossword layout --topic dinosaurs --level child",
    )
)
@click.argument("words", required=False)
@word_options.topic_option
@shared.voice_options
@click.option(
    "--clues",
    "clue_files",
    multiple=True,
    metavar="FILE",
    help="Clues for the words that have none; 'english' is Clew's own bank.",
)
@click.option(
    "--ban",
    "bans",
    multiple=True,
    metavar="WORDS",
    help="Take none of these from the topic: A,B,C.",
)
@click.option("--max-size", type=int, metavar="N", help="Keep within N by N squares.")
@click.option("--take", type=int, metavar="N", help="Use N words of the list, chosen at random.")
@click.option(
    "--count",
    type=click.IntRange(1, MOST_VERSIONS),
    default=1,
    metavar="N",
    help="Make N versions, lettered for a class, with one key.",
)
@shared.form_option
@word_options.columns_option
@word_options.fold_accents_option
@options.seed
@options.timeout
@word_options.reading_options
@options.as_json
@delivery_options
def layout(
    words: str | None,
    voice: shared.Voice,
    clue_files: tuple[str, ...],
    bans: tuple[str, ...],
    take: int | None,
    count: int,
    form: Form | None,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
    **settings: Any,
) -> None:
    """Make a free-form crossword from your own words, or from a topic's.

    WORDS has one a line, alone or with its clue: `word: clue`, a list pasted from a document,
    a spreadsheet (.csv, .xlsx, .ods), or flashcards from Anki or Quizlet.
    """
    if words is None and voice.topic is None:
        raise click.UsageError("give a file of WORDS, or a --topic")
    if bans and voice.topic is None:
        raise click.UsageError("--ban is for a --topic; take other words out of your list")
    found = None if words is None else read_answers(words, reading, is_long=take is not None)
    language = delivery.sheet.language
    level = voice.level
    if form and (level == "hard" or not voice.topic):  # it is then only about the starting letters
        voice = voice._replace(level=None)
    more = shared.read_clues(
        clue_files, reading, Spelling(language, settings["fold_accents"]), voice
    )
    clues = _with_more(found.clues, more) if found else {}
    if more.has_bank:
        settings |= voice._replace(level=voice.level or "easy")._asdict()
    request = Request(
        clues, take=take, ban=word_options.names_in(bans), language=language, **settings
    )
    layouts: list[crossword.Layout] = []
    for made in _layouts(request, count, delivery.sheet):
        puzzle = (
            replace(made.crossword, title=found.title) if found and found.title else made.crossword
        )
        puzzle = recast(
            delivery.credited(puzzle), form, level, seed=made.seed, timeout=settings["timeout"]
        )
        if (more.has_bank or clue_files) and not form and (take or not layouts):
            note_unclued(puzzle)
        layouts.append(replace(made, crossword=puzzle))
    delivery = delivery._replace(sheet=delivery.sheet._replace(versions=count > 1))
    _deliver([made.crossword for made in layouts], delivery, as_json)
    for made in layouts:
        if as_json:
            console.show_json(made)
            continue
        console.note(_summary(made, len(clues), voice.topic is not None))
        shared.note_starters(made.crossword, form, level)
        if made.unplaced:
            console.note(f"not placed: {', '.join(made.unplaced)}")


@click.command(epilog=console.example("clew crossword convert examples/ring.xd -o ring.puz"))
@click.argument("file")
@shared.attach_clues
@shared.voice_options
@shared.form_option
@click.option(
    "--words",
    "lists",
    multiple=True,
    metavar="LIST",
    help="More words that a codeword's solver may know.",
)
@click.option("--solution-word", metavar="WORD", help="Have numbered squares spell this.")
@word_options.fold_accents_option
@options.seed
@options.timeout
@word_options.reading_options
@options.as_json
@delivery_options
def convert(
    file: str,
    clue_files: tuple[str, ...],
    voice: shared.Voice,
    form: Form | None,
    lists: tuple[str, ...],
    solution_word: str | None,
    fold_accents: bool,
    seed: int | None,
    timeout: float | None,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
) -> None:
    """Show a .puz, .ipuz, .jpz, .xd, .txt or Across Lite file, or write it in another form."""
    spelling = Spelling(delivery.sheet.language, fold_accents)
    puzzle = shared.read_puzzle(file, reading, spelling)
    if lists and form != "codeword":
        raise click.UsageError("--words is for --as codeword")
    if form:
        words = shared.Lists(lists, None, (), spelling).read(reading) if lists else None
        puzzle = recast(puzzle, form, voice.level, words, seed or 0, timeout)
    else:
        clues = shared.read_clues(clue_files, reading, spelling.suited_to(puzzle.grid.rows), voice)
        if clue_files or clues.has_bank:
            puzzle = clues.attach(in_form(puzzle, None, None), seed)
        if clue_files or clues.has_bank or (puzzle.clues and delivery.output):
            note_unclued(puzzle)
    if solution_word:
        puzzle = crossword.with_solution_word(puzzle, solution_word, seed=seed or 0)
    puzzle = delivery.credited(puzzle)
    if not as_json:
        shared.note_starters(puzzle, form, voice.level)
    _deliver([puzzle], delivery, as_json)
    if as_json:
        console.show_json(puzzle)
