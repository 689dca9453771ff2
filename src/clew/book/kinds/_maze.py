"""Mazes in a book."""

import base64
import re
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from clew import maze
from clew.book.items import COUNT, Between, Figure, Item, Kind, Order, Several, Supply, blaming
from clew.book.style import Style
from clew.draw import Picture
from clew.errors import InputError
from clew.maze.ends import known_ends
from clew.maze.formats import from_bytes
from clew.maze.generate import ALGORITHMS, DIFFICULTIES, size_for
from clew.maze.grid import is_thin, tile_of
from clew.maze.outline import layout_of
from clew.maze.picture import corridor_of, for_print
from clew.maze.tiled_picture import WORD_BAND
from clew.maze.tiling import SHAPES

MAX_SIDE = 200
USUAL_SIDE = 20
MOST_RATED = (2 * MAX_SIDE + 1) ** 2  # tiles; a larger maze counts as harder than any of those

DETAIL = 1.75  # a passage may be as narrow as the least text, over this
WORD_SHARE = 0.45  # of their band: the usual size of the words at the ends


def _play(route: maze.Route, has_answers: bool) -> dict[str, Any]:
    """The walls as bits in base64, row after row, and the ends as tiles. The page finds the way."""
    subject = route.maze
    if isinstance(subject, maze.TiledMaze):
        return {"kind": "maze", "layout": layout_of(subject), "mayReveal": has_answers}
    return {
        "kind": "maze",
        "size": subject.walls.shape,
        "walls": base64.b64encode(np.packbits(subject.walls).tobytes()).decode(),
        "isThin": is_thin(subject),
        "start": tile_of(subject, route.path[0]).tolist(),
        "goals": [tile_of(subject, goal).tolist() for goal in known_ends(subject)[1]],
        "mayReveal": has_answers,
    }


def _item_of(
    subject: maze.Maze | maze.TiledMaze, style: Style, difficulty: str | None = None
) -> Item:
    route = maze.solve(subject)
    if not len(route.path):
        raise InputError("this maze has no way out")
    words = style.say("start"), style.say("finish")
    answer = Figure.of(lambda least: for_print(route, None), DETAIL * corridor_of(subject))
    band = WORD_BAND * max(answer.width, answer.height)

    def draw(least: float) -> Picture:
        return for_print(route, words, max(least, WORD_SHARE * band))

    return Item(
        figure=Figure.of(draw, min(answer.detail, band)),
        answer=answer,
        play=partial(_play, route),
        label=style.say(difficulty) if difficulty else "",
        difficulty=(
            maze.rate(subject).score if route.tried.size <= MOST_RATED else route.tried.size,
        ),
    )


def _read(data: bytes, name: str, encoding: str | None, style: Style) -> Iterator[Item]:
    with blaming(name):
        yield _item_of(from_bytes(data, name, encoding), style)


def _size(value: object) -> tuple[int, int]:
    """A plan's size as rows and columns."""
    if found := re.fullmatch(r"(\d{1,3})(?: ?[x×] ?(\d{1,3}))?", str(value).lower()):
        rows, cols = int(found[1]), int(found[2] or found[1])
        if 1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE:
            return rows, cols
    raise ValueError(f'a size such as "20x15", up to {MAX_SIDE} a side')


def _size_of(size: tuple[int, int] | None, shape: str, difficulty: str | None) -> tuple[int, ...]:
    if size is None:
        return size_for(shape, DIFFICULTIES[difficulty][1] if difficulty else USUAL_SIDE)
    return size[:1] if shape == "circle" else size


def _make(order: Order) -> Supply:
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
    options: dict[str, Any] = {"algorithm": None, **order.options("algorithm", "braid")}
    if "mask" in section:
        options["mask"] = maze.read_mask(order.folder / section["mask"], encoding=order.encoding)

    def items() -> Iterator[Item]:
        for size, difficulty, shape in zip(
            sizes, difficulties, cycle(section.get("shape", ["square"]))
        ):
            own_size = _size_of(size, shape, difficulty)
            made = maze.generate(
                *own_size, shape=shape, difficulty=difficulty, seed=order.new_seed(), **options
            )
            yield _item_of(made, order.style, difficulty)

    return Supply(size=count, items=items(), texts=[])


KIND = Kind(
    per_page=1,
    types=(maze.Maze, maze.TiledMaze),
    item_of=_item_of,
    read=_read,
    make=_make,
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
