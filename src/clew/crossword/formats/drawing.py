"""A grid drawn as text: blocks, letters and dots, with any bars, rebuses, circles and shading."""

import re
from collections import Counter
from typing import NamedTuple

from clew import text
from clew.crossword.formats._parts import GREY, Square, squares_of
from clew.crossword.grid import BLOCK, EMPTY, MAX_SIDE, Grid
from clew.crossword.puzzle import Crossword
from clew.pasted import Lines, markers, tables, titles

MISSING = "~"
_SYMBOLS = {**dict.fromkeys("#■█", BLOCK), **dict.fromkeys("._?□-", EMPTY), "": EMPTY}
_BLOCKS = "#■█"
# A square in its marks, such as `(A)`, `{[HEART]}` or `(HEART)`; or any other one character.
_MARKED = r"(?P<marks>[({<]{1,3})(?:\[(?P<inner>[^\]]+)\]|(?P<bare>[^\s(){}<>\[\]]+))[)}>]{1,3}"
_MARKED_OR_REBUS = re.compile(rf"{_MARKED}|\[(?P<rebus>[^\]]+)\]")
_TOKEN = re.compile(rf"{_MARKED_OR_REBUS.pattern}|\S")
_BAR_LINE = re.compile(r"[ +|]*[-–—─][-–—─ +|]*")
_DASH = re.compile("[-–—─]")
# A row of single cells never has several words, one of them with two letters.
_PROSE = titles.Prose(word=re.compile(r"[^\W\d_]{2}"), least_words=2)
_MOST_LINES = 4 * MAX_SIDE  # which leaves room for bars and comments
_X_SHARE = 0.08  # of the squares; no grid has as many of the letter X and no other


class _Row(NamedTuple):
    line: int
    keys: list[str]  # each square as it was written, marks and all
    squares: list[Square]
    spans: list[tuple[int, int]]  # where each square stands in the line


def _square(token: re.Match[str]) -> Square:
    marks = token["marks"] or ""
    stated = token["rebus"] or token["inner"]
    key = token["bare"] or token[0]
    return Square(
        content=stated or (BLOCK if key == MISSING else _SYMBOLS.get(key, key)),
        is_missing=key == MISSING,
        is_circled="(" in marks,
        is_shown="<" in marks,
        shade=GREY if "{" in marks else "",
    )


def _row(number: int, line: str, separator: str | None) -> _Row:
    row = _Row(number, keys=[], squares=[], spans=[])
    if not separator:
        _add_squares(row, line.replace('"', " ") if line.strip().startswith('"') else line)
        return row
    for cell in tables.cells(line, separator):
        before = len(row.squares)
        _add_squares(row, cell or EMPTY)
        if len(row.squares) > before + 1:  # it is refused later, by its column
            del row.keys[before + 1 :], row.squares[before + 1 :], row.spans[before + 1 :]
            row.keys[before] = cell
    return row


def _add_squares(row: _Row, line: str) -> None:
    for token in _TOKEN.finditer(line):
        if token[0] != "|":
            row.keys.append(token[0])
            row.squares.append(_square(token))
            row.spans.append(token.span())
        elif row.squares:
            row.squares[-1].bars += "R"


def _add_bars_below(row: _Row, line: str) -> None:
    """A dash puts a bar under the square that it stands below."""
    for square, (start, end) in zip(row.squares, row.spans, strict=True):
        if _DASH.search(line, start, end):
            square.bars += "B"


def _unmarked(line: str) -> str:
    """A line with a dot for each square that has marks, and without its bars."""
    return _MARKED_OR_REBUS.sub(EMPTY, line).replace("|", "")


def _is_prose(line: str) -> bool:
    """Neither `AT|OX` nor `A T|O X` is, though each has two words if its bar is read one way."""
    readings = (_unmarked(line), _unmarked(line.replace("|", " ")))
    return all(titles.is_prose(reading, _PROSE) for reading in readings)


def _is_comment(line: str) -> bool:
    """`#` is also a block, so it starts a comment only before words."""
    return line.lstrip().startswith("# ") and _is_prose(line)


def _check_spaces(source: text.Text, number: int, line: str) -> None:
    """Squares may be spaced out or side by side; a stray space may mean an empty square."""
    pieces = _MARKED_OR_REBUS.sub(EMPTY, line).replace("|", " ").split()
    if "|" not in line and len(pieces) > 1 and max(map(len, pieces)) > 1:
        column = len(pieces[0].lstrip('"')) + 1
        hint = "use # for a block, . for an empty cell, or one letter"
        raise source.error("' ' is not a cell", number, column, hint=hint)


def _check_row(source: text.Text, row: _Row, width: int, takes_signs: bool) -> None:
    for column, key in enumerate(row.keys, 1):
        is_plain = key in _SYMBOLS or key == MISSING or (len(key) == 1 and key.isalpha())
        if not is_plain and not _MARKED_OR_REBUS.fullmatch(key) and not takes_signs:
            raise source.error(
                f"{text.excerpt(key)} is not a cell",
                row.line,
                column,
                hint="use # for a block, . for an empty cell, one letter, or [HEART] for a rebus",
            )
    if len(row.keys) != width:
        cause = f"this row has {text.counted(len(row.keys), 'cell')}, but others have {width}"
        raise source.error(cause, row.line)


