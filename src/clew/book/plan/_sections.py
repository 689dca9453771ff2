"""A plan's sections. One that has puzzles is made of `parts`, which take turns.

A part is of one kind. It names files, or holds their texts, or else has its kind's keys for new
puzzles. A puzzle of a frozen book is a part by itself.
"""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from clew import text
from clew.book.plan._forms import Locate, Place, checked_table, choices, long_text
from clew.kinds import KINDS
from clew.publishing.kind import COUNT, Several, one_file
from clew.publishing.style import ARRANGEMENTS
from clew.records import Record
from clew.rng import MAX_SEED

TEXT = "text"  # the kind of section that has the author's own words
GRADES = ("child", "easy", "medium", "hard", "expert", "extreme")  # of any kind, in their order
MOST_STARTERS = 500
LocatePart = Callable[[int | None, str | None], Place]  # a key of a section, or of one of its parts


class Named(NamedTuple):
    """A puzzle that a section holds as it is, where a plan's file would have its text."""

    name: str
    puzzle: Any


def _held(value: Any) -> str | Named:
    return value if isinstance(value, Named) else long_text(value)


def _starters(value: Any) -> int | str:
    if value == "first":
        return "first"
    if type(value) is int and 0 <= value <= MOST_STARTERS:
        return value
    raise ValueError(f'how many letters to show, up to {MOST_STARTERS}, or "first"')


# How puzzles are printed. These may stand in a part, in its section, or at the top of the plan.
LOOK: Record = {
    "word_bank": bool,
    "lower_case": bool,
    "starters": _starters,
    "name_line": bool,
    "instructions": long_text,
}
# What a frozen book says of one puzzle.
LABELS: Record = {
    "label": str,
    "grade": [*GRADES, ""],
    "version": str,
    "note": long_text,
    "picture": one_file,
}
_TEXT: Record = {
    "title": str,
    "files": Path,
    "encoding": str,
    "text": long_text,
    "after_answers": bool,
}
_WHOLE: Record = {"title": str, "per_page": ARRANGEMENTS, "turn": list, "puzzle": list}
_PART: Record = LOOK | {
    "encoding": str,
    "count": COUNT,
    "seed": range(MAX_SEED),
    "rising": bool,
    "versions": bool,
    "picture": Path,
    "files": Path,
    "puzzles": Several(_held),
}
_FROZEN: Record = LOOK | LABELS | {"encoding": str, "file": one_file, "text": _held, "like": dict}


def is_new(part: Record) -> bool:
    """Whether a part's puzzles are still to be made."""
    return not part.keys() & {"files", "puzzles"}


def _kind_in(table: Record, locate: Locate, names: Collection[str]) -> str:
    if "kind" not in table:
        # It may be misspelt, so look for an unknown key first.
        every = [
            *_WHOLE,
            *_PART,
            *_TEXT,
            *_FROZEN,
            *(key for kind in KINDS.values() for key in kind.keys),
        ]
        checked_table(table, dict.fromkeys(["kind", *every], lambda value: value), locate)
        raise locate(None).error("this section has no kind", f"add kind = {choices(names)}")
    return str(checked_table({"kind": table["kind"]}, {"kind": names}, locate)["kind"])


def _without(table: Record, keys: Collection[str]) -> Record:
    return {key: value for key, value in table.items() if key not in keys}


def checked_recipe(name: str, table: Record, locate: Locate) -> Record:
    """Some keys that say what puzzles of a kind to make."""
    return checked_table(table, KINDS[name].keys, locate)


def _part(table: Record, locate: Locate, settings: Record, *, is_alone: bool) -> Record:
    """The plan's own `words` are for each part that could take some, and has no other source."""
    name = _kind_in(table, locate, [*KINDS, TEXT] if is_alone else list(KINDS))
    kind = KINDS[name]
    keys = {"kind": str, **(_WHOLE if is_alone else {}), **_PART, **kind.keys}
    part = checked_table(table, keys, locate, settings["keys"]) | {"kind": name}
    part["place"] = locate(None)
    if not is_new(part):
        if extra := min(part.keys() & kind.keys.keys() - {"count"}, default=None):
            raise locate(extra).error(f"{extra} is for new puzzles, and this section takes files")
        return part
    if "words" in settings and "words" in kind.keys and not part.keys() & {"topic", *kind.needs}:
        part.setdefault("words", settings["words"])
    if "region" in settings and "region" in kind.keys:
        part.setdefault("region", settings["region"])
    if kind.needs and not part.keys() & set(kind.needs):
        if is_alone:
            needed = text.listed([*kind.needs, "files"], last="or")
            raise locate(None).error(f"a {name} section needs {needed}")
        part[kind.needs[0]] = True
    return part


