"""How much text a clue square holds, and which of a bank's entries have a clue that it will."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from clew import cache as disk
from clew.draw import faces
from clew.draw.narrow import Setting, set_narrow
from clew.files import FilePath
from clew.publishing.style import SMALLEST_TEXT, Style
from clew.text.hyphenation import Hyphenation
from clew.words import Bank
from clew.words.spelling import with_lengths

SQUARE = 41.0  # points; it holds six lines of 7 points, and 15 rows of them fit on Letter paper
PADDING = 1.0  # inside its edges
LEADING = 0.915  # in font sizes
DIVIDER = 0.5  # the room for the line between two clues
HEADINGS = 78  # points, at the top of a page and at its foot
FRAME = 3.0  # round a grid, in all
ENOUGH = 15_000  # entries, to fill a grid with
MOST = 0.7  # of a smaller bank's entries


class Room(NamedTuple):
    """So many `lines` of a `width`, which is in font sizes."""

    width: float
    lines: int

    @classmethod
    def of_square(cls, side: float, size: float = SMALLEST_TEXT) -> "Room":
        inside = side - 2 * PADDING
        return cls(inside / size, math.floor((inside - DIVIDER) / (LEADING * size) + 1e-9))

    @property
    def half(self) -> "Room":
        """What each of two clues is sure to have."""
        return self._replace(lines=self.lines // 2)

    def set(
        self, clue: str, hyphenation: Hyphenation, font: FilePath | None = faces.BOOK
    ) -> Setting | None:
        return set_narrow(clue, self.width, self.lines, hyphenation, font)


FULL_ROOM = Room.of_square(SQUARE)


def side_on_paper(rows: int, cols: int, style: Style) -> float:
    """The largest that the squares of a grid can be, on a page of its own."""
    height = style.size[1] - 2 * style.margin - HEADINGS
    return min((style.text_width - FRAME) / cols, (height - FRAME) / rows)


def room_for(rows: int, cols: int, style: Style, bank: Bank) -> Room:
    """What a grid's clues may count on. A small grid has larger type, and no longer clues.

    If the paper leaves so little room that few of a bank's clues fit, it needs a larger paper.
    """
    side = math.floor(side_on_paper(rows, cols, style))
    room = Room.of_square(side)
    if side >= SQUARE or room.half.lines < 2:
        return FULL_ROOM
    is_enough = len(entries_that_fit(bank, room.half)) >= min(ENOUGH, len(bank.words) * MOST)
    return room if is_enough else FULL_ROOM


def size_for_paper(usual: tuple[int, int], style: Style) -> tuple[int, int]:
    """A usual size, or as much of it as the paper holds in full squares."""
    rows, cols = usual
    while side_on_paper(rows, 1, style) < SQUARE:
        rows -= 1
    while side_on_paper(1, cols, style) < SQUARE:
        cols -= 1
    return rows, cols


def fewest_hyphens(clues: Iterable[str], room: Room, hyphenation: Hyphenation) -> int | None:
    """In the best of some clues; None if none of them fits."""
    counts = []
    for clue in clues:
        if setting := room.set(clue, hyphenation):
            counts.append(setting.hyphens)
            if not setting.hyphens:
                break
    return min(counts, default=None)


def _fitting(bank: Bank, room: Room, entries: Iterable[str]) -> dict[str, int]:
    easy = replace(bank, level="easy") if bank.level == "hard" else bank
    hyphenation = bank.hyphenation
    found = {}
    for entry in entries:
        written = bank.written(entry) or entry
        texts = dict.fromkeys(bank.sourced_clues(entry).texts + easy.sourced_clues(entry).texts)
        clues = (with_lengths(clue, written) for clue in texts)
        if (hyphens := fewest_hyphens(clues, room, hyphenation)) is not None:
            found[entry] = hyphens
    return found


@cache
def entries_that_fit(bank: Bank, room: Room) -> dict[str, int]:
    """The entries of a bank that have a clue for some room, each with the hyphens that it needs."""
    if bank.topic:
        usual = entries_that_fit(replace(bank, topic=None), room)
        others = {entry: usual[entry] for entry in usual.keys() - set(bank.topic_entries)}
        return others | _fitting(bank, room, bank.topic_entries)
    key = disk.digest(bank.digest, room, _code())
    return disk.kept(f"fitting-{key}", lambda: _fitting(bank, room, bank.words))


@cache
def _code() -> str:
    """A name for all the code, and the dictionaries, that say whether a clue fits."""
    package = Path(__file__).parents[2]
    sources = [path for name in ("draw", "text", "words") for path in package.glob(f"{name}/*.py")]
    return disk.digest(disk.digest_of_files([Path(__file__), *sources]), version("pyphen"))
