"""The fewest entries that must change, by iterative deepening.

A faulty slot is *open*: it may take any word. Each of its squares either keeps its letter, or takes
another and so opens the slot that crosses there. The search allows no further open slot at first,
then one, then two, so the first fill that it finds changes as few entries as any can.

A set of words is an integer, with a bit for each word of its length.
"""

from collections.abc import Iterator
from functools import cache

from clew.crossword.fill.improve import Words
from clew.crossword.fill.lexicon import Lexicon
from clew.crossword.fill.problem import Spot
from clew.crossword.grid import Slot
from clew.crossword.replace._site import Site
from clew.search.budget import Budget

CHOOSING_NODES = 3_000  # after a first fill, to look for a better one with as few changes
Options = dict[Slot, int]  # the words that each open slot may still take
Square = tuple[int, Spot, Slot | None]  # its position in a slot, its spot, and any crossing slot


class _Rack:
    """The words of one length, as sets."""

    def __init__(self, lexicon: Lexicon, length: int) -> None:
        self.shelf = lexicon.shelf(length)
        self.with_letter = [
            {
                letter: int.from_bytes(bits.astype("<i8").tobytes(), "little")
                for letter, bits in zip(lexicon.alphabet, at_position, strict=True)
            }
            for at_position in self.shelf.index
        ]
        self.at_least = cache(self._at_least)

    def _at_least(self, score: int) -> int:
        """The shelf has its best words first."""
        return (1 << int((self.shelf.scores >= score).sum())) - 1

    def having(self, position: int, letter: str) -> int:
        return self.with_letter[position].get(letter, 0)

    def only(self, word: str) -> int:
        number = self.shelf.number(word)
        return 0 if number is None else 1 << number


