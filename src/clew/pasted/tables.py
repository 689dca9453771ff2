"""Rows of cells: from a spreadsheet, a Markdown table, or typed with some sign between them."""

import csv
import re
from collections.abc import Sequence

_MARKDOWN_ROW = re.compile(r" *+\|(.*)\| *+")


def cells(line: str, separator: str) -> list[str]:
    """One line as a spreadsheet reads it: split at a character, unquoted and trimmed."""
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    try:
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        row = line.split(separator)
    return [cell.strip() for cell in row]


def separator_of_squares(
    lines: Sequence[str], separators: str, *, needs_separator: bool = False
) -> str | None:
    """The character between the cells, if most lines have a cell for each square of a drawing.

    With `needs_separator`, a line of one character is no evidence for that.
    """
    for separator in separators:
        parted = [line for line in lines if separator in line]
        if not parted:
            continue
        rows = [cells(line, separator) for line in (parted if needs_separator else lines)]
        of_squares = [row for row in rows if max(map(len, row)) <= 1]
        if len(of_squares) > len(lines) / 2:
            return separator
    return None


def markdown_cells(line: str) -> list[str] | None:
    """The cells of a line, if it is a row of a Markdown table."""
    found = _MARKDOWN_ROW.fullmatch(line)
    if not found:
        return None
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", found[1])]
