"""Rows pasted from a program: nested lists or arrays, of numbers, characters or strings."""

import re
from itertools import islice

from clew import text
from clew.maze._rows import Lines, is_comment

_TRIES = 20  # other assignments may stand above the maze's
_BLOCK_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_START = re.compile(
    r"""^[ \t]*
    (?:[^\W\d][^=\n]*=\s*)?                  # int maze[4][4] =
    (?:new\ \w+[\[\]]+\s*|[\w.]*array(?=\())?
    (?=[\[{(](?![^\W\d]))                    # but not a [title]
    """,
    re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(
    r"""(?P<open>[\[{(]) | (?P<close>[\]})]) | (?P<newline>\n)
    | (?P<numbers>\d[\d., \t]*) | (?P<string>"[^"\n]*"|'[^'\n]*')
    | (?P<filler>[ \t,;]+|(?:\#|//).*|dtype=[\w.]+) | (?P<other>.)""",
    re.VERBOSE,
)
_QUOTED_ROW = re.compile(r"""\s*(["'])([^"']*)\1,?\s*""")
_LONG_QUOTE = re.compile(r"""\s*(\w+ *= *)?("{3}|'{3})\\?\s*""")


def lines_of(source: text.Text) -> Lines:
    """The text's lines, with a program's data turned into a plain row on each."""
    content = text.plain(source.content)
    if "/*" in content and "*/" in content:
        content = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), content)
    if any(bracket in content for bracket in "[{(") and (rows := _program(source, content)):
        return rows
    return [
        (number, quoted[2] if (quoted := _QUOTED_ROW.fullmatch(line)) else line)
        for number, line in enumerate(content.split("\n"), 1)
        if not _LONG_QUOTE.fullmatch(line)
    ]


def _program(source: text.Text, content: str) -> Lines:
    """The rows of the largest data in a program, or none if that cannot be told."""
    largest: Lines = []
    resume, passed_over = 1, False
    for start in islice(_START.finditer(content), _TRIES):
        if content.count("\n", 0, start.start()) + 1 < resume:
            continue
        rows, unread = _literal(content, start.end())
        if not rows:
            return []
        if _size(rows) > _size(largest):
            largest = rows
            above = content[: start.start()].split("\n")
            passed_over = any(line.strip() and not is_comment(line) for line in above)
        if unread is None:
            break
        resume, passed_over = unread, True
    if len(largest) < 2:  # a flat array, whose rows are its lines
        return []
    if passed_over:
        first, last = largest[0][0], largest[-1][0]
        source.warn(f"only the rows in brackets, from line {first} to line {last}, were read")
    return largest


def _size(rows: Lines) -> int:
    return sum(len(row) for _, row in rows)


def _literal(content: str, start: int) -> tuple[Lines, int | None]:
    """The rows of the data at `start` (none if damaged), and the line where other text follows."""
    number, depth = content.count("\n", 0, start) + 1, 0
    rows: Lines = []
    items: Lines = []
    for token in _TOKEN.finditer(content, start):
        kind = token.lastgroup
        if kind == "newline":
            number += 1
        elif kind == "open" and not items:
            depth += 1
        elif kind == "close":
            depth -= 1
            rows += _rows_of(items)
            items = []
        elif kind in ("numbers", "string") and depth > 0:
            items.append((number, token[0]))
        elif kind != "filler":
            return ([], None) if depth > 0 or kind == "numbers" else (rows, number)
    return ([] if items else rows), None


def _rows_of(items: Lines) -> Lines:
    """What one pair of brackets holds: the cells of a row, or a string for each row."""
    if not items:
        return []
    first_line = items[0][0]
    if any(item[0].isdigit() for _, item in items):
        return [(first_line, " ".join(item.strip() for _, item in items))]
    strings = [(number, item[1:-1]) for number, item in items]
    if all(len(string) <= 1 for _, string in strings):
        return [(first_line, "".join(string or " " for _, string in strings))]
    return strings
