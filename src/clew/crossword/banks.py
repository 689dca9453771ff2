"""Which bank a crossword's words and clues come from, if none is passed in."""

from clew.crossword.rules import STYLES, Style
from clew.errors import InputError, one_of
from clew.messages import Message, Option
from clew.words import Bank, WordList
from clew.words.bank import languages


def bank_for(style: Style, language: str = "en") -> Bank:
    """A language's bank. The British styles have its British spelling, if there is one."""
    bank = Bank(language)
    if one_of("the style", style, STYLES) != "american" and "uk" in bank.regions:
        return Bank(language, "uk")
    return bank


def bank_or_english(style: Style, language: str | None, has_words: bool) -> Bank:
    """The bank of a language. One that has none needs the user's words, which may be English."""
    if language in languages():
        return bank_for(style, str(language))
    if language and not has_words:
        words = Message("give a word list in that language with ", Option("words"))
        clues = Message(", and its clues with ", Option("clues"))
        english = Message("; or ", Option("bank"), " for an English puzzle")
        cause = f"Clew has no words and clues of its own in {language!r}"
        raise InputError(cause, hint=Message(words, clues, english))
    return bank_for(style)


def bank_words(style: Style = "american") -> WordList:
    """The English entries that Clew has clues for, spelt as suits a `style` of grid."""
    return bank_for(style).words


def clues_for(entry: str) -> tuple[str, ...]:
    """The English bank's clues for an `entry`, however it is spaced or capitalised."""
    return Bank().clues(entry)
