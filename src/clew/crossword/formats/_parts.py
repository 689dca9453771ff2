"""What a reader finds in a file, before it is made into a crossword; and its way back out."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from clew.crossword.grid import BLOCK, EMPTY, Cell, beyond
from clew.crossword.puzzle import Crossword, Extras
from clew.errors import InputError
from clew.text import rich

GREY = "#d9d9d9"  # for shading that is given no colour


@dataclass
class Square:
    content: str = EMPTY  # BLOCK, EMPTY, a letter or a rebus
    label: str = ""
    bars: str = ""  # the sides that have one, of T, R, B and L
    shade: str = ""
    is_circled: bool = False
    is_missing: bool = False
    is_shown: bool = False
    solution_number: int = 0  # its place in the solution word
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass
class Clue:
    heading: str  # "across", "down", or the file's own for any other list
    label: str  # such as `2`, or `2,9` if it is linked
    text: str
    enumeration: str = ""
    cells: list[Cell] = field(default_factory=list)
    continued: list[tuple[str, str]] = field(default_factory=list)  # labels and directions
    answer: str = ""
    square: Cell | None = None  # that it is printed in, in an arrowword
    is_loose: bool = False  # its list is in an order of its own, so it is tied to no slot
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass
class Parts:
    """A file's content. `names` says in words what is in the extras, or was not even kept there."""

    name: str | None
    suffix: str
    squares: list[list[Square]]
    clues: list[Clue] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    memory: dict[str, list[str]] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    extra: dict[str, Any] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    is_arrowword: bool = False
    is_coded: bool = False  # so that its squares' labels are its letters' numbers
    unshown: set[str] = field(default_factory=set)  # what a solver may need, but is not drawn


def variety(kind: str) -> InputError:
    """The refusal of a puzzle that is not an ordinary crossword."""
    return InputError(f"this is {kind}, which Clew cannot represent")


def tidy(value: str) -> str:
    """Text that is composed and trimmed, with no no-break space or control character but the
    newline."""
    runs = []
    for run in rich.runs_of(value):
        text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", run.text))
        text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f\xa0\ud800-\udfff\ufffe\uffff]", " ", text)
        runs.append(run._replace(text=text))
    return rich.trimmed(rich.of_runs(runs))


def tidy_enumeration(written: str) -> str:
    """An enumeration with commas between its words and no brackets: `3 5` is `3,5`."""
    return re.sub(r"(?<=\d)[ ,]+(?=\d(?!\d* words))", ",", tidy(written).strip("() "))


def colour_of(written: object) -> str | None:
    """`#rrggbb`, if this is a colour in three or six hex digits."""
    found = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", str(written).strip().lower())
    if not isinstance(written, str) or found is None:
        return None
    digits = found[1]
    if len(digits) == 3:
        digits = "".join(2 * digit for digit in digits)
    return f"#{digits}"


def is_usual_colour(colour: str, square: Square) -> bool:
    """Whether a square would be this colour anyway."""
    return colour == ("#000000" if square.content == BLOCK and not square.is_missing else "#ffffff")


def extras_for(puzzle: Crossword, suffix: str) -> Extras:
    """What a puzzle kept from a file of this format, if it came from one."""
    return puzzle.extras if puzzle.extras.suffix == suffix else Extras()


def squares_of(puzzle: Crossword, suffix: str) -> list[list[Square]]:
    """A puzzle's squares, for a writer. Each bar is on the square after it, at the top or left."""
    kept = extras_for(puzzle, suffix).squares
    squares = [[Square(content) for content in row] for row in puzzle.cells]
    for row, line in enumerate(squares):
        for col, square in enumerate(line):
            square.label = puzzle.grid.labels.get((row, col), "")
            square.shade = puzzle.shading.get((row, col), "")
            square.is_circled = (row, col) in puzzle.circles
            square.is_missing = (row, col) in puzzle.missing and square.content == BLOCK
            square.is_shown = (row, col) in puzzle.shown and square.content not in (BLOCK, EMPTY)
            square.extra = dict(kept.get((row, col), {}))
    for (row, col), number in puzzle.code_numbers.items() if suffix in (".ipuz", ".jpz") else ():
        squares[row][col].label = str(number)
    for number, (row, col) in enumerate(puzzle.solution_cells, 1):
        squares[row][col].solution_number = number
    for bar in sorted(puzzle.grid.bars):
        row, col = beyond(bar)
        squares[row][col].bars += "L" if bar[2] == "right" else "T"
    return squares


def mirror(squares: list[list[Square]]) -> None:
    """Turn the squares left to right."""
    for line in squares:
        line.reverse()
        for square in line:
            square.bars = square.bars.translate(str.maketrans("LR", "RL"))


def mirrored(cells: list[Cell], width: int) -> list[Cell]:
    return [(row, width - 1 - col) for row, col in cells]


def notes_after(opening: str, notes: str) -> str | None:
    """The rest of some notes, if they still start with the lines that a file had apart."""
    if not opening or not f"{notes}\n".startswith(f"{opening}\n"):
        return None
    return rich.trimmed(rich.cut(notes, len(opening), len(notes)))
