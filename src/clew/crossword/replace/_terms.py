"""What any change to a puzzle must respect: the letters that stay, and the words that may come."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from clew.crossword.editing.clueing import Cluer
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.grid import Cell, Slot
from clew.crossword.puzzle import Crossword
from clew.crossword.replace._choice import Choice
from clew.words import Bank

MARGIN = 10  # points of a hundred, by which a new entry may be weaker than those that go
FAIR_SCORE = 50  # an entry below this comes in only if one as weak goes


@dataclass(frozen=True)
class Terms:
    """The slots that must change are `wanted`, each with any word that the user chose for it.

    The `holders` stay as they are, each for its reason, and so do the `marked` squares. `scores`
    are those of the puzzle's own answers. No word that is `barred` comes in.
    """

    puzzle: Crossword
    wanted: Mapping[Slot, Choice | None]
    holders: Mapping[Slot, str]
    marked: frozenset[Cell]
    lexicon: Lexicon
    scores: Mapping[str, int]
    barred: frozenset[str]
    min_score: int | None
    bank: Bank
    cluer: Cluer

    @cached_property
    def chosen(self) -> dict[Slot, str]:
        return {slot: choice.word for slot, choice in self.wanted.items() if choice}

    @cached_property
    def held(self) -> frozenset[Cell]:
        """The squares whose letters stay."""
        return self.marked.union(*(slot.cells for slot in self.holders))

    @cached_property
    def unwanted_roots(self) -> frozenset[str]:
        answers = map(self.puzzle.answer, self.wanted)
        return frozenset().union(*map(self.cluer.roots, answers))

    def weakest(self, answers: Iterable[str]) -> float:
        """The lowest score of some answers, as far as they were the puzzle's."""
        return min((self.scores.get(answer, math.inf) for answer in answers), default=math.inf)

    def floor(self, weakest_out: float) -> int:
        """The least that a new entry may score, given the lowest score of those that go."""
        if self.min_score is not None:
            return self.min_score
        low, high = self.lexicon.score_range
        margin = MARGIN * max(1, (high - low) / 100)
        weakest = min(weakest_out, high)
        return math.ceil(max(weakest - margin, min(weakest, FAIR_SCORE)))
