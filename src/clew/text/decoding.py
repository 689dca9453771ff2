"""One decoder for every text file."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

import chardetng_py

from clew import files
from clew.errors import InputError
from clew.messages import Message
from clew.text import spreadsheets
from clew.text.source import Text, binary, encoding_remedy, of

_MARKS = (  # UTF-32 first: its little-endian mark begins like UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GLANCE = 4096  # characters that show whether a stream is text


def read(path: files.File, limit: int, encoding: str | None = None) -> Text:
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
            hint=encoding_remedy("name the right encoding with "),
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
        raise binary(name, data.count(b"\n", 0, data.index(b"\0")) + 1)
    encoding = str(chardetng_py.detect(data, allow_utf8=True)).lower()
    if encoding != "utf-8":
        words = (word for word in data.decode(encoding, "replace").split() if not word.isascii())
        sample = next(words, "")[:24]
        said = f"read as {encoding} (“{sample}”); if that is wrong, "
        Text("", name).warn(Message(said, encoding_remedy("use ")))
    return encoding
