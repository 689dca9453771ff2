"""Puzzles as JSON: Clew's own records, those of f-puzzles and ipuz, and any nest of arrays."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from clew.errors import InputError, warn
from clew.sudoku.formats import _cells, fpuzzles, ipuz
from clew.sudoku.formats._wording import rules_in_words
from clew.sudoku.formats.unread import Unread, in_title, in_words
from clew.sudoku.grid import Sudoku
from clew.sudoku.rules import SIZES, Rules, lacking
from clew.text import listed

# The last is lines of text, for the reader of those.
Found = Sudoku | Unread | InputError | list[str]
_RULE_KEYS = {"variants", "variant", "regions", "cages", "units", "pairs"}
_GRID_KEYS = ("puzzle", "givens", "board", "grid", "cells", "value", "quiz", "sudoku")
_ABOUT = re.compile(r"(?i)solution|solved|answer|rating|grade|difficulty|technique|seed|size|id$")
_NAMING = {"name", "title", "author", "source", "date", "status"}
_CALL = re.compile(r"\s*ipuz\((.*)\);?\s*", re.DOTALL)  # as some ipuz files are wrapped
_SPARSE_ARRAY = re.compile(r"\s*\[([\d,\s]*)\];?\s*")


def rules_of(record: dict[str, Any], size: int) -> Rules:
    """The rules that some JSON states."""
    regions = record.get("regions") or None
    if isinstance(regions, list) and not isinstance(regions[0], int):
        regions = [label for row in regions for label in row]
    try:
        return Rules(
            size,
            record.get("variants") or record.get("variant") or (),
            regions=regions,
            units=record.get("units") or (),
            cages=[(cage.get("sum"), cage["cells"]) for cage in record.get("cages") or ()],
            pairs=record.get("pairs") or (),
        )
    except (TypeError, KeyError, AttributeError):
        raise InputError(
            "each cage needs a sum and cells, and regions a label for each cell"
        ) from None


def _is_flat(items: Any) -> bool:
    return isinstance(items, list) and not any(isinstance(item, list | dict) for item in items)


def _with_rules(record: dict[str, Any]) -> Sudoku:
    """The puzzle of a record that has rules, so that any other list in it may be one too."""
    key = next((key for key in _GRID_KEYS if key in record), "")
    others = [name for name in record if name not in {key, *_RULE_KEYS, *_NAMING}]
    if others := [name for name in others if record[name] and not _ABOUT.search(name)]:
        raise lacking(*others)
    grid = record.get(key) or []
    cells = [
        str(cell) for part in grid for cell in (part if isinstance(part, list | str) else [part])
    ]
    cells = [cell for cell in cells if not cell.isspace()]
    size = record.get("size") or math.isqrt(len(cells)) or 9
    rules = rules_of(record, size)
    return _cells.sudoku_of(cells or ["."] * size**2, rules)


def _is_meant_as_puzzles(value: Any) -> bool:
    if isinstance(value, str):
        cells = sum(letter.isdigit() or letter in "._" for letter in value)
        return cells >= max(14, 0.5 * len(value))
    return isinstance(value, dict) or (isinstance(value, list) and len(json.dumps(value)) > 40)


def _in_a_sites_form(record: dict[str, Any], title: str) -> Iterator[Found]:
    """Where the rules are stated in Clew's own words, they are all there, and a title is a name."""
    form = fpuzzles if fpuzzles.is_one(record) else ipuz
    puzzle = form.puzzle_of(record)
    if rules_in_words(puzzle.rules) not in (record.get("ruleset"), record.get("intro")):
        yield from in_title(title)
    yield from form.unread_in(record, puzzle.rules)
    yield puzzle


