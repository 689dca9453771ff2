"""What a fill gives back."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from clew.crossword.grid import Grid, Slot
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword, with_free
from clew.records import Record, record
from clew.search import Status


class Entry(NamedTuple):
    """A word in its slot. `given` entries were set by the user, and have no score if unlisted."""

    slot: Slot
    word: str
    score: int | None
    given: bool

    def to_dict(self) -> Record:
        slot = self.slot
        place = record(number=slot.number, direction=slot.direction, row=slot.row, col=slot.col)
        return record(slot=slot.name, **place, word=self.word, score=self.score)


@dataclass(frozen=True)
class Fill:
    """The filled grid; or the grid as given, with a `reason` and the `culprits` that it names."""

    status: Status
    grid: Grid
    source: Crossword = field(repr=False)  # what was to be filled
    seed: int | None
    seconds: float = field(compare=False)
    entries: tuple[Entry, ...] = ()
    reason: str | None = None
    culprits: tuple[Slot, ...] = ()
    unplaced: tuple[str, ...] = ()  # theme words

    @cached_property
    def crossword(self) -> Crossword:
        """The grid with its source's credits, and the clues of the answers that survive.

        It remembers the entries that it was filled round, unless they are so many as to be a fill.
        """
        source = self.source
        typed = [source.answer(slot) for slot in source.slots if source.grid.is_full(slot)]
        if 3 * len(typed) <= len(source.slots):
            source = replace(source, kept=tuple(dict.fromkeys([*source.kept, *typed])))
        found = (entry.word for entry in self.entries if not entry.given)
        return with_free(source.filled(self.grid), found)

    @property
    def mean_score(self) -> float | None:
        """The mean score of the entries that the filler chose."""
        scores = [entry.score or 0 for entry in self.entries if not entry.given]
        return sum(scores) / len(scores) if scores else None

    def worst(self, count: int = 5) -> list[Entry]:
        """The lowest-scored of the entries that the filler chose."""
        chosen = (entry for entry in self.entries if not entry.given)
        return sorted(chosen, key=lambda entry: entry.score or 0)[:count]

    def to_dict(self) -> Record:
        """What `clew crossword fill --json` prints."""
        puzzle = self.crossword.to_dict()
        return record(
            status=self.status,
            clues=puzzle["clues"] if self.crossword.clues else [],
            unplaced=self.unplaced,
            grid=puzzle["grid"] if self else None,
            bars=puzzle["bars"],
            rebus=puzzle["rebus"],
            reason=self.reason,
            culprits=[slot.name for slot in self.culprits],
            mean_score=self.mean_score,
            worst=self.worst(),
            entries=self.entries,
            seed=self.seed,
            seconds=round(self.seconds, 4),
        )

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    def __str__(self) -> str:
        return str(self.grid) if self.status is Status.SOLVED else f"{self.status}: {self.reason}"

    def _repr_svg_(self) -> str:
        return picture(self.grid, marked=self.culprits).svg()
