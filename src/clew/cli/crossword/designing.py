"""`clew crossword make` and `pattern`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from clew import crossword, text
from clew.cli import console, options, stopping, word_options
from clew.cli.crossword import shared
from clew.cli.crossword.delivery import Delivery, delivery_options, note_unclued
from clew.cli.options import F
from clew.cli.paper import is_sheet
from clew.crossword import Crossword, Made
from clew.crossword.banks import bank_for, bank_for_words, usual_style
from clew.crossword.design.theme import no_place_for
from clew.crossword.formats import SUFFIXES
from clew.crossword.make import ThemeError
from clew.crossword.rules import STYLES, Style
from clew.errors import InputError
from clew.messages import Message
from clew.search import OutOfTime, Status
from clew.words.bank import languages
from clew.words.clue_lists import ClueList, Reading, read_answers


def _pattern_options(function: F) -> F:
    """Add the options for a pattern's style and limits, named as `crossword.make` takes them."""
    decorators = [
        click.option(
            "--style",
            type=click.Choice(STYLES, case_sensitive=False),
            help="Every square crossed (the default), a lattice, bars, or clues in the grid.",
        ),
        click.option(
            "--symmetry",
            type=click.Choice(["rotational", "mirror"], case_sensitive=False),
            default="rotational",
            help="The same after a half turn (the default), or left to right.",
        ),
        click.option(
            "--max-words", type=int, metavar="N", help="At most N entries (default: 78 for 15x15)."
        ),
        click.option(
            "--max-blocks", type=int, metavar="N", help="At most N blocks (default: 42 for 15x15)."
        ),
    ]
    for decorator in reversed(decorators):
        function = decorator(function)
    return function


def _is_a_list_file(argument: str) -> bool:
    return Path(argument).suffix.lower() in (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".docx")


def _theme(arguments: tuple[str, ...], theme_list: ClueList | None) -> dict[str, str]:
    """The theme words with their clues: the file's, and then those of the command line."""
    theme = dict(theme_list.clues) if theme_list else {}
    for argument in arguments:
        if _is_a_list_file(argument):
            raise InputError(f"{argument!r} is not a theme word", hint="name a file with --theme")
        words = word_options.typed_words(argument)
        if len(words) > 1:
            console.note(
                f"note: {text.excerpt(argument)} was taken as {len(words)} theme words;"
                " for one phrase, leave its commas out"
            )
        _add(theme, words)
    return theme


def _add(words: dict[str, str], more: dict[str, str]) -> None:
    """Add some words with their clues. One that is there already keeps any clue that it has."""
    for word, clue in more.items():
        words[word] = words.get(word) or clue


def _also(values: tuple[str, ...], reading: Reading) -> dict[str, str]:
    """The words of `--also`, typed or in files, with their clues."""
    words: dict[str, str] = {}
    for value in values:
        if _is_a_list_file(value) or (": " not in value and word_options.names_a_file(value)):
            _add(words, read_answers(value, reading, has_circles=True).clues)
        else:
            _add(words, word_options.typed_words(value))
    return words


def _earlier(names: tuple[str, ...], reading: Reading) -> list[Crossword]:
    """The puzzles of `--avoid`. A folder gives all that are in a crossword format."""
    paths: list[Path] = []
    for path in map(Path, names):
        if not path.is_dir():
            paths.append(path)
        elif found := sorted(each for each in path.iterdir() if each.suffix.lower() in SUFFIXES):
            paths += found
        else:
            cause = f"this folder has no {text.listed(list(SUFFIXES), last='or')} file"
            raise InputError(cause, file=str(path))
    return [crossword.read(path, encoding=reading.encoding) for path in paths]


@contextmanager
def _blaming(theme_list: ClueList | None) -> Iterator[None]:
    """Give the error about a theme word the line of the file that it is on."""
    try:
        yield
    except ThemeError as error:
        if theme_list and error.word in theme_list.lines:
            error.file = theme_list.source.name
            error.line = theme_list.lines[error.word]
        raise


