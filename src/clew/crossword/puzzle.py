"""A crossword as it is published: a grid with its clues and credits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from clew.crossword.grid import BLOCK, EMPTY, Cell, Grid, Slot
from clew.crossword.spelling import spell_answer
from clew.errors import InputError


@dataclass(frozen=True)
class Crossword:
    """`grid` holds the answer as far as it is known, and `clues` are by slot name, such as `17A`.

    `rebus` has the true content of each cell that holds something other than one letter.
    """

    grid: Grid
    clues: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    circles: frozenset[Cell] = frozenset()
    rebus: Mapping[Cell, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if unknown := self.clues.keys() - {slot.name for slot in self.grid.slots}:
            raise InputError(f"there is a clue for {min(unknown)}, but no such slot")
        for row, col in [*self.circles, *self.rebus]:
            if not (0 <= row < self.grid.height and 0 <= col < self.grid.width):
                raise InputError(f"the cell ({row}, {col}) is outside the grid")

    @property
    def cells(self) -> list[list[str]]:
        """Each cell's whole content, row by row."""
        rows = enumerate(self.grid.rows)
        return [[self.rebus.get((r, c), cell) for c, cell in enumerate(row)] for r, row in rows]

    @property
    def slots(self) -> list[Slot]:
        """In the order of a list of clues: across, then down."""
        return sorted(self.grid.slots, key=lambda slot: (slot.direction, slot.number))

    def answer(self, slot: Slot) -> str:
        return "".join(self.rebus.get((r, c), self.grid.rows[r][c]) for r, c in slot.cells)

    def cleared(self, names: Iterable[str]) -> "Crossword":
        """With these slots emptied, and without the clues of the entries that this breaks."""
        slots = [self.grid.slot(name) for name in names]
        return self.filled(self.grid.with_words({slot: EMPTY * slot.length for slot in slots}))

    def filled(self, grid: Grid) -> "Crossword":
        """With new letters. Only the clues of entries that stand as they were are kept."""
        same = {slot.name for slot in grid.slots if grid.pattern(slot) == self.grid.pattern(slot)}
        rebus = {
            (r, c): own
            for (r, c), own in self.rebus.items()
            if grid.rows[r][c] == self.grid.rows[r][c]
        }
        clues = {name: clue for name, clue in self.clues.items() if name in same}
        return replace(self, grid=grid, clues=clues, rebus=rebus)

    def with_clues(self, by_answer: Mapping[str, str]) -> "Crossword":
        """With a clue for each entry whose answer has one, in place of any that it had."""
        known = {spell_answer(answer): clue for answer, clue in by_answer.items() if clue}
        found = {
            slot.name: known[self.answer(slot)]
            for slot in self.grid.slots
            if self.answer(slot) in known
        }
        return replace(self, clues={**self.clues, **found})

    def __str__(self) -> str:
        parts = ["\n".join(filter(None, [self.title, self.author, self.copyright]))]
        parts.append("\n".join("".join(cell[0] for cell in row) for row in self.cells))
        for direction in ("across", "down"):
            own = (slot for slot in self.slots if slot.direction == direction)
            lines = [
                f"{slot.number:3}. "
                + f"{self.clues.get(slot.name, '')} ({self.answer(slot)})".lstrip()
                for slot in own
            ]
            parts.append("\n".join([direction.capitalize(), *lines]) if lines else "")
        return "\n\n".join(filter(None, [*parts, self.notes]))

    def _repr_svg_(self) -> str:
        from clew.crossword.picture import picture

        return picture(self).svg()


def of_cells(cells: Sequence[Sequence[str]]) -> tuple[Grid, dict[Cell, str]]:
    """The grid and rebus squares for cells of any content. A rebus shows its first letter, or X."""
    rebus = {
        (r, c): cell
        for r, row in enumerate(cells)
        for c, cell in enumerate(row)
        if cell not in (BLOCK, EMPTY) and not (len(cell) == 1 and cell.isalpha())
    }
    rows = (
        "".join(
            next(filter(str.isalpha, cell), "X") if (r, c) in rebus else cell
            for c, cell in enumerate(row)
        )
        for r, row in enumerate(cells)
    )
    return Grid(rows), rebus
