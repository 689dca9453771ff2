"""One step of an explanation."""

import re
from dataclasses import dataclass, field

from clew.sudoku.grid import Sudoku

Place = tuple[int, int]
Candidate = tuple[int, int, int]  # row, column and digit, all from 1
Link = tuple[Candidate, Candidate, bool]  # True if strong: one of its ends must be true


@dataclass(frozen=True)
class Step:
    """A deduction, and the position that it was made in.

    `cells` are those that its reasoning is about, `marks` the candidates that it rests on, and
    `links` the chain between them. `candidates` has each cell's possible digits as bits, the
    lowest for 1.
    """

    technique: str
    text: str
    rating: float
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    cells: tuple[Place, ...] = field(repr=False)
    marks: tuple[Candidate, ...] = field(repr=False)
    links: tuple[Link, ...] = field(repr=False)
    grid: Sudoku = field(repr=False)
    candidates: tuple[int, ...] = field(repr=False)

    @property
    def title(self) -> str:
        """The technique's name as a heading: `Hidden single`, `XY-wing`."""
        name = re.sub(r"\b(xyz?|xz|als|bug)\b", lambda match: match[0].upper(), self.technique)
        return name[0].upper() + name[1:]

    @property
    def needs_marks(self) -> bool:
        """Whether the step can only be seen with pencil marks."""
        return self.rating > 2.5 or self.technique == "naked single"

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from clew.sudoku.picture import picture

        return picture(self).svg()
