"""Read puzzles from text and files of any length, as a stream."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

import numpy as np

from clew import files, text
from clew.errors import InputError, one_of
from clew.jit import Array
from clew.sudoku.formats import _cells, described, records, unread
from clew.sudoku.formats._parser import MAX_LINE, Parser
from clew.sudoku.formats._parser import Entry as Entry
from clew.sudoku.formats.fpuzzles import json_in_link
from clew.sudoku.formats.unread import Unread
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.rules import BOXES, Rules, with_variants

CHUNK = 1 << 19
MAX_DOCUMENT = 50 * files.MEGABYTE  # a file that is not streamed: a spreadsheet, JSON or variants
HEAD_LINES = 64  # what the parser sees in advance, to settle the file's conventions
_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*(ipuz\(\s*)?[\[{]")
_KEYED_LINE = re.compile(rb"(?im)^[ \t\xef\xbb\xbf]*(?:[a-z -]{3,41}:|regions|cages|sums).*")
_PLAIN_LINE = re.compile(r"[.0-9]{81}\n?")
_LETTERS = re.compile(rb"[A-Za-z]{2}|r\dc\d")
_NOT_A_CELL = 255
_CELLS = 81
_PADDING = bytes(_CELLS + 1)  # so that the last line can be read as if it were long enough
_CELL_VALUES = {".": 0, "_": 0} | {str(digit): digit for digit in range(10)}
_DIGITS = bytes(_CELL_VALUES.get(chr(byte), _NOT_A_CELL) for byte in range(256))
_ENDS_A_PUZZLE = np.isin(np.arange(256), list(b"\n ,;:\t"))


class Block(NamedTuple):
    """9x9 puzzles from consecutive lines, one to a row."""

    line: int
    puzzles: Array


Item = Entry | Block | Progress | Unread


def _chunks(stream: BinaryIO, name: str | None, encoding: str | None) -> Iterator[bytes]:
    """The text as UTF-8, cut at the ends of lines."""
    rest = b""
    for chunk in text.chunks(stream, name, encoding, CHUNK):
        data = rest + chunk.encode(errors="replace")
        end = data.rfind(b"\n") + 1
        if not end and len(data) > (MAX_DOCUMENT if _JSON.match(data) else CHUNK):
            raise InputError(f"a line is longer than the limit of {MAX_LINE:,}", file=name)
        rest = data[end:]
        if end:
            yield data[:end]
    if rest:
        yield rest + b"\n"


def _decoded(line: bytes) -> str:
    content = re.sub(r"\x1b\[[0-9;]*m|\x1a", "", line.decode(errors="replace"))
    return text.plain(unicodedata.normalize("NFC", content)).replace("…", "...")


def _names_a_rule(chunk: bytes, starts: Array, ends: Array) -> bool:
    """Whether the label beside any of a chunk's first puzzles does. A file's lines are alike."""
    heads = zip(starts[:HEAD_LINES].tolist(), ends[:HEAD_LINES].tolist(), strict=True)
    labels = (chunk[start + _CELLS : end] for start, end in heads)
    return any(unread.in_title(_decoded(label)) for label in labels if _LETTERS.search(label))


def _scan_chunk(chunk: bytes, first_line: int, parser: Parser) -> Iterator[Item]:
    """Lines that start with 81 plain cells are read as arrays, and the rest by the parser."""
    raw = np.frombuffer(chunk + _PADDING, np.uint8)
    ends = np.flatnonzero(raw == ord("\n"))
    starts = np.concatenate([[0], ends[:-1] + 1])
    digits = np.frombuffer(chunk.translate(_DIGITS) + _PADDING, np.uint8)
    windows = np.lib.stride_tricks.sliding_window_view(digits, _CELLS)
    cells = windows[starts]
    is_plain = _ENDS_A_PUZZLE[raw[starts + _CELLS]] & (cells.max(axis=1) != _NOT_A_CELL)
    # A line with room for a second grid is plain only if it is a puzzle and then a full grid.
    has_more = np.flatnonzero(ends - starts >= 2 * _CELLS - 1)
    last = windows[ends[has_more] - _CELLS]
    ends_full = (last.min(axis=1) > 0) & (last.max(axis=1) != _NOT_A_CELL)
    has_no_third = (ends - starts)[has_more] < 3 * _CELLS
    is_plain[has_more] &= (cells[has_more].min(axis=1) == 0) & ends_full & has_no_third
    if _names_a_rule(chunk, starts, ends):
        is_plain[:] = False
    at = 0
    for other in [*np.flatnonzero(~is_plain).tolist(), len(ends)]:
        if other > at:
            yield from parser.close()
            parser.one_a_line = True
            yield Block(first_line + at, cells[at:other])
        if other < len(ends):
            yield from parser.feed(first_line + other, _decoded(chunk[starts[other] : ends[other]]))
        at = other + 1


def _streamed(chunks: Iterable[bytes], parser: Parser) -> Iterator[Item]:
    line = 1
    for chunk in chunks:
        yield from _scan_chunk(chunk, line, parser)
        line += chunk.count(b"\n")
    yield from parser.close()


def _gathered(chunks: Iterator[bytes]) -> tuple[list[bytes], bool]:
    """The chunks as far as the limit on a document, and whether those are all."""
    gathered = []
    length = 0
    for chunk in chunks:
        gathered.append(chunk)
        length += len(chunk)
        if length > MAX_DOCUMENT:
            return gathered, False
    return gathered, True


def _items(chunks: Iterator[bytes], name: str | None, size: int | None) -> Iterator[Item]:
    """A text is read whole if it is JSON or states rules, and otherwise as a stream."""
    first = b"".join(islice(chunks, 2)) or b"\n"  # a last line with no end comes by itself
    head = first.split(b"\n", HEAD_LINES)[:HEAD_LINES]
    parser = Parser(text.Text("", name), list(map(_decoded, head)), size)
    chunks = chain([first], chunks)
    has_rules = described.is_one(_decoded(b"\n".join(_KEYED_LINE.findall(first))))
    if has_rules or _JSON.match(first):
        gathered, is_all = _gathered(chunks)
        content = _decoded(b"".join(gathered)) if is_all else ""
        if has_rules:
            if not is_all:
                raise InputError("a file of variants is past the limit of 50 MB", file=name)
            yield from described.entries_in(text.Text(content, name))
            return
        if values := records.values_of(content):
            for line, value in values:
                yield from parser.entries_of(line, records.at_least_one(value))
            return
        chunks = chain(gathered, chunks)
    yield from _streamed(chunks, parser)


def _with_progress(items: Iterator[Item]) -> Iterator[Entry | Block | Unread]:
    """Each entry is held back until it is known whether a player's progress follows it.

    Words after the last puzzle are about that one, so they come before it.
    """
    held: Entry | Block | None = None
    after: list[Unread] = []
    for item in items:
        if isinstance(item, Unread):
            after.append(item)
        elif not isinstance(item, Progress):
            if held is not None:
                yield held
            yield from after
            held = item
            after = []
        elif isinstance(held, Entry) and isinstance(held.puzzle, Sudoku):
            held = Entry(held.line, held.puzzle.with_cells(held.puzzle.cells, item))
    if held is not None:
        yield from (words._replace(lasts=False) for words in after)
        yield held


def _checked(
    entry: Entry, variants: Sequence[str], above: list[Unread], source: text.Text, told: set[str]
) -> Entry:
    """A puzzle under some further variants; or an error, if it needs a rule that was not read."""
    line, puzzle = entry
    try:
        if isinstance(puzzle, InputError):
            raise puzzle
        if variants:
            puzzle = puzzle.with_rules(with_variants(puzzle.rules, variants))
        if lacking := [rule for rule in above if not rule.is_met_by(puzzle.rules)]:
            unread.check(puzzle, lacking)
    except InputError as error:
        error.file = error.file or source.name
        error.line = error.line or line
        return Entry(line, error)
    for rule in lacking:
        if rule.what not in told:
            told.add(rule.what)
            source.warn(f"not read, as one solution is left without it: {rule.what}")
    return Entry(line, puzzle)


def _with_all_rules(
    items: Iterator[Entry | Block | Unread], variants: Sequence[str], name: str | None
) -> Iterator[Entry | Block]:
    """The puzzles, each checked against the unread words and colours above it."""
    source = text.Text("", name)
    above: list[Unread] = []
    is_fresh = False  # whether no puzzle has come since the last of those
    told: set[str] = set()
    for item in items:
        if isinstance(item, Unread):
            above = [*above, item] if is_fresh or not item.lasts else [item]
            is_fresh = True
            continue
        if above or variants:
            for entry in entries(iter([item])):
                yield _checked(entry, variants, above, source, told)
        else:
            yield item
        above = [words for words in above if words.lasts]
        is_fresh = False


def scan(
    stream: BinaryIO,
    name: str | None,
    encoding: str | None = None,
    size: int | None = None,
    variants: Sequence[str] = (),
) -> Iterator[Entry | Block]:
    """Every puzzle, good or bad, in order. There is at least one, or this raises."""
    if size is not None:
        one_of("the size", size, BOXES)
    items = _with_progress(_items(_chunks(stream, name, encoding), name, size))
    found = _with_all_rules(items, variants, name)
    if (item := next(found, None)) is None:
        hint = "give 81 cells on a line, or 9 rows of 9, with . or 0 for a blank"
        raise InputError("there is no sudoku here", file=name, hint=hint)
    yield from chain([item], found)


def scan_text(
    content: str, size: int | None = None, variants: Sequence[str] = ()
) -> Iterator[Entry | Block]:
    """Every puzzle of a string, good or bad, in order."""
    return scan(io.BytesIO(content.encode(errors="replace")), None, "utf-8", size, variants)


def title_in(content: str) -> str:
    """The title that a link or some JSON gives its puzzle, if it gives one."""
    try:
        record = json.loads(json_in_link(content) or content)
    except (ValueError, RecursionError):
        return ""
    title = record.get("title") if isinstance(record, dict) else None
    return title.strip() if isinstance(title, str) else ""


def entries(items: Iterator[Entry | Block]) -> Iterator[Entry]:
    """The puzzles one by one, with each block taken apart."""
    for item in items:
        if isinstance(item, Entry):
            yield item
        else:
            for line, cells in enumerate(item.puzzles, item.line):
                yield Entry(line, Sudoku(cells.tolist()))


def count_of(item: Entry | Block) -> int:
    """How many puzzles an item stands for."""
    return len(item.puzzles) if isinstance(item, Block) else 1


def _puzzles(items: Iterator[Entry | Block]) -> Iterator[Sudoku]:
    for _, puzzle in entries(items):
        if isinstance(puzzle, InputError):
            raise puzzle
        yield puzzle


def read(
    path: files.File, *, encoding: str | None = None, size: int | None = None
) -> Iterator[Sudoku]:
    """The puzzles of the file at a `path`, in any `encoding`, lazily.

    `size` settles whether 16 cells are a 4x4, or a row of a 16x16.
    """
    with files.reading(path) as stream:
        yield from _puzzles(scan(stream, files.name_of(path), encoding, size))


def parse(content: str, *, rules: Rules | None = None) -> Sudoku:
    """The one puzzle in some text, its `content`, with these `rules` in place of its own."""
    if rules is None and _PLAIN_LINE.fullmatch(content):
        return Sudoku(content[:_CELLS].encode().translate(_DIGITS))
    if rules and rules.size not in BOXES:
        return _cells.sudoku_of(list(re.sub(r"[\s,|]", "", content)), rules)
    named = unread.ADDABLE.intersection(rules.variants if rules else ())
    puzzles = _puzzles(scan_text(content, variants=sorted(named)))
    puzzle = next(puzzles)
    if next(puzzles, None) is not None:
        raise InputError("this text has more than one puzzle", hint="use read for a file of them")
    return puzzle.with_rules(rules) if rules else puzzle
