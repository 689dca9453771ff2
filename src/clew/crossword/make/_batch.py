"""Make puzzles in turn, and keep them from repeating one another."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from clew.crossword.arrowword.squares import clue_squares_for
from clew.crossword.banks import theme_of, themes_using
from clew.crossword.editing.clueing import Cluer, above_a_child
from clew.crossword.editing.renumbering import with_numbers_of
from clew.crossword.editing.topical import topic_title
from clew.crossword.grid import Grid
from clew.crossword.make._ideas import Idea, ideas_for
from clew.crossword.make._made import Made
from clew.crossword.make._maker import Outcome, make_grid
from clew.crossword.make._merits import Task
from clew.crossword.make._recipe import Recipe, recipe_for
from clew.crossword.make._remarks import remarks_on
from clew.crossword.make._request import Request
from clew.crossword.puzzle import THEME_LENGTH, Crossword, with_free
from clew.crossword.recast import recast
from clew.crossword.recast.solution_word import with_letters_numbered
from clew.rng import MAX_SEED, Random
from clew.search import Status
from clew.search.workers import Scheduler, Stop, Workers
from clew.words.scored import list_of

CLUSTER_WIDTH = 16  # puzzles made at once on a cluster; they cannot keep clear of one another
MOST_REPEATS = 5  # grids made twice, beyond one for each new grid, before a batch gives up
MOST_FAILED_IDEAS = 2  # in a row, for each of which another is tried
Tell = Callable[[str], None]


@dataclass
class History:
    """What the puzzles so far have used. The batches of one section share it."""

    entries: Counter[str] = field(default_factory=Counter)
    clues: Counter[str] = field(default_factory=Counter)
    titles: Counter[str] = field(default_factory=Counter)
    ideas: set[str | None] = field(default_factory=set)  # by name

    @classmethod
    def of(cls, puzzles: Iterable[Crossword]) -> "History":
        history = cls()
        for puzzle in puzzles:
            history.add(puzzle)
        return history

    def add(self, puzzle: Crossword) -> None:
        """Count a puzzle that was made elsewhere. `clues` also counts a layout's own words."""
        self.entries.update(map(puzzle.answer, puzzle.slots))
        self.clues.update([*puzzle.clues.values(), *puzzle.spellings.values()])
        self.titles[puzzle.title] += 1
        long = {puzzle.answer(slot) for slot in puzzle.slots if slot.length >= THEME_LENGTH}
        self.ideas.update(theme.title for theme in [*themes_using(long), theme_of(puzzle)] if theme)


def _with_idea(recipe: Recipe, idea: Idea) -> Recipe:
    return recipe if idea.name is None else recipe_for(idea.put_in(recipe.request))


def _work(
    recipe: Recipe, part: tuple[Task, Idea], stop: Stop, progress: Tell | None = None
) -> Outcome:
    task, idea = part
    return make_grid(_with_idea(recipe, idea), task, stop, progress)


def _words_of(grid: Grid) -> frozenset[str]:
    return frozenset(map(grid.pattern, grid.slots))


def _bare(recipe: Recipe, grid: Grid, title: str, cluer: Cluer) -> Crossword:
    """A grid with its theme, its circles and its credits, and any of the user's first grid."""
    start = recipe.request.grid or Crossword(grid)
    cells = {grid.answer(slot): slot.cells for slot in grid.slots}
    given = [entry for entry in [*recipe.placed, *recipe.theme, *recipe.also] if entry in cells]
    topical = [entry for entry in cells if entry in recipe.bank.topic_entries]
    theme = tuple(dict.fromkeys([*given, *topical]))
    circles = {cells[entry][at] for entry in given for at in recipe.given[entry].circles}
    wordy = [slot for slot in grid.slots if cluer.is_wordy(grid.answer(slot))]
    open_cells = grid.open_cells()
    puzzle = Crossword(
        grid,
        title=recipe.request.title or start.title or title,
        author=recipe.request.author or start.author,
        copyright=start.copyright,
        notes=start.notes or recipe.bank.topic_note,
        editor=start.editor,
        date=start.date,
        circles=(start.circles | circles) & open_cells,
        shading={cell: shade for cell, shade in start.shading.items() if cell in open_cells},
        shown=start.shown & open_cells,
        theme=theme,
        kept=tuple(entry for entry in given if entry in topical),
        clue_squares=clue_squares_for(grid, wordy) if recipe.rules.style == "arrowword" else {},
    )
    return with_free(puzzle, (entry for entry in cells if entry not in theme))


