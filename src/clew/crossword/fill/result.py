"""What a fill gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from clew.crossword.grid import Grid, Slot
from clew.draw import views
from clew.search import Status


class Entry(NamedTuple):
    """A word in its slot. `given` entries were set by the user, and have no score if unlisted."""

    slot: Slot
    word: str
    score: int | None
    given: bool


@dataclass(frozen=True)
class Fill:
    """The filled grid; or the grid as given, with a `reason` and the `culprits` that it names."""

    status: Status
    grid: Grid
    seed: int | None
    seconds: float
    entries: tuple[Entry, ...] = ()
    reason: str | None = None
    culprits: tuple[Slot, ...] = ()

    @property
    def mean_score(self) -> float | None:
        """The mean score of the entries that the filler chose."""
        scores = [entry.score or 0 for entry in self.entries if not entry.given]
        return sum(scores) / len(scores) if scores else None

    def worst(self, count: int = 5) -> list[Entry]:
        """The lowest-scored of the entries that the filler chose."""
        chosen = (entry for entry in self.entries if not entry.given)
        return sorted(chosen, key=lambda entry: entry.score or 0)[:count]

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    def __str__(self) -> str:
        return str(self.grid) if self.status is Status.SOLVED else f"{self.status}: {self.reason}"

    def _repr_svg_(self) -> str:
        return views.picture_of(self).svg()
