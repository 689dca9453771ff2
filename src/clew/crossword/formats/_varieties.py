"""What makes a file's crossword an arrowword or a codeword, or gives it a solution word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from clew import text
from clew.crossword.arrowword.squares import clue_squares_for, square_before
from clew.crossword.formats._parts import Clue, Square
from clew.crossword.grid import BLOCK, EMPTY, Cell, Grid, Slot
from clew.crossword.puzzle import Crossword, can_hold_clue, shown_letters
from clew.errors import InputError, warn
from clew.messages import Index, Message
from clew.words.spelling import spell_answer


def _place(cell: Cell) -> Message:
    return Message("row ", Index(cell[0]), ", column ", Index(cell[1]))


def _pointed_at(grid: Grid, clue: Clue, homes: set[Cell | None]) -> Iterator[Slot]:
    """The slots that a clue may be for, by its square. An arrow bends only where it must."""
    for slot in grid.slots:
        before = square_before(slot)
        if clue.square and abs(clue.square[0] - slot.row) + abs(clue.square[1] - slot.col) == 1:
            runs_its_way = clue.heading not in ("across", "down") or clue.heading == slot.direction
            answer = spell_answer(clue.answer or str(clue.extra.get("answer", "")))
            is_its_answer = not (answer and grid.is_full(slot)) or answer == grid.answer(slot)
            if runs_its_way and is_its_answer and (before == clue.square or before not in homes):
                yield slot


def aim_arrows(grid: Grid, clues: Sequence[Clue]) -> None:
    """Give its cells to each clue that has only a square to say which answer it is for."""
    homes = {clue.square for clue in clues}
    aimless = [clue for clue in clues if clue.square and not (clue.cells or clue.label)]
    choices = [set(_pointed_at(grid, clue, homes)) for clue in aimless]
    for _ in aimless:
        settled = set[Slot]().union(*(slots for slots in choices if len(slots) == 1))
        choices = [slots if len(slots) == 1 else slots - settled for slots in choices]
    for clue, slots in zip(aimless, choices, strict=True):
        if len(slots) != 1 and clue.square:
            cause = f"it is not clear which answer {text.excerpt(clue.text)} is the clue to, at "
            raise InputError(
                Message(cause, _place(clue.square)), hint="give it its cells or its answer"
            )
        clue.cells = slots.pop().cells


def with_clue_squares(puzzle: Crossword, placed: Mapping[str, Clue], name: str | None) -> Crossword:
    """An arrowword. If its file does not say where the clues are, they take the usual squares."""
    stated = {slot: clue.square for slot, clue in placed.items() if clue.square}
    grid = puzzle.grid
    squares = {
        slot: square
        for slot, square in stated.items()
        if can_hold_clue(grid, square, grid.slot(slot))
    }
    if astray := sorted(stated.keys() - squares.keys()):
        warn(f"{name}: no arrow reaches {text.listed(astray)}, whose clues will be under the grid")
    return replace(puzzle, clue_squares=squares if stated else clue_squares_for(grid))


def as_coded(puzzle: Crossword, numbers: Mapping[Cell, str], name: str | None) -> Crossword:
    """A codeword whose squares have these numbers. A letter that is shown is shown everywhere."""
    rows = puzzle.grid.rows
    if puzzle.rebus or any(EMPTY in row for row in rows):
        raise InputError("this codeword does not have its solution, with one letter to a square")
    letters: dict[int, str] = {}
    for row, col in sorted(puzzle.grid.open_cells()):
        number, letter = numbers.get((row, col), ""), rows[row][col]
        if not number.isdecimal() or len(number) > 3:
            raise InputError(Message("this codeword has no number at ", _place((row, col))))
        if (
            letters.setdefault(int(number), letter) != letter
            or [*letters.values()].count(letter) > 1
        ):
            cause = f"a codeword has one number for each letter, unlike {number} and {letter} at "
            raise InputError(Message(cause, _place((row, col))))
    if sorted(letters) != list(range(1, len(letters) + 1)):
        warn(f"{name}: its letters are numbered anew, from 1 to {len(letters)}")
    given = shown_letters(puzzle)
    shown = [(row, col) for row, col in puzzle.grid.open_cells() if rows[row][col] in given]
    code = "".join(letters[number] for number in sorted(letters))
    return replace(puzzle, code=code, shown=frozenset(shown))


def solution_cells_in(squares: Mapping[Cell, Square]) -> tuple[Cell, ...]:
    """In the order of their numbers. Where several have one number, the first will do."""
    cells: dict[int, Cell] = {}
    for cell, square in squares.items():
        if square.solution_number and square.content != BLOCK:
            cells.setdefault(square.solution_number, cell)
    return tuple(cells[number] for number in sorted(cells))
