"""ipuz: JSON, whose text fields are HTML."""

import json
import re
from dataclasses import replace
from typing import Any

from clew import text
from clew.crossword.formats._assembly import DIRECTIONS, assemble
from clew.crossword.formats._memory import NAMES, memory_of
from clew.crossword.formats._parts import (
    GREY,
    Clue,
    Parts,
    Square,
    colour_of,
    extras_for,
    is_usual_colour,
    mirror,
    mirrored,
    notes_after,
    squares_of,
    tidy,
    tidy_enumeration,
)
from clew.crossword.grid import BLOCK, EMPTY, Cell, Slot, check_size
from clew.crossword.puzzle import ALL_FIELDS, Crossword, slots_needing_clues
from clew.errors import InputError
from clew.messages import Message, Option
from clew.text import rich

SUFFIX = ".ipuz"
_IDEA = "clew:idea"
_MEMORY = {f"clew:{name}": name for name in NAMES}
_USED = {*ALL_FIELDS, "version", "dimensions", "puzzle", "solution", "clues", "block", "empty"}
# Kept, but not worth naming if they are lost: they are housekeeping, or the puzzle has their sense.
_MINOR = {
    "kind",
    "origin",
    "intro",
    "showenumerations",
    "charset",
    "styles",
    "volatile",
    "uniqueid",
}
_MINOR_IN_CLUE = {"label", "answer", "enumeration", "references", "cells"}
_CROSSWORD = "http://ipuz.org/crossword#1"
_ARROWWORD = "http://ipuz.org/crossword/arrowword#1"
_CODED = "http://crosswordnexus.com/ipuz/coded#1"  # the standard has no kind for it
_UNDRAWN = {"imagebg": "pictures", "image": "pictures", "mark": "corner marks"}
_MONTH_FIRST = re.compile(r"(\d\d)/(\d\d)/(\d{4})")
_YEAR_FIRST = re.compile(r"(\d{4})-(\d\d)-(\d\d)")


def read(source: text.Text) -> Crossword:
    content = re.sub(r"\A(\s*)\w*\((.*)\)[\s;]*\Z", r"\1\2", source.content, flags=re.DOTALL)
    try:
        data = json.loads(content, strict=False)
        return replace(assemble(_parts(data, source)), idea=str(data.get(_IDEA, "")))
    except json.JSONDecodeError as error:
        raise source.error(
            f"this is not valid JSON ({error.msg})", error.lineno, error.colno
        ) from None
    except InputError:
        raise
    except KeyError as error:
        raise source.error(f"this ipuz file has no {error}") from None
    except (TypeError, ValueError, AttributeError, IndexError, RecursionError, OverflowError):
        raise source.error("a field of this ipuz file has the wrong form") from None


def _check_kind(data: dict[str, Any], source: text.Text) -> None:
    if any("ipuz.org/wordsearch" in kind for kind in data["kind"]):
        hint = Message("open it with ", Option("wordsearch.read"))
        raise source.error("this ipuz file is a word search, not a crossword", hint=hint)
    if not any("ipuz.org/crossword" in kind or "ipuz/coded" in kind for kind in data["kind"]):
        raise source.error(
            f"this ipuz file is not a crossword, but {text.excerpt(str(data['kind']), 60)}"
        )
    if "diagramless" in " ".join(data["kind"]).lower():
        source.warn("this puzzle is diagramless, but its blocks will be shown")


def _parts(data: dict[str, Any], source: text.Text) -> Parts:
    _check_kind(data, source)
    parts = Parts(source.name, SUFFIX, squares=[])
    parts.extra = {
        key: value for key, value in data.items() if key not in {*_USED, *_MEMORY, _IDEA}
    }
    parts.memory = {name: list(map(str, data.get(key) or ())) for key, name in _MEMORY.items()}
    parts.names = {key for key, value in parts.extra.items() if value and key not in _MINOR}
    parts.extra.pop("checksum", None)  # it would be wrong after any change
    if "diagramless" in str(data["kind"]):
        parts.names.add("being diagramless")
    kinds = " ".join(data["kind"]).lower()
    parts.is_arrowword = "arrowword" in kinds or data.get("clueplacement") == "blocks"
    parts.is_coded = "coded" in kinds
    _read_squares(data, parts, source)
    if not parts.is_coded and "fillin" not in kinds:  # whose list is only its words again
        _read_clues(data, parts)
    has_solution_word = any(square.solution_number for row in parts.squares for square in row)
    said_anew = ["kind", "clueplacement"] if parts.is_arrowword or parts.is_coded else []
    for key in [*said_anew, *(["answer"] if has_solution_word else [])]:
        parts.extra.pop(key, None)
        parts.names.discard(key)
    parts.fields = {key: rich.from_html(str(data.get(key) or "")) for key in ALL_FIELDS}
    intro = rich.from_html(str(data.get("intro") or ""))
    parts.fields["notes"] = rich.joined("\n", [tidy(intro), parts.fields["notes"]])
    if date := _MONTH_FIRST.fullmatch(parts.fields["date"]):
        parts.fields["date"] = f"{date[3]}-{date[1]}-{date[2]}"
    return parts


