"""What `clew maze solve` shows and saves of the routes that it finds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clew import files, maze, text
from clew.cli import console, stopping
from clew.cli.output import is_picture, save_pictures, write_lines
from clew.jit import Array
from clew.maze import AnyMaze, Route
from clew.maze.model import cells_where
from clew.search import Status

WIDEST_PRINTED = 200  # pixels; a larger picture is not shown as text unless -o asks for it


@dataclass
class Output:
    """How routes are shown. `limit` is None unless every path was asked for."""

    file: Path | None
    as_json: bool
    shows_tried: bool
    distances: Array | None
    limit: int | None
    status: Status = Status.SOLVED  # of the last route

    def deliver(self, subject: AnyMaze, found: Iterable[Route]) -> None:
        routes = self._reported(found)
        scan = subject.scan
        is_png = self.file and self.file.suffix.lower() == ".png"
        is_large_picture = scan and max(scan.walls.shape) > WIDEST_PRINTED
        if self.file and is_png and scan and not self.limit and self.distances is None:
            (route,) = routes
            files.write_bytes(self.file, scan.with_path(route.path, self._tried(route)))
        elif is_picture(self.file):
            save_pictures(list(map(self._drawn, stopping.until_stopped(routes))), self.file, None)
        elif self.file or not (self.as_json or is_large_picture):
            write_lines(map(self._written, routes), self.file)
        else:
            for _ in routes:  # for their JSON or their summaries
                pass
            if not self.as_json:
                console.note("note: -o solved.png draws the path on the picture")

    def _reported(self, routes: Iterable[Route]) -> Iterator[Route]:
        """The routes as far as the limit, each with its JSON or its summary."""
        for number, route in enumerate(routes):
            if number == self.limit:
                console.note(f"note: there are more paths than these {number:,}; raise --limit")
                return
            self.status = route.status
            if self.as_json:
                console.show_json(route, **self._extras(route))
            yield route
            if not self.as_json:
                console.note(_summary(route))

    def _extras(self, route: Route) -> dict[str, Any]:
        extras = {}
        if self.shows_tried:
            extras["tried"] = cells_where(route.tried).tolist()
        if self.distances is not None:
            extras["distances"] = self.distances.tolist()
        return extras

    def _tried(self, route: Route) -> Array | None:
        return route.tried if self.shows_tried or route.status is Status.IMPOSSIBLE else None

    def _drawn(self, route: Route) -> maze.Picture:
        return maze.picture(route, tried=self._tried(route) is not None, distances=self.distances)

    def _written(self, route: Route) -> str:
        if self.distances is not None:
            return route.maze.distances_text(self.distances)
        shown = route.maze.text(route.path, self._tried(route))
        return f"{shown}\n" if self.limit else shown


def _summary(route: Route) -> str:
    if route.status is Status.IMPOSSIBLE:
        return f"no way out: the start reaches only {text.counted(int(route.tried.sum()), 'cell')}"
    if route.length is None:
        return "out of time"
    first, last = route.path[[0, -1]].tolist()
    ends = f"cell {first} to {last}" if route.path.ndim == 1 else f"{tuple(first)} to {tuple(last)}"
    if isinstance(route.length, int):
        return f"{text.counted(route.length, 'move')}, from {ends}"
    return f"cost {route.length:.5f}, from {ends}"
