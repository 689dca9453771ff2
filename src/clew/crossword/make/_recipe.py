"""A request, checked, in a form that can be sent to another process."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from clew import text
from clew.crossword import references
from clew.crossword.banks import wording_of
from clew.crossword.design.placed import frame_round, placed_entries
from clew.crossword.editing.clueing import Cluer
from clew.crossword.editing.topical import check_topic, named_in_topic
from clew.crossword.make._given import Given, Speller, check_length, check_letters, theme_error
from clew.crossword.make._request import LARGEST_SIDE, Request
from clew.crossword.puzzle import Crossword
from clew.crossword.recast.solution_word import NO_SOLUTION_WORD, check_solution_word
from clew.crossword.rules import LONG, Rules
from clew.errors import InputError
from clew.messages import Message, Option
from clew.words.bank import Bank

if TYPE_CHECKING:
    from clew.crossword.arrowword.room import Room

MEMORABLE = LONG - 1  # letters; a solver notices when an entry this long comes again
FEWEST_USES = 10  # of a letter in a foreign list, for it to be part of the alphabet


class Recipe(NamedTuple):
    """A request with its words as entries. `rules` are for its size, or else the usual one."""

    request: Request
    rules: Rules
    placed: tuple[str, ...]  # in the request's grid
    theme: tuple[str, ...]  # the rest that must go in, with any revealer last
    revealer: str | None
    also: tuple[str, ...]
    given: dict[str, Given]  # by entry
    user_clues: dict[str, tuple[str, str]]  # each entry's written form and clue
    banned: frozenset[str]
    bank: Bank
    is_foreign: bool  # whether the words are in another language than the bank's
    solution_word: str = ""
    room: "Room | None" = None  # in a square, if it is an arrowword that has clues

    @property
    def has_free_size(self) -> bool:
        """Whether it may grow to hold its words. An arrowword's is set by its paper."""
        is_unset = self.request.size is None and self.request.grid is None
        return is_unset and self.rules.style != "arrowword"

    @property
    def keeps_order(self) -> bool:
        """Whether its theme should run across, in the order given."""
        return not self.request.any_order and self.rules.style != "arrowword"

    def cluer(self) -> Cluer:
        spent = {
            wording_of(clue) for puzzle in self.request.avoid for clue in puzzle.clues.values()
        }
        brief = self.request.has_little_room
        return Cluer(
            self.bank,
            self.user_clues,
            foreign=self.is_foreign,
            spent=spent,
            brief=brief,
            room=self.room,
        )

    def vocabulary(self) -> Mapping[str, int]:
        """The words to fill with."""
        usual = self.bank.codeword_words if self.request.form == "codeword" else self.bank.words
        scores = usual if self.request.words is None else self.request.words
        unwelcome = self.unwelcome()
        if self.room:
            unwelcome |= self.cluer().too_wordy(scores)
        if unwelcome:
            return {word: score for word, score in scores.items() if word not in unwelcome}
        return scores

    def wanted_letters(self) -> str:
        """Those that the grid should have: a codeword's whole alphabet, or a solution word's."""
        if self.request.form != "codeword":
            return self.solution_word
        if not self.is_foreign:
            return self.bank.alphabet
        uses = Counter("".join(self.request.words or ()))
        return "".join(sorted(letter for letter in uses if uses[letter] >= FEWEST_USES))

    def unwelcome(self) -> frozenset[str]:
        """The banned words, any that name the topic, and the long entries of puzzles to avoid."""
        stale = (answer for answer in self.earlier_answers() if len(answer) >= MEMORABLE)
        return self.banned.union(
            stale, named_in_topic(self.bank), filter(None, [self.solution_word])
        )

    def earlier_answers(self) -> list[str]:
        return [puzzle.answer(slot) for puzzle in self.request.avoid for slot in puzzle.slots]


def _check_fits(word: Given, rules: Rules) -> None:
    side = max(rules.height, rules.width)
    if len(word.entry) > side:
        cause = f"has {len(word.entry)} letters, and the grid is only {rules.height}x{rules.width}"
        hint = Message("give a larger ", Option("size"), ", or split it in two")
        hint = Message(hint, Message("; to leave out what does not fit, use ", Option("also")))
        raise theme_error(word.typed, cause, hint if side < LARGEST_SIDE else "split it in two")


