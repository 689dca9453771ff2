"""Across Lite's binary `.puz`, through puzpy."""

import struct

import puz

from clew.crossword.formats._assembly import assemble, grid_of
from clew.crossword.formats._parts import Clue, Parts, Square
from clew.crossword.formats.listing import notes_with_other_clues
from clew.crossword.grid import BLOCK, EMPTY, Slot, check_size
from clew.crossword.puzzle import FIELDS, Crossword, remembered
from clew.errors import InputError, warn
from clew.text import counted, listed

MAX_REBUSES = 99
LONGEST_CLUE = 505  # characters
# Sections of Clew's own, which other readers pass over.
_MEMORY = {"theme": b"THME", "kept": b"KEPT", "free": b"FREE", "rejected": b"RJCT"}
_PLAIN_SIGNS = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛′", "'"),
        **dict.fromkeys("“”„‟″", '"'),
        **dict.fromkeys("‐‑‒–−", "-"),
        **dict.fromkeys("—―", "--"),
        **dict.fromkeys("\u2002\u2003\u2009\u202f", " "),
        "…": "...",
        "•": "·",
        "™": "(TM)",
        "œ": "oe",
        "Œ": "Oe",
        "€": "EUR",
    }
)
# Where they lie in the header, in bytes.
_VERSION = 0x18
_CLUE_COUNT = 0x2E


def _mended(data: bytes) -> bytes:
    """The file from its header on, put right if it has no version and its count of clues is back
    to front."""
    header = bytearray(data[max(0, data.index(b"ACROSS&DOWN\0") - 2) :])
    if header[_VERSION : _VERSION + 3] == bytes(3):
        header[_VERSION : _VERSION + 3] = b"1.3"
        if header[_CLUE_COUNT : _CLUE_COUNT + 1] == b"\0":
            header[_CLUE_COUNT : _CLUE_COUNT + 2] = header[_CLUE_COUNT : _CLUE_COUNT + 2][::-1]
    return bytes(header)


def _decoded(value: str) -> str:
    """Files said to be Latin-1 often have Windows-1252's quotes and dashes."""
    return "".join(
        bytes([ord(c)]).decode("cp1252", "replace") if "\x80" <= c <= "\x9f" else c for c in value
    )


def _load(data: bytes) -> puz.Puzzle:
    file = puz.Puzzle()
    try:
        file.load(data)
    except puz.PuzzleFormatError as error:
        if "checksum" not in str(error) or any(data[:2] + data[14:24]):
            raise
    check_size(file.height, file.width)
    return file


def _squares(file: puz.Puzzle) -> list[list[Square]]:
    contents = [BLOCK if key in ".:" else EMPTY if key in "- #" else key for key in file.solution]
    rebus = file.rebus()
    for at in rebus.get_rebus_squares():
        contents[at] = rebus.solutions.get(rebus.table[at] - 1, contents[at])
    if file.solution_state:  # it is locked, or was never there
        contents = [BLOCK if content == BLOCK else EMPTY for content in contents]
    squares = [
        Square(content, is_circled=bool(mark & puz.GridMarkup.Circled))
        for content, mark in zip(contents, file.markup().markup, strict=True)
    ]
    return [squares[at : at + file.width] for at in range(0, len(squares), file.width)]


def _not_kept(file: puz.Puzzle) -> set[str]:
    """The names of what the file has and a crossword has not."""
    names = set()
    if set(file.fill) - set(".:- "):
        names.add("a solver's letters")
    if puz.Extensions.Timer in file.extensions:
        names.add("a solver's time")
    if file.solution_state & puz.SolutionState.Locked:
        names.add("locked solution")
    if file.puzzletype == puz.PuzzleType.Diagramless:
        names.add("being diagramless")
    return names


def read(data: bytes, name: str) -> Crossword:
    try:
        file = _load(_mended(data))
        parts = Parts(name, ".puz", _squares(file), names=_not_kept(file))
    except InputError:
        raise
    except (puz.PuzzleFormatError, ValueError, IndexError, struct.error) as error:
        raise InputError(f"this .puz file is damaged ({error})") from None
    if file.solution_state & puz.SolutionState.Locked:
        warn(f"{name}: the solution is locked, so the grid is left empty")
    if file.puzzletype == puz.PuzzleType.Diagramless:
        warn(f"{name}: this puzzle is diagramless, but its blocks will be shown")
    slots = grid_of(parts.squares).slots
    if file.clues and len(file.clues) != len(slots):
        raise InputError(f"there are {counted(len(file.clues), 'clue')} for {len(slots)} entries")
    for slot, clue in zip(slots, file.clues, strict=False):
        parts.clues.append(Clue(slot.direction, str(slot.number), _decoded(clue)))
    parts.fields = {key: _decoded(getattr(file, key)) for key in FIELDS}
    for key, section in _MEMORY.items():
        parts.memory[key] = file.extensions.get(section, b"").decode(errors="replace").split()
    return assemble(parts)


