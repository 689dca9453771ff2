"""Crossword files. What is read is recognised by its content, and what is written by its name."""

import re
from pathlib import Path

from clew import files, text
from clew.crossword.formats import across_lite, grids, ipuz, xd
from clew.crossword.grid import Grid
from clew.crossword.puzzle import Crossword
from clew.errors import InputError

MAX_BYTES = 4 * files.MEGABYTE
SUFFIXES = (".puz", ".ipuz", ".xd")


def read(path: files.FilePath, *, encoding: str | None = None) -> Crossword:
    """Read .puz, .ipuz, .jpz, .xd, Across Lite text, a slot file or a drawn grid."""
    return from_bytes(files.read_bytes(path, MAX_BYTES), files.name_of(path), encoding)


def read_grid(path: files.FilePath, *, encoding: str | None = None) -> Grid:
    """Just the grid of any file that `read` takes; "-" is standard input."""
    return read(path, encoding=encoding).grid


def parse_grid(content: str) -> Grid:
    """Read a slot file or a drawn grid from a string."""
    return grids.parse(text.of(content))


def from_bytes(data: bytes, name: str, encoding: str | None = None) -> Crossword:
    try:
        if b"ACROSS&DOWN\0" in data:
            from clew.crossword.formats import puz

            return puz.read(data, name)
        if data.startswith(b"PK\x03\x04") or re.search(
            rb"<\?xml|<crossword-comp", data[:400].replace(b"\0", b"")
        ):
            from clew.crossword.formats import jpz

            return jpz.read(data, name, MAX_BYTES)
        source = text.decode(data, name, encoding)
        source = text.Text(source.content.replace("\xa0", " "), name)
        if re.match(r"\s*(\w*\()?\s*\{", source.content):
            return ipuz.read(source)
        if "<ACROSS PUZZLE" in source.content[:400].upper():
            return across_lite.read(source)
        if name.lower().endswith(".xd") or xd.is_xd(source):
            return xd.read(source)
        return Crossword(grids.parse(source))
    except InputError as error:
        error.file = name
        raise


def to_bytes(puzzle: Crossword, suffix: str) -> bytes:
    if suffix not in SUFFIXES:
        raise InputError("a crossword file's name must end in .puz, .ipuz or .xd")
    if set(puzzle.grid.slots) != set(Grid(puzzle.grid.rows).slots):
        cause = (
            f"cells of this grid touch without making a word, which {suffix} would need bars for"
        )
        raise InputError(cause, hint="write .pdf, .svg or .png")
    if suffix == ".puz":
        from clew.crossword.formats import puz

        return puz.write(puzzle)
    return (ipuz if suffix == ".ipuz" else xd).write(puzzle).encode(errors="replace")  # type: ignore[no-any-return]


def write(puzzle: Crossword, path: files.FilePath) -> None:
    """Write .puz, .ipuz or .xd. What the format cannot hold is warned of, or refused."""
    files.write_bytes(path, to_bytes(puzzle, Path(path).suffix.lower()))
