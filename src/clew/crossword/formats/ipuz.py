"""ipuz: JSON, whose text fields are HTML."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from clew import text
from clew.crossword.formats._assembly import FIELDS, Clue, assemble, from_html, unsupported
from clew.crossword.grid import BLOCK, EMPTY, Cell, check_size
from clew.crossword.puzzle import Crossword
from clew.errors import InputError


def read(source: text.Text) -> Crossword:
    content = re.sub(r"\A(\s*)\w*\((.*)\)[\s;]*\Z", r"\1\2", source.content, flags=re.DOTALL)
    try:
        return _crossword(json.loads(content, strict=False), source)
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


def _clues(lists: dict[str, Any]) -> Iterator[Clue]:
    for heading, clues in lists.items():
        direction = heading.partition(":")[0].lower()
        for clue in clues:
            if isinstance(clue, dict):
                number, words = (
                    clue.get("number", next(iter(clue.get("numbers", [""])))),
                    clue.get("clue", ""),
                )
            else:
                number, words = ("", clue) if isinstance(clue, str) else clue
            yield Clue(str(number), direction, from_html(words))


def _crossword(data: dict[str, Any], source: text.Text) -> Crossword:
    if not any("ipuz.org/crossword" in kind for kind in data["kind"]):
        raise source.error(
            f"this ipuz file is not a crossword, but {text.excerpt(str(data['kind']), 60)}"
        )
    width, height = int(data["dimensions"]["width"]), int(data["dimensions"]["height"])
    check_size(height, width)
    block, empty = str(data.get("block", "#")), str(data.get("empty", 0))
    labels, answers = data["puzzle"], data.get("solution") or [[""] * width] * height
    for key, rows in (("puzzle", labels), ("solution", answers)):
        if len(rows) != height or any(len(row) != width for row in rows):
            raise source.error(
                f"its {key} is not {width} wide and {height} high, as its dimensions say"
            )
    cells, circles, numbers, lost = (
        [[BLOCK] * width for _ in range(height)],
        [],
        dict[str, Cell](),
        set(),
    )
    for row, col in ((row, col) for row in range(height) for col in range(width)):
        own = labels[row][col] if isinstance(labels[row][col], dict) else {"cell": labels[row][col]}
        label, style, answer = own.get("cell", empty), own.get("style") or {}, answers[row][col]
        style = data.get("styles", {})[style] if isinstance(style, str) else style
        answer = answer.get("value") if isinstance(answer, dict) else answer
        if style.get("barred"):
            raise unsupported("bars")
        if label is None or block in (str(label), str(answer)):
            continue
        cells[row][col] = (
            str(answer) if answer not in (None, "", 0) else str(own.get("value", EMPTY))
        )
        if str(label) != empty:
            numbers[str(label)] = row, col
        circles += [(row, col)] * (style.get("shapebg") == "circle")
        lost |= {"shading"} if style.keys() & {"color", "highlight"} else set()
        lost |= {"letters shown in advance"} if "value" in own else set()
    if lost:
        source.warn(f"not kept: {text.listed(sorted(lost))}")
    fields = {key: from_html(str(data.get(key) or "")) for key in (*FIELDS, "intro")}
    fields["notes"] = f"{fields['intro']}\n{fields['notes']}"
    return assemble(source.name, cells, _clues(data.get("clues", {})), fields, circles, numbers)


def write(puzzle: Crossword) -> str:
    def escaped(value: str) -> str:
        return html.escape(value, quote=False).replace("\n", "<br>")

    grid = puzzle.grid
    numbers = {(slot.row, slot.col): slot.number for slot in grid.slots}

    def label(row: int, col: int) -> object:
        plain = BLOCK if grid.rows[row][col] == BLOCK else numbers.get((row, col), 0)
        return (
            {"cell": plain, "style": {"shapebg": "circle"}}
            if (row, col) in puzzle.circles
            else plain
        )

    data: dict[str, object] = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{key: escaped(getattr(puzzle, key)) for key in FIELDS if getattr(puzzle, key)},
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": [[label(row, col) for col in range(grid.width)] for row in range(grid.height)],
        "solution": [[0 if cell == EMPTY else cell for cell in row] for row in puzzle.cells],
        "clues": {
            direction.capitalize(): [
                [slot.number, escaped(puzzle.clues.get(slot.name, ""))]
                for slot in puzzle.slots
                if slot.direction == direction
            ]
            for direction in ("across", "down")
        },
    }
    if set(str(grid)) <= {BLOCK, EMPTY, "\n"}:
        del data["solution"]
    lines = (
        f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in data.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"
