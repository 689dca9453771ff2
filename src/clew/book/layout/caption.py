"""What stands over a puzzle or an answer: its heading, a note, any instructions and a picture."""

from collections.abc import Iterator

from clew.book.layout.pages import LEADING, Box, lines_at
from clew.draw import Bitmap, Label, Shape
from clew.draw.illustration import Illustration
from clew.publishing.style import Style, as_heading
from clew.text.direction import is_right_to_left

BELOW = 5
PICTURE_WIDTH = 0.3  # of the caption's, at most
PICTURE_HEIGHT = 0.12  # of the page's
PICTURE_GAP = 10


class Caption:
    """The note is at the heading's side, or else below it. It may hold a page number, so it is
    worked out only when it is drawn."""

    def __init__(
        self,
        style: Style,
        width: float,
        heading: str,
        note: str,
        size: float,
        rules: str = "",
        instructions: str = "",
        picture: Illustration | None = None,
    ) -> None:
        """`note` is the longest that it can be. The `instructions` and `rules` go under both, and
        the `picture` beside them all."""
        self._style = style
        self._size = size
        self._picture = None
        if picture:
            room = PICTURE_WIDTH * width, PICTURE_HEIGHT * style.size[1]
            self._picture = Bitmap(0, 0, *picture.size_in(*room), picture)
            width -= self._picture.width + PICTURE_GAP
        self._width = width
        self._lines = style.wrap(as_heading(heading), size, width, bold=True)
        used = max((style.width(line, size, bold=True) for line in self._lines), default=width)
        self._is_beside = not picture and used + size + style.width(note, style.small) <= width
        self._note_top = LEADING * size * len(self._lines)
        depth = self._note_top
        if not self._is_beside:
            depth += LEADING * style.small * len(style.wrap(note, style.small, width))
        self._paragraphs = []  # each as its top, its lines and their size
        for text, text_size in ((instructions, style.text_size), (rules, style.small)):
            lines = style.wrap(text, text_size, width)
            self._paragraphs.append((depth, lines, text_size))
            depth += LEADING * text_size * len(lines)
        self._drop = max(0, self._picture.height - depth) if self._picture else 0
        self.height = self._drop + depth
        if self.height:
            self.height += BELOW

    def shapes(self, box: Box, note: str) -> Iterator[Shape]:
        small = self._style.small
        if self._picture:
            yield self._picture._replace(x=box.x + box.width - self._picture.width, y=box.y)
        box = box.below(self._drop)._replace(width=self._width)
        yield from lines_at(box, self._lines, self._size, bold=True)
        for top, lines, size in self._paragraphs:
            yield from lines_at(box.below(top), lines, size)
        if not self._is_beside:
            lines = self._style.wrap(note, small, box.width)
            yield from lines_at(box.below(self._note_top), lines, small)
        elif is_right_to_left("".join(self._lines)):
            yield Label(box.x, box.y + 0.8 * self._size, note, small)
        else:
            yield Label(box.x + box.width, box.y + 0.8 * self._size, note, small, anchor="end")
