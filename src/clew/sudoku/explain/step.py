"""One step of an explanation."""

import re
from dataclasses import dataclass, field

from clew.records import Record, record
from clew.sudoku.geometry import bits, geometry_of
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import Place

Candidate = tuple[int, int, int]  # row, column and digit, all from 1
Link = tuple[Candidate, Candidate, bool]  # True if strong: one of its ends must be true
HARDEST_WITHOUT_MARKS = 2.5  # the rating of the last "direct" technique


@dataclass(frozen=True)
class Step:
    """A deduction, and the position that it was made in.

    `cells` are those that its reasoning is about, `marks` the candidates that it rests on, and
    `links` the chain between them. `candidates` has each cell's possible digits as bits, the
    lowest for 1. `implied` are the candidates that a direct technique rules out on the way to its
    digit, but does not remove.

    A chain's `text` has a numbered line for each link, and its `notation` is the same in Eureka.
    `parts` are the suppositions inside it, in turn, each as a step that can be drawn. A part's
    removal holds only if all that is `supposed` round it does.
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
    implied: tuple[Candidate, ...] = field(default=(), repr=False)
    notation: str = field(default="", repr=False)
    parts: tuple["Step", ...] = field(default=(), repr=False)
    supposed: tuple[Candidate, ...] = field(default=(), repr=False)

    @property
    def title(self) -> str:
        """The technique's name as a heading: `Hidden single`, `XY-wing`."""
        name = re.sub(r"\b(xyz?|xz|als|bug)\b", lambda match: match[0].upper(), self.technique)
        return name[0].upper() + name[1:]

    @property
    def needs_marks(self) -> bool:
        """Whether the step can only be seen with pencil marks."""
        is_hard = self.rating > HARDEST_WITHOUT_MARKS
        if is_hard or self.technique == "naked single" or not self.placements:
            return True
        return self._rests_on_a_removal()

    def _rests_on_a_removal(self) -> bool:
        """Whether one of its cells lacks one of its digits for no reason that the grid shows."""
        size = self.grid.size
        held = self.grid.cells
        peers = geometry_of(self.grid.rules).peers
        digits = {digit for _, _, digit in (*self.placements, *self.marks)}
        for row, col in self.cells:
            cell = (row - 1) * size + col - 1
            if not held[cell]:
                seen = {held[peer] for peer in bits(peers[cell])}
                if any(not self.candidates[cell] >> (digit - 1) & 1 for digit in digits - seen):
                    return True
        return False

    def pencil_marks(self) -> list[list[int]]:
        """For each cell, the digits that it could take just before a step."""
        return [[digit + 1 for digit in bits(digits)] for digits in self.candidates]

    def to_dict(self) -> Record:
        fields = record(
            technique=self.technique, rating=self.rating, eliminations=self.eliminations
        )
        if self.notation:
            fields["notation"] = self.notation
        return fields | record(text=self.text, placements=self.placements)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from clew.sudoku.picture import picture

        return picture(self).svg()
