"""A book's pages that hold no puzzle: its title, copyright and contents, and pages of text."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from clew.book.layout.pages import LEADING, RULE, Box, Pages, lines_at
from clew.draw import Label, Line, Rect, Shape, palette
from clew.publishing.prose import blocks_of
from clew.publishing.style import Style, as_heading

LONG_LINE = 60  # characters; a longer title is set at half the size
TEXT_LEADING = 1.4
TEXT_MEASURE = 38  # font sizes: the longest line that is easy to read
RULED_STEP = 26
ORNAMENT = (".#.", "...", ".#.")  # a tiny grid, with its blocks


def _ornament(middle: float, top: float, side: float) -> Iterator[Shape]:
    for row, squares in enumerate(ORNAMENT):
        for col, square in enumerate(squares):
            fill = palette.INK if square == "#" else None
            yield Rect(
                middle + (col - 1.5) * side, top + row * side, side, side, fill, palette.INK, 1
            )


def _centred(style: Style, box: Box, text: str, size: float, bold: bool) -> tuple[list[Shape], Box]:
    """Some text at the top of a box, and the room below it."""
    lines = style.wrap(as_heading(text) if bold else text, size, box.width, bold)
    middle = box.x + box.width / 2
    labels: list[Shape] = [
        Label(middle, box.y + size * (0.8 + LEADING * at), line, size, anchor="middle", bold=bold)
        for at, line in enumerate(lines)
    ]
    return labels, box.below(LEADING * size * len(lines))


def title_page(pages: Pages, settings: dict[str, Any]) -> None:
    style = pages.style
    page = pages.new_page(bare=True)
    title = settings["title"]
    size = min(page.width / 9.5, page.height / 13)
    if len(title) > LONG_LINE:
        size /= 2
    lesser = max(size / 2.4, style.body)
    shapes, box = _centred(style, page.below(0.18 * page.height), title, max(size, lesser), True)
    more, box = _centred(style, box.below(lesser), settings.get("subtitle", ""), lesser, False)
    shapes += more
    shapes += _ornament(page.x + page.width / 2, box.y + 2 * lesser, lesser)
    shapes += _centred(style, box.below(7.5 * lesser), settings.get("author", ""), lesser, True)[0]
    pages.draw(partial(list, shapes))


def copyright_page(pages: Pages, settings: dict[str, Any]) -> None:
    """The notice, at the foot of the title page's back."""
    style = pages.style
    parts = [settings.get("title", ""), settings.get("copyright", "")]
    if "isbn" in settings:
        parts.append(f"ISBN {settings['isbn'].removeprefix('ISBN').strip()}")
    paragraphs = "\n\n".join(filter(None, parts)).strip().split("\n")
    lines = [
        line
        for paragraph in paragraphs
        for line in style.wrap(paragraph, style.small, style.text_width) or [""]
    ]
    while lines:
        box = pages.new_page(bare=True)
        count = int(box.height / (LEADING * style.small))
        page_lines, lines = lines[:count], lines[count:]
        foot = box.below(box.height - LEADING * style.small * len(page_lines))
        pages.draw(partial(lines_at, foot, page_lines, style.small))


def _text_size(style: Style) -> float:
    return style.body if style.large_print else style.body + 1.5


def text_pages(pages: Pages, title: str, text: str) -> None:
    """Paragraphs and their headings, over as many pages as they need."""
    style = pages.style
    pages.running_title = title
    box = pages.new_page(title)
    for block in blocks_of(text):
        size = _text_size(style) * (1.2 if block.is_heading else 1)
        words = as_heading(block.text) if block.is_heading else block.text
        lines = style.wrap(words, size, min(box.width, TEXT_MEASURE * size), block.is_heading)
        for line in lines:
            lines_needed = 4 if block.is_heading else 1  # so that a heading is never last
            if box.height < lines_needed * TEXT_LEADING * size:
                box = pages.new_page()
            pages.draw(partial(lines_at, box, [line], size, bold=block.is_heading))
            box = box.below(TEXT_LEADING * size)
        box = box.below(size * (0.1 if block.is_heading else 0.8))


def opening_page(pages: Pages, title: str, introduction: str) -> None:
    """A section's title on a page of its own, with a few words under it."""
    style = pages.style
    page = pages.new_page(bare=True)
    size = _text_size(style)
    shapes, box = _centred(style, page.below(0.22 * page.height), title, min(2.6 * size, 32), True)
    shapes += _ornament(page.x + page.width / 2, box.y + size, size)
    width = min(box.width, 26 * size)
    narrow = box.below(6 * size)._replace(x=box.x + (box.width - width) / 2, width=width)
    words, rest = _centred(style, narrow, introduction, size, False)
    pages.draw(partial(list, shapes + words if rest.height >= 0 else shapes))


def ruled_page(pages: Pages) -> None:
    """Lines to write on, where a page must be passed over."""
    box = pages.new_page(pages.style.say("notes"))
    heights = [box.y + RULED_STEP * at for at in range(1, int(box.height / RULED_STEP) + 1)]
    rules = [Line(((box.x, y), (box.x + box.width, y)), palette.GREY, RULE) for y in heights]
    pages.draw(partial(list, rules))


def contents(pages: Pages, titles: list[str], starts: list[int]) -> None:
    """Add the contents. `starts` gets each title's page later, before the pages are drawn."""
    style = pages.style
    size = _text_size(style)
    leading = TEXT_LEADING * size

    def entry(box: Box, lines: list[str], index: int) -> Iterator[Shape]:
        for at, line in enumerate(lines):
            yield Label(box.x, box.y + size + leading * at, line, size)
        baseline = box.y + size + leading * (len(lines) - 1)
        left = box.x + style.width(lines[-1], size) + 8
        right = box.x + box.width
        yield Line(((left, baseline), (right - 2.5 * size, baseline)), palette.INK, RULE, dash=1.2)
        yield Label(right, baseline, str(starts[index]), size, anchor="end")

    pages.running_title = style.say("contents")
    box = pages.new_page(style.say("contents"))
    for index, title in enumerate(titles):
        lines = style.wrap(title, size, box.width - 4 * size)
        if leading * len(lines) > box.height:
            box = pages.new_page()
        if lines:
            pages.draw(partial(entry, box, lines, index))
            box = box.below(leading * (len(lines) + 0.5))
