"""Everything that the page may ask for, by name. Arguments and answers are JSON."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from clew.web.jobs import crossword, mazes, printing, sudoku, tiled_mazes, trees, watch

JOBS: dict[str, Callable[..., dict[str, Any]]] = {
    "sudoku.look": sudoku.look,
    "sudoku.parse": sudoku.parse,
    "sudoku.new": sudoku.new,
    "sudoku.check": sudoku.check,
    "sudoku.count": sudoku.count,
    "sudoku.solve": sudoku.solve,
    "sudoku.hint": sudoku.hint,
    "sudoku.hints": sudoku.hints,
    "sudoku.written": sudoku.written,
    "sudoku.explain": sudoku.explain,
    "sudoku.colour": sudoku.colour,
    "sudoku.print": sudoku.printed,
    "crossword.look": crossword.look,
    "crossword.words": crossword.count_words,
    "crossword.suggest": crossword.suggest,
    "crossword.fill": crossword.fill,
    "crossword.pattern": crossword.pattern,
    "crossword.make": crossword.make,
    "crossword.lengths": crossword.lengths,
    "crossword.clues": crossword.with_clues,
    "crossword.check": crossword.check,
    "crossword.layout": crossword.layout,
    "crossword.open": crossword.opened,
    "crossword.save": crossword.saved,
    "watch.words": watch.words,
    "watch.queens": watch.queens_steps,
    "watch.maze": mazes.steps,
    "watch.calc": watch.calc_steps,
    "tree.queens": trees.of_queens,
    "tree.words": trees.of_words,
    "maze.picture": mazes.pictured,
    "tiled.ends": tiled_mazes.ends,
    "tiled.save": tiled_mazes.saved,
    "watch.tiled": tiled_mazes.steps,
    "tree.sudoku": trees.of_sudoku,
    "maze.new": mazes.new,
    "maze.open": mazes.opened,
    "maze.save": mazes.saved,
    "book.plan": printing.plan,
    "book.build": printing.build,
    "book.pages": printing.pages,
    "play.data": printing.play,
    "play.page": printing.page_to_play,
    "fractal.presets": watch.presets,
    "fractal.draw": watch.drawn_fractal,
}


def warm_up(folder: Path) -> None:
    """Load the built-in list and the filler before any request has to wait for them."""
    crossword.Lists.folder = folder
    crossword.warm_up()
