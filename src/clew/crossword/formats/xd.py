"""xd: plain text, as headers, grid, clues and notes; parted by gaps, or by `##` headings."""

import re
from dataclasses import replace

from clew import text
from clew.crossword.formats import _xd_design as design
from clew.crossword.formats import _xd_markup as markup
from clew.crossword.formats._assembly import answer_fits, assemble, grid_of, without_pointers
from clew.crossword.formats._parts import (
    GREY,
    Clue,
    Parts,
    Square,
    extras_for,
    notes_after,
    squares_of,
)
from clew.crossword.formats.listing import notes_with_other_clues
from clew.crossword.grid import BLOCK, EMPTY, Grid, Slot, check_size, place_of
from clew.crossword.puzzle import ENUMERATION, MEMORY, Crossword, remembered
from clew.errors import InputError
from clew.pasted import Lines
from clew.text import rich

SUFFIX = ".xd"
_CLUE = re.compile(r"([A-Z]?)(\d[\w,/&]*)\.(.*)")
_CLUE_FIELD = re.compile(r"([A-Z]?)(\d[\w,/&]*) ?\^([^:]*):?(.*)")
_HEADER = re.compile(r"([A-Za-z][\w -]*):(?: (.*))?")
_HEADING = re.compile(r"## +([A-Za-z][\w ]*?)\s*|##([Gg]rid)\s*")
_GROUPS = {"A": "across", "D": "down", "": "Clues"}
_CREDITS = ("title", "author", "editor", "copyright", "date")
_OPENINGS = ("description", "notes")  # headers that the notes begin with
_PLACEHOLDERS = ("N/A", "Not set")
_SECTIONS = ("metadata", "grid", "clues", "notes", "design", "start")
_MEMORY = {f"{name}entries": name for name in MEMORY}  # by header
_MISSING = "_"
_KEYS = "1234567890@$%&*+?!^<>()[]{}"
_SPECIAL_KEYS = "zyxwvutsrqponmlkjihgfedcba"


def is_xd(source: text.Text) -> bool:
    """Whether a text has the clues or the headings of this format."""
    content = source.content
    return bool(
        re.search(r"(?m)^[ \t]*[AD]\d+\. .* ~ |^## *Grid\s*$", content)
        or re.match(r"Title: .*\n(.+\n)*\n\n", content)
    )


def _has_headings(lines: Lines) -> bool:
    """Whether headings part the file. One that follows a row of the grid is only a note."""
    for _, line in lines:
        if _HEADING.fullmatch(line.strip()):
            return True
        if re.fullmatch(r"[^\s:<>]+", line.strip()):
            return False
    return False


def _headed_sections(lines: Lines) -> dict[str, Lines]:
    sections: dict[str, Lines] = {}
    name = "metadata"
    for number, line in lines:
        is_in_notes = name == "notes"
        heading = _HEADING.fullmatch(line if is_in_notes else line.strip())
        named = (heading[1] or heading[2]).lower() if heading else ""
        if named and not (is_in_notes and named in sections):
            name = named
            sections.setdefault(name, [])
        else:
            sections.setdefault(name, []).append((number, line.strip()))
    return sections


def _implied_sections(lines: Lines) -> dict[str, Lines]:
    """Without headings, a line's own form says which section it starts."""
    sections: dict[str, Lines] = {}
    name = "metadata"
    previous = ""
    clued = set()
    for number, line in ((number, line.strip()) for number, line in lines):
        clue = _CLUE.fullmatch(line)
        if line and name == "metadata" and not _HEADER.fullmatch(line):
            name = "grid"
        elif line and name in ("grid", "clues") and not previous:
            name = "clues" if clue and clue[1] and (clue[1], clue[2]) not in clued else "notes"
        if clue:
            clued.add((clue[1], clue[2]))
        sections.setdefault(name, []).append((number, line))
        previous = line
    return sections


def _read_clue_field(clue: Clue, key: str, value: str, parts: Parts) -> None:
    """Clew's own fields hold what the format has no place for."""
    if key.lower() == "enumeration":
        clue.enumeration = value
    elif key.lower() == "continued":
        clue.continued = [(label, way) for way, label in re.findall(r"([AD])(\d+)", value)]
    elif key.lower() == "literal":
        clue.extra["is_literal"] = True
    else:
        clue.extra.setdefault("fields", []).append((key, value))
        parts.names.add(f"clues' {key.lower()}")


