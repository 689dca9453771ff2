"""The words that a user gives: their entries, their circled squares and their clues."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from clew import text
from clew.crossword.circling import circled_positions, without_brackets
from clew.crossword.design.theme import MOST_THEME_TRIALS
from clew.crossword.rules import SHORTEST
from clew.errors import InputError
from clew.words.spelling import Spelling, spell_answer

Words = Iterable[str] | Mapping[str, str]


class ThemeError(InputError):
    """A theme word that cannot be used. `word` is as it was given, to find its line by."""

    word = ""


def theme_error(word: str, cause: str, hint: str | None = None) -> ThemeError:
    error = ThemeError(f"the theme word {text.excerpt(word)} {cause}", hint=hint)
    error.word = word
    return error


class Given(NamedTuple):
    """One word, as it was `typed`. It is `written` without brackets, which mark its `circles`."""

    entry: str
    typed: str
    written: str
    clue: str
    circles: tuple[int, ...]


class Speller(NamedTuple):
    """Spells words as the grid will have them. They keep accents only if the list has those."""

    alphabet: frozenset[str]
    language: str | None

    def entry(self, written: str) -> str:
        entry = spell_answer(written, Spelling(self.language))
        if self.alphabet.issuperset(entry):
            return entry
        folded = spell_answer(written, Spelling(self.language, folds_accents=True))
        return folded if self.alphabet.issuperset(folded) else entry

    def given(self, typed: str, clue: str = "") -> Given:
        plain = text.plain(text.of(typed).content).replace("/", "").strip()
        entry = self.entry(without_brackets(plain))
        circles = circled_positions(plain, self.entry)
        return Given(entry, typed, without_brackets(typed), clue, circles)


def with_clues(words: Words) -> dict[str, str]:
    """Each of some words with its clue, which may be empty."""
    if isinstance(words, str):
        raise InputError("expected theme words, not one string", hint="put it in a list")
    clues = dict(words) if isinstance(words, Mapping) else dict.fromkeys(words, "")
    if len(clues) > MOST_THEME_TRIALS:
        cause = f"there may be at most {MOST_THEME_TRIALS} theme words"
        raise InputError(cause, hint="put them in a word list")
    for word in clues:
        if not isinstance(word, str):
            raise InputError(f"a theme word must be text, not {word!r}")
    return clues


def check_letters(word: Given) -> None:
    """Refuse a word that is not made of letters."""
    if set(word.entry) & set("()[]"):
        hint = "round brackets circle the letters in them, as in TOMA(TOT)ART"
        raise theme_error(word.typed, "has a stray bracket", hint)
    if not word.entry.isalpha():
        hint = "spell out numbers and signs, as in 'rock and roll'"
        raise theme_error(word.typed, "must be made of letters", hint)


def check_length(word: Given) -> None:
    if len(word.entry) < SHORTEST:
        raise theme_error(word.typed, "is too short: an entry has at least three letters")
