"""Everything that the page may ask for, by name. Arguments and answers are JSON."""

import inspect
from collections.abc import Callable
from pathlib import Path

from clew.records import Record
from clew.web.jobs import book, crossword, lists, maze, revising, sudoku, tree, watch, wordsearch

# Each public function of these modules is a job, such as "sudoku.hint".
JOBS: dict[str, Callable[..., Record]] = {
    f"{module.__name__.rpartition('.')[2]}.{name}": function
    for module in (book, crossword, maze, revising, sudoku, tree, watch, wordsearch)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and not name.startswith("_")
}


def warm_up(folder: Path) -> None:
    """Load the built-in list and the filler before any request has to wait for them."""
    lists.Uploads.folder = folder
    crossword.warm_up()
