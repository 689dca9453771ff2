"""What a user asks `replace` for, checked, and turned into terms."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from clew.crossword.banks import bank_of
from clew.crossword.editing.clueing import cluer_for, is_foreign
from clew.crossword.editing.holding import (
    KEPT,
    THEMED,
    as_in_the_grid,
    has_users_clue,
    holders,
    marked_squares,
    setters_entries,
    slots_named,
)
from clew.crossword.editing.topical import named_in_topic
from clew.crossword.fill.lexicon import lexicon_of
from clew.crossword.grid import Cell, Slot
from clew.crossword.puzzle import Crossword
from clew.crossword.replace._choice import Choice, check_together, choice_for
from clew.crossword.replace._terms import Terms
from clew.errors import InputError
from clew.messages import Message, Option
from clew.words import Bank, WordList
from clew.words.scored import DEFAULT_SCORE, list_of

TOPICAL = "one of the topic's"
TOPICAL_LEAD = 10  # points of score
Names = str | Slot | Iterable[str | Slot]
Entries = Names | Mapping[str, str | None]


class Request(NamedTuple):
    """The arguments of `replace`. The letters in the `typed` squares are the user's own."""

    puzzle: Crossword
    entries: Mapping[str, str | None]
    words: WordList | None = None
    keep: tuple[str, ...] = ()
    unlock: tuple[str, ...] = ()
    ban: tuple[str, ...] = ()
    min_score: int | None = None
    same_blocks: bool = False
    bank: Bank | None = None
    seed: int = 0
    typed: frozenset[Cell] = frozenset()
    topic_gives_way: bool = False

    def its_bank(self) -> Bank:
        return self.bank or bank_of(self.puzzle)

    def vocabulary(self, bank: Bank) -> WordList:
        """The user's words; or for a puzzle with clues, those that its bank can clue."""
        if self.words is not None:
            return self.words
        if bank.level == "child":
            return _in_every_region(bank)
        return bank.words if self.puzzle.clues or bank.level != "easy" else bank.full_list


def _in_every_region(bank: Bank) -> WordList:
    """A child's lattice may be of any region, and its few plain clues seldom tell which."""
    editions = [edition.words for edition in bank.in_each_region()]
    scores = bank.words.items()
    return list_of(
        {word: score for word, score in scores if all(word in each for each in editions)}
    )


def names_in(names: Names) -> tuple[str, ...]:
    """One answer or slot, or several, each as text."""
    if isinstance(names, Slot | str) or not isinstance(names, Iterable):
        names = [names]
    texts = tuple(name.name if isinstance(name, Slot) else name for name in names)
    for name in texts:
        if not isinstance(name, str):
            raise InputError(f"expected an answer or a slot, not {name!r}")
    return texts


def _wanted(request: Request) -> dict[Slot, Choice | None]:
    """The slots that must change, each with any word that was chosen for it."""
    puzzle = request.puzzle
    wanted: dict[Slot, Choice | None] = {}
    for name, typed in request.entries.items():
        for slot in slots_named(puzzle, [name]):
            if not puzzle.grid.is_full(slot):
                hint = Message("fill it with ", Option("crossword.fill"))
                raise InputError(f"{slot.name} has no whole entry to replace", hint=hint)
            wanted[slot] = wanted.get(slot) if typed is None else choice_for(puzzle, slot, typed)
    if not wanted:
        raise InputError("name an entry to replace")
    for word in request.ban:
        wanted |= {slot: None for slot in holders(puzzle, word) if slot not in wanted}
    check_together(puzzle, {slot: choice for slot, choice in wanted.items() if choice})
    return wanted