def _read_clues(source: text.Text, lines: Lines, groups: dict[str, str], parts: Parts) -> None:
    by_name: dict[tuple[str, str], Clue] = {}
    for number, line in lines:
        if found := _CLUE.fullmatch(line):
            words, tilde, answer = f"{found[3]} ".rpartition(" ~ ")
            if not tilde:
                words, answer = found[3], ""
            clue = Clue(groups.get(found[1], found[1]), found[2], words.strip())
            clue.answer = answer.strip()
            clue.extra["answer"] = clue.answer
            by_name[found[1], found[2]] = clue
            parts.clues.append(clue)
        elif (field := _CLUE_FIELD.fullmatch(line)) and (field[1], field[2]) in by_name:
            _read_clue_field(by_name[field[1], field[2]], field[3].strip(), field[4].strip(), parts)
        elif field:
            raise source.error(f"{text.excerpt(line)} follows no clue of that number", number)
        elif line and not line.startswith("<!--"):
            cause = f"{text.excerpt(line)} is not a clue such as A1. Text ~ ANSWER"
            raise source.error(cause, number)
    for clue in parts.clues:
        if clue.enumeration:
            clue.text = clue.text.removesuffix(f" ({clue.enumeration})")
        if not clue.extra.pop("is_literal", False):
            clue.text = markup.parse(clue.text)
        if "/" in clue.answer:
            parts.names.add("clues' other answers")


def _squares(rows: list[str], headers: dict[str, str], blocks: str) -> list[list[Square]]:
    rebus = dict(re.findall(r"(\S)=([^\s,]+)", headers.get("rebus", "")))
    has_special = any(map(str.isupper, "".join(rows))) or "special" in headers
    is_shaded = headers.get("special", "").lower() == "shaded"

    def square(key: str) -> Square:
        if key in blocks:
            return Square(BLOCK, is_missing=key == _MISSING)
        found = Square(rebus.get(key, key))
        if key.islower() and has_special and is_shaded:
            found.shade = GREY
        elif key.islower() and has_special:
            found.is_circled = True
        return found

    return [list(map(square, row)) for row in rows]


def _answers_that_fit(parts: Parts) -> int:
    grid = grid_of(parts.squares)
    slots = {(str(slot.number), str(slot.direction)): slot for slot in grid.slots}
    placed = ((slots.get((clue.label, clue.heading)), clue.answer) for clue in parts.clues)
    return sum(answer_fits(grid, slot, answer) for slot, answer in placed if slot)


def _read_grid(
    source: text.Text, sections: dict[str, Lines], headers: dict[str, str], parts: Parts
) -> None:
    """A dot is an empty square, but some programs write it for a block. The answers tell which."""
    lines = [(number, line) for number, line in sections.get("grid", []) if line]
    rows = [line for _, line in lines]
    for number, line in lines:
        if len(line) != len(rows[0]):
            cause = f"this row has {len(line)} cells, but the first has {len(rows[0])}"
            raise source.error(cause, number)
    check_size(len(rows), len(rows[0]) if rows else 0)
    drawn = _texts(sections, "design")
    readings = []
    for blocks in (BLOCK + _MISSING, BLOCK + _MISSING + EMPTY):
        parts.squares = _squares(rows, headers, blocks)
        design.read(drawn, parts)
        readings.append((_answers_that_fit(parts), parts.squares))
    (as_empty, with_empties), (as_blocks, with_blocks) = readings
    is_designed_with_blocks = BLOCK in "".join(design.rows_of(drawn))
    are_blocks = BLOCK not in "".join(rows) and (as_blocks > as_empty or is_designed_with_blocks)
    if _MISSING in "".join(rows) and as_blocks <= as_empty:
        are_blocks = False
    parts.squares = with_blocks if are_blocks else with_empties
    for row, squares in zip(filter(None, _texts(sections, "start")), parts.squares, strict=False):
        for key, square in zip(row, squares, strict=False):
            square.is_shown = key not in (BLOCK, EMPTY, _MISSING)


