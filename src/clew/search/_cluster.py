"""Parts on a Dask cluster. Dask runs a lost worker's parts again, and each result is taken once."""

import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from clew.errors import ClewError, InputError, warn
from clew.search.workers import Pool, Scheduler, Work

CONNECT_SECONDS = 10
ASK_SECONDS = 1.0  # how often a running part asks the scheduler whether it is still wanted


def _on_worker(work: Work, part: Any, signal: str) -> Any:
    import distributed

    due = time.monotonic() + ASK_SECONDS

    def stop() -> bool:
        nonlocal due
        if time.monotonic() < due:
            return False
        due = time.monotonic() + ASK_SECONDS
        return bool(distributed.Event(signal, distributed.get_client()).is_set())

    return work(part, stop)


def _connect(scheduler: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "a scheduler needs Dask, which is not installed",
            hint="install the cluster extra: pip install '.[cluster]' in Clew's folder",
        ) from None
    try:
        return distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot reach a Dask scheduler at {scheduler!r} ({error})",
            hint="give the address that `dask scheduler` prints",
        ) from None


@contextmanager
def cluster(work: Work, scheduler: Scheduler) -> Iterator[Pool]:
    with ExitStack() as stack:
        client = (
            stack.enter_context(_connect(scheduler)) if isinstance(scheduler, str) else scheduler
        )
        import distributed

        signal, running = f"clew-stop-{uuid.uuid4().hex}", set[Any]()
        lost = (
            distributed.KilledWorker,
            distributed.CancelledError,
            distributed.comm.CommClosedError,
        )

        def submit(part: Any) -> Future[Any]:
            result: Future[Any] = Future()

            def deliver(task: Any) -> None:
                try:
                    result.set_result(task.result())
                except lost as error:
                    result.set_exception(ClewError(f"the cluster failed: {error}"))
                except BaseException as error:
                    result.set_exception(error)
                running.discard(task)

            # A partial hides the arguments from Dask, which would look for tasks inside them.
            task = client.submit(partial(_on_worker, work, part, signal), pure=False)
            running.add(task)
            task.add_done_callback(deliver)
            return result

        def width() -> int:
            try:
                return max(8, 4 * sum(client.nthreads().values()))
            except Exception as error:
                raise ClewError(f"the scheduler stopped answering: {error}") from None

        if not client.nthreads():
            warn("the scheduler has no workers yet; waiting for one")
        try:
            yield Pool(submit, width, lambda: False)
        finally:
            if running and client.status == "running":
                with suppress(OSError):
                    client.cancel(list(running))
                    distributed.Event(signal, client).set()
