"""Where a designer's drafts come from: no theme, a theme in rows, placed entries, or many words.

Like a setter, each asks at first for more than the rules do, and for less as the work goes on.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from clew.crossword.design._bar_draft import BarDraft
from clew.crossword.design._block_draft import BlockDraft
from clew.crossword.design._costs import Costs
from clew.crossword.design._draft import Draft
from clew.crossword.design._word_draft import WordDraft, crossers_of
from clew.crossword.design._word_draft import Words as Words
from clew.crossword.design._word_kernel import Crossers
from clew.crossword.design.frame import Frame, cornered_frame, empty_frame
from clew.crossword.design.rows import Pair, Plan, laid_across, plans_for
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.rules import LONG, ROOMY_SIDE, Rules
from clew.rng import Random

MINI_SIDE = 7
CORNERED_DRAFTS = 12  # after which a mini gives up the corners that were drawn for it
LONG_DOWNS = 2
LONG_DOWNS_SIDE = 13  # a lower grid has no room for them beside a theme
# Each aim is given up after so much effort, which is the work for each square of the grid.
FEW_CHEATERS_EFFORT = 400_000
TIDY_EFFORT = 700_000
OPEN_EFFORT = 2_000_000  # fewer entries and blocks than are allowed
STARTERS_EFFORT = 1_500_000  # after this, each draft has fewer of them by chance
LONG_DOWNS_EFFORT = 5_000_000
STAND_OUT_EFFORT = 8_000_000
# A roomy grid with no theme starts from pairs of the list's best long entries.
STARTER_LENGTHS = (10, 10, 10, 11, 11, 12, 12, 13, 15)
STARTERS = 30  # the fewest of one length that they are drawn from
STARTER_RANGE = 8  # points of score below those, within which others are as good
UNTIDY = 0.2
OPEN_ENTRIES = 0.97  # of those allowed
OPEN_BLOCKS = 0.92


def longest_beside(theme: Collection[str]) -> int | None:
    """The most letters that let a theme stand out. Its short entries never can."""
    lengths = [len(word) for word in theme if len(word) >= LONG]
    return min(lengths) - 1 if lengths else None


class Drafter(ABC):
    """Makes drafts for one grid. The `given` words are the user's, and need not be in the list."""

    at_once = 1  # drafts that are compared before one is tried
    keeps_letters = True  # whether a draft's own letters are there to stay

    def __init__(
        self, rules: Rules, lexicon: Lexicon, random: Random, given: Sequence[str] = ()
    ) -> None:
        self.rules = rules
        self.lexicon = lexicon
        self.random = random
        self.given = given
        self._costs = Costs(lexicon, rules)

    @abstractmethod
    def draft(self, effort: float) -> Draft | None:
        """A draft that has yet to be laid out, or None if its words found no place this time."""

    def _draft_round(self, frame: Frame) -> Draft:
        kind = BarDraft if self.rules.style == "barred" else BlockDraft
        return kind(frame, self._costs.table(frame), self.random)

    def _stricter(self, entries: float, blocks: float) -> Rules:
        """The rules with half the cheaters, and these shares of the entries and the blocks."""
        rules = self.rules
        if rules.style != "american":
            spare = self.random.below(rules.entries - rules.least_entries + 1)
            return rules._replace(entries=rules.entries - spare // 2 * 2)  # they come in pairs
        if min(rules.height, rules.width) < ROOMY_SIDE:
            return rules._replace(threes=rules.threes - self.random.below(rules.threes // 2 + 1))
        return rules._replace(
            entries=round(rules.entries * entries),
            blocks=round(rules.blocks * blocks),
            cheaters=round(rules.cheaters / 2),
        )

    def _aims_beside(self, theme: Collection[str], effort: float) -> Rules:
        """The rules for a draft round a theme, after some effort."""
        rules = self._stricter(1, 1) if effort < FEW_CHEATERS_EFFORT else self.rules
        if effort > TIDY_EFFORT:
            rules = rules._replace(tidiness=UNTIDY)
        if effort < LONG_DOWNS_EFFORT and rules.height >= LONG_DOWNS_SIDE:
            rules = rules._replace(long_downs=LONG_DOWNS)
        longest = longest_beside(theme)
        if effort < STAND_OUT_EFFORT and longest and rules.style == "american":
            rules = rules._replace(longest_across=longest)
        return rules


class Themeless(Drafter):
    """Builds round some of the list's best long entries, which then become like any other."""

    keeps_letters = False
    _drafts = 0

    def draft(self, effort: float) -> Draft | None:
        rules = self._stricter(OPEN_ENTRIES, OPEN_BLOCKS) if effort < OPEN_EFFORT else self.rules
        self._drafts += 1
        if rules.style == "american" and max(rules.height, rules.width) <= MINI_SIDE:
            corners = self._corners if self._drafts <= CORNERED_DRAFTS else empty_frame(rules)
            return self._draft_round(replace(corners, rules=rules))
        if rules.style == "barred" and effort < OPEN_EFFORT and rules.height >= ROOMY_SIDE:
            rules = rules._replace(long_downs=2 * LONG_DOWNS)
        pairs = self._starters(effort)
        plans = [Plan(pairs)]
        if rules.symmetry == "mirror":
            plans = plans_for(rules, [word for pair in pairs for word in pair if word])
        frame = laid_across(rules, plans, self.random) if plans else None
        return self._draft_round(frame) if frame else None

    @cached_property
    def _corners(self) -> Frame:
        return cornered_frame(self.rules, self.random)

    def _starters(self, effort: float) -> tuple[Pair, ...]:
        """A pair for each seven rows, so that the grid is not all short words."""
        rules = self.rules
        if min(rules.height, rules.width) < ROOMY_SIDE:
            return ()
        count = rules.height // 7
        if effort > STARTERS_EFFORT:
            count = self.random.below(count + 1)
        lengths = [length for length in STARTER_LENGTHS if length <= rules.width]
        if rules.symmetry == "mirror":  # where each is centred
            lengths = [length for length in lengths if (rules.width - length) % 2 == 0]
        pairs = []
        for _ in range(count):
            if best := self._best_words(self.random.choice(lengths)):
                pairs.append(Pair(self.random.choice(best), self.random.choice(best)))
        return tuple(pairs)

    def _best_words(self, length: int) -> list[str]:
        shelf = self.lexicon.shelf(length)
        if len(shelf) < STARTERS:
            return []
        least = shelf.scores[STARTERS - 1] - STARTER_RANGE
        return shelf.words[: int((shelf.scores >= least).sum())]


class InRows(Drafter):
    """Lays a theme across, in its order. It must have some `plans_for` that."""

    at_once = 6

    @cached_property
    def _plans(self) -> list[Plan]:
        return plans_for(self.rules, self.given)

    def draft(self, effort: float) -> Draft | None:
        frame = laid_across(self._aims_beside(self.given, effort), self._plans, self.random)
        return self._draft_round(frame) if frame else None


class RoundPlaced(Drafter):
    """Designs the rest of the blocks round a frame that the setter gave."""

    at_once = 2

    def __init__(self, frame: Frame, lexicon: Lexicon, random: Random) -> None:
        super().__init__(frame.rules, lexicon, random, list(frame.words.values()))
        self._frame = frame

    def draft(self, effort: float) -> Draft:
        rules = self._aims_beside(self.given, effort)
        return self._draft_round(replace(self._frame, rules=rules))


class Anywhere(Drafter):
    """Places words wherever they fit best, across or down, beside whatever a frame has."""

    def __init__(self, frame: Frame, words: Words, lexicon: Lexicon, random: Random) -> None:
        super().__init__(frame.rules, lexicon, random, [*frame.words.values(), *words.every])
        self._frame = frame
        self._words = words

    @cached_property
    def _crossers(self) -> Crossers:
        return crossers_of(self.lexicon, self.rules, self._costs)

    def draft(self, effort: float) -> Draft:
        pattern = self._draft_round(
            replace(self._frame, rules=self.rules._replace(tidiness=UNTIDY))
        )
        return WordDraft(pattern, self._words, self.lexicon, self._crossers)
