"""Where the parts of a search run: here, in threads, in processes, or on a Dask cluster."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, TypeVar

from clew.errors import InputError, whole_number
from clew.search.budget import MAX_JOBS

T = TypeVar("T")
R = TypeVar("R")
Stop = Callable[[], bool]  # work asks this often, and returns early if it says so
Work = Callable[[Any, Stop], Any]
Scheduler = Any  # None, the address of a Dask scheduler, or a `distributed.Client`
POLL_SECONDS = 0.1


class Pool(NamedTuple):
    submit: Callable[[Any], "futures.Future[Any]"]
    width: Callable[[], int]  # how many parts to keep under way
    stop: Callable[[], bool]  # asks running parts to stop; True if their results will follow soon


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _threads(work: Work, jobs: int) -> Iterator[Pool]:
    stopped = threading.Event()

    def stop() -> bool:
        stopped.set()
        return True

    pool = futures.ThreadPoolExecutor(jobs)
    try:
        yield Pool(lambda part: pool.submit(work, part, stopped.is_set), lambda: 4 * jobs, stop)
    finally:
        stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _for_parent(work: Work, part: Any, parent: int) -> Any:
    """Work on until done, or until the process that wants the answer has been killed."""
    return work(part, lambda: os.getppid() != parent and os.name == "posix")


@contextmanager
def _processes(work: Work, jobs: int) -> Iterator[Pool]:
    """Loky can send lambdas, and needs no `__main__` guard in the user's script."""
    import loky

    pool = loky.ProcessPoolExecutor(jobs, timeout=10, initializer=_ignore_ctrl_c)
    try:
        yield Pool(
            lambda part: pool.submit(_for_parent, work, part, os.getpid()),
            lambda: 4 * jobs,
            lambda: False,
        )
    finally:
        pool.shutdown(kill_workers=True)


def _ignore_ctrl_c() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)


class Workers:
    """`jobs` local cores (None for all), or a cluster. Compiled work can use `threads`."""

    def __init__(self, jobs: int | None, scheduler: Scheduler = None, *, threads: bool) -> None:
        self.jobs = cores() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        if not (scheduler is None or isinstance(scheduler, str) or hasattr(scheduler, "submit")):
            raise InputError(
                f"the scheduler must be an address or a Dask client, not {scheduler!r}"
            )
        self.scheduler, self._threads = scheduler, threads

    def _pool(self, work: Work) -> AbstractContextManager[Pool]:
        if self.scheduler is not None:
            from clew.search._cluster import cluster

            return cluster(work, self.scheduler)
        return (_threads if self._threads else _processes)(work, self.jobs)

    def map(
        self,
        work: Callable[[T, Stop], R],
        parts: Iterable[T],
        stop: Stop,
        *,
        ordered: bool = False,
    ) -> Generator[tuple[int, R], None, None]:
        """Each part's number and result, taking parts only as they are needed.

        `stop` is called often in this thread. Once it says so, no part is started, and those
        under way either give what they have or are dropped.
        """
        numbered = enumerate(parts)
        if self.jobs == 1 and self.scheduler is None:
            for number, part in numbered:
                if stop():
                    return
                yield number, work(part, stop)
            return
        with self._pool(work) as pool:
            pending: dict[futures.Future[R], int] = {}
            stopping, asked = False, 0.0
            while True:
                if not stopping and (stopping := stop()) and not pool.stop():
                    return
                if time.monotonic() - asked > 1:
                    width, asked = pool.width(), time.monotonic()
                while not stopping and len(pending) < width and (item := next(numbered, None)):
                    pending[pool.submit(item[1])] = item[0]
                if not pending:
                    return
                awaited = [next(iter(pending))] if ordered else pending
                for future in futures.wait(awaited, POLL_SECONDS, futures.FIRST_COMPLETED).done:
                    yield pending.pop(future), future.result()