def _summary(made: Made, puzzle: Crossword) -> str:
    grid = puzzle.grid
    counts = text.counted(len(grid.slots), "word")
    if not grid.bars:
        counts += (
            f", {text.counted(grid.blocks, 'clue square' if puzzle.clue_squares else 'block')}"
        )
    summary = f"{grid.height}x{grid.width}, {counts} (seed {made.seed})"
    if made.theme:
        entries = ", ".join(f"{slot.name} {puzzle.answer(slot)}" for slot in made.theme)
        summary += f"; {made.topic or 'theme'}: {entries}"
    if made.idea:
        summary += f"\n{puzzle.title}: {made.idea}"
    return summary


@click.command(
    epilog=console.example(
        'clew crossword make "fire escape" "earth science" "air freshener" watermelon -o a.pdf',
        "clew crossword make --themed -o monday.pdf",
        "clew crossword make --topic gardening --level child --size 9",
        "clew crossword make --style arrowword --language ru -o scanword.pdf",
    )
)
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option(
    "--theme", "theme_file", metavar="FILE", help="Theme words, one a line, as word: clue."
)
@click.option(
    "--themed",
    is_flag=False,
    flag_value="",
    metavar="[TITLE]",
    help="Take one of `clew crossword themes`: any, or the one with this title.",
)
@word_options.topic_option
@shared.voice_options
@click.option("--revealer", metavar="WORD", help="The theme word that comes last, with any clue.")
@click.option(
    "--also",
    multiple=True,
    metavar="WORDS",
    help="As many of these as will go in: A,B,C or a file.txt, which may have clues.",
)
@click.option("--any-order", is_flag=True, help="Let the theme run in any order, across or down.")
@click.option(
    "--grid",
    "grid_file",
    metavar="FILE",
    help="A grid with entries placed, to design blocks round.",
)
@click.option(
    "--avoid",
    multiple=True,
    metavar="FILE",
    help="An earlier puzzle, or a folder of them: repeat no long entry and no clue.",
)
@click.option(
    "--size",
    metavar="N",
    help="5 to 21, or ROWSxCOLS (default: 15, 12 if barred, or the least that holds many words).",
)
@_pattern_options
@shared.form_option
@click.option(
    "--solution-word", default="", metavar="WORD", help="Have numbered squares spell this."
)
@shared.list_options
@shared.clues_option("A list of your own clues, which come before Clew's.")
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Make N different puzzles."
)
@options.seed
@options.timeout
@options.jobs(1)
@options.scheduler
@word_options.reading_options
@options.as_json
@delivery_options
def make(
    words: tuple[str, ...],
    theme_file: str | None,
    themed: str | None,
    voice: shared.Voice,
    revealer: str | None,
    also: tuple[str, ...],
    grid_file: str | None,
    avoid: tuple[str, ...],
    size: str | None,
    style: Style | None,
    vocabulary: shared.Lists,
    clue_files: tuple[str, ...],
    count: int,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
    **settings: Any,
) -> int:
    """Make a finished crossword with its clues, round some theme words or with none.

    Put a WORD of several words in quotes. It may bring its clue: "watermelon: Picnic fruit".
    Brackets circle squares, as in "toma(to t)art", and {WATERMELON} in a clue becomes 17-Across.
    """
    language = delivery.sheet.language
    has_user_words = vocabulary.lists or vocabulary.min_score is not None
    puzzles: list[Crossword] = []
    status = Status.SOLVED
    theme_list = read_answers(theme_file, reading, has_circles=True) if theme_file else None
    theme = _theme(words, theme_list)
    if revealer is not None:
        revealer, clue = word_options.with_clue(revealer)
        _add(theme, {revealer: clue})
    optional = _also(also, reading)
    grid = shared.read_puzzle(grid_file, reading, vocabulary.spelling) if grid_file else None
    words_given = None
    if has_user_words:
        bank = bank_for_words(
            style or "american", language if language in languages() else None, theme, voice.topic
        )
        words_given = vocabulary.merged(reading, voice.of(bank))
    title = delivery.sheet.title or (theme_list.title if theme_list else "")
    delivery.check_font(
        [*theme.values(), *optional.values(), title, delivery.author or "", *delivery.address]
    )
    with console.working() as progress, _blaming(theme_list):

        def show_progress(news: str) -> None:
            if count == 1:
                progress(news)
            else:
                progress(f"puzzle {len(puzzles) + 1} of {count}: {news}", len(puzzles) / count)

        batch = crossword.make_many(
            count,
            theme,
            words_given,
            themed=themed is not None and (themed or True),
            ban=vocabulary.banned(reading),
            revealer=revealer,
            also=optional,
            grid=grid,
            avoid=_earlier(avoid, reading),
            size=None if size is None else word_options.size_of(size),
            style=style,
            clues=shared.read_clues(clue_files, reading, vocabulary.spelling).user_clues,
            title=title,
            author=delivery.author or "",
            language=language,
            paper=delivery.sheet.paper,
            progress=show_progress,
            **voice._asdict(),
            **settings,
        )
        try:
            for made in stopping.until_stopped(batch):
                progress.clear()
                status = made.status
                number = len(puzzles) + 1 if count > 1 else None
                _report(made, number, as_json, is_printed=not delivery.output)
                if made.crossword and not as_json:
                    shared.note_starters(made.crossword, settings["form"], voice.level)
                if made.crossword:
                    puzzles.append(made.crossword)
        finally:  # whatever has gone wrong, the puzzles that are finished are delivered
            if delivery.output and puzzles:
                delivery.save_or_print(puzzles, as_json)
    return console.EXIT_STATUS[status]


