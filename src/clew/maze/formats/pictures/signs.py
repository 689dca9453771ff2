"""The signs on a page that say which end is which: coloured marks, arrows, dots and words."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from clew.jit import Array
from clew.maze.formats.pictures.light import Inks
from clew.maze.formats.pictures.page import Page
from clew.maze.formats.pixels import dilate, is_round, label
from clew.maze.model import Cell

Role = Literal["start", "goal"]
WORDS: dict[str, Role] = {
    **dict.fromkeys(["Start", "Begin", "In", "S"], "start"),
    **dict.fromkeys(["End", "Finish", "Exit", "Goal", "Out", "E", "F"], "goal"),
}
LETTERINGS = Path(__file__).with_name("letterings.png")  # a row for each of those words
LETTERING = (240, 70)  # the width and height of each cell there
STAMP = (24, 10)  # the width and height at which a word is compared with each lettering
LEAST_LIKENESS = 0.62
MOST_SIGNS = 60
LETTER_GAP = 0.16  # of a corridor: half the widest space within a word


class Sign(NamedTuple):
    """Something drawn that may show an end. An arrow's role depends on the gap that it is at."""

    name: str
    role: Role | None
    pixels: Array  # a row and a column for each
    has_colour: bool = False  # so that it may be only a decoration

    @property
    def middle(self) -> Cell:
        row, col = (self.pixels.min(axis=0) + self.pixels.max(axis=0)) // 2
        return int(row), int(col)

    def distance_to(self, cell: Cell) -> float:
        return float(np.hypot(*(self.pixels - cell).T).min())


def _stamp(pixels: Array) -> Array:
    """A shape at one small size, scaled so that its dot product with another is their likeness."""
    from PIL import Image

    small = Image.fromarray(pixels.astype(np.float32)).resize(STAMP, Image.Resampling.BILINEAR)
    values: Array = np.asarray(small).ravel() - np.asarray(small).mean()
    scaled: Array = values / max(float(np.linalg.norm(values)), 1e-9)
    return scaled


@cache
def _stamps() -> list[tuple[str, float, Array]]:
    """Each word in some usual letterings, with its width over its height."""
    from PIL import Image

    sheet = Image.open(LETTERINGS)
    width, height = LETTERING
    stamps = []
    for row, word in enumerate(WORDS):
        for left in range(0, sheet.width, width):
            cell = sheet.crop((left, row * height, left + width, (row + 1) * height))
            pixels = np.asarray(cell.crop(cell.getbbox())) > 127
            stamps.append((word, pixels.shape[1] / pixels.shape[0], _stamp(pixels)))
    return stamps


def _word_in(pixels: Array) -> str | None:
    if min(pixels.shape) < 5:
        return None
    stamp = _stamp(pixels)
    aspect = pixels.shape[1] / pixels.shape[0]
    alike = [
        (float(lettering @ stamp), word)
        for word, usual, lettering in _stamps()
        if abs(math.log(aspect / usual)) < 0.3
    ]
    likeness, word = max(alike, default=(0, ""))
    return word if likeness >= (LEAST_LIKENESS if len(word) > 2 else 0.8) else None


def _groups(pixels: Array, corridor: int) -> Iterator[tuple[Array, Array]]:
    """Each group of components that stand close together: within its own box, and where it is."""
    groups = label(dilate(pixels, max(1, round(LETTER_GAP * corridor))))
    for number in np.argsort(-groups.areas, kind="stable")[:MOST_SIGNS].tolist():
        top, left, bottom, right = groups.boxes[number]
        places = np.argwhere(groups.mask(number) & pixels[top:bottom, left:right])
        places += (top, left)
        if number and len(places) >= min(corridor, 9):
            low = places.min(axis=0)
            shape = np.zeros(places.max(axis=0) - low + 1, bool)
            shape[tuple((places - low).T)] = True
            yield shape, places


def _is_connected(pixels: Array) -> bool:
    return bool(label(pixels).areas.max() > 0.9 * pixels.sum())


def _inked(shape: Array, places: Array) -> Sign | None:
    is_solid = _is_connected(shape)
    if is_solid and is_round(shape):
        if shape[len(shape) // 2, shape.shape[1] // 2]:
            return Sign("the dot", "start", places)
        return Sign("the ring", "goal", places)
    if word := _word_in(shape):
        name = f"the word {word}" if len(word) > 1 else f"the {word}"
        return Sign(name, WORDS[word], places)
    return Sign("the arrow", None, places) if is_solid else None


def _coloured(colour: str, role: Role, pixels: Array, corridor: int) -> Iterator[Sign]:
    """The signs of one colour. Where two marks have it and neither is round, they may be arrows."""
    marks = []
    for shape, places in _groups(pixels, corridor) if pixels.any() else ():
        if _is_connected(shape):
            marks.append((shape, places))
        elif word := _word_in(shape):
            yield Sign(f"the word {word}", WORDS[word], places)
    are_arrows = len(marks) == 2 and not any(is_round(shape) or shape.all() for shape, _ in marks)
    for _, places in marks:
        if are_arrows:
            yield Sign(f"the {colour} arrow", None, places)
        else:
            yield Sign(f"the {colour} mark", role, places, has_colour=True)


def signs_on(page: Page, inks: Inks) -> list[Sign]:
    """The coloured signs, and then those in ink. Anything much larger than a corridor is none."""
    signs: list[Sign | None] = [
        *_coloured("green", "start", inks.green, page.corridor),
        *_coloured("red", "goal", inks.red, page.corridor),
    ]
    if page.others.any():
        signs += (_inked(*group) for group in _groups(page.others, page.corridor))
    longest = max(5 * page.corridor, max(page.walls.shape) / 5)
    return [sign for sign in signs if sign and np.ptp(sign.pixels, axis=0).max() <= longest]


def blue_marks(page: Page, inks: Inks) -> list[Sign]:
    """These may stand for either end, where nothing else does."""
    return list(_coloured("blue", "start", inks.blue, page.corridor))


def points_at(arrow: Sign, inside: Cell) -> bool | None:
    """Whether an arrow points towards a place, or away; None if it has no head.

    A head tapers from its widest part towards the tip, and drops at once on its other side.
    """
    offset = np.subtract(inside, arrow.middle)
    axis = int(np.abs(offset).argmax())
    along = arrow.pixels[:, axis] - arrow.pixels[:, axis].min()
    widths = np.bincount(along)
    reach = max(2, int(widths.max()) // 3)
    padded = np.pad(widths, reach)
    widest = int(padded.argmax())
    before = int(padded[widest - reach : widest].sum())
    after = int(padded[widest + 1 : widest + reach + 1].sum())
    if min(before, after) > 0.75 * max(before, after) or widths[0] == widths[-1] == widths.max():
        return None
    return (after > before) == bool(offset[axis] > 0)
