"""The text form of a variant, which a person can type: some `key:` lines, each with what
follows."""

import math
import re
import string
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from clew import text
from clew.errors import InputError, warn
from clew.pasted import Lines
from clew.sudoku.formats import _cells, _parser
from clew.sudoku.formats._parser import Entry
from clew.sudoku.formats.unread import Unread, in_title
from clew.sudoku.grid import Progress, Sudoku
from clew.sudoku.outlines import corners_of_pieces
from clew.sudoku.rules import (
    BOXES,
    SIZES,
    Place,
    Places,
    Rules,
    lacking,
    named,
    places_by_label,
    places_of,
    unnamed_pairs,
    unnamed_units,
    variants_named,
)

_SAME_AS = {
    **dict.fromkeys(["rule", "variant", "variants"], "rules"),
    **dict.fromkeys(["givens", "puzzle"], "grid"),
    "cage": "cages",
    "unit": "units",
}
_ONCE = {"rules", "size", "grid", "regions", "player"}  # a second starts another puzzle
_KEYS = {*_ONCE, "cages", "sums", "units", "differ"}
_ABOUT = {"title", "name", "author", "source", "date", "notes", "difficulty", "grade", "solution"}
_KEY = re.compile(
    r"(?i)\s*([a-z][a-z-]{2,20}(?: [a-z]{2,20})?(?=\s*:)|regions|cages|sums|grid)\s*(?::(.*))?"
)
_CELL = re.compile(r"(?i)\br(\d{1,2})c(\d{1,2})\b")
_SUM = re.compile(r"(\w+)\s*[=:]?\s*(?<=[\s=:])(\d{1,4}|\?)")
LONGEST_KEYED_LINE = 1000
_CLASSIC = {"classic", "standard", "normal", "none", "sudoku", ""}


def _states_a_rule(line: str) -> bool:
    found = _KEY.fullmatch(line) if len(line) < LONGEST_KEYED_LINE else None
    if not found:
        return False
    key = _SAME_AS.get(found[1].lower(), found[1].lower())
    rest = found[2] or ""
    if key == "rules":  # but not a sentence that tells them
        return all(len(name.split()) <= 3 for name in re.split(r"[,;+]|\band\b", rest))
    is_only_cells = len(_CELL.findall(rest)) > 1 and not re.search("[A-Za-z]", _CELL.sub("", rest))
    return (
        key in ("regions", "cages", "sums")
        or is_only_cells
        or (key == "player" and not rest.strip())
    )


def is_one(content: str) -> bool:
    """Whether a text states any rules."""
    return any(map(_states_a_rule, content.split("\n")))


class _Block(NamedTuple):
    """One puzzle's lines, by their keys."""

    line: int
    parts: dict[str, Lines]

    def lines(self, key: str) -> Lines:
        return self.parts.get(key, [])


def _blocks(content: str) -> Iterator[_Block]:
    block = _Block(1, {})
    key = "grid"
    for number, whole in enumerate(content.split("\n"), 1):
        line = re.sub(r"(^|\s)(#|//)( .*|\w\w.*)?$", "", whole)
        found = _KEY.fullmatch(line)
        if found:
            key = _SAME_AS.get(found[1].lower(), found[1].lower())
            line = found[2] or ""
            if key in _ONCE and key in block.parts:
                yield block
                block = _Block(number, {})
            block.parts.setdefault(key, [])
        elif key in ("rules", "size", *_ABOUT - {"solution"}) and line.strip():
            key = "rules" if key == "rules" and not block.lines("rules") else "grid"
        if line.strip(" \t,;") and (found or not _is_a_title(line, key)):
            block.parts.setdefault(key, []).append((number, line))
        elif key == "grid" and line.strip(" ") and not line.strip(" \t,;"):
            block.parts.setdefault(key, []).append((number, line))  # a spreadsheet's empty row
    yield block


def _is_a_title(line: str, key: str) -> bool:
    """Whether a line is a few words, where a grid or a map would have symbols."""
    is_words = re.match(r"\s*[A-Z][a-z]{3,}(\s|$)", line) and len(set(line.split()[0])) > 3
    return bool(is_words) and key != "rules"


def _symbols_in(lines: Lines, what: str) -> list[str]:
    """The cells of a square that is typed in rows or on one line, with or without spaces and
    bars."""
    drawn = [
        (number, line) for number, line in lines if not re.fullmatch(r"[-=+|\s]*--[-=+|\s]*", line)
    ]
    rows = [re.sub(f"[{_cells.BARS},;]", " ", line).split() for _, line in drawn]
    for count in (len(rows), len(rows) ** 2) if len(rows) > 1 else (size**2 for size in SIZES):
        cut = [row if len(row) == count else list("".join(row)) for row in rows]
        if all(len(row) == count for row in cut) and math.isqrt(count * len(rows)) in SIZES:
            return [cell for row in cut for cell in row]
    for (number, _), row in zip(drawn, rows, strict=True):
        count = len(row) if len(row) > 3 else len("".join(row))
        if count != len(rows):
            cause = f"this row of the {what} has {count} cells, and there are {len(rows)} rows"
            raise InputError(cause, line=number)
    raise InputError(f"the {what} must be a square, of 4 to 16 a side")