def _texts(sections: dict[str, Lines], name: str) -> list[str]:
    return [line for _, line in sections.get(name, [])]


def _read_fields(written: dict[str, str], sections: dict[str, Lines], parts: Parts) -> None:
    """The credits and the notes; and the headers and sections that are only kept."""
    kept = {}
    opening = []
    for key, value in written.items():
        name = key.lower()
        if name in _CREDITS and value not in _PLACEHOLDERS:
            parts.fields[name] = value
        elif name in _MEMORY:
            parts.memory[_MEMORY[name]] = value.split(",")
        elif name not in ("rebus", "special", "cluegroup") and (name, value) != ("form", "barred"):
            kept[key] = value
            if value and value not in _PLACEHOLDERS and name in _OPENINGS:
                opening.append(value)
            elif value and value not in _PLACEHOLDERS:
                parts.names.add(name)
    parts.fields["notes"] = "\n".join([*opening, "\n".join(_texts(sections, "notes")).strip()])
    others = {
        name: "\n".join(_texts(sections, name)).strip()
        for name in sections
        if name not in _SECTIONS
    }
    parts.names.update(f"section {text.excerpt(name)}" for name in others)
    parts.extra = {"headers": kept, "opening": "\n".join(opening), "sections": others}


def read(source: text.Text) -> Crossword:
    lines = list(enumerate(source.content.split("\n"), 1))
    sections = _headed_sections(lines) if _has_headings(lines) else _implied_sections(lines)
    found = filter(None, map(_HEADER.fullmatch, _texts(sections, "metadata")))
    written = {header[1]: header[2] or "" for header in found}
    headers = {key.lower(): value for key, value in written.items()}
    groups = dict(re.findall(r"([A-Z])=([^,=]+?)(?:,|$| (?=[A-Z]=))", headers.get("cluegroup", "")))
    parts = Parts(source.name, SUFFIX, squares=[])
    _read_clues(source, sections.get("clues", []), groups | _GROUPS, parts)
    _read_grid(source, sections, headers, parts)
    _read_fields(written, sections, parts)
    return without_pointers(assemble(parts))


def _has_lower_case(square: Square) -> bool:
    """Whether the square can be written as a small letter: its own, or a key to its rebus."""
    letter = square.content
    if len(letter) > 1 or not (letter.isalpha() or letter in (BLOCK, EMPTY)):
        return True
    return letter.lower().islower() and letter.lower().upper() == letter


def _take_special(squares: list[list[Square]]) -> tuple[str, list[Square]]:
    """The squares that small letters will mark, and how. They lose that mark, as Design need not
    show it."""
    every = [square for row in squares for square in row]
    circled = [square for square in every if square.is_circled]
    shaded = [square for square in every if square.shade]
    if circled and all(map(_has_lower_case, circled)):
        for square in circled:
            square.is_circled = False
        return "circle", circled
    if shaded and all(_has_lower_case(square) and square.shade == GREY for square in shaded):
        for square in shaded:
            square.shade = ""
        return "shaded", shaded
    return "", []


def _written_grid(squares: list[list[Square]], headers: dict[str, str]) -> str:
    """The rows. The headers gain the keys to them."""
    headers["Special"], special = _take_special(squares)
    special_ids = set(map(id, special))
    small = {square.content.lower() for square in special}
    spare = {False: list(_KEYS), True: [key for key in _SPECIAL_KEYS if key not in small]}
    keys: dict[tuple[str, bool], str] = {}

    def key_of(square: Square) -> str:
        content = square.content
        is_special = id(square) in special_ids
        if square.is_missing:
            return _MISSING
        if content in (BLOCK, EMPTY) or (len(content) == 1 and content.isalpha()):
            return content.lower() if is_special else content
        if (content, is_special) not in keys:
            if not spare[is_special] or re.search(r"[\s,]", content):
                raise InputError(
                    "an .xd file cannot hold these rebus squares", hint="write .ipuz instead"
                )
            keys[content, is_special] = spare[is_special].pop(0)
        return keys[content, is_special]

    rows = ["".join(map(key_of, row)) for row in squares]
    headers["Rebus"] = " ".join(f"{key}={content}" for (content, _), key in keys.items())
    return "\n".join(rows)


