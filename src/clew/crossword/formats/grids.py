"""Grids as text: the classic slot file, or else a drawing."""

import re

from clew import text
from clew.crossword.formats import drawing
from clew.crossword.formats._assembly import assemble
from clew.crossword.formats._memory import without_memory
from clew.crossword.formats._parts import Parts
from clew.crossword.grid import BLOCK, EMPTY, Cell, Direction, Grid, Slot, check_size, claim
from clew.crossword.puzzle import Crossword
from clew.errors import InputError, blaming
from clew.pasted import Lines, markers

_DIRECTIONS: dict[str, Direction] = {"h": "across", "v": "down"}
_NUMBER = re.compile(r"[+-]?\d{1,9}(\.0+)?", re.ASCII)


def parse(source: text.Text) -> Crossword:
    """A grid, with any circles and shading, from a slot file or a drawing."""
    lines = [(number, line) for number, line in source.lines() if line.strip(" ")]
    # Word processors turn three typed dots into one character.
    lines = [(number, line.replace("…", "...")) for number, line in lines]
    lines, memory = without_memory(lines, has_notes=False)
    lines = markers.without_comments(lines, lambda line: line.lstrip().startswith("//"))
    if not any(line.strip() for _, line in lines):
        raise source.error("there is no grid here: the file is empty")
    # A drawing has no bare digits, so a line that starts with two numbers settles the format.
    for index, (_, line) in enumerate(lines):
        fields = _fields(line)
        if len(fields) >= 2 and all(map(_NUMBER.fullmatch, fields[:2])):
            above = markers.without_comments(lines[:index], lambda line: not _fields(line))
            drawing.skip_titles(source, above)
            return Crossword(_slot_file(source, lines[index:]))
    return _drawing(source, lines, memory)


def _fields(line: str) -> list[str]:
    """The values on a line of a slot file, less any comment."""
    return re.findall(r"""[^\s,;"']+""", re.split("#|//", line, maxsplit=1)[0])


def _integers(fields: list[str], names: list[str]) -> list[int]:
    for field, name in zip(fields, names, strict=False):
        if not _NUMBER.fullmatch(field):
            raise InputError(f"{name} must be a whole number, not {text.excerpt(field)}")
    return [int(field.partition(".")[0]) for field in fields[: len(names)]]


def _slot(fields: list[str]) -> Slot:
    if len(fields) != 4:
        raise InputError(
            f"expected X Y LENGTH DIRECTION, found {text.counted(len(fields), 'field')}"
        )
    col, row, length = _integers(fields, ["X", "Y", "LENGTH"])
    if fields[3].lower() not in _DIRECTIONS:
        raise InputError(
            f"unknown direction {text.excerpt(fields[3])}", hint="use h (right) or v (down)"
        )
    return Slot(row, col, length, _DIRECTIONS[fields[3].lower()])


def _slot_file(source: text.Text, lines: Lines) -> Grid:
    first, size_line = lines[0]
    size = _fields(size_line)
    with blaming(source.name, first):
        if len(size) != 2:
            raise InputError("a slot file starts with the line WIDTH HEIGHT")
        width, height = _integers(size, ["WIDTH", "HEIGHT"])
        check_size(max(height, 0), max(width, 0))
    slots: list[Slot] = []
    taken: dict[tuple[Cell, str], Slot] = {}
    for number, line in markers.without_comments(lines[1:], lambda line: not _fields(line)):
        fields = _fields(line)
        is_header = not slots and [field.lower() for field in fields[:2]] == ["x", "y"]
        if not is_header:
            with blaming(source.name, number):
                slots.append(_slot(fields))
                claim(slots[-1], height, width, taken)
    if not slots:
        raise source.error("no slots follow the size", first, hint="add X Y LENGTH DIRECTION lines")
    used = {cell for cell, _ in taken}
    rows = ([EMPTY if (r, c) in used else BLOCK for c in range(width)] for r in range(height))
    return Grid(map("".join, rows), slots)


def _drawing(source: text.Text, lines: Lines, memory: dict[str, list[str]]) -> Crossword:
    squares = drawing.parse(source, lines)
    with blaming(source.name, lines[0][0]):
        puzzle = assemble(Parts(source.name, "", squares, memory=memory))
        if not puzzle.grid.slots:
            hint = "a slot is a run of two or more cells, with no # or | between them"
            raise InputError("the grid has no slots", hint=hint)
    return puzzle
