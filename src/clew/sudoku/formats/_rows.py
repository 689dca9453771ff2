"""The rows of a drawn grid, and what may stand round its cells: labels, and spare columns."""

import re
import string
from typing import NamedTuple

from clew.sudoku.formats import _cells
from clew.sudoku.rules import BOXES

_LABEL = re.compile(r"(?i)[\s|]*(?:row|line|r)?\s*(\d\d?|[a-z])(?:\s*[:)|,;\t]|\.?\s)(.*)")


class Row(NamedTuple):
    """A line's cells. If it may start with a label, `label` is that and `bare` the cells after
    it."""

    line: int
    cells: list[str]
    label: str = ""
    bare: list[str] | None = None
    fields: list[str] | None = None  # if it is a spreadsheet's row


def row_at(number: int, line: str, cells: list[str] | None) -> Row | None:
    """A line as a row, if it has `cells` or would have them without a label."""
    found = _LABEL.fullmatch(line)
    bare = None
    if found:
        bare = _cells.row_of(f"|{found[2]}" if line.lstrip().startswith("|") else found[2])
    if bare and line.count("|") == len(bare) + 2:  # a table, whose empty cells were not counted
        cells = None
    if not cells and not bare:
        return None
    separator = next((each for each in "\t,;" if each in line), None)
    fields = [field.strip(' "') for field in line.split(separator)] if separator else None
    label = found[1].upper() if found and bare else ""
    return Row(number, cells or [label, *(bare or [])], label, bare, fields)


def _are_in_order(labels: list[str]) -> bool:
    count = len(labels)
    numbers = [str(number) for number in range(count + 1)]
    letters = string.ascii_uppercase
    orders = (numbers[1:], numbers[:-1], letters[:count], letters.replace("I", "")[:count])
    return any(list(order) in (labels, labels[::-1]) for order in orders)


def _unlabelled(rows: list[Row]) -> list[Row] | None:
    if not _are_in_order([row.label for row in rows]):
        return None
    if any(len(row.bare or ()) != len(rows) for row in rows):
        return None
    return [Row(row.line, row.bare or []) for row in rows]


def _grid_columns(columns: list[list[str]], size: int) -> range | list[int]:
    """Which of a spreadsheet's columns are the grid's; none if that cannot be told."""
    used = [at for at, column in enumerate(columns) if any(column)]
    start = 0
    if used and _are_in_order([label.upper() for label in columns[used[0]]]) and len(used) != size:
        start = used.pop(0) + 1
    if len(used) == size:  # any others are a margin, or part the boxes
        return used
    is_anchored = start > 0 or 0 in used  # otherwise an empty first column may be the grid's own
    if is_anchored and used and used[-1] < start + size <= len(columns):
        return range(start, start + size)
    return []


def _without_spare_columns(rows: list[Row]) -> list[Row] | None:
    """A spreadsheet's rows without the empty columns, and any of labels, round the grid."""
    table = [row.fields for row in rows if row.fields]
    if len(table) < len(rows) or len(set(map(len, table))) > 1 or len(table[0]) <= len(rows):
        return None
    kept = _grid_columns([list(column) for column in zip(*table, strict=True)], len(rows))
    if not kept:
        return None
    pairs = zip(rows, table, strict=True)
    return [Row(row.line, [fields[at] for at in kept]) for row, fields in pairs]


def trimmed(rows: list[Row], is_ending: bool) -> list[Row] | None:
    """The rows as a whole grid, if that takes only leaving out labels and a spreadsheet's margin.

    An empty row is known to be the grid's own only when no more can follow.
    """
    filled = [at for at, row in enumerate(rows) if any(row.cells)]
    if not filled:
        return None
    if not (is_ending and len(rows) == 9):
        rows = rows[filled[0] : filled[-1] + 1]
    if len(rows) not in BOXES or all(len(row.cells) == len(rows) for row in rows):
        return None
    return _unlabelled(rows) or _without_spare_columns(rows)