def _written_clue(puzzle: Crossword, slot: Slot) -> str:
    """A clue with all that the format has no field for put into its words."""
    if further := puzzle.further_slots(slot):
        return f"(With {', '.join(puzzle.reference(part) for part in further)}) {puzzle.clue(slot)}"
    return puzzle.clue(slot)


def write(puzzle: Crossword) -> bytes:
    grid = puzzle.grid
    if grid.has_bars:
        raise InputError("a .puz file cannot hold bars", hint="write .ipuz, .jpz or .xd instead")
    squares = [cell for row in puzzle.cells for cell in row]
    slots = sorted(grid.slots, key=lambda slot: (slot.row, slot.col, slot.direction))
    clues = [_written_clue(puzzle, slot) for slot in slots if slot.length > 1]
    fields = {key: getattr(puzzle, key) for key in FIELDS}
    fields["notes"] = notes_with_other_clues(puzzle)
    # Most readers know only Latin-1, so typeset signs give way if that keeps the file within it.
    plain = "".join([*clues, *fields.values()]).translate(_PLAIN_SIGNS)
    foreign = [sign for sign in plain if sign > "\xff"]
    is_latin = not foreign
    if is_latin:
        clues = [clue.translate(_PLAIN_SIGNS) for clue in clues]
        fields = {key: value.translate(_PLAIN_SIGNS) for key, value in fields.items()}
    # Version 2 has UTF-8 text, but still one byte for each square.
    for letter in "".join(squares):
        if ord(letter) >= (256 if is_latin else 128):
            raise InputError(f"a .puz grid cannot hold {letter!r}", hint="write .ipuz instead")
    several = {cell for cell in puzzle.rebus.values() if len(cell) > 1 or cell in "-:"}
    if len(several) > MAX_REBUSES or any(set(cell) & set(":;") for cell in several):
        raise InputError("a .puz file cannot hold these rebus squares", hint="write .ipuz instead")
    if foreign:
        warn(f"{foreign[0]!r} needs version 2 of .puz, which many programs misread; .ipuz is safer")
    if long := [slot.name for slot in slots if len(_written_clue(puzzle, slot)) > LONGEST_CLUE]:
        warn(
            f"Across Lite is reported to crash on a clue of over {LONGEST_CLUE} characters,"
            f" as at {listed(long)}"
        )
    file = puz.Puzzle("1.3" if is_latin else "2.0")
    file.width = grid.width
    file.height = grid.height
    file.clues = [clue.replace("\0", " ") for clue in clues]
    for key, value in fields.items():
        setattr(file, key, value.replace("\0", " "))
    shown = (
        letter if cell in several else cell
        for cell, letter in zip(squares, "".join(grid.rows), strict=True)
    )
    file.solution = "".join({BLOCK: ".", EMPTY: "-"}.get(key, key) for key in shown)
    file.fill = "".join("." if cell == BLOCK else "-" for cell in squares)
    if file.solution == file.fill:
        file.solution_state = puz.SolutionState.NotProvided
    elif EMPTY in squares:
        warn("the grid has empty squares, which programs that read .puz will take for the answer -")
    for cell in sorted(several):
        places = [at for at, square in enumerate(squares) if square == cell]
        file.rebus().add_rebus_squares(places, cell)
    circles = puzzle.circles
    if not circles and (circles := frozenset(puzzle.shading.keys() & grid.open_cells())):
        warn("a .puz file has no shading, so the shaded squares are circled")
    if circles:
        ringed = [row * grid.width + col for row, col in circles]
        file.markup().set_markup_squares(ringed, puz.GridMarkup.Circled)
    for name, answers in remembered(puzzle).items():
        file.extensions[_MEMORY[name]] = " ".join(answers).encode()
    return bytes(file.tobytes())
