"""Give entries their clues, so that none gives another answer away."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from clew.crossword.design.rules import Style, style_of
from clew.crossword.editing.stems import clue_stems, entry_stems, word_stems
from clew.crossword.formats import bank
from clew.crossword.formats.word_lists import is_english
from clew.crossword.grid import Grid, Slot, is_full
from clew.crossword.puzzle import Crossword, unclued, whole_answer
from clew.crossword.spelling import FOLDED, Spelling, enumeration, spell_answer
from clew.errors import warn
from clew.rng import Random, seed_or_new


class Cluer:
    """Knows each entry's written form and its clues: the user's own, or else the bank's.

    `own` maps an entry to its written form and its clue, which may be empty. The bank is English,
    so it is not used for another language's words, though some are spelt as English ones are.
    """

    def __init__(
        self,
        style: Style,
        own: Mapping[str, tuple[str, str]] | None = None,
        is_english: bool = True,
    ) -> None:
        self._is_english = is_english
        self._style = style
        self._own = own or {}
        self._edition = bank.edition(style)
        self._options: dict[str, tuple[str, ...]] = {}
        self._stems: dict[str, frozenset[str]] = {}

    def _listing(self, entry: str) -> bank.Listing | None:
        if not self._is_english:
            return None
        return self._edition.get(entry) or bank.listings().get(entry)

    def written(self, entry: str) -> str:
        """An entry with its spaces and hyphens, as far as they are known."""
        written, clue = self._own.get(entry, (entry, ""))
        listing = self._listing(entry)
        if listing and not clue and written.isalpha():
            return listing.written
        return written

    def has_clue(self, entry: str) -> bool:
        return bool(self._own.get(entry, ("", ""))[1]) or self._listing(entry) is not None

    def options(self, entry: str) -> tuple[str, ...]:
        """The clues that an entry may have."""
        if entry not in self._options:
            self._options[entry] = self._find_options(entry)
        return self._options[entry]

    def _find_options(self, entry: str) -> tuple[str, ...]:
        _, clue = self._own.get(entry, (entry, ""))
        if clue:
            return (clue,)
        listing = self._listing(entry)
        if listing is None:
            return ()
        if self._style != "american":
            return tuple(map(bank.in_british, listing.clues))
        return listing.clues

    def stems(self, entry: str) -> frozenset[str]:
        if entry not in self._stems:
            self._stems[entry] = entry_stems(entry, self.written(entry))
        return self._stems[entry]

    def faults(self, entries: Collection[str]) -> list[tuple[str, str]]:
        """Pairs of entries that share a stem, or where each clue of the first shows the second."""
        pairs = []
        holder: dict[str, str] = {}
        for entry in entries:
            for stem in sorted(self.stems(entry)):
                if holder.setdefault(stem, entry) != entry:
                    pairs.append((entry, holder[stem]))
        answers = _by_stem(entries)
        for entry in entries:
            shown = [_shown_by(clue, entry, answers) for clue in self.options(entry)]
            if shown and all(shown):
                pairs.append((entry, shown[0][0]))
        return list(dict.fromkeys(pairs))

    def clued(self, puzzle: Crossword, random: Random, used: Counter[str]) -> Crossword:
        """A puzzle with a clue for each entry that lacks one, where there is any.

        It prefers a clue that gives nothing away, and then the least `used`, which it counts.
        """
        answers = _by_stem([puzzle.answer(slot) for slot in puzzle.slots])
        clues = dict(puzzle.clues)
        enumerations = dict(puzzle.enumerations)
        spellings = dict(puzzle.spellings)
        for slot in unclued(puzzle):
            entry = puzzle.answer(slot)
            options = list(self.options(entry))
            if options and slot.name not in puzzle.links:
                random.shuffle(options)
                ranks = {
                    clue: (len(_shown_by(clue, entry, answers)), used[clue]) for clue in options
                }
                clue = min(options, key=ranks.__getitem__)
                used[clue] += 1
                clues[slot.name] = clue
                spellings[slot.name] = self.written(entry)
                if self._style != "american":
                    enumerations.setdefault(slot.name, self.enumeration(entry))
        return replace(puzzle, clues=clues, enumerations=enumerations, spellings=spellings)

    def enumeration(self, entry: str) -> str:
        written = self.written(entry)
        if len(spell_answer(written)) < len(entry):  # its umlauts were written out
            written = Spelling("de", folds_accents=True).capitals(written)
        return enumeration(written)


def _by_stem(entries: Collection[str]) -> dict[str, list[str]]:
    """For each stem, the entries that have it as a whole."""
    answers: dict[str, list[str]] = {}
    for entry in entries:
        for stem in word_stems(entry):
            answers.setdefault(stem, []).append(entry)
    return answers


def _shown_by(clue: str, entry: str, answers: Mapping[str, list[str]]) -> list[str]:
    """The answers other than its own that a clue gives away."""
    stems = clue_stems(clue) & answers.keys()
    return sorted({answer for stem in stems for answer in answers[stem]} - {entry})


def is_in_english(grid: Grid) -> bool:
    """Whether the whole words of a grid are English."""
    return is_english([grid.answer(slot) for slot in grid.slots if is_full(grid, slot)])


def usual_enumerations(puzzle: Crossword, slots: Collection[Slot]) -> dict[str, str]:
    """By slot name, the lengths of an answer's words as the bank writes it, or else its length."""
    if not slots:
        return {}  # without waiting for the bank
    cluer = Cluer(style_of(puzzle.grid), is_english=is_in_english(puzzle.grid))
    answers = {slot.name: whole_answer(puzzle, slot) for slot in slots}
    return {
        name: cluer.enumeration(answer) if answer.isalpha() else str(len(answer))
        for name, answer in answers.items()
    }


def add_clues(puzzle: Crossword, *, seed: int | None = None) -> Crossword:
    """A copy with the bank's clues on the entries with none. British styles get enumerations."""
    if not is_in_english(puzzle.grid):
        warn("most of these answers are not English, so the English clue bank was not used")
        return puzzle
    return Cluer(style_of(puzzle.grid)).clued(puzzle, Random(seed_or_new(seed)), Counter())


def clues_for(entry: str) -> tuple[str, ...]:
    """The bank's clues for an entry, however it is spaced or capitalised."""
    listing = bank.listings().get(spell_answer(entry, FOLDED))
    return listing.clues if listing else ()
