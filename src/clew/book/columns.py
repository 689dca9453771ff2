"""Clues flowing in columns."""

from collections.abc import Iterator
from typing import NamedTuple

from clew.book.items import Item
from clew.book.style import Style
from clew.draw import Label, Shape

LEADING, SPACING, GAP = 1.25, 0.3, 1.6  # in font sizes: a line, between clues, between columns


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Line(NamedTuple):
    number: str
    text: str
    is_heading: bool
    ends_block: bool  # a column is best broken after such a line


class Flow:
    """An item's lists, set for columns that share a width. `pour` uses them up."""

    def __init__(self, item: Item, style: Style, size: float, width: float) -> None:
        self._style, self._size = style, size
        self._columns = max(1, min(4, int(width / (15 * size))))
        self._width = (width - GAP * size * (self._columns - 1)) / self._columns
        numbers = (number for _, own in item.lists for number, _ in own)
        self._indent = (
            max((style.width(each, size, True) for each in numbers), default=0) + 0.6 * size
        )
        self.lines: list[Line] = []
        for heading, paragraphs in item.lists:
            for text in style.wrap(style.say(heading), 1.1 * size, self._width, True):
                self.lines.append(Line("", text, True, False))
            previous = ""
            for number, text in paragraphs:
                wrapped = style.wrap(text, size, self._width - self._indent * bool(number))
                shown, previous = number * (number != previous) or " " * bool(number), number
                for at, line in enumerate(wrapped):
                    self.lines.append(
                        Line(
                            shown if at == 0 else " " * bool(number),
                            line,
                            False,
                            at == len(wrapped) - 1,
                        )
                    )

    def _advance(self, line: Line, is_first: bool) -> float:
        return self._size * (
            LEADING + SPACING * line.ends_block + line.is_heading * (0.4 + 0.7 * (not is_first))
        )

    def _breaks(self, height: float) -> list[int]:
        """Where each column ends. Only a clue that is taller than a column is split."""
        ends, start = [], 0
        for _ in range(self._columns):
            used, end, best = 0.0, start, start
            while (
                end < len(self.lines)
                and (used := used + self._advance(self.lines[end], end == start)) <= height
            ):
                end += 1
                best = end if self.lines[end - 1].ends_block else best
            ends.append(start := best if best > start else end)
        return ends

    def height(self, most: float) -> float | None:
        """The least height that takes every line, which makes the columns even."""
        if self._breaks(most)[-1] < len(self.lines):
            return None
        low = min(most, 4 * LEADING * self._size) if self.lines else 0
        while self._breaks(low)[-1] < len(self.lines) or not all(
            self.lines[end - 1].ends_block for end in self._breaks(low) if end
        ):
            low += self._size
            if low >= most:
                return most
        return low

    def pour(self, box: Box) -> list[Shape]:
        ends = self._breaks(self.height(box.height) or box.height)
        shapes = [
            shape
            for column, (start, end) in enumerate(zip([0, *ends], ends, strict=False))
            for shape in self._column(box, column, self.lines[start:end])
        ]
        del self.lines[: ends[-1]]
        return shapes

    def _column(self, box: Box, column: int, lines: list[Line]) -> Iterator[Shape]:
        size, x, y = self._size, box.x + column * (self._width + GAP * self._size), box.y
        for at, line in enumerate(lines):
            baseline = y + size * (1 + 0.7 * (line.is_heading and at > 0))
            if line.number.strip():
                yield Label(
                    x + self._indent - 0.6 * size,
                    baseline,
                    line.number,
                    size,
                    anchor="end",
                    bold=True,
                )
            yield Label(
                x + self._indent * bool(line.number),
                baseline,
                line.text,
                size * (1.1 if line.is_heading else 1),
                bold=line.is_heading,
            )
            y += self._advance(line, at == 0)
