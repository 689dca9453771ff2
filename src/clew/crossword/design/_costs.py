"""What each possible run of a line costs: more, the fewer words there are to choose from for it."""

from functools import cache, cached_property

import numpy as np

from clew.crossword.design.frame import Frame, run_of
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.grid import BLOCK, EMPTY
from clew.crossword.rules import SHORTEST, Rules, shortest_entry
from clew.jit import Array

TOO_SHORT = 700
TOO_LONG = 300
NO_WORD = 1000
# A run is comfortable if it has e^(EASE + LETTER * its empty squares) words, since each of those
# squares must also suit a crossing word. It costs SCARCITY for each factor of e that it lacks.
EASE = 1.5
# In a lattice only every other square is crossed; with bars or arrows, about three in four.
LETTER = {"american": 1.15, "british": 0.35, "barred": 0.9, "arrowword": 0.95}
SCARCITY = 55
LENGTHS = {  # what a short entry costs where there is no need for one
    "british": {3: 150, 4: 35, 5: 15},
    "barred": {3: 90, 4: 40, 5: 10},
    "arrowword": {4: 20},
}


class Costs:
    """The tables for one list of words and one size of grid."""

    def __init__(self, lexicon: Lexicon, rules: Rules) -> None:
        self._lexicon = lexicon
        self._is_lattice = rules.style == "british"
        self._has_unchecked = rules.style != "american"
        self._shortest = shortest_entry(rules)
        self._letter = LETTER[rules.style]
        self._lengths = LENGTHS.get(rules.style, {})
        self._side = max(rules.height, rules.width)
        self._words_with = cache(self._find_words_with)
        self._of_line = cache(self._line_table)
        self._of_run = cache(self._run_cost)

    def table(self, frame: Frame) -> Array:
        """[line, start, end] for every run that a frame leaves possible."""
        rules = frame.rules
        lines = range(rules.height + rules.width)
        costs = np.stack([self._of_line(frame.line(line).replace(" ", EMPTY)) for line in lines])
        partners = [run_of(rules, slot) for slot in frame.partners]
        usual = [costs[run] for run in partners]
        starts, ends = np.indices(costs.shape[1:])
        costs[: rules.height, ends - starts > rules.longest_across] += TOO_LONG
        for run, cost in zip(partners, usual, strict=True):
            costs[run] = cost
        for slot in frame.words:
            costs[run_of(rules, slot)] = 0
        return costs

    def _line_table(self, line: str) -> Array:
        costs = np.zeros((self._side + 1, self._side + 1), np.int32)
        for start in range(len(line)):
            stretch = line[start:].partition(BLOCK)[0]
            runs = [self._of_run(stretch[:length]) for length in range(1, len(stretch) + 1)]
            costs[start, start + 1 : start + 1 + len(runs)] = runs
            if self._is_lattice and start % 2 == 1:  # an odd length from here is under half checked
                costs[start, start + SHORTEST :: 2] = TOO_SHORT
        return costs

    def _run_cost(self, pattern: str) -> int:
        if len(pattern) == 1 and self._has_unchecked:
            return 0
        if len(pattern) < self._shortest:
            return TOO_SHORT
        scarcity = int(self.scarcities[pattern.count(EMPTY), self._count(pattern)])
        return scarcity + self._lengths.get(len(pattern), 0)

    @cached_property
    def scarcities(self) -> Array:
        """[empty squares, words that fit]: what such a run costs. Near 0 if it lacks nothing."""
        most = max(len(self._lexicon.shelf(length)) for length in range(SHORTEST, self._side + 1))
        needed = np.exp(EASE + self._letter * np.arange(self._side + 1))
        costs = np.full((self._side + 1, most + 1), NO_WORD, np.int32)
        costs[:, 1:] = np.round(SCARCITY * np.log1p(needed[:, None] / np.arange(1, most + 1)))
        return costs

    def _count(self, pattern: str) -> int:
        """How many words fit a pattern."""
        words = (1 << len(self._lexicon.shelf(len(pattern)))) - 1
        for position, letter in enumerate(pattern):
            if letter != EMPTY:
                words &= self._words_with(len(pattern), position, letter)
        return words.bit_count()

    def _find_words_with(self, length: int, position: int, letter: str) -> int:
        """A bit for each word of a length that has this letter there."""
        code = self._lexicon.alphabet.find(letter)
        if code < 0:
            return 0
        blocks = self._lexicon.shelf(length).index[position, code]
        return int.from_bytes(blocks.astype("<i8").tobytes(), "little")