def _inner(value: Any, key: str, default: Any = None) -> Any:
    """A square's label or answer, which may stand alone or among its other fields."""
    return value.get(key, default) if isinstance(value, dict) else value


def _read_squares(data: dict[str, Any], parts: Parts, source: text.Text) -> None:
    width, height = int(data["dimensions"]["width"]), int(data["dimensions"]["height"])
    check_size(height, width)
    empty = str(data.get("empty", 0))
    labels = data["puzzle"]
    answers = data.get("solution") or [[""] * width] * height
    for key, rows in (("puzzle", labels), ("solution", answers)):
        if len(rows) != height or any(len(row) != width for row in rows):
            raise source.error(
                f"its {key} is not {width} wide and {height} high, as its dimensions say"
            )
    pairs = [list(zip(*rows, strict=True)) for rows in zip(labels, answers, strict=True)]
    # Some programs fill the solution of an empty grid with the squares' numbers.
    is_blank = all(
        str(_inner(label, "cell", empty)) == str(_inner(answer, "cell", _inner(answer, "value")))
        and not (isinstance(answer, dict) and "value" in answer)
        for row in pairs
        for label, answer in row
    )
    for row in pairs:
        parts.squares.append(
            [_square(label, "" if is_blank else answer, data, parts) for label, answer in row]
        )


def _content(answer: Any, empty: str) -> str:
    """What a square holds. Of several right answers, it is the first."""
    if isinstance(answer, dict):
        return _content(answer.get("value", answer.get("Across", answer.get("Down"))), empty)
    if isinstance(answer, list):
        return _content(answer[0], empty) if answer else EMPTY
    if answer in (None, "", 0) or (answer == empty and not empty.isalnum()):
        return EMPTY
    return str(answer)


def _has_choice(answer: Any) -> bool:
    if isinstance(answer, dict):
        return "Across" in answer or "Down" in answer or _has_choice(answer.get("value"))
    return isinstance(answer, list) and len(answer) > 1


def _square(cell: Any, answer: Any, data: dict[str, Any], parts: Parts) -> Square:
    block, empty = str(data.get("block", BLOCK)), str(data.get("empty", 0))
    label = _inner(cell, "cell", empty)
    fields = dict(cell) if isinstance(cell, dict) else {}
    fields.pop("cell", None)
    given = _content(fields.pop("value", None), empty)
    square = Square(_content(answer, empty))
    if label is None or block in (str(label), square.content):
        square = Square(BLOCK, is_missing=label is None)
    elif str(label) not in (empty, "0"):
        square.label = str(label)
    if given != EMPTY and square.content != BLOCK:
        square.is_shown = True
        if square.content == EMPTY:
            square.content = given
    style = fields.pop("style", None) or {}
    if isinstance(style, str):
        style = data.get("styles", {})[style]
    style = dict(style)
    marks = list(map(str, (style.get("mark") or {}).values()))
    if len(marks) == 1 and marks[0].isdecimal():  # a number in another corner
        if parts.is_arrowword or ("answer" in data and "BR" in style["mark"]):
            square.solution_number = int(marks[0])
            del style["mark"]
        elif not square.label:
            square.label = marks[0]
            del style["mark"]
    _read_style(style, square, parts)
    if _has_choice(answer):
        square.extra["solution"] = answer
        parts.unshown.add("squares' other right letters")
    if fields:
        square.extra["fields"] = fields
        parts.names.update(fields)
    return square


def _read_style(style: dict[str, Any], square: Square, parts: Parts) -> None:
    square.bars = str(style.pop("barred", "") or "").upper()
    if style.get("shapebg") == "circle":
        square.is_circled = True
        del style["shapebg"]
    colour = colour_of(style.get("color"))
    if colour and not is_usual_colour(colour, square):
        square.shade = colour
        del style["color"]
    elif not colour and (style.get("highlight") or style.get("color")):
        square.shade = GREY
    if style:
        square.extra["style"] = style
    for key in style.keys() - {"color", "highlight", "named"}:
        parts.unshown.add(_UNDRAWN.get(key, f"squares' style {text.excerpt(key)}"))


