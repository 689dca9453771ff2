"""What a user asks for, and the words that it comes to."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from numpy.typing import ArrayLike

from clew.errors import InputError, one_of, warn, whole_number
from clew.messages import Message, Option
from clew.rng import Random
from clew.text import listed
from clew.words.bank import ENOUGH_FOR_CHILDREN, LEVELS, Bank, Level, bank_for_topic, languages
from clew.words.spelling import FOLDED, Spelling, spell_answer
from clew.wordsearch.generate._nesting import nests_of
from clew.wordsearch.generate._shapes import Size
from clew.wordsearch.puzzle import MAX_WORDS, Letters, WordSearch, letters_of

TOPIC_WORDS = {"child": 12, "easy": 18, "hard": 24}  # unless the user says how many
SHORTEST_CHOSEN = {"child": 3, "easy": 4, "hard": 4}  # letters
LONGEST_CHOSEN = {"child": 9, "easy": 13, "hard": 15}


class Request(NamedTuple):
    """The arguments of `generate`. Each word comes with its clue.

    As far as can be, the words and the letters of an `earlier` puzzle stay where they are.
    """

    words: Mapping[str, str] = {}
    topic: str | None = None
    level: Level = "easy"
    size: Size | None = None
    mask: ArrayLike | str | None = None
    take: int | None = None
    ban: Collection[str] = ()
    clues: bool = False
    lower_case: bool = False
    message: str = ""
    title: str = ""
    language: str | None = None
    region: str | None = None
    fold_accents: bool = False
    earlier: WordSearch | None = None

    def bank(self) -> Bank:
        """That of the user's words, if they show one; or else that of the language."""
        if self.language and self.language not in languages() and not self.words:
            cause = f"Clew has no words of its own in {self.language!r}"
            raise InputError(cause, hint="give a list of words in that language")
        usual = bank_for_topic(self.topic, self.words, self.language)
        level: Level = "child" if self.level == "child" else "easy"
        return replace(usual, level=level, topic=self.topic, region=self.region or usual.region)

    def its_spelling(self) -> Spelling:
        """A bank's entries have no accents, so the words beside them have none."""
        if self.topic:
            return Spelling(self.bank().language, folds_accents=True)
        return Spelling(self.language, self.fold_accents).suited_to(self.words)


def checked(request: Request) -> Request:
    one_of("the level", request.level, LEVELS)
    for name, value in [("a word", word) for word in request.words] + [
        ("the message", request.message),
        ("the title", request.title),
    ]:
        if not isinstance(value, str):
            raise InputError(f"{name} must be text, not {value!r}")
    if request.take is not None:
        whole_number("the number of words to take", request.take, 1, MAX_WORDS)
    elif len(request.words) > MAX_WORDS:
        raise InputError(
            f"{len(request.words):,} words is past the limit of {MAX_WORDS} for a word search",
            hint=Message(Option("take"), " picks some of them"),
        )
    if request.topic is not None and len(request.bank().topic_entries) < ENOUGH_FOR_CHILDREN:
        hint = Message(Option("crossword.topics"), " ", Option("level", "child"), " lists those")
        raise InputError(f"the topic {request.topic} is not written for children", hint=hint)
    return request


def with_any_topic(request: Request, used: Counter[str], random: Random) -> Request:
    """A request that has no words and no topic gets one of the least `used` topics."""
    if request.words or request.topic is not None:
        return request
    banks = request.bank().on_each_topic()
    random.shuffle(banks)
    banks.sort(key=lambda bank: used[str(bank.topic)])
    for bank in banks:
        if len(bank.topic_entries) >= ENOUGH_FOR_CHILDREN:
            used[str(bank.topic)] += 1
            return request._replace(topic=bank.topic)
    raise InputError(f"the {request.bank().name} bank has no topics", hint="give a list of words")


def _apart(one: Letters, other: Letters) -> bool:
    return not any(nests_of(one, other)) and not any(nests_of(other, one))


def chosen_words(request: Request, side: int, used: Counter[str], random: Random) -> list[str]:
    """Words as they are written, the least `used` first, of which none lies inside another.

    They are the topic's, to go beside the user's own; or else the user's, to take some of.
    """
    spelling = request.its_spelling()
    if request.topic:
        bank = request.bank()
        words = [str(bank.written(entry)) for entry in bank.topic_entries]
        lengths = range(
            SHORTEST_CHOSEN[request.level], min(side, LONGEST_CHOSEN[request.level]) + 1
        )
        taken = [letters_of(word, spelling, request.lower_case) for word in request.words]
        count = (request.take or TOPIC_WORDS[request.level]) - len(taken)
    else:
        words = list(request.words)
        lengths = range(2, side + 1)
        taken = []
        count = request.take or len(words)
    banned = {spell_answer(word, FOLDED) for word in request.ban}
    random.shuffle(words)
    words.sort(key=lambda word: used[word.upper()])
    chosen: list[str] = []
    for word in words:
        if len(chosen) >= count:
            break
        letters = letters_of(word, spelling, request.lower_case)
        is_welcome = len(letters) in lengths and spell_answer(word, FOLDED) not in banned
        if is_welcome and all(_apart(letters, other) for other in taken):
            chosen.append(word)
            taken.append(letters)
    return chosen


def clues_for(request: Request, words: list[str], random: Random) -> dict[str, str]:
    """If clues were asked for, the user's; or else one of the bank's that shows no other word."""
    if not request.clues:
        return dict.fromkeys(words, "")
    clues = {word: request.words.get(word, "") for word in words}
    if all(clues.values()):
        return clues
    bank = request.bank()
    entries = {word: spell_answer(word, FOLDED) for word in words}
    answers = set(entries.values())
    if request.topic or bank.speaks(answers):
        for word in words:
            options = list(bank.clues(word))
            random.shuffle(options)
            options.sort(key=lambda clue: len(bank.stemmer.of_clue(clue) & answers))
            clues[word] = clues[word] or next(iter(options), "")
    if bare := [word for word in words if not clues[word]]:
        warn(f"there is no clue for {listed(bare)}, so the list shows the word itself")
    return clues
