"""Mazes in the table of kinds."""

import re
from collections.abc import Iterator
from itertools import cycle

from clew import maze
from clew.draw import Picture
from clew.errors import InputError
from clew.maze.formats import from_bytes
from clew.maze.formats.state import of_state
from clew.maze.generate import ALGORITHMS, DIFFICULTIES, Difficulty, size_for
from clew.maze.marks import WORD_BAND
from clew.maze.model import Puzzle
from clew.maze.tiling import SHAPES
from clew.publishing.items import Figure, Item
from clew.publishing.kind import (
    COUNT,
    Between,
    Field,
    Form,
    Kind,
    Order,
    SectionItems,
    Several,
    how_many,
    named,
)
from clew.publishing.style import Style
from clew.records import Record

MAX_SIDE = 200
USUAL_SIDE = 20
MOST_RATED = (2 * MAX_SIDE + 1) ** 2  # tiles; a larger maze counts as harder than any of those

DETAIL = 1.75  # a passage may be as narrow as the least text, over this
WORD_SHARE = 0.45  # of their band: the usual size of the words at the ends


def _item_of(subject: Puzzle, style: Style, difficulty: Difficulty | None = None) -> Item:
    route = maze.solve(subject)
    if not len(route.path):
        raise InputError("this maze has no way out")
    drawn = route.maze
    words = style.say("start"), style.say("finish")
    answer = Figure.of(lambda least: drawn.for_print(route.path, None), DETAIL * drawn.corridor)
    band = WORD_BAND * max(answer.width, answer.height)
    is_rated = route.tried.size <= MOST_RATED and not drawn.is_pixels

    def draw(least: float) -> Picture:
        return drawn.for_print(route.path, words, max(least, WORD_SHARE * band))

    return Item(
        figure=Figure.of(draw, min(answer.detail, band)),
        answer=answer,
        play=lambda has_answers: {"kind": "maze", **drawn.layout(), "mayReveal": has_answers},
        label=style.say(difficulty) if difficulty else "",
        difficulty=(maze.rate(subject).score if is_rated else route.tried.size,),
    )


def _size(value: object) -> tuple[int, int]:
    """A plan's size as rows and columns."""
    if found := re.fullmatch(r"(\d{1,3})(?: ?[x×] ?(\d{1,3}))?", str(value).lower()):
        rows, cols = int(found[1]), int(found[2] or found[1])
        if 1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE:
            return rows, cols
    raise ValueError(f'a size such as "20x15", up to {MAX_SIDE} a side')


def _size_of(
    size: tuple[int, int] | None, shape: str, difficulty: Difficulty | None
) -> tuple[int, ...]:
    if size is None:
        return size_for(shape, DIFFICULTIES[difficulty][1] if difficulty else USUAL_SIDE)
    return size[:1] if shape == "circle" else size


def _make(order: Order) -> SectionItems:
    """Each key that lists several values shares the count among them. Shapes take turns."""
    section = order.section
    count = section.get(
        "count", max(len(section.get(key, [0])) for key in ("size", "difficulty", "shape"))
    )
    counted = order._replace(section={**section, "count": count})
    sizes, difficulties = (
        [value for value, share in counted.stages(key) for _ in range(share)]
        for key in ("size", "difficulty")
    )
    options = order.options("algorithm", "braid")
    if "mask" in section:
        options["mask"] = maze.read_mask(order.folder / section["mask"], encoding=order.encoding)

    def items() -> Iterator[Item]:
        for size, difficulty, shape in zip(
            sizes, difficulties, cycle(section.get("shape", ["square"]))
        ):
            dimensions = _size_of(size, shape, difficulty)
            made = maze.generate(
                *dimensions, shape=shape, difficulty=difficulty, seed=order.new_seed(), **options
            )
            yield _item_of(made, order.style, difficulty)

    return SectionItems(size=count, items=items())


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
    write=str,
    of_state=of_state,
    make=_make,
    form=_FORM,
    keys={
        "count": COUNT,
        "size": Several(_size),
        "shape": Several(SHAPES),
        "difficulty": Several(DIFFICULTIES),
        "algorithm": ALGORITHMS,
        "braid": Between(0, 1),
        "mask": str,
    },
)
