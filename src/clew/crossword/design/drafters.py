"""Where a designer's drafts come from: no theme, a theme in rows, placed entries, or many words.

Like a setter, each asks at first for more than the rules do, and for less as the work goes on.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from clew.crossword.design._arrow_draft import ArrowDraft
from clew.crossword.design._bar_draft import BarDraft
from clew.crossword.design._block_draft import BlockDraft
from clew.crossword.design._costs import Costs
from clew.crossword.design._draft import Draft
from clew.crossword.design._word_draft import Pull as Pull
from clew.crossword.design._word_draft import WordDraft, crossers_of
from clew.crossword.design._word_draft import Words as Words
from clew.crossword.design._word_kernel import Crossers
from clew.crossword.design.frame import Frame, cornered_frame, empty_frame
from clew.crossword.design.rows import Plan, laid_across, plans_for
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.rules import LONG, ROOMY_SIDE, SHORTEST, Rules
from clew.rng import Random

DRAFTS: dict[str, type[BarDraft | BlockDraft]] = {"barred": BarDraft, "arrowword": ArrowDraft}
MINI_SIDE = 7
CORNERED_DRAFTS = 48  # after which a mini gives up the corners that were drawn for it
LONG_DOWNS = 2
LONG_DOWNS_SIDE = 13  # a lower grid has no room for them beside a theme
# Each aim is given up after so much effort, which is the work for each square of the grid.
STRICTER_EFFORT = 400_000
THEMELESS_STRICTER_EFFORT = 2_000_000
TIDY_EFFORT = 1_400_000
STARTERS_EFFORT = 2_500_000  # each time that this is spent, a draft may have a pair fewer
LONG_DOWNS_EFFORT = 7_000_000
STAND_OUT_EFFORT = 11_000_000
# A roomy grid with no theme starts from pairs of the list's best long entries.
STARTER_LENGTHS = (10, 10, 10, 10, 10, 11, 11, 12, 13, 15)
STARTERS = 30  # the fewest of one length that they are drawn from
STARTER_RANGE = 12  # points of score below those, within which others are as good
SOUND_SHARE = 0.8  # of a list's short words are not weak
UNTIDY = 0.2
MORE_CROSSED = 0.05  # of an arrowword's letters, at most


def longest_beside(theme: Collection[str]) -> int | None:
    """The most letters that let a theme stand out. Its short entries never can."""
    lengths = [len(word) for word in theme if len(word) >= LONG]
    return min(lengths) - 1 if lengths else None


class Drafter(ABC):
    """Makes drafts for one grid. The `given` words are the user's, and need not be in the list."""

    at_once = 1  # drafts that are compared before one is tried
    clean_effort = 600_000  # until which its fills may have no weak word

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

    def floor(self, effort: float) -> int | None:
        """The least score of a word in the fill. A pattern that needs weak ones is mended."""
        shelf = self.lexicon.shelf(SHORTEST + 1)
        if effort > self.clean_effort or not len(shelf):
            return None
        return int(shelf.scores[int(SOUND_SHARE * len(shelf))])

    def _draft_round(self, frame: Frame) -> Draft:
        kind = DRAFTS.get(self.rules.style, BlockDraft)
        return kind(frame, self._costs.table(frame), self.random)

    def _stricter(self) -> Rules:
        """The rules with fewer entries, threes or cheaters, as suits the style and the size."""
        rules = self.rules
        if rules.style == "arrowword":
            return rules._replace(crossed=rules.crossed + MORE_CROSSED * self.random.fraction())
        if rules.style != "american":
            spare = self.random.below(rules.entries - rules.least_entries + 1)
            return rules._replace(entries=rules.entries - spare // 2 * 2)  # they come in pairs
        if min(rules.height, rules.width) < ROOMY_SIDE:
            return rules._replace(threes=rules.threes - self.random.below(rules.threes // 2 + 1))
        return rules._replace(cheaters=round(rules.cheaters / 2))

    def _aims_beside(self, theme: Collection[str], effort: float) -> Rules:
        """The rules for a draft round a theme, after some effort."""
        rules = self._stricter() if effort < STRICTER_EFFORT else self.rules
        if effort > TIDY_EFFORT:
            rules = rules._replace(tidiness=UNTIDY)
        has_room = rules.height >= LONG_DOWNS_SIDE and rules.style != "arrowword"
        if effort < LONG_DOWNS_EFFORT and has_room:
            rules = rules._replace(long_downs=LONG_DOWNS)
        longest = longest_beside(theme)
        if effort < STAND_OUT_EFFORT and longest and rules.style == "american":
            rules = rules._replace(longest_across=longest)
        return rules


class Themeless(Drafter):
    """Builds round some of the list's best long entries."""

    at_once = 5
    clean_effort = 1_500_000
    has_starters = True
    _drafts = 0

    def draft(self, effort: float) -> Draft | None:
        is_strict = effort < THEMELESS_STRICTER_EFFORT
        rules = self._stricter() if is_strict else self.rules
        self._drafts += 1
        if rules.style == "american" and max(rules.height, rules.width) <= MINI_SIDE:
            corners = self._corners if self._drafts <= CORNERED_DRAFTS else empty_frame(rules)
            return self._draft_round(replace(corners, rules=rules))
        if rules.style == "barred" and is_strict and rules.height >= ROOMY_SIDE:
            rules = rules._replace(long_downs=2 * LONG_DOWNS)
        if effort > TIDY_EFFORT:
            rules = rules._replace(tidiness=UNTIDY)
        if rules.style == "arrowword":
            return self._draft_round(empty_frame(rules))
        plans = plans_for(rules, self._starters(effort))
        frame = laid_across(rules, plans, self.random) if plans else None
        return self._draft_round(frame) if frame else None

    @cached_property
    def _corners(self) -> Frame:
        return cornered_frame(self.rules, self.random)

    def _starters(self, effort: float) -> list[str]:
        """A pair for each seven rows, so that the grid is not all short words."""
        rules = self.rules
        if not self.has_starters or min(rules.height, rules.width) < ROOMY_SIDE:
            return []
        spared = self.random.below(1 + int(effort / STARTERS_EFFORT))
        lengths = [length for length in STARTER_LENGTHS if length <= rules.width]
        starters: list[str] = []
        for _ in range(rules.height // 7 - spared):
            if best := self._best_words(self.random.choice(lengths)):
                starters = [self.random.choice(best), *starters, self.random.choice(best)]
        return starters

    def _best_words(self, length: int) -> list[str]:
        shelf = self.lexicon.shelf(length)
        if len(shelf) < STARTERS:
            return []
        least = shelf.scores[STARTERS - 1] - STARTER_RANGE
        return shelf.words[: int((shelf.scores >= least).sum())]


class Plain(Themeless):
    """For a list with too few long entries to start every puzzle from them."""

    has_starters = False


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

    clean_effort = 0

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
