"""What the readers of the published formats have in common."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from clew import text
from clew.crossword.grid import BLOCK, Cell, capital
from clew.crossword.puzzle import Crossword, of_cells
from clew.errors import InputError, warn

FIELDS = ("title", "author", "copyright", "notes")


class Clue(NamedTuple):
    number: str
    direction: str
    text: str


def unsupported(feature: str) -> InputError:
    return InputError(f"this puzzle has {feature}, which Clew does not support")


def tidy(value: str) -> str:
    """Composed, trimmed, and with no no-break space or control character but the newline."""
    value = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", value))
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f\xa0\ud800-\udfff]", " ", value).strip()


def from_html(value: str) -> str:
    tags = r"(?i)</?(b|i|u|s|em|strong|sub|sup|span|big|small|p|div|a)\b[^<>]*>"
    return html.unescape(re.sub(tags, "", re.sub(r"(?i)<br ?/?>", "\n", value)))


def assemble(
    name: str | None,
    cells: Sequence[Sequence[str]],
    clues: Iterable[Clue] | Sequence[str],
    fields: Mapping[str, str],
    circles: Iterable[Cell] = (),
    numbers: Mapping[str, Cell] | None = None,
) -> Crossword:
    """Plain strings are clues in the order of the slots. `numbers` are the file's own."""
    grid, rebus = of_cells(
        [["".join(map(capital, tidy(cell))) or "." for cell in row] for row in cells]
    )
    starts = {(slot.row, slot.col, str(slot.direction)): slot for slot in grid.slots}
    numbers = numbers or {str(slot.number): (slot.row, slot.col) for slot in grid.slots}
    given: list[Clue | str] = list(clues)
    kept, strays, is_renumbered = {}, [], False
    if given and isinstance(given[0], str) and len(given) != len(grid.slots):
        raise InputError(
            f"there are {text.counted(len(given), 'clue')} for {len(grid.slots)} entries"
        )
    for index, clue in enumerate(given):
        if isinstance(clue, str):
            kept[grid.slots[index].name] = tidy(clue)
            continue
        slot = starts.get((*numbers.get(clue.number, (-1, -1)), clue.direction))
        if slot is None or slot.name in kept:
            strays.append(f"{clue.number} {clue.direction}: {tidy(clue.text)}".strip())
        else:
            kept[slot.name] = tidy(clue.text)
            is_renumbered |= str(slot.number) != clue.number
    own = {key: tidy(fields.get(key, "")) for key in FIELDS}
    if strays:
        own["notes"] = "\n".join([own["notes"], *strays]).strip()
        warn(f"{name}: {text.counted(len(strays), 'clue')} with no slot went into the notes")
    if is_renumbered:
        warn(
            f"{name}: the squares were numbered again in the usual way; check any cross-references"
        )
    ringed = frozenset((row, col) for row, col in circles if grid.rows[row][col] != BLOCK)
    clued = {slot: clue for slot, clue in kept.items() if clue}
    return Crossword(
        grid, clued, own["title"], own["author"], own["copyright"], own["notes"], ringed, rebus
    )
