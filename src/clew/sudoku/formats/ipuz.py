"""Sudoku in the ipuz format. Its cells are a column and then a row."""

import json
from typing import Any

from clew.errors import InputError
from clew.sudoku.formats._wording import rules_in_words
from clew.sudoku.formats.unread import Unread, in_colours, in_title, in_words
from clew.sudoku.geometry import SYMBOLS, cell_name
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.rules import Place, Places, Rules, lacking, places_by_label, places_of

_KIND = "http://ipuz.org/sudoku"
_SUBKINDS = {
    "x": "diagonalsudoku",
    "jigsaw": "jigsawsudoku",
    "killer": "killersudoku",
    "windoku": "hypersudoku",
}
_PLAIN_SUBKINDS = {"", "wordoku"}
_MARKS = {"color", "highlight", "shapebg", "imagebg", "mark"}
_SIGNS = {"lessthan", "greaterthan", "equal"}


def is_one(record: dict[str, Any]) -> bool:
    return "ipuz.org" in str(record.get("kind"))


def _variants(record: dict[str, Any]) -> list[str]:
    kinds = [record["kind"]] if isinstance(record["kind"], str) else record["kind"]
    names = [kind.partition("#")[0].replace("https:", "http:") for kind in kinds]
    subkinds = {name.removeprefix(_KIND).strip("/") for name in names if name.startswith(_KIND)}
    if not subkinds:
        raise InputError(f"this ipuz is not a sudoku, but {kinds[0]}")
    if others := subkinds - _PLAIN_SUBKINDS - set(_SUBKINDS.values()):
        raise lacking(*sorted(others))
    return [variant for variant, subkind in _SUBKINDS.items() if subkind in subkinds]


def _places(group: dict[str, Any]) -> list[Place]:
    places = [(row, col) for col, row in group.get("cells", [])]
    if "rect" in group:
        left, top, right, bottom = group["rect"]
        if max(right - left, bottom - top) > len(SYMBOLS):
            raise InputError(f"the rectangle {group['rect']} is larger than any sudoku")
        places += ((row, col) for row in range(top, bottom + 1) for col in range(left, right + 1))
    return places


def _rules(record: dict[str, Any], size: int) -> Rules:
    variants = _variants(record)
    cages = record.get("cages", [])
    if operators := {cage.get("operator", "+") for cage in cages} - {"+"}:
        raise lacking(*(f"cages with {operator}" for operator in sorted(operators)))
    groups = [_places(group) for group in [*cages, *record.get("zones", [])]]
    if any(0 in place for group in groups for place in group):  # some programs count from 0
        groups = [[(row + 1, col + 1) for row, col in group] for group in groups]
    zones = groups[len(cages) :]
    regions = None
    if "jigsaw" in variants or not record.get("boxes", True):
        if len(zones) < size:
            raise lacking("a grid with neither boxes nor regions")
        region_of = {place: number for number, zone in enumerate(zones[:size], 1) for place in zone}
        regions = [region_of.get(place, "none") for place in places_of(size)]
        zones = zones[size:]
    sums = [cage.get("value") for cage in cages]
    sums = [int(total) if isinstance(total, str) else total for total in sums]
    return Rules(
        size, variants, regions=regions, units=zones, cages=zip(sums, groups, strict=False)
    )


class _Digits:
    """Reads the values of one puzzle's cells."""

    def __init__(self, record: dict[str, Any], size: int) -> None:
        self._size = size
        self._blanks = {"0", "", "None", str(record.get("empty", 0))}
        self._styles = record.get("styles", {})
        self.symbols = record.get("charset") or None

    def _digit(self, value: Any, cell: int) -> int:
        written = str(value)
        symbols = self.symbols or SYMBOLS[: self._size]
        if len(written) == 1 and written in symbols:
            return symbols.index(written) + 1
        if written in self._blanks:
            return 0
        if written.isdecimal():
            return int(written)
        raise InputError(f"{cell_name(self._size, cell)} is {value!r}, not a digit or a blank")

    def of(self, rows: list[list[Any]], key: str) -> list[list[int]]:
        """For each cell, the digits in it: none, one, or several pencil marks."""
        if any(len(row) != self._size for row in [rows, *rows]):
            raise InputError(f"each of the {self._size} rows must have {self._size} cells")
        found = []
        for cell, value in enumerate(value for row in rows for value in row):
            held = value
            if isinstance(value, dict):
                style = value.get("style") or {}
                if signs := _SIGNS.intersection(
                    self._styles[style] if isinstance(style, str) else style
                ):
                    raise lacking(*sorted(signs))
                held = next((value[name] for name in (key, "value", "cell") if name in value), 0)
            entries = held if isinstance(held, list) else [held]
            digits = [self._digit(entry, cell) for entry in entries]
            found.append([digit for digit in digits if digit])
        return found


