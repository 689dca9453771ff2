"""Rows pasted from a program: nested lists or arrays, of numbers, characters or strings."""

import re
from collections.abc import Callable
from itertools import islice

from clew import text
from clew.pasted import Lines

_TRIES = 20  # other assignments may stand above the one with the data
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
_NOTE = re.compile(r"(?i)\[/?code\]|(\s|(?<=[\]})])|(?<=[\]})],))(#|//).*|/\*.*?\*/")
_CALL = re.compile(r"dtype=[\w.]+|\b(np|numpy)\.\w+|\barray\b|\bnew \w+")
_NAME = re.compile(r"""^[^=]*\w[^=]*=|^\s*\{\s*"\w+"\s*:(?=\s*\[)""")
_BETWEEN_ROWS = re.compile(r"(?<=[\]})]),\s*(?=[\[{(])")


def lines_of(source: text.Text, is_comment: Callable[[str], bool]) -> Lines:
    """The text's lines, with a program's data turned into a plain row on each."""
    content = text.plain(source.content)
    if "/*" in content and "*/" in content:
        content = _without_block_comments(content)
    if any(bracket in content for bracket in "[{("):
        if rows := _program(source, content, is_comment):
            return rows
    lines = []
    for number, line in enumerate(content.split("\n"), 1):
        if _LONG_QUOTE.fullmatch(line):
            continue
        quoted = _QUOTED_ROW.fullmatch(line)
        lines.append((number, quoted[2] if quoted else line))
    return lines


def unwrapped(line: str) -> str:
    """One line of a stream, without a trailing comment, a forum's tags, or an array's brackets."""
    line = _NOTE.sub("", line)
    if re.search(r"[\[\]{}()]", line):
        inside = _NAME.sub("", _CALL.sub("", line))
        has_words = re.search(r"[A-Za-z]{2}", re.sub("None|null|nan", "", inside))
        if not has_words:
            inside = re.sub(r"""(?<![^\s,\[{(])(["']) ?\1""", ".", inside)  # an empty string
            inside = re.sub(r"(?<![\w.])(\d\d?)\.(?=[\s,\]])", r"\1", inside)  # NumPy's floats
            return re.sub(r"""[\[\]{}()'"]""", " ", inside).strip(" \t,;")
    return re.sub(r"""^\s*(['"])([^,;\t'"]*)\1,?\s*$""", r"\2", line)


def bracketed_parts(line: str) -> list[str]:
    """A line cut between `],` and `[`, where an array may have several rows on it."""
    return _BETWEEN_ROWS.split(line)


def _without_block_comments(content: str) -> str:
    """The text without its `/* */` comments, and with every line still in its place."""
    return _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), content)


def _program(source: text.Text, content: str, is_comment: Callable[[str], bool]) -> Lines:
    """The rows of the largest data in a program, or none if that cannot be told."""
    largest: Lines = []
    resume = 1
    passed_over = False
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
        resume = unread
        passed_over = True
    if len(largest) < 2:  # a flat array, whose rows are its lines
        return []
    first, last = largest[0][0], largest[-1][0]
    if passed_over:
        source.warn(f"only the rows in brackets, from line {first} to line {last}, were read")
    return largest


def _size(rows: Lines) -> int:
    return sum(len(row) for _, row in rows)


def _literal(content: str, start: int) -> tuple[Lines, int | None]:
    """The rows of the data at `start` (none if damaged), and the line where other text follows."""
    number = content.count("\n", 0, start) + 1
    depth = 0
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
            if depth > 0 or kind == "numbers":
                return [], None
            return rows, number
    if items:  # a bracket is never closed
        return [], None
    return rows, None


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
