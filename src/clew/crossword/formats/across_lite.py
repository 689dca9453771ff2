"""Across Lite's text format, versions 1 and 2."""

import re

from clew import text
from clew.crossword.formats._assembly import assemble, grid_of
from clew.crossword.formats._parts import Clue, Parts, Square
from clew.crossword.grid import BLOCK, EMPTY
from clew.crossword.puzzle import Crossword

_TAG = re.compile(
    r"(?i)<(ACROSS PUZZLE.*|TITLE|AUTHOR|COPYRIGHT|SIZE|GRID|REBUS|ACROSS|DOWN|NOTEPAD)>"
)


def read(source: text.Text) -> Crossword:
    parts: dict[str, list[str]] = {}
    starts = {}
    lines = []
    for number, line in enumerate(map(str.strip, source.content.split("\n")), 1):
        if tag := _TAG.fullmatch(line):
            starts[tag[1].upper()] = number
            lines = parts.setdefault(tag[1].upper(), [])
        elif line:
            lines.append(line)
    for required in ("SIZE", "GRID", "ACROSS", "DOWN"):
        if required not in parts:
            raise source.error(f"there is no <{required}> part")
    rows = parts["GRID"]
    size = re.sub(r"\s", "", "".join(parts["SIZE"])).lower()
    if {f"{len(row)}x{len(rows)}" for row in rows} != {size}:
        raise source.error(
            f"the grid is not {size or 'of any size'}, as <SIZE> says", starts["GRID"]
        )
    extras = "\n".join(parts.get("REBUS", []))
    rebus = dict(re.findall(r"(?m)^(\S):([^:\n]+)", extras))
    contents = {**rebus, ".": BLOCK, ":": BLOCK, "-": EMPTY}
    marks_circles = "MARK" in extras
    squares = [
        [Square(contents.get(key, key), is_circled=marks_circles and key.islower()) for key in row]
        for row in rows
    ]
    clues: list[Clue] = []
    grid = grid_of(squares)
    for direction in ("across", "down"):
        slots = [slot for slot in grid.slots if slot.direction == direction]
        if len(texts := parts[direction.upper()]) != len(slots):
            cause = (
                f"there are {text.counted(len(texts), 'clue')} for {len(slots)} {direction} entries"
            )
            raise source.error(cause, starts[direction.upper()])
        clues += (
            Clue(direction, str(slot.number), clue) for slot, clue in zip(slots, texts, strict=True)
        )
    fields = {
        tag.lower().replace("notepad", "notes"): "\n".join(body) for tag, body in parts.items()
    }
    return assemble(Parts(source.name, "", squares, clues, fields))
