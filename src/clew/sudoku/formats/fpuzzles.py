"""The JSON of f-puzzles, and the links that carry it, which SudokuPad opens too."""

import json
import re
from typing import Any
from urllib.parse import quote, unquote

from clew import text
from clew.errors import InputError, one_of
from clew.sudoku.formats import _lzstring
from clew.sudoku.formats._wording import rules_in_words
from clew.sudoku.formats.unread import Unread, in_colours, in_words
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.rules import (
    Place,
    Places,
    Rules,
    boxes_of,
    diagonals_of,
    lacking,
    named,
    places_of,
    unnamed_pairs,
)

_SITES = {
    "f-puzzles": "https://www.f-puzzles.com/?load=",
    "sudokupad": "https://sudokupad.app/fpuzzles",
}
_LINK = re.compile(r"(?:(?:\?load=|[/=]fpuzzles|[/=]fpuz|^fpuzzles)|^)(N4I[\w+/=% ]{30,})")
_OTHER_LINK = re.compile(r"https?://([\w.]+\.)?(f-puzzles\.com|sudokupad\.app)/\S+")
_DIAGONALS = ("diagonal-", "diagonal+")  # falling and rising
_READ = {"size", "grid", "antiknight", "killercage", "extraregion", *_DIAGONALS}
_NO_RULES = {
    *("title", "author", "ruleset", "solution", "successMessage", "highlightConflicts"),
    *("disabledlogic", "truecandidatesoptions", "id", "source", "notes", "remarks", "comment"),
}
_DRAWINGS = ("line", "rectangle", "circle", "text", "cage")  # which stand for rules of their own


def is_one(record: dict[str, Any]) -> bool:
    """Whether some JSON is meant as a puzzle of f-puzzles."""
    match record.get("grid"):
        case [[dict(), *_], *_]:
            return True
    return False


def _places(item: dict[str, Any]) -> list[Place]:
    found = [re.fullmatch(r"(?i)r(\d{1,2})c(\d{1,2})", name) for name in item["cells"]]
    if not all(found):
        raise InputError(f"{text.excerpt(str(item['cells']))} are not all cells, such as R1C2")
    return [(int(cell[1]), int(cell[2])) for cell in found if cell]


def _sum(cage: dict[str, Any]) -> int | None:
    value = str(cage.get("value") or "").strip()
    if value and not value.isdecimal():
        raise InputError(
            f"the cage of {named(_places(cage))} has {text.excerpt(value)} for its sum"
        )
    return int(value) if value else None


def _refuse_other_rules(record: dict[str, Any], squares: list[dict[str, Any]]) -> None:
    others = [key for key, value in record.items() if value and key not in _READ | _NO_RULES]
    if "cage" in others and not any(cage.get("cells") for cage in record["cage"]):
        others.remove("cage")  # SudokuPad keeps its messages in cages that have no cells
    if any(square.get("givenPencilMarks") for square in squares):
        others.append("givenPencilMarks")
    if any(square.get("region", 0) is None for square in squares):
        others.append("cells in no region")
    if others:
        rules = [key for key in others if key not in _DRAWINGS]
        raise lacking(*(rules or (f"drawn {key}" for key in others)))


def _rules(record: dict[str, Any], squares: list[dict[str, Any]]) -> Rules:
    size = len(record["grid"])
    usual = boxes_of(size) or [row for row, _ in places_of(size)]
    regions = [
        square.get("region", box - 1) + 1 for square, box in zip(squares, usual, strict=True)
    ]
    units: list[Places | list[Place]] = [
        _places(region) for region in record.get("extraregion") or []
    ]
    units += (
        unit for key, unit in zip(_DIAGONALS, diagonals_of(size), strict=True) if record.get(key)
    )
    cages = []
    for cage in record.get("killercage") or []:
        if len(cage["cells"]) == size and _sum(cage) is None:
            units.append(_places(cage))
        else:
            cages.append((_sum(cage), _places(cage)))
    variants = ["anti-knight"] if record.get("antiknight") else []
    return Rules(size, variants, regions=regions, units=units, cages=cages)


