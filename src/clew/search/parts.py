"""A long count as independent parts: run them anywhere, add them up, remember which are done."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from clew.files import FilePath
from clew.search._checkpoint import Checkpoint
from clew.search.budget import Budget
from clew.search.outcome import OutOfTime, Stats
from clew.search.workers import POLL_SECONDS, Stop, Workers

T = TypeVar("T")
# Checkpoints number the parts, so this and `deal` may never depend on the machine, nor change.
MOST_PARTS = 1024


class Tally(NamedTuple):
    solutions: int
    nodes: int
    finished: bool = True


class Job(NamedTuple):
    identity: str  # names the problem and the way that it is split
    work: Callable[[Any, Stop], Tally]
    parts: Sequence[Any]


def deal(prefixes: Sequence[T], most: int = MOST_PARTS) -> list[Sequence[T]]:
    """Deal beginnings into parts like cards, so that the parts are of much the same size."""
    hands = min(most, len(prefixes))
    return [prefixes[hand::hands] for hand in range(hands)]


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
    total = sum(found for found, _ in record.done.values())
    stats.nodes += sum(nodes for _, nodes in record.done.values())
    due = 0.0

    def is_enough() -> bool:
        return limit is not None and total >= limit

    def stop() -> bool:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + POLL_SECONDS
            record.save_if_due()
            if progress:
                progress(len(record.done) / len(job.parts))
        return budget.spent or is_enough()

    try:
        if waiting:
            parts = (job.parts[number] for number in waiting)
            with closing(workers.map(job.work, parts, stop)) as results:
                for turn, tally in results:
                    total += tally.solutions
                    stats.nodes += tally.nodes
                    if tally.finished:
                        record.done[waiting[turn]] = tally.solutions, tally.nodes
    finally:
        record.save()
    total = total if limit is None else min(total, limit)
    stats.solutions += total
    if len(record.done) < len(job.parts) and not is_enough():
        raise OutOfTime(total)
    if progress:
        progress(1.0)
    return total
