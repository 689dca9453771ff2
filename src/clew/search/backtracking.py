"""The textbook method: find x[0..n-1], each x[k] from sets[k], stepping back when a test fails.

`test(x, k)` is given the beginning x[0..k], whose earlier part has passed already, and says whether
it may still lead to a solution. `final(x)` is asked only of complete sequences. Neither may change
or keep `x`.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from clew.errors import whole_number
from clew.files import FilePath
from clew.rng import Random, seed_or_new
from clew.search import parts
from clew.search._problem import Final, Prefix, Problem, Sets, Test, problem_of, walk
from clew.search.budget import Budget, checked_limit
from clew.search.outcome import OutOfTime, Stats, Step
from clew.search.parts import Tally
from clew.search.workers import Scheduler, Stop, Workers

PAUSE_EVERY = 64  # nodes between looks at the clock
SPLIT_NODES = 200_000  # the most that one more level of splitting may cost
SPLIT_DEPTH = 64


class Estimate(NamedTuple):
    """Means over random probes. They are unbiased, but may be far off for a lopsided tree."""

    nodes: float
    solutions: float
    seed: int


def solutions(
    sets: Sets,
    test: Test | None = None,
    *,
    distinct: bool = False,
    final: Final | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    compile: bool = False,
    stats: Stats | None = None,
) -> Iterator[tuple[Any, ...]]:
    """The solutions, lazily, in the order of the sets. Raises `OutOfTime` if the time runs out.

    With `distinct`, no value is used twice. With `compile`, the sets must hold integers.
    """
    problem, budget, stats = (
        problem_of(sets, test, final, distinct),
        Budget(timeout),
        stats or Stats(),
    )
    if compile:
        from clew.search._compiled import CompiledSearch

        found = CompiledSearch(problem).solutions(stats)
    else:
        steps = walk(problem, [], stats, traced=False, pause_every=PAUSE_EVERY)
        found = (tuple(x) if action else None for action, x in steps)
    return islice(budget.limiting(found), checked_limit(limit))


def trace(
    sets: Sets,
    test: Test | None = None,
    *,
    distinct: bool = False,
    final: Final | None = None,
    stats: Stats | None = None,
) -> Iterator[Step]:
    """Every step, lazily. A value that is tried is rejected at once, or else undone later."""
    problem = problem_of(sets, test, final, distinct)
    steps = walk(problem, [], stats or Stats(), traced=True, pause_every=0)
    return (Step(action, len(x) - 1, tuple(x)) for action, x in steps if action)


def estimate(
    sets: Sets,
    test: Test | None = None,
    *,
    distinct: bool = False,
    final: Final | None = None,
    probes: int = 1000,
    seed: int | None = None,
) -> Estimate:
    """The size of the tree, from random walks down it (Knuth, 1975)."""
    problem, seed = problem_of(sets, test, final, distinct), seed_or_new(seed)
    random, nodes, found = Random(seed), 0.0, 0.0
    for _ in range(whole_number("probes", probes, 1)):
        x: list[Any] = []
        width = 1.0  # the beginnings of this length, if the whole tree is like this path
        for values in problem.sets:
            stats = Stats()
            passed = [at for at, passes in problem.extensions(x, stats) if passes]
            nodes += width * stats.nodes if stats.nodes else 0
            if not passed:
                break
            width *= len(passed)
            x.append(values[random.choice(passed)])
        else:
            found += width if final is None or final(x) else 0
    return Estimate(nodes / probes, found / probes, seed)


def count(
    sets: Sets,
    test: Test | None = None,
    *,
    distinct: bool = False,
    final: Final | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    compile: bool = False,
    jobs: int = 1,
    scheduler: Scheduler = None,
    checkpoint: FilePath | None = None,
    progress: Callable[[float], None] | None = None,
    stats: Stats | None = None,
) -> int:
    """How many solutions there are, or `limit` if there are more.

    If the time runs out, raises `OutOfTime` with the count so far. `scheduler` is a Dask address
    or client. `checkpoint` names a file from which the same call resumes. `progress` is called
    with the fraction done.
    """
    problem = problem_of(sets, test, final, distinct)
    limit, budget = checked_limit(limit), Budget(timeout)
    workers, stats = Workers(jobs, scheduler, threads=compile), stats or Stats()
    counter = _Counter(problem, compile, limit)
    with budget.paused():
        counter.prepare()
    is_split = jobs != 1 or scheduler is not None or checkpoint is not None or progress is not None
    pieces = parts.deal(_split(problem, stats, budget)) if is_split else [[()]]
    identity = ""
    if checkpoint is not None:
        from clew.search._fingerprint import fingerprint

        digest = fingerprint(problem.test, problem.final, problem.distinct, problem.sets, pieces)
        identity = f"a search of {len(problem.sets)} sets ({digest})"
    job = parts.Job(identity, counter, pieces)
    return parts.add_up(job, workers, budget, checkpoint, progress, stats, limit)


def _split(problem: Problem, stats: Stats, budget: Budget) -> list[Prefix]:
    """All the beginnings of one length that pass: long enough that there are plenty."""
    prefixes: list[Prefix] = [()]
    for values in problem.sets[:-1][:SPLIT_DEPTH]:
        if (
            len(prefixes) >= parts.MOST_PARTS
            or len(prefixes) * len(values[: SPLIT_NODES + 1]) > SPLIT_NODES
        ):
            break
        longer = []
        for prefix in prefixes:
            for at, passes in problem.extensions(problem.values(prefix), stats):
                if budget.spent:
                    raise OutOfTime(0)
                if passes:
                    longer.append((*prefix, at))
        prefixes = longer
    return prefixes


@dataclass
class _Counter:
    """Counts the solutions below some beginnings, here or in another process."""

    problem: Problem
    compile: bool
    limit: int | None

    def __post_init__(self) -> None:
        self._compiled: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Counter, (self.problem, self.compile, self.limit)

    def prepare(self) -> None:
        if self.compile and self._compiled is None:
            from clew.search._compiled import CompiledSearch

            self._compiled = CompiledSearch(self.problem)

    def __call__(self, prefixes: list[Prefix], stop: Stop) -> Tally:
        self.prepare()
        stats, limit = Stats(), math.inf if self.limit is None else self.limit
        for prefix in prefixes:
            if self.compile:
                steps = self._compiled.count(prefix, stats, self.limit)
            else:
                start = self.problem.values(prefix)
                steps = walk(self.problem, start, stats, traced=False, pause_every=PAUSE_EVERY)
            for _ in steps:
                if stats.solutions >= limit or stop():
                    return Tally(stats.solutions, stats.nodes, finished=False)
        return Tally(stats.solutions, stats.nodes)