def _progress(squares: list[dict[str, Any]], size: int) -> Progress | None:
    """Centre marks are all of a cell's candidates, so a cell with none may still have any."""
    digits = tuple(0 if square.get("given") else square.get("value") or 0 for square in squares)
    marks = [square.get("centerPencilMarks") for square in squares]
    if any(marks):
        every = tuple(range(1, size + 1))
        pairs = zip(squares, marks, strict=True)
        return Progress(
            digits,
            tuple(() if square.get("value") else centre or every for square, centre in pairs),
        )
    return Progress(digits, ((),) * len(squares)) if any(digits) else None


def puzzle_of(record: dict[str, Any]) -> Sudoku:
    rows = record["grid"]
    if any(len(row) != len(rows) for row in rows):
        raise InputError(f"each of the {len(rows)} rows must have {len(rows)} cells")
    squares = [square for row in rows for square in row]
    for square in squares:
        square.update((key, int(square[key])) for key in ("value", "region") if square.get(key))
    _refuse_other_rules(record, squares)
    rules = _rules(record, squares)
    givens = [square.get("value") or 0 if square.get("given") else 0 for square in squares]
    return Sudoku(givens, rules=rules, progress=_progress(squares, rules.size))


def unread_in(record: dict[str, Any], rules: Rules) -> list[Unread]:
    """The setter's words, and the colours of cells that no extra region explains."""
    messages = [str(cage.get("value")) for cage in record.get("cage") or []]
    messages = [message for message in messages if message.startswith("rules")]
    texts = [str(record.get("ruleset") or ""), *messages]
    unread = [rule for words in texts if words != rules_in_words(rules) for rule in in_words(words)]
    squares = [square for row in record["grid"] for square in row]
    pairs = zip(places_of(rules.size), squares, strict=True)
    coloured = [place for place, square in pairs if square.get("c") or square.get("cArray")]
    return unread + in_colours(coloured)


def json_in_link(line: str) -> str | None:
    """The JSON that a line's link carries, if it has a link."""
    line = line.strip().strip("\"'<>")
    if found := _LINK.search(line):
        return _lzstring.expanded(unquote(found[1]).strip().replace(" ", "+"))
    if _OTHER_LINK.fullmatch(line):
        hint = "give a long f-puzzles link, which has ?load= or /fpuzzles in it"
        raise InputError("this link does not hold a puzzle in a form that Clew reads", hint=hint)
    return None


def _names(places: Places) -> list[str]:
    return [f"R{row}C{col}" for row, col in places]


def _squares(puzzle: Sudoku) -> list[dict[str, Any]]:
    squares: list[dict[str, Any]] = [
        {"value": digit, "given": True} if digit else {} for digit in puzzle.givens().cells
    ]
    if "jigsaw" in puzzle.rules.variants:
        for square, region in zip(squares, puzzle.rules.regions, strict=True):
            square["region"] = region - 1
    for square, digit, marks in zip(squares, *(puzzle.progress or ((), ())), strict=False):
        if digit:
            square["value"] = digit
        elif marks and not square.get("given"):
            square["centerPencilMarks"] = marks
    return squares


def write(puzzle: Sudoku, title: str) -> str:
    """The puzzle as the JSON of f-puzzles."""
    rules = puzzle.rules
    size = rules.size
    if pairs := unnamed_pairs(rules):
        raise InputError(f"f-puzzles cannot say that {named(pairs[0])} differ", hint="write .txt")
    squares = _squares(puzzle)
    diagonals = diagonals_of(size)
    record = {
        "size": size,
        "title": title,
        "ruleset": rules_in_words(rules),
        "grid": [squares[at : at + size] for at in range(0, size * size, size)],
        **{key: unit in rules.units for key, unit in zip(_DIAGONALS, diagonals, strict=True)},
        "antiknight": "anti-knight" in rules.variants,
        "extraregion": [{"cells": _names(unit)} for unit in rules.units if unit not in diagonals],
        "killercage": [
            {"cells": _names(cells), "value": str(total or "")} for total, cells in rules.cages
        ],
    }
    return json.dumps({key: value for key, value in record.items() if value}, separators=(",", ":"))


def link_to(puzzle: Sudoku, title: str, site: str) -> str:
    """A link that has the whole puzzle in it."""
    one_of("the site", site, _SITES)
    packed = _lzstring.compressed(write(puzzle, title))
    return _SITES[site] + (quote(packed, safe="") if site == "sudokupad" else packed)
