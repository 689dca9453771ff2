"""Give entries their clues, so that none gives another answer away."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache

from clew.crossword.banks import bank_for
from clew.crossword.grid import Grid, Slot
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword
from clew.crossword.references import with_references
from clew.crossword.rules import Style, style_of
from clew.errors import warn
from clew.rng import Random, seed_or_new
from clew.words.bank import Bank, Listing
from clew.words.spelling import Spelling, enumeration, spaced, spell_answer


def wording_of(clue: str) -> str:
    """A clue's letters, which outlast a format's changes to its quotes and its enumeration."""
    return "".join(filter(str.isalpha, clue)).lower() or clue


class Cluer:
    """Knows each entry's written form and its clues: the user's own, or else the bank's.

    `user_clues` maps an entry to its written form and its clue, which may be empty. If the entries
    are `foreign` to the bank, it is not used for them, though some are spelt as its own are. Nor
    is any of its clues whose `wording_of` is `spent`.
    """

    def __init__(
        self,
        bank: Bank,
        user_clues: Mapping[str, tuple[str, str]] | None = None,
        *,
        foreign: bool = False,
        spent: Collection[str] = (),
    ) -> None:
        self._bank = bank
        self._stemmer = bank.stemmer
        self._user_clues = user_clues or {}
        self._is_foreign = foreign
        self._spent = spent
        self.options = cache(self._options)
        self.roots = cache(self._roots)

    def _listing(self, entry: str) -> Listing | None:
        return None if self._is_foreign else self._bank.listing(entry)

    def written(self, entry: str) -> str:
        """An entry with its spaces and hyphens, as far as they are known."""
        written, clue = self._user_clues.get(entry, (entry, ""))
        listing = self._listing(entry)
        if listing and not clue and written.isalpha():
            return listing.written
        return written

    def has_clue(self, entry: str) -> bool:
        return bool(self._user_clues.get(entry, ("", ""))[1]) or self._listing(entry) is not None

    def _options(self, entry: str) -> tuple[str, ...]:
        """The clues that an entry may have."""
        _, clue = self._user_clues.get(entry, (entry, ""))
        if clue:
            return (clue,)
        listing = self._listing(entry)
        clues = tuple(map(self._bank.respelt, listing.clues)) if listing else ()
        if not self._spent:
            return clues
        return tuple(clue for clue in clues if wording_of(clue) not in self._spent)

    def is_spent(self, entry: str) -> bool:
        """Whether an entry had clues, and they have all been used."""
        return self.has_clue(entry) and not self.options(entry)

    def is_lively(self, entry: str) -> bool:
        return not self._is_foreign and entry in self._bank.lively

    def _roots(self, entry: str) -> list[str]:
        """In order, so that a seed repeats."""
        return sorted(self._bank.roots.of_entry(entry, self.written(entry)))

    def giveaways(self, entries: Collection[str]) -> list[tuple[str, str]]:
        """Each entry whose every clue shows some other, with each that any of them shows."""
        pairs: list[tuple[str, str]] = []
        answers = self._by_stem(entries)
        for entry in entries:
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

        It prefers a clue that gives nothing away, and then the least `used`, which it counts.
        """
        answers = self._by_stem([puzzle.answer(slot) for slot in puzzle.slots])
        clues = dict(puzzle.clues)
        enumerations = dict(puzzle.enumerations)
        spellings = dict(puzzle.spellings)
        for slot in puzzle.unclued():
            entry = puzzle.answer(slot)
            options = list(self.options(entry))
            if options and slot.name not in puzzle.links and (only is None or slot in only):
                random.shuffle(options)
                ranks = {
                    clue: (len(self._shown_by(clue, entry, answers)), used[clue])
                    for clue in options
                }
                clue = min(options, key=ranks.__getitem__)
                used[clue] += 1
                clues[slot.name] = clue
                spellings[slot.name] = self.written(entry)
                if style != "american":
                    enumerations.setdefault(slot.name, self.enumeration(entry))
        clued = replace(puzzle, clues=clues, enumerations=enumerations, spellings=spellings)
        return with_references(clued)

    def enumeration(self, entry: str) -> str:
        written = self.written(entry)
        if len(spell_answer(written)) < len(entry):  # its umlauts were written out
            written = Spelling("de", folds_accents=True).capitals(written)
        return enumeration(written)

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
        listing = None if foreign else bank.listing(answer)
        written = puzzle.spellings.get(slot.name) or (listing.written if listing else answer)
        if written.isalpha():
            written = spaced(written, puzzle.enumeration(slot) or "")
        if slot.name not in puzzle.links:
            known[answer] = written, puzzle.clues.get(slot.name, "")
    return Cluer(bank, known, foreign=foreign)


def is_foreign(grid: Grid, bank: Bank) -> bool:
    """Whether the whole words of a grid are in another language than a bank's."""
    return not bank.speaks([grid.answer(slot) for slot in grid.slots if grid.is_full(slot)])


def usual_enumerations(puzzle: Crossword, slots: Collection[Slot]) -> dict[str, str]:
    """By slot name, the lengths of an answer's words as the bank writes it, or else its length."""
    if not slots:
        return {}  # without waiting for the bank
    bank = bank_for(style_of(puzzle.grid))
    cluer = Cluer(bank, foreign=is_foreign(puzzle.grid, bank))
    answers = {slot.name: puzzle.whole_answer(slot) for slot in slots}
    return {
        name: cluer.enumeration(answer) if answer.isalpha() else str(len(answer))
        for name, answer in answers.items()
    }


def add_clues(puzzle: Puzzle, *, bank: Bank | None = None, seed: int | None = None) -> Crossword:
    """A copy of a `puzzle` with clues on the entries that have none, chosen by the `seed`.

    The `bank` is by default the English one. British styles get enumerations.
    """
    puzzle = as_crossword(puzzle)
    style = style_of(puzzle.grid)
    bank = bank or bank_for(style)
    if is_foreign(puzzle.grid, bank):
        warn(
            f"most of these answers are not {bank.name}, so the {bank.name} clue bank was not used"
        )
        return puzzle
    return Cluer(bank).clued(puzzle, style, Random(seed_or_new(seed)), Counter())