def _rows(source: text.Text, lines: Lines, separator: str | None) -> list[_Row]:
    """The rows, with the bars from the lines between them."""
    plain = [_unmarked(line) for _, line in lines]
    are_dashes_squares = any("-" in line and not _BAR_LINE.fullmatch(line) for line in plain)
    rows: list[_Row] = []
    for number, line in lines:
        if are_dashes_squares or not _BAR_LINE.fullmatch(line):
            if not separator:
                _check_spaces(source, number, line.strip().strip('"'))
            rows.append(_row(number, line, separator))
        elif rows:
            _add_bars_below(rows[-1], line)
    return rows


def other_block(keys: list[list[str]]) -> str | None:
    """What seems to stand for a block in a drawing that has no `#`: a dot, or X."""
    used = Counter(key for row in keys for key in row)
    empties = used.keys() & set("._?□-")
    if used.keys() & set(_BLOCKS) or not empties:
        return None
    if EMPTY in empties and empties & set("_-□"):
        return EMPTY
    crosses = [[key in ("X", "x") for key in row] for row in keys]
    count = used["X"] + used["x"]
    if count < 2:
        return None
    is_symmetric = crosses == [row[::-1] for row in crosses[::-1]]
    is_only_letter = not any(key.isalpha() for key in used.keys() - {"X", "x"})
    if is_symmetric or (is_only_letter and count > _X_SHARE * used.total()):
        return "X"
    return None


def _take_other_blocks(source: text.Text, rows: list[_Row]) -> None:
    block = other_block([row.keys for row in rows])
    keys = {key.upper() for row in rows for key in row.keys}
    if block == EMPTY:
        source.warn("the dots were taken as blocks; if they are empty squares, use no other sign")
    elif block == "X":
        source.warn("each X was taken as a block; for the letter, write [X]")
    elif keys - set("._?□-") == {"X"} and len(keys) > 1:
        source.warn("X was taken as a letter; for a block, write #")
    for row in rows:
        for key, square in zip(row.keys, row.squares, strict=True):
            if key.upper() == block:
                square.content = BLOCK


def skip_titles(source: text.Text, found: Lines) -> None:
    for number, line in found[: titles.MOST_TITLE_LINES]:
        titles.take_as_title(source, number, line)
    if len(found) > titles.MOST_TITLE_LINES:
        number, _ = found[titles.MOST_TITLE_LINES]
        raise source.error("this is not part of a grid or a slot file", number)


def parse(source: text.Text, lines: Lines, *, takes_signs: bool = False) -> list[list[Square]]:
    """The squares that some lines draw. With `takes_signs`, a digit or sign is a square too."""
    if len(lines) > _MOST_LINES:
        raise source.error(f"the grid has more than {MAX_SIDE} rows, which is the limit")
    comments = [(number, line) for number, line in lines if _is_comment(line)]
    lines = markers.without_comments(lines, _is_comment)
    above, below = titles.split_titles(lines, _is_prose)
    if below:
        lines = below
    else:  # with nothing but prose, the error about its first cell says most
        above = []
    separator = tables.separator_of_squares([_unmarked(line) for _, line in lines], "\t,;")
    if not separator:
        lines = [(number, line.rstrip("\t,;")) for number, line in lines if line.strip(" \t,;")]
    rows = _rows(source, lines, separator)
    if not rows:
        raise source.error("there is no grid here, only comments")
    width = Counter(len(row.keys) for row in rows).most_common(1)[0][0]
    # A line as wide as the grid, with nothing but cells and spaces, may be a mistyped row.
    for number, line in above + comments:
        if len(line.rstrip()) == width and re.search(r"[.#]", line[1:]):
            raise source.error("a space is not a cell", number, hint="use . for an empty cell")
    skip_titles(source, above)
    first, top = lines[0]
    top = top.strip()
    is_like_a_title = top.isalpha() and top.istitle() and len(top) == width > 1
    if is_like_a_title and len(lines) > 1 and not any(line.istitle() for _, line in lines[1:]):
        cause = f"it is not clear whether {text.excerpt(top)} is a title or a row"
        raise source.error(cause, first, hint="start a title with //, or write a row in capitals")
    for row in rows:
        _check_row(source, row, width, takes_signs)
    _take_other_blocks(source, rows)
    return [row.squares for row in rows]


def _key(square: Square) -> str:
    key = MISSING if square.is_missing else square.content
    if key not in (BLOCK, EMPTY, MISSING) and not (len(key) == 1 and key.isalpha()):
        key = f"[{key}]"
    if square.is_shown:
        key = f"<{key}>"
    if square.shade:
        key = f"{{{key}}}"
    if square.is_circled:
        key = f"({key})"
    return key


def written(squares: list[list[Square]]) -> str:
    """A drawing of squares that have their bars at the top and the left."""
    keys = [list(map(_key, row)) for row in squares]
    if other_block(keys) == "X":
        keys = [["[X]" if key == "X" else key for key in row] for row in keys]
    widths = [max(map(len, column)) for column in zip(*keys, strict=True)]
    if max(widths) == 1 and not any(square.bars for row in squares for square in row):
        return "\n".join(map("".join, keys))
    lines = []
    for row, row_keys in zip(squares, keys, strict=True):
        above = ""
        line = ""
        for square, key, width in zip(row, row_keys, widths, strict=True):
            above += " " + ("-" if "T" in square.bars else " ") * width
            line += ("|" if "L" in square.bars else " ") + key.center(width)
        lines += [above[1:].rstrip(), line[1:].rstrip()]
    return "\n".join(filter(None, lines))


def of_grid(grid: Grid) -> str:
    """A bare grid's drawing."""
    return written(squares_of(Crossword(grid), ""))
