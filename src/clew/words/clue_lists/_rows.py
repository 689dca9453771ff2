"""A list as rows of cells. A table is cut by the `csv` module, and a typed line at its sign."""

import csv
import re
from typing import NamedTuple

from clew import text
from clew.pasted import Lines, markers, tables
from clew.words.clue_lists import _signs

SAMPLE = 1000  # lines that settle how all are read
_COMMENT = re.compile(r"\s*(#(?![\t,;]|\d+\s)|//|sep=.$)")  # the last is Excel's
_RULE = re.compile(r"[-=_*–— ]{3,}|[-:| ]+")
_QUOTED_CELL = re.compile(r'(?<![^\n\t,;]) *"(?:[^"]|"")*+"(?= *(?:[\n\t,;]|$))')
# A program writes no space after its delimiter, so one that has a space is the clue's own. So is
# the comma in 1,000 or in (7,4).
_PUNCTUATION = {
    "\t": re.compile(r"(?!)"),
    ";": re.compile(r';(?= +[^\s;"])'),
    ",": re.compile(r',(?= +[^\s,"])|(?<=\d),(?=\d{3}\b|[\d, -]{1,40}\))'),
}
_NUMBER_AND_SIGN = re.compile(r"\s*\d+ *[-–—:] ")
_KEPT = "\x00"  # stands for punctuation while a table is cut; no text has it


