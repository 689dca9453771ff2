"""Before the fill: a new block pattern, and places for theme words. Both are shown to fill."""

from typing import NamedTuple

from clew.crossword.arrowword.squares import clue_squares_for
from clew.crossword.banks import bank_words
from clew.crossword.design.designer import Designer
from clew.crossword.design.drafters import Themeless
from clew.crossword.design.theme import with_theme as with_theme
from clew.crossword.fill.lexicon import lexicon_of
from clew.crossword.grid import EMPTY, Grid
from clew.crossword.puzzle import Crossword
from clew.crossword.rules import Size, Style, Symmetry, eased, rules_for
from clew.errors import warn
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.words.word_lists import Vocabulary, word_list

SIDES = range(3, 36)
WORK_A_SQUARE = 3_000_000  # before the usual limits are eased: for 15x15, some seconds
EASINGS = (1.0, 1.15, 1.4, 1.8)  # times the usual entries and blocks


class Pattern(NamedTuple):
    """An empty grid, and the fill that shows that it can be done."""

    grid: Grid
    filled: Grid
    seed: int

    def to_dict(self) -> Record:
        """What `clew crossword pattern --json` prints."""
        bars = sorted(self.grid.bars)
        return record(grid=self.grid.rows, bars=bars, filled=self.filled.rows, seed=self.seed)

    @property
    def crossword(self) -> Crossword:
        """The empty grid."""
        return Crossword(self.grid)


class ArrowPattern(Pattern):
    """One whose blocks are an arrowword's clue squares."""

    @property
    def crossword(self) -> Crossword:
        return Crossword(self.grid, clue_squares=clue_squares_for(self.grid))


def pattern(
    size: Size,
    words: Vocabulary = None,
    *,
    style: Style = "american",
    symmetry: Symmetry = "rotational",
    max_words: int | None = None,
    max_blocks: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Pattern:
    """A pattern in some `style` and `symmetry` that the `words` fill; by default, the bank's.

    `size` is a side, or rows and columns. `max_words` and `max_blocks` replace a newspaper's
    limits, which are otherwise eased, with a warning, if the words need that. A `seed` repeats it.
    Raises `OutOfTime` if none is found, or after `timeout` seconds.
    """
    usual = rules_for(size, SIDES, style, symmetry, max_words, max_blocks)
    seed = seed_or_new(seed)
    budget = Budget(timeout)
    with budget.paused():
        lexicon = lexicon_of(bank_words(style) if words is None else word_list(words))
    random = Random(seed)
    for easing in EASINGS:
        rules = eased(
            usual, easing if max_words is None else 1, easing if max_blocks is None else 1
        )
        designer = Designer(Themeless(rules, lexicon, random), budget)
        design = designer.find(WORK_A_SQUARE * rules.height * rules.width)
        if design is not None:
            if rules != usual:
                warn(
                    "these words filled no pattern within the usual limits, so it has more entries"
                )
            blank = {slot: EMPTY * slot.length for slot in design.grid.slots}
            kind = ArrowPattern if style == "arrowword" else Pattern
            return kind(design.grid.with_words(blank), design.grid.with_words(design.words), seed)
    raise OutOfTime(0)