def _clue(entry: Any, heading: str, is_in_a_square: bool) -> Clue:
    if isinstance(entry, str):
        return Clue(heading, "", rich.from_html(entry))
    if not isinstance(entry, dict):
        number, words = entry
        return Clue(heading, str(number), rich.from_html(words))
    fields = dict(entry)
    numbers = fields.pop("numbers", [])
    clue = Clue(
        heading,
        label=str(fields.pop("number", ",".join(map(str, numbers)))),
        text=rich.from_html(fields.pop("clue", None) or ""),
        enumeration=str(fields.get("enumeration") or ""),
        cells=[(int(row), int(col)) for col, row in fields.get("cells") or []],
        extra=fields,
    )
    if is_in_a_square and "location" in fields:
        col, row = fields.pop("location")
        clue.square = int(row), int(col)
    for further in fields.pop("continued", []):
        clue.continued.append((str(further["number"]), str(further.get("direction", ""))))
    return clue


def _read_clues(data: dict[str, Any], parts: Parts) -> None:
    for key, entries in (data.get("clues") or {}).items():
        direction, _, title = key.partition(":")
        heading = direction.lower() if direction.lower() in DIRECTIONS else title or direction
        if heading in DIRECTIONS and title:
            parts.headings.setdefault(heading, title)
        clues = [_clue(entry, heading, parts.is_arrowword) for entry in entries]
        for clue in clues:
            clue.is_loose = not {key, direction, title}.isdisjoint(data.get("fakecluegroups") or ())
        parts.clues += clues
    first = _first_index(parts)
    for clue in parts.clues:
        clue.cells = [(row - first, col - first) for row, col in clue.cells]
        clue.square = clue.square and (clue.square[0] - first, clue.square[1] - first)
        if not all(_is_inside(cell, parts) for cell in clue.cells):
            raise InputError(f"the clue {clue.label} {clue.heading} has a cell outside the grid")
        if data.get("showenumerations") is False:
            clue.enumeration = ""
        parts.names.update(f"clues' {key}" for key in clue.extra.keys() - _MINOR_IN_CLUE)
        if clue.extra.get("image"):
            parts.unshown.add("pictures")


def _is_inside(cell: Cell, parts: Parts) -> bool:
    row, col = cell
    return 0 <= row < len(parts.squares) and 0 <= col < len(parts.squares[0])


def _first_index(parts: Parts) -> int:
    """Whether the clues count rows and columns from 1 or from 0. Files are found with both."""

    def fitting(first: int) -> int:
        cells = ((row - first, col - first) for clue in parts.clues for row, col in clue.cells)
        inside = (cell for cell in cells if _is_inside(cell, parts))
        homes = [clue.square for clue in parts.clues if clue.square]
        homes = [(row - first, col - first) for row, col in homes]
        blocks = (
            parts.squares[r][c].content == BLOCK for r, c in homes if _is_inside((r, c), parts)
        )
        return sum(parts.squares[row][col].content != BLOCK for row, col in inside) + sum(blocks)

    return max((1, 0), key=fitting)


def _number(label: str) -> int | str:
    return int(label) if re.fullmatch("[1-9][0-9]{0,5}", label) else label


def _written_style(square: Square) -> dict[str, object]:
    style = dict(square.extra.get("style", {}))
    if square.bars:
        style["barred"] = square.bars
    if square.is_circled:
        style["shapebg"] = "circle"
    if square.solution_number:
        style["mark"] = {"BR": str(square.solution_number)}
    is_marked = style.get("highlight") or isinstance(style.get("color"), int)
    if square.shade and not (is_marked and square.shade == GREY):
        style["color"] = square.shade[1:].upper()
    return style


def _written_label(square: Square) -> object:
    label: object = _number(square.label) or 0
    if square.content == BLOCK:
        label = None if square.is_missing else BLOCK
    fields = dict(square.extra.get("fields", {}))
    if style := _written_style(square):
        fields["style"] = style
    if square.is_shown:
        fields["value"] = square.content
    return {"cell": label, **fields} if fields else label


def _written_answer(square: Square) -> object:
    choices = square.extra.get("solution")
    if choices and _content(choices, "0").upper() == square.content:
        return choices
    if square.is_missing:
        return None
    return 0 if square.content == EMPTY else square.content