def _holders(
    request: Request, wanted: Mapping[Slot, object], known: Mapping[str, int], bank: Bank
) -> dict[Slot, str]:
    """The entries that stay. One that is only thought to be the setter's may go if it is named."""
    puzzle = request.puzzle
    kept = slots_named(puzzle, request.keep)
    unlocked = slots_named(puzzle, request.unlock)
    for slot in kept:
        if slot in wanted or slot in unlocked:
            raise InputError(f"{slot.name} cannot be both kept and changed")
    chosen = setters_entries(puzzle, known, bank)
    staying = {
        slot: sign
        for slot, sign in chosen.items()
        if slot not in unlocked and (slot not in wanted or sign in (THEMED, KEPT))
    }
    for slot in list(staying):
        if _is_the_topics(puzzle, slot, bank):
            staying[slot] = TOPICAL
            if slot in wanted or request.topic_gives_way:
                del staying[slot]
    return staying | dict.fromkeys(kept, KEPT)


def _is_the_topics(puzzle: Crossword, slot: Slot, bank: Bank) -> bool:
    """Whether Clew chose an entry from a topic, and the user has not made it their own."""
    answer = puzzle.answer(slot)
    is_topical = answer in bank.topic_entries and answer not in puzzle.kept
    return is_topical and not has_users_clue(puzzle, slot, bank)


def _topic_first(words: WordList, bank: Bank) -> WordList:
    """A list in which any entries of a bank's topic have the best score."""
    if not bank.topic:
        return words
    scores = dict(words.items())
    best = max(scores.values()) + TOPICAL_LEAD
    return list_of(scores | {entry: best for entry in bank.topic_entries if entry in scores})


def _marked(request: Request) -> frozenset[Cell]:
    """The squares that keep their letters, whatever entries they are in."""
    puzzle = request.puzzle
    unlocked = {cell for slot in slots_named(puzzle, request.unlock) for cell in slot.cells}
    going = {cell for slot in slots_named(puzzle, request.entries) for cell in slot.cells}
    marked = marked_squares(puzzle) | request.typed | (set(puzzle.solution_cells) - going)
    lettered = {(row, col) for row, col in marked if puzzle.grid.rows[row][col].isalpha()}
    return frozenset(lettered - unlocked).union(puzzle.rebus)


def terms_for(request: Request) -> Terms:
    """Check a request."""
    puzzle = request.puzzle
    bank = request.its_bank()
    wanted = _wanted(request)
    foreign = is_foreign(puzzle.grid, bank)
    if foreign and request.words is None:
        hint = Message("give the puzzle's word list with ", Option("words"))
        raise InputError(f"most of these answers are not {bank.name}", hint=hint)
    words = request.vocabulary(bank)
    cluer = cluer_for(puzzle, bank, foreign=foreign)
    answers = [puzzle.answer(slot) for slot in puzzle.slots if puzzle.grid.is_full(slot)]
    known = _scores(answers, words, None if foreign else bank)
    low, high = lexicon_of(words).score_range
    unlisted = min(max(DEFAULT_SCORE, low), high)
    staying = _holders(request, wanted, known, bank)
    kept = map(puzzle.answer, slots_named(puzzle, request.keep))
    too_wordy = cluer.too_wordy(words).difference(answers) if puzzle.clue_squares else set()
    unwanted = [*puzzle.rejected, *named_in_topic(bank), *map(puzzle.answer, wanted)]
    return Terms(
        puzzle=replace(puzzle, kept=(*puzzle.kept, *kept)),
        wanted=wanted,
        holders=staying,
        marked=_marked(request),
        lexicon=lexicon_of(_topic_first(words.without(too_wordy) if too_wordy else words, bank)),
        scores={answer: known.get(answer, unlisted) for answer in answers},
        barred=frozenset([*unwanted, *(as_in_the_grid(puzzle, word) for word in request.ban)]),
        min_score=request.min_score,
        bank=bank,
        cluer=cluer,
    )


def _scores(answers: list[str], words: WordList, bank: Bank | None) -> dict[str, int]:
    """The score of each answer that is in a list, or else among a bank's other words."""
    scores = {}
    for answer in answers:
        if answer in words:
            scores[answer] = words[answer]
        elif bank and answer in bank.full_list:
            scores[answer] = bank.full_list[answer]
    return scores
