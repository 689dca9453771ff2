"""Titles and headers above the data."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from clew import text
from clew.pasted import Lines

T = TypeVar("T")
MOST_TITLE_LINES = 5
_UNDERLINE = re.compile(r"\s*(=+|-+)\s*")


class Prose(NamedTuple):
    """How a format tells a sentence from a row of its cells."""

    word: re.Pattern[str]  # what no row holds, even with a stray character in it
    least_words: int = 1
    wall: re.Pattern[str] | None = None  # what shows that a line is drawn
    word_if_no_wall: re.Pattern[str] | None = None


def is_prose(line: str, signs: Prose) -> bool:
    """Whether a line is words, not a row of cells."""
    if len(re.split(r"[\s:]+", line.strip(' \t,;"'))) < signs.least_words:
        return False
    if signs.word.search(line):
        return True
    if signs.wall is None or signs.word_if_no_wall is None or signs.wall.search(line):
        return False
    return bool(signs.word_if_no_wall.search(line))


def split_titles(
    lines: Lines, is_title: Callable[[str], bool], *, underlined: bool = False
) -> tuple[Lines, Lines]:
    """The titles at the top, with any rules under them if `underlined`; and the other lines."""
    for at, (_, line) in enumerate(lines):
        is_rule = underlined and at > 0 and _UNDERLINE.fullmatch(line)
        if not is_title(line) and not is_rule:
            return lines[:at], lines[at:]
    return lines, []


def find_header(rows: Sequence[T], is_header: Callable[[T], object]) -> int | None:
    """The index of the header, if it is near enough to the top for the rest to be titles."""
    for at, row in enumerate(rows[:MOST_TITLE_LINES]):
        if is_header(row):
            return at
    return None


def column_named(cells: Sequence[str], names: re.Pattern[str]) -> int | None:
    """The first column whose header is one of these names."""
    for at, cell in enumerate(cells):
        if names.fullmatch(cell):
            return at
    return None


def numbers_columns(cells: Sequence[str]) -> bool:
    """Whether a row only counts the columns, from 0 or from 1, as a spreadsheet's header may."""
    numbers = [str(number) for number in range(len(cells) + 1)]
    return list(cells) in (numbers[:-1], numbers[1:])


def take_as_title(source: text.Text, number: int, line: str) -> None:
    """Pass over a line as a title, and say so."""
    source.warn(f"line {number} ({text.excerpt(line.strip())}) was taken as a title")