class Row(NamedTuple):
    line: int
    cells: list[str]  # trimmed, with no empty ones at the end
    written: str
    bare: str  # as written, but for any bullet or number

    @property
    def is_marked(self) -> bool:
        """Whether it has a bullet or a number."""
        written = self.written.strip()
        return written != self.bare and written.endswith(self.bare)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def _row(line: int, cells: list[str], written: str, bare: str | None = None) -> Row:
    cells = [" ".join(cell.split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if bare is None:  # a table's row, which may be padded with empty cells
        bare = cells[0] if len(cells) == 1 else written
    return Row(line, cells, written, bare.strip())


def lines_of(source: text.Text) -> Lines:
    content = re.sub("[\x85\u2028\u2029]", "\n", source.content.replace("\xa0", " "))
    content = re.sub(r"(?m)^(> )+", "", content)  # as an email quotes it
    content = re.sub(r"(?m)^([^\s,;:：]+)[，；]", r"\1\t", content)  # as typed in Chinese
    return list(enumerate(content.split("\n"), 1))


def _is_data(line: str) -> bool:
    return bool(line.strip(" \t,;")) and not _COMMENT.match(line) and not _RULE.fullmatch(line)


def delimiter_of(lines: Lines) -> str | None:
    """What parts the cells, if at least half of the lines are rows of a table."""
    sample = _QUOTED_CELL.sub('""', "\n".join(line for _, line in lines[:SAMPLE]))
    bare = markers.without_markers(list(filter(_is_data, sample.split("\n"))))
    for delimiter, punctuation in _PUNCTUATION.items():
        starts = [punctuation.sub("", line.lstrip()).partition(delimiter) for line in bare]
        rows = [first for first, found, _ in starts if found and not _signs.first_sign(first)]
        if rows and 2 * len(rows) >= len(bare):
            return delimiter
    unparted = [line for line in bare if len(_signs.split(line.strip())) == 1]
    for delimiter in ";,":  # as a typist has them, with a space
        if 2 * sum(delimiter in line for line in unparted) > len(bare):
            return delimiter
    return None


def cut(source: text.Text, lines: Lines, delimiter: str) -> list[Row]:
    """The rows as the `csv` module reads them. One may take several lines."""
    content = "\n".join(line for _, line in lines)
    # A quotation mark that does not enclose a whole cell is text, as in `"Tom" is one`.
    stray = rf'{_QUOTED_CELL.pattern}|(?<![^\n{delimiter}]) *("[^\n{delimiter}]*)'
    content = re.sub(stray, _requoted, content) if '"' in content else content
    reader = csv.reader(content.splitlines(True), delimiter=delimiter, skipinitialspace=True)
    rows = []
    start = 0
    try:
        for cells in reader:
            number, written = lines[start]
            if _is_data(written):
                cells = [cell.replace(_KEPT, delimiter) for cell in cells]
                rows.append(_row(number, cells, written.replace(_KEPT, delimiter)))
            start = reader.line_num
    except csv.Error as error:
        raise source.error(f"this row cannot be read: {error}", lines[start][0]) from None
    return [row for row in rows if row.cells]


def _requoted(found: re.Match[str]) -> str:
    return found[0] if found[1] is None else '"' + found[1].replace('"', '""') + '"'


def table(source: text.Text, lines: Lines, delimiter: str) -> list[Row]:
    """The rows of a table. If it was typed without quotes, its clues keep their commas."""
    kept = [(number, _PUNCTUATION[delimiter].sub(_KEPT, line)) for number, line in lines]
    unquoted = _QUOTED_CELL.sub('""', "\n".join(line for _, line in kept[:SAMPLE])).split("\n")
    counts = [line.count(delimiter) for line in unquoted if _is_data(line)]
    widths = set(counts) - {0}
    is_even = len(widths) == 1 and 2 * counts.count(0) <= len(counts)
    rows = cut(source, kept if is_even else lines, delimiter)
    if delimiter == "\t" and len(widths) > 1 and not source.sheet:
        squeezed = [row._replace(cells=list(filter(None, row.cells))) for row in rows]
        if all(len(row.cells) <= 2 for row in squeezed):  # the tabs only line the clues up
            return squeezed
    return rows


def _as_typed(rows: list[Row]) -> list[Row]:
    """A table without bullets in its first cells. A stray `word: clue` in it is parted there."""
    for row, first in zip(
        rows, markers.without_markers([row.cells[0] for row in rows]), strict=True
    ):
        row.cells[0] = first
        if row.cells == [row.written.strip()] and (sign := _signs.first_sign(first)):
            row.cells[:] = [cell.strip() for cell in _signs.split(first, sign) if cell]
    return [row for row in rows if row.cells]


def _markdown(lines: Lines) -> list[Row]:
    rows = []
    for number, line in lines:
        cells = tables.markdown_cells(line) or [line]
        rows.append(_row(number, [cell.replace("**", "") for cell in cells], line))
    return [row for row in rows if row.cells]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _side_by_side(lines: Lines) -> Lines:
    """An item to a line, if most lines have several, as in `perro - dog, gato - cat`."""
    parted = [re.split(r"(?<=\w)(?:\t+| {3,}|[,;] )", line) for _, line in lines[:SAMPLE]]
    signs = [{_signs.first_sign(item) for item in items} for items in parted]
    several = [
        items for items, found in zip(parted, signs, strict=True) if items[1:] and len(found) == 1
    ]
    if 2 * len(several) <= len(lines) or any(None in found for found in signs):
        return lines
    return [
        (number, item) for (number, _), items in zip(lines, parted, strict=True) for item in items
    ]


def _typed(lines: Lines) -> list[Row]:
    """Each line as a word and its clue, or as one cell. An indented line ends the clue above."""
    lines = _side_by_side(lines) if len(lines) <= SAMPLE else lines
    bare = markers.without_markers([line for _, line in lines])
    usual = _signs.usual_sign(bare[:SAMPLE])
    if not usual and all(_NUMBER_AND_SIGN.match(line) for _, line in lines):  # which may be clues
        bare = [line for _, line in lines]
        usual = _signs.usual_sign(bare[:SAMPLE])
    rows: list[Row] = []
    last = 0  # the line on which the last row ends
    for (number, written), line in zip(lines, bare, strict=True):
        cells = _signs.split(line.strip(), usual)
        above = rows[-1] if rows and last == number - 1 else None
        is_indented = above and line == written and _indent(written) > _indent(above.written)
        if above and above.cell(1) and is_indented and _signs.first_sign(line.strip()) != usual:
            above.cells[-1] += " " + " ".join(line.split())
        else:
            rows.append(_row(number, cells, written, line))
        last = number
    return [row for row in rows if row.cells]


def rows_of(source: text.Text, lines: Lines) -> tuple[list[Row], bool]:
    """The rows that are neither empty nor comments, and whether they are a table's."""
    data = [(number, line) for number, line in lines if _is_data(line)]
    if sum(bool(tables.markdown_cells(line)) for _, line in data[:SAMPLE]) > 1:
        return _markdown(data), True
    delimiter = "\t" if source.sheet else delimiter_of(lines)
    if delimiter:
        rows = table(source, lines, delimiter)
        if any(len(row.cells) > 1 for row in rows):
            return _as_typed(rows), True
        data = [(row.line, row.cells[0]) for row in rows]  # one column, which may be typed lines
    return _typed(data), False
