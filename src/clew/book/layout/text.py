"""Pages of text: paragraphs, headings, pictures and worked examples."""

from collections.abc import Sequence
from functools import partial

from clew.book.layout.pages import Pages, bitmap_in, drawn, lines_at
from clew.draw import Bitmap
from clew.draw.illustration import Illustration
from clew.publishing.items import Block, Figure
from clew.publishing.style import as_heading

TEXT_LEADING = 1.4
TEXT_MEASURE = 38  # font sizes: the longest line that is easy to read
PICTURE_SHARE = 0.45  # of a page's height, at most
EXAMPLE_SCALE = 0.75
EXAMPLE_GAP = 16  # between a worked example and its words
NARROWEST_BESIDE = 10  # font sizes, for those words


class _Text:
    """Sets blocks one under another, over as many pages as they need."""

    def __init__(self, pages: Pages, title: str) -> None:
        self._pages = pages
        self._style = pages.style
        self._size = pages.style.text_size
        self._box = pages.new_page(title)
        self._is_fresh = True  # nothing is on the page yet
        self._measure = min(self._box.width, TEXT_MEASURE * self._size)

    def _make_room(self, height: float) -> None:
        if self._box.height < height and not self._is_fresh:
            self._box = self._pages.new_page()
        self._is_fresh = False

    def _lines(self, block: Block, width: float) -> tuple[list[str], float]:
        size = self._size * (1.2 if block.is_heading else 1)
        words = as_heading(block.text) if block.is_heading else block.text
        return self._style.wrap(words, size, width, block.is_heading), size

    def _paragraph(self, block: Block) -> None:
        lines, size = self._lines(block, self._measure)
        for line in lines:
            self._make_room(TEXT_LEADING * size)
            self._pages.draw(partial(lines_at, self._box, [line], size, bold=block.is_heading))
            self._box = self._box.below(TEXT_LEADING * size)
        self._box = self._box.below(size * (0.1 if block.is_heading else 0.8))

    def _bitmap(self, picture: Illustration) -> Bitmap:
        height = PICTURE_SHARE * self._style.size[1]
        return bitmap_in(self._box._replace(width=self._measure, height=height), picture)

    def _picture(self, picture: Illustration) -> None:
        self._make_room(self._bitmap(picture).height)
        bitmap = self._bitmap(picture)
        self._pages.draw(partial(list, [bitmap]))
        self._box = self._box.below(bitmap.height + self._size)

    def _example_parts(self, block: Block) -> tuple[float, list[str], bool]:
        """Its figure's scale, its lines, and whether those have room beside the figure."""
        assert block.figure is not None
        scale = max(EXAMPLE_SCALE, block.figure.least_scale(self._style))
        scale = min(scale, self._box.width / block.figure.width)
        beside = self._measure - scale * block.figure.width - EXAMPLE_GAP
        is_beside = beside >= NARROWEST_BESIDE * self._size
        return scale, self._lines(block, beside if is_beside else self._measure)[0], is_beside

    def _height(self, block: Block) -> float:
        if block.picture:
            return self._bitmap(block.picture).height
        if block.figure is None:
            lines, size = self._lines(block, self._measure)
            return size * (TEXT_LEADING * len(lines) + 0.8)
        scale, lines, is_beside = self._example_parts(block)
        heights = scale * block.figure.height, TEXT_LEADING * self._size * len(lines)
        return max(heights) if is_beside else sum(heights) + self._size / 2

    def _example(self, block: Block, figure: Figure) -> None:
        height = self._height(block)
        self._make_room(height)
        scale, lines, is_beside = self._example_parts(block)
        box = self._box
        self._pages.draw(drawn(figure, self._style, box.x, box.y, scale))
        indent = scale * figure.width + EXAMPLE_GAP if is_beside else 0
        spare = height - TEXT_LEADING * self._size * len(lines)
        box = box.below(spare / 2 if is_beside else spare)._replace(x=box.x + indent)
        for at, line in enumerate(lines):
            place = box.below(TEXT_LEADING * self._size * at)
            self._pages.draw(partial(lines_at, place, [line], self._size))
        self._box = self._box.below(height + 1.4 * self._size)

    def _kept_with(self, heading: Block, following: Sequence[Block]) -> float:
        """The room that a heading needs: for all of a lesson, or else for the start of its text."""
        if following[1:] and following[1].figure:
            lesson = sum(map(self._height, [heading, *following[:2]]))
            if lesson <= self._pages.room().height:
                return lesson
        if following and following[0].picture:
            return self._height(heading) + self._height(following[0])
        return self._height(heading) + 3 * TEXT_LEADING * self._size

    def place(self, blocks: Sequence[Block]) -> None:
        for at, block in enumerate(blocks):
            if block.is_heading:
                self._make_room(self._kept_with(block, blocks[at + 1 : at + 3]))
            if block.picture:
                self._picture(block.picture)
            elif block.figure:
                self._example(block, block.figure)
            else:
                self._paragraph(block)


def text_pages(pages: Pages, title: str, blocks: Sequence[Block]) -> None:
    pages.running_title = title
    _Text(pages, title).place(blocks)
