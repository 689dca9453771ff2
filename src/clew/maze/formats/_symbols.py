"""A maze in its author's own symbols: as they are stated, or as its border makes them plain."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from clew import text
from clew.errors import InputError
from clew.maze.formats._rows import cells_of, only_start
from clew.maze.model import check_size
from clew.maze.squares import Look, Maze
from clew.messages import Message, Option
from clew.pasted import Lines, markers
from clew.pasted.drawings import is_comment

ROLES = ("wall", "open", "start", "goal")
Symbols = dict[str, list[str]]  # by role
HINT = Message("say what each is, as in ", Option("symbols", "wall=*,open=0,start=P,goal=F"))
# What authors use for each end, the likeliest first.
_STARTS = ["S", "P", "@", "A", "M", "I", "R", "E", "B", "-1", "2"]
_GOALS = ["F", "G", "X", "E", "T", "$", "9", "3", "B", "D", "C", "Z"]
_NAMED = {"space": " ", "comma": ",", "blank": " "}
LEAST_BORDER = 0.65  # the share of the border that makes a symbol the wall
_NUMBERS = re.compile(r"\s*\d+(?:[\sx×,;]+-?\d+){0,5}\s*")
_SIZE = re.compile(r"\s*\d+ ?[x×] ?\d+")
MOST_ASIDES = 8  # lines above the maze, and lines below it


def _all_of(roles: Symbols) -> list[str]:
    return [symbol for symbols in roles.values() for symbol in symbols]


def stated(symbols: str | Mapping[str, str]) -> Symbols:
    """`wall=*,open=0` or the like. Each character counts as a symbol, and so does the whole."""
    if isinstance(symbols, str):
        pairs = [part.partition("=")[::2] for part in re.split(r",\s*(?=[A-Za-z]+=)", symbols)]
    else:
        pairs = list(symbols.items())
    roles: Symbols = {}
    for name, value in pairs:
        role = {"end": "goal", "exit": "goal", "finish": "goal"}.get(name.strip(), name.strip())
        if role not in ROLES or not value:
            raise InputError(
                f"{text.excerpt(f'{name}={value}')} is not a symbol's meaning", hint=HINT
            )
        value = re.sub("|".join(_NAMED), lambda name: _NAMED[name[0]], value)
        spellings = list(dict.fromkeys([value, *value]))
        if shared := [symbol for symbol in spellings if symbol in _all_of(roles)]:
            raise InputError(f"the symbol {shared[0]!r} is given two meanings")
        roles.setdefault(role, []).extend(spellings)
    return roles


def _parted(lines: list[str], separator: str | None) -> list[list[str]] | None:
    """The lines' cells, if a separator parts each line into as many, all symbols or small
    numbers."""
    rows = [[cell.strip("\"' ") or " " for cell in line.split(separator)] for line in lines]
    if all(row[-1] == " " for row in rows):
        rows = [row[:-1] for row in rows]
    if len(set(map(len, rows))) > 1 or len(rows[0]) < 3:
        return None
    cells = {cell for row in rows for cell in row}
    return rows if all(re.fullmatch(r".|-\d|[1-9]\d", cell) for cell in cells) else None


def _cut(lines: list[str]) -> list[list[str]]:
    """Each line's cells."""
    for separator in (",", ";", "\t", None):
        if rows := _parted(lines, separator):
            return rows
    width = max(len(line.rstrip()) for line in lines)
    # Spaced, with spaces for cells.
    if width >= 5 and not any(line[1::2].strip() for line in lines):
        return [list(line[:width:2]) for line in lines]
    return [list(line[:width]) for line in lines]


def _is_aside(line: str, rows: list[str]) -> bool:
    """Whether a line is words, or a few numbers, that cannot be one of these rows."""
    foreign = set(line.lower()) - set("".join(rows).lower())
    widths = {len(row.rstrip()) for row in rows}
    is_as_wide = len(line.rstrip()) in widths
    if re.search(r"[^\W\d_]{2}", line) and len(foreign) > (4 if is_as_wide else 2):
        return True
    if _SIZE.match(line) and not is_as_wide and len(foreign) > 2:  # and then a key to the symbols
        return True
    if not _NUMBERS.fullmatch(line):
        return False
    return len(line.strip()) < 0.75 * min(widths) or set(line) - {" ", ","} <= foreign


def _asides(lines: list[str], rows: list[str]) -> int:
    """How many of the first lines are no rows. A rule under or round some words goes with them."""
    count = 0
    for at, line in enumerate(lines[:MOST_ASIDES]):
        is_a_rule = len(set(line.strip())) == 1 and len(line.strip()) != len(rows[0].strip())
        if _is_aside(line, rows) or (is_a_rule and 0 < count == at):
            count = at + 1
        elif not is_a_rule:
            break
    return count


