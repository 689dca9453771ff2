"""How pages look, and the words that are printed on them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from clew.draw import faces
from clew.draw.shapes import MM, POINTS_AN_INCH
from clew.draw.typeset import width_of, wrap
from clew.errors import InputError
from clew.files import FilePath
from clew.publishing.languages import words_of
from clew.text import rich

PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11", "6x9": "6x9"}
SIDES = (4 * POINTS_AN_INCH, 20 * POINTS_AN_INCH)  # the least and the most
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows
ANSWER_ARRANGEMENTS = {**ARRANGEMENTS, 9: (3, 3), 12: (3, 4)}
SMALL_PAGE = 7.2 * POINTS_AN_INCH  # a narrower one has smaller type and margins
SMALLEST_TEXT = 7.0
LARGE_TEXT = 16.0
_UNITS = {"mm": MM, "cm": 10 * MM, "in": POINTS_AN_INCH, None: POINTS_AN_INCH}


def size_of_paper(paper: object) -> tuple[float, float]:
    """The width and height in points of `a4`, `5.5x8.5` (in inches) or `148x210mm`."""
    name = str(paper).lower().strip()
    number = r"(\d{1,4}(?:\.\d{1,4})?)"
    found = re.fullmatch(rf"{number} ?[x×] ?{number} ?(mm|cm|in)?", PAPERS.get(name, name))
    if found:
        width, height = (float(side) * _UNITS[found[3]] for side in (found[1], found[2]))
        if SIDES[0] <= min(width, height) and max(width, height) <= SIDES[1]:
            return width, height
    raise InputError(
        "paper must be a4, a5, letter, or a size such as 6x9 or 170x240mm, of 4 to 20 inches a side"
    )


@dataclass(frozen=True)
class Style:
    """The paper, the type and the printed words of a sheet or a book.

    `binding` is the least margin on the bound side, in points, or 0 for loose sheets.
    """

    paper: str = "a4"
    gutter: float = 0  # millimetres, added to the margin on the bound side
    binding: float = 0
    large_print: bool = False
    is_black: bool = False
    font: FilePath | None = None
    language: str = "en"
    headings: Mapping[str, str] = field(default_factory=dict)
    word_bank: bool = False
    lower_case: bool = False
    starters: int | str = 0  # how many of a crossword's letters to show, or "first" for each word's
    is_on_paper: bool = True  # or else it is for a page to play on

    @property
    def size(self) -> tuple[float, float]:
        return size_of_paper(self.paper)

    @property
    def face(self) -> FilePath:
        return faces.BOOK if self.font is None else self.font

    @property
    def margin(self) -> float:
        return 38 if self.size[0] < SMALL_PAGE or self.large_print else 46

    @property
    def inner_margin(self) -> float:
        return max(self.margin, self.binding) + self.gutter * MM

    @property
    def text_width(self) -> float:
        return self.size[0] - self.margin - self.inner_margin

    @property
    def body(self) -> float:
        """The usual size of a clue."""
        if self.large_print:
            return LARGE_TEXT
        return 9.5 if self.size[0] < SMALL_PAGE else 10.5

    @property
    def text_size(self) -> float:
        """The size of a paragraph."""
        return self.body if self.large_print else self.body + 1.5

    @property
    def small(self) -> float:
        """The size of a caption or a page number."""
        return LARGE_TEXT if self.large_print else self.body - 1

    @property
    def least(self) -> float:
        """The size that no text should be under."""
        return LARGE_TEXT if self.large_print else SMALLEST_TEXT

    def say(self, key: str, value: object = "") -> str:
        """The printed words for a key, with a value in place of `{n}`."""
        words = self.headings.get(key, words_of(self.language, "print")[key])
        shown = value if isinstance(value, str) else str(value)  # `str` would drop any emphasis
        return rich.joined(shown, words.split("{n}"))

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return width_of(text, size, bold, self.face)

    def wrap(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        return wrap(text, size, width, bold, self.face)


def as_heading(text: str) -> str:
    return rich.styled(text, faces.HEADING)