def _written_start(squares: list[list[Square]], rows: str) -> str:
    """The letters that the solver is given; empty if there are none."""
    if not any(square.is_shown for row in squares for square in row):
        return ""
    return "\n".join(
        "".join(
            key if square.is_shown or square.content == BLOCK else EMPTY
            for key, square in zip(keys, row, strict=True)
        )
        for keys, row in zip(rows.split("\n"), squares, strict=True)
    )


def _written_clue(puzzle: Crossword, slot: Slot, names: dict[Slot, str]) -> list[str]:
    """A clue's line, and a line for each of its fields."""
    kept = extras_for(puzzle, SUFFIX).clues.get(slot.name, {})
    fields = list(kept.get("fields", []))
    clue = puzzle.clue(slot)
    words = markup.written(clue)
    if markup.parse(words) != clue and "\n" not in clue:  # its own signs would be read as markup
        words = str(clue)
        fields.append(("Literal", "true"))
    if slot.name in puzzle.enumerations and not ENUMERATION.search(puzzle.clues.get(slot.name, "")):
        fields.append(("Enumeration", puzzle.enumerations[slot.name]))
    if further := puzzle.further_slots(slot):
        fields.append(("Continued", " ".join(names[part] for part in further)))
    answer = kept.get("answer", "")
    if not answer_fits(puzzle.grid, slot, answer):
        answer = puzzle.answer(slot)
    name = names[slot]
    return [f"{name}. {words} ~ {answer}", *(f"{name} ^{key}: {value}" for key, value in fields)]


def _written_clues(puzzle: Crossword) -> str:
    """Both lists, by the usual numbers, as readers of this format number the grid themselves."""
    usual = Grid(puzzle.grid.rows, bars=puzzle.grid.bars)
    by_place = {place_of(slot): slot for slot in puzzle.slots}
    names = {
        by_place[place_of(slot)]: f"{slot.direction[0].upper()}{slot.number}"
        for slot in usual.slots
    }
    lists = []
    for direction in ("across", "down"):
        slots = [slot for slot in names if slot.direction == direction]
        lists.append("\n".join(line for s in slots for line in _written_clue(puzzle, s, names)))
    return "\n\n".join(filter(None, lists))


def write(puzzle: Crossword) -> str:
    kept = extras_for(puzzle, SUFFIX).puzzle
    headers = {key.capitalize(): getattr(puzzle, key) for key in _CREDITS}
    rest = notes_after(kept.get("opening", ""), puzzle.notes)
    for key, value in kept.get("headers", {}).items():
        is_outdated = key.lower() in _OPENINGS and rest is None and value not in _PLACEHOLDERS
        if not is_outdated and not headers.get(key.capitalize()):
            headers.pop(key.capitalize(), None)
            headers[key] = value
    for name, answers in remembered(puzzle).items():
        headers[f"{name.capitalize()}Entries"] = ", ".join(answers)
    if puzzle.grid.has_bars:  # without this, other readers take no notice of the bars
        headers["Form"] = "barred"
    squares = squares_of(puzzle, SUFFIX)
    rows = _written_grid(squares, headers)
    top = [
        f"{key}: {rich.joined(' ', rich.lines(value))}"
        for key, value in headers.items()
        if value or key == "Title"
    ]
    notes = notes_with_other_clues(puzzle if rest is None else replace(puzzle, notes=rest))
    sections = {"Metadata": "\n".join(top), "Grid": rows, "Clues": _written_clues(puzzle)}
    further = {"Design": design.written(squares), "Start": _written_start(squares, rows)}
    further |= {name.capitalize(): body for name, body in kept.get("sections", {}).items()}
    if not any(further.values()):
        return "\n\n\n".join([*sections.values(), notes]).rstrip() + "\n"
    sections |= further
    sections["Notes"] = re.sub("(?m)^##", " ##", notes)  # so that it is no heading
    return "\n\n".join(f"## {name}\n\n{body}" for name, body in sections.items() if body) + "\n"
