"""The watched maze's jobs. A `state` is a maze as the library keeps it."""

from itertools import islice
from typing import Any, Literal

from clew import maze
from clew.errors import InputError, whole_number
from clew.maze import MisreadPicture, MissingEnd
from clew.maze.formats import from_bytes
from clew.maze.formats.state import of_state
from clew.maze.generate import size_for
from clew.maze.model import cells_where
from clew.maze.squares import MOST_SHOWN
from clew.records import Record
from clew.web.jobs.shared import Answer, PictureSuffix, bytes_of, file_of
from clew.web.jobs.wording import sentence

MOST_STEPS = 150_000
Click = tuple[float, float] | None  # so far down a picture, and so far across


def new(
    size: int,
    shape: maze.Shape,
    algorithm: maze.Algorithm,
    braid: float,
    difficulty: maze.Difficulty | None,
) -> Answer:
    """A maze of any other shape than square is about as large as that would be."""
    sides = size_for(shape, whole_number("a side", size, 1, MOST_SHOWN // 2))
    made = maze.generate(
        *sides, shape=shape, algorithm=algorithm, braid=braid, difficulty=difficulty
    )
    return {"state": made.to_state()}


def opened(file: str, name: str) -> Answer:
    return {"state": from_bytes(bytes_of(file), name[:200]).to_state()}


def pictured(file: str, name: str, start: Click = None, goal: Click = None) -> Answer:
    """A picture with its way drawn in, or else with what was seen; or a small one's `state`."""
    subject = from_bytes(bytes_of(file), name[:200])
    scan = subject.scan
    if scan is None or max(scan.walls.shape) <= MOST_SHOWN:
        return {"state": subject.to_state()}
    first, last = (scan.open_pixel_at(click) if click else None for click in (start, goal))
    seen = file_of(scan.what_was_seen(*subject.marked_ends(first, last)))["file"]
    text = "The ends are those that you chose." if start and goal else sentence(scan.ends)
    try:
        route = maze.solve(subject, first, last)
    except MissingEnd:
        return {"seen": seen, "text": f"Choose the start, and then the goal. {text}"}
    except MisreadPicture:
        advice = "No way was found, so look for a wall that was misread."
        return {"seen": seen, "text": f"{advice} {text}"}
    if not route:
        return {"seen": seen, "text": f"There is no way out. {text}"}
    solved = file_of(scan.with_path(route.path, None))["file"]
    return {"seen": seen, "solved": solved, "text": text}


def with_ends(tiled: str, start: int, goal: int) -> Answer:
    """A tiled maze from one cell to another. The page can redraw a maze of squares by itself."""
    if start == goal:
        raise InputError("the start and the goal must be different cells")
    return of_state({"tiled": tiled}).with_ends(start, goal).to_state()


def saved(state: Record, suffix: PictureSuffix | Literal[".txt"]) -> Answer:
    if suffix == ".txt":
        return file_of(f"{of_state(state)}\n".encode())
    return file_of(maze.picture(of_state(state)).to_bytes(suffix))


def steps(state: Record, method: maze.Method) -> Answer:
    """A method's steps, and the `path` that it ends with, even if the steps are cut short."""
    subject = of_state(state)
    if subject.start is None or not subject.goals:
        raise InputError("set a start and a goal first")
    if method == "shortest":
        route = maze.solve(subject)
        search = {"waves": _waves(route)}
    else:
        taken = list(islice(maze.trace(subject, method=method), MOST_STEPS + 1))
        is_cut = len(taken) > MOST_STEPS  # only by the method whose answer is a shortest way
        route = maze.solve(subject, method="shortest" if is_cut else method)
        places = subject.places([step.cell for step in taken[:MOST_STEPS]]).tolist()
        moves = [(*step[:2], place) for step, place in zip(taken, places, strict=False)]
        search = {"steps": moves, "cut": is_cut}
    return {**subject.layout(), **search, "path": subject.places(route.path).tolist()}


def _waves(route: maze.Route) -> Any:
    """The places at each distance from the start, as far as the goal."""
    distances = maze.distances(route)
    last = int(distances.max() if route.length is None else route.length)
    return [route.maze.places(cells_where(distances == far)).tolist() for far in range(last + 1)]
