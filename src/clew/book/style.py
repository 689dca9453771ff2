"""How pages look, and the words that are printed on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from clew.draw.shapes import MM
from clew.draw.typeset import width_of, wrap
from clew.files import FilePath

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0), "6x9": (432.0, 648.0)}
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows
HEADINGS = {
    "puzzle": "Puzzle {n}",
    "answers": "Answers",
    "contents": "Contents",
    "page": "page {n}",
    "answer_on": "answer on page {n}",
    "across": "Across",
    "down": "Down",
    "words": "Words to fit in",
    "sudoku": "Sudoku",
    "maze": "Mazes",
    "crossword": "Crosswords",
    "easy": "Easy",
    "medium": "Medium",
    "hard": "Hard",
    "expert": "Expert",
    "extreme": "Extreme",
}


@dataclass(frozen=True)
class Style:
    paper: str = "a4"
    gutter: float = 0  # millimetres, added to the margin on the bound side
    large_print: bool = False
    font: FilePath | None = None
    headings: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    @property
    def margin(self) -> float:
        return 38 if self.paper == "6x9" else 50

    @property
    def body(self) -> float:
        """The size of a clue."""
        return 16 if self.large_print else 9 if self.paper == "6x9" else 10

    def say(self, key: str, number: int = 0) -> str:
        return self.headings.get(key, HEADINGS.get(key, key)).replace("{n}", str(number))

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return width_of(text, size, bold, self.font)

    def wrap(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        return wrap(text, size, width, bold, self.font)