def _in_record(record: dict[str, Any]) -> Iterator[Found]:
    title = str(record.get("title") or record.get("name") or "")
    if fpuzzles.is_one(record) or ipuz.is_one(record):
        yield from _in_a_sites_form(record, title)
        return
    yield from in_title(title)
    if any(record.get(key) for key in _RULE_KEYS):
        yield _with_rules(record)
    else:
        yield from in_words(str(record.get("rules") or record.get("ruleset") or ""))
        keys = [key for key in _GRID_KEYS if key in record][:1]
        rest = [key for key in record if key not in keys and not _ABOUT.search(key)]
        rest = [key for key in rest if _is_meant_as_puzzles(record[key])]
        if keys and rest:
            unread = listed(list(map(repr, rest)))
            warn(f"the puzzle was taken from {keys[0]!r}; {unread} was not read")
        for key in keys or rest:
            yield from found_in(record[key])


def _in_list(items: list[Any]) -> Iterator[Found]:
    def row(cells: list[Any]) -> str:
        return ",".join("." if cell in (None, "", " ") else str(cell) for cell in cells)

    widths = {len(item) if _is_flat(item) else 0 for item in items}
    are_rows = bool(widths) and min(widths) > 0 and (max(widths) < 16 or widths == {len(items)})
    if _is_flat(items) and all(len(str(item)) <= 2 or not isinstance(item, str) for item in items):
        yield [row(items)]
    elif are_rows:
        yield list(map(row, items))
    elif all(isinstance(item, str) and len(item) == len(items) for item in items):
        yield [item.replace(" ", ".") for item in items]
    else:
        for item in items:
            yield from at_least_one(item)


def found_in(value: Any) -> Iterator[Found]:
    """Whatever is meant as a puzzle in some JSON, good or bad."""
    try:
        if isinstance(value, dict):
            yield from _in_record(value)
        elif isinstance(value, list):
            yield from _in_list(value)
        else:
            yield str(value).split("\n")
    except InputError as error:
        yield error
    except (TypeError, KeyError, AttributeError, ValueError, RecursionError) as error:
        cause = (
            f"it has no {error}" if isinstance(error, KeyError) else "a field has the wrong type"
        )
        yield InputError(f"this JSON is not a puzzle that Clew can read: {cause}")


def at_least_one(item: Any) -> list[Found]:
    """What one item of a list of puzzles holds, or an error to keep its place."""
    return list(found_in(item)) or [InputError("there is no puzzle in this item")]


def values_of(content: str) -> list[tuple[int, Any]] | None:
    """The values of a JSON document, each with its line; None if it is not one.

    An array of puzzles is taken apart, so that each has its own line.
    """
    if sparse := _SPARSE_ARRAY.fullmatch(content):  # JavaScript lets blanks be left out
        cells = [cell.strip() for cell in sparse[1].split(",")]
        if len(cells) in _cells.AREAS and not any(len(cell.split()) > 1 for cell in cells):
            return [(1, cells)]
    call = _CALL.fullmatch(content)
    try:
        whole = json.loads(call[1] if call else content)
    except json.JSONDecodeError as error:
        is_a_record = content.lstrip().startswith("{") and error.msg != "Extra data"
        if is_a_record and re.search(r'"grid":\s*\[\s*\[\s*\{|ipuz\.org', content):
            raise InputError(f"this JSON is damaged: {error.msg}", line=error.lineno) from None
        return None
    except (ValueError, RecursionError):
        return None
    if call or not isinstance(whole, list) or not all(_is_whole_puzzle(item) for item in whole):
        return [(1, whole)]
    return list(_items(content, len(whole)))


def _is_whole_puzzle(item: Any) -> bool:
    return isinstance(item, dict) or (isinstance(item, str) and len(item) > max(SIZES))


def _items(array: str, count: int) -> Iterator[tuple[int, Any]]:
    decoder = json.JSONDecoder()
    gap = re.compile(r"\s*[\[,]\s*")
    line = 1
    counted_to = 0
    end = 0
    for _ in range(count):
        before = gap.match(array, end)
        assert before is not None  # since it is sound JSON
        line += array.count("\n", counted_to, before.end())
        counted_to = before.end()
        item, end = decoder.raw_decode(array, counted_to)
        yield line, item
