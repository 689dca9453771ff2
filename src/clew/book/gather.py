"""The puzzles of a plan's sections. Files are read first, so that a bad one costs no waiting."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from clew import crossword, files, maze, sudoku, text
from clew.book.items import Item, item_of
from clew.book.plan import MAX_PUZZLES, Plan
from clew.crossword.formats import clue_lists
from clew.errors import InputError, warn
from clew.rng import Random
from clew.sudoku import formats


class Supply(NamedTuple):
    size: int
    items: Iterator[Item]
    texts: list[str]  # all that it will print, as far as that is the user's own


@contextmanager
def _blaming(path: Path | str, line: int | None = None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if error.file is None:
            error.file, error.line = str(path), line
        raise


def _from_files(kind: str, paths: list[Path], encoding: str | None) -> Iterator[Item]:
    for path in paths:
        if kind != "sudoku":
            with _blaming(path):
                read = maze.read if kind == "maze" else crossword.read
                yield item_of(read(path, encoding=encoding))
            continue
        with files.reading(path) as stream:
            for line, puzzle in formats.entries(formats.scan(stream, str(path), encoding)):
                if isinstance(puzzle, InputError):
                    raise puzzle
                with _blaming(path, line):
                    yield item_of(puzzle)


def _laid_out(path: Path, clues: dict[str, str], max_size: int | None, seed: int) -> Item:
    with _blaming(path):
        made = crossword.layout(clues, max_size=max_size, seed=seed)
    if made.unplaced:
        warn(f"{path}: not placed: {text.listed(list(made.unplaced), len(made.unplaced))}")
    return item_of(made)


def supply(plan: Plan, section: dict[str, Any], random: Random, jobs: int | None) -> Supply:
    kind, count = section["kind"], section.get("count", 1)
    encoding = section.get("encoding", plan.encoding)
    paths = [plan.folder / name for name in section.get("files", section.get("words", []))]
    if "files" in section:
        most = section.get("count", MAX_PUZZLES + 1)
        items = list(islice(_from_files(kind, paths, encoding), most))
        if len(items) < count or len(items) > MAX_PUZZLES:
            cause = (
                f"the files hold only {len(items)} of {count} puzzles"
                if len(items) < count
                else f"the files are past the limit of {MAX_PUZZLES:,} puzzles"
            )
            raise InputError(cause, file=plan.name, line=section["line"], hint="set count")
        clues = [clue for item in items for _, own in item.lists for _, clue in own]
        return Supply(
            len(items), iter(items), [*clues, *(item.label + item.credit for item in items)]
        )
    if kind == "crossword":
        lists = [(path, clue_lists.read_for_layout(path, encoding)) for path in paths]
        made = (
            _laid_out(path, own, section.get("max_size"), random.bits() >> 2) for path, own in lists
        )
        return Supply(
            len(lists),
            made,
            [word.upper() + clue for _, own in lists for word, clue in own.items()],
        )
    options = {
        key: section[key] for key in ("grade", "symmetric", "algorithm", "braid") if key in section
    }
    if kind == "sudoku":
        with _blaming(plan.name, section["line"]):
            puzzles = sudoku.generate(
                count, size=section.get("size", 9), seed=random.bits() >> 2, jobs=jobs, **options
            )
        return Supply(count, map(item_of, puzzles), [])
    mask = None
    if "mask" in section:
        mask = maze.read_mask(plan.folder / section["mask"], encoding=encoding)
    rows, cols = section.get("size", (20, 20))
    mazes = (
        maze.generate(rows, cols, mask=mask, seed=random.bits() >> 2, **options)
        for _ in range(count)
    )
    return Supply(count, map(item_of, mazes), [])
