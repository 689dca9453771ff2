"""Mazes in the table of kinds."""

import re
from collections.abc import Hashable

import numpy as np

from clew import maze
from clew.draw import Picture
from clew.errors import InputError
from clew.jit import Array
from clew.maze.formats import from_bytes
from clew.maze.formats.state import of_state
from clew.maze.generate import ALGORITHMS, DIFFICULTIES, size_for, size_for_mask, size_within
from clew.maze.kind._examples import example, ornament
from clew.maze.marks import WORD_BAND, Words
from clew.maze.model import Puzzle, as_maze
from clew.maze.tiling import SHAPES
from clew.publishing.items import Figure, Item
from clew.publishing.kind import (
    COUNT,
    Between,
    Field,
    Form,
    Kind,
    NewPuzzles,
    Order,
    Several,
    how_many,
    named,
    one_file,
)
from clew.publishing.style import Style
from clew.publishing.turning import least_image
from clew.records import Record

MAX_SIDE = 200
USUAL_SIDE = 20
MOST_RATED = (2 * MAX_SIDE + 1) ** 2  # tiles; a larger maze counts as harder than any of those

DETAIL = 1.75  # a passage may be as narrow as the least text, over this
WORD_SHARE = 0.45  # of their band: the usual size of the words at the ends
OFF_A_TIE = 0.00137 + 0.00137j  # so that no point lies halfway between two roundings


def _item_of(subject: Puzzle, style: Style) -> Item:
    route = maze.solve(subject)
    if not len(route.path):
        raise InputError("this maze has no way out")
    drawn = route.maze
    words = Words(*map(style.say, ("start", "finish", "start_inside", "finish_inside")))
    answer = Figure.of(lambda least: drawn.for_print(route.path, None), DETAIL * drawn.corridor)
    band = WORD_BAND * max(answer.width, answer.height)
    is_rated = route.tried.size <= MOST_RATED and not drawn.is_pixels

    def draw(least: float) -> Picture:
        return drawn.for_print(route.path, words, max(least, WORD_SHARE * band))

    return Item(
        figure=Figure.of(draw, min(answer.detail, band)),
        answer=answer,
        play=lambda has_answers: {"kind": "maze", **drawn.layout(), "mayReveal": has_answers},
        difficulty=(maze.rate(subject).score if is_rated else route.tried.size,),
    )


def _size(value: object) -> tuple[int, int]:
    """A plan's size as rows and columns."""
    if found := re.fullmatch(r"(\d{1,3})(?: ?[x×] ?(\d{1,3}))?", str(value).lower()):
        rows, cols = int(found[1]), int(found[2] or found[1])
        if 1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE:
            return rows, cols
    raise ValueError(f'a size such as "20x15", up to {MAX_SIDE} a side')


def _size_of(recipe: Record, mask: Array | None) -> tuple[int, ...]:
    """A mask keeps its proportions, within any size that is given."""
    shape = recipe.get("shape", "square")
    size: tuple[int, int] | None = recipe.get("size")
    side = DIFFICULTIES[recipe["difficulty"]][1] if "difficulty" in recipe else USUAL_SIDE
    if size and shape == "circle":
        return size[:1]
    if mask is None:
        return size or size_for(shape, side)
    return size_within(shape, mask, size) if size else size_for_mask(shape, mask, side)


def _make(order: Order) -> NewPuzzles:
    recipe = order.recipe
    mask = None
    if "mask" in recipe:
        mask = order.read(maze.read_mask, order.path(recipe["mask"]), encoding=order.encoding)
    size = _size_of(recipe, mask)
    options = order.options("algorithm", "braid", "shape", "difficulty")
    return NewPuzzles(
        maze.generate(*size, mask=mask, seed=seed, **options) for seed in order.seeds()
    )


def _recipe_of(subject: Puzzle) -> Record:
    made = as_maze(subject)
    if isinstance(made, maze.TiledMaze):
        return {"shape": made.shape, "size": "x".join(map(str, made.tiling.size))}
    assert isinstance(made, maze.Maze)
    rows, cols = (min(max(side // 2, 2), MAX_SIDE) for side in made.walls.shape)
    return {"size": f"{rows}x{cols}"}


def _fingerprint(subject: Puzzle) -> Hashable:
    """Its least image. A tiling may turn by any twelfth of a circle, so its passages are taken as
    complex numbers."""
    made = as_maze(subject)
    if isinstance(made, maze.Maze):
        return least_image(made.walls)
    assert isinstance(made, maze.TiledMaze)
    centres = made.cells @ (1, 1j)
    middles = centres[made.passages].mean(axis=1) - centres.mean()
    turns = np.exp(2j * np.pi * np.arange(12) / 12)
    images = (side * turn for side in (middles, middles.conj()) for turn in turns)
    return min(bytes(np.sort(np.round(image + OFF_A_TIE, 2)) + 0) for image in images)


def _keys(values: Record) -> Record:
    count = values["count"]
    shape = values["shape"]
    if shape == "every" or values["isGraded"]:
        shapes = list(SHAPES) if shape == "every" else shape
        return {"count": count, "shape": shapes, "difficulty": list(DIFFICULTIES)}
    tallness = 0.7 if values["perPage"] == "2" else 1.3
    growth = values["largest"] - values["smallest"]
    sizes = []
    for at in range(count):
        width = int(values["smallest"] + growth * at / max(count - 1, 1) + 0.5)
        rings = max(2, (width + 1) // 2)
        sizes.append(str(rings) if shape == "circle" else f"{int(tallness * width + 0.5)}x{width}")
    return {"count": count, "shape": shape, "size": sizes}


_BY_GRADE = {"shape": "every", "isGraded": True}
_FORM = Form(
    name="New mazes",
    fields={
        "count": how_many(4),
        "smallest": Field("From a width of", 12, range=(3, 100), unless=_BY_GRADE),
        "largest": Field("Rising to", 24, range=(3, 100), unless={**_BY_GRADE, "count": 1}),
        "shape": Field("Shape", "square", [*named(SHAPES), ("every", "All, easy to expert")]),
        "isGraded": Field(
            "From easy to expert, in place of those widths", False, unless={"shape": "every"}
        ),
    },
    keys=_keys,
)

MAZE = Kind(
    types=(maze.AnyMaze, maze.Route),
    item_of=_item_of,
    per_page=1,
    read=lambda *file: iter([(from_bytes(*file), None)]),
    writers={".txt": lambda puzzle: f"{puzzle}\n"},
    of_state=of_state,
    make=_make,
    form=_FORM,
    fingerprint=_fingerprint,
    example=example,
    ornament=ornament,
    stages=("size", "difficulty"),
    turns=("shape", "mask"),
    grade_key="difficulty",
    always_shows_grade=True,
    recipe_of=_recipe_of,
    keys={
        "count": COUNT,
        "size": Several(_size),
        "shape": Several(SHAPES),
        "difficulty": Several(DIFFICULTIES),
        "algorithm": ALGORITHMS,
        "braid": Between(0, 1),
        "mask": Several(one_file),
    },
)
