"""Read puzzles from text and files of any length, as a stream."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

import numpy as np

from clew import files, text
from clew.errors import InputError
from clew.jit import Array
from clew.sudoku._parser import MAX_LINE, Entry, Parser
from clew.sudoku.geometry import check_size
from clew.sudoku.grid import Sudoku

CHUNK = 1 << 19
HEAD_LINES = 64  # what the parser sees in advance, to settle the file's conventions
_NOT_A_CELL = 255
_CELL_VALUES = {".": 0, "_": 0} | {str(digit): digit for digit in range(10)}
_DIGITS = bytes(_CELL_VALUES.get(chr(byte), _NOT_A_CELL) for byte in range(256))
_ENDS_A_PUZZLE = np.isin(np.arange(256), list(b"\n ,;:\t"))


class Block(NamedTuple):
    """9x9 puzzles from consecutive lines, one to a row."""

    line: int
    puzzles: Array


def _chunks(stream: BinaryIO, name: str | None, encoding: str | None) -> Iterator[bytes]:
    """The text as UTF-8 with `\\n` line ends, cut at the ends of lines."""
    data = stream.read(CHUNK)
    encoding = encoding or text.detect(data, name, whole=len(data) < CHUNK)
    text.decode(b"", name, encoding)  # refuses an unknown name
    decoder, rest = codecs.getincrementaldecoder(encoding)("replace"), b""
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    while data:
        try:
            data = rest + (data if is_utf8 else decoder.decode(data).encode())
        except UnicodeError as error:
            raise InputError(f"cannot be read as {encoding}: {error}", file=name) from None
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        if not end and len(data) > CHUNK:
            raise InputError(f"a line is longer than the limit of {MAX_LINE:,}", file=name)
        data, rest = data[:end], data[end:]
        if data:
            yield data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
        data = stream.read(CHUNK)
    if rest:
        yield rest.rstrip(b"\r") + b"\n"


def _decoded(line: bytes) -> str:
    content = re.sub(r"\x1b\[[0-9;]*m|\x1a", "", line.decode(errors="replace"))
    return text.plain(unicodedata.normalize("NFC", content)).replace("…", "...")


def _scan_chunk(chunk: bytes, first_line: int, parser: Parser) -> Iterator[Entry | Block]:
    """Lines that start with 81 plain cells are read as arrays, and the rest by the parser."""
    raw = np.frombuffer(chunk + bytes(82), np.uint8)
    ends = np.flatnonzero(raw == ord("\n"))
    starts = np.concatenate([[0], ends[:-1] + 1])
    digits = np.frombuffer(chunk.translate(_DIGITS) + bytes(82), np.uint8)
    cells = np.lib.stride_tricks.sliding_window_view(digits, 81)[starts]
    is_plain = _ENDS_A_PUZZLE[raw[starts + 81]] & (cells.max(axis=1) != _NOT_A_CELL)
    # A full grid with more on its line may be a solution that stands before its puzzle.
    has_more = np.flatnonzero(ends - starts > 160)
    is_plain[has_more] &= cells[has_more].min(axis=1) == 0
    at = 0
    for other in [*np.flatnonzero(~is_plain).tolist(), len(ends)]:
        if other > at:
            yield from parser.close()
            parser.one_a_line = True
            yield Block(first_line + at, cells[at:other])
        if other < len(ends):
            yield from parser.feed(first_line + other, _decoded(chunk[starts[other] : ends[other]]))
        at = other + 1


def scan(
    stream: BinaryIO, name: str | None, encoding: str | None = None, size: int | None = None
) -> Iterator[Entry | Block]:
    """Every puzzle, good or bad, in order. There is at least one, or this raises."""
    if size is not None:
        check_size(size)
    chunks = _chunks(stream, name, encoding)
    first = next(chunks, b"\n")
    head = first.split(b"\n", HEAD_LINES)[:HEAD_LINES]
    parser = Parser(name, list(map(_decoded, head)), size)

    def items() -> Iterator[Entry | Block]:
        line = 1
        for chunk in chain([first], chunks):
            yield from _scan_chunk(chunk, line, parser)
            line += chunk.count(b"\n")
        yield from parser.close()

    found = items()
    if (item := next(found, None)) is None:
        hint = "give 81 cells on a line, or 9 rows of 9, with . or 0 for a blank"
        raise InputError("there is no sudoku here", file=name, hint=hint)
    yield from chain([item], found)


def scan_text(content: str, size: int | None = None) -> Iterator[Entry | Block]:
    return scan(io.BytesIO(content.encode(errors="replace")), None, "utf-8", size)


def entries(items: Iterator[Entry | Block]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, Entry):
            yield item
        else:
            for line, cells in enumerate(item.puzzles, item.line):
                yield Entry(line, Sudoku(cells.tolist()))


def _puzzles(items: Iterator[Entry | Block]) -> Iterator[Sudoku]:
    for _, puzzle in entries(items):
        if isinstance(puzzle, InputError):
            raise puzzle
        yield puzzle


def read(
    path: files.FilePath, *, encoding: str | None = None, size: int | None = None
) -> Iterator[Sudoku]:
    """The puzzles of a file, lazily. `size` settles whether 16 cells are a 4x4 or a 16x16's row."""
    with files.reading(path) as stream:
        yield from _puzzles(scan(stream, files.name_of(path), encoding, size))


def parse(content: str) -> Sudoku:
    """The one puzzle in a string."""
    puzzles = _puzzles(scan_text(content))
    puzzle = next(puzzles)
    if next(puzzles, None) is not None:
        raise InputError("this text has more than one puzzle", hint="use read for a file of them")
    return puzzle
