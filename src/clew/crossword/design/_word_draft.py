"""A draft whose given words move about with its blocks or bars."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from clew.crossword.design import _word_kernel as kernel
from clew.crossword.design._board_kernel import Board
from clew.crossword.design._costs import Costs
from clew.crossword.design._draft import Draft
from clew.crossword.design.frame import Frame, slot_of
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.grid import BLOCK, EMPTY, Grid, Slot
from clew.crossword.rules import SHORTEST, Rules
from clew.jit import Kernel
from clew.rng import keys

STEP_WORK = 0.85
FAVOUR = 1000  # more for one that must go in, beside others that need not
# Each stage of the cooling has its steps for each square, and its first and last temperatures.
FLUID_STAGES = ((150, 400, 200), (300, 200, 60))
SETTING_STAGE = (100, 60, 15)
REPAIR_STAGE = (40, 70, 15)
ASTRAY = 150  # for a word of a theme that runs down, or is out of order
REVEALER_ASTRAY = 600
CACHED_PATTERNS = 1 << 16

_anneal = Kernel(kernel.anneal, "the placer of many words")


class Pull(NamedTuple):
    """What it costs to leave a word out: for the `word`, and for each `letter` of it.

    As the draft sets, there is more `pressure` for each, and twice that for one that must go in.
    """

    word: int
    letter: int
    pressure: int


USERS_PULL = Pull(0, 200, 3000)  # the long words are the hardest to add later


class Words(NamedTuple):
    """Words to place anywhere: all the `required`, and `extra` of the `optional`."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    extra: int = 0
    revealer: str | None = None
    is_theme: bool = False  # whether the required words had better run across, in order
    pull: Pull = USERS_PULL  # of the optional words

    @property
    def every(self) -> list[str]:
        return [*self.required, *self.optional]


def _alphabet(lexicon: Lexicon, letters: str) -> str:
    """The list's alphabet, and then any of these letters that it lacks."""
    return lexicon.alphabet + "".join(sorted(set(letters) - set(lexicon.alphabet)))


def crossers_of(lexicon: Lexicon, rules: Rules, costs: Costs) -> kernel.Crossers:
    """A list's tables, which all its drafts share."""
    side = max(rules.height, rules.width)
    lengths = range(SHORTEST, side + 1)
    catalogue = lexicon.catalogue(lengths)
    shelves = np.zeros(side + 1, kernel.SHELF)
    for length in lengths:
        shelf = lexicon.shelf(length)
        shelves[length] = len(shelf), shelf.blocks, catalogue.starts[length].index_at
    return kernel.Crossers(
        shelves=shelves,
        index=catalogue.words().index,
        alphabet_size=len(lexicon.alphabet),
        scarcities=costs.scarcities,
        zobrist=keys(0, range(side + 1), len(lexicon.alphabet) + 2).view(np.int64),
        keys=np.zeros(CACHED_PATTERNS, np.int64),
        prices=np.zeros(CACHED_PATTERNS, np.int64),
        rows=np.zeros(side, np.int64),
    )


def _record(word: str, words: Words, frame: Frame) -> tuple[int, ...]:
    """A word's row of the kernel's WORD table. What it costs to leave out is set later."""
    astray = 0
    if word == words.revealer:
        astray = REVEALER_ASTRAY
    elif words.is_theme and word in words.required:
        astray = ASTRAY
    return len(word), 0, astray, astray, word in frame.wordy


def _given(frame: Frame, words: Words, lexicon: Lexicon) -> kernel.Given:
    """The kernel's tables, with no word placed."""
    rules = frame.rules
    side = max(rules.height, rules.width)
    lines = [frame.line(number) for number in range(rules.height + rules.width)]
    alphabet = _alphabet(lexicon, "".join([*words.every, *lines]))
    spellings = np.zeros((len(words.every), side), np.int64)
    for number, word in enumerate(words.every):
        spellings[number, : len(word)] = list(map(alphabet.index, word))
    letters = np.zeros((len(lines), side), np.int64)
    fixed = np.zeros(len(lines), np.int64)
    for number, line in enumerate(lines):
        for at, square in enumerate(line):
            if square not in (" ", EMPTY, BLOCK):
                letters[number, at] = alphabet.index(square)
                fixed[number] |= 1 << at
    places = np.full(len(words.every), kernel.NOWHERE, np.int64)
    return kernel.Given(
        words=np.array([_record(word, words, frame) for word in words.every], kernel.WORD),
        spellings=spellings,
        wanted=len(words.required) + words.extra,
        places=places,
        before=places.copy(),
        best=places.copy(),
        letters=letters,
        lettered=fixed.copy(),
        fixed=fixed,
        taken=np.zeros_like(fixed),
    )


class WordDraft(Draft):
    """Another draft, its `pattern`, with words to place in it. Its frame has them as they stand."""

    def __init__(
        self, pattern: Draft, words: Words, lexicon: Lexicon, crossers: kernel.Crossers
    ) -> None:
        self._pattern = pattern
        self._words = words
        self._settled = dict(pattern.frame.words)
        self._given = _given(pattern.frame, words, lexicon)
        self._crossers = crossers
        super().__init__(pattern.frame, pattern.board, self._anneal_all, STEP_WORK)

    def _anneal_all(self, board: Board, steps: int, hottest: int, coldest: int) -> int:
        cost = _anneal(board, self._given, self._crossers, steps, hottest, coldest)
        self.frame.words = self._settled | self._placed()
        return cost

    def design(self) -> int:
        """While it is hot, words come and go. Only as it sets are the last of them pressed in."""
        words = self._words
        pull = words.pull
        required = len(words.required)
        lengths = self._given.words["length"]
        missing = self._given.words["missing"]
        missing[:required] = USERS_PULL.letter * lengths[:required]
        missing[:required] += FAVOUR if words.optional else 0
        missing[required:] = pull.word + pull.letter * lengths[required:]
        work = sum(self._cool(*stage) for stage in FLUID_STAGES)
        missing[:required] += 2 * USERS_PULL.pressure
        missing[required:] += pull.pressure
        return work + self._cool(*SETTING_STAGE)

    def repair(self, trouble: Mapping[Slot, float]) -> int:
        return super().repair(trouble) + self._cool(*REPAIR_STAGE)

    def _placed(self) -> dict[Slot, str]:
        rules = self.frame.rules
        places = zip(self._words.every, self._given.places.tolist(), strict=True)
        return {
            slot_of(rules, place // kernel.STRIDE, place % kernel.STRIDE, len(word)): word
            for word, place in places
            if place != kernel.NOWHERE
        }

    def grid(self) -> Grid:
        return self._pattern.grid().with_words(self._placed())

    def faulty_slots(self, grid: Grid) -> list[Slot] | None:
        placed = set(self._placed().values())
        if len(placed) < self._given.wanted or not placed.issuperset(self._words.required):
            return []
        return self._pattern.faulty_slots(grid)
