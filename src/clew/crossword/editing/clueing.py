"""Give entries their clues, so that none gives another answer away."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from clew.crossword.banks import bank_of, bank_of_grid, steered, style_of_puzzle, wording_of
from clew.crossword.editing.composing import Rank, composed
from clew.crossword.editing.holding import has_users_clue
from clew.crossword.grid import Grid, Slot
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword
from clew.crossword.references import with_references
from clew.crossword.rules import Style
from clew.errors import warn
from clew.rng import Random, seed_or_new
from clew.text import listed
from clew.words.bank import TOPIC, Bank, Clues, Level
from clew.words.spelling import Spelling, enumeration, spaced, spell_answer, with_lengths

if TYPE_CHECKING:
    from clew.crossword.arrowword.room import Room

CLUE_LINE = 24  # characters, in a narrow column


class Cluer:
    """Knows each entry's written form and its clues: the user's own, or else the bank's.

    `user_clues` maps an entry to its written form and its clue, which may be empty. If the entries
    are `foreign` to the bank, it is not used for them, though some are spelt as its own are. Nor
    is any of its clues whose `wording_of` is `spent`. Where there is little room, it prefers
    `brief` clues. In an arrowword, whose squares have some `room`, it keeps to those that fit.
    """

    def __init__(
        self,
        bank: Bank,
        user_clues: Mapping[str, tuple[str, str]] | None = None,
        *,
        foreign: bool = False,
        spent: Collection[str] = (),
        brief: bool = False,
        room: "Room | None" = None,
    ) -> None:
        self._bank = bank
        self._stemmer = bank.stemmer
        self._user_clues = user_clues or {}
        self._is_foreign = foreign
        self._spent = spent
        self._is_brief = brief
        self._room = room
        self._sourced = cache(self._sourced_clues)
        self.options = cache(self._options)
        self._mentioned = cache(self._stems_in_clues)
        self.roots = cache(self._roots)

    def _sourced_clues(self, entry: str) -> Clues:
        _, clue = self._user_clues.get(entry, (entry, ""))
        if clue:
            return Clues((clue,))
        return Clues() if self._is_foreign else self._bank.sourced_clues(entry)

    def written(self, entry: str) -> str:
        """An entry with its spaces and hyphens, as far as they are known."""
        written, clue = self._user_clues.get(entry, (entry, ""))
        if not self._is_foreign and not clue and written.isalpha():
            return self._bank.written(entry) or written
        return written

    def has_clue(self, entry: str) -> bool:
        _, clue = self._user_clues.get(entry, (entry, ""))
        if clue or entry in self._banks_entries:
            return True
        return not entry.isascii() and bool(self._sourced(entry).texts)  # it may keep its accents

    @cached_property
    def _banks_entries(self) -> frozenset[str]:
        return frozenset() if self._is_foreign else self._bank.clued

    def _every_clue(self, entry: str) -> Clues:
        """Easy ones stand behind the hard ones."""
        clues, source = self._sourced(entry)
        if source == "hard":
            clues += replace(self._bank, level="easy").sourced_clues(entry).texts
        return Clues(clues, source)

    def _options(self, entry: str) -> tuple[str, ...]:
        """The clues that an entry may have."""
        clues, source = self._every_clue(entry)
        if self._room:
            clues = (
                self._in(self._room.half, entry, clues)
                or self._in(self._room, entry, clues)
                or clues
            )
        if source is None or not self._spent:
            return clues
        return tuple(clue for clue in clues if wording_of(clue) not in self._spent)

    def _hyphens(self, room: "Room", entry: str, clue: str) -> int | None:
        """How many a clue needs, with its enumeration, to fit some room; None if it cannot."""
        setting = room.set(with_lengths(clue, self.written(entry)), self._bank.hyphenation)
        return setting.hyphens if setting else None

    def _in(self, room: "Room", entry: str, clues: Iterable[str]) -> tuple[str, ...]:
        return tuple(clue for clue in clues if self._hyphens(room, entry, clue) is not None)

    def is_wordy(self, entry: str) -> bool:
        """Whether an arrowword's entry has clues, but none that can share a square."""
        clues = self.options(entry)
        return bool(self._room and clues and not self._in(self._room.half, entry, clues))

    def too_wordy(self, entries: Collection[str]) -> set[str]:
        """Those of many entries that are so, or may be. The bank's are looked up, not measured."""
        fitting = self.hyphens_needed()
        users = {entry for entry, (_, clue) in self._user_clues.items() if clue}
        banks = {entry for entry in self._banks_entries - users if entry not in fitting}
        return banks.union(entry for entry in users if entry in entries and self.is_wordy(entry))

    def hyphens_needed(self) -> Mapping[str, int]:
        """For each of the bank's entries that has a clue for half a square, by the best of them."""
        if self._room is None or self._is_foreign:
            return {}
        from clew.crossword.arrowword.room import entries_that_fit

        return entries_that_fit(self._bank, self._room.half)

    def first_choices(self, entry: str) -> tuple[str, ...]:
        """An entry's clues, less any that only stand behind them."""
        return self._sourced(entry).texts

    def is_above_a_child(self, entry: str) -> bool:
        """Whether a child's puzzle would have to take an adult's clue for an entry."""
        return self._bank.level == "child" and self._sourced(entry).source == "easy"

    def is_spent(self, entry: str) -> bool:
        """Whether an entry had clues, and they have all been used."""
        return self.has_clue(entry) and not self.options(entry)

    def is_lively(self, entry: str) -> bool:
        return not self._is_foreign and entry in self._bank.lively

    def _roots(self, entry: str) -> list[str]:
        """In order, so that a seed repeats."""
        written = self.written(entry)
        if written.isalpha() and not self._is_foreign:  # a user may have run a phrase together
            written = self._bank.written(entry) or written
        return sorted(self._bank.roots.of_entry(entry, written))

    def _stems_in_clues(self, entry: str) -> frozenset[str]:
        return frozenset().union(*map(self._stemmer.of_clue, self._every_clue(entry).texts))

    def giveaways(self, entries: Collection[str]) -> list[tuple[str, str]]:
        """Each entry whose every clue shows some other, with each that any of them shows."""
        pairs: list[tuple[str, str]] = []
        answers = self._by_stem(entries)
        for entry in entries:
            if self._room and answers.keys().isdisjoint(self._mentioned(entry)):
                continue  # so there is no need to measure its clues, which is slow
            clues = self.options(entry)
            if clues and all(self._shown_by(clue, entry, answers) for clue in clues):
                shown = [other for clue in clues for other in self._shown_by(clue, entry, answers)]
                pairs += ((entry, other) for other in shown)
        return pairs

    def clued(
        self,
        puzzle: Crossword,
        style: Style,
        random: Random,
        used: Counter[str],
        only: Collection[Slot] | None = None,
    ) -> Crossword:
        """A puzzle with a clue for each entry that lacks one, or `only` some, where there is any.

        It prefers a clue that gives nothing away, then the least `used`, which it counts, and then
        one of its level. Among those it seeks a mix of kinds.
        """
        answers = self._by_stem([puzzle.answer(slot) for slot in puzzle.slots])
        options = {
            slot: self.options(puzzle.answer(slot))
            for slot in puzzle.unclued()
            if slot.name not in puzzle.links and (only is None or slot in only)
        }

        def rank(slot: Slot, clue: str) -> Rank:
            entry = puzzle.answer(slot)
            shown = self._shown_by(clue, entry, answers)
            bulk = len(clue) // CLUE_LINE if self._is_brief else 0
            if self._room:
                bulk = self._hyphens(self._room.half, entry, clue) or 0
            return len(shown), used[clue], clue not in self.first_choices(entry), bulk

        options = {slot: clues for slot, clues in options.items() if clues}
        clues = dict(puzzle.clues)
        enumerations = dict(puzzle.enumerations)
        spellings = dict(puzzle.spellings)
        for slot, clue in composed(options, rank, self._bank.level, used, random).items():
            entry = puzzle.answer(slot)
            clues[slot.name] = clue
            spellings[slot.name] = self.written(entry)
            if self._is_enumerated(entry, style):
                enumerations.setdefault(slot.name, self.enumeration(entry))
        clued = replace(puzzle, clues=clues, enumerations=enumerations, spellings=spellings)
        return with_references(clued)

    def _is_enumerated(self, entry: str, style: Style) -> bool:
        """An arrowword has room only for a phrase's lengths, and some languages give no others."""
        if style == "american":
            return False
        gives_all = style != "arrowword" and (self._is_foreign or self._bank.has_enumerations)
        return gives_all or not self.enumeration(entry).isdigit()

    def enumeration(self, entry: str) -> str:
        written = self.written(entry)
        if len(spell_answer(written)) < len(entry):  # its umlauts were written out
            written = Spelling("de", folds_accents=True).capitals(written)
        return enumeration(written)

    def shown_by(self, text: str, entries: Collection[str]) -> list[str]:
        """Those of some entries that a text gives away."""
        return self._shown_by(text, "", self._by_stem(entries))

    def _by_stem(self, entries: Collection[str]) -> dict[str, list[str]]:
        """For each stem, the entries that have it as a whole."""
        answers: dict[str, list[str]] = {}
        for entry in entries:
            for stem in self._stemmer.of_word(entry):
                answers.setdefault(stem, []).append(entry)
        return answers

    def _shown_by(self, clue: str, entry: str, answers: Mapping[str, list[str]]) -> list[str]:
        """The answers other than its own that a clue gives away."""
        stems = self._stemmer.of_clue(clue)
        if answers.keys().isdisjoint(stems):  # as nearly always
            return []
        return sorted({answer for stem in stems for answer in answers.get(stem, ())} - {entry})


