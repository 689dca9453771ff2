"""A fill-in: the solver has the words, and must find where each goes."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from clew.crossword.grid import Cell, Slot
from clew.crossword.puzzle import Crossword, Puzzle
from clew.crossword.recast._starters import fewest_starters, without_clues
from clew.errors import one_of
from clew.search import OutOfTime
from clew.search.budget import Budget
from clew.words.bank import LEVELS, Level

Word = tuple[str, ...]  # what each of its squares holds
Choices = Mapping[Slot, Sequence[Word]]


class Solver:
    """Fits the answers of some `slots` back into them, by backtracking with forward checking."""

    def __init__(self, puzzle: Crossword, slots: Sequence[Slot], budget: Budget) -> None:
        cells = puzzle.cells
        self._answers = {slot: tuple(cells[row][col] for row, col in slot.cells) for slot in slots}
        self._stock = Counter(self._answers.values())  # a word may be listed twice
        self._budget = budget
        self._crossings = {
            slot: [
                (other, slot.cells.index(cell), other.cells.index(cell))
                for other in puzzle.grid.crossings(slot)
                for cell in {*slot.cells} & {*other.cells}
            ]
            for slot in slots
        }

    def _narrowed(self, choices: Choices, slot: Slot, word: Word, is_last: bool) -> Choices:
        """The other slots' choices, once one has a word. If that `is_last`, none other can."""
        rest = {other: words for other, words in choices.items() if other != slot}
        for other, here, there in self._crossings[slot]:
            if other in rest:
                rest[other] = [each for each in rest[other] if each[there] == word[here]]
        for other, words in rest.items():
            if is_last and other.length == slot.length and word in words:
                rest[other] = [each for each in words if each != word]
        return rest

    def _fits(self, choices: Choices, stock: Counter[Word]) -> Iterator[dict[Slot, Word]]:
        """Each way to fill some slots from a stock of words.

        The next slot is the one with the fewest choices. Its own answer comes first, so the first
        rival is much like the answer.
        """
        if self._budget.spent:
            raise OutOfTime(0)
        if not choices:
            yield {}
            return
        slot = min(choices, key=lambda slot: len(choices[slot]))
        for word in sorted(choices[slot], key=lambda word: word != self._answers[slot]):
            stock[word] -= 1
            for rest in self._fits(self._narrowed(choices, slot, word, not stock[word]), stock):
                yield {slot: word, **rest}
            stock[word] += 1

    def rival_despite(self, shown: Collection[Cell]) -> set[Cell] | None:
        """The squares that some other solution has wrong, if there is one with these right."""
        choices = {}
        for slot, answer in self._answers.items():
            known = [at for at, cell in enumerate(slot.cells) if cell in shown]
            alike = (word for word in self._stock if len(word) == len(answer))
            choices[slot] = [word for word in alike if all(word[at] == answer[at] for at in known)]
        for fit in self._fits(choices, self._stock.copy()):
            if wrong := {
                cell
                for slot, word in fit.items()
                for cell, guess, right in zip(slot.cells, word, self._answers[slot], strict=True)
                if guess != right
            }:
                return wrong
        return None


def with_one_solution(puzzle: Crossword, timeout: float | None = None) -> Crossword:
    """A puzzle that shows the fewest more letters with which its unclued words fit in one way.

    An entry that has a clue is as good as shown.
    """
    slots = puzzle.unclued()
    if len(slots) < 2 or puzzle.code:
        return puzzle
    clued = [slot for slot in puzzle.slots if slot not in slots and puzzle.clue(slot)]
    known = puzzle.shown.union(*(slot.cells for slot in clued))
    first_letters_first = sorted((at, cell) for slot in slots for at, cell in enumerate(slot.cells))
    cells = list(dict.fromkeys(cell for _, cell in first_letters_first))
    budget = Budget(timeout)
    solver = Solver(puzzle, slots, budget)
    starters = fewest_starters(cells, lambda some: solver.rival_despite(known | some), budget)
    return replace(puzzle, shown=puzzle.shown | starters)


def as_fill_in(
    puzzle: Puzzle, *, level: Level | None = None, timeout: float | None = None
) -> Crossword:
    """A filled `puzzle` with no clues, and the fewest letters shown that leave one way to fit its
    words in.

    The `level` "easy" also shows its longest word, and "child" the first letters of half the rest.
    Raises `OutOfTime` after `timeout` seconds.
    """
    one_of("the level", level or "hard", LEVELS)
    bare = without_clues(puzzle, "fill-in")
    in_no_entry = bare.grid.open_cells().difference(*(slot.cells for slot in bare.slots))
    shown = {*with_one_solution(bare, timeout).shown, *in_no_entry}
    longest, *others = sorted(bare.slots, key=lambda slot: -slot.length)
    if level in ("easy", "child"):
        shown.update(longest.cells)
    if level == "child":
        shown.update(slot.cells[0] for slot in others[::2])
    return replace(bare, shown=frozenset(shown))
