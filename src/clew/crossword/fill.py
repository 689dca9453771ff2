"""Fill a grid from a word list, or prove that it cannot be done."""

import itertools
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Literal

from clew.crossword import _reasons
from clew.crossword._improve import Improver, Words
from clew.crossword._reasons import Reason
from clew.crossword._search import Problem, Search, race
from clew.crossword.grid import EMPTY, Grid, Slot
from clew.crossword.plain import Step, trace
from clew.crossword.result import Entry, Fill
from clew.crossword.word_files import Vocabulary, word_list
from clew.errors import InputError, warn, whole_number
from clew.rng import Random, seed_or_new
from clew.search import Action, Status
from clew.search.budget import MAX_JOBS, Budget, seconds
from clew.text import counted

Method = Literal["fast", "plain"]
# Yields different fills, and returns IMPOSSIBLE once there are no more, or TIMEOUT.
Source = Generator[Words, None, Status]


def fill(
    grid: Grid,
    words: Vocabulary = None,
    *,
    method: Method = "fast",
    max_shared: int | None = None,
    improve: float = 0,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> Fill:
    """Fill every slot with a different word, or say why that cannot be done.

    `words` defaults to the built-in English list. `max_shared` bars two entries with a longer
    run of letters in common. `improve` spends that many seconds on raising the score. `progress`
    is called often with a line of news, and may raise to stop the search.
    """
    filler = Filler(grid, words, method, max_shared, improve, seed, timeout, jobs, progress)
    return next(filler.results())


def fills(
    grid: Grid,
    words: Vocabulary = None,
    *,
    method: Method = "fast",
    max_shared: int | None = None,
    improve: float = 0,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Fill]:
    """Different fills, lazily, until there are no more; the options are those of `fill`.

    If there is none at all, or time runs out, the last result says so.
    """
    return Filler(grid, words, method, max_shared, improve, seed, timeout, jobs, progress).results()


class Filler:
    def __init__(
        self,
        grid: Grid,
        words: Vocabulary,
        method: Method,
        max_shared: int | None,
        improve: float,
        seed: int | None,
        timeout: float | None,
        jobs: int,
        progress: Callable[[str], None] | None,
        on_step: Callable[[Step], None] | None = None,
    ) -> None:
        if not isinstance(grid, Grid):
            raise InputError("expected a Grid", hint="make one with Grid, parse_grid or read_grid")
        if method not in ("fast", "plain"):
            raise InputError(f"the method must be 'fast' or 'plain', not {method!r}")
        self._grid, self._words, self._method = grid, word_list(words), method
        self._improve, self._jobs = (
            seconds("improve", improve),
            whole_number("jobs", jobs, 1, MAX_JOBS),
        )
        self._seed = None if method == "plain" and seed is None else seed_or_new(seed)
        self._budget = Budget(timeout)
        self._progress, self._on_step = progress or (lambda news: None), on_step
        with self._budget.paused():
            self._problem = Problem.of(
                grid,
                self._words._lexicon,
                None if max_shared is None else whole_number("max_shared", max_shared, 1),
            )
            self._problem.lexicon.catalogue(slot.length for slot in self._problem.patterns).words()
        self._seen: set[tuple[str, ...]] = set()
        self._trouble: dict[Slot, float] = {}
        self._work = 0
        self.interrupted: Fill | None = None  # the best so far, if Ctrl-C ended an improvement
        in_slots = {cell for slot in self._problem.patterns for cell in slot.cells}
        in_slots = {(row, col) for row, col in in_slots if grid.rows[row][col] == EMPTY}
        if lone := str(grid).count(EMPTY) - len(in_slots):
            warn(f"{counted(lone, 'empty cell')} in no slot cannot be filled")

    def results(self) -> Iterator[Fill]:
        glance = _reasons.at_a_glance(self._grid, self._problem)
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
            yield self._failure(status, _reasons.trouble_spot(self._trouble))
        elif not self._seen:
            self._progress("no fill; looking for the slots at fault")
            proof = self._grid, self._problem, self._trouble, self._work, self._budget
            yield self._failure(status, _reasons.failing_set(*proof))

    def _key(self, words: Words) -> tuple[str, ...]:
        return tuple(words[slot] for slot in self._problem.patterns)

    def _is_new(self, words: Words) -> bool:
        return self._key(words) not in self._seen

    def _fast(self) -> Source:
        """Fresh searches, which give unlike fills, until one repeats; then all the rest in turn."""
        randoms = (Random(self._seed or 0, stream) for stream in itertools.count())
        while True:
            status, search = self._race(
                Search(self._problem, next(randoms)) for _ in range(self._jobs)
            )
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

    def _race(self, entrants: Iterable[Search]) -> tuple[Status, Search]:
        searches = list(entrants)

        def tick() -> None:
            self._progress(
                f"filling: {counted(sum(each.failures for each in searches), 'dead end')}"
            )

        status, search = race(searches, self._budget, tick)
        self._trouble, self._work = search.trouble(), search.work
        return status, search

    def _plain(self) -> Source:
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
            if number % 64 == 0:
                self._progress(f"filling: {counted(number, 'step')}")
        self._trouble = dict(dead_ends)
        return status

    def _success(self, words: Words) -> Fill:
        if self._improve:
            improver = Improver(self._problem, words, Random(self._seed or 0, -1 - len(self._seen)))

            def tick() -> None:
                mean = sum(self._words[word] for word in improver.words.values()) / len(words)
                self._progress(f"improving: mean score {mean:.1f}")

            try:
                improver.run(self._improve, self._budget, self._is_new, tick)
            except KeyboardInterrupt:
                self.interrupted = self._solved(improver.words)
                raise
            words = improver.words
        self._seen.add(self._key(words))
        return self._solved(words)

    def _solved(self, words: Words) -> Fill:
        grid = self._grid.with_words(words)
        entries = tuple(
            Entry(slot, word := grid.pattern(slot), self._words.get(word), slot not in words)
            for slot in grid.slots
        )
        return Fill(Status.SOLVED, grid, self._seed, self._budget.elapsed, entries)

    def _failure(self, status: Status, reason: Reason) -> Fill:
        return Fill(status, self._grid, self._seed, self._budget.elapsed, (), *reason)
