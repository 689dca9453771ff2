"""Spreadsheets as tab-separated text, so that every reader of tables takes them as if pasted."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from clew.errors import InputError, warn
from clew.messages import Message, Option

MAX_UNZIPPED = 200_000_000  # bytes
MAX_CELLS = 20_000_000
_ZIP = b"PK\x03\x04"
_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')  # one that is not empty
_GENERAL = re.compile(rb'numFmtId="(\d+)" formatCode="(?i:general|@)"')
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .xls and .doc
_ADVICE = "copy its list or table into a text file or a spreadsheet, or save it as plain text"


class Sheet(NamedTuple):
    """One sheet of a workbook. Its rows keep their places, for messages."""

    name: str
    rows: Sequence[Sequence[object]]
    is_visible: bool = True
    has_formats: bool = False  # so that a number may be shown otherwise than it is stored

    def as_text(self) -> str:
        return "".join("\t".join(map(_cell, row)) + "\n" for row in self.rows)

    def is_only_remarks(self) -> bool:
        """Whether it has just one column, of sentences, as a "Read me" does."""
        rows = [[str(value) for value in row if value != ""] for row in self.rows]
        return all(len(row) == 1 and len(row[0].split()) > 2 for row in rows if row)


def _kind(data: bytes) -> str | None:
    """What a file of an office suite is: "sheet", "document" or, if that cannot be told, "old"."""
    if data.startswith(_OLD_OFFICE):
        return "document" if "WordDocument".encode("utf-16-le") in data else "old"
    if data.startswith(b"{\\rtf"):
        return "document"
    if not data.startswith(_ZIP):
        return None
    if b"xl/workbook." in data or b"opendocument.spreadsheet" in data:
        return "sheet"
    if b"word/document" in data or b"opendocument.text" in data:
        return "document"
    return None


def is_office_file(data: bytes) -> bool:
    return _kind(data) is not None


def may_be_office_file(head: bytes) -> bool:
    """Whether a file that starts with these bytes must be read whole before it can be decoded."""
    return head.startswith((_ZIP, _OLD_OFFICE, b"{\\rtf"))


def _cell(value: object) -> str:
    """A cell as a spreadsheet would copy it: a whole number with no `.0`, and quoted if need be."""
    if isinstance(value, bool):  # the word TRUE, once typed, is stored as a truth value
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float):
        return f"{value:.10g}"
    written = str(value).replace("\t", " ").replace("_x000D_", "")
    if "\n" in written or written.startswith('"'):
        return '"' + written.replace('"', '""') + '"'
    return written


def _has_formats(data: bytes) -> bool:
    """Whether any cell has a format for numbers, which the spreadsheet reader does not apply."""
    if not data.startswith(_ZIP):
        return True  # it cannot be told
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return b"data-style-name" in archive.read("content.xml")
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    of_cells = styles.partition(b"cellXfs")[2].partition(b"cellXfs")[0]
    as_typed = {b"0", b"49", *_GENERAL.findall(styles)}
    return not as_typed.issuperset(re.findall(rb'numFmtId="(\d+)"', of_cells))


def _check_size(data: bytes) -> None:
    """Refuse a file that would fill the memory, as one stray cell in a far corner would."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED:
            raise InputError(f"unzipped, it is past the limit of {MAX_UNZIPPED:,} bytes")
        for member in archive.namelist():
            places = _CELL.findall(archive.read(member)) if "worksheets/" in member else []
            if places:
                column = max((letters for letters, _ in places), key=lambda name: (len(name), name))
                row = max(int(number) for _, number in places)
                if row * _column_number(column) > MAX_CELLS:
                    raise InputError(
                        f"its cells reach column {column.decode()} and row {row:,},"
                        f" past the limit of {MAX_CELLS:,} cells"
                    )


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _filled_sheets(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_ZIP):
        _check_size(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    has_formats = _has_formats(data)
    sheets = []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            cells = book.get_sheet_by_name(about.name)
            if cells.start is not None:
                rows: list[list[Any]] = [[]] * cells.start[0] + cells.to_python()
                is_visible = about.visible == SheetVisibleEnum.Visible
                sheets.append(Sheet(about.name, rows, is_visible, has_formats))
    return sheets


def _noting_the_others(sheet: Sheet, visible: list[Sheet], name: str | None) -> Sheet:
    if others := [repr(other.name) for other in visible if other is not sheet]:
        warn(f"{name}: only the sheet {sheet.name!r} was read, not {', '.join(others)}")
    return sheet


def first_sheet(data: bytes, name: str | None) -> Sheet:
    """The first sheet that is visible and has anything in it."""
    visible = [sheet for sheet in _sheets(data, name) if sheet.is_visible]
    return _noting_the_others(visible[0], visible, name) if visible else Sheet("", [])


def chosen_sheet(data: bytes, name: str | None, wanted: str | None) -> Sheet:
    """The sheet that is `wanted`, or else the only visible one that could hold a list."""
    sheets = _sheets(data, name)
    visible = [sheet for sheet in sheets if sheet.is_visible]
    if not sheets:
        return Sheet("", [])
    if wanted is None or (len(sheets) == 1 and visible):
        lists = [sheet for sheet in visible if not sheet.is_only_remarks()]
        with_clues = any(len(row) > 1 for sheet in lists for row in sheet.rows)
        likely = lists if with_clues else visible
        if len(likely) == 1:
            return _noting_the_others(likely[0], visible, name)
        cause = "it is not clear which sheet has the words"
    else:
        for sheet in sheets:
            if sheet.name.strip().lower() == wanted.strip().lower():
                return sheet
        cause = f"no sheet called {wanted!r} has anything in it"
    offered = visible or sheets
    first, *others = (Option("sheet", sheet.name) for sheet in offered)
    named = Message("use ", first, *(Message(" or ", other) for other in others))
    hint = Message(named, "save that sheet by itself", separator=", or ")
    raise InputError(cause, file=name, hint=hint, shown=list(map(_opening, offered)))


def _opening(sheet: Sheet) -> str:
    """A sheet's name and its first rows, for a message."""
    rows = [" | ".join(_cell(value) for value in row if value != "") for row in sheet.rows[:20]]
    opening = " / ".join(list(filter(None, rows))[:2])
    return f"{sheet.name}: {' '.join(opening.split())[:80]}"


def _sheets(data: bytes, name: str | None) -> list[Sheet]:
    """The sheets of an .xlsx, .ods or .xls file. A word processor's file is refused."""
    from python_calamine import CalamineError

    if _kind(data) == "document":
        raise InputError("this is a word processor's document", file=name, hint=_ADVICE)
    try:
        return _filled_sheets(data)
    except InputError as error:
        error.file = name
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise InputError(
            "this spreadsheet is damaged, or locked by a password",
            file=name,
            hint="save it again, or as CSV",
        ) from None
