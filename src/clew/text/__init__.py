"""One decoder for every text file, and the wording that messages share."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import BinaryIO

import chardetng_py

from clew import files
from clew.errors import InputError, warn
from clew.text import spreadsheets

_MARKS = (  # UTF-32 first: its little-endian mark begins like UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GLANCE = 4096  # characters that show whether a stream is text
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# What comes along when text is pasted: a terminal's colour codes, and Markdown's fences.
_WRAPPING = re.compile(r"\x1b\[[0-9;]*m|^```\w* *$", re.MULTILINE)
_LOOKALIKES = {
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},  # full-width ASCII
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u200b\u2060\ufeff\xad", ""),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
}
_LOOKALIKE = re.compile(f"[{re.escape(''.join(_LOOKALIKES))}]")


@dataclass(frozen=True)
class Text:
    """Decoded text, and the name to blame in an error. A spreadsheet's cells are parted by tabs."""

    content: str
    name: str | None = None
    sheet: spreadsheets.Sheet | None = None  # if it is one
    _held: list[list[str]] = field(default_factory=list, compare=False, repr=False)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, look-alike characters made plain."""
        return enumerate(plain(self.content).split("\n"), 1)

    def error(
        self,
        cause: str,
        line: int | None = None,
        column: int | None = None,
        *,
        hint: str | None = None,
    ) -> InputError:
        """An error that names this text, for the caller to raise."""
        return InputError(cause, file=self.name, line=line, column=column, hint=hint)

    def warn(self, message: str) -> None:
        if self._held:
            self._held[-1].append(message)
        else:
            warn(f"{self.name}: {message}" if self.name else message)

    @contextmanager
    def notes_held(self) -> Iterator[None]:
        """Give the notes of an attempt at reading only if it succeeds."""
        self._held.append([])
        try:
            yield
        finally:
            notes = self._held.pop()
        for note in notes:
            self.warn(note)


def read(path: files.FilePath, limit: int, encoding: str | None = None) -> Text:
    """Read and decode a file of at most `limit` bytes."""
    return decode(files.read_bytes(path, limit), files.name_of(path), encoding)


def decode(data: bytes, name: str | None = None, encoding: str | None = None) -> Text:
    """Bytes as composed Unicode with `\\n` line ends. Of a spreadsheet, its first visible sheet."""
    if spreadsheets.is_office_file(data):
        return _of_sheet(spreadsheets.first_sheet(data, name), name)
    chosen = _encoding_of(data, name, encoding)
    try:
        content = data.decode(chosen)
    except UnicodeDecodeError as error:
        raise InputError(
            f"byte 0x{data[error.start]:02X} is not valid {chosen}",
            file=name,
            line=data.count(b"\n", 0, error.start) + 1,
            hint="name the right encoding with --encoding",
        ) from None
    return of(content, name)


def decode_list(data: bytes, name: str | None, encoding: str | None, sheet: str | None) -> Text:
    """As `decode`, for a list of words. Any sheet might hold those, so one may have to be named."""
    if spreadsheets.is_office_file(data):
        return _of_sheet(spreadsheets.chosen_sheet(data, name, sheet), name)
    return decode(data, name, encoding)


def _of_sheet(sheet: spreadsheets.Sheet, name: str | None) -> Text:
    return Text(of(sheet.as_text(), name).content, name, sheet)


def chunks(stream: BinaryIO, name: str | None, encoding: str | None, size: int) -> Iterator[str]:
    """A stream of any length as text with `\\n` line ends, decoded `size` bytes at a time."""
    data = stream.read(size)
    if spreadsheets.may_be_office_file(data):
        yield decode(data + stream.read(spreadsheets.MAX_UNZIPPED), name).content
        return
    whole_lines = data[: data.rfind(b"\n") + 1] if len(data) == size else data
    chosen = _encoding_of(whole_lines or data, name, encoding)
    letters = codecs.getincrementaldecoder(chosen)("replace")
    decoder = io.IncrementalNewlineDecoder(letters, translate=True)
    try:
        first = decoder.decode(data)
        of(first[:_GLANCE], name)  # which refuses binary data
        yield first
        while data := stream.read(size):
            yield decoder.decode(data)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise InputError(f"cannot be read as {chosen}: {error}", file=name) from None


def of(content: str, name: str | None = None) -> Text:
    """Text from a string, tidied as a file's would be."""
    content = content.removeprefix("\ufeff").rstrip("\x1a")  # DOS editors end with Ctrl-Z
    if "\r" in content:
        content = re.sub(r"\r+\n|\r", "\n", content)
    if "\x1b" in content or "```" in content:
        content = _WRAPPING.sub("", content)
    if control := _CONTROL.search(content):
        raise _binary(name, content.count("\n", 0, control.start()) + 1)
    return Text(unicodedata.normalize("NFC", content), name)


def _encoding_of(data: bytes, name: str | None, named: str | None) -> str:
    """The encoding that the user named, or that a byte-order mark gives, or the detector's."""
    if named:
        try:
            "a".encode(named)
        except (LookupError, UnicodeError):
            raise InputError(f"{named!r} is not a text encoding", hint="try utf-8") from None
        return named
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data:
        raise _binary(name, data.count(b"\n", 0, data.index(b"\0")) + 1)
    encoding = str(chardetng_py.detect(data, allow_utf8=True)).lower()
    if encoding != "utf-8":
        words = (word for word in data.decode(encoding, "replace").split() if not word.isascii())
        sample = next(words, "")[:24]
        Text("", name).warn(f"read as {encoding} (“{sample}”); if that is wrong, use --encoding")
    return encoding


def _binary(name: str | None, line: int) -> InputError:
    hint = "if it is UTF-16 with no byte-order mark, use --encoding utf-16-le"
    return InputError("this is binary data, not text", file=name, line=line, hint=hint)


def plain(content: str) -> str:
    """Full-width ASCII as ASCII, unusual spaces as spaces, invisible characters dropped."""
    if content.isascii():
        return content
    return _LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], content)


def counted(number: int, noun: str) -> str:
    """`1 word`, `2 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str], most: int = 12, last: str = "and") -> str:
    """`a, b and c`, cut short after `most`."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    parts = [", ".join(items[:-1]), *items[-1:]]
    return f" {last} ".join(part for part in parts if part)


def excerpt(value: str, most: int = 30) -> str:
    """A quoted piece of the user's input, short enough for a message."""
    return repr(value if len(value) <= most else value[:most] + "…")
