"""One request for fills, from its checks to its last result."""

import itertools
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from typing import Literal, NamedTuple, get_args

from clew.crossword.fill import reasons
from clew.crossword.fill.improve import Improver, Words
from clew.crossword.fill.lexicon import lexicon_of
from clew.crossword.fill.plain import Step, trace
from clew.crossword.fill.problem import Problem
from clew.crossword.fill.reasons import Reason
from clew.crossword.fill.result import Entry, Fill
from clew.crossword.fill.search import Search, race
from clew.crossword.grid import EMPTY, Slot
from clew.crossword.puzzle import Puzzle, as_crossword
from clew.errors import one_of, warn, whole_number
from clew.rng import Random, seed_or_new
from clew.search import Action, Status
from clew.search.budget import MAX_JOBS, Budget, seconds
from clew.text import counted
from clew.words.word_lists import Vocabulary, word_list

Method = Literal["fast", "plain"]
# Yields different fills, and returns IMPOSSIBLE once there are no more, or TIMEOUT.
Source = Generator[Words, None, Status]
NEWS_EVERY = 64  # steps of the plain method


class Options(NamedTuple):
    """How to fill. `fill` says what each means."""

    method: Method = "fast"
    max_shared: int | None = None
    improve: float = 0
    seed: int | None = None
    timeout: float | None = None
    jobs: int = 1


