"""What a user asks `make` for, checked, in a form that can be sent to another process."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from clew import text
from clew.crossword.design.rules import SHORTEST, Rules
from clew.crossword.design.theme import MOST_THEME_TRIALS
from clew.crossword.editing.clueing import Cluer
from clew.crossword.formats.bank import bank_words
from clew.crossword.formats.word_lists import Vocabulary, is_english, word_list
from clew.crossword.spelling import Spelling, spell_answer
from clew.errors import InputError

Theme = Iterable[str] | Mapping[str, str]


class ThemeError(InputError):
    """A theme word that cannot be used. `word` is as it was given, to find its line by."""

    word = ""


class Recipe(NamedTuple):
    rules: Rules
    scores: dict[str, int] | None  # None for the bank's own
    theme: tuple[str, ...]
    own: dict[str, tuple[str, str]]  # the written form and clue of each entry that the user gave
    seed: int
    timeout: float | None
    is_english: bool

    def cluer(self) -> Cluer:
        return Cluer(self.rules.style, self.own, self.is_english)

    def vocabulary(self) -> Mapping[str, int]:
        return bank_words(self.rules.style) if self.scores is None else self.scores


def check_built_in(language: str | None) -> None:
    """Refuse to use Clew's own words for a puzzle in another language."""
    if language not in (None, "en"):
        raise InputError(
            f"Clew's own words and clues are English, not {language!r}",
            hint="give a word list in that language with --words, and its clues with --clues;"
            " or --words bank for an English puzzle",
        )


def _spelt(written: str, alphabet: set[str], language: str | None) -> str:
    """A word as the grid will have it. It keeps its accents only if the list has them."""
    entry = spell_answer(written, Spelling(language))
    if alphabet.issuperset(entry):
        return entry
    folded = spell_answer(written, Spelling(language, folds_accents=True))
    return folded if alphabet.issuperset(folded) else entry


def _entry(written: str, alphabet: set[str], language: str | None, rules: Rules) -> str:
    """A theme word's entry, if it can be one."""
    if not isinstance(written, str):
        raise InputError(f"a theme word must be text, not {written!r}")
    plain = text.plain(text.of(written).content).replace("/", "").strip()
    entry = _spelt(plain, alphabet, language)
    shown = text.excerpt(written)
    if not entry.isalpha():
        hint = "spell out numbers and signs, as in 'rock and roll'"
        raise ThemeError(f"the theme word {shown} must be made of letters", hint=hint)
    if len(entry) < SHORTEST:
        raise ThemeError(
            f"the theme word {shown} is too short: an entry has at least three letters"
        )
    if len(entry) > max(rules.height, rules.width):
        raise ThemeError(
            f"the theme word {shown} has {len(entry)} letters,"
            f" and the grid is only {rules.height}x{rules.width}",
            hint="give a larger --size, or split it in two",
        )
    return entry


def recipe_for(
    theme: Theme,
    words: Vocabulary,
    clues: Mapping[str, str] | None,
    rules: Rules,
    seed: int,
    timeout: float | None,
    language: str | None,
) -> Recipe:
    """Check a request. A theme word's own clue comes before one from `clues`."""
    if isinstance(theme, str):
        raise InputError("expected theme words, not one string", hint="put it in a list")
    given = dict(theme) if isinstance(theme, Mapping) else dict.fromkeys(theme, "")
    if len(given) > MOST_THEME_TRIALS:
        raise InputError(
            f"there may be at most {MOST_THEME_TRIALS} theme words", hint="put them in a word list"
        )
    if words is None:
        check_built_in(language)
    scores = None if words is None else dict(word_list(words).items())
    if scores == {}:
        raise InputError("the word list is empty")
    alphabet = set("".join(bank_words(rules.style) if scores is None else scores))
    in_english = scores is None or is_english(scores)
    if in_english:
        language = None  # it is only that of the headings
    elif "İ" in alphabet:
        language = "tr"
    own = {_spelt(word, alphabet, language): (word, clue) for word, clue in (clues or {}).items()}
    entries = []
    for written, clue in given.items():
        try:
            entry = _entry(written, alphabet, language, rules)
        except ThemeError as error:
            error.word = written
            raise
        listed_as, listed_clue = own.get(entry, (written, ""))
        if written.isalpha():  # a list of clues may know its spaces
            written = listed_as
        own[entry] = written, clue or listed_clue
        entries.append(entry)
    return Recipe(
        rules=rules,
        scores=scores,
        theme=tuple(dict.fromkeys(entries)),
        own=own,
        seed=seed,
        timeout=timeout,
        is_english=in_english,
    )
