"""`clew wordsearch`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from clew import files, text, wordsearch
from clew.cli import console, options, stopping, word_options
from clew.cli.output import is_picture, numbered, save_pictures
from clew.cli.paper import PAGE, Sheet, is_sheet, key_beside, sheet_options
from clew.errors import InputError, muted
from clew.messages import Message
from clew.words.clue_lists import Reading, answers_in, text_of_answers
from clew.wordsearch import WordSearch
from clew.wordsearch.formats import IPUZ, SUFFIXES, TEXT, listing
from clew.wordsearch.generate import SHAPES

_FOR_NEW_ONES = ("topic", "take", "ban", "size", "mask", "count", "region", "fold_accents")
_FEWEST_PRINTED_ROWS = 4


def _has_a_grid(source: text.Text) -> bool:
    """A word search that was saved as text would else be taken for a list of long phrases."""
    rows = [line.split() for line in source.content.split("\n")]
    spaced = [row for row in rows if len(row) > 3 and all(len(square) == 1 for square in row)]
    return len(spaced) >= _FEWEST_PRINTED_ROWS


def _is_saved(name: str, reading: Reading) -> bool:
    """Whether a file is a word search, and not a list of words."""
    suffix = Path(name).suffix.lower()
    if suffix != TEXT:
        return suffix == IPUZ
    with muted():  # as it will be read again
        return _has_a_grid(text_of_answers(name, reading, is_long=True))


def _new(
    name: str | None, added: dict[str, str], count: int, reading: Reading, settings: dict[str, Any]
) -> Iterator[WordSearch]:
    words = {}
    if name is not None:
        source = text_of_answers(name, reading, is_long=settings["take"] is not None)
        if _has_a_grid(source):
            hint = "to open a word search, give its .txt or .ipuz file"
            raise InputError("this is a grid of letters, not a list of words", file=name, hint=hint)
        found = answers_in(source, reading)
        words = found.clues
        settings["title"] = settings["title"] or found.title
    if (mask := settings["mask"]) and (mask not in SHAPES or Path(mask).is_file()):
        if not word_options.names_a_file(mask) and not Path(mask).exists():
            hint = f"give a file, or {text.listed(list(SHAPES), last='or')}"
            raise InputError(f"there is no shape {text.excerpt(mask)}", hint=hint)
        settings["mask"] = wordsearch.read_mask(mask, encoding=reading.encoding)
    if settings["size"] is not None:
        settings["size"] = word_options.size_of(settings["size"])
    settings["level"] = settings["level"] or "easy"
    return wordsearch.generate_many(count, words | added, **settings)


def _revised(
    name: str, added: dict[str, str], removed: list[str], reading: Reading, settings: dict[str, Any]
) -> WordSearch:
    """A saved puzzle, with only those changes that were asked for."""
    if stray := next(filter(options.is_given, _FOR_NEW_ONES), None):
        raise click.UsageError(
            f"--{stray.replace('_', '-')} is for a new word search, and this one is saved"
        )
    puzzle = wordsearch.read(name, encoding=reading.encoding)
    puzzle = replace(puzzle, title=settings["title"] or puzzle.title)
    changes = {
        key: settings[key]
        for key in ("level", "clues", "lower_case", "message")
        if options.is_given(key)
    }
    if not (added or removed or changes):
        return puzzle
    return wordsearch.revise(puzzle, added, removed, seed=settings["seed"] or 0, **changes)


def _save(puzzles: Sequence[WordSearch], output: Path, sheet: Sheet) -> None:
    if is_sheet(output):
        sheet._replace(title=None).save(puzzles, output)
    elif is_picture(output):
        save_pictures(list(map(wordsearch.picture, puzzles)), output, sheet.font)
        if sheet.answers != "none":
            keys = [wordsearch.picture(puzzle, rings=True) for puzzle in puzzles]
            save_pictures(keys, key_beside(output), sheet.font)
    elif output.suffix.lower() == IPUZ:
        for puzzle, path in zip(puzzles, numbered(output, len(puzzles)), strict=True):
            wordsearch.write(puzzle, path)
    else:
        _save_text(puzzles, output, has_answers=sheet.answers == "page")
        if sheet.answers == "file":
            _save_text(puzzles, key_beside(output), has_answers=True)


def _save_text(puzzles: Sequence[WordSearch], path: Path, *, has_answers: bool) -> None:
    texts = [listing.write(puzzle, has_answers=has_answers) + "\n" for puzzle in puzzles]
    files.write_bytes(path, "\n".join(texts).encode())


def _report(puzzle: WordSearch, number: int | None) -> None:
    which = f"puzzle {number}: " if number else ""
    seed = "" if puzzle.seed is None else f" (seed {puzzle.seed})"
    console.note(
        f"{which}{text.counted(len(puzzle.words), 'word')} in {puzzle.height}x{puzzle.width}{seed}"
    )
    for remark in puzzle.remarks:
        console.note(Message("note: ", which, remark))


@click.command(
    "wordsearch",
    epilog=console.example(
        "clew wordsearch examples/animals.txt --level child -o sheet.pdf",
        'clew wordsearch --topic space --mask star --message "Reach for the stars"',
    ),
)
@click.argument("source", metavar="[LIST]", required=False)
@word_options.topic_option
@word_options.level_option(
    "Right and down for a child; also aslant if easy (the default); or any way."
)
@click.option(
    "--size", metavar="N", help="A side, or ROWSxCOLS (default: one that holds them all)."
)
@click.option("--take", type=int, metavar="N", help="Use N words of the list or the topic.")
@click.option(
    "--ban", multiple=True, metavar="WORDS", help="Take none of these from the topic: A,B."
)
@click.option(
    "--mask",
    metavar="FILE",
    help="Its shape: a drawing, a picture, circle, diamond, heart or star.",
)
@click.option("--clues/--no-clues", help="Give clues in place of the words: the list's, or Clew's.")
@click.option("--lower-case/--capitals", help="Print it in small letters, or not.")
@click.option("--message", default="", metavar="TEXT", help="Hide this in the letters left over.")
@click.option("--add", multiple=True, metavar="WORDS", help="More words: A,B or 'word: clue'.")
@click.option("--remove", multiple=True, metavar="WORDS", help="Take these out of a saved puzzle.")
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Make N different puzzles."
)
@click.option("--region", metavar="us|uk", help="Whose spelling and words a topic has.")
@word_options.fold_accents_option
@word_options.columns_option
@options.seed
@word_options.reading_options
@options.as_json
@options.output(*SUFFIXES, *options.PICTURES, PAGE)
@sheet_options
def command(
    source: str | None,
    add: tuple[str, ...],
    remove: tuple[str, ...],
    count: int,
    reading: Reading,
    as_json: bool,
    output: Path | None,
    sheet: Sheet,
    **settings: Any,
) -> None:
    """Make a word search from a LIST of words, from a topic, or with neither from any topic.

    LIST is as for `clew crossword layout`. It may also be a word search that was saved as .txt or
    .ipuz, to print or to change: what you do not change then stays where it is.
    """
    added = {word: clue for each in add for word, clue in word_options.typed_words(each).items()}
    settings["title"] = sheet.title or ""
    if source and _is_saved(source, reading):
        batch = iter([_revised(source, added, word_options.names_in(remove), reading, settings)])
    elif remove:
        raise click.UsageError(
            "--remove is for a saved puzzle; keep a topic's words out with --ban"
        )
    else:
        settings["ban"] = word_options.names_in(settings["ban"])
        settings["language"] = sheet.language if options.is_given("language") else None
        batch = _new(source, added, count, reading, settings)
    puzzles: list[WordSearch] = []
    with console.working() as progress:
        for puzzle in stopping.until_stopped(batch):
            puzzles.append(puzzle)
            progress.clear()
            if as_json:
                console.show_json(puzzle)
            elif not output:
                shown = listing.write(puzzle, has_answers=sheet.answers != "none")
                print(f"\n{shown}" if len(puzzles) > 1 else shown)
            _report(puzzle, len(puzzles) if count > 1 else None)
            progress(f"puzzle {len(puzzles) + 1} of {count}", len(puzzles) / count)
    if output:
        is_one_list = source and not (settings["topic"] or settings["take"])
        _save(puzzles, output, sheet._replace(versions=bool(is_one_list) and len(puzzles) > 1))
