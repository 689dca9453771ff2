"""Any puzzle as what the pages need of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from clew.draw import Picture
from clew.publishing.style import Style

Paragraph = tuple[str, str]  # a clue's number, and its text


def checksum(text: str) -> int:
    """FNV-1a over the code points, as in the player's checksum.js. It lets a page that holds no
    answers tell a right one."""
    total = 0x811C9DC5
    for character in text:
        total = (total ^ ord(character)) * 0x01000193 % 2**32
    return total


class Figure(NamedTuple):
    """A grid or a maze. It is drawn only when its page is, so a book never holds every picture.

    `draw` is told the least size of text, in its own units, that will be readable on the page.
    `detail` is the largest that this can be without harm: it sets how small the figure may go.
    """

    draw: Callable[[float], Picture]
    width: float
    height: float
    detail: float

    @classmethod
    def of(cls, draw: Callable[[float], Picture], detail: float) -> "Figure":
        picture = draw(0)
        return cls(draw, picture.width, picture.height, detail)

    def scale_in(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)

    def least_scale(self, style: Style) -> float:
        return style.least / self.detail


class Item(NamedTuple):
    """One puzzle, with its words in the book's language.

    `play` gives what a page to play on needs of it, with its answers or without.
    """

    figure: Figure
    answer: Figure | None
    play: Callable[[bool], dict[str, Any]]
    label: str = ""  # a grade or a title
    lists: tuple[tuple[str, list[Paragraph]], ...] = ()  # each under its heading
    credit: str = ""
    letters: str = ""  # those of its answer
    text_inside: str = ""  # any of the user's that its figure has
    answer_note: Callable[[float], str] = lambda least: ""  # told what `Figure.draw` is
    difficulty: tuple[float, ...] = ()  # the higher, the later in a section that rises
    rules: tuple[tuple[str, str], ...] = ()  # any that its kind lacks: each a name and a sentence
    has_unseen_rules: bool = False  # so that even a book must tell them beside it
    variety: str = ""  # of its kind, if it has a name and a way to play of its own


class Chapter(NamedTuple):
    """A section of puzzles, or of the author's own `text`. With no `per_page`, the pages choose."""

    kind: str
    title: str
    items: list[Item]
    per_page: int | None = None
    text: str = ""
    is_last: bool = False  # it comes after the answers
