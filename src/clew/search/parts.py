"""A long count as independent parts: run them anywhere, add them up, record which are done."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from clew.errors import InputError
from clew.files import FilePath
from clew.search._checkpoint import Checkpoint, Identity
from clew.search.budget import Budget
from clew.search.outcome import OutOfTime, Stats, Status
from clew.search.workers import Stop, Workers

T = TypeVar("T")
# Checkpoints number the parts, so this and `deal` may never depend on the machine, nor change.
MOST_PARTS = 1024
CHECKING_SECONDS = 1.0


class Tally(NamedTuple):
    """What one part found. Its status is TIMEOUT if it was stopped before its end."""

    solutions: int
    nodes: int
    status: Status = Status.SOLVED


class Job(NamedTuple):
    identity: str | Identity  # names the problem and the way that it is split
    work: Callable[[Any, Stop], Tally]
    parts: Sequence[Any]
    elsewhere: int = 0  # solutions that are in no part


def deal(prefixes: Sequence[T], most: int = MOST_PARTS) -> list[Sequence[T]]:
    """Deal beginnings into parts like cards, so that the parts are of much the same size."""
    hands = min(most, len(prefixes))
    return [prefixes[hand::hands] for hand in range(hands)]


def _check_again(job: Job, record: Checkpoint, budget: Budget, name: str) -> None:
    """Count finished parts again for a moment, from the one with most solutions.

    If little else is known of the search, that first one is counted however long it takes.
    """
    moment = Budget(CHECKING_SECONDS)
    allowed = budget if record.is_weakly_known else moment
    for number, tallied in sorted(record.done.items(), key=lambda entry: -entry[1][0]):
        found, nodes, status = job.work(job.parts[number], lambda allowed=allowed: allowed.spent)  # type: ignore[misc]
        if status is Status.TIMEOUT:
            return
        if (found, nodes) != tallied:
            cause = "this checkpoint is of a search whose functions gave other answers"
            raise InputError(cause, file=name, hint="it was left as it is; name another file")
        allowed = moment
        if allowed.spent:
            return


def add_up(
    job: Job,
    workers: Workers,
    budget: Budget,
    checkpoint: FilePath | None,
    progress: Callable[[float], None] | None,
    stats: Stats,
    limit: int | None = None,
) -> int:
    """The total of all the parts, or `limit` if that is less; otherwise raises OutOfTime."""
    record = Checkpoint(checkpoint, job.identity, len(job.parts))
    waiting = [number for number in range(len(job.parts)) if number not in record.done]
    if isinstance(job.identity, Identity):
        with budget.paused():
            _check_again(job, record, budget, str(checkpoint))
    total = job.elsewhere + sum(found for found, _ in record.done.values())
    stats.nodes += sum(nodes for _, nodes in record.done.values())

    def is_enough() -> bool:
        return limit is not None and total >= limit

    def stop() -> bool:
        record.save_if_due(progress)
        return budget.spent or is_enough()

    try:
        if waiting:
            parts = (job.parts[number] for number in waiting)
            with closing(workers.map(job.work, parts, stop)) as results:
                for turn, tally in results:
                    total += tally.solutions
                    stats.nodes += tally.nodes
                    if tally.status is not Status.TIMEOUT:
                        record.done[waiting[turn]] = tally.solutions, tally.nodes
    finally:
        record.save()
    if limit is not None:
        total = min(total, limit)
    stats.solutions += total
    if len(record.done) < len(job.parts) and not is_enough():
        raise OutOfTime(total)
    if progress:
        progress(1.0)
    return total