def cluer_for(puzzle: Crossword, bank: Bank, *, foreign: bool = False) -> Cluer:
    """A cluer that knows the clues which a puzzle has, and how its answers are written."""
    known = {}
    for slot in filter(puzzle.grid.is_full, puzzle.slots):
        answer = puzzle.answer(slot)
        banks = None if foreign else bank.written(answer)
        written = puzzle.spellings.get(slot.name) or banks or answer
        if written.isalpha():
            written = spaced(written, puzzle.enumeration(slot) or "")
        if slot.name not in puzzle.links:
            known[answer] = written, puzzle.clues.get(slot.name, "")
    return Cluer(bank, known, foreign=foreign, room=room_in(puzzle, bank))


def room_in(puzzle: Crossword, bank: Bank) -> "Room | None":
    """For a new clue in an arrowword's square, on the usual paper."""
    if not puzzle.clue_squares:
        return None
    from clew.crossword.arrowword.room import room_for
    from clew.publishing.style import Style as PageStyle

    return room_for(puzzle.grid.height, puzzle.grid.width, PageStyle(), bank)


def is_foreign(grid: Grid, bank: Bank) -> bool:
    """Whether the whole words of a grid are in another language than a bank's."""
    return not bank.speaks([grid.answer(slot) for slot in grid.slots if grid.is_full(slot)])


