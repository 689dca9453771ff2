"""What an editor would not let stand between two entries of a fill."""

from collections.abc import Collection, Mapping

from clew.crossword.editing.clueing import Cluer
from clew.crossword.grid import Grid, Slot

ECHO = 4  # letters; an entry this long is noticed at the start of one that it crosses


def unequal_crossings(grid: Grid) -> list[tuple[Slot, Slot]]:
    """Each slot that could be an echo of a longer one that it crosses, with that one."""
    return [
        (slot, other)
        for slot in grid.slots
        for other in grid.crossings(slot)
        if ECHO <= slot.length < other.length
    ]


class Faults:
    """Judges fills of one grid. A fault between two of the setter's `given` entries is let be."""

    def __init__(self, grid: Grid, cluer: Cluer, given: Collection[str]) -> None:
        self._standing = {slot: grid.answer(slot) for slot in grid.slots if grid.is_full(slot)}
        self._crossings = unequal_crossings(grid)
        self._cluer = cluer
        self._given = frozenset(given)

    def of(self, words: Mapping[Slot, str]) -> list[tuple[str, str]]:
        """The pairs of entries at fault, once these words are in the other slots.

        They share a root; or one starts the other, and they cross; or each clue of the first shows
        some answer, and one shows the second.
        """
        answers = self._standing | dict(words)
        entries = list(answers.values())
        pairs = [*self._repeats(entries), *self._cluer.giveaways(entries)]
        for slot, other in self._crossings:
            are_filled = slot in answers and other in answers
            if are_filled and answers[other].startswith(answers[slot]):
                pairs.append((answers[slot], answers[other]))
        return [pair for pair in dict.fromkeys(pairs) if not self._given.issuperset(pair)]

    def _repeats(self, entries: list[str]) -> list[tuple[str, str]]:
        pairs = []
        holder: dict[str, str] = {}
        for entry in entries:
            for root in self._cluer.roots(entry):
                if holder.setdefault(root, entry) != entry:
                    pairs.append((entry, holder[root]))
        return pairs
