"""From a few theme words, or none, to a finished crossword with its clues."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from clew.crossword.editing.renumbering import with_numbers_of
from clew.crossword.grid import Grid, Slot
from clew.crossword.make._given import Theme, with_clues
from clew.crossword.make._given import ThemeError as ThemeError
from clew.crossword.make._maker import Outcome, make_grid
from clew.crossword.make._merits import Task
from clew.crossword.make._recipe import SIDES as SIDES
from clew.crossword.make._recipe import Recipe, Request, recipe_for
from clew.crossword.make._remarks import remarks_on
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword, Puzzle, as_crossword, with_free
from clew.crossword.rules import Size, Style, Symmetry, style_of
from clew.errors import InputError, whole_number
from clew.messages import Message
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search import Status
from clew.search.budget import seconds
from clew.search.workers import Scheduler, Workers
from clew.words import Bank
from clew.words.word_lists import Vocabulary, word_list

MAX_COUNT = 5_000
CLUSTER_WIDTH = 16  # puzzles made at once on a cluster; they cannot keep clear of one another
MOST_REPEATS = 5  # grids made twice, beyond one for each new grid, before a batch gives up


@dataclass(frozen=True)
class Made:
    """A finished crossword; or None, with a `reason` that says what is in the way.

    `theme` has the slots of the given words, in the order given, and `unclued` those that have no
    clue. `unplaced` has the words of `also` that are not in it, and `remarks` say where it is not
    as it was steered, such as a theme entry that was moved.
    """

    status: Status
    crossword: Crossword | None
    seed: int
    theme: tuple[Slot, ...] = ()
    unclued: tuple[Slot, ...] = ()
    reason: str | None = None
    unplaced: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED

    @property
    def message(self) -> str:
        """Why there is no crossword, for a front end to word."""
        return Message("no grid was found: ", self.reason or "")

    def to_dict(self) -> Record:
        """What `clew crossword make --json` prints."""
        puzzle = self.crossword.to_dict() if self.crossword else {}
        return record(
            status=self.status,
            grid=puzzle.get("grid"),
            bars=puzzle.get("bars", []),
            circles=puzzle.get("circles", []),
            clues=puzzle.get("clues", []),
            unclued=[slot.name for slot in self.unclued],
            theme=[slot.name for slot in self.theme],
            unplaced=self.unplaced,
            remarks=self.remarks,
            title=puzzle.get("title"),
            author=puzzle.get("author"),
            reason=self.reason,
            seed=self.seed,
        )

    def __str__(self) -> str:
        return str(self.crossword) if self.crossword else str(self.message)

    def _repr_svg_(self) -> str | None:
        return picture(self.crossword).svg() if self.crossword else None


def make(
    theme: Theme = (),
    words: Vocabulary = None,
    *,
    revealer: str | None = None,
    also: Theme = (),
    any_order: bool = False,
    grid: Puzzle | None = None,
    avoid: Iterable[Puzzle] = (),
    size: Size | None = None,
    style: Style = "american",
    symmetry: Symmetry = "rotational",
    max_words: int | None = None,
    max_blocks: int | None = None,
    clues: Mapping[str, str] | None = None,
    title: str = "",
    author: str = "",
    language: str | None = None,
    bank: Bank | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Made:
    """Design a grid round the `theme`, which is words or a mapping to clues; fill it and clue it.

    The theme runs across in order where its lengths allow, unless `any_order` will do. Brackets in
    a word circle its squares, and `{ANSWER}` in a clue becomes that entry's number. A `revealer`
    comes last, and as many as possible of `also` go in. A `grid` has entries that are already
    placed. No long entry or clue is repeated from the puzzles to `avoid`.

    `words` defaults to the entries of the `bank`, and `clues` come before the bank's. A `language`
    such as "es" needs `words` in it. `size` is a side, or rows and columns: by default 15, or 12 if
    barred, or for many words the least that holds them.
    `style`, `symmetry`, `max_words` and `max_blocks` are as for `pattern`. `title` and
    `author` are the credits. A `seed` repeats the puzzle. A `timeout` in seconds replaces the usual
    amount of work. `progress` is called often with a line of news.
    """
    batch = make_many(
        1,
        theme,
        words,
        revealer=revealer,
        also=also,
        any_order=any_order,
        grid=grid,
        avoid=avoid,
        size=size,
        style=style,
        symmetry=symmetry,
        max_words=max_words,
        max_blocks=max_blocks,
        clues=clues,
        title=title,
        author=author,
        language=language,
        bank=bank,
        seed=seed,
        timeout=timeout,
        progress=progress,
    )
    return next(batch)


def make_many(
    count: int,
    theme: Theme = (),
    words: Vocabulary = None,
    *,
    revealer: str | None = None,
    also: Theme = (),
    any_order: bool = False,
    grid: Puzzle | None = None,
    avoid: Iterable[Puzzle] = (),
    size: Size | None = None,
    style: Style = "american",
    symmetry: Symmetry = "rotational",
    max_words: int | None = None,
    max_blocks: int | None = None,
    clues: Mapping[str, str] | None = None,
    title: str = "",
    author: str = "",
    language: str | None = None,
    bank: Bank | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: Scheduler = None,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Made]:
    """`count` different crosswords, lazily, that seldom repeat an entry or a clue.

    They are shared among `jobs` cores, or the Dask cluster of a `scheduler`. The `timeout` is for
    each, and a `seed` repeats the batch for the same jobs. If a grid is not found, the last result
    says so. The other arguments are those of `make`.
    """
    count = whole_number("the count", count, 1, MAX_COUNT)
    if timeout is not None:
        seconds("the timeout", timeout)
    if not isinstance(revealer, str | None):
        raise InputError(f"the revealer must be text, not {revealer!r}")
    if not isinstance(avoid, Iterable) or isinstance(avoid, str):
        raise InputError("expected some puzzles to avoid", hint="read each, and put them in a list")
    start = None if grid is None else as_crossword(grid)
    if start is not None and style == "american":
        style = style_of(start.grid)
    request = Request(
        theme=with_clues(theme),
        revealer=revealer,
        also=with_clues(also),
        any_order=any_order,
        grid=start,
        avoid=list(map(as_crossword, avoid)),
        words=None if words is None else dict(word_list(words).items()),
        clues=clues or {},
        size=size,
        style=style,
        symmetry=symmetry,
        max_words=max_words,
        max_blocks=max_blocks,
        language=language,
        bank=bank,
        seed=seed_or_new(seed),
        timeout=timeout,
    )
    recipe = recipe_for(request)
    workers = Workers(jobs if count > 1 else 1, scheduler, threads=False)
    return _Batch(recipe, title, author).results(count, workers, progress or (lambda news: None))


def _words_of(grid: Grid) -> frozenset[str]:
    return frozenset(map(grid.pattern, grid.slots))


class _Batch:
    """Makes puzzles in turn, and remembers the entries and clues that they have used."""

    def __init__(self, recipe: Recipe, title: str, author: str) -> None:
        self._recipe = recipe
        self._title = title
        self._author = author
        self._cluer = recipe.cluer()
        self._entries: Counter[str] = Counter()
        self._clues: Counter[str] = Counter()
        self._grids: set[frozenset[str]] = set()  # by their words, which a turned grid shares
        self._repeats = 0  # in all

    def _tasks(self, count: int) -> Iterator[Task]:
        """Each is made only when a worker is free, so it knows of the puzzles finished by then."""
        number = 0
        while number < count + self._repeats:
            yield Task(number, dict(self._entries))
            number += 1

    def results(
        self, count: int, workers: Workers, progress: Callable[[str], None]
    ) -> Iterator[Made]:
        is_here = workers.jobs == 1 and workers.scheduler is None
        work = partial(make_grid, self._recipe, progress=progress if is_here else None)
        ahead = workers.jobs if workers.scheduler is None else CLUSTER_WIDTH

        def stop() -> bool:
            if not is_here:
                progress("designing")
            return False

        with closing(
            workers.map(work, self._tasks(count), stop, ordered=True, ahead=ahead)
        ) as outcomes:
            for number, outcome in outcomes:
                if outcome.grid and _words_of(outcome.grid) in self._grids:
                    self._repeats += 1
                    if self._repeats < MOST_REPEATS + len(self._grids):
                        continue
                    reason = "the same grids keep coming up; try a larger size or list"
                    outcome = Outcome(Status.TIMEOUT, reason=reason)
                made = self._finished(outcome, number)
                yield made
                if made.status is not Status.SOLVED or len(self._grids) == count:
                    return

    def _bare(self, grid: Grid) -> Crossword:
        """A grid with its theme, its circles and its credits, and any of the user's first grid."""
        recipe = self._recipe
        start = recipe.request.grid or Crossword(grid)
        cells = {grid.answer(slot): slot.cells for slot in grid.slots}
        order = [*recipe.placed, *recipe.theme, *recipe.also]
        theme = tuple(entry for entry in order if entry in cells)
        circles = {cells[entry][at] for entry in theme for at in recipe.given[entry].circles}
        open_cells = grid.open_cells()
        puzzle = Crossword(
            grid,
            title=self._title or start.title,
            author=self._author or start.author,
            copyright=start.copyright,
            notes=start.notes,
            editor=start.editor,
            date=start.date,
            circles=(start.circles | circles) & open_cells,
            shading={cell: shade for cell, shade in start.shading.items() if cell in open_cells},
            shown=start.shown & open_cells,
            theme=theme,
        )
        return with_free(puzzle, (entry for entry in cells if entry not in theme))

    def _finished(self, outcome: Outcome, number: int) -> Made:
        """A grid with its clues and credits."""
        recipe = self._recipe
        seed = recipe.request.seed
        if outcome.grid is None:
            return Made(outcome.status, None, seed, reason=outcome.reason)
        random = Random(seed, -1 - number)
        puzzle = self._cluer.clued(
            self._bare(outcome.grid), recipe.rules.style, random, self._clues
        )
        if recipe.request.grid is not None:
            puzzle = with_numbers_of(recipe.request.grid, puzzle)
        self._grids.add(_words_of(puzzle.grid))
        self._entries.update(map(puzzle.answer, puzzle.slots))
        slots = {puzzle.answer(slot): slot for slot in puzzle.slots}
        return Made(
            status=outcome.status,
            crossword=puzzle,
            seed=seed,
            theme=tuple(slots[entry] for entry in puzzle.theme),
            unclued=tuple(puzzle.unclued()),
            unplaced=tuple(entry for entry in recipe.also if entry not in slots),
            remarks=tuple(remarks_on(recipe, puzzle)),
        )
