"""Put puzzles and their answers on pages. All are placed before any is drawn, so that each can
name the other's page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from clew.book.columns import Box, Flow
from clew.book.items import Item
from clew.book.style import ARRANGEMENTS, Style
from clew.draw import Label, Line, Picture, Shape, palette
from clew.draw.shapes import MM, placed

GAP = 22.0  # between puzzles
LARGEST_SCALE = 1.5  # so that a small grid is not blown up to fill a page
Drawer = Callable[[], Iterable[Shape]]


class Section(NamedTuple):
    title: str
    items: Sequence[Item]
    per_page: int


class Pages:
    def __init__(self, style: Style, *, numbered: bool) -> None:
        self.style, self._numbered = style, numbered
        self._pages: list[list[Drawer]] = []
        self.puzzle_page: dict[int, int] = {}  # by the puzzle's number
        self.answer_page: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._pages)

    def draw(self, drawer: Drawer) -> None:
        self._pages[-1].append(drawer)

    def new_page(self, title: str = "", *, is_first: bool = True, bare: bool = False) -> Box:
        """Start a page, and return the room below its heading. Odd pages are bound on the left."""
        style, (width, height), number = self.style, self.style.size, len(self._pages) + 1
        gutter = style.gutter * MM
        x, y, room = (
            style.margin + gutter * (number % 2),
            style.margin,
            width - 2 * style.margin - gutter,
        )
        shapes: list[Shape] = []
        size, colour = (
            (min(2 * style.body, 24), palette.INK) if is_first else (style.body, palette.MUTED)
        )
        for line in style.wrap(title, size, room, is_first):
            shapes.append(Label(x, y + size, line, size, colour, bold=is_first))
            y += 1.25 * size
        if shapes:
            shapes.append(Line(((x, y + 4), (x + room, y + 4)), colour, 1.2 if is_first else 0.4))
            y += 20
        if self._numbered and not bare:
            shapes.append(
                Label(
                    x + room / 2,
                    height - style.margin + 16,
                    str(number),
                    style.body,
                    palette.MUTED,
                    "middle",
                )
            )
        self._pages.append([lambda: shapes])
        return Box(x, y, room, height - style.margin - y - 4 * self._numbered)

    def _boxes(self, title: str, per_page: int, is_first: bool) -> list[Box]:
        (across, down), page = ARRANGEMENTS[per_page], self.new_page(title, is_first=is_first)
        width, height = (page.width + GAP) / across, (page.height + GAP) / down
        return [
            Box(page.x + c * width, page.y + r * height, width - GAP, height - GAP)
            for r in range(down)
            for c in range(across)
        ]

    def _caption(
        self, box: Box, heading: str, notes: Callable[[], str], widest_note: str
    ) -> tuple[Drawer, Box]:
        """A bold line and a grey one, and the room that they leave.

        Notes hold page numbers, so they are known only later.
        """
        style, size = self.style, min(self.style.body * 1.15, 16)
        small = 0.9 * style.body if style.large_print else 8
        bold = style.wrap(heading, size, box.width, True)
        used = (
            1.25 * size * len(bold)
            + 1.3 * small * len(style.wrap(widest_note, small, box.width))
            + 3
        )

        def shapes() -> Iterator[Shape]:
            for at, line in enumerate(bold):
                yield Label(
                    box.x + box.width / 2,
                    box.y + size * (0.85 + 1.25 * at),
                    line,
                    size,
                    anchor="middle",
                    bold=True,
                )
            for at, line in enumerate(style.wrap(notes(), small, box.width)):
                y = box.y + 1.25 * size * len(bold) + small * (0.85 + 1.3 * at)
                yield Label(box.x + box.width / 2, y, line, small, palette.MUTED, "middle")

        return shapes, box._replace(y=box.y + used, height=box.height - used)

    def _picture(self, draw: Callable[[], Picture], box: Box) -> Iterator[Shape]:
        picture = draw()
        scale = min(box.width / picture.width, box.height / picture.height, LARGEST_SCALE)
        return placed(picture.shapes, box.x + (box.width - scale * picture.width) / 2, box.y, scale)

    def _puzzle(self, item: Item, number: int, box: Box, title: str, *, may_overflow: bool) -> bool:
        """False if its clues do not fit and may not go on to more pages."""
        style = self.style
        heading = " · ".join(
            filter(None, [style.say("puzzle", number) * self._numbered, style.say(item.label)])
        )

        def notes(page: int | None = None) -> str:
            page = page or self.answer_page.get(number)
            return " · ".join(
                filter(
                    None,
                    [item.credit, style.say("answer_on", page) if page and self._numbered else ""],
                )
            )

        caption, room = self._caption(box, heading * (heading != title), notes, notes(8888))
        flow, share = None, room.height
        if item.lists:
            picture = item.draw()
            natural = picture.height * min(room.width / picture.width, 1.15)
            least = min(natural, room.height * (0.6 if style.large_print else 0.48))
            for size in [style.body] if style.large_print else [style.body, 9, 8]:
                flow = Flow(item, style, size, room.width)
                if (needed := flow.height(room.height - least - 10)) is not None:
                    share = min(natural, room.height - needed - 10)
                    break
            else:
                if not may_overflow:
                    return False
                flow, share = (
                    Flow(item, style, style.body, room.width),
                    min(natural, 0.7 * room.height),
                )
        self.puzzle_page[number] = len(self._pages)
        self.draw(caption)
        self.draw(partial(self._picture, item.draw, room._replace(height=share)))
        room = room._replace(y=room.y + share + 10, height=room.height - share - 10)
        while flow and flow.lines:
            self.draw(partial(list, flow.pour(room)))
            if flow.lines:
                room = self.new_page(heading or title, is_first=False)
        return True

    def puzzles(self, section: Section, first_number: int) -> None:
        """A crossword whose clues do not fit its share of a page gets pages of its own."""
        start, boxes = len(self._pages), list[Box]()
        for number, item in enumerate(section.items, first_number):
            is_fresh = not boxes
            boxes = boxes or self._boxes(section.title, section.per_page, len(self._pages) == start)
            if not self._puzzle(
                item, number, boxes.pop(0), section.title, may_overflow=section.per_page == 1
            ):
                del self._pages[len(self._pages) - is_fresh :]
                whole, boxes = self.new_page(section.title, is_first=len(self._pages) == start), []
                self._puzzle(item, number, whole, section.title, may_overflow=True)

    def answers(self, items: Sequence[Item], per_page: int) -> None:
        style, start, boxes = self.style, len(self._pages), list[Box]()
        for number, item in enumerate(items, 1):
            if item.draw_answer is None:
                continue
            boxes = boxes or self._boxes(style.say("answers"), per_page, len(self._pages) == start)
            page = self.puzzle_page.get(number)
            note = style.say("page", page) if page and self._numbered else ""
            heading = style.say("puzzle", number) if self._numbered else style.say(item.label)
            caption, room = self._caption(boxes.pop(0), heading, partial(str, note), note)
            self.answer_page[number] = len(self._pages)
            self.draw(caption)
            self.draw(partial(self._picture, item.draw_answer, room))

    def pictures(self) -> Iterator[Picture]:
        for drawers in self._pages:
            yield Picture(
                *self.style.size, tuple(shape for drawer in drawers for shape in drawer())
            )
