"""A maze or a shape that is drawn in characters: telling its rows from titles and comments."""

import re
from collections.abc import Callable

from clew import text
from clew.pasted import Lines, arrays, markers, tables, titles

GLANCE = 200  # characters of a line that tell what kind it is
_FOREIGN = r"[^\W_01oxXSsAaEeGgBb]"  # a letter or digit that no drawing has
_PROSE = titles.Prose(
    word=re.compile(rf"\w{_FOREIGN}|{_FOREIGN}\w"),
    wall=re.compile(r"[#X*|+.█▓■]"),
    word_if_no_wall=re.compile(rf"{_FOREIGN}|(?!xxx)[a-zA-Z]{{3}}"),
)
_SAMPLE = 9  # lines that settle what parts the tiles
_COMMENT = re.compile(r"\s*#+[^#]*")


def is_words(line: str) -> bool:
    """Whether a line is words, not a drawn row (which may have one stray character)."""
    return titles.is_prose(line[:GLANCE], _PROSE)


def is_comment(line: str) -> bool:
    """Whether a line is a comment. `#` is also a wall, so it starts one only before words."""
    return line.lstrip().startswith("//") or (is_words(line) and bool(_COMMENT.fullmatch(line)))


def lines_of(source: text.Text) -> Lines:
    """The text's lines, or the rows of the array in it."""
    return arrays.lines_of(source, is_comment)


def untitled(source: text.Text, lines: Lines, is_title: Callable[[str], bool] = is_words) -> Lines:
    """The lines without comments, and without the titles above, which are announced."""
    lines = markers.without_comments(lines, is_comment)
    above, rows = titles.split_titles(lines, is_title, underlined=True)
    for number, line in above:
        if is_title(line) and "=" not in line:  # neither a rule nor a line of code
            titles.take_as_title(source, number, line)
    return rows


def joined(lines: Lines) -> Lines:
    """A drawing's rows with one character to a tile, though a spreadsheet or tabs parted them."""
    head = [line for _, line in lines[:_SAMPLE] if line.strip(" ")]
    if separator := tables.separator_of_squares(head, ",;\t", needs_separator=True):
        rows = [
            (number, "".join(cell or " " for cell in tables.cells(line, separator)))
            for number, line in lines
        ]
        filled = [at for at, (_, row) in enumerate(rows) if row.strip()]
        return rows[filled[0] : filled[-1] + 1] if filled else []
    if all(line.startswith("\t") for line in head):
        lines = [(number, line.removeprefix("\t")) for number, line in lines]
    return [(number, line.rstrip("\t")) for number, line in lines]


def is_spaced(rows: Lines) -> bool:
    """Whether every other column is empty, as when tiles are printed with spaces between."""
    is_wide = any(len(row.strip()) >= 5 for _, row in rows)
    return len(rows) > 2 and is_wide and not any(row[1::2].strip() for _, row in rows)
