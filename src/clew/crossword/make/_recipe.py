"""What a user asks `make` for, checked, in a form that can be sent to another process."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from clew import text
from clew.crossword.banks import bank_or_english
from clew.crossword.design.theme import MOST_THEME_TRIALS
from clew.crossword.editing.clueing import Cluer
from clew.crossword.rules import SHORTEST, Rules
from clew.errors import InputError
from clew.messages import Message, Option
from clew.words.bank import Bank
from clew.words.spelling import Spelling, spell_answer
from clew.words.word_lists import Vocabulary, word_list

Theme = Iterable[str] | Mapping[str, str]


class ThemeError(InputError):
    """A theme word that cannot be used. `word` is as it was given, to find its line by."""

    word = ""


class Recipe(NamedTuple):
    rules: Rules
    scores: dict[str, int] | None  # None for the bank's own
    theme: tuple[str, ...]
    user_clues: dict[str, tuple[str, str]]  # each entry's written form and clue
    seed: int
    timeout: float | None
    bank: Bank
    is_foreign: bool  # whether the words are in another language than the bank's

    def cluer(self) -> Cluer:
        return Cluer(self.bank, self.user_clues, foreign=self.is_foreign)

    def vocabulary(self) -> Mapping[str, int]:
        return self.bank.words if self.scores is None else self.scores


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
            hint=Message("give a larger ", Option("size"), ", or split it in two"),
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
    bank: Bank | None,
) -> Recipe:
    """Check a request. A theme word's own clue comes before one from `clues`."""
    if isinstance(theme, str):
        raise InputError("expected theme words, not one string", hint="put it in a list")
    given = dict(theme) if isinstance(theme, Mapping) else dict.fromkeys(theme, "")
    if len(given) > MOST_THEME_TRIALS:
        raise InputError(
            f"there may be at most {MOST_THEME_TRIALS} theme words", hint="put them in a word list"
        )
    bank = bank or bank_or_english(rules.style, language, has_words=words is not None)
    scores = None if words is None else dict(word_list(words).items())
    if scores == {}:
        raise InputError("the word list is empty")
    alphabet = set("".join(bank.words if scores is None else scores))
    is_foreign = scores is not None and not bank.speaks(scores)
    if not is_foreign:
        language = bank.language  # any other is only that of the headings
    elif "İ" in alphabet:
        language = "tr"
    user_clues = {
        _spelt(word, alphabet, language): (word, clue) for word, clue in (clues or {}).items()
    }
    entries = []
    for written, clue in given.items():
        try:
            entry = _entry(written, alphabet, language, rules)
        except ThemeError as error:
            error.word = written
            raise
        listed_as, listed_clue = user_clues.get(entry, (written, ""))
        if written.isalpha():  # a list of clues may know its spaces
            written = listed_as
        user_clues[entry] = written, clue or listed_clue
        entries.append(entry)
    return Recipe(
        rules=rules,
        scores=scores,
        theme=tuple(dict.fromkeys(entries)),
        user_clues=user_clues,
        seed=seed,
        timeout=timeout,
        bank=bank,
        is_foreign=is_foreign,
    )
