"""Clues flowing in columns."""

import copy
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clew.book.layout.pages import Box
from clew.draw import Label
from clew.publishing.items import Item, Paragraph
from clew.publishing.style import Style, as_heading
from clew.text import rich
from clew.text.direction import is_right_to_left

# All of these are in font sizes.
LEADING = 1.16  # from one line to the next
SPACING = 0.24  # between clues
LARGE_SPACING = 0.12
GAP = 1.1  # between columns
NUMBER_GAP = 0.5  # between a number and its clue
HEADING_SIZE = 1.15
ABOVE_HEADING = 0.6
BELOW_HEADING = 0.3

SHORTEST_COLUMN = 7.5  # so that a few clues are not spread thinly over many columns
LONGEST_UNSPLIT = 4  # lines


class Line(NamedTuple):
    text: str
    number: str = ""
    is_indented: bool = False
    is_heading: bool = False
    ends_block: bool = False  # a column is best broken after such a line
    is_right_to_left: bool = False
    heading: str = ""  # of the list that it is in


class Column(NamedTuple):
    """Some lines, and the box that they go in."""

    box: Box
    lines: list[Line]


def _run_in(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Clues as one paragraph, each after its number in bold."""
    clues = [
        rich.joined("\xa0", [rich.styled(number, rich.BOLD), text]) if number else text
        for number, text in paragraphs
    ]
    return [("", rich.joined("\xa0\xa0 ", clues))]


def continued(heading: str, style: Style) -> str:
    """The heading for the rest of a list, on another page."""
    return heading and style.say("continued", heading.rstrip(":"))


class Flow:
    """An item's lists, set at one size for `count` columns that share a width.

    If it `runs_in`, the clues follow one another on the same line, which takes the least room.
    """

    def __init__(
        self, item: Item, style: Style, size: float, width: float, count: int, runs_in: bool = False
    ) -> None:
        self._style = style
        self.size = size
        self.count = count
        self.column_width = (width - GAP * size * (count - 1)) / count
        self._spacing = LARGE_SPACING if style.large_print else SPACING
        numbers = {number for _, paragraphs in item.lists for number, _ in paragraphs}
        longest = max(numbers, key=len, default="")
        self._indent = style.width(longest, size, bold=True) + NUMBER_GAP * size
        texts = [text for _, paragraphs in item.lists for _, text in paragraphs]
        self.is_mirrored = is_right_to_left("".join(texts))  # so the columns start on the right
        self.lines: list[Line] = []
        for heading, paragraphs in item.lists:
            lines = self._lines_of(_run_in(paragraphs) if runs_in else paragraphs)
            self.lines += self._heading_lines(heading)
            self.lines += (line._replace(heading=heading) for line in lines)

    def _heading_lines(self, heading: str) -> list[Line]:
        size = HEADING_SIZE * self.size
        wrapped = self._style.wrap(as_heading(heading), size, self.column_width, True)
        return [Line(text, is_heading=True) for text in wrapped]

    def continued(self, start: int) -> "Flow":
        """The lines from `start` on, for another page. A list that runs on says so."""
        rest = copy.copy(self)
        rest.lines = self.lines[start:]
        if rest.lines:
            rest.lines[:0] = self._heading_lines(continued(rest.lines[0].heading, self._style))
        return rest

    def _lines_of(self, paragraphs: list[Paragraph]) -> Iterator[Line]:
        for number, text in paragraphs:
            width = self.column_width - self._indent if number else self.column_width
            wrapped = self._style.wrap(text, self.size, width)
            for at, line in enumerate(wrapped):
                yield Line(
                    line,
                    number=number if at == 0 else "",
                    is_indented=bool(number),
                    ends_block=at == len(wrapped) - 1,
                    is_right_to_left=is_right_to_left(text),
                )

    def boxes(self, room: Box) -> list[Box]:
        """The columns of some room, in the order that they are read."""
        step = self.column_width + GAP * self.size
        boxes = [
            room._replace(x=room.x + at * step, width=self.column_width) for at in range(self.count)
        ]
        return boxes[::-1] if self.is_mirrored else boxes

    def _advance(self, line: Line, is_first: bool) -> float:
        """The height that a line takes, with the space round it."""
        sizes = LEADING
        if line.ends_block:
            sizes += self._spacing
        if line.is_heading:
            sizes += BELOW_HEADING if is_first else BELOW_HEADING + ABOVE_HEADING
        return self.size * sizes

    def depth(self, lines: list[Line]) -> float:
        return sum(self._advance(line, at == 0) for at, line in enumerate(lines))

    def _column_end(self, start: int, height: float) -> int:
        """Where a column ends. Only a long paragraph is split, and no heading is left last."""
        used = 0.0
        end = start
        good_end = start
        for at in range(start, len(self.lines)):
            line = self.lines[at]
            used += self._advance(line, at == start)
            if used > height:
                break
            end = at + 1
            if line.ends_block:
                good_end = end
        return end if end - good_end > LONGEST_UNSPLIT else good_end

    def poured(self, boxes: Sequence[Box]) -> tuple[list[Column], int]:
        """As many lines as these boxes hold, and the first that they do not."""
        columns = []
        start = 0
        for box in boxes:
            end = self._column_end(start, box.height)
            columns.append(Column(box, self.lines[start:end]))
            start = end
        return columns, start

    def balanced(self, boxes: Sequence[Box]) -> list[Column] | None:
        """The lines in columns that end as high as they can; None if too many."""
        best, end = self.poured(boxes)
        if end < len(self.lines):
            return None
        spare, too_much = 0.0, max(box.height for box in boxes) - SHORTEST_COLUMN * self.size
        while too_much - spare > self.size / 2:
            cut = (spare + too_much) / 2
            columns, end = self.poured([box._replace(height=box.height - cut) for box in boxes])
            if end == len(self.lines):
                best, spare = columns, cut
            else:
                too_much = cut
        return best

    def labels(self, column: Column) -> Iterator[Label]:
        size = self.size
        box = column.box
        y = box.y + 0.8 * size
        for at, line in enumerate(column.lines):
            labels = []
            if line.is_heading:
                baseline = y + size * ABOVE_HEADING if at > 0 else y
                labels.append(Label(box.x, baseline, line.text, size * HEADING_SIZE, bold=True))
            else:
                left = box.x + self._indent if line.is_indented else box.x
                if line.number:
                    labels.append(
                        Label(
                            left - NUMBER_GAP * size, y, line.number, size, anchor="end", bold=True
                        )
                    )
                labels.append(Label(left, y, line.text, size, right_to_left=line.is_right_to_left))
            yield from (_mirrored(label, box) if self.is_mirrored else label for label in labels)
            y += self._advance(line, at == 0)


def _mirrored(label: Label, box: Box) -> Label:
    """A label as far from a box's right edge as it was from its left."""
    return label._replace(
        x=2 * box.x + box.width - label.x, anchor="end" if label.anchor == "start" else "start"
    )
