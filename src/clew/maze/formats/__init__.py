"""Read a maze from a file or a string, and tell which format it is in."""

from collections.abc import Mapping

from clew import files, text
from clew.draw import images
from clew.errors import InputError
from clew.maze.formats import _drawings, _symbols, tiled_text
from clew.maze.formats._digits import BETWEEN, is_digit_row, read_digits
from clew.maze.formats.pictures import maze_in
from clew.maze.model import MAX_TILES, check_size
from clew.maze.squares import Maze
from clew.maze.tiled import TiledMaze
from clew.messages import Message
from clew.pasted import Lines
from clew.pasted.drawings import is_comment, is_words, lines_of

MAX_BYTES = 3 * MAX_TILES
MOST_GUESSED_CHARACTERS = 5_000_000
_HEAD_BYTES = 1 << 16
_HEAD_LINES = 40  # they settle the format


Stated = str | Mapping[str, str] | None


def read(
    path: files.File, *, encoding: str | None = None, symbols: Stated = None
) -> Maze | TiledMaze:
    """Read the maze at a `path`: a picture, or any of the text formats in any `encoding`.

    `symbols` says what a text's symbols mean, as in `"wall=*,open=0,start=P,goal=F"`.
    """
    name = files.name_of(path)
    if files.size_of(path):
        _check_size_unread(path, name)
    return from_bytes(files.read_bytes(path, MAX_BYTES), name, encoding, symbols)


def _check_size_unread(path: files.File, name: str) -> None:
    """Refuse a text with too many tiles, judging the whole of it by its start."""
    with files.reading(path) as stream:
        head = stream.read(_HEAD_BYTES)
    if not head or images.is_picture(head):
        return
    not_tiles = b"\r\n\0"
    is_classic = sum(map(head.count, b"01")) > len(head) / 5
    if is_classic:
        not_tiles += BETWEEN.encode()
    tiles = files.size_of(path) * len(head.translate(None, not_tiles)) // len(head)
    check_size(tiles * 999 // 1000, name)  # a little less, since it is an estimate


def from_bytes(
    data: bytes, name: str, encoding: str | None = None, symbols: Stated = None
) -> Maze | TiledMaze:
    """Read a maze from a file's content."""
    if images.is_picture(data):
        if symbols:
            raise InputError("symbols are for a text, and this is a picture", file=name)
        return maze_in(images.decode(data, name), name)
    return maze_of(text.decode(data, name, encoding), symbols)


def parse(content: str, *, symbols: Stated = None) -> Maze | TiledMaze:
    """Read a maze from the `content` of any text format. `symbols` is as for `read`."""
    return maze_of(text.of(content), symbols)


def _in_a_usual_form(source: text.Text, lines: Lines) -> Maze:
    """Read in whichever format the first lines suggest."""
    filled = [(number, line) for number, line in lines if line.strip(BETWEEN)]
    head = [line for _, line in filled[:_HEAD_LINES] if not is_comment(line)]
    drawn_rows = sum("##" in line and not is_words(line) for line in head)
    if any(map(_drawings.MAP_TYPE.fullmatch, head)) and "map" in map(str.strip, head):
        return _drawings.read_moving_ai(source, filled)
    if any(_drawings.RULED_ROW.fullmatch(line) and "-" in line for line in head):
        return _drawings.read_line_drawing(source, [row for row in lines if row[1].strip()])
    if sum(map(is_digit_row, head)) > drawn_rows:
        return read_digits(source, filled)
    return _drawings.read_drawing(source, lines)


def _in_any_symbols(source: text.Text, lines: Lines) -> Maze:
    """Read in a usual form; or failing that, by the border. Only the way that works gives notes."""
    try:
        with source.notes_held():
            return _in_a_usual_form(source, lines)
    except InputError as error:
        if len(source.content) > MOST_GUESSED_CHARACTERS:
            raise
        if error.cause.startswith("cell") and _is_nearly_classic(lines):
            raise _with_hint(error) from None
        try:
            return _symbols.read_symbols(source, lines, {})
        except InputError as other:
            if error.cause.startswith(("cell", "there is no maze here")):
                raise other if other.hint == _symbols.HINT else _with_hint(error) from None
            raise error from None


def _is_nearly_classic(lines: Lines) -> bool:
    """Whether a text is digits, nearly all 0 and 1, so that any other is more likely a slip."""
    cells = [cell for _, line in lines for cell in line if cell not in BETWEEN]
    return all(map(str.isdigit, cells)) and cells.count("0") + cells.count("1") > 0.8 * len(cells)


def _with_hint(error: InputError) -> InputError:
    error.hint = Message(error.hint or "", _symbols.HINT, separator="; or ")
    return error


def maze_of(source: text.Text, symbols: Stated = None) -> Maze | TiledMaze:
    """Read a maze from decoded text."""
    try:
        if tiled := tiled_text.maze_in(text.plain(source.content)):
            return tiled
        lines = lines_of(source)
        if not any(line.strip(BETWEEN) for _, line in lines):
            raise source.error("there is no maze here: the file is empty")
        if symbols:
            return _symbols.read_symbols(source, lines, _symbols.stated(symbols))
        return _in_any_symbols(source, lines)
    except InputError as error:
        error.file = source.name
        raise