def _written_cells(puzzle: Crossword, cells: list[Cell]) -> list[list[int]]:
    if puzzle.runs_from_the_right:
        cells = mirrored(cells, puzzle.grid.width)
    return [[col + 1, row + 1] for row, col in cells]


def _written_clue(puzzle: Crossword, slot: Slot, gives_cells: bool) -> object:
    number = _number(puzzle.label(slot))
    words = rich.to_html(puzzle.clues.get(slot.name, ""))
    fields = dict(extras_for(puzzle, SUFFIX).clues.get(slot.name, {}))
    lengths = puzzle.enumerations.get(slot.name)
    if lengths and lengths != tidy_enumeration(str(fields.get("enumeration", ""))):
        fields["enumeration"] = lengths
    further = puzzle.further_slots(slot)
    if further:
        fields["continued"] = [
            {"direction": part.direction.capitalize(), "number": puzzle.grid.label(part)}
            for part in further
        ]
    if square := puzzle.clue_squares.get(slot.name):
        fields["location"] = _written_cells(puzzle, [square])[0]
    if gives_cells or "cells" in fields:
        cells = [cell for part in (slot, *further) for cell in part.cells]
        fields["cells"] = _written_cells(puzzle, cells)
    return {"number": number, "clue": words, **fields} if fields else [number, words]


def _written_clues(puzzle: Crossword) -> dict[str, list[object]]:
    keys = {way: way.capitalize() for way in DIRECTIONS}
    keys |= {way: f"{keys[way]}:{title}" for way, title in puzzle.headings.items() if way in keys}
    lists: dict[str, list[object]] = {key: [] for key in keys.values()}
    gives_cells = puzzle.runs_from_the_right or puzzle.grid.has_custom_labels
    needing_clues = set(slots_needing_clues(puzzle))
    for slot in puzzle.slots:
        if slot.name in puzzle.clues or slot in needing_clues:
            lists[keys[slot.direction]].append(_written_clue(puzzle, slot, gives_cells))
    for other in puzzle.other_clues:
        fields: dict[str, object] = {"number": other.label, "clue": rich.to_html(other.text)}
        if other.enumeration:
            fields["enumeration"] = other.enumeration
        if other.cells:
            fields["cells"] = _written_cells(puzzle, list(other.cells))
        lists.setdefault(keys.get(other.heading, f"Zones:{other.heading}"), []).append(fields)
    return lists


def _written_fields(puzzle: Crossword, is_for_a_book: bool) -> dict[str, object]:
    kept = dict(extras_for(puzzle, SUFFIX).puzzle)
    texts = {key: getattr(puzzle, key) for key in ALL_FIELDS}
    rest = notes_after(tidy(rich.from_html(str(kept.get("intro") or ""))), puzzle.notes)
    if rest is None:
        kept.pop("intro", None)
    else:
        texts["notes"] = rest
    if date := _YEAR_FIRST.fullmatch(puzzle.date):
        texts["date"] = f"{date[2]}/{date[3]}/{date[1]}"
    for name, answers in memory_of(puzzle, is_for_a_book).items():
        kept[f"clew:{name}"] = answers
    if puzzle.idea:
        kept[_IDEA] = puzzle.idea
    if puzzle.enumerations:
        kept["showenumerations"] = True
    if puzzle.code:
        kept["kind"] = [_CROSSWORD, _CODED]
    if puzzle.clue_squares:
        kept |= {"kind": [_ARROWWORD], "clueplacement": "blocks"}
    if puzzle.solution_cells:
        kept["answer"] = puzzle.solution_word
    return {**{key: rich.to_html(value) for key, value in texts.items() if value}, **kept}


def write(puzzle: Crossword, *, is_for_a_book: bool = False) -> str:
    grid = puzzle.grid
    squares = squares_of(puzzle, SUFFIX)
    if puzzle.runs_from_the_right:  # other programs draw the first column on the left
        mirror(squares)
    data: dict[str, object] = {
        "version": "http://ipuz.org/v2",
        "kind": [_CROSSWORD],
        **_written_fields(puzzle, is_for_a_book),
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": [list(map(_written_label, row)) for row in squares],
        "solution": [list(map(_written_answer, row)) for row in squares],
        "clues": _written_clues(puzzle),
    }
    if set("".join(grid.rows)) <= {BLOCK, EMPTY}:
        del data["solution"]
    lines = (
        f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in data.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"
