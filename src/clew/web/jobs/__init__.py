"""Everything that the page may ask for, by name. Arguments and answers are JSON."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from clew.web.jobs import board, desk, watch

JOBS: dict[str, Callable[..., dict[str, Any]]] = {
    "sudoku.look": board.look,
    "sudoku.parse": board.parse,
    "sudoku.new": board.new,
    "sudoku.solve": board.solve,
    "sudoku.hint": board.hint,
    "sudoku.explain": board.explain,
    "sudoku.colour": board.colour,
    "sudoku.print": board.printed,
    "crossword.look": desk.look,
    "crossword.words": desk.count_words,
    "crossword.suggest": desk.suggest,
    "crossword.fill": desk.fill,
    "crossword.pattern": desk.pattern,
    "crossword.layout": desk.layout,
    "crossword.open": desk.opened,
    "crossword.save": desk.saved,
    "watch.words": watch.words,
    "watch.queens": watch.queens_steps,
    "watch.maze": watch.maze_steps,
    "watch.calc": watch.calc_steps,
    "maze.new": watch.new_maze,
    "maze.open": watch.opened_maze,
    "fractal.presets": watch.presets,
    "fractal.draw": watch.drawn_fractal,
}


def warm_up(folder: Path) -> None:
    """Load the built-in list and the filler before any request has to wait for them."""
    desk.Lists.folder = folder
    desk.warm_up()
