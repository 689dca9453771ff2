"""The jobs for mazes that are not of squares. The page holds one as its line of text, `tiled`."""

from itertools import islice

import numpy as np

from clew import maze
from clew.errors import InputError
from clew.maze import TiledMaze
from clew.maze.outline import layout_of
from clew.maze.solve import Method
from clew.maze.tiled import with_ends
from clew.web.jobs.shared import Answer, file_of

MOST_CELLS = 2500
MOST_STEPS = 150_000


def state_of(subject: TiledMaze) -> Answer:
    if len(subject.cells) > MOST_CELLS:
        cause = (
            f"this maze has {len(subject.cells):,} cells, and the page shows up to {MOST_CELLS:,}"
        )
        raise InputError(cause, hint="`clew maze solve` takes larger ones")
    return {"tiled": str(subject).partition("\n")[0]}


def of_state(tiled: str) -> TiledMaze:
    subject = maze.parse(tiled)
    if not isinstance(subject, TiledMaze):
        raise InputError("this is not a hexagonal, triangular or round maze")
    state_of(subject)  # refuses a large one
    return subject


def ends(tiled: str, start: int, goal: int) -> Answer:
    """The same maze, from one cell to another."""
    if start == goal:
        raise InputError("the start and the goal must be different cells")
    return state_of(with_ends(of_state(tiled), start, goal))


def file_for(subject: maze.Maze | TiledMaze, suffix: str) -> Answer:
    if suffix == ".txt":
        return file_of(f"{subject}\n".encode())
    picture = maze.picture(subject)
    writers = {".png": picture.png, ".pdf": picture.pdf, ".svg": lambda: picture.svg().encode()}
    return file_of(writers[suffix]())


def saved(tiled: str, suffix: str) -> Answer:
    return file_for(of_state(tiled), suffix)


def steps(tiled: str, method: Method) -> Answer:
    """As for a maze of squares, with the `layout` to draw."""
    subject = of_state(tiled)
    taken = (
        []
        if method == "shortest"
        else list(islice(maze.trace(subject, method=method), MOST_STEPS + 1))
    )
    is_cut = len(taken) > MOST_STEPS
    route = maze.solve(subject, method="shortest" if is_cut else method)
    answer = {"layout": layout_of(subject), "path": route.path.tolist()}
    if method != "shortest":
        return answer | {"steps": taken[:MOST_STEPS], "cut": is_cut}
    distances = maze.distances(subject)
    last = int(distances.max() if route.length is None else route.length)
    return answer | {
        "waves": [np.flatnonzero(distances == far).tolist() for far in range(last + 1)]
    }
