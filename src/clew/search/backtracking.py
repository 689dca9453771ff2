"""The textbook method: find x[0..n-1], each x[k] from sets[k], stepping back at a failure."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, Unpack, overload

from clew.errors import whole_number
from clew.files import FilePath
from clew.records import Record, record
from clew.rng import Random, seed_or_new
from clew.search import parts
from clew.search.budget import Budget, checked_limit
from clew.search.outcome import Stats, Status, Step
from clew.search.parts import Tally
from clew.search.plain import Place, Walk
from clew.search.problem import (
    Function,
    K,
    Listed,
    Named,
    Node,
    Options,
    Prefix,
    Sets,
    V,
    problem_of,
)
from clew.search.splitting import WHOLE, Worker, identity_of, split
from clew.search.workers import Scheduler, Stop, Workers


class Estimate(NamedTuple):
    """Means over random probes. They are unbiased, but may be far off for a lopsided tree."""

    nodes: float
    solutions: float
    seed: int

    def to_dict(self) -> Record:
        return record(**self._asdict())


@overload
def solutions(  # type: ignore[overload-overlap]  # a dict is also its keys
    sets: Named[K, V],
    test: Function | None = None,
    *,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Iterator[dict[K, V]]: ...
@overload
def solutions(
    sets: Listed[V],
    test: Function | None = None,
    *,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Iterator[tuple[V, ...]]: ...
def solutions(
    sets: Sets,
    test: Function | None = None,
    *,
    distinct: bool = False,
    final: Function | None = None,
    state: Any = None,
    step: Function | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    compile: bool = False,
    stats: Stats | None = None,
) -> Iterator[Any]:
    """Each sequence `x` that takes its values from the `sets`, lazily, in their order.

    `test(x, k)` must hold of every beginning x[0..k], and `final(x)` of a whole sequence. With
    `distinct`, no value is used twice. `step(state, x, k)` carries a `state` down the search, which
    every other function then takes last. A set may be a function of the beginning. With a dict of
    sets, `x` is a dict, and `k` a name.

    It stops at a `limit`, and raises `OutOfTime` after `timeout` seconds. With `compile` it runs as
    machine code, and the sets must hold integers. It adds its work to any `stats`.
    """
    problem = problem_of(sets, test=test, final=final, distinct=distinct, state=state, step=step)
    budget = Budget(timeout)
    found = Worker(problem, compile).search.solutions(stats or Stats())
    return islice(budget.limiting(found), checked_limit(limit))


def trace(
    sets: Sets,
    test: Function | None = None,
    *,
    distinct: bool = False,
    final: Function | None = None,
    state: Any = None,
    step: Function | None = None,
    stats: Stats | None = None,
) -> Iterator[Step]:
    """Every step, lazily. A value that is tried is rejected at once, or else undone later.

    The arguments are those of `solutions`.
    """
    problem = problem_of(sets, test=test, final=final, distinct=distinct, state=state, step=step)
    walk = Walk(problem.on_lists(), Place.below(()), stats or Stats())
    x = walk.node.x
    return (
        Step(action, len(x) - 1, problem.shown(x)) for action in walk.steps(traced=True) if action
    )


def estimate(
    sets: Sets,
    test: Function | None = None,
    *,
    distinct: bool = False,
    final: Function | None = None,
    state: Any = None,
    step: Function | None = None,
    probes: int = 1000,
    seed: int | None = None,
) -> Estimate:
    """The size of the tree, from so many random `probes` down it (Knuth, 1975).

    A `seed` repeats them. The other arguments are those of `solutions`.
    """
    problem = problem_of(sets, test=test, final=final, distinct=distinct, state=state, step=step)
    problem = problem.on_lists()
    seed = seed_or_new(seed)
    random = Random(seed)
    nodes = 0.0
    found = 0.0
    for _ in range(whole_number("probes", probes, 1)):
        node = Node(problem)
        width = 1.0  # the beginnings of this length, if the whole tree is like this path
        while True:
            stats = Stats()
            passed = [at for at, passes in node.extensions(stats) if passes]
            if stats.nodes:  # the width may have grown to infinity, and 0 times that is NaN
                nodes += width * stats.nodes
            if not passed:
                break
            width *= len(passed)
            node.push(node.choices()[random.choice(passed)])
            if node.is_solution():
                found += width
    return Estimate(nodes / probes, found / probes, seed)


def count(
    sets: Sets,
    test: Function | None = None,
    *,
    distinct: bool = False,
    final: Function | None = None,
    state: Any = None,
    step: Function | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    compile: bool = False,
    jobs: int | None = 1,
    scheduler: Scheduler = None,
    checkpoint: FilePath | None = None,
    name: str | None = None,
    progress: Callable[[float], None] | None = None,
    stats: Stats | None = None,
) -> int:
    """How many solutions there are, or `limit` if there are more.

    It runs on `jobs` cores (None for all), or on the Dask cluster of a `scheduler`. `checkpoint`
    names a file from which the same call resumes; with a `name`, you vouch that it is the same.
    `progress` is called with the fraction done. The other arguments are those of `solutions`.
    """
    problem = problem_of(sets, test=test, final=final, distinct=distinct, state=state, step=step)
    limit = checked_limit(limit)
    budget = Budget(timeout)
    workers = Workers(jobs, scheduler, threads=compile)
    stats = stats or Stats()
    worker = Worker(problem, compile)
    with budget.paused():
        worker.prepare()
    is_split = jobs != 1 or scheduler is not None or checkpoint is not None or progress is not None
    whole = split(problem, stats, budget) if is_split else WHOLE
    identity = "" if checkpoint is None else identity_of(problem, whole, name)
    job = parts.Job(
        identity, partial(_count_below, worker, limit), whole.pieces, len(whole.shallow)
    )
    return parts.add_up(job, workers, budget, checkpoint, progress, stats, limit)


def _count_below(
    worker: Worker, limit: int | None, prefixes: Sequence[Prefix], stop: Stop
) -> Tally:
    stats = Stats()
    most = math.inf if limit is None else limit
    for prefix in prefixes:
        for _ in worker.search.count(prefix, stats, limit):
            if stats.solutions >= most or stop():
                return Tally(stats.solutions, stats.nodes, Status.TIMEOUT)
    return Tally(stats.solutions, stats.nodes)
