"""Crossword files. What is read is recognised by its content, and what is written by its name."""

import re

from clew import files, text
from clew.crossword.formats import across_lite, grids, ipuz, listing, xd
from clew.crossword.formats._losses import losses
from clew.crossword.grid import Grid
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword
from clew.errors import InputError, muted, warn
from clew.text import spreadsheets

MAX_BYTES = 4 * files.MEGABYTE

FEWEST_SPACED_LINES = 8
SUFFIXES = (".puz", ".ipuz", ".jpz", ".xd")
TEXT = ".txt"


def read(path: files.File, *, encoding: str | None = None) -> Crossword:
    """Read the crossword file, drawing or slot file at a `path`, in any `encoding`."""
    return from_bytes(files.read_bytes(path, MAX_BYTES), files.name_of(path), encoding)


def read_grid(path: files.File, *, encoding: str | None = None) -> Grid:
    """Just the grid of what `read` gives for a `path` and an `encoding`."""
    return read(path, encoding=encoding).grid


def parse_grid(content: str) -> Grid:
    """Read the `content` of a slot file or a drawn grid."""
    return grids.parse(text.of(content)).grid


def _is_jpz(data: bytes) -> bool:
    if data.startswith(b"PK\x03\x04"):
        return not spreadsheets.is_office_file(data)
    return bool(re.search(rb"<\?xml|<crossword-comp", data[:400].replace(b"\0", b"")))


def _single_spaced(source: text.Text) -> text.Text:
    """Where gaps part a file's sections, a gap after every line must not be taken for that."""
    lines = source.content.strip("\n").split("\n")
    if len(lines) > FEWEST_SPACED_LINES and not any(map(str.strip, lines[1::2])):
        return text.Text("\n".join(lines[::2]), source.name)
    return source


def _from_text(source: text.Text, name: str) -> Crossword:
    if re.match(r'\s*(\w*\()?\s*\{(?![^\s"]{1,40}\})', source.content):  # `{A}` is a shaded square
        return ipuz.read(source)
    if "<ACROSS PUZZLE" in source.content[:400].upper():
        return across_lite.read(source)
    if name.lower().endswith(".xd"):
        return xd.read(_single_spaced(source))
    is_listing = listing.is_listing(source)
    if xd.is_xd(source) and not (is_listing and name.lower().endswith(TEXT)):
        return xd.read(_single_spaced(source))
    return listing.read(_single_spaced(source)) if is_listing else grids.parse(source)


def from_bytes(data: bytes, name: str, encoding: str | None = None) -> Crossword:
    """A crossword from a file's content, in whichever format that shows."""
    try:
        if b"ACROSS&DOWN\0" in data:
            from clew.crossword.formats import puz

            return puz.read(data, name)
        if data.startswith(b"%PDF-"):
            hint = "make the puzzle again with the same seed, and save it as .ipuz or .txt too"
            raise InputError("a PDF is for printing, and cannot be read back", hint=hint)
        if _is_jpz(data):
            from clew.crossword.formats import jpz

            return jpz.read(data, name, MAX_BYTES)
        source = text.decode(data, name, encoding)
        has_gaps = source.sheet and re.search(r"(?m)^\t|\t\t|\t$", source.content)
        if has_gaps and "#" not in source.content:
            cause = "it is not clear which empty cells are blocks, as colours are not read"
            raise InputError(cause, hint="type # in each block and . in each empty square")
        if has_gaps:
            source.warn("colours are not read, nor empty rows and columns at the edges")
        return _from_text(text.Text(source.content.replace("\xa0", " "), name), name)
    except InputError as error:
        error.file = name
        raise


def _written(puzzle: Crossword, suffix: str, is_brief: bool) -> bytes:
    if suffix == ".puz":
        from clew.crossword.formats import puz

        return puz.write(puzzle)
    if suffix == ".jpz":
        from clew.crossword.formats import jpz

        content = jpz.write(puzzle)
    elif suffix == TEXT:
        content = listing.write(puzzle, is_brief=is_brief) + "\n"
    else:
        content = ipuz.write(puzzle) if suffix == ".ipuz" else xd.write(puzzle)
    return content.encode(errors="replace")


def to_bytes(puzzle: Crossword, suffix: str, *, is_brief: bool = False) -> bytes:
    """A crossword as the content of a file with this extension.

    It is read back, so that whatever the format did not hold can be named.
    """
    if suffix not in (*SUFFIXES, TEXT):
        raise InputError("a crossword file's name or format must be .puz, .ipuz, .jpz, .xd or .txt")
    data = _written(puzzle, suffix, is_brief)
    try:
        with muted():
            lost = losses(puzzle, from_bytes(data, suffix))
    except InputError as error:
        warn(f"this {suffix} file cannot be read back: {error.cause}")
    else:
        if lost:
            warn(f"not kept in {suffix}: {text.listed(lost, len(lost))}")
    return data


def write(puzzle: Puzzle, path: files.File, *, format: str | None = None) -> None:
    """Write a `puzzle` to a `path` or an open file, in the `format` that is given or that it names.

    That is puz, ipuz, jpz, xd or txt. What a format cannot hold is warned of, or refused.
    """
    files.write_bytes(path, to_bytes(as_crossword(puzzle), files.suffix_of(path, format)))