class Batch:
    """Some puzzles to one request, which is checked at once. They are added to a history."""

    def __init__(self, request: Request, count: int, history: History) -> None:
        self._recipe = recipe_for(request)
        self._count = count
        self._history = history
        self._ideas: list[Idea] = []  # for each task, if the batch is themed
        if request.themed:
            self._ideas = ideas_for(self._recipe, count, history.ideas)
            _with_idea(self._recipe, self._ideas[0])  # to refuse now what cannot fit
        self._cluer = self._recipe.cluer()
        self._grids: set[frozenset[str]] = set()  # by their words, which a turned grid shares
        self._retries = 0  # in all

    def _idea(self, number: int) -> Idea:
        return self._ideas[number] if self._ideas else Idea()

    def _parts(self) -> Iterator[tuple[Task, Idea]]:
        """Each is made only when a worker is free, so it knows of the puzzles finished by then."""
        number = 0
        while number < self._count + self._retries:
            yield Task(number, dict(self._history.entries)), self._idea(number)
            number += 1

    def results(
        self, jobs: int | None, scheduler: Scheduler = None, progress: Tell | None = None
    ) -> Iterator[Made]:
        workers = Workers(jobs if self._count > 1 else 1, scheduler, threads=False)
        return self._results(workers, progress or (lambda news: None))

    def _outcomes(
        self, workers: Workers, progress: Tell
    ) -> Generator[tuple[int, Outcome], None, None]:
        is_here = workers.jobs == 1 and workers.scheduler is None
        work = partial(_work, self._recipe, progress=progress if is_here else None)
        ahead = workers.jobs if workers.scheduler is None else CLUSTER_WIDTH

        def stop() -> bool:
            if not is_here:
                progress("designing")
            return False

        return workers.map(work, self._parts(), stop, ordered=True, ahead=ahead)

    def _results(self, workers: Workers, progress: Tell) -> Iterator[Made]:
        if self._ideas and self._history.ideas:  # which a section's other batches may have taken
            self._ideas = ideas_for(self._recipe, self._count, self._history.ideas)
        failures = 0  # in a row
        with closing(self._outcomes(workers, progress)) as outcomes:
            for number, outcome in outcomes:
                failures = 0 if outcome.grid else failures + 1
                has_spare_idea = self._count + self._retries < len(self._ideas)
                if has_spare_idea and 0 < failures <= MOST_FAILED_IDEAS:
                    self._retries += 1
                    continue
                if outcome.grid and not self._ideas and _words_of(outcome.grid) in self._grids:
                    self._retries += 1
                    if self._retries < MOST_REPEATS + len(self._grids):
                        continue
                    reason = "the same grids keep coming up; try a larger size or list"
                    outcome = Outcome(Status.TIMEOUT, reason=reason)
                made = self._finished(outcome, number)
                yield made
                if made.status is not Status.SOLVED or len(self._grids) == self._count:
                    return

    def _finished(self, outcome: Outcome, number: int) -> Made:
        """A grid with its clues and credits."""
        seed = self._recipe.request.seed
        if outcome.grid is None:
            return Made(outcome.status, None, seed, reason=outcome.reason)
        idea = self._idea(number)
        recipe = _with_idea(self._recipe, idea)
        cluer = self._cluer if recipe is self._recipe else recipe.cluer()
        random = Random(seed, -1 - number)
        title = topic_title(recipe.bank, _words_of(outcome.grid), self._history.titles, random)
        puzzle = _bare(recipe, outcome.grid, title, cluer)
        if form := recipe.request.form:
            words = recipe.request.words and list_of(recipe.request.words)
            puzzle = recast(
                puzzle, form, recipe.request.level, words or None, random.below(MAX_SEED)
            )
        else:
            puzzle = cluer.clued(puzzle, recipe.rules.style, random, self._history.clues)
        if recipe.solution_word:
            puzzle = with_letters_numbered(puzzle, recipe.solution_word, random)
        if recipe.request.grid is not None:
            puzzle = with_numbers_of(recipe.request.grid, puzzle)
        slots = {puzzle.answer(slot): slot for slot in puzzle.slots}
        self._grids.add(_words_of(puzzle.grid))
        self._history.entries.update(list(slots))
        self._history.titles[puzzle.title] += 1
        self._history.ideas.add(idea.name)
        remarks = [*remarks_on(recipe, puzzle), None if form else above_a_child(cluer, slots)]
        return Made(
            status=outcome.status,
            crossword=puzzle,
            seed=seed,
            theme=tuple(slots[entry] for entry in puzzle.theme),
            unclued=() if form else tuple(puzzle.unclued()),
            unplaced=tuple(entry for entry in recipe.also if entry not in slots),
            remarks=tuple(filter(None, remarks)),
            topic=recipe.bank.topic,
            idea=idea.theme.idea if idea.theme else None,
        )