class Filler:
    """Gives the fills of one grid. `on_step` is told of each step of the plain method."""

    def __init__(
        self,
        grid: Puzzle,
        words: Vocabulary,
        options: Options,
        progress: Callable[[str], None] | None = None,
        on_step: Callable[[Step], None] | None = None,
    ) -> None:
        self._source = as_crossword(grid)
        self._grid = self._source.grid
        self._words = word_list(words)
        self._method = one_of("the method", options.method, get_args(Method))
        self._improve = seconds("improve", options.improve)
        self._jobs = whole_number("jobs", options.jobs, 1, MAX_JOBS)
        self._seed = None  # with none, the plain method keeps the list's own order
        if options.method == "fast" or options.seed is not None:
            self._seed = seed_or_new(options.seed)
        self._budget = Budget(options.timeout)
        self._progress = progress or (lambda news: None)
        self._on_step = on_step
        max_shared = options.max_shared
        if max_shared is not None:
            max_shared = whole_number("max_shared", max_shared, 1)
        with self._budget.paused():  # indexing the list is not searching
            self._problem = Problem.of(self._grid, lexicon_of(self._words), max_shared)
            self._problem.lexicon.catalogue(map(len, self._problem.patterns.values())).words()
        self._seen: set[tuple[str, ...]] = set()
        self._trouble: dict[Slot, float] = {}
        self._work = 0
        self.interrupted: Fill | None = None  # the best so far, if Ctrl-C ended an improvement
        self._note_lone_cells()

    def _note_lone_cells(self) -> None:
        in_slots = {cell for slot in self._problem.patterns for cell in slot.cells}
        fillable = [(row, col) for row, col in in_slots if self._grid.rows[row][col] == EMPTY]
        if lone := "".join(self._grid.rows).count(EMPTY) - len(fillable):
            warn(f"{counted(lone, 'empty cell')} in no slot cannot be filled")

    def results(self) -> Iterator[Fill]:
        """Each fill; and last, if there is none or the time runs out, a result that says why."""
        glance = reasons.at_a_glance(self._grid, self._problem)
        if glance and not self._on_step:
            yield self._failure(Status.IMPOSSIBLE, glance)
            return
        source = self._every(self._plain) if self._method == "plain" else self._fast()
        while True:
            try:
                result = self._success(next(source))
            except StopIteration as end:
                status = end.value
                break
            with self._budget.paused():
                yield result
        if glance:
            yield self._failure(Status.IMPOSSIBLE, glance)
        elif status is Status.TIMEOUT:
            yield self._failure(status, reasons.trouble_spot(self._trouble))
        elif not self._seen:
            self._progress("no fill; looking for the slots at fault")
            reason = reasons.failing_set(
                self._grid, self._problem, self._trouble, self._work, self._budget
            )
            yield self._failure(status, reason)

    def _key(self, words: Words) -> tuple[str, ...]:
        return tuple(words[slot] for slot in self._problem.patterns)

    def _is_new(self, words: Words) -> bool:
        return self._key(words) not in self._seen

    def _fast(self) -> Source:
        """Fresh searches, which give unlike fills, until one repeats; then all the rest in turn."""
        randoms = (Random(self._seed or 0, stream) for stream in itertools.count())
        while True:
            searches = [Search(self._problem, next(randoms)) for _ in range(self._jobs)]
            status, search = self._race(searches)
            if status is not Status.SOLVED:
                return status
            if not self._is_new(search.words()):
                break
            yield search.words()

        def in_turn() -> Source:
            search = Search(self._problem, next(randoms), restarts=False)
            while (status := self._race([search])[0]) is Status.SOLVED:
                if self._is_new(search.words()):
                    yield search.words()
            return status

        return (yield from self._every(in_turn))

    def _every(self, sweep: Callable[[], Source]) -> Source:
        """Go through the whole tree, as often as it takes to give every fill."""
        while True:
            known = len(self._seen)
            status = yield from sweep()
            # An improved fill takes the place of the one found, which is then still to be given.
            if status is Status.TIMEOUT or not self._improve or len(self._seen) == known:
                return status

    def _race(self, searches: list[Search]) -> tuple[Status, Search]:
        def tick() -> None:
            failures = sum(search.failures for search in searches)
            self._progress(f"filling: {counted(failures, 'dead end')}")

        status, search = race(searches, self._budget, tick)
        self._trouble = search.trouble()
        self._work = search.work
        return status, search

    def _plain(self) -> Source:
        """The textbook method's fills, counting the dead ends in each slot."""
        words: Words = {}
        dead_ends = Counter(dict.fromkeys(self._problem.patterns, 0))
        steps = trace(self._grid, self._words, max_shared=self._problem.max_shared, seed=self._seed)
        status = Status.IMPOSSIBLE
        for number, step in enumerate(steps):
            if self._budget.spent:
                status = Status.TIMEOUT
                break
            if self._on_step:
                self._on_step(step)
            if step.slot is None:
                if self._is_new(words):
                    yield dict(words)
            elif step.action is Action.REJECT:
                dead_ends[step.slot] += 1
            elif step.word:
                words[step.slot] = step.word
            if number % NEWS_EVERY == 0:
                self._progress(f"filling: {counted(number, 'step')}")
        self._trouble = dict(dead_ends)
        return status

    def _success(self, words: Words) -> Fill:
        """The result for a fill that was found, improved if that was asked for."""
        if self._improve:
            improver = Improver(self._problem, words, Random(self._seed or 0, -1 - len(self._seen)))

            def tick() -> None:
                mean = sum(self._words[word] for word in improver.words.values()) / len(words)
                self._progress(f"improving: mean score {mean:.1f}")

            try:
                improver.run(self._improve, self._budget, tick, self._is_new)
            except KeyboardInterrupt:
                self.interrupted = self._solved(improver.words)
                raise
            words = improver.words
        self._seen.add(self._key(words))
        return self._solved(words)

    def _solved(self, words: Words) -> Fill:
        grid = self._grid.with_words(words)
        entries = []
        for slot in grid.slots:
            word = grid.answer(slot)
            score = self._problem.lexicon.score_of(word)
            entries.append(Entry(slot, word, score=score, given=slot not in words))
        seconds = self._budget.elapsed
        return Fill(Status.SOLVED, grid, self._source, self._seed, seconds, tuple(entries))

    def _failure(self, status: Status, reason: Reason) -> Fill:
        return Fill(
            status,
            self._grid,
            self._source,
            self._seed,
            self._budget.elapsed,
            reason=reason.text,
            culprits=reason.slots,
        )
