"""`clew crossword fill`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import click

from clew import crossword, text
from clew.cli import console, options, stopping, word_options
from clew.cli.crossword import shared
from clew.cli.crossword.delivery import Delivery, delivery_options
from clew.cli.crossword.fill_output import Output
from clew.crossword import Fill, WordList
from clew.crossword.banks import bank_of, bank_of_grid
from clew.crossword.design.theme import no_place_for
from clew.crossword.editing.refilling import Room, make_room
from clew.crossword.fill.filler import Filler, Method, Options
from clew.errors import InputError
from clew.rng import seed_or_new
from clew.words.clue_lists import Reading, read_theme
from clew.words.spelling import Spelling, spell_answer

CLASSIC_GRID = "crossword.txt"
CLASSIC_WORDS = "vocabulary.txt"
FOR_A_CHILD = (
    "note: a child has few words; `clew crossword make --level child` designs a grid that they fill"
)


def _included(values: tuple[str, ...], reading: Reading, spelling: Spelling) -> dict[str, str]:
    """The words of `--include`, with the clues that a file gives them."""
    theme: dict[str, str] = {}
    for value in values:
        if ": " in value and not Path(value).exists():
            word, _, clue = value.partition(": ")
            theme[word.strip()] = clue.strip()
            continue
        if not word_options.names_a_file(value):
            theme |= dict.fromkeys(shared.words_in(value, reading, spelling), "")
            continue
        clues = read_theme(value, reading)
        theme |= {word: clue for word, clue in clues.items() if spell_answer(word).isalpha()}
        if others := [text.excerpt(word) for word in clues if word not in theme]:
            console.note(f"note: {value}: not made of letters, so left out: {text.listed(others)}")
    return theme


def _files(grid_file: str | None, vocabulary: shared.Lists) -> tuple[str, shared.Lists]:
    """The grid's file and the word lists: those that were named, or else the classic pair."""
    if grid_file is not None:
        return grid_file, vocabulary
    if not Path(CLASSIC_GRID).exists():
        raise InputError("there is no such file here", file=CLASSIC_GRID, hint="name a GRID")
    return CLASSIC_GRID, vocabulary._replace(lists=vocabulary.lists or (CLASSIC_WORDS,))


def _with_theme(
    room: Room, theme: list[str], words: WordList, search: Options
) -> tuple[Room, tuple[str, ...]]:
    """The room with theme words placed in it, and those that found no place."""
    grid, unplaced = crossword.with_theme(
        room.grid,
        theme,
        words,
        max_shared=search.max_shared,
        seed=search.seed,
        timeout=search.timeout,
    )
    if unplaced:
        console.note(f"note: {no_place_for(unplaced)}")
    placed = [word for word in theme if word not in unplaced]
    puzzle = replace(room.puzzle, theme=tuple(dict.fromkeys([*room.puzzle.theme, *placed])))
    return room._replace(puzzle=puzzle, grid=grid), tuple(unplaced)


def _fills(room: Room, filler: Filler, count: int) -> Iterator[Fill]:
    """The fills. Ctrl-C during an improvement gives the best so far."""
    if (failure := room.blockage()) is not None:
        yield failure
        return
    try:
        yield from islice(filler.results(), min(count, sys.maxsize))
    except KeyboardInterrupt as stop:
        if filler.interrupted is None:
            raise
        stopping.hold(stop)
        yield filler.interrupted


@click.command(
    epilog=console.example("clew crossword fill examples/american-15.txt --seed 1 -o filled.pdf")
)
@click.argument("grid_file", metavar="[GRID]", required=False)
@shared.list_options
@click.option(
    "--include",
    "themes",
    multiple=True,
    metavar="WORDS",
    help="Theme words to place where they fit: A,B,C or a file.txt, which may have clues.",
)
@click.option(
    "--refill", multiple=True, metavar="SLOTS", help="Give these slots, such as 1A,3D, other words."
)
@click.option(
    "--keep", multiple=True, metavar="SLOTS", help="Entries that a refill must leave as they are."
)
@shared.attach_clues
@shared.voice_options
@click.option(
    "--max-shared",
    type=click.IntRange(1),
    metavar="N",
    help="Bar two entries that share a run of more than N letters.",
)
@click.option(
    "--improve", type=float, default=0, metavar="SECONDS", help="Spend this long raising the score."
)
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Give N different fills."
)
@click.option(
    "--method",
    type=click.Choice(["fast", "plain"]),
    help="'plain' is the textbook's backtracking (default: fast).",
)
@click.option(
    "--trace", is_flag=True, help="Show the plain method's steps, and in a picture its tree."
)
@options.seed
@options.timeout
@options.jobs(1)
@word_options.reading_options
@options.as_json
@delivery_options
def fill(
    grid_file: str | None,
    vocabulary: shared.Lists,
    themes: tuple[str, ...],
    refill: tuple[str, ...],
    keep: tuple[str, ...],
    clue_files: tuple[str, ...],
    voice: shared.Voice,
    count: int,
    method: Method | None,
    trace: bool,
    reading: Reading,
    as_json: bool,
    delivery: Delivery,
    **settings: Any,
) -> int:
    """Fill a grid with words, or prove that it cannot be done and say why.

    GRID is a drawing (# block, . empty, letters already set, | a bar, [HEART] a rebus), a slot
    file (WIDTH HEIGHT, then X Y LENGTH h|v for each word), or a .puz, .ipuz, .jpz or .xd file.
    With no GRID, it reads crossword.txt and vocabulary.txt here.
    """
    if trace and method == "fast":
        raise click.UsageError("--trace shows the plain method; leave out --method fast")
    search = Options(method or ("plain" if trace else "fast"), **settings)
    grid_file, vocabulary = _files(grid_file, vocabulary)
    puzzle = shared.read_puzzle(grid_file, reading, vocabulary.spelling)
    usual = bank_of_grid(puzzle.grid, "american", delivery.sheet.language)
    bank = None
    if voice.level or voice.region or usual.language != "en":
        own = bank_of(puzzle)
        bank = voice.of(own if own.language == usual.language else usual)
    words = vocabulary.merged(reading, bank)
    banned = vocabulary.banned(reading)
    room = make_room(
        puzzle, word_options.names_in(refill), word_options.names_in(keep), banned, words, usual
    )
    if banned or room.words:
        words = words.without([*banned, *room.words])
    clues = shared.read_clues(clue_files, reading, vocabulary.spelling, voice)
    included = _included(themes, reading, vocabulary.spelling)
    spelling = vocabulary.spelling.suited_to(included)
    output = Output(delivery, as_json)
    with console.working() as progress:
        unplaced: tuple[str, ...] = ()
        if theme := [spell_answer(word, spelling) for word in included]:
            search = search._replace(seed=seed_or_new(search.seed))
            room, unplaced = _with_theme(room, theme, words, search)
        if trace:
            filler = Filler(room.grid, words, search, on_step=output.step)
        else:
            filler = Filler(room.grid, words, search, progress=progress)
        for found in stopping.until_stopped(_fills(room, filler, count)):
            result = replace(room.advised(found), source=room.puzzle, unplaced=unplaced)
            progress.clear()
            if result:
                clued = shared.with_clues(result.crossword, included, spelling)
                result = replace(result, source=delivery.credited(clues.attach(clued, result.seed)))
            output.result(result)
            if not result and voice.level == "child" and not (vocabulary.lists or as_json):
                console.note(FOR_A_CHILD)
    return output.finish(room.puzzle, count, trace)
