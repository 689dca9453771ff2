"""Read a maze from a file or a string, and tell which format it is in."""

import os
from pathlib import Path

from clew import files, text
from clew.errors import InputError
from clew.maze import _drawings, _images, _pasted
from clew.maze._digits import BETWEEN, is_digit_row, read_digits
from clew.maze._rows import is_comment, is_prose
from clew.maze.grid import MAX_TILES, Maze, check_size

MAX_BYTES = 3 * MAX_TILES


def read(path: files.FilePath, *, encoding: str | None = None) -> Maze:
    """Read a maze in any of the text formats, or from a picture."""
    name = files.name_of(path)
    if path != "-" and Path(path).is_file():
        with files.reading(path) as stream:
            head = stream.read(1 << 16)
        if not _images.is_picture(head) and head:  # judge the whole by its start, before reading
            is_classic = sum(map(head.count, b"01")) > len(head) / 5
            tiles = len(head.translate(None, b"\r\n\0" + BETWEEN.encode() * is_classic))
            check_size(os.path.getsize(path) * tiles // len(head) * 999 // 1000, name)  # noqa: PTH202
    return from_bytes(files.read_bytes(path, MAX_BYTES), name, encoding)


def from_bytes(data: bytes, name: str, encoding: str | None = None) -> Maze:
    if _images.is_picture(data[:4096]):
        from clew.maze.pixels import maze_in

        return maze_in(_images.decode(data, name), name)
    return _parse(text.decode(data, name, encoding))


def parse(content: str) -> Maze:
    """Read a maze in any of the text formats from a string."""
    return _parse(text.of(content))


def _parse(source: text.Text) -> Maze:
    lines = _pasted.lines_of(source)
    filled = [(number, line) for number, line in lines if line.strip(BETWEEN)]
    if not filled:
        raise source.error("there is no maze here: the file is empty")
    head = [line for _, line in filled[:40] if not is_comment(line)]
    drawn_rows = sum("##" in line and not is_prose(line) for line in head)
    try:
        if any(map(_drawings.MAP_TYPE.fullmatch, head)) and "map" in map(str.strip, head):
            return _drawings.read_moving_ai(source, filled)
        if any(_drawings.RULED_ROW.fullmatch(line) and "-" in line for line in head):
            return _drawings.read_line_drawing(source, [each for each in lines if each[1].strip()])
        if sum(map(is_digit_row, head)) > drawn_rows:
            return read_digits(source, filled)
        return _drawings.read_drawing(source, lines)
    except InputError as error:
        error.file = source.name
        raise
