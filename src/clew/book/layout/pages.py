"""The pages so far, with their margins, headings and numbers."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from clew.draw import Bitmap, Label, Line, Picture, Shape, palette
from clew.draw.illustration import Illustration
from clew.draw.shapes import placed
from clew.publishing.items import Figure, Item
from clew.publishing.style import Style, as_heading
from clew.text.direction import is_right_to_left

LEADING = 1.22  # from one line of a heading to the next, in font sizes
RULE = 0.75
BELOW_HEADING = 13
WIDEST_PAGE_NUMBER = 888  # stands in for one that is not yet known
EVENING = (0.9, 0.8, 0.7, 0.6)  # shares of a width, in which centred lines are tried
LEAST_PICTURE = 0.35  # of the width that it has room for
Drawer = Callable[[], Iterable[Shape]]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def below(self, depth: float) -> "Box":
        """What is left under a strip at the top."""
        return self._replace(y=self.y + depth, height=self.height - depth)


def lines_at(box: Box, lines: list[str], size: float, *, bold: bool = False) -> Iterator[Label]:
    """Lines from the top of a box, at the side where their script starts."""
    is_from_right = is_right_to_left("".join(lines))
    for at, line in enumerate(lines):
        y = box.y + size * (0.8 + LEADING * at)
        if is_from_right:
            yield Label(box.x + box.width, y, line, size, anchor="end", bold=bold)
        else:
            yield Label(box.x, y, line, size, bold=bold)


def centred(
    style: Style, box: Box, text: str, size: float, bold: bool, ink: str = palette.INK
) -> tuple[list[Shape], Box]:
    """Some text at the top of a box, and the room below it."""
    words = as_heading(text) if bold else text
    lines = style.wrap(words, size, box.width, bold)
    for share in EVENING if len(lines) > 1 else ():  # so that no last word stands alone
        narrower = style.wrap(words, size, share * box.width, bold)
        if len(narrower) == len(lines) and set(" ".join(narrower).split()) == set(words.split()):
            lines = narrower
    middle = box.x + box.width / 2
    labels: list[Shape] = [
        Label(middle, box.y + size * (0.8 + LEADING * at), line, size, ink, "middle", bold)
        for at, line in enumerate(lines)
    ]
    return labels, box.below(LEADING * size * len(lines))


def bitmap_in(box: Box, picture: Illustration) -> Bitmap:
    """A picture at the top of a box, in the middle. It is as large as stays sharp, but never lost
    in the box."""
    most, _ = picture.size_in(box.width, box.height)
    width = min(most, max(picture.sharp_width, LEAST_PICTURE * most))
    return Bitmap(box.x + (box.width - width) / 2, box.y, width, width * picture.tallness, picture)


def drawn(figure: Figure, style: Style, x: float, y: float, scale: float) -> Drawer:
    """A figure with its top left corner here."""
    return lambda: placed(figure.draw(style.least / scale).shapes, x, y, scale)


class Pages:
    """Each page as the functions that will draw it. Odd pages are bound on the left.

    A `numbered` page has its number at its foot, with the `running_title` beside it.
    """

    def __init__(self, style: Style, *, numbered: bool) -> None:
        self.style = style
        self.numbered = numbered
        self.has_name_line = False  # for the next page
        self.running_title = ""
        self.puzzle_page: dict[int, int] = {}  # by the puzzle's number
        self.answer_page: dict[int, int] = {}
        self.places: list[tuple[int, int, Box]] = []  # a puzzle's number, a page, its room there
        self._pages: list[list[Drawer]] = []

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def is_next_on_the_left(self) -> bool:
        return len(self._pages) % 2 == 1

    def name_of(self, number: int, item: Item) -> str:
        """A puzzle's number. A loose sheet has none if it is the only one, or has a letter."""
        has_number = self.numbered and (self.style.binding or not item.version)
        return self.style.say("puzzle", number) if has_number else ""

    def draw(self, drawer: Drawer) -> None:
        """Add to the last page."""
        self._pages[-1].append(drawer)

    def _frame(self) -> Box:
        """The next page, inside its margins and above its number."""
        style = self.style
        x = style.margin if self.is_next_on_the_left else style.inner_margin
        depth = style.size[1] - 2 * style.margin
        if self.numbered:
            depth -= style.small - 4
        return Box(x, style.margin, style.text_width, depth)

    def _name_line(self, box: Box) -> Iterator[Shape]:
        size = self.style.body
        y = box.y + size - 2  # a pupil writes up into the margin
        for key, start, end in (("name", 0, 0.62), ("date", 0.66, 1)):
            word = self.style.say(key)
            x = box.x + start * box.width
            yield Label(x, y, word, size)
            ends = (x + self.style.width(word, size) + 4, y + 1), (box.x + end * box.width, y + 1)
            yield Line(ends, palette.INK, RULE)

    def _head(self, title: str) -> tuple[list[Shape], Box]:
        """The shapes at the top of the next page, and the room below them."""
        box = self._frame()
        shapes: list[Shape] = []
        if self.has_name_line:
            shapes += self._name_line(box)
            box = box.below(self.style.body + 12)
        size = min(2.1 * self.style.body, 26)
        if lines := self.style.wrap(as_heading(title), size, box.width, bold=True):
            shapes += lines_at(box, lines, size, bold=True)
            box = box.below(LEADING * size * len(lines))
            shapes.append(Line(((box.x, box.y), (box.x + box.width, box.y)), palette.INK, 1.2))
            box = box.below(BELOW_HEADING)
        return shapes, box

    def room(self, title: str = "") -> Box:
        """What `new_page` would give."""
        return self._head(title)[1]

    def _foot(self) -> Iterator[Shape]:
        """The page's number at its outer corner, and the running title next to it."""
        style = self.style
        box = self._frame()
        y = style.size[1] - style.margin + 14
        number = str(len(self._pages) + 1)
        gap = style.width(number, style.small, bold=True) + style.small
        title, *_ = [*style.wrap(self.running_title, style.small, box.width - gap), ""]
        if self.is_next_on_the_left and style.binding:
            yield Label(box.x, y, number, style.small, bold=True)
            yield Label(box.x + gap, y, title, style.small)
        else:
            yield Label(box.x + box.width - gap, y, title, style.small, anchor="end")
            yield Label(box.x + box.width, y, number, style.small, anchor="end", bold=True)

    def new_page(self, title: str = "", *, bare: bool = False) -> Box:
        """Start a page, and return the room below its title. A `bare` one has no number."""
        shapes, box = self._head(title)
        if self.numbered and not bare:
            shapes += self._foot()
        self._pages.append([lambda: shapes])
        return box

    def pictures(self) -> Iterator[Picture]:
        """Draw the pages, one at a time."""
        width, height = self.style.size
        for drawers in self._pages:
            yield Picture(width, height, tuple(shape for drawer in drawers for shape in drawer()))
