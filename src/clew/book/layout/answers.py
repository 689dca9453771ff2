"""The answer key: as many answers to a page as can be read, and then as large as they can be."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from clew.book.layout.caption import Caption
from clew.book.layout.pages import Box, Pages, drawn
from clew.publishing.items import Figure, Item, dotted
from clew.publishing.style import ANSWER_ARRANGEMENTS

GAP = 14.0
LARGEST_SCALE = 1.3
MOST_ACROSS = 3
MOST_SPREAD = 40.0  # more between rows, where a page has room


class _Answer(NamedTuple):
    number: int
    figure: Figure
    scale: float
    across: int  # how many such share a row
    caption: Caption
    caption_width: float
    note: str

    @property
    def height(self) -> float:
        return self.caption.height + self.scale * self.figure.height


def _in_a_share(
    pages: Pages, number: int, item: Item, room: Box, across: int, down: int
) -> _Answer:
    """An answer as large as it can be, where so many share some room."""
    style = pages.style
    figure = item.answer
    assert figure is not None
    page = pages.puzzle_page.get(number)
    place = style.say("page", page) if page and pages.numbered else ""
    version = item.version and style.say("version", item.version)
    heading = dotted(pages.name_of(number, item), version) or item.full_label(style)
    size = max(style.body, style.least)
    width = (room.width + GAP) / across - GAP
    height = (room.height + GAP) / down - GAP
    note = dotted(place, item.note)
    while True:  # a note takes room from the figure, which may then need a longer note
        caption = Caption(style, width, heading, note, size)
        scale = min(figure.scale_in(width, height - caption.height), LARGEST_SCALE)
        needed = (
            dotted(place, item.note, item.answer_legend(style.least / scale)) if scale > 0 else ""
        )
        if len(needed) <= len(note):
            break
        note = needed
    narrow = Caption(style, scale * figure.width, heading, note, size) if scale > 0 else caption
    if narrow.height == caption.height:
        caption, width = narrow, scale * figure.width
    return _Answer(number, figure, scale, across, caption, width, note)


def _smallest(pages: Pages, number: int, item: Item, per_page: int, room: Box) -> _Answer:
    """An answer at the smallest share of a page, within `per_page`, where it can be read."""
    counts = [count for count in ANSWER_ARRANGEMENTS if count <= per_page]
    for count in sorted(counts, reverse=True):
        answer = _in_a_share(pages, number, item, room, *ANSWER_ARRANGEMENTS[count])
        if answer.scale >= answer.figure.least_scale(pages.style):
            break
    return answer


def _rows(answers: list[_Answer]) -> Iterator[list[_Answer]]:
    row: list[_Answer] = []
    for answer in answers:
        if row and (len(row) == row[0].across or answer.across != row[0].across):
            yield row
            row = []
        row.append(answer)
    if row:
        yield row


def _draw_row(pages: Pages, row: list[_Answer], room: Box) -> None:
    step = (room.width + GAP) / row[0].across
    for at, answer in enumerate(row):
        middle = room.x + at * step + (step - GAP) / 2
        box = room._replace(x=middle - answer.caption_width / 2, width=answer.caption_width)
        x = middle - answer.scale * answer.figure.width / 2
        pages.answer_page[answer.number] = len(pages)
        pages.draw(partial(answer.caption.shapes, box, answer.note))
        pages.draw(
            drawn(answer.figure, pages.style, x, room.y + answer.caption.height, answer.scale)
        )


def _height(row: list[_Answer]) -> float:
    return max(answer.height for answer in row)


def _by_page(answers: list[_Answer], per_page: int, first: Box, later: Box) -> list[list[_Answer]]:
    pages: list[list[_Answer]] = []
    left = 0.0
    for row in _rows(answers):
        if not pages or _height(row) > left + 0.01 or len(pages[-1]) + len(row) > per_page:
            left = later.height if pages else first.height
            pages.append([])
        pages[-1] += row
        left -= _height(row) + GAP
    return pages


def _enlarged(
    pages: Pages, answers: list[_Answer], items: Sequence[Item], room: Box
) -> list[_Answer]:
    """One page's answers in whichever rows make them largest, so long as none gets smaller."""
    ways = [answers]
    for across in range(1, min(len(answers), MOST_ACROSS) + 1):
        down = math.ceil(len(answers) / across)
        way = [
            _in_a_share(pages, each.number, items[each.number - 1], room, across, down)
            for each in answers
        ]
        if all(new.scale >= old.scale - 1e-9 for new, old in zip(way, answers, strict=True)):
            ways.append(way)
    return max(ways, key=lambda way: sum(answer.scale**2 for answer in way))


def place_answers(pages: Pages, items: Sequence[Item], per_page: int) -> None:
    """Place the answers that are known, at most `per_page` to a page."""
    title = pages.style.say("answers")
    pages.running_title = title
    first = pages.room(title)
    answers = [
        _smallest(pages, number, item, per_page, first)
        for number, item in enumerate(items, 1)
        if item.answer
    ]
    for at, on_one_page in enumerate(_by_page(answers, per_page, first, pages.room())):
        room = pages.new_page("" if at else title)
        rows = list(_rows(_enlarged(pages, on_one_page, items, room)))
        spare = room.height - sum(_height(row) + GAP for row in rows) + GAP
        gap = GAP + min(spare / len(rows), MOST_SPREAD)
        for row in rows:
            _draw_row(pages, row, room)
            room = room.below(_height(row) + gap)
