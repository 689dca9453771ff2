"""Branch and bound: the best solution, by passing over each beginning that cannot beat the record.

The work is done in turns. A turn starts with the best that is known, and ends within half a second
with what it has found and where it stopped. So every worker soon has the others' bound, and little
is lost when the time runs out.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, Unpack, overload

from clew.errors import InputError
from clew.files import FilePath
from clew.records import record
from clew.search._checkpoint import Checkpoint
from clew.search.budget import Budget
from clew.search.outcome import OutOfTime, Stats, Status
from clew.search.plain import Place, Record
from clew.search.problem import (
    Function,
    K,
    Listed,
    Named,
    Node,
    Options,
    Prefix,
    Problem,
    Sets,
    V,
    problem_of,
)
from clew.search.splitting import WHOLE, Split, Worker, identity_of, split
from clew.search.workers import Scheduler, Stop, Workers

TURN_SECONDS = 0.5
FIRST_TURN_SECONDS = 0.02  # while there is no record, so that the first is shared at once


X = TypeVar("X")


class Best(NamedTuple, Generic[X]):
    """`SOLVED` if `x` is proved best, `TIMEOUT` if it is only the best so far, or `IMPOSSIBLE`.

    `x` and `value` are None if no solution was found. In an `if`, it is true only when `SOLVED`.
    """

    status: Status
    x: X | None
    value: Any

    def to_dict(self) -> dict[str, Any]:
        return record(**self._asdict())

    def __bool__(self) -> bool:
        return self.status is Status.SOLVED


class _Turn(NamedTuple):
    part: int
    places: Sequence[Place]  # what is left of it
    record: Record  # a copy, in another process
    nodes: int = 0


def _take(worker: Worker, turn: _Turn, stop: Stop) -> _Turn:
    stats = Stats()
    started = time.monotonic()
    for at, place in enumerate(turn.places):
        for pause in worker.search.improve(place, turn.record, stats):
            seconds = FIRST_TURN_SECONDS if turn.record.best is None else TURN_SECONDS
            if stop() or time.monotonic() - started > seconds:
                return turn._replace(places=[pause, *turn.places[at + 1 :]], nodes=stats.nodes)
    return turn._replace(places=[], nodes=stats.nodes)


class _Turns(deque[_Turn]):
    """The turns that wait. It may run dry while some are under way, and give more when they end."""

    def __iter__(self) -> "_Turns":
        return self

    def __next__(self) -> _Turn:
        if not self:
            raise StopIteration
        return self.popleft()


class _Run:
    def __init__(self, problem: Problem, stats: Stats) -> None:
        self._problem = problem.on_lists()
        self._stats = stats
        self._record = Record(problem.maximize)
        self.is_proved = False

    def _check_bounds(self, path: Prefix, value: Any) -> None:
        """Refuse a bound that this solution beats, for then better ones may have been missed."""
        node = Node(self._problem)
        for position in path[:-1] if self._problem.bound else ():
            node.push(node.choice(position))
            bound = node.bound()
            if isinstance(bound, bool) and not isinstance(value, bool):
                cause = f"bound gave {bound} for {node.x}, not a value"
                raise InputError(cause, hint="to rule a beginning out, use test")
            is_beaten = value > bound if self._problem.maximize else value < bound
            is_rounding = isinstance(bound, float) or isinstance(value, float)
            if is_beaten and not (is_rounding and math.isclose(value, bound, abs_tol=1e-12)):
                side = "below" if self._problem.maximize else "above"
                raise InputError(
                    f"the bound for {node.x} is {bound}, but a solution that begins so has the"
                    f" value {value}",
                    hint=f"a bound must be hopeful: never {side} the best value that can follow",
                )

    def search(
        self,
        worker: Worker,
        workers: Workers,
        whole: Split,
        saved: Checkpoint,
        stop: Stop,
    ) -> None:
        for path in [*whole.shallow, *filter(None, [saved.best])]:
            self._record.offer(path, Node(self._problem, path).value())
        turns = _Turns(
            _Turn(part, list(map(Place.below, prefixes)), self._record)
            for part, prefixes in enumerate(whole.pieces)
            if part not in saved.done
        )
        ahead = None if workers.scheduler else 2 * workers.jobs
        try:
            with closing(workers.map(partial(_take, worker), turns, stop, ahead=ahead)) as ended:
                for _, turn in ended:
                    self._stats.nodes += turn.nodes
                    if turn.record.best:
                        self._check_bounds(*turn.record.best)
                        self._record.offer(*turn.record.best)
                    saved.best = self._record.best and self._record.best[0]
                    if turn.places:
                        turns.appendleft(turn._replace(record=self._record))
                    else:
                        saved.done[turn.part] = 0, 0
        finally:
            saved.best = self._record.best and self._record.best[0]
            saved.save()
        self.is_proved = len(saved.done) == len(whole.pieces)

    @property
    def result(self) -> Best[Any]:
        if self._record.best is None:
            return Best(Status.IMPOSSIBLE if self.is_proved else Status.TIMEOUT, None, None)
        node = Node(self._problem, self._record.best[0])
        status = Status.SOLVED if self.is_proved else Status.TIMEOUT
        return Best(status, self._problem.shown(node.x), node.value())


class _Options(Options, total=False):
    bound: Function | None
    maximize: bool
    jobs: int | None
    scheduler: Scheduler
    checkpoint: FilePath | None
    name: str | None
    progress: Callable[[float], None] | None


@overload
def best(  # type: ignore[overload-overlap]  # a dict is also its keys
    sets: Named[K, V], test: Function | None = None, *, value: Function, **options: Unpack[_Options]
) -> Best[dict[K, V]]: ...
@overload
def best(
    sets: Listed[V], test: Function | None = None, *, value: Function, **options: Unpack[_Options]
) -> Best[tuple[V, ...]]: ...
def best(
    sets: Sets,
    test: Function | None = None,
    *,
    value: Function,
    bound: Function | None = None,
    maximize: bool = False,
    distinct: bool = False,
    final: Function | None = None,
    state: Any = None,
    step: Function | None = None,
    timeout: float | None = None,
    compile: bool = False,
    jobs: int | None = 1,
    scheduler: Scheduler = None,
    checkpoint: FilePath | None = None,
    name: str | None = None,
    progress: Callable[[float], None] | None = None,
    stats: Stats | None = None,
) -> Best[Any]:
    """The solution with the least `value(x)`, or with `maximize` the greatest.

    `bound(x, k)` is a value that no solution which begins with `x` can beat. At the `timeout`, or
    on Ctrl-C, this gives the best so far. The other arguments are those of `count`.
    """
    if value is None:
        raise InputError("value must be a function, not None")
    problem = problem_of(
        sets,
        test=test,
        final=final,
        distinct=distinct,
        state=state,
        step=step,
        value=value,
        bound=bound,
        maximize=bool(maximize),
    )
    budget = Budget(timeout)
    workers = Workers(jobs, scheduler, threads=compile)
    stats = stats or Stats()
    worker = Worker(problem, compile)
    is_split = jobs != 1 or scheduler is not None or checkpoint is not None or progress is not None
    run = _Run(problem, stats)
    with suppress(KeyboardInterrupt):
        with budget.paused():
            worker.prepare()
        try:
            whole = split(problem, stats, budget) if is_split else WHOLE
        except OutOfTime:
            return run.result
        identity = "" if checkpoint is None else identity_of(problem, whole, name)
        saved = Checkpoint(checkpoint, identity, len(whole.pieces))

        def stop() -> bool:
            saved.save_if_due(progress)
            return budget.spent

        run.search(worker, workers, whole, saved, stop)
        if progress and run.is_proved:
            progress(1.0)
    return run.result
