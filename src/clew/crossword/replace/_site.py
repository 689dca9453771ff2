"""A grid in which some slots need other words, and the test of any words for them."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from clew.crossword.editing.faults import Faults
from clew.crossword.fill.improve import Words
from clew.crossword.fill.problem import Problem, Spot, spelt_out, spots_of
from clew.crossword.grid import EMPTY, Cell, Grid, Slot
from clew.crossword.replace._terms import Terms


class Site:
    """The `faulty` slots need a word; those `waiting` will have their turn. No `held` letter moves.

    A slot that the setter has yet to fill is left so, but must still have some word.
    """

    def __init__(
        self,
        terms: Terms,
        grid: Grid,
        held: Collection[Cell],
        faulty: list[Slot],
        waiting: Collection[Slot] = (),
    ) -> None:
        self.terms = terms
        self.grid = grid
        self.held = held
        self.faulty = faulty
        self._unsound = {*faulty, *waiting}
        self.words = {
            slot: spelt_out(grid, slot)
            for slot in grid.slots
            if grid.is_full(slot) or slot in self._unsound
        }
        self.spots = {slot: spots_of(slot, grid.rebus) for slot in self.words}
        self.slots_at: dict[Spot, list[Slot]] = {}
        for slot, spots in self.spots.items():
            for spot in spots:
                self.slots_at.setdefault(spot, []).append(slot)
        self.sound = {slot: word for slot, word in self.words.items() if slot not in self._unsound}
        self.gone = terms.scores.keys() - self.sound.values()
        self.barred = terms.barred | self.gone

    def is_free(self, spot: Spot) -> bool:
        return spot[:2] not in self.held

    def freed(self, slot: Slot, region: Collection[Slot]) -> str:
        """A slot's word, less the letters that are free and in no entry outside a region."""
        pattern = ""
        for spot, letter in zip(self.spots[slot], self.words[slot], strict=True):
            is_inside = all(other in region for other in self.slots_at[spot])
            pattern += EMPTY if is_inside and self.is_free(spot) else letter
        return pattern

    def problem(self, region: Collection[Slot], floor: int) -> Problem:
        """To fill a region again, for the filler."""
        freed = {slot: self.freed(slot, region) for slot in region}
        patterns = {
            slot: pattern
            for slot, pattern in freed.items()
            if EMPTY in pattern or slot in self.faulty
        }
        standing = [word for slot, word in self.sound.items() if slot not in patterns]
        standing += sorted(self.barred)
        return Problem(self.terms.lexicon, patterns, standing, floor=floor, rebus=self.grid.rebus)

    def floor(self, changed: Iterable[Slot]) -> int:
        """The least that a new word may score, if these slots lose theirs."""
        going = [*self.gone, *(self.words[slot] for slot in changed)]
        return self.terms.floor(self.terms.weakest(going))

    def news(self, words: Words) -> Words:
        """Those of some words that their slots do not have already."""
        return {slot: word for slot, word in words.items() if word != self.sound.get(slot)}

    def repeats(self, new: Words) -> bool:
        """Whether some new word would be in the grid twice."""
        after = list((self.sound | new).values())
        return any(after.count(word) > 1 for word in new.values())

    def too_weak(self, new: Words) -> set[str]:
        floor = self.floor(new)
        return {word for word in new.values() if self.terms.lexicon.scores[word] < floor}

    @cached_property
    def _faults(self) -> Faults:
        return Faults(self.grid, self.terms.cluer, self.sound.values())

    def objections(self, new: Mapping[Slot, str]) -> set[str]:
        """Those of some new words that an editor would not let stand."""
        blanked = {slot: EMPTY * slot.length for slot in self._unsound}
        pairs = self._faults.of(blanked | dict(new))
        at_fault = {word for pair in pairs for word in pair}
        return at_fault.intersection(new.values()) | self._spoilers(new)

    def _spoilers(self, new: Mapping[Slot, str]) -> set[str]:
        """The new words that leave no word for an unfilled slot which they cross."""
        if len(self.words) == len(self.grid.slots):
            return set()
        after = self.grid.with_words(new)
        shelf = self.terms.lexicon.shelf
        spoilers = set()
        for slot, word in new.items():
            for other in after.crossings(slot):
                pattern = spelt_out(after, other)
                is_touched = other not in self.words and pattern != spelt_out(self.grid, other)
                if is_touched and not shelf(len(pattern)).matching(pattern).size:
                    spoilers.add(word)
        return spoilers

    def merit(self, new: Words) -> tuple[int, bool, int, int]:
        """Fewer changes are better; then none with the root of a word that was disliked; then a
        stronger weakest word; then a greater gain in all."""
        roots = (root for word in new.values() for root in self.terms.cluer.roots(word))
        is_fresh = self.terms.unwanted_roots.isdisjoint(roots)
        scores = [self.terms.lexicon.scores[word] for word in new.values()]
        lost = sum(self.terms.scores.get(self.words[slot], 0) for slot in new)
        return -len(new), is_fresh, min(scores), sum(scores) - lost
