"""Any puzzle as what the pages need of it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from clew.draw import Picture
from clew.draw.illustration import Illustration
from clew.publishing.style import Style
from clew.text import rich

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
    label: str = ""  # its title, or its variants
    grade: str = ""  # the key of a printed word
    lists: tuple[tuple[str, list[Paragraph]], ...] = ()  # each under its heading
    credit: str = ""
    letters: str = ""  # those of its answer
    text_inside: str = ""  # any of the user's that its figure has
    note: str = ""  # to go with its answer
    answer_legend: Callable[[float], str] = lambda least: ""  # told what `Figure.draw` is
    difficulty: tuple[float, ...] = ()  # the higher, the later in a section that rises
    rules: tuple[str, ...] = ()  # a sentence for each that its kind lacks
    has_unseen_rules: bool = False  # so that even a book must tell them beside it
    variety: str = ""  # of its kind, if it has a name and a way to play of its own
    variants: tuple[str, ...] = ()  # the names of the rules that it adds to its kind's
    # These are for its sheet or its book to set.
    kind: str = ""
    version: str = ""  # its letter in a class set
    instructions: str = ""
    picture: Illustration | None = None
    has_name_line: bool = False

    def full_label(self, style: Style) -> str:
        grade = self.grade and style.say(self.grade)
        return dotted(self.label, grade, self.version and style.say("version", self.version))


class Block(NamedTuple):
    """A paragraph or a heading; or else a picture of the user's, or a worked example's figure."""

    text: str = ""
    is_heading: bool = False
    picture: Illustration | None = None
    figure: Figure | None = None


class Chapter(NamedTuple):
    """A section of puzzles, or of text. With no `per_page`, the pages choose."""

    title: str
    items: Sequence[Item] = ()
    blocks: Sequence[Block] = ()
    per_page: int | None = None
    is_last: bool = False  # it comes after the answers


def dotted(*parts: str) -> str:
    """The parts that are not empty, on one line."""
    return rich.joined(" · ", filter(None, parts))


def version_letter(at: int, style: Style) -> str:
    """What a class set's versions go by, counting from 0. Past the alphabet, it is a number."""
    letters = style.say("version_letters")
    return letters[at] if at < len(letters) else str(at + 1)
