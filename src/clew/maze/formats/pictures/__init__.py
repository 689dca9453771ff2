"""The maze in a picture: first its ink, then its walls among that, then its ends. A pixel is a
tile."""

from typing import TYPE_CHECKING

from clew.errors import InputError
from clew.maze.formats.pictures.choosing import Ends, ends_in
from clew.maze.formats.pictures.light import Inks, inks_of
from clew.maze.formats.pictures.page import Page, page_of
from clew.maze.formats.pictures.signs import blue_marks, signs_on
from clew.maze.formats.scan import Scan
from clew.maze.squares import Maze

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_GAPS = 4  # with more, what was taken for a frame was the outer wall


def _ends_on(page: Page, inks: Inks) -> Ends | None:
    sealed = page.walls | page.outside[1:-1, 1:-1]
    if sealed.all():
        return None
    return ends_in(sealed, page, signs_on(page, inks), blue_marks(page, inks))


def maze_in(image: "Image", name: str) -> Maze:
    inks = inks_of(image)
    if not inks.dark.any():
        raise InputError("there are no walls in this picture", file=name)
    page = page_of(inks.dark)
    ends = _ends_on(page, inks)
    if page.has_lost_a_frame and (ends is None or ends.gaps > MOST_GAPS):
        page = page_of(inks.dark, keeps_frames=True)
        ends = _ends_on(page, inks)
    if ends is None:
        raise InputError("no maze with an outer wall was found in this picture", file=name)
    outside = page.outside[1:-1, 1:-1]
    start = ends.found["start"].cell if "start" in ends.found else None
    goals = [ends.found["goal"].cell] if "goal" in ends.found else []
    maze = Maze(page.walls | outside, start, goals)
    maze.scan = Scan(image, maze.walls, outside, page.corridor, ends.words)
    return maze