def puzzle_of(record: dict[str, Any]) -> Sudoku:
    _variants(record)  # before a crossword's grid is looked at
    size = len(record["puzzle"])
    rules = _rules(record, size)
    digits = _Digits(record, size)
    cells = digits.of(record["puzzle"], "given")
    if any(len(given) > 1 for given in cells):
        raise lacking("given pencil marks")
    givens = [sum(given) for given in cells]
    progress = None
    if record.get("saved"):
        saved = digits.of(record["saved"], "guess")
        entered = [[] if given else held for given, held in zip(givens, saved, strict=True)]
        progress = Progress(
            digits=tuple(held[0] if len(held) == 1 else 0 for held in entered),
            marks=tuple(tuple(held) if len(held) > 1 else () for held in entered),
        )
    return Sudoku(givens, digits.symbols, rules=rules, progress=progress)


def unread_in(record: dict[str, Any], rules: Rules) -> list[Unread]:
    """The setter's words, and the cells that are coloured or marked."""
    intro = str(record.get("intro") or "")
    unread = [] if intro == rules_in_words(rules) else in_words(intro)
    for key in ("notes", "explanation"):
        unread += in_title(str(record.get(key) or ""))
    coloured = []
    cells = (cell for row in record["puzzle"] for cell in row)
    for place, cell in zip(places_of(rules.size), cells, strict=True):
        style = cell.get("style") or {} if isinstance(cell, dict) else {}
        if _MARKS.intersection(record["styles"][style] if isinstance(style, str) else style):
            coloured.append(place)
    return unread + in_colours(coloured)


def _group(places: Places | list[Place]) -> dict[str, Any]:
    return {"cells": [[col, row] for row, col in places]}


def _zones(rules: Rules) -> list[dict[str, Any]]:
    """Any jigsaw's regions, and then the extra units."""
    regions = places_by_label(rules.size, rules.regions) if "jigsaw" in rules.variants else {}
    return [*map(_group, regions.values()), *map(_group, rules.units)]


def write(puzzle: Sudoku, solution: Sudoku | None, title: str) -> str:
    """The puzzle as an ipuz file, with any solution."""
    rules = puzzle.rules
    if rules.pairs:
        raise InputError("ipuz cannot hold anti-knight, or other pairs", hint="write .txt or .json")

    def rows(cells: list[Any]) -> list[list[Any]]:
        return [cells[at : at + rules.size] for at in range(0, len(cells), rules.size)]

    def written(digits: tuple[int, ...]) -> list[Any]:
        return [puzzle.symbols[digit - 1] if digit else 0 for digit in digits]

    subkinds = [f"{_KIND}/{_SUBKINDS[variant]}#1" for variant in rules.variants]
    record: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": [f"{_KIND}#1", *subkinds],
        "title": title,
        "intro": rules_in_words(rules),
        "charset": puzzle.symbols,
        "boxes": "jigsaw" not in rules.variants,
        "puzzle": rows(written(puzzle.givens().cells)),
        "zones": _zones(rules),
        "cages": [
            _group(cells) | ({"value": total} if total else {}) for total, cells in rules.cages
        ],
    }
    if "0" in puzzle.symbols:  # which is then a digit, and cannot be the blank too
        record["empty"] = "."
        record["puzzle"] = [[value or "." for value in row] for row in record["puzzle"]]
    if rules.cages:
        record["cageborder"] = "dashed"
    if puzzle.progress:
        pairs = zip(written(puzzle.progress.digits), puzzle.progress.marks, strict=True)
        record["saved"] = rows([digit or written(marks) for digit, marks in pairs])
    if solution is not None:
        record["solution"] = rows(written(solution.cells))
    return json.dumps({key: value for key, value in record.items() if value or value is False})
