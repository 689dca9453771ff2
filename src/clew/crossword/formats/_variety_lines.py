"""The lines in which a text file says what its drawing and its clues cannot.

Codeword letters: ZEBRAQ...         in the order of their numbers
Starting letters: A E
Shown squares: 0,0 4,2
Clue squares: 1D left, 7A above     an arrowword's, but for those with straight arrows
Solution squares: 3,4 0,1 8,8
"""

import re
from dataclasses import replace

from clew import text
from clew.crossword.arrowword.squares import square_before
from clew.crossword.grid import Cell
from clew.crossword.puzzle import Crossword, can_hold_clue, shown_letters
from clew.errors import InputError, blaming
from clew.pasted import Lines

_CELLS = r"\d{1,3} ?, ?\d{1,3}(?:[ ;]+\d{1,3} ?, ?\d{1,3})*"
_FORMS = {
    "codeword letters": r"[^\W\d_]{2,}",
    "starting letters": r"[^\W\d_](?:[, ]+[^\W\d_])*",
    "shown squares": _CELLS,
    "clue squares": r"straight|\d+[AD] [a-z -]+(?:, *\d+[AD] [a-z -]+)*",
    "solution squares": _CELLS,
    "idea for the key": ".+",
}
_SIDES = {
    "left": (0, -1),
    "right": (0, 1),
    "above": (-1, 0),
    "below": (1, 0),
    "above-left": (-1, -1),
    "above-right": (-1, 1),
    "below-left": (1, -1),
    "below-right": (1, 1),
}
_APART = "apart"  # a clue that is in no square
Stated = dict[str, tuple[int, str]]  # by its name, each line's number and its value


def without_variety(source: text.Text, lines: Lines) -> tuple[Lines, Stated]:
    """The other lines, and what these say."""
    others = []
    stated = {}
    for number, line in lines:
        name, _, value = text.plain(line).strip().partition(":")
        if name.lower() == "idea for the key":  # whose words stay as they are
            value = line.partition(":")[2]
        form = _FORMS.get(name.lower())
        if form and re.fullmatch(form, value.strip(), re.I):
            stated[name.lower()] = number, value.strip()
            continue
        if form:
            fault = f"line {number} does not give the {name.lower()} as Clew writes them"
            source.warn(f"{fault}, so it is taken for text")
        others.append((number, line))
    return others, stated


def _cells(written: str) -> list[Cell]:
    return [(int(row), int(col)) for row, col in re.findall(r"(\d+) ?, ?(\d+)", written)]


def _clue_squares(puzzle: Crossword, written: str) -> dict[str, Cell]:
    grid = puzzle.grid
    straight = {slot.name: square_before(slot) for slot in grid.slots}
    squares = {
        name: square
        for name, square in straight.items()
        if can_hold_clue(grid, square, grid.slot(name))
    }
    for name, side in re.findall(r"(\d+[AD]) +([a-z-]+)", written, re.I):
        slot = grid.slot(name)
        if side.lower() == _APART:
            squares.pop(slot.name, None)
        elif step := _SIDES.get(side.lower()):
            squares[slot.name] = slot.row + step[0], slot.col + step[1]
        else:
            raise InputError(f"a clue is {text.listed([*_SIDES, _APART], last='or')}, not {side!r}")
    return squares


def _with_line(puzzle: Crossword, name: str, value: str) -> Crossword:
    if name == "codeword letters":
        return replace(puzzle, code=value.upper())
    if name == "starting letters":
        rows = puzzle.grid.rows
        cells = [
            (row, col) for row, col in puzzle.grid.open_cells() if rows[row][col] in value.upper()
        ]
        return replace(puzzle, shown=frozenset(cells))
    if name == "idea for the key":
        return replace(puzzle, idea=value)
    if name == "shown squares":
        return replace(puzzle, shown=frozenset(_cells(value)))
    if name == "clue squares":
        return replace(puzzle, clue_squares=_clue_squares(puzzle, value))
    return replace(puzzle, solution_cells=tuple(_cells(value)))


def with_variety(puzzle: Crossword, stated: Stated, file: str | None) -> Crossword:
    for name, (number, value) in stated.items():
        with blaming(file, number):
            puzzle = _with_line(puzzle, name, value)
    return puzzle


def _bent_arrows(puzzle: Crossword) -> str:
    names = {step: side for side, step in _SIDES.items()}
    parts = []
    for slot in puzzle.slots:
        square = puzzle.clue_squares.get(slot.name)
        if square is None:
            parts.append(f"{slot.name} {_APART}")
        elif square != square_before(slot):
            parts.append(f"{slot.name} {names[square[0] - slot.row, square[1] - slot.col]}")
    return ", ".join(parts) or "straight"


def variety_lines(puzzle: Crossword) -> list[str]:
    starters = sorted(shown_letters(puzzle))
    shown = " ".join(f"{row},{col}" for row, col in sorted(puzzle.shown))
    values = {
        "Codeword letters": puzzle.code,
        "Starting letters": " ".join(starters) if puzzle.code else "",
        "Shown squares": "" if puzzle.code else shown,
        "Clue squares": _bent_arrows(puzzle) if puzzle.clue_squares else "",
        "Solution squares": " ".join(f"{row},{col}" for row, col in puzzle.solution_cells),
        "Idea for the key": puzzle.idea,
    }
    return [f"{name}: {value}" for name, value in values.items() if value]
