"""The textbook method: put in a word that fits, solve the rest, take the word back."""

from collections.abc import Iterator
from typing import NamedTuple

from clew.crossword.fill.problem import Spot, spelt_out, spots_of
from clew.crossword.grid import EMPTY, Slot
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.errors import InputError, whole_number
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search import Action
from clew.words.word_lists import Vocabulary, word_list

MAX_SLOTS = 500  # each slot is one level of Python's recursion


class Step(NamedTuple):
    """`TRY` puts a word in and `UNDO` takes it out; `REJECT` says that no other word fits."""

    action: Action
    depth: int
    slot: Slot | None = None
    word: str | None = None

    def to_dict(self) -> Record:
        return record(**self._asdict() | {"slot": self.slot and self.slot.name})


def shares_run(word: str, other: str, most: int) -> bool:
    """Whether two words have more than `most` letters in a row in common."""
    return any(word[at : at + most + 1] in other for at in range(len(word) - most))


def trace(
    grid: Puzzle,
    words: Vocabulary = None,
    *,
    max_shared: int | None = None,
    seed: int | None = None,
) -> Iterator[Step]:
    """Every step of the textbook search in a `grid`, lazily, through all the fills.

    `words` are tried best first, and then in the list's order unless a `seed` shuffles them.
    `max_shared` is as for `fill`.
    """
    grid = as_crossword(grid).grid
    patterns = {slot: spelt_out(grid, slot) for slot in grid.slots}
    slots = [slot for slot in grid.slots if EMPTY in patterns[slot]]
    if len(slots) > MAX_SLOTS:
        raise InputError(
            f"the plain method fills at most {MAX_SLOTS} slots, and this grid has {len(slots):,}",
            hint="use the fast method",
        )
    if max_shared is not None:
        whole_number("max_shared", max_shared, 1)
    scores = word_list(words)
    ranked = list(scores)
    if seed is not None:
        Random(seed_or_new(seed)).shuffle(ranked)
    by_length: dict[int, list[str]] = {len(patterns[slot]): [] for slot in slots}
    for word in sorted(ranked, key=lambda word: -scores[word]):
        if len(word) in by_length:
            by_length[len(word)].append(word)

    spots = {slot: spots_of(slot, grid.rebus) for slot in slots}
    board: dict[Spot, str] = {}
    for slot in slots:
        board.update(zip(spots[slot], patterns[slot], strict=True))
    used = [word for word in patterns.values() if EMPTY not in word]

    def fits(word: str, letters: list[str]) -> bool:
        for letter, wanted in zip(letters, word, strict=True):
            if letter not in (EMPTY, wanted):
                return False
        if word in used:
            return False
        if max_shared is None:
            return True
        return not any(shares_run(word, other, max_shared) for other in used)

    def solve(depth: int) -> Iterator[Step]:
        if depth == len(slots):
            yield Step(Action.SOLUTION, depth)
            return
        slot = slots[depth]
        before = [board[spot] for spot in spots[slot]]
        for word in by_length[len(before)]:
            if fits(word, before):
                board.update(zip(spots[slot], word, strict=True))
                used.append(word)
                yield Step(Action.TRY, depth, slot, word)
                yield from solve(depth + 1)
                used.pop()
                board.update(zip(spots[slot], before, strict=True))
                yield Step(Action.UNDO, depth, slot, word)
        yield Step(Action.REJECT, depth, slot)

    if len(set(used)) < len(used):  # the grid has a word twice already
        return iter(())
    return solve(0)
