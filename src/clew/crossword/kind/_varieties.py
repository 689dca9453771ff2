"""A codeword, a fill-in and an arrowword, as what the pages need of them."""

from functools import partial
from itertools import groupby
from typing import Any

from clew.crossword import Crossword, Slot
from clew.crossword.arrowword.room import FRAME, SQUARE, side_on_paper
from clew.crossword.arrowword.setting import Page, Setter, hyphenation_of
from clew.crossword.banks import alphabet_of
from clew.crossword.picture import arrowword
from clew.crossword.picture.boxes import GAP
from clew.crossword.picture.grid import CELL
from clew.draw import Label, Line, Paths, Shape, faces
from clew.draw.typeset import width_of
from clew.publishing.items import Figure, Paragraph
from clew.publishing.style import Style
from clew.words.spelling import alphabetical

LEAST_ON_A_SCREEN = 4.5  # where the current clue is also shown large
ROWS_BELOW = 2  # for a solution word's boxes, and any name line or long clue


def variety_of(puzzle: Crossword) -> str:
    if puzzle.code:
        return "codeword"
    if puzzle.clue_squares:
        return "arrowword"
    return "fill-in" if puzzle.is_fill_in else ""


def arrowword_figure(puzzle: Crossword, page: Page, style: Style) -> Figure:
    """The boxes of a solution word go down its side, if they would make its squares too small."""
    rows, cols = puzzle.grid.height, puzzle.grid.width
    side = min(side_on_paper(rows, cols, style), SQUARE)
    has_room_below = side_on_paper(rows + ROWS_BELOW, cols, style) >= side
    has_room_beside = style.text_width - FRAME - cols * side >= CELL + GAP
    is_short = len(puzzle.solution_cells) * CELL <= rows * SQUARE
    is_beside = not has_room_below and has_room_beside and is_short
    draw = partial(arrowword.drawn, puzzle, page, has_boxes_beside=is_beside)
    return Figure.of(lambda least: draw(), page.smallest)


def _drawn_on_a_screen(shape: Shape) -> dict[str, Any]:
    """A line of text has its width, so that it fits its square in whichever font a browser has."""
    if isinstance(shape, Label):
        width = width_of(shape.text, shape.size, False, faces.BOOK)
        x, y, size, width = (round(each, 1) for each in (shape.x, shape.y, shape.size, width))
        return {"text": str(shape.text), "x": x, "y": y, "size": size, "width": width}
    assert isinstance(shape, Line | Paths)
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
    return {"points": points, "isFilled": isinstance(shape, Paths)}


def arrows_on_a_screen(puzzle: Crossword, language: str = "en") -> dict[str, Any]:
    """What a board draws over an arrowword's squares, and which slots each clue square has."""
    page = Setter(hyphenation_of(puzzle, language), faces.BOOK, LEAST_ON_A_SCREEN).page(puzzle)
    slots = puzzle.slots
    return {
        "side": SQUARE,
        "shapes": list(map(_drawn_on_a_screen, arrowword.overlay(puzzle, page))),
        "squares": {
            f"{row},{col}": list(map(slots.index, square.slots))
            for (row, col), square in page.squares.items()
        },
        "listed": list(map(slots.index, page.listed)),
        "labels": [[*cell, label] for cell, label in arrowword.labels_on(puzzle, page).items()],
    }


def code_on_a_screen(puzzle: Crossword) -> dict[str, Any]:
    return {"size": len(puzzle.code), "alphabet": list(alphabet_of(puzzle))}


def in_list_order(words: dict[Slot, str]) -> list[Slot]:
    return sorted(words, key=lambda slot: (slot.length, alphabetical(words[slot])))


def by_length(words: dict[Slot, str]) -> list[tuple[int, list[str]]]:
    """Some slots' words, in the order of the alphabet under each length."""
    groups = groupby(in_list_order(words), lambda slot: slot.length)
    return [(length, [words[slot] for slot in alike]) for length, alike in groups]


def fill_in_lists(words: dict[Slot, str], style: Style) -> list[tuple[str, list[Paragraph]]]:
    """A word to a line, to be ticked off."""
    return [
        (style.say("letters", length), [("", word) for word in alike])
        for length, alike in by_length(words)
    ]
