"""A book's title page, copyright and contents, and the pages that part its puzzles."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from clew.book.layout.pages import LEADING, RULE, Box, Pages, bitmap_in, centred, lines_at
from clew.book.layout.text import PICTURE_SHARE, TEXT_LEADING
from clew.draw import Label, Line, Picture, Shape, palette
from clew.draw.illustration import Illustration
from clew.draw.shapes import placed
from clew.errors import InputError
from clew.publishing.prose import typeset
from clew.publishing.style import Style
from clew.records import Record
from clew.text import rich

LONG_LINE = 60  # characters; a longer title is set at half the size
RULED_STEP = 26
ORNAMENT_SIDE = 5  # font sizes


def _ornament(
    style: Style, ornament: Picture | None, box: Box, side: float
) -> tuple[list[Shape], Box]:
    """At the top of a box, and the room below it. Its letters may need more than `side`."""
    if ornament is None:
        return [], box
    sizes = [shape.size for shape in ornament.shapes if isinstance(shape, Label)]
    scale = max(side / ornament.width, style.least / min(sizes, default=math.inf))
    x = box.x + (box.width - scale * ornament.width) / 2
    return list(placed(ornament.shapes, x, box.y, scale)), box.below(scale * ornament.height)


def title_page(
    pages: Pages, settings: Record, ornament: Picture | None, picture: Illustration | None
) -> None:
    """A `picture` takes the place of the ornament."""
    style = pages.style
    page = pages.new_page(bare=True)
    title = settings["title"]
    size = min(page.width / 9.5, page.height / 13)
    if len(title) > LONG_LINE:
        size /= 2
    lesser = max(size / 2.4, style.body)
    top = page.below((0.1 if picture else 0.18) * page.height)
    shapes, box = centred(style, top, title, max(size, lesser), True)
    more, box = centred(style, box.below(lesser), settings.get("subtitle", ""), lesser, False)
    shapes += more
    box = box.below(2 * lesser)
    if picture:
        height = max(min(PICTURE_SHARE * page.height, box.height - 5 * lesser), lesser)
        bitmap = bitmap_in(box._replace(height=height), picture)
        more, box = [bitmap], box.below(bitmap.height)
    else:
        more, box = _ornament(style, ornament, box, ORNAMENT_SIDE * lesser)
    shapes += more
    shapes += centred(style, box.below(2.5 * lesser), settings.get("author", ""), lesser, True)[0]
    pages.draw(partial(list, shapes))


def copyright_page(pages: Pages, settings: Record) -> None:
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


def dedication_page(pages: Pages, dedication: str) -> None:
    style = pages.style
    page = pages.new_page(bare=True)
    words = rich.styled(typeset(dedication.strip(), style.language), rich.ITALIC)
    shapes, rest = centred(
        style, page.below(0.28 * page.height), words, 1.2 * style.text_size, False
    )
    if rest.height < 0:
        raise InputError("the dedication is too long for its page", hint="make it a text section")
    pages.draw(partial(list, shapes))


def opening_page(pages: Pages, title: str, introduction: str, ornament: Picture | None) -> None:
    """A section's title on a page of its own, with a few words under it."""
    style = pages.style
    page = pages.new_page(bare=True)
    size = style.text_size
    shapes, box = centred(style, page.below(0.22 * page.height), title, min(2.6 * size, 32), True)
    more, box = _ornament(style, ornament, box.below(size), ORNAMENT_SIDE * size)
    shapes += more
    width = min(box.width, 26 * size)
    narrow = box.below(2 * size)._replace(x=box.x + (box.width - width) / 2, width=width)
    words, rest = centred(style, narrow, introduction, size, False)
    pages.draw(partial(list, shapes + words if rest.height >= 0 else shapes))


def ruled_page(pages: Pages) -> None:
    """Lines to write on, where a page must be passed over."""
    box = pages.new_page(pages.style.say("notes"))
    heights = [box.y + RULED_STEP * at for at in range(1, int(box.height / RULED_STEP) + 1)]
    rules = [Line(((box.x, y), (box.x + box.width, y)), palette.GREY, RULE) for y in heights]
    pages.draw(partial(list, rules))


class Listing(NamedTuple):
    """A line of the contents. Its `page` is known only once all the pages are laid out."""

    title: str
    page: Callable[[], int]
    is_part: bool = False  # of the chapter above it


def contents(pages: Pages, listings: list[Listing]) -> None:
    style = pages.style
    size = style.text_size
    leading = TEXT_LEADING * size

    def entry(box: Box, lines: list[str], listing: Listing) -> Iterator[Shape]:
        x = box.x + 1.5 * size if listing.is_part else box.x
        for at, line in enumerate(lines):
            yield Label(x, box.y + size + leading * at, line, size)
        baseline = box.y + size + leading * (len(lines) - 1)
        left = x + style.width(lines[-1], size) + 8
        right = box.x + box.width
        yield Line(((left, baseline), (right - 2.5 * size, baseline)), palette.INK, RULE, dash=1.2)
        yield Label(right, baseline, str(listing.page()), size, anchor="end")

    pages.running_title = style.say("contents")
    box = pages.new_page(style.say("contents"))
    for listing in listings:
        lines = style.wrap(listing.title, size, box.width - 5.5 * size)
        if listing.is_part:
            box = box.below(-0.4 * leading)
        if leading * len(lines) > box.height:
            box = pages.new_page()
        if lines:
            pages.draw(partial(entry, box, lines, listing))
            box = box.below(leading * (len(lines) + 0.5))
