"""xd: plain text, as headers, grid, clues and notes; parted by gaps, or by `##` headings."""

import re

from clew import text
from clew.crossword.formats._assembly import Clue, assemble
from clew.crossword.grid import BLOCK, EMPTY, Cell
from clew.crossword.puzzle import Crossword
from clew.errors import InputError, warn

_CLUE = re.compile(r"([AD])(\d+)\. ?(.*?)(?: ?~ (\S*))?")
_HEADER = re.compile(r"([A-Za-z][\w -]*):(?: (.*))?")
_KEYS, _RINGED_KEYS = "1234567890@$%&*+?!^<>()[]{}", "zyxwvutsrqponmlkjihgfedcba"


def is_xd(source: text.Text) -> bool:
    content = source.content
    return bool(
        re.search(r"(?m)^\s*[AD]\d+\. .* ~ |^## *Grid\s*$", content)
        or re.match(r"Title: .*\n(.+\n)*\n\n", content)
    )


def _parts(source: text.Text) -> dict[str, list[tuple[int, str]]]:
    """Without headings, a line's own form says which part it belongs to."""
    parts: dict[str, list[tuple[int, str]]] = {"metadata": [], "grid": [], "clues": [], "notes": []}
    lines = [(number, line.strip()) for number, line in enumerate(source.content.split("\n"), 1)]
    has_headings, part, previous = (
        any(re.fullmatch(r"(?i)## *grid", line) for _, line in lines),
        "metadata",
        "",
    )
    for number, line in lines:
        if has_headings and (heading := re.fullmatch(r"## +([A-Za-z]+)|##(?i:(grid))", line)):
            part = (heading[1] or heading[2]).lower()
            continue
        if line and not has_headings:
            if part == "metadata" and not _HEADER.fullmatch(line):
                part = "grid"
            elif part in ("grid", "clues") and not previous:
                part = "clues" if _CLUE.fullmatch(line) else "notes"
        if line or part == "notes":
            parts.setdefault(part, []).append((number, line))
        previous = line
    return parts


def _designed_circles(lines: list[str]) -> list[Cell]:
    """The Design section: a style sheet, and a grid of the styles' letters."""
    keys = re.findall(r"(\w)\s*\{[^}]*circle", "\n".join(lines))
    rows = [line for line in lines if re.fullmatch(r"[\w.#]+", line)]
    return [(r, c) for r, row in enumerate(rows) for c, key in enumerate(row) if key in keys]


def read(source: text.Text) -> Crossword:
    parts = _parts(source)
    headers = {
        found[1].lower(): found[2] or ""
        for _, line in parts["metadata"]
        if (found := _HEADER.fullmatch(line))
    }
    rebus = dict(re.findall(r"(\S)=([^\s,]+)", headers.get("rebus", "")))
    clues, answers = [], ""
    for number, line in parts["clues"]:
        if found := _CLUE.fullmatch(line):
            clues.append(Clue(found[2], "across" if found[1] == "A" else "down", found[3]))
            answers += found[4] or ""
        elif not re.match(r"[AD]\d+ ?\^", line):  # a clue's own metadata
            raise source.error(
                f"{text.excerpt(line)} is not a clue such as A1. Text ~ ANSWER", number
            )
    rows = [line for _, line in parts["grid"]]
    for number, line in parts["grid"]:
        if len(line) != len(rows[0]):
            raise source.error(
                f"this row has {len(line)} cells, but the first has {len(rows[0])}", number
            )
    # A dot is an unknown letter, unless it stands in no answer and nothing else is a block.
    blocks = "#_" + EMPTY * bool(answers and EMPTY not in answers and BLOCK not in "".join(rows))
    cells = [[BLOCK if each in blocks else rebus.get(each, each) for each in row] for row in rows]
    has_capitals = any(map(str.isupper, "".join(rows))) or "special" in headers
    circles = [
        (r, c)
        for r, row in enumerate(rows)
        for c, each in enumerate(row)
        if each.islower() and has_capitals
    ]
    if headers.get("special", "").lower() == "shaded":
        source.warn("shaded squares were read as circles")
    designed = _designed_circles([line for _, line in parts.get("design", [])])
    circles += [(r, c) for r, c in designed if r < len(rows) and c < len(rows[0])]
    notes = [headers.get(key, "") for key in ("description", "notes") if headers.get(key) != "N/A"]
    headers["notes"] = "\n".join([*notes, *(line for _, line in parts["notes"])])
    return assemble(source.name, cells, clues, headers, circles)


def write(puzzle: Crossword) -> str:
    def one_line(value: str) -> str:
        return " ".join(value.split("\n"))

    cells, keys = puzzle.cells, dict[tuple[str, bool], str]()
    ringed = {cells[r][c].lower() for r, c in puzzle.circles}
    spare = {False: list(_KEYS), True: [key for key in _RINGED_KEYS if key not in ringed]}
    rows, lost = [list(row) for row in puzzle.grid.rows], 0
    for r, c in sorted({*puzzle.circles, *puzzle.rebus}):
        cell, is_ringed = cells[r][c], (r, c) in puzzle.circles
        if (r, c) in puzzle.rebus:
            if (cell, is_ringed) not in keys:
                if not spare[is_ringed] or re.search(r"[\s,]", cell):
                    raise InputError(
                        "an .xd file cannot hold these rebus squares", hint="write .ipuz instead"
                    )
                keys[cell, is_ringed] = spare[is_ringed].pop(0)
            rows[r][c] = keys[cell, is_ringed]
        elif len(cell.lower()) == 1 and cell.lower().islower() and cell.lower().upper() == cell:
            rows[r][c] = cell.lower()
        else:
            lost += 1
    if lost:
        warn(f".xd shows circles by case, so it cannot hold {text.counted(lost, 'circle')} here")
    if any(
        "\n" in value
        for value in (*puzzle.clues.values(), puzzle.title, puzzle.author, puzzle.copyright)
    ):
        warn(".xd has no line breaks in clues or headers, so they became spaces")
    headers = {"Title": puzzle.title, "Author": puzzle.author, "Copyright": puzzle.copyright}
    headers["Rebus"] = " ".join(f"{key}={cell}" for (cell, _), key in keys.items())
    headers["Special"] = "circle" * bool(puzzle.circles)
    lists = (
        "\n".join(
            f"{direction[0].upper()}{slot.number}."
            f" {one_line(puzzle.clues.get(slot.name, ''))} ~ {puzzle.answer(slot)}"
            for slot in puzzle.slots
            if slot.direction == direction
        )
        for direction in ("across", "down")
    )
    top = "\n".join(
        f"{key}: {one_line(value)}" for key, value in headers.items() if value or key == "Title"
    )
    parts = [top, "\n".join(map("".join, rows)), "\n\n".join(filter(None, lists)), puzzle.notes]
    return "\n\n\n".join(parts).rstrip() + "\n"
