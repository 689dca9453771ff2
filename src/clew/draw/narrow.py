"""Setting text in a very narrow box, with as few hyphens as will do."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from clew.draw.typeset import measured, width_of
from clew.files import FilePath
from clew.text import rich
from clew.text.hyphenation import Break, Hyphenation, breaks_in


class Setting(NamedTuple):
    """Some lines, and how many of them end in a hyphen that the text did not have."""

    lines: tuple[str, ...]
    hyphens: int


def _best_breaks(
    breaks: Sequence[Break], starts: Sequence[float], hyphen: float, width: float, most_lines: int
) -> tuple[Break, ...] | None:
    """The breaks to take: those with the fewest hyphens, and then with the fewest lines."""

    @cache
    def from_here(start: int, lines: int) -> tuple[Break, ...] | None:
        if start == breaks[-1].start:
            return ()
        ways = []
        for each in reversed(breaks) if lines else ():
            reach = starts[each.end] - starts[start] + (hyphen if each.needs_hyphen else 0)
            if each.end > start and reach <= width:
                if (rest := from_here(each.start, lines - 1)) is not None:
                    ways.append((each, *rest))
        return min(ways, key=lambda way: (_count_hyphens(way), len(way)), default=None)

    return from_here(0, most_lines)


def _count_hyphens(breaks: Sequence[Break]) -> int:
    return sum(each.needs_hyphen for each in breaks)


def set_narrow(
    text: str, width: float, most_lines: int, hyphenation: Hyphenation, font: FilePath | None
) -> Setting | None:
    """A text in so many lines of a `width`, which is in font sizes; or None if it does not fit."""
    text, starts = measured(text, font)
    hyphen = width_of("-", 1, False, font)
    if starts[-1] > most_lines * (width + hyphen):  # as the space after each line takes no room
        return None
    for rules in (None, hyphenation):  # the dictionary is slow, and is seldom needed
        taken = _best_breaks(breaks_in(text, rules), starts, hyphen, width, most_lines)
        if taken is not None:
            break
    else:
        return None
    lines = []
    start = 0
    for each in taken:
        lines.append(rich.joined("", [rich.cut(text, start, each.end), "-" * each.needs_hyphen]))
        start = each.start
    return Setting(tuple(lines), _count_hyphens(taken))
