"""A maze, or a way through it, as a picture."""

from clew.draw import Picture
from clew.errors import InputError
from clew.jit import Array
from clew.maze.model import AnyMaze, as_maze
from clew.maze.solve import Route

MAX_LABELS = 20_000


def picture(
    subject: AnyMaze | Route, *, tried: bool = False, distances: Array | None = None
) -> Picture:
    """Draw the `subject`: a maze, or a route through one, perhaps with the cells that it `tried`.

    `distances` are written in their cells. The start is a green dot and each goal a red ring.
    """
    if distances is not None and distances.size > MAX_LABELS:
        raise InputError(f"a drawing takes {MAX_LABELS:,} distances", hint="write .txt")
    if isinstance(subject, Route):
        return subject.maze.picture(subject.path, subject.tried if tried else None, distances)
    return as_maze(subject).picture(distances=distances)