def usual_enumerations(puzzle: Crossword, slots: Collection[Slot]) -> dict[str, str]:
    """By slot name, the lengths of an answer's words as the bank writes it, or else its length."""
    if not slots:
        return {}  # without waiting for the bank
    bank = bank_of_grid(puzzle.grid, style_of_puzzle(puzzle))
    cluer = Cluer(bank, foreign=is_foreign(puzzle.grid, bank))
    answers = {slot.name: puzzle.whole_answer(slot) for slot in slots}
    return {
        name: cluer.enumeration(answer) if answer.isalpha() else str(len(answer))
        for name, answer in answers.items()
    }


def above_a_child(cluer: Cluer, entries: Iterable[str]) -> str | None:
    """A remark on those of some entries that had to take an adult's clue, if any did."""
    if words := list(filter(cluer.is_above_a_child, entries)):
        return f"there is no child's clue for {listed(words)}, so an adult's was used"
    return None


def warn_of_language(bank: Bank) -> None:
    warn(f"most of these answers are not {bank.name}, so the {bank.name} clue bank was not used")


def _without_other_levels(puzzle: Crossword, bank: Bank) -> Crossword:
    """A puzzle less those of the bank's clues for which it has one at its own level."""
    clues = dict(puzzle.clues)
    for slot in puzzle.slots:
        texts, source = bank.sourced_clues(puzzle.answer(slot))
        if slot.name in clues and source in (bank.level, TOPIC):
            is_at_its_level = wording_of(clues[slot.name]) in map(wording_of, texts)
            if not is_at_its_level and not has_users_clue(puzzle, slot, bank):
                del clues[slot.name]
    return replace(puzzle, clues=clues)


def add_clues(
    puzzle: Puzzle,
    *,
    level: Level | None = None,
    bank: Bank | None = None,
    seed: int | None = None,
) -> Crossword:
    """A copy of a `puzzle` with clues on the entries that have none, chosen by the `seed`.

    The `bank` is by default that of its alphabet, at the level of any of its clues that it has.
    A `level`, which is "child", "easy" or "hard", also changes those clues, but never the user's
    own. British styles get enumerations.
    """
    puzzle = as_crossword(puzzle)
    bank = steered(bank or bank_of(puzzle), level)
    if is_foreign(puzzle.grid, bank):
        warn_of_language(bank)
        return puzzle
    if level is not None:
        puzzle = _without_other_levels(puzzle, bank)
    cluer = Cluer(bank, room=room_in(puzzle, bank))
    if remark := above_a_child(cluer, map(puzzle.answer, puzzle.unclued())):
        warn(remark)
    return cluer.clued(puzzle, style_of_puzzle(puzzle), Random(seed_or_new(seed)), Counter())