class Nearest:
    """One search. Every number of changes below `fewest` has been ruled out."""

    def __init__(self, site: Site, nodes: int, budget: Budget) -> None:
        self._site = site
        self._nodes_left = nodes
        self._budget = budget
        self._rack = cache(self._new_rack)
        self._welcome = cache(self._new_welcome)
        self._allowed = cache(self._new_allowed)
        self._within = cache(self._new_within)
        self._floor = cache(site.terms.floor)
        self._squares = {slot: self._free_squares(slot) for slot in site.words}
        self._scores = {slot: site.terms.weakest([word]) for slot, word in site.words.items()}
        self._letters: dict[Spot, str] = {}  # of the squares that have been decided
        self._was_cut = False  # whether a greater limit would have let the search go on
        self.fewest = len(site.faulty)

    def _new_rack(self, length: int) -> _Rack:
        return _Rack(self._site.terms.lexicon, length)

    def _new_welcome(self, length: int) -> int:
        """The words of a length that are neither barred nor too weak for any change."""
        site = self._site
        rack = self._rack(length)
        words = rack.at_least(site.floor(site.words))
        for word in site.barred:
            if len(word) == length:
                words &= ~rack.only(word)
        return words

    def _new_allowed(self, slot: Slot) -> int:
        """The welcome words that have a slot's held letters."""
        site = self._site
        word = site.words[slot]
        words = self._welcome(len(word))
        for position, spot in enumerate(site.spots[slot]):
            if not site.is_free(spot):
                words &= self._rack(len(word)).having(position, word[position])
        return words

    def _free_squares(self, slot: Slot) -> list[Square]:
        """The squares of a slot whose letters may change."""
        site = self._site
        squares = []
        for position, spot in enumerate(site.spots[slot]):
            if site.is_free(spot):
                crossing = next((other for other in site.slots_at[spot] if other != slot), None)
                squares.append((position, spot, crossing))
        return squares

    def _new_within(self, slot: Slot, positions: tuple[int, ...], most: int) -> int:
        """The words that differ from a slot's own in at `most` so many of these positions."""
        if len(positions) <= most:
            return -1  # every bit
        word = self._site.words[slot]
        same = self._rack(len(word)).having(positions[0], word[positions[0]])
        words = same & self._within(slot, positions[1:], most)
        if most > 0:
            words |= self._within(slot, positions[1:], most - 1)
        return words

    def best(self, choosing: int = CHOOSING_NODES) -> Words | None:
        """The new words of the best fill with the fewest changes, unless the nodes run out."""
        site = self._site
        options = {slot: self._allowed(slot) for slot in site.faulty}
        weakest_out = site.terms.weakest(site.gone)
        while True:
            self._was_cut = False
            fills = self._fills(options, self.fewest - len(options), weakest_out)
            best = self._best_of(fills, choosing)
            if best or self._nodes_left <= 0 or not self._was_cut:
                return best
            self.fewest += 1

    @property
    def is_exhausted(self) -> bool:
        """Whether it found nothing because there is nothing to find."""
        return self._nodes_left > 0 and not self._was_cut

    def _best_of(self, fills: Iterator[Words], choosing: int) -> Words | None:
        site = self._site
        best = None
        for new in fills:
            is_better = best is None or site.merit(new) > site.merit(best)
            if is_better and not site.repeats(new) and not site.objections(new):
                self._nodes_left = min(self._nodes_left, choosing)
                best = new
        return best

    def _fills(self, options: Options, spare: int, weakest_out: float) -> Iterator[Words]:
        """The fills that open just `spare` more slots. Each option fits every decided square."""
        self._nodes_left -= 1
        if self._nodes_left <= 0 or self._budget.spent:
            self._nodes_left = 0
            return
        undecided = {}
        for slot, words_before in options.items():
            squares = self._undecided(slot)
            words = words_before
            if len(squares) > spare:
                words &= self._affordable(slot, squares, options, spare)
            if spare == 0:  # so no weaker entry is still to go
                words &= self._rack(len(self._site.words[slot])).at_least(self._floor(weakest_out))
            if words != words_before:
                self._was_cut = True
            if not words:
                return
            if squares:
                undecided[slot] = words
        if undecided:
            slot = min(undecided, key=lambda slot: undecided[slot].bit_count())
            yield from self._decide(slot, options | undecided, spare, weakest_out)
        elif spare == 0:  # any other was seen under a lower limit
            yield {slot: self._word(slot, words) for slot, words in options.items()}

    def _undecided(self, slot: Slot) -> list[Square]:
        return [square for square in self._squares[slot] if square[1] not in self._letters]

    def _affordable(self, slot: Slot, squares: list[Square], options: Options, spare: int) -> int:
        """The words that would open no more than `spare` other slots, at these squares."""
        costly = [place for place, _, crossing in squares if crossing and crossing not in options]
        return self._within(slot, tuple(costly), spare)

    def _decide(
        self, slot: Slot, options: Options, spare: int, weakest_out: float
    ) -> Iterator[Words]:
        """Try each letter in one of a slot's squares: if it can, in one that is open both ways."""
        squares = self._undecided(slot)
        position, spot, crossing = max(squares, key=lambda square: square[2] in options)
        old = self._site.words[slot]
        words_before = options[slot]
        for letter, having in self._rack(len(old)).with_letter[position].items():
            spelt = words_before & having
            if not spelt:
                continue
            self._letters[spot] = letter
            narrowed = options | {slot: spelt}
            if crossing is None or (crossing not in options and letter == old[position]):
                yield from self._fills(narrowed, spare, weakest_out)
            elif words := self._fitting(crossing, options):
                narrowed[crossing] = words
                weakest = min(weakest_out, self._scores[crossing])
                opened = len(narrowed) - len(options)
                yield from self._fills(narrowed, spare - opened, weakest)
            del self._letters[spot]

    def _fitting(self, slot: Slot, options: Options) -> int:
        """A slot's words that fit the decided squares, whether it is open yet or not."""
        rack = self._rack(len(self._site.words[slot]))
        words = options[slot] if slot in options else self._allowed(slot)
        for position, spot, _ in self._squares[slot]:
            if spot in self._letters:
                words &= rack.having(position, self._letters[spot])
        return words

    def _word(self, slot: Slot, only: int) -> str:
        return self._rack(len(self._site.words[slot])).shelf.word(only.bit_length() - 1)