def _report(made: Made, number: int | None, as_json: bool, *, is_printed: bool) -> None:
    """Show one result, with its number if it is of a batch, and say what it lacks."""
    puzzle = made.crossword
    which = f"puzzle {number}: " if number else ""
    if as_json:
        console.show_json(made)
    elif puzzle is None:
        console.note(Message(which, made.message, f" (seed {made.seed})"))
    else:
        if is_printed:
            print(f"\n{puzzle}" if number and number > 1 else puzzle, flush=True)
        console.note(which + _summary(made, puzzle))
    for remark in made.remarks:
        console.note(Message("note: ", which, remark))
    if made.unplaced:
        console.note(f"note: {which}{no_place_for(made.unplaced)}")
    if puzzle and made.unclued:
        note_unclued(puzzle)


@click.command(epilog=console.example("clew crossword pattern 11 --style british"))
@click.argument("size")
@_pattern_options
@shared.voice_options
@shared.list_options
@options.seed
@options.timeout
@word_options.reading_options
@options.as_json
@delivery_options
def pattern(
    size: str,
    style: Style | None,
    voice: shared.Voice,
    vocabulary: shared.Lists,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
    **settings: Any,
) -> int:
    """Design a symmetric pattern, of blocks or bars, that the word list is shown to fill.

    SIZE is a side, or ROWSxCOLS.
    """
    language = delivery.sheet.language
    bank = voice.of(bank_for(style or "american", language if language in languages() else "en"))
    style = style or usual_style(bank)
    with console.working():
        words = vocabulary.read(reading, bank)
        try:
            made = crossword.pattern(word_options.size_of(size), words, style=style, **settings)
        except OutOfTime:
            console.note("gave up: no pattern was found that these words fill")
            return console.EXIT_STATUS["timeout"]
    if delivery.output:
        puzzle = Crossword(made.filled) if is_sheet(delivery.output) else made.crossword
        delivery.save([puzzle], is_brief=True)
    elif not as_json:
        print(made.grid)
    if as_json:
        console.show_json(made)
    else:
        console.note(
            f"{text.counted(len(made.grid.slots), 'slot')} (seed {made.seed});"
            f" it fills, for one, as\n{made.filled}"
        )
    return 0