def _surest_rows(lines: list[str]) -> list[str]:
    """Some of the lines of the commonest width, which are rows if any are."""
    width, _ = Counter(len(line.rstrip()) for line in reversed(lines)).most_common(1)[0]
    rows = [line for line in lines if len(line.rstrip()) == width]
    return rows[len(rows) // 2 :][:MOST_ASIDES]


def _rows(source: text.Text, lines: Lines) -> tuple[Lines, Lines]:
    """The lines above and below the maze, such as a title, a size and a key; and its rows."""
    lines = [(number, line) for number, line in lines if line.strip(" \t,;")]
    lines = markers.without_comments(lines, is_comment)
    texts = [line for _, line in lines]
    first = last = 0
    if texts:
        rows = _surest_rows(texts)
        first = _asides(texts, rows)
        last = len(texts) - _asides(texts[::-1], rows)
    if last - first < 2:
        raise source.error("there is no maze here", hint="draw walls with #, or write 0 and 1")
    return lines[:first] + lines[last:], lines[first:last]


def _table(source: text.Text, lines: Lines) -> np.ndarray:
    """The cells as an array. A row may be short only by spaces at its end."""
    rows = _cut([line for _, line in lines])
    width = max(map(len, rows))
    check_size(width * len(rows), source.name)
    has_spaces = any(" " in row for row in rows)
    usual, _ = Counter(map(len, rows)).most_common(1)[0]
    for (number, _), row in zip(lines, rows, strict=True):
        if len(row) > usual or (len(row) < usual and not has_spaces):
            raise source.error(f"this row has {len(row)} cells, but others have {usual}", number)
    return np.array([row + [" "] * (width - len(row)) for row in rows])


def _completed(table: np.ndarray, given: Symbols) -> Symbols:
    """A role for as many more symbols as are plain."""
    roles = {role: list(given.get(role, [])) for role in ROLES}
    counts = Counter(table.ravel().tolist())

    def unknown() -> list[str]:
        known = _all_of(roles)
        return [symbol for symbol, _ in counts.most_common() if symbol not in known]

    border = np.concatenate([table[0], table[-1], table[1:-1, 0], table[1:-1, -1]]).tolist()
    commonest, count = Counter(border).most_common(1)[0]
    if (
        not roles["wall"]
        and count >= LEAST_BORDER * len(border)
        and commonest in set(unknown()) - {" "}
    ):
        roles["wall"] = [commonest]
    if not roles["wall"]:
        return roles
    if not roles["open"]:
        spaces = [symbol for symbol in unknown() if symbol in " ."]
        many = [symbol for symbol in unknown() if counts[symbol] > 2]
        roles["open"] = spaces or (many if len(many) == 1 else [])
    for role, usual in (("start", _STARTS), ("goal", _GOALS)):
        found = [symbol for letter in usual for symbol in unknown() if symbol.upper() == letter]
        found = [symbol for symbol in found if counts[symbol] <= (1 if role == "start" else 4)]
        roles[role] = roles[role] or found[:1]
    lacking = [role for role in ("start", "goal") if not roles[role]]
    if len(unknown()) == len(lacking) and all(counts[symbol] == 1 for symbol in unknown()):
        roles.update((role, [symbol]) for role, symbol in zip(lacking, unknown(), strict=True))
    return roles


def _described(roles: Symbols, given: Symbols) -> str:
    names = {"wall": "a wall", "open": "open", "start": "the start", "goal": "the goal"}
    guessed = [role for role in ROLES if roles[role] and role not in given]
    return text.listed(
        [f"{' or '.join(map(repr, roles[role]))} for {names[role]}" for role in guessed]
    )


def read_symbols(source: text.Text, lines: Lines, given: Symbols) -> Maze:
    asides, lines = _rows(source, lines)
    table = _table(source, lines)
    roles = _completed(table, given)
    if not roles["wall"]:
        raise source.error("it is not plain which symbol is the wall", hint=HINT)
    is_stray = ~np.isin(table, _all_of(roles))
    for row, col in cells_of(is_stray)[:1]:
        cause = f"cell {col + 1} is {str(table[row, col])!r}, whose meaning is not plain"
        raise source.error(cause, lines[row][0], hint=HINT)
    found = {role: np.isin(table, symbols) for role, symbols in roles.items()}
    start = only_start(found["start"])
    for number, line in asides:
        source.warn(f"line {number} ({text.excerpt(line.strip())}) is not part of the maze")
    if guessed := _described(roles, given):
        source.warn(
            Message(f"took {guessed}", Message("; ", Option("symbols"), " can say otherwise"))
        )
    characters = np.full(table.shape, ord(" "), np.uint8)
    for role, character in (("wall", "#"), ("start", "S"), ("goal", "E")):
        characters[found[role]] = ord(character)
    maze = Maze(found["wall"], start, cells_of(found["goal"]))
    return maze.written_as(Look(characters=characters))
