"""One puzzle of a book, with all that its plan says of it."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from clew import files
from clew.book.plan import LOOK, Named, Place, Plan
from clew.draw.illustration import Illustration
from clew.errors import InputError, blaming
from clew.kinds import KINDS
from clew.publishing.items import Item
from clew.publishing.kind import MAX_PUZZLES
from clew.publishing.prose import typeset
from clew.publishing.style import Style
from clew.records import Record

MAX_BYTES = 50 * files.MEGABYTE  # of one file of puzzles
Pictures = Mapping[str, Illustration]  # by their names in the plan


class Entry(NamedTuple):
    """`keys` are as in a frozen plan: how it looks, its labels, and what another `like` it is."""

    kind: str
    puzzle: Any
    keys: Record
    item: Item
    file: Path | None = None  # that it was read from, if that is of a kind that holds just one
    encoding: str | None = None  # that its plan names for its files

    @property
    def fingerprint(self) -> Hashable:
        return fingerprint_of(self.kind, self.puzzle)


def fingerprint_of(kind: str, puzzle: Any) -> Hashable:
    return kind, KINDS[kind].fingerprint(puzzle)


def look_of(table: Record) -> Record:
    return {key: table[key] for key in LOOK if key in table}


def style_for(plan: Plan, keys: Record) -> Style:
    """The book's style, as a part or a puzzle with these keys has it."""
    look = look_of(plan.settings) | look_of(keys)
    names = look.keys() & {"word_bank", "lower_case", "starters"}
    return replace(plan.style, **{name: look[name] for name in names})


def entry_of(plan: Plan, kind: str, puzzle: Any, keys: Record) -> Entry:
    """Any label among the keys takes the place of the puzzle's own."""
    item = KINDS[kind].item_of(puzzle, style_for(plan, keys))
    look = look_of(plan.settings) | look_of(keys)
    item = item._replace(
        kind=kind,
        instructions=typeset(look.get("instructions", ""), plan.style.language),
        has_name_line=look.get("name_line", False),
        **{key: keys[key] for key in ("label", "grade", "version", "note") if key in keys},
    )
    return Entry(kind, puzzle, keys, item)


def _each_held(plan: Plan, part: Record) -> Iterator[tuple[Any, Place]]:
    read = KINDS[part["kind"]].read
    for name in part.get("files", []):
        path = plan.path(name)
        for puzzle, line in read(files.read_bytes(path, MAX_BYTES), str(path), part["encoding"]):
            yield puzzle, Place(str(path), line)
    for number, held in enumerate(part.get("puzzles", []), 1):
        if isinstance(held, Named):
            yield held.puzzle, Place(held.name)
        else:
            place = part["place"]
            name = f"{place}, puzzle {number}" if place.line else place.file
            for puzzle, line in read(held.encode(), name, "utf-8"):
                yield puzzle, Place(name, line)


def held_by(plan: Plan, part: Record) -> list[tuple[Any, Place]]:
    """Each puzzle that a part names or holds, and where it is."""
    with blaming(*part["place"]):
        held = list(islice(_each_held(plan, part), part.get("count", MAX_PUZZLES + 1)))
        count = part.get("count", 1)
        if len(held) < count:
            raise InputError(
                f"the files hold only {len(held)} of {count} puzzles", hint="set count"
            )
        if len(held) > MAX_PUZZLES:
            cause = f"the files are past the limit of {MAX_PUZZLES:,} puzzles"
            raise InputError(cause, hint="set count")
        if "labels" in part and len(held) > 1:
            raise InputError(f"this is one puzzle, and its file holds {len(held):,}")
    return held
