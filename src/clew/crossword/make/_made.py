"""The result of `make`."""

from dataclasses import dataclass

from clew.crossword.grid import Slot
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword
from clew.messages import Message
from clew.records import Record, record
from clew.search import Status


@dataclass(frozen=True)
class Made:
    """A finished crossword; or None, with a `reason` that says what is in the way.

    `theme` has the slots of the given words, in the order given, and `unclued` those that have no
    clue. `unplaced` has the words of `also` that are not in it, and `remarks` say where it is not
    as it was steered, such as a theme entry that was moved. A `topic` names its subject, whose
    entries are in `theme` too, and the `idea` explains one of Clew's own themes.
    """

    status: Status
    crossword: Crossword | None
    seed: int
    theme: tuple[Slot, ...] = ()
    unclued: tuple[Slot, ...] = ()
    reason: str | None = None
    unplaced: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    topic: str | None = None
    idea: str | None = None

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    @property
    def message(self) -> str:
        """Why there is no crossword, for a front end to word."""
        return Message("no grid was found: ", self.reason or "")

    def to_dict(self) -> Record:
        """What `clew crossword make --json` prints."""
        puzzle = self.crossword.to_dict() if self.crossword else {}
        return record(
            status=self.status,
            grid=puzzle.get("grid"),
            bars=puzzle.get("bars", []),
            circles=puzzle.get("circles", []),
            shown=puzzle.get("shown", []),
            code=puzzle.get("code", ""),
            solution_word=puzzle.get("solution_word", ""),
            solution_cells=puzzle.get("solution_cells", []),
            clues=puzzle.get("clues", []),
            unclued=[slot.name for slot in self.unclued],
            theme=[slot.name for slot in self.theme],
            unplaced=self.unplaced,
            remarks=self.remarks,
            title=puzzle.get("title"),
            author=puzzle.get("author"),
            topic=self.topic,
            idea=self.idea,
            reason=self.reason,
            seed=self.seed,
        )

    def __str__(self) -> str:
        return str(self.crossword) if self.crossword else str(self.message)

    def _repr_svg_(self) -> str | None:
        return picture(self.crossword).svg() if self.crossword else None
