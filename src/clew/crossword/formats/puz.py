"""Across Lite's binary `.puz`, through puzpy."""

import struct

import puz

from clew.crossword.formats._assembly import FIELDS, assemble
from clew.crossword.grid import BLOCK, EMPTY, check_size
from clew.crossword.puzzle import Crossword
from clew.errors import InputError, warn

MAX_REBUSES = 99
_VERSION, _CLUE_COUNT = 0x18, 0x2E


def _mended(data: bytes) -> bytes:
    """Some tools write no version and no checksums, and the number of clues back to front."""
    header = bytearray(data[max(0, data.index(b"ACROSS&DOWN\0") - 2) :])
    if header[_VERSION : _VERSION + 3] == bytes(3):
        header[_VERSION : _VERSION + 3] = b"1.3"
        if header[_CLUE_COUNT : _CLUE_COUNT + 1] == b"\0":
            header[_CLUE_COUNT : _CLUE_COUNT + 2] = header[_CLUE_COUNT : _CLUE_COUNT + 2][::-1]
    return bytes(header)


def read(data: bytes, name: str) -> Crossword:
    file, data = puz.Puzzle(), _mended(data)
    try:
        try:
            file.load(data)
        except puz.PuzzleFormatError as error:
            if "checksum" not in str(error) or any(data[:2] + data[14:24]):
                raise
        check_size(file.height, file.width)
        places = [divmod(at, file.width) for at in range(file.width * file.height)]
        rebus, marks = file.rebus(), file.markup().markup
        squares = [
            BLOCK if each in ".:" else EMPTY if each in "- #" else each for each in file.solution
        ]
        for at in rebus.get_rebus_squares():
            squares[at] = rebus.solutions.get(rebus.table[at] - 1, squares[at])
        circles = [
            place
            for place, mark in zip(places, marks, strict=True)
            if mark & puz.GridMarkup.Circled
        ]
    except InputError:
        raise
    except (puz.PuzzleFormatError, ValueError, IndexError, struct.error) as error:
        raise InputError(f"this .puz file is damaged ({error})") from None
    if file.solution_state:
        squares = [BLOCK if each == BLOCK else EMPTY for each in squares]
    if file.solution_state & puz.SolutionState.Locked:
        warn(f"{name}: the solution is locked, so the grid is left empty")
    if file.puzzletype == puz.PuzzleType.Diagramless:
        warn(f"{name}: this puzzle is diagramless, but its blocks will be shown")

    def decoded(value: str) -> str:
        """Files said to be Latin-1 often have Windows-1252's quotes and dashes."""
        return "".join(
            bytes([ord(c)]).decode("cp1252", "replace") if "\x80" <= c <= "\x9f" else c
            for c in value
        )

    cells = [squares[at : at + file.width] for at in range(0, len(squares), file.width)]
    fields = {key: decoded(getattr(file, key)) for key in FIELDS}
    return assemble(name, cells, list(map(decoded, file.clues)), fields, circles)


def write(puzzle: Crossword) -> bytes:
    grid, squares = puzzle.grid, [cell for row in puzzle.cells for cell in row]
    clues = [
        puzzle.clues.get(slot.name, "")
        for slot in sorted(grid.slots, key=lambda s: (s.number, s.direction))
    ]
    texts = [*clues, *(getattr(puzzle, key) for key in FIELDS)]
    is_latin = all(ord(each) < 256 for value in texts for each in value)
    # Version 2 has UTF-8 text, but still one byte for each square.
    if stray := next(
        (c for cell in squares for c in cell if ord(c) >= (256 if is_latin else 128)), None
    ):
        raise InputError(f"a .puz grid cannot hold {stray!r}", hint="write .ipuz instead")
    several = {cell for cell in puzzle.rebus.values() if len(cell) > 1 or cell in "-:"}
    if len(several) > MAX_REBUSES or any(set(cell) & set(":;") for cell in several):
        raise InputError("a .puz file cannot hold these rebus squares", hint="write .ipuz instead")
    file = puz.Puzzle("1.3" if is_latin else "2.0")
    file.width, file.height = grid.width, grid.height
    file.clues = [clue.replace("\0", " ") for clue in clues]
    for key in FIELDS:
        setattr(file, key, getattr(puzzle, key).replace("\0", " "))
    shown = (
        letter if cell in several else cell
        for cell, letter in zip(squares, "".join(grid.rows), strict=True)
    )
    file.solution = "".join({BLOCK: ".", EMPTY: "-"}.get(each, each) for each in shown)
    file.fill = "".join("." if cell == BLOCK else "-" for cell in squares)
    if file.solution == file.fill:
        file.solution_state = puz.SolutionState.NotProvided
    elif EMPTY in squares:
        warn("the grid has empty squares, which programs that read .puz will take for the answer -")
    for cell in sorted(several):
        file.rebus().add_rebus_squares([at for at, own in enumerate(squares) if own == cell], cell)
    if puzzle.circles:
        ringed = [row * grid.width + col for row, col in puzzle.circles]
        file.markup().set_markup_squares(ringed, puz.GridMarkup.Circled)
    return bytes(file.tobytes())
