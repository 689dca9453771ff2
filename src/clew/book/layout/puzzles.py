"""Put a section's puzzles on pages. No page is ever turned between a grid and its clues."""

from collections.abc import Sequence
from functools import partial

from clew.book.layout import fitting
from clew.book.layout.caption import Caption
from clew.book.layout.columns import Column, Flow
from clew.book.layout.fitting import Fit
from clew.book.layout.front import opening_page, ruled_page
from clew.book.layout.pages import WIDEST_PAGE_NUMBER, Box, Pages, drawn
from clew.draw import Picture
from clew.draw.shapes import placed
from clew.errors import warn
from clew.publishing.items import Item, dotted
from clew.publishing.style import ARRANGEMENTS

GAP = 22.0  # between puzzles
LARGEST_SCALE = 1.5  # of a puzzle with no clues


def _boxes_of(room: Box, arrangement: tuple[int, int]) -> list[Box]:
    """The room for each puzzle of a page."""
    across, down = arrangement
    width, height = (room.width + GAP) / across, (room.height + GAP) / down
    return [
        Box(room.x + col * width, room.y + row * height, width - GAP, height - GAP)
        for row in range(down)
        for col in range(across)
    ]


class Section:
    """Places some puzzles, which are numbered from `first`, under a title.

    `per_page` is the most on a page; there are fewer where they would be too small to read. The
    `introduction` and `ornament` are for a page that opens the section, if its first puzzle must
    start on the left.
    """

    def __init__(
        self,
        pages: Pages,
        title: str,
        items: Sequence[Item],
        per_page: int,
        first: int = 1,
        introduction: str = "",
        ornament: Picture | None = None,
    ) -> None:
        self._pages = pages
        self._style = pages.style
        self._title = title
        self._unused_title = title  # until a page has it at its top
        self._waiting = list(enumerate(items, first))
        self._per_page = per_page
        self._introduction = introduction
        self._ornament = ornament
        self._fits: dict[tuple[int, float, float, bool], Fit | None] = {}

    def place(self) -> None:
        self._pages.running_title = self._title
        while self._waiting:
            _, item = self._waiting[0]
            self._pages.has_name_line = item.has_name_line
            if item.version or (item.has_name_line and not self._style.binding):
                self._unused_title = self._title  # since each page is handed out by itself
            if not self._place_a_page():
                self._place_on_two_pages()
        self._pages.has_name_line = False

    def _new_page(self) -> Box:
        title, self._unused_title = self._unused_title, ""
        return self._pages.new_page(title)

    def _heading(self, number: int, item: Item) -> str:
        if item.label == self._title:
            item = item._replace(label="")
        return dotted(self._pages.name_of(number, item), item.full_label(self._style))

    def _note(self, item: Item, page: int | None) -> str:
        is_for_a_pupil = not self._style.binding and (item.version or item.has_name_line)
        if page and self._pages.numbered and not is_for_a_pupil:
            return dotted(item.credit, self._style.say("answer_on", page))
        return item.credit

    def _caption(self, number: int, item: Item, width: float) -> Caption:
        size = min(1.3 * self._style.body, 19)
        longest = self._note(item, WIDEST_PAGE_NUMBER if item.answer else None)
        is_told = item.has_unseen_rules or not self._style.binding  # a sheet stands alone
        rules = " ".join(item.rules) if is_told else ""
        heading = self._heading(number, item)
        return Caption(
            self._style, width, heading, longest, size, rules, item.instructions, item.picture
        )

    def _draw_caption(self, number: int, item: Item, box: Box) -> Box:
        """Gives the room below it."""
        pages = self._pages
        caption = self._caption(number, item, box.width)
        pages.puzzle_page[number] = len(pages)
        pages.places.append((number, len(pages), box))
        pages.draw(lambda: caption.shapes(box, self._note(item, pages.answer_page.get(number))))
        return box.below(caption.height)

    def _fit(self, number: int, item: Item, box: Box, is_shared: bool) -> Fit | None:
        room = box.below(self._caption(number, item, box.width).height)
        key = number, round(room.width, 2), round(room.height, 2), is_shared
        if key not in self._fits:
            self._fits[key] = fitting.on_one_page(
                item, self._style, room.width, room.height, is_shared=is_shared
            )
        return self._fits[key]

    def _suits(self, number: int, item: Item, box: Box, is_shared: bool) -> bool:
        if item.lists:
            return self._fit(number, item, box, is_shared) is not None
        room = box.below(self._caption(number, item, box.width).height)
        scale = item.figure.scale_in(room.width, room.height)
        return not is_shared or scale >= item.figure.least_scale(self._style)

    def _place_a_page(self) -> bool:
        """Put as many of the next puzzles on one page as suit it. False if not even one does."""
        room = self._pages.room(self._unused_title)
        counts = [count for count in ARRANGEMENTS if count <= self._per_page]
        for count in sorted(counts, reverse=True):
            shares = list(zip(self._waiting, _boxes_of(room, ARRANGEMENTS[count]), strict=False))
            is_shared = count > 1
            if is_shared and len(shares) == 1 and shares[0][0][1].lists:
                continue  # a lone crossword may as well fill its page
            if not all(self._suits(*entry, box, is_shared) for entry, box in shares):
                continue
            if not is_shared and self._would_leave_a_blank():
                return False
            self._new_page()
            for (number, item), box in shares:
                self._draw(number, item, box, is_shared)
            del self._waiting[: len(shares)]
            return True
        return False

    def _would_leave_a_blank(self) -> bool:
        """Whether the next puzzle had better take two pages, since the one after it must."""
        if not (self._style.binding and self._pages.is_next_on_the_left and len(self._waiting) > 1):
            return False
        room = self._pages.room()
        (number, item), following = self._waiting[:2]
        if not item.lists or self._suits(*following, room, False):
            return False
        fit = self._fit(number, item, room, False)
        return fit is None or fit.flow.size <= self._style.body

    def _draw(self, number: int, item: Item, box: Box, is_shared: bool) -> None:
        if item.lists:
            fit = self._fit(number, item, box, is_shared)
            assert fit is not None
            self._draw_fit(item, fit, self._draw_caption(number, item, box))
            return
        figure = item.figure
        caption_height = self._caption(number, item, box.width).height
        scale = min(figure.scale_in(box.width, box.height - caption_height), LARGEST_SCALE)
        # The caption is as wide as the figure, if it is then no deeper.
        width = scale * figure.width
        if self._caption(number, item, width).height > caption_height:
            width = box.width
        spare = box.height - caption_height - scale * figure.height
        drop = spare / 3 if self._style.binding or is_shared else 0
        box = Box(box.x + (box.width - width) / 2, box.y + drop, width, box.height - spare)
        room = self._draw_caption(number, item, box)
        x = room.x + (width - scale * figure.width) / 2
        self._pages.draw(drawn(figure, self._style, x, room.y, scale))

    def _draw_columns(self, flow: Flow, columns: list[Column], room: Box) -> None:
        labels = [label for column in columns for label in flow.labels(column)]
        self._pages.draw(partial(placed, labels, room.x, room.y, 1))

    def _draw_fit(self, item: Item, fit: Fit, room: Box) -> None:
        self._pages.draw(drawn(item.figure, self._style, room.x + fit.x, room.y + fit.y, fit.scale))
        self._draw_columns(fit.flow, fit.columns, room)

    def _start_on_the_left(self) -> None:
        if not self._style.binding or self._pages.is_next_on_the_left:
            return
        has_name_line, self._pages.has_name_line = self._pages.has_name_line, False
        if self._unused_title:
            opening_page(self._pages, self._unused_title, self._introduction, self._ornament)
            self._unused_title = ""
        else:
            ruled_page(self._pages)
        self._pages.has_name_line = has_name_line

    def _place_on_two_pages(self) -> None:
        """The clues on the left and the grid on the right, where a hand does not cover them."""
        pages = self._pages
        number, item = self._waiting.pop(0)
        self._start_on_the_left()
        first = self._draw_caption(number, item, self._new_page())
        second = pages.room()
        # The grid's page has the caption too, unless it needs all of its room.
        plain = item._replace(credit="", answer=None, instructions="", picture=None)
        caption = self._caption(number, plain, second.width)
        for grid_room in (second.below(caption.height), second):
            if fit := fitting.on_two_pages(item, self._style, grid_room, first):
                self._draw_columns(fit.flow, fit.facing, first)
                pages.new_page()
                pages.places.append((number, len(pages), second))
                if grid_room is not second:
                    pages.draw(partial(caption.shapes, second, ""))
                self._draw_fit(item, fit, grid_room)
                return
        self._overflow(number, item, first)

    def _overflow(self, number: int, item: Item, room: Box) -> None:
        warn(f"the clues of puzzle {number} need more than two pages; a larger paper would help")
        fit, end = fitting.overflowing(item, self._style, room)
        self._draw_fit(item, fit, room)
        flow = fit.flow
        while end < len(flow.lines):
            room = self._pages.new_page()
            flow = flow.continued(end)
            columns, end = flow.poured(flow.boxes(room._replace(x=0, y=0)))
            self._draw_columns(flow, columns, room)
