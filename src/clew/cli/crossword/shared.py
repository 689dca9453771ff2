"""What the crossword commands share: the options for words and for clues."""

import functools
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from clew import crossword, text
from clew.cli import console
from clew.cli.options import F
from clew.cli.word_options import columns_option, fold_accents_option, level_option, names_a_file
from clew.crossword import Crossword, WordList
from clew.crossword.banks import bank_of, steered
from clew.crossword.fill.lexicon import best_score
from clew.crossword.puzzle import shown_letters
from clew.crossword.recast import FORMS, Form
from clew.errors import InputError
from clew.words.bank import Bank, Level
from clew.words.clue_lists import Reading
from clew.words.spelling import Spelling, spell, spell_answer


class Voice(NamedTuple):
    """The options that choose among the bank's words and clues."""

    level: Level | None = None
    topic: str | None = None
    region: str | None = None

    def of(self, bank: Bank) -> Bank:
        return steered(bank, *self)


def voice_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--level` and `--region`. The command is given them, and any `--topic`, as one
    argument, `voice`."""

    @level_option()
    @click.option(
        "--region",
        metavar="us|uk",
        help="Whose spelling, words and clues the bank gives (default: as suits the style).",
    )
    @functools.wraps(function)
    def command(level: Level | None, region: str | None, **arguments: Any) -> Any:
        voice = Voice(level, arguments.pop("topic", None), region and region.lower())
        return function(voice=voice, **arguments)

    return command


form_option = click.option(
    "--as",
    "form",
    type=click.Choice(FORMS, case_sensitive=False),
    help="Make it a puzzle with no clues, and the fewest starting letters; --level gives more.",
)


def note_starters(puzzle: Crossword, form: Form | None, level: Level | None) -> None:
    """Say what a codeword or a fill-in shows its solver."""
    if form is None:
        return
    letters = sorted(shown_letters(puzzle))
    shown = text.counted(len(letters if puzzle.code else puzzle.shown), "starting letter")
    which = f" ({', '.join(letters)})" if puzzle.code and letters else ""
    more = "" if level in ("child", "easy") else "; --level easy or child gives more"
    console.note(f"{form} with {shown}{which} and one solution{more}")


def _is_built_in(name: str, built_in: str = "english") -> bool:
    """Whether a name means one of Clew's own lists. A file of that name comes first."""
    return name == built_in and not Path(name).is_file()


def _read_words(name: str, reading: Reading, spelling: Spelling) -> WordList:
    return crossword.read_words(
        name,
        encoding=reading.encoding,
        sheet=reading.sheet,
        fold_accents=spelling.folds_accents,
        language=spelling.language,
    )


def read_puzzle(name: str, reading: Reading, spelling: Spelling) -> Crossword:
    """A crossword from any file, with its accents off if the words are to have none."""
    puzzle = crossword.read(name, encoding=reading.encoding)
    if not spelling.folds_accents:
        return puzzle
    return replace(puzzle, grid=puzzle.grid.folded(spelling.suited_to(puzzle.grid.rows)))


def words_in(value: str, reading: Reading, spelling: Spelling) -> list[str]:
    """The words that an option gives: as `cat,dog`, or in the file that it names."""
    if names_a_file(value):
        return list(_read_words(value, reading, spelling))
    spelling = spelling.suited_to([value])
    return [spell(word.replace(".", ""), spelling) for word in value.split(",") if word.strip()]


class Lists(NamedTuple):
    """The options that choose the words."""

    lists: tuple[str, ...]
    min_score: int | None
    bans: tuple[str, ...]
    spelling: Spelling

    def _read_list(self, name: str, reading: Reading, bank: Bank | None) -> WordList:
        if _is_built_in(name):
            return crossword.read_words()
        if _is_built_in(name, "bank"):
            return (bank or Bank()).words
        return _read_words(name, reading, self.spelling)

    def banned(self, reading: Reading) -> list[str]:
        return [word for ban in self.bans for word in words_in(ban, reading, self.spelling)]

    def read(self, reading: Reading, bank: Bank | None = None) -> WordList:
        """The merged lists, less the words that are banned."""
        words = self.merged(reading, bank)
        return words.without(self.banned(reading)) if self.bans else words

    def merged(self, reading: Reading, bank: Bank | None = None) -> WordList:
        """The lists merged, less the words that score too little.

        With no list named, it is that of any `bank`, or else the built-in one.
        """
        if self.lists:
            lists = (self._read_list(name, reading, bank) for name in self.lists)
            words = functools.reduce(operator.or_, lists)
        else:
            words = bank.words if bank else crossword.read_words()
        if self.min_score is not None:
            if (best := best_score(words)) < self.min_score:
                raise InputError(
                    f"no word scores {self.min_score} or more; the best score is {best}"
                )
            words = words.at_least(self.min_score)
        return words


def list_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options for the words. The command is given them all as one argument,
    `vocabulary`."""

    @click.option(
        "--words",
        "lists",
        multiple=True,
        metavar="LIST",
        help="A word list; 'english' is the built-in one, and 'bank' its entries that have clues."
        " Repeat it: later lists override.",
    )
    @click.option("--min-score", type=int, metavar="N", help="Use no word that scores less.")
    @click.option(
        "--ban",
        "bans",
        multiple=True,
        metavar="WORDS",
        help="Never use these: A,B,C or a file.txt.",
    )
    @fold_accents_option
    @functools.wraps(function)
    def command(
        lists: tuple[str, ...],
        min_score: int | None,
        bans: tuple[str, ...],
        fold_accents: bool,
        **arguments: Any,
    ) -> Any:
        spelling = Spelling(arguments.get("language"), fold_accents)
        vocabulary = Lists(lists, min_score, bans, spelling)
        return function(vocabulary=vocabulary, **arguments)

    return command


class Clues(NamedTuple):
    """What `--clues` gives: the user's own by their answers, and perhaps the bank's."""

    user_clues: dict[str, str]
    has_bank: bool
    spelling: Spelling
    voice: Voice

    def attach(self, puzzle: Crossword, seed: int | None) -> Crossword:
        """The user's clues replace any that were there; the bank's go only where there is none."""
        answers = {puzzle.whole_answer(slot) for slot in puzzle.slots}
        unused = [
            word for word in self.user_clues if spell_answer(word, self.spelling) not in answers
        ]
        folded = self.spelling._replace(folds_accents=True)
        accented = [word for word in unused if spell_answer(word, folded) in answers]
        if accented and bank_of(puzzle).speaks(answers):  # whose grids have no accents
            puzzle = with_clues(puzzle, {word: self.user_clues[word] for word in accented}, folded)
            unused = [word for word in unused if word not in accented]
        if self.user_clues and len(unused) == len(self.user_clues):
            console.note("note: --clues has no clue for any answer in this grid")
        elif 0 < 2 * len(unused) <= len(self.user_clues):  # so it was written for this grid
            console.note(f"note: in --clues, but not in the grid: {text.listed(unused)}")
        puzzle = with_clues(puzzle, self.user_clues, self.spelling)
        if self.has_bank:
            bank = self.voice.of(bank_of(puzzle))
            puzzle = crossword.add_clues(puzzle, level=self.voice.level, bank=bank, seed=seed or 0)
        return puzzle


def with_clues(puzzle: Crossword, clues: dict[str, str], spelling: Spelling) -> Crossword:
    return puzzle.with_clues(clues, fold_accents=spelling.folds_accents, language=spelling.language)


def read_clues(
    names: Sequence[str], reading: Reading, spelling: Spelling, voice: Voice | None = None
) -> Clues:
    """The lists that `--clues` names. A later list's clue replaces an earlier one's.

    To choose a level or a topic is to ask for the bank's clues too.
    """
    voice = voice or Voice()
    by_answer = {}
    for name in names:
        if not _is_built_in(name):
            clues = crossword.read_clues(name, **reading._asdict())
            spelling = spelling.suited_to(clues)
            for written, clue in clues.items():
                answer = spell_answer(written, spelling)
                if clue or answer not in by_answer:
                    by_answer[answer] = written, clue
    has_bank = any(map(_is_built_in, names)) or voice.level is not None or voice.topic is not None
    return Clues(dict(by_answer.values()), has_bank, spelling, voice)


def clues_option(purpose: str) -> Callable[[F], F]:
    """Add `--clues`, and `--columns` to go with it."""
    clues = click.option("--clues", "clue_files", multiple=True, metavar="FILE", help=purpose)
    return lambda function: clues(columns_option(function))


attach_clues = clues_option("Attach a list's clues by their answers; 'english' is Clew's own bank.")
