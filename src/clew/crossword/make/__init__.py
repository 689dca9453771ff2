"""From a few theme words, or none, to a finished crossword with its clues."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from clew.crossword.grid import Grid, Slot
from clew.crossword.make._maker import Outcome, Task, make_grid
from clew.crossword.make._obstacles import LARGEST_SIDE
from clew.crossword.make._recipe import Recipe, Theme, recipe_for
from clew.crossword.make._recipe import ThemeError as ThemeError
from clew.crossword.picture import picture
from clew.crossword.puzzle import Crossword
from clew.crossword.rules import Size, Style, Symmetry, rules_for
from clew.errors import whole_number
from clew.messages import Message
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search import Status
from clew.search.budget import seconds
from clew.search.workers import Scheduler, Workers
from clew.words import Bank
from clew.words.word_lists import Vocabulary

SIDES = range(5, LARGEST_SIDE + 1)
DAILY_SIDE = 15
BARRED_SIDE = 12
MAX_COUNT = 5_000
CLUSTER_WIDTH = 16  # puzzles made at once on a cluster; they cannot keep clear of one another
MOST_REPEATS = 5  # grids made twice, beyond one for each new grid, before a batch gives up


@dataclass(frozen=True)
class Made:
    """A finished crossword; or None, with a `reason` that says what is in the way.

    `theme` has the slots of the theme words, and `unclued` those that have no clue.
    """

    status: Status
    crossword: Crossword | None
    seed: int
    theme: tuple[Slot, ...] = ()
    unclued: tuple[Slot, ...] = ()
    reason: str | None = None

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
            clues=puzzle.get("clues", []),
            unclued=[slot.name for slot in self.unclued],
            theme=[slot.name for slot in self.theme],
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

    `words` defaults to the entries of the `bank`, and `clues` come before the bank's. A `language`
    such as "es" needs `words` in it. `size` is a side, or rows and columns: by default 15, or 12 if
    barred. `style`, `symmetry`, `max_words` and `max_blocks` are as for `pattern`. `title` and
    `author` are the credits. A `seed` repeats the puzzle. A `timeout` in seconds replaces the usual
    amount of work. `progress` is called often with a line of news.
    """
    batch = make_many(
        1,
        theme,
        words,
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
    if size is None:
        size = BARRED_SIDE if style == "barred" else DAILY_SIDE
    rules = rules_for(size, SIDES, style, symmetry, max_words, max_blocks)
    if timeout is not None:
        seconds("the timeout", timeout)
    recipe = recipe_for(theme, words, clues, rules, seed_or_new(seed), timeout, language, bank)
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

    def _finished(self, outcome: Outcome, number: int) -> Made:
        """A grid with its clues and credits."""
        recipe = self._recipe
        if outcome.grid is None:
            return Made(outcome.status, None, recipe.seed, reason=outcome.reason)
        bare = Crossword(outcome.grid, title=self._title, author=self._author, theme=recipe.theme)
        random = Random(recipe.seed, -1 - number)
        puzzle = self._cluer.clued(bare, recipe.rules.style, random, self._clues)
        self._grids.add(_words_of(puzzle.grid))
        self._entries.update(map(puzzle.answer, puzzle.slots))
        return Made(
            status=outcome.status,
            crossword=puzzle,
            seed=recipe.seed,
            theme=tuple(slot for slot in puzzle.slots if puzzle.answer(slot) in recipe.theme),
            unclued=tuple(puzzle.unclued()),
        )