def _check_references(words: Iterable[Given], sure: Iterable[str]) -> None:
    """A clue may refer only to a word that is sure to be in the grid."""
    keys = set(map(references.key_of, sure))
    for word in words:
        for answer in references.BY_ANSWER.findall(word.clue):
            if answer.isupper() and references.key_of(answer) not in keys:
                cause = f"has a clue that refers to {text.excerpt(answer)}, which is no theme word"
                raise theme_error(word.typed, cause, "correct it, or add it to the theme")


def _merged(words: Iterable[Given]) -> dict[str, Given]:
    """By entry. A word that is given twice has the first clue and circles that it was given."""
    given: dict[str, Given] = {}
    for word in words:
        first = given.setdefault(word.entry, word)
        given[word.entry] = first._replace(
            clue=first.clue or word.clue, circles=first.circles or word.circles
        )
    return given


def _user_clues(
    request: Request, given: Iterable[Given], speller: Speller
) -> dict[str, tuple[str, str]]:
    """A given word's own clue comes before one from the request's `clues`."""
    clues = {speller.entry(word): (word, clue) for word, clue in request.clues.items()}
    for word in given:
        listed_as, listed_clue = clues.get(word.entry, (word.written, ""))
        written = listed_as if word.written.isalpha() else word.written  # which may know its spaces
        clues[word.entry] = written, word.clue or listed_clue
    return clues


def _placed(puzzle: Crossword | None) -> list[Given]:
    """The entries that a grid has already, with any clues."""
    if puzzle is None:
        return []
    clues = {puzzle.answer(slot): puzzle.clues.get(slot.name, "") for slot in puzzle.slots}
    entries = placed_entries(puzzle.grid).values()
    return [Given(entry, entry, entry, clues.get(entry, ""), ()) for entry in entries]


def _solution_word(request: Request, speller: Speller) -> str:
    if not request.solution_word:
        return ""
    check_solution_word(request.solution_word)
    if request.form == "codeword":
        raise InputError(NO_SOLUTION_WORD)
    letters = speller.entry(request.solution_word)
    if foreign := sorted(set(letters) - speller.alphabet):
        raise InputError(
            f"no word of the list has {text.listed(foreign, last='or')}, for the solution word"
        )
    return letters


def _room(request: Request, rules: Rules, bank: Bank) -> "Room | None":
    if rules.style != "arrowword" or request.form:
        return None
    from clew.crossword.arrowword.room import room_for

    return room_for(rules.height, rules.width, request.page(), bank)


def recipe_for(request: Request) -> Recipe:
    """Check a request."""
    scores = request.words
    if scores == {}:
        raise InputError("the word list is empty")
    language = request.language
    bank = request.its_bank()
    check_topic(bank)
    alphabet = frozenset("".join(bank.words if scores is None else scores))
    is_foreign = scores is not None and not bank.speaks(scores)
    if is_foreign and (bank.topic or request.themed):
        cause = f"Clew's themes and topics are in {bank.name}, and this word list is not"
        raise InputError(cause, hint=Message("leave out ", Option("words")))
    if not is_foreign:
        language = bank.language  # any other is only that of the headings
    elif "İ" in alphabet:
        language = "tr"
    speller = Speller(alphabet, language)
    theme = [speller.given(word, clue) for word, clue in request.theme.items()]
    revealer = None if request.revealer is None else speller.given(request.revealer)
    theme += [revealer] if revealer else []
    also = [speller.given(word, clue) for word, clue in request.also.items()]
    for word in [*theme, *also]:
        check_letters(word)
    rules = request.rules(request.its_size(max((len(word.entry) for word in theme), default=0)))
    for word in theme:
        check_length(word)
        _check_fits(word, rules)
    if request.grid is not None:
        frame_round(request.grid.grid, rules)  # to refuse now what cannot be built on
    in_the_grid = _placed(request.grid)
    placed = tuple(word.entry for word in in_the_grid)
    given = _merged([*theme, *in_the_grid, *also])
    required = list(dict.fromkeys(word.entry for word in theme if word.entry not in placed))
    last = revealer.entry if revealer and revealer.entry in required else None
    _check_references(given.values(), [*placed, *required])
    return Recipe(
        request=request,
        rules=rules,
        placed=placed,
        theme=tuple(sorted(required, key=lambda entry: entry == last)),
        revealer=last,
        also=tuple(entry for entry in given if entry not in placed and entry not in required),
        given=given,
        user_clues=_user_clues(request, given.values(), speller),
        banned=frozenset(map(speller.entry, request.ban)),
        bank=bank,
        is_foreign=is_foreign,
        solution_word=_solution_word(request, speller),
        room=_room(request, rules, bank),
    )