def _cells_named(number: int, line: str) -> tuple[list[Place], str]:
    """The cells that a line names, and the rest of it."""
    places = [(int(row), int(col)) for row, col in _CELL.findall(line)]
    if not places:
        raise InputError(f"{text.excerpt(line.strip())} names no cells, such as r1c2", line=number)
    return places, _CELL.sub("", line).strip(" \t,;:=+")


def _groups(lines: Lines) -> Iterator[list[Place]]:
    for number, line in lines:
        places, rest = _cells_named(number, line)
        if rest:
            raise InputError(f"{text.excerpt(rest)} is not a cell, such as r1c2", line=number)
        yield places


def _sum_of(written: str, number: int) -> int | None:
    if not re.fullmatch(r"\d{1,4}|\??", written):
        raise InputError(f"{text.excerpt(written)} is not a sum", line=number)
    return int(written) if written.isdecimal() else None


def _sums(lines: Lines) -> dict[str, int | None]:
    sums: dict[str, int | None] = {}
    for number, line in lines:
        if rest := _SUM.sub("", line).strip(" \t,;"):
            raise InputError(f"{text.excerpt(rest)} is not a sum, such as a=12", line=number)
        for label, written in _SUM.findall(line):
            if label in sums:
                raise InputError(f"cage {label} has two sums", line=number)
            sums[label] = _sum_of(written, number)
    return sums


def _cages(block: _Block) -> tuple[list[tuple[int | None, list[Place]]], int]:
    """The cages that are listed and those that are drawn; and the drawing's size, if there is
    one."""
    cages = []
    drawn: Lines = []
    sum_lines = list(block.lines("sums"))
    for number, line in block.lines("cages"):
        if _CELL.search(line):
            places, rest = _cells_named(number, line)
            cages.append((_sum_of(rest, number), places))
        else:
            (sum_lines if re.search(r"\w ?[=:] ?\d", line) else drawn).append((number, line))
    labels = _symbols_in(drawn, "cages") if drawn else []
    size = math.isqrt(len(labels))
    labelled = places_by_label(size, labels)
    cells_of = {label: places for label, places in labelled.items() if label not in ".-_"}
    sums = _sums(sum_lines)
    for label in sums.keys() - cells_of.keys():
        raise InputError(f"there is a sum for {label}, but no such cage", line=sum_lines[0][0])
    for label, places in cells_of.items():
        number = drawn[min(places[-1][0], len(drawn)) - 1][0]
        if len(corners_of_pieces(places)) > 1:
            warn(f"line {number}: cage {label} is in pieces: {named(places)}")
        if label not in sums:
            hint = f"give it one under sums, or write {label}=? if it has none"
            raise InputError(f"cage {label} ({named(places)}) has no sum", line=number, hint=hint)
        cages.append((sums[label], places))
    return cages, size


def _variants(block: _Block) -> set[str]:
    words = " , ".join(line for _, line in block.lines("rules"))
    names = [name.strip() for name in re.split(r"[,;+]|\band\b", words)]
    try:
        return variants_named(name for name in names if name.lower() not in _CLASSIC)
    except InputError as error:
        try:  # they may be parted by spaces alone
            return variants_named(re.sub(r"(?i)anti ", "anti", " ".join(names)).split())
        except InputError:
            error.line = block.lines("rules")[0][0]
            raise error from None


def _progress(lines: Lines, symbols: str) -> Progress | None:
    """For each cell, `+5` for the player's digit, `136` for pencil marks, or `.` for neither."""
    cells = [cell for _, line in lines for cell in line.replace("|", " ").split()]
    form = re.compile(rf"\+[{re.escape(symbols)}]|[{re.escape(symbols)}]+|\.+")
    if stray := [cell for cell in cells if not form.fullmatch(cell)]:
        raise InputError(
            f"{text.excerpt(stray[0])} is not a player's digit or marks", line=lines[0][0]
        )
    digits = [tuple(symbols.index(symbol) + 1 for symbol in cell.strip("+.")) for cell in cells]
    progress = Progress(
        digits=tuple(
            held[0] if cell[0] == "+" else 0 for cell, held in zip(cells, digits, strict=True)
        ),
        marks=tuple(
            () if cell[0] == "+" else held for cell, held in zip(cells, digits, strict=True)
        ),
    )
    return progress if lines else None


