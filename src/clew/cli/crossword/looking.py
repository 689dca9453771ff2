"""`clew crossword suggest`, `match` and `check`."""

import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import starmap
from typing import Any

import click

from clew import crossword
from clew.cli import console, options, word_options
from clew.cli.crossword import shared
from clew.cli.options import F
from clew.cli.output import write_lines
from clew.cli.paper import language_option
from clew.crossword import WordList
from clew.crossword.editing.report import WEAK_BELOW
from clew.crossword.fill.lookup import Scored
from clew.crossword.rules import STYLES
from clew.records import Record
from clew.words.bank import Bank, bank_spelling
from clew.words.clue_lists import Reading
from clew.words.scored import list_of
from clew.words.spelling import Spelling, spell_answer

_limit = click.option("--limit", type=click.IntRange(1), metavar="N", help="Give only the best N.")
_clues = shared.clues_option(
    "Show a list's clues, or with 'english' Clew's own, as a terminal does."
)
_language = language_option(None, "Of the words, for their own letters")


def _show(
    found: Scored,
    words: WordList,
    clues: shared.Clues,
    limit: int | None,
    bank: Bank,
    as_json: bool,
    written: Mapping[str, str] | None = None,
) -> None:
    """Words with their scores, and perhaps as they are `written`.

    A pipe gets the clues too only if it asks, so that scripts work.
    """
    found = found[:limit]
    by_entry = {spell_answer(word, clues.spelling): clue for word, clue in clues.user_clues.items()}
    shows_clues = bool(clues.user_clues) or clues.has_bank
    has_bank = (as_json or shows_clues or sys.stdout.isatty()) and bank.speaks(words)

    def clue_of(word: str) -> str | None:
        return by_entry.get(word) or next(iter(bank.clues(word) if has_bank else ()), None)

    def record_of(word: str, score: int) -> Record:
        phrase = {"written": written[word]} if written else {}
        return {"word": word, "score": score, "clue": clue_of(word), **phrase}

    def line_of(word: str, score: int) -> str:
        phrase = f"{written[word]} [{len(word)}]" if written else None
        return "  ".join(filter(None, [f"{word} {score}", phrase, clue_of(word)]))

    if as_json:
        console.show_json(words=list(starmap(record_of, found)))
    else:
        write_lines(starmap(line_of, found), None)


def _bank(voice: shared.Voice, language: str | None, letters: Sequence[str]) -> Bank:
    return voice.of(bank_spelling(letters, language))


def _phrase_option(name: str, does: str) -> Callable[[F], F]:
    help_text = f"Find phrases that {does}. Several words may be given, as A,B,C."
    return click.option(name, multiple=True, metavar="WORD", help=help_text)


@click.command(epilog=console.example("clew crossword suggest examples/themed-11.txt 1A --limit 5"))
@click.argument("grid_file", metavar="GRID")
@click.argument("slot")
@shared.list_options
@_limit
@_clues
@shared.voice_options
@_language
@word_options.reading_options
@options.as_json
def suggest(
    grid_file: str,
    slot: str,
    vocabulary: shared.Lists,
    clue_files: tuple[str, ...],
    voice: shared.Voice,
    language: str | None,
    reading: Reading,
    **settings: Any,
) -> int:
    """The words for one SLOT, such as 17A, that survive all crossings, best first."""
    grid = shared.read_puzzle(grid_file, reading, vocabulary.spelling).grid
    bank = _bank(voice, language, grid.rows)
    words = vocabulary.read(reading, bank if any(voice) or bank.language != "en" else None)
    with console.working():
        found = crossword.suggest(grid, slot, words)
    clues = shared.read_clues(clue_files, reading, vocabulary.spelling, voice)
    _show(found, words, clues, bank=bank, **settings)
    if not found:
        is_full = grid.is_full(grid.slot(slot))
        job, does = ("replace", "change them too") if is_full else ("fill", "say why")
        console.note(f"no word survives the crossings; `clew crossword {job}` can {does}")
    return 0 if found else console.EXIT_STATUS["impossible"]


@click.command(
    epilog=console.example(
        'clew crossword match "c?o??" --limit 5', "clew crossword match --hides tot,kid --limit 5"
    )
)
@click.argument("pattern", required=False)
@_phrase_option("--starts", "start with this word")
@_phrase_option("--ends", "end with this word")
@_phrase_option("--hides", "hide this word across a gap")
@shared.voice_options
@shared.list_options
@_limit
@_clues
@_language
@word_options.reading_options
@options.as_json
def match(
    pattern: str | None,
    vocabulary: shared.Lists,
    clue_files: tuple[str, ...],
    voice: shared.Voice,
    language: str | None,
    reading: Reading,
    **settings: Any,
) -> None:
    """The words that fit a pattern, best first: ? is one letter, and * any number.

    For a theme of your own, it finds phrases that start with a word, end with it, or hide it. Each
    is shown as `make` takes it, with its length. A PATTERN then narrows them down.
    """
    sought = {
        name: word_options.names_in(settings.pop(name)) for name in ("starts", "ends", "hides")
    }
    seeks_phrases = any(sought.values())
    if pattern is None and not seeks_phrases:
        raise click.UsageError("give a PATTERN, or --starts, --ends or --hides")
    bank = _bank(voice, language, [pattern or ""])
    keeps_to_bank = any(voice) or seeks_phrases or bank.language != "en"
    words = vocabulary.read(reading, bank if keeps_to_bank else None)
    pattern = "*" if pattern is None else pattern
    found = crossword.match(vocabulary.spelling.suited_to([pattern]).capitals(pattern), words)
    written = None
    if seeks_phrases:
        phrases = crossword.phrases(list_of(dict(found)), bank=bank, **sought)
        found = [(phrase.word, phrase.score) for phrase in phrases]
        written = {phrase.word: phrase.written for phrase in phrases}
    clues = shared.read_clues(clue_files, reading, vocabulary.spelling, voice)
    _show(found, words, clues, bank=bank, written=written, **settings)
    if not found:
        console.note("no word matches")


@click.command(epilog=console.example("clew crossword check examples/ring.xd"))
@click.argument("file")
@click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    help="Whose rules to judge by (default: as the grid looks).",
)
@click.option(
    "--words", "lists", multiple=True, metavar="LIST", help="Judge the entries by this word list."
)
@click.option(
    "--min-score",
    "weak_below",
    type=int,
    default=WEAK_BELOW,
    metavar="N",
    help=f"An entry that scores less is weak (default: {WEAK_BELOW}).",
)
@word_options.reading_options
@options.as_json
def check(
    file: str, lists: tuple[str, ...], reading: Reading, as_json: bool, **settings: Any
) -> None:
    """Report on a puzzle as an editor would: its counts, its pattern, its entries and its clues."""
    puzzle = crossword.read(file, encoding=reading.encoding)
    vocabulary = shared.Lists(lists=lists, min_score=None, bans=(), spelling=Spelling())
    words = vocabulary.read(reading) if lists else None
    report = crossword.check(puzzle, words, **settings)
    print(console.json_line(report) if as_json else report)
