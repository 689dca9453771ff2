"""The watched maze's jobs. The page holds a maze as tiles, so every place here is a tile's."""

from itertools import islice
from typing import Any

import numpy as np

from clew import maze
from clew.errors import InputError, whole_number
from clew.maze import Maze, TiledMaze
from clew.maze.ends import Doubt, MissingEnd, known_ends
from clew.maze.formats import from_bytes
from clew.maze.formats.overlay import (
    drawn_on_its_picture,
    is_from_picture,
    what_the_ends_are,
    what_was_seen,
)
from clew.maze.formats.pixels import nearest_open
from clew.maze.generate import size_for
from clew.maze.grid import tile_of
from clew.maze.solve import Method
from clew.web.jobs import tiled_mazes
from clew.web.jobs.shared import Answer, bytes_of, file_of
from clew.web.jobs.wording import sentence

MAX_TILES = 81
MOST_STEPS = 150_000


def _as_json(subject: Maze | TiledMaze) -> Answer:
    if isinstance(subject, TiledMaze):
        return tiled_mazes.state_of(subject)
    if max(subject.walls.shape) > MAX_TILES:
        rows, cols = subject.walls.shape
        raise InputError(
            f"this maze has {rows}x{cols} tiles, and the page shows up to {MAX_TILES}x{MAX_TILES}",
            hint="`clew maze solve` takes any size",
        )
    start, goals = known_ends(subject)
    tiles = [tile_of(subject, goal).tolist() for goal in goals]
    return {
        "walls": subject.walls.astype(int).tolist(),
        "start": tile_of(subject, start).tolist() if start else None,
        "goal": tiles[0] if tiles else None,
        "goals": tiles,
        "lattice": subject.lattice,
    }


def of_json(walls: list[list[int]], start: Any, goals: list[Any], lattice: bool) -> Maze:
    scale = 2 if lattice else 1  # tiles from one cell to the next

    def cell(tile: Any) -> tuple[int, int]:
        return tile[0] // scale, tile[1] // scale

    subject = Maze(walls, start and cell(start), map(cell, goals), lattice=bool(lattice))
    if max(subject.walls.shape) > MAX_TILES:
        raise InputError(f"the page shows up to {MAX_TILES}x{MAX_TILES} tiles")
    return subject


def new(
    rows: int,
    cols: int,
    algorithm: str,
    braid: float,
    shape: str = "square",
    difficulty: str | None = None,
) -> Answer:
    """A maze of any other shape than square is about as large as that would be."""
    rows, cols = (whole_number("a side", side, 1, MAX_TILES // 2) for side in (rows, cols))
    size = (rows, cols) if shape == "square" else size_for(shape, rows)
    made = maze.generate(
        *size, shape=shape, difficulty=difficulty or None, algorithm=algorithm, braid=braid
    )
    return _as_json(made)


def opened(file: str, name: str) -> Answer:
    return _as_json(from_bytes(bytes_of(file), name[:200]))


def _clicked(subject: Maze, place: list[float] | None) -> tuple[int, int] | None:
    """The open pixel nearest to a place that is so far down the picture, and so far across."""
    if place is None:
        return None
    row, col = (
        min(max(int(share * side), 0), side - 1)
        for share, side in zip(place, subject.shape, strict=True)
    )
    return nearest_open(subject.walls, (row, col))


def pictured(
    file: str, name: str, start: list[float] | None = None, goal: list[float] | None = None
) -> Answer:
    """A picture with its way drawn in, or else with what was seen; or a small one as its
    `tiles`."""
    subject = from_bytes(bytes_of(file), name[:200])
    if (
        isinstance(subject, TiledMaze)
        or not is_from_picture(subject)
        or max(subject.shape) <= MAX_TILES
    ):
        return {"tiles": _as_json(subject)}
    first, last = _clicked(subject, start), _clicked(subject, goal)
    seen = file_of(what_was_seen(subject, first, last))["file"]
    text = (
        "The ends are those that you chose."
        if start and goal
        else sentence(what_the_ends_are(subject))
    )
    try:
        route = maze.solve(subject, first, last)
    except MissingEnd:
        return {"seen": seen, "text": f"Choose the start, and then the goal. {text}"}
    except Doubt:
        return {
            "seen": seen,
            "text": f"No way was found, so look for a wall that was misread. {text}",
        }
    if route.length is None:
        return {"seen": seen, "text": f"There is no way out. {text}"}
    solved = file_of(drawn_on_its_picture(route, tried=False, shortest=True))["file"]
    return {"seen": seen, "solved": solved, "text": text}


def saved(
    walls: list[list[int]], start: Any, goals: list[Any], lattice: bool, suffix: str
) -> Answer:
    return tiled_mazes.file_for(of_json(walls, start, goals, lattice), suffix)


def steps(
    walls: list[list[int]],
    start: Any,
    goal: Any,
    method: Method,
    goals: list[Any] | None = None,
    lattice: bool = False,
) -> Answer:
    """A method's steps, and the `path` that it ends with, even if the steps are cut short."""
    goals = goals or ([goal] if goal else [])
    if start is None or not goals:
        raise InputError("set a start and a goal first")
    subject = of_json(walls, start, goals, lattice)
    if method == "shortest":
        distances = maze.distances(subject)
        route = maze.solve(subject)
        last = int(distances.max() if route.length is None else route.length)
        waves = [tile_of(subject, np.argwhere(distances == far)) for far in range(last + 1)]
        path = tile_of(subject, route.path).tolist()
        return {"waves": [wave.tolist() for wave in waves], "path": path}
    taken = list(islice(maze.trace(subject, method=method), MOST_STEPS + 1))
    is_cut = len(taken) > MOST_STEPS  # only by the method whose answer is a shortest way
    route = maze.solve(subject, method="shortest" if is_cut else method)
    tiles = tile_of(subject, [step.cell for step in taken[:MOST_STEPS]]).tolist()
    return {
        "steps": [
            (step.action, step.depth, tile) for step, tile in zip(taken, tiles, strict=False)
        ],
        "cut": is_cut,
        "path": tile_of(subject, route.path).tolist(),
    }
