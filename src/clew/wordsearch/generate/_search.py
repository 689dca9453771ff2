"""Place words by backtracking, so that they cross, and run in every direction that they may.

The invariant: each word that has a place can be read there and nowhere else; no other listed word
can be read at all; and nothing unfit is spelt, unless inside one of the words.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from clew.rng import Random
from clew.words.unfit import unfit_words
from clew.wordsearch.board import Board, Place, Trie, bits_of, moved
from clew.wordsearch.generate._nesting import Nesting
from clew.wordsearch.puzzle import Letters, Step

MOST_CROSSINGS = 2  # of one word, that count in its favour
SAMPLES = 3  # places that are weighed, for each direction and number of crossings
DIRECTIONS = 4  # that are weighed together, the least used first
# A place is worth 1 for each crossing, and these.
NEW_DIRECTION = 1.5  # if no word runs that way yet
CROWDED_DIRECTION = -0.5  # for each that does
NEEDED_DIRECTION = 10  # if only just enough words are left to use them all
JITTER = 0.4  # at most, by chance
# For each letter that its letters have beside them, on average.
SPREAD_OUT = -1.7  # so that the words reach every corner, and the key is no tangle
PACKED = 0.5  # where room is short
BRANCHES = 2  # places that are tried for a word, before it is left out


@cache
def _unfit() -> Trie:
    return Trie.of(map(tuple, sorted(unfit_words())))


class Layout(NamedTuple):
    """A board, the places of the words on it, and the squares of each word of its message."""

    board: Board
    places: tuple[Place, ...] = ()
    message: tuple[int, ...] = ()

    def along(self, step: Step) -> int:
        """The squares of the words that run this way, or the opposite one."""
        down, right = step
        squares = 0
        for place in self.places:
            if place.step in (step, (-down, -right)):
                squares |= place.squares
        return squares


def ends_by_crossings(layout: Layout, word: Letters, step: Step) -> list[int]:
    """Where a word can end. Item k has the squares at which it crosses k letters or more.

    It never runs along another word, since their rings would be hard to tell apart.
    """
    board = layout.board
    offset = board.offset(step)
    crossable = ~layout.along(step)
    ahead = [board.inside] + [0] * MOST_CROSSINGS
    for letter in word:
        same = board.holding.get(letter, 0) & crossable
        ends = [squares & (board.empty | same) for squares in ahead]
        for crossings in range(MOST_CROSSINGS):
            ends[crossings + 1] |= ahead[crossings] & same
        ahead = [moved(squares, offset) for squares in ends]
    return ends


def fits(layout: Layout, place: Place) -> bool:
    ends = ends_by_crossings(layout, place.letters, place.step)[0]
    last = layout.board.bits_along(place.start, place.step, len(place.letters))[-1]
    return bool(ends >> last & 1)


class Placer:
    """Places some words by some `steps`, and leaves at least `spare` squares empty."""

    def __init__(self, nesting: Nesting, steps: Sequence[Step], spare: int, random: Random) -> None:
        self._nesting = nesting
        self._steps = steps
        self._spare = spare
        self._random = random
        self._listed = Trie.of([*nesting.free, *nesting.guests])
        self._turns = 0  # left in this search
        self.neighbour_worth = SPREAD_OUT
        self.earlier: dict[Letters, Place] = {}  # where words were, in a puzzle that is revised
        self.best: Layout | None = None

    @property
    def has_placed_all(self) -> bool:
        return self._count_best() == len(self._nesting.free) + len(self._nesting.guests)

    def _count_best(self) -> int:
        return len(self.best.places) if self.best else -1

    def strays(self, layout: Layout, changed: int | None = None) -> Iterator[Place]:
        """Whatever breaks the invariant. It may be known to have held until squares `changed`."""
        homes = {place.letters: place.squares for place in layout.places}
        for found in layout.board.occurrences(self._listed, changed):
            if found.squares != homes.get(found.letters):
                yield found
        for found in layout.board.occurrences(_unfit(), changed):
            if all(found.squares & ~word for word in (*homes.values(), *layout.message)):
                yield found

    def with_place(self, layout: Layout, place: Place) -> Layout | None:
        """A layout with one more word, and any inside it; or None if that would spoil it."""
        board = layout.board.with_word(place)
        wider = Layout(board, (*layout.places, place, *self._guests_in(board, place)))
        if board.empty.bit_count() < self._spare or any(self.strays(wider, place.squares)):
            return None
        return wider

    def _guests_in(self, board: Board, host: Place) -> Iterator[Place]:
        down, right = host.step
        for guest, nest in self._nesting.guests.items():
            if nest.host == host.letters:
                start = host.start + nest.at * board.offset(host.step)
                yield board.place(guest, start, (-down, -right) if nest.is_backwards else host.step)

    def _some_places(
        self, layout: Layout, word: Letters, step: Step
    ) -> Iterator[tuple[int, Place]]:
        """A few random places where a word fits, for each number of crossings."""
        at_least = [*ends_by_crossings(layout, word, step), 0]
        for crossings in range(MOST_CROSSINGS + 1):
            ends = list(bits_of(at_least[crossings] & ~at_least[crossings + 1]))
            for _ in range(min(len(ends), SAMPLES)):
                end = ends.pop(self._random.below(len(ends)))
                start = end - (len(word) - 1) * layout.board.offset(step)
                yield crossings, layout.board.place(word, start, step)

    def _worth_of_steps(self, layout: Layout, words_left: int) -> dict[Step, float]:
        uses = Counter(place.step for place in layout.places)
        is_pressing = words_left <= sum(step not in uses for step in self._steps)
        if_new = NEEDED_DIRECTION if is_pressing else NEW_DIRECTION
        return {
            step: CROWDED_DIRECTION * uses[step] if step in uses else if_new for step in self._steps
        }

    def _worth_of_room(self, board: Board, place: Place) -> float:
        neighbours = (board.dilated(place.squares) & board.lettered).bit_count()
        return self.neighbour_worth * neighbours / len(place.letters)

    def _places(self, layout: Layout, word: Letters, words_left: int) -> Iterator[Place]:
        """Places to try for a word, the worthiest first, a few directions at a time."""
        if (earlier := self.earlier.get(word)) and fits(layout, earlier):
            yield earlier
        for_its_way = self._worth_of_steps(layout, words_left)
        steps = list(self._steps)
        self._random.shuffle(steps)
        steps.sort(key=for_its_way.__getitem__, reverse=True)
        for first in range(0, len(steps), DIRECTIONS):
            worths = {}
            for step in steps[first : first + DIRECTIONS]:
                for crossings, place in self._some_places(layout, word, step):
                    for_room = self._worth_of_room(layout.board, place)
                    by_chance = JITTER * self._random.fraction()
                    worths[place] = crossings + for_its_way[step] + for_room + by_chance
            yield from sorted(worths, key=worths.__getitem__, reverse=True)

    def search(
        self,
        layout: Layout,
        words: Sequence[Letters],
        turns: int,
        finish: Callable[[Layout], Layout | None],
    ) -> None:
        """Add some words to a layout, for so many `turns`. Whatever `finish` makes of one that has
        more words than the `best` becomes the best."""
        self._turns = turns
        self._extend(layout, words, finish)

    def _extend(
        self, layout: Layout, words: Sequence[Letters], finish: Callable[[Layout], Layout | None]
    ) -> None:
        guests = sum(nest.host in words for nest in self._nesting.guests.values())
        at_most = len(layout.places) + len(words) + guests
        if at_most <= self._count_best():
            return
        self._turns -= 1
        if not words:
            self.best = finish(layout) or self.best
            return
        word, *rest = words
        places = self._places(layout, word, len(words))
        wider_layouts = filter(None, (self.with_place(layout, place) for place in places))
        for wider in islice(wider_layouts, BRANCHES):
            self._extend(wider, rest, finish)
            if self._turns <= 0 or at_most <= self._count_best():
                return
        self._extend(layout, rest, finish)  # without this word
