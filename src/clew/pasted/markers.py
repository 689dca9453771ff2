"""What starts a line and is not its data: a bullet, a number, or the sign of a comment."""

import re
from collections.abc import Callable
from itertools import pairwise

from clew.pasted import Lines

_SIGNS = "•◦▪▫‣⁃·∙●○■□◆◇❖➢➤►▶→✓✔☐\uf0a7\uf0b7\uf0d8\uf0fc\uf076"  # the last are Word's own
_BULLET = (
    rf"[{_SIGNS}]\s*"
    r"|[\u2600-\u27bf\u2b50\U0001f300-\U0001faff][\ufe0f\u200d]*\s+(?=[^\W\d]|\*\*)"  # an emoji
    r"|[-–—*+>§]\s+(?:\[[ x]\]\s+)?"
    r"|[-–—](?=[^\W\d])"
    r"|o\t(?=.*[\t:–—-])"  # Word's second level
)
_NUMBER = (
    r"(?:\(\d+\)|\[\d+\]|\d+[．、]|\d+ ?(?i:across|down)\b[.:)]?)\s*"
    r"|\d+[AD]?(?:\.\d+)*(?:\.\)|\.-|[.)])(?:\s+|(?=[^\W\d]|\*\*))"
)
_MARKER = re.compile(rf"\s*(?:(?:{_BULLET}|{_NUMBER})(?=\S)){{1,2}}")
# These might start an answer, so they are markers only where they count the lines.
_COUNTER = re.compile(
    r"\s*(?:[#№]?(?P<number>\d{1,6})(?:\s*[-–—:]\s+|\s+)"
    r"|\(?(?P<letter>[^\W\d_]|(?i:[ivx]{2,6}))[.)]\s+)(?=[^\W\d]|\*\*)"
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_SAMPLE = 1000  # lines


def without_bullet(item: str) -> str:
    """A list's item without the `1.`, `(2)`, `-`, `•` or the like before it."""
    found = _MARKER.match(item)
    return item[found.end() :] if found else item


def _follows(one: re.Match[str], other: re.Match[str]) -> bool:
    """Whether the second counter is the next after the first."""
    if one["number"] and other["number"]:
        return int(other["number"]) == int(one["number"]) + 1
    first, second = ((each["letter"] or "").lower() for each in (one, other))
    if (first, second) in pairwise(_ROMAN):
        return True
    return len(first) == len(second) == 1 and ord(second) == ord(first) + 1


def without_markers(lines: list[str]) -> list[str]:
    """The lines of a list without their bullets, numbers or letters."""
    counters = list(filter(None, map(_COUNTER.match, lines[:_SAMPLE])))
    steps = [_follows(one, other) for one, other in pairwise(counters)]
    if 2 * steps.count(True) > len(steps):
        lines = [_without_counter(line) for line in lines]
    return list(map(without_bullet, lines))


def _without_counter(line: str) -> str:
    found = _COUNTER.match(line)
    return line[found.end() :] if found else line


def without_comments(lines: Lines, is_comment: Callable[[str], bool]) -> Lines:
    """The lines that are not comments."""
    return [(number, line) for number, line in lines if not is_comment(line)]