def _frozen_part(table: Record, locate: Locate) -> Record:
    name = _kind_in(table, locate, list(KINDS))
    keys = checked_table(_without(table, ["kind"]), _FROZEN, locate)
    if ("file" in keys) == ("text" in keys):
        raise locate(None).error("a puzzle must have a file, or else a text")
    source = {"files": [keys["file"]]} if "file" in keys else {"puzzles": [keys["text"]]}
    checked_recipe(name, keys.get("like", {}), lambda key: locate("like"))
    labels = {key: keys[key] for key in [*LABELS, "like"] if key in keys}
    part = _without(keys, [*labels, "file", "text"]) | source
    return part | {"kind": name, "labels": labels, "place": locate(None)}


def _of_each_kind(table: Record, locate: Locate) -> list[Record]:
    """A section with a list of kinds, as a table for each. A key goes to all that can take it."""
    names = checked_table({"kind": table["kind"]}, {"kind": Several(list(KINDS))}, locate)["kind"]
    if stray := table.keys() & {"files", "puzzles"}:
        hint = "give each kind a [[section.turn]] with its own"
        raise locate(min(stray)).error(f"{min(stray)} is for a section of one kind", hint)
    known = {key for name in names for key in KINDS[name].keys}
    return [
        _without(table, known - KINDS[name].keys.keys() | {"count"}) | {"kind": name}
        for name in names
    ]


def _tables_in(section: Record, key: str, locate: Locate) -> list[Record]:
    tables: list[Record] = section[key]
    if not tables or not all(isinstance(table, dict) for table in tables):
        raise locate(key).error(f"each {key} must be a [[section.{key}]] table")
    return tables


def _with_shares(parts: list[Record], count: int | None) -> list[Record]:
    """A section's count is dealt out among the parts that do not say how many they have."""
    open_parts = [
        part
        for part in parts
        if is_new(part) and "count" not in part and part.get("make", True) is True
    ]
    for at, part in enumerate(open_parts if count else []):
        part["count"] = len(range(at, count or 0, len(open_parts)))
    return [part for part in parts if part.get("count") != 0]


def _parts(table: Record, whole: Record, locate: LocatePart, settings: Record) -> list[Record]:
    """The keys of a section that has several parts hold for each, unless it has its own."""
    here = partial(locate, None)
    shared = _without(table, [*_WHOLE, "count"])
    if "puzzle" in whole:
        checked_table(_without(table, _WHOLE), {"kind": list(KINDS), "encoding": str} | LOOK, here)
        if "turn" in whole:
            raise here(None).error("a section has turns or frozen puzzles, and not both")
        tables = enumerate(_tables_in(whole, "puzzle", here))
        return [_frozen_part(shared | each, partial(locate, at)) for at, each in tables]
    if "turn" in whole:
        tables = enumerate(_tables_in(whole, "turn", here))
        parts = [
            _part(shared | each, partial(locate, at), settings, is_alone=False)
            for at, each in tables
        ]
    elif isinstance(table.get("kind"), list):
        parts = [
            _part(each, here, settings, is_alone=False) for each in _of_each_kind(shared, here)
        ]
    else:
        return [_without(_part(table, here, settings, is_alone=True), _WHOLE)]
    count = checked_table({"count": table["count"]}, _PART, here) if "count" in table else {}
    return _with_shares(parts, count.get("count"))


def checked_section(table: Record, locate: LocatePart, settings: Record) -> Record:
    """A section with its values checked, its `place` and its `parts`.

    `settings` are the plan's own, with the `keys` that those may have, and any `encoding`.
    """
    here = partial(locate, None)
    usual = {"encoding": settings["encoding"], "place": here(None)}
    if str(table.get("kind")).lower() == TEXT:
        keys = checked_table(_without(table, ["kind"]), _TEXT, here, settings["keys"])
        return usual | keys | {"parts": []}
    whole = checked_table({key: table[key] for key in _WHOLE if key in table}, _WHOLE, here)
    parts = [usual | part for part in _parts(table, whole, locate, settings)]
    return usual | _without(whole, ["turn", "puzzle"]) | {"parts": parts}
