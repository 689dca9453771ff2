"""A free-form crossword from the user's own words.

Each word after the first crosses one that is already down, so the grid is always in one piece.
A good layout is found by taking a few words out and putting them back elsewhere, over and over;
if some still have no place, backtracking tries every order.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from clew.crossword.grid import BLOCK, MAX_SIDE, Slot
from clew.crossword.puzzle import Crossword, of_cells
from clew.crossword.spelling import spell_answer
from clew.errors import InputError, whole_number
from clew.rng import Random, seed_or_new
from clew.search.budget import Budget

MAX_WORDS = 300
EFFORT = 250_000  # places looked at, in improving and again in backtracking
MOST_ROUNDS = 25  # for each word
CROSSING, LOPSIDED, MISSING = 14, 3, 10_000  # what each is worth, in squares of area
ACROSS, DOWN = 1, 1024  # a cell is row * DOWN + column, so these are also the steps
ORIGIN = 512 * DOWN + 512
Word = tuple[str, ...]


class Place(NamedTuple):
    word: Word
    start: int
    step: int


@dataclass(frozen=True)
class Layout:
    """`unplaced` has, as they were written, the words that are not in the crossword."""

    crossword: Crossword
    unplaced: tuple[str, ...]
    seed: int

    def __str__(self) -> str:
        if not self.unplaced:
            return str(self.crossword)
        return f"{self.crossword}\n\nNot placed: {', '.join(self.unplaced)}"

    def _repr_svg_(self) -> str:
        return self.crossword._repr_svg_()


class _Board:
    def __init__(self, side: int, places: Iterable[Place] = ()) -> None:
        """Of `places`, those are kept that still fit and cross one before them."""
        self._side = side
        self.places: list[Place] = []
        self.letters: dict[int, str] = {}
        # By letter: its cells, and which way a word may cross them.
        self._free: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self.box = (1024, 0, 1024, 0)  # top, bottom, left, right
        self.crossings = self.looked_at = 0
        for place in places:
            if not self.places or self.crossings_of(*place):
                self.put(place)

    def crossings_of(self, word: Word, start: int, step: int) -> int:
        """0 if the word cannot go there: it may touch other words only by crossing them."""
        letters, aside, crossings = self.letters, ACROSS + DOWN - step, 0
        self.looked_at += 1
        if start - step in letters or start + step * len(word) in letters:
            return 0
        for letter in word:
            if start in letters:
                if self._free[letter].get(start) != step:
                    return 0
                crossings += 1
            elif start - aside in letters or start + aside in letters:
                return 0
            start += step
        return crossings

    def _box_with(self, place: Place) -> tuple[int, int, int, int]:
        (top, left), (bottom, right) = (
            divmod(place.start + place.step * at, DOWN) for at in (0, len(place.word) - 1)
        )
        box = self.box
        return min(top, box[0]), max(bottom, box[1]), min(left, box[2]), max(right, box[3])

    def put(self, place: Place) -> None:
        for at, letter in enumerate(place.word):
            if (cell := place.start + at * place.step) in self.letters:
                del self._free[letter][cell]
                self.crossings += 1
            else:
                self.letters[cell], self._free[letter][cell] = letter, ACROSS + DOWN - place.step
        self.box = self._box_with(place)
        self.places.append(place)

    def cost(self, box: tuple[int, int, int, int], crossings: int) -> int:
        height, width = box[1] - box[0] + 1, box[3] - box[2] + 1
        return height * width + LOPSIDED * abs(height - width) - CROSSING * crossings

    def options(self, word: Word) -> Iterator[tuple[int, Place]]:
        """Each place for a word, with the board's cost if it went there."""
        if not self.places:
            yield 0, Place(word, ORIGIN, ACROSS)
        starts = {
            (cell - at * step, step): None
            for at, letter in enumerate(word)
            for cell, step in self._free[letter].items()
        }
        for start, step in starts:
            if crossings := self.crossings_of(word, start, step):
                box = self._box_with(place := Place(word, start, step))
                if max(box[1] - box[0], box[3] - box[2]) < self._side:
                    yield self.cost(box, self.crossings + crossings), place

    def take(self, words: list[Word], random: Random) -> None:
        """Put each word in its best place, and come back to those that had none."""
        while words:
            left = []
            for word in words:
                if options := list(self.options(word)):
                    self.put(
                        min(options, key=lambda option: option[0] + random.below(CROSSING // 2))[1]
                    )
                else:
                    left.append(word)
            words = left if len(left) < len(words) else []


def _improved(words: list[Word], side: int, random: Random, budget: Budget) -> _Board:
    def cost(board: _Board) -> int:
        return board.cost(board.box, board.crossings) - MISSING * len(board.places)

    best = current = _Board(side)
    best.take(sorted(words, key=len, reverse=True), random)
    effort = 0
    for _ in range(MOST_ROUNDS * len(words)):
        if effort > EFFORT or budget.spent:
            break
        places = list(current.places)
        for _ in range(min(len(places), 1 + random.below(4))):
            places.pop(random.below(len(places)))
        board = _Board(side, places)
        kept = {place.word for place in board.places}
        rest = [word for word in words if word not in kept]
        random.shuffle(rest)
        board.take(rest, random)
        effort += board.looked_at + len(words)
        # A slightly worse layout is taken at first, to get out of a rut.
        if cost(board) <= cost(current) + random.below(
            1 + 2 * CROSSING * max(0, EFFORT - effort) // EFFORT
        ):
            current = board
        best = min(best, board, key=cost)
    return best


def _by_backtracking(words: list[Word], side: int, budget: Budget) -> _Board | None:
    """A layout of every word. It can be grown from any one of them, so the first is fixed."""
    seen: set[frozenset[Place]] = set()
    effort = 0

    def extend(places: list[Place], rest: list[Word]) -> _Board | None:
        nonlocal effort
        board = _Board(side, places)
        if not rest:
            return board
        options = [sorted(board.options(word)) for word in rest]
        effort += board.looked_at + len(board.letters)
        for _, place in (each for own in sorted(options, key=len) for each in own):
            if effort > EFFORT or budget.spent:
                break
            if (key := frozenset([*places, place])) not in seen:
                seen.add(key)
                if found := extend([*places, place], [word for word in rest if word != place.word]):
                    return found
        return None

    return extend([Place(words[0], ORIGIN, ACROSS)], words[1:])


def _squares(written: str) -> Word:
    """A letter or digit to a square, with any combining marks; empty if it has other signs."""
    squares: list[str] = []
    for character in spell_answer(written):
        if squares and unicodedata.category(character)[0] == "M":
            squares[-1] += character
        elif character.isalnum():
            squares.append(character)
        else:
            return ()
    return tuple(squares)


def _largest_family(words: list[Word]) -> list[Word]:
    """The most words that are joined by shared letters; no other could cross one of them."""
    families: list[tuple[set[str], list[Word]]] = []
    for word in words:
        related = [family for family in families if not family[0].isdisjoint(word)]
        families = [family for family in families if family[0].isdisjoint(word)]
        families.append(
            (
                set(word).union(*(letters for letters, _ in related)),
                [each for _, own in related for each in own] + [word],
            )
        )
    return max((own for _, own in families), key=len)


def layout(
    words: Iterable[str] | Mapping[str, str],
    *,
    max_size: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Layout:
    """Lay out words, or a mapping from word to clue, compactly and with many crossings.

    A timeout only cuts the search for a better layout short.
    """
    if isinstance(words, str):
        raise InputError("expected words, not one string", hint="read a file with read_clues")
    clues = dict(words) if isinstance(words, Mapping) else dict.fromkeys(words, "")
    side = MAX_SIDE if max_size is None else whole_number("the size", max_size, 2, MAX_SIDE)
    seed, budget = seed_or_new(seed), Budget(timeout)
    if len(clues) > MAX_WORDS:
        raise InputError(f"{len(clues):,} words is past the limit of {MAX_WORDS} for a layout")
    written = {_squares(word): word for word in reversed(clues)}
    usable = [word for word in reversed(written) if 2 <= len(word) <= side]
    if not usable:
        raise InputError(f"no word has between 2 and {side} letters, and nothing else")
    family = _largest_family(usable)
    board = _improved(family, side, Random(seed), budget)
    if len(board.places) < len(family):
        board = _by_backtracking(family, side, budget) or board
    top, bottom, left, right = board.box
    rows = [
        [board.letters.get(r * DOWN + c, BLOCK) for c in range(left, right + 1)]
        for r in range(top, bottom + 1)
    ]
    grid, rebus = of_cells(rows)
    names = {slot._replace(number=0): slot.name for slot in grid.slots}
    clued = {}
    for word, start, step in board.places:
        row, col = divmod(start, DOWN)
        slot = Slot(row - top, col - left, len(word), "across" if step == ACROSS else "down")
        if clue := clues[written[word]]:
            clued[names[slot]] = clue
    placed = {written[place.word] for place in board.places}
    return Layout(
        Crossword(grid, clued, rebus=rebus),
        tuple(word for word in clues if word not in placed),
        seed,
    )
