"""Seek a design that holds a recipe's words: as the setter steered it, or else as it can be done.

Effort is counted in the filler's steps for each square of the grid, so that a seed gives the same
puzzle on any machine. On a 15x15, a million is about a second.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from clew.crossword.design import drafters
from clew.crossword.design.designer import Designer
from clew.crossword.design.frame import Frame, empty_frame
from clew.crossword.design.placed import frame_round
from clew.crossword.design.rows import paired, plans_for
from clew.crossword.editing.clueing import Cluer
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.make._candidate import Candidate
from clew.crossword.make._recipe import Recipe
from clew.crossword.make._request import SIDES
from clew.crossword.make._topic import USUAL_DENSITY, pull_for, rules_for_topic
from clew.crossword.rules import ROOMY_SIDE, SHORTEST, Rules
from clew.rng import Random
from clew.search.budget import Budget

PATIENCE = 20_000_000  # where there is no other way to try
BRIEF_PATIENCE = 3_500_000  # where there is
TOPIC_PATIENCE = 1_000_000  # for more of a topic's entries, once there are some
GLANCE = 600_000  # to see whether a size is easy
CHILD_ZEAL = 0.5  # so few words soon show whether they fill a grid
FEW_WORDS = 6  # more than these are no theme, unless they lie in rows as one
# The share of a grid's squares that given words can usually have.
USUAL_SHARE = {"american": 0.36, "british": 0.42, "barred": 0.42, "arrowword": 0.42}


class Found(NamedTuple):
    """A design with no faults, and a designer that may find others like it."""

    candidate: Candidate
    designer: Designer


Attempt = Callable[[int, bool], Found | None]  # for so many words, and whether none has worked yet


def is_paired(recipe: Recipe) -> bool:
    """Whether the theme is as a newspaper's: in an order whose lengths pair, in a roomy grid.

    One of Clew's own always is, though a short revealer may have no partner.
    """
    if recipe.rules.style == "arrowword":
        return False
    if recipe.request.themed and recipe.theme:
        return True
    rules = recipe.rules
    plans = plans_for(rules, recipe.theme)
    is_roomy = min(rules.height, rules.width) >= ROOMY_SIDE
    is_symmetric = rules.symmetry == "rotational" and any(not p.partner_letters for p in plans)
    return is_roomy and is_symmetric and len(recipe.theme) > 1


class Seeker:
    """Tries one way after another. Each has a random stream of its own, and `zeal` times the usual
    patience. So whatever is found with less zeal is also found with more."""

    def __init__(
        self,
        recipe: Recipe,
        lexicon: Lexicon,
        cluer: Cluer,
        seed: int,
        budget: Budget,
        tell: Callable[[str], None],
    ) -> None:
        self._recipe = recipe
        self._request = recipe.request
        self._lexicon = lexicon
        self._cluer = cluer
        self._seed = seed
        self._budget = budget
        self._tell = tell
        self._size = recipe.rules.height, recipe.rules.width
        self.zeal = CHILD_ZEAL if recipe.request.is_for_a_child else 1.0
        self.blame: Counter[str] = Counter()  # how much each given word has been in the way

    def next_from(self, designer: Designer, effort: float) -> Candidate | None:
        """A designer's next design that can be cleared of faults, within some effort in all."""
        rules = designer.drafter.rules

        def tick() -> None:
            self._tell(
                f"designing {rules.height}x{rules.width}: {designer.patterns:,} patterns tried"
            )

        while design := designer.find(effort * designer.area, tick):
            candidate = Candidate(design, designer.drafter, self._cluer)
            is_clear = candidate.clear_faults(self._budget)
            designer.work += candidate.work
            if is_clear:
                return candidate
        return None

    def try_harder(self) -> None:
        """From here on, make other drafts, and have twice the patience."""
        self._seed += 1
        self.zeal *= 2

    def _random(self, *way: object) -> Random:
        return Random(self._seed, crc32(repr(way).encode()))

    def _try(self, drafter: drafters.Drafter, patience: float) -> Found | None:
        designer = Designer(drafter, self._budget)
        candidate = self.next_from(designer, self.zeal * patience)
        self.blame += designer.blame
        return Found(candidate, designer) if candidate else None

    def required(self) -> Found | None:
        """A design with every word that must go in."""
        recipe = self._recipe
        if recipe.theme:
            return self._themed()
        if self._request.grid is not None:
            usual = self._round_placed(recipe.rules)
            return usual or self._round_placed(self._request.loose_rules(self._size))
        is_plain = self._request.is_for_a_child or self._request.form == "codeword"
        drafter = drafters.Plain if is_plain else drafters.Themeless
        return self._try(drafter(recipe.rules, self._lexicon, self._random()), PATIENCE)

    def _round_placed(self, rules: Rules) -> Found | None:
        drafter = drafters.RoundPlaced(self._frame(rules), self._lexicon, self._random(rules))
        return self._try(drafter, PATIENCE / 2)

    def _frame(self, rules: Rules) -> Frame:
        puzzle = self._request.grid
        frame = empty_frame(rules) if puzzle is None else frame_round(puzzle.grid, rules)
        recipe = self._recipe
        words = [*recipe.theme, *recipe.also, *recipe.bank.topic_entries]
        return replace(frame, wordy=frozenset(filter(self._cluer.is_wordy, words)))

    def _themed(self) -> Found | None:
        """A theme that its setter paired keeps its order and the usual limits, or is not made."""
        recipe = self._recipe
        if self._request.grid is None and recipe.keeps_order:
            if is_paired(recipe):
                return self._in_rows(recipe.theme, PATIENCE)
            reordered = tuple(paired(recipe.theme, recipe.revealer is not None))
            for order in dict.fromkeys([recipe.theme, reordered]):
                if found := self._in_rows(order, BRIEF_PATIENCE):
                    return found
        is_few = len(recipe.theme) <= FEW_WORDS
        if is_few and (found := self._anywhere(recipe.rules, BRIEF_PATIENCE)):
            return found
        if not recipe.has_free_size:
            return self._anywhere(self._request.loose_rules(self._size), PATIENCE)
        return self._least_size(recipe.rules.width if is_few else max(map(len, recipe.theme)))

    def _in_rows(self, order: Sequence[str], patience: float) -> Found | None:
        rules = self._recipe.rules
        if not plans_for(rules, order):
            return None
        return self._try(
            drafters.InRows(rules, self._lexicon, self._random(order), order), patience
        )

    def _words(self) -> drafters.Words:
        recipe = self._recipe
        is_theme = len(recipe.theme) <= FEW_WORDS and recipe.keeps_order
        return drafters.Words(recipe.theme, revealer=recipe.revealer, is_theme=is_theme)

    def _anywhere(self, rules: Rules, patience: float) -> Found | None:
        random = self._random(rules)
        drafter = drafters.Anywhere(self._frame(rules), self._words(), self._lexicon, random)
        return self._try(drafter, patience)

    def _least_size(self, least: int) -> Found | None:
        """Go up from a likely size until one is easy, and then down while that works."""
        style = self._recipe.rules.style
        sides = [side for side in SIDES if side >= least and (side % 2 or style != "british")]
        likely = math.sqrt(sum(map(len, self._recipe.theme)) / USUAL_SHARE[style])
        best = None
        for side in sides[:-1]:
            if side >= likely and (best := self._anywhere(self._request.loose_rules(side), GLANCE)):
                break
        else:
            side = sides[-1]
            best = self._anywhere(self._request.loose_rules(side), PATIENCE / 2)
        smaller = sides[: sides.index(side)]
        while best and smaller:
            found = self._anywhere(self._request.loose_rules(smaller.pop()), BRIEF_PATIENCE)
            if found is None:
                break
            best = found
        return best

    def with_more(self, base: Found) -> Found:
        """A design with the same required words, and as many of the others as will go in."""
        rules = base.designer.drafter.rules
        side = max(rules.height, rules.width)
        optional = [word for word in self._recipe.also if SHORTEST <= len(word) <= side]
        taken = sum(map(len, [*self._recipe.placed, *self._recipe.theme]))
        room = USUAL_SHARE[rules.style] * rules.height * rules.width - taken
        likely = sum(total <= room for total in accumulate(sorted(map(len, optional))))

        def attempt(extra: int, is_first: bool) -> Found | None:
            is_many = len(self._recipe.placed) + len(self._recipe.theme) + extra > FEW_WORDS
            limits = self._request.loose_rules((rules.height, rules.width)) if is_many else rules
            words = self._words()._replace(optional=optional, extra=extra)
            return self._with_extra(base, words, limits, BRIEF_PATIENCE)

        return _with_most(attempt, likely, len(optional)) or base

    def with_topic(self, base: Found, best: Found, entries: list[str]) -> Found:
        """A design with the user's words of the `best` so far, and as many as fit of a topic's."""
        rules = rules_for_topic(best.designer.drafter.rules)
        pull = pull_for(self._recipe, rules)
        placed = best.candidate.design.frame.words.values()
        also = [word for word in self._recipe.also if word in placed]
        likely = round(USUAL_DENSITY[rules.style] * rules.height * rules.width)
        likely -= len(self._recipe.placed) + len(self._recipe.theme) + len(also)

        def attempt(extra: int, is_first: bool) -> Found | None:
            words = self._words()._replace(optional=entries, extra=extra, pull=pull)
            if also:
                words = words._replace(required=(*words.required, *also), is_theme=False)
            patience = BRIEF_PATIENCE if is_first else TOPIC_PATIENCE
            return self._with_extra(base, words, rules, patience)

        return _with_most(attempt, likely, len(entries)) or best

    def _with_extra(
        self, base: Found, words: drafters.Words, rules: Rules, patience: float
    ) -> Found | None:
        if isinstance(base.designer.drafter, drafters.InRows):  # the theme stays in its rows
            frame = replace(base.candidate.design.frame, rules=rules)
            others = [word for word in words.required if word not in self._recipe.theme]
            words = words._replace(required=others, revealer=None)
        else:
            frame = self._frame(rules)
        random = self._random(rules, words.extra)
        return self._try(drafters.Anywhere(frame, words, self._lexicon, random), patience)


def _with_most(attempt: Attempt, likely: int, most: int) -> Found | None:
    """The design with the most extra words, going up from a likely number or down from it."""
    best = None
    most_done = 0
    least_failed = most + 1
    extra = min(max(likely, 1), most)
    while most_done < extra < least_failed:
        step = 1 + extra // 10
        if found := attempt(extra, best is None):
            best = found
            most_done = extra
            extra = min(extra + step, least_failed - 1)
        else:
            least_failed = extra
            extra = max(extra - step, most_done + 1)
    return best