def _entries(source: text.Text, block: _Block) -> Iterator[Entry]:
    """A block's puzzle; or if it has several grids, each with its rules."""
    for key in block.parts.keys() - _KEYS - _ABOUT:
        raise lacking(key)
    variants = _variants(block)
    regions = _symbols_in(block.lines("regions"), "regions") if "regions" in block.parts else None
    cages, drawn_size = _cages(block)
    stated = [
        int(found[0]) for _, line in block.lines("size") if (found := re.search(r"\d\d?", line))
    ]
    size = next(filter(None, [*stated, math.isqrt(len(regions or ())), drawn_size]), None)

    def rules_for(size: int) -> Rules:
        units = _groups(block.lines("units"))
        pairs = _groups(block.lines("differ"))
        return Rules(size, variants, regions=regions, units=units, cages=cages, pairs=pairs)

    grids: Iterable[Entry]
    if not block.lines("grid"):
        if not cages:
            raise InputError("these rules have no grid")
        size = size or max(max(place) for _, places in cages for place in places)
        grids = [Entry(block.line, Sudoku([0] * size**2, rules=rules_for(size)))]
    elif size and size not in BOXES:
        cells = _symbols_in(block.lines("grid"), "grid")
        grids = [Entry(block.line, _cells.sudoku_of(cells, rules_for(size)))]
    else:
        grids = _parser.entries_in(source, block.lines("grid"), size)
    for line, grid in grids:
        if isinstance(grid, InputError):
            yield Entry(line, grid)
        else:
            progress = _progress(block.lines("player"), grid.symbols) or grid.progress
            yield Entry(
                line, grid.with_cells(grid.cells, progress).with_rules(rules_for(grid.size))
            )


def _with_inherited_rules(block: _Block, earlier: _Block) -> _Block:
    """A puzzle that states no rules is under the last that were stated."""
    if "rules" in block.parts or not earlier.parts.keys() & _KEYS - {"grid", "player"}:
        return block
    rules, grid = earlier.lines("rules"), earlier.lines("grid")
    if rules and grid and rules[0][0] > grid[0][0]:
        cause = "it is not clear whether these rules are for the grid above, or the one below"
        raise InputError(cause, line=rules[0][0], hint="give each grid its own rules, above it")
    is_only_a_grid = not block.parts.keys() & {"regions", "cages", "sums", "units", "differ"}
    kept = _KEYS - {"grid", "player"} if is_only_a_grid else {"rules", "size"}
    inherited = {key: lines for key, lines in earlier.parts.items() if key in kept}
    return _Block(block.line, inherited | block.parts)


def entries_in(source: text.Text) -> Iterator[Entry | Unread]:
    lines = source.content.split("\n")
    blocks = list(_blocks(source.content))
    ends = [*(block.line - 1 for block in blocks[1:]), len(lines)]
    earlier = _Block(1, {})
    start = 0
    for block, end in zip(blocks, ends, strict=True):
        if end < len(lines):  # what follows its last part is the next puzzle's title
            data = (part for key, part in block.parts.items() if key in _KEYS)
            end = max((number for part in data for number, _ in part), default=end)
        stated = {number for key in _KEYS - {"grid"} for number, _ in block.lines(key)}
        for number, line in enumerate(lines[start:end], start + 1):
            is_read = number in stated or line.strip(" :").lower() in {*_KEYS, *_SAME_AS}
            yield from in_title(line.partition("#")[2] if is_read else line)
        start = end
        try:
            earlier = _with_inherited_rules(block, earlier)
            yield from _entries(source, earlier)
        except InputError as error:
            yield Entry(
                block.line, source.error(error.cause, error.line or block.line, hint=error.hint)
            )


def _square(cells: list[str], size: int) -> list[str]:
    width = max(map(len, cells))
    rows = (cells[at : at + size] for at in range(0, len(cells), size))
    return [" ".join(cell.ljust(width) for cell in row).rstrip() for row in rows]


def _cage_lines(rules: Rules) -> list[str]:
    letters = string.ascii_letters
    labels = [*letters, *map("".join, product(string.ascii_lowercase, repeat=2))]
    label_of = {}
    sums = []
    for label, (total, places) in zip(labels, rules.cages, strict=False):
        label_of.update(dict.fromkeys(places, label))
        sums.append(f"{label}={total or '?'}")
    drawing = _square([label_of.get(place, ".") for place in places_of(rules.size)], rules.size)
    return [
        "cages:",
        *drawing,
        "sums:",
        *(" ".join(sums[at : at + 12]) for at in range(0, len(sums), 12)),
    ]


def _listed(places: Places) -> str:
    return " ".join(f"r{row}c{col}" for row, col in places)


def write(puzzle: Sudoku) -> str:
    """A puzzle with its rules, as a person could type it."""
    rules = puzzle.rules
    lines = [f"rules: {', '.join(rules.variants) or 'classic'}"]
    if any(puzzle.cells) or not rules.cages:
        lines += ["grid:", str(puzzle.givens())]
    if "jigsaw" in rules.variants:
        labels = [string.ascii_uppercase[region - 1] for region in rules.regions]
        lines += ["regions:", *_square(labels, rules.size)]
    if rules.cages:
        lines += _cage_lines(rules)
    lines += (f"unit: {_listed(unit)}" for unit in unnamed_units(rules))
    lines += (f"differ: {_listed(pair)}" for pair in unnamed_pairs(rules))
    if puzzle.progress:
        symbols = f".{puzzle.symbols}"
        cells = [
            f"+{symbols[digit]}" if digit else "".join(symbols[mark] for mark in marks) or "."
            for digit, marks in zip(*puzzle.progress, strict=True)
        ]
        lines += ["player:", *_square(cells, rules.size)]
    return "\n".join(lines)
