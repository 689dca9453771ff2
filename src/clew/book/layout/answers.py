"""The answer key: rows of answers, each as small as the page asks and as is still readable."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from clew.book.layout.pages import Box, Caption, Pages, dotted, drawn
from clew.publishing.items import Figure, Item
from clew.publishing.style import ANSWER_ARRANGEMENTS

GAP = 14.0
LARGEST_SCALE = 1.3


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


def _sized(
    pages: Pages, number: int, item: Item, figure: Figure, per_page: int, room: Box
) -> _Answer:
    """An answer at the smallest share of a page, within `per_page`, where it can be read."""
    style = pages.style
    page = pages.puzzle_page.get(number)
    place = style.say("page", page) if page and pages.numbered else ""
    heading = style.say("puzzle", number) if pages.numbered else item.label
    size = max(style.body, style.least)
    counts = [count for count in ANSWER_ARRANGEMENTS if count <= per_page]
    for count in sorted(counts, reverse=True):
        across, down = ANSWER_ARRANGEMENTS[count]
        width = (room.width + GAP) / across - GAP
        room_of_one = (room.height + GAP) / down - GAP
        note = place
        while True:  # a note takes room from the figure, which may then need a longer note
            caption = Caption(style, width, heading, note, size)
            scale = min(figure.scale_in(width, room_of_one - caption.height), LARGEST_SCALE)
            needed = dotted(place, item.answer_note(style.least / scale)) if scale > 0 else ""
            if len(needed) <= len(note):
                break
            note = needed
        if scale >= figure.least_scale(style):
            break
    narrow = Caption(style, scale * figure.width, heading, note, size)
    if narrow.height == caption.height:
        caption, width = narrow, scale * figure.width
    return _Answer(number, figure, scale, across, caption, width, note)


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


def place_answers(pages: Pages, items: Sequence[Item], per_page: int) -> None:
    """Place the answers that are known, at most `per_page` to a page."""
    title = pages.style.say("answers")
    pages.running_title = title
    pages.has_name_line = False
    first = pages.room(title)
    answers = [
        _sized(pages, number, item, item.answer, per_page, first)
        for number, item in enumerate(items, 1)
        if item.answer
    ]
    room = None
    count = 0
    for row in _rows(answers):
        height = max(answer.height for answer in row)
        if room is None or height > room.height + 0.01 or count + len(row) > per_page:
            room = pages.new_page(title if room is None else "")
            count = 0
        _draw_row(pages, row, room)
        room = room.below(height + GAP)
        count += len(row)
